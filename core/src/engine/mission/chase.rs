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
    /// It matters how far the ships have come only if something stands still.
    is_over_ground: bool,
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
            let is_over_ground = ships.iter().any(|ship| ship.class.speed == 0);
            Self { quarry, leads: leads[quarry].clone(), flees, start, finish, both_race, is_over_ground }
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
    if encounter.race.is_some() {
        hooks.fight_begins.push(|fight| fight.state.furthest.fill(0));
        hooks.round_opens.push(|fight| fight.race());
    } else if encounter.is_chase() {
        hooks.round_opens.push(chase);
    }
}

fn lead<'p>(state: &State<'p>, chase: &Chase) -> Option<UnitRef<'p>> {
    chase.leads.iter().find_map(|&entry| state.unit_refs_of(entry).find(|&it| state[it].is_fighting()))
}

fn chase(fight: &mut Fight<'_>) {
    let Some(chase) = &fight.state.setup.chase else { return };
    let Some(lead) = lead(fight, chase) else { return };
    if fight[chase.quarry.enemy()].ships > 0 {
        roll_for_ranges(fight, chase, lead);
    }
    if chase.is_over_ground {
        cover_ground(fight, chase, lead);
    }
    // A quarry that has somewhere to go flies on to it.
    if is_outrun(fight, lead) && !(chase.is_over_ground && fight.way_to_destination(lead).is_some()) {
        get_away(fight, chase);
    }
}

/// The quarry keeps its place on the line, and the pursuers move.
fn roll_for_ranges<'p>(fight: &mut Fight<'p>, chase: &Chase, lead: UnitRef<'p>) {
    let (pursuers, lead_successes) = (chase.quarry.enemy(), chase_check(fight, lead));
    for unit in fight.unit_refs().filter(|&unit| unit != lead) {
        let successes = chase_check(fight, unit);
        let stays = successes == lead_successes || (chase.is_over_ground && successes.is_none());
        if fight[unit].side != pursuers || !fight[unit].is_fighting() || stays {
            continue;
        }
        let (winner, loser) = if successes > lead_successes { (unit, lead) } else { (lead, unit) };
        let distance = Range::far_end_of_band(new_band(fight, (winner, loser), chase.flees[fight[winner].side]));
        fight.tell_of(unit, UnitEvent::ChaseRange { lead: lead.id(), distance });
        fight.state.move_to(unit, fight[lead].position + pursuers.homeward() * distance as i32);
    }
}

/// The lead ship flies on by its speed, and those that can keep their ranges from it.
fn cover_ground<'p>(fight: &mut Fight<'p>, chase: &Chase, lead: UnitRef<'p>) {
    let speed = if can_chase(fight, lead) { i32::from(fight[lead].speed) } else { 0 };
    let way = fight.way_to_destination(lead).map_or(speed * chase.direction(), |way| way.clamp(-speed, speed));
    for unit in fight.unit_refs() {
        if way != 0 && can_chase(fight, unit) {
            fight.tell_of(unit, UnitEvent::FliesOn(way.unsigned_abs()));
            fight.state.move_to(unit, fight[unit].position + way);
        }
    }
}

/// Between two ships, once one has won the round's check.
fn new_band<'p>(state: &State<'p>, (winner, loser): (UnitRef<'p>, UnitRef<'p>), opens: bool) -> u8 {
    let bands = 1 + state[winner].speed.saturating_sub(state[loser].speed);
    let band = Range::band_at(state.distance(winner, loser));
    if opens { (band + bands).min(Range::BEYOND) } else { band.saturating_sub(bands) }
}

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

fn can_chase<'p>(state: &State<'p>, unit: UnitRef<'p>) -> bool {
    state.is_under_way(unit) && !state[state[unit].pilot()].out
}

/// Net successes. `None`, which loses to any roll, for a ship that is not moving or has no pilot.
pub(super) fn chase_check<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) -> Option<i16> {
    let pilot = fight[unit].pilot();
    if !can_chase(fight, unit) {
        return None;
    }
    fight.dice.hand_to(fight.state[pilot].salt.of_chase());
    fight.tell_of(unit, UnitEvent::ChaseCheck);
    fight.state.occasion = Some(Checks::Chase);
    let roll = fight.terrain_check(&fight.actor(pilot, None), fight.terrain_at(unit));
    fight.state.occasion = None;
    Some(roll.successes)
}
