//! The lab: the one stateful object. It holds the run shown, where it is heading, and its history.

mod bookmark;
mod diagnosis;
mod history;
mod lineage;
mod motion;
mod own_data;
mod own_model;
mod script;

pub use bookmark::Bookmark;
pub use diagnosis::{Diagnosis, best_epoch};
pub use script::{HiddenReport, RegionsReport, Status, predict};

use crate::Result;
use crate::analysis::folding;
use crate::data::painting::Brush;
use crate::data::{Data, Source};
use crate::run::pace::Pace;
use crate::run::snapshot::Snapshot;
use crate::run::timeline::{Edit, Event, Recipe, Run, Timeline, training_after};
use crate::settings::{Dataset, Impact, Settings};
use crate::support::work::Job;
use history::{Entry, History};
use lineage::Lineage;
use motion::Motion;
use serde_json::Value;
use std::rc::Rc;

/// How a change relates to the one before it. A whole drag is undone in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    New,
    Continued,
}

/// What the last change has left behind.
#[derive(Default)]
pub struct Dropped {
    pub events: Vec<Event>,
    pub model: bool,
}

/// Data that is ready within this many slices of work is made at once. A larger table's slices are too long.
const PROMPT_SLICES: usize = 12;
const PROMPT_BYTES: usize = 1 << 19;

pub struct Lab {
    timeline: Timeline,
    /// A run whose data is still in the making. The old one stays shown until then.
    preparing: Option<(Recipe, Job<Data>)>,
    motion: Motion,
    /// Where the lab was heading when the run diverged. A retrain heads there again.
    cut_short: Option<Motion>,
    history: History,
    pub pace: Pace,
    pub brush: Brush,
    /// Whether the brush's stroke has changed anything yet.
    stroke: Gesture,
    /// Whether a change trains a new network up to the epoch shown.
    pub retrain: bool,
    pub dropped: Dropped,
    /// Goes up with every change of the recipe.
    pub revision: u32,
    lineage: Lineage,
}

impl Lab {
    pub fn new(settings: Settings) -> Self {
        let data = Rc::new(Data::generate(&settings));
        Self {
            timeline: Timeline::new(Run::new(settings, data, vec![])),
            motion: Motion::Seeking { goal: 0, then_play: false },
            cut_short: None,
            dropped: Dropped::default(),
            history: History::default(),
            pace: Pace::default(),
            preparing: None,
            brush: Brush::default(),
            stroke: Gesture::New,
            retrain: true,
            revision: 0,
            lineage: Lineage::default(),
        }
    }

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    pub fn epoch(&self) -> u32 {
        self.timeline.epoch()
    }

    /// The settings in force at the epoch that is shown, or soon to be.
    pub fn settings(&self) -> Settings {
        let (first, events) = match &self.preparing {
            Some((recipe, _)) => (&recipe.settings, &recipe.events),
            None => (&self.run().settings, &self.run().events),
        };
        let made = events.iter().take_while(|event| event.epoch <= self.destination());
        Settings { training: training_after(first.training, made), ..first.clone() }
    }

    /// Whether a setting has any effect on the data that is shown.
    pub fn uses(&self, key: &str) -> bool {
        let applies = match key {
            "inputs" => self.run().data.table.is_plane(),
            "init" | "gain" | "biases" => self.run().data.source.model.is_none(),
            "labelNoise" => !self.run().data.classes().is_empty(),
            _ => true,
        };
        applies && self.settings().uses(key)
    }

    /// What decides the run that is shown, or soon to be.
    pub fn recipe(&self) -> Recipe {
        self.preparing.as_ref().map_or_else(|| self.run().recipe(), |(recipe, _)| recipe.clone())
    }

    /// A number that stays the same while the user builds on one piece of their own work. It changes when such
    /// work is begun or left behind, and Undo brings the earlier number back.
    pub fn lineage(&self) -> u32 {
        self.lineage.current
    }

    pub fn snapshot(&self) -> Rc<Snapshot> {
        self.timeline.snapshot()
    }

