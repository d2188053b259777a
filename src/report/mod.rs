//! One result model to the terminal, CSV, JSON and files.

pub mod advice;
pub mod assumptions;
pub mod batch;
pub mod catalogue;
pub mod chart;
pub mod fights;
pub mod headline;
pub mod html;
pub mod json;
pub mod mission;
pub mod number;
pub mod odds;
pub mod run_sheets;
pub mod sheet;
pub mod sorties;
pub mod story;
pub mod study;
pub mod summary;
pub mod table;
pub mod terminal;
