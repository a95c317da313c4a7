//! One point's computation as a graph: values flow to the right along the top, and gradients back along the bottom.

use crate::draw_input::{DrawInput, Style};
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance, mix};
use crate::pass::PassStep;
use crate::plot::{NORMAL, SMALL};
use crate::scene::{Entry, Font, Pen, Scene};
use crate::view::Tab;
use crate::words::{self, subscript};
use unspiral_core::analysis::trace::Trace;
use unspiral_core::kernel::largest_size;
use unspiral_core::nn::network::Network;

/// The room for the names above and below the nodes, and for the weights' gradients between the two rows.
const NAMES: f32 = 17.0;
const MIDDLE: f32 = 36.0;
/// The most room that a node's column, and one of its values, gets.
const PITCH: f32 = 150.0;
const CELL: f32 = 24.0;

struct Node {
    step: PassStep,
    values: Vec<f32>,
    rect: Rect,
}

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, mut scene) = (shown.network(), shown.theme(), Scene::new(size));
    let trace = Trace::new(network, shown.data(), shown.followed_point());
    let nodes = lay_out(network, &trace, size);
    // A figure that is made while another view is shown has no step to single out.
    let is_stepping = shown.style == Style::Screen || shown.view.tab == Tab::Computation;
    let now = if is_stepping { shown.view.step.min(nodes.len() - 1) } else { nodes.len() };
    // One scale for each row, so that a signal or a gradient that fades is seen to fade.
    let limits = [false, true].map(|backward| {
        let row = nodes.iter().filter(|node| node.step.is_backward() == backward);
        largest_size(row.flat_map(|node| &node.values), f32::MIN_POSITIVE)
    });
    for (index, node) in nodes.iter().enumerate() {
        let pen = match index {
            _ if index == now => Pen::line(theme.accent, 2.0),
            _ if index < now => Pen::line(theme.muted, 1.0),
            _ => Pen::line(theme.rule, 1.0),
        };
        for (source, operation) in sources(network, node.step) {
            let from = nodes.iter().find(|other| other.step == source).map_or(node.rect, |other| other.rect);
            draw_arrow(&mut scene, [from, node.rect], pen, &operation, Font::new(SMALL, theme.muted));
        }
        draw_node(&mut scene, shown, node, limits[usize::from(node.step.is_backward())], index <= now, pen);
        let rect = node.rect.grown(6.0);
        scene.on_pick(move |at| rect.contains(at).then_some(Target::Step { step: index }));
    }
    scene.key.push(Entry::Bar(vec![theme.signed], String::new(), ["negative".into(), "positive".into()]));
    let names: Vec<String> = nodes.iter().map(|node| node.step.name(network)).collect();
    let step = names.get(now).map_or(String::new(), |name| format!(" The step shown is {name}."));
    scene.description = format!("The computation: {}.{step}", names.join(" → "));
    scene
}

fn lay_out(network: &Network, trace: &Trace, [width, height]: Size) -> Vec<Node> {
    let columns = 2.0 * network.layers.len() as f32 + 2.0;
    let pitch = (width / columns).min(PITCH);
    let tallest =
        (CELL * network.sizes().into_iter().fold(1, usize::max) as f32).min((height - MIDDLE) / 2.0 - NAMES);
    let node = |step| {
        let (column, values) = match step {
            PassStep::Input => (0.0, trace.input.clone()),
            PassStep::Sums(layer) => (2.0 * layer as f32 + 1.0, trace.layers[layer].sums.clone()),
            PassStep::Values(layer) => (2.0 * layer as f32 + 2.0, trace.layers[layer].values.clone()),
            PassStep::Loss => (columns - 1.0, vec![trace.loss as f32]),
            PassStep::Errors(layer) => (2.0 * layer as f32 + 1.0, trace.layers[layer].errors.clone()),
            PassStep::ValueErrors(layer) => (2.0 * layer as f32 + 2.0, trace.value_errors(network, layer)),
            PassStep::WeightGradients(layer) => (2.0 * layer as f32 + 0.5, vec![]),
        };
        let x = width / 2.0 + (column + 0.5 - columns / 2.0) * pitch;
        let below = (tallest + MIDDLE) / 2.0 * if step.is_backward() { 1.0 } else { -1.0 };
        let rect = match values.len() {
            0 => Rect::around([x, height / 2.0], (1.6 * pitch).min(36.0), 17.0),
            count => Rect::around(
                [x, height / 2.0 + below],
                (0.62 * pitch).min(66.0),
                tallest.min(CELL * count as f32),
            ),
        };
        Node { step, values, rect }
    };
    PassStep::all(network).into_iter().map(node).collect()
}

