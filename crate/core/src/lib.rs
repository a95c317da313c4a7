//! Small multilayer perceptrons, trained with SIMD to the same bits on every machine, and the
//! mathematics of their hidden layers. This is the core of Unspiral; it knows no browser, clock or file.
//!
//! ```
//! use serde_json::json;
//! use unspiral_core::{lab::Lab, settings::Settings, work::finish};
//!
//! let mut lab = Lab::new(Settings::default().with(&json!({ "dataset": "moons", "layers": [6] }))?);
//! lab.rest_at(2000);
//! while !lab.advance() {}
//! assert!(finish(lab.status()).test_accuracy > Some(0.95));
//! # Ok::<(), unspiral_core::Error>(())
//! ```
//!
//! A [`lab::Lab`] adds rewinding, edits and undo; `examples/spiral.rs` uses the bare [`trainer::Trainer`].
//! Slow functions are `async` so that a page can pause them, and [`work::finish`] runs one to its end.
//!
//! Start with [`pass`], which holds the forward and the backward pass, and [`trainer`], the loop around
//! them. Each group of modules below uses only the groups before it.

mod cache;
mod choice;
pub mod counts;
mod error;
pub mod options;
pub mod random;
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
pub mod surface;
pub mod trace;
pub mod trainer;

pub mod snapshot;
pub mod timeline;

pub mod comparison;
pub mod lab;

pub use choice::Choice;
pub use error::{Error, Result};
