//! The weights between two columns: an edge each, or a matrix.

use super::column::{BIAS, Column};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Point, Rect, distance_to_segment, nearest};
use crate::panels::pictures;
use crate::scene::{GAP, Pen, Scene};
use unspiral_core::kernel::largest_size;

/// Edges are drawn in this many strengths, one path each.
const STRENGTHS: usize = 8;

pub fn edge(from: &Column, to: &Column, unit: usize, input: usize) -> [Point; 2] {
    [from.unit(input).at([1.0, 0.5]), to.bias(unit).at([0.0, 0.5])]
}

pub fn draw_edges(scene: &mut Scene, shown: &DrawInput, from: Column, to: Column, limit: f32) {
    let (weights, signed) = (shown.network().weights(from.level), shown.theme().signed);
    let mut paths = vec![vec![]; 2 * STRENGTHS];
    for ((unit, input), &weight) in weights.indexed_iter() {
        let strength = ((weight.abs() / limit * STRENGTHS as f32) as usize).min(STRENGTHS - 1);
        paths[2 * strength + usize::from(weight > 0.0)]
            .extend(edge(&from, &to, unit, input).into_iter().chain([GAP]));
    }
    for (index, path) in paths.into_iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        let (share, sign) =
            (((index / 2) as f32 + 0.5) / STRENGTHS as f32, if index % 2 == 1 { 1.0 } else { -1.0 });
        let pen = Pen::line(signed.at(0.5 + sign * (0.06 + 0.44 * share)), (0.6 + 2.6 * share).max(1.0));
        scene.line(path, if sign < 0.0 { pen.dashed() } else { pen });
    }
    scene.on_pick(move |at| {
        let pairs = (0..to.units).flat_map(|unit| (0..from.units).map(move |input| (unit, input)));
        let target = |unit, input| Target::Weight { level: to.level, unit, input: Some(input) };
        nearest(
            pairs.map(|(unit, input)| {
                (target(unit, input), distance_to_segment(at, edge(&from, &to, unit, input)))
            }),
            5.0,
        )
    });
}

/// A row per unit and a column per input, as `W` is written.
pub fn matrix_rect(from: &Column, to: &Column) -> Rect {
    let (left, right) = (from.rect.right() + 5.0, to.rect.x - BIAS - 4.0);
    Rect::new(left, to.rect.y, right - left, to.rect.height)
}

/// A wide layer's weights are small, so each matrix has a colour scale of its own.
pub fn draw_matrix(scene: &mut Scene, shown: &DrawInput, from: Column, to: Column) {
    let (rect, theme) = (matrix_rect(&from, &to), shown.theme());
    let weights = shown.network().weights(from.level);
    let limit = largest_size(weights.t(), f32::MIN_POSITIVE);
    scene.image(rect, from.units, theme.signed.paint(weights.iter().copied(), [-limit, limit]), false);
    scene.rect(rect, Pen::line(theme.rule, 1.0));
    scene.on_pick(move |at| {
        let input = (((at[0] - rect.x) / rect.width * from.units as f32) as usize).min(from.units - 1);
        rect.contains(at).then(|| Target::Weight {
            level: to.level,
            unit: to.unit_at(at[1]),
            input: Some(input),
        })
    });
}

/// The first layer's weights from pixels, as a picture for each unit.
pub fn draw_pictures(scene: &mut Scene, shown: &DrawInput, from: Column, to: Column) {
    let area = Rect { y: from.rect.y, height: from.rect.height, ..matrix_rect(&from, &to) };
    let tiles = tiles(area, to.units);
    for (unit, &tile) in tiles.iter().enumerate() {
        pictures::draw_signed(scene, shown, tile, shown.network().weights(0).row(unit));
        if shown.focus.unit() == Some((1, unit)) {
            pictures::frame(scene, shown, tile, Pen::line(shown.theme().accent, 2.0));
        }
    }
    scene.on_pick(move |at| {
        tiles.iter().position(|tile| tile.contains(at)).map(|unit| Target::Unit { level: 1, unit })
    });
}

/// The largest squares of which `count` fit.
fn tiles(area: Rect, count: usize) -> Vec<Rect> {
    let side =
        |columns: usize| (area.width / columns as f32).min(area.height / count.div_ceil(columns) as f32);
    let columns = (1..=count).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(1);
    let (shape, side) = ([columns, count.div_ceil(columns)], side(columns));
    let used = Rect::around(area.centre(), side * shape[0] as f32, side * shape[1] as f32);
    pictures::cells(used, shape, side / 10.0).take(count).collect()
}
