//! The reader's WebAssembly module.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Worker(crate::TableFile);

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn answer(&mut self, request: &[u8], file: Vec<u8>) -> Result<Vec<u8>, JsError> {
        Ok(self.0.answer(request, file)?)
    }
}
