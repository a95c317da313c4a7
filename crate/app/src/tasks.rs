//! Work that is done in workers: files, exports and studies. A task is cancelled by ending its workers.

use crate::compare::StudyPool;
use crate::files::{Export, TableImport};
use crate::lessons::MarkingPool;
use crate::wire::Bytes;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// The WebAssembly module that a worker runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Module {
    Lab,
    Reader,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    /// The share of a request that is done.
    Progress(f64),
    Record(Bytes),
    File,
    /// The request was refused. The worker can take another.
    Refusal(String),
    /// The worker could not start, or has stopped.
    Failure(String),
}

pub enum TaskState {
    Export(Export),
    Preview,
    Project,
    Model,
    Table(Box<TableImport>),
    Study(StudyPool),
    /// The lesson file that a script marks these links by.
    MarkingFile(serde_json::Value),
    Marking(MarkingPool),
    Predictions,
}

pub struct Task {
    pub state: TaskState,
    /// The script's call that waits for it. Without one, the user does.
    pub caller: Option<u32>,
    pub share: Option<f64>,
}

#[derive(Default)]
pub struct Tasks {
    pub running: BTreeMap<u32, Task>,
    issued: u32,
}

impl Tasks {
    pub fn add(&mut self, state: TaskState, caller: Option<u32>) -> u32 {
        self.issued += 1;
        self.running.insert(self.issued, Task { state, caller, share: None });
        self.issued
    }

    pub fn find(&self, wanted: impl Fn(&Task) -> bool) -> Vec<u32> {
        self.running.iter().filter(|(_, task)| wanted(task)).map(|(&id, _)| id).collect()
    }

    pub fn state(&mut self, task: u32) -> Option<&mut TaskState> {
        self.running.get_mut(&task).map(|task| &mut task.state)
    }
}

impl Task {
    /// Whether its result will take the place of the experiment.
    pub fn replaces_work(&self) -> bool {
        match &self.state {
            TaskState::Table(import) => import.is_loading,
            state => matches!(state, TaskState::Project | TaskState::Model),
        }
    }
}
