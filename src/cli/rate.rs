//! `dogfight rate`.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::{console, study};
use crate::import::{self, Fault};
use crate::report::run_sheets::is_fit_for_a_folder;
use crate::scenario::Catalogue;
use crate::study::{Conditions, Entrant, Rate};
use crate::text::hint;

/// What the results are filed under, when no one name stands for the ships.
const SEVERAL: &str = "ratings";

#[derive(clap::Args)]
pub struct Args {
    /// Stock classes, TOML files of classes, files that `import` reads, or folders of those; - is standard input
    #[arg(value_name = "CLASS_OR_FILE", required = true)]
    ships: Vec<PathBuf>,
    /// The field to rate them against, named in the same ways [default: the stock ships of their size]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    against: Vec<PathBuf>,
    /// The stock character who flies every ship and mans every turret
    #[arg(long, value_name = "CHARACTER", default_value = "veteran")]
    crew: String,
    /// Fly each ship by its best stock policy, and not as an expert
    #[arg(long, conflicts_with = "experts")]
    scripted: bool,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Debug, thiserror::Error)]
enum NoShips {
    #[error("`{}` is neither a stock class nor a file", .0.display())]
    Unknown(PathBuf),
    #[error("there is no ship class in {}", .0.display())]
    Classless(PathBuf),
    #[error("there is no ship to rate")]
    AtAll,
    #[error("cannot read {0}")]
    Unreadable(walkdir::Error),
}

/// The ships that some arguments stand for. One bad file does not stop the others.
struct Fleet {
    ships: Vec<Entrant>,
    exit: Exit,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let entrants = Fleet::gather(&args.ships, &[]);
    let against = Fleet::gather(&args.against, &entrants.ships);
    // A field with a ship missing would give other ratings than were asked for.
    if against.exit != Exit::Done || (entrants.ships.is_empty() && entrants.exit != Exit::Done) {
        return Ok(Exit::BadInput);
    }
    if entrants.ships.is_empty() || (against.ships.is_empty() && !args.against.is_empty()) {
        return Err(Failure::input(NoShips::AtAll, "those files hold only characters".to_owned()));
    }
    let settings = args.simulation.fights.settings();
    let conditions = Conditions { crew: &args.crew, is_scripted: args.scripted, settings: &settings };
    let rate = Rate::new(id(&args.ships, &entrants.ships), &entrants.ships, &against.ships, conditions)?;
    console::warn(&rate.left_out);
    let writer = args.simulation.output.writer(args.ships.iter().chain(&args.against));
    study::conduct_with(writer, rate, &args.simulation).map(|_| entrants.exit)
}

fn id(arguments: &[PathBuf], entrants: &[Entrant]) -> String {
    let name = match (arguments, entrants) {
        ([path], _) if path.exists() => path.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
        (_, [only]) => Some(only.name.to_string()),
        _ => None,
    };
    name.filter(|name| is_fit_for_a_folder(name)).unwrap_or_else(|| SEVERAL.to_owned())
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

impl Fleet {
    /// A name is that of a stock class, or else of one of the `others`.
    fn gather(arguments: &[PathBuf], others: &[Entrant]) -> Self {
        let known = [&Entrant::stock(), others].concat();
        let mut fleet = Self { ships: Vec::new(), exit: Exit::Done };
        let mut foreign = Vec::new();
        for path in arguments {
            let (before, name) = (fleet.ships.len(), path.to_string_lossy());
            if let Some(entrant) = known.iter().find(|entrant| entrant.name.is(&name)) {
                fleet.ships.push(entrant.clone());
            } else if path.is_dir() {
                fleet.folder(path);
                let is_bare = |it: import::Imported| {
                    it.classes.is_empty()
                        && it.failures.iter().all(|failure| matches!(failure.problem, Fault::NothingFound))
                };
                if fleet.ships.len() == before || !is_bare(import::import(&[path])) {
                    foreign.push(path.clone());
                }
            } else if is_toml(path) {
                if fleet.file(path) && fleet.ships.len() == before {
                    let help = "`rate` reads the `[classes.NAME]` tables of a file".to_owned();
                    fleet.refuse(Failure::input(NoShips::Classless(path.clone()), help));
                }
            } else if path == Path::new("-") || path.exists() {
                foreign.push(path.clone());
            } else {
                let help = hint(&name, known.iter().map(|entrant| &entrant.name));
                fleet.refuse(Failure::input(NoShips::Unknown(path.clone()), help));
            }
        }
        // Together, since one may hold the weapons of another.
        if !foreign.is_empty() {
            let imported = super::import::read(&foreign);
            fleet.exit = if imported.failures.is_empty() { fleet.exit } else { Exit::BadInput };
            fleet.ships.extend(imported.classes.into_iter().map(|it| Entrant { name: it.name, class: it.figures }));
        }
        fleet
    }

    fn folder(&mut self, folder: &Path) {
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
            match entry {
                Ok(entry) if is_toml(entry.path()) && entry.path().is_file() => drop(self.file(entry.path())),
                Ok(_) => {}
                Err(error) => self.refuse(Failure::input(NoShips::Unreadable(error), None)),
            }
        }
    }

    /// Whether it could be read.
    fn file(&mut self, path: &Path) -> bool {
        let loaded = Catalogue::load(path).map(|catalogue| self.ships.extend(Entrant::all_in(&catalogue)));
        loaded.map_err(|error| self.refuse(error.into())).is_ok()
    }

    fn refuse(&mut self, failure: Failure) {
        self.exit = self.exit.max(failure.report());
    }
}
