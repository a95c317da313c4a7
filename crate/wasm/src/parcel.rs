//! A file's bytes, which cross a piece at a time so that a large one does not hold the page up.

use crate::task::Task;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Parcel(pub(crate) Vec<u8>);

#[wasm_bindgen]
impl Parcel {
    #[wasm_bindgen(constructor)]
    pub fn with_room(size: usize) -> Self {
        Self(Vec::with_capacity(size))
    }

    pub fn append(&mut self, piece: &[u8]) {
        self.0.extend_from_slice(piece);
    }

    #[wasm_bindgen(getter)]
    pub fn size(&self) -> usize {
        self.0.len()
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn slice(&self, start: usize, end: usize) -> Uint8Array {
        self.0[start..end.min(self.0.len())].into()
    }
}

impl Parcel {
    pub(crate) fn task<T: Into<Vec<u8>>>(
        file: impl Future<Output = unspiral_core::Result<T>> + 'static,
    ) -> Task {
        Task::of_object(async { Ok(Self(file.await?.into())) })
    }
}
