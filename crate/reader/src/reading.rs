//! A file that has been read, and what the user's choices make of it.

use crate::cells::Cells;
use crate::declared;
use crate::grid::Grid;
use crate::guess::{self, Guess};
use crate::number::{self, Decimal};
use crate::options::{Form, Options, TaskKind, find_all};
use crate::profile::{NO_NUMBER, Notation, Profile};
use crate::text::excerpt;
use std::rc::Rc;
use unspiral_core::data::table::{Column, Constant, Origin, Table};
use unspiral_core::{Error, Result};

pub struct Reading {
    pub(crate) text: Rc<str>,
    pub(crate) grid: Grid,
    pub(crate) decimal: Decimal,
    pub(crate) profiles: Vec<Profile>,
}

#[derive(Clone)]
pub struct Roles {
    pub label: Guess,
    pub features: Vec<usize>,
    pub task: TaskKind,
    pub picture: Option<[usize; 2]>,
}

impl Reading {
    /// `report` is told the share of the work that is done. Cutting the cells takes about half.
    pub fn new(text: Rc<str>, form: &Form, report: &dyn Fn(f64)) -> Result<Self> {
        let mut grid = Grid::read(&text, form, declared::arff(&text)?.as_ref(), &|share| report(share / 2.0));
        declare_own_export(&mut grid);
        let evidence = |cells: &Cells| {
            (cells.contains('.') || cells.contains(',')).then(|| cells.iter().find_map(number::evidence))?
        };
        let proven: Vec<Option<Decimal>> = grid.columns.iter().map(evidence).collect();
        let mut marks = Decimal::ALL.iter().filter(|&&mark| proven.contains(&Some(mark)));
        let agreed = marks.next().copied().filter(|_| marks.next().is_none());
        let given = &grid.heading.names[..grid.columns.len()];
        let name = |(index, name): (usize, &String)| match name {
            _ if name.is_empty() => format!("column {}", index + 1),
            _ if given[..index].contains(name) => format!("{name} (column {})", index + 1),
            _ => name.clone(),
        };
        let names: Vec<String> = given.iter().enumerate().map(name).collect();
        let (numbers, categories) =
            (find_all("numbers", &form.numbers, &names)?, find_all("categories", &form.categories, &names)?);
        let (match_case, keep_na) =
            (find_all("matchCase", &form.match_case, &names)?, find_all("keepNa", &form.keep_na, &names)?);
        let profile = |(index, (name, cells)): (usize, (String, &Cells))| {
            report(0.5 + 0.5 * index as f64 / grid.columns.len() as f64);
            let notation = Notation {
                decimal: form.decimal.or(proven[index]).or(agreed),
                separator: grid.separator,
                is_text: categories
                    .contains(&index)
                    .then_some(true)
                    .or(numbers.contains(&index).then_some(false)),
                match_case: match_case.contains(&index),
                keep_na: keep_na.contains(&index),
                is_unnamed: index == 0 && given[0].is_empty() && grid.heading.header.is_some(),
                declared: grid.heading.declared[index],
            };
            Profile::new(name, cells, notation)
        };
        let profiles = names.into_iter().zip(&grid.columns).enumerate().map(profile).collect();
        Ok(Self { decimal: form.decimal.or(agreed).unwrap_or(Decimal::Point), text, grid, profiles })
    }

    pub fn table(&self, name: &str, options: &Options) -> Result<Table> {
        match &self.grid.fault {
            Some((_, message)) => Err(Error(message.clone())),
            None => self.table_for(name, &self.roles(options)?),
        }
    }

    pub(crate) fn roles(&self, options: &Options) -> Result<Roles> {
        let names: Vec<String> = self.profiles.iter().map(|profile| profile.column.name.clone()).collect();
        let features =
            options.features.as_ref().map(|wanted| find_all("features", wanted, &names)).transpose()?;
        let label = match &options.label {
            Some(name) => Guess { column: name.find("label", "column", &names)?, doubt: None },
            None => {
                let is_free = |index: &usize| !features.as_ref().is_some_and(|all| all.contains(index));
                guess::label(&self.profiles, &Vec::from_iter((0..names.len()).filter(is_free)))
                    .ok_or(Error("features names every column, which leaves none for the label.".into()))?
            }
        };
        let features = features.unwrap_or_else(|| match options.picture {
            Some(_) => guess::pixels(&self.profiles, label.column),
            None => guess::features(&self.profiles, label.column),
        });
        let twice = features
            .iter()
            .enumerate()
            .find(|&(at, index)| *index == label.column || features[..at].contains(index));
        if let Some((_, &index)) = twice {
            return Err(Error(format!(
                "features names \"{}\", which is the label or is there already.",
                names[index]
            )));
        }
        Ok(Roles {
            task: options.task.unwrap_or(guess::task(&self.profiles[label.column])),
            label,
            features,
            picture: options.picture,
        })
    }

