//! The controls that change the experiment, or move through its run.

use crate::App;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::analysis::model::WEIGHT;
use unspiral_core::lab::Gesture;
use unspiral_core::nn::activation::Activation;
use unspiral_core::run::timeline::Edit;
use unspiral_core::settings::MAX_LAYERS;
use unspiral_figure::draw_input::RunHistory;
use unspiral_figure::export::STAGES;
use unspiral_figure::focus::Target;

const FIRST_WIDTH: usize = 8;

/// `continued` is true for all but the first change of a drag, so that one undo takes back all of it.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LabAction {
    Set {
        key: String,
        #[ts(type = "unknown")]
        value: Value,
        continued: bool,
    },
    /// Gives the seed with this key a fresh value.
    Reseed(String),
    Width {
        layer: usize,
        width: usize,
        continued: bool,
    },
    LayerActivation {
        layer: usize,
        activation: Option<Activation>,
    },
    AddLayer,
    RemoveLayer,
    Retrain(bool),
    /// Sets the chosen weight.
    Weight {
        value: f64,
        continued: bool,
    },
    /// Switches the chosen weight's unit.
    UnitOn(bool),
    LoadFolding {
        wide: bool,
    },
    /// Does what the diagnosis offers.
    Mend,
    /// At the end of the run, Train plays it again.
    TrainOrPause,
    KeepTraining,
    Step,
    Reset,
    GoTo(u32),
    NextStage {
        forward: bool,
    },
    Undo,
    Redo,
}

pub fn gesture(continued: bool) -> Gesture {
    if continued { Gesture::Continued } else { Gesture::New }
}

impl App {
    pub(crate) fn edit(&mut self, action: LabAction) -> Result<()> {
        let chosen = self.focus().part;
        let (lab, view) = (&mut self.workspace.lab, &mut self.workspace.view);
        let mut layers = lab.settings().layers;
        match action {
            LabAction::Set { key, value, continued } => {
                lab.change(&json!({ &key: value }), gesture(continued))?;
                if key == "dataset" {
                    self.offer_data_to_model();
                }
            }
            // Short enough to read out.
            LabAction::Reseed(key) => {
                lab.change(&json!({ key: self.platform.random() % 1_000_000 }), Gesture::New)?
            }
            LabAction::Width { layer, width, continued } => {
                layers.get_mut(layer).into_iter().for_each(|old| *old = width);
                lab.change(&json!({ "layers": layers }), gesture(continued))?;
            }
            LabAction::LayerActivation { layer, activation } => {
                let mut all = lab.settings().layer_activations;
                all.resize(layers.len(), None);
                all.get_mut(layer).into_iter().for_each(|old| *old = activation);
                lab.change(&json!({ "layerActivations": all }), Gesture::New)?;
            }
            LabAction::AddLayer => {
                layers.push(layers.last().copied().unwrap_or(FIRST_WIDTH));
                layers.truncate(MAX_LAYERS);
                lab.change(&json!({ "layers": layers }), Gesture::New)?;
            }
            LabAction::RemoveLayer => {
                layers.pop();
                lab.change(&json!({ "layers": layers }), Gesture::New)?;
            }
            LabAction::Retrain(retrain) => lab.retrain = retrain,
            LabAction::Weight { value, continued } => {
                return chosen.map_or(Ok(()), |weight| self.set_weight(weight, value, gesture(continued)));
            }
            LabAction::UnitOn(on) => {
                if let Some(Target::Weight { level, unit, .. }) = chosen
                    && level <= layers.len()
                {
                    lab.edit(Edit::Unit { layer: level - 1, unit, on }, Gesture::New)?;
                }
            }
            LabAction::LoadFolding { wide } => {
                lab.load_folding(view.folds, wide);
                (view.regions, view.fold_layers) = (true, MAX_LAYERS);
            }
            LabAction::TrainOrPause if lab.is_running() => lab.pause(),
            LabAction::TrainOrPause if lab.is_at_end() => lab.replay(),
            LabAction::TrainOrPause | LabAction::KeepTraining => lab.play(),
            LabAction::Mend => lab.mend(),
            LabAction::Step => lab.step(),
            LabAction::Reset => lab.reset(),
            LabAction::GoTo(epoch) => lab.rest_at(epoch),
            LabAction::NextStage { forward } => {
                let (now, end) = (lab.destination(), RunHistory::end_of(lab.run()));
                let mut stages = STAGES.into_iter().filter(|&stage| stage < end).chain([end]);
                let next = if forward {
                    stages.find(|&stage| stage > now)
                } else {
                    stages.rfind(|&stage| stage < now)
                };
                lab.rest_at(next.unwrap_or(now));
            }
            LabAction::Undo => lab.undo(),
            LabAction::Redo => lab.redo(),
        }
        Ok(())
    }

    /// Does nothing if the network no longer has that weight.
    pub(crate) fn set_weight(&mut self, weight: Target, value: f64, gesture: Gesture) -> Result<()> {
        let lab = &mut self.workspace.lab;
        let Some(index) = weight.parameter(&lab.snapshot()) else { return Ok(()) };
        lab.edit(Edit::Weight { index, value: WEIGHT.read("Weight", &value.into())? }, gesture)
    }
}
