//! Moving by range bands: the forced move, Reposition, and Dangerous Driving.
//!
//! Ships keep their places on the line. A move goes to the far end of the new band, as seen from the ship that the
//! pilot steers by.

use crate::engine::Step;
use crate::engine::maneuvers::fly::{escape_if_beyond, fly};
use crate::engine::prelude::*;
use crate::rules::{Collision, Range, Terrain};

/// How far, and which way, a move of so many bands takes the ship.
type Way = for<'p> fn(&State<'p>, &Turn<'p>, u8) -> Result<i32, Skip>;

/// A ship that has run gains no more than this.
const FURTHEST_BAND: u8 = 12;

fn bands_of_forced_move(speed: u8) -> u8 {
    [0, 1, 2, 3, 3].get(usize::from(speed)).copied().unwrap_or(4)
}

/// As [`Range::band_at`], but it goes on past strategic range.
fn band_at(distance: u32) -> u8 {
    (Range::band_at(distance)..FURTHEST_BAND)
        .find(|&it| distance <= Range::far_end_of_band(it))
        .unwrap_or(FURTHEST_BAND)
}

fn nearer(distance: u32, bands: u8) -> u32 {
    Range::far_end_of_band(band_at(distance).saturating_sub(bands))
}

/// To short range, where guns work best. That may be back from engaged range, where they do not work at all.
pub fn close_in<'p>(state: &State<'p>, turn: &Turn<'p>, bands: u8) -> Result<i32, Skip> {
    let (unit, short) = (&state[turn.unit()], Range::Short.distance());
    let way = state[state.target(turn)?].position - unit.position;
    match way.unsigned_abs() {
        0 => Ok(unit.side.homeward() * short as i32),
        distance if distance <= short => Err(Skip::NoEffect),
        distance => Ok(way.signum() * (distance - nearer(distance, bands).max(short)) as i32),
    }
}

pub fn to_destination<'p>(state: &State<'p>, turn: &Turn<'p>, bands: u8) -> Result<i32, Skip> {
    let way = state.way_to_destination(turn.unit()).filter(|&way| way != 0).ok_or(Skip::NoEffect)?;
    let wanted = state.setup.orders.ships[turn.actor.role.entry].destination.map_or(0, |it| it.distance);
    let distance = way.unsigned_abs() + wanted;
    Ok(way.signum() * (distance - nearer(distance, bands).max(wanted)) as i32)
}

/// Away from the nearest enemy.
pub fn withdraw<'p>(state: &State<'p>, turn: &Turn<'p>, bands: u8) -> Result<i32, Skip> {
    let unit = &state[turn.unit()];
    let distance = state.clusters[unit.side.enemy()].distance_from(unit.position).unwrap_or(0);
    let further = Range::far_end_of_band((band_at(distance) + bands).min(FURTHEST_BAND));
    Ok(unit.side.homeward() * further.saturating_sub(distance) as i32)
}

/// Reposition moves one band. Through terrain, the pilot must have passed the check of the forced move.
#[inline(never)]
pub fn reposition<'p>(state: &State<'p>, turn: &Turn<'p>, way: Way) -> Result<i32, Skip> {
    let (distance, has_driven) = (way(state, turn, 1)?, turn.used & Step::ForcedCloseIn.bit() != 0);
    require(has_driven || state.terrain_along(turn.unit(), distance) == Terrain::Clear, Skip::CannotManeuver)?;
    Ok(distance)
}

/// The forced move, if it is still to be made. A pilot who does not make it circles.
fn forced_move<'p>(state: &State<'p>, turn: &Turn<'p>, way: Way) -> Result<i32, Skip> {
    let unit = &state[turn.unit()];
    require(unit.moved_in_round < state.round, Skip::UsedUp)?;
    require(unit.speed > 0, Skip::TooSlow)?;
    state.may_maneuver(turn, true).and(require(!unit.has(Status::HELD), Skip::CannotManeuver))?;
    let has_action = !turn.spent.contains(Spent::ACTION) && !unit.has(Status::NO_ACTIONS);
    let distance = way(state, turn, bands_of_forced_move(unit.speed))?;
    require(has_action || state.terrain_along(turn.unit(), distance) == Terrain::Clear, Skip::NoActionLeft)?;
    Ok(distance)
}

const FORCED: StepTerms = StepTerms {
    pilot_only: true,
    takes: &[],
    open_to: |seat, _| require(!seat.encounter.is_chase(), Skip::Chase),
    ..StepTerms::INCIDENTAL
};

pub const CLOSE_IN: StepRule<i32> =
    StepRule { terms: FORCED, allowed: |state, turn, _| forced_move(state, turn, close_in), apply };

pub const TO_DESTINATION: StepRule<i32> = StepRule {
    terms: StepTerms { needs: &[Need::Destination], ..FORCED },
    allowed: |state, turn, _| forced_move(state, turn, to_destination),
    apply,
};

/// A ship can cross every band in one turn, so it has escaped only if no enemy has come after it by its next.
pub const WITHDRAW: StepRule<i32> = StepRule {
    terms: FORCED,
    allowed: |state, turn, _| forced_move(state, turn, withdraw),
    apply: |fight, turn, distance| {
        escape_if_beyond(fight, turn.unit(), Range::Strategic);
        turn.forget_shot();
        if fight[turn.unit()].is_fighting() {
            apply(fight, turn, distance);
        }
    },
};

fn apply<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, distance: i32) {
    let (unit, terrain) = (turn.unit(), fight.terrain_along(turn.unit(), distance));
    fight.state[unit].moved_in_round = fight.round;
    if terrain == Terrain::Clear || drive_dangerously(fight, turn, terrain) {
        fly(fight, turn, distance);
    }
}

/// It takes the action. False if the ship gets nowhere.
fn drive_dangerously<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, terrain: Terrain) -> bool {
    let unit = turn.unit();
    turn.spent |= Spent::ACTION | Spent::PILOT_ACTION;
    turn.forget_shot();
    fight.state[turn.actor.member].aim = Check::NONE;
    fight.tell_of(unit, UnitEvent::TerrainCheck);
    let setback = Check::setback(terrain.setback_dice().saturating_sub(fight[unit].figures.terrain_removed));
    let difficulty = Check::difficulty(fight[unit].silhouette().min(Check::MAX_DIFFICULTY));
    let roll = fight.piloting_check(&turn.actor, difficulty + setback);
    if roll.passed() {
        turn.used |= Step::ForcedCloseIn.bit();
    } else if roll.despairs > 0 {
        fight.collide(unit, None, Collision::Major);
    }
    roll.passed()
}
