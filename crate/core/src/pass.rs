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
use crate::kernel::{self, BLOCK, LANES, ONES, Row, ZEROS, f32x4, math, samples_mut};
use crate::network::{Layer, Network};
use ndarray::ArrayView2;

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
    count: usize,
    /// For a pass that skips silent units: room for the others' weights and values.
    spoken: Option<(Vec<f32>, Vec<Row>)>,
}

impl Pass {
    pub fn forward(&mut self, network: &Network) {
        self.forward_through(network, network.layers.len());
    }

    /// The forward pass through the first `layers` layers.
    pub fn forward_through(&mut self, network: &Network, layers: usize) {
        let (vectors, parameters) = (self.vectors(), &*network.parameters);
        for (index, layer) in network.layers[..layers].iter().enumerate() {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            let (mut matrix, mut inputs) = (&parameters[layer.span()], &before.values[..layer.inputs]);
            if let Some(room) = self.spoken.as_mut().filter(|_| layer.inputs.min(layer.units) >= 24) {
                (matrix, inputs) = kernel::without_zero_rows(matrix, inputs, vectors, room);
            }
            let values = &mut level.values[..layer.units];
            if layer.activation == Activation::Relu {
                kernel::product(matrix, inputs, values, vectors, math::positive_part);
            } else {
                weighted_sums(matrix, inputs, values, vectors);
                if index < network.depth() {
                    layer.activation.apply(values, &mut level.slopes, vectors);
                }
            }
            for &unit in &layer.off {
                (level.values[unit], level.slopes[unit]) = (ZEROS, ZEROS);
            }
        }
    }

    /// After [`Self::forward`], adds `weight` times each sample's gradient to `gradient`.
    pub fn backward(&mut self, network: &Network, weight: f32, gradient: &mut [f32]) {
        let (vectors, parameters) = (self.vectors(), &*network.parameters);
        let output = &mut self.levels[network.layers.len()];
        let logits = &output.values[..output.errors.len()];
        network.head.errors(logits, &self.targets, self.count, weight, &mut output.errors);

        for (index, layer) in network.layers.iter().enumerate().rev() {
            let [before, level, ..] = &mut self.levels[index..] else { unreachable!() };
            kernel::add_outer(&mut gradient[layer.span()], &before.values, &level.errors, vectors);
            if index > 0 {
                let matrix = &parameters[layer.span()];
                before.take_errors(&network.layers[index - 1], matrix, &level.errors, vectors);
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
            count: 0,
            spoken: None,
        }
    }

    /// Over neighbouring places, about half of a ReLU layer gives nothing but zeros, and need not be read.
    pub fn skipping_zeros(self) -> Self {
        Self { spoken: Some(Default::default()), ..self }
    }

    /// Takes the next block's inputs: a row per feature, and at most [`BLOCK`] columns.
    pub fn load(&mut self, inputs: ArrayView2<f32>) {
        self.count = inputs.ncols();
        for (row, feature) in self.levels[0].values.iter_mut().zip(inputs.rows()) {
            match feature.as_slice() {
                Some(values) => fill(row, values),
                None => fill(row, &feature.to_vec()),
            }
        }
    }

    pub fn load_targets(&mut self, targets: &[f32]) {
        fill(&mut self.targets, targets);
    }

    /// Takes the inputs and targets of the points `first..first + count`.
    /// `inputs` holds one feature after another.
    #[inline]
    pub fn load_run(&mut self, inputs: &[f32], targets: &[f32], first: usize, count: usize) {
        self.load_each(inputs, targets, count, |row, values| fill(row, &values[first..first + count]));
    }

    /// Likewise for scattered points.
    #[inline]
    pub fn load_chosen(&mut self, inputs: &[f32], targets: &[f32], points: &[u32]) {
        let (fours, rest) = points.as_chunks::<LANES>();
        self.load_each(inputs, targets, points.len(), |row, values| {
            let gather = |four: [u32; LANES]| {
                f32x4::from_array(std::array::from_fn(|lane| values[four[lane] as usize]))
            };
            row.iter_mut().zip(fours).for_each(|(vector, &four)| *vector = gather(four));
            if let [first, ..] = *rest {
                row[fours.len()] =
                    gather(std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(first)));
            }
        });
    }

    #[inline(always)]
    fn load_each(&mut self, inputs: &[f32], targets: &[f32], count: usize, load: impl Fn(&mut Row, &[f32])) {
        self.count = count;
        let input = &mut self.levels[0];
        for (feature, row) in input.values[..input.errors.len()].iter_mut().enumerate() {
            load(row, &inputs[feature * targets.len()..][..targets.len()]);
        }
        load(&mut self.targets, targets);
    }

    /// `a` at a level: 0 is the input, 1 the first hidden layer, and the last holds the logits.
    pub fn values(&self, level: usize) -> &[Row] {
        let level = &self.levels[level];
        &level.values[..level.errors.len()]
    }

    /// `z` at a level. Training has no use for it, so it is worked out again, to the same bits.
    pub fn sums(&self, network: &Network, level: usize, sums: &mut [Row]) {
        let matrix = &network.parameters[network.layers[level - 1].span()];
        weighted_sums(matrix, self.values(level - 1), sums, self.vectors());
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
        self.count
    }

    pub fn vectors(&self) -> usize {
        self.count.div_ceil(LANES)
    }
}

impl Level {
    /// `δ′ = Wᵀ δ ⊙ f′(z′)`, from the next layer's `matrix` and `errors`.
    #[inline(always)]
    fn take_errors(&mut self, layer: &Layer, matrix: &[f32], errors: &[Row], vectors: usize) {
        let Self { values, slopes, errors: own } = self;
        if layer.activation == Activation::Relu {
            kernel::transposed_product(matrix, errors, own, values, vectors, |sum, a| sum & a.simd_gt(0.0));
        } else {
            kernel::transposed_product(matrix, errors, own, slopes, vectors, |sum, slope| sum * slope);
        }
    }
}

fn weighted_sums(matrix: &[f32], inputs: &[Row], sums: &mut [Row], vectors: usize) {
    kernel::product(matrix, inputs, sums, vectors, |z| z);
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
