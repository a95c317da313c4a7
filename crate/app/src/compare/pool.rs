//! Shares a study's runs out among workers. Only their replies drive it, so it goes on in a hidden tab.

use crate::Effect;
use crate::tasks::Module;
use crate::wire::{decode, encode};
use crate::worker::Request;
use std::collections::VecDeque;
use std::rc::Rc;
use unspiral_core::comparison::Study;
use unspiral_core::run::timeline::Recipe;
use unspiral_core::{Error, Result};
use unspiral_document::Experiment;
use unspiral_document::project::Project;

pub const MOST_WORKERS: usize = 16;

pub struct Pool {
    pub study: Rc<Study>,
    queue: VecDeque<usize>,
    workers: Vec<WorkerState>,
    /// The time, and the study's progress, when it started.
    pub start: (f64, f64),
}

#[derive(Clone, Copy, PartialEq)]
enum WorkerState {
    New,
    Idle,
    Busy { run: usize },
    Failed,
}

impl Pool {
    /// It makes the first `runs` of those that the study lacks.
    pub fn new(study: Rc<Study>, runs: usize, workers: usize, now: f64) -> Self {
        let queue =
            study.order().into_iter().filter(|&run| study.results[run].is_none()).take(runs).collect();
        Self { start: (now, study.progress()), study, queue, workers: vec![WorkerState::New; workers] }
    }

    /// Gives a run to each worker that has none.
    pub fn hand_out(&mut self, task: u32, effects: &mut Vec<Effect>) {
        let free = self
            .workers
            .iter_mut()
            .enumerate()
            .filter(|(_, worker)| matches!(worker, WorkerState::New | WorkerState::Idle));
        for (index, worker) in free {
            let Some(run) = self.queue.pop_front() else { break };
            let data =
                (std::mem::replace(worker, WorkerState::Busy { run }) == WorkerState::New).then(|| {
                    let recipe = Recipe::new(self.study.settings.clone(), self.study.data.source.clone());
                    let experiment = Experiment { recipe, ..Experiment::default() };
                    // The table may be one of the datasets that are compared.
                    Project::of(&if self.study.plan.key == "dataset" {
                        experiment
                    } else {
                        experiment.without_unseen_table()
                    })
                });
            let request = encode(&Request::Trial { data, trial: self.study.trial(run) });
            effects.push(Effect::Ask { task, worker: index, module: Module::Lab, request, file: vec![] });
        }
    }

    /// If the worker has failed, the others take over its run, and the error says so.
    pub fn take(&mut self, worker: usize, record: Result<Vec<u8>>) -> Result<()> {
        let Some(&WorkerState::Busy { run }) = self.workers.get(worker) else { return Ok(()) };
        match record.and_then(|record| decode(&record)) {
            Ok(result) => {
                (Rc::make_mut(&mut self.study).results[run], self.workers[worker]) =
                    (Some(result), WorkerState::Idle);
                Ok(())
            }
            Err(cause) => {
                self.workers[worker] = WorkerState::Failed;
                self.queue.push_front(run);
                Err(Error(match self.has_failed() {
                    true => format!("The comparison stopped because its workers failed: {cause}"),
                    false => format!("A worker failed, and the others are taking over its runs: {cause}"),
                }))
            }
        }
    }

    pub fn runs_left(&self) -> usize {
        self.queue.len()
            + self.workers.iter().filter(|worker| matches!(worker, WorkerState::Busy { .. })).count()
    }

    pub fn has_failed(&self) -> bool {
        self.workers.iter().all(|worker| *worker == WorkerState::Failed)
    }
}
