//! A student at a task: the locks, the answers, and the link to hand in.

use super::step::OpenStep;
use crate::App;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;
use unspiral_core::lab::Bookmark;
use unspiral_core::{Error, Result, ensure};
use unspiral_document::lesson::hand_in::{Attempt, HandIn};
use unspiral_document::{Experiment, link};

const LONGEST_ANSWER: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HandInControls {
    pub name: String,
    /// A line on each step with a task, and whether it is done.
    pub steps: Vec<(String, bool)>,
    /// The part of the address after `#`.
    pub link: Option<String>,
    pub problem: Option<String>,
}

impl App {
    fn open_task(&self) -> Option<&OpenStep> {
        self.lessons.open.as_ref().filter(|open| open.visit.is_none())
    }

    /// Where to go back to, if the step has locks.
    pub(crate) fn bookmark(&self) -> Option<(u32, Bookmark)> {
        self.open_task()?.task.free.as_ref()?;
        Some((self.workspace.identity, self.workspace.lab.bookmark()))
    }

    /// Takes back whatever has broken a lock since the bookmark was made, however it got past the controls.
    pub(crate) fn enforce_locks(&mut self, bookmark: Option<(u32, Bookmark)>) -> Result<()> {
        let lab = &self.workspace.lab;
        let changed = bookmark
            .filter(|(identity, mark)| *identity == self.workspace.identity && mark.revision != lab.revision);
        let Some((_, bookmark)) = changed else { return Ok(()) };
        let Some(broken) = self.open_task().and_then(|open| open.task.broken_lock(&lab.recipe())) else {
            return Ok(());
        };
        self.workspace.lab.go_back(bookmark);
        Err(Error(format!("This step does not let you change {broken}.")))
    }

    /// Refuses a file that would replace the data or the weights of a locked step.
    pub(crate) fn refuse_if_locked(&self) -> Result<()> {
        ensure!(
            self.bookmark().is_none(),
            "This step keeps its own data and network. Leave the lesson to open a file."
        );
        Ok(())
    }

    /// Takes the run that is shown as the student's attempt at the step.
    pub(crate) fn note_attempt(&mut self) {
        let Some(OpenStep { index, measuring, .. }) =
            self.open_task().filter(|open| !open.task.goal.is_empty())
        else {
            return;
        };
        let (lab, index) = (&self.workspace.lab, *index);
        let experiment =
            Experiment { recipe: lab.recipe(), epoch: lab.destination(), ..Experiment::default() };
        let is_met = measuring.is_met(&lab.snapshot()).filter(|_| lab.seeking().is_none());
        let Some(taken) = &mut self.lessons.taken else { return };
        // A run that no link can hold is not handed in.
        let has_own_table =
            experiment.recipe.source.table != taken.lesson.table.as_ref().map(|table| table.0.clone());
        let run =
            if has_own_table { link::write(&experiment, None) } else { link::write_for_lesson(&experiment) };
        let (run, progress) = (run.unwrap_or_default(), &taken.progress);
        let is_same = progress.attempts[index].run == run;
        let is_met = !run.is_empty() && is_met.unwrap_or(is_same && progress.met[index]);
        if !is_same || progress.met[index] != is_met {
            let progress = taken.change();
            (progress.attempts[index].run, progress.met[index]) = (run, is_met);
            self.note_done();
        }
    }

    /// A lesson of the course is done at its last step, once its goals are met.
    pub(super) fn note_done(&mut self) {
        let Some((taken, open)) = self.lessons.shown().filter(|_| self.lessons.place_in_course().is_some())
        else {
            return;
        };
        let mut steps = taken.lesson.steps.iter().zip(&taken.progress.met);
        let is_done = open.index + 1 == taken.lesson.steps.len()
            && steps.all(|(step, &met)| met || step.goal.is_empty());
        if is_done && !self.preferences.done.contains(&taken.name) {
            let done = [&self.preferences.done[..], std::slice::from_ref(&taken.name)].concat();
            _ = self.remember(&json!({ "done": done }));
        }
    }

    pub(super) fn note_answer(&mut self, text: String) {
        if let Some((index, taken)) = self.open_task().map(|open| open.index).zip(self.lessons.taken.as_mut())
        {
            taken.change().attempts[index].answer = text.chars().take(LONGEST_ANSWER).collect();
        }
    }

    pub(super) fn note_name(&mut self, name: String) {
        self.lessons.taken.iter_mut().for_each(|taken| taken.change().name.clone_from(&name));
    }

    pub(super) fn start_over(&mut self) -> Result<()> {
        let Some((taken, open)) = self.lessons.shown() else { return Ok(()) };
        let Experiment { recipe, epoch, .. } = taken.lesson.experiment(open.index)?;
        self.workspace.lab.open(recipe, epoch);
        Ok(())
    }

    /// The part of the address after `#`.
    pub(crate) fn hand_in(&self, name: &str) -> Result<String> {
        let (taken, _) = self.lessons.shown().ok_or(Error("No lesson is open.".into()))?;
        ensure!(
            taken.lesson.has_tasks(),
            "This lesson has no goal and no question, so there is nothing to hand in."
        );
        HandIn {
            lesson: taken.lesson.id.clone(),
            name: name.trim().into(),
            steps: taken.progress.attempts.clone(),
        }
        .write()
    }

    pub(crate) fn hand_in_controls(&self) -> Option<HandInControls> {
        let (taken, _) = self.lessons.shown()?;
        let lines = taken.lesson.steps.iter().enumerate().flat_map(|(index, step)| {
            let (Attempt { run, answer }, is_met) =
                (&taken.progress.attempts[index], taken.progress.met[index]);
            let goal = match is_met {
                true => "your run reaches the goal",
                false if run.is_empty() => "there is no run yet",
                false => "your run does not reach the goal",
            };
            let is_answered = !answer.trim().is_empty();
            let answer = if is_answered { "the question is answered" } else { "there is no answer yet" };
            let lines = [
                (!step.goal.is_empty()).then_some((goal, is_met)),
                (!step.question.is_empty()).then_some((answer, is_answered)),
            ];
            lines
                .into_iter()
                .flatten()
                .map(move |(text, is_done)| (format!("Step {}: {text}.", index + 1), is_done))
        });
        let (name, link) = (taken.progress.name.clone(), self.hand_in(&taken.progress.name));
        let problem = link.as_ref().err().filter(|_| !name.trim().is_empty()).map(|error| error.0.clone());
        Some(HandInControls { steps: lines.collect(), link: link.ok(), problem, name })
    }
}
