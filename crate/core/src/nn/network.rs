//! A multilayer perceptron: its layers, and all their parameters in one flat vector.

use crate::kernel::Flat;
use crate::nn::activation::Activation;
use crate::nn::head::Head;
use ndarray::{ArrayView1, ArrayView2};
use std::ops::Range;

/// One layer, `a = activation(W x + b)`. The output layer is linear, and the [`Head`] follows it.
///
/// Its parameters are a matrix with one row per input and one column per unit, that is `Wᵀ`, and then
/// one more row for `b`: a bias is the weight of an input that is always 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    pub activation: Activation,
    /// Units that the user has switched off. They give 0.
    pub off: Vec<usize>,
    start: usize,
}

impl Layer {
    /// Where this layer's parameters lie in the flat vector.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + (self.inputs + 1) * self.units
    }

    /// Where its weights lie, without the biases.
    pub fn weight_span(&self) -> Range<usize> {
        self.start..self.start + self.inputs * self.units
    }

    /// Where one weight lies, or with no `input`, the unit's bias.
    pub fn index(&self, unit: usize, input: Option<usize>) -> usize {
        self.start + input.unwrap_or(self.inputs) * self.units + unit
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The hidden layers, then the output layer.
    pub layers: Vec<Layer>,
    pub head: Head,
    pub parameters: Flat,
}

impl Network {
    /// A network whose parameters are all zero. `hidden` gives each hidden layer's width and activation.
    pub fn zeros(mut inputs: usize, hidden: &[(usize, Activation)], head: Head) -> Self {
        let mut start = 0;
        let layers = (hidden.iter().copied().chain([(head.outputs(), Activation::Linear)]))
            .map(|(units, activation)| {
                let layer = Layer { inputs, units, activation, off: vec![], start };
                (inputs, start) = (units, layer.span().end);
                layer
            })
            .collect();
        Self { layers, head, parameters: Flat::zeros(start) }
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    /// The number of hidden layers.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// The level of the narrowest hidden layer, or 0 if there is none. An autoencoder's code is there.
    pub fn bottleneck(&self) -> usize {
        (1..=self.depth()).min_by_key(|&level| self.layers[level - 1].units).unwrap_or(0)
    }

    /// The level that says most about what it has learnt: the last hidden layer, or an autoencoder's code.
    pub fn usual_level(&self) -> usize {
        if let Head::Reconstruction(_) = self.head { self.bottleneck() } else { self.depth() }
    }

    /// The layers after a level, as a network of their own.
    pub fn after(&self, level: usize) -> Self {
        let (layers, first) = (&self.layers[level..], self.layers[level].start);
        let mut parameters = Flat::zeros(self.parameters.len() - first);
        parameters.copy_from_slice(&self.parameters[first..]);
        let moved = |layer: &Layer| Layer { start: layer.start - first, ..layer.clone() };
        Self { layers: layers.iter().map(moved).collect(), head: self.head, parameters }
    }

    /// The sizes from input to output, such as `[2, 8, 8, 1]`.
    pub fn sizes(&self) -> Vec<usize> {
        std::iter::once(self.inputs()).chain(self.layers.iter().map(|layer| layer.units)).collect()
    }

    /// `W` of the layer with this index, as `[unit, input]`.
    pub fn weights(&self, index: usize) -> ArrayView2<'_, f32> {
        let layer = &self.layers[index];
        let stored =
            ArrayView2::from_shape((layer.inputs, layer.units), &self.parameters[layer.weight_span()]);
        stored.expect("the span has that shape").reversed_axes()
    }

    pub fn biases(&self, index: usize) -> ArrayView1<'_, f32> {
        let layer = &self.layers[index];
        ArrayView1::from(&self.parameters[layer.weight_span().end..layer.span().end])
    }

    /// The layer, unit and input of a place in the flat vector: the reverse of [`Layer::index`].
    pub fn locate(&self, index: usize) -> (usize, usize, Option<usize>) {
        let at = self.layers.partition_point(|layer| layer.span().end <= index);
        let (layer, offset) = (&self.layers[at], index - self.layers[at].start);
        (at, offset % layer.units, Some(offset / layer.units).filter(|&input| input < layer.inputs))
    }

    /// The work of one point's forward pass, in multiply-adds or their equivalent.
    pub fn cost(&self) -> usize {
        self.parameters.len() + self.layers.iter().map(|layer| 8 * layer.units + 16).sum::<usize>()
    }

    /// Whether every sum is sure to stay far from overflow, for inputs of ordinary size.
    /// A layer stretches a vector by no more than the norm of its parameters.
    pub fn is_sound(&self) -> bool {
        const LIMIT: f64 = 1e30;
        let mut reach = 1.0;
        self.layers.iter().all(|layer| {
            reach = (reach + 1.0) * f64::from(crate::kernel::norm(&self.parameters[layer.span()]));
            let sound = reach < LIMIT;
            if layer.activation.is_bounded() {
                reach = (layer.units as f64).sqrt();
            }
            sound
        }) && (self.head.classifies() || reach * reach < LIMIT)
    }
}
