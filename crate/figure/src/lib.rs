//! Turns the core's results into plain drawing data, and that into files.
//!
//! A [`panels::Panel`] is a pure function from a [`draw_input::DrawInput`] to a [`scene::Scene`]. Scales, ticks,
//! colours, wording and hit-testing all live here, so the page only has to paint.

pub mod colour;
pub mod contour;
pub mod geometry;
pub mod legend;
pub mod plot;
pub mod scale;
pub mod scene;
pub mod words;

pub mod draw_input;
pub mod focus;
pub mod panels;
pub mod pass;
pub mod prose;
pub mod text_panels;
pub mod view;

pub mod comparison;
pub mod export;
