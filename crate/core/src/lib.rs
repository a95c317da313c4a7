//! The mathematics of Unspiral. It knows no browser, clock or file.
//!
//! Start with [`pass`], which holds the forward and the backward pass, and [`trainer`], the loop around
//! them. Each group of modules below uses only the groups before it.

mod choice;
mod error;
mod memo;
pub mod options;
pub mod random;
pub mod wording;
pub mod work;

pub mod activation;
pub mod head;
pub mod kernel;
pub mod pace;
pub mod settings;

pub mod data;
pub mod network;
pub mod pass;

pub mod evaluate;
pub mod folding;
pub mod health;
pub mod model;
pub mod optimizer;
pub mod projection;
pub mod regions;
pub mod trace;
pub mod trainer;

pub mod snapshot;
pub mod timeline;

pub mod comparison;
pub mod lab;

pub use choice::Choice;
pub use error::{Error, Result};