    /// The line of the first cell that cannot be used, and what is wrong with it.
    pub(crate) fn fault(&self, roles: &Roles) -> Option<(usize, String)> {
        let label = roles.label.column;
        roles.features.iter().chain([&label]).find_map(|&index| {
            // A word does no harm in a row that is dropped anyway.
            let matters = |&&(row, fault): &&(usize, &str)| {
                index == label || fault != NO_NUMBER || !self.profiles[label].column.values.at(row).is_nan()
            };
            let &(row, fault) = self.profiles[index].faults.iter().find(matters)?;
            let (line, cell) = (self.grid.lines[row], excerpt(self.grid.columns[index].get(row), 60));
            Some((
                line,
                format!(
                    "Line {line}: \"{cell}\" in the column \"{}\" {fault}.",
                    self.profiles[index].column.name
                ),
            ))
        })
    }

    pub(crate) fn table_for(&self, name: &str, roles: &Roles) -> Result<Table> {
        if let Some((_, message)) = self.fault(roles) {
            return Err(Error(message));
        }
        let profile = &self.profiles[roles.label.column];
        let rows: Vec<usize> =
            (0..self.grid.lines.len()).filter(|&row| !profile.column.values.at(row).is_nan()).collect();
        let labelled = |column: &Column| Column {
            name: column.name.clone(),
            categories: column.categories.clone(),
            values: rows.iter().map(|&row| column.values.at(row)).collect(),
        };
        let mut label = labelled(&profile.column);
        match (roles.task, profile.is_text) {
            (TaskKind::Regression, true) => {
                return Err(Error(format!(
                    "\"{}\" holds words, so it cannot be predicted as a number.",
                    label.name
                )));
            }
            (TaskKind::Classes, false) => {
                let Some(levels) = &profile.levels else {
                    return Err(Error(format!(
                        "\"{}\" has more than 16 different values, the limit for classes. Predict it as a number.",
                        label.name
                    )));
                };
                let class = |value| levels.partition_point(|&level| level < value) as f64;
                label.values = label.values.iter().map(class).collect();
                label.categories = levels.iter().map(f64::to_string).collect();
            }
            _ => {}
        }
        let unused = (0..self.profiles.len())
            .filter(|index| *index != roles.label.column && !roles.features.contains(index));
        let constants = unused.clone().filter_map(|index| {
            let Profile { column, levels, .. } = &self.profiles[index];
            let &[value] = &levels.as_ref()?[..] else { return None };
            let place = roles.features.iter().filter(|&&feature| feature < index).count();
            Some(Constant { name: column.name.clone(), place, value })
        });
        let left_out = unused.map(|index| {
            let cells = rows.iter().flat_map(|&row| [self.grid.columns[index].get(row), "\0"]);
            (self.profiles[index].column.name.clone(), cells.collect())
        });
        let table = Table {
            name: name.into(),
            columns: roles.features.iter().map(|&index| labelled(&self.profiles[index].column)).collect(),
            label,
            picture: roles.picture,
            origin: Origin {
                lines: rows.iter().map(|&row| self.grid.lines[row] as u32).collect(),
                left_out: left_out.collect(),
                constants: constants.collect(),
            },
        };
        let hint = " Its words differ only in letter case, so you may want case to matter.";
        let is_folded = table.label.categories.len() == 1 && profile.match_case == Some(false);
        table.check().map(|()| table).map_err(|Error(text)| Error(text + if is_folded { hint } else { "" }))
    }
}

/// In a file that the lab has exported, the label comes before the column `set`, and no feature after it.
fn declare_own_export(grid: &mut Grid) {
    let is_set = |(name, cells): (&String, &Cells)| {
        name == "set" && cells.iter().all(|cell| matches!(cell, "train" | "test"))
    };
    if let Some(set) = grid.heading.names.iter().zip(&grid.columns).position(is_set).filter(|&set| set > 1) {
        grid.heading.declared[set - 1].is_label = true;
        grid.heading.declared[set..].iter_mut().for_each(|column| column.is_ignored = true);
    }
}