    /// Merges settings and starts again at epoch 0.
    pub fn configure(&mut self, changes: &Value) -> Result<()> {
        let settings = self.settings().with(changes)?;
        let source = self.source_for(&settings, changes.get("dataset").is_some())?;
        self.open(Recipe::new(settings, source), 0);
        Ok(())
    }

    /// Merges settings as the page's controls do. A training setting changes in mid-run while the lab is running
    /// or does not retrain. Any other change starts a new run with exactly the new settings.
    pub fn change(&mut self, changes: &Value, gesture: Gesture) -> Result<()> {
        let (old, new) = (self.settings(), self.settings().with(changes)?);
        let Some(impact) = old.impact_of(&new) else { return Ok(()) };
        let source = self.source_for(&new, new.dataset != old.dataset)?;
        if let Some(suited) = self.suited_to(&new, &source) {
            let goal = if self.retrain && !self.is_running() { suited.stop_at } else { 0 };
            self.rerun(suited, source, goal, gesture);
            return Ok(());
        }
        // Weights on the brink of overflow are no place to go on from. At epoch 0 there is nothing to retrain.
        let goes_on =
            !self.timeline.is_stuck() && (self.is_running() || !self.retrain || self.destination() == 0);
        match impact {
            Impact::Nothing => self.set_stop_at(new.stop_at, gesture),
            Impact::Continue if goes_on => {
                self.edit(Edit::Training(new.training), gesture)?;
                self.timeline.set_stop_at(new.stop_at);
            }
            _ => self.rerun(new, source, self.retrain_goal(), gesture),
        }
        Ok(())
    }

    /// Settings for another kind of task than the present one, if `new` is that.
    fn suited_to(&self, new: &Settings, source: &Source) -> Option<Settings> {
        let (old, has_pictures) = (self.recipe(), source.has_pictures(new.dataset));
        let is_alike = (old.source.has_pictures(old.settings.dataset), old.settings.target)
            == (has_pictures, new.target);
        (!is_alike && source.model.is_none()).then(|| new.suited(has_pictures, source.shape(new).0))
    }

    fn set_stop_at(&mut self, epoch: u32, gesture: Gesture) {
        self.finish_preparing();
        self.remember(gesture);
        self.timeline.set_stop_at(epoch);
        self.revision += 1;
        if self.is_running() {
            self.play();
        }
    }

    /// Starts a new run, without the old one's edits, and trains it up to `goal`.
    fn rerun(&mut self, settings: Settings, source: Source, goal: u32, gesture: Gesture) {
        let was_running = matches!(self.cut_short, Some(Motion::Seeking { then_play: true, .. }));
        let then_play = self.is_running() || (was_running && gesture == Gesture::Continued);
        self.remember(gesture);
        self.dropped.events.extend(self.recipe().events);
        self.dropped.model |= self.recipe().source.model.is_some() && source.model.is_none();
        self.start(Recipe::new(settings, source));
        (self.motion, self.cut_short) = (Motion::Seeking { goal, then_play }, None);
    }

    /// Logs an edit at the epoch that is shown, or soon to be.
    pub fn edit(&mut self, edit: Edit, gesture: Gesture) -> Result<()> {
        self.finish_preparing();
        let (before, epoch) = (self.entry(), self.destination());
        if !self.timeline.edit(epoch, edit)? {
            return Ok(());
        }
        self.revision += 1;
        self.lineage.follow(&before.recipe, &self.recipe());
        let later: Vec<Event> =
            before.recipe.events.iter().filter(|event| event.epoch > epoch).cloned().collect();
        if gesture == Gesture::New {
            self.dropped = Dropped::default();
            self.history.record(before);
            self.history.trim(&self.recipe());
        }
        self.dropped.events.extend(later);
        if !self.is_running() || self.epoch() != epoch {
            (self.motion, self.cut_short) =
                (Motion::Seeking { goal: epoch, then_play: self.is_running() }, None);
        }
        Ok(())
    }

    /// Back to the initial weights, with the settings now in force and no edits.
    pub fn reset(&mut self) {
        if self.run().frontier() > 0 || !self.run().events.is_empty() {
            self.remember(Gesture::New);
        }
        self.start(Recipe::new(self.settings(), self.recipe().source));
        self.rest_at(0);
    }

