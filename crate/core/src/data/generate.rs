//! The built-in datasets. They lie around the origin at a scale that needs no rescaling.

use super::Strands;
use super::table::{Column, Table};
use crate::settings::{Dataset, Settings};
use crate::support::random::{Random, Stream};

use std::f64::consts::{PI, TAU};

/// Before noise, every point lies within this distance of the origin along each axis.
pub const REACH: f64 = 2.0;

/// What is known of generated data, beyond its table.
pub struct Geometry {
    /// The ends of each feature's axis.
    pub edges: [f64; 2],
    pub strands: Option<Strands>,
}

/// `x`, `y`, the class or value, and how far along its class the point lies.
type Sample = [f64; 4];

pub fn table(settings: &Settings) -> (Table, Geometry) {
    let classes = match settings.dataset {
        Dataset::Spiral | Dataset::Blobs => settings.classes,
        dataset if dataset.is_regression() => 0,
        _ => 2,
    };
    let mut random = Random::new(settings.data_seed, Stream::Points);
    let points: Vec<Sample> = match settings.dataset {
        Dataset::Xor4 => {
            vec![[0.0, 0.0, 0.0, 0.0], [0.0, 1.0, 1.0, 0.0], [1.0, 0.0, 1.0, 0.0], [1.0, 1.0, 0.0, 0.0]]
        }
        Dataset::Empty | Dataset::Table => vec![],
        _ if classes == 0 => (0..settings.points).map(|_| measured(settings, &mut random)).collect(),
        _ => (0..settings.points).map(|index| labelled(settings, classes, index, &mut random)).collect(),
    };
    let furthest =
        points.iter().flat_map(|point| &point[..2]).fold(REACH, |most, value| most.max(value.abs()));
    // The stripes fill their plot, so that the hand-made network's folds are the only ones in it.
    let margin = if settings.dataset == Dataset::Stripes { 0.0 } else { 0.3 };
    let edge = (furthest * 4.0 + margin).ceil() / 4.0;
    // In single precision, so that these are the very numbers that the network sees.
    let column = |name, index: usize| {
        Column::numbers(name, points.iter().map(|point| f64::from(point[index] as f32)).collect())
    };
    let label =
        Column { categories: (0..classes).map(|class| class.to_string()).collect(), ..column("y", 2) };
    let table = Table {
        name: settings.dataset.label().into(),
        columns: vec![column("x₁", 0), column("x₂", 1)],
        label,
        picture: None,
        origin: Default::default(),
    };
    let edges = if settings.dataset == Dataset::Xor4 { [-0.5, 1.5] } else { [-edge, edge] };
    let strands =
        Strands::of(settings.dataset, points.iter().map(|&[_, _, class, along]| (class as usize, along)));
    (table, Geometry { edges, strands })
}

/// A noisy place and its class.
fn labelled(settings: &Settings, classes: usize, index: usize, random: &mut Random) -> Sample {
    let (class, rank) = (index % classes, index / classes);
    // Each point gets its own stretch of a curve, so that chance leaves no long gaps.
    let along = (rank as f64 + random.between(0.0, 1.0)) / settings.points.div_ceil(classes) as f64;
    let [x, y] = cloud(place(settings, class, along, random), settings.noise, random);
    [x, y, class as f64, along]
}

/// A place and the noisy height of a surface there, from about −1 to 1.
fn measured(settings: &Settings, random: &mut Random) -> Sample {
    let [x, y] = [random.between(-REACH, REACH), random.between(-REACH, REACH)];
    let bump = |index: usize| {
        let [dx, dy] = [x - 1.3 * ((index % 3) as f64 - 1.0), y - 1.7 * ((index / 3) as f64 - 0.5)];
        [1.0, -1.0][index % 2] * libm::exp(-2.5 * (dx * dx + dy * dy))
    };
    let radius = (x * x + y * y).sqrt();
    let height = match settings.dataset {
        Dataset::Bumps => (0..6).map(bump).sum(),
        Dataset::Ripple => libm::cos(4.0 * radius) / (1.0 + 0.2 * radius),
        _ => (x + y) / (2.0 * REACH),
    };
    [x, y, height + settings.noise * random.normal_pair()[0], 0.0]
}

/// A noiseless point of a class. `along` runs from 0 to 1 over the class's points.
fn place(settings: &Settings, class: usize, along: f64, random: &mut Random) -> [f64; 2] {
    let side = if class == 0 { -1.0 } else { 1.0 };
    let level = f64::from(settings.difficulty);
    match settings.dataset {
        Dataset::Spiral => {
            let turned = along.sqrt();
            let arm = class as f64 / settings.classes as f64;
            polar(-REACH * (0.05 + 0.95 * turned), TAU * (settings.turns * turned + arm))
        }
        Dataset::Moons => {
            let [x, y] = polar(1.3, PI * along);
            [side * (0.65 - x), side * (0.33 - y)]
        }
        Dataset::Circles => polar([1.75, 0.8][class] + random.between(-0.2, 0.2), TAU * along),
        Dataset::Xor => {
            let x = if along < 0.5 { -1.1 } else { 1.1 };
            cloud([x, -side * x], 0.3, random)
        }
        Dataset::Quadrants => {
            let (sign, mut size) = (if along < 0.5 { -1.0 } else { 1.0 }, || random.between(0.11, REACH));
            [sign * size(), side * sign * size()]
        }
        Dataset::Blobs => {
            let share = 1.0 / settings.classes as f64;
            cloud(
                polar(1.5 - 0.45 * share, TAU * (0.625 + class as f64 * share)),
                (1.8 * share).min(0.4),
                random,
            )
        }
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
        _ => {
            let pieces = f64::from(1 << settings.difficulty);
            sample_where(class, random, |x, _| ((x + REACH) / (2.0 * REACH) * pieces + 1.5).floor())
        }
    }
}

pub fn polar(radius: f64, angle: f64) -> [f64; 2] {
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
