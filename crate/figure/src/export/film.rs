//! The pictures of an export. They come from replaying a copy of the run, so the lab is left as it is.

use super::Palette;
use super::layout::FigureLayout;
use super::shots::{FRAMES, Medium, Options, Preset, Shot, WIDEST, spaced_epochs};
use crate::colour::Theme;
use crate::comparison::race::Standings;
use crate::draw_input::{DrawInput, Extents, Quality, Style};
use crate::geometry::Size;
use crate::scene::Scene;
use crate::view::View;
use crate::words;
use serde_json::Value;
use std::rc::Rc;
use unspiral_core::analysis::projection::Lens;
use unspiral_core::comparison::{Plan, Race};
use unspiral_core::run::timeline::{Run, Timeline};
use unspiral_core::support::work::finish;
use unspiral_core::{Result, ensure};

const RACE: Size = [1000.0, 620.0];
/// In pixels.
const TALLEST: usize = 8192;

pub struct Film {
    pub medium: Medium,
    pub shots: Vec<Shot>,
    /// Width and height in pixels.
    pub pixels: [usize; 2],
    pub palette: Palette,
    layout: FigureLayout,
    /// A race lays itself out.
    race: Option<Plan>,
    view: View,
    theme: Rc<Theme>,
    /// Until the first picture. What they ask for takes time, and a film is also made only to check them.
    pending: Option<Options>,
    fixed_axes: Rc<[(Lens, Extents)]>,
    /// Copies of the runs.
    timelines: Vec<Timeline>,
}

impl Film {
    /// `epoch` is the one shown, or soon to be.
    pub fn new(medium: Medium, run: &Run, epoch: u32, view: &View, options: &Value) -> Result<Self> {
        let options = Options::new(options)?;
        let (shots, is_still) = (options.shots(medium, run, epoch, view)?, medium == Medium::Still);
        let grid = view.grid || options.preset == Some(Preset::Morph);
        let view = View { theme: options.theme.unwrap_or(view.theme), grid, ..view.clone() };
        let theme = options.theme_for(view.theme.theme(), run.data.classes().len())?;
        let layout = FigureLayout::new(&options, if is_still { shots.len() } else { 1 }, run, &view);
        let usual = layout.columns() * if medium == Medium::Gif { 512 } else { 960 };
        let width = options.size.unwrap_or(usual.min(WIDEST[0]));
        let height = (width as f32 * layout.size()[1] / layout.size()[0]).round() as usize;
        ensure!(
            width <= WIDEST[usize::from(is_still)],
            "An animation's size is at most {} pixels, not {}. A PNG may be larger.",
            words::count(WIDEST[0]),
            words::count(width)
        );
        ensure!(
            height <= TALLEST,
            "That picture would be {height} pixels high. Choose fewer panels, or a smaller size."
        );
        Ok(Self {
            // Video codecs halve the colours' resolution, and so need even sides.
            pixels: [width, height]
                .map(|length| if medium == Medium::Video { length.next_multiple_of(2) } else { length }),
            palette: Palette::new(&theme, &view, &run.data, &layout.panels),
            layout,
            race: None,
            theme: theme.into(),
            pending: Some(options),
            fixed_axes: Rc::default(),
            timelines: vec![Timeline::new(run.clone())],
            medium,
            shots,
            view,
        })
    }

    /// The race so far, or before it has begun, all of it.
    pub fn of_race(race: &Race, view: &View) -> Result<Self> {
        let (run, last) =
            (race.timelines[0].run(), if race.epoch() > 0 { race.epoch() } else { race.plan.epochs });
        // The entrants have the colours of the folds.
        let options = serde_json::json!({ "epochs": spaced_epochs(last, FRAMES).collect::<Vec<_>>(), "panels": ["regions"] });
        Ok(Self {
            pixels: RACE.map(|length| length as usize),
            race: Some(race.plan.clone()),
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
        if let Some(options) = self.pending.take() {
            self.prepare(&options);
        }
        let shots = if self.medium == Medium::Still { 0..self.shots.len() } else { index..index + 1 };
        let frames: Vec<DrawInput> = shots.map(|shot| self.frame(shot)).collect();
        let scene = match &self.race {
            None => self.layout.draw(&frames),
            Some(plan) => {
                let standings = Standings::new(
                    plan,
                    &self.timelines,
                    self.end(),
                    &self.view,
                    frames[0].quality,
                    Style::Uncaptioned,
                );
                finish(standings.draw(RACE))
            }
        };
        scene.on_paper(&self.theme)
    }

    fn prepare(&mut self, options: &Options) {
        if !options.class_names.is_empty() {
            let mut run = self.timelines[0].run().clone();
            run.data = run.data.with_class_names(&options.class_names).into();
            self.timelines[0] = Timeline::new(run);
        }
        let mut extents = vec![];
        for shot in (0..self.shots.len()).filter(|_| options.fixed_axes) {
            let shown = self.frame(shot);
            for panel in &self.layout.panels {
                finish(panel.widen_axes(&shown, &mut extents));
            }
        }
        self.fixed_axes = extents.into();
    }

    fn frame(&mut self, shot: usize) -> DrawInput {
        let Shot { epoch, position, .. } = self.shots[shot];
        self.timelines.iter_mut().for_each(|timeline| timeline.reach(epoch));
        let quality = if self.shots.len() > 10 { Quality::Film } else { Quality::Final };
        let shown = DrawInput::replayed(
            &self.timelines[0],
            self.end(),
            &View { position, ..self.view.clone() },
            quality,
        );
        DrawInput {
            style: self.layout.style,
            theme: self.theme.clone(),
            fixed_axes: self.fixed_axes.clone(),
            ..shown
        }
    }

    fn end(&self) -> u32 {
        self.shots.iter().fold(1, |end, shot| end.max(shot.epoch))
    }
}
