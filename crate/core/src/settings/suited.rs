//! Pictures and autoencoders need another network and other training than points on a plane do.

use super::{Settings, TargetKind, Training};
use crate::nn::activation::Activation;

impl Settings {
    /// With a network and training that suit this target, for data with so many features.
    pub fn suited(&self, has_pictures: bool, features: usize) -> Self {
        let usual = Self::default();
        let (layers, activation, stop_at) = match (self.target, has_pictures) {
            (TargetKind::Label, false) => (usual.layers, usual.activation, usual.stop_at),
            (TargetKind::Label, true) => (vec![32], Activation::Relu, 100),
            (TargetKind::Input, true) => (vec![64, 2, 64], Activation::Tanh, 300),
            (TargetKind::Input, false) => {
                (vec![32, if features > 2 { 2 } else { 1 }, 32], Activation::Tanh, usual.stop_at)
            }
        };
        Self {
            layers,
            activation,
            layer_activations: vec![],
            training: Training { batch: if has_pictures { 64 } else { 0 }, ..usual.training },
            stop_at,
            ..self.clone()
        }
    }
}
