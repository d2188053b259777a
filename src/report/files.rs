//! Writes results so that a failure, or Ctrl-C, leaves each file whole: old or new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use tempfile::NamedTempFile;

/// Shared by whoever has a temporary file on the disk.
static WRITING: RwLock<()> = RwLock::new(());

/// Waits for the writes under way, and holds back any more, so that the process can stop without leaving litter.
pub fn stop_writing() -> RwLockWriteGuard<'static, ()> {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl WriteError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        // The temporary file's name, which some errors carry, would only confuse.
        move |cause| {
            let cause = if cause.get_ref().is_some() { cause.kind().into() } else { cause };
            Self { path: path.to_owned(), cause }
        }
    }
}

pub struct File {
    pub name: PathBuf,
    pub contents: String,
}

impl File {
    pub fn new(name: impl Into<PathBuf>, contents: String) -> Self {
        Self { name: name.into(), contents }
    }
}

/// A folder that is known to take files.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Makes the folder, and tries it, so that no fights are wasted on results that cannot be kept.
    pub fn prepare(path: impl Into<PathBuf>) -> Result<Self, WriteError> {
        let path: PathBuf = path.into();
        let folder = Self(if path.as_os_str().is_empty() { ".".into() } else { path });
        let _writing = WRITING.read();
        fs::create_dir_all(&folder.0).and_then(|()| folder.temporary()).map_err(WriteError::at(&folder.0))?;
        Ok(folder)
    }

    /// The folder of a file that the user has named, and its name there.
    pub fn around(file: &Path) -> Result<(Self, PathBuf), WriteError> {
        let name = file.file_name().filter(|_| !file.is_dir());
        let name = name.ok_or_else(|| WriteError::at(file)(io::ErrorKind::IsADirectory.into()))?;
        Ok((Self::prepare(file.parent().unwrap_or(Path::new("")))?, name.into()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes all the files beside their places before it renames any, so that a full disk leaves the old set.
    pub fn write(&self, files: &[File]) -> Result<(), WriteError> {
        let _writing = WRITING.read();
        let stage = |file: &File| {
            let path = self.0.join(&file.name);
            let written =
                self.temporary().and_then(|mut beside| beside.write_all(file.contents.as_bytes()).map(|()| beside));
            written.map_err(WriteError::at(&path)).map(|beside| (beside, path))
        };
        for (beside, path) in files.iter().map(stage).collect::<Result<Vec<_>, _>>()? {
            beside.persist(&path).map_err(|failure| WriteError::at(&path)(failure.error))?;
        }
        Ok(())
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        // Created as any file is, since a temporary one's private mode would outlive the rename.
        let create = |path: &Path| fs::File::create_new(path);
        tempfile::Builder::new().prefix(".dogfight-").suffix(".tmp").make_in(&self.0, create)
    }
}
