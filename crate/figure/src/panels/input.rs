//! Input space: the output as a heat map, the decision boundary, the folds and the points.

use super::scatter::Scatter;
use super::shading;
use crate::colour::Theme;
use crate::draw_input::{DrawInput, Quality};
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance};
use crate::key::{Entry, Layout};
use crate::plot::{self, Plot};
use crate::scene::{GAP, Pen, Scene};
use crate::words;
use unspiral_core::analysis::regions::Fold;
use unspiral_core::data::{Bounds, Plane};
use unspiral_core::nn::head::Head;
use unspiral_core::training::evaluate::Site;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (data, theme, network) = (shown.data(), shown.theme(), shown.network());
    let (mut scene, layout) = (Scene::new(size), Layout::new(size));
    let plane = shown.plane();
    let plot = Plot::new(layout.square, plane.bounds);
    let scatter = Scatter::new(shown).await;
    let mut key = scatter.key();

    let mark = scene.mark();
    match shown.focus.hover {
        Some(Target::Unit { level, unit }) if level <= network.depth() => {
            key.extend(draw_response(&mut scene, shown, plot.rect, level, unit).await);
        }
        _ => key.extend(draw_output(&mut scene, shown, &plot).await),
    }
    if shown.view.grid {
        scene.line(
            grid_lines(plane.bounds, 2).into_iter().map(|place| plot.place(place)).collect::<Vec<_>>(),
            grid_pen(theme),
        );
    }
    scatter.draw(&mut scene, plot.rect.width, |point| Some(plot.place(plane.place(data, point))));
    scene.clip_since(mark, plot.rect);

    plot.frame(&mut scene, theme);
    let [across, up] = plane.axes.map(|axis| &data.table.columns[data.features[axis].column]);
    match &across.categories[..] {
        [] => plot.x_axis(&mut scene, theme, &across.name),
        names => plot.x_bands(&mut scene, theme, &across.name, names),
    }
    match (plane.is_line(), network.head) {
        (false, _) if up.categories.is_empty() => plot.y_axis(&mut scene, theme, &up.name),
        (false, _) => plot.y_bands(&mut scene, theme, &up.name, &up.categories),
        (true, Head::Regression) => plot.y_axis(&mut scene, theme, &data.table.label.name),
        (true, _) => plot.y_title(&mut scene, theme, "one feature, spread out to be seen"),
    }
    let (all, is_slice) = (&shown.snapshot.data, data.table.columns.len() > 2);
    if is_slice {
        plot::tag(&mut scene, theme, plot.rect, "Slice: the other features are held fixed");
        key.push(Entry::Note(
            "Rows lie off the slice, so the shade behind one need not be its prediction".into(),
        ));
    }
    if data.count() == 0 {
        plot::notice(&mut scene, theme, plot.rect, "Paint some points here with the brush.");
    }
    layout.draw_key(&mut scene, theme, &key);
    scene.description = format!(
        "Input space at epoch {}: {} and {} over {}the output of the {} network.",
        words::count(shown.snapshot.epoch()),
        words::counted(all.train, "training point"),
        words::counted(all.test_points().len(), "test point"),
        if is_slice {
            format!("a slice, along {} and {}, through ", across.name, up.name)
        } else {
            String::new()
        },
        words::architecture(&network.sizes()),
    );
    if all.train > 0 {
        let (split, score) = shown.snapshot.scores().await.headline();
        scene.description += &format!(
            " Its {split} {} is {}.",
            words::accuracy_name(network.head),
            words::accuracy(network.head, score.accuracy)
        );
    }
    scene
}

