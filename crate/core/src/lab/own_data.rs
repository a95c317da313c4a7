//! The user's own data in the lab: tables and the brush.

use super::{Gesture, Lab};
use crate::Result;
use crate::data::painting::NEEDS_A_PLANE;
use crate::data::table::Table;
use crate::data::{Plane, Slice, Source};
use crate::run::timeline::Recipe;
use crate::settings::{Dataset, Settings};
use std::rc::Rc;

/// Painting on an untrained network trains it this far, so that there is a boundary to follow the brush.
const PAINTED_EPOCH: u32 = 1000;

impl Lab {
    /// Starts at epoch 0 on a table that has passed [`Table::check`].
    pub fn load_table(&mut self, table: Table) {
        let settings =
            Settings { dataset: Dataset::Table, inputs: Settings::default().inputs, ..self.settings() };
        let source = Source { table: Some(Rc::new(table)), ..Source::default() };
        let settings = self.suited_to(&settings, &source).unwrap_or(settings);
        self.open(Recipe::new(settings, source), 0);
    }

    /// Drags the brush along `path`, in shares of the input plot from its lower left corner.
    pub fn paint(&mut self, path: &[[f64; 2]], gesture: Gesture) -> Result<()> {
        if gesture == Gesture::New {
            self.brush.lift(&self.run().data.clone());
            self.stroke = Gesture::New;
        }
        let (data, mut source) = (self.run().data.clone(), self.recipe().source);
        crate::ensure!(data.table.is_paintable(), "{NEEDS_A_PLANE}");
        let before = source.painting.clone();
        self.brush.stroke(
            Rc::make_mut(&mut source.painting),
            &data,
            Plane::new(&data, Slice::default()).bounds,
            path,
        );
        // A new class needs another output than the model has.
        source.model = self.model_for(&self.settings(), &source);
        source.check(&self.settings())?;
        if source.painting != before {
            let is_untrained =
                self.retrain && self.wanted_epoch() == 0 && !self.is_running() && source.model.is_none();
            let epoch = if is_untrained { PAINTED_EPOCH } else { self.retrain_goal() };
            let (old, lineage) = (self.recipe(), self.lineage());
            let goes_on =
                !before.is_empty() && !source.painting.is_empty() && old.hand_edits().next().is_none();
            self.rerun(self.settings(), source, epoch, self.stroke);
            if goes_on {
                self.lineage.current = lineage;
            }
            self.stroke = Gesture::Continued;
        }
        Ok(())
    }

    pub fn clear_painting(&mut self) {
        let source =
            Source { model: self.model_for(&self.settings(), &self.unpainted()), ..self.unpainted() };
        self.rerun(self.settings(), source, self.retrain_goal(), Gesture::New);
    }

    pub(super) fn unpainted(&self) -> Source {
        Source { table: self.recipe().source.table, ..Source::default() }
    }

    /// A painting belongs to its dataset, and does not go along to a new one.
    pub(super) fn source_for(&self, settings: &Settings, new_dataset: bool) -> Result<Source> {
        let source =
            Source { model: None, ..if new_dataset { self.unpainted() } else { self.recipe().source } };
        source.check(settings)?;
        Ok(Source { model: self.model_for(settings, &source), ..source })
    }
}
