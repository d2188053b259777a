//! What a policy's conditions can ask about.

use strum::IntoEnumIterator;

use super::{Expression, Kind, List, RuleScope, Scope, SyntaxError, SyntaxFault, Token, Vocabulary};
use crate::rules::{Characteristic, Keyword, Range, Skill, Zone, keywords};
use crate::text::{Name, closest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    /// In `react`, the attacker.
    Target,
}

keywords! {
    /// Of a unit.
    pub enum Stat {
        HullTrauma, HullTraumaPct, HullLeft, SystemStrain, SystemStrainPct, SystemStrainLeft, Speed, MaxSpeed,
        Silhouette, Armor, CritsTaken, Ships, Evasive, OnTarget, Minion, Held, Jumping, Acted, Droid, Jamming,
        Attacked, Position, Wingmen, InFormation, Handling, Defense, ToFinish, PropulsionOut, BrakesOut,
    }
}

keywords! {
    pub enum Situation {
        Round, Allies, Enemies, Range, InRange, WeaponsReady, HasAdvantage, Disadvantaged, CrewStrain, CrewStrainLeft,
        Destiny, Escaping, TargetAstern, Armed, PlotsJump, Fleeing, EnRoute, Hurried, TooFar, MovesNeeded, LetThemCome,
        InTerrain, SafeSpeed, NeedsCrit, GunnersInRange, HasWork, InChase, EnemyDestiny, InRace, ForcedMovement, TargetFlees,
    }
}

keywords! {
    /// Of the check just rolled, or in `react` of the hit about to land.
    pub enum Symbol { Hit, Damage, Ion, CritRoll, InCollision, Successes, Advantage, Triumph, Threat, Despair, Difficulty }
}

impl Situation {
    fn is_truth(self) -> bool {
        use Situation::*;
        !matches!(
            self,
            Round
                | Allies
                | Enemies
                | Range
                | WeaponsReady
                | CrewStrain
                | CrewStrainLeft
                | Destiny
                | EnemyDestiny
                | MovesNeeded
                | SafeSpeed
        )
    }
}

impl Symbol {
    fn is_known_in(self, list: List) -> bool {
        list != List::Script && (list != List::React || self < Self::Successes)
    }
}

impl Stat {
    pub fn is_truth(self) -> bool {
        use Stat::*;
        matches!(self, Evasive | OnTarget | Minion | Held | Jumping | Acted | Droid | Jamming | Attacked | InFormation)
            || matches!(self, PropulsionOut | BrakesOut)
    }
}

/// Of a ship entry or a side that a condition names. The first six are shares of its ships, as they are in results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    Survived,
    Escaped,
    Lost,
    Destroyed,
    Wrecked,
    Disabled,
    ShipsLost,
    AnyLost,
    Arrived,
    #[strum(disabled)]
    Stat(Stat),
}

/// What is read by name, and is the same whoever reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named<W> {
    Ship(W, Property),
    RangeTo(W, W),
    TaskDone(W),
    TaskSuccesses(W),
    /// Of a ship, and then of a rule.
    Counter(W, W),
}

/// What a name in a condition stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Weapon,
    ShipOrSide,
    Task,
    /// A rule that keeps one.
    Counter,
    Rule,
}

/// `W` is a name as it is written, or a number once that has been looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable<W> {
    Stat(Whose, Stat),
    Defense(Whose, Zone),
    Situation(Situation),
    Symbol(Symbol),
    Ammo(W),
    Named(Named<W>),
    Skill(Whose, Skill),
    Characteristic(Whose, Characteristic),
    Counter(Whose, W),
    /// The rule has been started, and lasts.
    Using(Whose, W),
    /// The band between the unit and the place where this entry starts.
    RangeFromStartOf(W),
}

