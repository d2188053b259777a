//! Chases: the quarry keeps together behind its lead ship, and each pursuer gains or loses ground on that ship.

use std::cmp::Reverse;

use crate::engine::judgement::named::start_line;
use crate::engine::model::hooks::Hooks;
use crate::engine::specials::Checks;
use crate::engine::state::{Fate, State, UnitRef};
use crate::engine::{Encounter, Fight, Finish, Ship, UnitEvent};
use crate::rules::{BySide, Goal, Range, Side};

/// Who runs from whom. It goes by what the scenario says and then by figures. Order decides only between equals.
pub struct Chase {
    pub quarry: Side,
    /// The quarry's entries. The first that is in the fight leads.
    pub leads: Vec<usize>,
    /// Whether the side wants the range to open.
    flees: BySide<bool>,
    /// Where the quarry starts, and in a race the steps from there to the finish.
    start: i32,
    pub finish: Option<i32>,
    both_race: bool,
}

/// Orders ships from the easiest to catch: by speed, and then by Piloting. The later figures only break ties.
fn speed_order(ship: &Ship) -> impl Ord + use<> {
    let (class, pilot) = (&ship.class, ship.pilot());
    let successes = (ship.piloting().pool().mean_successes() * 1e6).round() as i64;
    let thresholds = (class.hull_trauma_threshold, class.system_strain_threshold);
    let damage: i32 = class.weapons.iter().map(|weapon| weapon.damage).sum();
    let hull = (Reverse(class.silhouette), thresholds, class.armor, class.defense.0, damage);
    let talents = pilot.character.talents.clone();
    let crew = (ship.count, ship.crew.len(), pilot.character.characteristics, pilot.character.skills, talents);
    (class.speed, ship.start.speed, successes, hull, crew, ship.arrives_round)
}

impl Chase {
    pub fn of(encounter: &Encounter) -> Option<Self> {
        encounter.is_chase().then(|| {
            let ships = &encounter.ships;
            let leads = BySide::new(|side| {
                let faction = &encounter.sides[side];
                let mut entries: Vec<usize> = (0..ships.len()).filter(|&it| ships[it].side == side).collect();
                entries.sort_by_key(|&it| {
                    (
                        ships[it].class.speed == 0,
                        Some(it) != faction.lead,
                        Some(it) != faction.protect,
                        speed_order(&ships[it]),
                    )
                });
                entries
            });
            let flees = BySide::new(|side| encounter.flees(side));
            let quarry_order = |side: Side| {
                let faction = &encounter.sides[side];
                let speeds: Vec<_> = leads[side].iter().map(|&entry| speed_order(&ships[entry])).collect();
                (
                    faction.quarry,
                    faction.goal == Goal::Finish,
                    flees[side],
                    faction.goal != Goal::Defeat,
                    faction.protect.is_some(),
                    Reverse(speeds),
                )
            };
            let quarry =
                if quarry_order(Side::Second) > quarry_order(Side::First) { Side::Second } else { Side::First };
            let start = start_line(encounter, quarry);
            let finish = encounter.race.as_ref().map(|race| match race.finish {
                Finish::Steps(steps) => steps,
                Finish::At(entry) => (encounter.start_position(&ships[entry]) - start) * quarry.homeward(),
            });
            let both_race = encounter.sides.0.iter().all(|side| side.goal == Goal::Finish);
            Self { quarry, leads: leads[quarry].clone(), flees, start, finish, both_race }
        })
    }

    /// Where both sides race, either may be in front, so neither is.
    pub fn is_fleeing_quarry(&self, ship: &Ship) -> bool {
        ship.side == self.quarry && self.flees[ship.side] && ship.class.speed > 0 && !self.both_race
    }

    /// The way that it runs along the line.
    pub(super) fn direction(&self) -> i32 {
        self.quarry.homeward()
    }

    /// The steps from the start to this position.
    pub(super) fn progress(&self, position: i32) -> i32 {
        (position - self.start) * self.direction()
    }
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.is_chase() {
        // It matters how far the ships have come only if something stands still.
        let is_over_ground = encounter.race.is_some() || encounter.ships.iter().any(|ship| ship.class.speed == 0);
        hooks.round_opens.push(if is_over_ground { chase_over_ground } else { chase });
    }
    if encounter.race.is_some() {
        hooks.fight_begins.push(|fight| fight.state.furthest.fill(0));
        hooks.round_opens.push(|fight| fight.pass_places());
    }
}

fn lead<'p>(state: &State<'p>, chase: &Chase) -> Option<UnitRef<'p>> {
    chase.leads.iter().find_map(|&entry| state.unit_refs_of(entry).find(|&it| state[it].is_fighting()))
}

