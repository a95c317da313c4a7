//! The points and the warped mesh at one stop, scaled into a unit box.

use super::mesh::Mesh;
use crate::draw_input::{DrawInput, Extents};
use crate::geometry::{Spot, extent};
use crate::view::View;
use ndarray::Array2;
use std::rc::Rc;
use unspiral_core::analysis::projection::{Embedding, Lens, Meaning, Projection};
use unspiral_core::data::Plane;

/// The share of an axis's length that is left free at each end.
const MARGIN: f64 = 0.06;

pub struct Cloud {
    pub points: Vec<Spot>,
    /// The mesh's nodes; empty if it is off.
    pub mesh: Vec<Spot>,
    /// The mesh fades where only one dimension is left.
    pub mesh_opacity: f32,
}

/// A cloud that shows one embedding, so that its axes mean something.
pub struct Stop {
    pub cloud: Cloud,
    pub embedding: Rc<Embedding>,
    /// The coordinates at the two ends of each axis.
    pub ranges: Extents,
    /// Whether the points are spread upward only so that they can be told apart.
    pub spread: bool,
}

impl Stop {
    pub async fn new(shown: &DrawInput, lens: Lens) -> Self {
        let embedding = shown.snapshot.embedding(lens).await;
        let ranges = ranges(shown, &embedding);
        let spread = lens.dimensions == 2 && embedding.meanings[1] == Meaning::Empty && !embedding.collapsed;
        let spots = |coordinates: &Array2<f32>| {
            let mut spots = vec![[0.0; 3]; coordinates.ncols()];
            for (axis, (row, [low, high])) in coordinates.rows().into_iter().zip(ranges).enumerate() {
                let scaled = |value: f32| {
                    ((2.0 * f64::from(value) - low - high) / (high - low)).clamp(-1e3, 1e3) as f32
                };
                spots.iter_mut().zip(row).for_each(|(spot, &value)| spot[axis] = scaled(value));
            }
            spots
        };
        let mut points = spots(&embedding.points);
        if spread {
            (points.iter_mut().enumerate()).for_each(|(index, spot)| spot[1] = Plane::spread(index) as f32);
        }
        let mut mesh = vec![];
        if Mesh::is_wanted(shown) {
            let plane = shown.plane();
            let values = shown.snapshot.values_at(&plane, &Mesh::nodes(&plane), lens.site).await;
            mesh = spots(&embedding.basis.apply(values.view()).await);
        }
        Self {
            cloud: Cloud { points, mesh, mesh_opacity: if spread { 0.0 } else { 1.0 } },
            embedding,
            ranges,
            spread,
        }
    }

    /// The part of it that the view has zoomed in on. The 3-D view is always whole.
    pub fn zoomed(&self, view: &View) -> Self {
        let (zoom, centre) = if view.solid { (1.0, [0.0; 2]) } else { (view.zoom, view.centre()) };
        let moved = |spots: &[Spot]| {
            let along = |spot: &Spot, axis: usize| (spot[axis] - centre[axis] as f32) * zoom as f32;
            spots.iter().map(|spot| [along(spot, 0), along(spot, 1), spot[2]]).collect()
        };
        let mut ranges = self.ranges;
        for ([low, high], centre) in ranges.iter_mut().zip(centre).filter(|_| zoom > 1.0) {
            [*low, *high] = [-1.0, 1.0].map(|end| *low + (*high - *low) * (1.0 + centre + end / zoom) / 2.0);
        }
        let cloud = Cloud { points: moved(&self.cloud.points), mesh: moved(&self.cloud.mesh), ..self.cloud };
        Self { cloud, embedding: self.embedding.clone(), ranges, spread: self.spread }
    }
}

/// What each axis must hold: the points, the boundary, and whatever was to be held `before`.
pub fn extents(embedding: &Embedding, before: Option<Extents>) -> Extents {
    let mut extents = [[0.0; 2]; 3];
    for (axis, row) in embedding.points.rows().into_iter().enumerate() {
        // The boundary of a two-class readout is at zero.
        let boundary = (embedding.meanings[axis] == Meaning::Readout).then_some(0.0);
        let held = before.into_iter().flat_map(|before| before[axis]);
        extents[axis] = extent(row.iter().map(|&value| value.into()).chain(boundary).chain(held));
    }
    extents
}

/// Ranges follow the points exactly, not in round steps, so that they move as smoothly as the points do.
fn ranges(shown: &DrawInput, embedding: &Embedding) -> Extents {
    let (data, lens) = (shown.data(), embedding.lens);
    if lens.site.level == 0 && data.table.is_plane() && data.terms.is_empty() && !data.is_scaled() {
        let [x0, y0, x1, y1] = shown.plane().bounds;
        return [[x0, x1], [y0, y1], [-1.0, 1.0]];
    }
    let fixed = shown.fixed_axes.iter().find(|(other, _)| *other == lens);
    let ranges = extents(embedding, fixed.map(|&(_, extents)| extents));
    if lens.projection == Projection::Wheel {
        // The hub is in the middle, and the rim leaves room for the names of the classes.
        let reach = ranges.as_flattened().iter().fold(1e-6f64, |most, end| most.max(end.abs()))
            * (1.0 + 2.0 * MARGIN);
        return [[-reach, reach]; 3];
    }
    let widest = ranges.iter().fold(0.0f64, |most, [low, high]| most.max(high - low));
    ranges.map(|[low, high]| {
        // Only in these pictures are distances worth comparing across the axes.
        let length =
            if matches!(lens.projection, Projection::Pca | Projection::Tour) { widest } else { high - low };
        let middle = (low + high) / 2.0;
        let half = if length > 0.0 {
            (length * (0.5 + MARGIN)).max(middle.abs() * 1e-4)
        } else {
            middle.abs().max(1.0)
        };
        [middle - half, middle + half]
    })
}
