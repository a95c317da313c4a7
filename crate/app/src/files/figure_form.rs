//! The export dialog's form for figures, and its preview.

use super::ExportSource;
use crate::dialog::Dialog;
use crate::tasks::{Module, TaskState};
use crate::wire::encode;
use crate::worker::{Kind, Product, Request, VideoFormat};
use crate::{App, Effect, typed};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use unspiral_core::support::options;
use unspiral_core::{Result, ensure};
use unspiral_document::project::Project;
use unspiral_figure::colour::{Colour, ThemeName};
use unspiral_figure::export::{EXPORT_RANGES, Medium, Preset};
use unspiral_figure::panels::Panel;
use unspiral_figure::words;

/// As the user has filled it in. An empty box leaves the choice to the lab.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FigureForm {
    kind: Kind,
    video: Option<VideoFormat>,
    /// Without a preset, the figure shows the listed `epochs`.
    preset: Option<Preset>,
    frames: String,
    epochs: String,
    size: String,
    fps: String,
    theme: ThemeName,
    captions: bool,
    bare: bool,
    fixed_axes: bool,
    title: String,
    class_names: Vec<String>,
    colours: Vec<String>,
    panels: Vec<Panel>,
}

pub struct ExportDialog {
    /// The run as it was when the dialog opened.
    pub source: ExportSource,
    pub controls: FigureControls,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FigureControls {
    /// The file's size and length.
    pub note: String,
    pub problem: Option<String>,
    pub is_drawing: bool,
}

/// What a figure's classes look like unless the user says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ClassLook {
    pub name: String,
    pub light: Colour,
    pub dark: Colour,
}

impl ExportDialog {
    pub fn classes(&self) -> Vec<ClassLook> {
        let data = self.source.data();
        let look = |class| {
            let [light, dark] = [ThemeName::Light, ThemeName::Dark].map(|name| name.theme().class(class));
            ClassLook { name: words::class(data, class), light, dark }
        };
        (0..data.classes().len()).map(look).collect()
    }
}

impl FigureForm {
    fn medium(&self) -> Medium {
        self.kind.medium().unwrap_or(Medium::Still)
    }

    /// As a script would give them. A box that is hidden does not count.
    fn options(&self) -> Result<Value> {
        ensure!(!self.panels.is_empty(), "Tick at least one panel.");
        let mut options = json!({
            "panels": self.panels, "captions": self.captions, "bare": self.bare, "fixedAxes": self.fixed_axes,
            "theme": self.theme, "title": self.title, "classNames": self.class_names, "colours": self.colours,
        });
        match self.preset {
            Some(preset) => options["preset"] = options::to_value(&preset),
            None => options["epochs"] = typed::epochs("Epochs", &self.epochs)?.into(),
        }
        for (key, label, text, is_shown) in [
            ("frames", "Frames", &self.frames, self.preset == Some(Preset::Run)),
            ("size", "Width", &self.size, true),
            ("fps", "Frame rate", &self.fps, self.medium() != Medium::Still),
        ] {
            if let Some(range) =
                options::listed(EXPORT_RANGES)(key).filter(|_| is_shown && !text.trim().is_empty())
            {
                options[key] = typed::read(label, range, text)?;
            }
        }
        Ok(options)
    }
}

impl App {
    pub(super) fn fill_in_figure(&mut self, form: &FigureForm, download: bool) -> Result<()> {
        self.stop_preview();
        let Some(Dialog::Export(dialog)) = &mut self.dialog else { return Ok(()) };
        let checked =
            form.options().and_then(|options| Ok((dialog.source.film(form.medium(), &options)?, options)));
        let (film, mut options) = match checked {
            Ok(checked) => checked,
            Err(error) => {
                dialog.controls = FigureControls { problem: Some(error.0), ..FigureControls::default() };
                return Ok(());
            }
        };
        if download {
            form.video.iter().for_each(|format| options["format"] = format.name().into());
            let source = self.take_export_source();
            return self.export(source, form.kind, options, None);
        }
        let ([width, height], seconds) = (film.pixels, film.seconds());
        let length = match seconds.len() {
            1 => String::new(),
            frames => format!(
                ", {frames} frames in {:.1} s. The preview shows the last frame",
                seconds.iter().sum::<f64>()
            ),
        };
        dialog.controls = FigureControls {
            note: format!("{width} × {height} pixels{length}."),
            problem: None,
            is_drawing: true,
        };
        let shown = &film.shots
            [if film.medium == Medium::Still || form.fixed_axes { 0 } else { film.shots.len() - 1 }..];
        let experiment = dialog.source.for_epochs(&shown.iter().map(|shot| shot.epoch).collect::<Vec<_>>());
        let product = Product::Preview { medium: form.medium(), options };
        let request =
            encode(&Request::Make { project: Project::of(&experiment), theme: form.theme, product });
        let task = self.tasks.add(TaskState::Preview, None);
        self.ask(task, Module::Lab, request, vec![]);
        Ok(())
    }

    pub(crate) fn take_preview(&mut self, outcome: Result<()>) {
        let Some(Dialog::Export(dialog)) = &mut self.dialog else { return };
        dialog.controls.is_drawing = false;
        match outcome {
            Ok(()) => self.effects.push(Effect::Preview),
            Err(error) => dialog.controls.problem = Some(error.0),
        }
    }

    pub(crate) fn stop_preview(&mut self) {
        self.tasks
            .find(|task| matches!(task.state, TaskState::Preview))
            .into_iter()
            .for_each(|task| self.cancel(task));
    }
}
