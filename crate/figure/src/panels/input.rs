//! Input space: the output as a heat map, the decision boundary, the folds and the points.

use super::mesh::Mesh;
use super::scatter::Scatter;
use super::square::Square;
use super::{folds, hinges, rebuilt, shading};
use crate::draw_input::{DrawInput, Quality};
use crate::focus::Target;
use crate::geometry::{Rect, Size};
use crate::plot::Plot;
use crate::scene::{Entry, Pen, Scene};
use crate::words;
use unspiral_core::data::table::Column;
use unspiral_core::nn::head::Head;
use unspiral_core::training::evaluate::Site;

/// In pixels. A boundary whose turns are closer than this would hide the folds between them.
const LEAST_GAP: f32 = 8.0;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (data, theme, network) = (shown.data(), shown.theme(), shown.network());
    let (mut scene, square, plane) = (Scene::new(size), Square::new(size, shown.style), shown.plane());
    let (plot, scatter) = (Plot::new(square.rect, plane.bounds), Scatter::new(shown).await);
    scene.key = scatter.key();

    let mark = scene.mark();
    let mut sentences = match shown.focus.hover {
        Some(Target::Unit { level, unit }) if level <= network.depth() && !is_curve(shown) => {
            vec![draw_response(&mut scene, shown, plot.rect, level, unit).await]
        }
        _ => draw_output(&mut scene, shown, &plot).await,
    };
    if let Some(mesh) = scatter.mesh.as_ref().filter(|_| !plane.is_line()) {
        let nodes = Mesh::nodes(&plane);
        mesh.draw(&mut scene, theme, plot.rect.width, 1.0, |node| plot.place(nodes[node]));
    }
    scatter.draw(&mut scene, plot.rect.width, |point| Some(plot.place(plane.place(data, point))));
    draw_over_points(&mut scene, shown, plot).await;
    scene.clip_since(mark, plot.rect);
    plot.frame(&mut scene, theme);

    let columns = plane.axes.map(|axis| &data.table.columns[data.features[axis].column]);
    if square.has_axes {
        draw_axes(&mut scene, shown, &plot, columns);
    }
    if data.table.columns.len() > 2 && !data.is_rebuilt() {
        let slice = "This is a slice: the other features are held fixed.";
        let rows = "Rows lie off it, so the shade behind one need not be its prediction.";
        sentences.splice(..0, [slice.into(), rows.into()]);
    }
    if data.count() == 0 {
        sentences.insert(0, "Paint some points here with the brush.".into());
    }
    square.write_caption(&mut scene, theme, &sentences);
    scene.description = format!("{} {}", describe(shown, columns).await, sentences.join(" "));
    scene
}

fn draw_axes(scene: &mut Scene, shown: &DrawInput, plot: &Plot, [across, up]: [&Column; 2]) {
    let theme = shown.theme();
    match &across.categories[..] {
        [] => plot.x_axis(scene, theme, &across.name),
        names => plot.x_bands(scene, theme, &across.name, names),
    }
    match (shown.plane().is_line(), shown.data().label_head()) {
        (false, _) if up.categories.is_empty() => plot.y_axis(scene, theme, &up.name),
        (false, _) => plot.y_bands(scene, theme, &up.name, &up.categories),
        (true, Head::Regression) => plot.y_axis(scene, theme, &shown.data().table.label.name),
        (true, _) => plot.y_title(scene, theme, "one feature, spread out to be seen"),
    }
}

async fn describe(shown: &DrawInput, [across, up]: [&Column; 2]) -> String {
    let (all, network) = (&shown.snapshot.data, shown.network());
    let mut description = format!(
        "Input space at epoch {}: {} and {} over {}the output of the {} network.",
        words::count(shown.snapshot.epoch()),
        words::counted(all.train, "training point"),
        words::counted(all.test_points().len(), "test point"),
        if all.table.columns.len() > 2 {
            format!("a slice, along {} and {}, through ", across.name, up.name)
        } else {
            String::new()
        },
        words::architecture(&network.sizes()),
    );
    if all.train > 0 {
        let (split, score) = shown.snapshot.scores().await.headline();
        description += &format!(
            " Its {split} {} is {}.",
            words::accuracy_name(network.head),
            words::accuracy(network.head, score.accuracy)
        );
    }
    description
}

