//! The lab and its screen, as the page's controls drive them.

use crate::bridge::{Outcome, from_js, plain, to_js};
use crate::task::for_up_to;
use serde_json::json;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_document::desk::Desk;
use unspiral_figure::controls::{Controls, Transport, UI_OPTIONS};
use unspiral_figure::screen::PanelSlot;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Studio {
    pub(crate) desk: Desk,
    /// What the controls were last told.
    told: Option<Controls>,
}

#[wasm_bindgen(unchecked_return_type = "T.UiOptions")]
pub fn catalogue() -> JsValue {
    to_js(&UI_OPTIONS)
}

pub fn gesture(continued: bool) -> Gesture {
    if continued { Gesture::Continued } else { Gesture::New }
}

/// Settings and the run.
#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn change(&mut self, changes: JsValue, continued: bool) -> Outcome {
        let changes = plain(&changes)?;
        Ok(self.desk.alter(|lab| lab.change(&changes, gesture(continued)))?)
    }

    /// Gives the seed with this key a fresh value, short enough to read out.
    pub fn reseed(&mut self, key: &str) -> Outcome {
        let seed = getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000;
        Ok(self.desk.lab.change(&json!({ key: seed }), Gesture::New)?)
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: JsValue) -> Outcome {
        self.desk.lab.pace.speed = from_js(&speed)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setRetrain)]
    pub fn set_retrain(&mut self, retrain: bool) {
        self.desk.lab.retrain = retrain;
    }

    pub fn play(&mut self) {
        self.desk.lab.play();
    }

    pub fn pause(&mut self) {
        self.desk.lab.pause();
    }

    pub fn step(&mut self) {
        self.desk.lab.step();
    }

    pub fn reset(&mut self) {
        self.desk.lab.reset();
    }

    pub fn undo(&mut self) {
        self.desk.alter(Lab::undo);
    }

    pub fn redo(&mut self) {
        self.desk.alter(Lab::redo);
    }

    #[wasm_bindgen(js_name = loadFolding)]
    pub fn load_folding(&mut self, wide: bool) {
        self.desk.lab.load_folding(self.desk.screen.view.folds, wide);
    }

    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&mut self, value: f64, continued: bool) -> Outcome {
        Ok(self.desk.set_weight(value, gesture(continued))?)
    }

    #[wasm_bindgen(js_name = switchUnit)]
    pub fn switch_unit(&mut self, on: bool) -> Outcome {
        Ok(self.desk.switch_unit(on)?)
    }

    pub fn tick(&mut self, seconds: f64) {
        self.desk.lab.tick(seconds);
    }

    /// Does the training that is due, for at most about this long. Gives true if none is left.
    pub fn train(&mut self, milliseconds: f64) -> bool {
        for_up_to(milliseconds, || self.desk.lab.advance().then_some(())).is_some()
    }

    #[wasm_bindgen(unchecked_return_type = "T.Transport")]
    pub fn transport(&self) -> JsValue {
        to_js(&Transport::new(&self.desk.lab, &self.desk.screen))
    }

    /// What the controls should read; unless `always`, only if that has changed.
    #[wasm_bindgen(unchecked_return_type = "T.Controls | null")]
    pub fn controls(&mut self, always: bool) -> JsValue {
        let known = self.told.replace(Controls::new(&self.desk.lab, &self.desk.screen));
        to_js(&self.told.as_ref().filter(|_| always || known != self.told))
    }
}

/// The view.
#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, changes: JsValue) -> Outcome {
        self.desk.screen.view = self.desk.screen.view.with(&plain(&changes)?)?;
        Ok(())
    }

    /// Moves the hidden plot to a position. At the last hidden layer it follows that layer.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, position: f64) {
        self.desk.screen.view.move_to(position, self.desk.lab.snapshot().network());
    }

    pub fn turn(&mut self, yaw: f64, pitch: f64) {
        self.desk.screen.view.turn(yaw, pitch);
    }

    #[wasm_bindgen(unchecked_return_type = "T.Target | null")]
    pub fn pick(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Panel")] panel: JsValue,
        x: f32,
        y: f32,
    ) -> Outcome<JsValue> {
        Ok(to_js(&self.desk.screen.pick(from_js(&panel)?, [x, y])))
    }

    pub fn hover(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Target | null")] target: JsValue,
    ) -> Outcome {
        self.desk.screen.focus.hover = from_js(&target)?;
        Ok(())
    }

    pub fn choose(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Target | null")] target: JsValue,
    ) -> Outcome {
        self.desk.screen.focus.choose(from_js(&target)?, &self.desk.lab.snapshot());
        Ok(())
    }

    #[wasm_bindgen(js_name = stepPoint)]
    pub fn step_point(&mut self, step: isize) {
        self.desk.screen.focus.step_point(step, &self.desk.lab.snapshot());
    }

    pub fn show(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.PanelSlot[]")] slots: JsValue,
    ) -> Outcome {
        self.desk.screen.show(&from_js::<Vec<PanelSlot>>(&slots)?);
        Ok(())
    }

    pub fn invalidate(&mut self) {
        self.desk.screen.invalidate();
    }

    /// Works on the panels that are out of date, and gives those that are ready.
    #[wasm_bindgen(unchecked_return_type = "T.Report")]
    pub fn draw(&mut self, milliseconds: f64, refine: bool) -> JsValue {
        self.desk.screen.plan(&self.desk.lab, refine);
        let mut updates = vec![];
        for_up_to(milliseconds, || {
            updates.extend(self.desk.screen.work());
            self.desk.screen.has_enough(&updates).then_some(())
        });
        to_js(&self.desk.screen.report(updates))
    }
}
