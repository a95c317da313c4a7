//! Exports under way. For pictures, Rust describes each frame and the page paints it.

use crate::bridge::{Outcome, from_js, plain, to_js};
use crate::parcel::Parcel;
use crate::studio::Studio;
use crate::task::{Task, for_up_to};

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
        let (medium, lab): (Medium, _) = (from_js(&medium)?, &studio.desk.lab);
        Ok(export::Film::new(
            medium,
            lab.run(),
            lab.destination(),
            &studio.desk.screen.view,
            &plain(&options)?,
        )?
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
    pub fn svg(&mut self) -> Outcome<Task> {
        let (scene, pixels) =
            (self.last.take().ok_or(JsError::new("No picture is ready."))?, self.film.pixels);
        Ok(Parcel::task(async move { Ok(export::svg(&scene, pixels).await) }))
    }

    /// Adds its painted pixels to the GIF.
    #[wasm_bindgen(js_name = addToGif)]
    pub fn add_to_gif(&mut self, image: &web_sys::ImageData) -> Outcome {
        let writer =
            self.writer.take().map_or_else(|| GifWriter::new(self.film.pixels, &self.film.palette), Ok)?;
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
        Ok(Parcel::task(unspiral_document::file(self.desk.lab.snapshot(), kind, plain(&options)?)))
    }
}
