//! Labelled points, split into a training and a test set.

mod generate;
mod split;

pub use generate::REACH;

use crate::head::Head;
use ndarray::{Array2, ArrayView2, s};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What is to be predicted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// One of these named classes.
    Classes(Vec<String>),
    /// A number with this name.
    Value(String),
}

/// A rectangle as `[x0, y0, x1, y1]`.
pub type Bounds = [f64; 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub features: Vec<String>,
    pub task: Task,
    /// One row per feature and one column per point: the training points, then the test points.
    pub inputs: Array2<f32>,
    /// Each point's class index or value.
    pub targets: Vec<f32>,
    /// The number of training points.
    pub train: usize,
    /// The part of the input plane that is plotted.
    pub bounds: Bounds,
}

impl Data {
    pub fn head(&self) -> Head {
        match &self.task {
            Task::Classes(names) if names.len() == 2 => Head::Binary,
            Task::Classes(names) => Head::Softmax(names.len()),
            Task::Value(_) => Head::Regression,
        }
    }

    pub fn classes(&self) -> &[String] {
        match &self.task {
            Task::Classes(names) => names,
            Task::Value(_) => &[],
        }
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    pub fn train_points(&self) -> Range<usize> {
        0..self.train
    }

    pub fn test_points(&self) -> Range<usize> {
        self.train..self.count()
    }

    pub fn inputs_of(&self, points: Range<usize>) -> ArrayView2<'_, f32> {
        self.inputs.slice(s![.., points])
    }

    /// The network's inputs for places on the plotted plane, one column each.
    pub fn inputs_at(&self, places: &[[f32; 2]]) -> Array2<f32> {
        as_columns(places)
    }

    /// Each of the network's inputs as an affine function `[a, b, c]` of the plotted plane.
    pub fn affine_inputs(&self) -> crate::Result<Vec<[f64; 3]>> {
        Ok(vec![[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    /// Where a point lies on the plotted plane.
    pub fn place(&self, point: usize) -> [f32; 2] {
        [self.inputs[[0, point]], self.inputs[[1, point]]]
    }
}

/// `side × side` evenly spaced places from edge to edge of `bounds`, row by row from the top left.
pub fn lattice([x0, y0, x1, y1]: Bounds, side: usize) -> Vec<[f32; 2]> {
    let steps = |from: f64, to: f64| {
        (0..side).map(move |step| (from + (to - from) * step as f64 / (side - 1) as f64) as f32)
    };
    let xs: Vec<f32> = steps(x0, x1).collect();
    let mut places = Vec::with_capacity(side * side);
    steps(y1, y0).for_each(|y| places.extend(xs.iter().map(|&x| [x, y])));
    places
}

/// Places as a matrix with a row per axis.
pub fn as_columns(places: &[[f32; 2]]) -> Array2<f32> {
    let mut values = Vec::with_capacity(2 * places.len());
    (0..2).for_each(|axis| values.extend(places.iter().map(|place| place[axis])));
    Array2::from_shape_vec((2, places.len()), values).expect("two rows were given")
}
