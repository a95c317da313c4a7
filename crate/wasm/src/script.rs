//! The calls behind `window.unspiral`.

use crate::bridge::{Bytes, Outcome, Task, from_js, to_js};
use crate::studio::Studio;
use unspiral_core::work::finish;
use wasm_bindgen::prelude::*;

/// The network as it was at one moment, for a long list of rows that is given in parts.
#[wasm_bindgen]
pub struct Predictor(std::rc::Rc<unspiral_core::snapshot::Snapshot>);

#[wasm_bindgen]
impl Predictor {
    /// About as many rows as take a few milliseconds.
    #[wasm_bindgen(getter)]
    pub fn part(&self) -> usize {
        1 + 100_000_000 / (self.0.network().cost() + 5000 * (self.0.data.features.len() + 2))
    }

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn predict(&self, rows: JsValue, first: usize) -> Outcome<JsValue> {
        Ok(to_js(&unspiral_core::lab::predict(&self.0, &from_js(&rows)?, first)?))
    }
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(&self.lab.settings())
    }

    pub fn configure(&mut self, changes: JsValue) -> Outcome {
        let changes = from_js(&changes)?;
        self.alter(|lab| lab.configure(&changes))
    }

    #[wasm_bindgen(js_name = trainTo)]
    pub fn train_to(&mut self, epoch: JsValue) -> Outcome {
        Ok(self.lab.train_to(&from_js(&epoch)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Status")]
    pub fn status(&self) -> JsValue {
        to_js(&finish(self.lab.status()))
    }

    /// The same as `status`, without holding up the page on a large network.
    #[wasm_bindgen(js_name = statusTask)]
    pub fn status_task(&self) -> Task {
        let status = self.lab.status();
        Task::new(async { Ok(status.await) })
    }

    #[wasm_bindgen(unchecked_return_type = "T.DataReport")]
    pub fn data(&self) -> JsValue {
        to_js(&self.lab.data())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Model")]
    pub fn model(&self) -> JsValue {
        to_js(&self.lab.model())
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, layers: JsValue) -> Outcome {
        Ok(self.lab.set_weights(&from_js(&layers)?)?)
    }

    pub fn predictor(&self) -> Predictor {
        Predictor(self.lab.snapshot())
    }

    pub fn surface(&self, side: JsValue) -> Outcome<Task> {
        let surface = self.lab.surface(self.screen.view.slice(), from_js(&side)?);
        Ok(Task::new(async { surface.await.map(|(bounds, values)| (bounds, Bytes(values))) }))
    }

    pub fn hidden(&self, layer: JsValue, projection: JsValue) -> Outcome<Task> {
        Ok(Task::new(self.lab.hidden(from_js(&layer)?, from_js(&projection)?)))
    }

    pub fn regions(&self) -> Task {
        Task::new(self.lab.regions(self.screen.view.slice()))
    }
}
