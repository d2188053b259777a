//! What the labels, headings and keys that people use for a ship stand for.

use crate::import::input::words::{self, is_among};
use crate::rules::Zone;
use crate::text::squash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Name,
    Stat(Stat),
    Weapons,
    Rules,
    /// Only Genesys has one.
    ControlSkill,
    /// It has no part in a fight.
    Descriptive,
}

const NAMES: &str = "name title ship vehicle starship craft shipname vehiclename starshipname";
const WEAPONS: &str = "weapons weapon armament armaments weaponry weaponsystems weaponname guns primaryweapon \
    primaryweapons secondaryweapon secondaryweapons mainweapon mainweapons shipweapons otherweapons";
const RULES: &str = "additionalrules additionalrule specialrules specialrule special specialfeatures rules \
    specialabilities abilities customizations attachments modifications mods";
const DESCRIPTIVE: &str = "description source sources sourcebook book page notes note remarks comments comment \
    category kind type class model vehicletype vehicletypemodel hulltype hulltypeclass manufacturer crew crewsize \
    crewcomplement complement shipscomplement shipcomplement starfightercomplement vehiclecomplement starfighters \
    passengers passengercapacity encumbrance encumbrancecapacity enc cargo cargocapacity consumables rarity restricted \
    hp hardpoints customizationhardpoints sensors sensorrange navicomputer navcomputer maximumaltitude maxaltitude \
    altitude backup hyperdrivebackup backuphyperdrive tags aliases id uuid slug key image img url link faction \
    affiliation era stats statistics statblock profile overview history background references fullname group author \
    length currentspeed currenthull currenthulltrauma currentstrain currentsystemstrain damagetaken xml xmlns xmlnsxsi \
    xmlnsxsd schema";

impl Label {
    pub fn of(label: &str) -> Option<Self> {
        let key = squash(label);
        Stat::keyed(&key).map(Self::Stat).or_else(|| {
            let lists = [(NAMES, Self::Name), (RULES, Self::Rules), (DESCRIPTIVE, Self::Descriptive)];
            let mut lists = lists.into_iter().chain([("controlskill", Self::ControlSkill)]);
            let is_weapons = is_among(key.trim_end_matches(|c: char| c.is_ascii_digit()), WEAPONS);
            lists.find(|(list, _)| is_among(&key, list)).map(|(_, label)| label).or(is_weapons.then_some(Self::Weapons))
        })
    }

    /// A unit or a hint in brackets does not change what a column is.
    pub fn of_heading(heading: &str) -> Option<Self> {
        Self::of(heading).or_else(|| Self::of(heading.split_once('(')?.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Silhouette,
    Speed,
    Handling,
    /// Every zone in one figure, such as `1/-/-/1`.
    Defense,
    DefenseIn(Zone),
    Armor,
    Hull,
    Strain,
    Massive,
    Hyperdrive,
    Price,
}

impl Stat {
    pub fn labelled(label: &str) -> Option<Self> {
        Self::keyed(&squash(label))
    }

    pub fn of_heading(heading: &str) -> Option<Self> {
        if let Some(Label::Stat(stat)) = Label::of_heading(heading) { Some(stat) } else { None }
    }

    fn keyed(label: &str) -> Option<Self> {
        Some(match label {
            "silhouette" | "sil" | "silhoutte" | "silouette" => Self::Silhouette,
            "speed" | "maxspeed" | "speedmax" | "maximumspeed" | "topspeed" | "spd" => Self::Speed,
            "handling" | "hand" | "hdl" | "hnd" => Self::Handling,
            "armor" | "arm" | "armorrating" => Self::Armor,
            "hulltraumathreshold" | "hulltrauma" | "hullthreshold" | "htthreshold" | "hull" | "ht" | "htt" => {
                Self::Hull
            }
            "systemstrainthreshold" | "systemstrain" | "systemthreshold" | "strainthreshold" | "ssthreshold" => {
                Self::Strain
            }
            "hullintegrity" | "hullmax" | "maxhull" | "hulltraumamax" => Self::Hull,
            "system" | "sysstrain" | "strain" | "ss" | "sst" | "stt" => Self::Strain,
            "strainmax" | "maxstrain" | "systemstrainmax" => Self::Strain,
            "massive" => Self::Massive,
            "hyperdrive" | "hyperdriveprimary" | "primaryhyperdrive" | "hyperdriveclass" => Self::Hyperdrive,
            "price" | "cost" | "credits" | "pricerarity" | "costrarity" | "pricecredits" | "costcredits" => Self::Price,
            _ => return Self::defense_labelled(label),
        })
    }

    fn defense_labelled(label: &str) -> Option<Self> {
        let without = |word| label.strip_prefix(word).or(label.strip_suffix(word));
        let is_bare_zone = ["fore", "port", "starboard", "aft"].contains(&label);
        let mut rests = ["defenses", "defense", "def", "shields", "shield"].into_iter().filter_map(without);
        let labelled = rests.find_map(|rest| match rest {
            "" | "foreportstarboardaft" | "foreaft" | "fpsa" | "fa" | "rating" => Some(Self::Defense),
            zone => words::zone(zone).map(Self::DefenseIn),
        });
        labelled.or(words::zone(label).filter(|_| is_bare_zone).map(Self::DefenseIn))
    }

    /// Whether the book prints it in the graphic at the head of a stat block.
    pub fn is_core(self) -> bool {
        !matches!(self, Self::Massive | Self::Hyperdrive | Self::Price)
    }

    /// Words that an unknown label for it may have.
    pub fn words(self) -> &'static str {
        match self {
            Self::Silhouette => "sil silh* size",
            Self::Speed => "speed* spd",
            Self::Handling => "hand handl* maneuv* manoeuv*",
            Self::Defense | Self::DefenseIn(_) => "def defen* deflector* shield*",
            Self::Armor => "arm armor*",
            Self::Hull => "hull* trauma*",
            Self::Strain => "strain*",
            Self::Massive => "massive*",
            Self::Hyperdrive | Self::Price => "",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Silhouette => "silhouette",
            Self::Speed => "speed",
            Self::Handling => "handling",
            Self::Defense => "defense",
            Self::DefenseIn(Zone::Fore) => "fore defense",
            Self::DefenseIn(Zone::Port) => "port defense",
            Self::DefenseIn(Zone::Starboard) => "starboard defense",
            Self::DefenseIn(Zone::Aft) => "aft defense",
            Self::Armor => "armor",
            Self::Hull => "hull trauma threshold",
            Self::Strain => "system strain threshold",
            Self::Massive => "Massive rating",
            Self::Hyperdrive => "hyperdrive",
            Self::Price => "price",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starboard_keeps_its_first_letter() {
        let labels = ["defense_starboard", "Shield Starboard", "Shields (starboard)"];
        assert_eq!(labels.map(Stat::labelled), [Some(Stat::DefenseIn(Zone::Starboard)); 3]);
    }

    #[test]
    fn hard_points_and_hull_type_are_not_the_hull() {
        assert_eq!(["HP", "Hull Type/Class", "HT Threshold"].map(Stat::labelled), [None, None, Some(Stat::Hull)]);
    }
}
