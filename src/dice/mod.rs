//! The narrative dice: faces, pools, exact distributions, and the sampler that fights roll with.

mod check;
mod die;
mod distribution;
mod pool;
mod sampler;
mod streams;

pub use check::Check;
pub use die::{Die, Roll};
pub use distribution::Distribution;
pub use pool::{Pool, PoolError};
pub use sampler::Tables;
pub use streams::{Dice, Salt, Streams};
#[cfg(any(test, feature = "internals"))]
pub use streams::{DieByDie, Roller};

#[cfg(test)]
mod tests;
