//! `dogfight completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::failure::{Exit, Failure};
use super::{Cli, console};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dogfight", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
