//! With one input, a regression is a curve: the sum of one bent line, a hinge, for each unit of the last hidden layer.

use super::scatter::SHAPES;
use crate::draw_input::{DrawInput, Style};
use crate::focus::Target;
use crate::geometry::{Point, distance, nearest};
use crate::plot::Plot;
use crate::scene::{Entry, GAP, Pen, Scene};
use ndarray::Array2;
use unspiral_core::nn::activation::Activation;
use unspiral_core::training::evaluate::Site;

/// Of more, every so many is drawn, as they would hide the points.
const MOST_HINGES: usize = 64;

/// Evenly spaced inputs across the plot, and a site's values at them, with a row for each unit.
pub async fn along_line(shown: &DrawInput, site: Site, steps: usize) -> (Vec<f64>, Array2<f32>) {
    let plane = shown.plane();
    let [from, _, to, _] = plane.bounds;
    let inputs: Vec<f64> = (0..=steps).map(|step| from + (to - from) * step as f64 / steps as f64).collect();
    let places: Vec<[f64; 2]> = inputs.iter().map(|&x| [x, 0.0]).collect();
    (inputs, shown.snapshot.values_at(&plane, &places, site).await)
}

/// The hinges, to go under the points. Gives their sentence for the caption.
pub async fn draw_terms(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> Option<String> {
    let (network, theme, scaling) = (shown.network(), shown.theme(), shown.data().label_scaling);
    let depth = Some(network.depth()).filter(|&depth| depth > 0)?;
    let ((inputs, values), weights) =
        (along_line(shown, Site::after(depth), 240).await, network.weights(depth));
    let hinge = |unit: usize| {
        let terms = values.row(unit).into_iter().map(move |value| scaling.undo(weights[[0, unit]] * value));
        inputs.iter().zip(terms).map(|(&x, y)| plot.place([x, y])).chain([GAP])
    };
    let (units, pen) = (values.nrows(), Pen::line(theme.muted.faded(0.45), 1.0));
    let stride = units.div_ceil(MOST_HINGES);
    scene.line(Vec::from_iter((0..units).step_by(stride).flat_map(hinge)), pen);
    scene.key.push(Entry::Line(pen, "one unit".into()));
    if let Some((_, unit)) = shown.focus.unit().filter(|&(level, _)| level == depth) {
        scene.line(Vec::from_iter(hinge(unit)), Pen::line(theme.signed.at(1.0), 2.5));
    }
    Some(format!(
        "Each faint line is one unit of layer {depth}, times its weight{}. With the output's bias, they add up to the curve.",
        match (stride > 1, scaling.shift != 0.0) {
            (true, _) => format!(" ({} of {units} are drawn)", units.div_ceil(stride)),
            (false, true) => ", measured from the mean".into(),
            (false, false) => String::new(),
        }
    ))
}

/// Their sum, to go over the points. Gives its places.
pub async fn draw_sum(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> Vec<Point> {
    let (data, pen) = (shown.data(), Pen::line(shown.theme().accent, 2.5));
    let (inputs, values) = along_line(shown, Site::logits(shown.network()), 480).await;
    let place = |(&x, &value)| plot.place([x, data.label_scaling.undo(value)]);
    let curve: Vec<Point> = inputs.iter().zip(&values).map(place).collect();
    scene.line(curve.clone(), pen);
    scene.key.push(Entry::Line(pen, "the network's curve".into()));
    curve
}

/// A handle on the `curve` for each unit of the first layer, at the input where its sum is zero.
pub fn draw_kinks(scene: &mut Scene, shown: &DrawInput, plot: Plot, curve: &[Point]) {
    let (network, theme, scaling) = (shown.network(), shown.theme(), shown.data().features[0].scaling);
    let layer = &network.layers[0];
    if layer.activation == Activation::Linear || shown.style != Style::Screen {
        return;
    }
    let kink = |unit: usize| {
        let x = plot.x.place(scaling.undo(-network.biases(0)[unit] / network.weights(0)[[unit, 0]]));
        let on_curve = curve.get(curve.partition_point(|place| place[0] < x))?;
        (x >= plot.rect.x && !layer.off.contains(&unit)).then_some((unit, [x, on_curve[1]]))
    };
    let kinks: Vec<(usize, Point)> = (0..layer.units).filter_map(kink).collect();
    let (pen, lit) = (Pen::line(theme.accent, 1.5).filled(theme.paper), shown.focus.unit());
    let radius = if kinks.len() > 24 { 2.8 } else { 4.5 };
    scene.markers(Vec::from_iter(kinks.iter().map(|&(_, place)| place)), SHAPES[3], radius, pen);
    let lit = kinks.iter().filter(|&&(unit, _)| lit == Some((1, unit)));
    scene.markers(
        Vec::from_iter(lit.map(|&(_, place)| place)),
        SHAPES[3],
        6.5,
        pen.filled(theme.signed.at(1.0)),
    );
    scene.key.push(Entry::Marker(SHAPES[3], pen, "kink: drag it".into()));
    scene.on_pick_first(move |at| {
        nearest(kinks.iter().map(|&(unit, place)| (Target::Kink { unit }, distance(at, place))), 10.0)
    });
}
