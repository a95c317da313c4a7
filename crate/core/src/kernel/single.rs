//! The products for a block of one sample. Vectors along the samples would be three quarters empty, so here they run
//! along the units. Each sum has the same order as in [`super::product`].

use super::{LANES, Row, f32x4, has_shape, samples, transposed};
use std::array::from_fn;

/// Negative zero is the one number whose addition changes nothing.
const NOTHING: f32x4 = f32x4::splat(-0.0);

/// Whether there are units enough to fill two vectors.
#[inline(always)]
pub fn pays(count: usize, width: usize) -> bool {
    count == 1 && width >= 2 * LANES
}

/// `targets = finish(W sources + b)`, for `matrix` holding one row per source and then `b`.
#[inline(never)]
pub fn product(matrix: &[f32], sources: &[Row], targets: &mut [Row], finish: impl Fn(f32x4) -> f32x4) {
    assert!(has_shape(matrix, [sources.len() + 1, targets.len()]));
    if targets.len() >= 8 * LANES {
        product_in_tiles::<8>(matrix, sources, targets, finish)
    } else {
        product_in_tiles::<2>(matrix, sources, targets, finish)
    }
}

#[inline(always)]
fn product_in_tiles<const VECTORS: usize>(
    matrix: &[f32],
    sources: &[Row],
    targets: &mut [Row],
    finish: impl Fn(f32x4) -> f32x4,
) {
    let width = targets.len();
    for first in tiles(width, VECTORS * LANES) {
        let (mut sums, mut at) = ([NOTHING; VECTORS], first);
        let weights = |at: usize| -> [f32x4; VECTORS] {
            let fours = matrix[at..at + VECTORS * LANES].as_chunks().0;
            from_fn(|vector| f32x4::from_array(fours[vector]))
        };
        for source in sources {
            let (weights, value) = (weights(at), f32x4::splat(samples(source)[0]));
            (0..VECTORS).for_each(|vector| sums[vector] += weights[vector] * value);
            at += width;
        }
        let (biases, fours) =
            (weights(at), targets[first..first + VECTORS * LANES].as_chunks_mut::<LANES>().0);
        for vector in 0..VECTORS {
            let values = into_first_lanes(finish(sums[vector] + biases[vector]));
            (0..LANES).for_each(|unit| fours[vector][unit][0] = values[unit]);
        }
    }
}

/// `targets = finish(Wᵀ sources, gates)`, for the same `matrix`: now it has one row per target.
#[inline(never)]
pub fn transposed_product(
    matrix: &[f32],
    sources: &[Row],
    targets: &mut [Row],
    gates: &[Row],
    finish: impl Fn(f32x4, f32x4) -> f32x4,
) {
    let (depth, (source_fours, other_sources)) = (sources.len(), sources.as_chunks::<LANES>());
    assert!(has_shape(matrix, [targets.len() + 1, depth]));
    for first in tiles(targets.len(), LANES) {
        let [a, b, c, d]: [_; LANES] =
            from_fn(|unit| matrix[(first + unit) * depth..][..depth].as_chunks::<LANES>());
        let mut sums = NOTHING;
        for (at, four) in source_fours.iter().enumerate() {
            let columns = transposed([a.0[at], b.0[at], c.0[at], d.0[at]].map(f32x4::from_array));
            (0..LANES).for_each(|lane| sums += columns[lane] * samples(&four[lane])[0]);
        }
        for (at, source) in other_sources.iter().enumerate() {
            sums += f32x4::from_array([a.1[at], b.1[at], c.1[at], d.1[at]]) * samples(source)[0];
        }
        let (sums, targets, gates) =
            (into_first_lanes(sums), &mut targets[first..][..LANES], &gates[first..][..LANES]);
        (0..LANES).for_each(|unit| targets[unit][0] = finish(sums[unit], gates[unit][0]));
    }
}

/// Where each tile of `size` units begins. The last overlaps the one before, if the width is no multiple.
#[inline(always)]
fn tiles(width: usize, size: usize) -> impl Iterator<Item = usize> {
    (0..width.div_ceil(size)).map(move |tile| (tile * size).min(width - size))
}

/// A vector for each lane, with that lane's value first and zeros after it.
#[inline(always)]
fn into_first_lanes(vector: f32x4) -> [f32x4; LANES] {
    transposed([vector, f32x4::ZERO, f32x4::ZERO, f32x4::ZERO])
}
