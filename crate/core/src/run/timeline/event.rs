//! What the user changes in the middle of a run.

use crate::nn::optimizer::OptimizerState;
use crate::settings::Training;
use crate::training::trainer::State;

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Training(Training),
    /// One parameter, by its place in the flat vector.
    Weight {
        index: usize,
        value: f32,
    },
    Weights(Rc<[f32]>),
    /// Switches a hidden unit on or off. Both numbers count from 0.
    Unit {
        layer: usize,
        unit: usize,
        on: bool,
    },
}

/// An edit that is made whenever the run arrives at an epoch.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub epoch: u32,

    pub edit: Edit,
}

impl Event {
    /// Whether it sets weights or switches a unit.
    pub fn is_by_hand(&self) -> bool {
        !matches!(self.edit, Edit::Training(_))
    }
}

impl Edit {
    /// Leaves the state as it is if the edit would make its sums overflow.
    pub fn apply_if_sound(&self, state: &mut State) -> crate::Result<()> {
        let mut edited = state.clone();
        self.apply(&mut edited);
        crate::ensure!(
            edited.network.is_sound(),
            "These weights are so large that the network's sums would overflow."
        );
        *state = edited;
        Ok(())
    }

    pub fn apply(&self, state: &mut State) {
        match *self {
            Self::Training(training) => {
                if training.optimizer != state.training.optimizer {
                    state.optimizer = OptimizerState::new(training.optimizer, state.network.parameters.len());
                }
                state.training = training;
            }
            Self::Weight { index, value } => state.network.parameters[index] = value,
            Self::Weights(ref values) => state.network.parameters.copy_from_slice(values),
            Self::Unit { layer, unit, on } => {
                let off = &mut state.network.layers[layer].off;
                off.retain(|&other| other != unit);
                off.extend((!on).then_some(unit));
            }
        }
    }

    /// Whether the state is already as this edit would leave it.
    pub fn is_in_force(&self, State { network, training, .. }: &State) -> bool {
        match self {
            Self::Training(new) => new == training,
            Self::Weight { index, value } => network.parameters[*index] == *value,
            Self::Weights(values) => network.parameters[..] == values[..],
            Self::Unit { layer, unit, on } => network.layers[*layer].off.contains(unit) != *on,
        }
    }

    /// Whether this edit, made straight after `earlier`, leaves no trace of it.
    pub fn overrides(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Training(_), Self::Training(_)) => true,
            (Self::Weight { index: new, .. }, Self::Weight { index: old, .. }) => new == old,
            (Self::Weights(_), Self::Weights(_) | Self::Weight { .. }) => true,
            _ => false,
        }
    }
}

/// The training settings in force after `events`, if they were `first` before.
pub fn training_after<'a>(first: Training, events: impl IntoIterator<Item = &'a Event>) -> Training {
    events
        .into_iter()
        .fold(first, |last, event| if let Edit::Training(new) = event.edit { new } else { last })
}
