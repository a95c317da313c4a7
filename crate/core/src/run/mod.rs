//! A network over its epochs: moving through a run, forward or back.

pub mod pace;
pub mod snapshot;
pub mod timeline;
