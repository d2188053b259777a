//! Special rules: talents, attachments, weapon qualities, house rules and hazards that are written as data.
//!
//! Dice and figures that always apply are added up at load. The rest are looked at in `rolls.rs`, and only in a
//! scenario that has some. A rule that someone must choose is started in `using.rs`, or if it answers a roll or a
//! hit in `answers.rs`. What a rule does at a moment of the fight is in `triggers.rs`.

pub mod answers;
mod difficulty;
pub mod rolls;
pub mod stages;
pub mod triggers;
pub mod using;

use super::flow::costs::Cost;
use super::{Crew, Encounter, Ship, Step, Time, WrittenCondition};
use crate::dice::Check;
use crate::policy::{Expression, List, Variable};
use crate::rules::{Amounts, Figure, Quality, Skill, Stage, keywords};
use crate::text::Name;
use triggers::{Counter, Trigger};

/// A number that is worked out when it is needed.
pub type Amount = Expression<Variable<Name>>;

/// A talent with its ranks counted in, or an attachment with its mods.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecialRule {
    pub name: Name,
    pub title: String,
    pub kind: RuleKind,
    /// `None` if it works by itself.
    pub takes: Option<Takes>,
    pub for_pilots: bool,
    pub allowed_if: Expression<Variable<Name>>,
    pub cost: Cost,
    /// System and crew strain on top of that, where only the fight can tell how much.
    pub computed_cost: Option<[Amount; 2]>,
    /// Its price, if it takes advantage, and whether one roll can buy it again.
    pub advantage_cost: i16,
    pub repeats: bool,
    pub destiny: u8,
    /// Crew strain at the end of each round.
    pub upkeep: i32,
    /// The most Force dice that it commits.
    pub commits: u8,
    /// In a fight.
    pub uses: Option<u8>,
    /// What must be passed for it to start.
    pub check: Option<RuleCheck>,
    pub affects: Affects,
    /// The most gunners that it affects.
    pub gunners: u8,
    /// It counts only against the enemy that was the target when it started.
    pub only_target: bool,
    pub lasts: Lasts,
    /// What, on its check, adds a round.
    pub longer_per: Option<Per>,
    /// A condition on its check, under which the ship loses its shields and the rule does not start.
    pub burns_out_if: Option<Expression<Variable<Name>>>,
    /// Skills that may be rolled for initiative.
    pub initiative_skills: Vec<Skill>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    pub counter: Option<Counter>,
    /// By their place in the class, if it works on some weapons only.
    pub weapons: Option<Vec<usize>>,
    /// All of its conditions and amounts that are written as text.
    pub written: Vec<WrittenCondition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum RuleKind {
    Talent,
    Attachment,
    Quality,
    #[strum(to_string = "house rule")]
    HouseRule,
    Hazard,
}

keywords! {
    pub enum Takes { Incidental, Maneuver, Action, Reaction, Advantage }
}

impl Takes {
    /// The list of a policy in which it is chosen.
    pub fn list(self) -> List {
        match self {
            Self::Reaction => List::React,
            Self::Advantage => List::Spend,
            _ => List::Script,
        }
    }

