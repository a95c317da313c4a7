//! How far a run had got, in a form that can be stored or sent. It spares replaying a long run.

use super::{CurvePoint, Run};
use crate::analysis::projection::Lens;
use crate::nn::optimizer::OptimizerState;
use crate::run::snapshot::Anchor;
use crate::settings::MAX_EPOCH;
use crate::support::packed;
use crate::training::evaluate::{Score, Scores};
use crate::training::trainer::State;
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedRun {
    /// At the epoch that was shown.
    #[serde(flatten)]
    pub shown: SavedState,
    /// At other epochs, such as the furthest that was reached.
    #[serde(default)]
    others: Vec<SavedState>,
    #[serde(default)]
    anchors: Vec<SavedAnchor>,
    /// Rows of the epoch, the training loss and accuracy, and the test loss and accuracy.
    #[serde(with = "packed")]
    curve: Vec<[f64; 5]>,
    #[serde(default)]
    diverged: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedState {
    pub epoch: u32,
    #[serde(with = "packed")]
    pub weights: Vec<f32>,
    /// The optimizer's vectors, one after another.
    #[serde(with = "packed")]
    optimizer: Vec<f32>,
    /// Adam's two `βᵗ`.
    #[serde(with = "packed")]
    powers: Vec<f64>,
}

/// The pictures after an anchor are turned to match it, so without it they might come back mirrored.
#[derive(Debug, Serialize, Deserialize)]
struct SavedAnchor {
    epoch: u32,
    #[serde(with = "packed")]
    weights: Vec<f32>,
    guides: Vec<SavedGuide>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedGuide {
    lens: Lens,
    /// One axis after another.
    #[serde(with = "packed")]
    points: Vec<f32>,
}

/// All of a run's anchors are saved if their weights take no more than this. Otherwise only the latest are.
const ANCHOR_BYTES: usize = 2 << 20;

impl SavedRun {
    /// What is needed to go on from the epoch shown, or from the furthest one.
    pub fn of(run: &Run) -> Rc<Self> {
        let room = ANCHOR_BYTES / size_of_val(&*run.state.network.parameters);
        run.unfinished_replay()
            .cloned()
            .unwrap_or_else(|| Rc::new(Self::new(run, &[], room >= run.anchors.len())))
    }

    /// What is needed to draw each of `epochs` with little training.
    pub fn for_epochs(run: &Run, epochs: &[u32]) -> Rc<Self> {
        Rc::new(Self::new(run, epochs, true))
    }

    fn new(run: &Run, epochs: &[u32], all_anchors: bool) -> Self {
        let nearest = epochs.iter().map(|&epoch| run.state_at_or_before(epoch));
        let mut states: BTreeMap<u32, &State> =
            nearest.chain([&run.latest, &run.state]).map(|state| (state.epoch, &**state)).collect();
        let guiding: Vec<u32> = (states.keys())
            .filter_map(|&epoch| Some(run.anchors.iter().rfind(|anchor| anchor.epoch < epoch)?.epoch))
            .collect();
        let anchors = run.anchors.iter().filter_map(|anchor| {
            let guides = guiding.contains(&anchor.epoch);
            (guides || all_anchors).then(|| SavedAnchor::of(anchor, guides))
        });
        let row = |&CurvePoint { epoch, scores: Scores { train, test } }: &CurvePoint| {
            let test = test.unwrap_or(Score { loss: f64::NAN, accuracy: f64::NAN });
            [epoch.into(), train.loss, train.accuracy, test.loss, test.accuracy]
        };
        states.remove(&run.state.epoch);
        Self {
            shown: SavedState::of(&run.state),
            others: states.into_values().map(SavedState::of).collect(),
            anchors: anchors.collect(),
            curve: run.curve.iter().map(row).collect(),
            diverged: run.last_finite == Some(run.latest.epoch),
        }
    }

    /// The furthest epoch that was reached.
    pub fn frontier(&self) -> u32 {
        self.others.iter().fold(self.shown.epoch, |most, state| most.max(state.epoch))
    }

    /// Whether it can belong to a network with so many parameters.
    pub(super) fn fits(&self, parameters: usize) -> bool {
        let fits = |state: &SavedState| {
            state.weights.len() == parameters
                && state.powers.len() == 2
                && state.powers.iter().all(|power| (0.0..=1.0).contains(power))
        };
        let is_reached = |epoch: u32| epoch <= self.frontier();
        self.others.iter().chain([&self.shown]).all(fits)
            && self.frontier() <= MAX_EPOCH
            && self.curve.is_sorted_by(|a, b| (a[0] as u32) < b[0] as u32)
            && self.curve.iter().all(|row| is_reached(row[0] as u32))
            && self.anchors.is_sorted_by(|a, b| a.epoch < b.epoch)
            && self
                .anchors
                .iter()
                .all(|anchor| anchor.weights.len() == parameters && is_reached(anchor.epoch))
    }

    /// Takes `run`, which is at epoch 0, to where this one was. Gives `None` if it cannot be that run.
    pub(super) fn restore(&self, run: &mut Run) -> Option<()> {
        let states = self.others.iter().chain([&self.shown]).map(|saved| saved.restore(run));
        let states: Vec<State> = states.collect::<Option<_>>()?;
        let anchors = self.anchors.iter().map(|saved| saved.restore(run).map(Rc::new));
        let anchors: Vec<_> = anchors.collect::<Option<_>>()?;
        let point = |&[epoch, loss, accuracy, test_loss, test_accuracy]: &[f64; 5]| {
            let test = (!test_loss.is_nan()).then_some(Score { loss: test_loss, accuracy: test_accuracy });
            CurvePoint { epoch: epoch as u32, scores: Scores { train: Score { loss, accuracy }, test } }
        };
        anchors.into_iter().for_each(|anchor| run.add_anchor(anchor));
        run.curve = self.curve.iter().map(point).collect();
        run.last_finite = self.diverged.then(|| self.frontier());
        for state in states.into_iter().map(Rc::new) {
            run.checkpoints.keep(state.clone());
            run.show(state);
        }
        Some(())
    }
}

impl SavedState {
    fn of(State { epoch, network, optimizer, .. }: &State) -> Self {
        let powers =
            if let OptimizerState::Adam { beta_powers, .. } = optimizer { *beta_powers } else { [1.0; 2] };
        Self {
            epoch: *epoch,
            weights: network.parameters.to_vec(),
            optimizer: optimizer.vectors().into_iter().map(|vector| &vector[..]).collect::<Vec<_>>().concat(),
            powers: powers.into(),
        }
    }

    fn restore(&self, run: &Run) -> Option<State> {
        let mut state = with_weights(run, self.epoch, &self.weights)?;
        let mut saved = self.optimizer.chunks_exact(self.weights.len());
        match &mut state.optimizer {
            OptimizerState::Sgd => {}
            OptimizerState::Momentum { velocity } => velocity.copy_from_slice(saved.next()?),
            OptimizerState::Adam { mean, square, beta_powers } => {
                mean.copy_from_slice(saved.next()?);
                square.copy_from_slice(saved.next()?);
                beta_powers.copy_from_slice(&self.powers);
            }
        }
        Some(state)
    }
}

impl SavedAnchor {
    fn of(anchor: &Anchor, with_guides: bool) -> Self {
        let guides = anchor.guides.entries().into_iter().filter(|_| with_guides);
        Self {
            epoch: anchor.epoch,
            weights: anchor.network.parameters.to_vec(),
            guides: guides
                .map(|(lens, points)| SavedGuide { lens, points: points.iter().copied().collect() })
                .collect(),
        }
    }

    fn restore(&self, run: &Run) -> Option<Anchor> {
        let anchor = Anchor::new(&with_weights(run, self.epoch, &self.weights)?);
        for SavedGuide { lens, points } in &self.guides {
            let shape = (lens.dimensions, points.len().checked_div(lens.dimensions)?);
            anchor.guides.insert(*lens, Rc::new(Array2::from_shape_vec(shape, points.clone()).ok()?));
        }
        Some(anchor)
    }
}

/// The state of `run`, which is at epoch 0, after the edits up to `epoch` and with these weights.
fn with_weights(run: &Run, epoch: u32, weights: &[f32]) -> Option<State> {
    let mut state = State { epoch, ..State::clone(&run.state) };
    let due = run.events.iter().filter(|event| (1..=epoch).contains(&event.epoch));
    due.for_each(|event| event.edit.apply(&mut state));
    state.network.parameters.copy_from_slice(weights);
    state.network.is_sound().then_some(state)
}
