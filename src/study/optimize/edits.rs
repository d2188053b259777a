//! The policies that are one edit away from a draft.

use indexmap::IndexSet;

use super::draft::{Draft, PolicyOwner, Rule};
use crate::engine::{Spend, Step};
use crate::policy::{List, Prefix, Verb};
use crate::rules::{Component, Keyword, Talent};
use crate::scenario::{Ship, Targeting};

/// No edit makes a list, or a condition, longer than a player can keep in mind.
const MAX_SCRIPT: usize = 9;
const MAX_SPEND: usize = 6;
const MAX_TESTS: usize = 2;

/// The commands and conditions that one crew member's drafts may use.
pub struct Vocabulary<'e> {
    owner: PolicyOwner<'e>,
    pub commands: Vec<Rule>,
    spends: Vec<Rule>,
    /// Conditions that a line may have when it is first added.
    triggers: Vec<String>,
    /// Further conditions, which are only added to existing lines.
    tests: Vec<String>,
}

fn commands(owner: &PolicyOwner<'_>) -> Vec<Rule> {
    let weapons: IndexSet<_> = owner.crew().mans.iter().map(|&it| owner.ship().weapon(it).name.as_str()).collect();
    let spell = |verb: Step| -> Vec<String> {
        let arguments: Vec<&str> = match verb {
            Step::Attack if weapons.len() > 1 => weapons.iter().copied().collect(),
            Step::Work => owner.encounter.tasks.iter().map(|task| task.name.as_str()).collect(),
            _ => verb.takes().iter().filter_map(|argument| argument.word()).collect(),
        };
        [verb.to_string()].into_iter().chain(arguments.iter().map(|argument| format!("{verb} {argument}"))).collect()
    };
    let rules = Step::written().flat_map(spell).map(|command| Rule::plain(&command));
    rules.filter(|rule| owner.allows::<Step>(rule) && (owner.may_flee || !rule.flees())).collect()
}

impl<'e> Vocabulary<'e> {
    pub fn new(owner: PolicyOwner<'e>) -> Self {
        let ship = owner.ship();
        let enemies: Vec<&Ship> = owner.encounter.ships.iter().filter(|other| other.side != ship.side).collect();
        let half = |ship: &Ship| ship.class.hull_trauma_threshold / 2;
        let hull = half(ship);
        let own = |tests: &[&str]| tests.iter().map(|&test| test.to_owned()).collect::<Vec<_>>();

        let mut triggers = own(&["round == 1", "not in_range", "not evasive", "not has_advantage", "disadvantaged"]);
        triggers.extend([format!("hull_left <= {hull}"), "system_strain_pct >= 50".to_owned()]);
        let mut tests =
            own(&["in_range", "round > 1", "range > close", "range == close", "not on_target", "speed < 3"]);
        tests.extend(own(&["has_advantage", "crew_strain_left >= 6", "system_strain_left >= 4"]));
        tests.push(format!("hull_left > {hull}"));
        for hull in enemies.iter().map(|enemy| half(enemy)).collect::<IndexSet<_>>().into_iter().take(2) {
            triggers.push(format!("target.hull_left <= {hull}"));
            tests.push(format!("target.hull_left > {hull}"));
        }
        if enemies.iter().map(|enemy| enemy.count).sum::<u16>() > 1 {
            triggers.extend(own(&["enemies == 1", "enemies > 1"]));
        }
        if enemies.iter().any(|enemy| enemy.is_minion() != enemies[0].is_minion()) {
            triggers.extend(own(&["target.minion", "not target.minion"]));
        }
        let spends = Spend::words().iter().map(|word| Rule::plain(word)).filter(|it| owner.allows::<Spend>(it));
        Self { commands: commands(&owner), spends: spends.collect(), triggers, tests, owner }
    }

    fn can_push(&self) -> bool {
        !self.owner.crew().character.is_minion()
    }

    /// The draft with `rule` at `at`. With `push`, strain pays for the maneuvers that it would crowd out.
    pub fn insertion(&self, draft: &Draft, mut rule: Rule, at: usize, push: bool) -> Draft {
        draft.edited(List::Script, |script| {
            if push && self.can_push() && rule.is_maneuver() {
                let push = Some(Prefix::Push.word());
                rule.prefix = push.filter(|_| script[..at].iter().any(Rule::is_maneuver));
                script[at..].iter_mut().filter(|it| it.is_maneuver()).for_each(|it| it.prefix = it.prefix.or(push));
            }
            script.insert(at, rule);
        })
    }

    /// `commands` are those that can run in this fight. No draft comes twice.
    pub fn neighbours(&self, draft: &Draft, commands: &[Rule]) -> Vec<Draft> {
        let mut drafts = self.choices(draft);
        for (list, index, rule) in draft.lines() {
            let swaps = if list == List::Script { commands } else { &self.spends };
            let rewrites = self.rewrites(list, rule, swaps).into_iter();
            drafts.extend(rewrites.map(|rule| draft.edited(list, |rules| rules[index] = rule)));
            drafts.extend((0..draft.list(list).len()).map(|to| {
                draft.edited(list, |rules| {
                    let rule = rules.remove(index);
                    rules.insert(to, rule);
                })
            }));
        }
        if draft.script.len() < MAX_SCRIPT {
            drafts.extend(commands.iter().flat_map(|command| self.insertions(draft, command)));
        }
        for spend in self.spends.iter().filter(|_| draft.spend.len() < MAX_SPEND) {
            drafts
                .extend((0..=draft.spend.len()).map(|at| draft.edited(List::Spend, |it| it.insert(at, spend.clone()))));
        }
        drafts.extend(draft.lines().map(|(list, index, _)| draft.without(list, index)));
        let mut distinct: Vec<Draft> = Vec::new();
        for other in drafts {
            if other != *draft && !distinct.contains(&other) {
                distinct.push(other);
            }
        }
        distinct
    }