/// The heat map, the folds if they are wanted, and the boundary. Gives their entries for the key.
pub async fn draw_output(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> Vec<Entry> {
    let (data, theme, network) = (shown.data(), shown.theme(), shown.network());
    let plane = shown.plane();
    if plane.is_line() && network.head == Head::Regression {
        return draw_curve(scene, shown, plot, &plane).await;
    }
    let logits =
        shown.snapshot.grid(&plane, Site::logits(network), None, shown.quality.lattice_side(network)).await;
    shading::fill(scene, plot.rect, shading::pixels(theme, data, logits.view()).await);
    let mut key = vec![];
    if network.head != Head::Regression {
        let label = if network.head == Head::Binary { "P = 0.5" } else { "boundary" };
        key.push(Entry::Line(shading::boundary_pen(theme), label.into()));
    }
    key.push(shading::key(theme, data));
    if shown.view.regions {
        key.extend(draw_folds(scene, shown, plot).await);
    }
    scene.line(shading::boundary(plot.rect, network.head, logits.view()).await, shading::boundary_pen(theme));
    key
}

/// With one feature, a regression is a curve through the points.
async fn draw_curve(scene: &mut Scene, shown: &DrawInput, plot: &Plot, plane: &Plane) -> Vec<Entry> {
    let (data, pen) = (shown.data(), Pen::line(shown.theme().accent, 2.5));
    let mut key = vec![Entry::Line(pen, words::output(data, 0))];
    if shown.view.regions {
        key.extend(draw_folds(scene, shown, plot).await);
    }
    let places: Vec<_> =
        (0..=400).map(|step| [plot.x.value(plot.rect.at([step as f32 / 400.0, 0.0])[0]), 0.0]).collect();
    let values = shown.snapshot.values_at(plane, &places, Site::logits(shown.network())).await;
    let curve = places
        .iter()
        .zip(&values)
        .map(|(place, &value)| plot.place([place[0], data.target_scaling.undo(value)]));
    scene.line(curve.collect::<Vec<_>>(), pen);
    key
}

async fn draw_response(
    scene: &mut Scene,
    shown: &DrawInput,
    rect: Rect,
    level: usize,
    unit: usize,
) -> Vec<Entry> {
    let (theme, network) = (shown.theme(), shown.network());
    let side = shown.quality.min(Quality::Film).lattice_side(network);
    let values = shown.snapshot.grid(&shown.plane(), Site::after(level), Some(unit), side).await;
    let bounded = level > 0 && network.layers[level - 1].activation.is_bounded();
    let (pixels, limit) = shading::response(theme, &values, 0, bounded);
    shading::fill(scene, rect, pixels);
    let name = words::located_unit(network, shown.data(), level, unit);
    vec![Entry::Bar(theme.signed, name, [-limit, limit].map(|end| words::number(end, 2)))]
}

async fn draw_folds(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> Vec<Entry> {
    let theme = shown.theme();
    let regions = match shown.snapshot.regions(&shown.plane(), shown.view.fold_depth(shown.network())).await {
        Ok(regions) => regions,
        Err(error) => {
            plot::notice(scene, theme, plot.rect, &error.0);
            return vec![];
        }
    };
    let mut key = vec![Entry::Note(words::regions(&regions))];
    // Many folds are drawn as hairlines, which are far quicker and leave the colours visible.
    let length = |fold: &Fold| distance(plot.place(fold.ends[0]), plot.place(fold.ends[1]));
    let crossings = regions.folds.iter().map(length).sum::<f32>() / plot.rect.width;
    let (width, opacity) =
        if crossings > 50.0 { (0.5, (60.0 / crossings).clamp(0.15, 0.8)) } else { (1.0, 0.8) };
    for layer in 0..regions.counts.len() {
        let folds = regions.folds.iter().filter(|fold| fold.layer == layer);
        let lines: Vec<Point> =
            folds.flat_map(|fold| [plot.place(fold.ends[0]), plot.place(fold.ends[1]), GAP]).collect();
        let dash = if width < 1.0 { 0.0 } else { [0.0, 4.0, 1.5][layer % 3] };
        scene.line(lines, Pen { dash, ..Pen::line(theme.fold(layer).faded(opacity), width) });
        key.push(Entry::Line(
            Pen { dash, ..Pen::line(theme.fold(layer), 1.5) },
            format!("layer {}", layer + 1),
        ));
    }
    key
}

/// A square grid over the input plane, with `samples` places along each line and a [`GAP`] after it.
pub fn grid_lines([x0, y0, x1, y1]: Bounds, samples: usize) -> Vec<[f64; 2]> {
    const CELLS: usize = 12;
    let at = |x: f64, y: f64| [x0 + x * (x1 - x0), y0 + y * (y1 - y0)];
    let mut places = vec![];
    for (line, swapped) in (0..=CELLS).flat_map(|line| [(line, false), (line, true)]) {
        let across = line as f64 / CELLS as f64;
        let alongs = (0..samples).map(|sample| sample as f64 / (samples - 1) as f64);
        places.extend(alongs.map(|along| if swapped { at(across, along) } else { at(along, across) }));
        places.push([f64::NAN; 2]);
    }
    places
}

pub fn grid_pen(theme: &Theme) -> Pen {
    Pen::line(theme.muted.faded(0.5), 0.75)
}

/// Where a pixel of a panel of this size lies on the plot, as shares from its lower left corner.
pub fn shares(size: Size, [x, y]: Point) -> [f64; 2] {
    let square = Layout::new(size).square;
    [(x - square.x) / square.width, (square.bottom() - y) / square.height].map(f64::from)
}
