//! `dogfight schema`.

use super::console;
use super::failure::{Exit, Failure};
use crate::scenario::json_schema;

pub fn execute() -> Result<Exit, Failure> {
    console::print(&format!("{:#}\n", json_schema()))?;
    Ok(Exit::Done)
}
