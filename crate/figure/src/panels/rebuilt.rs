//! What an autoencoder makes of the points, and of any code.

use super::cloud::Stop;
use super::{pictures, scatter};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Point, extent};
use crate::plot::Plot;
use crate::scene::{Entry, GAP, Pen, Scene};
use crate::words;
use ndarray::{Array2, ArrayView1, ArrayView2, s};
use unspiral_core::data::{as_columns, lattice};
use unspiral_core::training::evaluate::{self, Site, Stage};

/// At most this many points are joined to their copies.
const MOST_JOINED: usize = 500;
const CURVE_STEPS: usize = 400;
/// The side of a decoded picture in the lattice, in pixels.
const TILE: f32 = 40.0;

/// The outputs for `codes` at a level, with a column for each. Rows beyond the layer's width are ignored.
pub async fn decode(shown: &DrawInput, level: usize, codes: ArrayView2<'_, f32>) -> Array2<f32> {
    let decoder = shown.network().after(level);
    evaluate::values(&decoder, codes.slice(s![..decoder.inputs(), ..]), Site::logits(&decoder)).await
}

/// For an autoencoder: its loss beside that of PCA with as many numbers.
pub async fn against_pca(shown: &DrawInput) -> Option<String> {
    let (network, data) = (shown.network(), &shown.snapshot.data);
    (data.is_rebuilt() && data.train > 0).then_some(())?;
    let (size, (split, score)) =
        (network.sizes()[network.bottleneck()], shown.snapshot.scores().await.headline());
    if network.inputs() == 1 {
        return Some(format!(
            "Only {} is an input, so the network only has to copy that.",
            data.input_name(0)
        ));
    }
    if size >= network.inputs() {
        return Some("No layer is narrower than the input, so the network only has to copy it.".into());
    }
    let [own, pca] = [score.loss, data.pca_loss(size).await].map(|loss| words::number(loss, 3));
    Some(format!(
        "With a code of {}, the {split} loss is {own}. PCA of that size has {pca}.",
        words::counted(size, "number")
    ))
}

/// On the input plot: each point's copy, the curve that a code of one number traces, and the code that is pointed at.
pub async fn draw_copies(scene: &mut Scene, shown: &DrawInput, plot: Plot) {
    let (data, theme, network, plane) = (shown.data(), shown.theme(), shown.network(), shown.plane());
    // A category has no place between its bands.
    if plane.is_line()
        || data.count() == 0
        || plane.axes.iter().any(|&axis| data.features[axis].category.is_some())
    {
        return;
    }
    let place =
        |copy: ArrayView1<f32>| plot.place(plane.axes.map(|axis| data.output_scaling(axis).undo(copy[axis])));
    let (outputs, level) = (shown.snapshot.values(Site::logits(network)).await, network.bottleneck());
    let copies: Vec<Point> = outputs.columns().into_iter().take(MOST_JOINED).map(place).collect();
    let joins = copies
        .iter()
        .enumerate()
        .flat_map(|(point, &copy)| [plot.place(plane.place(data, point)), copy, GAP]);
    scene.line(Vec::from_iter(joins), Pen::line(theme.muted.faded(0.4), 0.8));
    if network.sizes()[level] == 1 {
        let [low, high] =
            extent(shown.snapshot.values(Site::after(level)).await.iter().map(|&code| code.into()));
        let codes = Array2::from_shape_fn((1, CURVE_STEPS + 1), |(_, step)| {
            (low + (high - low) * step as f64 / CURVE_STEPS as f64) as f32
        });
        let (curve, pen) = (decode(shown, level, codes.view()).await, Pen::line(theme.accent, 2.0));
        scene.line(Vec::from_iter(curve.columns().into_iter().map(place)), pen);
        scene.key.push(Entry::Line(pen, "every code, decoded".into()));
    }
    scene.markers(copies, scatter::CIRCLE, 1.6, Pen::solid(theme.ink));
    scene.key.push(Entry::Marker(scatter::CIRCLE, Pen::solid(theme.ink), "rebuilt copy".into()));
    if let Some(Target::Code { level, place: code }) = shown.focus.hover {
        let decoded = decode(shown, level, ArrayView2::from(&[code]).t()).await;
        scene.markers([place(decoded.column(0))], scatter::CIRCLE, 8.0, Pen::line(theme.accent, 3.0));
    }
}

/// The level of a stop whose axes are the whole code, so that any place on it can be decoded.
pub fn code_level(shown: &DrawInput, stop: &Stop) -> Option<usize> {
    let (Site { level, stage }, network) = (stop.embedding.lens.site, shown.network());
    let is_hidden = (1..=network.depth()).contains(&level) && stage == Stage::After;
    (shown.data().is_rebuilt() && is_hidden && network.sizes()[level] <= 2 && !shown.view.solid)
        .then_some(level)
}

/// For the code of pictures, the grid is a lattice of decoded ones.
pub fn has_lattice(shown: &DrawInput, stop: &Stop) -> bool {
    shown.view.grid && shown.data().has_pictures() && code_level(shown, stop).is_some()
}

/// Where the stop is the code: lets any place be pointed at, and draws the lattice.
pub async fn draw_codes(scene: &mut Scene, shown: &DrawInput, plot: Plot, stop: &Stop) {
    let Some(level) = code_level(shown, stop) else { return };
    scene.on_pick_first(move |at| {
        let place = [plot.x.value(at[0]) as f32, plot.y.value(at[1]) as f32];
        plot.rect.contains(at).then_some(Target::Code { level, place })
    });
    if !has_lattice(shown, stop) {
        return;
    }
    let side = ((plot.rect.width / TILE) as usize).max(2);
    let inner = plot.rect.grown(-plot.rect.width / side as f32 / 2.0);
    let bounds = [
        plot.x.value(inner.x),
        plot.y.value(inner.bottom()),
        plot.x.value(inner.right()),
        plot.y.value(inner.y),
    ];
    let decoded = decode(shown, level, as_columns(&lattice(bounds, side)).view()).await;
    for (picture, cell) in decoded.columns().into_iter().zip(pictures::cells(plot.rect, [side; 2], 0.0)) {
        pictures::draw(
            scene,
            shown,
            cell.grown(-4.0),
            picture,
            shown.theme().paper.mix(shown.theme().muted, 0.8),
        );
    }
}
