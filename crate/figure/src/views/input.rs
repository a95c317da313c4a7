//! Input space: the output as a heat map, the decision boundary, the folds and the points.

use super::scatter::{self, Scatter};
use super::shading;
use crate::colour::Theme;
use crate::geometry::{Point, Rect, Size};
use crate::key::{Entry, Layout};
use crate::plot::{self, Plot};
use crate::scene::{GAP, Pen, Scene};
use crate::subject::{Quality, Subject};
use crate::view::Target;
use crate::words;
use unspiral_core::data::Data;
use unspiral_core::evaluate::Site;
use unspiral_core::head::Head;

pub async fn draw(subject: &Subject, size: Size) -> Scene {
    let (data, theme, network) = (subject.data(), subject.theme(), subject.network());
    let (mut scene, layout) = (Scene::new(size), Layout::new(size));
    let plot = Plot::new(layout.square, data.bounds);
    let scatter = Scatter::new(subject).await;
    let mut key = scatter.key();

    let mark = scene.mark();
    match subject.focus.hover {
        Some(Target::Unit { level, unit }) if level <= network.depth() => {
            key.extend(draw_response(&mut scene, subject, plot.rect, level, unit).await);
        }
        _ => key.extend(draw_output(&mut scene, subject, &plot).await),
    }
    if subject.view.grid {
        scene.line(
            grid_lines(data, 2).into_iter().map(|place| plot.place(place)).collect::<Vec<_>>(),
            grid_pen(theme),
        );
    }
    scatter.draw(&mut scene, plot.rect.width, |point| Some(plot.place(data.place(point))));
    scene.clip_since(mark, plot.rect);

    plot.frame(&mut scene, theme);
    plot.x_axis(&mut scene, theme, &data.features[0]);
    plot.y_axis(&mut scene, theme, &data.features[1]);
    layout.draw_key(&mut scene, theme, &key);
    scene.description = format!(
        "Input space at epoch {}: {} and {} over the output of the {} network.",
        words::count(subject.snapshot.epoch()),
        words::counted(data.train, "training point"),
        words::counted(data.count() - data.train, "test point"),
        words::architecture(&network.sizes()),
    );
    scene
}

/// The heat map, the folds if they are wanted, and the boundary. Gives their entries for the key.
pub async fn draw_output(scene: &mut Scene, subject: &Subject, plot: &Plot) -> Vec<Entry> {
    let (data, theme, network) = (subject.data(), subject.theme(), subject.network());
    let logits =
        subject.snapshot.grid(Site::logits(network), None, subject.quality.lattice_side(network)).await;
    shading::fill(scene, plot.rect, shading::pixels(theme, data, logits.view()).await);
    let mut key = vec![];
    if network.head != Head::Regression {
        let label = if network.head == Head::Binary { "P = 0.5" } else { "boundary" };
        key.push(Entry::Line(shading::boundary_pen(theme), label.into()));
    }
    key.push(shading::key(theme, data));
    if subject.view.regions {
        key.extend(draw_folds(scene, subject, plot).await);
    }
    scene.line(shading::boundary(plot.rect, network.head, logits.view()).await, shading::boundary_pen(theme));
    key
}

async fn draw_response(
    scene: &mut Scene,
    subject: &Subject,
    rect: Rect,
    level: usize,
    unit: usize,
) -> Vec<Entry> {
    let (theme, network) = (subject.theme(), subject.network());
    let side = subject.quality.min(Quality::Film).lattice_side(network);
    let values = subject.snapshot.grid(Site::after(level), Some(unit), side).await;
    let bounded = level > 0 && network.layers[level - 1].activation.is_bounded();
    let (pixels, limit) = shading::response(theme, &values, 0, bounded);
    shading::fill(scene, rect, pixels);
    let name = words::located_unit(network, subject.data(), level, unit);
    vec![Entry::Bar(theme.signed, name, [-limit, limit].map(|end| words::number(end, 2)))]
}

async fn draw_folds(scene: &mut Scene, subject: &Subject, plot: &Plot) -> Vec<Entry> {
    let theme = subject.theme();
    let regions = match subject.snapshot.regions(subject.view.fold_depth(subject.network())).await {
        Ok(regions) => regions,
        Err(error) => {
            plot::notice(scene, theme, plot.rect, &error.0);
            return vec![];
        }
    };
    let mut key = vec![Entry::Note(words::regions(&regions))];
    // Many folds are drawn as hairlines, which are far quicker and leave the colours visible.
    let width = if regions.folds.len() > 2000 { 0.4 } else { 1.0 };
    for layer in 0..regions.counts.len() {
        let folds = regions.folds.iter().filter(|fold| fold.layer == layer);
        let lines: Vec<Point> =
            folds.flat_map(|fold| [plot.place(fold.ends[0]), plot.place(fold.ends[1]), GAP]).collect();
        scene.line(lines, Pen::line(theme.fold(layer).faded(0.8), width));
        key.push(Entry::Line(Pen::line(theme.fold(layer), 1.5), format!("layer {}", layer + 1)));
    }
    key
}

/// A square grid over the input plane, with `samples` places along each line and a [`GAP`] after it.
pub fn grid_lines(data: &Data, samples: usize) -> Vec<[f32; 2]> {
    const CELLS: usize = 12;
    let [x0, y0, x1, y1] = data.bounds.map(|edge| edge as f32);
    let area = Rect { x: x0, y: y0, width: x1 - x0, height: y1 - y0 };
    let mut places = vec![];
    for (line, swapped) in (0..=CELLS).flat_map(|line| [(line, false), (line, true)]) {
        let across = line as f32 / CELLS as f32;
        let alongs = (0..samples).map(|sample| sample as f32 / (samples - 1) as f32);
        places.extend(alongs.map(|along| area.at(if swapped { [across, along] } else { [along, across] })));
        places.push(GAP);
    }
    places
}

pub fn grid_pen(theme: &Theme) -> Pen {
    Pen::line(theme.muted.faded(0.5), 0.75)
}

/// A dataset's points alone, for its button.
pub fn thumbnail(data: &Data, theme: &Theme, size: Size) -> Scene {
    let (mut scene, plot) = (Scene::new(size), Plot::new(Rect::of(size).grown(-2.0), data.bounds));
    let places: Vec<_> =
        scatter::drawn_points(data).map(|point| (point, plot.place(data.place(point)))).collect();
    scatter::markers(&mut scene, theme, data, if data.count() < 20 { 4.0 } else { 1.1 }, &places);
    scene
}
