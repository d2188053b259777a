//! A character as its source spells it, and the checks that make it crew.

use strum::EnumCount;

use crate::import::fault::Fault;
use crate::import::input::words::{keyword, number_within, split_rank, squash, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{Character, Characteristic, Keyword, Skill, Tier};
use crate::scenario::{Bearing, Catalogue, KnownTalent, sort_talents};

const USUAL_STRAIN_THRESHOLD: i32 = 12;

/// Figures are text until they are checked; an empty one was not given.
#[derive(Debug, Default)]
pub struct CharacterSheet {
    pub tier: String,
    pub characteristics: [String; Characteristic::COUNT],
    /// Names and ranks. For a minion these are its group skills, with a rank of 1.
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
}

impl CharacterSheet {
    /// Takes an item of a list, such as `Gunnery 2` or just `Gunnery`.
    pub fn listed_skill(&mut self, text: &str) {
        if !text.is_empty() {
            let (name, ranks) =
                text.trim().rsplit_once(' ').filter(|(_, last)| last.parse::<u8>().is_ok()).unwrap_or((text, "1"));
            self.skills.push((name.to_owned(), ranks.to_owned()));
        }
    }

    pub fn finish(mut self) -> Result<(Character, Vec<Note>), Fault> {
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
        self.add_talents(&mut character);
        Ok((character, self.notes))
    }

    /// A rival takes strain as wounds, and a minion takes none.
    fn strain_threshold(&mut self, tier: Tier) -> Result<i32, Fault> {
        let text = match tier {
            Tier::Minion => return Ok(USUAL_STRAIN_THRESHOLD),
            Tier::Rival => &self.wound_threshold,
            Tier::Nemesis | Tier::Pc => &self.strain_threshold,
        };
        if text.is_empty() || whole_number(text) == Some(0) {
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
        let mut planetary = 0;
        for (name, text) in &self.skills {
            let ranks = match character.is_minion() {
                true => u8::from(whole_number(text) != Some(0)),
                false => number_within(&excerpt(name), text, limits::SKILL)?,
            };
            match simulated_skill(name) {
                _ if ranks == 0 => {}
                Some(skill) if character.is_minion() => character.group_skills.push(skill),
                Some(skill) => character.skills[skill as usize] = ranks,
                // A minion's Piloting is one group skill.
                None if is_piloting(name) && character.is_minion() => character.group_skills.push(Skill::Piloting),
                None if is_piloting(name) => planetary = ranks,
                None if is_for_the_ground(name) => {}
                None => self.notes.push(Note::UnknownSkill(excerpt(name))),
            }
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

    fn add_talents(&mut self, character: &mut Character) {
        let (stock, mut others, mut force_rating) = (Catalogue::stock(), Vec::new(), 0_i64);
        let mut found: Vec<(KnownTalent, i64)> = Vec::new();
        for text in &self.talents {
            let (name, rank) = split_rank(text);
            let rank = rank.and_then(whole_number).unwrap_or(1);
            let name = if squash(name) == "starshipadversary" { "adversary" } else { name };
            let talent = match (&*squash(name), stock.talent(name)) {
                (_, Some(talent)) if talent.bearing == Bearing::Modelled => talent,
                (word, known) => {
                    match word {
                        "droid" => character.droid = true,
                        "forcerating" => force_rating = rank.saturating_add(force_rating),
                        _ if word.is_empty() || known.is_some_and(|it| it.bearing == Bearing::None) => {}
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
                None if talent.name.is("adversary") => (*ranks).max(rank),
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
        sort_talents(&mut character.talents);
        others.truncate(limits::NOTES);
        self.notes.extend((!others.is_empty()).then_some(Note::Abilities(others)));
    }
}

pub fn is_droid_tag(tag: &str) -> bool {
    matches!(squash(tag).as_str(), "droid" | "speciesdroid")
}

/// Whether it is one of the game's skills, simulated or not.
pub fn is_skill(name: &str) -> bool {
    simulated_skill(name).is_some() || is_piloting(name) || is_for_the_ground(name)
}

fn simulated_skill(name: &str) -> Option<Skill> {
    match squash(name).as_str() {
        "pilot" | "pilotspace" | "pilotingspace" => Some(Skill::Piloting),
        "education" => Some(Skill::KnowledgeEducation),
        "warfare" => Some(Skill::KnowledgeWarfare),
        _ => keyword(name),
    }
}

fn is_piloting(name: &str) -> bool {
    squash(name).starts_with("pilot")
}

/// The game's skills that no check in a space fight calls for.
fn is_for_the_ground(name: &str) -> bool {
    const SKILLS: &str = "brawl charm coercion coordination deception lightsaber medicine melee negotiation \
        rangedlight resilience skulduggery stealth streetwise survival cybernetics knowledge coreworlds lore \
        outerrim underworld xenology";
    let skill = squash(name);
    SKILLS.split(' ').any(|known| skill.starts_with(known))
}
