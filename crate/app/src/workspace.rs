//! One experiment in the making: the lab, how it is looked at, and its comparison. A lesson has its own.

use crate::compare::RaceView;
use crate::files::WaitingModel;
use crate::pad::Pad;
use crate::storage::Saving;
use std::rc::Rc;
use unspiral_core::data::Data;
use unspiral_core::data::table::Table;
use unspiral_core::lab::Lab;
use unspiral_core::settings::{Dataset, Settings};
use unspiral_document::Experiment;
use unspiral_document::comparison::{CompareOptions, CompareTab, Comparison};
use unspiral_figure::colour::ThemeName;
use unspiral_figure::view::{Card, View};

pub struct Workspace {
    /// Differs for each experiment that is opened.
    pub identity: u32,
    pub lab: Lab,
    pub view: View,
    pub comparison: Comparison,
    /// The options that Compare last offered by itself.
    pub offered: CompareOptions,
    /// The tab that Compare opens on.
    pub compare_tab: CompareTab,
    /// The parameter budget, if the user has typed one.
    pub typed_budget: Option<usize>,
    pub race: Option<RaceView>,
    /// The one card that a phone shows.
    pub card: Card,
    pub brush_on: bool,
    pub pad: Pad,
    pub waiting_model: Option<WaitingModel>,
    /// Whether the folds are drawn only because the Regions tab is open.
    pub folds_lent: bool,
    pub saving: Saving,
    /// The data that the view and the brush were set up for, and how many classes it had.
    data: (Dataset, Option<Rc<Table>>),
    classes: usize,
}

/// What the user has asked of a workspace. It stays the same while the lab works towards that.
#[derive(Clone, Default, PartialEq)]
pub struct Intent {
    pub identity: u32,
    pub revision: u32,
    destination: u32,
    running: bool,
    view: View,
    comparison: (CompareOptions, Vec<usize>),
}

impl Default for Workspace {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            identity: 0,
            data: (settings.dataset, None),
            classes: settings.classes,
            lab: Lab::new(settings),
            view: View::default(),
            comparison: Comparison::default(),
            offered: CompareOptions::default(),
            compare_tab: CompareTab::Race,
            typed_budget: None,
            race: None,
            card: Card::Input,
            brush_on: false,
            pad: Pad::default(),
            waiting_model: None,
            folds_lent: false,
            saving: Saving::default(),
        }
    }
}

impl Workspace {
    /// Undo brings back the lab as it was. Nothing that follows is saved over the work before.
    pub fn open(&mut self, Experiment { recipe, epoch, view, comparison, .. }: Experiment, identity: u32) {
        self.lab.open(recipe, epoch);
        self.waiting_model = None;
        self.follow_data();
        self.card = view.enlarged.unwrap_or(self.card);
        self.view = View { theme: self.view.theme, ..view };
        self.compare_tab = comparison.options.compare.unwrap_or(CompareTab::Race);
        (self.identity, self.comparison, self.race, self.folds_lent) = (identity, comparison, None, false);
        (self.brush_on, self.offered) = (self.lab.settings().dataset.is_blank(), CompareOptions::default());
        self.saving = Saving::at(self.intent());
    }

    pub fn experiment(&self) -> Experiment {
        Experiment { comparison: self.comparison.clone(), ..Experiment::of(&self.lab, &self.view) }
    }

    pub fn data(&self) -> &Rc<Data> {
        &self.lab.run().data
    }

    /// The parameters that Fill in depths aims at. More inputs need more.
    pub fn budget(&self) -> usize {
        self.typed_budget.unwrap_or(100 * self.data().inputs.nrows().max(2))
    }

    pub fn intent(&self) -> Intent {
        let finished = self.comparison.studies.iter().map(|study| study.finished());
        Intent {
            identity: self.identity,
            revision: self.lab.revision,
            destination: self.lab.destination(),
            running: self.lab.is_running(),
            view: View { theme: ThemeName::Light, ..self.view.clone() },
            comparison: (self.comparison.options.clone(), finished.filter(|&count| count > 0).collect()),
        }
    }

    /// A slice, a chosen point and the brush belong to their data, and do not go along to other data.
    pub fn follow_data(&mut self) {
        let (dataset, table) = (self.lab.settings().dataset, self.lab.recipe().source.table);
        let table = table.filter(|_| dataset == Dataset::Table);
        if dataset != self.data.0 || table.as_ref().map(Rc::as_ptr) != self.data.1.as_ref().map(Rc::as_ptr) {
            self.view.forget_data();
            self.pad = Pad::default();
            (self.data, self.brush_on, self.lab.brush.class) = ((dataset, table), dataset.is_blank(), 0);
        }
        let classes = self.data().classes().len();
        if classes < std::mem::replace(&mut self.classes, classes) && self.lab.brush.class >= classes {
            self.lab.brush.class = 0;
        }
    }
}
