//! The network shown, for other tools. Each form takes rows as `predict` does.

mod onnx;
mod python;

pub use onnx::onnx;
pub use python::{numpy, pytorch};
