//! Moves through a run, forward or back, by replaying it from checkpoints.

mod checkpoints;
mod event;
mod recipe;
mod run;
mod saved;

pub use event::{Edit, Event, training_after};
pub use recipe::Recipe;
pub use run::{CurvePoint, Run};
pub use saved::SavedRun;

use crate::Result;
use crate::run::snapshot::Snapshot;
use crate::support::work::{Job, SLICE};
use crate::training::evaluate;
use crate::training::trainer::{self, State, Trainer};
use std::cell::RefCell;
use std::rc::Rc;

pub struct Timeline {
    run: Run,
    /// At the epoch shown, or part of the way to the next.
    trainer: Trainer,
    scoring: Option<Job<CurvePoint>>,
    snapshot: RefCell<Option<Rc<Snapshot>>>,
}

impl Timeline {
    pub fn new(run: Run) -> Self {
        Self {
            trainer: Trainer::new(State::clone(&run.state), run.settings.seed),
            run,
            scoring: None,
            snapshot: RefCell::default(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn epoch(&self) -> u32 {
        self.run.state.epoch
    }

    /// Whether the run cannot go past the epoch shown.
    pub fn is_stuck(&self) -> bool {
        self.run.last_finite == Some(self.epoch())
    }

    /// The epoch shown. It stays the same object until the timeline moves or is edited.
    pub fn snapshot(&self) -> Rc<Snapshot> {
        let mut cache = self.snapshot.borrow_mut();
        cache.take_if(|cache| !Rc::ptr_eq(&cache.state, &self.run.state));
        let earlier = self.run.anchors.iter().take_while(|anchor| anchor.epoch < self.epoch()).cloned();
        let fresh =
            || Rc::new(Snapshot::new(self.run.state.clone(), self.run.data.clone(), earlier.collect()));
        cache.get_or_insert_with(fresh).clone()
    }

    /// Does one slice of the work of reaching `goal`. Gives true once it is there, or where it diverges.
    pub fn advance(&mut self, goal: u32) -> bool {
        let mut budget = SLICE;
        while self.record_scores() {
            let goal = match self.run.unfinished_replay() {
                Some(saved) => saved.frontier(),
                None => goal.min(self.run.last_finite.unwrap_or(goal)),
            };
            if self.epoch() == goal {
                return true;
            }
            let nearest = self.run.state_at_or_before(goal);
            if goal < self.epoch() || nearest.epoch > self.epoch() {
                self.jump(nearest.clone());
            } else if !self.train(goal, &mut budget) {
                break;
            }
        }
        false
    }

    /// Goes there without a pause.
    pub fn reach(&mut self, goal: u32) {
        while !self.advance(goal) {}
    }

    /// Logs an edit for an epoch, and forgets what came after that. Gives false if the edit changes nothing.
    ///
    /// The timeline may be left at an earlier epoch, from which a replay makes the edit.
    pub fn edit(&mut self, epoch: u32, edit: Edit) -> Result<bool> {
        if epoch == 0 {
            self.reach(0);
        }
        let (mut state, is_shown) = (State::clone(&self.run.state), epoch == self.epoch());
        edit.apply_if_sound(&mut state)?;
        if is_shown && edit.is_in_force(&self.run.state) {
            return Ok(false);
        }
        // Only a replay brings back the state of an optimizer that was exchanged at this epoch.
        let exchanges = |event: &Event| {
            event.epoch == epoch
                && matches!((&event.edit, &edit), (Edit::Training(old), Edit::Training(new)) if old.optimizer != new.optimizer)
        };
        let next = if is_shown && (epoch == 0 || !self.run.events.iter().any(exchanges)) {
            Rc::new(state)
        } else if self.epoch() < epoch {
            self.run.state.clone()
        } else {
            self.run.state_at_or_before(epoch - 1).clone()
        };
        self.run.branch(Event { epoch, edit }, &next);
        self.scoring = None;
        self.jump(next);
        Ok(true)
    }

    pub fn set_stop_at(&mut self, epoch: u32) {
        self.run.settings.stop_at = epoch;
    }

    fn jump(&mut self, state: Rc<State>) {
        self.trainer.restart(State::clone(&state));
        self.run.show(state);
    }

    /// Adds the epoch shown to the curve if it is due. Gives false while that is unfinished.
    fn record_scores(&mut self) -> bool {
        if !self.run.wants_scores(self.epoch()) {
            return true;
        }
        let job = self.scoring.get_or_insert_with(|| {
            let (state, data) = (self.run.state.clone(), self.run.data.clone());
            Job::new(async move {
                CurvePoint {
                    epoch: state.epoch,
                    scores: evaluate::scores(&state.network, data.inputs.view(), &data).await,
                }
            })
        });
        let Some(point) = job.resume() else { return false };
        self.run.curve.push(point);
        self.scoring = None;
        true
    }

    /// Trains an epoch, or takes it from the user's checkpoints. Gives false if the budget ends before the epoch does.
    fn next_epoch(&mut self, budget: &mut usize) -> bool {
        let state = &mut self.trainer.state;
        let Some(model) = self.run.recorded(state.epoch + 1) else {
            return self.trainer.train(&self.run.data, budget);
        };
        state.epoch += 1;
        model.set_weights(state.epoch, &mut state.network, &self.run.data);
        *budget = budget.saturating_sub(state.network.cost());
        true
    }

    /// Trains up to the next epoch that needs attention. Gives false if the budget has no room for more.
    fn train(&mut self, goal: u32, budget: &mut usize) -> bool {
        // An epoch is left unfinished only if it is the first of the slice, so `run.state` is never stale.
        let work = trainer::epoch_work(&self.trainer.state, &self.run.data);
        if *budget < work.min(SLICE) {
            return false;
        }
        while self.next_epoch(budget) {
            let state = &mut self.trainer.state;
            let epoch = state.epoch;
            if !state.network.is_sound() {
                self.run.last_finite = Some(epoch - 1);
                self.jump(self.run.state.clone());
                return true;
            }
            run::apply_events(&self.run.events, state);
            let has_event = self.run.events.binary_search_by_key(&epoch, |event| event.epoch).is_ok();
            if epoch == goal || *budget < work || has_event || self.run.wants(epoch) {
                self.run.show(Rc::new(state.clone()));
                return true;
            }
        }
        false
    }
}
