//! From a table's cells to the network's inputs. All that is fitted here sees training rows only.

use super::table::{Column, Table};
use crate::settings::Term;

/// A value far outside the training rows is cut off here, so that no sum overflows.
const FURTHEST: f64 = 1e15;

/// How fast the sine inputs wave: about two periods across a built-in dataset.
pub const FREQUENCY: f32 = 3.0;

/// `(x − shift) / scale`
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Scaling {
    pub shift: f64,
    pub scale: f64,
}

impl Scaling {
    pub const NONE: Self = Self { shift: 0.0, scale: 1.0 };

    /// Gives the values that are not missing a mean of 0 and a standard deviation of 1.
    pub fn standard(values: &[f64]) -> Self {
        let known = || values.iter().filter(|value| !value.is_nan());
        let count = known().count().max(1) as f64;
        let shift = known().sum::<f64>() / count;
        let scale = (known().map(|value| (value - shift) * (value - shift)).sum::<f64>() / count).sqrt();
        // Equal values can differ from their mean by its rounding error.
        Self { shift, scale: if scale > shift.abs() * 1e-10 { scale } else { 1.0 } }
    }

    pub fn apply(self, value: f64) -> f32 {
        ((value - self.shift) / self.scale).clamp(-FURTHEST, FURTHEST) as f32
    }

    pub fn undo(self, scaled: f32) -> f64 {
        f64::from(scaled) * self.scale + self.shift
    }
}

/// One number of a row: a column of numbers, or the 0 or 1 that stands for one category.
#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    pub column: usize,
    pub category: Option<usize>,
    /// The column's mean or commonest category. It fills the missing cells.
    pub typical: f64,
    pub scaling: Scaling,
    /// The ends of its column's axis, on which each category has a band around its index.
    pub range: [f64; 2],
}

impl Feature {
    /// The features of the column with this index, whose cells in the training rows are `training`.
    pub fn of(index: usize, column: &Column, training: &[f64]) -> Vec<Self> {
        if column.categories.is_empty() {
            let (name, scaling) = (column.name.clone(), Scaling::standard(training));
            let range = axis_range(column.values.iter());
            return vec![Self {
                name,
                column: index,
                category: None,
                typical: scaling.shift,
                scaling,
                range,
            }];
        }
        let mut counts = vec![0; column.categories.len()];
        training.iter().filter(|cell| !cell.is_nan()).for_each(|&cell| counts[cell as usize] += 1);
        let commonest = (0..counts.len()).rev().max_by_key(|&category| counts[category]).unwrap_or(0);
        let flag = |(category, name)| Self {
            name: format!("{} = {name}", column.name),
            column: index,
            category: Some(category),
            typical: commonest as f64,
            scaling: Scaling::NONE,
            range: [-0.5, column.categories.len() as f64 - 0.5],
        };
        column.categories.iter().enumerate().map(flag).collect()
    }

    /// Its value, in the user's units, for a cell of its column.
    pub fn value(&self, cell: f64) -> f64 {
        let cell = self.filled(cell);
        self.category.map_or(cell, |category| f64::from(cell == category as f64))
    }

    pub fn filled(&self, cell: f64) -> f64 {
        if cell.is_nan() { self.typical } else { cell }
    }

    /// The cell of its column that a place on its axis stands for.
    pub fn cell_at(&self, place: f64) -> f64 {
        self.category.map_or(place, |_| place.round().clamp(0.0, self.range[1] - 0.5))
    }

    pub fn read(&self, table: &Table, row: u32) -> f64 {
        self.value(table.columns[self.column].values.at(row as usize))
    }
}

/// From the least value to the greatest, with a margin.
pub fn axis_range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let [low, high] = extent(values);
    let margin = if high > low { (0.06 * (high - low)).max(high.abs() * 1e-9) } else { high.abs().max(1.0) };
    [low - margin, high + margin]
}

/// The least and the greatest of the finite values; zeros if there is none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite
        .map(|value| [value; 2])
        .reduce(|a, b| [if b[0] < a[0] { b[0] } else { a[0] }, if b[1] > a[1] { b[1] } else { a[1] }])
        .unwrap_or_default()
}

impl Term {
    /// From the two scaled features.
    pub fn of(self, x: f32, y: f32) -> f32 {
        match self {
            Self::X1 => x,
            Self::X2 => y,
            Self::X1Squared => x * x,
            Self::X2Squared => y * y,
            Self::Product => x * y,
            Self::SinX1 => libm::sinf(FREQUENCY * x),
            Self::SinX2 => libm::sinf(FREQUENCY * y),
        }
    }
}
