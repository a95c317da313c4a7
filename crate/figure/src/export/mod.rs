//! Pictures as files.

mod film;
mod gif_writer;
mod palette;

pub use film::{Film, Preset, Shot};
pub use gif_writer::GifWriter;
pub use palette::Palette;
