//! How large each layer's activations and gradients are, over the training points.

use crate::data::Data;
use crate::kernel::{Row, samples};
use crate::nn::network::Network;
use crate::training::evaluate;

/// Bins for each power of ten, and the powers that they cover. Sizes beyond fall into the outermost bins.
const BINS_PER_DECADE: usize = 4;
const DECADES: [f32; 2] = [-30.0, 30.0];
/// Of the training points, which are in random order.
pub const MOST_POINTS: usize = 512;

/// A histogram of sizes on a logarithmic scale, where both a vanishing and an exploding signal can be seen.
#[derive(Clone)]
pub struct Sizes {
    counts: Vec<usize>,
    zeros: usize,
    squares: f64,
}

/// For each hidden layer: its activations, and each point's gradient of its own loss by the layer's sums.
pub async fn measure(network: &Network, data: &Data) -> Vec<[Sizes; 2]> {
    let bins = (DECADES[1] - DECADES[0]) as usize * BINS_PER_DECADE;
    let empty = Sizes { counts: vec![0; bins], zeros: 0, squares: 0.0 };
    let (mut layers, mut gradient) =
        (vec![[empty.clone(), empty]; network.depth()], network.parameters.clone());
    let inputs = data.inputs_of(0..data.train.min(MOST_POINTS));
    evaluate::each_block(network, inputs, network.layers.len(), |pass, first| {
        pass.load_targets(data.targets_of(first..first + pass.count()));
        pass.backward(network, 1.0, &mut gradient);
        for (layer, [activations, gradients]) in layers.iter_mut().enumerate() {
            activations.add(pass.values(layer + 1), pass.count());
            gradients.add(pass.errors(layer + 1), pass.count());
        }
    })
    .await;
    layers
}

impl Sizes {
    fn add(&mut self, rows: &[Row], count: usize) {
        let last = self.counts.len() - 1;
        for &value in rows.iter().flat_map(|row| &samples(row)[..count]) {
            self.squares += f64::from(value) * f64::from(value);
            if value == 0.0 {
                self.zeros += 1;
            } else {
                self.counts
                    [last.min(((value.abs().log10() - DECADES[0]) * BINS_PER_DECADE as f32) as usize)] += 1;
            }
        }
    }

    fn count(&self) -> f64 {
        (self.zeros + self.counts.iter().sum::<usize>()) as f64
    }

    /// The root of the mean square.
    pub fn typical(&self) -> f64 {
        (self.squares / self.count()).sqrt()
    }

    pub fn zero_share(&self) -> f64 {
        self.zeros as f64 / self.count()
    }

    /// The two ends of each bin that is not empty, and its share of all the values.
    pub fn bins(&self) -> impl Iterator<Item = ([f64; 2], f64)> {
        let (edge, all) = (
            |bin: usize| 10f64.powf(f64::from(DECADES[0]) + bin as f64 / BINS_PER_DECADE as f64),
            self.count(),
        );
        let filled = self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
        filled.map(move |(bin, &count)| ([edge(bin), edge(bin + 1)], count as f64 / all))
    }
}