    /// Other targets, and other components to knock out.
    fn choices(&self, draft: &Draft) -> Vec<Draft> {
        let ships = &self.owner.encounter.ships;
        let enemies: Vec<_> = (0..ships.len()).filter(|&entry| ships[entry].side != self.owner.ship().side).collect();
        let named = enemies.iter().filter(|_| enemies.len() > 1).map(|&entry| Targeting::Listed(vec![entry]));
        let words = [Targeting::Best, Targeting::Sticky, Targeting::Weakest, Targeting::Strongest, Targeting::Nearest];
        let targets = words.into_iter().chain(named).map(|target| Draft { target, presses_on: false, ..draft.clone() });
        let pressing = self.owner.pressing_on(draft);
        targets.chain(pressing).chain(Component::all().map(|component| Draft { component, ..draft.clone() })).collect()
    }

    fn insertions(&self, draft: &Draft, command: &Rule) -> Vec<Draft> {
        let places = 0..=draft.script.len();
        let anywhere = places.flat_map(|at| [false, true].map(|push| self.insertion(draft, command.clone(), at, push)));
        // A line with a condition goes ahead of the other maneuvers, or actions, so that it wins when it holds.
        let first = draft.script.iter().position(|rule| rule.is_maneuver() == command.is_maneuver());
        let waiting = self.triggers.iter().map(|test| Rule { tests: vec![test.clone()], ..command.clone() });
        anywhere.chain(waiting.map(|rule| self.insertion(draft, rule, first.unwrap_or(0), false))).collect()
    }

    /// The line with another command, prefix, test or threshold.
    fn rewrites(&self, list: List, rule: &Rule, swaps: &[Rule]) -> Vec<Rule> {
        let is_maneuver = list == List::Script && rule.is_maneuver();
        let alike = swaps.iter().filter(|other| list != List::Script || other.is_maneuver() == is_maneuver);
        let mut rules: Vec<_> = alike.map(|other| Rule { command: other.command.clone(), ..rule.clone() }).collect();

        let prefixes = [
            (Prefix::Push, is_maneuver && self.can_push()),
            (Prefix::Trade, is_maneuver),
            (Prefix::MasterPilot, list == List::Script && self.owner.crew().character.has(Talent::MasterPilot)),
        ];
        let prefixes = prefixes.into_iter().filter(|&(_, suits)| suits).map(|(prefix, _)| Some(prefix.word()));
        rules.extend(prefixes.chain([None]).map(|prefix| Rule { prefix, ..rule.clone() }));

        let with_test = |at: usize, test: Option<String>| {
            let mut rule = rule.clone();
            rule.tests.splice(at..rule.tests.len().min(at + 1), test);
            rule
        };
        let symbols = ["damage <= target.hull_left".to_owned(), "not hit".to_owned()];
        let further = if list == List::Script { &self.tests[..] } else { &symbols[..] };
        for test in self.triggers.iter().chain(further).filter(|test| !rule.tests.contains(test)) {
            let places = 0..=rule.tests.len().min(MAX_TESTS - 1);
            rules.extend(places.map(|at| with_test(at, Some(test.clone()))));
        }
        for (at, test) in rule.tests.iter().enumerate() {
            rules.extend(thresholds(test).into_iter().map(Some).chain([None]).map(|test| with_test(at, test)));
        }
        rules.retain(|rule| list != List::Script || self.owner.allows::<Step>(rule));
        rules
    }
}

/// The test with the number that ends it a little, and a good deal, higher and lower.
fn thresholds(test: &str) -> Vec<String> {
    let Some((start, Ok(number))) = test.rsplit_once(' ').map(|(start, end)| (start, end.parse::<u16>())) else {
        return Vec::new();
    };
    let (number, unit) = (i32::from(number), if start.contains("_pct") { 10 } else { 1 });
    let steps = [unit, 2 * unit, (number / 2).max(3 * unit)].into_iter().flat_map(|step| [-step, step]);
    steps.map(|step| number + step).filter(|&other| other >= 0).map(|other| format!("{start} {other}")).collect()
}

/// The drafts in which line `index` is simpler or gone, the simplest first.
pub fn simplifications(draft: &Draft, list: List, index: usize) -> Vec<Draft> {
    let rule = &draft.list(list)[index];
    let mut drafts = vec![draft.without(list, index), draft.edited(list, |rules| rules[index].prefix = None)];
    drafts.extend((0..rule.tests.len()).map(|at| draft.edited(list, |rules| drop(rules[index].tests.remove(at)))));
    drafts.retain(|simpler| simpler.complexity() < draft.complexity());
    drafts
}
