//! One line of a policy: `[PREFIX] VERB [ARGUMENT] [if CONDITION]`.

use super::condition::parse_tokens;
use super::{Argument, Expression, SyntaxError, SyntaxFault, Token, Variable, Verb, tokenize};
use crate::rules::{Keyword, keywords};
use crate::text::{Name, Place, closest, hint, quoted_list};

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

/// The line that ends a script by handing the rest of the turn to the expert.
pub const EXPERT: &str = "expert";

/// A line without its comment, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineText {
    pub text: String,
    pub place: Place,
}

impl LineText {
    pub fn without_condition(&self) -> &str {
        let condition = tokenize(&self.text).unwrap_or_default().into_iter().find(|token| token.is("if"));
        condition.map_or(&self.text, |token| self.text[..token.span.start].trim_end())
    }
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
    pub argument: Argument,
    /// In place of the argument, until the line is bound to a ship.
    pub weapon: Option<Name>,
    /// The same, for what `use` or `work` names.
    pub name: Option<Name>,
    /// It is written with a verb that is short for `use`, and so cannot mean a talent of the same name.
    pub is_for_house_rule: bool,
    pub condition: Expression<Variable<Name>>,
    pub written: LineText,
    /// It is left out, without a warning, for a crew member who can never use it.
    pub is_optional: bool,
}

/// What the words of a line depend on: its list, and its policy's `params`.
pub struct Scope<'p> {
    pub list: List,
    pub params: &'p [(Name, f64)],
    pub rule: Option<RuleScope<'p>>,
}

/// The same, for the conditions and amounts of a special rule.
#[derive(Clone, Copy)]
pub struct RuleScope<'r> {
    pub name: &'r Name,
    pub rank: u8,
    /// It is read for an attack on the ship, so the `attacker` is the target.
    pub is_defending: bool,
    /// Those of `attacker` and `defender` that the scenario uses as names.
    pub ship_names: &'r [&'r str],
}

/// The verbs that are short for `use` and a stock house rule.
pub const SHORT_FOR_USE: [(List, &str, &str); 4] = [
    (List::Script, "brace", "brace"),
    (List::Spend, "recover", "recover_strain"),
    (List::React, "snap_roll", "snap_roll"),
    (List::React, "brace", "braced"),
];

impl<V: Verb> Line<V> {
    /// The verb and its word, as in `damage_control hull`.
    pub fn command(&self) -> String {
        [Some(self.verb.word()), self.argument.word()].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Fails with the fault of the verb, that of the condition, or both.
    pub fn parse(written: &LineText, params: &[(Name, f64)]) -> Result<Self, Vec<SyntaxFault>> {
        let tokens = tokenize(&written.text).map_err(|fault| vec![fault])?;
        let condition = match tokens.iter().position(|token| token.is("if")) {
            Some(at) => parse_tokens(&tokens[at + 1..], &Scope { list: V::LIST, params, rule: None }),
            None => Ok(Expression::ALWAYS),
        };
        match (parse_command(&tokens), condition) {
            (Ok((prefix, verb, argument, name)), Ok(condition)) => {
                let (name, weapon) = if V::takes_a_name(verb) { (name, None) } else { (None, name) };
                Ok(Self {
                    prefix,
                    verb,
                    argument,
                    weapon,
                    name,
                    is_for_house_rule: short_for::<V>(&tokens[usize::from(prefix.is_some())]).is_some(),
                    condition,
                    written: written.clone(),
                    is_optional: false,
                })
            }
            (command, condition) => Err(command.err().into_iter().chain(condition.err()).collect()),
        }
    }
}

fn short_for<V: Verb>(verb: &Token<'_>) -> Option<&'static str> {
    SHORT_FOR_USE.into_iter().find(|&(list, short, _)| list == V::LIST && verb.is(short)).map(|(.., rule)| rule)
}

fn ends_command(token: &Token<'_>) -> bool {
    token.is_end() || token.is("if")
}

/// `tokens` end in an end token, which is never stepped past.
fn parse_command<V: Verb>(tokens: &[Token<'_>]) -> Result<(Option<Prefix>, V, Argument, Option<Name>), SyntaxFault> {
    let prefix = Prefix::from_word(tokens[0].text);
    let at = usize::from(prefix.is_some());
    let word = &tokens[at];
    if ends_command(word) {
        return Err(word.unexpected("a verb"));
    }
    let short_for = short_for::<V>(word);
    let is_it = |verb: &V| if short_for.is_some() { verb.word() == "use" } else { word.is(verb.word()) };
    let verb = V::written().find(is_it).ok_or_else(|| unknown_verb::<V>(word))?;
    let given = Some(&tokens[at + 1]).filter(|token| !ends_command(token));
    let takes = if short_for.is_some() { Argument::NOTHING } else { verb.takes() };
    let (argument, weapon) = parse_argument(takes, given, &tokens[at + 1])?;
    let weapon = weapon.or(short_for.map(Name::new));
    if given.is_some() && !ends_command(&tokens[at + 2]) {
        return Err(tokens[at + 2].unexpected("`if` or the end of the line"));
    }
    match prefix {
        Some(prefix) if !verb.takes_prefix(prefix) => {
            let needs = if prefix == Prefix::MasterPilot { "an action" } else { "a maneuver" };
            Err(tokens[0].fault(SyntaxError::WrongPrefix { prefix: prefix.word(), needs, verb: word.text.to_owned() }))
        }
        _ => Ok((prefix, verb, argument, weapon)),
    }
}

/// `next` is the token after the verb, which is `given` unless it ends the command.
fn parse_argument(
    takes: &[Argument],
    given: Option<&Token<'_>>,
    next: &Token<'_>,
) -> Result<(Argument, Option<Name>), SyntaxFault> {
    let words: Vec<&str> = takes.iter().filter_map(|argument| argument.word()).collect();
    let Some(given) = given else {
        let missing = || match &words[..] {
            [] => next.unexpected("a name"),
            _ => next.unexpected("an argument").help(format!("the choices are {}", quoted_list(&words))),
        };
        return takes.contains(&Argument::None).then_some((Argument::None, None)).ok_or_else(missing);
    };
    match takes.iter().find(|argument| argument.word().is_some_and(|word| given.is(word))) {
        Some(&argument) => Ok((argument, None)),
        None if takes.contains(&Argument::ANY_WEAPON)
            || matches!(takes, [Argument::SpecialRule(_) | Argument::Task(_), ..]) =>
        {
            Ok((Argument::None, Some(Name::new(given.text))))
        }
        None if words.is_empty() => Err(given.unexpected("`if` or the end of the line")),
        None => Err(given.unknown("argument").help(hint(given.text, &words))),
    }
}

fn unknown_verb<V: Verb>(word: &Token<'_>) -> SyntaxFault {
    let own: Vec<&str> = V::written().map(Keyword::word).collect();
    let prefix = closest(word.text, Prefix::words()).filter(|_| V::LIST == List::Script);
    let help = match (V::list_of(word.text), prefix) {
        _ if word.is(EXPERT) => Some(format!("`{EXPERT}` stands alone, as the last line of `script`")),
        (Some(list), _) => Some(format!("it belongs in the `{list}` list")),
        (None, Some(prefix)) if closest(word.text, &own).is_none() => Some(format!("did you mean `{prefix}`?")),
        _ => hint(word.text, own),
    };
    word.unknown("verb").help(help)
}
