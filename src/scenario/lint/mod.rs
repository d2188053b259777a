//! What a valid scenario may still get wrong.

pub mod impossible;
pub mod review;
pub mod warning;
