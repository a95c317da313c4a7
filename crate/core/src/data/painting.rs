//! The points that the user has painted or erased, and the brush that does it.

use super::table::{MOST_CLASSES, is_index};
use super::{Bounds, Data};
use crate::support::options::{self, Range};
use crate::support::random::{Random, Stream};
use crate::{Result, choices, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub(crate) const NEEDS_A_PLANE: &str =
    "Only data with two columns of numbers, or a curve over one, can be painted on.";

pub const MOST_DABS: usize = 5000;

/// As shares of the plot's side: the reach of the spray and the eraser, and the gap between dabs.
pub const RADIUS: f64 = 0.06;
const GAP: f64 = 0.025;
const SPRAYED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dab {
    pub place: [f64; 2],
    /// A class index, or a value in the user's units.
    pub target: f64,
    /// Its number in its class. That decides whether it is held out, so erasing others changes nothing.
    pub serial: u32,
}

/// An ellipse in which the dataset's own points are gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hole {
    /// Where it has none, it covers the rows that lack that cell.
    pub centre: [Option<f64>; 2],
    pub radii: [f64; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Painting {
    pub dabs: Vec<Dab>,
    pub holes: Vec<Hole>,
}

impl Dab {
    /// Evenly spaced dabs of each class are held out, and never its first.
    pub fn is_held_out(&self, test_share: f64) -> bool {
        let due = |count: f64| (count * test_share + 1e-9).floor();
        due(f64::from(self.serial) + 1.0) > due(f64::from(self.serial))
    }
}

impl Hole {
    pub fn covers(&self, cells: [f64; 2]) -> bool {
        let [x, y] = [0, 1].map(|axis| match self.centre[axis] {
            Some(centre) => (cells[axis] - centre) / self.radii[axis],
            None if cells[axis].is_nan() => 0.0,
            None => f64::INFINITY,
        });
        x * x + y * y <= 1.0
    }

    /// The part of it that lies on rows which lack the same cells as this one. Those are drawn at `place`.
    fn for_row(mut self, cells: [f64; 2], place: [f64; 2]) -> Self {
        for axis in (0..2).filter(|&axis| cells[axis].is_nan()) {
            let offset =
                self.centre[axis].take().map_or(0.0, |centre| (place[axis] - centre) / self.radii[axis]);
            self.radii[1 - axis] *= (1.0 - offset * offset).max(f64::EPSILON).sqrt();
        }
        self
    }
}

impl Painting {
    pub fn is_empty(&self) -> bool {
        self.dabs.is_empty() && self.holes.is_empty()
    }

    /// No place or value may lie further from zero than `furthest`.
    pub fn check(&self, classifies: bool, furthest: f64) -> Result<()> {
        ensure!(
            self.dabs.len().max(self.holes.len()) <= MOST_DABS,
            "A painting is limited to 5,000 points and 5,000 strokes of the eraser."
        );

        let numbers = self.dabs.iter().flat_map(|dab| [dab.place[0], dab.place[1], dab.target]);
        ensure!(
            numbers.into_iter().all(|number| number.abs() <= furthest)
                && self.dabs.iter().all(|dab| !classifies || is_index(dab.target, MOST_CLASSES)),
            "A painted point has an impossible place or class."
        );
        Ok(())
    }
}

choices! {
    Tool {
        Paint = "paint" "Paint",
        Spray = "spray" "Spray",
        Erase = "erase" "Erase",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Brush {
    pub tool: Tool,
    /// The class to paint. One past the last starts a new class.
    pub class: usize,
    /// For regression, where the painted value lies on the colour bar, from 0 to 1.
    pub level: f64,
    /// Where the stroke last touched.
    #[serde(skip)]
    last: Option<[f64; 2]>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { tool: Tool::Spray, class: 0, level: 1.0, last: None }
    }
}

impl Brush {
    pub fn with(&self, changes: &Value) -> Result<Self> {
        const RANGES: &[(&str, Range)] = &[
            ("tool", Range::Choice { of: Tool::CHOICES }),
            ("class", Range::whole(0, MOST_CLASSES - 1)),
            ("level", Range::number(0.0, 1.0)),
        ];
        options::merge(self, changes, "brush option", options::listed(RANGES))
    }

    /// Ends a stroke. The next one paints one class throughout, and starts at most one new class.
    pub fn lift(&mut self, data: &Data) {
        (self.last, self.class) = (None, self.class.min(data.classes().len()));
    }

    /// What it paints on this data.
    pub fn target(&self, data: &Data) -> f64 {
        let [low, high] = data.value_range;
        match data.classes().len() {
            classes @ 1.. => self.class.min(classes) as f64,
            0 => rounded(low + self.level * (high - low), high - low),
        }
    }

    /// Drags the brush along `path`, given in shares of `bounds` from its lower left corner.
    pub fn stroke(&mut self, painting: &mut Painting, data: &Data, bounds: Bounds, path: &[[f64; 2]]) {
        for &goal in path {
            // However far the pointer strays, the way back is short.
            let goal = goal.map(|share| share.clamp(-5.0, 6.0));
            let Some(mut at) = self.last else {
                self.touch(painting, data, bounds, goal);
                continue;
            };
            let length = libm::hypot(goal[0] - at[0], goal[1] - at[1]);
            let step = [0, 1].map(|axis| (goal[axis] - at[axis]) * GAP / length);
            for _ in 0..(length / GAP) as usize {
                at = [at[0] + step[0], at[1] + step[1]];
                self.touch(painting, data, bounds, at);
            }
        }
    }

    fn touch(&mut self, painting: &mut Painting, data: &Data, bounds: Bounds, at: [f64; 2]) {
        self.last = Some(at);
        let is_inside = |shares: [f64; 2]| shares.iter().all(|share| (0.0..=1.0).contains(share));
        if !is_inside(at) {
            return;
        }
        let sides = [bounds[2] - bounds[0], bounds[3] - bounds[1]];
        let place = |shares: [f64; 2]| {
            [0, 1].map(|axis| rounded(bounds[axis] + shares[axis] * sides[axis], sides[axis]))
        };
        if self.tool == Tool::Erase {
            let hole =
                Hole { centre: place(at).map(Some), radii: sides.map(|side| rounded(RADIUS * side, side)) };
            painting.dabs.retain(|dab| !hole.covers(dab.place));
            for cells in data.own_cells() {
                let place = [0, 1].map(|axis| {
                    data.features.get(axis).map_or(cells[axis], |feature| feature.filled(cells[axis]))
                });
                let own = hole.for_row(cells, place);
                if hole.covers(place)
                    && own.covers(cells)
                    && !painting.holes.iter().rev().any(|old| old.covers(cells))
                {
                    painting.holes.push(own);
                }
            }
            return;
        }
        let (target, classifies) = (self.target(data), !data.classes().is_empty());
        let mut random = Random::new(painting.dabs.len() as u32, Stream::Points);
        let (count, radius) = if self.tool == Tool::Spray { (SPRAYED, RADIUS) } else { (1, 0.0) };
        for _ in 0..count {
            let offset = super::generate::polar(
                radius * random.between(0.0, 1.0).sqrt(),
                random.between(0.0, std::f64::consts::TAU),
            );
            let shares = [0, 1].map(|axis| at[axis] + offset[axis]);
            if !is_inside(shares) {
                continue;
            }
            let shares = shares.map(|share| share.clamp(0.001, 0.999));
            // On a curve's plot, the height is the value.
            let target = if data.table.is_curve() { place(shares)[1] } else { target };
            let previous = painting.dabs.iter().rfind(|dab| !classifies || dab.target == target);
            let serial = previous.map_or(0, |dab| dab.serial.saturating_add(1));
            painting.dabs.push(Dab { place: place(shares), target, serial });
        }
    }
}

/// To about a thousandth of `span`, as a short decimal, which keeps links short.
fn rounded(value: f64, span: f64) -> f64 {
    let digits = 3 - span.log10().floor() as i32;
    format!("{}e{}", (value * 10f64.powi(digits)).round() + 0.0, -digits).parse().unwrap_or(value)
}
