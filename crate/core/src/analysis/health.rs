//! Finds the units that no longer learn.

use crate::data::Data;
use crate::kernel::samples;
use crate::nn::activation::Activation;
use crate::nn::network::Network;
use crate::training::evaluate::each_block;

/// A tanh or sigmoid unit is saturated where its slope is below this share of its steepest.
const FLAT: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Working,
    /// A ReLU that gives 0 for every training point.
    Dead,
    /// A tanh or sigmoid that is nearly flat at every training point.
    Saturated,
    /// Switched off by the user.
    Off,
}

/// The health of each unit of each hidden layer.
pub async fn check(network: &Network, data: &Data) -> Vec<Vec<Health>> {
    let hidden = &network.layers[..network.depth()];
    let mut health: Vec<Vec<Health>> = (hidden.iter())
        .map(|layer| {
            let until_seen_working = match layer.activation {
                _ if data.train == 0 => Health::Working,
                Activation::Relu => Health::Dead,
                Activation::Tanh | Activation::Sigmoid => Health::Saturated,
                _ => Health::Working,
            };
            (0..layer.units)
                .map(|unit| if layer.off.contains(&unit) { Health::Off } else { until_seen_working })
                .collect()
        })
        .collect();
    each_block(network, data.inputs_of(data.train_points()), hidden.len(), |pass, _| {
        for (index, (layer, health)) in hidden.iter().zip(&mut health).enumerate() {
            let responds = |&a: &f32| match layer.activation {
                Activation::Tanh => 1.0 - a * a > FLAT,
                Activation::Sigmoid => 4.0 * a * (1.0 - a) > FLAT,
                _ => a > 0.0,
            };
            for (row, health) in pass.values(index + 1).iter().zip(health) {
                if matches!(health, Health::Dead | Health::Saturated)
                    && samples(row)[..pass.count()].iter().any(responds)
                {
                    *health = Health::Working;
                }
            }
        }
    })
    .await;
    health
}
