//! A file that has been read, and what the user's choices make of it.

use crate::grid::Grid;
use crate::guess;
use crate::number::{self, Decimal};
use crate::options::{ColumnName, Form, Options, TaskKind};
use crate::profile::{Notation, Profile, Unfit};
use crate::text::line_at;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::support::counts::counted;
use unspiral_core::{Error, Result, ensure};

const SAMPLE_ROWS: usize = 4;

pub struct Reading {
    pub form: Form,
    text: Rc<str>,
    grid: Grid,
    decimal: Decimal,
    profiles: Vec<Profile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Preview {
    /// The choices in force, guessed or given. Columns are named by index.
    pub chosen: Options,
    pub columns: Vec<ColumnPreview>,
    pub notes: Vec<String>,
    /// Why these choices make no table.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ColumnPreview {
    pub name: String,
    /// What it is taken for.
    pub note: String,
    pub cells: Vec<String>,
}

struct Roles {
    label: usize,
    features: Vec<usize>,
    task: TaskKind,
}

impl Reading {
    pub fn new(text: Rc<str>, form: Form) -> Result<Self> {
        let grid = Grid::read(&text, form)?;
        let proven: Vec<Option<Decimal>> =
            grid.columns.iter().map(|cells| cells.iter().find_map(number::evidence)).collect();
        let mut marks = Decimal::ALL.iter().filter(|&&mark| proven.contains(&Some(mark)));
        let agreed = marks.next().copied().filter(|_| marks.next().is_none());
        let mut profiles: Vec<Profile> = vec![];
        for (index, (name, cells)) in grid.heading.names.iter().zip(&grid.columns).enumerate() {
            let name = match name {
                _ if name.is_empty() => format!("column {}", index + 1),
                _ if grid.heading.names[..index].contains(name) => format!("{name} (column {})", index + 1),
                _ => name.clone(),
            };
            let notation =
                Notation { decimal: form.decimal.or(proven[index]).or(agreed), separator: grid.separator };
            profiles.push(Profile::new(name, cells, notation));
        }
        Ok(Self { decimal: form.decimal.or(agreed).unwrap_or(Decimal::Point), form, text, grid, profiles })
    }

    pub fn table(&self, name: &str, options: &Options) -> Result<Table> {
        self.table_for(name, &self.roles(options)?)
    }

    pub fn preview(&self, options: &Options) -> Result<Preview> {
        let roles = self.roles(options)?;
        let table = self.table_for("", &roles);
        let column = |(index, profile): (usize, &Profile)| ColumnPreview {
            name: profile.column.name.clone(),
            note: describe(
                profile,
                index == roles.label,
                index == roles.label || roles.features.contains(&index),
            ),
            cells: self.grid.columns[index]
                .iter()
                .take(SAMPLE_ROWS)
                .map(|cell| cell.chars().take(60).collect())
                .collect(),
        };
        let form = Form {
            separator: Some(self.grid.separator),
            decimal: Some(self.decimal),
            header: Some(self.grid.heading.has_header),
        };
        Ok(Preview {
            columns: self.profiles.iter().enumerate().map(column).collect(),
            notes: table.as_ref().map_or(vec![], |table| self.notes(table, &roles)),
            problem: table.err().map(|error| error.0),
            chosen: Options {
                label: Some(ColumnName::Index(roles.label)),
                features: Some(roles.features.into_iter().map(ColumnName::Index).collect()),
                task: Some(roles.task),
                form,
            },
        })
    }

    fn roles(&self, options: &Options) -> Result<Roles> {
        let features = options
            .features
            .as_ref()
            .map(|names| names.iter().map(|name| self.find("features", name)).collect::<Result<Vec<_>>>())
            .transpose()?;
        let label = match &options.label {
            Some(name) => self.find("label", name)?,
            None => {
                let others: Vec<usize> = (0..self.profiles.len())
                    .filter(|index| !features.as_ref().is_some_and(|all| all.contains(index)))
                    .collect();
                guess::label(&self.profiles, &others)
                    .ok_or(Error("features names every column, which leaves none for the label.".into()))?
            }
        };
        let features = features.unwrap_or_else(|| guess::features(&self.profiles, label));
        let twice = features
            .iter()
            .enumerate()
            .find(|&(at, index)| *index == label || features[..at].contains(index));
        if let Some((_, &index)) = twice {
            return Err(Error(format!(
                "features names \"{}\", which is the label or is there already.",
                self.profiles[index].column.name
            )));
        }
        Ok(Roles { task: options.task.unwrap_or(guess::task(&self.profiles[label])), label, features })
    }

