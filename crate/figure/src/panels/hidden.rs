//! Hidden space: one layer's values as a scatter, or the way from one layer to the next.

use super::cloud::{Cloud, Stop};
use super::hidden_caption::{self, axis_title, title};
use super::scatter::Scatter;
use super::square::Square;
use super::{morph, picture_cloud, piles, rebuilt, shading, solid, wheel};
use crate::draw_input::{DrawInput, Quality};
use crate::geometry::{Point, Rect, Size, Spot};
use crate::plot::{Plot, SMALL};
use crate::scene::{Entry, Font, Pen, Scene};
use crate::view::View;
use unspiral_core::analysis::projection::{Lens, Meaning, Projection};
use unspiral_core::data::{as_columns, lattice};
use unspiral_core::training::evaluate::{self, Site};

/// The stop shown, and during the morph the next one.
pub fn lenses(shown: &DrawInput) -> Vec<Lens> {
    let position = shown.view.position_in(shown.network());
    let stops = position as usize..=position.ceil() as usize;
    stops.map(|stop| shown.view.lens(shown.network(), shown.data(), stop)).collect()
}

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (mut scene, square, lenses) = (Scene::new(size), Square::new(size, shown.style), lenses(shown));
    let (stop, mut scatter) = (Stop::new(shown, lenses[0]).await, Scatter::new(shown).await);
    scene.key = scatter.key();
    if lenses.len() == 1 && picture_cloud::has_room(shown, square.rect) {
        (scatter.size, scatter.opacity) = (0.75, if rebuilt::has_lattice(shown, &stop) { 1.0 } else { 0.3 });
    }
    let sentences = match lenses.get(1) {
        Some(&next) => {
            draw_morph(&mut scene, shown, &square, &scatter, [&stop, &Stop::new(shown, next).await])
        }
        None => draw_stop(&mut scene, shown, &square, &scatter, &stop.zoomed(&shown.view)).await,
    };
    square.write_caption(&mut scene, shown.theme(), &sentences);
    let axes: Vec<String> = (0..lenses[0].dimensions).map(|axis| axis_title(shown, &stop, axis)).collect();
    scene.description =
        format!("Hidden space. {}. Axes: {}. {}", title(shown), axes.join("; "), sentences.join(" "));
    scene
}

/// Gives the caption.
async fn draw_stop(
    scene: &mut Scene,
    shown: &DrawInput,
    square: &Square,
    scatter: &Scatter<'_>,
    stop: &Stop,
) -> Vec<String> {
    if shown.view.solid {
        let mut sentences = hidden_caption::sentences(shown, stop, None).await;
        solid::draw(scene, shown, square.rect, scatter, &stop.cloud, Some(stop));
        let named = |(axis, name)| format!("{name}: {}", axis_title(shown, stop, axis));
        let axes: Vec<String> = solid::AXES.iter().enumerate().map(named).collect();
        sentences.insert(usize::from(stop.embedding.collapsed), format!("{}.", axes.join("; ")));
        return sentences;
    }
    if square.has_axes {
        draw_axes(scene, shown, square.rect, stop);
    }
    let [[x0, x1], [y0, y1], _] = stop.ranges;
    let plot = Plot::new(square.rect, [x0, y0, x1, y1]);
    rebuilt::draw_codes(scene, shown, plot, stop).await;
    draw_flat(scene, shown, square.rect, scatter, stop).await;
    let places: Vec<Point> = stop.cloud.points.iter().map(|&spot| place(square.rect, spot)).collect();
    if shown.data().has_pictures() {
        picture_cloud::draw(scene, shown, plot, stop, &places).await;
    }
    let is_counted = square.has_caption() && !stop.embedding.collapsed && shown.view.zoom == 1.0;
    let piles = if is_counted { piles::ring(scene, shown, &places) } else { None };
    hidden_caption::sentences(shown, stop, piles).await
}

