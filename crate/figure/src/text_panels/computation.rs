//! One point's way through the network and its gradients' way back, a step at a time.

use super::pointed::point_name;
use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::pass::{self, PassStep};
use crate::words::{self, subscript};
use ndarray::ArrayView2;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::data::Scaling;
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::training::evaluate::Site;

pub fn write(shown: &DrawInput) -> TextPanel {
    if shown.data().count() == 0 {
        return TextPanel { lines: vec!["There are no points yet.".into()], ..TextPanel::default() };
    }
    let (network, point) = (shown.network(), shown.followed_point());
    let step = PassStep::shown(network, &shown.view);
    let writer = Writer { shown, network, step, trace: Trace::new(network, shown.data(), point) };
    let (heading, explanation, table) = writer.explain();
    TextPanel {
        heading,
        lines: vec![format!("{}. {explanation}", point_name(shown, point))],
        tables: vec![table],
        ..TextPanel::default()
    }
}

struct Writer<'a> {
    shown: &'a DrawInput,
    network: &'a Network,
    step: PassStep,
    trace: Trace,
}

impl Writer<'_> {
    /// The step's equation, a sentence on it, and its numbers. Its result is in the last column.
    fn explain(&self) -> (String, String, TextTable) {
        let (network, trace) = (self.network, &self.trace);
        let (own, named) = (self.step.name(network), |step: PassStep| step.name(network));
        let source = |layer| named(PassStep::source_of(layer));
        match self.step {
            PassStep::Input => (
                "x, the input".into(),
                "Click any point in a plot to follow it instead.".into(),
                self.vectors(&[("x", &trace.input)]),
            ),
            PassStep::Sums(layer) => {
                let (n, sums) = (subscript(layer + 1), &trace.layers[layer].sums);
                let table = self.matrix(
                    network.weights(layer),
                    (&source(layer), trace.inputs_of(layer)),
                    &[(&format!("b{n}"), &network.biases(layer).to_vec()), (&own, sums)],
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
                let table = self.vectors(&[(&z, &values.sums), (&own, &values.values)]);
                (
                    format!("{own} = {}({z})", words::function(network, layer + 1)),
                    self.noting_off(layer, sentence, "0, whatever its sum"),
                    table,
                )
            }
            PassStep::Loss => {
                let equation = match network.head {
                    Head::Binary if trace.target[0] == 1.0 => "−ln ŷ",
                    Head::Binary => "−ln(1 − ŷ)",
                    Head::Softmax(_) => "−ln ŷ of the true class",
                    Head::Regression => "(ŷ − y)²",
                    Head::Reconstruction(_) => "the mean of (ŷ − y)²",
                };
                let table =
                    self.vectors(&[("ŷ", &trace.layers[network.depth()].values), ("y", &self.wanted())]);
                (
                    format!("loss = {equation} = {}", words::number(trace.loss, 4)),
                    if self.shown.data().output_scaling(0) == Scaling::NONE { "From here on, ∂ is the slope of this loss." } else { "ŷ and y are scaled as the network sees them. From here on, ∂ is the slope of this loss." }.into(),
                    table,
                )
            }
            PassStep::Errors(layer) if layer == network.depth() => {
                let equation = match network.head {
                    Head::Regression => "2 (ŷ − y)".into(),
                    Head::Reconstruction(outputs) => format!("2 (ŷ − y) / {outputs}"),
                    _ => "ŷ − y".to_string(),
                };
                let output = &trace.layers[layer];
                let table =
                    self.vectors(&[("ŷ", &output.values), ("y", &self.wanted()), (&own, &output.errors)]);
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
                    self.vectors(&rows),
                )
            }
            PassStep::WeightGradients(layer) => {
                let (errors, bias) = (named(PassStep::Errors(layer)), format!("∂b{}", subscript(layer + 1)));
                let table = self.matrix(
                    trace.gradient.weights(layer),
                    (&source(layer), trace.inputs_of(layer)),
                    &[(&bias, &trace.gradient.biases(layer).to_vec())],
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
                let top = (&errors[..], &trace.layers[layer + 1].errors[..]);
                let table = self.matrix(network.weights(layer + 1).reversed_axes(), top, &[(&own, &result)]);
                (
                    format!("{own} = W{}ᵀ {errors}", subscript(layer + 2)),
                    "The errors in the top row flow back through the weights, and each unit adds up its share.".into(),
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
                (0..classes).map(|class| f32::from(class as f32 == self.trace.target[0])).collect()
            }
            _ => self.trace.target.clone(),
        }
    }

    /// The units of a level that are shown as rows, along axis 0, or as columns.
    fn window(&self, level: usize, axis: usize) -> std::ops::Range<usize> {
        pass::window(self.network.sizes()[level], self.shown.view.term[axis])
    }

    fn label(&self, level: usize, unit: usize) -> String {
        if level == self.network.layers.len() && self.network.head.outputs() == 1 {
            return "output".into();
        }
        words::unit(self.network, self.shown.data(), Site::after(level), unit)
    }

    /// A row for each unit, and a column for each vector.
    fn vectors(&self, vectors: &[(&str, &Vec<f32>)]) -> TextTable {
        let (level, _) = self.step.levels(self.network);
        let row = |unit| {
            let cells = vectors.iter().map(|(_, values)| words::number(values[unit], 3));
            [self.label(level, unit)].into_iter().chain(cells).collect()
        };
        let header = [""].into_iter().chain(vectors.iter().map(|&(name, _)| name));
        TextTable {
            header: header.map(String::from).collect(),
            rows: self.window(level, 0).map(row).collect(),
        }
    }

    /// The same after a matrix, with a row on top for what that multiplies.
    fn matrix(
        &self,
        matrix: ArrayView2<f32>,
        (name, top): (&str, &[f32]),
        vectors: &[(&str, &Vec<f32>)],
    ) -> TextTable {
        let (level, source) = self.step.levels(self.network);
        let (source, mut table) = (source.unwrap_or(level), self.vectors(vectors));
        let columns = self.window(source, 1);
        table.header.splice(1..1, columns.clone().map(|column| self.label(source, column)));
        for (row, unit) in table.rows.iter_mut().zip(self.window(level, 0)) {
            row.splice(1..1, columns.clone().map(|column| words::number(matrix[[unit, column]], 3)));
        }
        let mut first: Vec<String> = [name.into()]
            .into_iter()
            .chain(top[columns].iter().map(|&value| words::number(value, 3)))
            .collect();
        first.resize(table.header.len(), String::new());
        table.rows.insert(0, first);
        table
    }
}
