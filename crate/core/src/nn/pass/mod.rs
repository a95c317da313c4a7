//! The forward and the backward pass, for one block of samples.
//!
//! ```text
//! forward     z = W a′ + b              a′ is the layer before, or the input
//!             a = f(z)
//! backward    δ = prediction − target   at the output
//!             δ′ = Wᵀ δ ⊙ f′(z′)         one layer back
//! gradient    ∂W = δ a′ᵀ,  ∂b = δ
//! ```

mod dropout;
mod load;

pub use load::{Examples, PointExamples};

use crate::kernel::{self, Block, ONES, Row, ZEROS, math};
use crate::nn::activation::Activation;
use crate::nn::network::Network;
use std::convert::identity;

/// What a pass holds for the input or for one layer: a row per unit.
#[derive(Clone)]
struct Level {
    /// `a`, and then a row of ones, which gives the next layer's biases their gradient.
    values: Vec<Row>,
    /// `f′(z)`. ReLU does without, unless there is dropout: its slope shows in its value.
    slopes: Vec<Row>,
    /// `δ`, the loss's derivative by `z`.
    errors: Vec<Row>,
}

/// The buffers that passes work in. Once those are made, they allocate nothing.
#[derive(Clone)]
pub struct Pass {
    levels: Vec<Level>,
    targets: Vec<Row>,
    block: Block,
    /// Whether the last forward pass had dropout.
    has_dropped: bool,
}

impl Pass {
    pub fn forward(&mut self, network: &Network) {
        self.forward_through(network, network.layers.len());
    }

    /// The forward pass through the first `layers` layers.
    pub fn forward_through(&mut self, network: &Network, layers: usize) {
        self.has_dropped = false;
        self.forward_over(network, 0..layers);
    }

    fn forward_over(&mut self, network: &Network, layers: std::ops::Range<usize>) {
        let (block, parameters) = (&mut self.block, &*network.parameters);
        for (index, layer) in layers.clone().zip(&network.layers[layers]) {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            let (matrix, inputs) = (&parameters[layer.span()], &before.values[..layer.inputs]);
            let values = &mut level.values[..layer.units];
            if layer.activation == Activation::Relu {
                // a = max(W a′ + b, 0), in one go
                block.product(matrix, inputs, values, math::positive_part);
            } else {
                // z = W a′ + b, and then a = f(z). The output's sums are left to the head.
                block.product(matrix, inputs, values, identity);
                if index < network.depth() {
                    layer.activation.apply(values, &mut level.slopes, block.vectors());
                }
            }
            for &unit in &layer.off {
                (level.values[unit], level.slopes[unit]) = (ZEROS, ZEROS);
            }
        }
    }

    /// After [`Self::forward`], adds `weight` times each sample's gradient to `gradient`.
    pub fn backward(&mut self, network: &Network, weight: f32, gradient: &mut [f32]) {
        let (block, parameters) = (&mut self.block, &*network.parameters);
        let output = &mut self.levels[network.layers.len()];
        let logits = &output.values[..output.errors.len()];
        // δ = prediction − target
        network.head.errors(logits, &self.targets, block.count(), weight, &mut output.errors);
        for (index, layer) in network.layers.iter().enumerate().rev() {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            // ∂W = δ a′ᵀ, and from the row of ones, ∂b = δ
            block.add_outer(&mut gradient[layer.span()], &before.values, &level.errors);
            let Some(earlier) = network.layers[..index].last() else { break };
            // δ′ = Wᵀ δ ⊙ f′(z′)
            let (matrix, Level { values, slopes, errors }) = (&parameters[layer.span()], before);
            if earlier.activation == Activation::Relu && !self.has_dropped {
                block
                    .transposed_product(matrix, &level.errors, errors, values, |sum, a| sum & a.simd_gt(0.0));
            } else {
                block.transposed_product(matrix, &level.errors, errors, slopes, |sum, slope| sum * slope);
            }
        }
    }

    pub fn new(network: &Network) -> Self {
        let level = |units| {
            let rows = vec![ZEROS; units];
            Level { values: [&rows[..], &[ONES]].concat(), slopes: rows.clone(), errors: rows }
        };
        Self {
            levels: network.sizes().into_iter().map(level).collect(),
            targets: vec![ZEROS; network.head.target_size()],
            block: Block::default(),
            has_dropped: false,
        }
    }

    /// `a` at a level: 0 is the input, 1 the first hidden layer, and the last holds the logits.
    pub fn values(&self, level: usize) -> &[Row] {
        let level = &self.levels[level];
        &level.values[..level.errors.len()]
    }

    /// `z` at a level. Training has no use for it, so it is worked out again, to the same bits.
    pub fn sums(&self, network: &Network, level: usize, sums: &mut [Row]) {
        let matrix = &network.parameters[network.layers[level - 1].span()];
        kernel::product(matrix, self.values(level - 1), sums, self.vectors(), identity);
    }

    /// `δ` at a level, after [`Self::backward`].
    pub fn errors(&self, level: usize) -> &[Row] {
        &self.levels[level].errors
    }

    pub fn logits(&self) -> &[Row] {
        self.values(self.levels.len() - 1)
    }

    pub fn targets(&self) -> &[Row] {
        &self.targets
    }

    /// The number of samples in the block.
    pub fn count(&self) -> usize {
        self.block.count()
    }

    pub fn vectors(&self) -> usize {
        self.block.vectors()
    }
}
