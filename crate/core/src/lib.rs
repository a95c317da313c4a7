//! Small multilayer perceptrons, trained with SIMD to the same bits on every machine, and the
//! mathematics of their hidden layers. This is the core of Unspiral; it knows no browser, clock or file.
//!
//! ```
//! use serde_json::json;
//! use unspiral_core::{lab::Lab, settings::Settings, support::work::finish};
//!
//! let mut lab = Lab::new(Settings::default().with(&json!({ "dataset": "moons", "layers": [6] }))?);
//! lab.rest_at(2000);
//! while !lab.advance() {}
//! assert!(finish(lab.status()).test_accuracy > Some(0.95));
//! # Ok::<(), unspiral_core::Error>(())
//! ```
//!
//! To learn how a network trains, read [`nn::plain`]. A [`lab::Lab`] adds rewinding, edits and undo to the fast
//! [`training::trainer::Trainer`], which `examples/spiral.rs` uses by itself. Slow functions are `async` so that
//! a page can pause them, and [`support::work::finish`] runs one to its end.
//!
//! Each module below uses only those before it.

pub mod support;

pub mod kernel;

pub mod nn;

pub mod settings;

pub mod data;

pub mod training;

pub mod analysis;

pub mod run;

pub mod comparison;
pub mod lab;

pub use support::choice::Choice;
pub use support::error::{Error, Result};
