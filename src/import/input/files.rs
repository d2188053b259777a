//! What a path holds: a file, standard input, or the files of a folder or a zip.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::level_db;
use super::rows::Row;
use super::{workbook, xls};
use crate::import::fault::Fault;
use crate::import::limits;
use crate::text::ReadError;

/// Of the files in a folder or a zip, the ones worth opening.
const EXTENSIONS: [&str; 8] = ["xml", "json", "db", "csv", "tsv", "md", "markdown", "txt"];
/// In a folder, these are opened too.
const CONTAINERS: [&str; 5] = ["zip", "xlsx", "xlsm", "xls", "ods"];
/// What messages call `-`.
pub const STANDARD_INPUT: &str = "standard input";
const ZIP_MARK: &[u8] = b"PK\x03\x04";

pub struct File {
    /// A zip or a workbook counts as a folder.
    pub path: PathBuf,
    pub content: Result<Content, Fault>,
}

pub enum Content {
    Bytes(Vec<u8>),
    Sheet(Vec<Row>),
    HiddenSheet,
}

impl File {
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Ok(Content::Bytes(bytes)) = &self.content { Some(bytes) } else { None }
    }
}

/// Reads paths one after another, against one limit on their size.
pub struct Gatherer {
    bytes_left: u64,
    files_seen: usize,
}

impl Gatherer {
    pub fn new() -> Self {
        Self { bytes_left: limits::UNPACKED_BYTES, files_seen: 0 }
    }

    pub fn gather(&mut self, path: &Path) -> Result<Vec<File>, Fault> {
        self.files_seen = 0;
        let bytes_left = self.bytes_left;
        let gathered = if path == "-" {
            self.stream(Path::new(STANDARD_INPUT), io::stdin().lock())
        } else if path.is_dir() {
            self.folder(path, 0)
        } else if level_db::is_part(path) && path.with_file_name(level_db::CURRENT).is_file() {
            self.folder(path.parent().filter(|folder| *folder != "").unwrap_or(Path::new(".")), 0)
        } else {
            self.file(path)
        };
        let gathered = gathered.and_then(|files| self.open_packs(files));
        // What was refused takes no room from the paths after it.
        gathered.inspect_err(|_| self.bytes_left = bytes_left)
    }

    fn file(&mut self, path: &Path) -> Result<Vec<File>, Fault> {
        let mut file = fs::File::open(path)?;
        let mut start = Vec::new();
        file.by_ref().take(ZIP_MARK.len() as u64).read_to_end(&mut start)?;
        // A zip is not read whole, since its pictures may be far larger than its data.
        if start == ZIP_MARK && file.rewind().is_ok() {
            return self.zip(path, BufReader::new(file));
        }
        self.stream(path, start.chain(file))
    }

    pub fn stream(&mut self, path: &Path, reader: impl Read) -> Result<Vec<File>, Fault> {
        let bytes = self.read(reader)?;
        if bytes.starts_with(ZIP_MARK) {
            return self.zip(path, Cursor::new(bytes));
        }
        if bytes.starts_with(xls::MARK) {
            return self.workbook(path, &bytes);
        }
        Ok(vec![File { path: path.to_owned(), content: Ok(Content::Bytes(bytes)) }])
    }

    fn workbook(&mut self, path: &Path, bytes: &[u8]) -> Result<Vec<File>, Fault> {
        let sheets = workbook::sheets(bytes)?.into_iter().map(|(name, rows)| {
            self.unpacked(path.join(name.replace('/', " ")), Ok(rows.map_or(Content::HiddenSheet, Content::Sheet)))
        });
        sheets.collect()
    }

    /// Puts a file for each of its actors in the place of the files of a LevelDB pack.
    pub fn open_packs(&mut self, files: Vec<File>) -> Result<Vec<File>, Fault> {
        let packs = files.iter().filter(|file| level_db::marks_a_pack(&file.path));
        let packs: BTreeSet<PathBuf> = packs.filter_map(|file| Some(file.path.parent()?.to_owned())).collect();
        let (parts, mut files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| level_db::is_part(&file.path) && file.content.is_ok());
        for pack in packs {
            let own = parts.iter().filter(|file| file.path.parent() == Some(&pack));
            let own: Vec<_> = own.filter_map(|file| Some((&*file.path, file.bytes()?))).collect();
            for actor in level_db::actors(&own).unwrap_or_else(|fault| vec![Err(fault)]) {
                files.push(self.unpacked(pack.clone(), actor.map(Content::Bytes))?);
            }
        }
        Ok(files)
    }

