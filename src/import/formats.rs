//! Tells each file's format from its content, and hands it to its reader.

use std::path::Path;

use super::documents::Reader;
use super::fault::Fault;
use super::input::files::{Content, File, STANDARD_INPUT};
use super::input::tree::{Field, Node};
use super::input::words::is_among;
use super::input::{json, xml};
use super::note::Note;
use super::oggdude::data_sets::DataSets;
use super::sheets::found::{Collector, Found};
use super::text::{own_toml, stat_block};
use super::{limits, table};
use crate::text::{ReadError, decode, squash};

/// Other XML, such as a data folder's species and gear, is not searched for entries.
const XML_ROOTS: &str = "vehicle vehicles charvehicle character characters adversary adversaries weapons \
    itemattachments ship ships starship starships fleet";

/// The files that one path on the command line stands for.
pub struct Argument<'a> {
    pub path: &'a Path,
    pub files: Result<Vec<File>, Fault>,
}

/// Also counts the files that held nothing to import.
pub fn read(arguments: Vec<Argument>) -> (Collector, usize) {
    let mut data_sets = DataSets::default();
    for file in arguments.iter().flat_map(|argument| argument.files.iter().flatten()) {
        // A fault is reported when the file's turn comes.
        let root =
            file.bytes().and_then(|bytes| Format::of(&file.path, bytes).ok()?.document(&decode(bytes).ok()?).ok());
        root.iter().for_each(|root| data_sets.survey(&file.path, Field::of(root)));
    }

    let mut collector = Collector::default();
    let mut passed_over = 0;
    let first = arguments.first().map(|argument| argument.path);
    for Argument { path, files } in arguments {
        let files = files.unwrap_or_else(|fault| vec![File { path: path.to_owned(), content: Err(fault) }]);
        let mut useful = false;
        for File { path: file, content } in files {
            let asked_for = file == path || file == Path::new(STANDARD_INPUT);
            collector.begin_file(&file);
            match content.and_then(|content| read_file(&file, content, &mut data_sets, &mut collector)) {
                Err(Fault::Empty | Fault::NothingFound | Fault::NotAnEntry(_) | Fault::Read(ReadError::NotText))
                    if !asked_for =>
                {
                    passed_over += 1;
                    continue;
                }
                Err(fault @ Fault::TooManyEntries) => {
                    collector.refuse_file(&file, fault);
                    return (collector, passed_over);
                }
                Err(fault) => collector.refuse_file(&file, fault),
                Ok(()) => {}
            }
            useful = true;
        }
        if !useful {
            collector.refuse_file(path, Fault::NothingFound);
        }
    }
    if let (Err(fault), Some(path)) = (data_sets.read_owned(&mut collector), first) {
        collector.refuse_file(path, fault);
    }
    // As when all that was given is a Weapons.xml, or a jet pack.
    let only_warnings = collector.found.iter().all(|(_, record)| matches!(record, Found::Warning(_)));
    if let (true, Some(path)) = (only_warnings, first) {
        collector.refuse_file(path, Fault::NothingFound);
    }
    (collector, passed_over)
}

fn read_file(path: &Path, content: Content, data_sets: &mut DataSets, collector: &mut Collector) -> Result<(), Fault> {
    let found_before = collector.found.len();
    match content {
        Content::HiddenSheet => collector.warn(None, "", Note::HiddenSheet)?,
        Content::Sheet(rows) if table::read_sheet(&rows, collector)? => {}
        Content::Sheet(rows) => {
            let lines =
                rows.iter().map(|row| row.filled().map(|at| row.cell(at)).collect::<Vec<_>>().join("\t") + "\n");
            stat_block::read(&lines.collect::<String>(), collector)?;
        }
        Content::Bytes(_) if data_sets.holds_definitions(path) => return Ok(()),
        Content::Bytes(bytes) => {
            let (format, text) = (Format::of(path, &bytes)?, decode(&bytes)?);
            if format == Format::Text {
                read_text(path, &text, collector)?;
            } else {
                let mut reader = Reader { path, data_sets, collector };
                return match json::documents_by_line(&json::without_comments(&text)).filter(|_| format == Format::Json)
                {
                    Some(lines) => reader.pack(lines),
                    None => reader.document(Field::of(&format.document(&text)?)),
                };
            }
        }
    }
    if collector.found.len() > found_before { Ok(()) } else { Err(Fault::NothingFound) }
}

fn read_text(path: &Path, text: &str, collector: &mut Collector) -> Result<(), Fault> {
    if text.trim().is_empty() {
        return Err(Fault::Empty);
    } else if text.lines().count() > limits::LINES {
        return Err(Fault::TooMany(limits::LINES, "lines"));
    }
    let (toml, text) = own_toml::split(text);
    if !toml.trim().is_empty() {
        own_toml::read(path, &toml, collector)?;
    }
    if table::read_text(&text, collector)? { Ok(()) } else { stat_block::read(&text, collector) }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Xml,
    Json,
    /// TOML, a table, or stat blocks.
    Text,
}

impl Format {
    /// From the file's start alone, so that a large one of no use is never decoded.
    fn of(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let start = decode(&bytes[..bytes.len().min(1 << 16)])?;
        let is_xml = start.trim_start().starts_with("<?xml") || path.extension().is_some_and(|it| it == "xml");
        match xml::root_name(&start) {
            Some(root) if is_among(&squash(root), XML_ROOTS) => Ok(Self::Xml),
            Some(_) if is_xml => Err(Fault::NothingFound),
            _ if json::looks_like(&start) => Ok(Self::Json),
            _ if bytes.len() as u64 > limits::TEXT_BYTES => Err(ReadError::TooLarge(limits::TEXT_BYTES).into()),
            _ => Ok(Self::Text),
        }
    }

    fn document(self, text: &str) -> Result<Vec<Node>, Fault> {
        match self {
            Self::Xml => Ok(vec![xml::parse(text)?]),
            Self::Json => json::parse(&json::without_comments(text)),
            Self::Text => Err(Fault::NothingFound),
        }
    }
}
