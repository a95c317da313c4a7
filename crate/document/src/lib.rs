//! What leaves the lab as text or a file, other than pictures, and what comes back in.

pub mod comparison;
pub mod lesson;
pub mod link;
pub mod models;
pub mod project;
pub mod spreadsheet;

use comparison::Comparison;
use serde_json::Value;
use unspiral_core::analysis::projection::Projection;
use unspiral_core::lab::Lab;
use unspiral_core::run::timeline::{Recipe, Run, SavedRun};
use unspiral_core::settings::Dataset;
use unspiral_core::support::options;
use unspiral_figure::view::View;

/// The version of links and project files. What an earlier one wrote must open for ever.
pub const VERSION: u64 = 2;

/// The view that a version's links and files leave unsaid.
fn default_view(version: u64) -> View {
    let view = View::default();
    if version == 1 { View { projection: Projection::Readout, ..view } } else { view }
}

/// A run, an epoch of it, how it is looked at, and what it is compared with.
#[derive(Clone, Default)]
pub struct Experiment {
    pub recipe: Recipe,
    pub epoch: u32,
    pub view: View,
    pub comparison: Comparison,
    /// Whether it was stored with another split of its table than it has now, and so is trained again.
    pub is_resplit: bool,
}

impl Experiment {
    /// At the epoch that the lab is heading for, as a link has it.
    pub fn of(lab: &Lab, view: &View) -> Self {
        Self { recipe: lab.recipe(), epoch: lab.destination(), view: view.clone(), ..Self::default() }
    }

    /// With the run so far, and at an epoch that it has reached, as a project has it. While the lab is still
    /// preparing its data, there is no `run`.
    pub fn reached(mut self, run: Option<&Run>) -> Self {
        self.recipe.saved = run.map(SavedRun::of).or(self.recipe.saved);
        self.epoch = self.epoch.min(self.recipe.saved.as_ref().map_or(0, |saved| saved.frontier()));
        self
    }

    /// Without a table that is kept although another dataset is shown, and without any study of that table.
    pub fn without_unseen_table(mut self) -> Self {
        if self.recipe.settings.dataset != Dataset::Table {
            self.recipe.source.table = None;
            self.comparison.studies.retain(|study| study.settings.dataset != Dataset::Table);
        }
        self
    }

    /// The view's options that differ from their defaults. The theme is the reader's to choose.
    fn view_changes(&self) -> serde_json::Map<String, Value> {
        let defaults = options::to_value(&View { theme: self.view.theme, ..View::default() });
        let Value::Object(mut changes) = options::to_value(&self.view) else { unreachable!() };
        // What is left over from a table's slice may hold that table's values.
        let is_sliced = matches!(self.recipe.settings.dataset, Dataset::Table | Dataset::Penguins);
        changes.retain(|key, value| {
            *value != defaults[key] && (is_sliced || !matches!(&key[..], "axes" | "held"))
        });
        changes
    }
}
