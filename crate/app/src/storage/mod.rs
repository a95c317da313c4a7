//! The browser's storage: what is asked of it, and what comes back.
//!
//! A work is stored as an entry for lists, its run, and the key of its table. That key is a hash, so a table is
//! stored once however many works use it.

mod autosave;
mod outbox;
mod recent;
mod requests;

pub use autosave::Saving;
pub use recent::{RecentAction, RecentControls, RecentDialog};

use crate::lessons::{LessonNote, Wanted};
use crate::wire::{Bytes, decode};
use autosave::Draft;
use outbox::Outbox;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use unspiral_core::{Error, Result};
use unspiral_document::Experiment;
use unspiral_document::project::{self, Project};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Work {
    pub id: String,
    /// Milliseconds since 1970.
    pub time: f64,
    pub title: String,
    /// Such a work is deleted only by the user.
    pub has_own_data: bool,
    /// Version 1 wrote none.
    pub version: Option<u32>,
    pub table: Option<String>,
    /// RGBA pixels of a square.
    pub thumbnail: Bytes,
    /// For a tab's unchanged copy of another tab's work. It is not listed, and serves only a reload.
    pub copy_of: Option<String>,
    /// For a lesson, which is stored in place of a run.
    pub lesson: Option<LessonNote>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Stored {
    pub work: Work,
    pub run: Bytes,
    /// In a write, it is left out if the store has it already.
    pub table: Option<Bytes>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum StoreRequest {
    List,
    Read(String),
    Write(Box<Stored>),
    /// Also deletes the tables that no work uses any more.
    Delete(Vec<String>),
    /// The same, but it spares any work that has come to hold the user's own data since it was listed.
    Prune(Vec<String>),
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum StoreReply {
    /// `persistent` is whether the browser has promised not to evict them.
    Works {
        works: Vec<Work>,
        persistent: bool,
    },
    Found(Option<Box<Stored>>),
    Written {
        has_table: bool,
    },
    Deleted,
    Failed {
        is_full: bool,
        cause: String,
    },
}

/// Why a request was made.
pub enum Purpose {
    Latest,
    Open,
    Recent,
    Prune,
    /// For the list of lessons, and for one that is chosen there.
    OwnLessons,
    Resume,
    FindProgress(Wanted),
    ReadProgress(Wanted),
    /// The work is read first, so that its deletion can be undone.
    Delete,
    Save {
        id: String,
        serial: u32,
    },
    /// Nothing waits for the reply.
    Tidy,
}

#[derive(Default)]
pub struct Storage {
    requests: BTreeMap<u32, Purpose>,
    issued: u32,
    draft: Option<Draft>,
    outbox: Outbox,
    /// How long the last save held up the page.
    cost: f64,
}

impl Storage {
    /// When something is next to be saved.
    pub fn next_due(&self) -> f64 {
        self.draft.as_ref().map_or(f64::INFINITY, |draft| draft.due).min(self.outbox.retry_at())
    }

    pub fn is_writing(&self) -> bool {
        self.requests.values().any(|purpose| matches!(purpose, Purpose::Save { .. }))
    }

    /// A work that the store has not confirmed yet.
    pub fn unsaved(&self, id: &str) -> Option<Stored> {
        self.outbox.find(id)
    }
}

impl Stored {
    pub fn open(&self) -> Result<Experiment> {
        let table = self.table.as_ref().map(|table| &table.0[..]);
        if self.work.version.is_none() {
            // Version 1 stored a project file in two halves.
            return project::read(&[&self.run.0[..], table.unwrap_or_default()].concat());
        }
        let mut project: Project = decode(&self.run.0)?;
        project.table = table.map(decode).transpose()?;
        project.open()
    }
}

impl StoreReply {
    /// The latest first, and whether they are persistent.
    fn works(self) -> Result<(Vec<Work>, bool)> {
        let Self::Works { mut works, persistent } = self else { return Err(self.failure()) };
        works.sort_by(|a, b| b.time.total_cmp(&a.time));
        Ok((works, persistent))
    }

    fn found(self) -> Result<Option<Stored>> {
        if let Self::Found(stored) = self { Ok(stored.map(|stored| *stored)) } else { Err(self.failure()) }
    }

    fn failure(self) -> Error {
        Error(if let Self::Failed { cause, .. } = self {
            cause
        } else {
            "The storage gave a wrong answer.".into()
        })
    }
}
