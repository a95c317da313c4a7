//! Lessons. A step has a workspace of its own, which leaves the user's work and its undo history alone.

use crate::dialog::Dialog;
use crate::storage::Saving;
use crate::workspace::Workspace;
use crate::{App, Effect};
use serde::Serialize;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::{Error, Result};
use unspiral_document::comparison::architectures;
use unspiral_document::lesson::{self, Lesson};
use unspiral_document::link;
use unspiral_figure::draw_input::DrawInput;

pub const PREFIX: &str = "lesson=";

#[derive(Default)]
pub struct Lessons {
    /// They are fetched when they are first wanted.
    pub all: Option<Vec<Lesson>>,
    open: Option<OpenStep>,
}

struct OpenStep {
    lesson: usize,
    step: usize,
    /// The user's own work, which is set aside.
    home: Workspace,
    sentences: Rc<[String]>,
    /// The lab as the step set it up, which is what its sentences are about.
    set_up: Option<Rc<DrawInput>>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonControls {
    pub title: String,
    pub place: String,
    pub is_first: bool,
    /// What the button that leads on says.
    pub next: &'static str,
}

impl Lessons {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn home(&mut self) -> Option<&mut Workspace> {
        self.open.as_mut().map(|open| &mut open.home)
    }

    pub fn hash(&self, lesson: usize, step: usize) -> Option<String> {
        let lesson = self.all.as_ref()?.get(lesson).filter(|lesson| step < lesson.steps.len())?;
        Some(format!("{PREFIX}{}/{}", lesson.id, step + 1))
    }

    /// The next step, which may be the next lesson's first. After the last, there is none.
    pub fn next(&self) -> Option<String> {
        let &OpenStep { lesson, step, .. } = self.open.as_ref()?;
        self.hash(lesson, step + 1).or_else(|| self.hash(lesson + 1, 0))
    }

    pub fn previous(&self) -> Option<String> {
        let open = self.open.as_ref()?;
        self.hash(open.lesson, open.step.checked_sub(1)?)
    }

    pub fn narrate(&mut self, wanted: &mut DrawInput, has_arrived: bool) {
        let Some(open) = &mut self.open else { return };
        if open.set_up.is_none() && has_arrived {
            open.set_up = Some(Rc::new(wanted.clone()));
        }
        (wanted.sentences, wanted.set_up) = (open.sentences.clone(), open.set_up.clone());
    }

    pub fn controls(&self) -> Option<LessonControls> {
        let &OpenStep { lesson, step, .. } = self.open.as_ref()?;
        let Lesson { title, steps, .. } = &self.all.as_ref()?[lesson];
        Some(LessonControls {
            title: title.clone(),
            place: format!("Lesson {}, step {} of {}", lesson + 1, step + 1, steps.len()),
            is_first: step == 0,
            next: match self.next() {
                _ if step + 1 < steps.len() => "Next",
                Some(_) => "Next lesson",
                None => "Finish",
            },
        })
    }

    /// The lesson and the step that a hash names, counted from 0.
    fn find(&self, hash: &str) -> Result<(usize, usize)> {
        let (all, name) = (
            self.all.as_deref().unwrap_or_default(),
            hash[PREFIX.len()..].replace("%2F", "/").replace("%2f", "/"),
        );
        let (id, number) = name.split_once('/').unwrap_or((&name, "1"));
        let lesson = all.iter().position(|lesson| lesson.id == id).ok_or_else(|| {
            let ids: Vec<&str> = all.iter().map(|lesson| &lesson.id[..]).collect();
            Error(format!("There is no lesson \"{id}\". The lessons are {}.", ids.join(", ")))
        })?;
        let steps = all[lesson].steps.len();
        let step = number.parse::<usize>().ok().filter(|step| (1..=steps).contains(step));
        Ok((
            lesson,
            step.ok_or(Error(format!("The lesson \"{id}\" has the steps 1 to {steps}, not {number}.")))? - 1,
        ))
    }
}

impl App {
    /// Gives true if they are here already.
    pub(crate) fn fetch_lessons(&mut self) -> bool {
        self.effects.extend(self.lessons.all.is_none().then_some(Effect::FetchLessons));
        self.lessons.all.is_some()
    }

    pub(crate) fn take_lessons(&mut self, text: std::result::Result<String, String>) -> Result<()> {
        let wanted = self.navigation.take_awaited_lesson();
        let outcome = text.map_err(Error).and_then(|text| lesson::read(&text));
        self.dialog.take_if(|dialog| outcome.is_err() && matches!(dialog, Dialog::Lessons));
        let shown = outcome.and_then(|all| {
            self.lessons.all = Some(all);
            wanted.map_or(Ok(()), |hash| self.show_step(&hash))
        });
        self.fall_back_on_error(shown)
    }

    pub(crate) fn show_step(&mut self, hash: &str) -> Result<()> {
        let (lesson, step) = self.lessons.find(hash)?;
        let given = &self.lessons.all.as_deref().unwrap_or_default()[lesson].steps[step];
        let (mut experiment, _) = link::read(&given.link)?;
        if let Some(comparison) = &given.compare {
            let options = &mut experiment.comparison.options;
            *options = options.with(&architectures(&comparison.architectures))?;
            options.compare = Some(comparison.tab);
        }
        let sentences = [given.text.clone(), format!("Try: {}", given.invitation)].into();
        let (mut workspace, recipe) = (Workspace::default(), experiment.recipe.clone());
        experiment.view.enlarged = given.look.or(experiment.view.enlarged);
        workspace.open(experiment, self.navigation.new_identity());
        workspace.lab.forget_history();
        workspace.saving = Saving::of_step(workspace.intent(), recipe);
        let left = self.switch_to(workspace);
        let home = self.lessons.open.take().map_or(left, |open| open.home);
        self.lessons.open = Some(OpenStep { lesson, step, home, sentences, set_up: None });
        Ok(())
    }

    pub(crate) fn leave_lesson(&mut self) {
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
