//! What a passive talent or quality does, as data.

use super::Skill;
use crate::dice::Check;

/// Counts once for each rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Dice(Checks, Check),
    Figure(Figure, i32),
}

/// The checks that some dice go into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// The character's own, with this skill.
    Skill(Skill),
    /// Those of the character, or with the weapon.
    Attacks,
    /// The enemy's, on the pilot's ship.
    AttacksOnShip,
}

/// A number that some rule asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// In every zone. It cannot be angled or lost.
    Defense,
    SilhouetteWhenAttacked,
    HullRepaired,
    StrainRepaired,
    Damage,
    /// Tenths of a point of armor that are ignored.
    ArmorIgnored,
    /// Added to each attack's roll. Below 0 it is threat.
    Advantage,
    CriticalHitRoll,
    /// Rounds that a weapon sits out after firing.
    Cooldown,
}

/// A character or a weapon.
pub trait Modified {
    /// Each with its ranks.
    fn modifiers(&self) -> impl Iterator<Item = (Modifier, u8)>;

    fn dice(&self, checks: Checks) -> Check {
        self.modifiers().fold(Check::NONE, |sum, (modifier, ranks)| match modifier {
            Modifier::Dice(its, dice) if its == checks => sum + dice * ranks,
            _ => sum,
        })
    }

    fn figure(&self, figure: Figure) -> i32 {
        self.modifiers().fold(0, |sum, (modifier, ranks)| match modifier {
            Modifier::Figure(its, amount) if its == figure => sum + amount * i32::from(ranks),
            _ => sum,
        })
    }
}
