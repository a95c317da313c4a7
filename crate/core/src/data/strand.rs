//! Where each point lies along its class, for data whose classes are curves with two ends.

use super::Data;
use crate::settings::Dataset;

#[derive(Clone, Debug)]
pub struct Strands {
    /// What one class's curve is called, and its two ends.
    pub noun: &'static str,
    pub ends: [&'static str; 2],
    /// For each point, from 0 at the first end to 1 at the second. NaN for a painted point.
    pub positions: Vec<f32>,
}

impl Strands {
    /// `along` runs from 0 to 1 over each class's points. A ring has no ends, so it is no strand.
    pub(super) fn of(dataset: Dataset, points: impl Iterator<Item = (usize, f64)>) -> Option<Self> {
        let (noun, ends) = match dataset {
            Dataset::Spiral => ("arm", ["centre", "tip"]),
            Dataset::Moons => ("moon", ["left", "right"]),
            _ => return None,
        };
        // The first moon is laid down from right to left.
        let position =
            |(class, along)| if dataset == Dataset::Moons && class == 0 { 1.0 - along } else { along };
        Some(Self { noun, ends, positions: points.map(|point| position(point) as f32).collect() })
    }

    /// For other points, given by their indices among these.
    pub(super) fn select(&self, points: impl Iterator<Item = usize>) -> Self {
        let position = |point| self.positions.get(point).copied().unwrap_or(f32::NAN);
        Self { positions: points.map(position).collect(), ..*self }
    }
}

impl Data {
    /// Each point's place along its strand, or nothing if there are no strands.
    pub fn positions(&self) -> &[f32] {
        self.strands.as_ref().map_or(&[], |strands| &strands.positions)
    }

    /// Whether a picture has an axis left for the position, after those that the output reads.
    pub fn can_unroll(&self, dimensions: usize) -> bool {
        self.strands.is_some() && !self.is_rebuilt() && self.classes().len() <= dimensions
    }
}
