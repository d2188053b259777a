//! A ship as its source spells it, and the checks that make it a class. Every format ends here.

use std::ops::RangeInclusive;

use super::attachments::{self, AttachmentSheet};
use super::description::Description;
use super::stat::{Defense, Stat, read_defense, zones_named};
use super::weapon::{WeaponSheet, arm};
use crate::import::fault::Fault;
use crate::import::input::words::{self, Token, number, split_rank, squash, whole_number, within};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{ByZone, ShipClass, Zone};

#[derive(Debug, Default)]
pub struct ShipSheet {
    /// A figure may be given more than once, as long as it agrees with itself.
    figures: Vec<(Stat, String)>,
    pub description: Description,
    pub weapons: Vec<WeaponSheet>,
    pub attachments: Vec<AttachmentSheet>,
    pub notes: Vec<Note>,
}

/// A class, and what its source calls each of its weapons.
#[derive(Debug)]
pub struct Ship {
    pub class: ShipClass,
    /// Empty if the source gives only their keys.
    pub weapon_titles: Vec<String>,
}

impl ShipSheet {
    /// An empty `text` gives nothing.
    pub fn set(&mut self, stat: Stat, text: &str) {
        let (figure, remark) = match text.trim().split_once('(') {
            Some((_, zones)) if stat == Stat::Defense && names_only_zones(zones) => (text, ""),
            Some((figure, remark)) if stat.is_core() && !figure.is_empty() => (figure, remark.trim_end_matches(')')),
            _ => (text, ""),
        };
        if !remark.is_empty() {
            self.notes.push(Note::Remark { what: stat.title().to_owned(), remark: excerpt(remark) });
        }
        // A dash is 0 for a speed or an armor, but every ship has a size.
        let blank =
            figure.trim().is_empty() || stat == Stat::Silhouette && matches!(squash(figure).as_str(), "" | "none");
        if !blank {
            self.figures.push((stat, figure.trim().to_owned()));
        }
    }

    pub fn has(&self, stat: Stat) -> bool {
        self.figures.iter().any(|(given, _)| *given == stat)
    }

    /// Tools file jet packs and rocket boots among the vehicles, with a hull threshold of 0.
    pub fn is_personal_gear(&self) -> bool {
        let is_all = |stat, figures: RangeInclusive<i64>| {
            self.has(stat) && self.texts(stat).all(|text| whole_number(text).is_some_and(|it| figures.contains(&it)))
        };
        is_all(Stat::Hull, 0..=0) && is_all(Stat::Silhouette, 0..=1)
    }

    /// Takes a rule's text, and keeps its name alone. Massive and the stock attachments are simulated.
    pub fn special_rule(&mut self, text: &str) {
        let name = text.split_once(':').map_or(text, |(name, _)| name);
        let titles = || name.split([',', ';']).take(limits::NOTES);
        match split_rank(name) {
            (rule, Some(rank)) if squash(rule) == "massive" => self.set(Stat::Massive, rank),
            _ if matches!(squash(name).as_str(), "" | "none") => {}
            // Whoever types a ship up gives its figures as they are with its attachments.
            _ if titles().all(|title| attachments::stock_name(title).is_some()) => {
                let sheet = |title: &str| AttachmentSheet { title: title.to_owned(), ..AttachmentSheet::default() };
                self.attachments.extend(titles().map(sheet));
                self.notes.push(Note::Counted(excerpt(name)));
            }
            _ => self.notes.push(Note::SpecialRule(excerpt(&name.replace('"', "'")))),
        }
    }

    pub fn finish(mut self, title: &str) -> Result<(Ship, Vec<Note>), Fault> {
        if self.weapons.iter().any(|weapon| squash(&weapon.range) == "strategic") {
            return Err(Fault::Genesys("it has a weapon of strategic range"));
        }
        let defense = self.defense()?;
        if !self.has(Stat::Handling) {
            self.notes.push(Note::AssumedZero("handling"));
        }
        let mut class = ShipClass {
            title: Some(title.to_owned()),
            silhouette: self.required(Stat::Silhouette, limits::SILHOUETTE)?,
            speed: self.required(Stat::Speed, limits::SPEED)?,
            handling: self.figure(Stat::Handling, limits::HANDLING)?.unwrap_or(0),
            defense,
            fixed_defense: false,
            armor: self.required(Stat::Armor, limits::ARMOR)?,
            hull_trauma_threshold: self.threshold(Stat::Hull)?,
            system_strain_threshold: self.threshold(Stat::Strain)?,
            massive: self.figure(Stat::Massive, limits::MASSIVE)?.unwrap_or(0),
            hyperdrive: self.hyperdrive(),
            price: self.price(),
            kind: None,
            hard_points: None,
            crew_size: None,
            attachments: Vec::new(),
            built_in: Vec::new(),
            usual_crew: Vec::new(),
            weapons: Vec::new(),
        };
        self.description.add_to(&mut class);
        if !class.is_large() && (defense[Zone::Port], defense[Zone::Starboard]) != (0, 0) {
            (class.defense[Zone::Port], class.defense[Zone::Starboard]) = (0, 0);
            self.notes.push(Note::SideDefense);
        }
        let weapon_titles;
        (class.weapons, weapon_titles) = arm(self.weapons, class.is_large(), &mut self.notes)?.into_iter().unzip();
        attachments::fit(&mut class, &self.attachments, &mut self.notes);
        Ok((Ship { class, weapon_titles }, self.notes))
    }

