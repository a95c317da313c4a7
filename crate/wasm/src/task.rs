//! Long work, done for so many milliseconds at a time.

use crate::bridge::{Outcome, to_js};
use serde::Serialize;
use unspiral_core::Result;
use unspiral_core::support::work::Job;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // The global of both the page and its workers.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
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
pub struct Task(Job<Outcome<JsValue>>);

impl Task {
    /// For plain data.
    pub fn new<T: Serialize>(work: impl Future<Output = Result<T>> + 'static) -> Self {
        Self::of_object(async { Ok(to_js(&work.await?)) })
    }

    /// For a result that stays in Rust, of which JavaScript gets a handle.
    pub fn of_object<T: Into<JsValue>>(work: impl Future<Output = Result<T>> + 'static) -> Self {
        Self(Job::new(async { Ok(work.await?.into()) }))
    }
}

#[wasm_bindgen]
impl Task {
    /// Gives the result, or `undefined` if there is more to do.
    pub fn run(&mut self, milliseconds: f64) -> Outcome<JsValue> {
        for_up_to(milliseconds, || self.0.resume()).unwrap_or(Ok(JsValue::UNDEFINED))
    }
}
