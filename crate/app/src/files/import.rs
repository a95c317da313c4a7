//! Tables, project files and lesson files on their way in.

use super::TableChoice;
use crate::App;
use crate::dialog::Dialog;
use crate::messages::Topic;
use crate::navigation::GoAction;
use crate::script::Waiting;
use crate::tasks::{Module, TaskState};
use crate::wire::{Part, decode, encode};
use crate::worker::{Document, Request};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::data::table::Table;
use unspiral_document::project;
use unspiral_reader::{self as reader, Options, Preview};

#[derive(Default)]
pub struct TableImport {
    /// Only what the user has chosen: the rest is guessed afresh each time.
    options: Options,
    /// Requests that the reader has yet to answer. Only the last answer counts.
    unanswered: usize,
    pub is_loading: bool,
    pub controls: TableControls,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TableControls {
    pub name: String,
    pub preview: Option<Preview>,
    pub problem: Option<String>,
    pub is_reading: bool,
    /// How much of the file has been read, if that is known.
    pub share: Option<f64>,
}

impl App {
    pub(crate) fn read_project(&mut self, part: Part, caller: Option<u32>) -> Result<()> {
        project::check_size(part[1] - part[0])?;
        self.give_way();
        let task = self.tasks.add(TaskState::Project, caller);
        self.ask(task, Module::Lab, encode(&Request::ReadDocument), vec![part]);
        Ok(())
    }

    pub(crate) fn take_project(&mut self, record: &[u8], caller: Option<u32>) -> Result<()> {
        match decode(record)? {
            Document::Project(project) => self.open_project(project.open()?),
            Document::Lessons(lessons) => {
                let hash = self.take_lesson_file(lessons);
                self.navigate(GoAction::Link(hash))?;
            }
        }
        self.calls.extend(caller.map(|call| (call, Waiting::Saved)));
        Ok(())
    }

    /// For scripts, which see no preview.
    pub(crate) fn load_table(&mut self, name: String, size: f64, options: &Value, call: u32) -> Result<()> {
        let options = Options::new(options)?;
        reader::check_size(size)?;
        self.give_way();
        let task = self.tasks.add(
            TaskState::Table(TableImport { is_loading: true, ..TableImport::default() }.into()),
            Some(call),
        );
        self.ask(task, Module::Reader, encode(&reader::Request::Table { name, options }), vec![[0.0, size]]);
        Ok(())
    }

    pub(crate) fn take_table(&mut self, record: &[u8], caller: Option<u32>) -> Result<()> {
        self.refuse_if_locked()?;
        let table: Table = decode(record)?;
        // Only a model that is opened for this table may turn its classes into numbers.
        let has_many_classes = table.label.categories.len() > 2;
        let model = self
            .workspace
            .lab
            .recipe()
            .source
            .model
            .filter(|model| model.shape.outputs > 1 || !has_many_classes);
        self.workspace.lab.load_table(table);
        if self.workspace.waiting_model.is_some() {
            self.offer_data_to_model();
        } else if let Some(Err(cause)) = model.map(|model| self.show_model(model)) {
            self.messages.tell(Topic::Opened, format!("{cause} This is a new network."), self.platform.now());
        }
        self.calls.extend(caller.map(|call| (call, Waiting::Saved)));
        Ok(())
    }

    pub(super) fn preview_table(&mut self, name: String, part: Part) {
        let problem = reader::check_size(part[1] - part[0]).err().map(|error| error.0);
        let controls = TableControls { name, problem: problem.clone(), ..TableControls::default() };
        let task =
            self.tasks.add(TaskState::Table(TableImport { controls, ..TableImport::default() }.into()), None);
        self.open_dialog(Dialog::Table { task });
        if problem.is_none() {
            self.ask_reader(vec![part]);
        }
    }

    pub(super) fn choose_for_table(&mut self, choice: TableChoice) {
        let Some((_, import)) = self.previewed_table().filter(|(_, import)| !import.is_loading) else {
            return;
        };
        let Some(preview) = &import.controls.preview else { return };
        choice.apply(&mut import.options, preview);
        self.ask_reader(vec![]);
    }

    pub(super) fn use_table(&mut self) {
        if self.previewed_table().is_some_and(|(_, import)| !import.is_loading) {
            // A model that came with the table may still be on its way.
            self.give_way_except(|task| matches!(task.state, TaskState::Model));
            self.previewed_table().into_iter().for_each(|(_, import)| import.is_loading = true);
            self.ask_reader(vec![]);
        }
    }

    fn ask_reader(&mut self, file: Vec<Part>) {
        let Some((task, import)) = self.previewed_table() else { return };
        let (name, options) = (import.controls.name.clone(), import.options.clone());
        let request = if import.is_loading {
            reader::Request::Table { name, options }
        } else {
            reader::Request::Preview(options)
        };
        (import.unanswered, import.controls.is_reading) = (import.unanswered + 1, true);
        self.ask(task, Module::Reader, encode(&request), file);
    }

    pub(crate) fn take_from_reader(
        &mut self,
        task: u32,
        record: Result<Vec<u8>>,
        is_failure: bool,
    ) -> Result<()> {
        let Some(TaskState::Table(import)) = self.tasks.state(task) else { return Ok(()) };
        import.unanswered = if is_failure { 0 } else { import.unanswered.saturating_sub(1) };
        if import.unanswered > 0 {
            return Ok(());
        }
        import.controls.is_reading = false;
        match record {
            Err(error) => (import.controls.problem, import.is_loading) = (Some(error.0), false),
            Ok(record) if import.is_loading => {
                self.close_dialog();
                self.take_table(&record, None)?;
            }
            Ok(record) => {
                let preview: Preview = decode(&record)?;
                (import.controls.problem, import.controls.preview) = (preview.problem.clone(), Some(preview));
            }
        }
        Ok(())
    }

    fn previewed_table(&mut self) -> Option<(u32, &mut TableImport)> {
        let Some(Dialog::Table { task }) = self.dialog else { return None };
        let TaskState::Table(import) = self.tasks.state(task)? else { return None };
        Some((task, import))
    }
}
