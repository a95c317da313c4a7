//! The pictures of an export. They come from replaying a copy of the run, so the lab is left as it is.

use super::Palette;
use super::layout::FrameLayout;
use super::shots::{FRAMES, Medium, Options, Preset, Shot, WIDEST, spaced_epochs};
use crate::comparison::race::Standings;
use crate::draw_input::{DrawInput, Quality};
use crate::geometry::Size;
use crate::panels::Panel;
use crate::scene::Scene;
use crate::view::View;
use serde_json::Value;
use unspiral_core::Result;
use unspiral_core::comparison::Race;
use unspiral_core::run::timeline::{Run, Timeline};
use unspiral_core::support::work::finish;

const RACE: Size = [1000.0, 620.0];

/// A filmstrip has at most this many frames in a row.
const STRIP_COLUMNS: usize = 5;

pub struct Film {
    pub medium: Medium,
    pub shots: Vec<Shot>,
    /// Width and height in pixels.
    pub pixels: [usize; 2],
    pub palette: Palette,
    /// None for the race, which lays itself out.
    frame: Option<FrameLayout>,
    view: View,
    /// Copies of the runs.
    timelines: Vec<Timeline>,
}

impl Film {
    /// `epoch` is the one shown, or soon to be.
    pub fn new(medium: Medium, run: &Run, epoch: u32, view: &View, options: &Value) -> Result<Self> {
        let options = Options::new(options)?;
        let (shots, is_morph) =
            (options.shots(medium, run, epoch, view)?, options.preset == Some(Preset::Morph));
        let is_strip = medium == Medium::Still && shots.len() > 1;
        let panels = options.panels.unwrap_or(if is_strip && is_morph {
            vec![Panel::Hidden]
        } else {
            vec![Panel::Input, Panel::Hidden]
        });
        let frame = FrameLayout::new(panels, is_strip, options.captions.unwrap_or(true), !is_morph);
        let [columns, rows] = if is_strip { strip(shots.len()) } else { [1, 1] };
        let width = options
            .size
            .unwrap_or((frame.columns * columns * if medium == Medium::Gif { 512 } else { 960 }).min(WIDEST));
        let height = (width as f32 * frame.size()[1] * rows as f32 / (frame.size()[0] * columns as f32))
            .round() as usize;
        let view =
            View { theme: options.theme.unwrap_or(view.theme), grid: view.grid || is_morph, ..view.clone() };
        unspiral_core::ensure!(
            height <= 4 * WIDEST,
            "That picture would be {height} pixels high. Choose fewer panels, or a smaller size."
        );
        Ok(Self {
            // Video codecs halve the colours' resolution, and so need even sides.
            pixels: [width, height]
                .map(|length| if medium == Medium::Video { length.next_multiple_of(2) } else { length }),
            palette: Palette::new(&view, &run.data, &frame.panels),
            frame: Some(frame),
            timelines: vec![Timeline::new(run.clone())],
            medium,
            shots,
            view,
        })
    }

    /// The race so far, or before it has begun, all of it.
    pub fn of_race(race: &Race, view: &View) -> Result<Self> {
        let (run, last) = (race.timelines[0].run(), if race.epoch() > 0 { race.epoch() } else { race.end });
        // The entrants have the colours of the folds.
        let options = serde_json::json!({ "epochs": spaced_epochs(last, FRAMES).collect::<Vec<_>>(), "panels": ["regions"] });
        Ok(Self {
            pixels: RACE.map(|length| length as usize),
            frame: None,
            timelines: race.timelines.iter().map(|timeline| Timeline::new(timeline.run().clone())).collect(),
            ..Self::new(Medium::Gif, run, last, view, &options)?
        })
    }

    /// How long each picture stays. A still is one picture, however many shots it holds.
    pub fn seconds(&self) -> Vec<f64> {
        let pictures = if self.medium == Medium::Still { 1 } else { self.shots.len() };
        self.shots[..pictures].iter().map(|shot| shot.seconds).collect()
    }

    pub fn picture(&mut self, index: usize) -> Scene {
        let shots = if self.medium == Medium::Still { &self.shots } else { &self.shots[index..=index] };
        let end = self.shots.iter().fold(1, |end, shot| end.max(shot.epoch));
        let quality = if self.shots.len() > 10 { Quality::Film } else { Quality::Final };
        let ([width, height], [columns, rows]) =
            (self.frame.as_ref().map_or(RACE, FrameLayout::size), strip(shots.len()));
        let mut scene = Scene::new([width * columns as f32, height * rows as f32]);
        for (index, shot) in shots.iter().enumerate() {
            self.timelines.iter_mut().for_each(|timeline| timeline.reach(shot.epoch));
            let view = View { position: shot.position, ..self.view.clone() };
            let part = match &self.frame {
                Some(frame) => frame.draw(&DrawInput::replayed(&self.timelines[0], end, &view, quality)),
                None => finish(Standings::new(&self.timelines, end, &view, quality).draw(RACE)),
            };
            scene.description += &part.description;
            scene.insert([(index % columns) as f32 * width, (index / columns) as f32 * height], part);
        }
        scene.on_paper(self.view.theme.theme())
    }
}

/// Columns and rows for so many frames.
fn strip(frames: usize) -> [usize; 2] {
    let rows = frames.div_ceil(STRIP_COLUMNS);
    [frames.div_ceil(rows), rows]
}
