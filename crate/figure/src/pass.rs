//! The steps of one point's forward and backward pass. The graph, the table and the diagram all follow them.

use crate::view::View;
use crate::words::subscript;
use std::ops::Range;
use unspiral_core::nn::network::Network;

/// A table shows this many of a layer's units at a time.
pub const WINDOW: usize = 16;

/// Layers count from 0.
#[derive(Clone, Copy, PartialEq)]
pub enum PassStep {
    Input,
    Sums(usize),
    Values(usize),
    Loss,
    Errors(usize),
    WeightGradients(usize),
    ValueErrors(usize),
}

impl PassStep {
    pub fn all(network: &Network) -> Vec<Self> {
        let layers = 0..network.layers.len();
        let forward = layers.clone().flat_map(|layer| [Self::Sums(layer), Self::Values(layer)]);
        let backward = layers.rev().flat_map(|layer| {
            let before = (layer < network.depth()).then_some(Self::ValueErrors(layer));
            before.into_iter().chain([Self::Errors(layer), Self::WeightGradients(layer)])
        });
        [Self::Input].into_iter().chain(forward).chain([Self::Loss]).chain(backward).collect()
    }

    pub fn shown(network: &Network, view: &View) -> Self {
        let all = Self::all(network);
        all[view.step.min(all.len() - 1)]
    }

    /// What the layer with this index receives.
    pub fn source_of(layer: usize) -> Self {
        layer.checked_sub(1).map_or(Self::Input, Self::Values)
    }

    pub fn name(self, network: &Network) -> String {
        match self {
            Self::Input => "x".into(),
            Self::Sums(layer) => format!("z{}", subscript(layer + 1)),
            Self::Values(layer) if layer == network.depth() => "ŷ".into(),
            Self::Values(layer) => format!("a{}", subscript(layer + 1)),
            Self::Loss => "loss".into(),
            Self::Errors(layer) => format!("∂z{}", subscript(layer + 1)),
            Self::WeightGradients(layer) => format!("∂W{}", subscript(layer + 1)),
            Self::ValueErrors(layer) => format!("∂a{}", subscript(layer + 1)),
        }
    }

    pub fn is_backward(self) -> bool {
        matches!(self, Self::Errors(_) | Self::WeightGradients(_) | Self::ValueErrors(_))
    }

    /// The level whose units get a result, and the one that they draw on through weights, if they do.
    pub fn levels(self, network: &Network) -> (usize, Option<usize>) {
        match self {
            Self::Input => (0, None),
            Self::Loss => (network.layers.len(), None),
            Self::Values(layer) | Self::Errors(layer) => (layer + 1, None),
            Self::Sums(layer) | Self::WeightGradients(layer) => (layer + 1, Some(layer)),
            Self::ValueErrors(layer) => (layer + 1, Some(layer + 2)),
        }
    }
}

/// The window of a layer of `units` that holds `unit`, which counts from 1.
pub fn window(units: usize, unit: usize) -> Range<usize> {
    let first = (unit.min(units) - 1) / WINDOW * WINDOW;
    first..units.min(first + WINDOW)
}
