//! Draws the values of a row of pixels as a small picture.

use crate::colour::{Colour, Ramp};
use crate::draw_input::DrawInput;
use crate::geometry::Rect;
use crate::scene::{Pen, Scene};
use ndarray::{Array1, ArrayView1, Axis};
use unspiral_core::analysis::examples::strongest;
use unspiral_core::kernel::largest_size;
use unspiral_core::training::evaluate::Site;

/// A unit is shown by so many of the pictures that excite it most.
pub const EXAMPLES: usize = 12;

/// The largest rectangle of the pictures' shape in `cell`.
fn fitted(shown: &DrawInput, cell: Rect) -> (Rect, usize) {
    let [width, height] = shown.data().table.picture.unwrap_or([shown.data().features.len(), 1]);
    let pixel = (cell.width / width as f32).min(cell.height / height as f32);
    (Rect::around(cell.centre(), pixel * width as f32, pixel * height as f32), width)
}

/// `values` are as the network gets them.
pub fn draw(scene: &mut Scene, shown: &DrawInput, cell: Rect, values: ArrayView1<f32>, ink: Colour) {
    let ((rect, width), paper) = (fitted(shown, cell), shown.theme().paper);
    let ramp = Ramp([paper, paper.mix(ink, 0.5), ink]);
    scene.image(
        rect,
        width,
        shown.data().ink(values.view()).map(|share| ramp.at(share).bytes()).collect(),
        false,
    );
}

/// In its class's colour.
pub fn draw_point(scene: &mut Scene, shown: &DrawInput, cell: Rect, point: usize) {
    let (data, theme) = (shown.data(), shown.theme());
    let ink = if data.classes().is_empty() { theme.ink } else { theme.class(data.labels[point] as usize) };
    draw(scene, shown, cell, data.inputs.column(point), ink);
}

/// On a scale of its own that is symmetric about zero.
pub fn draw_signed(scene: &mut Scene, shown: &DrawInput, cell: Rect, values: ArrayView1<f32>) {
    let ((rect, width), limit) = (fitted(shown, cell), largest_size(values, f32::MIN_POSITIVE));
    scene.image(rect, width, shown.theme().signed.paint(values.iter().copied(), [-limit, limit]), false);
}

/// A unit of the first layer as its weights, and any other as the mean of its examples.
pub async fn draw_unit(scene: &mut Scene, shown: &DrawInput, cell: Rect, level: usize, unit: usize) {
    if level == 1 {
        return draw_signed(scene, shown, cell, shown.network().weights(0).row(unit));
    }
    let examples = shown.data().inputs.select(Axis(1), &examples(shown, level, unit).await);
    let mean = examples.mean_axis(Axis(1)).unwrap_or(Array1::zeros(examples.nrows()));
    draw(scene, shown, cell, mean.view(), shown.theme().ink);
}

pub async fn examples(shown: &DrawInput, level: usize, unit: usize) -> Vec<usize> {
    // Many probabilities round to 1, where the logits still differ.
    let site = if level > shown.network().depth() { Site::before(level) } else { Site::after(level) };
    strongest(shown.snapshot.values(site).await.row(unit), EXAMPLES)
}

pub fn frame(scene: &mut Scene, shown: &DrawInput, cell: Rect, pen: Pen) {
    scene.rect(fitted(shown, cell).0, pen);
}

/// `area` cut into equal cells, row by row, with a gap between them.
pub fn cells(area: Rect, [columns, rows]: [usize; 2], gap: f32) -> impl Iterator<Item = Rect> {
    let [across, down] = [(area.width + gap) / columns as f32, (area.height + gap) / rows as f32];
    (0..columns * rows).map(move |index| {
        let [x, y] = [area.x + (index % columns) as f32 * across, area.y + (index / columns) as f32 * down];
        Rect::new(x, y, across - gap, down - gap)
    })
}
