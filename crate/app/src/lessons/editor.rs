//! Writing a lesson. The editor stands beside the user's own lab, from which each step is taken.

use super::address::{hash, name_in_file};
use super::progress::{Keeping, Progress, Taken};
use crate::App;
use crate::messages::{Offer, Topic};
use crate::navigation::GoAction;
use serde::Deserialize;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::settings::Dataset;
use unspiral_core::support::options::Range;
use unspiral_core::{Result, ensure};
use unspiral_document::lesson::goal::{Bounds, GoalKey};
use unspiral_document::lesson::{Lesson, LessonStep, MOST_STEPS};
use unspiral_document::link;
use unspiral_document::project::TableRecord;
use unspiral_figure::prose::Piece;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EditorAction {
    Title(String),
    AddStep,
    Choose(usize),
    /// This action and the following ones apply to the chosen step.
    Move {
        down: bool,
    },
    Delete,
    Restore,
    /// Makes the step set the lab up as it is now.
    Capture,
    Text(String),
    Invitation(String),
    Question(String),
    Free(Option<Vec<String>>),
    Preview,
    Close,
}

pub struct Editor {
    pub lesson: Lesson,
    pub keeping: Keeping,
    pub chosen: usize,
    /// The chosen step's text, and what is wrong with it or with its goal.
    pub prose: Rc<[Piece]>,
    pub problem: Option<String>,
    deleted: Vec<(usize, LessonStep)>,
}

impl Editor {
    fn step(&mut self) -> Option<&mut LessonStep> {
        self.keeping.is_due = true;
        self.lesson.steps.get_mut(self.chosen)
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.lesson.steps.len().saturating_sub(1));
    }

    fn read_step(&mut self) {
        let step = self.lesson.steps.get(self.chosen);
        let prose = step.map_or(Ok(vec![]), LessonStep::prose).map(|prose| self.prose = prose.into());
        self.problem = prose.and(step.map_or(Ok(()), |step| step.goal.check())).err().map(|error| error.0);
    }
}

impl App {
    pub(super) fn write_lesson(&mut self, is_shown: bool) -> Result<()> {
        let id = format!("lesson-{:08x}", self.platform.random());
        let lesson = if is_shown {
            Lesson::clone(&*self.lesson_in_hand()?)
        } else {
            Lesson { id, ..Lesson::default() }
        };
        self.close_dialog();
        self.navigate(GoAction::LeaveLesson)?;
        self.open_editor(lesson, Keeping::default());
        self.remember_draft(None);
        self.show_chosen_step()
    }

    pub(super) fn open_editor(&mut self, lesson: Lesson, keeping: Keeping) {
        self.save_now();
        if self.dialog.is_some() {
            self.close_dialog();
            _ = self.navigate(GoAction::LeaveLesson);
        }
        let mut editor =
            Editor { lesson, keeping, chosen: 0, prose: Rc::default(), problem: None, deleted: vec![] };
        editor.read_step();
        self.lessons.editor = Some(editor);
        self.schedule.look_again();
    }

    pub(crate) fn edit_lesson(&mut self, action: EditorAction) -> Result<()> {
        let Some(editor) = &mut self.lessons.editor else { return Ok(()) };
        let (chosen, count) = (editor.chosen, editor.lesson.steps.len());
        match action {
            EditorAction::Title(title) => (editor.lesson.title, editor.keeping.is_due) = (title, true),
            EditorAction::AddStep => {
                ensure!(count < MOST_STEPS, "A lesson can have up to {MOST_STEPS} steps.");
                self.capture(None)?;
            }
            EditorAction::Capture => self.capture(Some(chosen))?,
            EditorAction::Choose(index) => {
                editor.choose(index);
                self.show_chosen_step()?;
            }
            EditorAction::Move { down } => {
                let other = chosen.checked_add_signed(if down { 1 } else { -1 });
                if let Some(other) = other.filter(|&other| other < count && editor.step().is_some()) {
                    editor.lesson.steps.swap(chosen, other);
                    editor.chosen = other;
                }
            }
            EditorAction::Delete if editor.step().is_some() => {
                editor.deleted.push((chosen, editor.lesson.steps.remove(chosen)));
                editor.choose(chosen);
                self.messages.tell(
                    Topic::Editor,
                    format!("Step {} has been deleted.", chosen + 1),
                    self.platform.now(),
                );
                self.messages.offer(Offer::RestoreStep);
                self.show_chosen_step()?;
            }
            EditorAction::Delete => {}
            EditorAction::Restore => {
                if let Some((index, step)) = editor.deleted.pop() {
                    editor.lesson.steps.insert(index.min(count), step);
                    editor.choose(index);
                    editor.step();
                    self.show_chosen_step()?;
                }
            }
            EditorAction::Text(text) => {
                editor.step().into_iter().for_each(|step| step.text.clone_from(&text))
            }
            EditorAction::Invitation(text) => {
                editor.step().into_iter().for_each(|step| step.invitation.clone_from(&text))
            }
            EditorAction::Question(text) => {
                editor.step().into_iter().for_each(|step| step.question.clone_from(&text))
            }
            EditorAction::Free(free) => {
                editor.step().into_iter().for_each(|step| step.free.clone_from(&free))
            }
            EditorAction::Preview => {
                let lesson = self.lesson_in_hand()?;
                let name = name_in_file(&lesson);
                self.take_lesson(Taken::new(lesson, name.clone(), Progress::default(), None));
                self.navigate(GoAction::Link(hash(&name, chosen)))?;
            }
            EditorAction::Close => {
                self.save_now();
                self.lessons.editor = None;
                self.remember_draft(None);
            }
        }
        self.lessons.editor.iter_mut().for_each(Editor::read_step);
        self.schedule.look_again();
        Ok(())
    }

