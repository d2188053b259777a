//! Writes results so that a failure, or Ctrl-C, leaves each file whole: old or new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};
use std::{panic, thread};

use tempfile::NamedTempFile;

/// Shared by whoever has a temporary file on the disk.
static WRITING: RwLock<()> = RwLock::new(());

/// Waits for the writes under way, and holds back any more, so that the process can stop without leaving litter.
pub fn stop_writing() -> RwLockWriteGuard<'static, ()> {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

/// `write` for each item, in order. A writer mostly waits for the disk, which syncs many files in the time of one.
pub fn side_by_side<T: Sync, R: Send>(items: &[T], write: impl Fn(&T) -> R + Sync) -> Vec<R> {
    const WRITERS: usize = 16;
    let in_turn = |items: &[T]| items.iter().map(&write).collect::<Vec<_>>();
    thread::scope(|scope| {
        let mut shares = items.chunks(items.len().div_ceil(WRITERS).max(1));
        let own = shares.next().unwrap_or_default();
        let others: Vec<_> =
            shares.map(|share| (share, thread::Builder::new().spawn_scoped(scope, || in_turn(share)))).collect();
        let others = others.into_iter().flat_map(|(share, writer)| match writer {
            Ok(writer) => writer.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(_) => in_turn(share),
        });
        in_turn(own).into_iter().chain(others).collect()
    })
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
        fs::create_dir_all(&folder.0).and_then(|()| temporary(&folder.0)).map_err(WriteError::at(&folder.0))?;
        Ok(folder)
    }

    /// The folder of a file that the user has named, and its name there.
    pub fn around(file: &Path) -> Result<(Self, PathBuf), WriteError> {
        let name = file.file_name().filter(|_| !file.is_dir());
        let name = name.ok_or_else(|| WriteError::at(file)(io::ErrorKind::IsADirectory.into()))?;
        let parent = file.parent().unwrap_or(Path::new(""));
        Ok((if is_stream(file) { Self(parent.to_owned()) } else { Self::prepare(parent)? }, name.into()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes all the files beside their places before it renames any, so that a full disk leaves the old set.
    pub fn write(&self, files: &[File]) -> Result<(), WriteError> {
        self.replace(files, &[])
    }

    /// As [`Self::write`], and removes those of the `optional` files that are not among the new ones.
    pub fn replace(&self, files: &[File], optional: &[&str]) -> Result<(), WriteError> {
        let placed = files.iter().map(|file| (self.0.join(&file.name), &file.contents));
        let (streams, on_disk): (Vec<_>, Vec<_>) = placed.partition(|(path, _)| is_stream(path));
        // A pipe may keep a writer waiting for ever, so it must not hold up Ctrl-C.
        for (path, contents) in streams {
            let stream = fs::File::options().append(true).open(&path);
            let written = stream.and_then(|mut stream| stream.write_all(contents.as_bytes()));
            ignoring(io::ErrorKind::BrokenPipe, written).map_err(WriteError::at(&path))?;
        }
        let _writing = WRITING.read();
        let staged = on_disk.iter().map(|(path, contents)| stage(path, contents).map_err(WriteError::at(path)));
        let staged = staged.collect::<Result<Vec<_>, _>>()?;
        // A network disk may not admit to being full until now.
        side_by_side(&staged, |(beside, path)| beside.as_file().sync_data().map_err(WriteError::at(path)))
            .into_iter()
            .collect::<Result<(), _>>()?;
        for (beside, path) in staged {
            beside.persist(&path).map_err(|failure| WriteError::at(&path)(failure.error))?;
        }
        for name in optional.iter().filter(|&name| files.iter().all(|file| file.name != Path::new(name))) {
            let path = self.0.join(name);
            ignoring(io::ErrorKind::NotFound, fs::remove_file(&path)).map_err(WriteError::at(&path))?;
        }
        Ok(())
    }
}

/// A pipe, a device, or a file that the shell has opened for `/dev/stdout`, which is added to and never replaced.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    is_descriptor || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

fn ignoring(kind: io::ErrorKind, outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == kind { Ok(()) } else { Err(error) })
}

/// A temporary file with the contents, and the place that it is to take: for a link, the file that it leads to.
fn stage(path: &Path, contents: &str) -> io::Result<(NamedTempFile, PathBuf)> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let place = path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned());
    let mut beside = temporary(place.parent().unwrap_or(path))?;
    beside.write_all(contents.as_bytes())?;
    Ok((beside, place))
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Created as any file is, since a temporary one's private mode would outlive the rename.
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".dogfight-").suffix(".tmp").make_in(folder, create)
}
