//! A character as its source spells it, and the checks that make it crew.

use strum::EnumCount;

use super::unread::{self, rule_out};
use crate::import::fault::Fault;
use crate::import::input::tree::Unread;
use crate::import::input::words::{is_among, keyword, number_within, split_rank, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{Character, Characteristic, Keyword, Skill, Tier};
use crate::scenario::{Catalogue, KnownTalent, Relevance};
use crate::text::squash;

const USUAL_STRAIN_THRESHOLD: i32 = 12;

/// Figures are text until they are checked; an empty one was not given.
#[derive(Debug, Default)]
pub struct CharacterSheet {
    pub tier: String,
    pub characteristics: [String; Characteristic::COUNT],
    /// Names and ranks. For a minion these are its group skills, which need no rank.
    pub skills: Vec<(String, String)>,
    /// Names and ranks of a minion's skills that are not group skills.
    pub minion_ranks: Vec<(String, String)>,
    /// Talents and abilities, such as `Adversary 2`. One that is listed twice adds up.
    pub talents: Vec<String>,
    pub strain_threshold: String,
    pub wound_threshold: String,
    pub force_rating: i64,
    pub droid: bool,
    pub notes: Vec<Note>,
    pub unread: Vec<Unread>,
}

impl CharacterSheet {
    pub fn finish(mut self) -> Result<(Character, Vec<Note>), Fault> {
        let outcome = self.character().map(|character| (character, std::mem::take(&mut self.notes)));
        unread::account(&self.unread, outcome)
    }

    fn character(&mut self) -> Result<Character, Fault> {
        let tier = keyword(&self.tier).unwrap_or_else(|| {
            self.notes.push(Note::AssumedRival);
            Tier::Rival
        });
        let mut character = Character {
            tier,
            characteristics: [0; Characteristic::COUNT],
            skills: [0; Skill::COUNT],
            group_skills: Vec::new(),
            planetary_group: false,
            piloting_planetary: None,
            other_skills: Vec::new(),
            talents: Vec::new(),
            force_rating: 0,
            strain_threshold: self.strain_threshold(tier)?,
            droid: self.droid,
        };
        self.add_characteristics(&mut character)?;
        self.add_skills(&mut character)?;
        self.add_talents(&mut character)?;
        Ok(character)
    }

    /// A rival takes strain as wounds, and a minion takes none.
    fn strain_threshold(&mut self, tier: Tier) -> Result<i32, Fault> {
        let text = match tier {
            Tier::Minion => return Ok(USUAL_STRAIN_THRESHOLD),
            Tier::Rival => &self.wound_threshold,
            Tier::Nemesis | Tier::Pc => &self.strain_threshold,
        };
        if text.is_empty() || whole_number(text) == Some(0) {
            rule_out(&self.unread, "threshold", if tier == Tier::Rival { "wound*" } else { "strain*" })?;
            self.notes.push(Note::AssumedStrain(USUAL_STRAIN_THRESHOLD));
            return Ok(USUAL_STRAIN_THRESHOLD);
        }
        number_within("strain threshold", text, limits::THRESHOLD)
    }

    /// A simple drone may have a characteristic of 0. But a 0 on a player's sheet, or six of them, means a blank sheet.
    fn add_characteristics(&mut self, character: &mut Character) -> Result<(), Fault> {
        let is_zero = |text: &String| whole_number(text) == Some(0);
        let may_be_zero = character.tier != Tier::Pc && !self.characteristics.iter().all(is_zero);
        for (characteristic, text) in Characteristic::all().zip(&self.characteristics) {
            character.characteristics[characteristic as usize] = if text.is_empty() {
                return Err(Fault::Missing(characteristic.to_string()));
            } else if may_be_zero && is_zero(text) {
                self.notes.push(Note::ZeroCharacteristic(characteristic.word()));
                1
            } else {
                number_within(characteristic.word(), text, limits::CHARACTERISTIC)?
            };
        }
        Ok(())
    }

    fn add_skills(&mut self, character: &mut Character) -> Result<(), Fault> {
        if self.skills.is_empty() && self.minion_ranks.is_empty() {
            rule_out(&self.unread, "skills", "skill skills")?;
        }
        let mut planetary = 0;
        for (name, text) in &self.skills {
            let ranks = if text.is_empty() { 1 } else { number_within(&excerpt(name), text, limits::SKILL)? };
            match simulated_skill(name) {
                _ if ranks == 0 || is_for_the_ground(name) && simulated_skill(name).is_none() => continue,
                Some(skill) if character.is_minion() => character.group_skills.push(skill),
                Some(skill) => character.skills[skill as usize] = ranks,
                None if is_planetary_piloting(name) => planetary = ranks,
                None => {
                    self.notes.push(Note::UnknownSkill(excerpt(name)));
                    continue;
                }
            }
            self.notes.extend((text.is_empty() && !character.is_minion()).then(|| Note::Unranked(excerpt(name))));
        }
        if character.is_minion() && std::mem::take(&mut planetary) > 0 {
            character.planetary_group = !character.group_skills.contains(&Skill::Piloting);
            character.group_skills.push(Skill::Piloting);
        }
        character.group_skills.sort();
        character.group_skills.dedup();
        character.piloting_planetary =
            Some(planetary).filter(|&it| it > 0 && it != character.skills[Skill::Piloting as usize]);
        if character.is_minion() {
            self.note_minion_ranks();
        }
        Ok(())
    }

    fn note_minion_ranks(&mut self) {
        let above = |least: i64| {
            move |(name, ranks): &(String, String)| {
                let ranks = whole_number(ranks).filter(|&ranks| ranks > least)?;
                Some(format!("{} {ranks}", simulated_skill(name)?.title()))
            }
        };
        let lost = self.minion_ranks.iter().filter_map(above(0)).chain(self.skills.iter().filter_map(above(1)));
        let lost: Vec<String> = lost.take(limits::NOTES).collect();
        self.notes.extend((!lost.is_empty()).then_some(Note::MinionRanks(lost)));
    }

    fn add_talents(&mut self, character: &mut Character) -> Result<(), Fault> {
        let (stock, mut others, mut force_rating) = (Catalogue::stock(), Vec::new(), 0_i64);
        let mut found: Vec<(KnownTalent, i64)> = Vec::new();
        for text in &self.talents {
            let (written, rank, rest) = split_rank(text);
            // Its longest known name, since a remark may follow it: "Full Throttle (Improved): as a maneuver".
            let ends = written.match_indices(['(', ':', '-']).map(|(at, _)| at).take(3).chain([written.len()]);
            let mut names: Vec<&str> = ends.map(|end| &written[..end]).collect();
            names.reverse();
            let (name, known) =
                names.into_iter().find_map(|name| Some((name, Some(stock.talent(name)?)))).unwrap_or((written, None));
            let is_modelled = known.as_ref().is_some_and(|talent| talent.relevance == Relevance::Modelled);
            if is_modelled && (name != written || !rest.is_empty()) {
                self.notes.push(Note::Remark { what: excerpt(name), remark: excerpt(&text.trim()[name.len()..]) });
            }
            let rank = match rank {
                rank if is_modelled && !rank.is_empty() => number_within(&excerpt(name), rank, 0..=i64::MAX)?,
                rank => whole_number(rank).unwrap_or(1),
            };
            let talent = match (&*squash(name), known) {
                (_, Some(talent)) if is_modelled => talent,
                (word, known) => {
                    match word {
                        "droid" => character.droid = true,
                        "forcerating" => force_rating = rank.saturating_add(force_rating),
                        _ if word.is_empty() || known.is_some_and(|it| it.relevance == Relevance::None) => {}
                        _ => others.push(excerpt(text)),
                    }
                    continue;
                }
            };
            let index = found.iter().position(|(known, _)| known.name == talent.name).unwrap_or_else(|| {
                found.push((talent.clone(), 0));
                found.len() - 1
            });
            let ranks = &mut found[index].1;
            *ranks = match talent.stage {
                Some(stage) => (*ranks).max(stage.into()),
                None if talent.is_staged || talent.max_ranks == 1 => (*ranks).max(1),
                None if talent.name.as_str().ends_with("adversary") => (*ranks).max(rank),
                None => ranks.saturating_add(rank),
            };
        }
        for (KnownTalent { name, max_ranks: most, .. }, ranks) in found.into_iter().filter(|(_, ranks)| *ranks > 0) {
            if ranks > most.into() {
                self.notes.push(Note::TalentCapped { talent: name.to_string(), ranks, most });
            }
            character.talents.push((name, ranks.min(most.into()) as u8));
        }
        character.force_rating = force_rating.max(self.force_rating).clamp(0, *limits::SKILL.end()) as u8;
        character.talents.sort();
        others.truncate(limits::NOTES);
        self.notes.extend((!others.is_empty()).then_some(Note::Abilities(others)));
        Ok(())
    }
}

pub fn is_droid_tag(tag: &str) -> bool {
    matches!(squash(tag).as_str(), "droid" | "speciesdroid")
}

/// Whether it is one of the game's skills, simulated or not.
pub fn is_skill(name: &str) -> bool {
    simulated_skill(name).is_some() || is_planetary_piloting(name) || is_for_the_ground(name)
}

fn simulated_skill(name: &str) -> Option<Skill> {
    match squash(name).as_str() {
        "pilot" | "pilotspace" | "pilotingspace" | "spacepiloting" => Some(Skill::Piloting),
        "education" => Some(Skill::KnowledgeEducation),
        "warfare" => Some(Skill::KnowledgeWarfare),
        _ => keyword(name),
    }
}

fn is_planetary_piloting(name: &str) -> bool {
    is_among(&squash(name), "pilotpl* pilotingpl* planetarypiloting")
}

/// The game's skills that no check in a space fight calls for.
fn is_for_the_ground(name: &str) -> bool {
    const SKILLS: &str = "brawl* charm coercion coordination deception lightsaber* medicine melee* negotiation \
        rangedlight resilience skulduggery skullduggery stealth streetwise survival cybernetics knowledge* coreworlds \
        lore outerrim underworld xenology";
    is_among(&squash(name), SKILLS)
}