    /// Takes the lab as it is for a step or, without one, for a new step after the chosen one.
    fn capture(&mut self, step: Option<usize>) -> Result<()> {
        let experiment = self.workspace.experiment().without_unseen_table();
        let (link, Some(editor)) = (link::write_for_lesson(&experiment)?, &mut self.lessons.editor) else {
            return Ok(());
        };
        let lesson = &mut editor.lesson;
        let uses_table = |index: &usize| Some(*index) != step && uses_table(lesson, *index);
        if let Some(table) = experiment.recipe.source.table {
            let other = (0..lesson.steps.len())
                .find(uses_table)
                .filter(|_| lesson.table.as_ref().is_some_and(|own| own.0 != table));
            ensure!(
                other.is_none(),
                "A lesson holds one table, and step {} uses another.",
                other.unwrap_or(0) + 1
            );
            lesson.table = Some(TableRecord(table));
        }
        if step.is_none() {
            let place = (editor.chosen + 1).min(lesson.steps.len());
            lesson.steps.insert(place, LessonStep::default());
            editor.choose(place);
        }
        // The link holds the enlarged panel and the comparison.
        editor
            .step()
            .into_iter()
            .for_each(|step| (step.link, step.look, step.compare) = (link.clone(), None, None));
        Ok(())
    }

    /// Undo brings back the lab as it was.
    fn show_chosen_step(&mut self) -> Result<()> {
        let Some(editor) = self.lessons.editor.as_ref().filter(|editor| !editor.lesson.steps.is_empty())
        else {
            return Ok(());
        };
        let experiment = editor.lesson.experiment(editor.chosen)?;
        self.leave_experiment();
        self.workspace.open(experiment, self.navigation.new_identity());
        self.workspace.saving.mark_changed();
        Ok(())
    }

    /// An empty text takes the bound away. Accuracies are typed in percent.
    pub(crate) fn type_bound(&mut self, key: GoalKey, is_least: bool, text: &str) -> Result<()> {
        let (range, unit) =
            if key.is_share() { (Range::number(0.0, 100.0), 100.0) } else { (Range::number(0.0, 1e30), 1.0) };
        let range = if matches!(key, GoalKey::Parameters | GoalKey::Epoch) {
            unspiral_core::settings::EPOCH
        } else {
            range
        };
        let text = text.trim_end_matches(['%', ' ']).trim();
        let number: Option<f64> =
            (!text.is_empty()).then(|| crate::typed::read(key.label(), range, text)).transpose()?;
        let Some(step) = self.lessons.editor.as_mut().and_then(Editor::step) else { return Ok(()) };
        let bounds = step.goal.0.entry(key.name().into()).or_default();
        *(if is_least { &mut bounds.at_least } else { &mut bounds.at_most }) =
            number.map(|number| number / unit);
        step.goal.0.retain(|_, bounds| *bounds != Bounds::default());
        self.lessons.editor.iter_mut().for_each(Editor::read_step);
        Ok(())
    }
}

pub fn uses_table(lesson: &Lesson, step: usize) -> bool {
    lesson.experiment(step).is_ok_and(|experiment| experiment.recipe.settings.dataset == Dataset::Table)
}
