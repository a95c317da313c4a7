//! A network's output over a plane: the heat map, and the decision boundary on it.

use crate::colour::{Ramp, Theme};
use crate::contour::zero_lines;
use crate::geometry::{Point, Rect, distance};
use crate::scene::{Entry, Pen, Scene};
use crate::words;
use ndarray::{Array2, ArrayView2, Axis};
use unspiral_core::data::Data;
use unspiral_core::kernel::largest_size;
use unspiral_core::nn::head::Head;
use unspiral_core::support::work::spend;
use unspiral_core::training::evaluate;

/// The colours for `logits`, which have a column per pixel.
pub async fn pixels(theme: &Theme, data: &Data, logits: ArrayView2<'_, f32>) -> Vec<[u8; 4]> {
    let predictions = evaluate::predictions(data.head(), logits).await;
    let Head::Softmax(classes) = data.head() else {
        return theme.output(data.head()).paint(predictions.row(0).iter().copied(), output_range(data));
    };
    // The likeliest class's colour, paling to nothing where it is no likelier than the next.
    let shades: Vec<_> = (0..classes)
        .map(|class| {
            Ramp([theme.paper, theme.paper, theme.tint(class)])
                .paint((0..=64u8).map(f32::from), [-64.0, 64.0])
        })
        .collect();
    let leaders = leaders(predictions.view()).await;
    leaders
        .iter()
        .map(|&(class, first, second)| shades[class][(((first - second) * 64.0) as usize).min(64)])
        .collect()
}

/// The network's outputs at the two ends of the colour bar.
pub fn output_range(data: &Data) -> [f32; 2] {
    data.value_range.map(|end| data.label_scaling.apply(end))
}

pub fn output_ends(data: &Data) -> [String; 2] {
    data.value_range.map(|end| words::measure(end, data.value_range))
}

pub fn key(theme: &Theme, data: &Data) -> Entry {
    match data.head() {
        Head::Softmax(_) => Entry::Note("background: the likeliest class".into()),
        _ => Entry::Bar(vec![theme.output(data.head())], words::output(data, 0), output_ends(data)),
    }
}

/// Fills `rect` with pixels whose centres lie on a lattice from edge to edge.
pub fn fill(scene: &mut Scene, rect: Rect, pixels: Vec<[u8; 4]>) {
    let (side, mark) = (pixels.len().isqrt(), scene.mark());
    let [half_x, half_y] = [rect.width, rect.height].map(|length| -0.5 * length / (side - 1) as f32);
    scene.image(rect.inset([half_x, half_y, half_x, half_y]), side, pixels, true);
    scene.clip_since(mark, rect);
}

/// The pen and the name of the network's own boundary, or of a probe's.
pub fn boundary_style(theme: &Theme, probed: bool) -> (Pen, &'static str) {
    let pen = Pen::line(theme.ink, 1.6);
    if probed { (pen.dashed(), "probe's boundary") } else { (pen, "boundary") }
}

/// The mean distance between `lines` that lie in `rect`.
pub fn line_gap(rect: Rect, lines: &[Point]) -> f32 {
    let pieces = lines.windows(2).map(|ends| distance(ends[0], ends[1]));
    rect.width * rect.height / pieces.filter(|length| length.is_finite()).sum::<f32>().max(1.0)
}

/// The lines in `rect` where the predicted class changes, for `logits` on a square lattice.
pub async fn boundary(rect: Rect, head: Head, logits: ArrayView2<'_, f32>) -> Vec<Point> {
    match head {
        Head::Regression | Head::Reconstruction(_) => vec![],
        Head::Binary => level_lines(rect, &logits.row(0).to_vec()),
        Head::Softmax(classes) => {
            let (leaders, mut lines) = (leaders(logits).await, vec![]);
            for class in 0..classes {
                let lead = |(&own, &(best, first, second)): (&f32, &(usize, f32, f32))| {
                    own - if best == class { second } else { first }
                };
                lines.extend(level_lines(
                    rect,
                    &logits.row(class).iter().zip(&leaders).map(lead).collect::<Vec<_>>(),
                ));
                spend(100 * leaders.len()).await;
            }
            lines
        }
    }
}

/// The lines in `rect` where `values` on a square lattice cross zero.
pub fn level_lines(rect: Rect, values: &[f32]) -> Vec<Point> {
    let side = values.len().isqrt();
    zero_lines(values, side)
        .into_iter()
        .map(|steps| rect.at(steps.map(|step| step / (side - 1) as f32)))
        .collect()
}

/// For each column: the row of its greatest value, that value, and the runner-up.
async fn leaders(values: ArrayView2<'_, f32>) -> Vec<(usize, f32, f32)> {
    let mut leaders = vec![(0, f32::MIN, f32::MIN); values.ncols()];
    for (class, row) in values.axis_iter(Axis(0)).enumerate() {
        for ((best, first, second), &value) in leaders.iter_mut().zip(row) {
            if value > *first {
                (*best, *first, *second) = (class, value, *first);
            } else if value > *second {
                *second = value;
            }
        }
        spend(40 * row.len()).await;
    }
    leaders
}

/// One unit's response, on a scale that is symmetric about zero, and that scale's limit.
pub fn response(theme: &Theme, values: &Array2<f32>, row: usize, bounded: bool) -> (Vec<[u8; 4]>, f32) {
    let largest = largest_size(values.row(row), 0.0);
    let limit = if bounded || largest == 0.0 { 1.0 } else { largest };
    (theme.signed.paint(values.row(row).iter().copied(), [-limit, limit]), limit)
}
