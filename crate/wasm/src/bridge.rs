//! Values, on their way between Rust and JavaScript.

use js_sys::{Array, ArrayBuffer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use unspiral_core::support::options;
use wasm_bindgen::prelude::*;

// A caller's object may throw when it is read, and an exception must not pass through Rust.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Array)]
    type List;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    fn list_from(value: &JsValue) -> Result<List, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, js_name = every)]
    fn all(list: &List, test: &JsValue) -> bool;
    #[wasm_bindgen(js_namespace = ["Float64Array", "prototype", "set"], js_name = call)]
    fn copy_to(numbers: &mut [f64], list: &List);
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn entries(value: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(thread_local_v2, js_namespace = Number, js_name = isFinite)]
    static IS_FINITE: JsValue;
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    const PLAIN: serde_wasm_bindgen::Serializer =
        serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true).serialize_maps_as_objects(true);
    value.serialize(&PLAIN).expect("plain data has a JavaScript form")
}

/// Reads a value from the page's own code.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| JsError::new(&error.to_string()))
}

/// What a script passes in, as JSON would have it. Typed arrays become lists, and `undefined` or a function
/// null or no key.
pub fn plain(value: &JsValue) -> Result<Value, JsError> {
    const DEEPEST: usize = 32;
    convert(value, DEEPEST).map_err(|_| JsError::new("The argument is not plain data."))
}

fn convert(value: &JsValue, depth: usize) -> Result<Value, JsValue> {
    let inner = |item: JsValue| convert(&item, depth.checked_sub(1).ok_or(JsValue::NULL)?);
    if value.is_null_or_undefined() || value.is_function() {
        Ok(Value::Null)
    } else if let Some(simple) = value.as_f64().map(number).or(value.as_bool().map(Value::from)) {
        Ok(simple)
    } else if let Some(text) = value.as_string() {
        Ok(text.into())
    } else if is_array(value)? || ArrayBuffer::is_view(value) {
        let list = list_from(value)?;
        if IS_FINITE.with(|is_finite| list.all(is_finite)) {
            // One crossing for the whole list.
            let mut numbers = vec![0.0; list.length() as usize];
            copy_to(&mut numbers, &list);
            return Ok(numbers.into_iter().map(number).collect());
        }
        list.iter().map(inner).collect()
    } else if value.is_object() {
        let pairs = entries(value)?
            .into_iter()
            .map(Array::unchecked_from_js)
            .map(|pair: Array| (pair.get(0), pair.get(1)));
        pairs
            .filter(|(_, item)| !item.is_undefined() && !item.is_function())
            .map(|(key, item)| Ok((key.as_string().unwrap_or_default(), inner(item)?)))
            .collect()
    } else {
        Err(JsValue::NULL)
    }
}

/// NaN and the infinities become text, so that a refusal can name them.
fn number(value: f64) -> Value {
    match value {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ if value.is_nan() => "NaN".into(),
        _ => options::number(value),
    }
}
