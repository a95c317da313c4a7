//! A row of small plots from input to output, each with how well a straight boundary does there.

use super::cloud::Stop;
use super::hidden::draw_flat;
use super::scatter::Scatter;
use crate::draw_input::{DrawInput, Style};
use crate::focus::Target;
use crate::geometry::{Rect, Size};
use crate::plot::{NORMAL, SMALL};
use crate::scene::{Font, Pen, Scene};
use crate::view::View;
use crate::words;
use unspiral_core::analysis::projection::{Lens, Projection};
use unspiral_core::training::evaluate::Site;

const CAPTIONS: f32 = 38.0;
const FOOTNOTE: f32 = 20.0;
/// In all the plots together. More would hide each other, and be slow to paint.
const MOST_MARKERS: usize = 6000;

/// Each layer is seen from where its boundary shows.
pub fn lenses(shown: &DrawInput) -> Vec<Lens> {
    let projection = Some(shown.view.projection)
        .filter(|&chosen| chosen.starts_with_readout() || chosen == Projection::Wheel);
    let view =
        View { projection: projection.unwrap_or(Projection::Readout), solid: false, ..shown.view.clone() };
    (0..=shown.network().layers.len())
        .map(|level| view.lens(shown.network(), shown.data(), 2 * level))
        .collect()
}

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, mut scene) = (shown.network(), shown.theme(), Scene::new(size));
    let lenses = lenses(shown);
    let (mut scatter, levels) = (Scatter::new(shown).await, lenses.len());
    scene.key = scatter.key();
    scatter.stride = (levels * shown.data().count()).div_ceil(MOST_MARKERS);
    let (mut results, mut split) = (vec![], "");
    for (level, rect) in
        tiles(Rect::of(size).inset([0.0, 0.0, 0.0, FOOTNOTE]), levels, CAPTIONS).into_iter().enumerate()
    {
        let rect = Rect { y: rect.y + CAPTIONS / 2.0, ..rect };
        let stop = Stop::new(shown, lenses[level]).await;
        // Before the points' own picker: a click here means the whole plot.
        scene.on_pick(move |at| rect.contains(at).then_some(Target::Stop { stop: 2 * level }));
        draw_flat(&mut scene, shown, rect, &scatter, &stop).await;
        if shown.style == Style::Screen && shown.view.position_in(network) == 2.0 * level as f64 {
            scene.rect(rect.grown(1.0), Pen::line(theme.accent, 2.0));
        }
        let (reader, scores) = if level < network.layers.len() || shown.data().is_rebuilt() {
            ("probe", shown.snapshot.probe_scores(Site::after(level)).await)
        } else {
            ("network", shown.snapshot.scores().await)
        };
        let (name, score) = (
            words::level(network, level),
            words::accuracy(shown.data().label_head(), scores.headline().1.accuracy),
        );
        let (font, x) = (Font::new(NORMAL, theme.ink).centred(), rect.centre()[0]);
        let caption = format!("{reader} {score}");
        scene.text([x, rect.y - 10.0], &name, font);
        scene.text(
            [x, rect.bottom() + 11.0],
            if font.bold().width(&caption) < rect.width + 10.0 { caption } else { score.clone() },
            font.bold(),
        );
        results.push(format!("{name} {score}"));
        split = scores.headline().0;
    }
    let font = Font::new(SMALL, theme.muted).centred();
    let footnote = format!(
        "Probe: the {split} {} of a linear model fitted to that layer{}.{}",
        words::accuracy_name(shown.data().label_head()),
        if shown.snapshot.data.sample.is_some() {
            format!(", on {}", words::counted(shown.data().count(), "point"))
        } else {
            String::new()
        },
        if scatter.stride > 1 {
            format!(" {} are drawn.", words::counted(shown.data().count().div_ceil(scatter.stride), "point"))
        } else {
            String::new()
        }
    );
    scene.text([size[0] / 2.0, size[1] - 8.0], font.fit(&footnote, size[0]), font);
    scene.description = format!("{footnote} {}.", results.join(", "));
    scene
}

/// `count` equal squares in `area`, in the rows that make them largest, each with `captions` of room below.
pub fn tiles(area: Rect, count: usize, captions: f32) -> Vec<Rect> {
    const GUTTER: f32 = 14.0;
    let side_for = |columns: usize| {
        (area.width / columns as f32 - GUTTER)
            .min(area.height / count.div_ceil(columns) as f32 - captions - 2.0)
    };
    let rows = (1..=count)
        .max_by(|&a, &b| side_for(count.div_ceil(a)).total_cmp(&side_for(count.div_ceil(b))))
        .unwrap_or(1);
    let columns = count.div_ceil(rows);
    let side = side_for(columns).floor().max(8.0);
    let (step_x, step_y) = ((area.width / columns as f32).min(side + 3.0 * GUTTER), side + captions + 2.0);
    let used = Rect::around(area.centre(), step_x * columns as f32, step_y * count.div_ceil(columns) as f32);
    let tile = |index: usize| {
        let [x, y] = [
            used.x + (index % columns) as f32 * step_x + (step_x - side) / 2.0,
            used.y + (index / columns) as f32 * step_y,
        ];
        Rect::new(x.round(), y.round(), side, side)
    };
    (0..count).map(tile).collect()
}
