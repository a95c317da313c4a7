//! A run: what decides it, and what is known of it so far. Copies share the bulk of it.

use super::checkpoints::Checkpoints;
use super::event::Event;
use super::recipe::Recipe;
use crate::data::Data;
use crate::run::snapshot::Anchor;
use crate::settings::Settings;
use crate::training::evaluate::Scores;
use crate::training::trainer::{self, State};
use std::rc::Rc;

/// The multiply-adds between two checkpoints at first: so many that keeping them costs next to nothing,
/// and so few that a replay takes a frame at most.
const WORK_PER_BYTE: usize = 2000;
const LEAST_BETWEEN: usize = 8_000_000;
const MOST_BETWEEN: usize = 250_000_000;

/// About a second of training.
const QUICK_REPLAY: f64 = 1.5e10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    pub epoch: u32,
    pub scores: Scores,
}

#[derive(Clone)]
pub struct Run {
    /// The settings at epoch 0.
    pub settings: Settings,
    pub data: Rc<Data>,
    /// In the order of their epochs.
    pub events: Vec<Event>,
    /// The state at the epoch shown.
    pub state: Rc<State>,
    pub curve: Vec<CurvePoint>,
    pub anchors: Vec<Rc<Anchor>>,
    /// The furthest epoch that has been reached.
    pub frontier: u32,
    /// Whether the epoch after the frontier overflows.
    pub diverged: bool,
    pub(super) checkpoints: Checkpoints,
    /// How many curve points and anchors there are for each doubling of the epoch.
    curve_density: u32,
    anchor_density: u32,
}

impl Run {
    pub fn new(settings: Settings, data: Rc<Data>, events: Vec<Event>) -> Self {
        let mut state = State::first(&settings, &data);
        let work = trainer::epoch_work(&state, &data);
        apply_events(&events, &mut state);
        let between = state.bytes().saturating_mul(WORK_PER_BYTE).clamp(LEAST_BETWEEN, MOST_BETWEEN);
        let mut run = Self {
            checkpoints: Checkpoints::new((between / work).clamp(1, 256) as u32),
            // Scoring costs up to half an epoch, and an anchor holds all the weights.
            curve_density: match state.network.cost().saturating_mul(data.count()) {
                0..500_000 => 64,
                500_000..10_000_000 => 16,
                _ => 8,
            },
            anchor_density: if state.network.parameters.len() < 50_000 { 8 } else { 2 },
            state: Rc::new(state),
            curve: vec![],
            anchors: vec![],
            frontier: 0,
            diverged: false,
            settings,
            data,
            events,
        };
        run.show(run.state.clone());
        run
    }

    /// `data` must be the recipe's. A run that would be slow to replay resumes from its saved state.
    pub fn from_recipe(recipe: Recipe, data: Rc<Data>) -> Self {
        let mut run = Self::new(recipe.settings, data, recipe.events);
        let work = trainer::epoch_work(&run.state, &run.data) as f64;
        let saved = recipe.saved.filter(|saved| work * f64::from(saved.epoch) > QUICK_REPLAY);
        if let Some((state, saved)) = saved.and_then(|saved| Some((Rc::new(saved.state(&run)?), saved))) {
            run.curve = saved.curve.clone();
            run.checkpoints.keep(state.clone());
            run.show(state);
        }
        run
    }

    pub fn recipe(&self) -> Recipe {
        Recipe { events: self.events.clone(), ..Recipe::new(self.settings.clone(), self.data.source.clone()) }
    }

    /// The settings in force at the epoch shown.
    pub fn current_settings(&self) -> Settings {
        Settings { training: self.state.training, ..self.settings.clone() }
    }

    /// Makes `state` the one shown, and keeps it if its epoch is due a checkpoint or an anchor.
    pub(super) fn show(&mut self, state: Rc<State>) {
        if self.checkpoints.wants(state.epoch) {
            self.checkpoints.keep(state.clone());
        }
        if self.wants_anchor(state.epoch) {
            self.anchors.push(Rc::new(Anchor::new(&state)));
        }
        self.frontier = self.frontier.max(state.epoch);
        self.state = state;
    }

    /// Whether anything is to be recorded at this epoch.
    pub(super) fn wants(&self, epoch: u32) -> bool {
        self.checkpoints.wants(epoch) || self.wants_scores(epoch)
    }

    pub(super) fn wants_scores(&self, epoch: u32) -> bool {
        is_sampled(epoch, self.curve_density) && self.curve.last().is_none_or(|last| last.epoch < epoch)
    }

    fn wants_anchor(&self, epoch: u32) -> bool {
        is_sampled(epoch, self.anchor_density) && self.anchors.last().is_none_or(|last| last.epoch < epoch)
    }

    /// Forgets all that is known from the epoch shown onward, and the events after it.
    pub(super) fn branch(&mut self) {
        let epoch = self.state.epoch;
        self.events.retain(|event| event.epoch <= epoch);
        self.curve.retain(|point| point.epoch < epoch);
        self.anchors.retain(|anchor| anchor.epoch < epoch);
        self.checkpoints.forget_from(epoch);
        (self.frontier, self.diverged) = (epoch, false);
    }

    /// A copy for the undo history, with few checkpoints. Replays fill the gaps again.
    pub fn compact(&self) -> Self {
        const BYTES: usize = 1 << 17;
        let mut copy = self.clone();
        copy.checkpoints.thin(BYTES / self.state.bytes());
        copy
    }

    /// Roughly the memory that this run keeps alive, without its data.
    pub fn bytes(&self) -> usize {
        let weights = size_of_val(&*self.state.network.parameters);
        let guides = 16 * self.data.train.min(crate::analysis::projection::probe::MOST_POINTS);
        let edits = self.events.iter().filter(|event| matches!(event.edit, super::Edit::Weights(_))).count();
        self.checkpoints.bytes()
            + self.state.bytes()
            + self.anchors.len() * (weights + guides)
            + edits * weights
            + size_of_val(&*self.curve)
    }
}

/// Makes the edits that are logged for the state's epoch.
pub(super) fn apply_events(events: &[Event], state: &mut State) {
    let epoch = state.epoch;
    let due = events[events.partition_point(|event| event.epoch < epoch)..].iter();
    for event in due.take_while(|event| event.epoch == epoch) {
        // A link may hold an edit that the lab would have refused.
        let _ = event.edit.apply_if_sound(state);
    }
}

/// True for `density` evenly spaced epochs in each doubling, and so for all the first ones.
fn is_sampled(epoch: u32, density: u32) -> bool {
    epoch < density || epoch.trailing_zeros() >= epoch.ilog2() - density.ilog2()
}
