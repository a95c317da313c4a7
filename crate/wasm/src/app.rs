//! The app, as the page drives it.

use crate::bridge::{from_js, plain, to_js};
use unspiral_app::controls::UiOptions;
use unspiral_app::{Action, Platform};
use unspiral_figure::colour::ThemeName;
use unspiral_figure::panels::thumbnail;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

struct Browser;

impl Platform for Browser {
    fn now(&self) -> f64 {
        PERFORMANCE.with(web_sys::Performance::now)
    }

    fn date(&self) -> f64 {
        js_sys::Date::now()
    }

    fn random(&self) -> u32 {
        getrandom::u32().expect("every browser has crypto.getRandomValues")
    }
}

#[wasm_bindgen]
pub struct App(unspiral_app::App);

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(unspiral_app::App::new(Box::new(Browser)))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Effect[]")]
    pub fn dispatch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Action")] action: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.0.dispatch(from_js(action)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Effect[]")]
    pub fn call(&mut self, call: Call) -> JsValue {
        to_js(&self.0.dispatch(Action::Script(call.0)))
    }

    pub fn link(&self) -> Option<String> {
        self.0.link().ok()
    }
}

/// A script's call. Reading its arguments may run the script's own code, so that is done before the app is entered.
#[wasm_bindgen]
pub struct Call(unspiral_app::Call);

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new(
        id: u32,
        #[wasm_bindgen(unchecked_param_type = "T.CallName")] name: JsValue,
        first: JsValue,
        second: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(unspiral_app::Call {
            id,
            name: from_js(name)?,
            arguments: [plain(&first)?, plain(&second)?],
        }))
    }
}

#[wasm_bindgen(js_name = uiOptions, unchecked_return_type = "T.UiOptions")]
pub fn ui_options() -> JsValue {
    to_js(&UiOptions::default())
}

#[wasm_bindgen(js_name = datasetThumbnail, unchecked_return_type = "T.Scene")]
pub fn dataset_thumbnail(dataset: JsValue, theme: JsValue, side: f32) -> Result<JsValue, JsError> {
    Ok(to_js(&thumbnail::of_dataset(from_js(dataset)?, from_js::<ThemeName>(theme)?.theme(), [side; 2])))
}
