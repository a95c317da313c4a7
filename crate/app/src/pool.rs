//! Shares numbered jobs out among workers. Only their replies drive it, so it goes on in a hidden tab.

use crate::Effect;
use crate::tasks::Module;
use crate::wire::{decode, encode};
use crate::worker::Request;
use serde::de::DeserializeOwned;
use std::collections::VecDeque;
use unspiral_core::Result;

pub const MOST_WORKERS: usize = 16;

pub struct Pool {
    queue: VecDeque<usize>,
    workers: Vec<WorkerState>,
}

#[derive(Clone, Copy, PartialEq)]
enum WorkerState {
    New,
    Idle,
    Busy { job: usize },
    Failed,
}

impl Pool {
    pub fn new(jobs: impl IntoIterator<Item = usize>, workers: usize) -> Self {
        Self {
            queue: jobs.into_iter().collect(),
            workers: vec![WorkerState::New; workers.clamp(1, MOST_WORKERS)],
        }
    }

    /// Gives a job to each worker that has none. `request` is told whether it is that worker's first.
    pub fn hand_out(
        &mut self,
        task: u32,
        effects: &mut Vec<Effect>,
        request: impl Fn(usize, bool) -> Request,
    ) {
        let is_free =
            |(_, worker): &(usize, &mut WorkerState)| matches!(worker, WorkerState::New | WorkerState::Idle);
        for (index, worker) in self.workers.iter_mut().enumerate().filter(is_free) {
            let Some(job) = self.queue.pop_front() else { break };
            let is_first = std::mem::replace(worker, WorkerState::Busy { job }) == WorkerState::New;
            let request = encode(&request(job, is_first));
            effects.push(Effect::Ask { task, worker: index, module: Module::Lab, request, file: vec![] });
        }
    }

    /// Puts a worker's result in its job's place. If the worker has failed, the others take over its job.
    pub fn take<T: DeserializeOwned>(
        &mut self,
        worker: usize,
        record: Result<Vec<u8>>,
        results: &mut [Option<T>],
    ) -> Result<()> {
        let Some(&WorkerState::Busy { job }) = self.workers.get(worker) else { return Ok(()) };
        let result = record.and_then(|record| decode(&record)).inspect_err(|_| {
            self.workers[worker] = WorkerState::Failed;
            self.queue.push_front(job);
        })?;
        (results[job], self.workers[worker]) = (Some(result), WorkerState::Idle);
        Ok(())
    }

    pub fn jobs_left(&self) -> usize {
        self.queue.len()
            + self.workers.iter().filter(|worker| matches!(worker, WorkerState::Busy { .. })).count()
    }

    pub fn has_failed(&self) -> bool {
        self.workers.iter().all(|worker| *worker == WorkerState::Failed)
    }
}
