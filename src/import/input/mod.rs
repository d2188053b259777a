//! From paths to text, rows and trees of fields. Nothing here knows the game's figures.

mod checksums;
pub mod files;
mod grid;
pub mod json;
mod level_db;
pub mod markup;
mod ods;
pub mod rows;
pub mod tree;
pub mod words;
mod workbook;
mod xls;
pub mod xml;
