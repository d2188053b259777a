//! One line of a policy: `[PREFIX] VERB [ARGUMENT] [if CONDITION]`.

use super::condition::parse_tokens;
use super::{
    Argument, Expression, React, Spend, Step, SyntaxError, SyntaxFault, Threat, Token, Variable, Verb, tokenize,
};
use crate::rules::{Keyword, keywords};
use crate::text::{Name, Place, closest, fold, hint, quoted_list};

keywords! {
    /// The lists that a crew member reads.
    pub enum List { Script, Spend, Threat, React }
}

keywords! {
    /// How a line pays when the usual way is gone.
    pub enum Prefix {
        /// A second maneuver, for crew strain.
        Push,
        /// A second maneuver, for the action.
        Trade,
        /// An action as a maneuver, for crew strain.
        MasterPilot,
    }
}

/// A line without its comment, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineText {
    pub text: String,
    pub place: Place,
}

/// The lines of the string `text`, which was read from `place`, without comments and blank lines.
pub fn split_lines(text: &str, place: &Place) -> Vec<LineText> {
    let mut rest = place.clone();
    let mut lines = Vec::new();
    for whole in text.lines() {
        let found = rest.find(whole);
        if let Some(found) = &found {
            rest = rest.at(found.span.end..rest.span.end);
        }
        let text = whole.split('#').next().unwrap_or_default().trim();
        if !text.is_empty() {
            let place = found.and_then(|found| found.find(text)).unwrap_or_else(|| place.clone());
            lines.push(LineText { text: text.to_owned(), place });
        }
    }
    lines
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line<V> {
    pub prefix: Option<Prefix>,
    pub verb: V,
    pub weapon: Option<Name>,
    pub condition: Expression<Variable<Name>>,
    pub written: LineText,
}

/// What the words of a line depend on: its list, and its policy's `params`.
pub struct Reading<'p> {
    pub list: List,
    pub params: &'p [(Name, f64)],
}

impl<V: Verb> Line<V> {
    /// Fails with the fault of the verb, that of the condition, or both.
    pub fn parse(written: &LineText, params: &[(Name, f64)]) -> Result<Self, Vec<SyntaxFault>> {
        let tokens = tokenize(&written.text).map_err(|fault| vec![fault])?;
        let condition = match tokens.iter().position(|token| token.is("if")) {
            Some(at) => parse_tokens(&tokens[at + 1..], &Reading { list: V::LIST, params }),
            None => Ok(Expression::ALWAYS),
        };
        match (parse_command(&tokens), condition) {
            (Ok((prefix, verb, weapon)), Ok(condition)) => {
                Ok(Self { prefix, verb, weapon, condition, written: written.clone() })
            }
            (command, condition) => Err(command.err().into_iter().chain(condition.err()).collect()),
        }
    }
}

fn ends_command(token: &Token<'_>) -> bool {
    token.is_end() || token.is("if")
}

/// `tokens` end in an end token, which is never stepped past.
fn parse_command<V: Verb>(tokens: &[Token<'_>]) -> Result<(Option<Prefix>, V, Option<Name>), SyntaxFault> {
    let prefix = Prefix::from_word(tokens[0].text);
    let at = usize::from(prefix.is_some());
    let word = &tokens[at];
    if ends_command(word) {
        return Err(word.unexpected("a verb"));
    }
    let (_, takes) = V::verbs().into_iter().find(|(verb, _)| word.is(verb)).ok_or_else(|| unknown_verb::<V>(word))?;
    let argument = Some(&tokens[at + 1]).filter(|token| !ends_command(token));
    let (verb, weapon) = match (takes, argument) {
        (Argument::Nothing(verb), None) => (verb, None),
        (Argument::Nothing(_), Some(extra)) => return Err(extra.unexpected("`if` or the end of the line")),
        (Argument::Weapon(verb), name) => (verb, name.map(|name| Name::new(name.text))),
        (Argument::Word(choices, _), Some(choice)) if !choices.iter().any(|known| choice.is(known)) => {
            return Err(choice.unknown("argument").help(hint(choice.text, choices)));
        }
        (Argument::Word(choices, meaning), choice) => {
            let missing =
                || tokens[at + 1].unexpected("an argument").help(format!("the choices are {}", quoted_list(choices)));
            (meaning(choice.map(|choice| choice.text)).ok_or_else(missing)?, None)
        }
    };
    if argument.is_some() && !ends_command(&tokens[at + 2]) {
        return Err(tokens[at + 2].unexpected("`if` or the end of the line"));
    }
    let needs = match (prefix, verb.step()) {
        (None, _)
        | (Some(Prefix::Push | Prefix::Trade), Some(Step::Maneuver(_)))
        | (Some(Prefix::MasterPilot), Some(Step::Action(_))) => return Ok((prefix, verb, weapon)),
        (Some(Prefix::MasterPilot), _) => "an action",
        (Some(_), _) => "a maneuver",
    };
    let prefix = prefix.map_or("", Keyword::word);
    Err(tokens[0].fault(SyntaxError::WrongPrefix { prefix, needs, verb: word.text.to_owned() }))
}

fn unknown_verb<V: Verb>(word: &Token<'_>) -> SyntaxFault {
    fn names<V: Verb>() -> (List, Vec<&'static str>) {
        (V::LIST, V::verbs().into_iter().map(|(name, _)| name).collect())
    }
    let lists = [names::<Step>(), names::<Spend>(), names::<Threat>(), names::<React>()];
    let home = lists.iter().find(|(_, verbs)| verbs.iter().any(|verb| fold(verb) == fold(word.text)));
    let prefix = closest(word.text, Prefix::words()).filter(|_| V::LIST == List::Script);
    let own = names::<V>().1;
    let help = match (home, prefix) {
        (Some((list, _)), _) => Some(format!("it belongs in the `{list}` list")),
        (None, Some(prefix)) if closest(word.text, &own).is_none() => Some(format!("did you mean `{prefix}`?")),
        _ => hint(word.text, own),
    };
    word.unknown("verb").help(help)
}
