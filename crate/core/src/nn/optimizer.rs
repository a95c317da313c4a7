//! Turns gradients into steps, with PyTorch's definitions and default constants.

use crate::choices;
use crate::kernel::{Flat, LANES, f32x4, math::flush};
use crate::nn::network::Network;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

choices! {
    Optimizer {
        Sgd = "sgd" "SGD",
        Momentum = "momentum" "Momentum",
        Adam = "adam" "Adam",
        /// Its weight decay is `l2`, which shrinks the weights directly and not through their gradient.
        AdamW = "adamw" "AdamW",
    }
}

/// The settings that may change in the middle of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Training {
    pub optimizer: Optimizer,
    pub rate: f64,
    pub batch: usize,
    pub l1: f64,
    pub l2: f64,
    pub dropout: f64,
}

impl Training {
    /// `l2` as a penalty in the loss, and as AdamW's weight decay. One of them is 0.
    pub fn l2_and_decay(&self) -> [f64; 2] {
        if self.optimizer == Optimizer::AdamW { [0.0, self.l2] } else { [self.l2, 0.0] }
    }
}

pub const MOMENTUM: f64 = 0.9;
pub const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-8;

/// A dead unit's averages decay for ever. Below this they are cleared, before they turn subnormal.
const NEGLIGIBLE: f32 = 1e-30;

/// What an optimizer remembers between steps.
#[derive(Clone, Debug, PartialEq)]
pub enum OptimizerState {
    Sgd,
    Momentum {
        velocity: Flat,
    },
    /// `beta_powers` holds `βᵗ` for the two averages, which corrects their start at zero.
    Adam {
        mean: Flat,
        square: Flat,
        beta_powers: [f64; 2],
    },
}

impl OptimizerState {
    pub fn new(optimizer: Optimizer, parameters: usize) -> Self {
        let zeros = || Flat::zeros(parameters);
        match optimizer {
            Optimizer::Sgd => Self::Sgd,
            Optimizer::Momentum => Self::Momentum { velocity: zeros() },
            Optimizer::Adam | Optimizer::AdamW => {
                Self::Adam { mean: zeros(), square: zeros(), beta_powers: [1.0; 2] }
            }
        }
    }

    /// Moves the network one step against `gradient`, and clears the gradient for the next batch.
    #[inline]
    pub fn step(&mut self, network: &mut Network, gradient: &mut Flat, training: &Training) {
        if training.l1 != 0.0 || training.l2 != 0.0 {
            add_penalties(network, gradient, training);
        }
        let rate = training.rate as f32;
        let gradients = gradient.vectors_mut().iter_mut().map(std::mem::take);
        let pairs = network.parameters.vectors_mut().iter_mut().zip(gradients);
        match self {
            Self::Sgd => pairs.for_each(|(parameter, gradient)| *parameter -= gradient * rate),
            Self::Momentum { velocity } => {
                for ((parameter, gradient), velocity) in pairs.zip(velocity.vectors_mut()) {
                    *velocity = flush(*velocity * MOMENTUM as f32 + gradient, NEGLIGIBLE);
                    *parameter -= *velocity * rate;
                }
            }
            Self::Adam { mean, square, beta_powers } => {
                let decay = |power: f64, factor| if power > 1e-20 { power * factor } else { 0.0 };
                *beta_powers = [decay(beta_powers[0], MOMENTUM), decay(beta_powers[1], SQUARE_DECAY)];
                let rate = (training.rate / (1.0 - beta_powers[0])) as f32;
                let correction = (1.0 / (1.0 - beta_powers[1]).sqrt()) as f32;
                let averages = mean.vectors_mut().iter_mut().zip(square.vectors_mut());
                for ((parameter, gradient), (mean, square)) in pairs.zip(averages) {
                    *mean = flush(*mean + (gradient - *mean) * (1.0 - MOMENTUM) as f32, NEGLIGIBLE);
                    let change = (gradient * gradient - *square) * (1.0 - SQUARE_DECAY) as f32;
                    *square = flush(*square + change, NEGLIGIBLE);
                    *parameter -= *mean * rate / (square.sqrt() * correction + EPSILON);
                }
            }
        }
    }

    /// The vectors that are remembered, each as long as the parameters.
    pub fn vectors(&self) -> Vec<&Flat> {
        match self {
            Self::Sgd => vec![],
            Self::Momentum { velocity } => vec![velocity],
            Self::Adam { mean, square, .. } => vec![mean, square],
        }
    }
}

/// Adds the gradient of `l1 Σ|w| + ½ l2 Σw²`, and makes AdamW's decay. Biases are left alone.
fn add_penalties(network: &mut Network, gradient: &mut Flat, training: &Training) {
    let [l2, decay] = training.l2_and_decay();
    let (l1, l2, kept) = (f32x4::splat(training.l1 as f32), l2 as f32, (1.0 - training.rate * decay) as f32);
    let penalise = |weight: f32x4, gradient: f32x4| {
        // A weight that only the penalty acts on would shrink into the subnormal numbers.
        let weight = flush(weight, 1e-15);
        (weight * kept, gradient + ((l1.flipsign(weight) & weight.simd_ne(0.0)) + weight * l2))
    };
    for layer in &network.layers {
        let (weights, last_weights) = network.parameters[layer.weight_span()].as_chunks_mut::<LANES>();
        let (gradients, last_gradients) = gradient[layer.weight_span()].as_chunks_mut::<LANES>();
        for (weights, gradients) in weights.iter_mut().zip(gradients) {
            let (weight, gradient) = penalise(f32x4::from_array(*weights), f32x4::from_array(*gradients));
            (*weights, *gradients) = (weight.to_array(), gradient.to_array());
        }
        for (weight, gradient) in last_weights.iter_mut().zip(last_gradients) {
            let (weights, gradients) = penalise(f32x4::splat(*weight), f32x4::splat(*gradient));
            (*weight, *gradient) = (weights.to_array()[0], gradients.to_array()[0]);
        }
    }
}
