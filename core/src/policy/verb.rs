//! What the parser needs to know of a verb. The verbs themselves are the engine's rules.

use super::{List, Prefix};
use crate::rules::{Formation, Keyword, Zone, keywords};

keywords! {
    /// What `damage_control` mends.
    pub enum Repair { Strain, Hull, Crit }
}

/// What follows a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    Zone(Zone),
    Even,
    Repair(Repair),
    /// By its place in the ship's class.
    Weapon(u16),
    /// The weapon with the most expected damage.
    Best,
    /// By its place among the crew member's talents and the ship's attachments.
    SpecialRule(u16),
    /// By its place in the scenario.
    Task(u16),
    Formation(Formation),
}

impl Argument {
    /// In what a verb takes, this stands for the name of any weapon.
    pub const ANY_WEAPON: Self = Self::Weapon(0);
    /// The same for a talent or an attachment.
    pub const ANY_SPECIAL_RULE: Self = Self::SpecialRule(0);
    pub const ANY_TASK: Self = Self::Task(0);

    pub const NOTHING: &[Self] = &[Self::None];
    pub const WEAPON_OR_NOTHING: &[Self] = &[Self::None, Self::ANY_WEAPON];
    pub const ZONE_OR_NOTHING: &[Self] = &[
        Self::None,
        Self::Zone(Zone::Fore),
        Self::Zone(Zone::Port),
        Self::Zone(Zone::Starboard),
        Self::Zone(Zone::Aft),
    ];
    pub const FORMATION_OR_NOTHING: &[Self] = &[
        Self::None,
        Self::Formation(Formation::Attack),
        Self::Formation(Formation::Evasive),
        Self::Formation(Formation::Screen),
        Self::Formation(Formation::SensorSweep),
        Self::Formation(Formation::SkilledNavigator),
    ];

    /// `None` for no argument, and for a weapon, whose name is the ship's to give.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::None | Self::Weapon(_) | Self::SpecialRule(_) | Self::Task(_) => None,
            Self::Formation(formation) => Some(formation.word()),
            Self::Zone(zone) => Some(zone.word()),
            Self::Even => Some("even"),
            Self::Best => Some("best"),
            Self::Repair(repair) => Some(repair.word()),
        }
    }

    pub fn zone(self) -> Option<Zone> {
        if let Self::Zone(zone) = self { Some(zone) } else { None }
    }
}

/// The verbs of one kind of list.
pub trait Verb: Keyword {
    const LIST: List;

    /// The list, of any kind, that has a verb of this name.
    fn list_of(word: &str) -> Option<List>;

    /// Empty for a verb that is never written, since another stands for it.
    fn takes(self) -> &'static [Argument] {
        Argument::NOTHING
    }

    fn takes_prefix(self, _prefix: Prefix) -> bool {
        false
    }

    /// Whether it is followed by the name of a talent, an attachment or a task.
    fn takes_a_name(self) -> bool {
        matches!(self.takes(), [Argument::SpecialRule(_) | Argument::Task(_), ..])
    }

    fn written() -> impl Iterator<Item = Self> {
        Self::all().filter(|verb| !verb.takes().is_empty())
    }
}
