//! A fine mesh over the input plane, which hidden space shows warped. It fades away from the data, where the
//! network has had nothing to learn from.

use crate::colour::Theme;
use crate::draw_input::DrawInput;
use crate::geometry::{Point, Rect, Spot};
use crate::plot::Plot;
use crate::scene::{GAP, Pen, Scene};
use unspiral_core::data::{Plane, lattice};

/// Nodes along each side. Lines run through only some of them, so that they can curve in between.
const SIDE: usize = 73;
/// Lines are drawn in this many strengths, one path each.
const STRENGTHS: usize = 6;
/// Steps between the corners of the sheet's facets.
const FACET: usize = 2;

pub struct Mesh {
    /// For each node, from 1 at a point of the data to 0 far from all.
    closeness: Vec<f32>,
}

/// One small, nearly flat piece of the sheet.
pub struct Facet {
    pub corners: [Spot; 4],
    pub closeness: f32,
}

impl Mesh {
    /// Pictures have no plane to lay it over.
    pub fn is_wanted(shown: &DrawInput) -> bool {
        shown.view.grid && !shown.data().has_pictures()
    }

    /// None if the mesh is off.
    pub fn new(shown: &DrawInput) -> Option<Self> {
        Self::is_wanted(shown).then_some(())?;
        let (data, plane, mut squares) = (shown.data(), shown.plane(), vec![f32::INFINITY; SIDE * SIDE]);
        let plot = Plot::new(Rect::of([SIDE as f32 - 1.0; 2]), plane.bounds);
        // A few points keep all of the mesh between them.
        let reach = SIDE as f32 * (2.2 / (data.count() as f32).sqrt()).clamp(0.17, 1.2);
        for point in 0..data.count().min(1000) {
            let [x, y] = plot.place(plane.place(data, point));
            let near = |centre: f32| (centre - reach) as usize..((centre + reach) as usize + 1).min(SIDE);
            for row in near(y) {
                for column in near(x) {
                    let square = &mut squares[row * SIDE + column];
                    *square = square.min((column as f32 - x).powi(2) + (row as f32 - y).powi(2));
                }
            }
        }
        // With one feature, every row of nodes is the same line.
        let closeness = |square: f32| {
            if plane.is_line() { 1.0 } else { (1.0 - square / (reach * reach)).max(0.0).powi(3) }
        };
        Some(Self { closeness: squares.into_iter().map(closeness).collect() })
    }

    pub fn nodes(plane: &Plane) -> Vec<[f64; 2]> {
        lattice(plane.bounds, SIDE)
    }

    /// For a plot whose side is so long, with each node at its `place`.
    pub fn draw(
        &self,
        scene: &mut Scene,
        theme: &Theme,
        side: f32,
        opacity: f32,
        place: impl Fn(usize) -> Point,
    ) {
        let mut paths = vec![vec![]; STRENGTHS + 1];
        for line in (0..SIDE).step_by(if side > 250.0 { 2 } else { 6 }) {
            for (first, step) in [(line * SIDE, 1), (line, SIDE)] {
                let mut drawing = None;
                for node in (0..SIDE - 1).map(|along| first + along * step) {
                    let closeness = (self.closeness[node] + self.closeness[node + step]) / 2.0;
                    let strength = (closeness * STRENGTHS as f32).round() as usize;
                    if drawing.replace(strength) != Some(strength) {
                        paths[strength].extend([GAP, place(node)]);
                    }
                    paths[strength].push(place(node + step));
                }
            }
        }
        for (strength, path) in paths.into_iter().enumerate().skip(1) {
            let colour = theme.muted.faded(0.5 * opacity * strength as f32 / STRENGTHS as f32);
            scene.line(path, Pen::line(colour, 0.6));
        }
    }

    /// The pieces that have not faded away, with each node at its spot.
    pub fn facets(&self, spots: &[Spot]) -> impl Iterator<Item = Facet> {
        let firsts = || (0..SIDE - FACET).step_by(FACET);
        let facets =
            firsts().flat_map(move |row| firsts().map(move |column| row * SIDE + column)).map(|first| {
                Facet {
                    corners: [0, 1, SIDE + 1, SIDE].map(|offset| spots[first + FACET * offset]),
                    closeness: self.closeness[first + FACET / 2 * (SIDE + 1)],
                }
            });
        facets.filter(|facet| facet.closeness > 0.04)
    }
}
