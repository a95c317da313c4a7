//! What a step lets its reader change, and whether a run counts. The page and the marking both ask here.

use super::goal::Goal;
use crate::Experiment;
use unspiral_core::run::timeline::{Edit, Recipe, Run, training_after};
use unspiral_core::settings::{FIELDS, Field, Impact, Settings};
use unspiral_core::training::trainer::{State, epoch_work};
use unspiral_core::{Choice, Result, ensure};

/// The multiply-adds that a replay may take, which is several seconds' work. A step that is slow itself gets more.
const MOST_WORK: f64 = 1e11;
const TIMES_THE_STEP: f64 = 4.0;

const WEIGHTS: Choice = Choice { name: "weights", label: "Weights, by hand" };
const PAINT: Choice = Choice { name: "paint", label: "Points, with the brush" };

/// All that a step can free. The run's length is always free.
pub fn freedoms() -> Vec<Choice> {
    let settings = FIELDS.iter().filter(|field| field.impact != Impact::Nothing);
    settings.map(|field| Choice { name: field.key, label: field.label }).chain([WEIGHTS, PAINT]).collect()
}

#[derive(Clone)]
pub struct Task {
    start: Recipe,
    start_epoch: u32,
    pub free: Option<Vec<String>>,
    pub goal: Goal,
}

impl Task {
    pub(super) fn new(start: &Experiment, free: Option<Vec<String>>, goal: Goal) -> Result<Self> {
        let known: Vec<&str> = freedoms().iter().map(|choice| choice.name).collect();
        for name in free.iter().flatten().filter(|name| !["epoch", "stopAt"].contains(&&name[..])) {
            ensure!(
                known.contains(&&name[..]),
                "free names \"{name}\", which is not one of {}.",
                known.join(", ")
            );
        }
        goal.check()?;
        Ok(Self { start: start.recipe.clone(), start_epoch: start.epoch, free, goal })
    }

    /// Without a list, a goal still means the step's own data.
    pub fn frees(&self, name: &str) -> bool {
        let field = FIELDS.iter().find(|field| field.key == name);
        match (&self.free, field) {
            (_, Some(field)) if field.impact == Impact::Nothing => true,
            (Some(free), _) => free.iter().any(|free| free == name),
            (None, Some(field)) => field.impact != Impact::NewData || name == "inputs",
            (None, None) => name == WEIGHTS.name,
        }
    }

    /// What a run has changed that is not free, if anything.
    pub fn broken_lock(&self, recipe: &Recipe) -> Option<String> {
        let (start, events) = (&self.start, self.start.events.iter().chain(&recipe.events));
        let at = |recipe: &Recipe, epoch: u32| {
            let made = recipe.events.iter().take_while(|event| event.epoch <= epoch);
            Settings { training: training_after(recipe.settings.training, made), ..recipe.settings.clone() }
        };
        for epoch in events.filter(|event| !event.is_by_hand()).map(|event| event.epoch).chain([0]) {
            let (mut given, used) = (at(start, epoch), at(recipe, epoch));
            given.layer_activations.truncate(used.layers.len());
            if let Some(field) = given.differences(&used).find(|field| !self.frees(field.key)) {
                return Some(format!("the setting \"{}\"", field.label));
            }
        }
        let has_changed =
            |impact| start.settings.differences(&recipe.settings).any(|field: &Field| field.impact >= impact);
        // Other data leaves the step's painting behind, and another network its weights.
        let keeps_points = recipe.source.painting == start.source.painting
            || (recipe.source.painting.is_empty() && recipe.settings.dataset != start.settings.dataset);
        let keeps_weights = recipe.hand_edits().eq(start.hand_edits())
            || (recipe.hand_edits().next().is_none() && has_changed(Impact::NewNetwork));
        let has_own_table = recipe.source.table.is_some() && recipe.source.table != start.source.table;
        match () {
            _ if has_own_table || !(keeps_points || self.frees(PAINT.name)) => Some("the points".into()),
            _ if recipe.source.model.is_some() => Some("the weights for those of another model".into()),
            _ => (!(keeps_weights || self.frees(WEIGHTS.name))).then(|| "the weights by hand".into()),
        }
    }

    pub fn check_locks(&self, recipe: &Recipe) -> Result<()> {
        let broken = self.broken_lock(recipe);
        ensure!(
            broken.is_none(),
            "The run does not count: it changes {}, which the step does not allow.",
            broken.unwrap_or_default()
        );
        Ok(())
    }

    /// Refuses a run that would hold up the marking.
    pub fn check_length(&self, run: &Run, epoch: u32) -> Result<()> {
        let changes = run
            .events
            .iter()
            .filter_map(|event| if let Edit::Training(new) = event.edit { Some(new) } else { None });
        let slowest =
            changes.chain([run.settings.training]).min_by_key(|training| training.batch.wrapping_sub(1));
        let work = |state: State, epoch: u32| epoch_work(&state, &run.data) as f64 * f64::from(epoch);
        let used =
            work(State::from(run.state.network.clone(), slowest.unwrap_or(run.settings.training)), epoch);
        let given = || {
            let network = self.start.settings.network(run.data.inputs.nrows(), run.data.head());
            work(State::from(network, self.start.settings.training), self.start_epoch)
        };
        ensure!(
            used <= MOST_WORK || used <= TIMES_THE_STEP * given(),
            "The run does not count: it is too long to be replayed. Use fewer epochs or a smaller network."
        );
        Ok(())
    }
}
