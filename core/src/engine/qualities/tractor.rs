//! Tractor: a hit holds the target until its pilot breaks free.

use crate::engine::prelude::*;

/// Its amount is the difficulty of breaking free.
static HELD: Effect =
    Effect::new("held by", Repeat::RenewsIfSame, |it, _| it.status |= Status::HELD | Status::NO_PILOT_MANEUVERS);

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.seats().any(|seat| seat.mans(Quality::Tractor)) {
        hooks.after_attack.push(take_hold);
        hooks.pilots_turn_opens.push((Status::HELD, break_free));
        hooks.fate_changes.push(let_go);
    }
}

fn take_hold<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
    if let Ok(rank) = symbols.rank(Quality::Tractor)
        && symbols.hit
    {
        hold(fight, symbols.unit(), symbols.target, rank);
    }
}

#[cold]
fn hold<'p>(fight: &mut Fight<'p>, holder: UnitRef<'p>, target: UnitRef<'p>, rank: u8) {
    if fight.is_a_target(target) {
        fight.start_effect(target, HELD.lasting(Until::Removed).on(Subject::Unit(holder.id())).of(rank));
    }
}

/// The check is against the strongest beam, and a pass breaks them all.
fn break_free<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
    let unit = turn.unit();
    if !fight[unit].is_fighting() {
        return;
    }
    let strongest = fight.effects(unit).iter().filter(|it| it.is(&HELD)).map(|beam| beam.amount).max().unwrap_or(0);
    fight.tell_of(unit, UnitEvent::TractorCheck);
    if fight.piloting_check(&turn.actor, Check::difficulty(strongest)).passed() {
        while fight.end_effect(unit, &HELD).is_some() {}
    }
}

fn let_go<'p>(fight: &mut Fight<'p>, holder: UnitRef<'p>) {
    if !fight[holder].ship().class.weapons.iter().any(|weapon| weapon.has(Quality::Tractor)) {
        return;
    }
    fight.for_units_with(Status::HELD, |fight, unit| {
        while fight.end_effect_if(unit, |it| it.is(&HELD) && it.subject == Subject::Unit(holder.id())).is_some() {}
    });
}
