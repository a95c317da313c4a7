//! Follows a graph from its output back to its input, and folds all that is affine into the layers.

use super::graph::{Graph, unpack_scalers};
use super::inputs::{only_input, read_inputs};
use super::proto::{File, Node, note};
use super::segment::{Bend, Segment};
use super::tail::Tail;
use crate::models::NamedFile;
use crate::models::dense::{Dense, DenseNetwork};
use ndarray::{Array1, Ix1, Ix2};
use prost::Message;
use unspiral_core::data::imported::Ending;
use unspiral_core::data::table::MOST_INPUTS;
use unspiral_core::nn::activation::Activation;
use unspiral_core::settings::MAX_LAYERS;
use unspiral_core::{Error, Result, ensure};

/// `files` may hold its weights. A refusal goes on from "because".
pub fn read(bytes: &[u8], files: &[NamedFile]) -> Result<DenseNetwork> {
    let File { graph, notes, .. } = File::decode(bytes).unwrap_or_default();
    let mut file = graph.ok_or(Error("it is no ONNX model, or it is damaged.".into()))?;
    unpack_scalers(&mut file);
    let mut graph = Graph::new(&file)?;
    let tail = Tail::of_all(&graph, &file)?;
    graph.prepare(tail.value, files)?;
    let input = only_input(&graph, &file)?;
    let (mut products, mut segment) = (vec![], Segment::new(&graph, tail.value)?);
    while let Some(node) =
        graph.producer(segment.source).filter(|node| ["MatMul", "Gemm"].contains(&&node.operator[..]))
    {
        products.push((node, std::mem::replace(&mut segment, Segment::new(&graph, node.input(0))?)));
    }
    ensure!(
        products.len() <= MAX_LAYERS + 1,
        "it has {} hidden layers; the limit is {MAX_LAYERS}.",
        products.len() - 1
    );
    let products = products.into_iter().rev().map(|(node, after)| Ok((product(&graph, node)?, after)));
    let products: Vec<(Dense, Segment)> = products.collect::<Result<_>>()?;
    let inputs = products.first().ok_or(Error("it has no layer of weights.".into()))?.0.weights.ncols();
    let (scaling, terms, mut lines) = read_inputs(&graph, input, segment, inputs)?;
    let (mut layers, mut last_operators) = (vec![], String::new());
    for (mut layer, after) in products {
        ensure!(
            layer.weights.ncols() == lines.len(),
            "its layer {} does not fit the one before.",
            layers.len() + 1
        );
        let units = layer.biases.len();
        ensure!(units <= MOST_INPUTS, "its layer {} has {units} units; the limit is 256.", layers.len() + 1);
        let Bend { before, activation, after: next } = after.bend(units)?;
        layer.fold_before(&lines);
        layer.fold_after(&before);
        layers.push(Dense { activation, ..layer });
        (lines, last_operators) = (next, after.bending_operators());
    }
    let is_plain = lines.iter().all(|line| (line.slope - 1.0).abs() + line.offset.abs() < 1e-9);
    let names = |key| note(&notes, key).and_then(|list| serde_json::from_str::<Vec<String>>(list).ok());
    let ending = match (layers[layers.len() - 1].activation, lines.len()) {
        (Activation::Sigmoid, 1) if is_plain && !tail.has_softmax => Ending::Probabilities,
        (Activation::Linear, 2..) if is_plain && tail.has_softmax => Ending::Probabilities,
        (Activation::Linear, _) if is_plain && !tail.has_softmax => match note(&notes, "target") {
            Some("input") => Ending::Reconstruction,
            Some(_) => Ending::Value,
            None => Ending::Sums,
        },
        _ => {
            return Err(odd_ending(if tail.has_softmax && is_plain && lines.len() == 1 {
                "Softmax"
            } else {
                &last_operators
            }));
        }
    };
    let (features, classes) =
        (names("features").unwrap_or_default(), names("classes").unwrap_or(tail.classes));
    Ok(DenseNetwork { scaling, terms, layers, ending, features, classes })
}

fn odd_ending(operators: &str) -> Error {
    Error(format!(
        "its last layer ends in {operators}. The lab's ends in plain sums, a softmax over several outputs, or a sigmoid on one."
    ))
}

/// A MatMul or a Gemm as a layer.
fn product(graph: &Graph, node: &Node) -> Result<Dense> {
    let refusal = || Error(format!("its {} does not multiply each row by a fixed matrix.", node.operator));
    let matrix = graph.constant(node.input(1)).filter(|_| node.integer("transA", 0) == 0);
    let matrix =
        matrix.and_then(|matrix| matrix.view().into_dimensionality::<Ix2>().ok()).ok_or_else(refusal)?;
    let weights = &if node.integer("transB", 0) == 0 { matrix.reversed_axes() } else { matrix }
        * node.float("alpha", 1.0);
    ensure!(!weights.is_empty(), "one of its layers is empty.");
    let biases = match node.input(2) {
        "" => Array1::zeros(weights.nrows()),
        name => {
            let given = graph.constant(name).ok_or_else(refusal)?.flatten();
            &given.broadcast(Ix1(weights.nrows())).ok_or_else(refusal)? * node.float("beta", 1.0)
        }
    };
    Ok(Dense { weights, biases, activation: Activation::Linear })
}
