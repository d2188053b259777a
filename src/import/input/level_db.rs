//! Foundry's current packs: a LevelDB folder, with a record for each actor and for each of its items and effects.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use rusty_leveldb::{DB, LdbIterator, Options};
use serde_json::Value;

use super::{checksums, json};
use crate::import::fault::Fault;
use crate::import::limits;
use crate::import::note::excerpt;

/// The file that every such folder has.
pub const CURRENT: &str = "CURRENT";

/// Whether a file of this name holds some of a database.
pub fn is_part(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_numbered =
        |(stem, extension): (&str, &str)| stem.parse::<u64>().is_ok() && ["ldb", "log"].contains(&extension);
    name == CURRENT || name.starts_with("MANIFEST-") || name.split_once('.').is_some_and(is_numbered)
}

/// A numbered `.log` alone may be any program's.
pub fn marks_a_pack(path: &Path) -> bool {
    is_part(path) && path.extension().is_none_or(|extension| extension != "log")
}

/// Each actor as Export Data would write it. Opening a database writes to it, so a copy in memory is opened.
pub fn actors(parts: &[(&Path, &[u8])]) -> Result<Vec<Result<Vec<u8>, Fault>>, Fault> {
    if !parts.iter().any(|(path, _)| path.ends_with(CURRENT)) {
        return Err(Fault::BrokenPack(format!("it lacks its file {CURRENT}")));
    }
    // The library would resolve this path on disk if it were there, so it is one that cannot be.
    let folder = Path::new("\0");
    let options = Options { create_if_missing: false, ..rusty_leveldb::in_memory() };
    for (path, bytes) in parts {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let checked = match &*name {
            CURRENT => Some(()),
            name if name.ends_with(".ldb") => checksums::check_table(bytes),
            _ => checksums::check_log(bytes),
        };
        checked.ok_or_else(|| Fault::BrokenPack(format!("its file {name} fails its checksums")))?;
        options.env.open_writable_file(&folder.join(&*name))?.write_all(bytes)?;
    }
    let mut database = DB::open(folder, options)?;
    let (mut cursor, mut records, mut size) = (database.new_iter()?, BTreeMap::new(), 0);
    while let Some((key, value)) = cursor.next() {
        size += value.len() as u64;
        if size > limits::UNPACKED_BYTES {
            return Err(Fault::TooMuchData);
        }
        records.insert(String::from_utf8_lossy(&key).into_owned(), value);
    }
    let ids = records.keys().filter_map(|key| key.strip_prefix("!actors!"));
    Ok(ids.map(|id| Ok(document(&records, "actors", id)?.to_string().into_bytes())).collect())
}

/// An actor lists its items by id, and each is under a key such as `!actors.items!ACTOR.ITEM`. Effects go likewise.
fn document(records: &BTreeMap<String, Vec<u8>>, collection: &str, id: &str) -> Result<Value, Fault> {
    let missing = || Fault::BrokenPack(format!("it lacks the record {}", excerpt(id)));
    let text = records.get(&format!("!{collection}!{id}")).ok_or_else(missing)?;
    let mut found: Value = json::parse_as(&String::from_utf8_lossy(text))?;
    for kind in ["items", "effects"].into_iter().filter(|kind| !collection.contains(kind)) {
        for child in found.get_mut(kind).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(own_id) = child.as_str() {
                *child = document(records, &format!("{collection}.{kind}"), &format!("{id}.{own_id}"))?;
            }
        }
    }
    Ok(found)
}
