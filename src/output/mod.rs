//! The one way in which commands write files.
//!
//! Before any fight, a command tells a [`Writer`] what it means to write, and gets a [`Folder`] or a [`NamedFile`]
//! for it. The writer refuses to replace an input, or any file but an untouched output of this program.

mod checksums;
mod disk;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use checksums::Checksums;
use disk::Staged;
pub use disk::{Lock, stop_writing};

/// Error codes of Windows.
const ACCESS_DENIED: i32 = 5;
const IN_USE: i32 = 32;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("this would replace {}, which has been edited, or which dogfight has no record of writing", .0.display())]
    NotOurs(PathBuf),
    #[error("this would replace {}, which is read-only", .0.display())]
    ReadOnly(PathBuf),
    #[error("this would replace {}, which is one of the command's inputs", .0.display())]
    Input(PathBuf),
    #[error("this would write a page among the files of the baseline, {}", .0.display())]
    Baseline(PathBuf),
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
            Self::NotOurs(_) | Self::ReadOnly(_) => Some("write somewhere else, or give `--force` to replace it"),
            Self::Input(_) => Some("write somewhere else; not even `--force` replaces an input"),
            Self::Baseline(_) => Some("give `--out` another folder"),
            Self::Twice(_) => Some("give each a name of its own"),
        }
    }
}

/// Whose a named file is, once it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The program's, until the user edits it.
    Output,
    /// The user's: the scenario of `init`.
    Starter,
    /// The user's already. The command reads its text under the lock, and keeps it.
    Edited,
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
        let mut writer = Self { force, ..Self::default() };
        writer.protect(inputs);
        writer
    }

    /// Adds to the inputs.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(inputs.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()));
    }

    /// From now on its [`Folder`]s are never made, and what is written to them is dropped.
    pub fn drop_folders(&mut self) {
        self.has_no_folders = true;
    }

    /// Makes a folder for the result files with these `names`.
    pub fn folder(&mut self, path: &Path, names: &[String]) -> Result<Folder, WriteError> {
        let folder = Folder {
            path: or_current(path).to_owned(),
            checksums: Some(Checksums::of_folder(path)),
            force: self.force,
            is_dropped: self.has_no_folders,
        };
        if folder.is_dropped {
            return Ok(folder);
        }
        let files: Vec<PathBuf> = names.iter().map(|name| path.join(name)).collect();
        self.check(&folder, &files)?;
        disk::prepare(&folder.path)?;
        files.iter().try_for_each(|file| self.reserve(file))?;
        Ok(folder)
    }

    /// Makes the folder of a file that the user has named.
    pub fn file(&mut self, path: &Path, kind: Kind) -> Result<NamedFile, WriteError> {
        if path.is_dir() || path.file_name().is_none() {
            return Err(WriteError::at(path)(io::ErrorKind::IsADirectory.into()));
        }
        // The whole path is kept as the name, so that messages spell it as the user did.
        let folder = Folder {
            path: PathBuf::new(),
            checksums: (kind == Kind::Output).then(|| Checksums::of_file(path)),
            force: self.force || kind == Kind::Edited,
            is_dropped: false,
        };
        self.check(&folder, &[path.to_owned()])?;
        if !disk::is_stream(path) {
            disk::prepare(parent(&disk::follow_links(path)))?;
        }
        self.reserve(path)?;
        Ok(NamedFile { path: path.to_owned(), folder })
    }

    fn check(&self, folder: &Folder, paths: &[PathBuf]) -> Result<(), WriteError> {
        let is_input =
            |path: &&PathBuf| path.is_file() && path.canonicalize().is_ok_and(|it| self.inputs.contains(&it));
        if let Some(input) = paths.iter().find(is_input) {
            return Err(WriteError::Input(input.clone()));
        }
        let written = folder.written();
        paths.iter().try_for_each(|path| folder.check(path, &written))
    }

    /// Its folder must exist by now, or two spellings of one path could not be told to be the same.
    fn reserve(&mut self, path: &Path) -> Result<(), WriteError> {
        let target = disk::follow_links(path);
        let real = parent(&target).canonicalize().ok().zip(target.file_name()).map(|(folder, name)| folder.join(name));
        let is_free = disk::is_stream(path) || self.outputs.insert(real.unwrap_or(target));
        if is_free { Ok(()) } else { Err(WriteError::Twice(path.to_owned())) }
    }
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
    /// Where they are recorded. `None` for a file that is the user's.
    checksums: Option<PathBuf>,
    force: bool,
    is_dropped: bool,
}

