//! Columns in the user's units. Every dataset, built in or read from a file, starts as one of these.

use super::Values;
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

pub const MOST_ROWS: usize = 200_000;
pub const MOST_INPUTS: usize = 1024;
/// Rows times inputs. All of MNIST fits, and so does its project file in memory.
const MOST_CELLS: usize = 55_000_000;
pub const MOST_CLASSES: usize = 16;

/// No number in a table may be larger than this.
pub const LARGEST: f64 = 1e30;

/// Whether `value` numbers one of `count` categories.
pub(super) fn is_index(value: f64, count: usize) -> bool {
    value == (value as usize).min(count - 1) as f64
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// None, if the values are numbers.
    pub categories: Vec<String>,
    /// Numbers, or indices into `categories`. A missing cell is NaN.
    pub values: Values,
}

impl Column {
    pub fn numbers(name: &str, values: Vec<f64>) -> Self {
        Self { name: name.into(), categories: vec![], values: values.into_iter().collect() }
    }

    /// Turns categories into the numbers that they spell, if they all do.
    pub(super) fn read_as_numbers(&mut self) {
        let number = |name: &String| name.parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        if let Some(numbers) = self.categories.iter().map(number).collect::<Option<Vec<f64>>>() {
            *self =
                Self::numbers(&self.name, self.values.iter().map(|index| numbers[index as usize]).collect());
        }
    }

    /// Takes `names` as its categories, if they are its own in any order and letter case.
    pub(super) fn sort_categories_as(&mut self, names: &[String]) {
        let place = |own: &String| {
            let loosely = || names.iter().position(|name| name.trim().to_lowercase() == own.to_lowercase());
            names.iter().position(|name| name == own).or_else(loosely)
        };
        let places = self.categories.iter().map(place).collect::<Option<Vec<_>>>();
        if let Some(places) = places.filter(|places| !places.is_empty()) {
            self.values = self.values.iter().map(|index| places[index as usize] as f64).collect();
            self.categories = names.into();
        }
    }

    fn allows(&self, value: f64) -> bool {
        match self.categories.len() {
            0 => value.abs() <= LARGEST,
            count => is_index(value, count),
        }
    }
}

/// What lets the user find a row in their file again. Built-in tables have none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The line that each row starts on, from 1.
    #[serde(with = "crate::support::packed")]
    pub lines: Vec<u32>,
    /// The names of the columns that the network does not get, and their cells with a NUL after each.
    pub left_out: Vec<(String, String)>,
    /// Those among them that hold one number throughout. A model that was trained on the file takes them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constants: Vec<Constant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constant {
    pub name: String,
    /// How many of the table's columns come before it in the file.
    pub place: usize,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    /// What is to be predicted: a class if it has categories, else a number. None of it is missing.
    pub label: Column,
    /// If the columns are the pixels of a picture, row by row: its width and its height.
    pub picture: Option<[usize; 2]>,
    pub origin: Origin,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.label.values.count()
    }

    /// The number of features, with one for each category.
    pub fn width(&self) -> usize {
        self.columns.iter().map(|column| column.categories.len().max(1)).sum()
    }

    pub fn bytes(&self) -> usize {
        let left_out: usize = self.origin.left_out.iter().map(|(_, cells)| cells.len()).sum();
        self.columns.iter().chain([&self.label]).map(|column| column.values.bytes()).sum::<usize>() + left_out
    }

    pub(super) fn restore_constants(&mut self) {
        for Constant { name, place, value } in std::mem::take(&mut self.origin.constants).into_iter().rev() {
            let column = Column::numbers(&name, vec![value.clamp(-LARGEST, LARGEST); self.rows()]);
            self.columns.insert(place.min(self.columns.len()), column);
            self.origin.left_out.retain(|(other, _)| *other != name);
        }
    }

    pub fn has_repeated_rows(&self) -> bool {
        let cells = |row: usize| {
            let values = self.columns.iter().chain([&self.label]).map(move |column| column.values.at(row));
            values.map(|value| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() })
        };
        let mut rows: Vec<usize> = (0..self.rows()).collect();
        rows.sort_unstable_by(|&a, &b| cells(a).cmp(cells(b)));
        rows.windows(2).any(|pair| cells(pair[0]).eq(cells(pair[1])))
    }

    /// Whether it is two columns of numbers, which the input plot shows whole.
    pub fn is_plane(&self) -> bool {
        self.columns.len() == 2 && self.columns.iter().all(|column| column.categories.is_empty())
    }

    /// Whether it predicts a number from one number, so that the input plot shows a curve.
    pub fn is_curve(&self) -> bool {
        self.columns.len() == 1 && self.columns[0].categories.is_empty() && self.label.categories.is_empty()
    }

    /// Whether every place on the input plot stands for a whole row.
    pub fn is_paintable(&self) -> bool {
        self.is_plane() || self.is_curve()
    }

    /// The two cells that place a row on such a plot.
    pub(super) fn plotted_cells(&self, row: u32) -> [f64; 2] {
        [0, 1].map(|axis| self.columns.get(axis).unwrap_or(&self.label).values.at(row as usize))
    }

    /// Refuses a table that the lab cannot train on.
    pub fn check(&self) -> Result<()> {
        let (label, inputs) = (&self.label, self.width());
        ensure!(self.rows() <= MOST_ROWS, "The table has more than the limit of 200,000 rows.");
        ensure!(
            self.rows() > 1,
            "At least two rows need a \"{}\" to learn from; the table has {}.",
            label.name,
            self.rows()
        );
        ensure!(inputs > 0, "No column is left to predict \"{}\" from.", label.name);
        ensure!(
            inputs <= MOST_INPUTS,
            "The features make {inputs} inputs, with one for each category; the limit is 1,024. Leave some columns out."
        );
        ensure!(
            self.rows() * inputs <= MOST_CELLS,
            "The rows times the {inputs} inputs are more than the limit of 55 million. Leave some rows or columns out."
        );
        if let Some([width, height]) = self.picture {
            let words = self.columns.iter().find(|column| !column.categories.is_empty());
            ensure!(
                words.is_none(),
                "\"{}\" holds words, so it cannot be a pixel.",
                words.map_or("", |column| &column.name)
            );
            ensure!(
                width.min(height) > 1 && width.checked_mul(height) == Some(inputs),
                "There are {inputs} features, so they are not the pixels of a picture of {width} × {height}."
            );
        }
        ensure!(
            label.categories.len() <= MOST_CLASSES,
            "\"{}\" has {} classes; the limit is {MOST_CLASSES}. Choose another label.",
            label.name,
            label.categories.len()
        );
        ensure!(
            label.values.iter().any(|value| value != label.values.at(0)),
            "Every row has the same \"{}\", so there is only one class and nothing to learn.",
            label.name
        );
        for (column, may_lack) in self.columns.iter().map(|column| (column, true)).chain([(label, false)]) {
            let fits = |value: f64| column.allows(value) || (may_lack && value.is_nan());
            ensure!(
                column.values.count() == self.rows() && column.values.iter().all(fits),
                "The column \"{}\" holds values that do not fit it.",
                column.name
            );
        }
        Ok(())
    }
}
