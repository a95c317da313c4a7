//! What the controls of the hidden plot, the computation, the landscape and the chosen weight should read.

use crate::App;
use crate::animation::Animation;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::Choice;
use unspiral_core::analysis::projection::Projection;
use unspiral_core::data::Data;
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::training::evaluate::Site;
use unspiral_figure::focus::Target;
use unspiral_figure::pass::{self, PassStep};
use unspiral_figure::view::{Tab, View, last_stop, site_of};
use unspiral_figure::words;

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HiddenControls {
    /// The names of the stops from input to output, and where the view is among them.
    pub stops: Vec<String>,
    pub position: f64,
    pub is_morphing: bool,
    pub is_touring: bool,
    /// Pictures have a grid only where it is one of decoded pictures.
    pub has_grid: bool,
    pub offers_zoom: bool,
    /// Those on offer, and the one in use. A layer that is shown as it is has none.
    pub projections: Vec<Choice>,
    pub projection: Projection,
    /// The units on the axes, counted from 1, when they are the user's to choose.
    pub axis_units: Vec<usize>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ComputationControls {
    pub steps: Vec<String>,
    pub is_playing: bool,
    /// For the table's rows and for its columns: the first and the last unit of each window, counted from 1.
    pub windows: [Vec<[usize; 2]>; 2],
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LandscapeControls {
    /// Whether the network has only two parameters, so that there is nothing to choose.
    pub is_whole: bool,
    pub axes: Option<[ChosenWeight; 2]>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct ChosenWeight {
    #[ts(type = "Extract<Target, { kind: 'weight' }>")]
    pub target: Target,
    pub name: String,
    /// Whether its unit is on, if it is a hidden one.
    pub on: Option<bool>,
    /// The names of the layers, of this one's units, and of what leads into a unit: the bias, then the inputs.
    pub levels: Vec<String>,
    pub units: Vec<String>,
    pub inputs: Vec<String>,
}

impl App {
    pub(super) fn computation_controls(&self) -> ComputationControls {
        let network = &self.workspace.lab.run().state.network;
        let (rows, columns) = PassStep::shown(network, &self.workspace.view).levels(network);
        let windows = |level: Option<usize>| {
            let units = level.map_or(0, |level| network.sizes()[level]);
            (1..=units).step_by(pass::WINDOW).map(|first| [first, pass::window(units, first).end]).collect()
        };
        ComputationControls {
            steps: PassStep::all(network).into_iter().map(|step| step.name(network)).collect(),
            is_playing: matches!(self.animation, Some(Animation::Computation(_))),
            windows: [Some(rows), columns].map(windows),
        }
    }

    pub(super) fn hidden_controls(&self) -> HiddenControls {
        let (network, view) = (&self.workspace.lab.run().state.network, &self.workspace.view);
        let ((width, lens), data) = (self.shown_layer(), self.workspace.data());
        let projected = width > lens.dimensions;
        let chosen = if projected && view.projection == Projection::Units { lens.dimensions } else { 0 };
        let is_offered = |&&projection: &&Projection| {
            let stop = view.position_in(network).round() as usize;
            projected
                && View { projection, ..view.clone() }.lens(network, self.workspace.data(), stop).projection
                    == projection
        };
        HiddenControls {
            stops: (0..=last_stop(network)).map(|stop| words::site(network, site_of(stop))).collect(),
            position: view.position_in(network),
            is_morphing: matches!(self.animation, Some(Animation::Morph(_))),
            is_touring: matches!(self.animation, Some(Animation::Tour)),
            has_grid: !data.has_pictures() || (data.is_rebuilt() && width <= 2),
            offers_zoom: !view.solid && (data.has_pictures() || view.zoom > 1.0),
            projections: Projection::ALL
                .iter()
                .filter(is_offered)
                .map(|&one| Projection::CHOICES[one as usize])
                .collect(),
            projection: lens.projection,
            axis_units: lens.units[..chosen].iter().map(|unit| unit + 1).collect(),
        }
    }
}

impl LandscapeControls {
    pub fn new(view: &View, snapshot: &Snapshot) -> Self {
        let is_whole = snapshot.network().parameters.len() == 2;
        let axes = view.loss_axes(snapshot).filter(|_| view.tab == Tab::Landscape && !is_whole);
        let chosen = |[across, up]: [Target; 2]| {
            Some([ChosenWeight::new(across, snapshot)?, ChosenWeight::new(up, snapshot)?])
        };
        Self { is_whole, axes: axes.and_then(chosen) }
    }
}

impl ChosenWeight {
    pub fn new(target: Target, snapshot: &Snapshot) -> Option<Self> {
        let Target::Weight { level, unit, input } = target else { return None };
        let (network, data, sizes) = (snapshot.network(), &snapshot.data, snapshot.network().sizes());
        let names = |level: usize| {
            (0..sizes[level]).map(move |unit| words::unit(network, data, Site::after(level), unit))
        };
        Some(Self {
            target,
            name: words::weight(network, data, level, unit, input),
            on: (level <= network.depth()).then(|| !network.layers[level - 1].off.contains(&unit)),
            levels: (1..sizes.len()).map(|level| words::level(network, level)).collect(),
            units: names(level).collect(),
            inputs: ["bias".into()]
                .into_iter()
                .chain(names(level - 1).map(|name| format!("from {name}")))
                .collect(),
        })
    }
}

pub fn origin(data: &Data) -> Option<String> {
    let model = data.source.model.as_ref()?;
    let weights = match model.last_epoch() {
        0 => format!("Epoch 0 is {}.", model.name),
        last => format!("Epochs 0 to {} are your checkpoints.", words::count(last)),
    };
    let has_test = data.train < data.count();
    Some(
        weights
            + if has_test {
                " The lab has chosen its own test rows, which your model may have seen in training."
            } else {
                ""
            },
    )
}
