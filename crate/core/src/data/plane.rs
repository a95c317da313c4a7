//! The plane that the input plot shows: all of the input space, or a slice through it.

use super::table::is_index;
use super::{Data, Feature};
use crate::settings::Term;
use crate::{Error, Result};
use ndarray::Array2;

/// A rectangle as `[x0, y0, x1, y1]`.
pub type Bounds = [f64; 4];

/// `[a, b, c]` for `a x + b y + c`.
pub type Affine = [f64; 3];

/// The user's wishes for the plane. Those that do not fit the data are passed over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slice<'a> {
    pub axes: Option<[usize; 2]>,
    /// For each column, the number or the category that it is held at.
    pub held: &'a [Option<f64>],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    /// The first features of two columns. They are the same if the data has only one column, and then y means
    /// nothing to the network. A column of categories is laid out in bands.
    pub axes: [usize; 2],
    /// In the user's units.
    pub bounds: Bounds,
    /// Each column's value, where it is not on an axis.
    pub held: Vec<f64>,
}

/// Where a feature's scaled value comes from, on a lattice.
#[derive(Clone, Copy)]
pub enum Feed {
    Held(f32),
    Axis(usize),
    /// 1 where an axis is at this category, and 0 elsewhere.
    Band {
        axis: usize,
        category: f32,
    },
}

impl Plane {
    pub fn new(data: &Data, slice: Slice) -> Self {
        let features = &data.features;
        let fits = |&[x, y]: &[usize; 2]| {
            features.len() > 2 && x.max(y) < features.len() && features[x].column != features[y].column
        };
        let first = |feature: usize| feature - features[feature].category.unwrap_or(0);
        let axes = slice.axes.filter(fits).unwrap_or(data.axes).map(first);
        let ([x0, x1], [mut y0, mut y1]) = (features[axes[0]].range, features[axes[1]].range);
        if axes[0] == axes[1] {
            [y0, y1] = super::feature::axis_range(data.value_range);
            // A curve's hinges reach further than their sum.
            let room = if data.table.is_curve() { 0.3 * (y1 - y0) } else { 0.0 };
            [y0, y1] = [y0 - room, y1 + room];
        }
        let held = features.iter().filter(|feature| feature.category.unwrap_or(0) == 0).map(|feature| {
            let fits = |value: &f64| match data.table.columns[feature.column].categories.len() {
                0 => (feature.range[0]..=feature.range[1]).contains(value),
                count => is_index(*value, count),
            };
            slice.held.get(feature.column).copied().flatten().filter(fits).unwrap_or(feature.typical)
        });
        Self { axes, bounds: [x0, y0, x1, y1], held: held.collect() }
    }

    pub fn is_line(&self) -> bool {
        self.axes[0] == self.axes[1]
    }

    /// Where a point lies on the plot. With one feature, y is its value or, for classes, only spreads them out.
    pub fn place(&self, data: &Data, point: usize) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| {
            let feature = &data.features[self.axes[axis]];
            let cell =
                feature.filled(data.table.columns[feature.column].values.at(data.rows[point] as usize));
            // Spread over its band. The plastic number's steps fill a square evenly.
            let spread = (point as f64 * [0.754_877_666, 0.569_840_291][axis]).fract() - 0.5;
            cell + feature.category.map_or(0.0, |_| 0.7 * spread)
        });
        match self.is_line() {
            false => [x, y],
            true if data.classes().is_empty() => [x, data.label(point)],
            true => [x, 0.5 + 0.5 * Self::spread(point)],
        }
    }

    /// From −0.5 to 0.5, in steps of the golden ratio, which fill a band evenly.
    pub fn spread(point: usize) -> f64 {
        (point as f64 * 0.618_033_988_75).fract() - 0.5
    }

    /// The network's inputs for places on the plot, one column each.
    pub fn inputs_at(&self, data: &Data, places: &[[f64; 2]]) -> Array2<f32> {
        data.encode(places.len(), |index| {
            let (feature, axis) = (&data.features[index], self.axis_of(data, index));
            let cell = move |place: &[f64; 2]| {
                axis.map_or(self.held[feature.column], |axis| feature.cell_at(place[axis]))
            };
            places.iter().map(move |place| feature.value(cell(place)))
        })
    }

    /// The two axes' scaled values, or categories, at the columns and the lines of a [`lattice`].
    pub fn scaled_steps(&self, data: &Data, side: usize) -> [Vec<f32>; 2] {
        let [x0, y0, x1, y1] = self.bounds;
        [(0, x0, x1), (1, y1, y0)].map(|(axis, from, to)| {
            let feature = &data.features[self.axes[axis]];
            steps(from, to, side).map(|value| feature.scaling.apply(feature.cell_at(value))).collect()
        })
    }

    pub fn feeds(&self, data: &Data) -> Vec<Feed> {
        let feed = |(index, feature): (usize, &Feature)| match (self.axis_of(data, index), feature.category) {
            (None, _) => Feed::Held(feature.scaling.apply(self.held_value(data, index))),
            (Some(axis), None) => Feed::Axis(axis),
            (Some(axis), Some(category)) => Feed::Band { axis, category: category as f32 },
        };
        data.features.iter().enumerate().map(feed).collect()
    }

    /// Each of the network's inputs as an affine function of the plot.
    pub fn affine_inputs(&self, data: &Data) -> Result<Vec<Affine>> {
        crate::ensure!(
            self.axes.iter().all(|&axis| data.features[axis].category.is_none()),
            "Linear regions need numbers on both axes. A category has no values between its bands."
        );
        let scaled = |feature: usize| {
            let (scaling, mut affine) =
                (data.features[feature].scaling, [0.0, 0.0, self.held_value(data, feature)]);
            if let Some(axis) = self.axis_of(data, feature) {
                (affine[axis], affine[2]) = (1.0 / scaling.scale, 0.0);
            }
            [affine[0], affine[1], (affine[2] - scaling.shift) / scaling.scale]
        };
        if data.terms.is_empty() {
            return Ok((0..data.features.len()).map(scaled).collect());
        }
        let term = |term: &Term| match term {
            Term::X1 => Ok(scaled(0)),
            Term::X2 => Ok(scaled(1)),
            _ => Err(Error(format!(
                "Linear regions need straight inputs. The input {} bends their borders.",
                term.label()
            ))),
        };
        data.terms.iter().map(term).collect()
    }

    fn axis_of(&self, data: &Data, feature: usize) -> Option<usize> {
        self.axes.iter().position(|&axis| data.features[axis].column == data.features[feature].column)
    }

    fn held_value(&self, data: &Data, feature: usize) -> f64 {
        data.features[feature].value(self.held[data.features[feature].column])
    }
}

/// `side × side` evenly spaced places from edge to edge of `bounds`, row by row from the top left.
pub fn lattice([x0, y0, x1, y1]: Bounds, side: usize) -> Vec<[f64; 2]> {
    let xs: Vec<f64> = steps(x0, x1, side).collect();
    let mut places = Vec::with_capacity(side * side);
    steps(y1, y0, side).for_each(|y| places.extend(xs.iter().map(|&x| [x, y])));
    places
}

fn steps(from: f64, to: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| from + (to - from) * step as f64 / (count - 1) as f64)
}

/// Places as a matrix with a row per axis.
pub fn as_columns(places: &[[f64; 2]]) -> Array2<f32> {
    let mut values = Vec::with_capacity(2 * places.len());
    (0..2).for_each(|axis| values.extend(places.iter().map(|place| place[axis] as f32)));
    Array2::from_shape_vec((2, places.len()), values).expect("two rows were given")
}