    fn texts(&self, stat: Stat) -> impl Iterator<Item = &str> {
        self.figures.iter().filter(move |(given, _)| *given == stat).map(|(_, text)| text.as_str())
    }

    fn numbers(&self, stat: Stat) -> Result<Vec<i64>, Fault> {
        self.texts(stat).map(|text| number(stat.title(), text)).collect()
    }

    fn figure<T: TryFrom<i64>>(&self, stat: Stat, limits: RangeInclusive<i64>) -> Result<Option<T>, Fault> {
        agreed(stat, &self.numbers(stat)?, limits)
    }

    fn required<T: TryFrom<i64>>(&self, stat: Stat, limits: RangeInclusive<i64>) -> Result<T, Fault> {
        self.figure(stat, limits)?.ok_or_else(|| Fault::Missing(stat.title().to_owned()))
    }

    /// Tools save a threshold that was never filled in as 0.
    fn threshold(&self, stat: Stat) -> Result<i32, Fault> {
        match self.required(stat, limits::THRESHOLD) {
            Err(Fault::OutOfRange { what, value: 0, .. }) => Err(Fault::Missing(what)),
            threshold => threshold,
        }
    }

    fn defense(&mut self) -> Result<ByZone<u8>, Fault> {
        let mut whole = Vec::new();
        for defense in self.texts(Stat::Defense).map(read_defense).collect::<Result<Vec<_>, _>>()? {
            match defense {
                Defense::Zones(zones) => whole.push(zones),
                Defense::Single(0) if !self.weapons.iter().any(|weapon| squash(&weapon.range) == "engaged") => {
                    self.notes.push(Note::SingleDefense);
                }
                Defense::Single(_) => return Err(Fault::Genesys("it has one defense figure, not fore/aft")),
            }
        }
        if !self.figures.iter().any(|(stat, _)| matches!(stat, Stat::Defense | Stat::DefenseIn(_))) {
            self.notes.push(Note::AssumedZero("defense"));
        }
        let mut defense = ByZone::default();
        for zone in Zone::ALL {
            let mut given = self.numbers(Stat::DefenseIn(zone))?;
            given.extend(whole.iter().map(|zones| zones[zone]));
            defense[zone] = agreed(Stat::DefenseIn(zone), &given, limits::DEFENSE)?.unwrap_or(0);
        }
        Ok(defense)
    }

    /// `Primary: Class 2, Backup: None` is a hyperdrive; `None` and `0` are not.
    fn hyperdrive(&mut self) -> bool {
        let Some(text) = self.texts(Stat::Hyperdrive).next() else { return false };
        let primary = text.to_lowercase();
        let primary = squash(primary.split("backup").next().unwrap_or_default());
        let primary = primary.trim_start_matches("primary").trim_start_matches("class");
        if ["no", "na", "false"].iter().any(|no| primary.starts_with(no)) || primary.chars().all(|c| c == '0') {
            return false;
        }
        let present = words::is_yes(primary) || primary.contains(|c: char| c.is_ascii_digit());
        if !present {
            self.notes.push(Note::Unclear { what: "hyperdrive", text: excerpt(text) });
        }
        present
    }

    /// `120,000 credits (R)/5` is 120000. A price changes no fight, so an unclear one only earns a note.
    fn price(&mut self) -> Option<i64> {
        let text = self.texts(Stat::Price).next()?;
        let amount = text.split(['/', '(']).find(|part| part.contains(|c: char| c.is_ascii_digit())).unwrap_or(text);
        let amount = amount.to_lowercase().replace("credits", "").replace("cr", "").replace("r)", "");
        let price = whole_number(amount.trim_matches(['$', '€', '£', '.', ' '])).filter(|p| limits::PRICE.contains(p));
        if price.is_none() {
            self.notes.push(Note::Unclear { what: "price", text: excerpt(text) });
        }
        price.filter(|&price| price > 0)
    }
}

fn names_only_zones(text: &str) -> bool {
    let named: Vec<_> = words::tokens(text).into_iter().filter(Token::is_word).collect();
    !named.is_empty() && named.iter().all(|word| zones_named(word.text).is_some())
}

fn agreed<T: TryFrom<i64>>(stat: Stat, given: &[i64], limits: RangeInclusive<i64>) -> Result<Option<T>, Fault> {
    let Some(&first) = given.first() else { return Ok(None) };
    match given.iter().find(|&&other| other != first) {
        Some(&second) => Err(Fault::Conflict { what: stat.title().to_owned(), first, second }),
        None => within(stat.title(), first, limits).map(Some),
    }
}