/// With one feature, a regression is a curve through the points.
fn is_curve(shown: &DrawInput) -> bool {
    shown.plane().is_line() && shown.network().head == Head::Regression
}

/// What lies under the points: the heat map and the boundary, or a curve's hinges, and the folds if they are wanted.
/// Gives their sentences for the caption.
pub async fn draw_output(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> Vec<String> {
    let (data, theme, network) = (shown.data(), shown.theme(), shown.network());
    let folds = async |scene: &mut Scene| {
        if shown.view.regions { vec![folds::draw(scene, shown, plot).await] } else { vec![] }
    };
    if data.is_rebuilt() {
        let joins = (!shown.plane().is_line()).then(|| "A line joins each point to its rebuilt copy.".into());
        return [
            folds(scene).await,
            Vec::from_iter(rebuilt::against_pca(shown).await),
            Vec::from_iter(joins),
        ]
        .concat();
    }
    if is_curve(shown) {
        let mut sentences = folds(scene).await;
        let terms = hinges::draw_terms(scene, shown, plot).await;
        sentences.push(terms.unwrap_or("The line is the network's answer for every input.".into()));
        return sentences;
    }
    let logits = shown
        .snapshot
        .grid(&shown.plane(), Site::logits(network), None, shown.quality.lattice_side(network))
        .await;
    shading::fill(scene, plot.rect, shading::pixels(theme, data, logits.view()).await);
    let boundary = shading::boundary(plot.rect, network.head, logits.view()).await;
    let (gap, (pen, name)) = (shading::line_gap(plot.rect, &boundary), shading::boundary_style(theme, false));
    let has_boundary = network.head != Head::Regression && (gap >= LEAST_GAP || !shown.view.regions);
    scene.key.extend(
        has_boundary.then(|| Entry::Line(pen, name.into())).into_iter().chain([shading::key(theme, data)]),
    );
    let mut sentences = folds(scene).await;
    if has_boundary {
        scene.line(boundary, Pen { width: pen.width.min(gap / 4.0), ..pen });
    }
    let sentence = match network.head {
        Head::Regression => "The background is the network's answer, in paler shades than the points.",
        _ if has_boundary => "The background is the network's answer, which changes at the boundary.",
        _ => "The boundary is left out, as it would hide them.",
    };
    sentences.push(sentence.into());
    sentences
}

/// A curve would be lost under its points.
pub async fn draw_over_points(scene: &mut Scene, shown: &DrawInput, plot: Plot) {
    if shown.data().is_rebuilt() {
        rebuilt::draw_copies(scene, shown, plot).await;
    } else if is_curve(shown) {
        let curve = hinges::draw_sum(scene, shown, &plot).await;
        if shown.data().table.is_curve() {
            hinges::draw_kinks(scene, shown, plot, &curve);
        }
    }
}

/// Gives the caption.
async fn draw_response(
    scene: &mut Scene,
    shown: &DrawInput,
    rect: Rect,
    level: usize,
    unit: usize,
) -> String {
    let (theme, network) = (shown.theme(), shown.network());
    let side = shown.quality.min(Quality::Film).lattice_side(network);
    let values = shown.snapshot.grid(&shown.plane(), Site::after(level), Some(unit), side).await;
    let bounded = level > 0 && network.layers[level - 1].activation.is_bounded();
    let (pixels, limit) = shading::response(theme, &values, 0, bounded);
    shading::fill(scene, rect, pixels);
    let ends = [-limit, limit].map(|end| words::number(end, 2));
    scene.key.push(Entry::Bar(vec![theme.signed], "unit".into(), ends));
    format!("The background is the value of {}.", words::located_unit(network, shown.data(), level, unit))
}
