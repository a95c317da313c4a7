//! A network together with its data: the training loop, and the scores.

pub mod evaluate;
pub mod trainer;
