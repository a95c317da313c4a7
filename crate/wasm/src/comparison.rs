//! The Compare view: studies, the workers that run their trials, and the race.

use crate::bridge::{Outcome, from_js, to_js};
use crate::task::{Task, for_up_to};

use crate::studio::Studio;
use std::cell::RefCell;
use std::rc::Rc;
use unspiral_core::comparison::{self, Design, Plan, Trial, architecture};
use unspiral_core::data::Data;
use unspiral_core::run::timeline::Recipe;
use unspiral_core::support::options::Range;
use unspiral_core::support::work::finish;
use unspiral_figure::comparison::race::Standings;
use unspiral_figure::comparison::{chart, csv, describe_run, run_name, sheet};
use unspiral_figure::draw_input::Quality;
use unspiral_figure::export::Film;
use unspiral_figure::scene::{Pickers, Scene};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = defaultPlan, unchecked_return_type = "T.Plan")]
pub fn default_plan() -> JsValue {
    to_js(&Plan::default())
}

#[wasm_bindgen(js_name = parseArchitecture, unchecked_return_type = "number[]")]
pub fn parse_architecture(text: &str) -> Outcome<JsValue> {
    Ok(to_js(&architecture::parse(text)?))
}

#[wasm_bindgen(js_name = matchedArchitectures, unchecked_return_type = "number[][]")]
pub fn matched_architectures(studio: &Studio, budget: JsValue) -> Outcome<JsValue> {
    let budget = Range::whole(10, 200_000).read("The budget", &from_js(&budget)?)?;
    Ok(to_js(&architecture::matched(budget, &studio.desk.lab.run().data)))
}

/// A worker's copy of the data.
#[wasm_bindgen]
pub struct Runner(Rc<Data>);

#[wasm_bindgen]
impl Runner {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8]) -> Outcome<Self> {
        let (settings, source): (String, _) = postcard::from_bytes(data)?;
        Ok(Self(Rc::new(finish(Data::build(serde_json::from_str(&settings)?, source)))))
    }

    #[wasm_bindgen(unchecked_return_type = "T.TrialResult")]
    pub fn run(&self, trial: JsValue) -> Outcome<JsValue> {
        Ok(to_js(&from_js::<Trial>(&trial)?.run(self.0.clone())))
    }
}

#[wasm_bindgen]
pub struct Study {
    study: comparison::Study,
    pickers: Pickers,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new(
        studio: &Studio,
        #[wasm_bindgen(unchecked_param_type = "T.Design")] design: JsValue,
        plan: JsValue,
    ) -> Outcome<Self> {
        let design = from_js(&design)?;
        let (plan, lab) = (Plan::new(design, &from_js(&plan)?)?, &studio.desk.lab);
        Ok(Self {
            study: comparison::Study::new(
                design,
                plan,
                lab.run().current_settings(),
                lab.run().data.clone(),
            )?,
            pickers: Pickers::default(),
        })
    }

    /// What the data is made from, packed for a [`Runner`].
    pub fn data(&self) -> Outcome<Vec<u8>> {
        Ok(postcard::to_stdvec(&(serde_json::to_string(&self.study.settings)?, &self.study.data.source))?)
    }

    pub fn order(&self) -> Vec<usize> {
        self.study.order()
    }

    pub fn trial(&self, run: usize) -> JsValue {
        to_js(&self.study.trial(run))
    }

    pub fn record(&mut self, run: usize, outcome: JsValue) -> Outcome {
        self.study.results[run] = Some(from_js(&outcome)?);
        Ok(())
    }

    pub fn progress(&self) -> f64 {
        self.study.progress()
    }

    #[wasm_bindgen(unchecked_return_type = "T.TrialResult[]")]
    pub fn rows(&self) -> JsValue {
        to_js(&self.study.results)
    }

    /// Each run's name, or null while it is unfinished.
    #[wasm_bindgen(unchecked_return_type = "(string | null)[]")]
    pub fn names(&self) -> JsValue {
        to_js(&(0..self.study.plan.runs()).map(|run| run_name(&self.study, run)).collect::<Vec<_>>())
    }

