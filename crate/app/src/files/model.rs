//! A model on its way in. One that does not fit the data that is shown waits for its own.

use super::{FileInfo, parts};
use crate::messages::Topic;
use crate::script::Waiting;
use crate::tasks::{Module, TaskState};
use crate::wire::{decode, encode};
use crate::{App, dialog::Dialog};
use std::rc::Rc;
use unspiral_core::data::imported::ImportedModel;
use unspiral_core::settings::Dataset;
use unspiral_core::{Error, Result};
use unspiral_document::models;
use unspiral_figure::words;
use unspiral_reader::Request;

pub struct WaitingModel {
    model: Rc<ImportedModel>,
    /// Why it does not fit the data that is shown.
    pub text: String,
}

impl App {
    /// Reads the `chosen` ones of the files that have come with the action.
    pub(crate) fn read_model(
        &mut self,
        files: &[FileInfo],
        chosen: &[usize],
        caller: Option<u32>,
    ) -> Result<()> {
        let sizes = chosen.iter().map(|&index| (&files[index].name[..], files[index].size));
        models::check_sizes(sizes.clone())?;
        self.give_way();
        let request = Request::Model(sizes.map(|(name, size)| (name.into(), size as usize)).collect());
        let task = self.tasks.add(TaskState::Model, caller);
        self.ask(task, Module::Reader, encode(&request), parts(files, chosen));
        Ok(())
    }

    pub(crate) fn take_model(&mut self, record: &[u8], caller: Option<u32>) -> Result<()> {
        self.refuse_if_locked()?;
        let model: Rc<ImportedModel> = decode(record)?;
        if let Some(call) = caller {
            self.show_model(model)?;
            self.calls.push((call, Waiting::Saved));
        } else if matches!(self.dialog, Some(Dialog::Table { .. })) {
            let text = format!("{} waits for its data.", model.name);
            self.workspace.waiting_model = Some(WaitingModel { model, text });
        } else {
            self.show_or_keep(model);
        }
        Ok(())
    }

    /// Tries the waiting model on the data that has just been shown.
    pub(crate) fn offer_data_to_model(&mut self) {
        if let Some(WaitingModel { model, .. }) = self.workspace.waiting_model.take() {
            self.show_or_keep(model);
        }
    }

    fn show_or_keep(&mut self, model: Rc<ImportedModel>) {
        if let Err(Error(cause)) = self.show_model(model.clone()) {
            let text = format!("{cause} It waits for the data that it was trained on.");
            self.workspace.waiting_model = Some(WaitingModel { model, text });
        }
    }

    pub(super) fn show_model(&mut self, model: Rc<ImportedModel>) -> Result<()> {
        let (lab, name) = (&mut self.workspace.lab, model.name.clone());
        let (dataset, table) = (lab.settings().dataset, lab.recipe().source.table);
        let table = table.filter(|_| dataset == Dataset::Table);
        let data = table.as_ref().map_or(dataset.label(), |table| &table.name);
        let lacking = table.iter().filter(|table| table.width() < model.shape.features);
        let left_out: Vec<String> = lacking
            .flat_map(|table| &table.origin.left_out)
            .take(5)
            .map(|(name, _)| format!("\"{name}\""))
            .collect();
        lab.load_model(model).map_err(|Error(cause)| {
            let hint = (!left_out.is_empty())
                .then(|| format!(" The table was opened without {}.", words::listed(&left_out)));
            Error(format!("{name} does not fit {data}, because {cause}{}", hint.unwrap_or_default()))
        })?;
        self.workspace.waiting_model = None;
        self.messages.end(&Topic::Opened);
        if table.is_none() && self.navigation.embed.is_none() {
            let text = format!(
                "{name} is shown on the dataset {data}. If it was trained on other data, open that table."
            );
            self.messages.tell(Topic::Opened, text, self.platform.now());
        }
        Ok(())
    }
}