/// The steps that lead into one, each with the name of what is done on the way.
fn sources(network: &Network, step: PassStep) -> Vec<(PassStep, String)> {
    let weights = |layer: usize| format!("W{}", subscript(layer + 1));
    let function = |layer: usize| words::function(network, layer + 1);
    match step {
        PassStep::Input => vec![],
        PassStep::Sums(layer) => vec![(PassStep::source_of(layer), weights(layer))],
        PassStep::Values(layer) => vec![(PassStep::Sums(layer), function(layer).into())],
        PassStep::Loss => vec![(PassStep::Values(network.depth()), String::new())],
        PassStep::Errors(layer) if layer == network.depth() => vec![(PassStep::Loss, String::new())],
        PassStep::Errors(layer) => vec![(PassStep::ValueErrors(layer), format!("{}′", function(layer)))],
        PassStep::ValueErrors(layer) => vec![(PassStep::Errors(layer + 1), weights(layer + 1) + "ᵀ")],
        PassStep::WeightGradients(layer) => {
            vec![(PassStep::Errors(layer), String::new()), (PassStep::source_of(layer), String::new())]
        }
    }
}

fn draw_node(scene: &mut Scene, shown: &DrawInput, node: &Node, limit: f32, is_reached: bool, pen: Pen) {
    let (theme, &Node { step, rect, .. }, name) = (shown.theme(), node, node.step.name(shown.network()));
    let font =
        Font::new(NORMAL.min(0.7 * rect.width), if is_reached { theme.ink } else { theme.muted }).centred();
    if node.values.is_empty() {
        scene.rect(rect, pen.filled(theme.paper));
        return scene.text(rect.centre(), name, Font { size: SMALL.min(rect.width / 2.2), ..font });
    }
    let (cell, figures) =
        (rect.height / node.values.len() as f32, Font::new(SMALL - 1.0, theme.ink).centred());
    let texts = node.values.iter().map(|&value| words::number(value, 2));
    let has_figures = is_reached
        && cell > figures.size
        && texts.clone().all(|text| figures.width(&text) < rect.width - 2.0);
    // Paler under figures, so that they can be read.
    let reach = limit * if has_figures || !is_reached { 2.2 } else { 1.0 };
    scene.image(rect, 1, theme.signed.paint(node.values.iter().copied(), [-reach, reach]), false);
    for (index, text) in texts.enumerate().filter(|_| has_figures) {
        scene.text([rect.centre()[0], rect.y + (index as f32 + 0.5) * cell], text, figures);
    }
    scene.rect(rect, if is_reached { pen } else { pen.filled(theme.paper.faded(0.6)) });
    scene.text(
        [rect.centre()[0], if step.is_backward() { rect.bottom() + 9.0 } else { rect.y - 9.0 }],
        name,
        font,
    );
}

/// From the edge of one node to the edge of another. The loss's arrow goes down, and then back.
fn draw_arrow(scene: &mut Scene, [from, to]: [Rect; 2], pen: Pen, operation: &str, font: Font) {
    let ([from_x, from_y], [to_x, to_y]) = (from.centre(), to.centre());
    let beside = |rect: Rect, x: f32| [x.clamp(rect.x - 2.0, rect.right() + 2.0), rect.centre()[1]];
    let path = if from_y == to_y {
        vec![beside(from, to_x), beside(to, from_x)]
    } else if (from_x - to_x).abs() > 2.0 * from.width {
        vec![[from_x, from.bottom() + 2.0], [from_x, to_y], beside(to, from_x)]
    } else {
        let start = [from_x, to_y.clamp(from.y - 2.0, from.bottom() + 2.0)];
        vec![start, [from_x, to_y], beside(to, from_x)]
    };
    let [before, tip]: [Point; 2] = [path[path.len() - 2], path[path.len() - 1]];
    let back = mix(tip, before, 5.0 / distance(tip, before).max(5.0))[0];
    scene.polygon([tip, [back, tip[1] - 3.0], [back, tip[1] + 3.0]], Pen::solid(pen.stroke));
    scene.line(path, Pen { width: pen.width.min(1.5), ..pen });
    let font =
        Font { size: font.size.min(font.size * distance(tip, before) / font.width(operation)), ..font };
    if font.size >= 8.0 && !operation.is_empty() {
        scene.text([(tip[0] + before[0]) / 2.0, tip[1] - 9.0], operation, font.centred());
    }
}
