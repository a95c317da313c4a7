//! The step that is shown.

use super::address::{hash, name_in_file, number};
use super::measuring::Measuring;
use super::{Lessons, Taken};
use crate::App;
use crate::storage::Saving;
use crate::workspace::Workspace;
use serde::Serialize;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::Experiment;
use unspiral_document::lesson::goal::GoalKey;
use unspiral_document::lesson::marking::Mark;
use unspiral_document::lesson::task::{Task, freedoms};
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::prose::Piece;
use unspiral_figure::words;

pub struct OpenStep {
    pub index: usize,
    /// The user's own work, which is set aside.
    home: Workspace,
    pub task: Task,
    pub measuring: Measuring,
    /// The hand-in that a teacher is looking at. Nothing is locked then, and nothing is noted.
    pub visit: Option<Mark>,
    prose: Rc<[Piece]>,
    /// The lab as the step set it up, which is what its text is about. A step with a goal speaks of the present.
    set_up: Option<Rc<DrawInput>>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonControls {
    pub title: String,
    pub place: String,
    pub is_first: bool,
    /// What the button that leads on says. Tasks end with Hand in instead.
    pub next: Option<&'static str>,
    /// What cannot be changed, and a sentence on what can.
    pub locked: Vec<&'static str>,
    pub freedom: Option<String>,
    /// For a step that asks for one.
    pub answer: Option<String>,
    pub has_goal: bool,
    pub can_hand_in: bool,
    pub is_visit: bool,
}

impl Lessons {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn shown(&self) -> Option<(&Taken, &OpenStep)> {
        self.taken.as_ref().zip(self.open.as_ref())
    }

    pub fn home(&mut self) -> Option<&mut Workspace> {
        self.open.as_mut().map(|open| &mut open.home)
    }

    /// The first step of the course's lesson with this index.
    pub fn hash(&self, lesson: usize) -> Option<String> {
        Some(hash(&self.course.as_ref()?.get(lesson)?.id, 0))
    }

    pub(super) fn place_in_course(&self) -> Option<usize> {
        let name = &self.taken.as_ref()?.name;
        self.course.as_ref()?.iter().position(|lesson| lesson.id == *name)
    }

    /// The next step, which may be the next lesson's first. After the last, there is none.
    pub fn next(&self) -> Option<String> {
        let (Taken { lesson, name, .. }, open) = self.shown()?;
        if open.index + 1 < lesson.steps.len() {
            return Some(hash(name, open.index + 1));
        }
        let mut later =
            self.from_file.iter().map(|lesson| name_in_file(lesson)).skip_while(|other| other != name);
        later.nth(1).map(|name| hash(&name, 0)).or_else(|| self.hash(self.place_in_course()? + 1))
    }

    pub fn previous(&self) -> Option<String> {
        let (taken, open) = self.shown()?;
        Some(hash(&taken.name, open.index.checked_sub(1)?))
    }

    pub fn narrate(&mut self, wanted: &mut DrawInput, has_arrived: bool) {
        let Some(open) = &mut self.open else {
            wanted.prose = self.editor.as_ref().map(|editor| editor.prose.clone()).unwrap_or_default();
            return;
        };
        if open.set_up.is_none() && has_arrived && open.task.goal.is_empty() {
            open.set_up = Some(Rc::new(wanted.clone()));
        }
        (wanted.prose, wanted.set_up) = (open.prose.clone(), open.set_up.clone());
    }

    pub fn controls(&self) -> Option<LessonControls> {
        let (Taken { lesson, progress, keeping, .. }, open) = self.shown()?;
        let (index, steps) = (open.index, &lesson.steps);
        let whose = match (&open.visit, self.place_in_course()) {
            (Some(mark), _) => format!("The run of {}, step", mark.name),
            (_, Some(place)) => format!("Lesson {}, step", place + 1),
            _ if keeping.is_none() => "Preview, step".into(),
            _ => "Step".into(),
        };
        let is_locked = open.task.free.is_some() && open.visit.is_none();
        let (free, locked): (Vec<_>, Vec<_>) =
            freedoms().into_iter().filter(|_| is_locked).partition(|choice| open.task.frees(choice.name));
        let mut labels: Vec<String> = free.iter().map(|choice| format!("“{}”", choice.label)).collect();
        if labels.is_empty() || !open.task.goal.0.contains_key(GoalKey::Epoch.name()) {
            labels.push("the epoch".into());
        }
        let can_hand_in = lesson.has_tasks() && open.visit.is_none();
        let answer = open.visit.as_ref().map_or(&progress.attempts[index].answer, |mark| &mark.answer);
        Some(LessonControls {
            title: lesson.title.clone(),
            place: format!("{whose} {} of {}", index + 1, steps.len()),
            is_first: index == 0,
            next: match self.next() {
                _ if index + 1 < steps.len() => Some("Next"),
                Some(_) => Some("Next lesson"),
                None => (!can_hand_in).then_some("Finish"),
            },
            locked: locked.iter().map(|choice| choice.name).collect(),
            freedom: is_locked.then(|| format!("You may change {}.", words::listed(&labels))),
            answer: (!steps[index].question.is_empty()).then(|| answer.clone()),
            has_goal: !open.task.goal.is_empty(),
            can_hand_in,
            is_visit: open.visit.is_some(),
        })
    }
}

impl App {
    /// Of the lesson that is taken. A step with a goal comes back as the student left it.
    pub(super) fn show_step(&mut self, step: &str) -> Result<()> {
        self.note_attempt();
        let Some(taken) = &mut self.lessons.taken else { return Ok(()) };
        let index = number(&taken.lesson, step)?;
        taken.progress.step = index;
        let run = taken.progress.attempts[index].run.clone();
        self.set_up_step(index, &run, None)
    }

    /// `run` is a link that takes the place of the step's own run, unless it is empty.
    pub(super) fn set_up_step(&mut self, index: usize, run: &str, visit: Option<Mark>) -> Result<()> {
        let Some(Taken { lesson, .. }) = &self.lessons.taken else { return Ok(()) };
        let (mut experiment, task, prose) =
            (lesson.experiment(index)?, lesson.task(index)?, lesson.steps[index].prose()?);
        let own = Some(run).filter(|run| !run.is_empty()).and_then(|run| lesson.read_link(run).ok());
        // The teacher may have locked more since the run was made.
        let is_allowed = |own: &Experiment| {
            visit.is_some() || task.free.is_none() || task.broken_lock(&own.recipe).is_none()
        };
        if let Some(Experiment { recipe, epoch, .. }) = own.filter(is_allowed) {
            (experiment.recipe, experiment.epoch) = (recipe, epoch);
        }
        let (mut workspace, recipe) = (Workspace::default(), experiment.recipe.clone());
        workspace.open(experiment, self.navigation.new_identity());
        workspace.lab.forget_history();
        workspace.saving = Saving::of_step(workspace.intent(), recipe);
        let (left, measuring) = (self.switch_to(workspace), Measuring::default());
        let home = self.lessons.open.take().map_or(left, |open| open.home);
        self.lessons.open =
            Some(OpenStep { index, home, task, measuring, visit, prose: prose.into(), set_up: None });
        self.note_done();
        Ok(())
    }

    pub(crate) fn leave_lesson(&mut self) {
        self.note_attempt();
        if let Some(open) = self.lessons.open.take() {
            self.switch_to(open.home);
        }
    }

    fn switch_to(&mut self, mut workspace: Workspace) -> Workspace {
        self.leave_experiment();
        workspace.view.theme = self.workspace.view.theme;
        std::mem::replace(&mut self.workspace, workspace)
    }
}
