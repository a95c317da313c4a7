//! A run: what decides it, and what is known of it so far. Copies share the bulk of it.

use super::checkpoints::Checkpoints;
use super::event::{Edit, Event, training_after};
use super::recipe::Recipe;
use super::saved::SavedRun;
use crate::data::Data;
use crate::data::imported::ImportedModel;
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
    /// The state at the furthest epoch that has been shown.
    pub(super) latest: Rc<State>,
    /// If the run diverges, the last epoch before its sums overflow.
    pub last_finite: Option<u32>,
    /// What was stored of this run, if it is being trained again up to there.
    replaying: Option<Rc<SavedRun>>,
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
        let state = Rc::new(state);
        let mut run = Self {
            checkpoints: Checkpoints::new((between / work).clamp(1, 256) as u32),
            // Scoring costs up to half an epoch, and an anchor holds all the weights.
            curve_density: match state.network.cost().saturating_mul(data.count()) {
                0..500_000 => 64,
                500_000..10_000_000 => 16,
                _ => 8,
            },
            anchor_density: if state.network.parameters.len() < 50_000 { 8 } else { 2 },
            latest: state.clone(),
            state,
            curve: vec![],
            anchors: vec![],
            last_finite: None,
            replaying: None,
            settings,
            data,
            events,
        };
        run.show(run.state.clone());
        run
    }

    /// `data` must be the recipe's. A stored run is trained again if that is quick, and otherwise resumed.
    pub fn from_recipe(recipe: Recipe, data: Rc<Data>) -> Self {
        let mut run = Self::new(recipe.settings, data, recipe.events);
        let work = trainer::epoch_work(&run.state, &run.data) as f64;
        match recipe.saved {
            Some(saved) if work * f64::from(saved.frontier()) > QUICK_REPLAY => _ = saved.restore(&mut run),
            saved => run.replaying = saved,
        }
        run
    }

    /// The same, but it is always resumed: for a run that another thread has just handed over.
    pub fn resumed(recipe: Recipe, data: Rc<Data>) -> Self {
        let mut run = Self::new(recipe.settings, data, recipe.events);
        recipe.saved.and_then(|saved| saved.restore(&mut run));
        run
    }

    /// The furthest epoch that has been reached.
    pub fn frontier(&self) -> u32 {
        self.last_finite
            .or(self.unfinished_replay().map(|saved| saved.frontier()))
            .unwrap_or(self.latest.epoch)
    }

    pub(super) fn unfinished_replay(&self) -> Option<&Rc<SavedRun>> {
        self.replaying
            .as_ref()
            .filter(|saved| self.last_finite.is_none() && self.latest.epoch < saved.frontier())
    }

    /// The user's model, if this epoch is one of its checkpoints. After an edit by hand, the lab trains on by itself.
    pub fn recorded(&self, epoch: u32) -> Option<&ImportedModel> {
        let model = self.data.source.model.as_deref().filter(|model| epoch <= model.last_epoch())?;
        (!self.events.iter().any(|event| event.epoch < epoch && event.is_by_hand())).then_some(model)
    }

    pub fn first_state(&self) -> &State {
        self.checkpoints.at_or_before(0)
    }

    /// The nearest state from which training can reach `epoch`.
    pub(super) fn state_at_or_before(&self, epoch: u32) -> &Rc<State> {
        if self.latest.epoch <= epoch { &self.latest } else { self.checkpoints.at_or_before(epoch) }
    }

    pub fn recipe(&self) -> Recipe {
        Recipe { events: self.events.clone(), ..Recipe::new(self.settings.clone(), self.data.source.clone()) }
    }

    /// Makes `state` the one shown, and keeps it if its epoch is due a checkpoint or an anchor.
    pub(super) fn show(&mut self, state: Rc<State>) {
        if self.checkpoints.wants(state.epoch) {
            self.checkpoints.keep(state.clone());
        }
        if self.wants_anchor(state.epoch) {
            self.add_anchor(Rc::new(Anchor::new(&state)));
        }
        if state.epoch >= self.latest.epoch {
            self.latest = state.clone();
        }
        self.state = state;
    }

    /// A resumed run may lack its earlier anchors, and get them when it is replayed.
    pub(super) fn add_anchor(&mut self, anchor: Rc<Anchor>) {
        match self.anchors.binary_search_by_key(&anchor.epoch, |other| other.epoch) {
            Ok(index) => self.anchors[index] = anchor,
            Err(index) => self.anchors.insert(index, anchor),
        }
    }

    /// Whether anything is to be recorded at this epoch.
    pub(super) fn wants(&self, epoch: u32) -> bool {
        self.checkpoints.wants(epoch) || self.wants_scores(epoch) || self.wants_anchor(epoch)
    }

    pub(super) fn wants_scores(&self, epoch: u32) -> bool {
        // The epochs after a change are scored as the first ones are, so that a blow-up shows.
        let change = self.events[..self.events.partition_point(|event| event.epoch <= epoch)].last();
        (is_sampled(epoch, self.curve_density)
            || change.is_some_and(|change| is_sampled(epoch - change.epoch, 4)))
            && self.curve.last().is_none_or(|last| last.epoch < epoch)
    }

    fn wants_anchor(&self, epoch: u32) -> bool {
        is_sampled(epoch, self.anchor_density)
            && self.anchors.binary_search_by_key(&epoch, |anchor| anchor.epoch).is_err()
    }

    /// Logs an event, and forgets all that is known from its epoch onward. The run goes on from `next`.
    pub(super) fn branch(&mut self, event: Event, next: &Rc<State>) {
        let epoch = event.epoch;
        self.events
            .retain(|old| old.epoch < epoch || (old.epoch == epoch && !event.edit.overrides(&old.edit)));
        let unknown = epoch.min(next.epoch + 1);
        self.curve.retain(|point| point.epoch < unknown);
        self.anchors.retain(|anchor| anchor.epoch < unknown);
        self.checkpoints.forget_from(unknown);
        (self.latest, self.last_finite, self.replaying) = (next.clone(), None, None);
        // An edit that takes back the one before it leaves no mark.
        match event.edit {
            Edit::Training(training) if epoch == 0 => self.settings.training = training,
            Edit::Training(training) if training == training_after(self.settings.training, &self.events) => {}
            Edit::Unit { layer, unit, on } => {
                let opposite = Event { epoch, edit: Edit::Unit { layer, unit, on: !on } };
                if self.events.pop_if(|last| *last == opposite).is_none() {
                    self.events.push(event);
                }
            }
            _ => self.events.push(event),
        }
    }

    /// A copy for the undo history, with few checkpoints. Replays fill the gaps again.
    pub fn compact(&self) -> Self {
        const BYTES: usize = 1 << 17;
        let mut copy = self.clone();
        copy.checkpoints.thin(BYTES / self.state.bytes());
        copy
    }

    /// Roughly the memory that this run keeps alive, without its data and its edits.
    pub fn bytes(&self) -> usize {
        let weights = size_of_val(&*self.state.network.parameters);
        let guides = 16 * self.data.train.min(crate::analysis::projection::probe::MOST_POINTS);
        self.checkpoints.bytes()
            + 2 * self.state.bytes()
            + self.anchors.len() * (weights + guides)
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
