//! Labelled points, split into a training and a test set, and scaled for the network.

mod baseline;
mod build;
mod curves;
mod digits;
mod feature;
mod generate;
pub mod imported;
mod label_noise;
pub mod painting;
pub mod pen;
mod penguins;
mod plane;
mod source;
mod split;
mod strand;
pub mod table;
mod values;

pub use digits::CREDIT as DIGITS_CREDIT;
pub use feature::{FREQUENCY, Feature, Scaling, extent};
pub use generate::REACH;
pub use penguins::CREDIT;
pub use plane::{Affine, Bounds, Feed, Plane, Slice, as_columns, lattice};
pub use source::Source;
pub use strand::Strands;
pub use values::Values;

use crate::nn::head::Head;
use crate::nn::pass::{Examples, PointExamples};
use crate::settings::{TargetKind, Term};
use crate::support::cache::Cache;
use ndarray::{Array2, ArrayView1, ArrayView2, s};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use table::Table;

/// The work of fetching and handling one cell, in multiply-adds.
const CELL_WORK: usize = 150;

#[derive(Clone, Debug)]
pub struct Data {
    pub source: Source,
    /// The dataset's own rows, and after them the painted ones.
    pub table: Rc<Table>,
    /// Each point's row of the table: the training points, then the test points.
    pub rows: Vec<u32>,
    /// The number of training points.
    pub train: usize,
    pub features: Vec<Feature>,
    /// What the network gets in place of two plain features, if anything.
    pub terms: Vec<Term>,
    /// What the network gets: a row per input and a column per point.
    pub inputs: Array2<f32>,
    /// Each point's class index, or its value under `label_scaling`.
    pub labels: Vec<f32>,
    pub label_scaling: Scaling,
    /// For pictures: from a pixel's value to its share of ink.
    ink_scaling: Scaling,
    pub target: TargetKind,
    pub strands: Option<Strands>,
    /// The ends of the colour bar: 0 and 1, or the extreme values in the user's units.
    pub value_range: [f64; 2],
    /// The two features that the input plot shows unless the user picks others.
    pub axes: [usize; 2],
    /// For data that is too large to draw whole, the random part of it that is drawn.
    pub sample: Option<Rc<Data>>,
    /// The training loss of the best answer that ignores the inputs, in the units of the scores.
    pub constant_loss: f64,
    classes: Vec<String>,
    /// The training inputs again, one point after another.
    pub by_point: Vec<f32>,
    neighbour_accuracy: OnceCell<f64>,
    pca_losses: Rc<Cache<usize, f64, 8>>,
    pen: OnceCell<pen::Pen>,
}

impl Data {
    pub fn head(&self) -> Head {
        if self.is_rebuilt() { Head::Reconstruction(self.features.len()) } else { self.label_head() }
    }

    /// The head that predicts the labels. A probe has this one, also where the network rebuilds its input.
    pub fn label_head(&self) -> Head {
        Head::for_classes(self.classes().len())
    }

    /// Whether a picture can give each class that the network predicts a direction on a circle.
    pub fn can_wheel(&self, dimensions: usize) -> bool {
        matches!(self.head(), Head::Softmax(_)) && dimensions == 2
    }

    pub fn has_pictures(&self) -> bool {
        self.table.picture.is_some()
    }

