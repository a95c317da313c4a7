//! The Compare view, which takes the lab's place on the page and uses its data and training settings.

mod race;
mod studies;

pub use race::RaceView;
pub use studies::StudyPool;

use crate::App;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use unspiral_core::comparison::variable::{LAYERS, Variable};
use unspiral_core::comparison::{Design, architecture};
use unspiral_core::{Choice, Result};
use unspiral_document::comparison::{BOXES, CompareOptions, CompareTab, architectures};
use unspiral_figure::comparison::describe_run;
use unspiral_figure::focus::Target;
use unspiral_figure::text_panels::TextPanel;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CompareAction {
    Show(bool),
    Tab(CompareTab),
    /// Chooses the setting that the tab varies.
    Vary(String),
    MatchDepths,
    /// Starts or pauses the race, or runs the study, of the tab that is shown.
    Run,
    RaceTo(u32),
    /// Opens one of the tab's runs in the lab.
    Open(usize),
    ExportPicture,
    ExportCsv,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CompareControls {
    pub tab: CompareTab,
    /// The settings that the tab can vary, and the key of the one that it does.
    pub variables: Vec<Choice>,
    pub varied: &'static str,
    /// As the boxes spell them.
    pub values: Vec<String>,
    pub sweep_values: String,
    pub options: CompareOptions,
    pub budget: usize,
    /// Whether the tab's race or study is running.
    pub is_running: bool,
    pub has_study: bool,
    pub tooltip: TextPanel,
}

impl App {
    pub(crate) fn compare(&mut self, action: CompareAction) -> Result<()> {
        let design = self.workspace.compare_tab.design();
        match action {
            CompareAction::Show(false) => self.show_comparison(None),
            CompareAction::Show(true) => {
                self.suit_comparison()?;
                self.show_comparison(Some(self.workspace.compare_tab));
            }
            CompareAction::Tab(tab) => self.show_comparison(Some(tab)),
            CompareAction::Vary(key) if design == Some(Design::Sweep) => {
                self.set_compare_options(&json!({ "sweep": key }))?
            }
            CompareAction::Vary(key) => self.set_compare_options(&json!({ "vary": key }))?,
            CompareAction::MatchDepths => {
                let matched = architecture::matched(self.workspace.budget(), self.workspace.data());
                self.set_compare_options(&architectures(&matched))?;
            }
            CompareAction::Run => match design {
                Some(design) => self.run_study(design)?,
                None => self.start_or_pause_race()?,
            },
            CompareAction::RaceTo(epoch) => self.move_race(epoch),
            CompareAction::Open(run) => self.open_run(run),
            CompareAction::ExportPicture if design.is_none() => self.export_race()?,
            CompareAction::ExportPicture => self.export_study(true),
            CompareAction::ExportCsv => self.export_study(false),
        }
        Ok(())
    }

    /// Until the user has made choices of their own, those on offer follow the kind of task.
    fn suit_comparison(&mut self) -> Result<()> {
        let (settings, data) = (self.workspace.lab.settings(), self.workspace.data());
        let mut suited = CompareOptions::default();
        if data.has_pictures() && settings.stop_at > 0 {
            suited.compare_epochs = settings.stop_at;
        }
        if data.is_rebuilt() {
            suited = suited.with(&architectures(&[1, 2, 8].map(|code| vec![32, code, 32])))?;
        }
        let workspace = &mut self.workspace;
        if workspace.comparison.options == workspace.offered && workspace.offered != suited {
            (workspace.comparison.options, workspace.offered, workspace.race) =
                (suited.clone(), suited, None);
        }
        Ok(())
    }

    pub(crate) fn set_compare_options(&mut self, changes: &Value) -> Result<()> {
        let options = &mut self.workspace.comparison.options;
        *options = options.with(changes)?;
        Ok(())
    }

    /// Whatever was moving in the view that is left stops. A study goes on, under its progress bar.
    fn show_comparison(&mut self, tab: Option<CompareTab>) {
        let workspace = &mut self.workspace;
        if tab.is_some() && workspace.lab.is_running() {
            workspace.lab.pause();
        }
        workspace.race.iter_mut().for_each(RaceView::pause);
        (workspace.comparison.options.compare, self.animation, self.pointer.hover) = (tab, None, None);
        workspace.compare_tab = tab.unwrap_or(workspace.compare_tab);
    }

    pub(crate) fn open_run(&mut self, run: usize) {
        let opened = match self.workspace.comparison.options.compare {
            Some(CompareTab::Race) => self.open_entrant(run),
            _ => self.open_trial(run),
        };
        if opened.is_some() {
            self.show_comparison(None);
        }
    }

    pub(crate) fn follow_comparison(&mut self) {
        self.follow_studies();
        self.follow_race();
    }

    pub(crate) fn compare_controls(&self) -> Option<CompareControls> {
        let comparison = &self.workspace.comparison;
        let (tab, study) = (comparison.options.compare?, comparison.shown_study());
        let (options, lab) = (&comparison.options, &self.workspace.lab);
        let [few, swept] = [&options.vary, &options.sweep].map(|key| Variable::named(key).ok());
        let (few, swept) = (few?, swept?);
        let shown = |variable: Variable, text: &String| {
            variable.read(text).map_or(String::new(), |value| variable.show(&value))
        };
        let in_box = |index: usize| match options.values.get(index) {
            Some(text) if few.key == LAYERS => text.replace('-', ", "),
            Some(text) => shown(few, text),
            None => String::new(),
        };
        let varied = match tab {
            CompareTab::Map => LAYERS,
            CompareTab::Sweep => swept.key,
            CompareTab::Race | CompareTab::Seeds => few.key,
        };
        // A race has no use for its own length as a value, as it shows every epoch.
        let is_offered = |Variable { key, .. }: &Variable| {
            *key == varied
                || (lab.uses(key)
                    && *key != "layerActivations"
                    && (*key != "stopAt" || tab == CompareTab::Sweep))
        };
        Some(CompareControls {
            tab,
            variables: Variable::all()
                .filter(is_offered)
                .map(|one| Choice { name: one.key, label: one.label })
                .collect(),
            varied,
            values: (0..BOXES).map(in_box).collect(),
            sweep_values: options
                .sweep_values
                .iter()
                .map(|text| shown(swept, text))
                .collect::<Vec<_>>()
                .join(", "),
            // The race's epoch changes with every frame, so the transport carries it.
            options: CompareOptions { race_epoch: 0, ..comparison.options.clone() },
            budget: self.workspace.budget(),
            is_running: match tab.design() {
                Some(design) => comparison.due.is_some_and(|(due, _)| due == design),
                None => self.workspace.race.as_ref().is_some_and(RaceView::is_running),
            },
            has_study: study.is_some(),
            tooltip: match (study, self.pointer.hover) {
                (Some(study), Some(Target::Run { run })) => describe_run(study, run),
                _ => TextPanel::default(),
            },
        })
    }
}
