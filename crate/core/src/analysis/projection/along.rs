//! The direction of a layer that best follows the points' positions along their strands.

use super::moments::Moments;
use super::spectrum::to_nalgebra;
use crate::support::work::{SLICE, spend};
use nalgebra::{DMatrix, DVector};
use ndarray::{Array1, ArrayView2, Axis};

/// As a share of the layer's variance. Without it, the fit would lean on directions in which the points barely move.
const RIDGE: f64 = 1e-3;

/// Ridge regression of the `positions` that are known on the `values`, at right angles to the `taken` axes.
/// Gives the direction as a unit vector, and its correlation with those positions.
pub async fn fit(
    values: ArrayView2<'_, f32>,
    positions: &[f32],
    taken: ArrayView2<'_, f64>,
) -> Option<(Array1<f64>, f64)> {
    let known: Vec<usize> =
        (0..values.ncols().min(positions.len())).filter(|&point| !positions[point].is_nan()).collect();
    let positions = Array1::from_iter(known.iter().map(|&point| f64::from(positions[point])));
    let (positions, values) = (&positions - positions.mean()?, values.select(Axis(1), &known));
    let moments = Moments::of(values.view()).await;
    let with_position = values.mapv(f64::from).dot(&positions) / known.len() as f64;
    let free_part = &with_position - &taken.t().dot(&taken.dot(&with_position));

    let (size, total) = (free_part.len(), Some(moments.total()).filter(|total| total.is_normal())?);
    let rest = moments.covariance_without(taken) / total;
    // Less than this is the rounding error of single precision.
    (rest.diag().sum() > 1e-6).then_some(())?;
    spend(SLICE.min(size.pow(3))).await;
    let factor = (to_nalgebra(&rest) + DMatrix::identity(size, size) * RIDGE).cholesky()?;
    let direction = factor.solve(&DVector::from_vec(free_part.to_vec())).try_normalize(0.0)?;

    let axis = Array1::from_iter(direction.iter().copied());
    let spread = (moments.share_along(axis.view()) * total * positions.var(0.0)).sqrt();
    let correlation = axis.dot(&with_position) / spread;
    correlation.is_finite().then_some((axis, correlation))
}
