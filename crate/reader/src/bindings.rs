//! The reader's WebAssembly module.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Worker(crate::TableFile);

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: js_sys::Function,
    ) -> Self {
        let mut file = crate::TableFile::default();
        file.on_progress = Some(Box::new(move |share| _ = on_progress.call1(&JsValue::NULL, &share.into())));
        Self(file)
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn answer(&mut self, request: &[u8], file: Vec<u8>) -> Result<Vec<u8>, JsError> {
        Ok(self.0.answer(request, file)?)
    }
}
