//! Users' text: reading it as it was saved, reading numbers, comparing names, and pointing at a fault in it.

mod decode;
mod diagnostic;
mod name;
mod number;

pub use decode::{MAX_FILE_BYTES, ReadError, decode, in_reading_order, plain_char, read_file, read_text};
pub use diagnostic::{Diagnostic, Place, Severity, tame};
pub use name::{Name, canonical, closest, fold, hint, quoted_list, squash};
pub use number::{number, whole_number};

/// What may part the cells of a table that is saved as text.
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Those that `text` has. Its reader takes the first with which it finds a header that it knows.
pub fn delimiters(text: &str) -> impl Iterator<Item = char> {
    DELIMITERS.into_iter().filter(|&delimiter| text.contains(delimiter))
}
