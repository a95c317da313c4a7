//! Lessons are data: each step is a link and a few sentences. `docs/lessons.md` describes the file.

use crate::comparison::CompareTab;
use crate::link;
use serde::{Deserialize, Serialize};
use unspiral_core::comparison::{Design, Plan};
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::text_panels::check_figures;
use unspiral_figure::view::Card;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name in links.
    pub id: String,
    pub title: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// The experiment that the step sets up.
    pub link: String,
    /// What to look at, and one change to try. `{name}` stands for a live figure.
    pub text: String,
    #[serde(rename = "try")]
    pub invitation: String,
    /// The panel that the step is about, which is enlarged.
    pub look: Option<Card>,
    /// Shows the Compare view and not the lab.
    pub compare: Option<StepComparison>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepComparison {
    pub tab: CompareTab,
    pub architectures: Vec<Vec<usize>>,
}

pub fn read(text: &str) -> Result<Vec<Lesson>> {
    let lessons: Vec<Lesson> =
        serde_json::from_str(text).map_err(|error| Error(format!("The lessons cannot be read: {error}.")))?;
    for (index, Lesson { id, steps, .. }) in lessons.iter().enumerate() {
        let is_plain =
            !id.is_empty() && id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        ensure!(
            is_plain && lessons[..index].iter().all(|other| other.id != *id),
            "The lesson id \"{id}\" must be of letters, digits and hyphens, and differ from the others."
        );
        ensure!(!steps.is_empty(), "The lesson \"{id}\" has no steps.");
        for (number, step) in steps.iter().enumerate() {
            step.check().map_err(|error| Error(format!("Lesson \"{id}\", step {}: {error}", number + 1)))?;
        }
    }
    Ok(lessons)
}

impl LessonStep {
    fn check(&self) -> Result<()> {
        link::read(&self.link)?;
        if let Some(StepComparison { architectures, .. }) = &self.compare {
            Plan::new(Design::Seeds, &serde_json::json!({ "architectures": architectures }))?;
        }
        check_figures(&self.text).and(check_figures(&self.invitation))
    }
}
