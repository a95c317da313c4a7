//! The network: its layers, the forward and the backward pass, and the optimizers.
//!
//! Read [`plain`] first. It is the whole idea in ordinary matrix code, and the other modules are its fast form.

pub mod activation;
pub mod head;
pub mod initialization;
pub mod network;
pub mod optimizer;
pub mod pass;
pub mod plain;
