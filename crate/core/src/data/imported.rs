//! A network that was trained elsewhere. It decides how the data is scaled, and the weights that a run starts from.

use super::table::{MOST_CLASSES, MOST_INPUTS, Table};
use super::{Data, Scaling, Source};
use crate::nn::activation::Activation;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::settings::{MAX_LAYERS, MAX_WIDTH, Settings, TargetKind, Term};
use crate::support::counts::{count, counted};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

/// In all of a model's checkpoints together.
const MOST_PARAMETERS: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedModel {
    pub name: String,
    pub shape: ModelShape,
    /// One for each feature.
    pub scaling: Vec<Scaling>,
    /// The names of the features and of the classes, if the file has them.
    pub features: Vec<String>,
    pub classes: Vec<String>,
    /// The weights at epoch 0, 1 and so on. A single model has one.
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelShape {
    pub features: usize,
    /// What the first layer gets in place of two features, if anything.
    pub terms: Vec<Term>,
    pub hidden: Vec<(usize, Activation)>,
    pub outputs: usize,
    pub ending: Ending,
}

/// What a model's file says that its outputs are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// It does not say. The data shows whether they are logits or values.
    Sums,
    Probabilities,
    Value,
    Reconstruction,
}

/// Parameters in the order of a [`Network`]. The last layer gives the user's units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint(#[serde(with = "crate::support::packed")] pub Vec<f32>);

impl ModelShape {
    pub fn inputs(&self) -> usize {
        if self.terms.is_empty() { self.features } else { self.terms.len() }
    }

    /// Refuses what is beyond the lab's limits.
    pub fn check(&self) -> Result<()> {
        let Self { features, hidden, outputs, .. } = self;
        ensure!(
            (1..=MOST_INPUTS).contains(features),
            "it takes {}; the limit is 1,024.",
            counted(*features, "input")
        );
        ensure!(
            hidden.len() <= MAX_LAYERS,
            "it has {} hidden layers; the limit is {MAX_LAYERS}.",
            hidden.len()
        );
        for (layer, &(units, _)) in (1..).zip(hidden) {
            ensure!(
                (1..=MAX_WIDTH).contains(&units),
                "its layer {layer} has {} units; the limit is {MAX_WIDTH}.",
                count(units)
            );
        }
        ensure!(
            (1..=MOST_CLASSES).contains(outputs) || outputs == features,
            "it has {}; the limit is {MOST_CLASSES} classes, unless it rebuilds its input.",
            counted(*outputs, "output")
        );
        let is_in_order = self.terms.is_sorted_by(|&a, &b| (a as usize) < b as usize);
        ensure!(
            self.terms.is_empty() || (*features == 2 && is_in_order),
            "its first layer gets inputs that the lab cannot make."
        );
        Ok(())
    }

    /// With as many outputs as the model has, whatever they mean.
    fn network(&self) -> Network {
        Network::zeros(self.inputs(), &self.hidden, Head::Reconstruction(self.outputs))
    }

    fn predicts(&self, head: Head) -> bool {
        match (self.ending, head) {
            (Ending::Sums | Ending::Probabilities, Head::Binary) => self.outputs <= 2,
            (Ending::Sums | Ending::Probabilities, Head::Softmax(classes)) => self.outputs == classes,
            (Ending::Sums | Ending::Value, Head::Regression) => self.outputs == 1,
            _ => false,
        }
    }

    /// Without a narrow layer, a network that happens to have an output for each feature is likely no autoencoder.
    fn rebuilds(&self, is_wanted: bool, label_head: Head) -> bool {
        let is_narrow = self.hidden.iter().any(|&(units, _)| units < self.features);
        let is_likely = is_wanted || (is_narrow && !self.predicts(label_head));
        self.outputs == self.features
            && self.terms.is_empty()
            && (self.ending == Ending::Reconstruction || (self.ending == Ending::Sums && is_likely))
    }
}

impl ImportedModel {
    /// Refuses one that the lab cannot compute with. The message goes on from "because".
    pub fn check(&self) -> Result<()> {
        self.shape.check()?;
        let (mut network, checkpoints) = (self.shape.network(), &self.checkpoints);
        let parameters = network.parameters.len();
        ensure!(
            checkpoints.len() <= MOST_PARAMETERS / parameters,
            "its checkpoints have more than the limit of 10 million parameters together."
        );
        let is_whole = !checkpoints.is_empty() && checkpoints.iter().all(|all| all.0.len() == parameters);
        ensure!(is_whole && self.scaling.len() == self.shape.features, "some of its numbers are missing.");
        let is_usable = |&Scaling { shift, scale }: &Scaling| shift.is_finite() && scale.is_normal();
        let is_sound = |Checkpoint(values): &Checkpoint| {
            network.parameters.copy_from_slice(values);
            network.is_sound()
        };
        ensure!(
            self.scaling.iter().all(is_usable) && checkpoints.iter().all(is_sound),
            "its weights are not finite, or so large that its sums would overflow."
        );
        Ok(())
    }

