//! Lessons. A step has a workspace of its own, which leaves the user's work and its undo history alone.

mod address;
mod doing;
mod editor;
mod editor_controls;
mod hand_out;
mod list;
mod marking;
mod measuring;
mod opening;
mod progress;
mod step;

pub use address::PREFIX;
pub use doing::HandInControls;
pub use editor::EditorAction;
pub use editor_controls::EditorControls;
pub use hand_out::HandOutControls;
pub use list::CourseControls;
pub use marking::{MarkControls, MarkingPool};
pub use measuring::GoalControls;
pub use opening::Wanted;
pub use progress::LessonNote;
pub use step::LessonControls;

use crate::App;
use editor::Editor;
use marking::Marking;
use progress::Taken;
use serde::Deserialize;
use std::rc::Rc;
use step::OpenStep;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::lesson::Lesson;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LessonAction {
    /// Goes on with a stored lesson or draft, by the id of its work.
    Resume(String),
    Answer(String),
    Name(String),
    StartOver,
    /// Opens the editor on a new lesson or, with true, on the one that is shown.
    Write(bool),
    Edit(EditorAction),
    SaveFile,
    SavePage,
    /// Marks the links in this text.
    Mark(String),
    OpenMark(usize),
    SaveMarks,
}

#[derive(Default)]
pub struct Lessons {
    /// The built-in ones. They are fetched when they are first wanted.
    course: Option<Vec<Rc<Lesson>>>,
    /// The lessons of the file that was opened last.
    from_file: Vec<Rc<Lesson>>,
    /// The lesson that is being taken, or was last.
    taken: Option<Taken>,
    open: Option<OpenStep>,
    editor: Option<Editor>,
    marking: Option<Marking>,
}

impl App {
    pub(crate) fn use_lesson(&mut self, action: LessonAction) -> Result<()> {
        match action {
            LessonAction::Resume(id) => self.resume_lesson(id)?,
            LessonAction::Answer(text) => self.note_answer(text),
            LessonAction::Name(name) => self.note_name(name),
            LessonAction::StartOver => self.start_over()?,
            LessonAction::Write(is_shown) => self.write_lesson(is_shown)?,
            LessonAction::Edit(action) => self.edit_lesson(action)?,
            LessonAction::SaveFile => self.hand_out(false)?,
            LessonAction::SavePage => self.hand_out(true)?,
            LessonAction::Mark(text) => self.mark_text(&text)?,
            LessonAction::OpenMark(row) => self.open_mark(row)?,
            LessonAction::SaveMarks => self.save_marks(),
        }
        Ok(())
    }

    /// The one that the teacher's tools are about: the lesson that is shown, or else the draft.
    fn lesson_in_hand(&self) -> Result<Rc<Lesson>> {
        let shown = self.lessons.shown().map(|(taken, _)| taken.lesson.clone());
        let lesson =
            shown.or_else(|| self.lessons.editor.as_ref().map(|editor| Rc::new(editor.lesson.clone())));
        let lesson = lesson.ok_or(unspiral_core::Error("No lesson is open.".into()))?;
        lesson.check().map(|()| lesson)
    }
}
