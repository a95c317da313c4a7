//! The user's own data: tables and the brush.

use crate::bridge::{Outcome, from_js, plain, to_js};
use crate::parcel::Parcel;
use crate::studio::{Studio, gesture};
use crate::task::{Task, for_up_to};
use unspiral_core::Error;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::support::work::{SLICE, spend};
use unspiral_figure::panels;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct UnpackedTable(Table);

/// Takes a table as the reader's worker has checked and packed it, a column at a time.
#[wasm_bindgen(js_name = unpackTable)]
pub fn unpack_table(packed: Parcel) -> Task {
    Task::of_object(async move {
        let failure = |error: postcard::Error| Error(error.to_string());
        let ((name, count), mut rest): ((String, usize), _) =
            postcard::take_from_bytes(&packed.0).map_err(failure)?;
        let mut columns: Vec<Column> = vec![];
        for _ in 0..count {
            let (column, after) = postcard::take_from_bytes(rest).map_err(failure)?;
            columns.push(column);
            rest = after;
            spend(SLICE).await;
        }
        Ok(UnpackedTable(Table { name, columns, label: postcard::from_bytes(rest).map_err(failure)? }))
    })
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(js_name = loadTable)]
    pub fn load_table(&mut self, table: UnpackedTable) {
        self.desk.load_table(table.0);
    }

    /// Works on new data for at most about this long. Gives true once it is ready.
    pub fn prepare(&mut self, milliseconds: f64) -> bool {
        for_up_to(milliseconds, || self.desk.lab.prepare().then_some(())).is_some()
    }

    #[wasm_bindgen(js_name = setBrush)]
    pub fn set_brush(&mut self, changes: JsValue) -> Outcome {
        self.desk.lab.brush = self.desk.lab.brush.with(&plain(&changes)?)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = brushRadius)]
    pub fn brush_radius(&self, x: f32, y: f32) -> f64 {
        self.desk.screen.brush_radius([x, y])
    }

    /// `path` holds the x and y of each of the input panel's pixels that the pointer has passed.
    pub fn paint(&mut self, path: &[f32], continued: bool) -> Outcome {
        Ok(self.desk.lab.paint(&self.desk.screen.input_shares(path.as_chunks().0), gesture(continued))?)
    }

    #[wasm_bindgen(js_name = clearPainting)]
    pub fn clear_painting(&mut self) {
        self.desk.lab.clear_painting();
    }

    #[wasm_bindgen(unchecked_return_type = "T.Scene")]
    pub fn thumbnail(&self, dataset: JsValue, side: f32) -> Outcome<JsValue> {
        Ok(to_js(&panels::thumbnail(from_js(&dataset)?, self.desk.screen.view.theme.theme(), [side; 2])))
    }
}
