//! Fly/Drive: closing in, and withdrawing. In Genesys the same verbs are the forced move, or with a prefix Reposition.

use crate::engine::Step;
use crate::engine::genesys::movement;
use crate::engine::prelude::*;
use crate::engine::talents::{hindering_shot, outmaneuver};
use crate::rules::{Range, distance_flown};

const FLY: StepTerms =
    StepTerms { open_to: |seat, _| require(!seat.encounter.is_chase(), Skip::Chase), ..StepTerms::PILOT_MANEUVER };

/// How far the ship can go.
fn flight<'p>(state: &State<'p>, turn: &Turn<'p>) -> Result<i32, Skip> {
    let speed = state[turn.unit()].speed;
    require(state[turn.unit()].maneuvering_speed() > 0, Skip::TooSlow)?;
    require(!turn.spent.contains(Spent::FLY_MANEUVERS), Skip::CannotManeuver)?;
    Ok(distance_flown(speed) as i32)
}

fn forced(seat: Seat<'_>, step: Step) -> Option<Step> {
    seat.encounter.follows_genesys(Switch::Movement).then_some(step)
}

/// Toward the target, and never past it.
pub const CLOSE_IN: StepRule<i32> = StepRule {
    terms: StepTerms { stands_for: |seat, _| forced(seat, Step::ForcedCloseIn), ..FLY },
    allowed: way_to_target,
    apply: fly,
};

#[inline(always)]
fn way_to_target<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Result<i32, Skip> {
    let most = flight(state, turn)?;
    if state.setup.moves_by_bands {
        return movement::reposition(state, turn, movement::close_in);
    }
    let gap = state[state.target(turn)?].position - state[turn.unit()].position;
    require(gap != 0, Skip::NoEffect)?;
    Ok(gap.min(most).max(-most))
}

/// Toward the ship that an objective or a task wants it to be near, and no nearer than that asks.
pub const TO_DESTINATION: StepRule<i32> = StepRule {
    terms: StepTerms {
        needs: &[Need::Destination],
        stands_for: |seat, _| forced(seat, Step::ForcedToDestination),
        ..FLY
    },
    allowed: |state, turn, _| {
        let most = flight(state, turn)?;
        if state.setup.moves_by_bands {
            return movement::reposition(state, turn, movement::to_destination);
        }
        let way = state.way_to_destination(turn.unit()).filter(|&way| way != 0).ok_or(Skip::NoEffect)?;
        Ok(way.clamp(-most, most))
    },
    apply: fly,
};

/// Toward the side's own edge. With no enemy in the fight within extreme range, the ship has escaped.
pub const WITHDRAW: StepRule<i32> = StepRule {
    terms: StepTerms { stands_for: |seat, _| forced(seat, Step::ForcedWithdraw), ..FLY },
    allowed: way_home,
    apply: |fight, turn, distance| {
        fly(fight, turn, distance);
        if !fight.setup.moves_by_bands {
            escape_if_beyond(fight, turn.unit(), Range::Extreme);
        }
    },
};

#[inline(always)]
fn way_home<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Result<i32, Skip> {
    let most = flight(state, turn)?;
    if state.setup.moves_by_bands {
        return movement::reposition(state, turn, movement::withdraw);
    }
    Ok(most * state[turn.unit()].side.homeward())
}

#[inline]
pub fn escape_if_beyond<'p>(fight: &mut Fight<'p>, id: UnitRef<'p>, range: Range) {
    let unit = &fight[id];
    let nearest = fight.clusters[unit.side.enemy()].distance_from(unit.position);
    let is_a_lull = fight[unit.side.enemy()].awaited_units > 0;
    if unit.is_fighting() && nearest.map_or(is_a_lull, |distance| distance > range.distance()) {
        fight.meet_fate(id, Fate::Escaped);
    }
}

#[inline]
pub fn fly<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, distance: i32) {
    let unit = turn.unit();
    let is_hampered = fight[unit].has(Status::OUTMANEUVERED | Status::HINDERED);
    if is_hampered && outmaneuver::holds_back(fight, unit) {
        return;
    }
    fight.state.move_to(unit, fight[unit].position + distance);
    turn.forget_shot();
    if is_hampered {
        hindering_shot::strain(fight, unit);
    }
}
