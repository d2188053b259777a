//! The command line: a file for each subcommand.

mod advise;
mod balance;
mod check;
mod compare;
mod completions;
mod console;
mod failure;
mod finish;
mod fleet;
mod format;
mod gather;
mod import;
mod init;
mod invocation;
mod ladder;
mod list;
mod merge;
mod odds;
mod optimize;
mod options;
mod outfit;
mod progress;
mod rate;
mod rate_checks;
mod replay;
mod replayed;
mod results_folder;
mod run;
mod schema;
mod shard;
mod show;
mod signals;
mod study;
mod sweep;
mod tune;
mod verdicts;
mod weights;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::tame;
use failure::{Exit, Failure};

/// Monte Carlo balance simulator for starship combat in Star Wars: Edge of the Empire
#[derive(Parser)]
#[command(
    name = "dogfight",
    version,
    max_term_width = 100,
    after_help = "Start with `dogfight init`, then `dogfight run scenario.toml`."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Command {
    /// Simulate scenarios, print a summary, and write the results
    Run(run::Args),
    /// Find the errors in scenarios without running them
    Check(check::Args),
    /// Narrate one fight of a run, roll by roll
    Replay(replay::Args),
    /// Show how much good play changes a fight, and what good play is
    Advise(advise::Args),
    /// Fight every combination of some values, and the scenario's variants
    Sweep(sweep::Args),
    /// Measure what a change does, by fighting with and without it on the same dice
    Compare(compare::Args),
    /// Find the values that bring a result nearest to a goal, such as a 75% chance to win
    Tune(tune::Args),
    /// Measure what one more point of each of a ship's stats is worth
    Weights(weights::Args),
    /// Rate ships by having them duel a field of the books' ships
    Rate(rate::Args),
    /// Rate all of the books' armed starships up to silhouette 4; this takes many minutes
    Ladder(ladder::Args),
    /// Find the smallest change to a ship that reaches a rating, or makes a fight meet a goal
    Balance(balance::Args),
    /// Find the best attachments, weapons and training that a budget buys
    Outfit(outfit::Args),
    /// Search for a better script of tactics (a policy) for a ship or a whole side
    Optimize(optimize::Args),
    /// Give the exact chances of a dice pool
    Odds(odds::Args),
    /// List the built-in ships, weapons, characters, policies, talents and attachments
    List(list::Args),
    /// Print one built-in entry as TOML
    Show(show::Args),
    /// Write a starter scenario
    Init(init::Args),
    /// Turn ships and characters from other tools into TOML
    Import(import::Args),
    /// Join the parts of a run that was split with --shard, then check and write the results
    Merge(merge::Args),
    /// Print a JSON Schema of the scenario format, for editors
    Schema,
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    fn execute(self) -> Result<Exit, Failure> {
        match self {
            Self::Run(args) => run::execute(&args),
            Self::Check(args) => check::execute(&args),
            Self::Replay(args) => replay::execute(&args),
            Self::Advise(args) => advise::execute(&args),
            Self::Sweep(args) => sweep::execute(&args),
            Self::Compare(args) => compare::execute(&args),
            Self::Tune(args) => tune::execute(&args),
            Self::Weights(args) => weights::execute(&args),
            Self::Rate(args) => rate::execute(&args),
            Self::Ladder(args) => ladder::execute(&args),
            Self::Balance(args) => balance::execute(&args),
            Self::Outfit(args) => outfit::execute(&args),
            Self::Optimize(args) => optimize::execute(&args),
            Self::Odds(args) => odds::execute(&args),
            Self::List(args) => list::execute(&args),
            Self::Show(args) => show::execute(&args),
            Self::Init(args) => init::execute(&args),
            Self::Import(args) => import::execute(&args),
            Self::Merge(args) => merge::execute(&args),
            Self::Schema => schema::execute(),
            Self::Completions(args) => completions::execute(&args),
        }
    }
}

pub fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        // Clap quotes a bad argument as it is, and a file's name may hold escape codes.
        Err(error)
            if error.use_stderr()
                && std::env::args_os().any(|it| tame(&it.to_string_lossy()) != it.to_string_lossy()) =>
        {
            error.to_string().lines().for_each(|line| console::note(&tame(line)));
            return ExitCode::from(Exit::BadInput as u8);
        }
        Err(error) => error.exit(),
    };
    signals::handle();
    ExitCode::from(command.execute().unwrap_or_else(Failure::report) as u8)
}

#[cfg(test)]
#[test]
fn the_arguments_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