    pub fn time(self) -> Time {
        match self {
            Self::Maneuver => Time::Maneuver,
            Self::Action => Time::Action,
            _ => Time::Incidental,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleCheck {
    pub skill: Skill,
    pub difficulty: Amount,
    pub upgrades: Amount,
    pub setback: Amount,
}

keywords! {
    pub enum Affects {
        /// The one who uses it.
        User,
        /// Everyone aboard.
        Crew,
        /// Those aboard who man a weapon, each for themselves.
        Gunners,
        /// The side's ships within short range.
        Allies,
        Target,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasts {
    /// Until it has changed so many checks.
    Checks(u8),
    Turn,
    /// Until the user's next turn begins.
    NextTurn,
    /// This round, and so many more.
    Rounds(u8),
    Fight,
}

/// Changes that share their checks and their condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    /// Empty if it changes only the ship.
    pub checks: Vec<Checks>,
    /// The checks are the enemy's, and aimed at the ship.
    pub against: bool,
    pub quality: Option<Quality>,
    /// By their place in the class.
    pub weapons: Option<Vec<usize>>,
    pub condition: Expression<Variable<Name>>,
    /// With the most times that it counts.
    pub per: Option<(Per, u8)>,
    pub amounts: Vec<(Figure, i32)>,
    /// Those that only the fight can tell.
    pub computed: Vec<(Figure, Amount)>,
    pub difficulty: Option<NewDifficulty>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewDifficulty {
    /// In place of the usual one. What Auto-fire and the like add is still added.
    pub base: Option<Amount>,
    /// Bounds on the sum.
    pub min: Option<Amount>,
    pub max: Option<Amount>,
}

impl Modifier {
    fn figures(&self) -> impl Iterator<Item = Figure> {
        self.amounts.iter().map(|it| it.0).chain(self.computed.iter().map(|it| it.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    Any,
    Attacks,
    /// The roll of a guided weapon that has missed.
    SecondTry,
    Initiative,
    Chase,
    Skill(Skill),
    Action(Step),
}

keywords! {
    /// What a change is counted by, when only the fight can tell. Symbols are those of the rule's own check, if it has
    /// one, and otherwise those of the roll that it changes.
    pub enum Per { Success, TwoExtraSuccesses, Advantage, Triumph, Despair, CommittedDie }
}

impl SpecialRule {
    pub fn is_free(&self) -> bool {
        self.cost == Cost::FREE && self.destiny == 0 && self.uses.is_none() && self.computed_cost.is_none()
    }

    /// Whether it counts only once it has been started.
    pub fn is_timed(&self) -> bool {
        self.takes.is_some() || self.has(Figure::FliesOn)
    }

    pub fn is_chosen_in(&self, list: List) -> bool {
        self.takes.is_some_and(|takes| takes.list() == list)
    }

    /// Whether it is the scenario's own doing, and not a character's or a ship's.
    pub fn is_table_rule(&self) -> bool {
        !matches!(self.kind, RuleKind::Talent | RuleKind::Attachment)
    }

    /// Whether a fight can pass without its doing anything.
    pub fn may_lie_idle(&self) -> bool {
        let is_fixed = |it: &Modifier| it.amounts.iter().any(|&(figure, _)| self.is_fixed(it, figure));
        (self.is_timed() || self.changes_rolls() || !self.triggers.is_empty()) && !self.modifiers.iter().any(is_fixed)
    }

    pub fn may_add_damage(&self) -> bool {
        self.has(Figure::Damage) || self.has(Figure::Breach) || self.triggers.iter().any(Trigger::has_a_target)
    }

    /// Whether each use is one crew member's, and not the whole ship's.
    fn is_personal(&self) -> bool {
        matches!(self.affects, Affects::User | Affects::Gunners)
    }

    pub fn has(&self, figure: Figure) -> bool {
        self.modifiers.iter().any(|modifier| modifier.figures().any(|it| it == figure))
    }

    pub fn amount(&self, figure: Figure) -> i32 {
        let amounts = self.modifiers.iter().flat_map(|modifier| &modifier.amounts);
        amounts.filter(|(its, _)| *its == figure).map(|(_, amount)| amount).sum()
    }

    /// Whether this part of it is the same all fight long, and so is added up at load.
    pub fn is_fixed(&self, modifier: &Modifier, figure: Figure) -> bool {
        let is_always = self.is_free()
            && modifier.condition.settled() == Some(true)
            && (modifier.quality, &modifier.weapons, modifier.per) == (None, &None, None);
        let are_all = |wanted: fn(&Checks) -> bool| is_always && modifier.checks.iter().all(wanted);
        match figure.stage() {
            _ if self.is_timed() => false,
            Stage::Flight | Stage::Build => true,
            _ if modifier.against => {
                are_all(|it| *it == Checks::Attacks) && (figure.die().is_some() || figure == Figure::Silhouette)
            }
            _ => are_all(|it| matches!(it, Checks::Attacks | Checks::Skill(_))) && figure.die().is_some(),
        }
    }

    /// Whether any check must look at it.
    pub fn changes_rolls(&self) -> bool {
        let is_looked_at = |modifier: &Modifier, figure: Figure| {
            matches!(figure.stage(), Stage::Pool | Stage::Roll) && !self.is_fixed(modifier, figure)
        };
        let is_dynamic = |it: &Modifier| !it.computed.is_empty() || it.difficulty.is_some();
        self.modifiers.iter().any(|it| is_dynamic(it) || it.amounts.iter().any(|&(figure, _)| is_looked_at(it, figure)))
    }
}

/// The sum of what is fixed, in the modifiers that are `wanted`.
fn fixed<'r>(rules: impl Iterator<Item = &'r SpecialRule>, wanted: impl Fn(&Modifier) -> bool) -> Amounts {
    let mut totals = Amounts::NONE;
    for rule in rules {
        for modifier in rule.modifiers.iter().filter(|modifier| wanted(modifier)) {
            totals.extend(modifier.amounts.iter().copied().filter(|&(figure, _)| rule.is_fixed(modifier, figure)));
        }
    }
    totals
}

impl Encounter {
    pub fn special_rules(&self) -> impl Iterator<Item = &SpecialRule> {
        self.ships.iter().flat_map(Ship::all_special_rules)
    }

    pub(super) fn changes_crit_ratings(&self) -> bool {
        self.special_rules().any(|rule| rule.has(Figure::CritRating) || rule.has(Figure::IgnoreMassive))
    }
}

impl Ship {
    /// Those of its attachments, and of all its crew.
    pub fn all_special_rules(&self) -> impl Iterator<Item = &SpecialRule> {
        self.special_rules.iter().chain(self.crew.iter().flat_map(|crew| &crew.special_rules))
    }

    /// Those that one of its crew can use. [`Argument::SpecialRule`](crate::policy::Argument) counts along this list.
    pub fn special_rules_of<'s>(&'s self, crew: &'s Crew) -> impl Iterator<Item = &'s SpecialRule> {
        crew.special_rules.iter().chain(&self.special_rules)
    }

    /// The names of the rules that its crew can choose in this list, each once.
    pub fn rules_chosen_in(&self, list: List) -> Vec<&Name> {
        let mut names = Vec::new();
        for rule in self.all_special_rules().filter(|rule| rule.is_chosen_in(list)) {
            names.extend((!names.contains(&&rule.name)).then_some(&rule.name));
        }
        names
    }

    /// The fixed changes to the ship's own figures.
    pub fn changes(&self) -> Amounts {
        fixed(self.all_special_rules(), |_| true)
    }

    /// The fixed changes to attacks on it.
    pub fn changes_when_attacked(&self) -> Amounts {
        fixed(self.all_special_rules(), |it| it.against)
    }

    /// The fixed changes that one of its crew brings to a repair.
    pub fn changes_for(&self, crew: &Crew) -> Amounts {
        fixed(self.special_rules_of(crew), |_| true)
    }

    /// The fixed dice for such checks by one of its crew.
    pub fn dice_for(&self, crew: &Crew, checks: Checks) -> Check {
        fixed(self.special_rules_of(crew), |it| !it.against && it.checks.contains(&checks)).dice()
    }

    /// A crew member's skill, with its fixed dice. A minion's goes by how many are `standing`.
    pub fn check(&self, crew: &Crew, skill: Skill, standing: u16) -> Check {
        crew.character.check(skill, standing) + self.dice_for(crew, Checks::Skill(skill))
    }
}