impl<W> Variable<W> {
    /// `None` if one of its names is not found.
    pub fn bind<N>(&self, mut look_up: impl FnMut(Noun, &W) -> Option<N>) -> Option<Variable<N>> {
        Some(match *self {
            Self::Stat(whose, stat) => Variable::Stat(whose, stat),
            Self::Defense(whose, zone) => Variable::Defense(whose, zone),
            Self::Situation(situation) => Variable::Situation(situation),
            Self::Symbol(symbol) => Variable::Symbol(symbol),
            Self::Ammo(ref weapon) => Variable::Ammo(look_up(Noun::Weapon, weapon)?),
            Self::Skill(whose, skill) => Variable::Skill(whose, skill),
            Self::Characteristic(whose, which) => Variable::Characteristic(whose, which),
            Self::Counter(whose, ref rule) => Variable::Counter(whose, look_up(Noun::Counter, rule)?),
            Self::Using(whose, ref rule) => Variable::Using(whose, look_up(Noun::Rule, rule)?),
            Self::RangeFromStartOf(ref ship) => Variable::RangeFromStartOf(look_up(Noun::ShipOrSide, ship)?),
            Self::Named(ref named) => Variable::Named(match named {
                Named::Ship(ship, property) => Named::Ship(look_up(Noun::ShipOrSide, ship)?, *property),
                Named::RangeTo(one, other) => {
                    Named::RangeTo(look_up(Noun::ShipOrSide, one)?, look_up(Noun::ShipOrSide, other)?)
                }
                Named::Counter(ship, rule) => {
                    Named::Counter(look_up(Noun::ShipOrSide, ship)?, look_up(Noun::Counter, rule)?)
                }
                Named::TaskDone(task) => Named::TaskDone(look_up(Noun::Task, task)?),
                Named::TaskSuccesses(task) => Named::TaskSuccesses(look_up(Noun::Task, task)?),
            }),
        })
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Stat(_, stat) | Self::Named(Named::Ship(_, Property::Stat(stat))) if stat.is_truth() => Kind::Truth,
            Self::Named(Named::Ship(_, Property::Stat(_) | Property::ShipsLost)) => Kind::Number,
            Self::Named(Named::Ship(_, Property::AnyLost | Property::Arrived) | Named::TaskDone(_)) => Kind::Truth,
            Self::Named(Named::Ship(..)) => Kind::Share,
            Self::Named(Named::RangeTo(..)) => Kind::Band,
            Self::Situation(situation) if situation.is_truth() => Kind::Truth,
            Self::Symbol(Symbol::Hit | Symbol::Ion | Symbol::InCollision) | Self::Using(..) => Kind::Truth,
            Self::Situation(Situation::Range) => Kind::Band,
            _ => Kind::Number,
        }
    }
}

fn stat(word: &str) -> Option<Stat> {
    match word {
        "armour" => Some(Stat::Armor),
        "defence" => Some(Stat::Defense),
        _ => Stat::from_word(word),
    }
}

fn of_unit(whose: Whose, word: &str) -> Option<Variable<Name>> {
    match word.split_once('.') {
        Some(("defense" | "defence", zone)) => Zone::from_word(zone).map(|zone| Variable::Defense(whose, zone)),
        Some(("counters", rule)) => Some(Variable::Counter(whose, Name::new(rule))),
        Some(("using", rule)) => Some(Variable::Using(whose, Name::new(rule))),
        _ => (stat(word).map(|it| Variable::Stat(whose, it)))
            .or_else(|| Skill::from_word(word).map(|it| Variable::Skill(whose, it)))
            .or_else(|| Characteristic::from_word(word).map(|it| Variable::Characteristic(whose, it))),
    }
}

/// `SHIP.PROPERTY`, `SHIP.range_to.SHIP`, `SHIP.counters.RULE`, `tasks.NAME.done` or `tasks.NAME.successes`.
fn named(token: &Token<'_>) -> Result<Variable<Name>, SyntaxFault> {
    let parts: Vec<&str> = token.text.split('.').collect();
    let is = |part: &str, word: &str| Name::new(part).is(word);
    let named = match parts[..] {
        [tasks, task, what] if is(tasks, "tasks") && is(what, "done") => Some(Named::TaskDone(Name::new(task))),
        [tasks, task, what] if is(tasks, "tasks") && is(what, "successes") => {
            Some(Named::TaskSuccesses(Name::new(task)))
        }
        [ship, counters, rule] if is(counters, "counters") => Some(Named::Counter(Name::new(ship), Name::new(rule))),
        [one, to, other] if is(to, "range_to") => Some(Named::RangeTo(Name::new(one), Name::new(other))),
        [ship, what] => (Property::iter().find(|property| is(what, property.into())))
            .or(stat(what).map(Property::Stat))
            .map(|property| Named::Ship(Name::new(ship), property)),
        _ => None,
    };
    named.map(Variable::Named).ok_or_else(|| {
        let known = Property::iter().map(<&str>::from).chain(Stat::words().iter().copied());
        let help = match parts[..] {
            [tasks, ..] if is(tasks, "tasks") => Some("write `tasks.NAME.done` or `tasks.NAME.successes`".to_owned()),
            [ship, what] => closest(what, known).map(|known| format!("did you mean `{ship}.{known}`?")),
            _ => None,
        };
        token
            .unknown("variable")
            .help(help.unwrap_or("name a ship and what to read, as in `transport.disabled`".to_owned()))
    })
}

/// The words of a condition that is nobody's own, such as `wins_if`.
pub struct ObjectiveScope;

impl Vocabulary for ObjectiveScope {
    type Variable = Variable<Name>;

    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Variable<Name>>, Kind), SyntaxFault> {
        if let Some(band) = Range::called(word) {
            return Ok((Expression::Constant((band as u8).into()), Kind::Band));
        }
        let is_round = word == Situation::Round.word();
        let variable = if is_round { Variable::Situation(Situation::Round) } else { named(token)? };
        let kind = variable.kind();
        Ok((Expression::Variable(variable), kind))
    }
}

