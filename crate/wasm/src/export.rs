//! An export under way. Rust describes each frame, the page paints it, and Rust encodes the pixels.

use crate::bridge::{Outcome, for_up_to, from_js, to_js};
use crate::studio::Studio;
use unspiral_figure::export::{Film, GifWriter};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct GifExport {
    film: Film,
    writer: GifWriter,
}

impl GifExport {
    pub fn of(film: Film) -> Outcome<Self> {
        Ok(Self { writer: GifWriter::new(film.pixels, film.palette.clone())?, film })
    }
}

#[wasm_bindgen]
impl GifExport {
    #[wasm_bindgen(constructor)]
    pub fn new(studio: &Studio, options: JsValue) -> Outcome<Self> {
        Self::of(Film::new(
            studio.lab.run(),
            studio.lab.destination(),
            &studio.screen.view,
            &from_js(&options)?,
        )?)
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.film.pixels[0]
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.film.pixels[1]
    }

    #[wasm_bindgen(getter)]
    pub fn frames(&self) -> usize {
        self.film.shots.len()
    }

    /// Works on the next frame, and gives it once it is ready.
    #[wasm_bindgen(unchecked_return_type = "T.Scene | null")]
    pub fn prepare(&mut self, milliseconds: f64) -> JsValue {
        to_js(&for_up_to(milliseconds, || self.film.resume()))
    }

    /// Encodes the frame that `prepare` gave last.
    pub fn add(&mut self, image: &web_sys::ImageData) -> Outcome {
        Ok(self.writer.add(&image.data(), self.film.shots[self.film.done() - 1].seconds)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn finish(self) -> Outcome<Vec<u8>> {
        Ok(self.writer.finish()?)
    }
}
