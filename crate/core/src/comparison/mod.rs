//! Several values of one setting, side by side: a live race, and studies over many seeds.

pub mod architecture;
mod plan;
mod race;
pub mod statistics;
mod study;
mod trial;
pub mod variable;

pub use plan::{Design, MOST_RUNS, MOST_SEEDS, Plan, SWEPT, Variant};
pub use race::Race;
pub use study::{Study, Summary};
pub use trial::{Trial, TrialResult};

use crate::data::Data;
use crate::settings::{Impact, Settings};
use std::rc::Rc;

/// The data for `settings`. That is `known`, which was made for the settings `base`, unless they differ in it.
pub fn data_for(settings: &Settings, base: &Settings, known: &Rc<Data>) -> Rc<Data> {
    if base.impact_of(settings) != Some(Impact::NewData) {
        return known.clone();
    }
    crate::support::work::finish(Data::build(settings.clone(), known.source.clone())).into()
}