/// Only the ranges matter, so the quarry keeps its place on the line.
fn chase(fight: &mut Fight<'_>) {
    let Some(chase) = &fight.state.setup.chase else { return };
    let pursuers = chase.quarry.enemy();
    let Some(lead) = lead(fight, chase).filter(|_| fight[pursuers].ships > 0) else { return };
    let lead_successes = chase_check(fight, lead);
    for unit in fight.unit_refs().filter(|&unit| unit != lead) {
        let successes = chase_check(fight, unit);
        if fight[unit].side != pursuers || !fight[unit].is_fighting() || successes == lead_successes {
            continue;
        }
        let (winner, loser) = if successes > lead_successes { (unit, lead) } else { (lead, unit) };
        let band = new_band(fight, (winner, loser), chase.flees[fight[winner].side]);
        let distance = Range::far_end_of_band(band.max(0) as u8);
        fight.tell_of(unit, UnitEvent::ChaseRange { lead: lead.id(), distance });
        fight.state.move_to(unit, fight[lead].position + pursuers.homeward() * distance as i32);
    }
    if is_outrun(fight, lead) {
        get_away(fight, chase);
    }
}

/// In a race the racer in front leads, and only a racer overtakes.
fn chase_over_ground(fight: &mut Fight<'_>) {
    let Some(chase) = &fight.state.setup.chase else { return };
    let (usual, racers) = (lead(fight, chase), fight.unit_refs().filter(|&it| fight.is_racing(it)));
    let in_front = racers.min_by_key(|&it| (-chase.progress(fight[it].position), Some(it) != usual));
    let Some(lead) = in_front.or(usual) else { return };
    let lead_successes = chase_check(fight, lead);
    let mut gaps = Vec::new();
    for unit in fight.unit_refs() {
        let successes = if unit == lead { lead_successes } else { chase_check(fight, unit) };
        if successes.is_none() || !fight[unit].is_fighting() {
            continue;
        }
        let mut gap = (fight[lead].position - fight[unit].position) * chase.direction();
        if fight[unit].side != fight[lead].side && successes != lead_successes {
            let (winner, loser) = if successes > lead_successes { (unit, lead) } else { (lead, unit) };
            let opens = if chase.finish.is_some() { winner == lead } else { chase.flees[fight[winner].side] };
            let least = if fight.is_racing(unit) { -i32::from(Range::BEYOND) } else { 0 };
            let band = new_band(fight, (winner, loser), opens).max(least);
            gap = band.signum() * Range::far_end_of_band(band.unsigned_abs() as u8) as i32;
            fight.tell_of(unit, UnitEvent::ChaseRange { lead: lead.id(), distance: gap.unsigned_abs() });
        }
        gaps.push((unit, gap));
    }
    fight.cover_ground(lead, &gaps);
    // A quarry that has somewhere to go flies on to it.
    if is_outrun(fight, lead) && chase.finish.is_none() && fight.way_to_destination(lead).is_none() {
        get_away(fight, chase);
    }
}

/// Between two ships, once one has won the round's check. Below 0 they have changed places.
#[inline(always)]
fn new_band<'p>(state: &State<'p>, (winner, loser): (UnitRef<'p>, UnitRef<'p>), opens: bool) -> i32 {
    let bands = 1 + i32::from(state[winner].speed.saturating_sub(state[loser].speed));
    let band = i32::from(Range::band_at(state.distance(winner, loser)));
    if opens { (band + bands).min(Range::BEYOND.into()) } else { band - bands }
}

#[inline(always)]
fn is_outrun<'p>(state: &State<'p>, lead: UnitRef<'p>) -> bool {
    let gap = state.clusters[state[lead].side.enemy()].distance_from(state[lead].position);
    gap.is_some_and(|gap| gap > Range::Extreme.distance())
}

/// A side that must survive only keeps its distance, since leaving the field would lose the fight.
fn get_away(fight: &mut Fight<'_>, chase: &Chase) {
    for unit in fight.unit_refs() {
        let (side, can_move) = (fight[unit].side, fight[unit].is_fighting() && fight[unit].ship().class.speed > 0);
        if can_move && chase.flees[side] && fight.encounter().sides[side].goal != Goal::Survive {
            fight.tell_of(unit, UnitEvent::OutrunsChase);
            fight.meet_fate(unit, Fate::Escaped);
        }
    }
}

/// Net successes. `None`, which loses to any roll, for a ship that is not moving or has no pilot.
fn chase_check<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) -> Option<i16> {
    let pilot = fight[unit].pilot();
    if !fight.is_under_way(unit) || fight[pilot].out {
        return None;
    }
    fight.dice.hand_to(fight.state[pilot].salt.of_chase());
    fight.tell_of(unit, UnitEvent::ChaseCheck);
    fight.state.occasion = Some(Checks::Chase);
    let roll = fight.terrain_check(&fight.actor(pilot, None), fight.terrain_at(unit));
    fight.state.occasion = None;
    Some(roll.successes)
}
