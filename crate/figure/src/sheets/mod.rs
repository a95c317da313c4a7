//! The panels that are text: words and tables, which the page shows as HTML.

mod computation;
mod folding;
mod lesson;
mod parameters;
mod pointed;
mod scores;

pub use computation::step_names;
pub use lesson::check_figures;

use crate::subject::Subject;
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
            Self::Scores => scores::write(subject).await,
            Self::Parameters => parameters::write(subject).await,
            Self::Computation => computation::write(subject),
            Self::Folding => folding::write(subject).await,
            Self::Lesson => lesson::write(subject).await,
            Self::Pointed => pointed::write(subject).await,
        }
    }
}
