//! Checks a LevelDB's files. The library passes over a block or a record that is damaged, and gives what is left.

use crate::import::limits;

/// Of a `.log` or a `MANIFEST`: blocks of 32 kB, which hold records that each have a checksum, a length and a type.
pub fn check_log(log: &[u8]) -> Option<()> {
    const BLOCK: usize = 1 << 15;
    const TYPES_THAT_END_A_RECORD: [u8; 2] = [1, 4];
    let mut is_complete = true;
    for block in log.chunks(BLOCK) {
        let mut rest = block;
        while let Some((&[a, b, c, d, low, high, kind], _)) = rest.split_first_chunk() {
            let (record, after) = rest.split_at_checked(7 + usize::from(u16::from_le_bytes([low, high])))?;
            check(&record[6..], [a, b, c, d])?;
            (rest, is_complete) = (after, TYPES_THAT_END_A_RECORD.contains(&kind));
        }
        // Only a full block is padded.
        (rest.is_empty() || block.len() == BLOCK).then_some(())?;
    }
    is_complete.then_some(())
}

/// Of an `.ldb`: its footer points to two indexes, and their entries point to all the other blocks.
pub fn check_table(table: &[u8]) -> Option<()> {
    const MARK: [u8; 8] = 0xdb47_7524_8b80_fb57_u64.to_le_bytes();
    let (blocks, footer) = table.strip_suffix(&MARK)?.split_last_chunk::<40>()?;
    let (mut footer, mut bytes_left) = (&footer[..], blocks.len());
    // Blocks lie end to end, so together they are just as long as the table.
    let mut next_block = |handle: &mut &[u8]| {
        let (start, length) = (varint(handle)?, varint(handle)?);
        bytes_left = bytes_left.checked_sub(length.checked_add(5)?)?;
        block(blocks.get(start..)?.get(..length + 5)?)
    };
    for _ in 0..2 {
        let index = next_block(&mut footer)?;
        let (entries, restarts) = index.split_last_chunk()?;
        let restarts = (u32::from_le_bytes(*restarts) as usize).checked_mul(4)?;
        let mut entries = &entries[..entries.len().checked_sub(restarts)?];
        while !entries.is_empty() {
            let (_shared, key, value) = (varint(&mut entries)?, varint(&mut entries)?, varint(&mut entries)?);
            let (mut handle, rest) = entries.get(key..)?.split_at_checked(value)?;
            next_block(&mut handle)?;
            entries = rest;
        }
    }
    (bytes_left == 0).then_some(())
}

/// What a block holds. It ends with its kind of compression and its checksum.
fn block(stored: &[u8]) -> Option<Vec<u8>> {
    let (checked, checksum) = stored.split_last_chunk()?;
    check(checked, *checksum)?;
    match checked.split_last()? {
        (0, plain) => Some(plain.to_vec()),
        (1, packed) if snap::raw::decompress_len(packed).ok()? as u64 <= limits::UNPACKED_BYTES => {
            snap::raw::Decoder::new().decompress_vec(packed).ok()
        }
        _ => None,
    }
}

/// LevelDB rotates and offsets a CRC-32C before it stores it.
fn check(bytes: &[u8], stored: [u8; 4]) -> Option<()> {
    (crc32c::crc32c(bytes).rotate_right(15).wrapping_add(0xa282_ead8) == u32::from_le_bytes(stored)).then_some(())
}

/// Seven bits to a byte, the lowest first.
fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let (number, rest) = bytes.split_at(1 + bytes.iter().take(4).position(|&byte| byte < 0x80)?);
    *bytes = rest;
    Some(number.iter().rfold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
}
