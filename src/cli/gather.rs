//! Finds and loads the scenarios that files and folders on the command line stand for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use rayon::prelude::*;

use super::console;
use super::options::load;
use super::results_folder::is_fit_for_a_folder;
use crate::checks::{Reject, Scope};
use crate::scenario::{LoadError, Problem, Scenario, Setting};
use crate::text::tame;
use crate::text::{Diagnostic, Name, Severity, closest, in_reading_order};

#[derive(Default)]
pub struct Gathered {
    /// Each with its file.
    pub scenarios: Vec<(PathBuf, Scenario)>,
    pub rejects: Vec<Reject>,
    /// A folder's files without ships.
    pub skipped: Vec<PathBuf>,
    /// Those of them that have `expect` lines, each with its id and its error.
    unchecked: Vec<(String, PathBuf, LoadError)>,
    /// Every file that was named or found, good or bad, and what the good ones include.
    pub inputs: Vec<PathBuf>,
    pub scope: Scope,
}

/// Which of a scenario's variants are scenarios too, with the id `scenario/variant`.
#[derive(Clone, Copy, PartialEq)]
pub enum Variants {
    None,
    WithOwnExpectations,
    All,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("there is no scenario under {}", .0.display())]
    EmptyFolder(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("{} and {} would share the results folder `{id}`", one.display(), other.display())]
    SameId { id: String, one: PathBuf, other: PathBuf },
    #[error("the results of {} cannot go in a folder called `{id}`", path.display())]
    UnfitId { id: String, path: PathBuf },
}

impl Refusal {
    fn help(&self) -> Option<&'static str> {
        match self {
            Self::EmptyFolder(_) => Some("a scenario is a `.toml` file with ships; `dogfight init` writes one"),
            Self::Unreadable { .. } => None,
            Self::SameId { .. } => Some("neither is run; rename one, or name a folder that holds them both"),
            Self::UnfitId { .. } => Some("rename the file, or the variant"),
        }
    }
}

/// Prints every error and warning as it goes. One bad file does not stop the others.
pub fn gather(paths: &[PathBuf], settings: &[Setting], variants: Variants) -> Gathered {
    let is_several = variants == Variants::All || paths.len() > 1 || paths.iter().any(|path| path.is_dir());
    let left_out = if is_several { ids_beside(paths) } else { BTreeSet::new() };
    let mut gathered = Gathered { scope: Scope { is_several, left_out }, ..Gathered::default() };
    for path in paths {
        if path.is_dir() {
            gathered.folder(path, settings);
        } else {
            let loaded = load(path, settings);
            let stem = || id_of(path);
            gathered.admit(loaded.as_ref().map_or_else(|_| stem(), |it| it.id().to_owned()), path.clone(), loaded);
        }
    }
    gathered.refuse_unchecked();
    gathered.add_variants(variants);
    gathered.inputs.extend(paths.iter().cloned());
    gathered.inputs.extend(gathered.scenarios.iter().flat_map(|(_, scenario)| scenario.paths()).cloned());
    gathered.refuse_shared_ids();
    // A file that many scenarios include would warn as many times.
    let mut seen = HashSet::new();
    let warnings = gathered.scenarios.iter().flat_map(|(_, scenario)| scenario.warnings());
    console::warn(warnings.filter(|warning| seen.insert(warning.render(Severity::Warning, false))));
    gathered
}

impl Gathered {
    fn folder(&mut self, folder: &Path, settings: &[Setting]) {
        let before = self.scenarios.len() + self.rejects.len();
        let files = self.files_under(folder);
        self.inputs.extend(files.iter().cloned());
        let loaded = files.par_iter().map(|path| Scenario::load_with(path, settings)).collect::<Vec<_>>();
        for (path, loaded) in files.into_iter().zip(loaded) {
            match loaded {
                Err(error) if is_no_scenario(&error) => {
                    self.unchecked
                        .extend(error.has_expectations().then(|| (id_under(folder, &path), path.clone(), error)));
                    self.skipped.push(path);
                }
                loaded => self.admit(id_under(folder, &path), path, loaded),
            }
        }
        if self.scenarios.len() + self.rejects.len() == before {
            self.refuse(folder.display().to_string(), Refusal::EmptyFolder(folder.to_owned()));
        }
    }

    /// The `expect` lines of a file without ships are checked only if some scenario extends it.
    fn refuse_unchecked(&mut self) {
        for (id, path, error) in std::mem::take(&mut self.unchecked) {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            if !self.scenarios.iter().any(|(_, scenario)| scenario.paths().contains(&real)) {
                self.skipped.retain(|other| *other != path);
                self.admit(id, path, Err(error));
            }
        }
    }