    pub fn csv(&self) -> String {
        csv(&self.study)
    }

    #[wasm_bindgen(unchecked_return_type = "T.TextPanel")]
    pub fn sheet(&self) -> JsValue {
        to_js(&sheet(&self.study))
    }

    #[wasm_bindgen(unchecked_return_type = "T.TextPanel")]
    pub fn describe(&self, run: usize) -> JsValue {
        to_js(&describe_run(&self.study, run))
    }

    /// The chart for the screen.
    #[wasm_bindgen(unchecked_return_type = "T.Scene")]
    pub fn chart(&mut self, studio: &Studio, width: f32, height: f32) -> JsValue {
        let mut scene = chart(&self.study, studio.desk.screen.view.theme.theme(), [width, height]);
        self.pickers = std::mem::take(&mut scene.pickers);
        to_js(&scene)
    }

    /// The chart for a file.
    #[wasm_bindgen(unchecked_return_type = "T.Scene")]
    pub fn figure(&self, studio: &Studio) -> JsValue {
        let theme = studio.desk.screen.view.theme.theme();
        to_js(&Scene::on_paper(chart(&self.study, theme, [960.0, 460.0]), theme))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Target | null")]
    pub fn pick(&self, x: f32, y: f32) -> JsValue {
        to_js(&self.pickers.pick([x, y]))
    }

    pub fn open(&self, studio: &mut Studio, run: usize) {
        let Trial { settings, epochs, .. } = self.study.trial(run);
        studio.desk.lab.open(Recipe::new(settings, self.study.data.source.clone()), epochs);
    }
}

#[wasm_bindgen]
pub struct Race {
    race: comparison::Race,
    pickers: Rc<RefCell<Pickers>>,
}

#[wasm_bindgen]
impl Race {
    #[wasm_bindgen(constructor)]
    pub fn new(studio: &Studio, plan: JsValue) -> Outcome<Self> {
        let (plan, lab) = (Plan::new(Design::Seeds, &from_js(&plan)?)?, &studio.desk.lab);
        Ok(Self {
            race: comparison::Race::new(&plan, &lab.run().current_settings(), &lab.run().data)?,
            pickers: Rc::default(),
        })
    }

    #[wasm_bindgen(getter)]
    pub fn running(&self) -> bool {
        self.race.running
    }

    #[wasm_bindgen(getter)]
    pub fn epoch(&self) -> u32 {
        self.race.epoch()
    }

    #[wasm_bindgen(getter)]
    pub fn end(&self) -> u32 {
        self.race.end
    }

    pub fn toggle(&mut self) {
        self.race.toggle();
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, epoch: u32) {
        self.race.go_to(epoch);
    }

    pub fn tick(&mut self, seconds: f64) {
        self.race.tick(seconds);
    }

    /// Gives true once every network has arrived.
    pub fn train(&mut self, milliseconds: f64) -> bool {
        for_up_to(milliseconds, || self.race.advance().then_some(())).is_some()
    }

    pub fn chart(&self, studio: &Studio, width: f32, height: f32) -> Task {
        let quality = if self.race.running { Quality::Draft } else { Quality::Film };
        let (standings, pickers) = (
            Standings::new(&self.race.timelines, self.race.end, &studio.desk.screen.view, quality),
            self.pickers.clone(),
        );
        Task::new(async move {
            let mut scene = standings.draw([width, height]).await;
            pickers.replace(std::mem::take(&mut scene.pickers));
            Ok(scene)
        })
    }

    #[wasm_bindgen(unchecked_return_type = "T.Target | null")]
    pub fn pick(&self, x: f32, y: f32) -> JsValue {
        to_js(&self.pickers.borrow().pick([x, y]))
    }

    pub fn gif(&self, studio: &Studio) -> Outcome<crate::export::Film> {
        Ok(Film::of_race(&self.race, &studio.desk.screen.view)?.into())
    }

    pub fn open(&self, studio: &mut Studio, entrant: usize) {
        let Some(run) = self.race.timelines.get(entrant).map(|timeline| timeline.run()) else { return };
        studio.desk.lab.open(run.recipe(), self.race.epoch());
    }
}
