//! Puts files on the disk so that a failure, or Ctrl-C, leaves each file whole: old or new.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::{env, thread};

use tempfile::NamedTempFile;

use super::checksums::Summed;
use super::{WriteError, or_current, parent};

const TEMPORARY_SUFFIX: &str = ".tmp";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

type Contents<'c> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'c;

/// Shared by whoever has a temporary file on the disk.
static WRITING: RwLock<()> = RwLock::new(());
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// Ends the writes under way, and holds back any more, so that the process can stop without leaving litter.
pub fn stop_writing() -> RwLockWriteGuard<'static, ()> {
    IS_STOPPING.store(true, Ordering::Relaxed);
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Makes other dogfight processes wait to write in a folder, until it is dropped.
#[must_use]
pub struct Lock {
    _held: Option<fs::File>,
}

impl Lock {
    pub const NONE: Self = Self { _held: None };

    /// Waits for its turn. A disk that has no locks is still written to.
    pub fn on(folder: &Path) -> Self {
        let folder = or_current(folder);
        let handle = if cfg!(unix) { fs::File::open(folder) } else { stand_in(folder) };
        Self { _held: handle.ok().filter(|handle| handle.lock().is_ok()) }
    }
}

/// Only Unix can lock a folder itself. Elsewhere a file stands in for it, out of the user's sight.
fn stand_in(folder: &Path) -> io::Result<fs::File> {
    let mut hasher = DefaultHasher::new();
    folder.canonicalize()?.hash(&mut hasher);
    let path = env::temp_dir().join(format!("dogfight-{:016x}.lock", hasher.finish()));
    fs::File::options().write(true).create(true).truncate(false).open(path)
}

/// Makes the folder, and checks that it can be written to.
pub fn prepare(folder: &Path) -> Result<(), WriteError> {
    let _writing = WRITING.read();
    let probe = || temporary(&folder.join("probe"));
    fs::create_dir_all(folder).and_then(|()| probe()).map(drop).map_err(WriteError::at(folder))
}

/// Adds to a [stream](is_stream). A pipe may keep a writer waiting for ever, so this does not hold up Ctrl-C.
pub fn append(path: &Path, contents: &Contents<'_>) -> Result<(), WriteError> {
    match fs::File::options().append(true).create(true).open(path).and_then(|stream| fill(stream, contents)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(WriteError::at(path)(error)),
        _ => Ok(()),
    }
}

/// Files that are all written beside their places before any is renamed, so that a full disk leaves the old set.
pub struct Staged {
    /// In the order that they will be renamed.
    files: Vec<(NamedTempFile, PathBuf)>,
    writing: Option<RwLockReadGuard<'static, ()>>,
}

impl Staged {
    pub fn new() -> Self {
        Self { files: Vec::new(), writing: WRITING.read().ok() }
    }

    /// Gives the checksum of the contents.
    pub fn push(&mut self, path: &Path, contents: &Contents<'_>) -> Result<u32, WriteError> {
        let place = follow_links(path);
        let staged = stage(&place, contents);
        if IS_STOPPING.load(Ordering::Relaxed) {
            // Whoever asked for the stop ends the process, once the temporary files are gone.
            drop((staged, std::mem::take(&mut self.files), self.writing.take()));
            loop {
                thread::park();
            }
        }
        let (beside, checksum) = staged.map_err(WriteError::at(path))?;
        self.files.push((beside, place));
        Ok(checksum)
    }

    pub fn push_front(&mut self, path: &Path, contents: &Contents<'_>) -> Result<(), WriteError> {
        self.push(path, contents).map(|_| self.files.rotate_right(1))
    }

    /// Renames them all, if `check` allows it at the last moment.
    pub fn commit(self, check: impl FnOnce() -> Result<(), WriteError>) -> Result<(), WriteError> {
        // A network disk may not admit to being full until now.
        self.files
            .iter()
            .try_for_each(|(beside, place)| beside.as_file().sync_data().map_err(WriteError::at(place)))?;
        check()?;
        for (beside, place) in self.files {
            beside.persist(&place).map_err(|failure| WriteError::at(&place)(failure.error))?;
        }
        Ok(())
    }
}

/// What is added to and never replaced: a pipe, a device, a file that the shell has opened for `/dev/stdout`, or the
/// summary of a GitHub Actions step, which the step's other commands write to as well.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    let is_step_summary = env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| path == summary);
    is_descriptor || is_step_summary || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The file that a link leads to, even if it does not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(parent(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// A temporary file with the contents, and with the mode of the file that it is to replace; and its checksum.
fn stage(place: &Path, contents: &Contents<'_>) -> io::Result<(NamedTempFile, u32)> {
    if place.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let beside = temporary(place)?;
    if let Ok(old) = place.metadata()
        && old.permissions() != beside.as_file().metadata()?.permissions()
    {
        beside.as_file().set_permissions(old.permissions())?;
    }
    let mut summed = Summed::new(UntilStopped(beside.as_file()));
    fill(&mut summed, contents)?;
    let checksum = summed.checksum();
    Ok((beside, checksum))
}

/// Gives up a long file at Ctrl-C.
struct UntilStopped<'f>(&'f fs::File);

impl Write for UntilStopped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if IS_STOPPING.load(Ordering::Relaxed) { Err(io::Error::other("stopped")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn fill(file: impl Write, contents: &Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    contents(&mut out)?;
    out.flush()
}

/// Of the temporary files for `place`. Its own name may be too long to add to.
fn temporary_prefix(place: &Path) -> String {
    format!(".dogfight-{:08x}-", crc32fast::hash(place.file_name().unwrap_or_default().as_encoded_bytes()))
}

/// It is locked for as long as its process lives, which tells it from one that a killed run left.
fn temporary(place: &Path) -> io::Result<NamedTempFile> {
    // Created as any file is, since a temporary one's private mode would outlive the rename.
    let create = |path: &Path| fs::File::create_new(path).inspect(|file| drop(file.try_lock()));
    let prefix = temporary_prefix(place);
    let made = tempfile::Builder::new().prefix(&prefix).suffix(TEMPORARY_SUFFIX).make_in(parent(place), create);
    // Some errors carry the temporary file's name, which would only confuse.
    made.map_err(|error| if error.get_ref().is_some() { error.kind().into() } else { error })
}

/// Removes the temporary files that killed runs left for these `paths`. One that cannot be removed does no harm.
/// Those for other files are left, since a lock on a network disk may not show that another machine is using them.
pub fn remove_leftovers<'p>(paths: impl Iterator<Item = &'p Path>) {
    let places: Vec<PathBuf> = paths.map(follow_links).collect();
    let prefixes: Vec<String> = places.iter().map(|place| temporary_prefix(place)).collect();
    let is_temporary =
        |name: &str| name.ends_with(TEMPORARY_SUFFIX) && prefixes.iter().any(|prefix| name.starts_with(prefix));
    let folders: BTreeSet<&Path> = places.iter().map(|place| parent(place)).collect();
    for entry in folders.into_iter().flat_map(fs::read_dir).flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary)
            && entry.file_type().is_ok_and(|it| it.is_file())
            // Windows cannot lock a file that is open only for appending.
            && fs::File::options().write(true).open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
