//! CSV and JSON.

pub mod fights;
pub mod json;
pub mod run_sheets;
pub mod sheet;
