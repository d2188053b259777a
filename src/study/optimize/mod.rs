//! A better policy for one crew member: a local search from the stock ones, measured again on fresh fights.

mod draft;
mod edits;
mod search;

use draft::{Draft, Workshop};
use search::Search;

use super::contest::Contest;
use super::{Difference, Effort, Objective, Refusal, Sample, Sense, Study, entry_named, stretch, trials_within};
use crate::policy::List;
use crate::rules::Goal;
use crate::scenario::{Catalogue, Encounter, Measure, Scenario, Section, Setting, ShipMetric};
use crate::stats::Estimate;
use crate::text::Name;

/// Stock policies that the search does not start from.
const NO_RIVALS: [&str; 4] = ["expert", "flanker", "hit-and-run", "support"];

/// Turns a round, over the fights of one figure, that the default allows: 100,000 fights of three ships.
const DEFAULT_TURNS: u64 = 400_000;

pub struct Optimize {
    scenario: Scenario,
    entry: usize,
    seat: usize,
    objective: Objective,
    measure: Measure,
    may_flee: bool,
    /// The stock policies and the crew member's own, each with the scenario in which it is flown.
    rivals: Vec<(Name, Scenario)>,
}

#[derive(Clone, Debug)]
pub struct Optimized {
    pub sample: Sample,
    pub ship: String,
    /// `pilot`, or another crew member's name.
    pub crew: String,
    pub objective: Objective,
    /// The policy's name, in `policy_toml` and `scenario_toml`.
    pub name: String,
    /// Those of `script`, then those of `spend`.
    pub lines: Vec<PolicyLine>,
    /// Under the policy, on fights that the search never saw.
    pub estimate: Option<Estimate>,
    /// The best first, on those same fights.
    pub rivals: Vec<Rival>,
    /// The number of policies that the search tried.
    pub tried: u64,
    /// A `[policies.NAME]` table.
    pub policy_toml: String,
    /// The whole scenario with the policy in use, needing no other file.
    pub scenario_toml: String,
}

#[derive(Clone, Debug)]
pub struct PolicyLine {
    pub list: List,
    pub text: String,
    /// The policy with this line, minus the policy without it.
    pub worth: Option<Difference>,
    /// It changed no fight, and is there for other ranges or weapons.
    pub is_idle: bool,
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub name: String,
    pub is_stock: bool,
    /// The scenario gives the crew member this policy.
    pub is_current: bool,
    pub estimate: Option<Estimate>,
    /// The policy found, minus this one.
    pub gain: Option<Difference>,
}

impl Optimized {
    pub fn best_stock(&self) -> Option<&Rival> {
        self.rivals.iter().find(|rival| rival.is_stock)
    }
}

/// A ship that runs away takes no damage and ends the fight early, which would meet many a goal by the letter.
fn asks_to_flee(encounter: &Encounter, entry: usize, measure: Measure, sense: Sense) -> bool {
    let side = encounter.ships[entry].side;
    let is_friend = |other: usize| encounter.ships[other].side == side;
    match (measure, sense) {
        _ if encounter.sides[side].goal != Goal::Defeat => true,
        (Measure::Ship(other, ShipMetric::Survived | ShipMetric::Escaped), Sense::Max)
        | (Measure::Ship(other, ShipMetric::Lost), Sense::Min) => is_friend(other),
        (Measure::Custom(index) | Measure::CustomMean { index, .. }, _) => {
            let is_own_escape =
                |it: &&Measure| matches!(**it, Measure::Ship(other, ShipMetric::Escaped) if is_friend(other));
            encounter.metrics[index].value.variables().iter().any(is_own_escape)
        }
        _ => false,
    }
}

impl Optimize {
    /// Without a `crew` member's name, it is the pilot's policy.
    pub fn new(scenario: Scenario, ship: &str, crew: Option<&str>, goal: Option<&str>) -> Result<Self, Refusal> {
        let (encounter, entry) = (scenario.encounter(), entry_named(&scenario, ship)?);
        let ship = &encounter.ships[entry];
        let wanted = crew.unwrap_or("pilot");
        let seat = ship.crew.iter().position(|crew| crew.name.is(wanted));
        let seat = seat.ok_or_else(|| Refusal::unknown("crew member", wanted, ship.crew.iter().map(|it| &it.name)))?;
        let (objective, measure) = Objective::parse(goal, ship.side, encounter)?;
        let may_flee = asks_to_flee(encounter, entry, measure, objective.sense);

        let current = ship.crew[seat].policy.name.clone();
        let mut study = Self { entry, seat, objective, measure, may_flee, rivals: Vec::new(), scenario };
        let others = Catalogue::stock().names(Section::Policies).into_iter();
        let others = others.filter(|name| *name != current && !NO_RIVALS.iter().any(|it| name.is(it)));
        for name in others {
            let rival = study.scenario.with(&[study.assign(name.as_str())])?;
            if may_flee || !study.workshop().draft_of(&rival).flees() {
                study.rivals.push((name, rival));
            }
        }
        study.rivals.insert(0, (current, study.scenario.clone()));
        Ok(study)
    }

