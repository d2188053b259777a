//! A class's attachments: reading them, and what they cost and fit.

use super::special_rule::HeldEntry;
use crate::engine::specials::RuleKind;
use crate::rules::{Fitting, ShipClass, VehicleKind, Weapon};
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::fault::Problem;
use crate::scenario::format::rule_format::MOD;
use crate::scenario::format::rule_format::{Craft, PricePer};
use crate::scenario::tree::node::Node;
use crate::text::{Name, canonical, fold};

/// Each mod of an attachment costs this much more than the one before.
const MOD_PRICE: i64 = 1_000;

/// Why a talent or an attachment is not for some ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("it is for silhouette {0} and up")]
    TooSmall(i32),
    #[error("it is for silhouette {0} and below")]
    TooLarge(i32),
    #[error("it is for {0} craft only")]
    Craft(Craft),
    #[error("it is not for a {0}")]
    Kind(VehicleKind),
    #[error("the ship has none of the weapons that it is for")]
    NoWeapon,
    #[error("it is made for another class of ship")]
    Class,
}

impl HeldEntry {
    /// `larger` is added to the largest silhouette.
    pub fn misfit(&self, class: &ShipClass, larger: u8) -> Option<Misfit> {
        let (entry, silhouette) = (&self.entry, i32::from(class.silhouette));
        let lists = |key, kind| entry.list(key).iter().any(|it| it.as_keyword() == Some(kind));
        let is_excluded =
            |&kind: &VehicleKind| lists("not_kinds", kind) || (entry.get("kinds").is_some() && !lists("kinds", kind));
        let largest = self.total("max_silhouette").map(|most| most + i32::from(larger));
        let title = fold(class.title.as_deref().unwrap_or_default());
        let misfits = [
            entry.text("for_class").filter(|word| !title.contains(&fold(word))).map(|_| Misfit::Class),
            entry.keyword("craft").filter(|&it| (it == Craft::Starship) != class.is_starship()).map(Misfit::Craft),
            class.kind.filter(is_excluded).map(Misfit::Kind),
            entry.whole("min_silhouette").filter(|&least| silhouette < least).map(Misfit::TooSmall),
            largest.filter(|&most| silhouette > most).map(Misfit::TooLarge),
            self.weapons.as_ref().filter(|weapons| weapons.is_empty()).map(|_| Misfit::NoWeapon),
        ];
        misfits.into_iter().flatten().next()
    }

    /// In credits, with its mods.
    pub fn price(&self, class: &ShipClass) -> i64 {
        let guns = |&weapon: &usize| i64::from(class.weapons[weapon].count.unwrap_or(1));
        let times = match self.entry.keyword("price_per") {
            Some(PricePer::Silhouette) => class.silhouette.into(),
            Some(PricePer::Weapon) => self.weapons.iter().flatten().map(guns).sum(),
            None => 1,
        };
        let mods: i64 = (1..=self.mods.len() as i64).map(|number| number * MOD_PRICE).sum();
        self.entry.whole::<i64>("price").unwrap_or(0).saturating_mul(times).saturating_add(mods)
    }
}

