//! The dialog that is open, and what it shows.

use crate::App;
use crate::files::{ClassLook, ExportDialog, FigureControls, TableControls};
use crate::lessons::{CourseControls, HandInControls, HandOutControls, MarkControls};
use crate::storage::{Purpose, RecentAction, RecentControls, RecentDialog, Work};
use crate::tasks::{Task, TaskState};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::link::{self, embed::Embed};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DialogAction {
    /// Opens the dialog, or changes what its snippet embeds.
    Share(Embed),
    Export,
    Lessons,
    HandOut,
    HandIn,
    Mark,
    Help,
    Recent,
    InRecent(RecentAction),
    Close,
}

pub enum Dialog {
    Share(ShareControls),
    Export(Box<ExportDialog>),
    /// With the stored work, among which are the user's own lessons.
    Lessons(Vec<Work>),
    HandOut(HandOutControls),
    HandIn,
    Mark,
    Help,
    Recent(RecentDialog),
    Table {
        task: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum DialogControls {
    Share(ShareControls),
    Export(FigureControls, Vec<ClassLook>),
    Lessons(CourseControls),
    HandOut(HandOutControls),
    HandIn(HandInControls),
    Mark(MarkControls),
    Help,
    Recent(RecentControls),
    Table(Box<TableControls>),
}

/// The parts of the two addresses after `#`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ShareControls {
    pub link: Option<String>,
    pub embedded: Option<String>,
    pub problem: Option<String>,
}

impl App {
    pub(crate) fn use_dialog(&mut self, action: DialogAction) -> Result<()> {
        match action {
            DialogAction::Share(embed) => {
                let [link, embedded] =
                    [None, Some(&embed)].map(|embed| link::write(&self.workspace.experiment(), embed));
                let problem = embedded.as_ref().err().map(|error| error.0.clone());
                self.open_dialog(Dialog::Share(ShareControls {
                    link: link.ok(),
                    embedded: embedded.ok(),
                    problem,
                }));
            }
            DialogAction::Export => {
                let dialog =
                    ExportDialog { source: self.export_source(), controls: FigureControls::default() };
                self.open_dialog(Dialog::Export(dialog.into()));
            }
            DialogAction::Lessons => {
                self.fetch_course();
                self.open_dialog(Dialog::Lessons(vec![]));
                self.save_now();
                self.list_works(Purpose::OwnLessons);
            }
            DialogAction::HandOut => self.open_dialog(Dialog::HandOut(self.hand_out_controls()?)),
            DialogAction::HandIn => {
                // What is handed in must hold still.
                self.workspace.lab.rest_at(self.workspace.lab.destination());
                self.note_attempt();
                self.open_dialog(Dialog::HandIn);
            }
            DialogAction::Mark => {
                self.prepare_marking()?;
                self.open_dialog(Dialog::Mark);
            }
            DialogAction::Help => self.open_dialog(Dialog::Help),
            DialogAction::Recent => self.open_recent(),
            DialogAction::InRecent(action) => self.use_recent(action),
            DialogAction::Close => _ = self.close_dialog(),
        }
        Ok(())
    }

    pub(crate) fn open_dialog(&mut self, dialog: Dialog) {
        self.close_dialog();
        self.dialog = Some(dialog);
    }

    /// Whatever the dialog had set going ends with it.
    pub(crate) fn close_dialog(&mut self) -> Option<Dialog> {
        let dialog = self.dialog.take()?;
        if let Dialog::Table { task } = dialog {
            self.cancel(task);
        }
        self.stop_preview();
        Some(dialog)
    }

    pub(crate) fn dialog_controls(&self) -> Option<DialogControls> {
        Some(match self.dialog.as_ref()? {
            Dialog::Share(controls) => DialogControls::Share(controls.clone()),
            Dialog::Export(dialog) => DialogControls::Export(dialog.controls.clone(), dialog.classes()),
            Dialog::Lessons(works) => DialogControls::Lessons(self.course_controls(works)?),
            Dialog::HandOut(controls) => DialogControls::HandOut(controls.clone()),
            Dialog::HandIn => DialogControls::HandIn(self.hand_in_controls()?),
            Dialog::Mark => DialogControls::Mark(self.mark_controls()?),
            Dialog::Help => DialogControls::Help,
            Dialog::Recent(dialog) => DialogControls::Recent(self.recent_controls(dialog)),
            Dialog::Table { task } => {
                let Task { state: TaskState::Table(import), share, .. } = self.tasks.running.get(task)?
                else {
                    return None;
                };
                DialogControls::Table(TableControls { share: *share, ..import.controls.clone() }.into())
            }
        })
    }
}
