//! The components that a Critical Hit, or a threshold that is passed, puts out of action.

use crate::engine::prelude::*;
use crate::engine::state::Figures;
use crate::rules::CriticalHit;

pub static HULL: Effect = Effect::new("no armor", Repeat::Stacks, |it, _| it.status |= Status::NO_ARMOR);
pub static NAVIGATION: Effect = Effect::new("handling -3", Repeat::Stacks, |it, _| lose_navigation(it));
pub static PROPULSION: Effect =
    Effect::new("no propulsion", Repeat::Stacks, |it, _| it.status |= Status::NO_PROPULSION);
pub static DEFENSES: Effect = Effect::new("no defense", Repeat::Stacks, |it, _| lose_defenses(it));
pub static BRAKES: Effect = Effect::new("no brakes", Repeat::Stacks, |it, _| it.status |= Status::NO_BRAKES);
pub static ALL: Effect = Effect::new("all systems down", Repeat::Stacks, |it, _| lose_all(it));
/// What an emergency repair leaves out of action.
pub static PATCHED_UP: Effect = Effect::new("patched up", Repeat::Renews, |it, _| lose_all_but_the_drives(it));
static OVERSTRAINED: Effect = Effect::new("all systems down", Repeat::Renews, |it, _| lose_all(it));

fn lose_navigation(figures: &mut Figures) {
    figures.handling = figures.handling.min(-3);
}

/// So far below 0 that no boost brings it back.
fn lose_defenses(figures: &mut Figures) {
    figures.defense.0 = [i8::MIN; _];
}

fn lose_all_but_the_drives(figures: &mut Figures) {
    figures.status |= Status::NO_ARMOR | Status::NO_WEAPONS;
    lose_navigation(figures);
    lose_defenses(figures);
}

fn lose_all(figures: &mut Figures) {
    figures.status |= Status::NO_PROPULSION | Status::NO_BRAKES;
    lose_all_but_the_drives(figures);
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    let stops_drives = |hit: CriticalHit| matches!(hit, CriticalHit::PropulsionDamaged | CriticalHit::AllSystemsDown);
    let at_start = encounter.ships.iter().flat_map(|ship| ship.start.critical_hits.iter().copied());
    if encounter.critical_table.results().chain(at_start).any(stops_drives) {
        hooks.round_closes.push(slow_down);
    }
    if encounter.follows_genesys(Switch::Thresholds) {
        hooks.fate_changes.push(follow_strain);
    }
}

fn slow_down(fight: &mut Fight<'_>) {
    fight.for_units_with(Status::NO_PROPULSION, |fight, unit| {
        if fight[unit].is_fighting() && fight[unit].speed > 0 {
            fight.tell_of(unit, UnitEvent::Drifts);
            fight.state[unit].speed -= 1;
        }
    });
}

fn follow_strain<'p>(fight: &mut Fight<'p>, id: UnitRef<'p>) {
    match fight[id].fate {
        Fate::Disabled if !fight[id].minion && fight[id].strain_left() < 0 => {
            fight.start_effect(id, OVERSTRAINED.lasting(Until::Removed));
        }
        Fate::Fighting => drop(fight.end_effect(id, &OVERSTRAINED)),
        _ => {}
    }
}
