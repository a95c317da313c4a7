//! The lab as scripts see it: checked arguments in, plain lists and objects out.

use super::{Gesture, Lab};
use crate::analysis::model::{self, Model};
use crate::analysis::projection::{Lens, Projection};
use crate::analysis::regions::Vertex;
use crate::data::{Bounds, Data, Plane, Scaling, Slice};
use crate::nn::network::Network;
use crate::run::timeline::{Edit, Run};
use crate::settings::EPOCH;
use crate::support::options::Range;
use crate::support::work::finish;
use crate::training::evaluate::{self, Site};
use crate::{Result, ensure};
use ndarray::{Array2, ArrayView2};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub epoch: u32,
    pub running: bool,
    pub parameters: usize,
    pub train_loss: Option<f64>,
    pub test_loss: Option<f64>,
    pub train_accuracy: Option<f64>,
    pub test_accuracy: Option<f64>,
    pub problem: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct HiddenReport {
    pub points: Vec<Vec<f32>>,
    pub variance: f64,
}

#[derive(Debug, Serialize, TS)]
pub struct RegionsReport {
    pub bounds: Bounds,
    pub polygons: Vec<Vec<Vertex>>,
    /// The count after each layer that was cut in full.
    pub counts: Vec<usize>,
    /// Whether there are more regions than polygons.
    pub capped: bool,
}

impl Lab {
    pub fn train_to(&mut self, epoch: &Value) -> Result<()> {
        self.rest_at(EPOCH.read("epoch", epoch)?);
        Ok(())
    }

    pub fn status(&self) -> impl Future<Output = Status> + use<> {
        let (snapshot, running) = (self.snapshot(), self.is_running());
        let problem = self.diagnosis().filter(|found| found.has_failed).map(|found| found.text);
        async move {
            let scores = snapshot.scores().await;
            let train = (snapshot.data.train > 0).then_some(scores.train);
            let classifies = snapshot.network().head.classifies();
            Status {
                epoch: snapshot.epoch(),
                parameters: snapshot.network().parameters.len(),
                train_loss: train.map(|train| train.loss),
                test_loss: scores.test.map(|test| test.loss),
                train_accuracy: train.filter(|_| classifies).map(|train| train.accuracy),
                test_accuracy: scores.test.filter(|_| classifies).map(|test| test.accuracy),
                running,
                problem,
            }
        }
    }

    pub fn model(&self) -> Model {
        Model::new(&self.run().state.network, &self.run().data)
    }

    pub fn set_weights(&mut self, layers: &Value) -> Result<()> {
        self.finish_preparing();
        let parameters = model::read_parameters(&self.run().state.network, &self.run().data, layers)?;
        self.edit(Edit::Weights(parameters.into()), Gesture::New)
    }

    pub fn predict(&self, rows: &Value) -> Result<Vec<Vec<f64>>> {
        let Run { state, data, .. } = self.run();
        Ok(columns(predict(&state.network, data, model::rows(rows, data.features.len())?.view()).t()))
    }

    /// `layer` defaults to the usual level, and `projection` to the readout. Layer 0 is the input.
    pub fn hidden(
        &self,
        layer: Value,
        projection: Value,
    ) -> impl Future<Output = Result<HiddenReport>> + use<> {
        let snapshot = self.snapshot();
        async move {
            let depth = snapshot.network().depth();
            ensure!(
                depth > 0 || layer.as_f64() != Some(1.0),
                "There is no layer 1: this network has no hidden layer."
            );
            let level = if layer.is_null() {
                snapshot.network().usual_level()
            } else {
                Range::whole(0, depth).read("layer", &layer)?
            };
            let projection = match projection {
                Value::Null => Projection::Readout,
                name => Range::Choice { of: Projection::CHOICES }.read("projection", &name)?,
            };
            ensure!(snapshot.data.train > 0, "There are no training points to project.");
            ensure!(
                projection != Projection::Unrolled || snapshot.data.can_unroll(2),
                "The unrolled projection needs two classes that are curves: the spiral or the moons."
            );
            ensure!(
                projection != Projection::Wheel || snapshot.data.can_wheel(2),
                "The wheel projection needs a network that predicts three classes or more."
            );
            let embedding = snapshot.embed(&snapshot.data, Lens::new(Site::after(level), projection)).await;
            let mut points = columns(embedding.points.view());
            points.truncate(snapshot.data.train);
            Ok(HiddenReport { points, variance: embedding.variance })
        }
    }

    /// The logits, or a regression's values, on a lattice over the input plot: one output after another.
    pub fn surface(
        &self,
        slice: Slice,
        side: Value,
    ) -> impl Future<Output = Result<(Bounds, Vec<f32>)>> + use<> {
        let (snapshot, plane) = (self.snapshot(), Plane::new(&self.run().data, slice));
        async move {
            let (network, side) = (snapshot.network(), Range::whole(2, 1024).read("side", &side)?);
            ensure!(
                !snapshot.data.is_rebuilt(),
                "An autoencoder has no surface over the input plot. Use predict."
            );
            let scaling = snapshot.data.label_scaling;
            let mut values = crate::analysis::surface::values(
                network,
                &snapshot.data,
                &plane,
                Site::logits(network),
                0..network.head.outputs(),
                side,
            )
            .await;
            if scaling != Scaling::NONE {
                values.mapv_inplace(|value| scaling.undo(value) as f32);
            }
            Ok((plane.bounds, values.into_raw_vec_and_offset().0))
        }
    }

    pub fn regions(&self, slice: Slice) -> impl Future<Output = Result<RegionsReport>> + use<> {
        let (snapshot, plane) = (self.snapshot(), Plane::new(&self.run().data, slice));
        async move {
            let regions = snapshot.regions(&plane, snapshot.network().depth()).await?;
            let (polygons, counts) = (regions.polygons.clone(), regions.counts.clone());
            Ok(RegionsReport { bounds: plane.bounds, polygons, counts, capped: regions.capped })
        }
    }
}

/// A row of outputs for each row of features. Both are in the user's units.
pub fn predict(network: &Network, data: &Data, rows: ArrayView2<f64>) -> Array2<f64> {
    let inputs = data.encode(rows.nrows(), |feature| rows.column(feature).into_iter().copied());
    let outputs = finish(evaluate::values(network, inputs.view(), Site::predictions(network)));
    Array2::from_shape_fn(outputs.t().dim(), |(row, output)| {
        data.output_scaling(output).undo(outputs[[output, row]])
    })
}

fn columns<T: Clone>(matrix: ArrayView2<T>) -> Vec<Vec<T>> {
    matrix.columns().into_iter().map(|column| column.to_vec()).collect()
}
