//! The controls that change how the lab is looked at, and the preferences that outlast a visit.

use crate::{App, Effect, System};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::analysis::projection::{Lens, Projection};
use unspiral_core::data::Plane;
use unspiral_core::run::pace::Speed;
use unspiral_core::settings::MAX_LAYERS;
use unspiral_core::support::options::{self, Range};
use unspiral_figure::colour::ThemeName;
use unspiral_figure::focus::{Focus, Target};
use unspiral_figure::view::{Card, Tab};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LookAction {
    Set(#[ts(type = "Partial<Record<keyof View, unknown>>")] Value),
    Prefer(#[ts(type = "Partial<Record<keyof Preferences, unknown>>")] Value),
    Tab(Tab),
    /// Chooses the one that a phone shows.
    Card(Card),
    /// Moves the hidden plot. A drag that comes near to a stop lands on it.
    MoveTo {
        position: f64,
        dragged: bool,
    },
    PlayOrStopMorph,
    PlayOrStopComputation,
    PlayOrStopTour,
    /// The tour starts at once.
    Project(Projection),
    Choose(Target),
    /// Puts a weight on an axis of the landscape.
    LossAxis {
        axis: usize,
        target: Target,
    },
    /// Puts a feature on an axis of the slice.
    Axis {
        axis: usize,
        column: usize,
    },
    Hold {
        column: usize,
        value: f64,
    },
    FoldLayers(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Preferences {
    /// None follows the system's theme.
    pub theme: Option<ThemeName>,
    pub presenter: bool,
    pub speed: Speed,
    pub explain: bool,
    pub shortcuts: bool,
    /// The ids of the course's lessons that have been finished.
    pub done: Vec<String>,
}

const RANGES: &[(&str, Range)] = &[
    ("theme", Range::Optional { of: &Range::Choice { of: ThemeName::CHOICES } }),
    ("presenter", Range::Flag),
    ("speed", Range::Choice { of: Speed::CHOICES }),
    ("explain", Range::Flag),
    ("shortcuts", Range::Flag),
    ("done", Range::List { of: &Range::Text, min: 0, max: 1000 }),
];

const SNAP: f64 = 0.05;

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: None,
            presenter: false,
            speed: Speed::Watch,
            explain: false,
            shortcuts: true,
            done: vec![],
        }
    }
}

impl App {
    pub(crate) fn look(&mut self, action: LookAction) -> Result<()> {
        let (snapshot, view) = (self.workspace.lab.snapshot(), &mut self.workspace.view);
        match action {
            LookAction::Set(changes) => self.set_view(&changes)?,
            LookAction::Prefer(changes) => self.remember(&changes)?,
            LookAction::Tab(tab) => {
                // The Regions tab brings the folds with it, and takes them away again.
                let is_wanted = view.regions && !self.workspace.folds_lent;
                self.workspace.folds_lent = tab == Tab::Regions && !is_wanted;
                (view.tab, view.regions, self.animation) = (tab, is_wanted || tab == Tab::Regions, None);
                // These two need more room than there is under the plots.
                view.enlarged = matches!(tab, Tab::Computation | Tab::Landscape)
                    .then_some(Card::Network)
                    .or(view.enlarged);
            }
            LookAction::Card(card) => self.workspace.card = card,
            LookAction::MoveTo { position, dragged } => {
                let snaps = dragged && (position - position.round()).abs() < SNAP;
                view.move_to(if snaps { position.round() } else { position }, snapshot.network());
                self.animation = None;
            }
            LookAction::PlayOrStopMorph => self.play_or_stop_morph(),
            LookAction::PlayOrStopComputation => self.play_or_stop_computation(),
            LookAction::PlayOrStopTour => self.play_or_stop_tour(),
            LookAction::Project(projection) => {
                (view.projection, self.animation) = (projection, None);
                if projection == Projection::Tour && !self.system.reduced_motion {
                    self.play_or_stop_tour();
                }
            }
            LookAction::Choose(target) => view.choose(Some(target)),
            LookAction::LossAxis { axis, target } => {
                if let (Some(axes), Some(_)) = (view.loss_axes(&snapshot), target.numbers()) {
                    [view.across, view.up] = with_axis(axes, axis.min(1), target)
                        .map(|weight| weight.numbers().unwrap_or_default());
                }
            }
            LookAction::Axis { axis, column } => {
                let feature = snapshot.data.features.partition_point(|feature| feature.column < column);
                view.axes =
                    Some(with_axis(Plane::new(&snapshot.data, view.slice()).axes, axis.min(1), feature));
            }
            LookAction::Hold { column, value } => {
                view.held.resize(snapshot.data.table.columns.len(), None);
                view.held.get_mut(column).into_iter().for_each(|held| *held = Some(value));
            }
            LookAction::FoldLayers(count) => {
                // At its end the slider means every layer, however many are added.
                view.fold_layers = if count < snapshot.network().depth() { count.max(1) } else { MAX_LAYERS };
                view.regions = true;
            }
        }
        Ok(())
    }

    pub(crate) fn set_view(&mut self, changes: &Value) -> Result<()> {
        self.workspace.view = self.workspace.view.with(changes)?;
        self.workspace.folds_lent &= changes.get("regions").is_none();
        self.animation.take_if(|_| changes.get("position").or(changes.get("step")).is_some());
        self.schedule.changed(self.platform.now());
        Ok(())
    }

    pub(crate) fn set_axis_unit(&mut self, axis: usize, unit: usize) {
        self.workspace.view.units = with_axis(self.shown_layer().1.units.map(|unit| unit + 1), axis, unit);
    }

    /// The width of the layer in the hidden plot, and how it is projected.
    pub(crate) fn shown_layer(&self) -> (usize, Lens) {
        let (network, view) = (&self.workspace.lab.run().state.network, &self.workspace.view);
        let lens = view.lens(network, self.workspace.data(), view.position_in(network).round() as usize);
        (network.sizes()[lens.site.level], lens)
    }

    pub(crate) fn focus(&self) -> Focus {
        let focus = Focus::new(&self.workspace.view, self.pointer.hover, &self.workspace.lab.snapshot());
        let drawing = self.is_pad_open().then(|| self.workspace.pad.strokes.clone());
        Focus { stretch: self.pointer.stretch.clone(), drawing, ..focus }
    }

    /// Preferences that cannot be read are not worth a message.
    pub(crate) fn recall(&mut self, stored: &str) {
        _ = self.prefer(&serde_json::from_str(stored).unwrap_or_default());
    }

    pub(crate) fn adapt(&mut self, system: System) {
        if std::mem::replace(&mut self.system, system).dark != system.dark {
            self.apply_theme();
        }
    }

    pub(crate) fn remember(&mut self, changes: &Value) -> Result<()> {
        self.prefer(changes)?;
        self.effects.push(Effect::Remember(options::to_value(&self.preferences).to_string()));
        Ok(())
    }

    fn prefer(&mut self, changes: &Value) -> Result<()> {
        self.preferences = options::merge(&self.preferences, changes, "preference", options::listed(RANGES))?;
        if changes.get("theme").is_some() {
            self.apply_theme();
        }
        Ok(())
    }

    fn apply_theme(&mut self) {
        let system = if self.system.dark { ThemeName::Dark } else { ThemeName::Light };
        self.workspace.view.theme = self.preferences.theme.unwrap_or(system);
        self.schedule.changed(self.platform.now());
    }
}

/// Choosing what is on another axis swaps the two.
fn with_axis<T: Copy + PartialEq, const N: usize>(axes: [T; N], axis: usize, chosen: T) -> [T; N] {
    std::array::from_fn(|at| match axes[at] {
        _ if at == axis => chosen,
        other if other == chosen => axes[axis],
        other => other,
    })
}
