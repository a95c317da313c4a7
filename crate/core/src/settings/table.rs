//! Each setting's key, label, help, range and impact. The page builds its controls from this.

use super::{Biases, Dataset, Init, MAX_EPOCH, MAX_LAYERS, MAX_WIDTH, Optimizer, TargetKind, Term};
use crate::nn::activation::Activation;
use crate::support::options::Range;
use serde::Serialize;
use ts_rs::TS;

/// What a change does to the run, from the mildest to the most drastic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Impact {
    Nothing,
    /// Training can go on from here with the new value.
    Continue,
    NewNetwork,
    NewData,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub range: Range,
    /// The values that a slider offers. Scripts and links may use any value in the range.
    pub stops: &'static [f64],
    pub impact: Impact,
}

pub const EPOCH: Range = Range::whole(0, MAX_EPOCH as usize);
pub const SEED: Range = Range::whole(0, u32::MAX as usize);
pub const LAYERS: Range = Range::List { of: &Range::whole(1, MAX_WIDTH), min: 0, max: MAX_LAYERS };
/// Six steps to each power of ten, about evenly spaced on a logarithmic scale.
const PENALTIES: &[f64] = &[
    0.0, 1e-5, 1.5e-5, 2e-5, 3e-5, 5e-5, 7e-5, 1e-4, 1.5e-4, 2e-4, 3e-4, 5e-4, 7e-4, 0.001, 0.0015, 0.002,
    0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0,
];
const RATES: &[f64] = &[
    1e-4, 1.5e-4, 2e-4, 3e-4, 5e-4, 7e-4, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03,
    0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 7.0, 10.0,
];

