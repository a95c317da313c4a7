//! A hand-made network that folds the plane in half at every layer, and its one-layer twin.

use crate::analysis::regions::regions;
use crate::data::{Data, Plane, REACH, Slice};
use crate::nn::activation::Activation;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::settings::{Dataset, Settings};

/// The logit at the middle of a stripe.
const CONFIDENCE: f32 = 8.0;

/// `folds` layers of two ReLUs. From `u` in `[-1, 1]` each makes `2|u| − 1`, which doubles the regions.
pub fn deep(folds: usize) -> Network {
    let mut network = Network::zeros(2, &vec![(2, Activation::Relu); folds], Head::Binary);
    for (index, layer) in network.layers.iter().enumerate() {
        let (weights, bias) = if index == 0 { ([1.0 / REACH as f32, 0.0], 0.0) } else { ([2.0, 2.0], -1.0) };
        let signs: &[f32] = if index < folds { &[1.0, -1.0] } else { &[CONFIDENCE] };
        for (unit, sign) in signs.iter().enumerate() {
            (0..2)
                .for_each(|input| network.parameters[layer.index(unit, Some(input))] = sign * weights[input]);
            network.parameters[layer.index(unit, None)] = sign * bias;
        }
    }
    network
}

/// The same zigzag from one layer: a unit for each of its `2ᶠ − 1` corners, and one for the first slope.
pub fn wide(folds: usize) -> Network {
    let pieces = 1 << folds;
    let mut network = Network::zeros(2, &[(pieces, Activation::Relu)], Head::Binary);
    let [hidden, output] = &network.layers[..] else { unreachable!() };
    for unit in 0..pieces {
        let bend = match unit {
            0 => -1.0,
            _ if unit % 2 == 1 => 2.0,
            _ => -2.0,
        };
        network.parameters[hidden.index(unit, Some(0))] = 1.0 / REACH as f32;
        network.parameters[hidden.index(unit, None)] = 1.0 - 2.0 * unit as f32 / pieces as f32;
        network.parameters[output.index(0, Some(unit))] = CONFIDENCE * bend * pieces as f32;
    }
    network.parameters[output.index(0, None)] = CONFIDENCE;
    network
}

/// The settings that `network`, of either form, runs under: stripes that match its zigzag.
pub fn settings(network: &Network, folds: usize, base: &Settings) -> Settings {
    Settings {
        dataset: Dataset::Stripes,
        difficulty: folds as u32,
        noise: 0.0,
        layers: network.sizes()[1..=network.depth()].to_vec(),
        activation: Activation::Relu,
        layer_activations: vec![],
        inputs: Settings::default().inputs,
        ..base.clone()
    }
}

/// The linear regions that `network` has on the stripes' plot.
pub async fn region_count(network: &Network) -> usize {
    let data = Data::generate(&settings(network, 1, &Settings { points: 4, ..Settings::default() }));
    regions(network, &data, &Plane::new(&data, Slice::default()), network.depth())
        .await
        .map_or(0, |regions| regions.polygons.len())
}
