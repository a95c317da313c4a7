//! The lab and its screen, as the page's controls drive them.

use crate::bridge::{Outcome, for_up_to, from_js, to_js};
use serde_json::json;

use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::model::WEIGHT;
use unspiral_core::settings::Settings;
use unspiral_core::timeline::Edit;
use unspiral_figure::controls::{CATALOGUE, Controls, Transport};
use unspiral_figure::screen::{Outlet, Screen};
use unspiral_figure::view::Target;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Studio {
    pub(crate) lab: Lab,
    pub(crate) screen: Screen,
    /// The user's own work, while a lesson has the lab.
    pub(crate) set_aside: Option<(Lab, unspiral_figure::view::View)>,
    /// The table that was last asked about, and its number.
    pub(crate) table_seen: (std::rc::Weak<unspiral_core::data::table::Table>, u32),
    /// What the controls were last told.
    told: Option<Controls>,
}

#[wasm_bindgen(unchecked_return_type = "T.Catalogue")]
pub fn catalogue() -> JsValue {
    to_js(&CATALOGUE)
}

pub fn gesture(continued: bool) -> Gesture {
    if continued { Gesture::Continued } else { Gesture::New }
}

/// Settings and the run.
#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn open() -> Self {
        Self {
            lab: Lab::new(Settings::default()),
            screen: Screen::default(),
            set_aside: None,
            table_seen: Default::default(),
            told: None,
        }
    }

    pub fn change(&mut self, changes: JsValue, continued: bool) -> Outcome {
        let changes = from_js(&changes)?;
        self.alter(|lab| lab.change(&changes, gesture(continued)))
    }

    /// A slice belongs to its dataset, and does not go along to another.
    pub(crate) fn alter(&mut self, action: impl FnOnce(&mut Lab) -> unspiral_core::Result<()>) -> Outcome {
        let dataset = self.lab.settings().dataset;
        action(&mut self.lab)?;
        if self.lab.settings().dataset != dataset {
            self.screen.view.forget_slice();
        }
        Ok(())
    }

    /// Gives the seed with this key a fresh value, short enough to read out.
    pub fn reseed(&mut self, key: &str) -> Outcome {
        let seed = getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000;
        Ok(self.lab.change(&json!({ key: seed }), Gesture::New)?)
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: JsValue) -> Outcome {
        self.lab.pace.speed = from_js(&speed)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setRetrain)]
    pub fn set_retrain(&mut self, retrain: bool) {
        self.lab.retrain = retrain;
    }

    pub fn play(&mut self) {
        self.lab.play();
    }

    pub fn pause(&mut self) {
        self.lab.pause();
    }

    pub fn step(&mut self) {
        self.lab.step();
    }

    pub fn reset(&mut self) {
        self.lab.reset();
    }

    pub fn undo(&mut self) -> Outcome {
        self.alter(|lab| {
            lab.undo();
            Ok(())
        })
    }

    pub fn redo(&mut self) -> Outcome {
        self.alter(|lab| {
            lab.redo();
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = loadFolding)]
    pub fn load_folding(&mut self, wide: bool) {
        self.lab.load_folding(self.screen.view.folds, wide);
    }

    /// Sets the chosen weight.
    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&mut self, value: f64, continued: bool) -> Outcome {
        let Some(index) = self.screen.focus.parameter(&self.lab.snapshot()) else { return Ok(()) };
        let value = WEIGHT.read("The weight", &value.into())?;
        Ok(self.lab.edit(Edit::Weight { index, value }, gesture(continued))?)
    }

    /// Switches the chosen weight's unit on or off.
    #[wasm_bindgen(js_name = switchUnit)]
    pub fn switch_unit(&mut self, on: bool) -> Outcome {
        let Some(Target::Weight { level, unit, .. }) = self.screen.focus.valid_for(&self.lab.snapshot()).part
        else {
            return Ok(());
        };
        Ok(self.lab.edit(Edit::Unit { layer: level - 1, unit, on }, Gesture::New)?)
    }

    pub fn tick(&mut self, seconds: f64) {
        self.lab.tick(seconds);
    }

    /// Does the training that is due, for at most about this long. Gives true if none is left.
    pub fn train(&mut self, milliseconds: f64) -> bool {
        for_up_to(milliseconds, || self.lab.advance().then_some(())).is_some()
    }

    #[wasm_bindgen(unchecked_return_type = "T.Transport")]
    pub fn transport(&self) -> JsValue {
        to_js(&Transport::new(&self.lab, &self.screen))
    }

    /// What the controls should read; unless `always`, only if that has changed.
    #[wasm_bindgen(unchecked_return_type = "T.Controls | null")]
    pub fn controls(&mut self, always: bool) -> JsValue {
        let known = self.told.replace(Controls::new(&self.lab, &self.screen));
        to_js(&self.told.as_ref().filter(|_| always || known != self.told))
    }
}

/// The view.
#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, changes: JsValue) -> Outcome {
        self.screen.view = self.screen.view.with(&from_js(&changes)?)?;
        Ok(())
    }

    /// Moves the hidden plot to a position. At the last hidden layer it follows that layer.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, position: f64) {
        self.screen.view.move_to(position, self.lab.snapshot().network());
    }

    pub fn turn(&mut self, yaw: f64, pitch: f64) {
        self.screen.view.turn(yaw, pitch);
    }

    #[wasm_bindgen(unchecked_return_type = "T.Target | null")]
    pub fn pick(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Panel")] panel: JsValue,
        x: f32,
        y: f32,
    ) -> Outcome<JsValue> {
        Ok(to_js(&self.screen.pick(from_js(&panel)?, [x, y])))
    }

    pub fn hover(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Target | null")] target: JsValue,
    ) -> Outcome {
        self.screen.focus.hover = from_js(&target)?;
        Ok(())
    }

    pub fn choose(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Target | null")] target: JsValue,
    ) -> Outcome {
        self.screen.focus.choose(from_js(&target)?, &self.lab.snapshot());
        Ok(())
    }

    #[wasm_bindgen(js_name = stepPoint)]
    pub fn step_point(&mut self, step: isize) {
        self.screen.focus.step_point(step, &self.lab.snapshot());
    }

    pub fn show(&mut self, #[wasm_bindgen(unchecked_param_type = "T.Outlet[]")] outlets: JsValue) -> Outcome {
        self.screen.show(&from_js::<Vec<Outlet>>(&outlets)?);
        Ok(())
    }

    pub fn invalidate(&mut self) {
        self.screen.invalidate();
    }

    /// Works on the panels that are out of date, and gives those that are ready.
    #[wasm_bindgen(unchecked_return_type = "T.Report")]
    pub fn draw(&mut self, milliseconds: f64, refine: bool) -> JsValue {
        self.screen.plan(&self.lab, refine);
        let mut updates = vec![];
        for_up_to(milliseconds, || {
            updates.extend(self.screen.work());
            (!self.screen.is_busy()).then_some(())
        });
        to_js(&self.screen.report(updates))
    }
}
