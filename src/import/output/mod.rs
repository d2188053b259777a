//! What an import gives: named entries, and the file that they are added to.

mod comments;
pub mod imported;
pub mod merge;
mod report;
