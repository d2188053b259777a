//! Reads a character sheet as it is written: any skill and any talent of the game, however it is spelt.

use std::array;
use std::sync::LazyLock;

use strum::VariantArray;

use crate::rules::{Character, Characteristic, Keyword, Skill, Tier};
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::catalogue::stock;
use crate::scenario::fault::Problem;
use crate::scenario::format::CHARACTER;
use crate::scenario::format::limits;
use crate::scenario::format::rule_format::TALENT;
use crate::scenario::tree::node::{Node, Value};
use crate::text::{Diagnostic, Name, canonical, hint};

/// The two halves of Piloting.
pub const PILOTING: [&str; 2] = ["piloting_space", "piloting_planetary"];

/// The game's skills that no fight between vehicles rolls.
pub const OTHER_SKILLS: [&str; 20] = [
    "brawl",
    "charm",
    "coercion",
    "coordination",
    "deception",
    "knowledge_core_worlds",
    "knowledge_lore",
    "knowledge_outer_rim",
    "knowledge_underworld",
    "knowledge_xenology",
    "lightsaber",
    "medicine",
    "melee",
    "negotiation",
    "ranged_light",
    "resilience",
    "skulduggery",
    "stealth",
    "streetwise",
    "survival",
];

/// The lines of a sheet that are neither skills nor talents, and that no fight between vehicles reads.
pub const UNREAD_KEYS: [&str; 8] =
    ["species", "career", "specialization", "specializations", "xp", "soak", "melee_defense", "ranged_defense"];

const STAGES: [(&str, u8); 2] = [("improved", 2), ("supreme", 3)];

/// What a talent has to do with a fight between vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relevance {
    /// It has an entry in the catalogue, or is an upgrade of one.
    Modelled,
    NotModelled,
    None,
}

/// A talent, as some spelling names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownTalent {
    /// Its key in `talents`.
    pub name: Name,
    pub relevance: Relevance,
    pub max_ranks: u8,
    /// Its ranks are called Improved and Supreme.
    pub is_staged: bool,
    /// The rank that "Improved" or "Supreme" stands for.
    pub stage: Option<u8>,
}

/// The key of a skill of the game, from any usual spelling.
pub fn skill_key(text: &str) -> Option<&'static str> {
    let word = canonical(text);
    skill_keys().find(|&key| key == word || key.strip_prefix("knowledge_") == Some(&word))
}

pub fn skill_keys() -> impl Iterator<Item = &'static str> {
    Skill::words().iter().copied().chain(PILOTING).chain(OTHER_SKILLS)
}

/// Whether it names one of the game's talents, at any stage.
pub fn is_stock_talent(text: &str) -> bool {
    let word = canonical(text);
    let plain = STAGES.into_iter().find_map(|(stage, _)| word.strip_prefix(stage)?.strip_prefix('_'));
    let name = Name::new(plain.unwrap_or(&word));
    stock::names(Section::Talents).any(|it| *it == name) || other_talents().iter().any(|(it, _)| *it == name)
}

/// The talents of the game that have no entry.
fn other_talents() -> &'static [(Name, Relevance)] {
    static ALL: LazyLock<Vec<(Name, Relevance)>> = LazyLock::new(|| {
        let (not_modelled, idle) =
            include_str!("../catalogue/data/other_talents.txt").split_once("\n\n").unwrap_or_default();
        let names =
            |list: &'static str| list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let both = [(not_modelled, Relevance::NotModelled), (idle, Relevance::None)];
        both.into_iter().flat_map(|(list, relevance)| names(list).map(move |it| (Name::new(it), relevance))).collect()
    });
    &ALL
}

