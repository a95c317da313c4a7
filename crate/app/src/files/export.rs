//! Exports. Each has a worker of its own, which gets a copy of the run as it was when the user asked.

use crate::dialog::Dialog;
use crate::messages::{Offer, Topic};
use crate::script::Answer;
use crate::tasks::{Module, TaskState};
use crate::wire::encode;
use crate::worker::{Kind, Product, Request, VideoFormat};
use crate::{App, Effect};
use serde_json::{Value, json};
use unspiral_core::Result;
use unspiral_core::data::Data;
use unspiral_core::run::timeline::{Run, SavedRun};
use unspiral_core::settings::Dataset;
use unspiral_core::support::options::{self, Range};
use unspiral_document::Experiment;
use unspiral_document::comparison::Comparison;
use unspiral_document::project::Project;
use unspiral_figure::export::{Film, Medium};
use xxhash_rust::xxh3::xxh3_64;

pub struct Export {
    pub name: String,
    /// Of its request.
    hash: u64,
    /// The name of a table that the file holds although another dataset is shown.
    unseen_table: Option<String>,
}

/// What an export is made from.
#[derive(Clone)]
pub struct ExportSource {
    experiment: Experiment,
    run: Run,
}

impl ExportSource {
    pub fn data(&self) -> &Data {
        &self.run.data
    }

    /// Checks the options of a figure.
    pub fn film(&self, medium: Medium, options: &Value) -> Result<Film> {
        Film::new(medium, &self.run, self.experiment.epoch, &self.experiment.view, options)
    }

    /// With what a worker needs to reach these epochs quickly.
    pub fn for_epochs(&self, epochs: &[u32]) -> Experiment {
        let mut experiment = Experiment { comparison: Comparison::default(), ..self.experiment.clone() };
        experiment.recipe.saved = Some(SavedRun::for_epochs(&self.run, epochs));
        experiment.without_unseen_table()
    }
}

impl App {
    pub(crate) fn export_source(&mut self) -> ExportSource {
        self.workspace.lab.finish_preparing();
        ExportSource { experiment: self.workspace.experiment(), run: self.workspace.lab.run().clone() }
    }

    /// If the export dialog is open, that closes, and the export holds what it has shown.
    pub(super) fn take_export_source(&mut self) -> ExportSource {
        match self.close_dialog() {
            Some(Dialog::Export(dialog)) => dialog.source,
            _ => self.export_source(),
        }
    }

    pub(crate) fn export(
        &mut self,
        source: ExportSource,
        kind: Kind,
        mut options: Value,
        caller: Option<u32>,
    ) -> Result<()> {
        if let Some(text) = options["epochs"].as_str() {
            options["epochs"] = crate::typed::epochs("epochs", text)?.into();
        }
        let format =
            options.as_object_mut().filter(|_| kind == Kind::Video).and_then(|given| given.remove("format"));
        let video: Option<VideoFormat> = format
            .map(|format| Range::Choice { of: VideoFormat::CHOICES }.read("format", &format))
            .transpose()?;
        let epochs = match kind.medium() {
            Some(medium) => source.film(medium, &options)?.shots.iter().map(|shot| shot.epoch).collect(),
            None => vec![source.experiment.epoch],
        };
        let name = video.map_or(kind.label().into(), |format| format!("unspiral.{}", format.name()));
        self.make(name, &source.for_epochs(&epochs), Product::File { kind, options, video }, caller);
        Ok(())
    }

    /// The button saves all that the user has, and says so if that is more than is shown.
    pub(crate) fn save_project(&mut self, with_table: bool) -> Result<()> {
        self.close_dialog();
        self.export_project(&json!({ "table": with_table }), None)
    }

    pub(crate) fn export_project(&mut self, options: &Value, caller: Option<u32>) -> Result<()> {
        let ranges = options::listed(&[("table", Range::Flag)]);
        let options = options::merge(&json!({ "table": false }), options, "export option", ranges)?;
        let mut experiment = self.workspace.experiment().reached(self.workspace.lab.prepared_run());
        if options["table"] == false {
            experiment = experiment.without_unseen_table();
        }
        let product = Product::File { kind: Kind::Project, options: Value::Null, video: None };
        self.make(Kind::Project.label().into(), &experiment, product, caller);
        Ok(())
    }

    /// A second click on the same export joins the first.
    pub(crate) fn make(
        &mut self,
        name: String,
        experiment: &Experiment,
        product: Product,
        caller: Option<u32>,
    ) {
        let request = encode(&Request::Make {
            project: Project::of(experiment),
            theme: experiment.view.theme,
            product,
        });
        let (hash, recipe) = (xxh3_64(&request.0), &experiment.recipe);
        let twins = self.tasks.find(|task| {
            task.caller.is_none() && matches!(&task.state, TaskState::Export(export) if export.hash == hash)
        });
        if caller.is_some() || twins.is_empty() {
            let unseen = recipe.source.table.as_ref().filter(|_| recipe.settings.dataset != Dataset::Table);
            let export = Export { name, hash, unseen_table: unseen.map(|table| table.name.clone()) };
            let task = self.tasks.add(TaskState::Export(export), caller);
            self.ask(task, Module::Lab, request, vec![]);
        }
    }

    pub(crate) fn deliver(&mut self, Export { name, unseen_table, .. }: Export, caller: Option<u32>) {
        if caller.is_some() {
            return self.answer(caller, Answer::File);
        }
        if let Some(table) = unseen_table.filter(|_| name == Kind::Project.label()) {
            let text = format!(
                "The project file also holds your table \"{table}\", which is not the dataset shown."
            );
            self.messages.tell(Topic::File, text, self.platform.now());
            self.messages.offer(Offer::SaveWithoutTable);
        }
        self.effects.push(Effect::Download(name));
    }
}
