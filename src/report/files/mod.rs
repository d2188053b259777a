//! The one way in which commands write files.
//!
//! Before any fight, a command tells a [`Writer`] what it means to write, and gets a [`Folder`] or a [`NamedFile`]
//! for it. The writer refuses to replace an input, or a file that is not this program's own output.

mod disk;
mod ownership;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use disk::{Lock, in_parallel, stop_writing};
pub use ownership::{Kind, marked};

/// Error codes of Windows.
const ACCESS_DENIED: i32 = 5;
const IN_USE: i32 = 32;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("this would replace {}, which dogfight did not write, or which has been changed since", .0.display())]
    NotOurs(PathBuf),
    #[error("this would replace {}, which is one of the command's inputs", .0.display())]
    Input(PathBuf),
    #[error("two of the outputs are the same file, {}", .0.display())]
    Twice(PathBuf),
}

impl WriteError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub fn help(&self) -> Option<&'static str> {
        match self {
            // Windows lets nobody replace a file that a spreadsheet has open.
            Self::Io { cause, .. } if cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | IN_USE)) => {
                Some("if another program has the file open, close it there")
            }
            Self::Io { .. } => None,
            Self::NotOurs(_) => Some("write somewhere else, or give `--force` to replace it"),
            Self::Input(_) => Some("write somewhere else; not even `--force` replaces an input"),
            Self::Twice(_) => Some("give each a name of its own"),
        }
    }
}

type Contents<'c> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'c>;

pub struct File<'c> {
    name: PathBuf,
    contents: Contents<'c>,
}

impl<'c> File<'c> {
    pub fn new(name: impl Into<PathBuf>, text: String) -> Self {
        Self::streamed(name, move |out| out.write_all(text.as_bytes()))
    }

    /// For a file that may be too large to hold in memory.
    pub fn streamed(name: impl Into<PathBuf>, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'c) -> Self {
        Self { name: name.into(), contents: Box::new(write) }
    }
}

/// Checks a command's outputs, so that no fights are wasted on results that cannot be kept.
#[derive(Default)]
pub struct Writer {
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
    force: bool,
    has_no_folders: bool,
}

impl Writer {
    /// With `force` it replaces files that are not this program's, but still none of the `inputs`.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        let inputs = inputs.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect();
        Self { inputs, outputs: HashSet::new(), force, has_no_folders: false }
    }

    /// If so, its [`Folder`]s are never made, and what is written to them is dropped.
    pub fn without_folders(self, has_no_folders: bool) -> Self {
        Self { has_no_folders, ..self }
    }

    /// Makes a folder for the result files with these `names`.
    pub fn folder(&mut self, path: &Path, names: &[String]) -> Result<Folder, WriteError> {
        let folder = Folder {
            path: or_current(path).to_owned(),
            kind: Kind::Result,
            force: self.force,
            is_dropped: self.has_no_folders,
        };
        if folder.is_dropped {
            return Ok(folder);
        }
        let files: Vec<PathBuf> = names.iter().map(|name| path.join(name)).collect();
        files.iter().try_for_each(|file| self.check(file, Kind::Result))?;
        disk::prepare(&folder.path)?;
        files.iter().try_for_each(|file| self.reserve(file))?;
        Ok(folder)
    }

    /// Makes the folder of a file that the user has named.
    pub fn file(&mut self, path: &Path, kind: Kind) -> Result<NamedFile, WriteError> {
        if path.is_dir() || path.file_name().is_none() {
            return Err(WriteError::at(path)(io::ErrorKind::IsADirectory.into()));
        }
        self.check(path, kind)?;
        if !disk::is_stream(path) {
            disk::prepare(parent(&disk::follow_links(path)))?;
        }
        self.reserve(path)?;
        // The whole path is kept as the name, so that messages spell it as the user did.
        Ok(NamedFile {
            path: path.to_owned(),
            folder: Folder { path: PathBuf::new(), kind, force: self.force, is_dropped: false },
        })
    }

    fn check(&self, path: &Path, kind: Kind) -> Result<(), WriteError> {
        if path.is_file() && path.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
            return Err(WriteError::Input(path.to_owned()));
        }
        check_owner(path, kind, self.force)
    }

    /// Its folder must exist by now, or two spellings of one path could not be told to be the same.
    fn reserve(&mut self, path: &Path) -> Result<(), WriteError> {
        let target = disk::follow_links(path);
        let real = parent(&target).canonicalize().ok().zip(target.file_name()).map(|(folder, name)| folder.join(name));
        let is_free = disk::is_stream(path) || self.outputs.insert(real.unwrap_or(target));
        if is_free { Ok(()) } else { Err(WriteError::Twice(path.to_owned())) }
    }
}

fn check_owner(path: &Path, kind: Kind, force: bool) -> Result<(), WriteError> {
    let has_contents = match path.metadata() {
        Ok(file) => file.is_file() && file.len() > 0 && !disk::is_stream(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => false,
        Err(error) => return Err(WriteError::at(path)(error)),
    };
    let is_safe = !has_contents || force || kind == Kind::Edited || kind.describes(path);
    if is_safe { Ok(()) } else { Err(WriteError::NotOurs(path.to_owned())) }
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn parent(file: &Path) -> &Path {
    or_current(file.parent().unwrap_or(file))
}

/// A folder that is known to take a command's result files.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    kind: Kind,
    force: bool,
    is_dropped: bool,
}

impl Folder {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes all the files or none. The lock is that of `--out`, held until the command has written everything.
    pub fn write(&self, _: &Lock, files: &[File<'_>]) -> Result<(), WriteError> {
        if self.is_dropped {
            return Ok(());
        }
        let files: Vec<_> = files.iter().map(|file| (self.path.join(&file.name), &file.contents)).collect();
        // Checked again, since the user may have saved a file there during the fights.
        files.iter().try_for_each(|(path, _)| check_owner(path, self.kind, self.force))?;
        disk::write(&files)
    }

    /// As [`Self::write`], and removes what an earlier run wrote under those `optional` names that are now unused.
    pub fn replace(&self, lock: &Lock, files: &[File<'_>], optional: &[impl AsRef<Path>]) -> Result<(), WriteError> {
        self.write(lock, files)?;
        let unused = optional.iter().filter(|name| files.iter().all(|file| file.name != name.as_ref()));
        let mut stale =
            unused.map(|name| self.path.join(name)).filter(|path| !self.is_dropped && self.kind.describes(path));
        stale.try_for_each(|path| std::fs::remove_file(&path).map_err(WriteError::at(&path)))
    }
}

/// A file that the user has named, and that is known to be safe to write.
#[derive(Debug)]
pub struct NamedFile {
    path: PathBuf,
    folder: Folder,
}

impl NamedFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// To change a file, take this before reading it.
    pub fn lock(&self) -> Lock {
        if disk::is_stream(&self.path) { Lock::NONE } else { Lock::on(parent(&disk::follow_links(&self.path))) }
    }

    pub fn write(&self, lock: &Lock, text: String) -> Result<(), WriteError> {
        self.folder.write(lock, &[File::new(&self.path, text)])
    }

    /// For a file that takes long to write, and so keeps no other run waiting for its folder.
    pub fn stream(&self, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        self.folder.write(&Lock::NONE, &[File::streamed(&self.path, write)])
    }
}