    fn find(&self, key: &str, wanted: &ColumnName) -> Result<usize> {
        let names: Vec<&str> = self.profiles.iter().map(|profile| &profile.column.name[..]).collect();
        match wanted {
            ColumnName::Index(index) => {
                ensure!(
                    *index < names.len(),
                    "{key} names column {index}, but the columns run from 0 to {}.",
                    names.len() - 1
                );
                Ok(*index)
            }
            ColumnName::Header(header) => {
                let loosely =
                    || names.iter().position(|name| name.to_lowercase() == header.trim().to_lowercase());
                let listed = names[..names.len().min(30)].join(", ");
                names.iter().position(|name| name == header).or_else(loosely).ok_or_else(|| {
                    Error(format!("{key} names \"{header}\", which is no column. The columns are {listed}."))
                })
            }
        }
    }

    fn table_for(&self, name: &str, roles: &Roles) -> Result<Table> {
        for &index in roles.features.iter().chain([&roles.label]) {
            if let Some((row, fault)) = self.profiles[index].fault {
                let (line, cell) =
                    (line_at(&self.text, self.grid.starts[row]), self.grid.columns[index].get(row));
                let cell: String = cell.chars().take(60).collect();
                return Err(Error(format!(
                    "Line {line}: \"{cell}\" in the column \"{}\" {fault}.",
                    self.profiles[index].column.name
                )));
            }
        }
        let profile = &self.profiles[roles.label];
        let labelled = |column: &Column| {
            let kept = column.values.iter().zip(&profile.column.values).filter(|(_, label)| !label.is_nan());
            Column {
                name: column.name.clone(),
                categories: column.categories.clone(),
                values: kept.map(|(&value, _)| value).collect(),
            }
        };
        let mut label = labelled(&profile.column);
        match (roles.task, profile.is_text) {
            (TaskKind::Regression, true) => {
                return Err(Error(format!(
                    "\"{}\" holds words, so it cannot be predicted as a number.",
                    label.name
                )));
            }
            (TaskKind::Classes, false) => {
                let Some(levels) = &profile.levels else {
                    return Err(Error(format!(
                        "\"{}\" has more than 16 different values, the limit for classes. Predict it as a number.",
                        label.name
                    )));
                };
                label
                    .values
                    .iter_mut()
                    .for_each(|value| *value = levels.partition_point(|level| level < value) as f64);
                label.categories = levels.iter().map(f64::to_string).collect();
            }
            _ => {}
        }
        let table = Table {
            name: name.into(),
            columns: roles.features.iter().map(|&index| labelled(&self.profiles[index].column)).collect(),
            label,
            origin: Default::default(),
        };
        table.check().map(|()| table)
    }

    fn notes(&self, table: &Table, roles: &Roles) -> Vec<String> {
        let (label, inputs) = (&table.label, table.width());
        let goal = match label.categories.len() {
            0 => format!("\"{}\" as a number", label.name),
            count => format!("the {count} classes of \"{}\" ({})", label.name, label.categories.join(", ")),
        };
        let missing =
            table.columns.iter().flat_map(|column| &column.values).filter(|value| value.is_nan()).count();
        let left_out = self.profiles.len() - 1 - roles.features.len();
        let counts = [
            (left_out, "column", "Left out"),
            (missing, "missing cell", "Filled from the training rows"),
            (self.profiles[roles.label].missing, "row", "Dropped for lack of a label"),
            (self.grid.skipped, "line", "Skipped as titles, comments or totals"),
        ];
        let others = counts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, fate)| format!("{fate}: {}.", counted(count, noun)));
        [format!("{} with {}, to predict {goal}.", counted(table.rows(), "row"), counted(inputs, "input"))]
            .into_iter()
            .chain(others)
            .collect()
    }
}

fn describe(profile: &Profile, is_label: bool, is_used: bool) -> String {
    let kind = match (profile.unfit.filter(|_| !is_used), profile.is_text) {
        (Some(Unfit::Empty), _) => return "left out: empty".into(),
        (Some(Unfit::Constant), _) => "left out: never changes".into(),
        (Some(Unfit::RowNumbers), _) => {
            "left out: row numbers, which give away the label in a sorted file".into()
        }
        (Some(Unfit::Ids), _) => "left out: IDs or names".into(),
        (Some(Unfit::Dates), _) => "left out: dates".into(),
        (Some(Unfit::FreeText), _) => "left out: free text".into(),
        (None, true) => format!(
            "{} categories{}",
            profile.column.categories.len(),
            if is_used && !is_label { ", one input each" } else { "" }
        ),
        (None, false) => "numbers".to_string(),
    };
    if profile.missing > 0 && is_used { format!("{kind}; {} missing", profile.missing) } else { kind }
}
