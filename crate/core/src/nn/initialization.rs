//! The weights that a network starts from.

use super::network::Network;
use crate::choices;
use crate::support::random::{Random, Stream};
use ndarray::ArrayView2;

choices! {
    /// How the initial weights are drawn.
    Init {
        /// He for ReLU, leaky ReLU and GELU; Xavier for the rest.
        Auto = "auto" "Automatic",
        He = "he" "He",
        Xavier = "xavier" "Xavier",
        Zeros = "zeros" "Zeros",
    }
}

choices! {
    /// Where the first layer's biases start. All others start at zero.
    Biases {
        /// Spread for data with one feature, where zeros would put every kink in the same place; otherwise zeros.
        Auto = "auto" "Automatic",
        Zeros = "zeros" "Zeros",
        Spread = "spread" "Spread over the data",
    }
}

impl Biases {
    /// Spreading gives each unit of the first hidden layer a sum of zero at one of the `inputs`, chosen at random.
    pub fn set(self, network: &mut Network, inputs: ArrayView2<f32>, features: usize, seed: u32) {
        let spreads = self == Self::Spread || (self == Self::Auto && features == 1);
        if !spreads || network.depth() == 0 || inputs.is_empty() {
            return;
        }
        for unit in 0..network.layers[0].units {
            let point = Random::new(seed, Stream::Kink { unit }).between(0.0, inputs.ncols() as f64) as usize;
            let weights = network.weights(0);
            let terms =
                weights.row(unit).into_iter().zip(inputs.column(point)).map(|(weight, input)| weight * input);
            let (sum, bias): (f32, _) = (terms.sum(), network.layers[0].index(unit, None));
            network.parameters[bias] = -sum;
        }
    }
}

impl Init {
    /// Fills in the weights of a network whose parameters are all zero. They are multiplied by `gain`.
    pub fn draw_weights(self, network: &mut Network, gain: f64, seed: u32) {
        for (index, layer) in network.layers.iter().enumerate() {
            let variance = match self {
                Self::Zeros => return,
                Self::He => 2.0 / layer.inputs as f64,
                Self::Auto if layer.activation.is_rectifier() => 2.0 / layer.inputs as f64,
                Self::Auto | Self::Xavier => 2.0 / (layer.inputs + layer.units) as f64,
            };
            let limit = gain * (3.0 * variance).sqrt();
            for unit in 0..layer.units {
                // A stream per unit: widening a layer adds units and leaves the others' draws alone.
                let mut random = Random::new(seed, Stream::Weights { layer: index, unit });
                for input in 0..layer.inputs {
                    network.parameters[layer.index(unit, Some(input))] = random.between(-limit, limit) as f32;
                }
            }
        }
    }
}
