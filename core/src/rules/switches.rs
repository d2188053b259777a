//! The `[rules]` table: rulings that a GM may turn, and the house rules that are not data. A switch's entry here is all that checks it, reads
//! it, writes it out again and reports it.

use std::ops::{Index, IndexMut, RangeInclusive};

use strum::{EnumCount, VariantArray, VariantNames};

use super::{keywords, table};

keywords! {
    /// Who picks the zone that an attack on a small ship strikes.
    pub enum ZoneChoice { Defender, Attacker, Approach, Random }
}

keywords! {
    /// What a point of defense does.
    pub enum Shields { Setback, Armor, Both }
}

pub struct SwitchEntry {
    pub about: &'static str,
    pub form: Form,
    /// With one, the switch also takes a table that gives it, which turns the switch on.
    pub number: Option<Number>,
    pub summary: Summary,
}

#[derive(Clone, Copy)]
pub enum Form {
    Flag {
        default: bool,
    },
    /// The first is the default. In a table the key is `mode`, and the default is the second.
    Words(&'static [&'static str]),
    /// Its one number, alone.
    Whole,
}

pub struct Number {
    pub key: &'static str,
    pub limits: RangeInclusive<i64>,
    pub default: i32,
    pub about: &'static str,
}

/// How a run's summary reports the switch.
#[derive(Clone, Copy)]
pub enum Summary {
    /// Always.
    Ruling(fn(SwitchValue) -> String),
    /// Only while it is on.
    HouseRule(fn(SwitchValue) -> String),
    None,
}

/// How one switch is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwitchValue {
    /// 0 is the default: off, or the first word.
    pub choice: u8,
    pub number: i32,
}

const fn number(key: &'static str, limits: RangeInclusive<i64>, default: i32, about: &'static str) -> Number {
    Number { key, limits, default, about }
}

const EDITIONS: Form = Form::Words(&["star_wars", "genesys"]);
const OFF: Form = Form::Flag { default: false };

table! {
    pub enum Switch: SwitchEntry {
        ZoneChoice => SwitchEntry {
            about: "Who picks the zone struck on a small ship.",
            form: Form::Words(ZoneChoice::WORDS),
            number: None,
            summary: Summary::Ruling(|it| match it.word() {
                ZoneChoice::Defender => "the defender picks the zone struck",
                ZoneChoice::Attacker => "the attacker picks the zone struck",
                ZoneChoice::Approach => "the attacker's approach sets the zone struck",
                ZoneChoice::Random => "the zone struck is random",
            }.to_owned()),
        },
        DamageControl => SwitchEntry {
            about: "System strain removed by a pass.",
            form: Form::Words(&["single", "per_success"]),
            number: None,
            summary: Summary::Ruling(|it| {
                format!("Damage Control removes 1 strain{}", if it.differs_from_default() { " per success" } else { "" })
            }),
        },
        AdvantageShared => SwitchEntry {
            about: "Gain the Advantage helps the ship's gunners too.",
            form: OFF,
            number: None,
            summary: Summary::Ruling(|it| {
                if it.differs_from_default() { "gunners share the advantage" } else { "the advantage is the pilot's alone" }.to_owned()
            }),
        },
        JumpRounds => SwitchEntry {
            about: "Rounds from a plotted jump to the escape.",
            form: Form::Whole,
            number: Some(number("rounds", 1..=100, 4, "")),
            summary: Summary::None,
        },
        Chase => SwitchEntry {
            about: "Piloting checks set the range each round.",
            form: OFF,
            number: None,
            summary: Summary::None,
        },
        Squadrons => SwitchEntry {
            about: "Whose rules for squadrons are used.",
            form: Form::Words(&["gm_kit", "later"]),
            number: None,
            summary: Summary::None,
        },
        Movement => SwitchEntry {
            about: "Whose range bands, movement and terrain are used.",
            form: EDITIONS,
            number: None,
            summary: Summary::HouseRule(|_| "forced movement by range bands".to_owned()),
        },
        Actions => SwitchEntry {
            about: "Whose evading, Gain the Advantage, crew actions and Guided are used.",
            form: EDITIONS,
            number: None,
            summary: Summary::HouseRule(|_| "Genesys's actions".to_owned()),
        },
        Thresholds => SwitchEntry {
            about: "Whose rules for passing a threshold, and for collisions, are used.",
            form: EDITIONS,
            number: None,
            summary: Summary::HouseRule(|_| "Genesys's thresholds".to_owned()),
        },
        Shields => SwitchEntry {
            about: "House rule: defense works as \"armor\", or \"both\" ways.",
            form: Form::Words(Shields::WORDS),
            number: Some(number("per_point", 0..=100, 1, "Damage stopped by each point of defense.")),
            summary: Summary::HouseRule(|it @ SwitchValue { number: stopped, .. }| match it.word() {
                Shields::Both => format!("a point of defense also stops {stopped} damage"),
                _ => format!("a point of defense stops {stopped} damage, and adds no die"),
            }),
        },
        MinionSpillover => SwitchEntry {
            about: "House rule: if false, damage past one ship of a group is lost.",
            form: Form::Flag { default: true },
            number: None,
            summary: Summary::HouseRule(|_| "damage does not spill over in minion groups".to_owned()),
        },
        MinionCrits => SwitchEntry {
            about: "House rule: minion ships \"roll\" their Critical Hits.",
            form: Form::Words(&["destroy", "roll"]),
            number: Some(number("ship_lost_at", 1..=145, 145, "From this roll up the group loses a ship.")),
            summary: Summary::HouseRule(|SwitchValue { number: roll, .. }| {
                format!("minions roll Critical Hits, and lose a ship from {roll}")
            }),
        },
        AdvantageBlocksFire => SwitchEntry {
            about: "House rule: only aft weapons bear on a ship with the advantage.",
            form: OFF,
            number: None,
            summary: Summary::HouseRule(|_| "only aft weapons can fire at a ship that has the advantage".to_owned()),
        },
    }
}

impl Switch {
    /// Those that choose between the two games.
    pub const OF_EDITIONS: [Self; 3] = [Self::Movement, Self::Actions, Self::Thresholds];
}

impl ZoneChoice {
    const WORDS: &[&str] = <Self as VariantNames>::VARIANTS;
}

impl Shields {
    const WORDS: &[&str] = <Self as VariantNames>::VARIANTS;
}

impl SwitchValue {
    pub fn differs_from_default(self) -> bool {
        self.choice != 0
    }

    /// For a switch whose words are those of `K`.
    pub fn word<K: VariantArray + Copy>(self) -> K {
        K::VARIANTS[usize::from(self.choice)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switches([SwitchValue; Switch::COUNT]);

impl Default for Switches {
    fn default() -> Self {
        Self(std::array::from_fn(|index| {
            let number = &<Switch as VariantArray>::VARIANTS[index].entry().number;
            SwitchValue { choice: 0, number: number.as_ref().map_or(0, |it| it.default) }
        }))
    }
}

impl Index<Switch> for Switches {
    type Output = SwitchValue;

    fn index(&self, switch: Switch) -> &SwitchValue {
        &self.0[switch as usize]
    }
}

impl IndexMut<Switch> for Switches {
    fn index_mut(&mut self, switch: Switch) -> &mut SwitchValue {
        &mut self.0[switch as usize]
    }
}
