//! Pilots and crew: their characteristics, skills and ranks in talents.

use strum::EnumCount;

use super::{Keyword, Talent, keywords};
use crate::dice::Check;
use crate::text::Name;

keywords! {
    #[derive(Default)]
    pub enum Tier { Minion, Rival, Nemesis, #[default] Pc }
}

keywords! {
    #[derive(EnumCount)]
    pub enum Characteristic { Brawn, Agility, Intellect, Cunning, Willpower, Presence }
}

keywords! {
    #[derive(EnumCount)]
    pub enum Skill {
        Gunnery, Piloting, RangedHeavy, Mechanics, Computers, Astrogation,
        Cool, Leadership, Vigilance, Discipline, Perception, Athletics, KnowledgeWarfare, KnowledgeEducation,
    }
}

impl Skill {
    /// As a character sheet prints it.
    pub fn title(self) -> String {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        match self.word().split_once('_') {
            Some((skill, kind)) => format!("{} ({})", capitalised(skill), capitalised(kind)),
            None => capitalised(self.word()),
        }
    }

    pub fn characteristic(self) -> Characteristic {
        match self {
            Self::Gunnery | Self::Piloting | Self::RangedHeavy => Characteristic::Agility,
            Self::Mechanics | Self::Computers | Self::Astrogation => Characteristic::Intellect,
            Self::KnowledgeWarfare | Self::KnowledgeEducation => Characteristic::Intellect,
            Self::Cool | Self::Leadership => Characteristic::Presence,
            Self::Vigilance | Self::Discipline => Characteristic::Willpower,
            Self::Perception => Characteristic::Cunning,
            Self::Athletics => Characteristic::Brawn,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub tier: Tier,
    pub characteristics: [u8; Characteristic::COUNT],
    pub skills: [u8; Skill::COUNT],
    /// If it is given, the ranks in `skills` are those of Piloting (Space) alone.
    pub piloting_planetary: Option<u8>,
    /// Those of the game that no fight between vehicles rolls.
    pub other_skills: Vec<(&'static str, u8)>,
    pub group_skills: Vec<Skill>,
    /// The Piloting among its group skills is Piloting (Planetary) alone.
    pub planetary_group: bool,
    /// In order of name, each with its ranks, which are above 0.
    pub talents: Vec<(Name, u8)>,
    pub force_rating: u8,
    pub strain_threshold: i32,
    pub droid: bool,
}

impl Character {
    pub const MAX_GROUP_RANKS: u8 = 5;

    pub fn is_minion(&self) -> bool {
        self.tier == Tier::Minion
    }

    pub fn characteristic(&self, characteristic: Characteristic) -> u8 {
        self.characteristics[characteristic as usize]
    }

    pub fn talent(&self, talent: Talent) -> u8 {
        self.ranks_in(talent.word())
    }

    pub fn ranks_in(&self, talent: &str) -> u8 {
        self.talents.iter().find(|(name, _)| name.is(talent)).map_or(0, |&(_, ranks)| ranks)
    }

    pub fn has(&self, talent: Talent) -> bool {
        self.talent(talent) > 0
    }

    /// A minion's ranks come from the members of its group still `standing`.
    pub fn ranks(&self, skill: Skill, standing: u16) -> u8 {
        match self.tier {
            Tier::Minion if self.group_skills.contains(&skill) => {
                standing.saturating_sub(1).min(Self::MAX_GROUP_RANKS.into()) as u8
            }
            Tier::Minion => 0,
            _ => self.skills[skill as usize],
        }
    }

    pub fn check(&self, skill: Skill, standing: u16) -> Check {
        Check::skill(self.characteristic(skill.characteristic()), self.ranks(skill, standing))
    }
}
