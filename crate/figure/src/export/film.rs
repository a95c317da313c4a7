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
use unspiral_core::support::work::Job;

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
    /// The copies of the runs, which are lent to the job of the picture in the making.
    timelines: Option<Vec<Timeline>>,
    job: Option<Job<(Vec<Timeline>, Scene)>>,
    /// The number of pictures that [`Self::resume`] has given or skipped.
    pub done: usize,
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
            timelines: Some(vec![Timeline::new(run.clone())]),
            job: None,
            done: 0,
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
            timelines: Some(
                race.timelines.iter().map(|timeline| Timeline::new(timeline.run().clone())).collect(),
            ),
            ..Self::new(Medium::Gif, run, last, view, &options)?
        })
    }

    /// A still is one picture, however many shots it holds.
    pub fn pictures(&self) -> usize {
        if self.medium == Medium::Still { 1 } else { self.shots.len() }
    }

    /// Does one slice of work on the next picture, and gives it once it is ready.
    pub fn resume(&mut self) -> Option<Scene> {
        if let Some(timelines) = self.timelines.take_if(|_| self.done < self.shots.len()) {
            let shots =
                if self.medium == Medium::Still { &self.shots } else { &self.shots[self.done..=self.done] };
            let end = self.shots.iter().fold(1, |end, shot| end.max(shot.epoch));
            let quality = if self.shots.len() > 10 { Quality::Film } else { Quality::Final };
            self.job = Some(Job::new(picture(
                timelines,
                shots.to_vec(),
                self.frame.clone(),
                self.view.clone(),
                end,
                quality,
            )));
        }
        let (timelines, scene) = self.job.as_mut()?.resume()?;
        (self.timelines, self.job) = (Some(timelines), None);
        self.done += 1;
        Some(scene)
    }
}

/// Columns and rows for so many frames.
fn strip(frames: usize) -> [usize; 2] {
    let rows = frames.div_ceil(STRIP_COLUMNS);
    [frames.div_ceil(rows), rows]
}

async fn picture(
    mut timelines: Vec<Timeline>,
    shots: Vec<Shot>,
    frame: Option<FrameLayout>,
    view: View,
    end: u32,
    quality: Quality,
) -> (Vec<Timeline>, Scene) {
    let ([width, height], [columns, rows]) =
        (frame.as_ref().map_or(RACE, FrameLayout::size), strip(shots.len()));
    let mut scene = Scene::new([width * columns as f32, height * rows as f32]);
    for (index, shot) in shots.into_iter().enumerate() {
        for timeline in &mut timelines {
            timeline.reach(shot.epoch).await;
        }
        let view = View { position: shot.position, ..view.clone() };
        let part = match &frame {
            Some(frame) => frame.draw(&DrawInput::replayed(&timelines[0], end, &view, quality)).await,
            None => Standings::new(&timelines, end, &view, quality).draw(RACE).await,
        };
        scene.description += &part.description;
        scene.insert([(index % columns) as f32 * width, (index / columns) as f32 * height], part);
    }
    (timelines, scene.on_paper(view.theme.theme()))
}
