//! A character as its source spells it, and the checks that make it crew.

use strum::EnumCount;

use super::fault::Fault;
use super::limits;
use super::note::{Note, excerpt};
use super::words::{keyword, number_within, split_rank, squash, whole_number};
use crate::rules::{Character, Characteristic, Keyword, Skill, Talent, Tier};

const USUAL_STRAIN_THRESHOLD: i32 = 12;

/// Figures are text until they are checked; an empty one was not given.
#[derive(Debug, Default)]
pub struct CharacterSheet {
    pub tier: String,
    pub characteristics: [String; Characteristic::COUNT],
    /// Names and ranks. For a minion these are its group skills, and the ranks do not count.
    pub skills: Vec<(String, String)>,
    /// Talents and abilities, such as `Adversary 2`. One that is listed twice adds up.
    pub talents: Vec<String>,
    pub strain_threshold: String,
    pub wound_threshold: String,
    pub droid: bool,
    pub notes: Vec<Note>,
}

impl CharacterSheet {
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
            talents: [0; Talent::COUNT],
            strain_threshold: self.strain_threshold(tier)?,
            droid: self.droid,
        };
        for (characteristic, text) in Characteristic::all().zip(&self.characteristics) {
            if text.is_empty() {
                return Err(Fault::Missing(characteristic.to_string()));
            }
            character.characteristics[characteristic as usize] =
                number_within(characteristic.word(), text, limits::CHARACTERISTIC)?;
        }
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

    fn add_skills(&mut self, character: &mut Character) -> Result<(), Fault> {
        let (mut in_space, mut planetary) = (0, 0);
        for (name, ranks) in &self.skills {
            let ranks = if character.is_minion() { 1 } else { number_within(&excerpt(name), ranks, limits::SKILL)? };
            let word = squash(name);
            let skill = match word.strip_prefix("piloting").or(word.strip_prefix("pilot")) {
                Some("" | "space") => {
                    in_space = ranks;
                    Some(Skill::Piloting)
                }
                Some(_) => {
                    planetary = ranks;
                    continue;
                }
                None => keyword(name),
            };
            match skill {
                Some(skill) if character.is_minion() => character.group_skills.push(skill),
                Some(skill) => character.skills[skill as usize] = ranks,
                None if ranks == 0 || is_for_the_ground(&word) => {}
                None => self.notes.push(Note::UnknownSkill(excerpt(name))),
            }
        }
        character.group_skills.sort();
        character.group_skills.dedup();
        self.notes.extend((planetary > in_space).then_some(Note::PlanetaryPiloting));
        Ok(())
    }

    fn add_talents(&mut self, character: &mut Character) {
        let mut ranks = [0_i64; Talent::COUNT];
        let mut others = Vec::new();
        for text in &self.talents {
            let (name, rank) = split_rank(text);
            let name = squash(name);
            let stage = [("improved", 2), ("supreme", 3)].into_iter().find(|(stage, _)| name.contains(stage));
            let plain_name = stage.map_or(name.clone(), |(stage, _)| name.replace(stage, ""));
            let rank = rank.and_then(whole_number).unwrap_or(1);
            match (keyword::<Talent>(&plain_name), stage) {
                (Some(talent @ (Talent::FullThrottle | Talent::DeadToRights)), _) => {
                    ranks[talent as usize] = ranks[talent as usize].max(stage.map_or(1, |(_, stage)| stage));
                }
                (Some(talent), None) if talent.max_ranks() == 1 => ranks[talent as usize] = 1,
                (Some(Talent::Adversary), None) | (None, None)
                    if name.trim_start_matches("starship") == "adversary" =>
                {
                    ranks[Talent::Adversary as usize] = ranks[Talent::Adversary as usize].max(rank);
                }
                (Some(talent), None) => ranks[talent as usize] = ranks[talent as usize].saturating_add(rank),
                _ if name == "droid" => character.droid = true,
                _ if name.is_empty() => {}
                _ => others.push(excerpt(text)),
            }
        }
        for (talent, ranks) in Talent::all().zip(ranks) {
            let most = talent.max_ranks();
            if ranks > most.into() {
                self.notes.push(Note::TalentCapped { talent: talent.word(), ranks, most });
            }
            character.talents[talent as usize] = ranks.min(most.into()) as u8;
        }
        others.truncate(limits::NOTES);
        self.notes.extend((!others.is_empty()).then_some(Note::Abilities(others)));
    }
}

/// The game's skills that no check in a space fight calls for.
fn is_for_the_ground(skill: &str) -> bool {
    const SKILLS: &str = "brawl charm coercion coordination deception lightsaber medicine melee negotiation \
        rangedlight resilience skulduggery stealth streetwise survival cybernetics knowledge coreworlds education lore \
        outerrim underworld warfare xenology";
    SKILLS.split(' ').any(|known| skill.starts_with(known))
}
