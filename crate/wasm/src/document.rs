//! Links, project files and lessons.

use crate::bridge::{Outcome, from_js, to_js};
use crate::parcel::Parcel;
use crate::studio::Studio;
use crate::task::Task;
use unspiral_core::settings::Dataset;
use unspiral_document::{EXPORT_OPTIONS, Experiment, lesson, link, project};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "T.ExportOptions")]
pub fn offer() -> JsValue {
    to_js(&EXPORT_OPTIONS)
}

#[wasm_bindgen(js_name = hashIn)]
pub fn hash_in(text: &str) -> Option<String> {
    link::hash_in(text)
}

#[wasm_bindgen(js_name = isProject)]
pub fn is_project(start: &[u8]) -> bool {
    project::is_project(start)
}

#[wasm_bindgen(js_name = checkProjectSize)]
pub fn check_project_size(bytes: f64) -> Outcome {
    Ok(project::check_size(bytes)?)
}

#[wasm_bindgen(js_name = readLessons, unchecked_return_type = "T.Lesson[]")]
pub fn read_lessons(text: &str) -> Outcome<JsValue> {
    Ok(to_js(&lesson::read(text)?))
}

/// A project file that has been read and checked.
#[wasm_bindgen]
pub struct Project(Experiment);

/// Gives a [`Project`].
#[wasm_bindgen(js_name = readProject)]
pub fn read_project(file: Parcel) -> Task {
    Task::of_object(async move { project::read(&file.0, &Default::default()).await.map(Project) })
}

#[wasm_bindgen]
impl Studio {
    /// The part of the address after `#`.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Embed | null")] embed: JsValue,
    ) -> Outcome<String> {
        Ok(link::write(
            &Experiment::of(&self.desk.lab, &self.desk.screen.view),
            from_js::<Option<_>>(&embed)?.as_ref(),
        )?)
    }

    #[wasm_bindgen(js_name = openLink, unchecked_return_type = "T.Opened")]
    pub fn open_link(&mut self, link: &str) -> Outcome<JsValue> {
        let (experiment, opened) = link::read(link, &self.desk.screen.view)?;
        self.desk.open(experiment);
        Ok(to_js(&opened))
    }

    #[wasm_bindgen(js_name = openProject)]
    pub fn open_project(&mut self, project: Project) {
        self.desk.open(project.0);
    }

    #[wasm_bindgen(js_name = projectOpening)]
    pub fn project_opening(&self) -> Task {
        let opening = project::opening(&self.desk.lab, &self.desk.screen.view);
        Parcel::task(async { Ok(opening.await) })
    }

    /// The rest of the project file. A file for others holds the table only if it is in use.
    #[wasm_bindgen(js_name = projectEnding)]
    pub fn project_ending(&self, for_others: bool) -> Task {
        let recipe = self.desk.lab.recipe();
        let table = recipe.source.table.filter(|_| !for_others || recipe.settings.dataset == Dataset::Table);
        Parcel::task(async { Ok(project::ending(table).await) })
    }

    #[wasm_bindgen(js_name = tableVersion)]
    pub fn table_version(&mut self) -> u32 {
        self.desk.table_version()
    }

    pub fn teach(&mut self, link: &str, sentences: Vec<String>) -> Outcome {
        Ok(self.desk.teach(link, sentences)?)
    }

    #[wasm_bindgen(js_name = leaveLesson)]
    pub fn leave_lesson(&mut self) {
        self.desk.leave_lesson();
    }

    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&mut self) {
        self.desk.lab.forget_history();
    }
}
