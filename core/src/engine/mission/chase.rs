//! Chases: the quarry keeps together behind its lead ship, and each pursuer gains or loses ground on that ship.

use std::cmp::Reverse;

use crate::engine::model::hooks::Hooks;
use crate::engine::specials::Checks;
use crate::engine::state::{Fate, UnitRef};
use crate::engine::{Encounter, Fight, Ship, UnitEvent};
use crate::rules::{BySide, Goal, Range, Side};

/// Who runs from whom. It goes by what the scenario says and then by figures. Order decides only between equals.
pub struct Chase {
    pub quarry: Side,
    /// The quarry's entries. The first that is in the fight leads.
    pub leads: Vec<usize>,
    /// Whether the side wants the range to open.
    flees: BySide<bool>,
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
                    (Some(it) != faction.lead, Some(it) != faction.protect, speed_order(&ships[it]))
                });
                entries
            });
            let flees = BySide::new(|side| encounter.flees(side));
            let quarry_order = |side: Side| {
                let faction = &encounter.sides[side];
                let speeds: Vec<_> = leads[side].iter().map(|&entry| speed_order(&ships[entry])).collect();
                (faction.quarry, flees[side], faction.goal != Goal::Defeat, faction.protect.is_some(), Reverse(speeds))
            };
            let quarry =
                if quarry_order(Side::Second) > quarry_order(Side::First) { Side::Second } else { Side::First };
            Self { quarry, leads: leads[quarry].clone(), flees }
        })
    }

    pub fn is_fleeing_quarry(&self, side: Side) -> bool {
        side == self.quarry && self.flees[side]
    }
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.is_chase() {
        hooks.round_opens.push(chase);
    }
}

fn chase(fight: &mut Fight<'_>) {
    let Some(chase) = &fight.state.setup.chase else { return };
    let pursuers = chase.quarry.enemy();
    let leader = |&entry: &usize| fight.unit_refs_of(entry).find(|&it| fight[it].is_fighting());
    let Some(lead) = chase.leads.iter().find_map(leader).filter(|_| fight[pursuers].ships > 0) else { return };
    let lead_successes = chase_check(fight, lead);
    for unit in fight.unit_refs().filter(|&unit| unit != lead) {
        let successes = chase_check(fight, unit);
        if fight[unit].side != pursuers || !fight[unit].is_fighting() || successes == lead_successes {
            continue;
        }
        let (winner, loser) = if successes > lead_successes { (unit, lead) } else { (lead, unit) };
        let bands = 1 + fight[winner].speed.saturating_sub(fight[loser].speed);
        let band = Range::band_at(fight.distance(unit, lead));
        let band = if chase.flees[fight[winner].side] {
            (band + bands).min(Range::BEYOND)
        } else {
            band.saturating_sub(bands)
        };
        let distance = Range::far_end_of_band(band);
        fight.tell_of(unit, UnitEvent::ChaseRange { lead: lead.id(), distance });
        fight.state.move_to(unit, fight[lead].position + pursuers.homeward() * distance as i32);
    }
    if fight.clusters[pursuers].distance_from(fight[lead].position).is_some_and(|gap| gap > Range::Extreme.distance()) {
        for unit in fight.unit_refs() {
            let side = fight[unit].side;
            // A side that must survive only keeps its distance, since leaving the field would lose the fight.
            if chase.flees[side] && fight.encounter().sides[side].goal != Goal::Survive && fight[unit].is_fighting() {
                fight.tell_of(unit, UnitEvent::OutrunsChase);
                fight.meet_fate(unit, Fate::Escaped);
            }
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
