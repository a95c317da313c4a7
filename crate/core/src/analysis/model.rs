//! A network as plain nested lists, for scripts.

use crate::data::table::LARGEST;
use crate::data::{Data, Scaling};
use crate::nn::activation::Activation;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::settings::Term;
use crate::support::options::{self, Range, quote};
use crate::{Error, Result, ensure};
use ndarray::Array2;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

/// No weight may be set to more than this.
pub const WEIGHT: Range = Range::number(-1e15, 1e15);

#[derive(Debug, Serialize, TS)]
pub struct Model {
    /// The network sees `(x − shift) / scale`.
    pub shift: Vec<f64>,
    pub scale: Vec<f64>,
    /// What the first layer is given in place of two scaled features, if anything.
    pub inputs: Option<Vec<Term>>,
    pub layers: Vec<ModelLayer>,
}

#[derive(Debug, Serialize, TS)]
pub struct ModelLayer {
    /// `weights[out][in]`
    pub weights: Vec<Vec<f64>>,
    pub biases: Vec<f64>,
    pub activation: &'static str,
}

impl Model {
    /// A regression's output layer has the target's scaling folded in, so that it gives the user's units.
    pub fn new(network: &Network, data: &Data) -> Self {
        let layers = network.layers.iter().enumerate().map(|(index, layer)| {
            let mut weights = network.weights(index).to_owned();
            // Nothing reads a unit that is switched off.
            for &unit in index.checked_sub(1).map_or(&[][..], |before| &network.layers[before].off) {
                weights.column_mut(unit).fill(0.0);
            }
            let activation = match network.head {
                _ if index < network.depth() => layer.activation.name(),
                Head::Binary => Activation::Sigmoid.name(),
                Head::Softmax(_) => "softmax",
                Head::Regression | Head::Reconstruction(_) => Activation::Linear.name(),
            };
            let scaling = |unit| scaling_of(network, data, index, unit);
            let row = |unit| {
                weights.row(unit).iter().map(|&weight| f64::from(weight) * scaling(unit).scale).collect()
            };
            ModelLayer {
                weights: (0..layer.units).map(row).collect(),
                biases: (0..layer.units)
                    .map(|unit| scaling(unit).undo(network.biases(index)[unit]))
                    .collect(),
                activation,
            }
        });
        let (shift, scale) =
            data.features.iter().map(|feature| (feature.scaling.shift, feature.scaling.scale)).unzip();
        Self {
            shift,
            scale,
            inputs: Some(data.terms.clone()).filter(|terms| !terms.is_empty()),
            layers: layers.collect(),
        }
    }

    /// With the option `folded`, the first layer does the scaling, and so takes the user's units.
    pub fn as_asked(mut self, options: &Value) -> Result<Self> {
        let ranges = options::listed(&[("folded", Range::Flag)]);
        if options::merge(&json!({ "folded": false }), options, "model option", ranges)?["folded"] == false {
            return Ok(self);
        }
        ensure!(self.inputs.is_none(), "A network with extra inputs cannot have its scaling folded in.");
        let ModelLayer { weights, biases, .. } = &mut self.layers[0];
        for (row, bias) in weights.iter_mut().zip(biases) {
            for ((weight, shift), scale) in row.iter_mut().zip(&self.shift).zip(&self.scale) {
                *weight /= scale;
                *bias -= *weight * shift;
            }
        }
        self.shift.fill(0.0);
        self.scale.fill(1.0);
        Ok(self)
    }
}

fn scaling_of(network: &Network, data: &Data, layer: usize, unit: usize) -> Scaling {
    if layer == network.depth() { data.output_scaling(unit) } else { Scaling::NONE }
}

/// The flat parameters for `[{weights, biases}]`, which must have the shape of `network`.
pub fn read_parameters(network: &Network, data: &Data, layers: &Value) -> Result<Vec<f32>> {
    let mut parameters = vec![0.0; network.parameters.len()];
    let given = list("layers", layers, network.layers.len(), "layers, the output layer included")?;
    for (index, (layer, given)) in network.layers.iter().zip(given).enumerate() {
        let (name, scaling) =
            (format!("layers[{index}].weights"), |unit| scaling_of(network, data, index, unit));
        for (unit, row) in
            list(&name, &given["weights"], layer.units, "rows, one per unit")?.iter().enumerate()
        {
            for (input, weight) in
                numbers(&format!("{name}[{unit}]"), row, layer.inputs)?.into_iter().enumerate()
            {
                parameters[layer.index(unit, Some(input))] = (weight / scaling(unit).scale) as f32;
            }
        }
        for (unit, bias) in numbers(&format!("layers[{index}].biases"), &given["biases"], layer.units)?
            .into_iter()
            .enumerate()
        {
            parameters[layer.index(unit, None)] = scaling(unit).apply(bias);
        }
    }
    Ok(parameters)
}

/// A list of rows, each of `features` numbers.
pub fn rows(rows: &Value, features: usize) -> Result<Array2<f64>> {
    let rows =
        rows.as_array().ok_or_else(|| Error(format!("rows must be a list of rows, not {}.", quote(rows))))?;
    let mut values = Vec::with_capacity(rows.len() * features);
    for (index, row) in rows.iter().enumerate() {
        values.extend(numbers(&format!("rows[{index}]"), row, features)?);
    }
    Ok(Array2::from_shape_vec((rows.len(), features), values).expect("each row has that length"))
}

/// A list of exactly `count` numbers of moderate size.
pub fn numbers(name: &str, value: &Value, count: usize) -> Result<Vec<f64>> {
    const NUMBER: Range = Range::number(-LARGEST, LARGEST);
    let numbers = value.as_array().filter(|items| items.len() == count).and_then(|items| {
        items.iter().map(|item| item.as_f64().filter(|number| number.abs() <= LARGEST)).collect()
    });
    numbers.ok_or_else(|| Range::List { of: &NUMBER, min: count, max: count }.refusal(name, value))
}

fn list<'a>(name: &str, value: &'a Value, count: usize, items: &str) -> Result<&'a [Value]> {
    let list = value.as_array().map_or(&[][..], Vec::as_slice);
    ensure!(list.len() == count, "{name} must be a list of {count} {items}, not {}.", quote(value));
    Ok(list)
}
