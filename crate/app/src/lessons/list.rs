//! The list of lessons: the course in its parts, and the user's own.

use crate::App;
use crate::storage::Work;
use serde::Serialize;
use std::collections::BTreeSet;
use ts_rs::TS;
use unspiral_figure::words::counted;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CourseControls {
    pub course: Vec<CourseEntry>,
    /// The id and the title of each draft, and of each lesson from elsewhere that has been begun.
    pub own: Vec<(String, String)>,
    /// The title of the lesson that is open, and whether it has anything to mark.
    pub shown: Option<(String, bool)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CourseEntry {
    pub part: String,
    pub title: String,
    pub length: String,
    pub is_done: bool,
}

impl App {
    /// `works` are the latest first. Earlier copies of a lesson are only under Recent work.
    pub(crate) fn course_controls(&self, works: &[Work]) -> Option<CourseControls> {
        let (course, mut seen) = (self.lessons.course.as_ref()?, BTreeSet::new());
        let is_listed = |work: &&Work| {
            let note = work
                .lesson
                .as_ref()
                .filter(|note| note.is_draft || course.iter().all(|lesson| lesson.id != note.id));
            note.is_some_and(|note| seen.insert((note.id.clone(), note.is_draft)))
        };
        let entries = course.iter().map(|lesson| CourseEntry {
            part: lesson.part.clone(),
            title: lesson.title.clone(),
            length: counted(lesson.steps.len(), "step"),
            is_done: self.preferences.done.contains(&lesson.id),
        });
        Some(CourseControls {
            course: entries.collect(),
            own: works.iter().filter(is_listed).map(|work| (work.id.clone(), work.title.clone())).collect(),
            shown: self
                .lessons
                .shown()
                .map(|(taken, _)| (taken.lesson.title.clone(), taken.lesson.has_tasks())),
        })
    }
}
