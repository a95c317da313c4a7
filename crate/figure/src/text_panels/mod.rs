//! The panels that are text: words and tables, which the page shows as HTML.

mod computation;
mod folding;
mod lesson;
mod parameters;
mod pointed;
mod scores;

use crate::draw_input::DrawInput;
use crate::prose::Piece;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::choices;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct TextPanel {
    pub heading: String,
    pub prose: Vec<Piece>,
    pub lines: Vec<String>,
    pub tables: Vec<TextTable>,
}

/// The first cell of each row names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct TextTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn new(header: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { header: header.iter().map(|&name| name.into()).collect(), rows }
    }
}

choices! {
    TextPanelId {
        Scores = "scores" "Scores",
        Parameters = "parameters" "Parameters",
        Computation = "computation" "Computation",
        Folding = "folding" "Folding",
        Lesson = "lesson" "Lesson",
        Pointed = "pointed" "Under the pointer",
    }
}

impl TextPanelId {
    pub async fn write(self, shown: &DrawInput) -> TextPanel {
        match self {
            Self::Scores => scores::write(shown).await,
            Self::Parameters => parameters::write(shown).await,
            Self::Computation => computation::write(shown),
            Self::Folding => folding::write(shown).await,
            Self::Lesson => lesson::write(shown).await,
            Self::Pointed => pointed::write(shown).await,
        }
    }
}
