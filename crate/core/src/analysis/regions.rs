//! The linear regions of a piecewise-linear network.
//!
//! Inside a region of the layers so far, each unit of the next layer is an affine function of the
//! plane, so its fold is a straight line. Polygons are cut along these lines, layer by layer.

use crate::data::{Affine, Bounds, Data, Plane, extent};
use crate::kernel::{LANES, largest_size};
use crate::nn::network::Network;
use crate::support::work::spend;
use crate::{Error, Result};
use std::rc::Rc;
use wide::f64x4;

/// Cutting stops at this many regions. One layer of the greatest width stays below it.
pub const MOST_REGIONS: usize = 40_000;

pub type Vertex = [f64; 2];

/// A stretch of the line on which one unit switches.
#[derive(Clone, Copy, Debug)]
pub struct Fold {
    /// Counted from 0.
    pub layer: usize,
    pub ends: [Vertex; 2],
}

#[derive(Clone, Debug)]
pub struct Regions {
    /// Convex polygons that tile the plot. If the count is capped, some hold several regions.
    pub polygons: Vec<Vec<Vertex>>,
    /// The folds of the layers that were cut in full.
    pub folds: Vec<Fold>,
    /// The number of regions after each layer that was cut in full.
    pub counts: Vec<usize>,
    /// Whether the next layer reached [`MOST_REGIONS`], so that `polygons.len()` is a lower bound.
    pub capped: bool,
}

impl Regions {
    /// The count after each layer, ending with [`MOST_REGIONS`] for the layer that was capped.
    pub fn layer_counts(&self) -> Vec<usize> {
        self.counts.iter().copied().chain(self.capped.then_some(MOST_REGIONS)).collect()
    }
}

/// The regions of the first `depth` hidden layers.
pub async fn regions(network: &Network, data: &Data, plane: &Plane, depth: usize) -> Result<Regions> {
    let curved = network.layers[..depth].iter().position(|layer| layer.activation.left_slope().is_none());
    if let Some(index) = curved {
        return Err(Error(format!(
            "Linear regions need ReLU, leaky ReLU or linear units. Layer {} uses {}, which is curved.",
            index + 1,
            network.layers[index].activation.label()
        )));
    }
    let inputs = plane.affine_inputs(data)?;
    let mut whole = cut(network, plane.bounds, &inputs, 0).await;
    // One layer more each time, so that the layers below a capped one are still exact.
    for layers in 1..=depth {
        let deeper = cut(network, plane.bounds, &inputs, layers).await;
        if deeper.capped {
            return Ok(Regions { polygons: deeper.polygons, capped: true, ..whole });
        }
        whole.counts.push(deeper.polygons.len());
        whole = Regions { counts: whole.counts, ..deeper };
    }
    Ok(whole)
}

/// A polygon that the units before `unit` in `layer` no longer cross.
struct Piece {
    polygon: Vec<Vertex>,
    layer: usize,
    unit: usize,
    sums: Rc<Sums>,
}

/// One layer's `z` inside a region of the layers before it.
struct Sums {
    units: Vec<Affine>,
    /// Values this near to zero are rounding errors, and count as on the line.
    tolerance: f64,
}

async fn cut(network: &Network, [x0, y0, x1, y1]: Bounds, inputs: &[Affine], depth: usize) -> Regions {
    let summer = Summer::new(network, depth, [x0, y0, x1, y1]);
    let polygon = vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
    let mut result = Regions { polygons: vec![], folds: vec![], counts: vec![], capped: false };
    let mut pending = vec![Piece { polygon, layer: 0, unit: 0, sums: summer.sums(0, inputs) }];
    while let Some(mut piece) = pending.pop() {
        while piece.layer < depth && !result.capped {
            let layer = &network.layers[piece.layer];
            let slope = layer.activation.left_slope().unwrap_or(1.0);
            for unit in (piece.unit..layer.units).filter(|unit| slope != 1.0 && !layer.off.contains(unit)) {
                let Some(([kept, other], ends)) =
                    split(&piece.polygon, piece.sums.units[unit], piece.sums.tolerance)
                else {
                    continue;
                };
                if result.folds.len() + 1 == MOST_REGIONS {
                    result.capped = true;
                    break;
                }
                result.folds.push(Fold { layer: piece.layer, ends });
                pending.push(Piece { polygon: other, unit: unit + 1, sums: piece.sums.clone(), ..piece });
                piece.polygon = kept;
            }
            let mut work = 2000 + 200 * layer.units;
            (piece.layer, piece.unit) = (piece.layer + 1, 0);
            if piece.layer < depth {
                let middle = centre(&piece.polygon);
                let activate = |(unit, &z): (usize, &Affine)| {
                    let factor = if at(z, middle) > 0.0 { 1.0 } else { slope };
                    if layer.off.contains(&unit) { [0.0; 3] } else { z.map(|term| term * factor) }
                };
                let values: Vec<Affine> = piece.sums.units.iter().enumerate().map(activate).collect();
                piece.sums = summer.sums(piece.layer, &values);
                work += 4 * network.layers[piece.layer].span().len();
            }
            spend(work).await;
        }
        result.polygons.push(piece.polygon);
    }
    result
}