    fn unpacked(&mut self, path: PathBuf, content: Result<Content, Fault>) -> Result<File, Fault> {
        let size = match &content {
            Ok(Content::Bytes(bytes)) => bytes.len(),
            Ok(Content::Sheet(rows)) => {
                rows.iter().flat_map(|row| &row.cells).map(|cell| size_of::<String>() + cell.len()).sum()
            }
            _ => 0,
        };
        self.bytes_left = self.bytes_left.checked_sub(size as u64).ok_or(Fault::TooMuchData)?;
        Ok(File { path, content })
    }

    fn read(&mut self, reader: impl Read) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or(Fault::TooMuchData)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(ReadError::TooLarge(limits::FILE_BYTES).into());
        }
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    fn count(&mut self, files: usize) -> Result<(), Fault> {
        self.files_seen += files;
        if self.files_seen > limits::FILES { Err(Fault::TooMany(limits::FILES, "files")) } else { Ok(()) }
    }

    fn folder(&mut self, folder: &Path, depth: usize) -> Result<Vec<File>, Fault> {
        if depth > limits::NESTING {
            return Err(Fault::TooDeep);
        }
        let mut entries: Vec<_> = fs::read_dir(folder)?.take(limits::FILES + 1).collect::<Result<_, _>>()?;
        self.count(entries.len())?;
        entries.sort_by_key(fs::DirEntry::file_name);
        let mut files = Vec::new();
        for entry in entries.iter().filter(|entry| !is_hidden(&entry.file_name())) {
            let path = entry.path();
            // A link to a folder is not followed, since it may lead in a circle.
            let found = if entry.file_type()?.is_dir() {
                self.folder(&path, depth + 1)
            } else if path.is_file() && (is_worth_opening(&path) || has_extension(&path, &CONTAINERS)) {
                self.file(&path)
            } else {
                continue;
            };
            match found {
                Ok(found) => files.extend(found),
                Err(fault @ (Fault::TooMuchData | Fault::TooMany(_, "files") | Fault::TooDeep)) => return Err(fault),
                Err(fault) => files.push(File { path, content: Err(fault) }),
            }
        }
        Ok(files)
    }

    fn zip(&mut self, path: &Path, reader: impl Read + Seek) -> Result<Vec<File>, Fault> {
        let mut metered = LimitedReader { reader, bytes_left: limits::FILE_BYTES };
        let files = ZipArchive::new(&mut metered).map_err(Fault::from).and_then(|zip| self.unpack(path, zip));
        if metered.bytes_left == 0 {
            Err(Fault::TooMany(limits::FILE_BYTES as usize >> 20, "MB of packed data"))
        } else {
            files
        }
    }

    fn unpack(&mut self, path: &Path, mut zip: ZipArchive<impl Read + Seek>) -> Result<Vec<File>, Fault> {
        self.count(zip.len())?;
        if ["[Content_Types].xml", "mimetype"].iter().any(|name| zip.index_for_name(name).is_some()) {
            let mut reader = zip.into_inner();
            reader.rewind()?;
            let bytes = self.read(reader)?;
            return self.workbook(path, &bytes);
        }
        // Windows tools write `\` between folders.
        let names = zip.file_names().map(|name| Ok(PathBuf::from(name?.replace('\\', "/"))));
        let mut names: Vec<(PathBuf, usize)> =
            names.collect::<Result<Vec<_>, ZipError>>()?.into_iter().zip(0..).collect();
        names.retain(|(name, _)| is_worth_opening(name) && !folders_and_file(name).any(is_hidden));
        names.sort();
        let mut files = Vec::new();
        for (name, index) in names {
            let bytes = match zip.by_index(index).map_err(Fault::from).and_then(|file| self.read(file)) {
                Err(Fault::TooMuchData) => return Err(Fault::TooMuchData),
                bytes => bytes,
            };
            files.push(File {
                path: folders_and_file(&name).fold(path.to_owned(), |path, part| path.join(part)),
                content: bytes.map(Content::Bytes),
            });
        }
        Ok(files)
    }
}

fn folders_and_file(path: &Path) -> impl Iterator<Item = &OsStr> {
    path.components().filter_map(|part| if let Component::Normal(name) = part { Some(name) } else { None })
}

fn is_worth_opening(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || level_db::is_part(path)
}

/// Excel keeps a `~$` file beside a workbook that is open.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name.as_encoded_bytes().starts_with(b"~$") || name == "__MACOSX"
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Ends early, so that a zip's table of contents cannot fill the memory.
struct LimitedReader<R> {
    reader: R,
    bytes_left: u64,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.by_ref().take(self.bytes_left).read(buffer)?;
        self.bytes_left -= read as u64;
        Ok(read)
    }
}

impl<R: Seek> Seek for LimitedReader<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.reader.seek(position)
    }
}
