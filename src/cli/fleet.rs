//! The ships that arguments name, for the commands that duel them against a field.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::{Exit, Failure};
use super::gather::{id_of, is_toml};
use super::results_folder::is_fit_for_a_folder;
use crate::import::{self, Fault};
use crate::rules::{Keyword, VehicleKind};
use crate::scenario::{Catalogue, Scenario, Section, Setting};
use crate::study::{Entrant, RatingOptions, Refusal, USUAL_CREW};
use crate::text::{Name, closest, tame};

/// The name of the results' folder, when no one name stands for the ships.
const SEVERAL: &str = "ratings";

#[derive(clap::Args)]
pub struct Duels {
    /// The field to rate against: classes, files, or a kind such as starfighter [default: the usual ships of that kind]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub against: Vec<PathBuf>,
    /// The stock character who flies every ship and fires every gun
    #[arg(long, value_name = "CHARACTER", default_value = USUAL_CREW)]
    crew: String,
}

#[derive(Debug, thiserror::Error)]
enum NoShips {
    #[error("`{}` is neither a stock class nor a file", .0.display())]
    Unknown(PathBuf),
    #[error("there is no ship class in {}", .0.display())]
    Classless(PathBuf),
    #[error("there is no ship to rate")]
    AtAll,
    #[error("{} is a scenario, and no ship of it is named", .0.display())]
    Scenario(PathBuf),
    #[error("one ship is wanted, and there are {0}")]
    Several(usize),
    #[error("cannot read {0}")]
    Unreadable(walkdir::Error),
}

/// The ships that some arguments stand for. One bad file does not stop the others.
pub struct Fleet {
    pub ships: Vec<Entrant>,
    /// From importing them, without the paths of their files. They have been printed already.
    pub warnings: Vec<String>,
    pub exit: Exit,
}

/// A fleet that was read without a fault.
pub struct Ships {
    pub all: Vec<Entrant>,
    /// Those that `--class` names, or else all.
    pub chosen: Vec<Entrant>,
}

impl Ships {
    pub fn only(mut self, help: &str) -> Result<Entrant, Failure> {
        let count = self.chosen.len();
        self.chosen.pop().filter(|_| count == 1).ok_or_else(|| Failure::input(NoShips::Several(count), help.to_owned()))
    }
}

impl Duels {
    pub fn options<'c>(&'c self, settings: &'c [Setting]) -> RatingOptions<'c> {
        RatingOptions { crew: &self.crew, settings }
    }

    /// `None` after a fault, since a field with a ship missing would give other ratings than were asked for.
    pub fn field(&self, entrants: &[Entrant]) -> Result<Option<Vec<Entrant>>, Failure> {
        if self.against.is_empty() {
            return Ok(Some(Vec::new()));
        }
        Ok(Fleet::gather(&self.against, entrants).whole(&[])?.map(|ships| ships.all))
    }
}

/// A scenario's classes are taken only by name, since the user more likely forgot the `flags`.
pub fn refuse_scenario(path: &Path, classes: &[String], flags: &str) -> Result<(), Failure> {
    if classes.is_empty() && is_toml(path) && Scenario::load(path).is_ok() {
        let help = format!("give {flags}, or `--class NAME` for one of its classes");
        return Err(Failure::input(NoShips::Scenario(path.to_owned()), help));
    }
    Ok(())
}

/// A stock class, or the armed ships of a kind. A file of the same name wins, unless a class has just that name.
fn stock(path: &Path) -> Option<Vec<Entrant>> {
    let name = path.to_string_lossy();
    if path.exists() && !Catalogue::stock_names(Section::Classes).iter().any(|class| class.is(&name)) {
        return None;
    }
    let Some(kind) = VehicleKind::from_word(&name).or_else(|| VehicleKind::from_word(name.strip_suffix('s')?)) else {
        return Some(vec![Entrant::stock(&name)?]);
    };
    Some(
        Entrant::books()
            .iter()
            .filter(|it| it.class.kind == Some(kind) && !it.class.weapons.is_empty())
            .cloned()
            .collect(),
    )
}

pub fn id(arguments: &[PathBuf], entrants: &[Entrant]) -> String {
    let name = match (arguments, entrants) {
        ([path], _) if path.exists() => Some(id_of(path)),
        (_, [only]) => Some(only.name.to_string()),
        _ => None,
    };
    name.filter(|name| is_fit_for_a_folder(name)).unwrap_or_else(|| SEVERAL.to_owned())
}

impl Fleet {
    /// `None` if some file could not be read. Its error has been printed already.
    pub fn whole(self, classes: &[String]) -> Result<Option<Ships>, Failure> {
        if self.exit != Exit::Done {
            return Ok(None);
        }
        self.check_not_empty()?;
        let find = |name: &String| {
            let ship = self.ships.iter().find(|ship| ship.name.is(name)).cloned();
            ship.ok_or_else(|| Refusal::unknown("class", name, self.ships.iter().map(|ship| &ship.name)))
        };
        let chosen =
            if classes.is_empty() { self.ships.clone() } else { classes.iter().map(find).collect::<Result<_, _>>()? };
        Ok(Some(Ships { all: self.ships, chosen }))
    }

    pub fn check_not_empty(&self) -> Result<(), Failure> {
        let help = "those files hold only characters, or those ships have no weapons".to_owned();
        if self.ships.is_empty() { Err(Failure::input(NoShips::AtAll, help)) } else { Ok(()) }
    }

    /// A name is that of a stock class, or else of one of the `others`, or else an alias of a stock class.
    pub fn gather(arguments: &[PathBuf], others: &[Entrant]) -> Self {
        let classes = Catalogue::stock_names(Section::Classes);
        let mut fleet = Self { ships: Vec::new(), warnings: Vec::new(), exit: Exit::Done };
        let mut foreign = Vec::new();
        for path in arguments {
            let (before, name) = (fleet.ships.len(), path.to_string_lossy());
            let other = others.iter().find(|other| other.name.is(&name) && !classes.contains(&other.name));
            if let Some(ships) = other.map(|other| vec![other.clone()]).or_else(|| stock(path)) {
                fleet.ships.extend(ships);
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
                    let help = "a file's classes are its `[classes.NAME]` tables".to_owned();
                    fleet.refuse(Failure::input(NoShips::Classless(path.clone()), help));
                }
            } else if path == Path::new("-") || path.exists() {
                foreign.push(path.clone());
            } else {
                let known = others.iter().map(|other| other.name.as_str()).chain(VehicleKind::words().iter().copied());
                let help = closest(&name, known).map(|name| format!("did you mean `{name}`?"));
                let help = help.or_else(|| Catalogue::stock().hint(Section::Classes, &Name::new(&name)));
                fleet.refuse(Failure::input(NoShips::Unknown(path.clone()), help));
            }
        }
        // Together, since one may hold the weapons of another.
        if !foreign.is_empty() {
            let imported = super::import::read(&foreign);
            fleet.exit = if imported.failures.is_empty() { fleet.exit } else { Exit::BadInput };
            let brief = |warning: String| {
                let folders = foreign.iter().filter_map(|path| path.parent()?.to_str()).filter(|it| it.len() > 1);
                tame(&folders.fold(warning, |text, folder| text.replace(&format!("{folder}{MAIN_SEPARATOR}"), "")))
            };
            fleet.warnings = imported.warnings.iter().map(ToString::to_string).map(brief).collect();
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
