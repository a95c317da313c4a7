//! Runs a network over many points without training it.

use crate::choices;
use crate::data::Data;
use crate::kernel::{BLOCK, Flat, Row, ZEROS, samples};
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::nn::pass::Pass;
use crate::support::work::spend;
use ndarray::{Array2, ArrayView2, Axis, s};
use std::ops::Range;

choices! {
    /// Where in a layer its values are read.
    Stage {
        Before = "before" "Before activation",
        After = "after" "After activation",
    }
}

/// A place in the network. Level 0 is the input and 1 the first hidden layer. The last level is the
/// output: logits before the head, predictions after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Site {
    pub level: usize,
    pub stage: Stage,
}

impl Site {
    pub fn before(level: usize) -> Self {
        Self { level, stage: Stage::Before }
    }

    pub fn after(level: usize) -> Self {
        Self { level, stage: Stage::After }
    }

    pub fn logits(network: &Network) -> Self {
        Self::before(network.layers.len())
    }

    pub fn predictions(network: &Network) -> Self {
        Self::after(network.layers.len())
    }
}

/// Reads the values at a site out of a pass.
pub(crate) struct Reader<'a> {
    network: &'a Network,
    site: Site,
    /// Room for the values that a pass does not keep.
    buffer: Vec<Row>,
}

impl<'a> Reader<'a> {
    pub fn new(network: &'a Network, site: Site) -> Self {
        Self { network, site, buffer: vec![ZEROS; network.sizes()[site.level]] }
    }

    pub fn read<'b>(&'b mut self, pass: &'b Pass) -> &'b [Row] {
        let (network, Site { level, stage }) = (self.network, self.site);
        let is_output = level == network.layers.len();
        match stage {
            Stage::After if is_output => {
                network.head.predict(pass.logits(), &mut self.buffer, pass.vectors())
            }
            Stage::Before if level > 0 && !is_output => pass.sums(network, level, &mut self.buffer),
            _ => return pass.values(level),
        }
        &self.buffer
    }
}

/// The values at `site`, a row per unit, for `inputs` with a column per point.
pub async fn values(network: &Network, inputs: ArrayView2<'_, f32>, site: Site) -> Array2<f32> {
    let (units, count) = (network.sizes()[site.level], inputs.ncols());
    let (mut values, mut reader) = (vec![0.0; units * count], Reader::new(network, site));
    each_block(network, inputs, site.level, |pass, first| {
        for (unit, row) in reader.read(pass).iter().enumerate() {
            values[unit * count + first..][..pass.count()].copy_from_slice(&samples(row)[..pass.count()]);
        }
    })
    .await;
    Array2::from_shape_vec((units, count), values).expect("it was made with that size")
}

/// What `head` makes of `logits`, which have a column per point.
pub async fn predictions(head: Head, logits: ArrayView2<'_, f32>) -> Array2<f32> {
    let mut identity = Network::zeros(logits.nrows(), &[], head);
    (0..logits.nrows())
        .for_each(|unit| identity.parameters[identity.layers[0].index(unit, Some(unit))] = 1.0);
    values(&identity, logits, Site::predictions(&identity)).await
}

/// Passes `inputs` through the first `layers` layers, and shows `visit` each block and its first column.
pub async fn each_block(
    network: &Network,
    inputs: ArrayView2<'_, f32>,
    layers: usize,
    mut visit: impl FnMut(&mut Pass, usize),
) {
    let (mut pass, cost) = (Pass::new(network), network.cost());
    for (index, block) in inputs.axis_chunks_iter(Axis(1), BLOCK).enumerate() {
        pass.load(block);
        pass.forward_through(network, layers);
        visit(&mut pass, index * BLOCK);
        spend(cost * BLOCK).await;
    }
}

/// How well a network does on a set of points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The mean loss, without penalties.
    pub loss: f64,
    /// The share classified correctly or, for regression, the share of the variance explained (R²).
    pub accuracy: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    pub train: Score,
    pub test: Option<Score>,
}

impl Scores {
    /// The test score, or the training score when nothing is held out, with the word for which it is.
    pub fn headline(&self) -> (&'static str, Score) {
        self.test.map_or(("train", self.train), |test| ("test", test))
    }
}

/// Scores on `data`'s targets, for `inputs` with a column for each of its points.
/// A regression's loss is in the user's units. Without training points, their score is NaN.
pub async fn scores(network: &Network, inputs: ArrayView2<'_, f32>, data: &Data) -> Scores {
    let (train_inputs, test_inputs) = inputs.split_at(Axis(1), data.train);
    let (train, test) =
        data.targets(network.head).slice_move(s![.., ..inputs.ncols()]).split_at(Axis(1), data.train);
    let in_units = |score: Score| Score { loss: score.loss * data.loss_factor(network.head), ..score };
    Scores {
        train: in_units(score(network, train_inputs, train).await),
        test: if test.is_empty() { None } else { Some(in_units(score(network, test_inputs, test).await)) },
    }
}

pub async fn score(network: &Network, inputs: ArrayView2<'_, f32>, targets: ArrayView2<'_, f32>) -> Score {
    let (mut loss, mut correct) = (0.0, 0);
    each_block(network, inputs, network.layers.len(), |pass, first| {
        pass.load_targets(targets.slice(s![.., first..first + pass.count()]));
        loss += network.head.loss(pass.logits(), pass.targets(), pass.count());
        correct += network.head.correct(pass.logits(), pass.targets(), pass.count());
    })
    .await;
    let count = targets.ncols() as f64;
    let accuracy = if network.head.classifies() {
        correct as f64 / count
    } else {
        Some(spread(targets).await)
            .filter(|&spread| spread > 0.0 || count == 0.0)
            .map_or(0.0, |spread| 1.0 - loss / spread)
    };
    Score { loss: loss / count, accuracy }
}

/// The summed squared distance of a row's values from their mean, on average over the rows.
pub async fn spread(targets: ArrayView2<'_, f32>) -> f64 {
    let mut sum = 0.0;
    for row in targets.rows() {
        let mean = row.iter().map(|&target| f64::from(target)).sum::<f64>() / row.len() as f64;
        sum += row.iter().map(|&target| (f64::from(target) - mean).powi(2)).sum::<f64>();
        spend(16 * row.len()).await;
    }
    sum / targets.nrows() as f64
}

/// `counts[true class][predicted class]` over some of the points.
pub async fn confusion(network: &Network, data: &Data, points: Range<usize>) -> Vec<Vec<usize>> {
    let (classes, targets) = (data.classes().len(), &data.labels[points.clone()]);
    let mut counts = vec![vec![0; classes]; classes];
    each_block(network, data.inputs_of(points), network.layers.len(), |pass, first| {
        for (at, &target) in targets[first..first + pass.count()].iter().enumerate() {
            counts[target as usize][network.head.class(|class| samples(&pass.logits()[class])[at])] += 1;
        }
    })
    .await;
    counts
}

/// The gradient of the mean loss over the given points.
pub async fn gradient(network: &Network, inputs: ArrayView2<'_, f32>, targets: ArrayView2<'_, f32>) -> Flat {
    let mut gradient = Flat::zeros(network.parameters.len());
    each_block(network, inputs, network.layers.len(), |pass, first| {
        pass.load_targets(targets.slice(s![.., first..first + pass.count()]));
        pass.backward(network, 1.0 / targets.ncols() as f32, &mut gradient);
    })
    .await;
    gradient
}
