//! Links, project files and lessons.

use crate::bridge::{Bytes, Outcome, Task, from_js, to_js};
use crate::studio::Studio;
use std::rc::Rc;
use unspiral_core::lab::Lab;
use unspiral_core::settings::{Dataset, Settings};
use unspiral_document::{Experiment, OFFER, lesson, link, project};
use unspiral_figure::view::{Focus, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "T.Offer")]
pub fn offer() -> JsValue {
    to_js(&OFFER)
}

#[wasm_bindgen(js_name = isProject)]
pub fn is_project(start: &[u8]) -> bool {
    project::is_project(start)
}

#[wasm_bindgen(js_name = checkProjectSize)]
pub fn check_project_size(bytes: f64) -> Outcome {
    if bytes <= project::MOST_BYTES {
        Ok(())
    } else {
        Err(JsError::new("This file has more than 600 MB, which no project file has."))
    }
}

#[wasm_bindgen(js_name = readLessons, unchecked_return_type = "T.Lesson[]")]
pub fn read_lessons(text: &str) -> Outcome<JsValue> {
    Ok(to_js(&lesson::read(text)?))
}

#[wasm_bindgen]
impl Studio {
    /// The part of the address after `#`.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Embed | null")] embed: JsValue,
    ) -> Outcome<String> {
        Ok(link::write(
            &Experiment::of(&self.lab, &self.screen.view),
            from_js::<Option<_>>(&embed)?.as_ref(),
        )?)
    }

    #[wasm_bindgen(js_name = openLink, unchecked_return_type = "T.Opened")]
    pub fn open_link(&mut self, link: &str) -> Outcome<JsValue> {
        let (experiment, opened) = link::read(link, &self.screen.view)?;
        self.open_experiment(experiment);
        Ok(to_js(&opened))
    }

    #[wasm_bindgen(js_name = openProject)]
    pub fn open_project(&mut self, bytes: &[u8]) -> Outcome {
        self.open_experiment(project::read(bytes, &self.screen.view)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = projectOpening)]
    pub fn project_opening(&self) -> Task {
        let opening = project::opening(&self.lab, &self.screen.view);
        Task::new(async { Ok(Bytes(opening.await.into_bytes())) })
    }

    /// Gives the rest of the project file in pieces. A file for others holds the table only if it is in use.
    #[wasm_bindgen(js_name = projectEnding)]
    pub fn project_ending(&self, for_others: bool) -> Task {
        let recipe = self.lab.recipe();
        let table = recipe.source.table.filter(|_| !for_others || recipe.settings.dataset == Dataset::Table);
        Task::new(async {
            Ok(project::ending(table)
                .await
                .into_iter()
                .map(|part| Bytes(part.into_bytes()))
                .collect::<Vec<_>>())
        })
    }

    /// Differs from one call to the next if another table has been loaded in between.
    #[wasm_bindgen(js_name = tableVersion)]
    pub fn table_version(&mut self) -> u32 {
        let table = self.lab.recipe().source.table.as_ref().map_or(Default::default(), Rc::downgrade);
        if !table.ptr_eq(&self.table_seen.0) {
            self.table_seen = (table, self.table_seen.1 + 1);
        }
        self.table_seen.1
    }

    /// Shows a lesson's step in a lab of its own, which leaves the user's work and its history alone.
    pub fn teach(&mut self, link: &str, sentences: Vec<String>) -> Outcome {
        let experiment = link::read(link, &self.screen.view)?.0;
        let own = std::mem::replace(&mut self.lab, Lab::new(Settings::default()));
        self.set_aside.get_or_insert((own, self.screen.view.clone()));
        self.open_experiment(experiment);
        self.forget_history();
        self.screen.narrate(sentences);
        Ok(())
    }

    #[wasm_bindgen(js_name = leaveLesson)]
    pub fn leave_lesson(&mut self) {
        self.screen.narrate(vec![]);
        if let Some((lab, view)) = self.set_aside.take() {
            (self.lab, self.screen.view) = (lab, View { theme: self.screen.view.theme, ..view });
        }
    }

    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&mut self) {
        self.lab.forget_history();
    }

    fn open_experiment(&mut self, experiment: Experiment) {
        experiment.open(&mut self.lab, &mut self.screen.view);
        self.screen.focus = Focus::default();
    }
}
