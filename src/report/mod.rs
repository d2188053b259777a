//! Puts results into words, tables and charts. It runs no fight, and reads and writes no file.
//!
//! A command builds one [`document::Document`], which `render` shows on a terminal, as Markdown or as a page. `data`
//! has the formats that programs read.

pub mod catalogue;
pub mod chart;
pub mod data;
pub mod document;
pub mod gate;
pub mod number;
pub mod odds;
pub mod recipe;
pub mod render;
pub mod run;
pub mod shell;
pub mod story;
pub mod study;
