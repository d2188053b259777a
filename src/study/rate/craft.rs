//! A class with the stock crew aboard, ready to duel under each policy that suits it.

use std::fmt::Write;

use crate::rules::{BySide, Keyword, Range, ShipClass};
use crate::scenario::{Catalogue, Encounter, Scenario, Section, Setting, Ship, class_toml};
use crate::study::{Refusal, Unfit};
use crate::text::{Name, fold};

/// A knife fight, a first salvo for whoever has the reach, and a long approach.
const RANGES: [Range; 3] = [Range::Close, Range::Short, Range::Long];
/// The pilot fires any turrets beyond these.
const MAX_GUNNERS: usize = 8;
const PILOT_POLICIES: [&str; 5] = ["standard", "angle-shields", "stay-on-target", "evasive", "dogfighter"];
/// For the pilot, and for the batteries.
const LARGE_SHIP_POLICIES: [(&str, &str); 4] =
    [("standard", "gunner"), ("standard", "barrage"), ("broadside", "gunner"), ("broadside", "barrage")];

/// A class to rate, or to rate against.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    pub class: ShipClass,
}

impl Entrant {
    pub fn all_in(catalogue: &Catalogue) -> Vec<Self> {
        let names = catalogue.names(Section::Classes).into_iter();
        names.filter_map(|name| Some(Self { class: catalogue.class(&name)?, name })).collect()
    }

    pub fn stock() -> Vec<Self> {
        Self::all_in(&Catalogue::stock())
    }
}

pub struct Craft {
    pub name: String,
    pub class: ShipClass,
    pub seed: u64,
    /// Never empty. The first is the plainest.
    pub tactics: Vec<Tactic>,
}

/// The craft under one policy, facing itself.
pub struct Tactic {
    pub policy: String,
    pub mirror: Encounter,
}

impl Tactic {
    pub fn ships(&self) -> BySide<&Ship> {
        BySide::new(|side| &self.mirror.ships[side as usize])
    }
}

/// What every duel shares.
pub struct Terms {
    pub crew: String,
    pub ranges: Vec<Range>,
    settings: Vec<Setting>,
    entrants: Vec<Name>,
}

/// A path's first two parts, folded.
fn head(setting: &Setting) -> (String, Option<Name>) {
    let mut parts = setting.path().split('.').map(|part| part.trim().trim_matches(['"', '\'']));
    (fold(parts.next().unwrap_or_default()), parts.next().map(Name::new))
}

impl Terms {
    pub fn new<'e>(
        crew: &str,
        settings: &[Setting],
        entrants: &[Entrant],
        everyone: impl Iterator<Item = &'e Entrant> + Clone,
    ) -> Result<Self, Refusal> {
        let characters = Catalogue::stock().names(Section::Characters);
        let known = characters.iter().find(|name| name.is(crew));
        let crew = known.ok_or_else(|| Refusal::unknown("character", crew, &characters))?.to_string();
        let mut ranges = RANGES.to_vec();
        for setting in settings {
            match head(setting) {
                (key, _) if ["ships", "sides", "variants"].contains(&key.as_str()) => {
                    let help =
                        "change a ship as `classes.NAME.armor=4`, and its crew as `characters.veteran.gunnery=3`";
                    return Err(Refusal::new(Unfit::NotForRating(key), help));
                }
                (key, Some(name)) if key == "classes" && everyone.clone().all(|known| known.name != name) => {
                    return Err(Refusal::unknown("class", name.as_str(), everyone.map(|known| &known.name)));
                }
                (key, _) if key == "range" => {
                    // The loader refuses anything else.
                    ranges = Range::from_word(setting.value().trim_matches(['"', '\''])).map_or(ranges, |it| vec![it]);
                }
                _ => {}
            }
        }
        let entrants = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        Ok(Self { crew, ranges, settings: settings.to_vec(), entrants })
    }

    /// A change to a class goes to the entrant of that name if there is one, and leaves its stock namesake alone.
    fn settings_for(&self, name: &Name, is_entrant: bool) -> Vec<Setting> {
        let applies = |setting: &&Setting| match head(setting) {
            (key, Some(class)) if key == "classes" => class == *name && (is_entrant || !self.entrants.contains(name)),
            _ => true,
        };
        self.settings.iter().filter(applies).cloned().collect()
    }

    pub fn craft(&self, Entrant { name, class }: &Entrant, is_entrant: bool) -> Result<Craft, Refusal> {
        let weapons: Vec<_> = class.weapons.iter().map(|weapon| weapon.name.to_string()).collect();
        let mut text = class_toml(name, class, &weapons);
        for (ship, side) in [("one", "first"), ("other", "second")] {
            let (class, crew) = (toml::Value::from(name.as_str()), &self.crew);
            let _ = write!(text, "\n[ships.{ship}]\nside = \"{side}\"\nclass = {class}\npilot = \"{crew}\"\n");
        }
        let bare = Scenario::from_toml(&text)?.with(&self.settings_for(name, is_entrant))?;
        let ship = &bare.encounter().ships[0];

        let turrets = ship.pilot().mans.iter().filter(|&&mount| ship.weapon(mount).turret).count().min(MAX_GUNNERS);
        let gunners: Vec<_> = (1..=turrets).map(|number| (format!("crew.gunner{number}"), self.gunner())).collect();
        let policies = match ship.class.is_large() {
            true => LARGE_SHIP_POLICIES.to_vec(),
            false => PILOT_POLICIES.map(|policy| (policy, "gunner")).to_vec(),
        };
        let tactic = |(pilot, batteries): (&str, &str)| {
            let policies = [("policy", pilot), ("battery_policy", batteries)].map(|(key, it)| (key.into(), it.into()));
            let keys = || gunners.iter().chain(&policies);
            let of_ship = |ship| keys().map(move |(key, value)| Setting::new(format!("ships.{ship}.{key}"), value));
            let mirror = bare.with(&of_ship("one").chain(of_ship("other")).collect::<Vec<_>>())?.encounter().clone();
            let policy = if batteries == "gunner" { pilot.to_owned() } else { format!("{pilot} + {batteries}") };
            Ok(Tactic { policy, mirror })
        };
        let tactics = policies.into_iter().map(tactic).collect::<Result<_, Refusal>>()?;
        Ok(Craft { name: name.to_string(), class: ship.class.clone(), seed: bare.seed(), tactics })
    }

    fn gunner(&self) -> String {
        format!("{{ character = \"{}\", role = \"gunner\" }}", self.crew)
    }
}
