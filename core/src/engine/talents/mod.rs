//! The talents that need code. The rest are data, in `scenario/catalogue/data/talents.toml`.

pub mod barrel_roll;
pub mod brilliant_evasion;
pub mod corellian_sendoff;
pub mod dead_to_rights;
pub mod debilitating_shot;
pub mod field_commander;
pub mod form_on_me;
pub mod full_stop;
pub mod full_throttle;
pub mod high_g_training;
pub mod hindering_shot;
pub mod hold_together;
pub mod koiogran_turn;
pub mod master_pilot;
pub mod not_today;
pub mod outmaneuver;
pub mod overwhelm_defenses;
pub mod sniper_shot;
pub mod this_one_is_mine;
pub mod true_aim;
pub mod unmatched_survivability;

use super::prelude::*;
use crate::rules::Figure;

/// For those that no verb of their own chooses.
pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    let has = |talent, ranks| encounter.seats().any(|seat| seat.crew.character.talent(talent) >= ranks);
    if has(Talent::BarrelRoll, 2) {
        barrel_roll::add_hooks(hooks);
    }
    if has(Talent::FormOnMe, 1) {
        form_on_me::add_hooks(hooks);
    }
    if has(Talent::NotToday, 1) {
        not_today::add_hooks(hooks);
    }
    if encounter.special_rules().any(|rule| rule.has(Figure::Duel)) {
        this_one_is_mine::add_hooks(hooks);
    }
}
