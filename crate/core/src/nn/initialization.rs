//! The weights that a network starts from.

use super::network::Network;
use crate::choices;
use crate::support::random::{Random, Stream};

choices! {
    /// How the initial weights are drawn. Biases start at zero.
    Init {
        /// He for ReLU, leaky ReLU and GELU; Xavier for the rest.
        Auto = "auto" "Automatic",
        He = "he" "He",
        Xavier = "xavier" "Xavier",
        Zeros = "zeros" "Zeros",
    }
}

impl Init {
    /// Fills in the weights of a network whose parameters are all zero.
    pub fn draw_weights(self, network: &mut Network, seed: u32) {
        for (index, layer) in network.layers.iter().enumerate() {
            let variance = match self {
                Self::Zeros => return,
                Self::He => 2.0 / layer.inputs as f64,
                Self::Auto if layer.activation.is_rectifier() => 2.0 / layer.inputs as f64,
                Self::Auto | Self::Xavier => 2.0 / (layer.inputs + layer.units) as f64,
            };
            let limit = (3.0 * variance).sqrt();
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
