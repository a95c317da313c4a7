//! Files on their way in and out.

mod export;
mod figure_form;
mod import;
mod table_choice;

pub use export::{Export, ExportSource};
pub use figure_form::{ClassLook, ExportDialog, FigureControls, FigureForm};
pub use import::{TableControls, TableImport};
pub use table_choice::TableChoice;

use crate::App;
use crate::navigation::GoAction;
use crate::wire::Bytes;
use crate::worker::Kind;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::{link, project};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FileAction {
    /// A file that was chosen, dropped or pasted, and its first few hundred bytes.
    Open {
        name: String,
        size: f64,
        start: Bytes,
    },
    /// Pasted text, which may be a link or the cells of a table. It also comes as a file.
    Paste(String),
    Table(TableChoice),
    UseTable,
    /// With its default options.
    Export(Kind),
    /// The export dialog's form has changed, or with `download`, been sent.
    Figure {
        form: FigureForm,
        download: bool,
    },
}

impl App {
    pub(crate) fn use_file(&mut self, action: FileAction) -> Result<()> {
        match action {
            FileAction::Open { size, start, .. } if project::is_project(&start.0) => {
                self.read_project(size, None)
            }
            FileAction::Open { name, size, .. } => {
                self.preview_table(name, size);
                Ok(())
            }
            FileAction::Paste(text) => {
                let has_lines = text.trim().contains(['\n', '\r']);
                // E-mail wraps a long link.
                let is_address =
                    text.trim_start_matches(['<', '>', ' ']).starts_with("http") && !text.contains('\t');
                match (!has_lines || is_address).then(|| link::hash_in(&text)).flatten() {
                    Some(hash) => self.navigate(GoAction::Link(hash))?,
                    None if has_lines => self.preview_table("Pasted table".into(), text.len() as f64),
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
