//! Turns the strokes of a pen into a picture like the data's own: as large, as bold and in the same place.

use super::{Data, extent};
use ndarray::{Array2, ArrayView1, ArrayView2, s};

/// Places on a pad of any size, with y pointing down.
pub type Stroke = Vec<[f32; 2]>;

/// The training pictures that are measured.
const MOST_MEASURED: usize = 200;
/// A pixel's shade is the share of its spots that the pen has touched. It has so many along each side.
const SPOTS: usize = 4;

/// How the data's pictures are drawn, on average. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    is_paper_high: bool,
    /// Of the ink's longer side.
    size: f32,
    thickness: f32,
    /// The ink's centre of mass.
    centre: [f32; 2],
}

impl Data {
    /// The network's inputs, as one column, for what has been drawn. None unless the data is pictures and there is ink.
    pub fn drawing(&self, strokes: &[Stroke]) -> Option<Array2<f32>> {
        let [width, height] = self.table.picture.filter(|_| !strokes.is_empty() && self.train > 0)?;
        let pen = self.pen.get_or_init(|| {
            let mut pictures = self.inputs_of(0..self.train.min(MOST_MEASURED)).to_owned();
            for mut picture in pictures.columns_mut() {
                let ink = ndarray::Array1::from_iter(self.ink(picture.view()));
                picture.assign(&ink);
            }
            Pen::measure(pictures.view(), width)
        });
        let ink = pen.draw(strokes, [width, height]);
        let value = |pixel: usize| self.ink_scaling.undo(pen.flipped(ink[[pixel / width, pixel % width]]));
        Some(self.encode(1, |pixel| std::iter::once(value(pixel))))
    }
}

impl Pen {
    fn measure(pictures: ArrayView2<f32>, width: usize) -> Self {
        let mut pen =
            Self { is_paper_high: pictures.mean() > Some(0.5), size: 0.0, thickness: 0.0, centre: [0.0; 2] };
        let (mut area, mut outline, share) = (0.0, f32::MIN_POSITIVE, 1.0 / pictures.ncols() as f32);
        for picture in pictures.columns() {
            let ink = pen.ink(picture, width);
            let sides = [0, 1].map(|axis| {
                let [first, last] = extent(
                    ink.indexed_iter().filter(|(_, ink)| **ink > 0.25).map(|((y, x), _)| [x, y][axis] as f64),
                );
                (last - first + 1.0) as f32
            });
            pen.size += share * sides[0].max(sides[1]);
            pen.centre.iter_mut().zip(centre_of(&ink)).for_each(|(sum, part)| *sum += share * part);
            (area, outline) = (area + ink.sum(), outline + outline_of(&ink));
        }
        // A long stroke has an outline of twice its length.
        Self { thickness: 2.0 * area / outline, ..pen }
    }

    /// Between a pixel's value and its amount of ink, either way.
    fn flipped(&self, value: f32) -> f32 {
        if self.is_paper_high { 1.0 - value } else { value }
    }

    fn ink(&self, picture: ArrayView1<f32>, width: usize) -> Array2<f32> {
        Array2::from_shape_fn((picture.len() / width, width), |(y, x)| self.flipped(picture[y * width + x]))
    }

    fn draw(&self, strokes: &[Stroke], [width, height]: [usize; 2]) -> Array2<f32> {
        let ends = [0, 1].map(|axis| {
            extent(strokes.iter().flatten().map(|place| place[axis].into())).map(|end| end as f32)
        });
        let longest = (ends[0][1] - ends[0][0]).max(ends[1][1] - ends[1][0]).max(1e-6);
        let (zoom, sides) =
            ((self.size - 0.75 * self.thickness).max(1.0) / longest, [width as f32, height as f32]);
        let with_middle_at = |middle: [f32; 2]| {
            let place = |at: &[f32; 2]| {
                [0, 1].map(|axis| middle[axis] + zoom * (at[axis] - ends[axis][0].midpoint(ends[axis][1])))
            };
            let mut spots = Array2::zeros((height * SPOTS, width * SPOTS));
            for stroke in strokes {
                // A stroke of one place is a dot.
                for (from, to) in stroke.iter().zip(stroke.iter().skip(1).chain(stroke.last())) {
                    self.trace(&mut spots, place(from), place(to));
                }
            }
            Array2::from_shape_fn((height, width), |(y, x)| {
                spots.slice(s![y * SPOTS..(y + 1) * SPOTS, x * SPOTS..(x + 1) * SPOTS]).sum()
                    / (SPOTS * SPOTS) as f32
            })
        };
        // The centre of mass goes where the data has it, as far as the ink stays inside the picture.
        let found = centre_of(&with_middle_at(sides.map(|side| side / 2.0)));
        with_middle_at([0, 1].map(|axis| {
            let room =
                ((sides[axis] - zoom * (ends[axis][1] - ends[axis][0]) - self.thickness) / 2.0).max(0.0);
            sides[axis] / 2.0 + (self.centre[axis] - found[axis]).max(-room).min(room)
        }))
    }

    /// Presses the pen at every spot's length along a line.
    fn trace(&self, spots: &mut Array2<f32>, from: [f32; 2], to: [f32; 2]) {
        let ([from, to], radius) =
            ([from, to].map(|at| at.map(|part| part * SPOTS as f32)), self.thickness * SPOTS as f32 / 2.0);
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) as usize + 1;
        for step in 0..steps {
            let [x, y] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps as f32);
            let near = |centre: f32, end: usize| {
                (centre - radius) as usize..((centre + radius) as usize + 1).min(end)
            };
            for row in near(y, spots.nrows()) {
                for column in near(x, spots.ncols()) {
                    if (column as f32 + 0.5 - x).powi(2) + (row as f32 + 0.5 - y).powi(2) <= radius * radius {
                        spots[[row, column]] = 1.0;
                    }
                }
            }
        }
    }
}

fn centre_of(ink: &Array2<f32>) -> [f32; 2] {
    let moment =
        |axis: usize| ink.indexed_iter().map(|((y, x), ink)| ink * ([x, y][axis] as f32 + 0.5)).sum::<f32>();
    [0, 1].map(|axis| moment(axis) / ink.sum().max(f32::MIN_POSITIVE))
}

/// The length of the ink's edge, which is the sum of the sizes of its slopes. Beyond the picture is paper.
fn outline_of(ink: &Array2<f32>) -> f32 {
    let at = |y: usize, x: usize| ink.get((y.wrapping_sub(1), x.wrapping_sub(1))).copied().unwrap_or(0.0);
    let slope = |(y, x)| ((at(y, x + 1) - at(y, x)).powi(2) + (at(y + 1, x) - at(y, x)).powi(2)).sqrt();
    ndarray::indices((ink.nrows() + 1, ink.ncols() + 1)).into_iter().map(slope).sum()
}
