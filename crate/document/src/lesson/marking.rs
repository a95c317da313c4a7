//! Replays a hand-in, and holds it to the teacher's own copy of the lesson.

use super::Lesson;
use super::goal::{self, Figures};
use super::hand_in::{Attempt, HandIn};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use unspiral_core::lab::{Lab, Status};
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_core::{Error, Result, ensure};

/// One step of one hand-in, or a whole link that cannot be marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// The links count from 1, as the steps do.
    pub link: usize,
    pub name: String,
    pub step: Option<usize>,
    /// Null for a step that only asks a question.
    pub passed: Option<bool>,
    pub reason: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub figures: Figures,
    pub answer: String,
    /// The other links with the same run at this step.
    pub same_as: Vec<usize>,
    /// The part of the run's address after `#`, if it can be opened.
    pub run: String,
    /// Of the weights that it ends with.
    pub checksum: Option<String>,
}

/// `number` is the link's.
pub fn mark(lessons: &[Lesson], link: &str, number: usize) -> Vec<Mark> {
    let blank = Mark { link: number, passed: Some(false), figures: goal::figures(None), ..Mark::default() };
    let HandIn { lesson: id, name, steps } = match HandIn::read(link) {
        Ok(hand_in) => hand_in,
        Err(Error(reason)) => return vec![Mark { reason, ..blank }],
    };
    let blank = Mark { name: name.chars().take(200).collect(), ..blank };
    let Some(lesson) = lessons.iter().find(|lesson| lesson.id == id) else {
        let id: String = id.chars().take(100).collect();
        return vec![Mark { reason: format!("It is for another lesson, \"{id}\"."), ..blank }];
    };
    let marks = lesson.steps.iter().enumerate().filter_map(|(index, step)| {
        let Attempt { run, answer } = steps.get(index).cloned().unwrap_or_default();
        let mut mark = Mark { step: Some(index + 1), answer, ..blank.clone() };
        if step.goal.is_empty() {
            return (!step.question.is_empty()).then_some(Mark { passed: None, ..mark });
        }
        mark.reason = replay(lesson, index, run, &mut mark).err().map(|error| error.0).unwrap_or_default();
        Some(Mark { passed: Some(mark.reason.is_empty()), ..mark })
    });
    marks.collect()
}

/// Fills in what is measured, and gives the reason for a miss.
fn replay(lesson: &Lesson, step: usize, run: String, mark: &mut Mark) -> Result<()> {
    ensure!(!run.is_empty(), "No run was handed in for this step.");
    let (task, experiment, mut lab) =
        (lesson.task(step)?, lesson.read_link(&run)?, Lab::new(Settings::default()));
    mark.run = run;
    task.check_locks(&experiment.recipe)?;
    lab.open(experiment.recipe, experiment.epoch);
    lab.finish_preparing();
    task.check_length(lab.run(), experiment.epoch)?;
    while !lab.advance() {}
    let (status, weights): (Status, &[f32]) = (finish(lab.status()), &lab.run().state.network.parameters);
    mark.figures = goal::figures(Some(&status));
    mark.checksum = Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(weights))));
    let misses = task.goal.conditions(&mark.figures).into_iter().filter(|condition| !condition.is_met);
    let misses = misses.map(|miss| format!("{} is {}, and must be {}.", miss.label, miss.value, miss.wanted));
    let reason = Vec::from_iter(misses).join(" ");
    ensure!(reason.is_empty(), "{reason}");
    Ok(())
}

/// Tells each mark which other links end with the very same weights.
pub fn find_twins(marks: &mut [Mark]) {
    let mut links = BTreeMap::<_, Vec<usize>>::new();
    for mark in marks.iter().filter(|mark| mark.checksum.is_some()) {
        links.entry((mark.step, mark.checksum.clone())).or_default().push(mark.link);
    }
    for mark in marks {
        let twins = links.get(&(mark.step, mark.checksum.clone())).into_iter().flatten();
        mark.same_as = twins.copied().filter(|&link| link != mark.link).collect();
    }
}
