//! The frames of an animation. They come from replaying a copy of the run, so the lab is left as it is.

use super::Palette;
use crate::colour::ThemeName;
use crate::comparison::race::Standings;
use crate::geometry::{Rect, Size};
use crate::scene::{Font, Scene};
use crate::subject::{Quality, Subject};
use crate::view::{View, last_stop};
use crate::views::{Panel, hidden_title};
use crate::words;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::comparison::Race;
use unspiral_core::options::{self, Range};
use unspiral_core::settings::{MAX_EPOCH, Settings};
use unspiral_core::timeline::{Run, Timeline};
use unspiral_core::work::Job;
use unspiral_core::{Result, choices, ensure};

const FRAMES: usize = 60;
const MOST_FRAMES: usize = 600;

/// Panels are laid out at this size and then scaled, so that text keeps its proportion.
const CELL: f32 = 480.0;
const RACE: Size = [1000.0, 620.0];
const HEADING: f32 = 30.0;

/// The last frame stays for at least this many seconds.
const HOLD: f64 = 2.0;

const STAGES: [u32; 5] = [0, 100, 300, 1000, 3000];

choices! {
    Preset {
        Run = "run" "The run so far",
        Stages = "stages" "Five stages: epochs 0 to 3,000",
        Morph = "morph" "The morph from input to output",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FilmOptions {
    pub preset: Preset,
    pub epochs: Option<Vec<u32>>,
    pub frames: Option<usize>,
    /// The width in pixels.
    pub size: Option<usize>,
    pub fps: Option<f64>,
    pub panels: Option<Vec<Panel>>,
    pub theme: ThemeName,
}

const RANGES: &[(&str, Range)] = &[
    ("preset", Range::Choice { of: Preset::CHOICES }),
    ("epochs", Range::List { of: &Range::whole(0, MAX_EPOCH as usize), min: 1, max: MOST_FRAMES }),
    ("frames", Range::whole(1, MOST_FRAMES)),
    ("size", Range::whole(64, 1920)),
    // Browsers slow down any GIF frame that is shorter than 20 ms.
    ("fps", Range::number(0.1, 50.0)),
    ("panels", Range::List { of: &Range::Choice { of: Panel::CHOICES }, min: 1, max: Panel::ALL.len() }),
    ("theme", Range::Choice { of: ThemeName::CHOICES }),
];

/// One frame: an epoch, how it is looked at, and for how many seconds.
#[derive(Clone, Debug)]
pub struct Shot {
    pub epoch: u32,
    pub position: Option<f64>,
    pub seconds: f64,
}

/// What the frames show.
#[derive(Clone)]
enum Cast {
    Panels(Vec<Panel>),
    Race,
}

pub struct Film {
    pub shots: Vec<Shot>,
    /// Width and height in pixels.
    pub pixels: [usize; 2],
    pub palette: Palette,
    cast: Cast,
    view: View,
    /// The copies of the runs, which are lent to the job of the frame in the making.
    timelines: Option<Vec<Timeline>>,
    job: Option<Job<(Vec<Timeline>, Scene)>>,
    done: usize,
}

impl Film {
    /// `epoch` is the one on show, or soon to be.
    pub fn new(run: &Run, epoch: u32, view: &View, options: &Value) -> Result<Self> {
        let options: FilmOptions =
            options::merge(&FilmOptions::new(view), options, "export option", options::listed(RANGES))?;
        ensure!(options.epochs.is_none() || options.frames.is_none(), "Give epochs or frames, not both.");
        let panels = options.panels.clone().unwrap_or(vec![Panel::Input, Panel::Hidden]);
        let [columns, rows] = arrangement(panels.len());
        let width = options.size.unwrap_or(512 * columns);
        let view =
            View { theme: options.theme, grid: view.grid || options.preset == Preset::Morph, ..view.clone() };
        Ok(Self {
            shots: shots(run, epoch, &view, &options),
            pixels: [width, (width * rows).div_ceil(columns)],
            palette: Palette::new(&view, &run.data, &panels),
            cast: Cast::Panels(panels),
            timelines: Some(vec![Timeline::new(run.clone())]),
            job: None,
            done: 0,
            view,
        })
    }

    /// The race so far, or before it has begun, all of it.
    pub fn of_race(race: &Race, view: &View) -> Self {
        let (run, last) = (race.timelines[0].run(), if race.epoch() > 0 { race.epoch() } else { race.end });
        let options =
            FilmOptions { epochs: Some(spaced_epochs(last, FRAMES).collect()), ..FilmOptions::new(view) };
        Self {
            shots: shots(run, last, view, &options),
            pixels: RACE.map(|length| length as usize),
            // The entrants have the colours of the folds.
            palette: Palette::new(view, &run.data, &[Panel::Regions]),
            cast: Cast::Race,
            timelines: Some(
                race.timelines.iter().map(|timeline| Timeline::new(timeline.run().clone())).collect(),
            ),
            job: None,
            done: 0,
            view: view.clone(),
        }
    }

    /// The number of frames that [`Self::resume`] has given.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Does one slice of work on the next frame, and gives it once it is ready.
    pub fn resume(&mut self) -> Option<Scene> {
        if let (Some(shot), Some(mut timelines)) = (self.shots.get(self.done), self.timelines.take()) {
            let (epoch, cast, view) =
                (shot.epoch, self.cast.clone(), View { position: shot.position, ..self.view.clone() });
            let end = self.shots.iter().fold(1, |end, shot| end.max(shot.epoch));
            let quality = if self.shots.len() > 10 { Quality::Film } else { Quality::Final };
            self.job = Some(Job::new(async move {
                for timeline in &mut timelines {
                    timeline.reach(epoch).await;
                }
                let scene = match cast {
                    Cast::Race => Standings::new(&timelines, end, &view, quality).draw(RACE).await,
                    Cast::Panels(panels) => {
                        compose(&Subject::replayed(&timelines[0], end, &view, quality), &panels).await
                    }
                };
                (timelines, scene.on_paper(view.theme.theme()))
            }));
        }
        let (timelines, scene) = self.job.as_mut()?.resume()?;
        (self.timelines, self.job) = (Some(timelines), None);
        self.done += 1;
        Some(scene)
    }
}

impl FilmOptions {
    fn new(view: &View) -> Self {
        Self {
            preset: Preset::Run,
            epochs: None,
            frames: None,
            size: None,
            fps: None,
            panels: None,
            theme: view.theme,
        }
    }
}

fn shots(run: &Run, epoch: u32, view: &View, options: &FilmOptions) -> Vec<Shot> {
    let fps = options.fps.unwrap_or(match options.preset {
        Preset::Run => 10.0,
        Preset::Stages => 2.0,
        Preset::Morph => 20.0,
    });
    let shot = |epoch, position| Shot { epoch, position, seconds: 1.0 / fps };
    let mut shots: Vec<Shot> = match (&options.epochs, options.preset) {
        (_, Preset::Morph) => {
            let stops = last_stop(&run.state.network);
            let per_stop = options.frames.map_or(14, |frames| (frames / stops).max(1));
            let epoch = options.epochs.as_ref().map_or(epoch, |epochs| epochs[0]);
            let mut shots: Vec<_> = (0..=stops * per_stop)
                .map(|frame| shot(epoch, Some(frame as f64 / per_stop as f64)))
                .collect();
            // The real pictures stay long enough to be read.
            shots.iter_mut().step_by(per_stop).for_each(|shot| shot.seconds = shot.seconds.max(0.9));
            shots
        }
        (Some(epochs), _) => epochs.iter().map(|&epoch| shot(epoch, view.position)).collect(),
        (None, Preset::Stages) => STAGES.iter().map(|&epoch| shot(epoch, view.position)).collect(),
        (None, Preset::Run) => spaced_epochs(last_epoch(run, epoch), options.frames.unwrap_or(FRAMES))
            .map(|epoch| shot(epoch, view.position))
            .collect(),
    };
    if let Some(last) = shots.last_mut() {
        last.seconds = last.seconds.max(HOLD);
    }
    shots
}

/// Where "the run so far" ends. Before any training, that is the stop-at epoch.
fn last_epoch(run: &Run, epoch: u32) -> u32 {
    let ends = [epoch, run.frontier, run.settings.stop_at, Settings::default().stop_at];
    ends.into_iter().find(|&epoch| epoch > 0 || run.diverged).unwrap_or_default()
}

/// Different epochs from 0 to `last`, ever further apart, for the boundary changes most at first.
fn spaced_epochs(last: u32, frames: usize) -> impl Iterator<Item = u32> {
    let steps = (frames as u32 - 1).min(last);
    let growth = (f64::from(last) / 150.0).ln_1p().max(1.0);
    (0..=steps).map(move |step| match steps {
        0 => last,
        _ => {
            step + (f64::from(last - steps) * (growth * f64::from(step) / f64::from(steps)).exp_m1()
                / growth.exp_m1())
            .round() as u32
        }
    })
}

/// Columns and rows for so many panels.
fn arrangement(panels: usize) -> [usize; 2] {
    let columns = if panels == 4 { 2 } else { panels.min(3) };
    [columns, panels.div_ceil(columns)]
}

async fn compose(subject: &Subject, panels: &[Panel]) -> Scene {
    let ([columns, rows], theme) = (arrangement(panels.len()), subject.theme());
    let size: Size = [columns as f32 * CELL, rows as f32 * CELL];
    let mut scene = Scene::new(size);
    for (index, &panel) in panels.iter().enumerate() {
        let cell = Rect::new((index % columns) as f32 * CELL, (index / columns) as f32 * CELL, CELL, CELL);
        let heading = match panel {
            _ if index == 0 => caption(subject).await,
            Panel::Hidden => hidden_title(subject),
            _ => panel.label().into(),
        };
        scene.text(
            [cell.centre()[0] + 20.0, cell.y + HEADING / 2.0 + 2.0],
            heading,
            Font::new(15.0, theme.ink).centred().bold(),
        );
        let body = cell.inset([6.0, HEADING, 4.0, 6.0]);
        scene.insert([body.x, body.y], panel.draw(subject, [body.width, body.height]).await);
    }
    scene
}

async fn caption(subject: &Subject) -> String {
    let (head, (split, score)) = (subject.network().head, subject.snapshot.scores().await.headline());
    let epoch = subject.snapshot.epoch();
    let ending = if subject.course.diverged_after == Some(epoch) { ", then diverged" } else { "" };
    format!(
        "Epoch {}{ending} · {split} {} {}",
        words::count(epoch),
        words::accuracy_name(head),
        words::accuracy(head, score.accuracy)
    )
}
