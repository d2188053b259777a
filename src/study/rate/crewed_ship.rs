//! A class with the stock crew aboard, ready to duel under each policy that suits it.

use std::fmt::Write;
use std::sync::LazyLock;

use crate::policy::EXPERT;
use crate::rules::{BySide, Keyword, Range, ShipClass, Side};
use crate::scenario::{Catalogue, Scenario, Section, Setting, Ship, class_toml};
use crate::study::stat::Stat;
use crate::study::{Problem, Refusal};
use crate::text::{Name, fold};

pub const USUAL_CREW: &str = "veteran";
/// The starting ranges: a close fight, one in which the longer reach fires first, and a long approach.
const RANGES: [Range; 3] = [Range::Close, Range::Short, Range::Long];
/// The pilot fires any turrets beyond these.
const MAX_GUNNERS: usize = 8;
const PILOT_POLICIES: [&str; 5] = ["standard", "angle-shields", "stay-on-target", "evasive", "dogfighter"];
/// For the pilot, and for the batteries.
const LARGE_SHIP_POLICIES: [(&str, &str); 4] =
    [("standard", "gunner"), ("standard", "barrage"), ("broadside", "gunner"), ("broadside", "barrage")];

/// The default field is those of these that are of the entrant's size. It is fixed, so that a rating keeps its meaning.
const FIELD: [&str; 19] = [
    "y-wing",
    "y-wing-s3",
    "tie-ln",
    "tie-interceptor",
    "tie-bomber",
    "tie-defender",
    "x-wing",
    "a-wing",
    "b-wing",
    "z-95",
    "cloakshape",
    "yt-1300",
    "yt-2400",
    "firespray",
    "lambda",
    "gozanti",
    "cr90",
    "nebulon-b",
    "star-destroyer",
];

/// A class to rate, or to rate against.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    pub class: ShipClass,
}

impl Entrant {
    pub fn all_in(catalogue: &Catalogue) -> Vec<Self> {
        let names = catalogue.own_names(Section::Classes).into_iter();
        names.filter_map(|name| Some(Self { class: catalogue.class(&name)?, name })).collect()
    }

    /// Every stock class.
    pub fn books() -> &'static [Self] {
        static BOOKS: LazyLock<Vec<Entrant>> =
            LazyLock::new(|| Entrant::named(Catalogue::stock_names(Section::Classes)));
        &BOOKS
    }

    /// By any of its names.
    pub fn stock(name: &str) -> Option<Self> {
        let class = Catalogue::stock().class(&Name::new(name))?;
        match Catalogue::stock_names(Section::Classes).into_iter().find(|known| known.is(name)) {
            Some(name) => Some(Self { name, class }),
            None => Self::books().iter().find(|known| known.class == class).cloned(),
        }
    }

    fn named(names: impl IntoIterator<Item = Name>) -> Vec<Self> {
        let catalogue = Catalogue::stock();
        names.into_iter().filter_map(|name| Some(Self { class: catalogue.class(&name)?, name })).collect()
    }

    pub(super) fn field() -> Vec<Self> {
        Self::named(FIELD.map(Name::new))
    }
}

pub struct CrewedShip {
    pub name: String,
    pub class: ShipClass,
    /// Never empty. The first is the plainest.
    pub tactics: Vec<ShipWithPolicy>,
}

/// The ship under one policy. `mirror` is a scenario with a copy of it on each side, from which duels are put together.
pub struct ShipWithPolicy {
    pub policy: String,
    pub mirror: Scenario,
}

impl ShipWithPolicy {
    pub fn ships(&self) -> BySide<&Ship> {
        BySide::new(|side| &self.mirror.encounter().ships[side as usize])
    }

    /// `None` if no file could hold the changes.
    pub fn edited<'s>(&self, changes: impl IntoIterator<Item = &'s Stat>) -> Option<Self> {
        let table = format!("classes.{}", self.ships()[Side::First].class_name.as_ref()?);
        let settings: Vec<_> = changes.into_iter().map(|stat| stat.setting(&table)).collect();
        Some(Self { policy: self.policy.clone(), mirror: self.mirror.with(&settings).ok()? })
    }
}

impl CrewedShip {
    /// `None` if no file could hold the changes.
    pub fn edited(&self, changes: &[&Stat]) -> Option<Self> {
        let tactics = self.tactics.iter().map(|it| it.edited(changes.iter().copied())).collect::<Option<Vec<_>>>()?;
        Some(Self { name: self.name.clone(), class: tactics[0].ships()[Side::First].class.clone(), tactics })
    }

    pub fn ship(&self) -> &Ship {
        self.tactics[0].ships()[Side::First]
    }

    /// The seats besides the pilot's: gunners of single turrets, and crews of batteries.
    pub fn gunners(&self) -> [usize; 2] {
        let ship = self.ship();
        let batteries = (0..ship.crew.len()).filter(|&seat| ship.mans_a_battery(seat)).count();
        [ship.crew.len() - 1 - batteries, batteries]
    }
}

/// How the user wants the duels fought.
#[derive(Clone, Copy)]
pub struct DuelOptions<'c> {
    /// The stock character in every seat.
    pub crew: &'c str,
    /// Each ship flies its best stock policy, and not as an expert.
    pub is_scripted: bool,
    pub settings: &'c [Setting],
}

