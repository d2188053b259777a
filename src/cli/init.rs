//! `dogfight init`.

use std::path::PathBuf;

use super::console;
use super::failure::{Exit, Failure};
use crate::output::{Kind, Writer};
use crate::report::shell::{path_argument, shell_word};
use crate::text::tame;

const STARTER: &str = include_str!("starter.toml");
const DEFAULT_NAME: &str = "scenario.toml";

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, or a folder to put scenario.toml in
    #[arg(default_value = DEFAULT_NAME)]
    path: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("{} already exists, and was left as it is", .0.display())]
struct AlreadyExists(PathBuf);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let path = match args.path.extension() {
        _ if args.path.is_dir() => args.path.join(DEFAULT_NAME),
        None => args.path.with_extension("toml"),
        Some(_) => args.path.clone(),
    };
    if path.symlink_metadata().is_ok() {
        return Err(Failure::input(
            AlreadyExists(path),
            "name another file, as in `dogfight init ambush.toml`".to_owned(),
        ));
    }
    let file = Writer::default().file(&path, Kind::Starter)?;
    file.write(&file.lock(), STARTER.to_owned())?;
    let shown = tame(&path.to_string_lossy());
    console::print(&format!(
        "Wrote {shown}. Edit it, or run it as it is:\n\n    dogfight run {}\n",
        shell_word(&path_argument(&shown))
    ))?;
    Ok(Exit::Done)
}
