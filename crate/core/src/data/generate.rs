//! The built-in datasets. They lie around the origin at a scale that needs no rescaling.

use super::{Data, Task, split};
use crate::random::{Random, Stream};
use crate::settings::{Dataset, Settings};
use ndarray::Array2;
use std::f64::consts::{PI, TAU};

/// Before noise, every point lies within this distance of the origin along each axis.
pub const REACH: f64 = 2.0;

impl Data {
    pub fn generate(settings: &Settings) -> Self {
        if settings.dataset == Dataset::Xor4 {
            let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
            return Self::plane(&corners, &[0, 1, 1, 0], (vec![0, 1, 2, 3], 4), [-0.5, -0.5, 1.5, 1.5]);
        }
        let mut random = Random::new(settings.data_seed, Stream::Points);
        let (places, classes): (Vec<_>, Vec<_>) = (0..settings.points)
            .map(|index| {
                let (class, rank) = (index % 2, index / 2);
                // Each point gets its own stretch of a curve, so that chance leaves no long gaps.
                let along = (rank as f64 + random.between(0.0, 1.0)) / settings.points.div_ceil(2) as f64;
                let [x, y] = place(settings, class, along, &mut random);
                let [dx, dy] = random.normal_pair();
                ([x + settings.noise * dx, y + settings.noise * dy], class)
            })
            .unzip();
        let furthest = places.iter().flatten().fold(REACH, |most, value| most.max(value.abs()));
        // The stripes fill their plot, so that the hand-made network's folds are the only ones in it.
        let margin = if settings.dataset == Dataset::Stripes { 0.0 } else { 0.3 };
        let edge = (furthest * 4.0 + margin).ceil() / 4.0;
        let split = split::stratified(&classes, settings.test_share, settings.data_seed);
        Self::plane(&places, &classes, split, [-edge, -edge, edge, edge])
    }

    fn plane(
        places: &[[f64; 2]],
        classes: &[usize],
        (order, train): (Vec<usize>, usize),
        bounds: [f64; 4],
    ) -> Self {
        Self {
            features: vec!["x₁".into(), "x₂".into()],
            task: Task::Classes(vec!["0".into(), "1".into()]),
            inputs: Array2::from_shape_fn((2, order.len()), |(axis, point)| {
                places[order[point]][axis] as f32
            }),
            targets: order.iter().map(|&point| classes[point] as f32).collect(),
            train,
            bounds,
        }
    }
}

/// A noiseless point of a class. `along` runs from 0 to 1 over the class's points.
fn place(settings: &Settings, class: usize, along: f64, random: &mut Random) -> [f64; 2] {
    let side = if class == 0 { -1.0 } else { 1.0 };
    let level = f64::from(settings.difficulty);
    match settings.dataset {
        Dataset::Spiral => {
            let turned = along.sqrt();
            polar(side * REACH * (0.05 + 0.95 * turned), TAU * settings.turns * turned)
        }
        Dataset::Moons => {
            let [x, y] = polar(1.3, PI * along);
            [side * (0.65 - x), side * (0.33 - y)]
        }
        Dataset::Circles => polar([1.75, 0.8][class] + random.between(-0.2, 0.2), TAU * along),
        Dataset::Xor | Dataset::Xor4 => {
            let x = if along < 0.5 { -1.1 } else { 1.1 };
            cloud([x, -side * x], 0.3, random)
        }
        Dataset::Blobs => cloud([side * 0.9, side * 0.9], 0.4, random),
        Dataset::Checkerboard => {
            let square = |value: f64| ((value + REACH) / (2.0 * REACH) * (level + 1.0)).floor();
            sample_where(class, random, |x, y| square(x) + square(y))
        }
        Dataset::Rings => {
            let rings = (settings.difficulty as usize + 2 - class) / 2;
            // Outer rings are longer, so they get more of the points.
            let ring = 2 * (along.sqrt() * rings as f64) as usize + class;
            let radius = (ring as f64 + random.between(0.3, 0.8)) / (level + 0.8);
            polar(REACH * radius, random.between(0.0, TAU))
        }
        Dataset::Stripes => {
            let pieces = f64::from(1 << settings.difficulty);
            sample_where(class, random, |x, _| ((x + REACH) / (2.0 * REACH) * pieces + 1.5).floor())
        }
    }
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(angle);
    [radius * cosine, radius * sine]
}

fn cloud([x, y]: [f64; 2], spread: f64, random: &mut Random) -> [f64; 2] {
    let [dx, dy] = random.normal_pair();
    [x + spread * dx, y + spread * dy]
}

/// A uniform point among those whose `cell` number has the class's parity.
fn sample_where(class: usize, random: &mut Random, cell: impl Fn(f64, f64) -> f64) -> [f64; 2] {
    loop {
        let [x, y] = [random.between(-REACH, REACH), random.between(-REACH, REACH)];
        if cell(x, y) as usize % 2 == class {
            return [x, y];
        }
    }
}