impl Lookup<'_> {
    /// Those that `flat`, a class or a ship, lists under `key`.
    pub fn fittings(&mut self, flat: &Node, key: &str, weapons: &[Weapon]) -> Option<Vec<Fitting>> {
        let each: Vec<_> = flat.list(key).iter().map(|item| self.fitting(item, flat, weapons)).collect();
        each.into_iter().collect()
    }

    fn fitting(&mut self, item: &Node, owner: &Node, weapons: &[Weapon]) -> Option<Fitting> {
        let Some(base) = &item.as_table()?.base else {
            let problem = Problem::Missing { what: "each of", name: Name::new("attachments"), keys: vec!["base"] };
            self.faults.add_with_help(
                problem,
                &item.place,
                "name the attachment, as in `{ base = \"ram\", mods = [\"defense\"] }`",
            );
            return None;
        };
        let entry = self.entry(Section::Attachments, &base.as_name()?, &base.place)?;
        let name = self.spelling(Section::Attachments, &base.as_name()?)?.clone();
        let mut mods: Vec<Name> = Vec::new();
        for (given, node) in item.list("mods").iter().filter_map(|node| Some((node.as_name()?, node))) {
            let respelt = || entry.member("mods", &Name::new(&canonical(given.as_str())));
            let Some((known, its)) = entry.member("mods", &given).or_else(respelt) else {
                self.faults.unknown("mod", given.as_str(), &node.place, entry.members("mods").map(|(name, _)| name));
                continue;
            };
            mods.push(known.clone());
            let times = mods.iter().filter(|it| *it == known).count();
            self.faults.within(times, MOD.whole(its, "times"), "of this mod", &node.place);
        }
        self.faults.within(mods.len(), entry.whole("most_mods").unwrap_or(usize::MAX), "mods", item.place_of("mods"));

        let names = || weapons.iter().map(|weapon| &weapon.name);
        let mut listed: Vec<Name> = Vec::new();
        for (given, node) in item.list("weapons").iter().filter_map(|node| Some((node.as_name()?, node))) {
            match names().find(|known| **known == given) {
                Some(known) => listed.push(known.clone()),
                None => self.faults.unknown("weapon", given.as_str(), &node.place, names()),
            }
        }
        let (word, most) = (entry.text("for_weapons"), entry.whole("most_weapons"));
        self.faults.within(listed.len(), most.unwrap_or(usize::MAX), "weapons for it", item.place_of("weapons"));
        if item.get("weapons").is_none() {
            let suited = names().filter(|name| word.is_none_or(|word| self.is_called(owner, name, word)));
            listed = suited.take(most.unwrap_or(usize::MAX)).cloned().collect();
        }
        let is_for_some = item.get("weapons").is_some() || word.is_some() || most.is_some();
        Some(Fitting { name, mods, zone: item.keyword("zone"), weapons: is_for_some.then_some(listed) })
    }

    /// Whether the word is in the key, the base or the name of one of the weapons of `owner`.
    fn is_called(&mut self, owner: &Node, weapon: &Name, word: &str) -> bool {
        let Some((_, node)) = owner.member("weapons", weapon) else { return false };
        let (base, flat) = (node.as_table().and_then(|it| it.base_name()), self.flatten(Section::Weapons, node));
        let names =
            [Some(weapon.as_str()), base.as_ref().map(Name::as_str), flat.as_ref().and_then(|it| it.text("name"))];
        names.into_iter().flatten().any(|name| fold(name).contains(&fold(word)))
    }

    /// `fitting` is one of the class's.
    pub fn held_attachment(&mut self, fitting: &Fitting, class: &ShipClass) -> Option<HeldEntry> {
        let entry = self.entry(Section::Attachments, &fitting.name, &self.tree.place)?;
        let places = |names: &Vec<Name>| {
            (0..class.weapons.len()).filter(|&it| names.contains(&class.weapons[it].name)).collect()
        };
        Some(HeldEntry {
            mods: fitting.mods.iter().filter_map(|name| Some(entry.member("mods", name)?.1.clone())).collect(),
            weapons: fitting.weapons.as_ref().map(places),
            ..HeldEntry::new(&fitting.name, RuleKind::Attachment, entry)
        })
    }

    /// Reports what is wrong with a rule's entry, with all its mods.
    pub fn check_rule(&mut self, kind: RuleKind, name: &Name, flat: &Node) {
        let mods = flat.members("mods").map(|(_, node)| node.clone()).collect();
        let held = HeldEntry { mods, ranks: u8::MAX, ..HeldEntry::new(name, kind, flat.clone()) };
        self.special_rule(&held, None);
        held.parts().for_each(|part| drop(self.talents(part)));
        match kind {
            RuleKind::Attachment => drop(self.weapons(flat)),
            RuleKind::HouseRule => self.check_house_rule(name, flat),
            _ => {}
        }
    }
}
