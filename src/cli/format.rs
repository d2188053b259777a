//! `--format`.

use serde_json::{Value, json};

use super::console;
use crate::output::WriteError;
use crate::report::data::json;
use crate::report::data::sheet::Sheet;
use crate::report::document::Document;
use crate::report::render::{markdown, terminal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Markdown,
    Json,
    Csv,
}

#[derive(clap::Args, Clone, Debug)]
pub struct Printing {
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl Printing {
    /// For a command whose JSON has nothing but the rows of its CSV.
    pub fn print(&self, command: &str, document: &Document, sheet: &Sheet) -> Result<(), WriteError> {
        match self.format {
            Format::Table => console::print(&terminal::render(document)),
            Format::Markdown => console::print_data(&markdown::render(document)),
            Format::Json => print_results(command, sheet.to_json()),
            Format::Csv => console::print_data(&sheet.to_csv()),
        }
    }
}

pub fn print_results(command: &str, results: Value) -> Result<(), WriteError> {
    console::print_data(&json::document(command, json!({ "results": results })))
}
