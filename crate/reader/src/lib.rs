//! From a file's bytes to a [`Table`](unspiral_core::data::table::Table). It is a WebAssembly module of
//! its own, which a worker loads when the first file is opened. That module also reads models, so that
//! the first picture need not wait for their code.
//!
//! The steps, in order: `text` or `workbook`, `dialect` (the separator), `declared` and `heading` (the names, and
//! where the rows begin), `grid` and `totals` (the cells), `profile` (what each column is), `guess` (the label) and
//! `reading` (the table). `preview` and `remarks` show every guess, and [`Options`] overrule them.

mod cells;
mod declared;
mod dialect;
mod grid;
mod guess;
mod heading;
mod number;
mod options;
mod preview;
mod profile;
mod reading;
mod remarks;
mod text;
mod totals;
mod workbook;
mod worker;

#[cfg(feature = "bindings")]
mod bindings;

pub use dialect::Separator;
pub use number::Decimal;
pub use options::{ColumnName, Form, LineRole, Options, TaskKind};
pub use preview::Preview;
pub use text::check_size;
pub use worker::{Request, TableFile};
