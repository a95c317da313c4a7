//! The reader, as its worker calls it. Options and previews cross as JSON.

use crate::{Options, Reading};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<(), JsError> {
    Ok(crate::check_size(bytes)?)
}

#[wasm_bindgen]
pub struct TableFile {
    text: Rc<str>,
    reading: Option<Reading>,
}

#[wasm_bindgen]
impl TableFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self { text: crate::decode(&bytes)?.into(), reading: None })
    }

    pub fn preview(&mut self, options: &str) -> Result<String, JsError> {
        let (reading, options) = self.read(options)?;
        Ok(serde_json::to_string(&reading.preview(&options)?)?)
    }

    /// The table, packed for the lab.
    pub fn table(&mut self, name: &str, options: &str) -> Result<Vec<u8>, JsError> {
        let (reading, options) = self.read(options)?;
        Ok(postcard::to_stdvec(&reading.table(name, &options)?)?)
    }

    /// Reads the text again only if it is to be cut up differently.
    fn read(&mut self, options: &str) -> Result<(&Reading, Options), JsError> {
        let options = Options::new(&serde_json::from_str(options)?)?;
        let known = self.reading.take().filter(|reading| reading.form == options.form);
        let reading = known.map_or_else(|| Reading::new(self.text.clone(), options.form), Ok)?;
        Ok((self.reading.insert(reading), options))
    }
}
