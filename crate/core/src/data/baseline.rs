//! What can be done on the training points with no network, as yardsticks for one.

use super::Data;
use super::table::MOST_CLASSES;
use crate::analysis::projection::pca_error;
use crate::nn::head::Head;
use crate::training::evaluate;
use ndarray::ArrayView2;

/// The nearest-neighbour rule is tried on so many points, with so many to copy from.
const MOST_TRIED: usize = 200;
const MOST_NEIGHBOURS: usize = 1000;

/// The loss of the best answer that ignores the inputs: the classes' entropy, or the values' variance.
pub async fn constant_loss(targets: ArrayView2<'_, f32>, head: Head) -> f64 {
    let count = targets.ncols().max(1) as f64;
    if !head.classifies() {
        return evaluate::spread(targets).await / count;
    }
    let mut shares = [0.0; MOST_CLASSES];
    targets.iter().for_each(|&class| shares[class as usize] += 1.0 / count);
    shares.into_iter().filter(|&share| share > 0.0).map(|share| -share * libm::log(share)).sum()
}

impl Data {
    /// The loss of rebuilding each test point from so many principal components. Without test points, the training points
    /// stand in.
    pub async fn pca_loss(&self, components: usize) -> f64 {
        let (drawn, factor) = (self.drawn(), self.loss_factor(self.head()));
        let scored =
            Some(self.test_points()).filter(|points| !points.is_empty()).unwrap_or(self.train_points());
        let error = pca_error(drawn.inputs_of(drawn.train_points()), self.inputs_of(scored), components);
        factor * self.pca_losses.get_or(components, error).await
    }

    /// The accuracy, or R², of giving each training point the target of the nearest other one.
    pub fn neighbour_accuracy(&self) -> f64 {
        *self.neighbour_accuracy.get_or_init(|| {
            let (tried, inputs) =
                (self.train.min(MOST_TRIED), self.inputs_of(0..self.train.min(MOST_NEIGHBOURS)));
            let error = |point: usize| {
                let mut distances = ndarray::Array1::<f32>::zeros(inputs.ncols());
                for row in inputs.rows() {
                    distances.zip_mut_with(&row, |sum, &value| *sum += (value - row[point]).powi(2));
                }
                distances[point] = f32::INFINITY;
                let nearest = (0..distances.len()).min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
                let gap = f64::from(self.labels[point] - self.labels[nearest.unwrap_or(point)]);
                if self.classes().is_empty() {
                    gap * gap * self.loss_factor(self.head()) / self.constant_loss
                } else {
                    f64::from(gap != 0.0)
                }
            };
            1.0 - (0..tried).map(error).sum::<f64>() / tried as f64
        })
    }
}
