//! Boost Shields.

use crate::engine::prelude::*;
use crate::rules::{MAX_DEFENSE, Zone};

/// Taken only on a pass.
const COST: Cost = Cost::system_strain(1);

static BOOSTED: Effect = Effect::new("defense +1", Repeat::Stacks, |it, active| it.change_defense(active.subject, 1));

/// Without a zone, it is the one that the target would strike, or else the weakest.
pub const BOOST_SHIELDS: StepRule<Zone> = StepRule {
    terms: StepTerms {
        takes: Argument::ZONE_OR_NOTHING,
        open_to: |seat, argument| {
            named_crew(seat, argument)?;
            require(!seat.ship.class.defense.is_zero(), Skip::NoShields)?;
            ships_with_that_zone(seat, argument)
        },
        ..StepTerms::ACTION
    },
    allowed: |state, turn, argument| {
        let unit = &state[turn.unit()];
        let zone = argument.zone().or_else(|| state.zone_threatened(turn.unit(), turn.actor.target));
        let zone = zone.unwrap_or_else(|| unit.weakest_zone());
        require(unit.defense[zone] < MAX_DEFENSE, Skip::NoEffect)?;
        state.can_pay(&turn.actor, COST).map(|()| zone)
    },
    apply: |fight, turn, zone| {
        let roll = fight.check_against(&turn.actor, Skill::Mechanics, HARD);
        // Master Pilot may have used up the crew strain with which High-G Training was to pay.
        if roll.passed() && fight.can_pay(&turn.actor, COST).is_ok() {
            fight.pay(&turn.actor, COST, StrainSource::Other);
            let until = fight.until_turn(turn.actor.member, roll.successes as u16);
            fight.start_effect(turn.unit(), BOOSTED.lasting(until).on(Subject::Zone(zone)));
        }
    },
};