impl Folder {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_dropped(&self) -> bool {
        self.is_dropped
    }

    /// Writes all the files or none. The lock is that of `--out`, held until the command has written everything.
    pub fn write(&self, lock: &Lock, files: &[File<'_>]) -> Result<(), WriteError> {
        self.replace(lock, files, &[""; 0])
    }

    /// As [`Self::write`], and removes what an earlier run wrote under those `optional` names that are now unused.
    pub fn replace(&self, _: &Lock, files: &[File<'_>], optional: &[impl AsRef<Path>]) -> Result<(), WriteError> {
        if self.is_dropped {
            return Ok(());
        }
        let unused = optional.iter().filter(|name| files.iter().all(|file| file.name != name.as_ref()));
        let unused: Vec<PathBuf> = unused.map(|name| self.path.join(name)).collect();
        let files = files.iter().map(|file| (self.path.join(&file.name), &file.contents));
        let (streams, files): (Vec<_>, Vec<_>) = files.partition(|(path, _)| disk::is_stream(path));
        streams.iter().try_for_each(|(path, contents)| disk::append(path, contents))?;
        if files.is_empty() {
            return Ok(());
        }
        let paths = || files.iter().map(|(path, _)| path.as_path());
        disk::remove_leftovers(paths().chain(self.checksums.as_deref()));
        let mut staged = Staged::new();
        let sums = files.iter().map(|(path, contents)| staged.push(path, contents)).collect::<Result<Vec<_>, _>>()?;

        let before = self.written();
        let (mut meanwhile, mut after) = (before.clone(), before.clone());
        paths().chain(unused.iter().map(PathBuf::as_path)).for_each(|path| after.remove(path));
        for (path, checksum) in paths().zip(sums) {
            meanwhile.insert(path, checksum);
            after.insert(path, checksum);
        }
        // A run that is killed among the renames leaves old and new files, and the next must know both.
        if let Some(record) = &self.checksums {
            staged.push_front(record, &|out| meanwhile.write(out))?;
            if after != meanwhile {
                staged.push(record, &|out| after.write(out))?;
            }
        }
        // The user may have saved a file there during the fights.
        staged.commit(|| paths().try_for_each(|path| self.check(path, &before)))?;
        let is_ours = |path: &&PathBuf| {
            path.metadata().is_ok_and(|it| it.is_file() && !it.permissions().readonly()) && before.matches(path)
        };
        unused.iter().filter(is_ours).try_for_each(|path| std::fs::remove_file(path).map_err(WriteError::at(path)))
    }

    fn written(&self) -> Checksums {
        self.checksums.as_deref().map(Checksums::read).unwrap_or_default()
    }

    /// Whether the file at `path` may be replaced.
    fn check(&self, path: &Path, written: &Checksums) -> Result<(), WriteError> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(WriteError::at(path)(error)),
            Ok(file) if self.force || !file.is_file() || disk::is_stream(path) => Ok(()),
            Ok(file) if file.permissions().readonly() => Err(WriteError::ReadOnly(path.to_owned())),
            Ok(file) if file.len() == 0 || written.matches(path) => Ok(()),
            Ok(_) => Err(WriteError::NotOurs(path.to_owned())),
        }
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

    /// Takes no lock, so that a file that takes long to write keeps no other run waiting for its folder.
    pub fn stream(&self, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        self.folder.write(&Lock::NONE, &[File::streamed(&self.path, write)])
    }
}
