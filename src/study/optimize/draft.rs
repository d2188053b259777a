//! A policy as words that can be edited, and the encounter in which a crew member follows it.

use std::fmt;
use std::sync::Arc;

use crate::engine::{self, Step, Time};
use crate::policy::{Line, LineText, List, Prefix, Token, Verb, tokenize};
use crate::rules::{Component, Keyword};
use crate::scenario::{Crew, Encounter, Policy, Scenario, Ship, Targeting};
use crate::study::leading_seat;
use crate::text::{Place, fold};

/// One line of a policy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub prefix: Option<&'static str>,
    /// The verb and its argument.
    pub command: String,
    /// All must hold.
    pub tests: Vec<String>,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prefix.iter().try_for_each(|prefix| write!(f, "{prefix} "))?;
        f.write_str(&self.command)?;
        if self.tests.is_empty() { Ok(()) } else { write!(f, " if {}", self.tests.join(" and ")) }
    }
}

impl Rule {
    pub fn plain(command: &str) -> Self {
        Self { prefix: None, command: command.to_owned(), tests: Vec::new() }
    }

    /// Without these a policy would be no use at another range, or with another weapon. They do not count as complexity.
    pub fn basics() -> [Self; 2] {
        [Self { tests: vec!["not in_range".to_owned()], ..Self::plain("close_in") }, Self::plain("attack")]
    }

