//! What leaves the lab as text or a file, other than pictures, and what comes back in.

pub mod desk;
pub mod lesson;
pub mod link;
pub mod models;
mod packed;
pub mod project;
pub mod spreadsheet;

use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::lab::Lab;
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::run::timeline::Recipe;
use unspiral_core::settings::Dataset;
use unspiral_core::support::options;
use unspiral_core::support::options::Range;
use unspiral_core::{Choice, Result};
use unspiral_figure::export::Preset;
use unspiral_figure::panels::Panel;
use unspiral_figure::view::View;

/// The version of links and project files. What an earlier one wrote must open for ever.
pub const VERSION: u64 = 1;

/// A run, an epoch of it, and how it is looked at.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub recipe: Recipe,
    pub epoch: u32,
    pub view: View,
}

impl Experiment {
    pub fn of(lab: &Lab, view: &View) -> Self {
        Self { recipe: lab.recipe(), epoch: lab.destination(), view: view.clone() }
    }

    /// Opens it as a step that can be undone.
    pub fn open(self, lab: &mut Lab, view: &mut View) {
        lab.open(self.recipe, self.epoch);
        *view = self.view;
    }

    /// The view's options that differ from their defaults. The theme is the reader's to choose.
    fn view_changes(&self) -> serde_json::Map<String, Value> {
        let defaults = options::to_value(&plain_view(&self.view));
        let Value::Object(mut changes) = options::to_value(&self.view) else { unreachable!() };
        // What is left over from a table's slice may hold that table's values.
        let is_sliced = matches!(self.recipe.settings.dataset, Dataset::Table | Dataset::Penguins);
        changes.retain(|key, value| {
            *value != defaults[key] && (is_sliced || !matches!(&key[..], "axes" | "held"))
        });
        changes
    }
}

/// The default view, in the theme of `current`.
fn plain_view(current: &View) -> View {
    View { theme: current.theme, ..View::default() }
}

/// A model or a CSV file, by the name that scripts export it under.
pub async fn file(snapshot: Rc<Snapshot>, kind: String, options: Value) -> Result<Vec<u8>> {
    let (state, data) = (&*snapshot.state, &*snapshot.data);
    Ok(match &kind[..] {
        "onnx" => models::onnx(&state.network, data),
        "numpy" => models::numpy(state, data).await.into(),
        "pytorch" => models::pytorch(state, data).await.into(),
        _ => {
            let contents = Range::Choice { of: spreadsheet::Contents::CHOICES }.read("kind", &kind.into())?;
            spreadsheet::csv(snapshot.clone(), contents, options).await?
        }
    })
}

/// The options that the export and share dialogs offer.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportOptions {
    pub presets: &'static [Choice],
    pub panels: &'static [Choice],
    pub embed_panels: &'static [Choice],
    pub embed_controls: &'static [Choice],
}

pub const EXPORT_OPTIONS: ExportOptions = ExportOptions {
    presets: Preset::CHOICES,
    panels: Panel::CHOICES,
    embed_panels: link::EmbedPanel::CHOICES,
    embed_controls: link::EmbedControl::CHOICES,
};
