//! Exports under way. For pictures, Rust describes each frame and the page paints it.

use crate::bridge::{Bytes, Outcome, Task, for_up_to, from_js, to_js};
use crate::studio::Studio;
use unspiral_document::{models, spreadsheet};
use unspiral_figure::export::{self, GifWriter, Medium};
use unspiral_figure::scene::Scene;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Film {
    film: export::Film,
    /// Made at the first frame of a GIF.
    writer: Option<GifWriter>,
    last: Option<Scene>,
}

impl From<export::Film> for Film {
    fn from(film: export::Film) -> Self {
        Self { film, writer: None, last: None }
    }
}

#[wasm_bindgen]
impl Film {
    #[wasm_bindgen(constructor)]
    pub fn new(
        studio: &Studio,
        #[wasm_bindgen(unchecked_param_type = "'gif' | 'video' | 'still'")] medium: JsValue,
        options: JsValue,
    ) -> Outcome<Self> {
        let (medium, lab): (Medium, _) = (from_js(&medium)?, &studio.lab);
        Ok(export::Film::new(medium, lab.run(), lab.destination(), &studio.screen.view, &from_js(&options)?)?
            .into())
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.film.pixels[0]
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.film.pixels[1]
    }

    /// How long each picture stays.
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> Vec<f64> {
        self.film.shots[..self.film.pictures()].iter().map(|shot| shot.seconds).collect()
    }

    #[wasm_bindgen(js_name = skipToLast)]
    pub fn skip_to_last(&mut self) {
        self.film.done = self.film.pictures() - 1;
    }

    /// Works on the next picture, and gives it once it is ready.
    #[wasm_bindgen(unchecked_return_type = "T.Scene | null")]
    pub fn prepare(&mut self, milliseconds: f64) -> JsValue {
        self.last = for_up_to(milliseconds, || self.film.resume());
        to_js(&self.last)
    }

    /// The picture that `prepare` has just given.
    pub fn svg(&self) -> Option<String> {
        self.last.as_ref().map(|scene| export::svg(scene, self.film.pixels))
    }

    /// Adds its painted pixels to the GIF.
    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, image: &web_sys::ImageData) -> Outcome {
        let writer = self
            .writer
            .take()
            .map_or_else(|| GifWriter::new(self.film.pixels, self.film.palette.clone()), Ok)?;
        Ok(self.writer.insert(writer).add(&image.data(), self.film.shots[self.film.done - 1].seconds)?)
    }

    #[wasm_bindgen(js_name = finishGif, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn finish_gif(&mut self) -> Outcome<Vec<u8>> {
        Ok(self.writer.take().map_or(Ok(vec![]), GifWriter::finish)?)
    }
}

#[wasm_bindgen]
impl Studio {
    /// Gives the bytes of a model or of a CSV file.
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(&self, kind: String, options: JsValue) -> Outcome<Task> {
        let (snapshot, options) = (self.lab.snapshot(), from_js(&options)?);
        Ok(Task::new(async move {
            let (state, data) = (&*snapshot.state, &*snapshot.data);
            Ok(Bytes(match &kind[..] {
                "onnx" => models::onnx(&state.network, data),
                "numpy" => models::numpy(state, data).into(),
                "pytorch" => models::pytorch(state, data).into(),
                _ => {
                    let contents =
                        unspiral_core::options::Range::Choice { of: spreadsheet::Contents::CHOICES }
                            .read("kind", &kind.into())?;
                    spreadsheet::csv(snapshot.clone(), contents, options).await?
                }
            }))
        }))
    }
}
