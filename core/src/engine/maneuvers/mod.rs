//! The maneuvers that need no talent, quality or house rule.

pub mod aim;
pub mod angle_deflector_shields;
pub mod assist;
pub mod evasive_maneuvers;
pub mod fly;
pub mod speed;
pub mod stay_on_target;
pub mod turning;
