//! How to get a page's figures again. Nothing here depends on the machine, or on how the work was shared out.

use super::document::{Block, Span, Style, text};
use crate::stats::Results;

/// Not the name of the user's own file, which it would otherwise be saved over.
fn resolved_name(results: &Results) -> String {
    let id = results.scenario().id();
    format!("{}-resolved.toml", id.rsplit('/').next().unwrap_or(id)).trim_start_matches('-').to_owned()
}

fn command(verb: &str, results: &Results, flags: &[&str]) -> Block {
    let start = [verb, &resolved_name(results), "--seed", &results.scenario().seed().to_string()];
    Block::Command(start.iter().chain(flags).map(ToString::to_string).collect())
}

pub fn replay(results: &Results, fight: u64) -> Block {
    command("replay", results, &["--trial", &fight.to_string()])
}

pub fn of_run(results: &Results) -> Block {
    let scenario = results.scenario().resolved().to_string();
    let file = Span::Download { name: resolved_name(results), contents: scenario.clone() };
    let how =
        text!("Save the scenario as {}. It needs no other file, and has every `--set` of this run written in.", file);
    let run = command("run", results, &["--trials", &results.trials().to_string(), "--html"]);
    let listing = Block::styled(Style::Folded, "The scenario", [Block::Code(scenario)]);
    Block::section("Run it again", [Block::Paragraph(how), run, listing])
}

/// A study has to be repeated from the original files. In a resolved scenario, a ship's starting speed would no longer
/// follow a change to its class.
pub fn of_study(arguments: &[String]) -> Block {
    let how = Block::Paragraph("Beside the same files, this gives the same figures.".into());
    Block::section("Run it again", [how, Block::Command([arguments, &["--html".to_owned()]].concat())])
}
