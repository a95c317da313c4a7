//! The forward and the backward pass, for one block of samples.
//!
//! ```text
//! forward     z = W a′ + b              a′ is the layer before, or the input
//!             a = f(z)
//! backward    δ = prediction − target   at the output
//!             δ′ = Wᵀ δ ⊙ f′(z′)         one layer back
//! gradient    ∂W = δ a′ᵀ,  ∂b = δ
//! ```

use crate::activation::Activation;
use crate::kernel::{self, BLOCK, Block, LANES, ONES, Row, ZEROS, f32x4, math, samples_mut};
use crate::network::{Layer, Network};
use ndarray::ArrayView2;
use std::array::from_fn;
use std::convert::identity;

/// What a pass holds for the input or for one layer: a row per unit.
#[derive(Clone)]
struct Level {
    /// `a`, and then a row of ones, which gives the next layer's biases their gradient.
    values: Vec<Row>,
    /// `f′(z)`. ReLU does without: its slope shows in its value.
    slopes: Vec<Row>,
    /// `δ`, the loss's derivative by `z`.
    errors: Vec<Row>,
}

/// The room that passes work in. Once it is made, they allocate nothing.
#[derive(Clone)]
pub struct Pass {
    levels: Vec<Level>,
    targets: Row,
    block: Block,
}

impl Pass {
    pub fn forward(&mut self, network: &Network) {
        self.forward_through(network, network.layers.len());
    }

    /// The forward pass through the first `layers` layers.
    pub fn forward_through(&mut self, network: &Network, layers: usize) {
        let (block, parameters) = (&mut self.block, &*network.parameters);
        for (index, layer) in network.layers[..layers].iter().enumerate() {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            let (matrix, inputs) = (&parameters[layer.span()], &before.values[..layer.inputs]);
            let values = &mut level.values[..layer.units];
            if layer.activation == Activation::Relu {
                block.product(matrix, inputs, values, math::positive_part);
            } else {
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
        network.head.errors(logits, &self.targets, block.count(), weight, &mut output.errors);

        for (index, layer) in network.layers.iter().enumerate().rev() {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            block.add_outer(&mut gradient[layer.span()], &before.values, &level.errors);
            if index > 0 {
                let matrix = &parameters[layer.span()];
                before.take_errors(block, &network.layers[index - 1], matrix, &level.errors);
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
            targets: ZEROS,
            block: Block::default(),
        }
    }

    /// Takes the next block's inputs: a row per feature, and at most [`BLOCK`] columns.
    pub fn load(&mut self, inputs: ArrayView2<f32>) {
        self.block.set_count(inputs.ncols());
        for (row, feature) in self.levels[0].values.iter_mut().zip(inputs.rows()) {
            match feature.as_slice() {
                Some(values) => fill(row, values),
                None => fill(row, &feature.to_vec()),
            }
        }
    }

    /// Takes a whole block, which `write` fills in one input at a time.
    pub fn load_with(&mut self, write: impl Fn(usize, &mut [f32; BLOCK])) {
        self.block.set_count(BLOCK);
        let input = &mut self.levels[0];
        input.values[..input.errors.len()]
            .iter_mut()
            .enumerate()
            .for_each(|(index, row)| write(index, samples_mut(row)));
    }

    pub fn load_targets(&mut self, targets: &[f32]) {
        fill(&mut self.targets, targets);
    }

    /// Takes the inputs and targets of the points `first..first + count`.
    /// `inputs` holds one feature after another.
    #[inline]
    pub fn load_run(&mut self, inputs: &[f32], targets: &[f32], first: usize, count: usize) {
        self.block.set_count(count);
        for (row, values) in self.levels[0].values.iter_mut().zip(inputs.chunks(targets.len())) {
            fill(row, &values[first..first + count]);
        }
        fill(&mut self.targets, &targets[first..first + count]);
    }

    /// Likewise for scattered points.
    #[inline]
    pub fn load_chosen(&mut self, inputs: &[f32], targets: &[f32], points: &[u32]) {
        self.block.set_count(points.len());
        let input = &mut self.levels[0];
        let rows = &mut input.values[..input.errors.len()];
        for vector in 0..self.block.vectors() {
            // The last point fills up the last vector.
            let four: [usize; LANES] =
                from_fn(|lane| points[(vector * LANES + lane).min(points.len() - 1)] as usize);
            let gather = |values: &[f32]| f32x4::from_array(from_fn(|lane| values[four[lane]]));
            self.targets[vector] = gather(targets);
            for (feature, row) in rows.iter_mut().enumerate() {
                row[vector] = gather(&inputs[feature * targets.len()..][..targets.len()]);
            }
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

    pub fn targets(&self) -> &Row {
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

impl Level {
    /// `δ′ = Wᵀ δ ⊙ f′(z′)`, from the next layer's `matrix` and `errors`.
    #[inline(always)]
    fn take_errors(&mut self, block: &mut Block, layer: &Layer, matrix: &[f32], errors: &[Row]) {
        let Self { values, slopes, errors: own } = self;
        if layer.activation == Activation::Relu {
            block.transposed_product(matrix, errors, own, values, |sum, a| sum & a.simd_gt(0.0));
        } else {
            block.transposed_product(matrix, errors, own, slopes, |sum, slope| sum * slope);
        }
    }
}

/// Copies `values` to the start of a row, and clears the rest of their last vector.
#[inline(always)]
fn fill(row: &mut Row, values: &[f32]) {
    if let Ok(block) = <&[f32; BLOCK]>::try_from(values) {
        *samples_mut(row) = *block;
    } else {
        row[values.len() / LANES] = f32x4::ZERO;
        samples_mut(row)[..values.len()].copy_from_slice(values);
    }
}
