//! From a file's bytes to a [`Table`](unspiral_core::data::table::Table). It is a WebAssembly module of
//! its own, which a worker loads when the first file is opened.
//!
//! The steps, in order: `text`, `dialect` (the separator), `heading` (where the rows begin), `grid` (the
//! cells), `profile` (what each column is), `guess` (the label) and `preview` (the user's choices).

mod dialect;
mod grid;
mod guess;
mod heading;
mod number;
mod options;
mod preview;
mod profile;
mod text;
mod worker;

#[cfg(feature = "bindings")]
mod bindings;

pub use dialect::Separator;
pub use number::Decimal;
pub use options::{ColumnName, Form, Options, TaskKind};
pub use preview::{Preview, Reading};
pub use text::{check_size, decode};
pub use worker::{Request, TableFile};
