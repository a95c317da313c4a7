//! What the page's controls should read, worked out from the app's state.

mod data;
mod network;
mod ui_options;

pub use ui_options::UiOptions;

use crate::brush::Ring;
use crate::compare::CompareControls;
use crate::dialog::DialogControls;
use crate::lessons::{EditorControls, GoalControls, LessonControls};
use crate::looking::Preferences;
use crate::notices::Notices;
use crate::{App, Effect};
use data::DataControls;
use network::{ChosenWeight, ComputationControls, HiddenControls, LandscapeControls};
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::lab::Diagnosis;
use unspiral_core::settings::{FIELDS, Settings};
use unspiral_document::link::{self, embed::Embed};
use unspiral_figure::draw_input::RunHistory;
use unspiral_figure::view::{Card, Tab, View};
use unspiral_figure::words;

/// What changes from frame to frame.
#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Transport {
    pub epoch: u32,
    /// Goes up whenever the run is changed.
    pub revision: u32,
    /// The epoch that the lab is heading for at full speed, if it is.
    pub seeking: Option<u32>,
    /// The scrubber's last epoch.
    pub end: u32,
    pub running: bool,
    pub diagnosis: Option<Diagnosis>,
    /// The chosen weight's value.
    pub weight: Option<f32>,
    pub race_epoch: u32,
    /// Whether the pointer is on something that can be clicked.
    pub pointing: bool,
    pub ring: Option<Ring>,
    pub goal: Option<GoalControls>,
}

/// What changes only when the user acts, or the run passes one of their changes.
#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    /// Whether the lab has taken the place of the loading page.
    pub is_shown: bool,
    /// Differs for each experiment that is opened. What was being typed for another is dropped.
    pub identity: u32,
    pub preferences: Preferences,
    pub embed: Option<Embed>,
    /// The views inside the network that an embedded lab shows together, in place of the list to choose one from.
    pub views_alone: Vec<Tab>,
    pub is_linkable: bool,
    pub lesson: Option<LessonControls>,
    pub editor: Option<EditorControls>,
    pub compare: Option<CompareControls>,
    pub card: Card,
    pub settings: Settings,
    /// The keys of the settings that do not apply to this data.
    pub unused: Vec<&'static str>,
    /// One line on the network, and one on its training.
    pub summary: String,
    pub training: String,
    /// Where the weights come from, if that is a model of the user's.
    pub origin: Option<String>,
    pub data: DataControls,
    pub retrain: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub view: View,
    pub hidden: HiddenControls,
    pub computation: ComputationControls,
    pub landscape: LandscapeControls,
    pub weight: Option<ChosenWeight>,
}

/// What the page was last told.
#[derive(Default)]
pub struct Published {
    controls: Option<Controls>,
    transport: Option<Transport>,
    notices: Option<Notices>,
    dialog: Option<Option<DialogControls>>,
}

impl Published {
    /// After a refusal, the control that the user has moved must go back.
    pub fn forget_controls(&mut self) {
        self.controls = None;
    }
}

/// Gives `now` if it is news.
fn news<T: Clone + PartialEq>(known: &mut Option<T>, now: T) -> Option<T> {
    (known.as_ref() != Some(&now)).then(|| known.insert(now).clone())
}

impl App {
    /// Tells the page what has changed, ahead of the other effects.
    pub(crate) fn publish(&mut self) {
        if self.schedule.is_quiet {
            return;
        }
        self.messages.expire(self.platform.now());
        let (controls, transport, notices, dialog) =
            (self.controls(), self.transport(), self.notices(), self.dialog_controls());
        let known = &mut self.published;
        let changes = [
            news(&mut known.controls, controls).map(|controls| Effect::Controls(controls.into())),
            news(&mut known.transport, transport).map(Effect::Transport),
            news(&mut known.notices, notices).map(Effect::Notices),
            news(&mut known.dialog, dialog).map(Effect::Dialog),
        ];
        self.effects.splice(..0, changes.into_iter().flatten());
    }

    fn transport(&self) -> Transport {
        let lab = &self.workspace.lab;
        Transport {
            epoch: lab.epoch(),
            revision: lab.revision,
            seeking: lab.seeking(),
            end: RunHistory::end_of(lab.run()).max(lab.destination()),
            running: lab.is_running(),
            // A lesson sets failures up on purpose, and has its own words for them.
            diagnosis: (lab.seeking().is_none() && !self.lessons.is_open())
                .then(|| lab.diagnosis())
                .flatten(),
            weight: self.focus().part.and_then(|weight| self.weight(weight)),
            race_epoch: self.workspace.comparison.options.race_epoch,
            pointing: self.pointer.hover.is_some(),
            ring: self.ring(),
            goal: self.goal_controls(),
        }
    }

    fn controls(&mut self) -> Controls {
        let is_shown = self.navigation.is_shown(self.platform.now());
        let (workspace, lab) = (&self.workspace, &self.workspace.lab);
        let (snapshot, settings) = (lab.snapshot(), lab.settings());
        let network = snapshot.network();
        Controls {
            is_shown,
            identity: workspace.identity,
            preferences: self.preferences.clone(),
            embed: self.navigation.embed.clone(),
            views_alone: self
                .navigation
                .embed
                .iter()
                .filter(|embed| embed.tab().is_some())
                .flat_map(Embed::tabs)
                .collect(),
            is_linkable: link::check(&lab.recipe()).is_ok(),
            lesson: self.lessons.controls(),
            editor: self.editor_controls(),
            compare: self.compare_controls(),
            card: workspace.card,
            unused: FIELDS.iter().map(|field| field.key).filter(|key| !lab.uses(key)).collect(),
            summary: format!(
                "{} · {}",
                words::counted(network.parameters.len(), "parameter"),
                words::architecture(&network.sizes())
            ),
            training: words::training(&settings.training),
            origin: network::origin(&snapshot.data),
            data: DataControls::new(workspace),
            retrain: lab.retrain,
            can_undo: lab.can_undo(),
            can_redo: lab.can_redo(),
            view: workspace.view.clone(),
            hidden: self.hidden_controls(),
            computation: self.computation_controls(),
            landscape: LandscapeControls::new(&workspace.view, &snapshot),
            weight: self.focus().part.and_then(|weight| ChosenWeight::new(weight, &snapshot)),
            settings,
        }
    }
}
