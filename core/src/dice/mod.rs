//! The narrative dice: faces, pools, exact distributions, and the sampler that fights roll with.

mod check;
mod die;
mod distribution;
mod pool;
mod sampler;
#[cfg(feature = "internals")]
mod scripted;
mod streams;

pub use check::Check;
pub use die::{Die, FORCE_DIE, Roll};
pub use distribution::Distribution;
pub use pool::{ForcePool, Pool, PoolError};
pub use sampler::Tables;
#[cfg(feature = "internals")]
pub use scripted::Scripted;
pub use streams::{Dice, Salt};

#[cfg(test)]
mod tests;
