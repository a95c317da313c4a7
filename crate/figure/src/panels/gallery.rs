//! The input panel for pictures: one of them in the spotlight, over a gallery or a pad to draw on.

use super::spotlight;
use super::square::Square;
use super::{pictures, rebuilt, scatter};
use crate::draw_input::{DrawInput, Style};
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size};
use crate::plot::{NORMAL, SMALL};
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::data::pen::Stroke;
use unspiral_core::training::evaluate::Site;

/// In pixels.
const CELL: f32 = 46.0;
const GAP: f32 = 5.0;
const HEADING: f32 = 20.0;
/// A panel that is smaller than this has no spotlight.
const LEAST_FOR_SPOTLIGHT: Size = [290.0, 200.0];

/// The places of the spotlight, and of the gallery or the pad with its heading.
fn layout(size: Size, style: Style) -> (Option<Rect>, Rect) {
    let area = Square::new(size, style).full_width();
    if area.width < LEAST_FOR_SPOTLIGHT[0] || area.height < LEAST_FOR_SPOTLIGHT[1] {
        return (None, area);
    }
    let height = spotlight::height_for(area);
    (Some(Rect { height, ..area }), area.inset([0.0, height + 8.0, 0.0, 0.0]))
}

fn pad_in(area: Rect) -> Rect {
    let below = area.inset([0.0, HEADING, 0.0, 0.0]);
    let side = below.width.min(below.height);
    Rect::around(below.centre(), side, side)
}

/// Where a pixel of the panel on the page lies on its pad, as shares from the top left corner.
pub fn pad_shares(size: Size, [x, y]: Point) -> Point {
    let pad = pad_in(layout(size, Style::Screen).1);
    [(x - pad.x) / pad.width, (y - pad.y) / pad.height]
}

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (mut scene, (top, area)) = (Scene::new(size), layout(size, shown.style));
    let mut sentences = Vec::from_iter(rebuilt::against_pca(shown).await);
    if let Some(top) = top {
        sentences.push(spotlight::draw(&mut scene, shown, top).await);
    } else if let Some(sentence) = spotlight::draw_alone(&mut scene, shown, area).await {
        scene.description = sentence;
        return scene;
    }
    let heading = match &shown.focus.drawing {
        Some(strokes) => draw_pad(&mut scene, shown, pad_in(area), strokes),
        None => draw_grid(&mut scene, shown, area.inset([0.0, HEADING, 0.0, 0.0])).await,
    };
    let font = Font::new(NORMAL, shown.theme().ink).centred();
    scene.text([area.centre()[0], area.y + HEADING / 2.0], font.fit(&heading, area.width), font);
    Square::new(size, shown.style).write_caption(&mut scene, shown.theme(), &sentences);
    scene.description = format!(
        "The pictures at epoch {}. {heading}. {}",
        words::count(shown.snapshot.epoch()),
        sentences.join(" ")
    );
    scene
}

/// Gives its heading.
fn draw_pad(scene: &mut Scene, shown: &DrawInput, pad: Rect, strokes: &[Stroke]) -> String {
    let (theme, width) = (shown.theme(), pad.width / 22.0);
    scene.rect(pad, Pen::line(theme.accent, 1.5));
    for stroke in strokes {
        let places: Vec<Point> = stroke.iter().map(|&shares| pad.at(shares)).collect();
        scene.markers(
            [places[0], places[places.len() - 1]],
            scatter::CIRCLE,
            width / 2.0,
            Pen::solid(theme.ink),
        );
        scene.line(places, Pen::line(theme.ink, width));
    }
    "Draw here, at any size".into()
}

/// The test pictures come first, unless some have been marked or the mistakes are wanted. Gives its heading.
async fn draw_grid(scene: &mut Scene, shown: &DrawInput, area: Rect) -> String {
    let (data, theme, network) = (shown.data(), shown.theme(), shown.network());
    let (outputs, stretch) = (shown.snapshot.values(Site::logits(network)).await, &shown.focus.stretch);
    let mistake = |point: usize| {
        let class = network.head.class(|class| outputs[[class, point]]);
        (network.head.classifies() && class as f32 != data.labels[point]).then_some(class)
    };
    let mut points: Vec<usize> = data.test_points().chain(data.train_points()).collect();
    points.retain(|point| !stretch.is_kept || stretch.points.contains(point));
    let mistakes = points.iter().filter(|&&point| mistake(point).is_some()).count();
    let is_sorted = shown.view.mistakes && network.head.classifies();
    points.sort_by_key(|&point| is_sorted && mistake(point).is_none());

    let (pair, side) = (1 + usize::from(data.is_rebuilt()), CELL.min(area.height / 3.0 - GAP).max(12.0));
    let shape = [area.width / pair as f32, area.height]
        .map(|length| (((length + GAP) / (side + GAP)) as usize).max(1));
    let placed: Vec<(usize, Rect)> = points.iter().copied().zip(pictures::cells(area, shape, GAP)).collect();
    for &(point, cell) in &placed {
        let halves: Vec<Rect> =
            pictures::cells(cell.grown(2.0 - 2.0 * pair as f32), [pair, 1], 0.0).collect();
        pictures::draw_point(scene, shown, halves[0], point);
        if let Some(&half) = halves.get(1) {
            pictures::draw(scene, shown, half, outputs.column(point), theme.muted);
            scene.rect(cell, Pen::line(theme.rule, 1.0));
        }
        if let Some(class) = mistake(point) {
            draw_mistake(scene, shown, cell, &data.classes()[class]);
        }
        if shown.focus.marked_point() == Some(point) {
            scene.rect(cell.grown(1.5), Pen::line(theme.accent, 2.0));
        }
    }
    scene
        .key
        .extend(network.head.classifies().then(|| Entry::Note("boxed: a mistake, with the answer".into())));
    let (count, has_test) = (placed.len(), data.train + placed.len() <= data.count());
    scene.on_pick(move |at| {
        placed
            .iter()
            .find(|(_, cell)| cell.grown(GAP / 2.0).contains(at))
            .map(|&(index, _)| Target::Point { index })
    });
    let which = match () {
        _ if stretch.is_kept => format!("{count} of the {} marked pictures", words::count(points.len())),
        _ if is_sorted => format!(
            "{} in {} pictures, shown first",
            words::counted(mistakes, "mistake"),
            words::count(points.len())
        ),
        _ if has_test => format!("{count} of the test pictures"),
        _ => format!("{count} of the pictures"),
    };
    if data.is_rebuilt() && area.width > 380.0 {
        format!("{which}, each beside its rebuilt copy")
    } else {
        which
    }
}

fn draw_mistake(scene: &mut Scene, shown: &DrawInput, cell: Rect, answer: &str) {
    let (theme, font) = (shown.theme(), Font::new(SMALL, shown.theme().paper).centred().bold());
    scene.rect(cell, Pen::line(theme.ink, 1.0));
    let answer = font.fit(answer, cell.width - 4.0);
    let width = font.width(&answer) + 4.0;
    let tag = Rect::new(cell.right() - width, cell.bottom() - 13.0, width, 13.0);
    if cell.width > 24.0 && shown.style != Style::Bare {
        scene.rect(tag, Pen::solid(theme.ink));
        scene.text(tag.centre(), answer, font);
    }
}
