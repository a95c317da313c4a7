//! The user's own model in the lab. It stays for as long as the settings describe it.

use super::Lab;
use crate::Result;
use crate::data::Source;
use crate::data::imported::ImportedModel;
use crate::run::timeline::Recipe;
use crate::settings::{Dataset, Impact, Settings};
use std::rc::Rc;

impl Lab {
    /// Shows a model, which has passed its check, on the present data. A refusal goes on from "because".
    pub fn load_model(&mut self, model: Rc<ImportedModel>) -> Result<()> {
        let (mut source, before) = (self.recipe().source, self.settings());
        if let Some(table) = source.table.as_mut().filter(|_| before.dataset == Dataset::Table) {
            let adapted = model.adapted(table);
            if adapted != **table && adapted.check().is_ok() {
                *table = adapted.into();
            }
        }
        let mut settings = model.settings_for(&before, &source)?;
        let (epoch, usual) = (model.last_epoch(), settings.suited(source.has_pictures(before.dataset), 0));
        settings.stop_at = if epoch > 0 { epoch } else { usual.stop_at };
        source.model = Some(model);
        source.check(&settings)?;
        self.open(Recipe::new(settings, source), epoch);
        Ok(())
    }

    /// The model, if a run with these settings can still start from it. Another seed asks for other weights.
    pub(super) fn model_for(&self, settings: &Settings, source: &Source) -> Option<Rc<ImportedModel>> {
        let is_new = self.settings().differences(settings).any(|field| field.impact == Impact::NewNetwork);
        self.recipe().source.model.filter(|model| !is_new && model.fits(settings, source))
    }
}
