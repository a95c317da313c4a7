//! Every number of one point's forward and backward pass, as the training kernels compute it.

use crate::data::Data;
use crate::kernel::{Row, ZEROS, f32x4, samples};
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::nn::pass::Pass;
use ndarray::{Array1, ArrayView1, ArrayView2};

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
    pub target: Vec<f32>,
    pub layers: Vec<LayerTrace>,
    pub loss: f64,
    /// `∂L/∂W` and `∂L/∂b`, in the places of the weights and biases.
    pub gradient: Network,
}

impl Trace {
    pub fn new(network: &Network, data: &Data, point: usize) -> Self {
        Self::of(network, data.inputs_of(point..point + 1), data.targets_of(point..point + 1))
    }

    /// Each of the two has one column.
    pub fn of(network: &Network, input: ArrayView2<f32>, target: ArrayView2<f32>) -> Self {
        let mut pass = Pass::new(network);
        pass.load(input);
        pass.load_targets(target);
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
        Self { input: first(pass.values(0)), target: first(pass.targets()), layers, loss, gradient }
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

    /// Each input times the slope, by that input, of the predicted class's lead over the mean logit. For a regression it
    /// is the slope of the value. With ReLU, these and the biases' parts add up to that lead exactly.
    pub fn contributions(&self, network: &Network) -> Vec<f32> {
        let sums = &self.layers[network.depth()].sums;
        let class = network.head.class(|class| sums[class]);
        let mut slopes = Array1::from_shape_fn(sums.len(), |output| match network.head {
            Head::Softmax(classes) => f32::from(output == class) - 1.0 / classes as f32,
            Head::Binary if class == 0 => -1.0,
            _ => 1.0,
        });
        for layer in (0..network.layers.len()).rev() {
            slopes = network.weights(layer).t().dot(&slopes);
            slopes *= &Array1::from(
                layer.checked_sub(1).map_or(self.input.clone(), |before| self.slopes(network, before)),
            );
        }
        slopes.to_vec()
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
