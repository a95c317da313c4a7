//! Draws some of the training labels again at random.

use super::table::Table;
use crate::settings::{Settings, TargetKind};
use crate::support::random::{Random, Stream};

/// `labels` are those of the first of the table's `rows`. A new label may happen to be the old one.
///
/// Each row has its own turn and its own new label, so more noise, or more painted points, leave the rest as it was.
pub fn redraw(labels: &mut [f64], rows: &[u32], table: &Table, settings: &Settings) {
    let (classes, count) =
        (table.label.categories.len(), (settings.label_noise * labels.len() as f64).round() as usize);
    if classes == 0 || count == 0 || settings.target == TargetKind::Input {
        return;
    }
    let mut random = Random::new(settings.data_seed, Stream::LabelNoise);
    let draws: Vec<[f64; 2]> =
        (0..table.rows()).map(|_| [1.0, classes as f64].map(|end| random.between(0.0, end))).collect();
    let mut points: Vec<usize> = (0..labels.len()).collect();
    let draw = |point: usize| draws[rows[point] as usize];
    points.select_nth_unstable_by(count - 1, |&a, &b| draw(a)[0].total_cmp(&draw(b)[0]));
    points[..count].iter().for_each(|&point| labels[point] = draw(point)[1].floor());
}
