//! The numbers that a quality, a talent or an attachment can change.

use std::ops::{Index, IndexMut};

use strum::EnumCount;

use super::table;
use crate::dice::Check;

/// When a figure is read, which settles where it may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Before a check is rolled.
    Pool,
    /// Once it is rolled.
    Roll,
    /// Of the ship, and it can change for a while in a fight.
    Flight,
    /// Of the ship or its crew, for the whole fight.
    Build,
}

pub struct FigureEntry {
    pub stage: Stage,
    /// It is either there or not.
    pub is_flag: bool,
    /// It may be below 0.
    pub is_signed: bool,
    pub about: &'static str,
}

const fn count(stage: Stage, about: &'static str) -> FigureEntry {
    FigureEntry { stage, is_flag: false, is_signed: false, about }
}

const fn signed(stage: Stage, about: &'static str) -> FigureEntry {
    FigureEntry { is_signed: true, ..count(stage, about) }
}

const fn flag(stage: Stage, about: &'static str) -> FigureEntry {
    FigureEntry { is_flag: true, ..count(stage, about) }
}

table! {
    /// Each is also a key of a special rule, such as `[talents.NAME]`.
    pub enum Figure: FigureEntry {
        Boost => count(Stage::Pool, "Boost dice added."),
        Setback => count(Stage::Pool, "Setback dice added."),
        RemoveSetback => count(Stage::Pool, "Setback dice taken away."),
        Upgrade => count(Stage::Pool, "Upgrades of the ability dice."),
        UpgradeDifficulty => count(Stage::Pool, "Upgrades of the difficulty."),
        DowngradeDifficulty => count(Stage::Pool, "Downgrades of the difficulty."),
        Difficulty => signed(Stage::Pool, "Difficulty dice added. A negative number removes them, but always leaves one."),
        Silhouette => signed(Stage::Pool, "Added to the silhouette that an attack's target counts as."),
        BoostToSuccess => count(Stage::Pool, "Boost dice that are swapped for a success each."),

        Reroll => flag(Stage::Roll, "The whole check is rolled again."),
        RerollDice => count(Stage::Roll, "This many positive dice that show no success are rolled again."),
        ForcePoints => count(Stage::Roll, "Force dice are rolled too, and this many light points buy one symbol."),
        Successes => signed(Stage::Roll, "Successes added to the roll. A negative number adds failures."),
        Advantage => signed(Stage::Roll, "Advantage added to the roll. A negative number adds threat."),
        Triumph => signed(Stage::Roll, "Triumphs added to the roll, without their successes."),
        Despair => signed(Stage::Roll, "Despairs added to the roll, without their failures."),
        BoostAlly => count(Stage::Roll, "Boost dice for the side's next attack."),
        Damage => signed(Stage::Roll, "Added to the damage of each hit, before armor."),
        Breach => count(Stage::Roll, "Points of armor that each hit ignores."),
        CritRating => signed(Stage::Roll, "Added to the advantage that a Critical Hit costs."),
        CritRoll => signed(Stage::Roll, "Added to the roll of each Critical Hit that the attack buys."),
        IgnoreMassive => flag(Stage::Roll, "The target's Massive does not count."),

        Speed => signed(Stage::Flight, "Added to the ship's top speed."),
        Handling => signed(Stage::Flight, "Added to the ship's handling."),
        MostHandling => count(Stage::Flight, "It raises the ship's handling no higher than this."),
        ExtraDefense => signed(Stage::Flight, "Extra defense in every zone, which cannot be angled or lost."),
        ZoneDefense => signed(Stage::Flight, "Defense in one zone: the attachment's `zone`, or the one under threat."),
        Duel => count(Stage::Flight, "Starts a duel with the target, if their silhouettes differ by less than this."),
        FliesOn => flag(Stage::Flight, "The ship flies on past its hull trauma threshold. It starts by itself."),

        Armor => signed(Stage::Build, "Added to the ship's armor."),
        HullTraumaThreshold => signed(Stage::Build, "Added to the ship's hull trauma threshold."),
        SystemStrainThreshold => signed(Stage::Build, "Added to the ship's system strain threshold."),
        Massive => signed(Stage::Build, "Added to the ship's Massive."),
        Hyperdrive => flag(Stage::Build, "The ship has a hyperdrive."),
        ExtraHardPoints => signed(Stage::Build, "Added to the ship's hard points."),
        WeaponDamage => signed(Stage::Build, "Added to the damage of the weapons that it is fitted to."),
        Ammo => signed(Stage::Build, "Extra shots for each weapon with Limited Ammo."),
        CrewStrainThreshold => signed(Stage::Build, "Added to the strain threshold of everyone aboard."),
        BrainRanks => count(Stage::Build, "The skill ranks of its droid `brain`."),
        HullRepaired => count(Stage::Build, "Added to the hull trauma that a repair removes."),
        StrainRepaired => count(Stage::Build, "Added to the system strain that a repair removes."),
        RammingDefense => count(Stage::Build, "Extra defense in a collision that the ship causes."),
        HalvesJump => flag(Stage::Build, "A jump that its user plots takes half the rounds, rounded up."),
        HalvesIon => flag(Stage::Build, "Ion hits on the ship do half their damage, rounded up."),
    }
}

