//! From paths to text, rows and trees of fields. Nothing here knows the game's figures.

pub mod files;
pub mod json;
pub mod level_db;
pub mod markup;
pub mod words;
pub mod workbook;
pub mod xml;
