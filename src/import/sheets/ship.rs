//! A ship as its source spells it, and the checks that make it a class. Every format ends here.

use std::ops::RangeInclusive;

use super::attachments::{self, AttachmentSheet};
use super::defense::{Defense, read_defense, zones_named};
use super::description::Description;
use super::labels::Stat;
use super::unread::{self, may_hold, rule_out};
use super::weapons::line::{Armament, says_something};
use super::weapons::sheet::{WeaponSheet, arm};
use super::weapons::{names, stock};
use crate::import::fault::Fault;
use crate::import::input::tree::Unread;
use crate::import::input::words::{self, Token, mentions, number, split_list, split_rank, whole_number, within};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{ByZone, Keyword, Range, ShipClass, Zone};
use crate::text::squash;

#[derive(Clone, Debug, Default)]
pub struct ShipSheet {
    /// A figure may be given more than once, as long as it agrees with itself.
    figures: Vec<(Stat, String)>,
    pub description: Description,
    pub weapons: Vec<WeaponSheet>,
    pub attachments: Vec<AttachmentSheet>,
    /// The figures that are 0 because their source leaves out a 0.
    omitted: Vec<Stat>,
    pub has_control_skill: bool,
    /// Text among its weapons that names none.
    among_weapons: Vec<String>,
    pub notes: Vec<Note>,
    pub unread: Vec<Unread>,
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

    pub fn zero_if_omitted(&mut self, stat: Stat) {
        if !self.has(stat) {
            self.omitted.push(stat);
            self.set(stat, "0");
        }
    }

