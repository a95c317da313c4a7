//! Bindings only: values in and out.

mod app;
mod bridge;
mod worker;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types";"#;

static PANIC: std::sync::OnceLock<String> = std::sync::OnceLock::new();

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        PANIC.get_or_init(|| panic.to_string());
        console_error_panic_hook::hook(panic);
    }));
}

/// What the panic said, if there was one. Running out of memory stops the module without one.
#[wasm_bindgen(js_name = panicMessage)]
pub fn panic_message() -> Option<String> {
    PANIC.get().cloned()
}
