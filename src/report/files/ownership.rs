//! Tells this program's output from a user's file, by what is in it. Earlier versions' output counts.

use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::report::{run_sheets, study};
use crate::scenario::Scenario;

/// A sweep's files may run to gigabytes, and their start says enough.
const BYTES_READ: u64 = 4 << 20;
const CHECKSUM: &str = "Checksum ";

/// What is to be written. It replaces only a file of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A CSV file, a JSON file, a page or a chart under `--out`.
    Result,
    JUnit,
    Markdown,
    /// The file of `run --fights`.
    Fights,
    /// The scenario of `optimize --to`.
    Optimized,
    /// The classes or the scenario of `balance --to`.
    Balanced,
    /// The scenario of `init`, which is the user's from the moment it is written.
    Starter,
    /// The user's own file, whose text the command reads under the lock and keeps.
    Edited,
}

impl Kind {
    /// Whether the file at `path` is plainly this program's output of this kind.
    pub fn describes(self, path: &Path) -> bool {
        let Some(text) = start_of(path) else { return false };
        match self {
            Self::Result => is_result(path, &text),
            Self::JUnit => text.lines().nth(1).is_some_and(|line| line.starts_with("<testsuites name=\"dogfight\"")),
            Self::Markdown => {
                let outcome = text.lines().next().and_then(|line| line.strip_prefix("## Balance: "));
                matches!(outcome, Some("passed" | "failed" | "unsure" | "nothing to check"))
            }
            Self::Fights => text.starts_with(crate::report::fights::HEADER_START),
            Self::Optimized => is_untouched_scenario(&text),
            Self::Balanced => text.split_once("\n\n").is_some_and(|(_, toml)| text == marked("balance", toml)),
            Self::Starter | Self::Edited => false,
        }
    }
}

fn start_of(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for a writer.
    path.is_file().then(|| fs::File::open(path).ok())??.take(BYTES_READ).read_to_end(&mut bytes).ok()?;
    // Git on Windows changes the line ends of committed results.
    Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

fn is_result(path: &Path, text: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.rsplit('.').next() {
        Some("csv") => {
            let header: Vec<&str> = text.lines().next().unwrap_or_default().split(',').collect();
            run_sheets::columns(&name).map_or_else(|| study::is_header(&name, &header), |columns| header == columns)
        }
        Some("json") => text.split_whitespace().take(3).collect::<String>().starts_with(r#"{"program":"dogfight","#),
        Some("html") => text.starts_with("<!DOCTYPE html>") && text.contains(r#"<p class="eyebrow"><b>dogfight "#),
        Some("svg") => text.starts_with(r#"<svg class="chart""#) && text.contains(r#"<rect class="card" x="0.5""#),
        // A policy has no header to go by, but the JSON file beside it holds a copy.
        Some("toml") => start_of(&path.with_extension("json"))
            .and_then(|json| serde_json::from_str::<Value>(&json).ok())
            .is_some_and(|json| json["toml"] == text),
        _ => false,
    }
}

fn written_by(command: &str) -> String {
    format!("# Written by `dogfight {command}`")
}

/// `toml` under a line by which the command's next `--to` can tell whether it has been edited.
pub fn marked(command: &str, toml: &str) -> String {
    let checksum: String = Sha256::digest(toml).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    format!("{}, which replaces it only if it is unchanged. {CHECKSUM}{checksum}\n\n{toml}", written_by(command))
}

fn is_untouched_scenario(text: &str) -> bool {
    let Some((mark, scenario)) = text.strip_prefix(&written_by("optimize")).and_then(|rest| rest.split_once('\n'))
    else {
        return false;
    };
    let scenario = scenario.trim_start();
    if mark.contains(CHECKSUM) {
        return text == marked("optimize", scenario);
    }
    // Earlier files have no checksum, but one that was added to no longer reads as this program would write it.
    scenario.is_empty() || Scenario::from_toml(scenario).is_ok_and(|it| it.resolved().to_string() == scenario)
}
