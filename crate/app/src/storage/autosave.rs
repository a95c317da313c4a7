//! Decides when the work is saved, and as which entry.
//!
//! Nothing that the user has made is ever saved over. A tab writes only to entries that it began. A change that
//! leaves a table, a painting, edited weights or a study behind begins a new entry.

use super::{Purpose, StoreRequest, Stored, Work};
use crate::App;
use crate::wire::encode;
use crate::workspace::Intent;
use std::collections::BTreeMap;
use unspiral_core::run::timeline::{Recipe, Run};
use unspiral_core::settings::Dataset;
use unspiral_document::project::Project;
use unspiral_document::{Experiment, VERSION};
use unspiral_figure::panels::thumbnail;
use unspiral_figure::words;

/// Milliseconds from a change to its save, at rest and while training. A slow save makes them longer.
const AT_REST: f64 = 200.0;
const TRAINING: f64 = 2000.0;
const TIMES_ITS_COST: f64 = 100.0;

/// What a workspace knows of its saves.
#[derive(Default)]
pub struct Saving {
    /// The entry for each of the lab's lineages.
    entries: BTreeMap<u32, String>,
    /// What was last noted. None once a save is wanted whatever the state.
    intent: Option<Intent>,
    /// The epoch by then, and whether the lab was preparing or moving. None until the user has changed something.
    reached: Option<(u32, bool, bool)>,
    /// In a lesson, what the step set up. Only what the user adds to that is worth saving.
    step: Option<Recipe>,
}

/// A state that is waiting to be saved. It shares its bulk with the workspace.
pub struct Draft {
    pub id: String,
    experiment: Experiment,
    run: Option<Run>,
    pub due: f64,
}

impl Saving {
    /// Takes this state as saved.
    pub fn at(intent: Intent) -> Self {
        Self { intent: Some(intent), ..Self::default() }
    }

    pub fn of_step(intent: Intent, recipe: Recipe) -> Self {
        Self { step: Some(recipe), ..Self::at(intent) }
    }

    pub fn mark_changed(&mut self) {
        self.intent = None;
    }

    /// No entry so far is written to again.
    pub fn begin_anew(&mut self) {
        self.entries.clear();
    }

    pub fn forget(&mut self, id: &str) {
        self.entries.retain(|_, entry| entry != id);
    }
}

impl App {
    /// Keeps the workspace's state for saving, if it has changed.
    pub(crate) fn note_change(&mut self) {
        let (intent, workspace) = (self.workspace.intent(), &mut self.workspace);
        let (lab, saving) = (&workspace.lab, &mut workspace.saving);
        let is_moving = lab.is_running() || lab.seeking().is_some() || workspace.comparison.due.is_some();
        let reached = (lab.epoch(), lab.is_preparing(), is_moving);
        let is_noted =
            saving.intent.as_ref() == Some(&intent) && saving.reached.is_none_or(|known| known == reached);
        if is_noted || !self.navigation.keeps_work() {
            return;
        }
        (saving.intent, saving.reached) = (Some(intent), Some(reached));
        let recipe = lab.recipe();
        let adds_to = |step: &Recipe| {
            recipe.has_own_work()
                && !(recipe.source.is_same(&step.source) && recipe.hand_edits().eq(step.hand_edits()))
        };
        if !saving.step.as_ref().is_none_or(adds_to) && !workspace.comparison.has_results() {
            return;
        }
        let lineage = lab.lineage();
        let known = saving.entries.get(&lineage).cloned();
        let wait = match known {
            // A table takes a while to store, so it cannot wait until the page is closing.
            None if recipe.source.table.is_some() => 0.0,
            _ => (if is_moving { TRAINING } else { AT_REST }).max(TIMES_ITS_COST * self.storage.cost),
        };
        let id = known.unwrap_or_else(|| self.new_id());
        self.workspace.saving.entries.insert(lineage, id.clone());
        if self.storage.draft.as_ref().is_some_and(|draft| draft.id != id) {
            self.save_draft();
        }
        self.saved_as(&id);
        let due = self
            .storage
            .draft
            .as_ref()
            .map_or(f64::INFINITY, |draft| draft.due)
            .min(self.platform.now() + wait);
        let run = self.workspace.lab.prepared_run().cloned();
        self.storage.draft = Some(Draft { id, experiment: self.workspace.experiment(), run, due });
    }

    pub(crate) fn save_what_is_due(&mut self) {
        let now = self.platform.now();
        if self.storage.is_writing() {
            return;
        }
        if self.storage.draft.as_ref().is_some_and(|draft| draft.due <= now) {
            self.save_draft();
        }
        self.save_lessons();
        if self.storage.outbox.retry_at() <= now {
            self.retry();
        }
    }

    pub(crate) fn save_now(&mut self) {
        self.save_draft();
        self.save_lessons();
        self.retry();
    }

    fn save_draft(&mut self) {
        let Some(Draft { id, experiment, run, .. }) = self.storage.draft.take() else { return };
        let (start, experiment) = (self.platform.now(), experiment.reached(run.as_ref()));
        let work = Work {
            id,
            time: self.platform.date(),
            title: title(&experiment, run.as_ref()),
            has_own_data: experiment.recipe.has_own_work() || experiment.comparison.has_results(),
            version: Some(VERSION as u32),
            thumbnail: crate::wire::Bytes(
                run.map_or(vec![], |run| thumbnail::of_network(&run.state.network, &run.data)),
            ),
            ..Work::default()
        };
        let mut project = Project::of(&experiment);
        let table = project.table.take();
        let run = encode(&project);
        self.storage.cost = self.platform.now() - start;
        self.send(work, run, table);
    }

    /// Goes on with a work that has just been opened. If another tab may write to that, this tab takes a copy
    /// for its own reloads, and gives the copy's id.
    pub(crate) fn continue_work(&mut self, Stored { work, run, .. }: Stored) -> Option<String> {
        self.note_stored_table(&work);
        let is_own = self.is_own(&work);
        work.version?;
        let id = if is_own { work.id.clone() } else { self.new_id() };
        self.workspace.saving.entries.insert(self.workspace.lab.lineage(), id.clone());
        if is_own {
            return None;
        }
        let copy_of = work.copy_of.or(Some(work.id));
        let work = Work { id: id.clone(), time: self.platform.date(), has_own_data: false, copy_of, ..work };
        self.ask_store(StoreRequest::Write(Box::new(Stored { work, run, table: None })), Purpose::Tidy);
        self.list_works(Purpose::Prune);
        Some(id)
    }

    pub(crate) fn is_own(&self, work: &Work) -> bool {
        work.id.starts_with(&format!("{}-", self.navigation.tab))
    }

    pub(crate) fn new_id(&self) -> String {
        format!("{}-{:x}", self.navigation.tab, self.platform.random())
    }
}

fn title(Experiment { recipe, epoch, comparison, .. }: &Experiment, run: Option<&Run>) -> String {
    let (dataset, table) = (recipe.settings.dataset, recipe.source.table.as_ref());
    let name = table.filter(|_| dataset == Dataset::Table).map_or(dataset.label(), |table| &table.name);
    let parts = [
        Some(name.into()),
        (!recipe.source.painting.is_empty()).then(|| "painted".into()),
        run.map(|run| words::architecture(&run.state.network.sizes())),
        recipe.source.model.as_ref().map(|model| format!("from {}", model.name)),
        Some(format!("epoch {}", words::count(*epoch))),
        recipe.hand_edits().next().map(|_| "edited weights".into()),
        comparison.has_results().then(|| "with a study".into()),
        table.filter(|_| dataset != Dataset::Table).map(|table| format!("with the table {}", table.name)),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}
