//! A finished `run` or `merge`, judged: the one model behind all that they print and write.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{ChanceChange, Earlier, EarlierRun, Expected, Tolerance, Verdict};
use crate::rules::Keyword;
use crate::scenario::{FightMetric, Measure};
use crate::stats::Results;
use crate::stats::experts::fights_that_count;

#[derive(Debug)]
pub struct Batch {
    /// In the order that they were named or found.
    pub scenarios: Vec<Judged>,
    pub rejects: Vec<Reject>,
    /// The baseline's scenarios that should have been run and were not. Each fails.
    pub not_run: Vec<String>,
    /// Whether a folder or several files were asked for, however many of them ran.
    pub is_several: bool,
    /// Whether an unsure verdict fails too.
    pub strict: bool,
    /// `None` without a baseline.
    pub tolerance: Option<Tolerance>,
}

/// Which scenarios a command was asked for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scope {
    /// Whether a folder or several files were, however many of them ran.
    pub is_several: bool,
    /// The ids of the files that lie beside those that were named, and so were left out on purpose.
    pub left_out: BTreeSet<String>,
}

impl Scope {
    /// Whether a scenario of the baseline, or a variant of one, should have been run.
    pub fn covers(&self, id: &str) -> bool {
        self.is_several && !self.left_out.contains(id.split('/').next().unwrap_or(id))
    }
}

/// A file that could not be run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reject {
    pub id: String,
    /// As it was printed, without colour. It may take many lines.
    pub error: String,
}

#[derive(Debug)]
pub struct Judged {
    pub results: Results,
    /// From loading the scenario, a line each.
    pub warnings: Vec<String>,
    /// In the file's order.
    pub expectations: Vec<Expected>,
    pub comparison: AgainstBaseline,
}

/// A scenario against the baseline.
#[derive(Debug)]
pub enum AgainstBaseline {
    NotAsked,
    /// The baseline has none of the scenario's chances, which fails.
    Missing,
    Made {
        /// Each chance, in the order of `summary.csv`.
        changes: Vec<ChanceChange>,
        /// Each `subject.metric` that only the baseline has. Each fails.
        gone: Vec<String>,
    },
}

impl Batch {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.scenarios.iter().flat_map(Judged::verdicts).chain(self.not_run.iter().map(|_| Verdict::Fail))
    }

    pub fn has_failed(&self) -> bool {
        self.verdicts().any(|verdict| verdict >= Verdict::best_failing(self.strict))
    }
}

impl Judged {
    pub fn new(results: Results, warnings: Vec<String>, comparison: AgainstBaseline) -> Self {
        let lines = results.scenario().expectations().iter();
        Self {
            expectations: lines.map(|line| Expected::judge(line, &results)).collect(),
            results,
            warnings,
            comparison,
        }
    }

    pub fn id(&self) -> &str {
        self.results.scenario().id()
    }

    pub fn changes(&self) -> &[ChanceChange] {
        if let AgainstBaseline::Made { changes, .. } = &self.comparison { changes } else { &[] }
    }

    pub fn gone(&self) -> &[String] {
        if let AgainstBaseline::Made { gone, .. } = &self.comparison { gone } else { &[] }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let missing = matches!(self.comparison, AgainstBaseline::Missing).then_some(Verdict::Fail);
        let unmatched = self.gone().iter().map(|_| Verdict::Fail).chain(missing);
        let expected = self.expectations.iter().map(|line| line.verdict);
        expected.chain(self.changes().iter().map(|change| change.verdict)).chain(unmatched)
    }

    /// The worst, or `None` if nothing was checked.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdicts().max()
    }
}

impl AgainstBaseline {
    pub fn of(results: &Results, earlier: Option<&EarlierRun>, tolerance: Tolerance) -> Self {
        let (Some(earlier), encounter) = (earlier, results.encounter()) else { return Self::Missing };
        let is_repeat = is_repeat_of(results, earlier);
        let change = |measure: Measure| {
            let old = earlier
                .get(measure.subject(encounter), measure.metric(encounter))
                .filter(|old| old.could_be_a_chance());
            let with_experts =
                |old: Earlier| Earlier { trials: fights_that_count(old.trials, encounter, measure), ..old };
            let old = if results.pilots().next().is_some() { old.map(with_experts) } else { old };
            let new = results.estimate(measure)?;
            Some(match old {
                Some(old) if is_repeat => ChanceChange::repeat(measure, new, old),
                _ => ChanceChange::judge(measure, new, old, tolerance),
            })
        };
        // A `summary.csv` does not say how many fights a chance given a condition rests on.
        let is_compared = |measure: &Measure| measure.is_chance() && measure.is_in_every_fight();
        let measures = encounter.measures();
        // A figure that could not be a chance was some other result of the same name.
        let names = measures.iter().map(|it| (it.is_chance(), it.subject(encounter), it.metric(encounter)));
        let kept = names.filter(|&(is_chance, subject, metric)| {
            !is_chance || earlier.get(subject, metric).is_some_and(Earlier::could_be_a_chance)
        });
        let gone = earlier.others(kept.map(|(_, subject, metric)| (subject, metric)));
        let changes: Vec<_> = measures.into_iter().filter(is_compared).filter_map(change).collect();
        if changes.iter().all(|it| it.from.is_none()) { Self::Missing } else { Self::Made { changes, gone } }
    }
}

/// Whether these are the very fights of the earlier run, which leaves no luck to allow for. A `summary.csv` names no
/// seed, but other fights would not give every mean again to six decimals.
fn is_repeat_of(results: &Results, earlier: &EarlierRun) -> bool {
    let mut shared = results.iter().filter_map(|(subject, metric, new)| Some((earlier.get(subject, metric)?, new)));
    earlier.get("fight", FightMetric::Rounds.word()).is_some()
        && shared.all(|(old, new)| old.trials == results.trials() && new.is_some_and(|new| old.is_rounded(new.value())))
}