    fn add_variants(&mut self, variants: Variants) {
        for (path, scenario) in std::mem::take(&mut self.scenarios) {
            self.scenarios.push((path.clone(), scenario.clone()));
            let is_wanted = |name: &Name| match variants {
                Variants::WithOwnExpectations => scenario.has_own_expectations(name),
                _ => variants == Variants::All,
            };
            for name in scenario.variant_names().into_iter().filter(is_wanted) {
                self.admit(format!("{}/{name}", scenario.id()), path.clone(), scenario.variant(&name));
            }
        }
    }

    /// In order of name, so that every machine finds the same list.
    fn files_under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => files.push(entry.into_path()),
                Ok(_) => {}
                // A link that loops or dangles hides no scenario, unless it is named as one.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let may_hide_one = path == folder || (!is_hidden(path) && (is_toml(path) || path.is_dir()));
                    if let Some(cause) = error.io_error().filter(|_| may_hide_one) {
                        let refusal = Refusal::Unreadable { path: path.to_owned(), cause: cause.to_string() };
                        self.refuse(id_under(folder, path), refusal);
                    }
                }
            }
        }
        files
    }

    fn admit(&mut self, id: String, path: PathBuf, loaded: Result<Scenario, LoadError>) {
        match loaded {
            Ok(_) if !is_fit_for_a_folder(&id) => self.refuse(id.clone(), Refusal::UnfitId { id, path }),
            Ok(scenario) => self.scenarios.push((path, scenario.with_id(id))),
            Err(error) => {
                // A fault in a setting or an included file does not say which scenario it stopped.
                let (name, text) = (path.display().to_string(), error.to_string());
                if self.scope.is_several && !text.contains(&name) {
                    console::note(&format!("In {}:", tame(&name)));
                }
                console::note(&format!("{}\n", error.render(true)));
                self.rejects.push(Reject { id, error: text });
            }
        }
    }

    fn refuse(&mut self, id: String, refusal: Refusal) {
        let help = refusal.help().map(String::from);
        let diagnostic = Diagnostic::placeless(refusal).help(help);
        console::diagnose(&diagnostic, Severity::Error);
        self.rejects.push(Reject { id, error: diagnostic.render(Severity::Error, false) });
    }

    /// Letter case does not tell ids apart, since on many disks it does not tell folders apart.
    fn refuse_shared_ids(&mut self) {
        let mut scenarios = std::mem::take(&mut self.scenarios);
        // A file that is named twice is still one scenario.
        let mut seen = HashSet::new();
        scenarios.retain(|(path, it)| seen.insert((it.id().to_owned(), path.canonicalize().unwrap_or(path.clone()))));
        let mut owners: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for (path, scenario) in &scenarios {
            owners.entry(scenario.id().to_lowercase()).or_default().push(path.clone());
        }
        for (path, scenario) in scenarios {
            let id = scenario.id().to_owned();
            match owners[&id.to_lowercase()].iter().find(|&other| *other != path) {
                Some(other) => self.refuse(id.clone(), Refusal::SameId { id, one: path, other: other.clone() }),
                None => self.scenarios.push((path, scenario)),
            }
        }
    }
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

/// Of the files that lie beside those that are named, and of the folders there that hold more.
fn ids_beside(paths: &[PathBuf]) -> BTreeSet<String> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let files = || paths.iter().filter(|path| path.is_file());
    let folders: BTreeSet<_> = files().filter_map(|file| Some(Path::new(".").join(file.parent()?))).collect();
    let beside = folders.into_iter().flat_map(entries);
    let beside = beside.filter(|path| is_toml(path) || entries(path.clone()).any(|it| is_toml(&it)));
    &beside.map(|path| id_of(&path)).collect::<BTreeSet<_>>() - &files().map(|file| id_of(file)).collect()
}

pub fn id_of(file: &Path) -> String {
    in_reading_order(&file.file_stem().unwrap_or_default().to_string_lossy())
}

fn id_under(folder: &Path, file: &Path) -> String {
    let within = file.strip_prefix(folder).unwrap_or(file).with_extension("");
    in_reading_order(&within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

/// A file that lacks ships only through a slip such as `[ship.gold]` must not drop out of a gate unnoticed.
fn is_no_scenario(error: &LoadError) -> bool {
    let is_slip = |problem: &Problem| match problem {
        Problem::Unknown { name, .. } => closest(name, ["ships", "extends"]).is_some(),
        _ => false,
    };
    error.is_shipless() && !error.faults().iter().any(|fault| is_slip(&fault.problem))
}
