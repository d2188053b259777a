//! Reads the printed figures of classes and weapons.

use std::array;

use strum::VariantArray;

use crate::engine::specials::RuleKind;
use crate::rules::{Arcs, ByZone, Keyword, Quality, ShipClass, Skill, Weapon, Zone};
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::catalogue::stock;
use crate::scenario::fault::Problem;
use crate::scenario::format::CLASS_FIGURES;
use crate::scenario::format::SHIP;
use crate::scenario::format::WEAPON;
use crate::scenario::format::limits;
use crate::scenario::format::rule_format::TALENT;
use crate::scenario::tree::node::{Node, Value};
use crate::text::{Diagnostic, Name, closest, hint};

impl Lookup<'_> {
    /// Reports whatever is wrong with the catalogue entries that `layer` gives, used or not.
    pub fn validate(&mut self, layer: &Node) {
        for section in Section::all() {
            for (name, node) in layer.members(section.word()) {
                let Some(flat) = self.entry(section, name, &node.place).filter(|_| !self.faults.is_full()) else {
                    continue;
                };
                match section {
                    Section::Classes => drop(self.class("the class", name, &flat)),
                    Section::Weapons => drop(self.weapon(name, &flat)),
                    Section::Policies => self.check_own_lists(node, &flat),
                    Section::Characters => drop(self.character(&flat)),
                    Section::Talents => self.check_rule(RuleKind::Talent, name, &flat),
                    Section::Attachments => self.check_rule(RuleKind::Attachment, name, &flat),
                    Section::Qualities => self.check_rule(RuleKind::Quality, name, &flat),
                    Section::HouseRules => self.check_rule(RuleKind::HouseRule, name, &flat),
                    Section::Hazards => self.check_rule(RuleKind::Hazard, name, &flat),
                }
            }
        }
    }

    /// `flat` is a class or a ship, with its base merged in.
    pub fn class(&mut self, what: &'static str, name: &Name, flat: &Node) -> Option<ShipClass> {
        let keys: Vec<_> = CLASS_FIGURES.into_iter().filter(|key| flat.get(key).is_none()).collect();
        if !keys.is_empty() {
            let others = self.names(Section::Classes).filter(|other| *other != name);
            let help = || match closest(name.as_str(), others) {
                _ if flat.get("side").is_some() => "give those, or a `class`".to_owned(),
                _ if let Some((stock, _)) = stock::find(Section::Classes, name) => {
                    format!("give those; or, to start from the stock class, add `base = \"{stock}\"`")
                }
                Some(other) => format!("give those, or a `base`; or did you mean to change `{other}`?"),
                None => "give those, or a `base`".to_owned(),
            };
            let fault = Diagnostic::new(Problem::Missing { what, name: name.clone(), keys }, &flat.place);
            self.faults.push_with(fault, |fault| fault.help(help()));
        }
        let weapons = self.weapons(flat);
        let [attachments, built_in] =
            ["attachments", "built_in"].map(|key| self.fittings(flat, key, weapons.as_deref()?));
        let silhouette = flat.whole("silhouette")?;
        let defense = self.defense(flat, silhouette, ByZone::default());
        Some(ShipClass {
            title: flat.text("name").map(String::from),
            is_genesys: flat.text("edition") == Some("genesys"),
            silhouette,
            speed: flat.whole("speed")?,
            handling: SHIP.whole(flat, "handling"),
            defense,
            fixed_defense: flat.flag("fixed_defense").unwrap_or(false),
            armor: flat.whole("armor")?,
            hull_trauma_threshold: flat.whole("hull_trauma_threshold")?,
            system_strain_threshold: flat.whole("system_strain_threshold")?,
            massive: SHIP.whole(flat, "massive"),
            hyperdrive: flat.flag("hyperdrive").unwrap_or(false),
            price: flat.whole("price"),
            kind: flat.keyword("kind"),
            hard_points: flat.whole("hard_points"),
            crew_size: flat.whole("crew_size"),
            usual_crew: flat.list("usual_crew").iter().filter_map(Node::as_keyword).collect(),
            weapons: weapons?,
            attachments: attachments?,
            built_in: built_in?,
        })
    }

    /// The `defense` of `owner`, zone by zone over `defense`.
    pub fn defense(&mut self, owner: &Node, silhouette: u8, mut defense: ByZone<u8>) -> ByZone<u8> {
        let Some(given) = owner.get("defense") else { return defense };
        for zone in Zone::ALL {
            defense[zone] = given.whole(zone.word()).unwrap_or(defense[zone]);
            if silhouette < 5 && defense[zone] > 0 && !Zone::FORE_AND_AFT.contains(&zone) {
                let help = "below silhouette 5 there are only fore and aft";
                self.faults.add_with_help(Problem::NoSuchZone { silhouette, zone }, given.place_of(zone.word()), help);
            }
        }
        defense
    }

    /// In order of name.
    pub fn weapons(&mut self, flat: &Node) -> Option<Vec<Weapon>> {
        let present = || flat.members("weapons").filter(|(_, node)| !matches!(node.value, Value::Removal { .. }));
        for (name, node) in flat.members("weapons") {
            if matches!(node.value, Value::Removal { found: false }) {
                let help = hint(name.as_str(), present().map(|(name, _)| name));
                self.faults.push(Diagnostic::new(Problem::NothingToRemove(name.clone()), &node.place).help(help));
            }
        }
        self.faults.within(present().count(), limits::WEAPONS_A_SHIP, "weapons on a ship", &flat.place).then_some(())?;
        let read = |(name, node)| self.flatten(Section::Weapons, node).and_then(|flat| self.weapon(name, &flat));
        let each: Vec<Option<Weapon>> = present().map(read).collect();
        let mut weapons: Vec<Weapon> = each.into_iter().collect::<Option<_>>()?;
        weapons.sort_by(|one, other| one.name.cmp(&other.name));
        (!flat.get("weapons").is_some_and(Node::is_faulty)).then_some(weapons)
    }

    pub fn weapon(&mut self, name: &Name, flat: &Node) -> Option<Weapon> {
        let holds = [Quality::Tractor, Quality::Ensnare].iter().any(|quality| flat.ranks(quality.word()) > 0);
        if flat.get("damage").is_none() && !holds {
            let problem = Problem::Missing { what: "the weapon", name: name.clone(), keys: vec!["damage"] };
            self.faults.add_with_help(
                problem,
                &flat.place,
                "give that or a `base`; to change a weapon, check its name",
            );
            return None;
        }
        let turret = flat.flag("turret").unwrap_or(false);
        let arcs = match flat.get("arcs").filter(|arcs| !arcs.is_faulty()).map(Node::as_list) {
            None if turret => Arcs::ALL,
            None => Arcs::FORE,
            Some([]) => {
                self.faults.add(Problem::NoArcs(name.clone()), flat.place_of("arcs"));
                return None;
            }
            Some(arcs) if arcs.iter().any(|arc| arc.as_text() == Some("all")) => Arcs::ALL,
            Some(arcs) => arcs.iter().filter_map(Node::as_keyword).collect(),
        };
        Some(Weapon {
            name: name.clone(),
            damage: flat.whole("damage").unwrap_or(0),
            crit: WEAPON.whole(flat, "crit"),
            range: flat.keyword("range").unwrap_or_default(),
            arcs,
            turret,
            count: flat.whole("count"),
            limited_ammo: flat.whole("limited_ammo"),
            personal_scale: flat.flag("personal_scale").unwrap_or(false),
            skill: Skill::from_word(WEAPON.text(flat, "skill"))?,
            qualities: array::from_fn(|index| flat.ranks(Quality::VARIANTS[index].word())),
            own_qualities: self.own_qualities(flat),
        })
    }

    /// In order of name.
    fn own_qualities(&mut self, weapon: &Node) -> Vec<(Name, u8)> {
        let ranked = |(name, node): (&Name, &Node)| {
            if Quality::all().any(|it| name.is(it.word())) && self.spelling(Section::Qualities, name).is_none() {
                let problem = Problem::Unknown { what: "quality of your own", name: name.to_string() };
                self.faults.add_with_help(
                    problem,
                    &node.place,
                    "it is the game's, so it is a key of the weapon itself",
                );
                return None;
            }
            let most: u8 = TALENT.whole(&self.entry(Section::Qualities, name, &node.place)?, "ranks");
            let Value::Whole(ranks @ 1..) = node.value else { return None };
            if ranks > most.into() {
                let problem = Problem::OutOfRange { key: name.to_string(), min: 0, max: most.into() };
                self.faults.add_with_help(problem, &node.place, "raise the quality's `ranks`");
            }
            Some((self.spelling(Section::Qualities, name)?.clone(), ranks as u8))
        };
        let mut qualities: Vec<_> = weapon.members("qualities").filter_map(ranked).collect();
        qualities.sort();
        qualities
    }
}
