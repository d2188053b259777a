//! What a scenario's own conditions decide: who wins, who loses, and who arrives.

use crate::engine::judgement::variables::{BoundExpression, bind_to};
use crate::engine::model::hooks::Hooks;
use crate::engine::state::State;
use crate::engine::{Encounter, Faction, Fight, Ship, WrittenCondition};
use crate::policy::{Named, Property, Variable};
use crate::rules::{BySide, Goal, Side};

/// The conditions, with their names looked up.
#[derive(Default)]
pub struct Objectives {
    wins_if: BySide<Option<BoundExpression>>,
    loses_if: BySide<Option<BoundExpression>>,
    /// By entry.
    pub arrives_if: Vec<Option<BoundExpression>>,
}

impl Objectives {
    pub fn of(encounter: &Encounter) -> Self {
        let bound =
            |written: &Option<WrittenCondition>| written.as_ref().map(|it| bind_to(&it.condition, encounter, None));
        Self {
            wins_if: BySide::new(|side| bound(&encounter.sides[side].wins_if)),
            loses_if: BySide::new(|side| bound(&encounter.sides[side].loses_if)),
            arrives_if: encounter.ships.iter().map(|ship| bound(&ship.arrives_if)).collect(),
        }
    }
}

/// They are looked at when a round opens, after every turn, and when the round is over.
pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    let has_objective = |side: &Faction| side.wins_if.is_some() || side.loses_if.is_some();
    hooks.has_objectives = encounter.sides.0.iter().any(has_objective) || encounter.ships.iter().any(Ship::has_trigger);
    let flees_for_nothing = |side| encounter.sides[side].goal == Goal::Defeat && encounter.flees(side);
    hooks.has_objectives |=
        encounter.race.is_some() || (encounter.is_chase() && Side::BOTH.into_iter().any(flees_for_nothing));
    if hooks.has_objectives {
        hooks.round_opens.insert(0, |fight| look_again(fight, false));
        hooks.turn_closes.push(|fight, _| look_again(fight, false));
        hooks.round_closes.push(|fight| look_again(fight, true));
    }
}

fn look_again(fight: &mut Fight<'_>, round_is_over: bool) {
    (fight.needs_victory_check, fight.state.round_is_over) = (true, round_is_over);
}

fn reads_escape(condition: &BoundExpression) -> bool {
    condition.variables().iter().any(|it| matches!(it, Variable::Named(Named::Ship(_, Property::Escaped))))
}

impl State<'_> {
    /// Whether the side's `wins_if` holds, and whether its `loses_if` does. Losing comes first.
    pub(in crate::engine) fn objectives_met(&self, side: Side) -> (bool, bool) {
        let holds = |condition: &Option<BoundExpression>| condition.as_ref().is_some_and(|it| self.holds(it));
        let loses = holds(&self.setup.objectives.loses_if[side]);
        let wins_if = &self.setup.objectives.wins_if[side];
        // As with the goals, two sides that leave the fight at once have drawn, unless one of them meant to escape.
        let is_draw = self.is_gone(side) && self.is_gone(side.enemy()) && !wins_if.as_ref().is_some_and(reads_escape);
        (!loses && !is_draw && holds(wins_if), loses)
    }
}
