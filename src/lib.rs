//! A Monte Carlo balance simulator for starship combat in *Star Wars: Edge of the Empire*.
//!
//! Load a [`Scenario`], run it, and read the [`Results`]:
//!
//! ```
//! use dogfight::{Scenario, Setting};
//!
//! let scenario = Scenario::from_toml(
//!     r#"
//!     trials = 10_000
//!     ships.gold = { side = "rebels", class = "y-wing", pilot = "veteran" }
//!     ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", count = 2 }
//!     "#,
//! )?;
//! let outnumbered = scenario.with(&[Setting::new("ships.tie.count", 4)])?;
//!
//! let win = |scenario: &Scenario| scenario.run().get("rebels", "win").map(|chance| chance.value());
//! assert!(win(&outnumbered) < win(&scenario));
//! # Ok::<(), dogfight::LoadError>(())
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "internals")]
mod benchmarks;
mod checks;
mod cli;
#[cfg(feature = "internals")]
mod fuzzing;
mod import;
mod output;
mod report;
mod runner;
mod scenario;
mod stats;
mod study;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use dogfight_core::{dice, engine, pilot, policy, rules, text};

/// The `dogfight` program itself. It is not part of the library's interface.
#[doc(hidden)]
pub use cli::main as command_line;
pub use scenario::{LoadError, ParseSettingError, Scenario, Setting};
pub use stats::{Estimate, Results};

/// For this repository's benchmarks and fuzz targets. Nothing here is stable.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::benchmarks::{Rolling, Work, checks, fights};
    pub use crate::fuzzing::{conditions as fuzz_conditions, imports as fuzz_imports, scenarios as fuzz_scenarios};
}
