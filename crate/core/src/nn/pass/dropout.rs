//! Dropout, as PyTorch has it: units are silenced at random, and the others are scaled up to make up for them.

use super::Pass;
use crate::kernel::f32x4;
use crate::nn::activation::Activation;
use crate::nn::network::Network;
use crate::support::random::Random;

impl Pass {
    /// The forward pass for training. Each hidden unit is dropped with this `chance`, anew for each sample.
    pub fn forward_with_dropout(&mut self, network: &Network, chance: f64, random: &mut Random) {
        let (threshold, scale) = ((chance * 65_536.0) as f32, f32x4::splat((1.0 / (1.0 - chance)) as f32));
        for (index, layer) in network.layers[..network.depth()].iter().enumerate() {
            self.forward_over(network, index..index + 1);
            let (level, vectors) = (&mut self.levels[index + 1], self.block.vectors());
            for (values, slopes) in level.values.iter_mut().zip(&mut level.slopes) {
                for (value, slope) in values[..vectors].iter_mut().zip(slopes) {
                    let factor = scale & f32x4::from_array(random.quarters()).simd_ge(threshold);
                    let is_relu = layer.activation == Activation::Relu;
                    *slope = if is_relu { factor & value.simd_gt(0.0) } else { factor * *slope };
                    *value *= factor;
                }
            }
        }
        self.forward_over(network, network.depth()..network.layers.len());
        self.has_dropped = true;
    }
}
