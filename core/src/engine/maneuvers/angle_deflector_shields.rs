//! Angle Deflector Shields.

use crate::engine::prelude::*;
use crate::rules::{MAX_DEFENSE, Zone};

/// Moves a point of defense from one zone to another, where it stays.
pub const ANGLE_SHIELDS: StepRule<(Zone, Zone)> = StepRule {
    terms: StepTerms {
        takes: &[
            Argument::None,
            Argument::Zone(Zone::Fore),
            Argument::Zone(Zone::Port),
            Argument::Zone(Zone::Starboard),
            Argument::Zone(Zone::Aft),
            Argument::Even,
        ],
        open_to: |seat, argument| {
            require(!seat.ship.class.fixed_defense && !seat.ship.start.defense.is_zero(), Skip::NoShields)?;
            ships_with_that_zone(seat, argument)
        },
        ..StepTerms::MANEUVER
    },
    allowed: |state, turn, argument| {
        let unit = &state[turn.unit()];
        let mut points = unit.points;
        let to = if argument == Argument::None {
            state.zone_threatened(turn.unit(), turn.actor.target)
        } else {
            argument.zone()
        };
        let Some(to) = to else {
            let (highest, lowest) = (points.highest(), points.lowest(unit.ship().class.zones()));
            return require(points[highest] >= points[lowest] + 2, Skip::NoShields).map(|()| (highest, lowest));
        };
        let has_room = std::mem::take(&mut points[to]) < MAX_DEFENSE;
        require(has_room && !points.is_zero(), Skip::NoShields).map(|()| (points.highest(), to))
    },
    apply: |fight, turn, (from, to)| {
        let unit = &mut fight.state[turn.unit()];
        unit.points[from] -= 1;
        unit.points[to] += 1;
        unit.update_defense();
    },
};
