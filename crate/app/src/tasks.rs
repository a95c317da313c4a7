//! Work that is done in workers: files, exports and studies. A task is cancelled by ending its workers.

use crate::compare::StudyPool;
use crate::dialog::Dialog;
use crate::files::{Export, TableImport};
use crate::lessons::MarkingPool;
use crate::messages::Progress;
use crate::script::Answer;
use crate::wire::{Bytes, decode};
use crate::worker::Document;
use crate::{App, Effect};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use unspiral_core::{Error, Result};

/// The first byte of a part of the file, and the one after its last.
pub type Part = [f64; 2];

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

impl App {
    pub(crate) fn ask(&mut self, task: u32, module: Module, request: Bytes, file: Vec<Part>) {
        self.effects.push(Effect::Ask { task, worker: 0, module, request, file });
    }

    pub(crate) fn end(&mut self, task: u32) -> Option<Task> {
        self.effects.push(Effect::End { task });
        self.tasks.running.remove(&task)
    }

    /// A call that is overtaken by a later one ends without an error.
    pub(crate) fn cancel(&mut self, id: u32) {
        let Some(task) = self.end(id) else { return };
        if let (TaskState::Study(_), None) = (&task.state, task.caller) {
            self.workspace.comparison.due = None;
        }
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Table { task } if *task == id));
        self.answer(task.caller, Answer::Nothing);
    }

    /// The latest request wins: whatever was on its way to replace the experiment is dropped.
    pub(crate) fn give_way(&mut self) {
        self.give_way_except(|_| false);
    }

    pub(crate) fn give_way_except(&mut self, goes_on: fn(&Task) -> bool) {
        self.navigation.stop_waiting();
        self.tasks
            .find(|task| task.replaces_work() && !goes_on(task))
            .into_iter()
            .for_each(|task| self.cancel(task));
    }

    pub(crate) fn take_reply(&mut self, id: u32, worker: usize, reply: Reply) -> Result<()> {
        let Some(task) = self.tasks.running.get_mut(&id) else { return Ok(()) };
        let (caller, is_failure) = (task.caller, matches!(reply, Reply::Failure(_)));
        task.share = None;
        let record = match reply {
            Reply::Progress(share) => {
                task.share = Some(share);
                return Ok(());
            }
            Reply::Record(Bytes(record)) => Ok(record),
            Reply::File => Ok(vec![]),
            Reply::Refusal(cause) | Reply::Failure(cause) => Err(Error(cause)),
        };
        let outcome = match &task.state {
            TaskState::Study(_) => self.take_trial(id, worker, record),
            TaskState::Marking(_) => self.take_marks(id, worker, record),
            TaskState::Table(_) if caller.is_none() => self.take_from_reader(id, record, is_failure),
            _ => self.finish(id, record),
        };
        match (outcome, caller) {
            (Err(error), Some(_)) => self.answer(caller, Answer::Refusal(error.0)),
            (outcome, _) => outcome?,
        }
        Ok(())
    }

    /// For a task that ends with its first reply.
    fn finish(&mut self, id: u32, record: Result<Vec<u8>>) -> Result<()> {
        let Some(Task { state, caller, .. }) = self.end(id) else { return Ok(()) };
        match state {
            TaskState::Preview => self.take_preview(record.map(drop)),
            TaskState::Export(export) => record.map(|_| self.deliver(export, caller))?,
            TaskState::Project => self.take_project(&record?, caller)?,
            TaskState::Model => self.take_model(&record?, caller)?,
            TaskState::Table(_) => self.take_table(&record?, caller)?,
            TaskState::Predictions => self.answer(caller, Answer::Predictions(decode(&record?)?)),
            TaskState::MarkingFile(links) => match (decode(&record?)?, caller) {
                (Document::Lessons(lessons), Some(call)) => self.mark_for_script(lessons, &links, call)?,
                _ => return Err(Error("This is a project file, not a lesson file.".into())),
            },
            TaskState::Study(_) | TaskState::Marking(_) => {}
        }
        Ok(())
    }

    /// The bars of the tasks that the user waits for.
    pub(crate) fn progress(&self) -> impl Iterator<Item = Progress> {
        self.tasks.running.iter().filter(|(_, task)| task.caller.is_none()).filter_map(|(&id, task)| {
            let (label, share) = match &task.state {
                TaskState::Export(export) => (format!("Making {}", export.name), task.share),
                TaskState::Project => ("Opening the file".into(), None),
                TaskState::Model => ("Opening the model".into(), None),
                TaskState::Study(pool) => self.study_progress(pool),
                _ => return None,
            };
            Some(Progress { task: Some(id), label, share })
        })
    }
}
