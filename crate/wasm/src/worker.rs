//! The lab's side of a worker. For pictures, Rust describes each one and the worker's script paints it.

use crate::bridge::to_js;
use js_sys::{Array, Uint8Array};
use unspiral_app::worker::{self, Encoding, Response};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, ImageData};

#[wasm_bindgen]
#[derive(Default)]
pub struct Worker(worker::Worker);

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer> | Blob | Pictures")]
    pub fn answer(&mut self, request: Vec<u8>, file: Vec<u8>) -> Result<JsValue, JsValue> {
        Ok(match self.0.answer(request, &file).map_err(JsError::from)? {
            Response::Record(bytes) => to_js(&bytes),
            Response::File { bytes, mime } => blob(&bytes, mime)?.into(),
            Response::Pictures(pictures) => Pictures(pictures).into(),
        })
    }
}

#[wasm_bindgen]
pub struct Pictures(worker::Pictures);

#[wasm_bindgen]
impl Pictures {
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.0.pixels[0]
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.0.pixels[1]
    }

    /// How long each stays.
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> Vec<f64> {
        self.0.seconds.clone()
    }

    /// `video` is the first format that the browser can encode.
    #[wasm_bindgen(getter, unchecked_return_type = "'png' | 'gif' | 'video' | T.VideoFormat")]
    pub fn format(&self) -> String {
        match self.0.encoding {
            Encoding::Png => "png",
            Encoding::Gif(_) => "gif",
            Encoding::Video(format) => format.map_or("video", |format| format.name()),
        }
        .into()
    }

    #[wasm_bindgen(unchecked_return_type = "T.Scene")]
    pub fn scene(&mut self, index: usize) -> JsValue {
        to_js(&(self.0.draw)(index))
    }

    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, image: &ImageData, seconds: f64) -> Result<(), JsError> {
        let Encoding::Gif(writer) = &mut self.0.encoding else { return Err(JsError::new("This is no GIF.")) };
        Ok(writer.add(&image.data(), seconds)?)
    }

    #[wasm_bindgen(js_name = finishGif)]
    pub fn finish_gif(self) -> Result<Blob, JsValue> {
        let Encoding::Gif(writer) = self.0.encoding else {
            return Err(JsError::new("This is no GIF.").into());
        };
        blob(&writer.finish().map_err(JsError::from)?, "image/gif")
    }
}

fn blob(bytes: &[u8], mime: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(mime);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)
}

#[wasm_bindgen(js_name = toI420)]
pub fn to_i420(image: &ImageData) -> Result<Vec<u8>, JsError> {
    Ok(unspiral_figure::export::to_i420(&image.data(), [image.width(), image.height()])?)
}
