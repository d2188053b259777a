//! Follows `extends`, `include` and `then`, and merges the files into one tree.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::node::{Node, Value};
use super::parse::{count_values, parse_file};
use crate::rules::Keyword;
use crate::scenario::build::sorties;
use crate::scenario::catalogue::lookup::{Section, overlay};
use crate::scenario::fault::{Faults, Messages, Problem};
use crate::scenario::format::limits;
use crate::scenario::lint::warning::Warning;
use crate::text::{Diagnostic, MAX_FILE_BYTES, Name, Place, ReadError, decode, in_reading_order, read_file, read_text};

/// Where a scenario or a catalogue comes from.
#[derive(Clone, Copy)]
pub enum Origin<'o> {
    File(&'o Path),
    StandardInput,
    /// Its paths start from `folder`.
    Text {
        name: &'o str,
        text: &'o str,
        folder: &'o Path,
    },
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Scenario,
    Include,
}

/// The merged tree and the files that went into it, or `None` if some file could not be read.
pub fn read(origin: Origin<'_>, faults: &mut Faults, warnings: &mut Messages<Warning>) -> Option<(Node, Vec<PathBuf>)> {
    read_sorties(origin, None, &mut Vec::new(), faults, warnings)
}

/// The tree of each fight that follows takes the place of the `then` that names it. `chain` has the files before.
fn read_sorties(
    origin: Origin<'_>,
    before: Option<&Node>,
    chain: &mut Vec<(PathBuf, String)>,
    faults: &mut Faults,
    warnings: &mut Messages<Warning>,
) -> Option<(Node, Vec<PathBuf>)> {
    let (mut tree, mut paths) = read_layers(origin, before.map(|it| it.place_of("then")), faults, warnings)?;
    before.into_iter().for_each(|before| sorties::fly_on(before, &mut tree));
    let (path, folder) = match origin {
        Origin::File(path) => (path, path.parent().unwrap_or(path)),
        Origin::StandardInput => (Path::new("standard input"), Path::new("")),
        Origin::Text { name, folder, .. } => (Path::new(name), folder),
    };
    chain.push((identity(path), path.display().to_string()));
    let Some((next, place)) = tree.get("then").and_then(|node| Some((beside(folder, node)?, node.place.clone())))
    else {
        return Some((tree, paths));
    };
    if let Some(first) = chain.iter().position(|(earlier, _)| *earlier == identity(&next)) {
        let names = chain[first..].iter().map(|(_, name)| name.clone()).chain([next.display().to_string()]).collect();
        faults.add(Problem::Cycle { what: "sorties", names }, &place);
        return None;
    }
    faults.within(chain.len() + 1, limits::SORTIES, "sorties in a chain", &place).then_some(())?;
    let (mut later, more) = read_sorties(Origin::File(&next), Some(&tree), chain, faults, warnings)?;
    // These are for a run of that file alone.
    later.retain(|key| !["variants", "expect", "trials", "seed"].contains(&key));
    if later.get("name").is_none() {
        let name = in_reading_order(&next.file_stem().unwrap_or_default().to_string_lossy());
        later.put("name", Node::new(Value::Text(name.into()), &place));
    }
    tree.put("then", Node { place, ..later });
    paths.extend(more);
    Some((tree, paths))
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The path that `node` gives. One that was written on Windows works everywhere.
fn beside(folder: &Path, node: &Node) -> Option<PathBuf> {
    node.as_text().map(|path| folder.join(path.replace('\\', "/")))
}

fn read_layers(
    origin: Origin<'_>,
    named_at: Option<&Place>,
    faults: &mut Faults,
    warnings: &mut Messages<Warning>,
) -> Option<(Node, Vec<PathBuf>)> {
    let mut reader =
        Reader { faults, warnings, layers: Vec::new(), open: Vec::new(), seen: HashSet::new(), bytes: 0, values: 0 };
    match origin {
        Origin::File(path) => reader.file(path, Purpose::Scenario, named_at),
        Origin::StandardInput => {
            let text = reader.readable(read_text(std::io::stdin(), MAX_FILE_BYTES), "standard input", None)?;
            reader.text("standard input", &text, Path::new(""), Purpose::Scenario)
        }
        Origin::Text { name, text, folder } => {
            let fits =
                if text.len() as u64 > MAX_FILE_BYTES { Err(ReadError::TooLarge(MAX_FILE_BYTES)) } else { Ok(text) };
            let text = reader.readable(fits.and_then(|text| decode(text.as_bytes())), name, None)?;
            reader.text(name, &text, folder, Purpose::Scenario)
        }
    }?;
    // A later sortie often extends the first, and must not lead back to itself.
    reader.layers.iter_mut().rev().skip(1).for_each(|(layer, _)| layer.retain(|key| key != "then"));
    let mut tree = Node::empty(&reader.layers.last()?.0.place);
    // A file that extends another merges over it key by key, however complete its classes are.
    let mut in_scenario: HashSet<(Section, Name)> = HashSet::new();
    for (layer, purpose) in &reader.layers {
        let included = *purpose == Purpose::Include;
        overlay(&mut tree, layer, |section, name| included || !in_scenario.contains(&(section, name.clone())));
        for section in Section::all().filter(|_| !included) {
            in_scenario.extend(layer.members(section.word()).map(|(name, _)| (section, name.clone())));
        }
    }
    Some((tree, reader.seen.into_iter().map(|(path, _)| path).collect()))
}

struct Reader<'r> {
    faults: &'r mut Faults,
    warnings: &'r mut Messages<Warning>,
    /// From the lowest up.
    layers: Vec<(Node, Purpose)>,
    /// The files that led to this one: which each really is, and what it was called.
    open: Vec<(PathBuf, String)>,
    /// A file that is reached twice is read the first time only.
    seen: HashSet<(PathBuf, Purpose)>,
    bytes: usize,
    values: usize,
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, purpose: Purpose, named_at: Option<&Place>) -> Option<()> {
        let name = path.display().to_string();
        let identity = identity(path);
        if let Some(place) = named_at {
            if let Some(first) = self.open.iter().position(|(open, _)| *open == identity) {
                let names = self.open[first..].iter().map(|(_, name)| name.clone()).chain([name]).collect();
                self.faults.add(Problem::Cycle { what: "files", names }, place);
                return None;
            }
            if self.seen.contains(&(identity.clone(), purpose)) {
                return Some(());
            }
            let within_limits = self.faults.within(self.open.len(), limits::INCLUDE_DEPTH, "levels of files", place)
                && self.faults.within(self.seen.len() + 1, limits::FILES, "files", place);
            within_limits.then_some(())?;
        }
        self.seen.insert((identity.clone(), purpose));
        let text = self.readable(read_file(path, MAX_FILE_BYTES), &name, named_at)?;
        self.bytes += text.len();
        if let Some(place) = named_at {
            self.faults.within(self.bytes.div_ceil(1 << 20), limits::MEGABYTES, "MB of files", place).then_some(())?;
        }
        self.open.push((identity, name.clone()));
        let read = self.text(&name, &text, path.parent().unwrap_or(path), purpose);
        self.open.pop();
        read
    }

    fn readable(&mut self, read: Result<String, ReadError>, path: &str, named_at: Option<&Place>) -> Option<String> {
        read.map_err(|cause| {
            let help = named_at.map(|_| "a path starts from the folder of the file that gives it".to_owned());
            let problem = Problem::Unreadable { path: path.to_owned(), cause: cause.to_string() };
            self.faults.push(Diagnostic { problem, place: named_at.cloned(), help });
        })
        .ok()
    }

    fn text(&mut self, name: &str, text: &str, folder: &Path, purpose: Purpose) -> Option<()> {
        // Only the file that passes the limit is named.
        (self.values <= limits::VALUES).then_some(())?;
        self.values += count_values(text);
        if self.values > limits::VALUES {
            let problem = Problem::TooMany { what: "keys and values in a scenario's files", limit: limits::VALUES };
            self.faults.add(problem, &Place::whole(name, text).at(0..0));
            return None;
        }
        let mut tree = parse_file(name, text, self.faults)?;
        let extended = tree.get("extends").map(|node| (node, purpose));
        let included = tree.list("include").iter().map(|node| (node, Purpose::Include));
        let mut whole = !tree.get("include").is_some_and(Node::is_faulty);
        for (node, purpose) in extended.into_iter().chain(included) {
            let path = beside(folder, node);
            whole &= path.and_then(|path| self.file(&path, purpose, Some(&node.place))).is_some();
        }
        tree.retain(|key| !["format", "extends", "include"].contains(&key));
        if purpose == Purpose::Include {
            let is_section = |key: &str| Section::words().contains(&key);
            for (key, node) in tree.entries().filter(|(key, _)| !is_section(key.as_str()) && !key.is("name")) {
                let help = "`include` takes classes, weapons, characters, policies, talents, attachments, qualities, house rules and hazards; `extends` takes everything";
                self.warnings.add_with_help(Warning::NotIncluded(key.clone()), &node.place, help);
            }
            tree.retain(is_section);
        }
        self.layers.push((tree, purpose));
        whole.then_some(())
    }
}
