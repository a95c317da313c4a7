//! The way from one stop's picture to the next.
//!
//! A picture may be turned or mirrored for no reason in the layer. Points that moved in straight lines would then
//! pass through a line or a tangle, which the layer never makes. So a turn in the plane is made as a turn, and
//! anything else is swapped in behind a veil.

use super::cloud::Cloud;
use crate::geometry::{Spot, mix};
use ndarray::{Array2, s};
use std::array::from_fn;
use unspiral_core::analysis::projection::best_turn;
use unspiral_core::kernel::largest_size;

/// The share of the way at which the view is swapped.
const SWAP: f32 = 0.12;

pub struct Between {
    pub cloud: Cloud,
    /// How far the picture is faded, from 0 to 1.
    pub veil: f32,
    /// Whether it is seen from another side than the stop before.
    pub is_swapped: bool,
}

type Matrix = [[f32; 3]; 3];

pub fn between(from: &Cloud, to: &Cloud, share: f32, dimensions: usize) -> Between {
    let fit = best_fit(from, to, dimensions);
    let [[a, b, c], [d, e, f], [g, h, i]] = fit;
    let is_mirror = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0.0;
    // In space, a trace below 1 is a turn of more than a right angle.
    let swaps = is_mirror || (dimensions == 3 && a + e + i < 1.0);
    let progress = if swaps { (share - SWAP).max(0.0) / (1.0 - SWAP) } else { share };
    let (eased, is_swapped) = (progress * progress * (3.0 - 2.0 * progress), swaps && share >= SWAP);
    let angle = if swaps || dimensions == 3 { 0.0 } else { d.atan2(a) };
    let (forward, back) = (if is_swapped { fit } else { turn(eased * angle) }, turn((eased - 1.0) * angle));
    let blend = |from: &[Spot], to: &[Spot]| -> Vec<Spot> {
        from.iter().zip(to).map(|(&from, &to)| mix(apply(&forward, from), apply(&back, to), eased)).collect()
    };
    let (mut points, mut mesh) = (blend(&from.points, &to.points), blend(&from.mesh, &to.mesh));
    // Corners swing outside the box as it turns.
    let reach = largest_size(points.as_flattened(), 1.0);
    points.iter_mut().chain(&mut mesh).flatten().for_each(|value| *value /= reach);
    Between {
        cloud: Cloud { points, mesh, mesh_opacity: mix([from.mesh_opacity], [to.mesh_opacity], eased)[0] },
        veil: if swaps { 0.85 * (1.0 - (share / SWAP - 1.0).abs()).max(0.0) } else { 0.0 },
        is_swapped,
    }
}

/// The turn or mirror that takes one cloud's shape closest to the other's.
fn best_fit(from: &Cloud, to: &Cloud, dimensions: usize) -> Matrix {
    let centred = |cloud: &Cloud| {
        let spots = Array2::from(cloud.points.clone()).slice(s![.., ..dimensions]).mapv(f64::from);
        &spots - &(spots.sum_axis(ndarray::Axis(0)) / spots.nrows().max(1) as f64)
    };
    let fit = best_turn(centred(to).t().dot(&centred(from))).unwrap_or_default();
    from_fn(|row| {
        from_fn(|column| fit.get((row, column)).map_or(f32::from(row == column), |&value| value as f32))
    })
}

fn turn(angle: f32) -> Matrix {
    let (sine, cosine) = angle.sin_cos();
    [[cosine, -sine, 0.0], [sine, cosine, 0.0], [0.0, 0.0, 1.0]]
}

fn apply(matrix: &Matrix, spot: Spot) -> Spot {
    matrix.map(|row| row[0] * spot[0] + row[1] * spot[1] + row[2] * spot[2])
}
