//! The loss over a plane through the space of all parameters, and the paths that cross it.

use super::projection::leading;
use crate::data::{Bounds, Data, extent, lattice};
use crate::kernel::BLOCK;
use crate::nn::network::Network;
use crate::nn::optimizer::{Optimizer, Training};
use crate::nn::pass::Pass;
use crate::support::work::spend;
use crate::training::trainer::{self, State, Trainer};
use ndarray::{Array1, Array2, ArrayView1};

/// The optimizers that race, and the most multiply-adds that each may take.
const RACERS: [Optimizer; 3] = [Optimizer::Sgd, Optimizer::Momentum, Optimizer::Adam];
const RACE_WORK: usize = 600_000_000;

pub struct Landscape {
    /// A place `[x, y]` stands for the parameters `origin + x axes[0] + y axes[1]`. The axes are orthonormal.
    origin: Array1<f32>,
    axes: [Array1<f32>; 2],
    pub bounds: Bounds,
    /// The mean training loss, in the user's units, at each place of a [`lattice`] over the bounds.
    pub losses: Vec<f32>,
    /// For the plane of a run: the share of its path's squared distance from the origin that lies in the plane.
    pub share: Option<f64>,
}

impl Landscape {
    /// Over two of the network's parameters, with the others held as they are. It is large enough for `path`.
    pub async fn of_pair(
        network: &Network,
        pair: [usize; 2],
        path: &[&Network],
        data: &Data,
        side: usize,
    ) -> Self {
        let mut origin = vector(network).to_owned();
        pair.iter().for_each(|&index| origin[index] = 0.0);
        let axes = pair.map(|index| Array1::from_shape_fn(origin.len(), |other| f32::from(other == index)));
        // In whole numbers around zero, so that it holds still. A path that diverges leaves it.
        let sizes =
            path.iter().flat_map(|network| pair.map(|index| f64::from(network.parameters[index].abs())));
        let reach = (1.05 * extent(sizes)[1]).ceil().clamp(3.0, 20.0);
        Self { origin, axes, bounds: [-reach, -reach, reach, reach], losses: vec![], share: None }
            .filled(network, data, side)
            .await
    }

    /// Through the end of `path`, along the two directions that hold most of it. None if it has not moved.
    pub async fn of_path(path: &[&Network], data: &Data, side: usize) -> Option<Self> {
        let (last, count) = (path.last()?, path.len());
        let offset = |index: usize| &vector(path[index]) - &vector(last);
        let length = |from: usize| {
            f64::from((&vector(path[(from + 1).min(count - 1)]) - &vector(path[from])).pow2().sum().sqrt())
        };
        // Each place counts for the stretch of path around it, however many epochs that took.
        let weights: Vec<f64> = (0..count)
            .map(|index| (length(index) + index.checked_sub(1).map_or(0.0, length)).sqrt())
            .collect();
        let mut products = Array2::zeros((count, count));
        for row in 0..count {
            let own = offset(row);
            for column in 0..=row {
                let product = weights[row] * weights[column] * f64::from(own.dot(&offset(column)));
                (products[[row, column]], products[[column, row]]) = (product, product);
                spend(16 * own.len()).await;
            }
        }
        let total = products.diag().sum();
        let mixtures = leading(&products, 2, 1e-7 * total).await;
        (mixtures.nrows() == 2).then_some(())?;
        let axes = [0, 1].map(|rank| {
            let part = |index: usize| {
                offset(index) * (mixtures[[rank, index]] * weights[index] / total.sqrt()) as f32
            };
            let axis = (1..count).fold(part(0), |sum, index| sum + part(index));
            // The run starts at the left and below, so that the picture does not flip as it grows.
            &axis * (-axis.dot(&offset(0)).signum() / axis.dot(&axis).sqrt())
        });
        let share = Some((&mixtures.dot(&products) * &mixtures).sum() / total);
        let mut landscape =
            Self { origin: vector(last).to_owned(), axes, bounds: [0.0; 4], losses: vec![], share };
        let [[x0, x1], [y0, y1]] =
            [0, 1].map(|axis| extent(path.iter().map(|network| landscape.place(network)[axis])));
        let ([x, y], half) = ([x0.midpoint(x1), y0.midpoint(y1)], 0.7 * (x1 - x0).max(y1 - y0));
        landscape.bounds = [x - half, y - half, x + half, y + half];
        Some(landscape.filled(last, data, side).await)
    }

    /// The place in the plane that is nearest to a network's parameters.
    pub fn place(&self, network: &Network) -> [f64; 2] {
        let offset = &vector(network) - &self.origin;
        self.axes.each_ref().map(|axis| axis.dot(&offset).into())
    }

    pub fn parameters_at(&self, [x, y]: [f64; 2]) -> impl Iterator<Item = f32> {
        let along = self.axes[0].iter().zip(&self.axes[1]);
        self.origin
            .iter()
            .zip(along)
            .map(move |(origin, (across, up))| origin + x as f32 * across + y as f32 * up)
    }

    async fn filled(mut self, network: &Network, data: &Data, side: usize) -> Self {
        let (mut network, examples) = (network.clone(), data.examples());
        let (mut pass, cost) = (Pass::new(&network), network.cost());
        for place in lattice(self.bounds, side) {
            network
                .parameters
                .iter_mut()
                .zip(self.parameters_at(place))
                .for_each(|(parameter, value)| *parameter = value);
            let mut sum = 0.0;
            for first in data.train_points().step_by(BLOCK) {
                pass.load_run(examples, first, BLOCK.min(data.train - first));
                pass.forward(&network);
                sum += network.head.loss(pass.logits(), pass.targets(), pass.count());
                spend(cost * BLOCK).await;
            }
            self.losses.push((sum / data.train as f64 * data.loss_factor(network.head)) as f32);
        }
        self
    }
}

fn vector(network: &Network) -> ArrayView1<'_, f32> {
    ArrayView1::from(&network.parameters[..])
}

/// An optimizer, and the first two parameters at each epoch of its run.
pub type Racer = (Optimizer, Vec<[f32; 2]>);

/// Each optimizer's way from `start`, for up to so many epochs. One that diverges stops there.
pub async fn race(start: &Network, training: Training, seed: u32, data: &Data, epochs: u32) -> Vec<Racer> {
    let mut racers = vec![];
    for optimizer in RACERS {
        let mut trainer = Trainer::new(State::from(start.clone(), Training { optimizer, ..training }), seed);
        let (work, mut path) = (trainer::epoch_work(&trainer.state, data), vec![]);
        while path.len() <= (RACE_WORK / work).min(epochs as usize) && trainer.state.network.is_sound() {
            path.push([0, 1].map(|index| trainer.state.network.parameters[index]));
            trainer.train_epochs(data, 1);
            spend(work).await;
        }
        racers.push((optimizer, path));
    }
    racers
}
