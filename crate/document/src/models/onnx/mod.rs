//! ONNX files, out and in.
//!
//! A file is read in steps: `graph` finds what the outputs depend on and works out the constants, `segment` tells what
//! the `operators` between two matrix products amount to, and `read` joins those into layers.
//! `inputs` and `tail` read what comes before the first layer and after the last.

mod graph;
mod inputs;
mod operators;
mod proto;
mod read;
mod segment;
mod tail;
mod tensor;
mod write;

pub use read::read;
pub use write::onnx;
