//! The parts of a picture that can be pointed at, and which of them the user has chosen.

use crate::view::{LossPlane, View, last_stop};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::data::pen::Stroke;
use unspiral_core::run::snapshot::Snapshot;

/// Something in a picture that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Target {
    Point {
        index: usize,
    },
    /// Level 0 is the input.
    Unit {
        level: usize,
        unit: usize,
    },
    /// A weight into a unit, or with no `input`, its bias.
    Weight {
        level: usize,
        unit: usize,
        input: Option<usize>,
    },
    Epoch {
        epoch: u32,
    },
    /// One of a comparison's runs.
    Run {
        run: usize,
    },
    /// A place on the way from input to output; see [`crate::view::View::position`].
    Stop {
        stop: usize,
    },
    /// On a curve, where a unit of the first layer bends.
    Kink {
        unit: usize,
    },
    /// A place on the landscape of a network with two parameters.
    Start {
        parameters: [f32; 2],
    },
    /// A place among the values of an autoencoder's layer of one or two units.
    Code {
        level: usize,
        place: [f32; 2],
    },
    /// A step of the computation.
    Step {
        step: usize,
    },
}

impl Target {
    /// Whether it is still there. The network or the data may have changed since it was picked.
    pub fn exists(self, snapshot: &Snapshot) -> bool {
        let sizes = snapshot.network().sizes();
        let has = |level: usize, unit: usize| sizes.get(level).is_some_and(|&size| unit < size);
        match self {
            Self::Point { index } => index < snapshot.data.drawn().count(),
            Self::Unit { level, unit } => has(level, unit),
            Self::Start { .. } => snapshot.network().parameters.len() == 2,
            Self::Code { level, .. } => {
                snapshot.data.is_rebuilt() && level + 1 < sizes.len() && !has(level, 2)
            }
            Self::Kink { unit } => has(1, unit) && snapshot.data.table.is_curve(),
            Self::Weight { level, unit, input } => {
                level > 0 && has(level, unit) && has(level - 1, input.unwrap_or(0))
            }
            Self::Epoch { .. } | Self::Run { .. } | Self::Step { .. } => true,
            Self::Stop { stop } => stop <= last_stop(snapshot.network()),
        }
    }

    /// The weight that a view writes as its layer, unit and input, if the network has it.
    fn numbered([level, unit, input]: [usize; 3], snapshot: &Snapshot) -> Option<Self> {
        Some(Self::Weight { level, unit: unit.checked_sub(1)?, input: input.checked_sub(1) })
            .filter(|weight| weight.exists(snapshot))
    }

    /// The reverse. A unit stands for its bias.
    pub fn numbers(self) -> Option<[usize; 3]> {
        match self {
            Self::Unit { level, unit } if level > 0 => Some([level, unit + 1, 0]),
            Self::Weight { level, unit, input } => {
                Some([level, unit + 1, input.map_or(0, |input| input + 1)])
            }
            _ => None,
        }
    }

    /// A weight's place in the flat vector.
    pub fn parameter(self, snapshot: &Snapshot) -> Option<usize> {
        let Self::Weight { level, unit, input } = self else { return None };
        self.exists(snapshot).then(|| snapshot.network().layers[level - 1].index(unit, input))
    }
}

/// Points that are marked in every plot, because they lie together in one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stretch {
    pub points: Rc<BTreeSet<usize>>,
    /// Whether it was swept out by a drag, and so stays when the pointer leaves.
    pub is_kept: bool,
}

/// What the user is pointing at, and what they have clicked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub hover: Option<Target>,
    pub point: Option<usize>,
    /// A weight or a bias.
    pub part: Option<Target>,
    pub stretch: Stretch,
    /// What is on the pad, while that is open.
    pub drawing: Option<Rc<Vec<Stroke>>>,
}

impl Focus {
    /// Leaves out whatever is no longer there.
    pub fn new(view: &View, hover: Option<Target>, snapshot: &Snapshot) -> Self {
        Self {
            hover: hover.filter(|target| target.exists(snapshot)),
            point: view.point.map(|point| point - 1).filter(|&index| index < snapshot.data.drawn().count()),
            part: view.weight.and_then(|weight| Target::numbered(weight, snapshot)),
            stretch: Stretch::default(),
            drawing: None,
        }
    }

    /// The level and the index of the unit that is pointed at.
    pub fn unit(&self) -> Option<(usize, usize)> {
        match self.hover? {
            Target::Unit { level, unit } => Some((level, unit)),
            Target::Kink { unit } => Some((1, unit)),
            _ => None,
        }
    }

    /// The point that is marked in every view.
    pub fn marked_point(&self) -> Option<usize> {
        if let Some(Target::Point { index }) = self.hover { Some(index) } else { self.point }
    }
}

impl View {
    /// Chooses what was clicked. A unit stands for its bias, and nothing lets go of the point.
    pub fn choose(&mut self, target: Option<Target>) {
        match target {
            Some(Target::Point { index }) => self.point = Some(index + 1),
            Some(target) => self.weight = target.numbers().or(self.weight),
            None => self.point = None,
        }
    }

    /// The two parameters on the landscape's axes, or none for the plane of the run. One that is missing, or on the
    /// other axis already, gives way to the first weight or its bias. Those are all that the smallest network has.
    pub fn loss_axes(&self, snapshot: &Snapshot) -> Option<[Target; 2]> {
        let is_whole = snapshot.network().parameters.len() == 2;
        let candidates = |chosen| {
            let all = [chosen].into_iter().filter(|_| !is_whole).chain([[1, 1, 1], [1, 1, 0]]);
            all.filter_map(|weight| Target::numbered(weight, snapshot))
        };
        let across =
            candidates(self.across).next().filter(|_| is_whole || self.landscape == LossPlane::Pair)?;
        Some([across, candidates(self.up).find(|&up| up != across)?])
    }
}
