//! How near the run that is shown is to the goal of its step.

use crate::App;
use crate::frames::SLICE;
use serde::Serialize;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::lab::Status;
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::support::work::Job;
use unspiral_document::lesson::goal::{self, Condition};

#[derive(Default)]
pub struct Measuring {
    /// What `goal` is about or, with a job, is going to be.
    snapshot: Option<Rc<Snapshot>>,
    job: Option<Job<Status>>,
    goal: Option<GoalControls>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoalControls {
    pub conditions: Vec<Condition>,
    /// Why the run does not count, whatever its figures.
    pub problem: Option<String>,
    pub is_met: bool,
}

impl Measuring {
    /// None unless this very snapshot has been measured.
    pub fn is_met(&self, snapshot: &Rc<Snapshot>) -> Option<bool> {
        let is_measured = self.job.is_none() && self.is_about(snapshot);
        is_measured.then(|| self.goal.as_ref().is_some_and(|goal| goal.is_met))
    }

    fn is_about(&self, snapshot: &Rc<Snapshot>) -> bool {
        self.snapshot.as_ref().is_some_and(|known| Rc::ptr_eq(known, snapshot))
    }
}

impl App {
    /// Scores the run that is shown against the goal. Gives false while that is unfinished.
    pub(crate) fn measure_goal(&mut self) -> bool {
        // An epoch on the way to the chosen one must not flash a verdict.
        let has_arrived = self.workspace.lab.seeking().is_none();
        let Some(mut open) = self.lessons.open.take_if(|open| has_arrived && !open.task.goal.is_empty())
        else {
            return true;
        };
        let (lab, measuring) = (&self.workspace.lab, &mut open.measuring);
        if measuring.job.is_none() && !measuring.is_about(&lab.snapshot()) {
            (measuring.snapshot, measuring.job) = (Some(lab.snapshot()), Some(Job::new(lab.status())));
        }
        let (is_current, mut status) = (measuring.is_about(&lab.snapshot()), None);
        if let Some(job) = &mut measuring.job {
            self.for_up_to(SLICE, |_| {
                status = job.resume();
                status.is_some()
            });
        }
        if let Some(status) = status {
            let (run, conditions) =
                (self.workspace.lab.run(), open.task.goal.conditions(&goal::figures(Some(&status))));
            let counts = open.task.check_locks(&run.recipe()).and(open.task.check_length(run, status.epoch));
            let is_met = counts.is_ok() && conditions.iter().all(|condition| condition.is_met);
            let goal = GoalControls { conditions, problem: counts.err().map(|error| error.0), is_met };
            (open.measuring.job, open.measuring.goal) = (None, Some(goal));
        }
        let is_done = is_current && open.measuring.job.is_none();
        self.lessons.open = Some(open);
        if is_done && !self.workspace.lab.is_running() {
            self.note_attempt();
        }
        is_done
    }

    pub(crate) fn goal_controls(&self) -> Option<GoalControls> {
        self.lessons.open.as_ref()?.measuring.goal.clone()
    }
}
