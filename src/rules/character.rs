//! Pilots and crew: their characteristics, skills and ranks in talents.

use strum::EnumCount;

use super::{Checks, Keyword, Modified, Modifier, Talent, keywords};
use crate::dice::Check;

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
        Cool, Leadership, Vigilance, Discipline, Perception, Athletics,
    }
}

impl Skill {
    /// As a character sheet prints it.
    pub fn title(self) -> String {
        let word = self.to_string();
        if self == Self::RangedHeavy { "Ranged (Heavy)".to_owned() } else { word[..1].to_uppercase() + &word[1..] }
    }

    pub fn characteristic(self) -> Characteristic {
        match self {
            Self::Gunnery | Self::Piloting | Self::RangedHeavy => Characteristic::Agility,
            Self::Mechanics | Self::Computers | Self::Astrogation => Characteristic::Intellect,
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
    pub group_skills: Vec<Skill>,
    pub talents: [u8; Talent::COUNT],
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
        self.talents[talent as usize]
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

    /// With what their talents add.
    pub fn check(&self, skill: Skill, standing: u16) -> Check {
        Check::skill(self.characteristic(skill.characteristic()), self.ranks(skill, standing))
            + self.dice(Checks::Skill(skill))
    }
}

impl Modified for Character {
    fn modifiers(&self) -> impl Iterator<Item = (Modifier, u8)> {
        let known = Talent::all().zip(self.talents).filter(|&(_, ranks)| ranks > 0);
        known.flat_map(|(talent, ranks)| talent.entry().modifiers.iter().map(move |&modifier| (modifier, ranks)))
    }
}
