//! Everything that a picture is a function of, apart from its size.

use crate::colour::Theme;
use crate::focus::Focus;
use crate::prose::Piece;
use crate::view::View;
use std::rc::Rc;
use unspiral_core::analysis::projection::Lens;
use unspiral_core::data::{Data, Plane};
use unspiral_core::lab::Lab;
use unspiral_core::nn::network::Network;
use unspiral_core::run::snapshot::{Anchor, Snapshot};
use unspiral_core::run::timeline::{CurvePoint, Event, Run, Timeline};
use unspiral_core::settings::Training;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Quick enough for every frame.
    Draft,
    /// For each of an animation's many frames.
    Film,
    Final,
}

impl Quality {
    /// The side of the lattice on which the boundary is sampled: as fine as the network's cost allows.
    pub fn lattice_side(self, network: &Network) -> usize {
        let (work, least, most) = match self {
            Self::Draft => (8e6, 28, 128),
            Self::Film => (4e8, 96, 224),
            Self::Final => (3e9, 192, 512),
        };
        ((work / network.cost() as f64).sqrt() as usize).clamp(least, most)
    }
}

/// What a picture is for, which decides what stands around its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// With the handles and borders that belong to the page's controls.
    Screen,
    Captioned,
    Uncaptioned,
    /// With no text at all.
    Bare,
}

/// The least and the greatest coordinate on each of a picture's axes.
pub type Extents = [[f64; 2]; 3];

/// What the timeline shows of a run.
pub struct RunHistory {
    pub curve: Vec<CurvePoint>,
    /// The training settings at epoch 0.
    pub first_training: Training,
    pub seed: u32,
    pub events: Vec<Event>,
    pub anchors: Vec<Rc<Anchor>>,
    /// The epoch at the right end of the axis.
    pub end: u32,
    pub diverged_after: Option<u32>,
}

impl RunHistory {
    pub fn new(run: &Run) -> Self {
        Self {
            curve: run.curve.clone(),
            first_training: run.settings.training,
            seed: run.settings.seed,
            events: run.events.clone(),
            anchors: run.anchors.clone(),
            end: Self::end_of(run),
            diverged_after: run.last_finite,
        }
    }

    pub fn end_of(run: &Run) -> u32 {
        run.last_finite.map_or(run.frontier().max(run.settings.stop_at).max(10), |last| last.max(1))
    }
}

#[derive(Clone)]
pub struct DrawInput {
    pub snapshot: Rc<Snapshot>,
    pub history: Rc<RunHistory>,
    pub view: View,
    pub focus: Focus,
    pub quality: Quality,
    pub style: Style,
    pub theme: Rc<Theme>,
    /// What the axes of these pictures must hold, if not just their own points.
    pub fixed_axes: Rc<[(Lens, Extents)]>,
    /// The text of the lesson step shown, with its figures still to be filled in.
    pub prose: Rc<[Piece]>,
    /// The lab as that step set it up, which is what its text is about.
    pub set_up: Option<Rc<DrawInput>>,
}

impl DrawInput {
    /// A timeline as it was when it first reached its epoch, on an axis that ends at `end`.
    pub fn replayed(timeline: &Timeline, end: u32, view: &View, quality: Quality) -> Self {
        let (mut history, epoch) = (RunHistory { end, ..RunHistory::new(timeline.run()) }, timeline.epoch());
        history.curve.retain(|point| point.epoch <= epoch);
        history.events.retain(|event| event.epoch <= epoch);
        history.anchors.retain(|anchor| anchor.epoch <= epoch);
        history.diverged_after.take_if(|last| *last > epoch);
        Self::new(timeline.snapshot(), history, view, quality)
    }

    /// A draft of the epoch shown.
    pub fn of(lab: &Lab, view: &View) -> Self {
        Self::new(lab.snapshot(), RunHistory::new(lab.run()), view, Quality::Draft)
    }

    fn new(snapshot: Rc<Snapshot>, history: RunHistory, view: &View, quality: Quality) -> Self {
        Self {
            snapshot,
            history: Rc::new(history),
            view: view.clone(),
            focus: Focus::default(),
            quality,
            style: Style::Screen,
            theme: Rc::new(view.theme.theme().clone()),
            fixed_axes: Rc::default(),
            prose: Rc::default(),
            set_up: None,
        }
    }

    pub fn network(&self) -> &Network {
        self.snapshot.network()
    }

    /// The points that are drawn. Of large data, that is a sample.
    pub fn data(&self) -> &Data {
        self.snapshot.data.drawn()
    }

    pub fn plane(&self) -> Plane {
        Plane::new(self.data(), self.view.slice())
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// The point whose computation is shown.
    pub fn followed_point(&self) -> usize {
        let chosen = || Focus::new(&self.view, None, &self.snapshot).point;
        self.focus.marked_point().or_else(chosen).unwrap_or(0)
    }
}