    /// Takes text that is meant to list its weapons. Those without figures are looked up by name.
    pub fn add_weapons(&mut self, armament: Armament) {
        self.weapons.extend(armament.weapons);
        self.notes.extend(armament.notes);
        for text in armament.rest {
            if self.weapons.len() <= limits::WEAPONS && self.among_weapons.len() < limits::NOTES {
                let named = names::read(&text);
                self.weapons.extend(named.weapons);
                self.notes.extend(named.notes);
                self.among_weapons.extend(named.rest);
            }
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
        is_all(Stat::Hull, 0..=0) && is_all(Stat::Silhouette, 0..=1) && self.unread.is_empty()
    }

    /// Takes a rule's text, and keeps its name alone. Massive and the stock attachments are simulated.
    pub fn special_rule(&mut self, text: &str) {
        let is_massive = |text| squash(split_rank(text).0) == "massive";
        let name = text.split_once(':').filter(|_| !is_massive(text)).map_or(text, |(name, _)| name);
        let is_known = |item| is_massive(item) || attachments::stock_name(item).is_some();
        let is_list = !words::is_sentence(name) && split_list(name).take(limits::NOTES).any(is_known);
        let items: Vec<&str> = if is_list { split_list(name).take(limits::NOTES).collect() } else { vec![name] };
        for item in items.into_iter().filter(|item| says_something(item)) {
            match split_rank(item) {
                (_, rank, _) if is_massive(item) && !rank.is_empty() => self.set(Stat::Massive, rank),
                // Whoever types a ship up gives its figures as they are with its attachments.
                _ if let Some(stock) = attachments::stock_name(item).filter(|_| is_list) => {
                    self.attachments.push(AttachmentSheet { title: item.to_owned(), ..AttachmentSheet::default() });
                    self.notes.push(Note::Counted(excerpt(&item.replace('"', "'")), stock));
                }
                _ => self.notes.push(Note::SpecialRule(excerpt(&item.replace('"', "'")))),
            }
        }
    }

    pub fn finish(mut self, title: &str) -> Result<(Ship, Vec<Note>), Fault> {
        let armed = self.attachments.iter().filter(|it| !it.weapons.is_empty() && it.stock_name().is_none());
        self.weapons.extend(armed.flat_map(|attachment| attachment.weapons.clone()));
        self.unread.extend(self.weapons.iter_mut().flat_map(|weapon| weapon.unread.drain(..)));
        self.unread.extend(self.attachments.iter_mut().flat_map(|attachment| attachment.unread.drain(..)));
        let outcome = self.ship(title).map(|ship| (ship, std::mem::take(&mut self.notes)));
        unread::account(&self.unread, outcome)
    }

    fn ship(&mut self, title: &str) -> Result<Ship, Fault> {
        let sign_of_genesys = self.sign_of_genesys();
        self.notes.extend(sign_of_genesys.map(Note::Genesys));
        let defense = self.defense(sign_of_genesys.is_some())?;
        if !self.has(Stat::Handling) {
            self.assume_zero(Stat::Handling)?;
        }
        let massive = (!self.has(Stat::Massive)).then_some(Stat::Massive);
        self.omitted.iter().chain(&massive).try_for_each(|&stat| self.rule_out(stat))?;
        self.check_for_unread_weapons()?;
        let mut class = ShipClass {
            title: Some(title.to_owned()),
            is_genesys: sign_of_genesys.is_some(),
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
        self.description.add_to(&mut class, &mut self.notes);
        if !class.is_large() && (defense[Zone::Port], defense[Zone::Starboard]) != (0, 0) {
            (class.defense[Zone::Port], class.defense[Zone::Starboard]) = (0, 0);
            self.notes.extend((!class.is_genesys).then_some(Note::SideDefense));
        }
        let weapons = std::mem::take(&mut self.weapons);
        let weapon_titles;
        (class.weapons, weapon_titles) =
            arm(weapons, class.is_large(), &self.unread, &mut self.notes)?.into_iter().unzip();
        attachments::fit(&mut class, &self.attachments, &mut self.notes);
        Ok(Ship { class, weapon_titles })
    }

    fn rule_out(&self, stat: Stat) -> Result<(), Fault> {
        let numbers = self.unread.iter().filter(|it| it.text.contains(|c: char| c.is_ascii_digit()));
        rule_out(numbers, if let Stat::DefenseIn(_) = stat { Stat::Defense } else { stat }.title(), stat.words())
    }

    fn assume_zero(&mut self, stat: Stat) -> Result<(), Fault> {
        self.notes.push(Note::AssumedZero(stat.title()));
        self.rule_out(stat)
    }

    fn check_for_unread_weapons(&mut self) -> Result<(), Fault> {
        let is_unarmed = self.weapons.is_empty();
        let is_weapon =
            |text: &&String| is_unarmed && !words::is_sentence(text) || text.to_lowercase().contains("(fire arc");
        if let Some(text) = self.among_weapons.iter().find(is_weapon) {
            return Err(Fault::Weapon(excerpt(text), Box::new(Fault::UnknownWeapon)));
        }
        self.notes.extend(self.among_weapons.iter().map(|text| Note::NotAWeapon(excerpt(text))));
        let holds_weapons = |it: &&Unread| {
            let Unread { name, text, .. } = it;
            let label = name.split(':').next().and_then(|label| label.rsplit('.').next()).unwrap_or_default();
            let is_labelled = mentions(label, "weapon* armament* gun guns turrets qualit*");
            let is_named = stock::by_name(text).is_some();
            let has_figures = mentions(text, "damage dmg") && mentions(text, "crit* range*");
            let is_text = text.contains(char::is_alphabetic) && says_something(text) && !words::is_sentence(text);
            let is_listed = is_named || is_unarmed || mentions(text, "key linked");
            is_text && (has_figures || is_named && is_unarmed || is_labelled && is_listed)
        };
        self.unread.iter().find(holds_weapons).map_or(Ok(()), |it| Err(may_hold(it, "weapons")))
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

    fn sign_of_genesys(&self) -> Option<&'static str> {
        let reaches = |band: &str| self.weapons.iter().any(|weapon| squash(&weapon.range) == band);
        let is_single =
            |text| matches!(read_defense(text), Ok(Defense::Single(it)) if it > 0 || reaches(Range::ENGAGED));
        let signs = [
            (self.has_control_skill, "it has a control skill"),
            (reaches(Range::Strategic.word()), "it has a weapon of strategic range"),
            (self.texts(Stat::Defense).any(is_single), "it has one defense figure, not fore/aft"),
        ];
        signs.into_iter().find(|sign| sign.0).map(|sign| sign.1)
    }

    fn defense(&mut self, is_genesys: bool) -> Result<ByZone<u8>, Fault> {
        let mut whole = Vec::new();
        for defense in self.texts(Stat::Defense).map(read_defense).collect::<Result<Vec<_>, _>>()? {
            match defense {
                Defense::Zones(zones) => whole.push(zones),
                Defense::Single(all) if is_genesys => whole.push(ByZone([all; _])),
                Defense::Single(_) => self.notes.push(Note::SingleDefense),
            }
        }
        if !self.figures.iter().any(|(stat, _)| matches!(stat, Stat::Defense | Stat::DefenseIn(_))) {
            self.assume_zero(Stat::Defense)?;
        } else if !self.has(Stat::Defense) {
            let is_large = self.texts(Stat::Silhouette).any(|text| whole_number(text) >= Some(5));
            for &zone in if is_large { &Zone::ALL[..] } else { &Zone::FORE_AND_AFT } {
                if !self.has(Stat::DefenseIn(zone)) {
                    self.assume_zero(Stat::DefenseIn(zone))?;
                }
            }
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
        let present = words::yes_or_no(primary) == Some(true) || primary.contains(|c: char| c.is_ascii_digit());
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
