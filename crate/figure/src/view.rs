//! How the user is looking at the lab. None of this changes a run.

use crate::colour::ThemeName;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::analysis::projection::{Lens, Projection};
use unspiral_core::data::table::{LARGEST, MOST_INPUTS, MOST_ROWS};
use unspiral_core::data::{Data, Slice};
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::network::Network;
use unspiral_core::settings::{MAX_LAYERS, MAX_WIDTH};
use unspiral_core::support::options::{self, Range};
use unspiral_core::training::evaluate::Site;

unspiral_core::choices! {
    /// The views inside the network, of which one is shown.
    Tab {
        Network = "network" "Network",
        Layers = "layers" "Layer by layer",
        Computation = "computation" "Computation",
        Landscape = "landscape" "Loss landscape",
        Signals = "signals" "Signals",
        Regions = "regions" "Regions",
        Confusion = "confusion" "Confusion",
        Parameters = "parameters" "Parameters",
    }
}

unspiral_core::choices! {
    /// The plane of parameters that the loss landscape shows.
    LossPlane {
        Run = "run" "The plane of the run",
        Pair = "pair" "Two parameters",
    }
}

unspiral_core::choices! {
    /// The four parts of the page that hold pictures.
    Card {
        Input = "input" "Input space",
        Hidden = "hidden" "Hidden space",
        Network = "network" "Inside the network",
        Timeline = "timeline" "Timeline",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub theme: ThemeName,
    /// What the hidden plot shows: 0 is the input, 1 and 2 are layer 1 before and after its activation,
    /// and so on to the output. Fractions lie between. Without it, the last hidden layer or an autoencoder's code is shown.
    pub position: Option<f64>,
    /// For data that cannot be unrolled, `Unrolled` means the view that suits it.
    pub projection: Projection,
    /// The units on the axes, counted from 1.
    pub units: [usize; 3],
    /// Whether the hidden plot is three-dimensional.
    pub solid: bool,
    /// Its turn and tilt, in degrees.
    pub yaw: f64,
    pub pitch: f64,
    /// How many times the hidden plot is enlarged, and around which place, from −1 to 1 on each axis.
    pub zoom: f64,
    pub pan: [f64; 2],
    /// The seconds of the tour that have passed.
    pub tour: f64,
    /// For data with more than two features: those on the input plot's axes, counted from 0, and the
    /// number or category that each column is held at. Without them, the data's own choices hold.
    pub axes: Option<[usize; 2]>,
    pub held: Vec<Option<f64>>,
    pub grid: bool,
    pub mistakes: bool,
    pub regions: bool,
    /// How many layers' folds are drawn.
    pub fold_layers: usize,
    /// The number of folds of the hand-made network on offer.
    pub folds: usize,
    pub log_epochs: bool,
    pub log_loss: bool,
    /// The step of the computation graph.
    pub step: usize,
    /// A row and a column that the computation's table holds, counted from 1.
    pub term: [usize; 2],
    pub tab: Tab,
    pub enlarged: Option<Card>,
    /// The chosen point, counted from 1.
    pub point: Option<usize>,
    /// The chosen weight's layer, unit and input, counted from 1. Input 0 is the bias.
    pub weight: Option<[usize; 3]>,
    pub landscape: LossPlane,
    /// The two parameters of a landscape, each written as `weight` is.
    pub across: [usize; 3],
    pub up: [usize; 3],
}

impl Default for View {
    fn default() -> Self {
        Self {
            theme: ThemeName::Light,
            position: None,
            projection: Projection::Unrolled,
            units: [1, 2, 3],
            solid: false,
            yaw: 18.0,
            pitch: 20.0,
            zoom: 1.0,
            pan: [0.0; 2],
            tour: 0.0,
            axes: None,
            held: vec![],
            grid: false,
            mistakes: false,
            regions: false,
            fold_layers: MAX_LAYERS,
            folds: 4,
            log_epochs: false,
            log_loss: false,
            step: 0,
            term: [1, 1],
            tab: Tab::Network,
            enlarged: None,
            point: None,
            weight: None,
            landscape: LossPlane::Run,
            across: [1, 1, 1],
            up: [1, 1, 0],
        }
    }
}

const MOST_ZOOM: f64 = 64.0;
const WEIGHT: Range = Range::List { of: &Range::whole(0, MOST_INPUTS), min: 3, max: 3 };

const RANGES: &[(&str, Range)] = &[
    ("theme", Range::Choice { of: ThemeName::CHOICES }),
    ("position", Range::Optional { of: &Range::number(0.0, 2.0 * MAX_LAYERS as f64 + 2.0) }),
    ("projection", Range::Choice { of: Projection::CHOICES }),
    ("units", Range::List { of: &Range::whole(1, MAX_WIDTH), min: 3, max: 3 }),
    ("solid", Range::Flag),
    ("yaw", Range::number(-180.0, 180.0)),
    ("pitch", Range::number(-90.0, 90.0)),
    ("zoom", Range::number(1.0, MOST_ZOOM)),
    ("pan", Range::List { of: &Range::number(-1.0, 1.0), min: 2, max: 2 }),
    ("tour", Range::number(0.0, 1e9)),
    ("axes", Range::Optional { of: &Range::List { of: &Range::whole(0, MOST_INPUTS - 1), min: 2, max: 2 } }),
    (
        "held",
        Range::List {
            of: &Range::Optional { of: &Range::number(-10.0 * LARGEST, 10.0 * LARGEST) },
            min: 0,
            max: MOST_INPUTS,
        },
    ),
    ("grid", Range::Flag),
    ("mistakes", Range::Flag),
    ("regions", Range::Flag),
    ("foldLayers", Range::whole(1, MAX_LAYERS)),
    ("folds", Range::whole(1, MAX_LAYERS)),
    ("logEpochs", Range::Flag),
    ("logLoss", Range::Flag),
    ("step", Range::whole(0, 100)),
    ("term", Range::List { of: &Range::whole(1, MOST_INPUTS), min: 2, max: 2 }),
    ("tab", Range::Choice { of: Tab::CHOICES }),
    ("enlarged", Range::Optional { of: &Range::Choice { of: Card::CHOICES } }),
    ("point", Range::Optional { of: &Range::whole(1, MOST_ROWS) }),
    ("weight", Range::Optional { of: &WEIGHT }),
    ("landscape", Range::Choice { of: LossPlane::CHOICES }),
    ("across", WEIGHT),
    ("up", WEIGHT),
];

impl View {
    pub fn with(&self, changes: &Value) -> Result<Self> {
        options::merge(self, changes, "view option", Self::range_of)
    }

    pub fn range_of(key: &str) -> Option<Range> {
        options::listed(RANGES)(key)
    }

    pub fn slice(&self) -> Slice<'_> {
        Slice { axes: self.axes, held: &self.held }
    }

    /// The slice, the zoom and the chosen point belong to one dataset.
    pub fn forget_data(&mut self) {
        (self.axes, self.held, self.point) = (None, vec![], None);
        (self.zoom, self.pan) = (1.0, [0.0; 2]);
    }

    /// Turns the three-dimensional view by so many degrees.
    pub fn turn(&mut self, yaw: f64, pitch: f64) {
        self.yaw = (self.yaw + yaw + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = (self.pitch + pitch).clamp(-90.0, 90.0);
    }

    /// The middle of what the hidden plot shows. It never shows more than the whole.
    pub fn centre(&self) -> [f64; 2] {
        let room = 1.0 - self.zoom.recip();
        self.pan.map(|part| part.clamp(-room, room))
    }

    /// Zooms the hidden plot, and keeps still what lies at these shares of it.
    pub fn zoom_by(&mut self, factor: f64, shares: [f64; 2]) {
        let (centre, before) = (self.centre(), self.zoom);
        self.zoom = (before * factor).clamp(1.0, MOST_ZOOM);
        self.pan = [0, 1]
            .map(|axis| centre[axis] + (2.0 * shares[axis] - 1.0) * (before.recip() - self.zoom.recip()));
        self.pan = self.centre();
    }

    /// Drags the hidden plot by shares of its side.
    pub fn pan_by(&mut self, shares: [f64; 2]) {
        self.pan = [0, 1].map(|axis| self.centre()[axis] - 2.0 * shares[axis] / self.zoom);
        self.pan = self.centre();
    }

    /// At the last hidden layer, the view follows that layer as others are added or removed.
    pub fn move_to(&mut self, position: f64, network: &Network) {
        let position = position.clamp(0.0, last_stop(network) as f64);
        self.position = (position != 2.0 * network.usual_level() as f64).then_some(position);
    }

    pub fn position_in(&self, network: &Network) -> f64 {
        self.position.unwrap_or(2.0 * network.usual_level() as f64).min(last_stop(network) as f64)
    }

    pub fn dimensions(&self) -> usize {
        if self.solid { 3 } else { 2 }
    }

    pub fn projection_for(&self, data: &Data) -> Projection {
        let (can_wheel, has_pictures) = (data.can_wheel(self.dimensions()), data.has_pictures());
        match self.projection {
            Projection::Unrolled | Projection::Readout | Projection::Wheel if data.is_rebuilt() => {
                Projection::Pca
            }
            Projection::Unrolled if has_pictures && can_wheel => Projection::Wheel,
            Projection::Unrolled if !data.can_unroll(self.dimensions()) => Projection::Readout,
            Projection::Wheel if !can_wheel => Projection::Readout,
            projection => projection,
        }
    }

    /// How a stop is projected. A layer that fits the picture is shown as it is.
    pub fn lens(&self, network: &Network, data: &Data, stop: usize) -> Lens {
        let site = site_of(stop);
        let (width, dimensions) = (network.sizes()[site.level], self.dimensions());
        let mut lens = Lens { dimensions, ..Lens::new(site, self.projection_for(data)) };
        // Until an activation has bent the plane, no direction can follow a curve in it.
        let is_bent = network.layers[..network.depth().min(stop / 2)]
            .iter()
            .any(|layer| layer.activation != Activation::Linear);
        if width <= dimensions {
            lens.projection = Projection::Units;
        } else if lens.projection == Projection::Unrolled && !is_bent {
            lens.projection = Projection::Readout;
        } else if lens.projection == Projection::Tour {
            lens.moment = self.tour;
        } else if self.projection == Projection::Units {
            // A unit that is missing, or already on another axis, gives way to the first free one.
            for axis in 0..dimensions {
                let mut candidates = std::iter::once(self.units[axis] - 1).chain(0..width);
                lens.units[axis] =
                    candidates.find(|unit| *unit < width && !lens.units[..axis].contains(unit)).unwrap_or(0);
            }
        }
        lens
    }

    /// The number of layers whose folds count.
    pub fn fold_depth(&self, network: &Network) -> usize {
        self.fold_layers.min(network.depth())
    }
}

pub fn last_stop(network: &Network) -> usize {
    2 * network.layers.len()
}

pub fn site_of(stop: usize) -> Site {
    if stop.is_multiple_of(2) { Site::after(stop / 2) } else { Site::before(stop / 2 + 1) }
}
