//! The actions that need no talent.

pub mod attack;
pub mod barrages;
pub mod boost_shields;
pub mod copilot;
pub mod damage_control;
pub mod fire;
pub mod fire_discipline;
pub mod gain_the_advantage;
pub mod jump;
pub mod plot_course;
pub mod restart;
pub mod slice;
pub mod spoof_missiles;
pub mod target_lock;
pub mod work;
