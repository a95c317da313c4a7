//! What the user may say about a file. Whatever they leave out is guessed.

use crate::dialect::Separator;
use crate::number::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::data::table::MOST_INPUTS;
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Error, Result, choices};

pub const MOST_COLUMNS: usize = 4096;

choices! {
    TaskKind {
        Classes = "classes" "Classes",
        Regression = "regression" "A number (regression)",
    }
}

choices! {
    LineRole {
        Header = "header" "header",
        First = "first" "first row",
        Row = "row" "row",
        Last = "last" "last row",
        Skipped = "skipped" "skipped",
    }
}

/// A column or a sheet, by its index from 0 or by its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum ColumnName {
    Index(usize),
    Header(String),
}

/// How the file is cut into cells, and how they are read. Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub sheet: Option<ColumnName>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    pub header: Option<bool>,
    pub header_line: Option<usize>,
    pub first_line: Option<usize>,
    pub last_line: Option<usize>,
    /// Lines that are rows whatever they look like, and lines that are not.
    pub keep_lines: Vec<usize>,
    pub skip_lines: Vec<usize>,
    /// The columns that are read as numbers, and as categories.
    pub numbers: Vec<ColumnName>,
    pub categories: Vec<ColumnName>,
    /// The columns in which letter case matters, and in which `NA` is a word like any other.
    pub match_case: Vec<ColumnName>,
    pub keep_na: Vec<ColumnName>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "TableOptions")]
pub struct Options {
    pub label: Option<ColumnName>,
    pub features: Option<Vec<ColumnName>>,
    pub task: Option<TaskKind>,
    /// The width and the height of the pictures whose pixels the features are.
    pub picture: Option<[usize; 2]>,
    #[serde(flatten)]
    pub form: Form,
}

impl Options {
    pub fn new(given: &Value) -> Result<Self> {
        const NAME: Range = Range::Either { of: &[Range::Text, Range::whole(0, 1_000_000)] };
        const NAMES: Range = Range::List { of: &NAME, min: 0, max: MOST_COLUMNS };
        const LINE: Range = Range::whole(1, 100_000_000);
        const LINES: Range = Range::List { of: &LINE, min: 0, max: 1000 };
        const RANGES: &[(&str, Range)] = &[
            ("label", Range::Optional { of: &NAME }),
            ("features", Range::Optional { of: &NAMES }),
            ("task", Range::Optional { of: &Range::Choice { of: TaskKind::CHOICES } }),
            (
                "picture",
                Range::Optional {
                    of: &Range::List { of: &Range::whole(2, MOST_INPUTS / 2), min: 2, max: 2 },
                },
            ),
            ("sheet", Range::Optional { of: &NAME }),
            ("separator", Range::Optional { of: &Range::Choice { of: Separator::CHOICES } }),
            ("decimal", Range::Optional { of: &Range::Choice { of: Decimal::CHOICES } }),
            ("header", Range::Optional { of: &Range::Flag }),
            ("headerLine", Range::Optional { of: &LINE }),
            ("firstLine", Range::Optional { of: &LINE }),
            ("lastLine", Range::Optional { of: &LINE }),
            ("keepLines", LINES),
            ("skipLines", LINES),
            ("numbers", NAMES),
            ("categories", NAMES),
            ("matchCase", NAMES),
            ("keepNa", NAMES),
        ];
        options::merge(&Self::default(), given, "table option", options::listed(RANGES))
    }
}

impl Form {
    /// Gives a line a role, and moves whatever stands in its way. `found` is the form in force.
    pub fn give_role(&mut self, line: usize, role: LineRole, found: &Self) {
        let is_above = Some(line) < found.first_line;
        let is_below = self.last_line.is_some_and(|last| line > last);
        [&mut self.keep_lines, &mut self.skip_lines]
            .into_iter()
            .for_each(|all| all.retain(|&other| other != line));
        self.last_line.take_if(|last| *last < line && role != LineRole::Skipped);
        match role {
            LineRole::Header => (self.header, self.header_line, self.first_line) = (None, Some(line), None),
            LineRole::Skipped if found.header_line == Some(line) => {
                (self.header, self.header_line, self.first_line) = (Some(false), None, found.first_line);
            }
            LineRole::Skipped => self.skip_lines.push(line),
            LineRole::First | LineRole::Row | LineRole::Last => {
                self.keep_lines.push(line);
                if role == LineRole::First || is_above {
                    self.header_line = found.header_line.filter(|&header| header < line);
                    (self.header, self.first_line) = (Some(self.header_line.is_some()), Some(line));
                }
                if role == LineRole::Last || is_below {
                    self.last_line = Some(line);
                }
            }
        }
    }
}

impl ColumnName {
    /// Its index among `names`, which are those of each `noun`. `key` is the option that holds it.
    pub fn find(&self, key: &str, noun: &str, names: &[String]) -> Result<usize> {
        let found = match self {
            Self::Index(index) => Some(*index).filter(|&index| index < names.len()),
            Self::Header(header) => {
                let loosely =
                    || names.iter().position(|name| name.to_lowercase() == header.trim().to_lowercase());
                names.iter().position(|name| name == header).or_else(loosely)
            }
        };
        found.ok_or_else(|| {
            Error(match self {
                Self::Index(index) => {
                    format!(
                        "{key} names {noun} {index}, but the {noun}s run from 0 to {}.",
                        names.len().max(1) - 1
                    )
                }
                Self::Header(header) => format!(
                    "{key} names \"{header}\", which is no {noun}. The {noun}s are {}.",
                    names[..names.len().min(30)].join(", ")
                ),
            })
        })
    }
}

/// The indices of the columns that an option lists.
pub fn find_all(key: &str, wanted: &[ColumnName], names: &[String]) -> Result<Vec<usize>> {
    wanted.iter().map(|name| name.find(key, "column", names)).collect()
}
