//! Reads a network from JSON, in the form that a script's `model()` gives.

use super::dense::{Dense, DenseNetwork};
use ndarray::Array2;
use serde::Deserialize;
use unspiral_core::data::Scaling;
use unspiral_core::data::imported::Ending;
use unspiral_core::nn::activation::Activation;
use unspiral_core::settings::Term;
use unspiral_core::support::options::Range;
use unspiral_core::{Error, Result, ensure};

#[derive(Deserialize)]
struct Listed {
    shift: Option<Vec<f64>>,
    scale: Option<Vec<f64>>,
    inputs: Option<Vec<Term>>,
    layers: Vec<ListedLayer>,
}

#[derive(Deserialize)]
struct ListedLayer {
    weights: Vec<Vec<f64>>,
    biases: Vec<f64>,
    activation: Option<String>,
}

/// A refusal goes on from "because".
pub fn read(bytes: &[u8]) -> Result<DenseNetwork> {
    let Listed { shift, scale, inputs, layers: given } = serde_json::from_slice(bytes)
        .map_err(|error| Error(format!("it is not in the form of model(): {error}.")))?;
    let (first, last) = given.first().zip(given.last()).ok_or(Error("it has no layers.".into()))?;
    let (terms, mut width) = (inputs.unwrap_or_default(), first.weights.first().map_or(0, Vec::len));
    let features = if terms.is_empty() { width } else { 2 };
    let (shift, scale) = (shift.unwrap_or(vec![0.0; features]), scale.unwrap_or(vec![1.0; features]));
    ensure!(
        [shift.len(), scale.len()] == [features; 2],
        "shift and scale must each have {features} numbers."
    );
    let ending = match (last.activation.as_deref(), last.biases.len()) {
        (None | Some("linear"), _) => Ending::Sums,
        (Some("sigmoid"), 1) | (Some("softmax"), 2..) => Ending::Probabilities,
        (Some(other), _) => {
            return Err(Error(format!(
                "its last layer ends in {other}, not in linear, softmax or one sigmoid."
            )));
        }
    };
    let mut layers = vec![];
    for (number, ListedLayer { weights, biases, activation }) in (1..).zip(&given) {
        let fits = weights.len() == biases.len() && weights.iter().all(|row| row.len() == width);
        ensure!(fits, "the weights of its layer {number} must be {} rows of {width} numbers.", biases.len());
        let name = activation.as_deref().filter(|_| number < given.len()).unwrap_or("relu");
        layers.push(Dense {
            weights: Array2::from_shape_fn((biases.len(), width), |(unit, input)| weights[unit][input]),
            biases: biases.clone().into(),
            activation: Range::Choice { of: Activation::CHOICES }.read("activation", &name.into())?,
        });
        width = biases.len();
    }
    let scaling = shift.into_iter().zip(scale).map(|(shift, scale)| Scaling { shift, scale }).collect();
    Ok(DenseNetwork { scaling, terms, layers, ending, features: vec![], classes: vec![] })
}
