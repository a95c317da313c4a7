//! A network's values on a square lattice over the input plot.
//!
//! The lattice is taken in square patches, a block each. Within one, many ReLUs stay silent throughout,
//! and the kernels leave those out.

use crate::data::{Data, Feed, Plane};
use crate::kernel::{BLOCK, samples};
use crate::nn::network::Network;
use crate::nn::pass::Pass;
use crate::support::work::spend;
use crate::training::evaluate::{Reader, Site};
use ndarray::Array2;
use std::array::from_fn;
use std::ops::Range;

const PATCH: usize = BLOCK.isqrt();

/// A row for each of the `units` at `site`, and a column for each place of [`crate::data::lattice`].
pub async fn values(
    network: &Network,
    data: &Data,
    plane: &Plane,
    site: Site,
    units: Range<usize>,
    side: usize,
) -> Array2<f32> {
    let (mut pass, mut reader) = (Pass::new(network), Reader::new(network, site));
    let (feeds, [across, down]) = (plane.feeds(data), plane.scaled_steps(data, side));
    // A patch that hangs over the edge repeats the last place.
    let patches = |steps: &[f32], step_of: fn(usize) -> usize| -> Vec<(usize, [f32; BLOCK])> {
        let patch = |first: usize| (first, from_fn(|at| steps[(first + step_of(at)).min(side - 1)]));
        (0..side).step_by(PATCH).map(patch).collect()
    };
    let (columns, lines) = (patches(&across, |at| at % PATCH), patches(&down, |at| at / PATCH));
    let (mut values, cost) = (vec![0.0; units.len() * side * side], network.cost());
    for (top, ys) in &lines {
        for (left, xs) in &columns {
            pass.load_with(|input, row| match data.terms.get(input) {
                Some(term) => *row = from_fn(|at| term.of(xs[at], ys[at])),
                None => match feeds[input] {
                    Feed::Held(value) => row.fill(value),
                    Feed::Axis(axis) => *row = *[xs, ys][axis],
                    Feed::Band { axis, category } => {
                        *row = [xs, ys][axis].map(|step| f32::from(step == category))
                    }
                },
            });
            pass.forward_through(network, site.level);
            for (row, plot) in
                reader.read(&pass)[units.clone()].iter().zip(values.chunks_exact_mut(side * side))
            {
                for (patch, line) in samples(row).as_chunks::<PATCH>().0.iter().zip(*top..side) {
                    let cells = &mut plot[line * side + left..(line + 1) * side];
                    match cells.first_chunk_mut() {
                        Some(cells) => *cells = *patch,
                        None => cells.copy_from_slice(&patch[..cells.len()]),
                    }
                }
            }
            spend(cost * BLOCK).await;
        }
    }
    Array2::from_shape_vec((units.len(), side * side), values).expect("it was made with that size")
}
