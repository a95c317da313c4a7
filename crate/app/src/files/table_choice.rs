//! What the controls of a table's preview do to its options.

use serde::Deserialize;
use ts_rs::TS;
use unspiral_reader::{ColumnName, Decimal, Form, LineRole, Options, Preview, Separator, TaskKind};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TableChoice {
    Label(usize),
    /// Ticks or unticks all the columns from one to another.
    Use {
        ends: [usize; 2],
        on: bool,
    },
    IsText {
        column: usize,
        on: bool,
    },
    MatchCase {
        column: usize,
        on: bool,
    },
    KeepNa {
        column: usize,
        on: bool,
    },
    Task(TaskKind),
    /// One of the shapes on offer, or none for a table that holds no pictures.
    Picture(Option<[usize; 2]>),
    Sheet(usize),
    Separator(Separator),
    Decimal(Decimal),
    Header(bool),
    Line {
        number: usize,
        role: LineRole,
    },
}

impl TableChoice {
    /// `options` hold only what the user has chosen.
    pub fn apply(self, options: &mut Options, Preview { chosen, columns, .. }: &Preview) {
        let form = &mut options.form;
        match self {
            Self::Label(column) => {
                if let Some(features) = &mut options.features {
                    let is_fit =
                        |old: &&ColumnName| matches!(old, ColumnName::Index(old) if columns[*old].is_fit);
                    features.extend(chosen.label.iter().filter(is_fit).cloned());
                    include(features, column, false);
                    *features = (0..columns.len())
                        .map(ColumnName::Index)
                        .filter(|one| features.contains(one))
                        .collect();
                }
                (options.label, options.task) = (Some(ColumnName::Index(column)), None);
            }
            Self::Use { ends: [a, b], on } => {
                let before = options.features.as_ref().or(chosen.features.as_ref());
                let is_used = |&column: &usize| match ColumnName::Index(column) {
                    name if Some(&name) == chosen.label.as_ref() => false,
                    _ if (a.min(b)..=a.max(b)).contains(&column) => on,
                    name => before.is_some_and(|all| all.contains(&name)),
                };
                options.features = Some((0..columns.len()).filter(is_used).map(ColumnName::Index).collect());
                options.label.clone_from(&chosen.label);
            }
            Self::IsText { column, on } => {
                include(&mut form.categories, column, on);
                include(&mut form.numbers, column, !on);
                options.task.take_if(|_| chosen.label == Some(ColumnName::Index(column)));
            }
            Self::MatchCase { column, on } => include(&mut form.match_case, column, on),
            Self::KeepNa { column, on } => include(&mut form.keep_na, column, on),
            Self::Task(task) => (options.label, options.task) = (chosen.label.clone(), Some(task)),
            Self::Picture(shape) => (options.label, options.picture) = (chosen.label.clone(), shape),
            Self::Decimal(decimal) => form.decimal = Some(decimal),
            Self::Header(header) => {
                (form.header, form.header_line, form.first_line) = (Some(header), None, None)
            }
            Self::Line { number, role } => form.give_role(number, role, &chosen.form),
            // Other cells make all that was said of the columns stale.
            Self::Sheet(sheet) => {
                *options = with(Form { sheet: Some(ColumnName::Index(sheet)), ..Form::default() })
            }
            Self::Separator(separator) => {
                let Form { decimal, header, header_line, first_line, last_line, .. } = *form;
                let separator = Some(separator);
                *options = with(Form {
                    separator,
                    decimal,
                    header,
                    header_line,
                    first_line,
                    last_line,
                    ..Form::default()
                });
            }
        }
    }
}

fn with(form: Form) -> Options {
    Options { form, ..Options::default() }
}

fn include(list: &mut Vec<ColumnName>, column: usize, on: bool) {
    list.retain(|other| *other != ColumnName::Index(column));
    list.extend(on.then_some(ColumnName::Index(column)));
}
