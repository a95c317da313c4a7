//! The calls behind `window.unspiral`.

use crate::bridge::{Bytes, Outcome, plain, to_js};
use crate::studio::Studio;
use crate::task::Task;
use std::rc::Rc;
use unspiral_core::lab::{self, DataReport};
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::support::work::finish;
use wasm_bindgen::prelude::*;

/// The network and its data as they were at one moment, for long lists of rows that cross in parts.
#[wasm_bindgen]
pub struct Moment(Rc<Snapshot>);

#[wasm_bindgen]
impl Moment {
    /// About as many rows as take a few milliseconds.
    #[wasm_bindgen(getter)]
    pub fn part(&self) -> usize {
        1 + 200_000_000 / (self.0.network().cost() + 5000 * (self.0.data.features.len() + 2))
    }

    #[wasm_bindgen(getter)]
    pub fn points(&self) -> usize {
        self.0.data.count()
    }

    #[wasm_bindgen(unchecked_return_type = "T.DataReport")]
    pub fn data(&self, start: usize, end: usize) -> JsValue {
        to_js(&DataReport::new(&self.0.data, start..end))
    }

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn predict(&self, rows: JsValue, first: usize) -> Outcome<JsValue> {
        Ok(to_js(&lab::predict(&self.0, &plain(&rows)?, first)?))
    }
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(&self.desk.lab.settings())
    }

    pub fn configure(&mut self, changes: JsValue) -> Outcome {
        let changes = plain(&changes)?;
        Ok(self.desk.alter(|lab| lab.configure(&changes))?)
    }

    #[wasm_bindgen(js_name = trainTo)]
    pub fn train_to(&mut self, epoch: JsValue) -> Outcome {
        Ok(self.desk.lab.train_to(&plain(&epoch)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Status")]
    pub fn status(&self) -> JsValue {
        to_js(&finish(self.desk.lab.status()))
    }

    /// The same as `status`, without holding up the page on a large network.
    #[wasm_bindgen(js_name = statusTask)]
    pub fn status_task(&self) -> Task {
        let status = self.desk.lab.status();
        Task::new(async { Ok(status.await) })
    }

    #[wasm_bindgen(unchecked_return_type = "T.Model")]
    pub fn model(&self) -> JsValue {
        to_js(&self.desk.lab.model())
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, layers: JsValue) -> Outcome {
        Ok(self.desk.lab.set_weights(&plain(&layers)?)?)
    }

    pub fn moment(&self) -> Moment {
        Moment(self.desk.lab.snapshot())
    }

    pub fn surface(&self, side: JsValue) -> Outcome<Task> {
        let surface = self.desk.lab.surface(self.desk.screen.view.slice(), plain(&side)?);
        Ok(Task::new(async { surface.await.map(|(bounds, values)| (bounds, Bytes(values))) }))
    }

    pub fn hidden(&self, layer: JsValue, projection: JsValue) -> Outcome<Task> {
        Ok(Task::new(self.desk.lab.hidden(plain(&layer)?, plain(&projection)?)))
    }

    pub fn regions(&self) -> Task {
        Task::new(self.desk.lab.regions(self.desk.screen.view.slice()))
    }
}
