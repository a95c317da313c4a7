//! Networks on their way to other tools and from them. Each form takes rows as `predict` does.

mod dense;
mod import;
mod listed;
mod onnx;
mod python;

pub use import::{check_sizes, holds_weights, import, is_model};
pub use onnx::onnx;
pub use python::{numpy, pytorch};

pub struct NamedFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}
