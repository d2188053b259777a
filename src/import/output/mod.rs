//! What an import gives: named entries, and the file that they are added to.

pub mod comments;
pub mod imported;
pub mod merge;