    /// Any `params` are written out as their numbers.
    fn of<V>(line: &Line<V>, params: Option<&toml::Table>) -> Self {
        let tokens = tokenize(&line.written.text).unwrap_or_default();
        let word = |token: &Token<'_>| {
            let mut params = params.into_iter().flatten();
            let param = params.find(|(name, _)| fold(token.text) == format!("params.{}", fold(name)));
            param.map_or_else(|| token.text.to_owned(), |(_, number)| number.to_string())
        };
        let words: Vec<_> = tokens.iter().filter(|token| !token.is_end()).map(word).collect();
        let mut parts = words[usize::from(line.prefix.is_some())..].splitn(2, |word| fold(word) == "if");
        let (command, condition) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let join = |words: &[String]| words.join(" ").replace("( ", "(").replace(" )", ")");
        let tests = match condition {
            [] => Vec::new(),
            _ if tokens.iter().any(|token| token.is("or")) => vec![format!("({})", join(condition))],
            _ if tokens.iter().any(|token| token.is("(")) => vec![join(condition)],
            _ => condition.split(|word| fold(word) == "and").map(join).collect(),
        };
        Self { prefix: line.prefix.map(Prefix::word), command: join(command), tests }
    }

    pub fn parse<V: Verb>(&self) -> Option<Line<V>> {
        let text = self.to_string();
        Line::parse(&LineText { place: Place::whole("optimize", &text), text }, &[]).ok()
    }

    pub fn is_maneuver(&self) -> bool {
        Self::plain(&self.command).parse::<Step>().is_some_and(|line| line.verb.time() == Time::Maneuver)
    }

    pub fn flees(&self) -> bool {
        ["withdraw", "jump"].contains(&fold(&self.command).as_str())
    }

    /// How much a player has to remember: 1 for the line, 1 for each test, and a half for a prefix.
    fn complexity(&self) -> f64 {
        let bare = Self { prefix: None, ..self.clone() };
        let words = if Self::basics().contains(&bare) { 0 } else { 1 + self.tests.len() };
        words as f64 + if self.prefix.is_some() { 0.5 } else { 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub target: Targeting,
    pub presses_on: bool,
    pub gunners_first: bool,
    pub component: Component,
    pub script: Vec<Rule>,
    pub spend: Vec<Rule>,
    pub react: Vec<Rule>,
}

impl Draft {
    pub fn list(&self, list: List) -> &Vec<Rule> {
        match list {
            List::Script => &self.script,
            List::Spend => &self.spend,
            List::Threat | List::React => &self.react,
        }
    }

    pub fn edited(&self, list: List, edit: impl FnOnce(&mut Vec<Rule>)) -> Self {
        let mut draft = self.clone();
        edit(match list {
            List::Script => &mut draft.script,
            List::Spend => &mut draft.spend,
            List::Threat | List::React => &mut draft.react,
        });
        draft
    }

    pub fn without(&self, list: List, index: usize) -> Self {
        self.edited(list, |rules| drop(rules.remove(index)))
    }

    /// The lines that the search may change, each with its place in its list.
    pub fn lines(&self) -> impl Iterator<Item = (List, usize, &Rule)> {
        let of = |list| self.list(list).iter().enumerate().map(move |(index, rule)| (list, index, rule));
        of(List::Script).chain(of(List::Spend))
    }

    pub fn flees(&self) -> bool {
        self.script.iter().any(Rule::flees)
    }

    pub fn without_fleeing(&self) -> Self {
        self.edited(List::Script, |rules| rules.retain(|rule| !rule.flees()))
    }

    /// With a `basic` line added, unless the script has its command already. If it is not `wanted`, without it.
    pub fn with_basic(&self, basic: &Rule, wanted: bool) -> Self {
        // A script that withdraws closes in only with a maneuver that it has no other use for.
        let comes_first = basic.is_maneuver() && !self.flees();
        self.edited(List::Script, |rules| {
            if !wanted {
                rules.retain(|rule| rule != basic);
            } else if rules.iter().all(|rule| rule.command != basic.command) {
                rules.insert(if comes_first { 0 } else { rules.len() }, basic.clone());
            }
        })
    }

    pub fn complexity(&self) -> f64 {
        let choices = [self.target != Targeting::Sticky, self.presses_on, self.component != Component::default()];
        self.lines().map(|(_, _, rule)| rule.complexity()).sum::<f64>() + choices.map(f64::from).iter().sum::<f64>()
    }

    /// Defaults are left out.
    pub fn to_table(&self, encounter: &Encounter) -> toml::Table {
        let target: Option<toml::Value> = match &self.target {
            Targeting::Sticky => None,
            Targeting::Best => Some("best".into()),
            Targeting::Weakest => Some("weakest".into()),
            Targeting::Strongest => Some("strongest".into()),
            Targeting::Nearest => Some("nearest".into()),
            Targeting::Random => Some("random".into()),
            Targeting::Listed(entries) => {
                Some(entries.iter().map(|&entry| encounter.ships[entry].name.as_str()).collect::<Vec<_>>().into())
            }
        };
        let texts = |rules: &[Rule]| toml::Value::from(rules.iter().map(Rule::to_string).collect::<Vec<_>>());
        let keys = [
            ("target", target),
            ("press_on", self.presses_on.then_some(true.into())),
            ("gunners_first", self.gunners_first.then_some(true.into())),
            ("component", (self.component != Component::default()).then(|| self.component.word().into())),
            ("script", Some(texts(&self.script))),
            ("spend", Some(texts(&self.spend))),
            ("react", (!self.react.is_empty()).then(|| texts(&self.react))),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }

    /// The script is written as a multi-line string. No line that parses holds a quote or a backslash.
    pub fn to_toml(&self, name: &str, encounter: &Encounter) -> String {
        let script: String = self.script.iter().map(|rule| format!("{rule}\n")).collect();
        let pair = |(key, value): (String, toml::Value)| match key.as_str() {
            "script" => format!("script = \"\"\"\n{script}\"\"\"\n"),
            _ => format!("{key} = {value}\n"),
        };
        format!("[policies.{name}]\n{}", self.to_table(encounter).into_iter().map(pair).collect::<String>())
    }
}

/// The crew member whose policy is drafted. One of a battery stands for the crews of all the ship's batteries.
#[derive(Clone, Copy)]
pub struct PolicyOwner<'e> {
    pub encounter: &'e Encounter,
    pub entry: usize,
    pub seat: usize,
    pub may_flee: bool,
}

impl<'e> PolicyOwner<'e> {
    pub fn ship(&self) -> &'e Ship {
        &self.encounter.ships[self.entry]
    }

    pub fn crew(&self) -> &'e Crew {
        &self.ship().crew[self.seat]
    }

    /// Whether the crew member has the talent, weapon or house rule that it needs.
    pub fn allows<V: engine::Rule>(&self, rule: &Rule) -> bool {
        let seat = self.encounter.seat(self.ship(), self.crew());
        rule.parse::<V>().is_some_and(|line| seat.lack(&line).is_none())
    }

    /// Whether the crew member could have a use for one of [`Rule::basics`].
    pub fn needs(&self, basic: &Rule) -> bool {
        !self.crew().mans.is_empty() && (self.seat == 0 || !basic.is_maneuver())
    }

    /// The draft, pressing on to each enemy that the side's objective hangs on.
    pub fn pressing_on(&self, draft: &Draft) -> Vec<Draft> {
        let (ships, side) = (&self.encounter.ships, self.ship().side);
        let objectives = (0..ships.len()).filter(|&it| ships[it].side != side && self.encounter.is_objective(it, side));
        objectives.map(|it| Draft { target: Targeting::Listed(vec![it]), presses_on: true, ..draft.clone() }).collect()
    }

    /// The crew member's policy in a version of the scenario, without the lines that they can never use.
    pub fn draft_of(&self, scenario: &Scenario) -> Draft {
        let policy = &scenario.encounter().ships[self.entry].crew[self.seat].policy;
        let resolved = toml::Value::try_from(scenario.resolved()).ok();
        let params = (|| resolved.as_ref()?.get("policies")?.get(policy.name.as_str())?.get("params")?.as_table())();
        Draft {
            target: policy.target.clone(),
            presses_on: policy.presses_on,
            gunners_first: policy.gunners_first && self.ship().has_gunners(),
            component: policy.component,
            script: self.rules(policy.own(&policy.script), params),
            spend: self.rules(policy.own(&policy.spend), params),
            react: self.rules(policy.own(&policy.react), params),
        }
    }

    fn rules<V: engine::Rule>(&self, lines: &[Line<V>], params: Option<&toml::Table>) -> Vec<Rule> {
        lines.iter().map(|line| Rule::of(line, params)).filter(|rule| self.allows::<V>(rule)).collect()
    }

    /// The encounter with the draft in use. This skips the loader, which would take longer than the draft's first fights.
    pub fn build(&self, draft: &Draft) -> Encounter {
        fn lines<V: Verb>(rules: &[Rule]) -> Vec<Line<V>> {
            rules.iter().filter_map(Rule::parse).collect()
        }
        let mut encounter = self.encounter.clone();
        let policy = Arc::new(Policy {
            name: self.crew().policy.name.clone(),
            target: draft.target.clone(),
            presses_on: draft.presses_on,
            gunners_first: draft.gunners_first,
            component: draft.component,
            script: lines(&draft.script),
            spend: lines(&draft.spend),
            react: lines(&draft.react),
            expert: None,
        });
        let (ship, lead) = (self.ship(), leading_seat(self.ship(), self.seat));
        for seat in (0..ship.crew.len()).filter(|&seat| leading_seat(ship, seat) == lead) {
            encounter.ships[self.entry].crew[seat].policy = policy.clone();
        }
        encounter.number_verbs();
        encounter
    }
}
