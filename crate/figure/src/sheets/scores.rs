//! Loss and accuracy, on the training and the test points.

use super::{Sheet, Table};
use crate::subject::Subject;
use crate::words;
use unspiral_core::evaluate::Scores;

pub async fn write(subject: &Subject) -> Sheet {
    Sheet { tables: vec![table(subject, subject.snapshot.scores().await)], ..Sheet::default() }
}

pub fn table(subject: &Subject, scores: Scores) -> Table {
    let head = subject.network().head;
    let rows = [("train", Some(scores.train)), ("test", scores.test)].map(|(name, score)| match score {
        Some(score) => vec![name.into(), words::number(score.loss, 3), words::accuracy(head, score.accuracy)],
        None => vec![name.into(), "–".into(), "–".into()],
    });
    Table::new(&["", "loss", words::accuracy_name(head)], rows.into())
}