impl Lookup<'_> {
    /// Every figure of a character has a default, so nothing can be missing.
    pub fn character(&mut self, flat: &Node) -> Character {
        let tier = flat.keyword("tier").unwrap_or_default();
        let wounds = flat.whole("wound_threshold").filter(|_| tier == Tier::Rival);
        let grouped = flat.list("group_skills").iter().filter_map(Node::as_text);
        let lists = |key| grouped.clone().any(|it| it == key);
        let planetary_group = lists(PILOTING[1]) && !lists(PILOTING[0]) && !lists(Skill::Piloting.word());
        let grouped: Vec<_> =
            grouped.map(|it| if PILOTING.contains(&it) { Skill::Piloting.word() } else { it }).collect();
        let mut skills = array::from_fn(|index| flat.ranks(Skill::VARIANTS[index].word()));
        let ([space, planetary], either) = (PILOTING.map(|key| flat.whole(key)), flat.ranks(Skill::Piloting.word()));
        skills[Skill::Piloting as usize] = space.unwrap_or(either);
        Character {
            tier,
            characteristics: array::from_fn(|index| CHARACTER.whole(flat, Characteristic::VARIANTS[index].word())),
            skills,
            piloting_planetary: planetary.or(space.map(|_| either)),
            other_skills: OTHER_SKILLS.into_iter().map(|key| (key, flat.ranks(key))).filter(|it| it.1 > 0).collect(),
            group_skills: Skill::all().filter(|skill| grouped.contains(&skill.word())).collect(),
            planetary_group,
            talents: self.talents(flat),
            force_rating: CHARACTER.whole(flat, "force_rating"),
            strain_threshold: wounds.unwrap_or(CHARACTER.whole(flat, "strain_threshold")),
            droid: flat.flag("droid").unwrap_or(false),
        }
    }

    /// The `talents` of `owner`: in order of name.
    pub fn talents(&mut self, owner: &Node) -> Vec<(Name, u8)> {
        let mut talents: Vec<(Name, u8)> = Vec::new();
        for (written, node) in owner.members("talents") {
            let Some(talent) = self.known_talent(written.as_str()) else {
                let (tree, name) = (self.tree, written.as_str());
                let fault = Diagnostic::new(Problem::Unknown { what: "talent", name: name.to_owned() }, &node.place);
                let known =
                    self.names(Section::Talents).chain(other_talents().iter().map(|(name, _)| -> &Name { name }));
                let is_unread = tree.get(Section::Talents.word()).is_some_and(Node::is_faulty);
                let homebrew =
                    || format!("`dogfight list talents` shows those that count; `[talents.{name}]` defines a new one");
                if !is_unread {
                    self.faults.push_with(fault, |fault| fault.help(hint(name, known).unwrap_or_else(homebrew)));
                }
                continue;
            };
            let Value::Whole(ranks @ 1..) = node.value else { continue };
            let most = if talent.stage.is_some() { 1 } else { talent.max_ranks };
            if ranks > most.into() {
                self.faults
                    .add(Problem::OutOfRange { key: written.to_string(), min: 0, max: most.into() }, &node.place);
            }
            let ranks = talent.stage.unwrap_or(ranks.min(most.into()) as u8);
            match talents.iter_mut().find(|(name, _)| *name == talent.name) {
                Some((_, known)) => *known = ranks.max(*known),
                None => talents.push((talent.name, ranks)),
            }
        }
        talents.sort();
        talents
    }

    pub fn known_talent(&mut self, text: &str) -> Option<KnownTalent> {
        let word = canonical(text);
        let modelled = |name: Name, entry: &Node, stage| KnownTalent {
            name,
            relevance: Relevance::Modelled,
            max_ranks: entry.whole("times").unwrap_or(TALENT.whole(entry, "ranks")),
            is_staged: entry.flag("staged") == Some(true),
            stage,
        };
        if let Some((name, entry)) = self.talent_entry(&Name::new(&word)) {
            return Some(modelled(name, &entry, None));
        }
        let staged = STAGES.into_iter().find_map(|(stage, rank)| {
            let plain = word.strip_prefix(&format!("{stage}_")).or(word.strip_suffix(&format!("_{stage}")))?;
            Some((plain, stage, rank))
        });
        let name = Name::new(&staged.map_or(word.clone(), |(plain, stage, _)| format!("{stage}_{plain}")));
        if let Some((plain, _, rank)) = staged {
            let is_staged = |entry: &Node| entry.flag("staged") == Some(true) && entry.whole("ranks") >= Some(rank);
            if let Some((name, entry)) = self.talent_entry(&Name::new(plain)).filter(|(_, entry)| is_staged(entry)) {
                return Some(modelled(name, &entry, Some(rank)));
            }
            if let Some((name, entry)) = self.talent_entry(&name) {
                return Some(modelled(name, &entry, None));
            }
        }
        if let Some(upgrade) = self.upgrade(&name) {
            return Some(modelled(name, &upgrade, None));
        }
        let (name, relevance) = other_talents().iter().find(|(other, _)| *other == name)?.clone();
        Some(KnownTalent { name, relevance, max_ranks: limits::TALENT_RANKS, is_staged: false, stage: None })
    }

    pub fn talent_entry(&mut self, name: &Name) -> Option<(Name, Node)> {
        let (name, place) = (self.spelling(Section::Talents, name)?, &self.tree.place);
        Some((name.clone(), self.entry(Section::Talents, name, place)?))
    }

    /// For a name such as `this_one_is_mine_duration`: that one of the talent's mods.
    fn upgrade(&mut self, name: &Name) -> Option<Node> {
        let is_prefix =
            |talent: &&Name| name.folded().strip_prefix(talent.folded()).is_some_and(|it| it.starts_with('-'));
        self.names(Section::Talents).filter(is_prefix).find_map(|talent| {
            let (upgrade, (_, entry)) =
                (Name::new(&name.folded()[talent.folded().len() + 1..]), self.talent_entry(talent)?);
            Some(entry.member("mods", &upgrade)?.1.clone())
        })
    }
}
