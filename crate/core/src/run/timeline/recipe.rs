//! All that decides a run, as links and project files hold it.

use super::{CurvePoint, Edit, Event, Run};
use crate::data::Source;
use crate::nn::optimizer::OptimizerState;
use crate::settings::{MAX_EPOCH, Settings};
use crate::training::trainer::State;
use crate::{Result, ensure};
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// As they are at epoch 0.
    pub settings: Settings,
    pub source: Source,
    /// In the order of their epochs.
    pub events: Vec<Event>,
    pub saved: Option<Rc<SavedState>>,
}

/// Where the run had got to, which spares replaying it.
#[derive(Debug)]
pub struct SavedState {
    pub epoch: u32,
    pub parameters: Vec<f32>,
    /// The optimizer's vectors, one after another, and Adam's two powers.
    pub optimizer: Vec<f32>,
    pub beta_powers: [f64; 2],
    pub curve: Vec<CurvePoint>,
}

impl Recipe {
    pub fn new(settings: Settings, source: Source) -> Self {
        Self { settings, source, events: vec![], saved: None }
    }

    /// Refuses a recipe from outside whose parts do not fit together.
    pub fn check(&self) -> Result<()> {
        self.source.check(&self.settings)?;
        let (inputs, head) = self.source.shape(&self.settings);
        let network = self.settings.network(inputs, head);
        let count = network.parameters.len();
        let in_order = self.events.is_sorted_by_key(|event| event.epoch);
        ensure!(
            in_order && self.events.iter().all(|event| event.epoch <= MAX_EPOCH),
            "events must be in the order of their epochs."
        );
        for Event { epoch, edit } in &self.events {
            let fits = match edit {
                Edit::Training(_) => true,
                Edit::Weight { index, value } => *index < count && value.is_finite(),
                Edit::Weights(values) => {
                    values.len() == count && values.iter().all(|value| value.is_finite())
                }
                Edit::Unit { layer, unit, .. } => {
                    self.settings.layers.get(*layer).is_some_and(|width| unit < width)
                }
            };
            ensure!(
                fits,
                "events has an edit at epoch {epoch} that does not fit this network of {count} parameters."
            );
        }
        ensure!(
            self.saved.as_ref().is_none_or(|saved| saved.fits(count)),
            "The saved weights do not fit the network."
        );
        Ok(())
    }
}

impl SavedState {
    pub fn of(run: &Run) -> Self {
        let State { epoch, network, optimizer, .. } = &*run.state;
        Self {
            epoch: *epoch,
            parameters: network.parameters.to_vec(),
            optimizer: optimizer.vectors().into_iter().map(|vector| &vector[..]).collect::<Vec<_>>().concat(),
            beta_powers: if let OptimizerState::Adam { beta_powers, .. } = optimizer {
                *beta_powers
            } else {
                [1.0; 2]
            },
            curve: run.curve.iter().copied().take_while(|point| point.epoch <= *epoch).collect(),
        }
    }

    fn fits(&self, count: usize) -> bool {
        self.parameters.len() == count
            && self.epoch <= MAX_EPOCH
            && self.beta_powers.iter().all(|power| (0.0..=1.0).contains(power))
            && self.curve.is_sorted_by(|a, b| a.epoch < b.epoch)
            && self.curve.last().is_none_or(|last| last.epoch <= self.epoch)
    }

    /// `None` if it cannot be a state of `run`, which is at epoch 0.
    pub(super) fn state(&self, run: &Run) -> Option<State> {
        let mut state = State { epoch: self.epoch, ..State::clone(&run.state) };
        run.events
            .iter()
            .filter(|event| (1..=self.epoch).contains(&event.epoch))
            .for_each(|event| event.edit.apply(&mut state));
        state.network.parameters.copy_from_slice(&self.parameters);
        let mut saved = self.optimizer.chunks_exact(self.parameters.len());
        match &mut state.optimizer {
            OptimizerState::Sgd => {}
            OptimizerState::Momentum { velocity } => velocity.copy_from_slice(saved.next()?),
            OptimizerState::Adam { mean, square, beta_powers } => {
                mean.copy_from_slice(saved.next()?);
                square.copy_from_slice(saved.next()?);
                *beta_powers = self.beta_powers;
            }
        }
        state.network.is_sound().then_some(state)
    }
}
