//! An experiment as a record that can be kept or sent. As JSON it is the project file, which
//! `docs/sharing.md` describes. As MessagePack it goes to the browser's storage and to workers.

mod sealed;
mod table;

pub use table::TableRecord;

use crate::comparison::{Comparison, ComparisonRecord};
use crate::link::marks::Marks;
use crate::{Experiment, VERSION, default_view};
use sealed::Sealed;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use unspiral_core::data::Source;
use unspiral_core::data::imported::ImportedModel;
use unspiral_core::run::timeline::{Recipe, SavedRun};
use unspiral_core::settings::{Biases, Dataset, EPOCH, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Error, Result, ensure};

const FORMAT: &str = "unspiral";

/// Nothing in it has been checked until [`Project::open`] has passed it.
#[derive(Serialize, Deserialize)]
pub struct Project {
    format: String,
    version: u64,
    run: Sealed<RunRecord>,
    pub table: Option<TableRecord>,
}

#[derive(Serialize, Deserialize)]
struct RunRecord {
    settings: Value,
    epoch: Value,
    #[serde(default)]
    view: Value,
    #[serde(flatten)]
    marks: Marks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    state: Option<Rc<SavedRun>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    model: Option<Rc<ImportedModel>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    comparison: Option<ComparisonRecord>,
    /// Only between a worker and the page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    resplit: bool,
}

/// What every version of the file starts with.
#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
}

impl Project {
    pub fn of(experiment: &Experiment) -> Self {
        let Experiment { recipe: Recipe { settings, source, events, saved }, epoch, comparison, .. } =
            experiment;
        let run = RunRecord {
            settings: options::to_value(settings),
            epoch: (*epoch).into(),
            view: experiment.view_changes().into(),
            marks: Marks::new(events, &source.painting),
            state: saved.clone(),
            model: source.model.clone(),
            comparison: ComparisonRecord::of(comparison),
            resplit: experiment.is_resplit,
        };
        Self {
            format: FORMAT.into(),
            version: VERSION,
            run: Sealed(run),
            table: source.table.clone().map(TableRecord),
        }
    }

    pub fn open(self) -> Result<Experiment> {
        check_version(self.version)?;
        let Sealed(RunRecord { settings, epoch, view, marks, state, model, comparison, resplit }) = self.run;
        ensure!(settings.is_object(), "it has no settings.");
        let (table, (events, painting)) = (self.table.map(|record| record.0), marks.read()?);
        let comparison = comparison.map_or(Ok(Comparison::default()), |record| record.open(&table))?;
        let checked = model.as_ref().map_or(Ok(()), |model| model.check());
        checked.map_err(|Error(cause)| Error(format!("its model cannot be used, because {cause}")))?;
        let source = Source { table, painting: painting.into(), model };
        let mut recipe =
            Recipe { settings: Settings::default().with(&settings)?, source, events, saved: state };
        recipe.check()?;
        // Version 1 started every bias at zero.
        if self.version == 1
            && recipe.settings.dataset == Dataset::Table
            && recipe.source.shape(&recipe.settings).0 == 1
        {
            recipe.settings.biases = Biases::Zeros;
        }
        // Version 1 kept equal rows on one side of the split. Weights from then have seen today's test rows.
        let Settings { dataset, test_share, .. } = recipe.settings;
        let is_split_anew = self.version == 1
            && dataset == Dataset::Table
            && test_share > 0.0
            && recipe.source.table.as_ref().is_some_and(|table| table.has_repeated_rows());
        recipe.saved.take_if(|_| is_split_anew);
        Ok(Experiment {
            is_resplit: resplit || is_split_anew,
            recipe,
            epoch: EPOCH.read("epoch", &epoch)?,
            view: default_view(self.version).with(&view)?,
            comparison,
        })
    }
}

pub fn write(experiment: &Experiment) -> Vec<u8> {
    serde_json::to_vec(&Project::of(experiment)).expect("plain data has a JSON form")
}

pub fn read(bytes: &[u8]) -> Result<Experiment> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let damaged = |cause: Error| Error(format!("This project file is damaged: {cause}"));
    let malformed = |error: serde_json::Error| damaged(Error(format!("{error}.")));
    let header = serde_json::from_slice::<Header>(bytes);
    let is_ours = header.as_ref().map_or_else(|_| is_project(bytes), |header| header.format == FORMAT);
    ensure!(is_ours, "This is not an Unspiral project file.");
    let version = Range::whole(1, 1_000_000).read("version", &header.map_err(malformed)?.version);
    check_version(version.map_err(damaged)?)?;
    serde_json::from_slice::<Project>(bytes).map_err(malformed)?.open().map_err(damaged)
}

fn check_version(version: u64) -> Result<()> {
    ensure!(
        version <= VERSION,
        "This project file has version {version}, from a newer Unspiral. This one reads version {VERSION}."
    );
    Ok(())
}

pub fn check_size(bytes: f64) -> Result<()> {
    // More than the largest table and network need together.
    ensure!(bytes <= 700e6, "This file has more than 700 MB, which no project file has.");
    Ok(())
}

/// Whether a file that starts with these bytes is meant as a project.
pub fn is_project(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    start.trim_start_matches('\u{feff}').trim_start().starts_with('{')
        && start.contains(&format!("\"{FORMAT}\""))
}