    fn workshop(&self) -> Workshop<'_> {
        Workshop { encounter: self.scenario.encounter(), entry: self.entry, seat: self.seat, may_flee: self.may_flee }
    }

    fn assign(&self, policy: &str) -> Setting {
        let ship = &self.scenario.encounter().ships[self.entry];
        let seat = if self.seat == 0 { String::new() } else { format!("crew.{}.", ship.crew[self.seat].name) };
        Setting::new(format!("ships.{}.{seat}policy", ship.name), toml::Value::from(policy))
    }

    /// One that nobody flies yet.
    fn free_name(&self) -> String {
        let crews = || self.scenario.encounter().ships.iter().flat_map(|ship| &ship.crew);
        let mut names = ["optimized".to_owned()].into_iter().chain((2..).map(|number| format!("optimized-{number}")));
        names.find(|name| crews().all(|crew| !crew.policy.name.is(name))).unwrap_or_default()
    }

    /// The policy goes through the loader, so that what is measured is what the user is given.
    fn confirm(&self, best: &Draft, tried: u64, effort: Effort<'_>) -> Result<Optimized, Refusal> {
        let (workshop, name) = (self.workshop(), self.free_name());
        let table = toml::Value::from(best.to_table(workshop.encounter));
        let found = self.scenario.with(&[Setting::new(format!("policies.{name}"), table), self.assign(&name)])?;
        let lines: Vec<_> = best.lines().collect();
        let without: Vec<_> =
            lines.iter().map(|&(list, index, _)| workshop.build(&best.without(list, index))).collect();

        let rivals = self.rivals.iter().map(|(_, rival)| rival.encounter());
        let arms: Vec<_> = [found.encounter()].into_iter().chain(rivals).chain(&without).collect();
        let mut contest = Contest::new(arms.iter().map(|&arm| (arm, self.scenario.seed())), stretch(0));
        let watches: Vec<_> =
            (0..arms.len()).map(|arm| contest.watch(&[(arm, self.measure), (0, self.measure)])).collect();
        contest.fight(effort);

        let stock = Catalogue::stock().names(Section::Policies);
        let rival = |(arm, (name, _)): (usize, &(Name, Scenario))| Rival {
            name: name.to_string(),
            is_stock: stock.contains(name),
            is_current: arm == 1,
            estimate: contest.estimate(arm, self.measure),
            gain: contest.difference(watches[arm]),
        };
        let mut rivals: Vec<_> = (1..).zip(&self.rivals).map(rival).collect();
        let merit = |rival: &Rival| rival.estimate.map_or(f64::MIN, |it| self.objective.sense.merit(it.value()));
        rivals.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        let line = |(&(list, _, rule), arm): (&(List, usize, &draft::Rule), usize)| PolicyLine {
            list,
            text: rule.to_string(),
            worth: contest.difference(watches[arm]),
            is_idle: contest.changed(arm) == 0,
        };
        let ship = &workshop.encounter.ships[self.entry];
        Ok(Optimized {
            sample: Sample::of(&self.scenario, contest.trials(0)),
            ship: ship.name.to_string(),
            crew: ship.crew[self.seat].name.to_string(),
            objective: self.objective.clone(),
            lines: lines.iter().zip(1 + self.rivals.len()..).map(line).collect(),
            estimate: contest.estimate(0, self.measure),
            policy_toml: best.to_toml(&name, workshop.encounter),
            scenario_toml: found.resolved().to_string(),
            name,
            rivals,
            tried,
        })
    }
}

impl Study for Optimize {
    type Answer = Optimized;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        trials_within(&self.scenario, DEFAULT_TURNS)
    }

    fn fights(&self, trials: u64) -> u64 {
        // The last part is the rivals again, and about as many lines.
        search::budget(trials) + 2 * self.rivals.len() as u64 * trials
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Optimized, Refusal> {
        let workshop = self.workshop();
        let starts = self.rivals.iter().map(|(_, rival)| workshop.draft_of(rival));
        let starts = starts.map(|draft| if self.may_flee { draft } else { draft.standing_fast() }).collect();
        let search = Search::new(workshop, self.scenario.seed(), self.measure, self.objective.sense, effort);
        let (best, tried) = search.from(starts);
        self.confirm(&best, tried, effort)
    }
}