    pub fn last_epoch(&self) -> u32 {
        self.checkpoints.len() as u32 - 1
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| size_of_val(&*checkpoint.0)).sum()
    }

    /// `base` with this network in it, or why the network cannot take the data.
    pub fn settings_for(&self, base: &Settings, source: &Source) -> Result<Settings> {
        let (shape, plain) = (&self.shape, Settings::default().inputs);
        let (features, head) =
            source.shape(&Settings { target: TargetKind::Label, inputs: plain.clone(), ..base.clone() });
        ensure!(
            features == shape.features,
            "it takes {}, and the data has {features}.",
            counted(shape.features, "input")
        );
        let rebuilds = shape.rebuilds(base.target == TargetKind::Input, head);
        let label = match head {
            Head::Regression => "is a number".into(),
            _ => format!("has {} classes", head.outputs().max(2)),
        };
        let outputs = match (shape.ending, shape.outputs) {
            (Ending::Probabilities, outputs) => format!("predicts {} classes", outputs.max(2)),
            (Ending::Value, _) => "predicts a number".into(),
            (_, outputs) => format!("has {}", counted(outputs, "output")),
        };
        ensure!(rebuilds || shape.predicts(head), "it {outputs}, and the data's label {label}.");
        let activation = shape.hidden.first().map_or(base.activation, |&(_, first)| first);
        let mut layer_activations: Vec<_> =
            shape.hidden.iter().map(|&(_, own)| (own != activation).then_some(own)).collect();
        while layer_activations.pop_if(|last| last.is_none()).is_some() {}
        let settings = Settings {
            target: if rebuilds { TargetKind::Input } else { TargetKind::Label },
            inputs: if shape.terms.is_empty() { plain } else { shape.terms.clone() },
            layers: shape.hidden.iter().map(|&(units, _)| units).collect(),
            activation,
            layer_activations,
            ..base.clone()
        };
        ensure!(source.shape(&settings).0 == shape.inputs(), "it takes two columns of numbers.");
        Ok(settings)
    }

    pub fn fits(&self, settings: &Settings, source: &Source) -> bool {
        self.settings_for(settings, source).is_ok_and(|own| own == *settings)
    }

    /// The table as this model was trained on it: with its constant columns, its order of columns and of classes, and
    /// with a label of a few whole numbers as a number.
    pub fn adapted(&self, table: &Table) -> Table {
        let mut table = table.clone();
        if table.width() + table.origin.constants.len() == self.shape.features {
            table.restore_constants();
        }
        let place = |name: &String| self.features.iter().position(|feature| feature == name);
        if table.columns.iter().all(|column| place(&column.name).is_some()) {
            table.columns.sort_by_key(|column| place(&column.name));
        }
        let classes = table.label.categories.len();
        if self.shape.predicts(Head::Regression)
            && classes > 0
            && !self.shape.predicts(Head::for_classes(classes))
        {
            table.label.read_as_numbers();
        } else if self.classes.len() == classes {
            table.label.sort_categories_as(&self.classes);
        }
        table
    }

    /// Gives `network`, which must be that of [`Self::settings_for`], the weights of an epoch.
    pub fn set_weights(&self, epoch: u32, network: &mut Network, data: &Data) {
        let (Checkpoint(own), last) =
            (&self.checkpoints[epoch as usize], network.layers[network.depth()].clone());
        let start = last.span().start;
        network.parameters[..start].copy_from_slice(&own[..start]);
        for (input, row) in own[start..].chunks(self.shape.outputs).enumerate() {
            let input = Some(input).filter(|&input| input < last.inputs);
            for unit in 0..last.units {
                let scaling = data.output_scaling(unit);
                network.parameters[last.index(unit, input)] = match (network.head, row) {
                    // A softmax over two logits is the sigmoid of their difference.
                    (Head::Binary, [first, second]) => second - first,
                    _ if input.is_none() => scaling.apply(row[unit].into()),
                    _ => (f64::from(row[unit]) / scaling.scale) as f32,
                };
            }
        }
    }
}