/// Gives the caption.
fn draw_morph(
    scene: &mut Scene,
    shown: &DrawInput,
    square: &Square,
    scatter: &Scatter,
    [from, to]: [&Stop; 2],
) -> Vec<String> {
    let (theme, share) = (shown.theme(), shown.view.position_in(shown.network()).fract() as f32);
    let morph::Between { cloud, veil, is_swapped } =
        morph::between(&from.cloud, &to.cloud, share, from.embedding.lens.dimensions);
    if shown.view.solid {
        solid::draw(scene, shown, square.rect, scatter, &cloud, None);
    } else {
        draw_cloud(scene, shown, square.rect, scatter, &cloud);
    }
    if veil > 0.0 {
        scene.rect(square.rect, Pen::solid(theme.paper.faded(veil)));
    }
    if square.has_axes {
        Plot::new(square.rect, [0.0; 4]).x_title(scene, theme, &title(shown));
    }
    let side = is_swapped.then_some("It is seen from the other side, as the next picture is.");
    ["Interpolated between two real pictures."].into_iter().chain(side).map(String::from).collect()
}

fn place(rect: Rect, [x, y, _]: Spot) -> Point {
    rect.at([(1.0 + x) / 2.0, (1.0 - y) / 2.0])
}

/// A stop in the plane with its boundary, but no axes.
pub async fn draw_flat(scene: &mut Scene, shown: &DrawInput, rect: Rect, scatter: &Scatter<'_>, stop: &Stop) {
    let (theme, embedding) = (shown.theme(), &stop.embedding);
    // At the output, a probe's boundary would be taken for the network's.
    let is_output = embedding.lens.site.level > shown.network().depth();
    if let Some(readout) = embedding.readout.as_ref().filter(|_| !embedding.collapsed && !is_output) {
        let [[x0, x1], [y0, y1], _] = stop.ranges;
        let side = if shown.quality == Quality::Final && rect.width > 200.0 { 256 } else { 96 };
        let places = as_columns(&lattice([x0, y0, x1, y1], side));
        let logits = evaluate::values(readout, places.view(), Site::logits(readout)).await;
        let (pen, name) = shading::boundary_style(theme, embedding.probed);
        scene.key.extend(readout.head.classifies().then(|| Entry::Line(pen, name.into())));
        if !embedding.probed {
            shading::fill(scene, rect, shading::pixels(theme, shown.data(), logits.view()).await);
            scene.key.push(shading::key(theme, shown.data()));
        }
        scene.line(shading::boundary(rect, readout.head, logits.view()).await, pen);
    }
    if embedding.lens.projection == Projection::Wheel {
        wheel::draw_spokes(scene, shown, rect, stop);
    }
    draw_cloud(scene, shown, rect, scatter, &stop.cloud);
}

/// The usual layer, as a small plot.
pub async fn draw_small(scene: &mut Scene, shown: &DrawInput, rect: Rect) {
    let lens = View { solid: false, ..shown.view.clone() }.lens(
        shown.network(),
        shown.data(),
        2 * shown.network().usual_level(),
    );
    draw_flat(scene, shown, rect, &Scatter::new(shown).await, &Stop::new(shown, lens).await).await;
}

fn draw_cloud(scene: &mut Scene, shown: &DrawInput, rect: Rect, scatter: &Scatter, cloud: &Cloud) {
    let mark = scene.mark();
    if let Some(mesh) = &scatter.mesh {
        mesh.draw(scene, shown.theme(), rect.width, cloud.mesh_opacity, |node| place(rect, cloud.mesh[node]));
    }
    scatter.draw(scene, rect.width, |point| {
        Some(place(rect, cloud.points[point])).filter(|&at| rect.grown(8.0).contains(at))
    });
    scene.clip_since(mark, rect);
    Plot::new(rect, [0.0; 4]).frame(scene, shown.theme());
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
    // The plane is turned to keep it steady, so a line behind the points shows where each component points.
    for (rank, component) in stop.embedding.components.iter().enumerate().filter(|_| shown.view.zoom == 1.0) {
        let [x, y] = [0, 1].map(|axis| component.direction[axis] as f32);
        // It is named outside the plot, where it leaves by the top or the right.
        let (leaves_right, font) = (x.abs() > y.abs(), Font::new(SMALL - 1.0, theme.muted).centred());
        let end = [x, y, 0.0].map(|part| part / if leaves_right { x } else { y });
        let [across, down] = place(rect, end);
        scene.line([place(rect, end.map(|part| -part)), [across, down]], Pen::line(theme.rule, 1.0));
        let (at, font) =
            if leaves_right { ([across + 7.0, down], font.upright()) } else { ([across, down - 5.5], font) };
        scene.text(at, format!("PC{}", rank + 1), font);
    }
}
