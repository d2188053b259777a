//! This One Is Mine: two ships attack only each other, and nobody else attacks either. Its price and its length are data.

use crate::engine::combat::shot::Shot;
use crate::engine::prelude::*;

static DUEL: Effect = Effect::new("in a duel with", Repeat::Renews, |it, _| it.status |= Status::SOME_TARGET_BARRED);
static ONLOOKER: Effect =
    Effect::new("kept out of a duel", Repeat::Stacks, |it, _| it.status |= Status::SOME_TARGET_BARRED);

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.may_fire.push(may_fire);
}

/// The silhouettes must differ by less than `gap`.
pub fn allowed<'p>(state: &State<'p>, unit: UnitRef<'p>, target: UnitRef<'p>, gap: i32) -> Outcome {
    require(i32::from(state[unit].silhouette().abs_diff(state[target].silhouette())) < gap, Skip::WrongTarget)?;
    require(opponent(state, unit).or(opponent(state, target)).is_none(), Skip::NoEffect)
}

pub fn begin<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>, target: UnitRef<'p>, until: Until) {
    for ship in fight.unit_refs() {
        let opponent = [(unit, target), (target, unit)].into_iter().find(|&(one, _)| one == ship);
        let effect =
            opponent.map_or(ONLOOKER.lasting(until), |(_, other)| DUEL.lasting(until).on(Subject::Unit(other.id())));
        fight.start_effect(ship, effect);
    }
}

/// A duel is over once either ship is out of the fight.
fn opponent<'p>(state: &State<'p>, unit: UnitRef<'p>) -> Option<UnitRef<'p>> {
    match state.effect(unit, &DUEL)?.subject {
        Subject::Unit(other) if state[other].is_fighting() => Some(state.unit(other)),
        _ => None,
    }
}

fn may_fire<'p>(state: &State<'p>, unit: UnitRef<'p>, target: UnitRef<'p>, _: &Shot<'_>) -> bool {
    opponent(state, unit).is_none_or(|it| it == target) && opponent(state, target).is_none_or(|it| it == unit)
}
