//! Keeps a picture from flipping or spinning.
//!
//! An eigenvector has no preferred sign, and two with similar eigenvalues swing round each other.
//! So the axes are turned, within their own span, until the points best match an earlier picture.

use super::Basis;
use super::spectrum::{to_nalgebra, to_ndarray};
use ndarray::{Array2, ArrayView2, Axis, s};
use std::ops::Range;

/// Turns or mirrors the given `axes` so that `points` come closest to `guide` (orthogonal Procrustes).
pub fn turn(basis: &mut Basis, axes: Range<usize>, points: ArrayView2<f32>, guide: ArrayView2<f32>) {
    if axes.is_empty() {
        return;
    }
    let overlap = centred(guide, axes.clone()).dot(&centred(points, axes.clone()).t());
    let Some(turn) = best_turn(overlap) else { return };
    let turned = turn.dot(&basis.axes.slice(s![axes.clone(), ..]));
    basis.axes.slice_mut(s![axes.clone(), ..]).assign(&turned);
    let turned = turn.dot(&basis.offsets.slice(s![axes.clone()]));
    basis.offsets.slice_mut(s![axes]).assign(&turned);
}

/// The orthogonal matrix that takes points closest to their goals, from the sum of `goal pointᵀ`.
pub fn best_turn(overlap: Array2<f64>) -> Option<Array2<f64>> {
    let size = Some(overlap.pow2().sum().sqrt()).filter(|size| size.is_normal())?;
    let parts = to_nalgebra(&(overlap / size)).try_svd_unordered(true, true, f64::EPSILON, 200)?;
    Some(to_ndarray(&(parts.u? * parts.v_t?)))
}

/// The given rows, each less its mean. Rows that `points` lacks are zero.
fn centred(points: ArrayView2<f32>, axes: Range<usize>) -> Array2<f64> {
    let rows = Array2::from_shape_fn((axes.len(), points.ncols()), |(axis, point)| {
        points.get((axes.start + axis, point)).map_or(0.0, |&value| f64::from(value))
    });
    &rows - &(rows.sum_axis(Axis(1)) / points.ncols() as f64).insert_axis(Axis(1))
}
