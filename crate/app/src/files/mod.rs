//! Files on their way in and out.

mod export;
mod figure_form;
mod import;
mod model;
mod table_choice;

pub use export::{Export, ExportSource};
pub use figure_form::{ClassLook, ExportDialog, FigureControls, FigureForm};
pub use import::{TableControls, TableImport};
pub use model::WaitingModel;
pub use table_choice::TableChoice;

use crate::App;
use crate::navigation::GoAction;
use crate::wire::{Bytes, Part};
use crate::worker::Kind;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::{lesson, link, models, project};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FileAction {
    /// The files that were chosen, dropped or pasted. The page keeps them joined into one.
    Open(Vec<FileInfo>),
    /// Stops waiting for a model's data.
    ForgetModel,
    /// Pasted text, which may be a link or the cells of a table. It also comes as a file.
    Paste(String),
    Table(TableChoice),
    UseTable,
    /// Exports this kind of file with its default options.
    Export(Kind),
    /// The export dialog's form has changed, or with `download`, been sent.
    Figure {
        form: FigureForm,
        download: bool,
    },
}

#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct FileInfo {
    pub name: String,
    pub size: f64,
    /// Its first few hundred bytes.
    start: Bytes,
}

/// Where some of the files lie in the joined one.
pub fn parts(files: &[FileInfo], chosen: &[usize]) -> Vec<Part> {
    let start = |index: usize| files[..index].iter().map(|file| file.size).sum();
    chosen.iter().map(|&index| [start(index), start(index + 1)]).collect()
}

impl App {
    /// A model, its weights and its table may all come at once.
    fn open_files(&mut self, files: &[FileInfo]) -> Result<()> {
        let is_of_model = |&index: &usize| {
            let FileInfo { name, start, .. } = &files[index];
            models::is_model(name, &start.0) || models::holds_weights(name)
        };
        let (mut of_model, others): (Vec<usize>, Vec<usize>) = (0..files.len()).partition(is_of_model);
        if let Some(&index) = others.first() {
            let (file, part) = (&files[index], parts(files, &[index])[0]);
            if project::is_project(&file.start.0) || lesson::is_lesson_file(&file.start.0) {
                return self.read_project(part, None);
            }
            self.refuse_if_locked()?;
            self.preview_table(file.name.clone(), part);
        }
        // So that epoch_2 comes before epoch_10.
        of_model.sort_by_key(|&index| (files[index].name.len(), &files[index].name));
        if of_model.is_empty() { Ok(()) } else { self.read_model(files, &of_model, None) }
    }

    pub(crate) fn use_file(&mut self, action: FileAction) -> Result<()> {
        match action {
            FileAction::Open(files) => self.open_files(&files),
            FileAction::ForgetModel => {
                self.workspace.waiting_model = None;
                Ok(())
            }
            FileAction::Paste(text) => {
                let has_lines = text.trim().contains(['\n', '\r']);
                // E-mail wraps a long link.
                let is_address =
                    text.trim_start_matches(['<', '>', ' ']).starts_with("http") && !text.contains('\t');
                match (!has_lines || is_address).then(|| link::hash_in(&text)).flatten() {
                    Some(hash) => self.navigate(GoAction::Link(hash))?,
                    None if has_lines => self.preview_table("Pasted table".into(), [0.0, text.len() as f64]),
                    None => {}
                }
                Ok(())
            }
            FileAction::Table(choice) => {
                self.choose_for_table(choice);
                Ok(())
            }
            FileAction::UseTable => {
                self.use_table();
                Ok(())
            }
            FileAction::Export(Kind::Project) => self.save_project(true),
            FileAction::Export(kind) => {
                let source = self.take_export_source();
                self.export(source, kind, Value::Null, None)
            }
            FileAction::Figure { form, download } => self.fill_in_figure(&form, download),
        }
    }
}
