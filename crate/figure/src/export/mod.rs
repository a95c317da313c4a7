//! Pictures as files.

mod film;
mod gif_writer;
mod layout;
mod palette;
mod shots;
mod svg;
mod video;

pub use film::Film;
pub use gif_writer::GifWriter;
pub use palette::Palette;
pub use shots::{EXPORT_RANGES, Medium, Preset, STAGES, Shot};
pub use svg::svg;
pub use video::to_i420;
