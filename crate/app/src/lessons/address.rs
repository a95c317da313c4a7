//! The address of a lesson's step.
//!
//! `lesson=NAME/STEP` names a built-in lesson by its id. After `~` comes a whole lesson, packed. After `@` comes the
//! key of one that was opened from a file, which a reload finds in the store.

use super::progress::key_of;
use unspiral_core::{Error, Result};
use unspiral_document::lesson::Lesson;

pub const PREFIX: &str = "lesson=";

pub fn hash(name: &str, step: usize) -> String {
    format!("{PREFIX}{name}/{}", step + 1)
}

pub fn name_in_file(lesson: &Lesson) -> String {
    format!("@{}", key_of(lesson))
}

/// The index of the step that an address counts from 1.
pub fn number(lesson: &Lesson, text: &str) -> Result<usize> {
    let (id, steps) = (&lesson.id, lesson.steps.len());
    let step = text.parse::<usize>().ok().filter(|step| (1..=steps).contains(step));
    Ok(step.ok_or(Error(format!("The lesson \"{id}\" has the steps 1 to {steps}, not {text}.")))? - 1)
}
