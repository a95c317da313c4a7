//! The calls behind `window.unspiral`.

use crate::bridge::{Outcome, Task, from_js, to_js};
use crate::studio::Studio;
use unspiral_core::work::finish;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(&self.lab.settings())
    }

    pub fn configure(&mut self, changes: JsValue) -> Outcome {
        Ok(self.lab.configure(&from_js(&changes)?)?)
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

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn predict(&self, rows: JsValue) -> Outcome<JsValue> {
        Ok(to_js(&self.lab.predict(&from_js(&rows)?)?))
    }

    pub fn hidden(&self, layer: JsValue, projection: JsValue) -> Outcome<Task> {
        Ok(Task::new(self.lab.hidden(from_js(&layer)?, from_js(&projection)?)))
    }

    pub fn regions(&self) -> Task {
        Task::new(self.lab.regions(self.screen.view.slice()))
    }
}
