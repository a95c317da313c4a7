//! Bindings only: values in and out, and the clock that slices work.

mod bridge;
mod comparison;
mod data;
mod export;
mod script;
mod studio;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types";"#;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
