//! Bytes to text, however an editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The largest scenario or included file.
pub const MAX_FILE_BYTES: u64 = 2 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {} MB", .0 >> 20)]
    TooLarge(u64),
    #[error("it is not a text file, or is UTF-16 without a byte order mark")]
    NotText,
}

/// Reads a text file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<String, ReadError> {
    read_text(File::open(path)?, limit)
}

pub fn read_text(source: impl Read, limit: u64) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge(limit));
    }
    decode(&bytes)
}

/// Decodes by the byte order mark, or else by a guess at the encoding, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A scenario has few letters to go by, so a Western domain tips the guess to Windows-1252.
    let (text, ..) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::NotText);
    }
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(unfenced(text.replace("\r\n", "\n").replace('\r', "\n")))
}

/// Without the Markdown fence that comes along when a file is copied from a chat. Lines keep their numbers.
fn unfenced(text: String) -> String {
    match text.strip_prefix("```").and_then(|rest| rest.split_once('\n')) {
        Some((_language, body)) => format!("\n{}", body.trim_end().strip_suffix("```").unwrap_or(body)),
        None => text,
    }
}

/// What was typed before a word processor dressed it up; `None` for a character that does not show.
pub fn plain_char(c: char) -> Option<char> {
    Some(match c {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '‘' | '’' | '‚' | '‛' | '′' => '\'',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        // Full-width letters, digits and marks, as East Asian keyboards type them.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0)?,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => return None,
        _ if reorders(c) => return None,
        _ => c,
    })
}

/// Whether it is one of Unicode's embeddings, overrides and isolates, which can make the text after it read backwards.
fn reorders(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Without the characters that reorder text, so that a name cannot turn the figures beside it round.
pub fn in_reading_order(text: &str) -> String {
    text.replace(reorders, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let saved = [
            b"caf\xc3\xa9\nx".to_vec(),
            b"\xef\xbb\xbfcaf\xc3\xa9\r\nx".to_vec(),
            b"caf\xe9\rx".to_vec(),
            utf16("\u{feff}café\r\nx", u16::to_le_bytes),
            utf16("\u{feff}café\nx", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "café\nx");
        }
    }

    #[test]
    fn a_few_western_marks_are_western_and_another_script_is_itself() {
        use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
        for (encoding, text) in [
            (WINDOWS_1252, "name = \"naïve\""),
            (WINDOWS_1252, "# £5"),
            (WINDOWS_1252, "side = «rebels»"),
            (WINDOWS_1252, "side\u{a0}= “rebels”"),
            (WINDOWS_1251, "name = \"Золотой два против истребителей\""),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn a_fence_around_the_whole_file_is_dropped() {
        assert_eq!(decode(b"```toml\r\na = 1\r\n```\r\n").unwrap(), "\na = 1\n");
        assert_eq!(decode(b"a\n```\nb\n```").unwrap(), "a\n```\nb\n```");
    }

    #[test]
    fn a_binary_file_is_not_text() {
        assert!(matches!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(ReadError::NotText)));
    }
}
