//! Loss and accuracy, on the training and the test points.

use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::words;
use unspiral_core::training::evaluate::Scores;

pub async fn write(shown: &DrawInput) -> TextPanel {
    TextPanel { tables: vec![table(shown, shown.snapshot.scores().await)], ..TextPanel::default() }
}

pub fn table(shown: &DrawInput, scores: Scores) -> TextTable {
    let head = shown.network().head;
    let rows = [("train", Some(scores.train)), ("test", scores.test)].map(|(name, score)| match score {
        Some(score) => vec![name.into(), words::number(score.loss, 3), words::accuracy(head, score.accuracy)],
        None => vec![name.into(), "–".into(), "–".into()],
    });
    TextTable::new(&["", "loss", words::accuracy_name(head)], rows.into())
}
