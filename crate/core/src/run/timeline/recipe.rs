//! All that decides a run, as links and project files hold it.

use super::{Edit, Event, SavedRun};
use crate::data::Source;
use crate::settings::{MAX_EPOCH, Settings};
use crate::{Result, ensure};
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// As they are at epoch 0.
    pub settings: Settings,
    pub source: Source,
    /// In the order of their epochs.
    pub events: Vec<Event>,
    pub saved: Option<Rc<SavedRun>>,
}

impl Recipe {
    pub fn new(settings: Settings, source: Source) -> Self {
        Self { settings, source, events: vec![], saved: None }
    }

    /// The weights that were set, and the units that were switched, by hand.
    pub fn hand_edits(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.is_by_hand())
    }

    /// Whether it holds anything that the user could not get back by choosing settings.
    pub fn has_own_work(&self) -> bool {
        let Source { table, painting, model } = &self.source;
        table.is_some() || !painting.is_empty() || model.is_some() || self.hand_edits().next().is_some()
    }

    /// Roughly the memory that its edits and its painting take.
    pub fn bytes(&self) -> usize {
        let weights =
            |event: &Event| if let Edit::Weights(all) = &event.edit { size_of_val(&**all) } else { 0 };
        self.events.iter().map(weights).sum::<usize>() + size_of_val(&*self.source.painting.dabs)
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
