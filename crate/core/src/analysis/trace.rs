//! Every number of one point's forward and backward pass, as the training kernels compute it.

use crate::data::Data;
use crate::kernel::{Row, ZEROS, f32x4, samples};
use crate::nn::network::Network;
use crate::nn::pass::Pass;
use ndarray::ArrayView1;

pub struct LayerTrace {
    /// `z`
    pub sums: Vec<f32>,
    /// `a`, or for the output layer the prediction.
    pub values: Vec<f32>,
    /// `∂L/∂z`
    pub errors: Vec<f32>,
}

pub struct Trace {
    pub input: Vec<f32>,
    pub target: f32,
    pub layers: Vec<LayerTrace>,
    pub loss: f64,
    /// `∂L/∂W` and `∂L/∂b`, in the places of the weights and biases.
    pub gradient: Network,
}

impl Trace {
    pub fn new(network: &Network, data: &Data, point: usize) -> Self {
        let mut pass = Pass::new(network);
        pass.load(data.inputs_of(point..point + 1));
        pass.load_targets(&data.targets[point..=point]);
        pass.forward(network);
        let mut gradient = network.clone();
        gradient.parameters.fill(0.0);
        pass.backward(network, 1.0, &mut gradient.parameters);

        let layers = (1..=network.layers.len())
            .map(|level| {
                let (mut sums, mut values) =
                    (vec![ZEROS; pass.values(level).len()], pass.values(level).to_vec());
                pass.sums(network, level, &mut sums);
                if level == network.layers.len() {
                    network.head.predict(&sums, &mut values, 1);
                }
                LayerTrace { sums: first(&sums), values: first(&values), errors: first(pass.errors(level)) }
            })
            .collect();
        let loss = network.head.loss(pass.logits(), pass.targets(), 1);
        Self { input: first(pass.values(0)), target: data.targets[point], layers, loss, gradient }
    }

    /// What the layer with this index receives.
    pub fn inputs_of(&self, layer: usize) -> &[f32] {
        if layer == 0 { &self.input } else { &self.layers[layer - 1].values }
    }

    /// `f′(z)` of the hidden layer with this index. Nothing gets through a unit that is off.
    pub fn slopes(&self, network: &Network, layer: usize) -> Vec<f32> {
        let mut sums: Vec<Row> = self.layers[layer].sums.iter().map(|&z| [f32x4::splat(z); _]).collect();
        let mut slopes = sums.clone();
        network.layers[layer].activation.apply(&mut sums, &mut slopes, 1);
        network.layers[layer].off.iter().for_each(|&unit| slopes[unit] = ZEROS);
        first(&slopes)
    }

    /// `∂L/∂a` of the hidden layer with this index: `Wᵀ δ` of the next.
    pub fn value_errors(&self, network: &Network, layer: usize) -> Vec<f32> {
        network.weights(layer + 1).t().dot(&ArrayView1::from(&self.layers[layer + 1].errors)).to_vec()
    }
}

/// The first sample of each row.
fn first(rows: &[Row]) -> Vec<f32> {
    rows.iter().map(|row| samples(row)[0]).collect()
}
