//! The nodes that a model's output depends on, with every constant among them worked out.

use super::operators::{self, RESHAPING, operands};
use super::proto::{self, FLOAT, Node, Tensor};
use super::tensor;
use crate::models::NamedFile;
use ndarray::{ArrayD, IxDyn};
use std::collections::{BTreeMap, BTreeSet};
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::words::listed;

/// Both are far more than the largest network that the lab takes needs.
const MOST_NODES: usize = 2000;
const MOST_NUMBERS: usize = 20_000_000;

const STRUCTURAL: &[&str] = &["Constant", "Transpose", "MatMul", "Gemm", "Concat"];

pub struct Graph<'a> {
    file: &'a proto::Graph,
    /// The index of the node that makes each value.
    producers: BTreeMap<&'a str, usize>,
    constants: BTreeMap<&'a str, ArrayD<f64>>,
}

/// Gives a Scaler its numbers as operands, as the other operators have them.
pub fn unpack_scalers(file: &mut proto::Graph) {
    for node in file.nodes.iter_mut().filter(|node| node.operator == "Scaler") {
        node.inputs.truncate(1);
        for (key, default) in [("offset", 0.0), ("scale", 1.0)] {
            let floats = node.attribute(key).map_or(vec![default], |attribute| attribute.floats.clone());
            let name = format!("{key} of scaler {}", file.constants.len());
            node.inputs.push(name.clone());
            file.constants.push(Tensor {
                shape: vec![floats.len() as i64],
                kind: FLOAT,
                floats,
                name,
                ..Tensor::default()
            });
        }
    }
}

impl<'a> Graph<'a> {
    pub fn new(file: &'a proto::Graph) -> Result<Self> {
        ensure!(file.nodes.len() <= MOST_NODES, "it has {} operators; the limit is 2,000.", file.nodes.len());
        let mut producers = BTreeMap::new();
        for (index, node) in file.nodes.iter().enumerate() {
            producers
                .extend(node.outputs.first().filter(|name| !name.is_empty()).map(|name| (&name[..], index)));
        }
        let is_in_order = |(index, node): (usize, &Node)| {
            node.inputs.iter().all(|name| producers.get(&name[..]) < Some(&index))
        };
        ensure!(
            file.nodes.iter().enumerate().all(is_in_order),
            "its operators are not in the order of their use."
        );
        Ok(Self { file, producers, constants: BTreeMap::new() })
    }

    /// The position of the node that makes a value. Later nodes use only earlier ones.
    pub fn position(&self, value: &str) -> Option<usize> {
        self.producers.get(value).copied()
    }

    pub fn node(&self, position: usize) -> &'a Node {
        &self.file.nodes[position]
    }

    pub fn producer(&self, value: &str) -> Option<&'a Node> {
        self.position(value).map(|position| self.node(position))
    }

    pub fn constant(&self, value: &str) -> Option<&ArrayD<f64>> {
        self.constants.get(value)
    }

    pub fn stored(&self, value: &str) -> Option<&'a Tensor> {
        self.file.constants.iter().find(|tensor| tensor.name == value)
    }

    /// The positions of the nodes that a value comes from, as far back as they pass `goes_through`.
    pub fn ancestors(&self, value: &str, goes_through: impl Fn(&Node) -> bool) -> BTreeSet<usize> {
        let (mut found, mut due) = (BTreeSet::new(), Vec::from_iter(self.position(value)));
        while let Some(position) = due.pop() {
            if goes_through(self.node(position)) && found.insert(position) {
                due.extend(operands(self.node(position)).iter().filter_map(|name| self.position(name)));
            }
        }
        found
    }

    /// Works out the constants that `output` needs. Refuses the operators that no multilayer perceptron has.
    pub fn prepare(&mut self, output: &str, files: &[NamedFile]) -> Result<()> {
        let nodes: Vec<&Node> =
            self.ancestors(output, |_| true).into_iter().map(|at| self.node(at)).collect();
        let is_unknown =
            |node: &&&Node| operators::function(node).is_none() && !STRUCTURAL.contains(&&node.operator[..]);
        let unknown = names(nodes.iter().filter(is_unknown).copied());
        ensure!(unknown.is_empty(), "it uses {unknown}. The lab shows only multilayer perceptrons.");
        let used: BTreeSet<&String> = nodes.iter().flat_map(|node| operands(node)).collect();
        let mut numbers = 0;
        let mut keep = |graph: &mut Self, name: &'a str, array: ArrayD<f64>| {
            numbers += array.len();
            ensure!(
                numbers <= MOST_NUMBERS,
                "it has more numbers than the largest network that the lab takes."
            );
            graph.constants.insert(name, array);
            Ok(())
        };
        for tensor in self.file.constants.iter().filter(|tensor| used.contains(&tensor.name)) {
            keep(self, &tensor.name, tensor::numbers(tensor, files)?)?;
        }
        for node in nodes {
            if operands(node).iter().all(|name| name.is_empty() || self.constant(name).is_some()) {
                let array = self.fold(node, files).ok_or_else(|| {
                    Error(format!(
                        "it makes a constant with {} in a way that the lab cannot follow.",
                        node.operator
                    ))
                })??;
                keep(self, &node.outputs[0], array)?;
            }
        }
        Ok(())
    }

    /// The result of a node whose operands are all constants.
    fn fold(&self, node: &Node, files: &[NamedFile]) -> Option<Result<ArrayD<f64>>> {
        if node.operator == "Constant" {
            let value = node.attributes.first()?;
            let numbers = match &value.name[..] {
                "value" => return Some(tensor::numbers(value.tensor.as_ref()?, files)),
                "value_float" => vec![value.float.into()],
                "value_int" => vec![value.integer as f64],
                "value_floats" => value.floats.iter().map(|&number| number.into()).collect(),
                _ => return None,
            };
            return Some(Ok(ndarray::Array1::from(numbers).into_dyn()));
        }
        let arrays: Vec<Option<&ArrayD<f64>>> =
            operands(node).iter().map(|name| self.constant(name)).collect();
        let largest = arrays.iter().flatten().max_by_key(|array| (array.len(), array.ndim()))?;
        if node.operator == "Transpose" {
            let swaps =
                largest.ndim() == 2 && node.attribute("perm").is_none_or(|order| order.integers == [1, 0]);
            return swaps.then(|| Ok(largest.t().as_standard_layout().into_owned()));
        }
        let (function, mut all) = (operators::function(node)?, vec![[f64::NAN; 5]; largest.len()]);
        for (index, array) in arrays.iter().enumerate().filter_map(|(index, array)| Some((index, (*array)?)))
        {
            all.iter_mut()
                .zip(array.broadcast(largest.shape())?)
                .for_each(|(operands, &number)| operands[index] = number);
        }
        // A reshaped constant is taken as a list, which serves for a bias and is refused as a matrix.
        let is_list = RESHAPING.contains(&&node.operator[..]);
        let shape = if is_list { IxDyn(&[largest.len()]) } else { largest.raw_dim() };
        ArrayD::from_shape_vec(shape, all.into_iter().map(function).collect()).ok().map(Ok)
    }
}

/// The different operators among `nodes`, as a list in words.
pub fn names<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let mut seen = BTreeSet::new();
    listed(&Vec::from_iter(nodes.map(operators::name).filter(|name| seen.insert(name.clone())).take(6)))
}
