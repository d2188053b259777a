//! What a policy's conditions can ask about.

use super::{Expression, Kind, List, Reading, SyntaxError, SyntaxFault, Token, Vocabulary};
use crate::rules::{Keyword, Range, Zone, keywords};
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
    }
}

keywords! {
    pub enum Situation {
        Round, Allies, Enemies, Range, InRange, WeaponsReady, HasAdvantage, Disadvantaged, CrewStrain, CrewStrainLeft,
        Destiny, Escaping,
    }
}

keywords! {
    /// Of the check just rolled, or in `react` of the hit about to land.
    pub enum Symbol { Hit, Damage, Ion, Successes, Advantage, Triumph, Threat, Despair }
}

/// `W` names a weapon: by name as written, by number once bound to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable<W> {
    Stat(Whose, Stat),
    Defense(Whose, Zone),
    Situation(Situation),
    Symbol(Symbol),
    Ammo(W),
}

impl<W> Variable<W> {
    /// `None` if the ship has no such weapon.
    pub fn with_weapon<N>(&self, look_up: impl FnOnce(&W) -> Option<N>) -> Option<Variable<N>> {
        Some(match *self {
            Self::Stat(whose, stat) => Variable::Stat(whose, stat),
            Self::Defense(whose, zone) => Variable::Defense(whose, zone),
            Self::Situation(situation) => Variable::Situation(situation),
            Self::Symbol(symbol) => Variable::Symbol(symbol),
            Self::Ammo(ref weapon) => Variable::Ammo(look_up(weapon)?),
        })
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Stat(_, Stat::Evasive | Stat::OnTarget | Stat::Minion | Stat::Held | Stat::Jumping)
            | Self::Stat(_, Stat::Acted | Stat::Droid | Stat::Jamming)
            | Self::Situation(
                Situation::InRange | Situation::HasAdvantage | Situation::Disadvantaged | Situation::Escaping,
            )
            | Self::Symbol(Symbol::Hit | Symbol::Ion) => Kind::Truth,
            Self::Situation(Situation::Range) => Kind::Band,
            _ => Kind::Number,
        }
    }
}

fn of_unit(whose: Whose, word: &str) -> Option<Variable<Name>> {
    match word.split_once('.') {
        Some(("defense" | "defence", zone)) => Zone::from_word(zone).map(|zone| Variable::Defense(whose, zone)),
        None if word == "armour" => Some(Variable::Stat(whose, Stat::Armor)),
        _ => Stat::from_word(word).map(|stat| Variable::Stat(whose, stat)),
    }
}

impl Reading<'_> {
    fn known_words(&self) -> Vec<String> {
        let defenses = Zone::all().map(|zone| format!("defense.{zone}"));
        let of_unit: Vec<String> = Stat::words().iter().map(|&word| word.to_owned()).chain(defenses).collect();
        let of_target = of_unit.iter().map(|word| format!("target.{word}"));
        let plain = [Situation::words(), Symbol::words(), Range::words()].concat().into_iter().map(String::from);
        let params = self.params.iter().map(|(name, _)| format!("params.{name}"));
        of_unit.iter().cloned().chain(plain).chain(of_target).chain(params).collect()
    }

    fn unknown(&self, word: &str, token: &Token<'_>) -> SyntaxFault {
        let help = match closest(word, self.known_words()) {
            _ if token.text.split_once('-').is_some_and(|(_, rest)| rest.parse::<f64>().is_ok()) => {
                Some("to subtract, put spaces around the `-`".to_owned())
            }
            Some(known) => Some(format!("did you mean `{known}`?")),
            None if word.starts_with("params.") => Some("give it a value in the policy's `params`".to_owned()),
            None => None,
        };
        token.unknown("variable").help(help)
    }
}

impl Vocabulary for Reading<'_> {
    type Variable = Variable<Name>;

    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Variable<Name>>, Kind), SyntaxFault> {
        if let Some(band) = Range::from_word(word) {
            return Ok((Expression::Constant((band as u8).into()), Kind::Band));
        }
        let variable = match word.split_once('.') {
            Some(("params", name)) => {
                let param = self.params.iter().find(|(param, _)| param.is(name));
                let (_, value) = param.ok_or_else(|| self.unknown(word, token))?;
                return Ok((Expression::Constant(*value), Kind::Number));
            }
            Some(("ammo", _)) => token.text.split_once('.').map(|(_, weapon)| Variable::Ammo(Name::new(weapon))),
            Some(("target", stat)) => of_unit(Whose::Target, stat),
            _ => of_unit(Whose::Own, word)
                .or_else(|| Situation::from_word(word).map(Variable::Situation))
                .or_else(|| Symbol::from_word(word).map(Variable::Symbol)),
        };
        let only_in = |lists| token.fault(SyntaxError::WrongList { word: token.text.to_owned(), lists });
        match (variable.ok_or_else(|| self.unknown(word, token))?, self.list) {
            (Variable::Symbol(Symbol::Hit | Symbol::Damage | Symbol::Ion), List::Script) => {
                Err(only_in("`spend`, `threat` and `react`"))
            }
            (Variable::Symbol(symbol), List::Script | List::React) if symbol >= Symbol::Successes => {
                Err(only_in("`spend` and `threat`"))
            }
            (variable, _) => {
                let kind = variable.kind();
                Ok((Expression::Variable(variable), kind))
            }
        }
    }
}
