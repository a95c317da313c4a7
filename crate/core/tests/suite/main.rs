//! The core against independent truth: the plain ndarray network, finite differences, PyTorch and NumPy.

mod autoencoders;
mod changes;
mod comparison;
mod data;
mod diagnosis;
mod kernels;
mod lab;
mod learning;
mod own_data;
mod pictures;
mod products;
mod projections;
mod pytorch;
mod regions;
mod support;
mod timeline;
