//! A lesson on its way to students: as a link, as a file, or inside the single page.

use super::address::hash;
use super::editor::uses_table;
use crate::wire::Bytes;
use crate::{App, Effect};
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_document::lesson::Lesson;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HandOutControls {
    /// The part of the address after `#`, or why there is none.
    pub link: Option<String>,
    pub problem: Option<String>,
}

impl App {
    /// A table that no step uses any more stays at home.
    fn lesson_to_hand_out(&self) -> Result<Lesson> {
        let mut lesson = Lesson::clone(&*self.lesson_in_hand()?);
        if !(0..lesson.steps.len()).any(|step| uses_table(&lesson, step)) {
            lesson.table = None;
        }
        Ok(lesson)
    }

    pub(crate) fn hand_out_controls(&self) -> Result<HandOutControls> {
        let link = self.lesson_to_hand_out()?.packed().map(|packed| hash(&format!("~{packed}"), 0));
        Ok(HandOutControls { problem: link.as_ref().err().map(|error| error.0.clone()), link: link.ok() })
    }

    pub(super) fn hand_out(&mut self, as_page: bool) -> Result<()> {
        let lesson = self.lesson_to_hand_out()?;
        let (name, bytes) = (file_name(&lesson), Bytes(lesson.file()));
        self.effects.push(match as_page {
            true => Effect::SavePage { name: name + ".html", lesson: bytes },
            false => Effect::Save { name: name + ".json", bytes },
        });
        Ok(())
    }
}

/// A name for the lesson's files, without an extension.
pub fn file_name(Lesson { id, title, .. }: &Lesson) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).take(8);
    Some(Vec::from_iter(words).join("-").to_lowercase()).filter(|name| !name.is_empty()).unwrap_or(id.clone())
}
