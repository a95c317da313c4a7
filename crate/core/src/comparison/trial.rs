//! One run of a study. It uses the lab's own timeline, so reopening it there gives the same bits.

use crate::data::Data;
use crate::run::timeline::{Run, Timeline};
use crate::settings::Settings;
use crate::support::work::finish;
use crate::training::evaluate::Scores;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub settings: Settings,
    pub epochs: u32,
    /// The accuracy that counts as solving the task.
    pub goal: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TrialResult {
    pub layers: Vec<usize>,
    pub seed: u32,
    pub parameters: usize,
    /// For regression, the accuracies are R².
    pub test_accuracy: Option<f64>,
    pub test_loss: Option<f64>,
    pub train_accuracy: f64,
    pub train_loss: f64,
    /// The epoch that the figures are for: the last finite one, if the run diverged.
    pub epoch: u32,
    pub diverged: bool,
    /// For a run that ended at or above the goal, the first scored epoch at which it got there.
    pub solved_at: Option<u32>,
}

impl TrialResult {
    /// On the test points, or on the training points if none is held out.
    pub fn accuracy(&self) -> f64 {
        self.test_accuracy.unwrap_or(self.train_accuracy)
    }
}

impl Trial {
    pub fn run(&self, data: Rc<Data>) -> TrialResult {
        let mut timeline = Timeline::new(Run::new(self.settings.clone(), data, vec![]));
        timeline.reach(self.epochs);
        let (run, scores) = (timeline.run(), finish(timeline.snapshot().scores()));
        let solves = |scores: Scores| scores.headline().1.accuracy >= self.goal;
        let first =
            run.curve.iter().find(|point| solves(point.scores)).map_or(self.epochs, |point| point.epoch);
        TrialResult {
            layers: self.settings.layers.clone(),
            seed: self.settings.seed,
            parameters: run.state.network.parameters.len(),
            test_accuracy: scores.test.map(|test| test.accuracy),
            test_loss: scores.test.map(|test| test.loss),
            train_accuracy: scores.train.accuracy,
            train_loss: scores.train.loss,
            epoch: run.state.epoch,
            diverged: run.last_finite.is_some(),
            solved_at: (solves(scores) && run.last_finite.is_none()).then_some(first),
        }
    }
}
