//! The built-in datasets with one input: noisy points along a curve.

use super::table::{Column, Table};
use crate::settings::{Dataset, Settings};
use crate::support::random::{Random, Stream};

/// The points, and the ends of the plot's x axis.
pub fn table(settings: &Settings) -> (Table, [f64; 2]) {
    // The line's inputs lie to one side of zero, which makes its loss a narrow valley and not a round bowl.
    let [from, to] = if settings.dataset == Dataset::Line { [0.0, 3.0] } else { [-2.0, 2.0] };
    let count = if settings.dataset == Dataset::Sketch { 0 } else { settings.points };
    let mut random = Random::new(settings.data_seed, Stream::Points);
    let point = |index: usize| {
        // Each point gets its own stretch, so that chance leaves no long gaps.
        let x = from + (to - from) * (index as f64 + random.between(0.0, 1.0)) / count as f64;
        let y = height(settings.dataset, x) + settings.noise * random.normal_pair()[0];
        // In single precision, so that these are the very numbers that the network sees.
        (f64::from(x as f32), f64::from(y as f32))
    };
    let (inputs, values) = (0..count).map(point).unzip();
    let table = Table {
        name: settings.dataset.label().into(),
        columns: vec![Column::numbers("x", inputs)],
        label: Column::numbers("y", values),
        picture: None,
        origin: Default::default(),
    };
    (table, [from - 0.25, to + 0.25])
}

fn height(dataset: Dataset, x: f64) -> f64 {
    match dataset {
        Dataset::Wave => libm::sin(3.0 * x),
        Dataset::Step => x.signum(),
        Dataset::Bump => 2.0 * libm::exp(-4.0 * x * x) - 1.0,
        _ => 0.7 * x - 1.0,
    }
}
