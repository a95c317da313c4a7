//! Chooses a picture's axes: single units, what the output reads, the way along the strands, or the
//! directions of greatest variance.

use super::moments::Moments;
use super::{Basis, Meaning, along, decisive_weights, length_or_one, probe, spectrum, tour};
use crate::nn::network::Network;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, s};
use std::ops::Range;

/// A basis that is being built, axis by axis.
pub struct AxisPicker<'a> {
    moments: &'a Moments,
    pub basis: Basis,
    pub meanings: Vec<Meaning>,
    /// Runs of axes that may be turned or mirrored among themselves without changing their meaning.
    pub free: Vec<Range<usize>>,
}

impl<'a> AxisPicker<'a> {
    pub fn new(dimensions: usize, moments: &'a Moments) -> Self {
        let basis = Basis {
            axes: Array2::zeros((dimensions, moments.mean.len())),
            offsets: Array1::zeros(dimensions),
        };
        Self { moments, basis, meanings: vec![], free: vec![] }
    }

    fn room(&self) -> usize {
        self.basis.axes.nrows() - self.meanings.len()
    }

    fn add(&mut self, meaning: Meaning, axis: ArrayView1<f64>, offset: f64) {
        self.basis.axes.row_mut(self.meanings.len()).assign(&axis);
        self.basis.offsets[self.meanings.len()] = offset;
        self.meanings.push(meaning);
    }

    pub fn add_units(&mut self, units: &[usize]) {
        let width = self.moments.mean.len();
        for &unit in units.iter().filter(|&&unit| unit < width).take(self.room()) {
            let axis = Array1::from_shape_fn(width, |index| f64::from(index == unit));
            self.add(Meaning::Unit(unit), axis.view(), 0.0);
        }
    }

    pub async fn add_readout(&mut self, linear: &Network) {
        let (weights, biases) = decisive_weights(linear);
        if weights.nrows() == 1 {
            let length = length_or_one(weights.row(0));
            return self.add(Meaning::Readout, (&weights.row(0) / length).view(), biases[0] / length);
        }
        // Three logits differ in only two directions. Of more, keep those in which they vary most.
        let directions = if weights.nrows() <= self.room() + 1 {
            weights
        } else {
            let spread = weights.dot(&self.moments.covariance).dot(&weights.t());
            spectrum::leading(&spread, self.room(), 0.0).await.dot(&weights)
        };
        let span = spectrum::span(&directions, self.room()).await;
        self.add_centred(Meaning::Readout, &span);
    }

    /// Gives the new axis's correlation with the `positions`, if there is room for one and they have one.
    pub async fn add_along(&mut self, values: ArrayView2<'_, f32>, positions: &[f32]) -> Option<f64> {
        if self.room() == 0 {
            return None;
        }
        let (axis, correlation) = along::fit(values, positions, self.taken()).await?;
        self.add(Meaning::Along, axis.view(), -axis.dot(&self.moments.mean));
        Some(correlation)
    }

    /// `wheel` is a probe from [`probe::fit_wheel`]. A point's place is the sum of its logits along their spokes.
    pub fn add_wheel(&mut self, wheel: &Network) {
        let spokes = probe::spokes(wheel.head.outputs()) * 2.0 / wheel.head.outputs() as f64;
        let (weights, biases) = decisive_weights(wheel);
        for spoke in spokes.rows() {
            self.add(Meaning::Wheel, spoke.dot(&weights).view(), spoke.dot(&biases));
        }
    }

    pub async fn add_touring(&mut self, seconds: f64) {
        let components =
            spectrum::leading(&self.moments.covariance, tour::COMPONENTS, self.moments.total() * 1e-6).await;
        for axis in tour::turned(components, seconds).rows().into_iter().take(self.room()) {
            self.add(Meaning::Touring, axis, -axis.dot(&self.moments.mean));
        }
    }

    fn taken(&self) -> ArrayView2<'_, f64> {
        self.basis.axes.slice(s![..self.meanings.len(), ..])
    }

    pub async fn add_principal(&mut self) {
        let rest = self.moments.covariance_without(self.taken());
        // Smaller variances than this are the rounding errors of single precision.
        let floor = self.moments.total() * 1e-6;
        let components = spectrum::leading(&rest, self.room(), floor).await;
        self.add_centred(Meaning::Principal, &components);
    }

    fn add_centred(&mut self, meaning: Meaning, axes: &Array2<f64>) {
        let first = self.meanings.len();
        axes.rows().into_iter().for_each(|axis| self.add(meaning, axis, -axis.dot(&self.moments.mean)));
        self.free.push(first..self.meanings.len());
    }
}
