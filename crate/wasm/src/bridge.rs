//! What crosses between Rust and JavaScript: values, and time.

use serde::Serialize;
use serde::de::DeserializeOwned;
use unspiral_core::work::Job;
use wasm_bindgen::prelude::*;

pub type Outcome<T = ()> = Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    // The global of both the page and its workers.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    const PLAIN: serde_wasm_bindgen::Serializer =
        serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true).serialize_maps_as_objects(true);
    value.serialize(&PLAIN).expect("plain data has a JavaScript form")
}

/// Reads a value by way of JSON. `undefined` reads as null.
pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Outcome<T> {
    let text = js_sys::JSON::stringify(value).map_err(|_| JsError::new("The argument is not plain data."))?;
    Ok(serde_json::from_str(&text.as_string().unwrap_or("null".into()))?)
}

/// Calls `slice` at least once, and again until it gives a result or the time is up.
pub fn for_up_to<T>(milliseconds: f64, mut slice: impl FnMut() -> Option<T>) -> Option<T> {
    PERFORMANCE.with(|clock| {
        let deadline = clock.now() + milliseconds;
        loop {
            let result = slice();
            if result.is_some() || clock.now() >= deadline {
                return result;
            }
        }
    })
}

/// A long computation, which JavaScript runs a little at a time.
#[wasm_bindgen]
pub struct Task(Box<dyn FnMut() -> Option<Outcome<JsValue>>>);

impl Task {
    pub fn new<T: Serialize + 'static>(
        work: impl Future<Output = unspiral_core::Result<T>> + 'static,
    ) -> Self {
        let mut job = Job::new(work);
        Self(Box::new(move || job.resume().map(|result| Ok(to_js(&result?)))))
    }
}

#[wasm_bindgen]
impl Task {
    /// Gives the result, or `undefined` if there is more to do.
    pub fn run(&mut self, milliseconds: f64) -> Outcome<JsValue> {
        for_up_to(milliseconds, &mut self.0).unwrap_or(Ok(JsValue::UNDEFINED))
    }
}

/// Crosses as a `Uint8Array`.
pub struct Bytes<T = u8>(pub Vec<T>);

impl<T: bytemuck::Pod> Serialize for Bytes<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}
