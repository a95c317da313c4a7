//! Marking: workers replay the hand-ins, and the rows are shown as they come.

use super::address::{hash, name_in_file};
use super::hand_out::file_name;
use super::progress::{Progress, Taken};
use crate::navigation::GoAction;
use crate::pool::Pool;
use crate::script::Answer;
use crate::tasks::{Task, TaskState};
use crate::wire::Bytes;
use crate::worker::Request;
use crate::{App, Effect};
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::support::options::quote;
use unspiral_core::{Error, Result, ensure};
use unspiral_document::lesson::Lesson;
use unspiral_document::lesson::goal::GoalKey;
use unspiral_document::lesson::hand_in::links_in;
use unspiral_document::lesson::marking::{Mark, find_twins};
use unspiral_document::spreadsheet;
use unspiral_figure::words::{self, counted};

const MOST_LINKS: usize = 2000;

pub struct MarkingPool {
    pool: Pool,
    lessons: Vec<Lesson>,
    links: Vec<String>,
    /// Each link's rows, once it has been marked.
    results: Vec<Option<Vec<Mark>>>,
}

/// What the teacher has marked last.
pub struct Marking {
    lesson: Rc<Lesson>,
    marks: Vec<Mark>,
    /// How many links have been marked, and how many there are.
    counts: [usize; 2],
    problem: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MarkControls {
    pub title: String,
    pub summary: String,
    /// While the workers are at it.
    pub share: Option<f64>,
    pub rows: Vec<MarkRow>,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MarkRow {
    /// The link's number, the name, the step, the result, the figures or the reason, and the answer.
    pub cells: [String; 6],
    pub has_failed: bool,
    pub can_open: bool,
}

impl MarkingPool {
    fn marks(&self) -> Vec<Mark> {
        let mut marks: Vec<Mark> = self.results.iter().flatten().flatten().cloned().collect();
        find_twins(&mut marks);
        marks
    }

    fn hand_out(&mut self, task: u32, effects: &mut Vec<Effect>) {
        let Self { pool, lessons, links, .. } = self;
        pool.hand_out(task, effects, |index, is_first| Request::Mark {
            lessons: is_first.then(|| lessons.clone()),
            link: links[index].clone(),
            number: index + 1,
        });
    }
}

impl App {
    pub(super) fn mark_text(&mut self, text: &str) -> Result<()> {
        let (lesson, links) = (self.lesson_in_hand()?, links_in(text));
        self.tasks.find(is_shown_marking).into_iter().for_each(|task| _ = self.end(task));
        let counts = [0, links.len()];
        let started = match links.len() {
            0 => Err(Error("There is no link in this text.".into())),
            _ => self.start_marking(vec![Lesson::clone(&lesson)], links, None),
        };
        let problem = started.err().map(|error| error.0);
        self.lessons.marking = Some(Marking { lesson, marks: vec![], counts, problem });
        Ok(())
    }

    /// A script gives a text, or a list in which each item is one link.
    pub(crate) fn mark_for_script(&mut self, lessons: Vec<Lesson>, links: &Value, call: u32) -> Result<()> {
        let links = match links {
            Value::String(text) => links_in(text),
            Value::Array(items) => {
                items.iter().map(|item| item.as_str().unwrap_or_default().into()).collect()
            }
            other => {
                return Err(Error(format!("links must be a list of links or a text, not {}.", quote(other))));
            }
        };
        if links.is_empty() {
            self.answer(Some(call), Answer::Marks(vec![]));
            return Ok(());
        }
        self.start_marking(lessons, links, Some(call))
    }

    fn start_marking(&mut self, lessons: Vec<Lesson>, links: Vec<String>, caller: Option<u32>) -> Result<()> {
        ensure!(
            links.len() <= MOST_LINKS,
            "There are {} links; up to 2,000 can be marked at once.",
            words::count(links.len())
        );
        ensure!(
            lessons.iter().any(Lesson::has_tasks),
            "This lesson has no goal and no question, so there is nothing to mark."
        );
        let pool = Pool::new(0..links.len(), self.system.cores);
        let marking = MarkingPool { pool, lessons, results: vec![None; links.len()], links };
        let task = self.tasks.add(TaskState::Marking(marking), caller);
        if let Some(TaskState::Marking(marking)) = self.tasks.state(task) {
            marking.hand_out(task, &mut self.effects);
        }
        Ok(())
    }

    pub(crate) fn take_marks(&mut self, id: u32, worker: usize, record: Result<Vec<u8>>) -> Result<()> {
        let Some(Task { state: TaskState::Marking(marking), caller, .. }) = self.tasks.running.get_mut(&id)
        else {
            return Ok(());
        };
        let outcome = marking.pool.take(worker, record, &mut marking.results);
        marking.hand_out(id, &mut self.effects);
        let (caller, left) = (*caller, marking.pool.jobs_left());
        let failure = outcome
            .err()
            .filter(|_| marking.pool.has_failed())
            .map(|cause| format!("The marking stopped: {cause}"));
        if let (None, Some(shown)) = (caller, &mut self.lessons.marking) {
            (shown.marks, shown.counts[0], shown.problem) =
                (marking.marks(), shown.counts[1] - left, failure.clone());
        } else if left == 0 {
            let marks = marking.marks().into_iter().filter(|mark| mark.passed.is_some()).collect();
            self.answer(caller, Answer::Marks(marks));
        }
        if left == 0 || failure.is_some() {
            self.end(id);
        }
        failure.filter(|_| caller.is_some()).map_or(Ok(()), |cause| Err(Error(cause)))
    }

    /// Shows a row's run in its step.
    pub(super) fn open_mark(&mut self, row: usize) -> Result<()> {
        let Some(Marking { lesson, marks, .. }) = &self.lessons.marking else { return Ok(()) };
        let Some(mark @ Mark { step: Some(step), .. }) = marks.get(row).cloned() else { return Ok(()) };
        if !self.lessons.is_open() {
            let (lesson, address) = (lesson.clone(), name_in_file(lesson));
            self.take_lesson(Taken::new(lesson, address.clone(), Progress::default(), None));
            self.navigate(GoAction::Link(hash(&address, step - 1)))?;
        }
        self.close_dialog();
        self.note_attempt();
        self.set_up_step(step - 1, &mark.run.clone(), Some(mark))
    }

    pub(super) fn save_marks(&mut self) {
        let Some(Marking { lesson, marks, .. }) = &self.lessons.marking else { return };
        self.effects.push(Effect::Save {
            name: file_name(lesson) + "-marks.csv",
            bytes: Bytes(spreadsheet::marks(marks)),
        });
    }

    /// Marks that were made by another lesson, or by an earlier form of this one, are dropped.
    pub(crate) fn prepare_marking(&mut self) -> Result<()> {
        let lesson = self.lesson_in_hand()?;
        let is_same = |other: &Lesson| (&other.id, &other.steps) == (&lesson.id, &lesson.steps);
        if !self.lessons.marking.as_ref().is_some_and(|marking| is_same(&marking.lesson)) {
            self.tasks.find(is_shown_marking).into_iter().for_each(|task| _ = self.end(task));
            self.lessons.marking = Some(Marking { lesson, marks: vec![], counts: [0; 2], problem: None });
        }
        Ok(())
    }

    pub(crate) fn mark_controls(&self) -> Option<MarkControls> {
        let Marking { lesson, marks, counts: [done, all], problem } = self.lessons.marking.as_ref()?;
        let with = |passed| marks.iter().filter(|mark| mark.passed == Some(passed)).count();
        Some(MarkControls {
            title: lesson.title.clone(),
            summary: match done {
                0 => String::new(),
                _ => format!(
                    "{done} of {} marked, with {} passed and {} not passed.",
                    counted(*all, "link"),
                    counted(with(true), "row"),
                    with(false)
                ),
            },
            share: (!self.tasks.find(is_shown_marking).is_empty()).then(|| *done as f64 / *all as f64),
            rows: marks.iter().map(|mark| row(lesson, mark, marks)).collect(),
            problem: problem.clone(),
        })
    }
}

fn row(lesson: &Lesson, mark: &Mark, all: &[Mark]) -> MarkRow {
    let goal = mark.step.map(|step| &lesson.steps[step - 1].goal);
    let figures = GoalKey::ALL.iter().filter(|key| goal.is_some_and(|goal| goal.0.contains_key(key.name())));
    let figures = figures
        .filter_map(|key| Some(format!("{} {}.", key.label(), key.spell((*mark.figures.get(key.name())?)?))));
    let mut notes = if mark.reason.is_empty() { Vec::from_iter(figures) } else { vec![mark.reason.clone()] };
    if !mark.same_as.is_empty() {
        // The name shows whether it is another student, or one link that was pasted twice.
        let name = |link| &all[all.partition_point(|other| other.link < link)].name;
        let mut others: Vec<String> =
            mark.same_as.iter().take(5).map(|&link| format!("link {link} ({})", name(link))).collect();
        others.extend((mark.same_as.len() > 5).then(|| format!("{} more", mark.same_as.len() - 5)));
        notes.push(format!("The same run as {}.", words::listed(&others)));
    }
    let result = mark.passed.map_or("", |passed| if passed { "✓ Passed" } else { "✗ Not passed" });
    let step = mark.step.map(|step| step.to_string()).unwrap_or_default();
    MarkRow {
        cells: [
            mark.link.to_string(),
            mark.name.clone(),
            step,
            result.into(),
            notes.join(" "),
            mark.answer.clone(),
        ],
        has_failed: mark.passed == Some(false),
        can_open: !mark.run.is_empty(),
    }
}

fn is_shown_marking(task: &Task) -> bool {
    matches!(task.state, TaskState::Marking(_)) && task.caller.is_none()
}
