//! Asking workers, handing each reply to the task that waits for it, and cancelling.

use crate::dialog::Dialog;
use crate::notices::Progress;
use crate::script::Answer;
use crate::tasks::{Module, Reply, Task, TaskState};
use crate::wire::{Bytes, Part, decode};
use crate::worker::Document;
use crate::{App, Effect};
use unspiral_core::{Error, Result};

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
