//! Foundry's current packs: a LevelDB folder, with a record for each actor and for each of its items and effects.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use rusty_leveldb::{DB, LdbIterator, Options};
use serde_json::Value;

use super::json;
use crate::import::fault::Fault;
use crate::import::limits;

/// The file that every such folder has.
pub const CURRENT: &str = "CURRENT";

/// Whether a file of this name holds some of a database.
pub fn is_part(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_numbered =
        |(stem, extension): (&str, &str)| stem.parse::<u64>().is_ok() && ["ldb", "log"].contains(&extension);
    name == CURRENT || name.starts_with("MANIFEST-") || name.split_once('.').is_some_and(is_numbered)
}

/// Each actor as Export Data would write it. Opening a database writes to it, so a copy in memory is opened.
pub fn actors(parts: &[(&Path, &[u8])]) -> Result<Vec<Result<Vec<u8>, Fault>>, Fault> {
    // The library would resolve this path on disk if it were there, so it is one that cannot be.
    let folder = Path::new("\0");
    let options = Options { create_if_missing: false, ..rusty_leveldb::in_memory() };
    for (path, bytes) in parts {
        if path.extension().is_some_and(|it| it == "ldb") && !has_sound_footer(bytes) {
            return Err(Fault::BrokenPack);
        }
        options.env.open_writable_file(&folder.join(path.file_name().unwrap_or_default()))?.write_all(bytes)?;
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

/// A table ends with the offsets and sizes of two blocks, and a mark. No checksum covers these, and the library trusts them.
fn has_sound_footer(table: &[u8]) -> bool {
    const MARK: [u8; 8] = 0xdb47_7524_8b80_fb57_u64.to_le_bytes();
    let Some((blocks, footer)) = table.strip_suffix(&MARK).and_then(<[u8]>::split_last_chunk::<40>) else {
        return false;
    };
    // Seven bits to a byte, the lowest first.
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f));
    let numbers = footer.split_inclusive(|&byte| byte < 0x80).take(4).take_while(|bytes| bytes.len() <= 5);
    let numbers: Vec<u64> = numbers.map(number).collect();
    numbers.len() == 4 && numbers.chunks(2).all(|block| block[1] > 4 && block[0] + block[1] < blocks.len() as u64)
}

/// An actor lists its items by id, and each is under a key such as `!actors.items!ACTOR.ITEM`. Effects go likewise.
fn document(records: &BTreeMap<String, Vec<u8>>, collection: &str, id: &str) -> Result<Value, Fault> {
    let text = records.get(&format!("!{collection}!{id}")).ok_or(Fault::BrokenPack)?;
    let mut found = json::parse(&String::from_utf8_lossy(text))?;
    for kind in ["items", "effects"].into_iter().filter(|kind| !collection.contains(kind)) {
        for child in found.get_mut(kind).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(own_id) = child.as_str() {
                *child = document(records, &format!("{collection}.{kind}"), &format!("{id}.{own_id}"))?;
            }
        }
    }
    Ok(found)
}
