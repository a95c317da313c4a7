//! Lessons are data: each step is a link and a few sentences, and may set a task. `docs/teaching.md` describes the file.

pub mod goal;
pub mod hand_in;
pub mod marking;
mod packing;
pub mod task;

use crate::comparison::{CompareTab, architectures};
use crate::project::TableRecord;
use crate::{Experiment, link};
use goal::Goal;
use serde::{Deserialize, Serialize};
use task::Task;
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::prose::{self, Piece};
use unspiral_figure::view::Card;

pub const MOST_STEPS: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name in links.
    pub id: String,
    pub title: String,
    /// The part of the course that it belongs to.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    pub steps: Vec<LessonStep>,
    /// For the steps whose dataset is `table`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// The experiment that the step sets up.
    pub link: String,
    /// In Markdown: what to look at, one change to try, and what to answer in writing.
    pub text: String,
    #[serde(rename = "try", default, skip_serializing_if = "String::is_empty")]
    pub invitation: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question: String,
    /// The panel that the step is about, which is enlarged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Card>,
    /// Shows the Compare view and not the lab.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compare: Option<StepComparison>,
    /// All that the reader may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Goal::is_empty")]
    pub goal: Goal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepComparison {
    pub tab: CompareTab,
    pub architectures: Vec<Vec<usize>>,
}

/// Whether a file that starts with these bytes is meant as lessons, and not as other JSON.
pub fn is_lesson_file(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let has = |key: &str| start.contains(&format!("\"{key}\""));
    start.trim_start_matches('\u{feff}').trim_start().starts_with(['[', '{'])
        && (has("steps") || (has("id") && has("title")))
}

/// A file holds a list of lessons, or one by itself.
pub fn read(bytes: &[u8]) -> Result<Vec<Lesson>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let parsed = match bytes.trim_ascii_start() {
        [b'{', ..] => serde_json::from_slice(bytes).map(|lesson| vec![lesson]),
        _ => serde_json::from_slice(bytes),
    };
    let lessons: Vec<Lesson> =
        parsed.map_err(|error| Error(format!("The lessons cannot be read: {error}.")))?;
    ensure!((1..=200).contains(&lessons.len()), "A lesson file must hold from 1 to 200 lessons.");
    for (index, lesson) in lessons.iter().enumerate() {
        ensure!(
            lessons[..index].iter().all(|other| other.id != lesson.id),
            "Two lessons have the id \"{}\".",
            lesson.id
        );
        lesson.check()?;
    }
    Ok(lessons)
}

impl Lesson {
    pub fn check(&self) -> Result<()> {
        let Self { id, title, steps, .. } = self;
        let is_plain = (1..=100).contains(&id.len())
            && id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        ensure!(is_plain, "The lesson id \"{id}\" must be of letters, digits and hyphens.");
        let name = if title.is_empty() { id } else { title };
        ensure!(
            (1..=MOST_STEPS).contains(&steps.len()),
            "The lesson \"{name}\" must have from 1 to {MOST_STEPS} steps."
        );
        for (index, step) in steps.iter().enumerate() {
            let checked = self.task(index).and(step.prose());
            checked.map_err(|error| Error(format!("Lesson \"{name}\", step {}: {error}", index + 1)))?;
        }
        Ok(())
    }

    pub fn file(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&[self]).expect("plain data has a JSON form")
    }

    /// As a part of an address.
    pub fn packed(&self) -> Result<String> {
        ensure!(
            self.table.is_none(),
            "A table never goes into a link. Hand this lesson out as a file or as a page."
        );
        packing::pack(self)
            .ok_or(Error("This lesson is too long for a link. Hand it out as a file or as a page.".into()))
    }

    pub fn unpacked(text: &str) -> Result<Self> {
        let lesson: Self =
            packing::unpack(text).ok_or(Error("This lesson's link is damaged or cut short.".into()))?;
        lesson.check().map(|()| lesson)
    }

    /// Whether there is anything to hand in.
    pub fn has_tasks(&self) -> bool {
        self.steps.iter().any(|step| !step.goal.is_empty() || !step.question.is_empty())
    }

    /// Reads a link that may use the lesson's table.
    pub fn read_link(&self, link: &str) -> Result<Experiment> {
        link::read_with(link, self.table.as_ref().map(|table| table.0.clone()))
            .map(|(experiment, _)| experiment.without_unseen_table())
    }

    /// What a step sets up.
    pub fn experiment(&self, step: usize) -> Result<Experiment> {
        let LessonStep { link, look, compare, .. } = &self.steps[step];
        let mut experiment = self.read_link(link)?;
        if let Some(comparison) = compare {
            let options = &mut experiment.comparison.options;
            *options = options.with(&architectures(&comparison.architectures))?;
            options.plan(unspiral_core::comparison::Design::Seeds)?;
            options.compare = Some(comparison.tab);
        }
        experiment.view.enlarged = look.or(experiment.view.enlarged);
        Ok(experiment)
    }

    pub fn task(&self, step: usize) -> Result<Task> {
        Task::new(&self.experiment(step)?, self.steps[step].free.clone(), self.steps[step].goal.clone())
    }
}

impl LessonStep {
    pub fn prose(&self) -> Result<Vec<Piece>> {
        let mut pieces = prose::read(&self.text)?;
        for (lead, text) in [("Try", &self.invitation), ("Question", &self.question)] {
            if !text.trim().is_empty() {
                let inside = prose::read(&format!("{lead}: {text}"))?;
                pieces.extend([Piece::Open("footer")].into_iter().chain(inside).chain([Piece::Close]));
            }
        }
        Ok(pieces)
    }
}
