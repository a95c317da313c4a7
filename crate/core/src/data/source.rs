//! What the user has brought, and the table that a dataset starts from.

use super::generate::{self, Geometry};
use super::imported::ImportedModel;
use super::painting::{NEEDS_A_PLANE, Painting};
use super::table::{LARGEST, Table};
use super::{curves, digits, penguins};
use crate::nn::head::Head;
use crate::settings::{Dataset, Settings, TargetKind, Term};
use crate::{Result, ensure};
use std::rc::Rc;

/// With the settings, it decides the data.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The table that was loaded last. It is kept while another dataset is shown.
    pub table: Option<Rc<Table>>,
    pub painting: Rc<Painting>,
    pub model: Option<Rc<ImportedModel>>,
}

impl Source {
    pub fn is_same(&self, other: &Self) -> bool {
        self.shares_table(other) && self.painting == other.painting && self.model == other.model
    }

    pub fn shares_table(&self, other: &Self) -> bool {
        self.table.as_ref().map(Rc::as_ptr) == other.table.as_ref().map(Rc::as_ptr)
    }

    pub fn has_pictures(&self, dataset: Dataset) -> bool {
        let table = self.table.as_ref().filter(|_| dataset == Dataset::Table);
        dataset == Dataset::Digits || table.is_some_and(|table| table.picture.is_some())
    }

    /// Refuses to go with settings that it cannot make data for.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        let (is_paintable, classifies) = match (settings.dataset, &self.table) {
            (Dataset::Table, Some(table)) => (table.is_paintable(), !table.label.categories.is_empty()),
            (dataset, _) => {
                ensure!(dataset != Dataset::Table, "dataset is \"table\", but no table has been loaded.");
                (!matches!(dataset, Dataset::Penguins | Dataset::Digits), !dataset.is_regression())
            }
        };
        ensure!(is_paintable || self.painting.is_empty(), "{NEEDS_A_PLANE}");
        self.painting
            .check(classifies, if settings.dataset == Dataset::Table { 10.0 * LARGEST } else { 100.0 })?;
        ensure!(
            self.model.as_ref().is_none_or(|model| model.fits(settings, self)),
            "The settings do not describe the imported model."
        );
        Ok(())
    }

    /// The dataset's table before any painting, and for a generated one its geometry.
    pub(super) fn own_table(&self, settings: &Settings) -> (Rc<Table>, Option<Geometry>) {
        match (settings.dataset, &self.table) {
            (Dataset::Table, Some(table)) => (table.clone(), None),
            (Dataset::Penguins, _) => (Rc::new(penguins::table()), None),
            (Dataset::Digits, _) => (Rc::new(digits::table()), None),
            (dataset, _) if dataset.is_curve() => {
                let (table, edges) = curves::table(settings);
                (Rc::new(table), Some(Geometry { edges, strands: None }))
            }
            _ => {
                let (table, geometry) = generate::table(settings);
                (Rc::new(table), Some(geometry))
            }
        }
    }

    /// The number of inputs and the head that a network needs for this data, without making it.
    pub fn shape(&self, settings: &Settings) -> (usize, Head) {
        let table = self.own_table(settings).0;
        let inputs = Some(terms(&table, settings).len()).filter(|&count| count > 0).unwrap_or(table.width());
        if settings.target == TargetKind::Input {
            return (inputs, Head::Reconstruction(inputs));
        }
        let painted = self.painting.dabs.iter().filter(|_| !table.label.categories.is_empty());
        (
            inputs,
            Head::for_classes(
                painted.fold(table.label.categories.len(), |most, dab| most.max(dab.target as usize + 1)),
            ),
        )
    }
}

pub(super) fn terms(table: &Table, settings: &Settings) -> Vec<Term> {
    let has_terms =
        table.is_plane() && settings.target == TargetKind::Label && settings.inputs != [Term::X1, Term::X2];
    if has_terms { settings.inputs.clone() } else { vec![] }
}
