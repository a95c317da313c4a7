//! The mean and covariance of a layer's values.

use crate::kernel::largest_size;
use crate::support::work::spend;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

/// Points are taken this many at a time, which bounds both a slice of work and the rounding error.
pub const CHUNK: usize = 256;

pub struct Moments {
    pub mean: Array1<f64>,
    pub covariance: Array2<f64>,
}

impl Moments {
    /// `values` has a row per unit and a column per point.
    pub async fn of(values: ArrayView2<'_, f32>) -> Self {
        let (units, count) = values.dim();
        let mean = values
            .map_axis(Axis(1), |unit| unit.fold(0.0, |sum, &value| sum + f64::from(value)) / count as f64);
        // Scaling keeps the squares of a diverging network's values within single precision.
        let scale = f64::from(largest_size(values, f32::MIN_POSITIVE));
        let mut covariance = Array2::zeros((units, units));
        for chunk in values.axis_chunks_iter(Axis(1), CHUNK) {
            let centred = centre(chunk, &mean, scale);
            let sums = centred.dot(&centred.t());
            covariance
                .zip_mut_with(&sums, |total, &sum| *total += f64::from(sum) * scale * scale / count as f64);
            spend(2 * (units + 32) * chunk.len()).await;
        }
        Self { mean, covariance }
    }

    pub fn total(&self) -> f64 {
        self.covariance.diag().sum()
    }

    /// The covariance that is left once the orthonormal rows of `axes` are taken out.
    pub fn covariance_without(&self, axes: ArrayView2<f64>) -> Array2<f64> {
        let mut rest = self.covariance.clone();
        for axis in axes.rows() {
            // (I − aaᵀ) C (I − aaᵀ)
            let image = rest.dot(&axis);
            let half = &image - &axis * (0.5 * image.dot(&axis));
            rest.indexed_iter_mut().for_each(|((i, j), cell)| *cell -= axis[i] * half[j] + half[i] * axis[j]);
        }
        rest
    }

    /// The share of the total variance that lies along a unit vector.
    pub fn share_along(&self, axis: ArrayView1<f64>) -> f64 {
        if self.total() > 0.0 { (axis.dot(&self.covariance.dot(&axis)) / self.total()).max(0.0) } else { 0.0 }
    }
}

/// `(values − mean) / scale`
pub fn centre(values: ArrayView2<f32>, mean: &Array1<f64>, scale: f64) -> Array2<f32> {
    let (mut centred, shrink) = (values.to_owned(), 1.0 / scale);
    for (mut unit, mean) in centred.rows_mut().into_iter().zip(mean) {
        unit.mapv_inplace(|value| ((f64::from(value) - mean) * shrink) as f32);
    }
    centred
}

/// The mean squared error of each value of the `scored` points, rebuilt from so many principal components of the `fitted` ones.
pub async fn pca_error(fitted: ArrayView2<'_, f32>, scored: ArrayView2<'_, f32>, components: usize) -> f64 {
    let moments = Moments::of(fitted).await;
    let axes = super::spectrum::leading(&moments.covariance, components, 0.0).await.mapv(|part| part as f32);
    let mut sum = 0.0;
    for chunk in scored.axis_chunks_iter(Axis(1), CHUNK) {
        let centred = centre(chunk, &moments.mean, 1.0);
        let missed = &centred - &axes.t().dot(&axes.dot(&centred));
        sum += missed.fold(0.0, |sum, &gap| sum + f64::from(gap).powi(2));
        spend(4 * (components + 16) * chunk.len()).await;
    }
    sum / scored.len() as f64
}
