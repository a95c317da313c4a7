//! From an address to a lesson and its stored progress.

use super::address::{PREFIX, hash, name_in_file, number};
use super::progress::{Keeping, LessonRecord, Progress, Taken, key_of};
use crate::dialog::Dialog;
use crate::navigation::GoAction;
use crate::storage::{Purpose, Stored, Work};
use crate::{App, Effect};
use std::rc::Rc;
use unspiral_core::{Error, Result};
use unspiral_document::lesson::{self, Lesson};

/// A step that waits for the store.
pub struct Wanted {
    name: String,
    step: String,
    /// None if only the store has it.
    lesson: Option<Rc<Lesson>>,
}

impl App {
    /// Gives true if they are here already.
    pub(crate) fn fetch_course(&mut self) -> bool {
        self.effects.extend(self.lessons.course.is_none().then_some(Effect::FetchLessons));
        self.lessons.course.is_some()
    }

    pub(crate) fn take_course(&mut self, text: std::result::Result<String, String>) -> Result<()> {
        let wanted = self.navigation.take_awaited_lesson();
        let outcome = text.map_err(Error).and_then(|text| lesson::read(text.as_bytes()));
        self.dialog.take_if(|dialog| outcome.is_err() && matches!(dialog, Dialog::Lessons(_)));
        let shown = outcome.and_then(|all| {
            self.lessons.course = Some(all.into_iter().map(Rc::new).collect());
            wanted.map_or(Ok(()), |hash| self.go_to_lesson(&hash))
        });
        self.fall_back_on_error(shown)
    }

    /// Gives the address of their first step. They must have passed their check.
    pub(crate) fn take_lesson_file(&mut self, lessons: Vec<Lesson>) -> String {
        self.lessons.from_file = lessons.into_iter().map(Rc::new).collect();
        // The file may be a mended copy of the lesson that is open.
        self.save_now();
        self.leave_lesson();
        self.lessons.taken = None;
        hash(&name_in_file(&self.lessons.from_file[0]), 0)
    }

    pub(crate) fn go_to_lesson(&mut self, hash: &str) -> Result<()> {
        let text = percent_encoding::percent_decode_str(&hash[PREFIX.len()..]).decode_utf8_lossy();
        let (name, step) = text.split_once('/').unwrap_or((&text, "1"));
        if self.lessons.taken.as_ref().is_some_and(|taken| taken.name == name) {
            return self.show_step(step);
        }
        let lesson = match name.split_at_checked(1) {
            Some(("~", packed)) => Some(Rc::new(Lesson::unpacked(packed)?)),
            Some(("@", _)) => {
                self.lessons.from_file.iter().find(|lesson| name_in_file(lesson) == name).cloned()
            }
            _ if self.fetch_course() => Some(self.in_course(name)?),
            _ => {
                self.wait_for_course(hash);
                return Ok(());
            }
        };
        let wanted = Wanted { name: name.into(), step: step.into(), lesson };
        let is_stored =
            name.starts_with('@') || wanted.lesson.as_ref().is_some_and(|lesson| lesson.has_tasks());
        if !(is_stored && self.navigation.keeps_work()) {
            return self.take_progress(wanted, None);
        }
        self.save_now();
        let request = self.list_works(Purpose::FindProgress(wanted));
        self.wait_for_store(request);
        Ok(())
    }

    fn in_course(&self, id: &str) -> Result<Rc<Lesson>> {
        let all = self.lessons.course.as_deref().unwrap_or_default();
        all.iter().find(|lesson| lesson.id == id).cloned().ok_or_else(|| {
            let ids: Vec<&str> = all.iter().map(|lesson| &lesson.id[..]).collect();
            Error(format!("There is no lesson \"{id}\". The lessons are {}.", ids.join(", ")))
        })
    }

    /// This tab's own progress comes first, and then the latest.
    pub(crate) fn find_progress(&mut self, wanted: Wanted, works: Vec<Work>) -> Result<()> {
        let key = wanted.lesson.as_deref().map_or_else(|| wanted.name[1..].into(), key_of);
        let fits = |work: &&Work| {
            work.lesson
                .as_ref()
                .is_some_and(|note| note.key == key && (!note.is_draft || wanted.lesson.is_none()))
        };
        let Some(work) = works.iter().filter(fits).min_by_key(|work| !self.is_own(work)) else {
            return self.take_progress(wanted, None);
        };
        if let Some(stored) = self.storage.unsaved(&work.id) {
            return self.take_progress(wanted, Some(stored));
        }
        let request = self.read_work(work.id.clone(), Purpose::ReadProgress(wanted));
        self.wait_for_store(request);
        Ok(())
    }

    pub(crate) fn take_progress(
        &mut self,
        Wanted { name, step, lesson }: Wanted,
        stored: Option<Stored>,
    ) -> Result<()> {
        let taken = match (stored, lesson) {
            (Some(stored), lesson) => self.taken_from(&stored, lesson, name),
            (None, Some(lesson)) => {
                Ok(Taken::new(lesson, name, Progress::default(), Some(Keeping::default())))
            }
            (None, None) => Err(Error(
                "This lesson was opened from a file, which this browser lacks. Open the file.".into(),
            )),
        };
        let shown = taken.and_then(|mut taken| {
            number(&taken.lesson, &step)?;
            // So that a reload finds it.
            if taken.name.starts_with('@') && !self.lessons.from_file.is_empty() {
                taken.change();
            }
            self.take_lesson(taken);
            self.show_step(&step)
        });
        self.fall_back_on_error(shown)
    }

    fn taken_from(&self, stored: &Stored, lesson: Option<Rc<Lesson>>, name: String) -> Result<Taken> {
        let record = LessonRecord::of(stored)?;
        let lesson = lesson.unwrap_or(Rc::new(record.lesson));
        lesson.check()?;
        let is_preview = stored.work.lesson.as_ref().is_some_and(|note| note.is_draft);
        Ok(Taken::new(lesson, name, record.progress, (!is_preview).then(|| self.keeping_for(&stored.work))))
    }

    pub(super) fn take_lesson(&mut self, taken: Taken) {
        self.leave_lesson();
        self.save_now();
        self.lessons.taken = Some(taken);
    }

    pub(crate) fn resume_lesson(&mut self, id: String) -> Result<()> {
        self.save_now();
        match self.storage.unsaved(&id) {
            Some(stored) => self.take_stored_lesson(Ok(Some(stored)))?,
            None => _ = self.read_work(id, Purpose::Resume),
        }
        Ok(())
    }

    pub(crate) fn take_stored_lesson(&mut self, found: Result<Option<Stored>>) -> Result<()> {
        let stored = found?.ok_or(Error("This lesson is not in the browser's storage any more.".into()))?;
        let Some(note) = &stored.work.lesson else { return Ok(()) };
        if note.is_draft {
            self.open_editor(LessonRecord::of(&stored)?.lesson, self.keeping_for(&stored.work));
            self.remember_draft(Some(stored.work.id));
            return Ok(());
        }
        let taken = self.taken_from(&stored, None, format!("@{}", note.key))?;
        let hash = hash(&taken.name, taken.progress.step);
        self.take_lesson(taken);
        self.navigate(GoAction::Link(hash))
    }
}
