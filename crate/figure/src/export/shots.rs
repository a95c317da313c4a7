//! An export's options, and the frames that they ask for.

use crate::colour::{Colour, Theme, ThemeName};
use crate::panels::Panel;
use crate::view::{View, last_stop};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use unspiral_core::data::table::MOST_CLASSES;
use unspiral_core::run::timeline::Run;
use unspiral_core::settings::{EPOCH, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Error, Result, choices, ensure};

pub const FRAMES: usize = 60;
/// In pixels, for an animation and for a still.
pub const WIDEST: [usize; 2] = [1920, 4096];
const MOST_FRAMES: usize = 600;
const MOST_IN_STRIP: usize = 10;

/// The last frame stays for at least this many seconds.
const HOLD: f64 = 2.0;

pub const STAGES: [u32; 5] = [0, 100, 300, 1000, 3000];

choices! {
    Medium {
        Gif = "gif" "GIF",
        Video = "video" "Video",
        /// One picture. Several frames make it a filmstrip.
        Still = "still" "Picture",
    }
}

choices! {
    Preset {
        Now = "now" "The epoch shown",
        Run = "run" "The run so far",
        Stages = "stages" "Five stages: epochs 0 to 3,000",
        Morph = "morph" "The morph from input to output",
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub preset: Option<Preset>,
    pub epochs: Option<Vec<u32>>,
    pub frames: Option<usize>,
    /// The width in pixels.
    pub size: Option<usize>,
    pub fps: Option<f64>,
    pub panels: Option<Vec<Panel>>,
    pub captions: Option<bool>,
    pub bare: bool,
    pub fixed_axes: bool,
    pub theme: Option<ThemeName>,
    pub title: String,
    /// For the first classes. An empty one leaves its class as it is.
    pub class_names: Vec<String>,
    pub colours: Vec<String>,
}

/// One frame: an epoch, how it is looked at, and for how many seconds.
#[derive(Clone, Debug)]
pub struct Shot {
    pub epoch: u32,
    pub position: Option<f64>,
    pub seconds: f64,
}

pub const EXPORT_RANGES: &[(&str, Range)] = &[
    ("preset", Range::Choice { of: Preset::CHOICES }),
    ("epochs", Range::List { of: &EPOCH, min: 1, max: MOST_FRAMES }),
    ("frames", Range::whole(1, MOST_FRAMES)),
    ("size", Range::whole(64, WIDEST[1])),
    // Browsers slow down any GIF frame that is shorter than 20 ms.
    ("fps", Range::number(0.1, 50.0)),
    ("panels", Range::List { of: &Range::Choice { of: Panel::CHOICES }, min: 1, max: Panel::ALL.len() }),
    ("captions", Range::Flag),
    ("bare", Range::Flag),
    ("fixedAxes", Range::Flag),
    ("theme", Range::Choice { of: ThemeName::CHOICES }),
    ("title", Range::Text),
    ("classNames", Range::List { of: &Range::Text, min: 0, max: MOST_CLASSES }),
    ("colours", Range::List { of: &Range::Text, min: 0, max: MOST_CLASSES }),
];

impl Options {
    pub fn new(given: &Value) -> Result<Self> {
        let options: Self =
            options::merge(&Self::default(), given, "export option", options::listed(EXPORT_RANGES))?;
        ensure!(options.epochs.is_none() || options.frames.is_none(), "Give epochs or frames, not both.");
        Ok(options)
    }

    /// `base` with the user's colours, for data with so many classes. A regression has two: the ends of its scale.
    pub fn theme_for(&self, base: &Theme, classes: usize) -> Result<Theme> {
        for (key, given, most) in
            [("classNames", &self.class_names, classes), ("colours", &self.colours, classes.max(2))]
        {
            ensure!(
                given.len() <= most,
                "{key} has {} items, but this data takes at most {most}.",
                given.len()
            );
        }
        let colour = |(class, text): (usize, &String)| {
            Colour::parse(text).or(text.is_empty().then(|| base.class(class))).ok_or_else(|| {
                Error(format!(
                    "Each of the colours must be written as #rrggbb, not {}.",
                    options::quote(&text[..].into())
                ))
            })
        };
        Ok(base.with_classes(&self.colours.iter().enumerate().map(colour).collect::<Result<Vec<_>>>()?))
    }

    /// `epoch` is the one shown, or soon to be.
    pub fn shots(&self, medium: Medium, run: &Run, epoch: u32, view: &View) -> Result<Vec<Shot>> {
        let is_still = medium == Medium::Still;
        let preset =
            self.preset.unwrap_or(if is_still && self.frames.is_none() { Preset::Now } else { Preset::Run });
        let fps = self.fps.unwrap_or(match preset {
            Preset::Now | Preset::Run => 10.0,
            Preset::Stages => 2.0,
            Preset::Morph => 20.0,
        });
        let shot = |epoch, position| Shot { epoch, position, seconds: 1.0 / fps };
        let at = |epochs: &[u32]| epochs.iter().map(|&epoch| shot(epoch, view.position)).collect();
        let mut shots: Vec<Shot> = match (&self.epochs, preset) {
            (_, Preset::Morph) => {
                let (stops, epoch) =
                    (last_stop(&run.state.network), self.epochs.as_ref().map_or(epoch, |epochs| epochs[0]));
                // A filmstrip has each layer once.
                let (steps, stride) = if is_still {
                    (stops / 2, 1)
                } else {
                    let per_stop = self.frames.map_or(14, |frames| (frames / stops).max(1));
                    (stops * per_stop, per_stop)
                };
                let mut shots: Vec<_> =
                    (0..=steps).map(|step| shot(epoch, Some((step * stops) as f64 / steps as f64))).collect();
                // The real pictures stay long enough to be read.
                shots.iter_mut().step_by(stride).for_each(|shot| shot.seconds = shot.seconds.max(0.9));
                shots
            }
            (Some(epochs), _) => at(epochs),
            (None, Preset::Now) => at(&[epoch]),
            (None, Preset::Stages) => at(&STAGES),
            (None, Preset::Run) => {
                let frames = self.frames.unwrap_or(if is_still { STAGES.len() } else { FRAMES });
                at(&spaced_epochs(last_epoch(run, epoch), frames).collect::<Vec<_>>())
            }
        };
        ensure!(
            !is_still || shots.len() <= MOST_IN_STRIP,
            "A filmstrip holds up to {MOST_IN_STRIP} epochs or frames, not {}.",
            shots.len()
        );
        if let Some(last) = shots.last_mut() {
            last.seconds = last.seconds.max(HOLD);
        }
        Ok(shots)
    }
}

/// Where "the run so far" ends. Before any training, that is the stop-at epoch.
fn last_epoch(run: &Run, epoch: u32) -> u32 {
    let ends = [epoch, run.frontier(), run.settings.stop_at, Settings::default().stop_at];
    ends.into_iter().find(|&epoch| epoch > 0 || run.last_finite.is_some()).unwrap_or_default()
}

/// Different epochs from 0 to `last`, ever further apart, for the boundary changes most at first.
pub fn spaced_epochs(last: u32, frames: usize) -> impl Iterator<Item = u32> {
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
