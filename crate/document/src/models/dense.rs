//! A network as it is read from a file, in double precision.

use ndarray::{Array1, Array2};
use unspiral_core::data::Scaling;
use unspiral_core::data::imported::{Checkpoint, Ending, ModelShape};
use unspiral_core::nn::activation::Activation;
use unspiral_core::settings::Term;

pub struct Dense {
    /// A row for each unit.
    pub weights: Array2<f64>,
    pub biases: Array1<f64>,
    pub activation: Activation,
}

pub struct DenseNetwork {
    pub scaling: Vec<Scaling>,
    pub terms: Vec<Term>,
    /// At least one. What follows the last is in `ending`.
    pub layers: Vec<Dense>,
    pub ending: Ending,
    pub features: Vec<String>,
    pub classes: Vec<String>,
}

/// `slope · x + offset`
#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub slope: f64,
    pub offset: f64,
}

impl Line {
    pub const SAME: Self = Self { slope: 1.0, offset: 0.0 };
}

impl Dense {
    /// Folds in a line that each input passes first.
    pub fn fold_before(&mut self, lines: &[Line]) {
        for (mut weights, line) in self.weights.columns_mut().into_iter().zip(lines) {
            self.biases.scaled_add(line.offset, &weights);
            weights *= line.slope;
        }
    }

    /// Folds in a line that each unit's sum passes before the activation.
    pub fn fold_after(&mut self, lines: &[Line]) {
        for ((mut weights, bias), line) in
            self.weights.rows_mut().into_iter().zip(&mut self.biases).zip(lines)
        {
            weights *= line.slope;
            *bias = line.slope * *bias + line.offset;
        }
    }
}

impl DenseNetwork {
    pub fn shape(&self) -> ModelShape {
        let mut hidden: Vec<_> =
            self.layers.iter().map(|layer| (layer.biases.len(), layer.activation)).collect();
        let outputs = hidden.pop().map_or(0, |(units, _)| units);
        ModelShape {
            features: self.scaling.len(),
            terms: self.terms.clone(),
            hidden,
            outputs,
            ending: self.ending,
        }
    }

    /// Its parameters, for features that are scaled by `scaling` in place of its own. Terms cannot be rescaled.
    pub fn checkpoint(mut self, scaling: &[Scaling]) -> Checkpoint {
        let to_own = |(own, given): (&Scaling, &Scaling)| Line {
            slope: given.scale / own.scale,
            offset: (given.shift - own.shift) / own.scale,
        };
        self.layers[0].fold_before(&Vec::from_iter(self.scaling.iter().zip(scaling).map(to_own)));
        let parameters =
            self.layers.iter().flat_map(|layer| layer.weights.t().into_iter().chain(&layer.biases));
        Checkpoint(parameters.map(|&parameter| parameter as f32).collect())
    }
}
