//! Report pages: each one file, with its charts and its stylesheet inside, and no script.

mod breakdown;
mod checks;
mod exemplars;
mod index;
mod page;
mod recipe;
mod run;
mod run_charts;
mod stat_blocks;
mod stories;
mod study;
mod table;
mod tactics;

pub use index::index;
pub use page::{INDEX, LATEST, Report, file_names, may_write, page_name};
pub use run::run;
pub use study::{HasPage, study};
