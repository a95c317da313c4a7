//! What comes after a model's last layer, and only presents its result.

use super::graph::Graph;
use super::operators::is_copy;
use super::{proto, tensor};
use unspiral_core::{Error, Result, ensure};

#[derive(Default)]
pub struct Tail<'a> {
    /// Where it begins.
    pub value: &'a str,
    pub has_softmax: bool,
    pub classes: Vec<String>,
}

impl<'a> Tail<'a> {
    /// A model may give its classes, its probabilities and its hidden values, as long as they lie on one chain.
    pub fn of_all(graph: &Graph<'a>, file: &'a proto::Graph) -> Result<Self> {
        let tails: Vec<Self> =
            file.outputs.iter().take(20).map(|output| Self::of(graph, &output.name)).collect();
        let last = tails.iter().max_by_key(|tail| (graph.position(tail.value), tail.has_softmax));
        let &Self { value, has_softmax, .. } = last.ok_or(Error("it has no output.".into()))?;
        let chain = graph.ancestors(value, |_| true);
        let is_on_chain =
            |tail: &Self| graph.position(tail.value).is_none_or(|position| chain.contains(&position));
        ensure!(
            tails.iter().all(is_on_chain),
            "its outputs come from separate paths. The lab shows only a single chain of layers."
        );
        Ok(Self { value, has_softmax, classes: tails.into_iter().flat_map(|tail| tail.classes).collect() })
    }

    fn of(graph: &Graph<'a>, output: &'a str) -> Self {
        let mut tail = Self { value: output, ..Self::default() };
        let made_by =
            |value: &str, operator: &str| graph.producer(value).filter(|node| node.operator == operator);
        while let Some(node) = graph.producer(tail.value).filter(|_| !tail.has_softmax) {
            tail.value = match &node.operator[..] {
                "Softmax" | "LogSoftmax" if [-1, 1].contains(&node.integer("axis", -1)) => {
                    tail.has_softmax = true;
                    node.input(0)
                }
                "Log" if made_by(node.input(0), "Softmax").is_some() => node.input(0),
                "Exp" if made_by(node.input(0), "LogSoftmax").is_some() => node.input(0),
                // scikit-learn sets 1 − p beside p, and looks the class up by its index.
                "Concat"
                    if made_by(node.input(0), "Sub")
                        .is_some_and(|rest| node.inputs[1..] == [rest.input(1)]) =>
                {
                    node.input(1)
                }
                "ArrayFeatureExtractor" if made_by(node.input(1), "ArgMax").is_some() => {
                    tail.classes = graph.stored(node.input(0)).map(tensor::names).unwrap_or_default();
                    node.input(1)
                }
                "ZipMap" | "ArgMax" => node.input(0),
                _ if is_copy(node) => node.input(0),
                _ => break,
            };
        }
        tail
    }
}
