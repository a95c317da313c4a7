//! Everything that decides a run, and the one setter that checks it.

mod choices;
mod suited;
mod table;

pub use crate::nn::initialization::{Biases, Init};
pub use crate::nn::optimizer::{Optimizer, Training};
pub use choices::{Dataset, TargetKind, Term};
pub use table::{EPOCH, FIELDS, Field, Impact, LAYERS, SEED};

use crate::Result;
use crate::nn::activation::Activation;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::support::options;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub const MAX_LAYERS: usize = 8;
pub const MAX_WIDTH: usize = 256;
pub const MAX_EPOCH: u32 = 1_000_000_000;

/// [`FIELDS`] gives each key's meaning and range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub dataset: Dataset,
    pub points: usize,
    pub noise: f64,
    pub label_noise: f64,
    pub test_share: f64,
    pub classes: usize,
    pub turns: f64,
    pub difficulty: u32,
    pub data_seed: u32,
    pub inputs: Vec<Term>,
    pub target: TargetKind,
    pub layers: Vec<usize>,
    pub activation: Activation,
    pub layer_activations: Vec<Option<Activation>>,
    pub init: Init,
    pub gain: f64,
    pub biases: Biases,
    pub seed: u32,
    #[serde(flatten)]
    pub training: Training,
    pub stop_at: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dataset: Dataset::Spiral,
            points: 500,
            noise: 0.05,
            label_noise: 0.0,
            test_share: 0.2,
            classes: 2,
            turns: 1.5,
            difficulty: 3,
            data_seed: 1,
            inputs: vec![Term::X1, Term::X2],
            target: TargetKind::Label,
            layers: vec![8, 8],
            activation: Activation::Relu,
            layer_activations: vec![],
            init: Init::Auto,
            gain: 1.0,
            biases: Biases::Auto,
            // Most seeds are done by epoch 1,000. This one still has something to learn there.
            seed: 12,
            training: Training {
                optimizer: Optimizer::Adam,
                rate: 0.003,
                batch: 0,
                l1: 0.0,
                l2: 0.0,
                dropout: 0.0,
            },
            stop_at: 3000,
        }
    }
}

impl Settings {
    /// These settings with `changes` merged in. Every control, link and script comes through here.
    pub fn with(&self, changes: &Value) -> Result<Self> {
        let mut merged: Self = options::merge(self, changes, "setting", Self::range_of)?;
        merged.layer_activations.truncate(merged.layers.len());
        merged.inputs = Term::ALL.iter().copied().filter(|term| merged.inputs.contains(term)).collect();
        Ok(merged)
    }

    pub fn range_of(key: &str) -> Option<options::Range> {
        FIELDS.iter().find(|field| field.key == key).map(|field| field.range)
    }

    /// The settings that differ in `other`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = &'static Field> {
        let (mine, theirs) = (options::to_value(self), options::to_value(other));
        FIELDS.iter().filter(move |field| mine[field.key] != theirs[field.key])
    }

    /// What a change to `other` does to a run. None if they are the same.
    pub fn impact_of(&self, other: &Self) -> Option<Impact> {
        self.differences(other).map(|field| field.impact).max()
    }

    /// The activation of the hidden layer with this index, counted from 0.
    pub fn activation_of(&self, layer: usize) -> Activation {
        self.layer_activations.get(layer).copied().flatten().unwrap_or(self.activation)
    }

    /// The network that these settings describe, with its initial weights. Its biases are zero.
    pub fn network(&self, inputs: usize, head: Head) -> Network {
        let layer = |(index, &units)| (units, self.activation_of(index));
        let hidden: Vec<_> = self.layers.iter().enumerate().map(layer).collect();
        let mut network = Network::zeros(inputs, &hidden, head);
        self.init.draw_weights(&mut network, self.gain, self.seed);
        network
    }

    /// Whether a setting has any effect on the chosen dataset.
    pub fn uses(&self, key: &str) -> bool {
        use Dataset::*;
        match key {
            "turns" => self.dataset == Spiral,
            "difficulty" => matches!(self.dataset, Checkerboard | Rings | Stripes),
            "classes" => matches!(self.dataset, Spiral | Blobs),
            "points" | "noise" => !matches!(self.dataset, Xor4 | Empty | Sketch | Penguins | Digits | Table),
            "inputs" | "labelNoise" => self.target == TargetKind::Label,
            "testShare" => self.dataset != Xor4,
            "dataSeed" => !matches!(self.dataset, Xor4 | Empty | Sketch),
            _ => true,
        }
    }
}
