//! How hard each check is.

use super::keywords;
use crate::dice::Check;

/// Of Gain the Advantage, before anything is added for turning the tables.
pub fn advantage_difficulty(speed: u8, target_speed: u8) -> u8 {
    match i16::from(speed) - i16::from(target_speed) {
        1.. => 1,
        0 => 2,
        -1 => 3,
        _ => 4,
    }
}

pub fn damage_control_difficulty(damage: i32, threshold: i32) -> u8 {
    if damage > threshold {
        3
    } else if 2 * damage >= threshold {
        2
    } else {
        1
    }
}

keywords! {
    #[derive(Default)]
    pub enum Terrain { #[default] Clear, Light, Dense, Extreme }
}

impl Terrain {
    pub fn setback_dice(self) -> u8 {
        self as u8
    }

    /// The difficulty of flying through it, without its setback dice.
    pub fn difficulty(self, speed: u8, silhouette: u8) -> Check {
        if self == Self::Clear {
            return Check::NONE;
        }
        let bulk = silhouette.div_ceil(2);
        Check::difficulty(speed.max(bulk)) + Check::upgrade_difficulty(speed.min(bulk))
    }
}
