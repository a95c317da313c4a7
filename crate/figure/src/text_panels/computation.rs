//! One point's way through the network and its gradients' way back, a step at a time.

use super::pointed::point_name;
use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::words::{self, subscript};
use ndarray::ArrayView2;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::data::Scaling;
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::training::evaluate::Site;

/// Tables show a window of this many units, which follows the unit that is chosen in the diagram.
const WINDOW: usize = 16;

/// Layers count from 0.
#[derive(Clone, Copy)]
enum PassStep {
    Input,
    Sums(usize),
    Values(usize),
    Loss,
    Errors(usize),
    WeightGradients(usize),
    ValueErrors(usize),
}

fn steps(network: &Network) -> Vec<PassStep> {
    let layers = 0..network.layers.len();
    let forward = layers.clone().flat_map(|layer| [PassStep::Sums(layer), PassStep::Values(layer)]);
    let backward = layers.rev().flat_map(|layer| {
        (layer < network.depth())
            .then_some(PassStep::ValueErrors(layer))
            .into_iter()
            .chain([PassStep::Errors(layer), PassStep::WeightGradients(layer)])
    });
    [PassStep::Input].into_iter().chain(forward).chain([PassStep::Loss]).chain(backward).collect()
}

pub fn step_names(network: &Network) -> Vec<String> {
    steps(network).into_iter().map(|step| name(network, step)).collect()
}

fn name(network: &Network, step: PassStep) -> String {
    match step {
        PassStep::Input => "x".into(),
        PassStep::Sums(layer) => format!("z{}", subscript(layer + 1)),
        PassStep::Values(layer) if layer == network.depth() => "ŷ".into(),
        PassStep::Values(layer) => format!("a{}", subscript(layer + 1)),
        PassStep::Loss => "loss".into(),
        PassStep::Errors(layer) => format!("∂z{}", subscript(layer + 1)),
        PassStep::WeightGradients(layer) => format!("∂W{}", subscript(layer + 1)),
        PassStep::ValueErrors(layer) => format!("∂a{}", subscript(layer + 1)),
    }
}

pub fn write(shown: &DrawInput) -> TextPanel {
    if shown.data().count() == 0 {
        return TextPanel { lines: vec!["There are no points yet.".into()], ..TextPanel::default() };
    }
    let (network, point) = (shown.network(), shown.focus.marked_point().unwrap_or(0));
    let all = steps(network);
    let writer = Writer { shown, network, trace: Trace::new(network, shown.data(), point) };
    let (heading, explanation, table) = writer.step(all[shown.view.step.min(all.len() - 1)]);
    TextPanel {
        heading,
        lines: vec![format!("{}. {explanation}", point_name(shown, point))],
        tables: vec![table],
    }
}

struct Writer<'a> {
    shown: &'a DrawInput,
    network: &'a Network,
    trace: Trace,
}

