//! Places and rectangles on a picture, in CSS pixels with y pointing down.

use serde::Serialize;
use ts_rs::TS;
pub use unspiral_core::data::extent;

pub type Point = [f32; 2];
/// A place in a box from −1 to 1 on each axis.
pub type Spot = [f32; 3];

/// Width and height.
pub type Size = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width: width.max(1.0), height: height.max(1.0) }
    }

    pub fn of([width, height]: Size) -> Self {
        Self::new(0.0, 0.0, width, height)
    }

    pub fn around([x, y]: Point, width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        self.at([0.5, 0.5])
    }

    /// The point at the given shares of the width and height.
    pub fn at(self, [across, down]: [f32; 2]) -> Point {
        [self.x + across * self.width, self.y + down * self.height]
    }

    /// Less the margins at the left, top, right and bottom.
    pub fn inset(self, [left, top, right, bottom]: [f32; 4]) -> Self {
        Self::new(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)
    }

    pub fn grown(self, by: f32) -> Self {
        self.inset([-by; 4])
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        (self.x..=self.right()).contains(&x) && (self.y..=self.bottom()).contains(&y)
    }

    pub fn corners(self) -> [Point; 4] {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|share| self.at(share))
    }
}

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub fn distance_to_segment(point: Point, [from, to]: [Point; 2]) -> f32 {
    let along = [to[0] - from[0], to[1] - from[1]];
    let share = ((point[0] - from[0]) * along[0] + (point[1] - from[1]) * along[1])
        / distance(from, to).powi(2).max(f32::MIN_POSITIVE);
    distance(point, mix(from, to, share.clamp(0.0, 1.0)))
}

/// The point `share` of the way from `from` to `to`.
pub fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The item at the least distance, if that is within `reach`.
pub fn nearest<T>(items: impl Iterator<Item = (T, f32)>, reach: f32) -> Option<T> {
    items.filter(|(_, distance)| *distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
