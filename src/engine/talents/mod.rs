//! The talents that need code. The rest are entries in `rules/talent.rs`.

pub mod barrel_roll;
pub mod brilliant_evasion;
pub mod dead_to_rights;
pub mod debilitating_shot;
pub mod full_throttle;
pub mod high_g_training;
pub mod hold_together;
pub mod koiogran_turn;
pub mod master_pilot;
pub mod natural_pilot;
pub mod overwhelm_defenses;
pub mod true_aim;

/// For those that nobody chooses.
pub use natural_pilot::add_hooks;
