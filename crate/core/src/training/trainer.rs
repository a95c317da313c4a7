//! The one training loop. It can stop after any block and go on later, to the same bits.

use crate::data::Data;
use crate::kernel::{BLOCK, Flat, LANES};
use crate::nn::network::Network;
use crate::nn::optimizer::OptimizerState;
use crate::nn::pass::Pass;
use crate::settings::{Settings, Training};
use crate::support::random::{Random, Stream};

/// What an epoch costs even if it has no points.
const EPOCH_WORK: usize = 1000;

/// All that is needed to go on from the end of an epoch.
/// Each epoch's shuffle and dropout follow from the seed and the epoch, so there is no random state to keep.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub epoch: u32,
    pub network: Network,
    pub optimizer: OptimizerState,
    pub training: Training,
}

impl State {
    pub fn first(settings: &Settings, data: &Data) -> Self {
        let mut network = settings.network(data.inputs.nrows(), data.head());
        settings.biases.set(
            &mut network,
            data.inputs_of(data.train_points()),
            data.features.len(),
            settings.seed,
        );
        data.source.model.iter().for_each(|model| model.set_weights(0, &mut network, data));
        Self::from(network, settings.training)
    }

    pub fn from(network: Network, training: Training) -> Self {
        Self {
            epoch: 0,
            optimizer: OptimizerState::new(training.optimizer, network.parameters.len()),
            network,
            training,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.network.parameters) * (1 + self.optimizer.vectors().len())
    }
}

#[derive(Clone)]
pub struct Trainer {
    pub state: State,
    seed: u32,
    pass: Pass,
    gradient: Flat,
    order: Vec<u32>,
    /// For this epoch's dropout, if it has any.
    drops: Option<Random>,
    /// Points of this epoch that are done, in all and in the current batch.
    done: usize,
    done_in_batch: usize,
}

impl Trainer {
    pub fn new(state: State, seed: u32) -> Self {
        let (pass, gradient) = (Pass::new(&state.network), Flat::zeros(state.network.parameters.len()));
        Self { state, seed, pass, gradient, order: vec![], drops: None, done: 0, done_in_batch: 0 }
    }

    /// Trains until the epoch ends, and then gives true, or until `budget` multiply-adds are spent.
    pub fn train(&mut self, data: &Data, budget: &mut usize) -> bool {
        let State { epoch, network, optimizer, training } = &mut self.state;
        let examples = data.examples();
        let batch = batch_size(training, data);
        let shuffled = batch < data.train;
        if shuffled && self.done == 0 {
            self.order.resize(data.train, 0);
            Random::new(self.seed, Stream::Shuffle { epoch: *epoch }).permutation(&mut self.order);
        }
        if self.done == 0 {
            self.drops =
                (training.dropout > 0.0).then(|| Random::new(self.seed, Stream::Dropout { epoch: *epoch }));
        }
        let cost = network.cost();
        while self.done < data.train {
            if *budget == 0 {
                return false;
            }
            let size = batch.min(data.train - (self.done - self.done_in_batch));
            let count = BLOCK.min(size - self.done_in_batch);
            if shuffled {
                self.pass.load_chosen(data.examples_by_point(), &self.order[self.done..self.done + count]);
            } else {
                self.pass.load_run(examples, self.done, count);
            }
            match &mut self.drops {
                Some(random) => self.pass.forward_with_dropout(network, training.dropout, random),
                None => self.pass.forward(network),
            }
            self.pass.backward(network, 1.0 / size as f32, &mut self.gradient);
            self.done += count;
            self.done_in_batch += count;
            if self.done_in_batch == size {
                optimizer.step(network, &mut self.gradient, training);
                self.done_in_batch = 0;
            }
            *budget = budget.saturating_sub(block_work(cost, count));
        }
        self.done = 0;
        *epoch += 1;
        *budget = budget.saturating_sub(EPOCH_WORK);
        true
    }

    /// Trains for a number of whole epochs without a pause.
    pub fn train_epochs(&mut self, data: &Data, epochs: u32) {
        for _ in 0..epochs {
            while !self.train(data, &mut { usize::MAX }) {}
        }
    }

    /// Goes on from another state of the same run, dropping any unfinished epoch.
    pub fn restart(&mut self, state: State) {
        self.gradient.fill(0.0);
        (self.state, self.done, self.done_in_batch) = (state, 0, 0);
    }
}

/// The work of one epoch, in multiply-adds or their equivalent.
pub fn epoch_work(state: &State, data: &Data) -> usize {
    let count = batch_size(&state.training, data).clamp(1, BLOCK);
    block_work(state.network.cost(), count)
        .saturating_mul(data.train.div_ceil(count))
        .saturating_add(EPOCH_WORK)
}

fn batch_size(training: &Training, data: &Data) -> usize {
    if training.batch == 0 { data.train } else { training.batch.min(data.train) }
}

/// Three products for each sample, and the optimizer's share.
fn block_work(cost: usize, count: usize) -> usize {
    3 * cost * (count.next_multiple_of(LANES) + LANES)
}
