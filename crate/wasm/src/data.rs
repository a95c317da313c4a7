//! The user's own data: tables and the brush.

use crate::bridge::{Outcome, for_up_to, from_js, to_js};
use crate::studio::{Studio, gesture};
use serde_json::json;
use unspiral_core::data::Data;
use unspiral_core::data::painting::RADIUS;
use unspiral_core::data::table::Table;
use unspiral_core::settings::Settings;
use unspiral_figure::views;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Studio {
    /// Takes a table as the reader's worker has checked and packed it.
    #[wasm_bindgen(js_name = loadTable)]
    pub fn load_table(&mut self, packed: &[u8]) -> Outcome {
        self.lab.load_table(postcard::from_bytes::<Table>(packed)?);
        self.screen.view.forget_slice();
        Ok(())
    }

    /// Works on new data for at most about this long. Gives true once it is ready.
    pub fn prepare(&mut self, milliseconds: f64) -> bool {
        for_up_to(milliseconds, || self.lab.prepare().then_some(())).is_some()
    }

    #[wasm_bindgen(js_name = setBrush)]
    pub fn set_brush(&mut self, changes: JsValue) -> Outcome {
        self.lab.brush = self.lab.brush.with(&from_js(&changes)?)?;
        Ok(())
    }

    /// The radius in pixels of the brush at this pixel of the input panel, or 0 outside the plot.
    #[wasm_bindgen(js_name = brushRadius)]
    pub fn brush_radius(&self, x: f32, y: f32) -> f64 {
        match self.screen.input_shares(&[[x, y], [x + 1.0, y]])[..] {
            [here, next] if here.iter().all(|share| (0.0..=1.0).contains(share)) => {
                RADIUS / (next[0] - here[0])
            }
            _ => 0.0,
        }
    }

    /// `path` holds the x and y of each of the input panel's pixels that the pointer has passed.
    pub fn paint(&mut self, path: &[f32], continued: bool) -> Outcome {
        Ok(self.lab.paint(&self.screen.input_shares(path.as_chunks().0), gesture(continued))?)
    }

    #[wasm_bindgen(js_name = clearPainting)]
    pub fn clear_painting(&mut self) {
        self.lab.clear_painting();
    }

    #[wasm_bindgen(unchecked_return_type = "T.Scene")]
    pub fn thumbnail(&self, dataset: &str, side: f32) -> Outcome<JsValue> {
        let changes = json!({ "dataset": dataset, "points": 700, "noise": 0, "difficulty": 2 });
        let data = Data::generate(&Settings::default().with(&changes)?);
        Ok(to_js(&views::thumbnail(&data, self.screen.view.theme.theme(), [side; 2])))
    }
}
