//! Finds the points that say most about a unit, or about another point.

use ndarray::{Array1, ArrayView1, ArrayView2};

/// The points with the greatest `values`, the greatest first.
pub fn strongest(values: ArrayView1<f32>, count: usize) -> Vec<usize> {
    let mut points: Vec<usize> = (0..values.len()).collect();
    let order = |a: &usize, b: &usize| values[*b].total_cmp(&values[*a]).then(a.cmp(b));
    if count < points.len() {
        points.select_nth_unstable_by(count, order);
        points.truncate(count);
    }
    points.sort_unstable_by(order);
    points
}

/// The columns of `values` that lie nearest to `place`, the nearest first. The point `own` does not count.
pub fn nearest(values: ArrayView2<f32>, place: &[f32], own: Option<usize>, count: usize) -> Vec<usize> {
    let mut closeness = Array1::zeros(values.ncols());
    for (unit, centre) in values.rows().into_iter().zip(place) {
        closeness.zip_mut_with(&unit, |sum: &mut f32, value| *sum -= (value - centre).powi(2));
    }
    strongest(closeness.view(), count + 1)
        .into_iter()
        .filter(|&point| Some(point) != own)
        .take(count)
        .collect()
}
