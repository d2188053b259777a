//! Users' text: reading it as it was saved, comparing names, and pointing at a fault in it.

mod decode;
mod diagnostic;
mod name;

pub use decode::{MAX_FILE_BYTES, ReadError, decode, in_reading_order, plain_char, read_file, read_text};
pub use diagnostic::{Diagnostic, Place, Severity, tame};
pub use name::{Name, closest, fold, hint, quoted_list};