impl Writer<'_> {
    /// The step's equation, a sentence on it, and its numbers.
    fn step(&self, step: PassStep) -> (String, String, TextTable) {
        let (network, trace) = (self.network, &self.trace);
        let (own, named) = (name(network, step), |step| name(network, step));
        let source =
            |layer: usize| named(if layer == 0 { PassStep::Input } else { PassStep::Values(layer - 1) });
        match step {
            PassStep::Input => (
                "x, the input".into(),
                "Click any point in a plot to follow it instead.".into(),
                self.vectors(0, &[("x", &trace.input)]),
            ),
            PassStep::Sums(layer) => {
                let (n, sums) = (subscript(layer + 1), &trace.layers[layer].sums);
                let extras = [(format!("b{n}"), network.biases(layer).to_vec()), (own.clone(), sums.clone())];
                let table = self.matrix(
                    layer,
                    network.weights(layer),
                    (&source(layer), trace.inputs_of(layer)),
                    &extras,
                );
                (
                    format!("{own} = W{n} {} + b{n}", source(layer)),
                    "Each unit multiplies the top row by its own weights, and adds them up with its bias."
                        .into(),
                    table,
                )
            }
            PassStep::Values(layer) => {
                let (values, z) = (&trace.layers[layer], named(PassStep::Sums(layer)));
                let sentence = if layer < network.depth() {
                    "The activation bends each sum."
                } else {
                    "This is the network's prediction."
                };
                let table = self.vectors(layer + 1, &[(&z, &values.sums), (&own, &values.values)]);
                (
                    format!("{own} = {}({z})", words::function(network, layer + 1)),
                    self.noting_off(layer, sentence, "0, whatever its sum"),
                    table,
                )
            }
            PassStep::Loss => {
                let equation = match network.head {
                    Head::Binary if trace.target == 1.0 => "−ln ŷ",
                    Head::Binary => "−ln(1 − ŷ)",
                    Head::Softmax(_) => "−ln ŷ of the true class",
                    Head::Regression => "(ŷ − y)²",
                };
                let table = self.vectors(
                    network.layers.len(),
                    &[("ŷ", &trace.layers[network.depth()].values), ("y", &self.wanted())],
                );
                (
                    format!("loss = {equation} = {}", words::number(trace.loss, 4)),
                    if self.shown.data().target_scaling == Scaling::NONE { "From here on, ∂ is the slope of this loss." } else { "ŷ and y are scaled as the network sees them. From here on, ∂ is the slope of this loss." }.into(),
                    table,
                )
            }
            PassStep::Errors(layer) if layer == network.depth() => {
                let equation = if network.head == Head::Regression { "2 (ŷ − y)" } else { "ŷ − y" };
                let output = &trace.layers[layer];
                let table = self.vectors(
                    layer + 1,
                    &[("ŷ", &output.values), ("y", &self.wanted()), (&own, &output.errors)],
                );
                (
                    format!("{own} = {equation}"),
                    "The backward pass starts from the prediction's error.".into(),
                    table,
                )
            }
            PassStep::Errors(layer) => {
                let (before, slope) = (
                    named(PassStep::ValueErrors(layer)),
                    format!("{}′({})", words::function(network, layer + 1), named(PassStep::Sums(layer))),
                );
                let rows = [
                    (&before[..], &trace.value_errors(network, layer)),
                    (&slope, &trace.slopes(network, layer)),
                    (&own, &trace.layers[layer].errors),
                ];
                (
                    format!("{own} = {before} × {slope}"),
                    self.noting_off(
                        layer,
                        "Where the activation is flat, no gradient gets through.",
                        "a slope of 0",
                    ),
                    self.vectors(layer + 1, &rows),
                )
            }
            PassStep::WeightGradients(layer) => {
                let (errors, bias) = (named(PassStep::Errors(layer)), format!("∂b{}", subscript(layer + 1)));
                let extras = [(bias.clone(), trace.gradient.biases(layer).to_vec())];
                let table = self.matrix(
                    layer,
                    trace.gradient.weights(layer),
                    (&source(layer), trace.inputs_of(layer)),
                    &extras,
                );
                (
                    format!("{own} = {errors} {}ᵀ,  {bias} = {errors}", source(layer)),
                    "A weight's gradient is its unit's error times its input.".into(),
                    table,
                )
            }
            PassStep::ValueErrors(layer) => {
                let (errors, result) =
                    (named(PassStep::Errors(layer + 1)), trace.value_errors(network, layer));
                let extras = [(errors.clone(), trace.layers[layer + 1].errors.clone())];
                let table = self.matrix(layer + 1, network.weights(layer + 1), (&own, &result), &extras);
                (
                    format!("{own} = W{}ᵀ {errors}", subscript(layer + 2)),
                    "The errors on the right flow back through the weights and add up to the top row.".into(),
                    table,
                )
            }
        }
    }

    /// A unit that is switched off does not obey the step's equation.
    fn noting_off(&self, layer: usize, sentence: &str, outcome: &str) -> String {
        let units: Vec<String> =
            self.network.layers[layer].off.iter().map(|unit| (unit + 1).to_string()).collect();
        match units.len() {
            0 => sentence.into(),
            1 => format!("{sentence} Unit {} is switched off, so it gives {outcome}.", units[0]),
            _ => format!(
                "{sentence} Units {} are switched off, so each gives {outcome}.",
                words::listed(&units)
            ),
        }
    }

    /// The target in the form of a prediction.
    fn wanted(&self) -> Vec<f32> {
        match self.network.head {
            Head::Softmax(classes) => {
                (0..classes).map(|class| f32::from(class as f32 == self.trace.target)).collect()
            }
            _ => vec![self.trace.target],
        }
    }

    fn window(&self, level: usize) -> std::ops::Range<usize> {
        let first = match self.shown.focus.part {
            Some(Target::Weight { level: at, unit, .. }) if at == level => unit,
            Some(Target::Weight { level: at, input: Some(input), .. }) if at == level + 1 => input,
            _ => 0,
        } / WINDOW
            * WINDOW;
        first..self.network.sizes()[level].min(first + WINDOW)
    }

    fn label(&self, level: usize, unit: usize) -> String {
        if level == self.network.layers.len() && self.network.head.outputs() == 1 {
            return "output".into();
        }
        words::unit(self.network, self.shown.data(), Site::after(level), unit)
    }

    /// A column per unit, with a note in the corner when some are left out.
    fn header(&self, level: usize) -> Vec<String> {
        let (window, units) = (self.window(level), self.network.sizes()[level]);
        let corner =
            if window.len() < units { format!("{} of {units}", window.len()) } else { String::new() };
        [corner].into_iter().chain(window.map(|unit| self.label(level, unit))).collect()
    }

    fn row(&self, level: usize, name: &str, value: impl Fn(usize) -> f32) -> Vec<String> {
        [name.into()]
            .into_iter()
            .chain(self.window(level).map(|unit| words::number(value(unit), 3)))
            .collect()
    }

    fn vectors(&self, level: usize, rows: &[(&str, &Vec<f32>)]) -> TextTable {
        TextTable {
            header: self.header(level),
            rows: rows.iter().map(|(name, values)| self.row(level, name, |unit| values[unit])).collect(),
        }
    }

    /// A layer's matrix, with a row on top for its inputs and `extras` as further columns.
    fn matrix(
        &self,
        layer: usize,
        matrix: ArrayView2<f32>,
        (name, top): (&str, &[f32]),
        extras: &[(String, Vec<f32>)],
    ) -> TextTable {
        let (mut header, mut rows) = (self.header(layer), vec![self.row(layer, name, |input| top[input])]);
        header.extend(extras.iter().map(|(name, _)| name.clone()));
        rows[0].resize(header.len(), String::new());
        for unit in self.window(layer + 1) {
            let mut row = self.row(layer, &self.label(layer + 1, unit), |input| matrix[[unit, input]]);
            row.extend(extras.iter().map(|(_, values)| words::number(values[unit], 3)));
            rows.push(row);
        }
        TextTable { header, rows }
    }
}
