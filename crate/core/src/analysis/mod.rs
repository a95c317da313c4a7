//! What can be worked out about one network: its projections, linear regions, dead units and more.

pub mod examples;
pub mod folding;
pub mod health;
pub mod landscape;
pub mod model;
pub mod projection;
pub mod regions;
pub mod signals;
pub mod surface;
pub mod trace;
