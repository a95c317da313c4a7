//! Hidden space: one layer's values as a scatter, or the way from one layer to the next.

use super::cloud::{Cloud, Spot, Stop};
use super::input::grid_pen;
use super::scatter::Scatter;
use super::{morph, piles, shading, solid};
use crate::draw_input::{DrawInput, Quality};
use crate::geometry::{Point, Rect, Size};
use crate::key::{Entry, Layout};
use crate::plot::{self, Plot, SMALL};
use crate::scene::{Font, GAP, Pen, Scene};
use crate::view::site_of;
use crate::words;
use unspiral_core::analysis::health::Health;
use unspiral_core::analysis::projection::{Meaning, Projection};
use unspiral_core::data::{as_columns, lattice};
use unspiral_core::nn::head::Head;
use unspiral_core::training::evaluate::{self, Site, Stage};

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (theme, network, view) = (shown.theme(), shown.network(), &shown.view);
    let (mut scene, layout) = (Scene::new(size), Layout::new(size));
    let position = view.position_in(network);
    let (first, share) = (position as usize, position.fract() as f32);
    let stop = Stop::new(shown, view.lens(network, first), view.grid).await;
    let scatter = Scatter::new(shown).await;
    let mut key = if size[0] > size[1] { scatter.key() } else { vec![] };
    let mut counts = String::new();

    if share > 0.0 {
        let next = Stop::new(shown, view.lens(network, first + 1), view.grid).await;
        let morph::Between { cloud, veil, is_swapped } =
            morph::between(&stop.cloud, &next.cloud, share, stop.embedding.lens.dimensions);
        if view.solid {
            solid::draw(&mut scene, shown, layout.square, &scatter, &cloud, None);
        } else {
            draw_cloud(&mut scene, shown, layout.square, &scatter, &cloud);
        }
        if veil > 0.0 {
            scene.rect(layout.square, Pen::solid(theme.paper.faded(veil)));
        }
        Plot::new(layout.square, [0.0; 4]).x_title(&mut scene, theme, &title(shown));
        key.push(Entry::Note("Interpolated between two real pictures".into()));
        key.extend(
            is_swapped.then(|| Entry::Note("Seen from the other side, as the next picture is".into())),
        );
    } else {
        if view.solid {
            key.extend(solid::draw(&mut scene, shown, layout.square, &scatter, &stop.cloud, Some(&stop)));
        } else {
            key.extend(draw_flat(&mut scene, shown, layout.square, &scatter, &stop).await);
            draw_axes(&mut scene, shown, layout.square, &stop);
            let places: Vec<Point> =
                stop.cloud.points.iter().map(|&spot| place(layout.square, spot)).collect();
            counts = piles::label(&mut scene, shown, layout.square, &places);
        }
        key.extend(summary(shown, &stop).into_iter().map(Entry::Note));
        if stop.embedding.lens.projection == Projection::Readout && stop.embedding.readout.is_none() {
            plot::tag(
                &mut scene,
                theme,
                layout.square,
                &format!("The best {} of the logits", if view.solid { "space" } else { "plane" }),
            );
            key.push(Entry::Note("Classes that overlap here may still be apart".into()));
        }
        if let Some(text) = remark(shown, &stop).await {
            plot::notice(&mut scene, theme, layout.square, &text);
        }
    }
    layout.draw_key(&mut scene, theme, &key);
    let axes: Vec<String> =
        (0..stop.embedding.lens.dimensions).map(|axis| axis_title(shown, &stop, axis)).collect();
    scene.description = format!("Hidden space. {}. Axes: {}.{counts}", title(shown), axes.join("; "));
    scene
}

/// The stop shown, or the step that is under way.
pub fn title(shown: &DrawInput) -> String {
    let (network, position) = (shown.network(), shown.view.position_in(shown.network()));
    let site = site_of(position.ceil() as usize);
    match site.stage {
        _ if position.fract() == 0.0 => words::site(network, site),
        Stage::Before => format!("{}: the linear map", words::level(network, site.level)),
        Stage::After => format!("{}: the activation", words::level(network, site.level)),
    }
}

pub fn place(rect: Rect, [x, y, _]: Spot) -> Point {
    rect.at([(1.0 + x) / 2.0, (1.0 - y) / 2.0])
}

/// A stop in the plane with its boundary, but no axes. Gives the boundary's entry for the key.
pub async fn draw_flat(
    scene: &mut Scene,
    shown: &DrawInput,
    rect: Rect,
    scatter: &Scatter<'_>,
    stop: &Stop,
) -> Option<Entry> {
    let (theme, embedding) = (shown.theme(), &stop.embedding);
    let mut entry = None;
    // At the output, a probe's boundary would be taken for the network's.
    let is_output = embedding.lens.site.level > shown.network().depth();
    if let Some(readout) = embedding.readout.as_ref().filter(|_| !embedding.collapsed && !is_output) {
        let [[x0, x1], [y0, y1], _] = stop.ranges;
        let side = if shown.quality == Quality::Final && rect.width > 200.0 { 256 } else { 96 };
        let places = as_columns(&lattice([x0, y0, x1, y1], side));
        let logits = evaluate::values(readout, places.view(), Site::logits(readout)).await;
        if !embedding.probed {
            shading::fill(scene, rect, shading::pixels(theme, shown.data(), logits.view()).await);
        }
        let (pen, label) = boundary_style(shown, stop);
        scene.line(shading::boundary(rect, readout.head, logits.view()).await, pen);
        entry = (readout.head != Head::Regression).then(|| Entry::Line(pen, label.into()));
    }
    draw_cloud(scene, shown, rect, scatter, &stop.cloud);
    entry
}

