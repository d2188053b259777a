//! Adds shards together, and refuses any set of them that is not exactly one whole run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::shard::{Part, Shard};

/// Shards are summed as they are read, so memory does not grow with their number.
#[derive(Default)]
pub struct Join {
    /// More than one only if some shards are foreign.
    runs: Vec<PartialRun>,
}

struct PartialRun {
    sum: Shard,
    /// By shard, from 1.
    files: BTreeMap<u32, Vec<PathBuf>>,
}

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("{} is from another run than {}: {difference}", foreign.display(), expected.display())]
    Foreign { foreign: PathBuf, expected: PathBuf, difference: Difference },
    #[error("shard {index}/{count} is given twice: {} and {}", first.display(), second.display())]
    Doubled { index: u32, count: u32, first: PathBuf, second: PathBuf },
    #[error("{}", missing(*.first, *.last, *.count))]
    Missing { first: u32, last: u32, count: u32 },
}

fn missing(first: u32, last: u32, count: u32) -> String {
    if first == last {
        format!("shard {first}/{count} is missing")
    } else {
        format!("shards {first}/{count} to {last}/{count} are missing")
    }
}

/// How a foreign shard differs from the rest.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Difference {
    #[error("it is one of {0} shards, not of {1}")]
    Count(u32, u32),
    #[error("it ran `{0}`, which the other did not")]
    Extra(String),
    #[error("it did not run `{0}`")]
    Lacks(String),
    #[error("it ran `{0}` with seed {1}, not {2}")]
    Seed(String, u64, u64),
    #[error("it ran `{0}` for {1} trials, not {2}")]
    Trials(String, u64, u64),
    #[error("its scenario `{0}` is different")]
    Scenario(String),
    #[error("it was given other files, or the same ones in another order")]
    Files,
}

impl Join {
    pub fn add(&mut self, path: PathBuf, shard: Shard) {
        let index = shard.share.index();
        let Some(run) = self.runs.iter_mut().find(|run| difference(&shard, &run.sum).is_none()) else {
            return self.runs.push(PartialRun { sum: shard, files: [(index, vec![path])].into() });
        };
        run.files.entry(index).or_default().push(path);
        let parts = std::mem::take(&mut run.sum.parts).into_iter().zip(shard.parts);
        run.sum.parts = parts.map(|(sum, more)| Part::merge(sum, more)).collect();
    }

    /// The run that has the most shards, or every fault in it. The list of faults is empty only if no shard was added.
    pub fn finish(mut self) -> Result<Shard, Vec<JoinError>> {
        self.runs.sort_by_key(|run| std::cmp::Reverse(run.files.len()));
        let mut runs = self.runs.into_iter();
        let run = runs.next().ok_or_else(Vec::new)?;
        let expected = run.files.values().flatten().next().cloned().unwrap_or_default();
        let mut errors = Vec::new();
        for other in runs {
            let difference = difference(&other.sum, &run.sum).unwrap_or(Difference::Files);
            let foreign =
                |foreign| JoinError::Foreign { foreign, expected: expected.clone(), difference: difference.clone() };
            errors.extend(other.files.into_values().flatten().map(foreign));
        }
        errors.extend(run.doubles().chain(run.gaps()));
        if errors.is_empty() { Ok(run.sum) } else { Err(errors) }
    }
}

impl PartialRun {
    fn doubles(&self) -> impl Iterator<Item = JoinError> {
        let count = self.sum.share.count();
        self.files.iter().flat_map(move |(&index, files)| {
            files.windows(2).map(move |two| JoinError::Doubled {
                index,
                count,
                first: two[0].clone(),
                second: two[1].clone(),
            })
        })
    }

    fn gaps(&self) -> impl Iterator<Item = JoinError> {
        let count = self.sum.share.count();
        let below = [0].into_iter().chain(self.files.keys().copied());
        let lasts = self.files.keys().map(|index| index - 1).chain([count]);
        let gaps = below.zip(lasts).filter(|(below, last)| below < last);
        gaps.map(move |(below, last)| JoinError::Missing { first: below + 1, last, count })
    }
}

/// `None` if both are of one run.
fn difference(shard: &Shard, expected: &Shard) -> Option<Difference> {
    if shard.share.count() != expected.share.count() {
        return Some(Difference::Count(shard.share.count(), expected.share.count()));
    }
    let only_in = |one: &Shard, other: &Shard| {
        one.parts.iter().find(|part| other.parts.iter().all(|it| it.id != part.id)).map(|part| part.id.clone())
    };
    if !shard.parts.iter().map(|part| &part.id).eq(expected.parts.iter().map(|part| &part.id)) {
        let lacks = || only_in(expected, shard).map_or(Difference::Files, Difference::Lacks);
        return Some(only_in(shard, expected).map_or_else(lacks, Difference::Extra));
    }
    match shard.parts.iter().zip(&expected.parts).find(|(part, other)| part.fingerprint != other.fingerprint) {
        Some((part, other)) if part.seed != other.seed => {
            Some(Difference::Seed(part.id.clone(), part.seed, other.seed))
        }
        Some((part, other)) if part.trials != other.trials => {
            Some(Difference::Trials(part.id.clone(), part.trials, other.trials))
        }
        Some((part, _)) => Some(Difference::Scenario(part.id.clone())),
        None => {
            let is_alike =
                shard.scope.is_several == expected.scope.is_several && shard.rejects.len() == expected.rejects.len();
            (!is_alike).then_some(Difference::Files)
        }
    }
}
