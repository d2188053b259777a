//! Shows a [`Document`](super::document::Document) in each format. Nothing here knows which command made it.

pub mod html;
pub mod markdown;
pub mod terminal;