    /// A picture's pixels, from 0 for paper to 1 for ink, given them as the network gets them.
    pub fn ink<'a>(&'a self, inputs: ArrayView1<'a, f32>) -> impl Iterator<Item = f32> {
        self.features
            .iter()
            .zip(inputs)
            .map(|(pixel, &input)| self.ink_scaling.apply(pixel.scaling.undo(input)))
    }

    /// Whether the network is an autoencoder.
    pub fn is_rebuilt(&self) -> bool {
        self.target == TargetKind::Input
    }

    /// What a network with this head should give: a column per point.
    pub fn targets(&self, head: Head) -> ArrayView2<'_, f32> {
        match head {
            Head::Reconstruction(_) => self.inputs.view(),
            _ => as_row(&self.labels),
        }
    }

    pub fn examples(&self) -> Examples<'_> {
        Examples::new(self.inputs.view(), self.targets(self.head()))
    }

    /// The same for shuffled batches, which would otherwise miss the cache for every input of every point.
    pub fn examples_by_point(&self) -> PointExamples<'_> {
        let inputs = &self.by_point;
        PointExamples { inputs, targets: if self.is_rebuilt() { inputs } else { &self.labels } }
    }

    pub fn targets_of(&self, points: Range<usize>) -> ArrayView2<'_, f32> {
        self.targets(self.head()).slice_move(s![.., points])
    }

    /// Between one of the network's outputs and the user's units.
    pub fn output_scaling(&self, output: usize) -> Scaling {
        if self.is_rebuilt() { self.features[output].scaling } else { self.label_scaling }
    }

    /// What brings a loss into the user's units. Outputs that differ in scale have no unit in common, and stay scaled.
    pub fn loss_factor(&self, head: Head) -> f64 {
        let scale = match head {
            Head::Reconstruction(_) => {
                let scale = self.features[0].scaling.scale;
                let is_shared =
                    self.has_pictures() && self.features.iter().all(|pixel| pixel.scaling.scale == scale);
                if is_shared { scale } else { 1.0 }
            }
            _ => self.label_scaling.scale,
        };
        scale.powi(2)
    }

    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// With other names for the first classes. An empty name leaves its class as it is.
    pub fn with_class_names(&self, names: &[String]) -> Self {
        let mut data = Self {
            sample: self.sample.as_ref().map(|sample| sample.with_class_names(names).into()),
            ..self.clone()
        };
        let renamed = data.classes.iter_mut().zip(names).filter(|(_, name)| !name.trim().is_empty());
        renamed.for_each(|(class, name)| *class = name.trim().into());
        data
    }

    pub fn count(&self) -> usize {
        self.labels.len()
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

    /// The points that pictures show.
    pub fn drawn(&self) -> &Self {
        self.sample.as_deref().unwrap_or(self)
    }

    /// A point's features, in the user's units.
    pub fn row(&self, point: usize) -> impl Iterator<Item = f64> {
        self.features.iter().map(move |feature| feature.read(&self.table, self.rows[point]))
    }

    /// The class index that a point is given, or its value in the user's units.
    pub fn label(&self, point: usize) -> f64 {
        if self.classes.is_empty() { self.true_label(point) } else { self.labels[point].into() }
    }

    /// The same before any label noise.
    pub fn true_label(&self, point: usize) -> f64 {
        self.table.label.values.at(self.rows[point] as usize)
    }

    pub fn is_mislabelled(&self, point: usize) -> bool {
        self.label(point) != self.true_label(point)
    }

    /// Each point's features and then its label, one point after another.
    pub fn labelled_rows(&self, points: Range<usize>) -> Vec<f64> {
        points.flat_map(|point| self.row(point).chain([self.label(point)])).collect()
    }

    /// Whether the network sees other numbers than the user's.
    pub fn is_scaled(&self) -> bool {
        self.features.iter().any(|feature| feature.scaling != Scaling::NONE)
    }

    pub fn input_name(&self, input: usize) -> &str {
        self.terms.get(input).map_or_else(|| &self.features[input].name[..], |term| term.label())
    }

    /// The network's inputs for `count` points. `values` gives one feature of them all, in the user's units.
    pub fn encode<Values: Iterator<Item = f64>>(
        &self,
        count: usize,
        values: impl Fn(usize) -> Values,
    ) -> Array2<f32> {
        let mut scaled = Vec::with_capacity(self.features.len() * count);
        for (index, feature) in self.features.iter().enumerate() {
            scaled.extend(values(index).map(|value| feature.scaling.apply(value)));
        }
        expand(&self.terms, scaled, self.features.len())
    }

    /// The two plotted cells of each point that was not painted.
    fn own_cells(&self) -> impl Iterator<Item = [f64; 2]> {
        let own = self.table.rows() - self.source.painting.dabs.len();
        let rows = self.rows.iter().filter(move |&&row| (row as usize) < own);
        rows.map(|&row| self.table.plotted_cells(row))
    }

    /// The memory that it takes, without the user's table.
    pub fn bytes(&self) -> usize {
        let is_shared = self.source.table.as_ref().is_some_and(|table| Rc::ptr_eq(table, &self.table));
        4 * (self.inputs.len() + self.by_point.len() + 2 * self.count())
            + if is_shared { 0 } else { self.table.bytes() }
    }
}

/// Labels as a matrix of targets.
pub fn as_row(labels: &[f32]) -> ArrayView2<'_, f32> {
    ArrayView1::from(labels).insert_axis(ndarray::Axis(0))
}

/// The matrix of inputs, from the scaled features one after another.
fn expand(terms: &[Term], scaled: Vec<f32>, features: usize) -> Array2<f32> {
    let count = scaled.len() / features;
    if terms.is_empty() {
        return Array2::from_shape_vec((features, count), scaled).expect("the features are equally long");
    }
    Array2::from_shape_fn((terms.len(), count), |(term, point)| {
        terms[term].of(scaled[point], scaled[count + point])
    })
}
