//! The list of recent work, and what is deleted from it.

use super::{Purpose, StoreRequest, Stored, Work};
use crate::App;
use crate::dialog::Dialog;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::Result;

/// Of the works that hold nothing of the user's own, and of the tabs' copies.
const MOST_WORKS: usize = 30;
const MOST_COPIES: usize = 10;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RecentAction {
    Delete(String),
    Restore(String),
}

#[derive(Default)]
pub struct RecentDialog {
    /// None until the store has answered.
    works: Option<Vec<Work>>,
    persistent: bool,
    /// Their space is free at once, and they can be put back for as long as the dialog is open.
    deleted: Vec<Stored>,
    problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RecentControls {
    pub entries: Option<Vec<RecentEntry>>,
    /// What the browser may do with them.
    pub note: &'static str,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RecentEntry {
    pub work: Work,
    pub is_deleted: bool,
    pub is_unsaved: bool,
}

impl App {
    pub(crate) fn open_recent(&mut self) {
        self.open_dialog(Dialog::Recent(RecentDialog::default()));
        self.save_now();
        self.refresh_recent();
    }

    pub(super) fn refresh_recent(&mut self) {
        if matches!(self.dialog, Some(Dialog::Recent(_))) {
            self.list_works(Purpose::Recent);
        }
    }

    pub(super) fn take_recent(&mut self, listed: Result<(Vec<Work>, bool)>) {
        let Some(Dialog::Recent(dialog)) = &mut self.dialog else { return };
        dialog.problem =
            listed.as_ref().err().map(|error| format!("The browser's storage cannot be read: {error}"));
        let (works, persistent) = listed.unwrap_or_default();
        (dialog.works, dialog.persistent) = (Some(works), persistent);
    }

    pub(crate) fn use_recent(&mut self, action: RecentAction) {
        match action {
            RecentAction::Delete(id) => {
                self.save_now();
                match self.storage.unsaved(&id) {
                    Some(stored) => self.delete(Ok(Some(stored))),
                    None => _ = self.read_work(id, Purpose::Delete),
                }
            }
            RecentAction::Restore(id) => {
                let Some(Dialog::Recent(dialog)) = &mut self.dialog else { return };
                let restored: Vec<Stored> =
                    dialog.deleted.extract_if(.., |stored| stored.work.id == id).collect();
                restored.into_iter().for_each(|stored| self.send_again(stored));
            }
        }
    }

    pub(super) fn delete(&mut self, found: Result<Option<Stored>>) {
        let Some(Dialog::Recent(dialog)) = &mut self.dialog else { return };
        let stored = match found {
            Ok(Some(stored)) if dialog.deleted.iter().all(|other| other.work.id != stored.work.id) => stored,
            Ok(_) => return self.refresh_recent(),
            Err(error) => return dialog.problem = Some(format!("That work could not be deleted: {error}")),
        };
        let id = stored.work.id.clone();
        dialog.deleted.push(stored);
        let copies = dialog.works.iter().flatten().filter(|work| work.copy_of.as_ref() == Some(&id));
        let ids: Vec<String> = copies.map(|work| work.id.clone()).chain([id.clone()]).collect();
        for id in &ids {
            self.storage.draft.take_if(|draft| draft.id == *id);
            self.storage.outbox.forget(id);
            self.lessons
                .home()
                .into_iter()
                .chain([&mut self.workspace])
                .for_each(|workspace| workspace.saving.forget(id));
        }
        self.ask_store(StoreRequest::Delete(ids), Purpose::Tidy);
        self.retry();
        self.end_warning_if_saved();
        self.refresh_recent();
    }

    /// `works` are the latest first.
    pub(super) fn prune(&mut self, works: Vec<Work>) {
        let (copies, listed): (Vec<Work>, Vec<Work>) =
            works.into_iter().filter(|work| !work.has_own_data).partition(|work| work.copy_of.is_some());
        let old = listed.into_iter().skip(MOST_WORKS).chain(copies.into_iter().skip(MOST_COPIES));
        let ids: Vec<String> = old.map(|work| work.id).collect();
        if !ids.is_empty() {
            self.ask_store(StoreRequest::Prune(ids), Purpose::Tidy);
        }
    }

    pub(crate) fn recent_controls(&self, dialog: &RecentDialog) -> RecentControls {
        let entry =
            |work: &Work, is_deleted, is_unsaved| RecentEntry { work: work.clone(), is_deleted, is_unsaved };
        let entries = dialog.works.as_ref().map(|works| {
            let mut entries: Vec<RecentEntry> =
                dialog.deleted.iter().map(|stored| entry(&stored.work, true, false)).collect();
            let unsaved =
                self.storage.outbox.works().map(|(work, has_failed)| entry(work, false, has_failed));
            let stored =
                works.iter().filter(|work| work.copy_of.is_none()).map(|work| entry(work, false, false));
            for entry in unsaved.chain(stored) {
                if entries.iter().all(|other| other.work.id != entry.work.id) {
                    entries.push(entry);
                }
            }
            entries.sort_by(|a, b| b.work.time.total_cmp(&a.work.time));
            entries
        });
        let note = if dialog.persistent {
            "The browser has agreed to keep all this until you clear its site data."
        } else {
            "The browser may delete all this when the disk is nearly full. Safari does so after seven days without a \
             visit, and a private window when it closes."
        };
        RecentControls { entries, note, problem: dialog.problem.clone() }
    }
}