    /// Shows another run, such as one of a comparison, at an epoch.
    pub fn open(&mut self, recipe: Recipe, epoch: u32) {
        self.remember(Gesture::New);
        self.start(recipe);
        self.rest_at(epoch);
    }

    /// Loads the hand-made network that makes `2^folds` stripes, in its deep or its wide form.
    pub fn load_folding(&mut self, folds: usize, wide: bool) {
        let network = if wide { folding::wide(folds) } else { folding::deep(folds) };
        let weights = Event { epoch: 0, edit: Edit::Weights(network.parameters[..].into()) };
        let (settings, source) = (folding::settings(&network, folds, &self.settings()), self.unpainted());
        self.open(Recipe { events: vec![weights], ..Recipe::new(settings, source) }, 0);
    }

    /// Plays a new run that starts from these parameters, which must fit the network.
    pub fn start_from(&mut self, parameters: &[f32]) {
        let weights = Event { epoch: 0, edit: Edit::Weights(parameters.into()) };
        self.open(Recipe { events: vec![weights], ..Recipe::new(self.settings(), self.recipe().source) }, 0);
        self.play();
    }

    pub fn undo(&mut self) {
        let entry = self.history.undo(self.entry());
        self.restore(entry);
    }

    pub fn redo(&mut self) {
        let entry = self.history.redo(self.entry());
        self.restore(entry);
    }

    pub fn forget_history(&mut self) {
        self.history = History::default();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn start(&mut self, mut recipe: Recipe) {
        let old = self.recipe();
        // A table that is opened again is not held twice.
        if let (Some(table), Some(known)) = (&mut recipe.source.table, &old.source.table)
            && (Rc::ptr_eq(table, known) || table == known)
        {
            *table = known.clone();
        }
        self.revision += 1;
        self.lineage.follow(&old, &recipe);
        self.history.trim(&recipe);
        let run = self.run();
        if recipe.source.is_same(&run.data.source)
            && run.settings.impact_of(&recipe.settings) != Some(Impact::NewData)
        {
            (self.timeline, self.preparing) =
                (Timeline::new(Run::from_recipe(recipe, run.data.clone())), None);
        } else {
            let job = Job::new(Data::build(recipe.settings.clone(), recipe.source.clone()));
            let table = recipe.source.table.as_ref().filter(|_| recipe.settings.dataset == Dataset::Table);
            let slices =
                if table.is_some_and(|table| table.bytes() > PROMPT_BYTES) { 0 } else { PROMPT_SLICES };
            self.preparing = Some((recipe, job));
            (0..slices).any(|_| self.prepare());
        }
    }

    /// Does one slice of the work on new data. Gives true once there is none left.
    pub fn prepare(&mut self) -> bool {
        let Some((recipe, mut job)) = self.preparing.take() else { return true };
        match job.resume() {
            Some(data) => self.timeline = Timeline::new(Run::from_recipe(recipe, Rc::new(data))),
            None => self.preparing = Some((recipe, job)),
        }
        self.preparing.is_none()
    }

    /// The run of [`Self::recipe`], once its data has been made.
    pub fn prepared_run(&self) -> Option<&Run> {
        self.preparing.is_none().then(|| self.run())
    }

    pub fn is_preparing(&self) -> bool {
        self.preparing.is_some()
    }

    pub fn finish_preparing(&mut self) {
        while !self.prepare() {}
    }

    fn entry(&self) -> Entry {
        let run = self.prepared_run().map(Run::compact);
        Entry { recipe: self.recipe(), epoch: self.destination(), lineage: self.lineage(), run }
    }

    fn remember(&mut self, gesture: Gesture) {
        if gesture == Gesture::New {
            self.history.record(self.entry());
            self.dropped = Dropped::default();
        }
    }

    fn restore(&mut self, entry: Option<Entry>) {
        let Some(Entry { recipe, epoch, lineage, run }) = entry else { return };
        match run {
            Some(run) => {
                (self.timeline, self.preparing) = (Timeline::new(run), None);
                self.revision += 1;
                self.history.trim(&recipe);
            }
            None => self.start(recipe),
        }
        self.lineage.current = lineage;
        self.dropped = Dropped::default();
        self.rest_at(epoch);
    }
}