table! {
    /// What a rule can do to a ship at one moment. Each is also a key of `then`, `on_failure` and the like.
    pub enum Impact: &'static str {
        Stops => "Taken off the damage of the hit that is about to land. A negative number adds to it.",
        Ion => "With true, the hit that is about to land does system strain in place of hull trauma.",
        CritRoll => "Added to the roll of the Critical Hit that is about to land. At 0 or less there is none.",
        Counter => "Added to the rule's counter.",
        Damage => "A hit of this much damage, before armor.",
        HullTrauma => "Hull trauma, which armor does not stop. A negative number mends it.",
        SystemStrain => "System strain. A negative number mends it.",
        CrewStrain => "Crew strain for the rule's user, or else the pilot. A negative number mends it.",
        Speed => "Added to the ship's current speed.",
        Setback => "Setback dice for the ship's next attack.",
        Boost => "Boost dice for the ship's next attack.",
        LosesGround => "Steps that the ship falls back. A negative number gains them.",
        CriticalHit => "A Critical Hit, with this added to its roll.",
    }
}

impl Figure {
    pub fn stage(self) -> Stage {
        self.entry().stage
    }

    /// The dice that one point of it adds to a pool, if it does just that.
    pub fn die(self) -> Option<Check> {
        Some(match self {
            Self::Boost => Check::boost(1),
            Self::Setback => Check::setback(1),
            Self::RemoveSetback => Check::remove_setback(1),
            Self::Upgrade => Check::upgrade(1),
            Self::UpgradeDifficulty => Check::upgrade_difficulty(1),
            Self::DowngradeDifficulty => Check::downgrade_difficulty(1),
            _ => return None,
        })
    }
}

/// A total for each figure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amounts([i32; Figure::COUNT]);

impl Amounts {
    pub const NONE: Self = Self([0; _]);

    /// No more than [`Check::MAX_PENDING`] of each kind count.
    pub fn dice(&self) -> Check {
        use Figure::*;
        let of = |figure: Figure| Some(figure.die()? * self[figure].clamp(0, Check::MAX_PENDING.into()) as u8);
        let kinds = [Boost, Setback, RemoveSetback, Upgrade, UpgradeDifficulty, DowngradeDifficulty];
        kinds.into_iter().filter_map(of).fold(Check::NONE, |sum, dice| sum + dice)
    }
}

impl Extend<(Figure, i32)> for Amounts {
    fn extend<I: IntoIterator<Item = (Figure, i32)>>(&mut self, amounts: I) {
        amounts.into_iter().for_each(|(figure, amount)| self[figure] = self[figure].saturating_add(amount));
    }
}

impl FromIterator<(Figure, i32)> for Amounts {
    fn from_iter<I: IntoIterator<Item = (Figure, i32)>>(amounts: I) -> Self {
        let mut totals = Self::NONE;
        totals.extend(amounts);
        totals
    }
}

impl Index<Figure> for Amounts {
    type Output = i32;

    fn index(&self, figure: Figure) -> &i32 {
        &self.0[figure as usize]
    }
}

impl IndexMut<Figure> for Amounts {
    fn index_mut(&mut self, figure: Figure) -> &mut i32 {
        &mut self.0[figure as usize]
    }
}
