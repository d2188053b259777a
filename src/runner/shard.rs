//! A shard: one machine's part of a run, as a file that holds all that the merge needs.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use rayon::prelude::*;

use super::{Progress, Share, tally};
use crate::checks::{Reject, Scope};
use crate::scenario::Scenario;
use crate::stats::{Tallies, Tally};

const PROGRAM: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Serialize, Deserialize)]
pub struct Shard {
    pub share: Share,
    pub scope: Scope,
    pub parts: Vec<Part>,
    /// Kept, so that the merge fails as a plain run would.
    pub rejects: Vec<Reject>,
    /// If the parts are the settings of a sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
}

/// What `sweep.csv` holds beside the figures.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grid {
    /// Of the scenario that is swept.
    pub id: String,
    pub paths: Vec<String>,
    /// For each part, its value at each of the paths.
    pub values: Vec<Vec<String>>,
}

/// A shard's fights of one scenario.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    pub id: String,
    pub seed: u64,
    /// Of the whole run.
    pub trials: u64,
    /// Of the program's version and of `scenario`, which states the seed and the trials too.
    pub fingerprint: String,
    /// Resolved, as TOML.
    pub scenario: String,
    /// Warnings from loading the scenario, whose files the merge cannot see.
    pub warnings: Vec<String>,
    /// Of the first pilot, and then of any others who share the fights.
    tally: Tally,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_tallies: Vec<Tally>,
}

impl Part {
    pub fn fights(&self) -> u64 {
        self.tally.fights() + self.other_tallies.iter().map(Tally::fights).sum::<u64>()
    }

    pub fn into_tallies(self) -> Tallies {
        Tallies([self.tally].into_iter().chain(self.other_tallies).collect())
    }

    /// Adds another part of the same run.
    pub(super) fn merge(self, other: Self) -> Self {
        let other_tallies = Tallies(self.other_tallies).merge(Tallies(other.other_tallies)).0;
        Self { tally: self.tally.merge(other.tally), other_tallies, ..self }
    }
}

/// The file. A tally is trusted to have its scenario's shape, so it is read only once the checksum holds.
#[derive(Serialize, Deserialize)]
struct Envelope<'e> {
    program: String,
    version: String,
    sha256: String,
    #[serde(borrow)]
    shard: &'e RawValue,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ShardError {
    #[error("it is truncated")]
    Truncated,
    #[error("it is damaged, or is no shard")]
    Damaged,
    #[error("it is from dogfight {0}, and this is {VERSION}")]
    OtherVersion(String),
    #[error("it is from another build of dogfight {VERSION}")]
    OtherBuild,
}

impl Shard {
    pub fn fight(share: Share, scenarios: &[Scenario], progress: Progress<'_>) -> Vec<Part> {
        let part = |scenario: &Scenario| {
            let text = scenario.resolved().to_string();
            let Tallies(mut tallies) = tally(scenario, share.fights(scenario.trials()), progress);
            Part {
                id: scenario.id().to_owned(),
                seed: scenario.seed(),
                trials: scenario.trials(),
                fingerprint: digest(&format!("{VERSION}\n{text}")),
                scenario: text,
                warnings: scenario.warnings_in_brief(),
                tally: tallies.remove(0),
                other_tallies: tallies,
            }
        };
        scenarios.into_par_iter().map(part).collect::<Vec<_>>()
    }

    pub fn file_name(share: Share) -> String {
        format!("shard-{}-of-{}.json", share.index(), share.count())
    }

    /// Loose enough to catch a copy, such as `shard-1-of-4 (2).json`, and refuse it as doubled.
    pub fn is_file_name(name: &str) -> bool {
        name.starts_with("shard-") && name.contains("-of-") && name.ends_with(".json")
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let shard = &serde_json::value::to_raw_value(self)?;
        let (program, version) = (PROGRAM.to_owned(), VERSION.to_owned());
        Ok(serde_json::to_string(&Envelope { program, version, sha256: digest(shard.get()), shard })? + "\n")
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self, ShardError> {
        let envelope: Envelope<'_> = serde_json::from_slice(bytes)
            .map_err(|error| if error.is_eof() { ShardError::Truncated } else { ShardError::Damaged })?;
        if envelope.program != PROGRAM || envelope.sha256 != digest(envelope.shard.get()) {
            return Err(ShardError::Damaged);
        }
        if envelope.version != VERSION {
            return Err(ShardError::OtherVersion(envelope.version));
        }
        let shard: Self = serde_json::from_str(envelope.shard.get()).map_err(|_| ShardError::OtherBuild)?;
        let is_whole = shard.parts.iter().all(|part| part.fights() == shard.share.size(part.trials));
        if is_whole { Ok(shard) } else { Err(ShardError::Damaged) }
    }
}

fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