/// What every duel shares.
pub struct DuelSetup {
    pub crew: String,
    pub ranges: Vec<Range>,
    pub is_scripted: bool,
    settings: Vec<Setting>,
    entrants: Vec<Name>,
}

/// A path's first two parts, folded.
fn head(setting: &Setting) -> (String, Option<Name>) {
    let mut parts = setting.path().split('.').map(|part| part.trim().trim_matches(['"', '\'']));
    (fold(parts.next().unwrap_or_default()), parts.next().map(Name::new))
}

impl DuelSetup {
    pub fn new<'e>(
        DuelOptions { crew, is_scripted, settings }: DuelOptions<'_>,
        entrants: &[Entrant],
        everyone: impl Iterator<Item = &'e Entrant> + Clone,
    ) -> Result<Self, Refusal> {
        let characters = Catalogue::stock_names(Section::Characters);
        let known = characters.iter().find(|name| name.is(crew));
        let crew = known.ok_or_else(|| Refusal::unknown("character", crew, &characters))?.to_string();
        let mut ranges = RANGES.to_vec();
        for setting in settings {
            match head(setting) {
                (key, _) if ["ships", "sides", "variants"].contains(&key.as_str()) => {
                    let help =
                        "change a ship as `classes.NAME.armor=4`, and its crew as `characters.veteran.gunnery=3`";
                    return Err(Refusal::new(Problem::NotForRating(key), help));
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
        Ok(Self { crew, ranges, is_scripted, settings: settings.to_vec(), entrants })
    }

    /// The crew, with any settings that change it.
    pub fn character(&self) -> String {
        let changes = self.settings.iter().filter(|setting| head(setting).0 == "characters");
        changes.fold(self.crew.clone(), |text, setting| format!("{text}; {setting}"))
    }

    /// Whether the duels are fought just as those of the shipped ratings were, so that the two can be compared.
    pub fn are_usual(&self) -> bool {
        let is_harmless =
            |setting: &Setting| ["classes", "seed", "trials", "play", "scripted"].contains(&head(setting).0.as_str());
        let spares_the_field = |setting: &Setting| head(setting).1.is_none_or(|class| self.entrants.contains(&class));
        !self.is_scripted
            && self.crew == USUAL_CREW
            && self.settings.iter().all(|it| is_harmless(it) && spares_the_field(it))
    }

    /// A change to a class goes to the entrant of that name if there is one, and leaves its stock namesake alone.
    fn settings_for(&self, name: &Name, is_entrant: bool) -> Vec<Setting> {
        let applies = |setting: &&Setting| match head(setting) {
            (key, Some(class)) if key == "classes" => class == *name && (is_entrant || !self.entrants.contains(name)),
            _ => true,
        };
        self.settings.iter().filter(applies).cloned().collect()
    }

    pub fn craft(&self, Entrant { name, class }: &Entrant, is_entrant: bool) -> Result<CrewedShip, Refusal> {
        let weapons: Vec<_> = class.weapons.iter().map(|weapon| weapon.name.to_string()).collect();
        let mut text = class_toml(name, class, &weapons);
        if !self.is_scripted {
            text.push_str("\n[sides]\nfirst.play = \"expert\"\nsecond.play = \"expert\"\n");
        }
        for (ship, side) in [("one", "first"), ("other", "second")] {
            let (class, crew) = (toml::Value::from(name.as_str()), &self.crew);
            let _ = write!(text, "\n[ships.{ship}]\nside = \"{side}\"\nclass = {class}\npilot = \"{crew}\"\n");
        }
        let bare = Scenario::from_toml(&text)?.with(&self.settings_for(name, is_entrant))?;
        let ship = &bare.encounter().ships[0];

        let turrets = ship.pilot().mans.iter().filter(|&&mount| ship.weapon(mount).turret).count().min(MAX_GUNNERS);
        let gunners: Vec<_> = (1..=turrets).map(|number| (format!("crew.gunner{number}"), self.gunner())).collect();
        let policies = match ship.class.is_large() {
            // An expert falls back on its script, if practice finds nothing better.
            is_large if !self.is_scripted => vec![(if is_large { "broadside" } else { "standard" }, "gunner")],
            true => LARGE_SHIP_POLICIES.to_vec(),
            false => PILOT_POLICIES.map(|policy| (policy, "gunner")).to_vec(),
        };
        let tactic = |(pilot, batteries): (&str, &str)| {
            let policies = [("policy", pilot), ("battery_policy", batteries)].map(|(key, it)| (key.into(), it.into()));
            let keys = || gunners.iter().chain(&policies);
            let of_ship = |ship| keys().map(move |(key, value)| Setting::new(format!("ships.{ship}.{key}"), value));
            let mirror = bare.with(&of_ship("one").chain(of_ship("other")).collect::<Vec<_>>())?;
            let policy = match batteries {
                _ if !self.is_scripted => EXPERT.to_owned(),
                "gunner" => pilot.to_owned(),
                _ => format!("{pilot} + {batteries}"),
            };
            Ok(ShipWithPolicy { policy, mirror })
        };
        let tactics = policies.into_iter().map(tactic).collect::<Result<_, Refusal>>()?;
        Ok(CrewedShip { name: name.to_string(), class: ship.class.clone(), tactics })
    }

    fn gunner(&self) -> String {
        format!("{{ character = \"{}\", role = \"gunner\" }}", self.crew)
    }
}
