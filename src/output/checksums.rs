//! The record of what was written, by which an untouched output is told from a file of the user's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::disk::follow_links;

/// File names with their checksums. While a file is being replaced it has two: the old and the new.
#[derive(Clone, Default, PartialEq)]
pub struct Checksums(BTreeSet<(String, u32)>);

impl Checksums {
    /// Where those of a folder's result files are kept.
    pub fn of_folder(folder: &Path) -> PathBuf {
        folder.join(".dogfight.checksums")
    }

    /// A file that is written by itself has its own record, so shards that cannot lock their folder never share one.
    pub fn of_file(file: &Path) -> PathBuf {
        follow_links(file).with_file_name(format!(".{}.checksum", name(file)))
    }

    /// A missing or damaged record vouches for nothing.
    pub fn read(path: &Path) -> Self {
        let entry = |line: &str| {
            let (checksum, name) = line.split_once("  ")?;
            Some((name.to_owned(), u32::from_str_radix(checksum, 16).ok()?))
        };
        Self(fs::read_to_string(path).unwrap_or_default().lines().filter_map(entry).collect())
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|(name, checksum)| writeln!(out, "{checksum:08x}  {name}"))
    }

    pub fn insert(&mut self, file: &Path, checksum: u32) {
        self.0.insert((name(file), checksum));
    }

    pub fn remove(&mut self, file: &Path) {
        let name = name(file);
        self.0.retain(|(known, _)| *known != name);
    }

    /// Whether the file is still as it was written.
    pub fn matches(&self, file: &Path) -> bool {
        let (name, mut summed) = (name(file), Summed::new(io::sink()));
        self.0.iter().any(|(known, _)| *known == name)
            && fs::File::open(file).and_then(|mut file| io::copy(&mut file, &mut summed)).is_ok()
            && self.0.contains(&(name, summed.checksum()))
    }
}

fn name(file: &Path) -> String {
    follow_links(file).file_name().unwrap_or_default().to_string_lossy().replace(['\n', '\r'], " ")
}

/// Takes the CRC-32 of what is written through it, without the carriage returns that Git adds on Windows.
pub struct Summed<W> {
    out: W,
    hasher: crc32fast::Hasher,
}

impl<W> Summed<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: crc32fast::Hasher::new() }
    }

    pub fn checksum(self) -> u32 {
        self.hasher.finalize()
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = &bytes[..self.out.write(bytes)?];
        // A file of fights may run to gigabytes, and `contains` is far quicker than `split`.
        if written.contains(&b'\r') {
            written.split(|&byte| byte == b'\r').for_each(|part| self.hasher.update(part));
        } else {
            self.hasher.update(written);
        }
        Ok(written.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
