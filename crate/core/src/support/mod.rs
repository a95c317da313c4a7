//! What every floor uses: errors, checked options, seeded random numbers, and work that can be paused.

pub(crate) mod cache;
pub(crate) mod choice;
pub mod counts;
pub(crate) mod error;
pub mod options;
pub mod packed;
pub mod random;
pub mod work;
