//! What the user may say about a file. Whatever they leave out is guessed.

use crate::dialect::Separator;
use crate::number::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Result, choices};

choices! {
    TaskKind {
        Classes = "classes" "Classes",
        Regression = "regression" "A number (regression)",
    }
}

/// A column, by its index from 0 or by its header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum ColumnName {
    Index(usize),
    Header(String),
}

/// How the text is cut into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Form {
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    pub header: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TableOptions")]
pub struct Options {
    pub label: Option<ColumnName>,
    pub features: Option<Vec<ColumnName>>,
    pub task: Option<TaskKind>,
    #[serde(flatten)]
    pub form: Form,
}

impl Options {
    pub fn new(given: &Value) -> Result<Self> {
        const NAME: Range = Range::Either { of: &[Range::Text, Range::whole(0, 1_000_000)] };
        const RANGES: &[(&str, Range)] = &[
            ("label", Range::Optional { of: &NAME }),
            (
                "features",
                Range::Optional { of: &Range::List { of: &NAME, min: 0, max: crate::grid::MOST_COLUMNS } },
            ),
            ("task", Range::Optional { of: &Range::Choice { of: TaskKind::CHOICES } }),
            ("separator", Range::Optional { of: &Range::Choice { of: Separator::CHOICES } }),
            ("decimal", Range::Optional { of: &Range::Choice { of: Decimal::CHOICES } }),
            ("header", Range::Optional { of: &Range::Flag }),
        ];
        options::merge(&Self::default(), given, "table option", options::listed(RANGES))
    }
}