/// Turns a layer's inputs into its sums, all as affine functions of the plot.
struct Summer<'a> {
    network: &'a Network,
    /// For each layer, the largest weight on each input.
    heaviest: Vec<Vec<f32>>,
    /// How far the plot reaches from the origin.
    reach: Vertex,
}

impl<'a> Summer<'a> {
    fn new(network: &'a Network, depth: usize, [x0, y0, x1, y1]: Bounds) -> Self {
        let heaviest = network.layers[..depth.max(1)].iter().map(|layer| {
            network.parameters[layer.span()]
                .chunks_exact(layer.units)
                .map(|row| largest_size(row, 0.0))
                .collect()
        });
        Self {
            network,
            heaviest: heaviest.collect(),
            reach: [x0.abs().max(x1.abs()), y0.abs().max(y1.abs())],
        }
    }

    fn sums(&self, index: usize, inputs: &[Affine]) -> Rc<Sums> {
        let layer = &self.network.layers[index];
        let rows = self.network.parameters[layer.span()].chunks_exact(layer.units).zip(&self.heaviest[index]);
        let terms: Vec<_> = inputs
            .iter()
            .chain([&[0.0, 0.0, 1.0]])
            .zip(rows)
            .filter(|(input, _)| **input != [0.0; 3])
            .collect();
        let mut units = Vec::with_capacity(layer.units.next_multiple_of(LANES));
        for first in (0..layer.units).step_by(LANES) {
            let mut sums = [f64x4::ZERO; 3];
            for (input, (weights, _)) in &terms {
                let padded = || std::array::from_fn(|lane| weights.get(first + lane).copied().unwrap_or(0.0));
                let four: [f32; LANES] = weights[first..].first_chunk().copied().unwrap_or_else(padded);
                (0..3).for_each(|part| sums[part] += f64x4::from_array(four.map(f64::from)) * input[part]);
            }
            units.extend((0..LANES).map(|lane| sums.map(|sum| sum.to_array()[lane])));
        }
        units.truncate(layer.units);
        let sizes = terms
            .iter()
            .map(|(input, (_, heaviest))| f64::from(**heaviest) * at(input.map(f64::abs), self.reach));
        Rc::new(Sums { units, tolerance: extent(sizes)[1] * 1e-12 })
    }
}

/// The two sides of a convex polygon and the ends of the cut, if the line `z = 0` runs through it.
fn split(polygon: &[Vertex], z: Affine, tolerance: f64) -> Option<([Vec<Vertex>; 2], [Vertex; 2])> {
    let side = |vertex: Vertex| Some(at(z, vertex)).filter(|value| value.abs() > tolerance).unwrap_or(0.0);
    if !(polygon.iter().any(|&vertex| side(vertex) > 0.0) && polygon.iter().any(|&vertex| side(vertex) < 0.0))
    {
        return None;
    }
    let (mut halves, mut ends) = ([vec![], vec![]], vec![]);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (side(from), side(to));
        let crossing = if here == 0.0 {
            from
        } else {
            halves[usize::from(here > 0.0)].push(from);
            if there == 0.0 || (here > 0.0) == (there > 0.0) {
                continue;
            }
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * here / (here - there))
        };
        halves.iter_mut().for_each(|half| half.push(crossing));
        ends.push(crossing);
    }
    Some((halves, [ends[0], ends[ends.len() - 1]]))
}

fn at([a, b, c]: Affine, [x, y]: Vertex) -> f64 {
    a * x + b * y + c
}

/// The mean of a polygon's vertices, which lies inside it.
pub fn centre(polygon: &[Vertex]) -> Vertex {
    [0, 1].map(|axis| polygon.iter().map(|vertex| vertex[axis]).sum::<f64>() / polygon.len() as f64)
}
