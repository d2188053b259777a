//! One scenario minus another, result by result.

use indexmap::IndexMap;

use super::paired::Contest;
use super::{Difference, Effort, Metric, Refusal, Sample, Study, batch_start};
use crate::scenario::{Scenario, Setting};
use crate::stats::Estimate;
use crate::text::fold;

pub struct Compare {
    before: Scenario,
    after: Scenario,
    names: [String; 2],
    metric: Metric,
    changes: Vec<ChangedValue>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// Filed under B's id, since one A is often held against several.
    pub sample: Sample,
    /// What to call A and B.
    pub names: [String; 2],
    pub changes: Vec<ChangedValue>,
    /// In the order of A's `summary.csv`, then those that only B has.
    pub contrasts: Vec<Contrast>,
    /// The contrast that answers the question.
    pub headline: usize,
    /// The fights that ended differently for any ship.
    pub changed: u64,
}

/// What a `--change` came to.
#[derive(Clone, Debug)]
pub struct ChangedValue {
    pub path: String,
    /// A's value, if it has one that is not a table or a list.
    pub from: Option<String>,
    pub to: String,
}

#[derive(Clone, Debug)]
pub struct Contrast {
    pub metric: Metric,
    pub a: Option<Estimate>,
    pub b: Option<Estimate>,
    /// B minus A. `None` unless both exist.
    pub difference: Option<Difference>,
}

impl Compare {
    /// Both fight on the seed of `before`. `metric` is one of its results.
    pub fn new(before: Scenario, after: &Scenario, names: [String; 2], metric: Metric) -> Result<Self, Refusal> {
        let after = after.with(&[Setting::new("seed", before.seed())])?;
        Ok(Self { before, after, names, metric, changes: Vec::new() })
    }

    /// The answer will give the values of A and B at the paths of these settings, which made B.
    pub fn showing(self, settings: &[Setting]) -> Self {
        let change = |setting: &Setting| {
            let [from, to] = [&self.before, &self.after].map(|scenario| match scenario.value_at(setting.path())? {
                toml::Value::Table(_) | toml::Value::Array(_) => None,
                toml::Value::String(text) => Some(text),
                other => Some(other.to_string()),
            });
            let to = to.unwrap_or_else(|| setting.value().to_owned());
            (fold(setting.path()), ChangedValue { path: setting.path().to_owned(), from, to })
        };
        let changes: IndexMap<_, _> = settings.iter().map(change).collect();
        Self { changes: changes.into_values().collect(), ..self }
    }
}

/// All of a scenario that bears on a fight.
fn substance(scenario: &Scenario) -> Option<toml::Table> {
    let mut table = toml::Table::try_from(scenario.resolved()).ok()?;
    table.retain(|key, _| !["name", "trials", "expect"].contains(&key));
    Some(table)
}

impl Study for Compare {
    type Answer = Comparison;

    fn default_trials(&self) -> u64 {
        self.before.trials().min(self.after.trials())
    }

    fn fights(&self, trials: u64) -> u64 {
        2 * trials
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.before, &self.after]
    }

    fn run(self, effort: Effort<'_>) -> Result<Comparison, Refusal> {
        let (before, after) = (self.before.encounter(), self.after.encounter());
        let mut contest = Contest::between(self.scenarios(), batch_start(0));
        let mut unmatched = after.measures();
        let mut rows = Vec::new();
        for a in before.measures() {
            let metric = Metric::of(a, before);
            let b = metric.find_in(after);
            unmatched.retain(|&measure| Some(measure) != b);
            rows.push((metric, Some(a), b, b.map(|b| contest.watch(&[(0, a), (1, b)]))));
        }
        rows.extend(unmatched.into_iter().map(|b| (Metric::of(b, after), None, Some(b), None)));
        contest.fight(effort);

        let identical = substance(&self.before).is_some_and(|it| Some(it) == substance(&self.after));
        let contrasts: Vec<_> = (rows.into_iter())
            .map(|(metric, a, b, watch)| Contrast {
                metric,
                a: a.and_then(|a| contest.estimate(0, a)),
                b: b.and_then(|b| contest.estimate(1, b)),
                difference: watch
                    .and_then(|watch| contest.difference(watch))
                    .map(|difference| if identical { Difference::identical() } else { difference }),
            })
            .collect();
        let shared = |wanted: &dyn Fn(&Metric) -> bool| {
            contrasts.iter().position(|contrast| contrast.difference.is_some() && wanted(&contrast.metric))
        };
        // Any two scenarios share the first row, `rounds`.
        let headline = shared(&|metric| *metric == self.metric).or_else(|| shared(&Metric::is_win)).unwrap_or(0);
        let (sample, changed) = (Sample::of(&self.after, contest.trials(0)), contest.changed(1));
        Ok(Comparison { sample, names: self.names, changes: self.changes, contrasts, headline, changed })
    }
}
