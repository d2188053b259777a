//! The sheets that every reader fills in, and the checks that make them classes and characters.

pub mod attachments;
pub mod character;
pub mod description;
pub mod mounts;
pub mod record;
pub mod ship;
pub mod stat;
pub mod weapon;
pub mod weapon_line;
