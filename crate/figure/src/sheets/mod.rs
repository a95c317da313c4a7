//! The panels that are text: words and tables, which the page shows as HTML.

mod computation;
mod folding;
mod lesson;
mod parameters;
mod pointed;

pub use computation::step_names;
pub use lesson::check_figures;

use crate::subject::Subject;
use crate::words;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::choices;

#[derive(Debug, Default, Serialize, TS)]
pub struct Sheet {
    pub heading: String,
    pub lines: Vec<String>,
    pub tables: Vec<Table>,
}

/// The first cell of each row names it.
#[derive(Debug, Default, Serialize, TS)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { header: header.iter().map(|&name| name.into()).collect(), rows }
    }
}

choices! {
    Page {
        Scores = "scores" "Scores",
        Parameters = "parameters" "Parameters",
        Computation = "computation" "Computation",
        Folding = "folding" "Folding",
        Lesson = "lesson" "Lesson",
        Pointed = "pointed" "Under the pointer",
    }
}

impl Page {
    pub async fn write(self, subject: &Subject) -> Sheet {
        match self {
            Self::Scores => scores(subject).await,
            Self::Parameters => parameters::write(subject).await,
            Self::Computation if subject.data().count() == 0 => {
                Sheet { lines: vec!["There are no points yet.".into()], ..Sheet::default() }
            }
            Self::Computation => computation::write(subject),
            Self::Folding => folding::write(subject).await,
            Self::Lesson => lesson::write(subject).await,
            Self::Pointed => pointed::write(subject).await,
        }
    }
}

async fn scores(subject: &Subject) -> Sheet {
    let scores = subject.snapshot.scores().await;
    Sheet { tables: vec![scores_table(subject, scores)], ..Sheet::default() }
}

fn scores_table(subject: &Subject, scores: unspiral_core::evaluate::Scores) -> Table {
    let head = subject.network().head;
    let rows = [("train", Some(scores.train)), ("test", scores.test)].map(|(name, score)| match score {
        Some(score) => vec![name.into(), words::number(score.loss, 3), words::accuracy(head, score.accuracy)],
        None => vec![name.into(), "–".into(), "–".into()],
    });
    Table::new(&["", "loss", words::accuracy_name(head)], rows.into())
}
