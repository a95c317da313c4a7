//! All that decides a run, as links and project files hold it.

use super::{CurvePoint, Edit, Event, Run};
use crate::data::Source;
use crate::network::Network;
use crate::optimizer::Memory;
use crate::settings::{MAX_EPOCH, Settings};
use crate::trainer::State;
use crate::{Result, ensure};
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// As they are at epoch 0.
    pub settings: Settings,
    pub source: Source,
    /// In the order of their epochs.
    pub events: Vec<Event>,
    pub shortcut: Option<Rc<Shortcut>>,
}

/// Where the run had got to, which spares replaying it.
#[derive(Debug)]
pub struct Shortcut {
    pub epoch: u32,
    pub parameters: Vec<f32>,
    /// The optimizer's vectors, one after another, and Adam's two powers.
    pub memory: Vec<f32>,
    pub unseen: [f64; 2],
    pub curve: Vec<CurvePoint>,
}

impl Recipe {
    pub fn new(settings: Settings, source: Source) -> Self {
        Self { settings, source, events: vec![], shortcut: None }
    }

    /// Refuses a recipe from outside whose parts do not fit together.
    pub fn check(&self) -> Result<()> {
        self.source.check(&self.settings)?;
        let (inputs, head) = self.source.shape(&self.settings);
        let network = Network::new(&self.settings, inputs, head);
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
            self.shortcut.as_ref().is_none_or(|shortcut| shortcut.fits(count)),
            "The saved weights do not fit the network."
        );
        Ok(())
    }
}

impl Shortcut {
    pub fn of(run: &Run) -> Self {
        let State { epoch, network, memory, .. } = &*run.state;
        Self {
            epoch: *epoch,
            parameters: network.parameters.to_vec(),
            memory: memory.vectors().into_iter().map(|vector| &vector[..]).collect::<Vec<_>>().concat(),
            unseen: if let Memory::Adam { unseen, .. } = memory { *unseen } else { [1.0; 2] },
            curve: run.curve.iter().copied().take_while(|point| point.epoch <= *epoch).collect(),
        }
    }

    fn fits(&self, count: usize) -> bool {
        self.parameters.len() == count
            && self.epoch <= MAX_EPOCH
            && self.unseen.iter().all(|power| (0.0..=1.0).contains(power))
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
        let mut saved = self.memory.chunks_exact(self.parameters.len());
        match &mut state.memory {
            Memory::Sgd => {}
            Memory::Momentum { velocity } => velocity.copy_from_slice(saved.next()?),
            Memory::Adam { mean, square, unseen } => {
                mean.copy_from_slice(saved.next()?);
                square.copy_from_slice(saved.next()?);
                *unseen = self.unseen;
            }
        }
        state.network.is_sound().then_some(state)
    }
}
