//! How far a student has got in a lesson, and how that and a teacher's draft are stored.

use crate::App;
use crate::storage::{Stored, Work};
use crate::wire::{decode, encode};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::VERSION;
use unspiral_document::lesson::Lesson;
use unspiral_document::lesson::hand_in::Attempt;
use xxhash_rust::xxh3::xxh3_64;

/// What the list of stored work says of a lesson.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonNote {
    pub id: String,
    pub key: String,
    pub is_draft: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub name: String,
    /// The step that was shown last.
    pub step: usize,
    /// Both have an item for each step.
    pub attempts: Vec<Attempt>,
    pub met: Vec<bool>,
}

/// Where a lesson or a draft is stored, and whether it has changed since.
#[derive(Default)]
pub struct Keeping {
    pub work: Option<String>,
    pub is_due: bool,
}

pub struct Taken {
    pub lesson: Rc<Lesson>,
    /// What stands for it in the address.
    pub name: String,
    pub progress: Progress,
    /// None for a draft's preview, of which nothing is stored.
    pub keeping: Option<Keeping>,
}

#[derive(Serialize, Deserialize)]
pub struct LessonRecord {
    pub lesson: Lesson,
    pub progress: Progress,
}

/// It stays the same while the steps set up the same runs, so that a mended text keeps its students' progress.
pub fn key_of(lesson: &Lesson) -> String {
    let links = lesson.steps.iter().map(|step| &step.link[..]);
    let table = lesson.table.as_ref().map(|table| (&table.0.name, table.0.rows()));
    format!("{:016x}", xxh3_64(&encode(&(&lesson.id, Vec::from_iter(links), table)).0))
}

impl Taken {
    pub fn new(lesson: Rc<Lesson>, name: String, mut progress: Progress, keeping: Option<Keeping>) -> Self {
        progress.attempts.resize(lesson.steps.len(), Attempt::default());
        progress.met.resize(lesson.steps.len(), false);
        progress.step = progress.step.min(lesson.steps.len().saturating_sub(1));
        Self { lesson, name, progress, keeping }
    }

    pub fn change(&mut self) -> &mut Progress {
        self.keeping.iter_mut().for_each(|keeping| keeping.is_due = true);
        &mut self.progress
    }
}

impl LessonRecord {
    pub fn of(stored: &Stored) -> Result<Self> {
        let mut record: Self = decode(&stored.run.0)?;
        record.lesson.table = stored.table.as_ref().map(|table| decode(&table.0)).transpose()?;
        Ok(record)
    }
}

impl App {
    /// A tab writes only to entries that it began, so another tab's work is never saved over.
    pub(super) fn keeping_for(&self, work: &Work) -> Keeping {
        Keeping { work: self.is_own(work).then(|| work.id.clone()), is_due: false }
    }

    pub(crate) fn save_lessons(&mut self) {
        if !self.navigation.keeps_work() {
            return;
        }
        if let Some(mut taken) = self.lessons.taken.take() {
            if let Some(keeping) = &mut taken.keeping {
                self.save_lesson(&taken.lesson, Some(&taken.progress), keeping);
            }
            self.lessons.taken = Some(taken);
        }
        if let Some(mut editor) = self.lessons.editor.take() {
            self.save_lesson(&editor.lesson, None, &mut editor.keeping);
            self.remember_draft(editor.keeping.work.clone().or(self.navigation.draft.clone()));
            self.lessons.editor = Some(editor);
        }
    }

    /// A draft has no progress.
    fn save_lesson(&mut self, lesson: &Lesson, progress: Option<&Progress>, keeping: &mut Keeping) {
        if !std::mem::take(&mut keeping.is_due) {
            return;
        }
        let (is_draft, title) =
            (progress.is_none(), if lesson.title.is_empty() { "no title" } else { &lesson.title });
        let work = Work {
            id: keeping.work.get_or_insert_with(|| self.new_id()).clone(),
            time: self.platform.date(),
            title: format!("{}: {title}", if is_draft { "Your draft" } else { "Lesson" }),
            has_own_data: progress
                .is_none_or(|progress| progress.attempts.iter().any(|one| *one != Attempt::default())),
            version: Some(VERSION as u32),
            lesson: Some(LessonNote { id: lesson.id.clone(), key: key_of(lesson), is_draft }),
            ..Work::default()
        };
        let record = LessonRecord {
            lesson: Lesson { table: None, ..lesson.clone() },
            progress: progress.cloned().unwrap_or_default(),
        };
        self.send(work, encode(&record), lesson.table.clone());
    }
}