pub fn boundary_style(shown: &DrawInput, stop: &Stop) -> (Pen, &'static str) {
    let pen = shading::boundary_pen(shown.theme());
    if stop.embedding.probed { (pen.dashed(), "probe's boundary") } else { (pen, "output's boundary") }
}

fn draw_cloud(scene: &mut Scene, shown: &DrawInput, rect: Rect, scatter: &Scatter, cloud: &Cloud) {
    let mark = scene.mark();
    draw_grid(scene, shown, cloud, |spot| place(rect, spot));
    scatter.draw(scene, rect.width, |point| Some(place(rect, cloud.points[point])));
    scene.clip_since(mark, rect);
    scene.rect(rect.grown(0.5), Pen::line(shown.theme().rule, 1.0));
}

pub fn draw_grid(scene: &mut Scene, shown: &DrawInput, cloud: &Cloud, place: impl Fn(Spot) -> Point) {
    let pen = grid_pen(shown.theme());
    let pen = Pen { stroke: pen.stroke.faded(0.5 * cloud.grid_opacity), ..pen };
    scene.line(cloud.grid.iter().map(|&spot| place(spot)).collect::<Vec<_>>(), pen);
}

fn draw_axes(scene: &mut Scene, shown: &DrawInput, rect: Rect, stop: &Stop) {
    let ([[x0, x1], [y0, y1], _], theme) = (stop.ranges, shown.theme());
    let plot = Plot::new(rect, [x0, y0, x1, y1]);
    plot.x_axis(scene, theme, &axis_title(shown, stop, 0));
    if stop.embedding.meanings[1] == Meaning::Empty {
        plot.y_title(scene, theme, &axis_title(shown, stop, 1));
    } else {
        plot.y_axis(scene, theme, &axis_title(shown, stop, 1));
    }
    // The plane is turned to keep it steady, so a compass shows where the components point.
    let (centre, font) = (rect.at([0.0, 1.0]), Font::new(SMALL, theme.ink).centred());
    let along = |direction: &[f64], length: f32| {
        [centre[0] + 48.0 + length * direction[0] as f32, centre[1] - 42.0 - length * direction[1] as f32]
    };
    for (rank, component) in stop.embedding.components.iter().enumerate() {
        scene.line(
            [along(&component.direction, -16.0), along(&component.direction, 16.0), GAP],
            Pen::line(theme.ink, 1.0),
        );
        scene.text(along(&component.direction, 30.0), format!("PC{}", rank + 1), font);
    }
}

pub fn axis_title(shown: &DrawInput, stop: &Stop, axis: usize) -> String {
    let (embedding, head) = (&stop.embedding, shown.network().head);
    let reader = if embedding.probed { "a fitted probe" } else { "the output" };
    let alike = |meaning| embedding.meanings.iter().filter(|&&other| other == meaning).count();
    let rank =
        1 + embedding.meanings[..axis].iter().filter(|&&other| other == embedding.meanings[axis]).count();
    match embedding.meanings[axis] {
        Meaning::Unit(unit) => words::unit(shown.network(), shown.data(), embedding.lens.site, unit),
        Meaning::Readout if head == Head::Binary => format!("distance to {reader}'s boundary"),
        Meaning::Readout if head == Head::Regression => format!("direction that {reader} reads"),
        Meaning::Readout => format!("direction {rank} that {reader} reads"),
        Meaning::Principal if embedding.lens.projection == Projection::Pca => {
            format!(
                "PCA {}, direction {rank}",
                if embedding.lens.dimensions == 2 { "plane" } else { "space" }
            )
        }
        Meaning::Principal if alike(Meaning::Principal) == 1 => "largest remaining component".into(),
        Meaning::Principal => format!("remaining direction {rank}"),
        Meaning::Empty if stop.spread => "one dimension, spread out to be seen".into(),
        Meaning::Empty => "no variance".into(),
    }
}

/// How much of the layer the picture holds.
fn summary(shown: &DrawInput, stop: &Stop) -> Vec<String> {
    let (embedding, network) = (&stop.embedding, shown.network());
    let (lens, width) = (embedding.lens, network.sizes()[embedding.lens.site.level]);
    if network.depth() == 0 && lens.site.level == 0 {
        return vec!["No hidden layer: the output reads the inputs".into()];
    }
    if width <= lens.dimensions {
        return vec!["Shown as it is, with no projection".into()];
    }
    if embedding.collapsed {
        return vec![];
    }
    let mut notes =
        vec![format!("Keeps {} of the variance of {width} units", words::percent(embedding.variance, 0))];
    let shares = embedding
        .components
        .iter()
        .enumerate()
        .map(|(rank, one)| format!("PC{}: {}", rank + 1, words::percent(one.share, 0)));
    notes.extend(shares);

    notes
}

async fn remark(shown: &DrawInput, stop: &Stop) -> Option<String> {
    let level = stop.embedding.lens.site.level;
    if !stop.embedding.collapsed || level == 0 {
        return None;
    }
    let health = shown.snapshot.health().await;
    let silent = |units: &Vec<Health>| units.iter().all(|unit| matches!(unit, Health::Dead | Health::Off));
    Some(match health.iter().take(level).position(silent) {
        Some(layer) => {
            format!("Every unit of layer {} is dead or off, so all the points land on one spot.", layer + 1)
        }
        None => "All the training points land on one spot here.".into(),
    })
}
