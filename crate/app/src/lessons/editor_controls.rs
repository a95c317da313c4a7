//! What the lesson editor's controls should read.

use crate::App;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::support::counts::rounded;
use unspiral_document::lesson::LessonStep;
use unspiral_document::lesson::goal::GoalKey;

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct EditorControls {
    pub title: String,
    /// The first words of each step.
    pub steps: Vec<String>,
    pub chosen: usize,
    pub step: Option<StepControls>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct StepControls {
    pub text: String,
    pub invitation: String,
    pub question: String,
    pub free: Option<Vec<String>>,
    /// For each of a goal's keys, the least and the most, as they are typed.
    pub bounds: Vec<[String; 2]>,
    pub problem: Option<String>,
}

impl App {
    /// A preview takes the editor's place.
    pub(crate) fn editor_controls(&self) -> Option<EditorControls> {
        let editor = self.lessons.editor.as_ref().filter(|_| !self.lessons.is_open())?;
        let beginning = |step: &LessonStep| match step.text.trim() {
            "" => "No text yet".into(),
            text => text.chars().take(80).collect(),
        };
        let controls = |step: &LessonStep| {
            let bounds = |key: &GoalKey| {
                let bounds = step.goal.0.get(key.name()).copied().unwrap_or_default();
                let typed =
                    |bound: f64| rounded(bound * if key.is_share() { 100.0 } else { 1.0 }, 12).to_string();
                [bounds.at_least, bounds.at_most].map(|bound| bound.map(typed).unwrap_or_default())
            };
            StepControls {
                text: step.text.clone(),
                invitation: step.invitation.clone(),
                question: step.question.clone(),
                free: step.free.clone(),
                bounds: GoalKey::ALL.iter().map(bounds).collect(),
                problem: editor.problem.clone(),
            }
        };
        Some(EditorControls {
            title: editor.lesson.title.clone(),
            steps: editor.lesson.steps.iter().map(beginning).collect(),
            chosen: editor.chosen,
            step: editor.lesson.steps.get(editor.chosen).map(controls),
        })
    }
}
