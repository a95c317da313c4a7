//! Several architectures on the same data: a live race, and studies over many seeds.

pub mod architecture;
mod race;
pub mod statistics;
mod study;
mod trial;

pub use race::Race;
pub use study::{Design, MOST_RUNS, MOST_SEEDS, Plan, Study, Summary};
pub use trial::{Trial, TrialResult};

fn check(data: &crate::data::Data) -> crate::Result<()> {
    crate::ensure!(data.train > 0, "There are no points to train on: paint some, or choose another dataset.");
    Ok(())
}
