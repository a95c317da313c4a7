//! What the page's controls should read, worked out from the lab and the view.

mod data;

use crate::draw_input::RunHistory;
use crate::focus::Target;
use crate::screen::Screen;
use crate::text_panels::step_names;
use crate::view::{View, last_stop, site_of};
use crate::words;
use data::DataControls;
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::Choice;
use unspiral_core::analysis::projection::Projection;
use unspiral_core::data::painting::Tool;
use unspiral_core::lab::Lab;
use unspiral_core::run::pace::Speed;
use unspiral_core::settings::{FIELDS, Field, Settings};
use unspiral_core::training::evaluate::Site;

/// What changes from frame to frame.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Transport {
    pub epoch: u32,
    /// The epoch that the lab is heading for at full speed, if it is.
    pub seeking: Option<u32>,
    /// The scrubber's last epoch.
    pub end: u32,
    pub running: bool,
    /// Goes up with every change of the settings, the data or the edits.
    pub revision: u32,
    pub problem: Option<String>,
    /// The chosen weight's value.
    pub weight: Option<f32>,
}

/// What changes only when the user acts, or the run passes one of their changes.
#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    pub settings: Settings,
    /// The keys of the settings that do not apply to this data.
    pub unused: Vec<&'static str>,
    pub summary: String,
    pub data: DataControls,
    pub speed: Speed,
    pub retrain: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub view: View,
    /// The names of the stops from input to output, and where the view is among them.
    pub stops: Vec<String>,
    pub position: f64,
    /// The width of the layer shown, and whether it needs a projection.
    pub width: usize,
    pub projected: bool,
    /// The units on the axes, counted from 1, when they are the user's to choose.
    pub axis_units: Vec<usize>,
    pub steps: Vec<String>,
    pub part: Option<Part>,
}

/// The chosen weight or bias.
#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Part {
    pub target: Target,
    pub name: String,
    /// Whether its unit is on, if it is a hidden one.
    pub on: Option<bool>,
    /// The names of the layers, of this one's units, and of what leads into a unit: the bias, then the inputs.
    pub levels: Vec<String>,
    pub units: Vec<String>,
    pub inputs: Vec<String>,
}

/// The options that the page offers. It never changes.
#[derive(Serialize, TS)]
pub struct UiOptions {
    pub fields: &'static [Field],
    pub speeds: &'static [Choice],
    pub projections: &'static [Choice],

    pub tools: &'static [Choice],
}

pub const UI_OPTIONS: UiOptions = UiOptions {
    fields: FIELDS,
    speeds: Speed::CHOICES,
    projections: Projection::CHOICES,

    tools: Tool::CHOICES,
};

impl Transport {
    pub fn new(lab: &Lab, screen: &Screen) -> Self {
        Self {
            epoch: lab.epoch(),
            seeking: lab.seeking(),
            end: RunHistory::end_of(lab.run()).max(lab.destination()),
            running: lab.is_running(),
            revision: lab.revision,
            problem: lab.problem(),
            weight: screen
                .focus
                .parameter(&lab.snapshot())
                .map(|index| lab.run().state.network.parameters[index]),
        }
    }
}

impl Controls {
    pub fn new(lab: &Lab, screen: &Screen) -> Self {
        let (snapshot, settings, view) = (lab.snapshot(), lab.settings(), &screen.view);
        let (network, data) = (snapshot.network(), &snapshot.data);
        let position = view.position_in(network);
        let lens = view.lens(network, position.round() as usize);
        let (sizes, chosen) = (network.sizes(), view.projection == Projection::Units);
        let projected = sizes[lens.site.level] > lens.dimensions;
        let part = screen.focus.valid_for(&snapshot).part.and_then(|target| {
            let Target::Weight { level, unit, input } = target else { return None };
            let name = words::weight(network, data, level, unit, input);
            let names = |level: usize| {
                (0..sizes[level]).map(move |unit| words::unit(network, data, Site::after(level), unit))
            };
            Some(Part {
                on: (level <= network.depth()).then(|| !network.layers[level - 1].off.contains(&unit)),
                levels: (1..sizes.len()).map(|level| words::level(network, level)).collect(),
                units: names(level).collect(),
                inputs: ["bias".into()]
                    .into_iter()
                    .chain(names(level - 1).map(|name| format!("from {name}")))
                    .collect(),
                target,
                name,
            })
        });
        Self {
            unused: FIELDS
                .iter()
                .map(|field| field.key)
                .filter(|&key| !settings.uses(key) || (key == "inputs" && !data.table.is_plane()))
                .collect(),
            summary: format!(
                "{} · {}",
                words::architecture(&sizes),
                words::counted(network.parameters.len(), "parameter")
            ),
            data: DataControls::new(lab, view),
            speed: lab.pace.speed,
            retrain: lab.retrain,
            can_undo: lab.can_undo(),
            can_redo: lab.can_redo(),
            view: view.clone(),
            stops: (0..=last_stop(network)).map(|stop| words::site(network, site_of(stop))).collect(),
            width: sizes[lens.site.level],
            axis_units: lens.units[..if projected && chosen { lens.dimensions } else { 0 }]
                .iter()
                .map(|unit| unit + 1)
                .collect(),
            steps: step_names(network),
            settings,
            position,
            projected,
            part,
        }
    }
}
