//! What the controls of the data, the brush and the slice should read.

use crate::workspace::Workspace;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::data::painting::Brush;
use unspiral_core::data::table::MOST_CLASSES;
use unspiral_core::data::{CREDIT, DIGITS_CREDIT, Data, Plane};
use unspiral_core::settings::Dataset;
use unspiral_figure::colour::Colour;
use unspiral_figure::panels::marker_shape as shape;
use unspiral_figure::view::View;
use unspiral_figure::words;

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DataControls {
    pub name: String,
    /// For real data: its size, what is predicted, and whose it is.
    pub note: String,
    pub has_table: bool,
    pub has_pictures: bool,
    /// For pictures, this opens the pad.
    pub brush_on: bool,
    /// For data that can be painted on.
    pub palette: Option<BrushPalette>,
    /// For data with more than two features.
    pub slice: Option<SliceControls>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct BrushPalette {
    pub brush: Brush,
    /// The classes, and then a new one if there is room. None for regression.
    pub swatches: Vec<Swatch>,
    /// The class or the value that is painted. On a curve, the brush's height gives that.
    pub target: Option<f64>,
    pub painted: bool,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Swatch {
    pub name: String,
    pub colour: Colour,
    /// SVG path data; none for a new class.
    pub shape: Option<&'static str>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct SliceControls {
    /// The columns on the axes.
    pub axes: [usize; 2],
    pub held: Vec<Held>,
}

/// One column of the table.
#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Held {
    pub name: String,
    pub categories: Vec<String>,
    pub range: [f64; 2],
    pub value: f64,
    pub text: String,
    /// Whether it is on neither axis.
    pub free: bool,
}

impl DataControls {
    pub fn new(Workspace { lab, view, brush_on, .. }: &Workspace) -> Self {
        let data = &lab.run().data;
        let facts = format!(
            "{}, {}; predicts {}.",
            words::counted(data.count(), "row"),
            words::counted(data.inputs.nrows(), "input"),
            if data.is_rebuilt() { "its own input" } else { &data.table.label.name }
        );
        Self {
            name: lab
                .recipe()
                .source
                .table
                .filter(|_| lab.is_preparing() && lab.settings().dataset == Dataset::Table)
                .map_or(words::dataset(data), |table| table.name.clone()),
            note: match lab.run().settings.dataset {
                Dataset::Penguins => format!("{facts} {CREDIT}"),
                Dataset::Digits => format!("{facts} {DIGITS_CREDIT}"),
                Dataset::Table => facts,
                _ => String::new(),
            },
            has_table: lab.recipe().source.table.is_some(),
            has_pictures: data.has_pictures(),
            brush_on: *brush_on,
            palette: data.table.is_paintable().then(|| BrushPalette::new(&lab.brush, data, view)),
            slice: (data.features.len() > 2 && data.table.columns.len() > 1 && !data.has_pictures())
                .then(|| SliceControls::new(data, view)),
        }
    }
}

impl BrushPalette {
    fn new(brush: &Brush, data: &Data, view: &View) -> Self {
        let classes = data.classes().len();
        let swatch = |class| Swatch {
            name: if class < classes { words::class(data, class) } else { "a new class".into() },
            colour: view.theme.theme().class(class),
            shape: (class < classes).then(|| shape(class)),
        };
        let offered = if classes == 0 { 0 } else { (classes + 1).min(MOST_CLASSES) };
        Self {
            brush: brush.clone(),
            swatches: (0..offered).map(swatch).collect(),
            target: (!data.table.is_curve()).then(|| brush.target(data)),
            painted: !data.source.painting.is_empty(),
        }
    }
}

impl SliceControls {
    fn new(data: &Data, view: &View) -> Self {
        let plane = Plane::new(data, view.slice());
        let axes = plane.axes.map(|axis| data.features[axis].column);
        let held = data.features.chunk_by(|a, b| a.column == b.column).map(|features| {
            let (index, range) = (features[0].column, features[0].range);
            let (column, value) = (&data.table.columns[index], plane.held[index]);
            Held {
                name: column.name.clone(),
                categories: column.categories.clone(),
                text: words::measure(value, range),
                free: !axes.contains(&index),
                range,
                value,
            }
        });
        Self { axes, held: held.collect() }
    }
}
