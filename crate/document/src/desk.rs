//! The lab together with its screen, for the changes that concern both.

use crate::{Experiment, link};
use std::rc::{Rc, Weak};
use unspiral_core::Result;
use unspiral_core::analysis::model::WEIGHT;
use unspiral_core::data::table::Table;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::run::timeline::Edit;
use unspiral_core::settings::Settings;
use unspiral_figure::focus::{Focus, Target};
use unspiral_figure::screen::Screen;
use unspiral_figure::view::View;

pub struct Desk {
    pub lab: Lab,
    pub screen: Screen,
    /// The user's own work, while a lesson has the lab.
    set_aside: Option<(Lab, View)>,
    /// The table that was last asked about, and its number.
    table_seen: (Weak<Table>, u32),
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            lab: Lab::new(Settings::default()),
            screen: Screen::default(),
            set_aside: None,
            table_seen: Default::default(),
        }
    }
}

impl Desk {
    /// Does something to the lab. A slice belongs to its dataset, and does not go along to another.
    pub fn alter<T>(&mut self, action: impl FnOnce(&mut Lab) -> T) -> T {
        let dataset = self.lab.settings().dataset;
        let result = action(&mut self.lab);
        if self.lab.settings().dataset != dataset {
            self.screen.view.forget_slice();
        }
        result
    }

    pub fn load_table(&mut self, table: Table) {
        self.lab.load_table(table);
        self.screen.view.forget_slice();
    }

    /// Differs from one call to the next if another table has been loaded in between.
    pub fn table_version(&mut self) -> u32 {
        let table = self.lab.recipe().source.table.as_ref().map_or(Weak::new(), Rc::downgrade);
        if !table.ptr_eq(&self.table_seen.0) {
            self.table_seen = (table, self.table_seen.1 + 1);
        }
        self.table_seen.1
    }

    /// Sets the chosen weight.
    pub fn set_weight(&mut self, value: f64, gesture: Gesture) -> Result<()> {
        let Some(index) = self.screen.focus.parameter(&self.lab.snapshot()) else { return Ok(()) };
        self.lab.edit(Edit::Weight { index, value: WEIGHT.read("The weight", &value.into())? }, gesture)
    }

    /// Switches the chosen weight's unit on or off.
    pub fn switch_unit(&mut self, on: bool) -> Result<()> {
        match self.screen.focus.valid_for(&self.lab.snapshot()).part {
            Some(Target::Weight { level, unit, .. }) if level <= self.lab.run().state.network.depth() => {
                self.lab.edit(Edit::Unit { layer: level - 1, unit, on }, Gesture::New)
            }
            _ => Ok(()),
        }
    }

    pub fn open(&mut self, mut experiment: Experiment) {
        experiment.view.theme = self.screen.view.theme;
        experiment.open(&mut self.lab, &mut self.screen.view);
        self.screen.focus = Focus::default();
    }

    /// Shows a lesson's step in a lab of its own, which leaves the user's work and its history alone.
    pub fn teach(&mut self, link: &str, sentences: Vec<String>) -> Result<()> {
        let (experiment, _) = link::read(link, &self.screen.view)?;
        let own = std::mem::replace(&mut self.lab, Lab::new(Settings::default()));
        self.set_aside.get_or_insert((own, self.screen.view.clone()));
        self.open(experiment);
        self.lab.forget_history();
        self.screen.narrate(sentences);
        Ok(())
    }

    pub fn leave_lesson(&mut self) {
        self.screen.narrate(vec![]);
        if let Some((lab, view)) = self.set_aside.take() {
            (self.lab, self.screen.view) = (lab, View { theme: self.screen.view.theme, ..view });
        }
    }
}