impl Scope<'_> {
    fn known_words(&self) -> Vec<String> {
        let defenses = Zone::all().map(|zone| format!("defense.{zone}"));
        let of_unit: Vec<String> = [Stat::words(), Skill::words(), Characteristic::words()]
            .concat()
            .into_iter()
            .map(String::from)
            .chain(defenses)
            .collect();
        let of_target = of_unit.iter().map(|word| format!("target.{word}"));
        let plain = [Situation::words(), Symbol::words(), Range::words()].concat().into_iter().map(String::from);
        let params = self.params.iter().map(|(name, _)| format!("params.{name}"));
        of_unit.iter().cloned().chain(plain).chain(of_target).chain(params).collect()
    }

    /// Whose figure it is, and which.
    fn owner<'w>(&self, word: &'w str) -> Option<(Whose, &'w str)> {
        let (first, rest) = word.split_once('.')?;
        let is_defending = self.rule.filter(|rule| !rule.ship_names.contains(&first)).map(|rule| rule.is_defending);
        match (first, is_defending) {
            ("target", _) | ("attacker", Some(true)) | ("defender", Some(false)) => Some((Whose::Target, rest)),
            ("attacker" | "defender", Some(_)) => Some((Whose::Own, rest)),
            _ => None,
        }
    }

    fn unknown(&self, word: &str, token: &Token<'_>) -> SyntaxFault {
        let known = self.known_words();
        let is_a_term = |text: &str| text.parse::<f64>().is_ok() || known.iter().any(|it| it == text);
        let help = match closest(word, &known) {
            _ if token.text.split_once('-').is_some_and(|(_, rest)| is_a_term(rest)) => {
                Some("to subtract, put spaces around the `-`".to_owned())
            }
            Some(known) => Some(format!("did you mean `{known}`?")),
            None if word.starts_with("params.") => Some("give it a value in `params`".to_owned()),
            None => None,
        };
        token.unknown("variable").help(help)
    }
}

impl Vocabulary for Scope<'_> {
    type Variable = Variable<Name>;

    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Variable<Name>>, Kind), SyntaxFault> {
        if let Some(band) = Range::called(word) {
            return Ok((Expression::Constant((band as u8).into()), Kind::Band));
        }
        let (whose, figure) = self.owner(word).unwrap_or((Whose::Own, word));
        let variable = match word.split_once('.') {
            None if let Some(RuleScope { rank, .. }) = self.rule.filter(|_| word == "rank") => {
                return Ok((Expression::Constant(rank.into()), Kind::Number));
            }
            _ if let Some(rule) = self.rule.filter(|_| figure == "counter") => {
                Some(Variable::Counter(whose, rule.name.clone()))
            }
            _ if figure != word => of_unit(whose, figure),
            Some(("params", name)) => {
                let param = self.params.iter().find(|(param, _)| param.is(name));
                let (_, value) = param.ok_or_else(|| self.unknown(word, token))?;
                return Ok((Expression::Constant(*value), Kind::Number));
            }
            Some(("ammo", _)) => token.text.split_once('.').map(|(_, weapon)| Variable::Ammo(Name::new(weapon))),
            Some((first, _)) if !["defense", "defence", "counters", "using"].contains(&first) => Some(named(token)?),
            _ => of_unit(Whose::Own, word)
                .or_else(|| Situation::from_word(word).map(Variable::Situation))
                .or_else(|| Symbol::from_word(word).map(Variable::Symbol)),
        };
        let only_in = |lists| token.fault(SyntaxError::WrongList { word: token.text.to_owned(), lists });
        match (variable.ok_or_else(|| self.unknown(word, token))?, self.list) {
            (Variable::Symbol(Symbol::Difficulty), _) if self.rule.is_none() => {
                Err(only_in("a rule that changes checks"))
            }
            (Variable::Symbol(Symbol::CritRoll | Symbol::InCollision), _) if self.rule.is_none() => {
                Err(only_in("a rule that changes Critical Hits"))
            }
            (Variable::Symbol(symbol), list) if self.rule.is_some() && !symbol.is_known_in(list) => {
                Err(only_in(if symbol >= Symbol::Successes {
                    "a rule at a check"
                } else {
                    "a rule at a check or a hit"
                }))
            }
            (Variable::Symbol(Symbol::Hit | Symbol::Damage | Symbol::Ion), List::Script) => {
                Err(only_in("`spend`, `threat` and `react`"))
            }
            (Variable::Symbol(symbol), list) if !symbol.is_known_in(list) => Err(only_in("`spend` and `threat`")),
            (variable, _) => {
                let kind = variable.kind();
                Ok((Expression::Variable(variable), kind))
            }
        }
    }
}
