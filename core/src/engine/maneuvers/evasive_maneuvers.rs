//! Evasive Maneuvers.

use crate::engine::prelude::*;

pub const DICE: Check = Check::upgrade_difficulty(1);

pub static EVASIVE: Effect = Effect::new("evasive", Repeat::Renews, |it, _| {
    it.status |= Status::EVASIVE;
    it.attacks += DICE;
    it.attacks_on_it += DICE;
});

pub const EVASIVE_MANEUVERS: StepRule = StepRule {
    terms: StepTerms { open_to, ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, _| require(state[turn.unit()].maneuvering_speed() >= 3, Skip::TooSlow),
    apply: |fight, turn, ()| evade(fight, turn.unit()),
};

fn open_to(seat: Seat<'_>, argument: Argument) -> Outcome {
    let is_tiny = seat.ship.class.silhouette == 0 && seat.encounter.follows_genesys(Switch::Actions);
    if is_tiny { Ok(()) } else { silhouette_1_to_4(seat, argument) }
}

#[inline(always)]
fn evade<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) {
    let until = match fight.encounter().follows_genesys(Switch::Actions) {
        true => fight.until_turn(fight[unit].pilot(), 1),
        false => fight.through_pilots_next_turn(unit),
    };
    fight.start_effect(unit, EVASIVE.lasting(until));
}

/// For `start.evasive`.
pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.ships.iter().any(|ship| ship.start.evasive) {
        hooks.fight_begins.push(|fight| {
            for unit in fight.unit_refs() {
                if fight[unit].ship().start.evasive {
                    evade(fight, unit);
                }
            }
        });
    }
}
