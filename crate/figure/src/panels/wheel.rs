//! The wheel's spokes, and how well the points keep to them.

use super::cloud::Stop;
use crate::draw_input::DrawInput;
use crate::geometry::Rect;
use crate::plot::{NORMAL, Plot};
use crate::scene::{Font, Pen, Scene};
use crate::words;
use unspiral_core::analysis::examples::strongest;
use unspiral_core::analysis::projection::probe::spokes;

/// Each spoke ends at the name of its class.
pub fn draw_spokes(scene: &mut Scene, shown: &DrawInput, rect: Rect, stop: &Stop) {
    let (classes, theme, [[x0, x1], [y0, y1], _]) = (shown.data().classes(), shown.theme(), stop.ranges);
    let (hub, mark) = (Plot::new(rect, [x0, y0, x1, y1]).place([0.0; 2]), scene.mark());
    let mut names = vec![];
    for (class, spoke) in spokes(classes.len()).columns().into_iter().enumerate() {
        let along = |length: f32| [hub[0] + length * spoke[0] as f32, hub[1] - length * spoke[1] as f32];
        scene.line([hub, along(100.0 * rect.width)], Pen::line(theme.class(class).faded(0.35), 1.0));
        names.push(along((0.5 * rect.width - 10.0) / spoke[0].abs().max(spoke[1].abs()) as f32));
    }
    for (class, [x, y]) in
        names.into_iter().enumerate().filter(|_| rect.width > 200.0 && hub == rect.centre())
    {
        let font = Font::new(NORMAL + 2.0, theme.class(class)).centred().bold();
        let name = font.fit(&classes[class], rect.width / 5.0);
        let half = font.width(&name) / 2.0 + 3.0;
        scene.text([x.clamp(rect.x + half, rect.right() - half), y], name, font);
    }
    scene.clip_since(mark, rect);
}

/// Many classes overlap in any flat view, which must not pass for a network that has learnt little.
pub async fn sentence(shown: &DrawInput, stop: &Stop) -> String {
    let (data, spokes) = (shown.data(), spokes(shown.data().classes().len()).mapv(|part| part as f32));
    let (name, points) = if data.train < data.count() {
        ("test", data.test_points())
    } else {
        ("training", data.train_points())
    };
    let reaches = spokes.t().dot(&stop.embedding.points);
    let kept = points
        .clone()
        .filter(|&point| strongest(reaches.column(point), 1)[0] as f32 == data.labels[point])
        .count();
    let share = kept as f64 / points.len() as f64;
    let kept = format!("{} of the {name} points keep to theirs", words::percent(share, 0));
    let (width, accuracy) = (
        shown.network().sizes()[stop.embedding.lens.site.level],
        shown.snapshot.scores().await.headline().1.accuracy,
    );
    if accuracy - share < 0.05 {
        return format!("{kept}.");
    }
    format!(
        "{kept} in these 2 of {width} directions. The network uses them all, and gets {} right.",
        words::percent(accuracy, 0)
    )
}
