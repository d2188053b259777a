//! Slice Enemy's Systems.

use crate::engine::genesys::components::DEFENSES;
use crate::engine::prelude::*;
use crate::rules::{Component, Range};

pub static WEAKENED: Effect =
    Effect::new("defense -1", Repeat::Stacks, |it, active| it.change_defense(active.subject, -1));

/// It lowers the zone that the slicer's ship would strike.
pub const SLICE: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms::CREW_ACTION,
    allowed: |state, turn, _| {
        state.target_within(turn, if state.setup.moves_by_bands { Range::Long } else { Range::Short }.distance())
    },
    apply: |fight, turn, target| {
        let roll = fight.check_against(&turn.actor, Skill::Computers, HARD);
        if !roll.passed() {
            return;
        }
        let until = fight.for_rounds(roll.successes as u16);
        if fight.encounter().follows_genesys(Switch::Actions) {
            fight.start_effect(target, DEFENSES.lasting(until));
        } else {
            let zone = fight.zone_struck(turn.unit(), target, fight[turn.unit()].advantage_over == Some(target));
            fight.start_effect(target, WEAKENED.lasting(until).on(Subject::Zone(zone)));
        }
        if roll.triumphs > 0 {
            fight.knock_out(target, Component::Weapon, fight.for_rounds(1));
        }
        if roll.advantages >= 2 {
            fight.strain_ship(target, 1, StrainSource::Other);
        }
    },
};