pub const FIELDS: &[Field] = &[
    Field {
        key: "dataset",
        label: "Dataset",
        help: "The points that the network learns from.",
        range: Range::Choice { of: Dataset::CHOICES },
        stops: &[],
        impact: Impact::NewData,
    },
    Field {
        key: "points",
        label: "Points",
        help: "How many points there are, training and test together.",
        range: Range::whole(4, 10_000),
        stops: &[20.0, 50.0, 100.0, 200.0, 300.0, 500.0, 750.0, 1000.0, 2000.0, 5000.0, 10_000.0],
        impact: Impact::NewData,
    },
    Field {
        key: "noise",
        label: "Noise",
        help: "The standard deviation of the scatter added to each point's place or, for regression, to its value.",
        range: Range::number(0.0, 1.0),
        stops: &[0.0, 0.02, 0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0],
        impact: Impact::NewData,
    },
    Field {
        key: "labelNoise",
        label: "Label noise",
        help: "The share of the training points whose class is drawn again at random. Test points keep theirs.",
        range: Range::number(0.0, 0.5),
        stops: &[0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5],
        impact: Impact::NewData,
    },
    Field {
        key: "testShare",
        label: "Test share",
        help: "The share of the points that is held out from training.",
        range: Range::number(0.0, 0.9),
        stops: &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
        impact: Impact::NewData,
    },
    Field {
        key: "classes",
        label: "Classes",
        help: "How many arms or blobs there are.",
        range: Range::whole(2, 16),
        stops: &[2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 16.0],
        impact: Impact::NewData,
    },
    Field {
        key: "turns",
        label: "Turns",
        help: "How many times each arm of the spiral winds round the centre.",
        range: Range::number(0.25, 5.0),
        stops: &[0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 5.0],
        impact: Impact::NewData,
    },
    Field {
        key: "difficulty",
        label: "Difficulty",
        help: "Higher values give more squares, rings or stripes.",
        range: Range::whole(1, 8),
        stops: &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0],
        impact: Impact::NewData,
    },
    Field {
        key: "dataSeed",
        label: "Data seed",
        help: "Decides where the points fall and which are held out.",
        range: SEED,
        stops: &[],
        impact: Impact::NewData,
    },
    Field {
        key: "inputs",
        label: "Inputs",
        help: "What the network is given, for data with two features. A well-chosen input can do a hidden layer's work.",
        range: Range::List { of: &Range::Choice { of: Term::CHOICES }, min: 1, max: Term::ALL.len() },
        stops: &[],
        impact: Impact::NewData,
    },
    Field {
        key: "target",
        label: "Predict",
        help: "An autoencoder learns to rebuild its input through a narrow layer. The labels then only colour the points.",
        range: Range::Choice { of: TargetKind::CHOICES },
        stops: &[],
        impact: Impact::NewData,
    },
    Field {
        key: "layers",
        label: "Hidden layers",
        help: "The number of units in each hidden layer.",
        range: LAYERS,
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "activation",
        label: "Activation",
        help: "The function that bends each hidden unit's weighted sum.",
        range: Range::Choice { of: Activation::CHOICES },
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "layerActivations",
        label: "Activation by layer",
        help: "Gives single layers another activation than the network's.",
        range: Range::List {
            of: &Range::Optional { of: &Range::Choice { of: Activation::CHOICES } },
            min: 0,
            max: MAX_LAYERS,
        },
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "init",
        label: "Initialization",
        help: "He suits ReLU and its kin, Xavier the rest. From zeros, no hidden unit can differ from another.",
        range: Range::Choice { of: Init::CHOICES },
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "gain",
        label: "Gain",
        help: "Multiplies the initial weights. Too little makes the signal vanish from layer to layer, and too much makes it explode.",
        range: Range::number(0.001, 30.0),
        stops: &[0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0, 3.0, 5.0, 7.0, 10.0],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "biases",
        label: "Initial biases",
        help: "Spread puts each first-layer unit's kink at a training point. Automatic does so for data with one feature.",
        range: Range::Choice { of: Biases::CHOICES },
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "seed",
        label: "Seed",
        help: "Decides the initial weights and the order of the batches.",
        range: SEED,
        stops: &[],
        impact: Impact::NewNetwork,
    },
    Field {
        key: "optimizer",
        label: "Optimizer",
        help: "The rule that turns gradients into changes of the weights.",
        range: Range::Choice { of: Optimizer::CHOICES },
        stops: &[],
        impact: Impact::Continue,
    },
    Field {
        key: "rate",
        label: "Learning rate",
        help: "The size of each step downhill.",
        range: Range::number(0.000_000_001, 1_000_000.0),
        stops: RATES,
        impact: Impact::Continue,
    },
    Field {
        key: "batch",
        label: "Batch size",
        help: "How many points make one step; 0 is all of them.",
        range: Range::whole(0, 1_000_000),
        stops: &[1.0, 2.0, 4.0, 8.0, 10.0, 16.0, 32.0, 64.0, 128.0, 256.0, 0.0],
        impact: Impact::Continue,
    },
    Field {
        key: "l1",
        label: "L1 penalty",
        help: "Training also minimises this times the sum of the weights' sizes, which drives many to zero.",
        range: Range::number(0.0, 10.0),
        stops: PENALTIES,
        impact: Impact::Continue,
    },
    Field {
        key: "l2",
        label: "L2 penalty",
        help: "Training also minimises this times half the sum of the squared weights, which keeps them small. For AdamW, it is the weight decay.",
        range: Range::number(0.0, 10.0),
        stops: PENALTIES,
        impact: Impact::Continue,
    },
    Field {
        key: "dropout",
        label: "Dropout",
        help: "In training, each hidden unit is silenced with this chance, anew for every point. Scores and pictures use all units.",
        range: Range::number(0.0, 0.9),
        stops: &[0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
        impact: Impact::Continue,
    },
    Field {
        key: "stopAt",
        label: "Stop at",
        help: "The run ends at this epoch; with 0 it never ends.",
        range: EPOCH,
        stops: &[],
        impact: Impact::Nothing,
    },
];
