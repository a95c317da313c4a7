//! The diagram's layout: a column for each level.

use crate::draw_input::DrawInput;
use crate::geometry::Rect;

/// A layer whose units would get less height than this is drawn as a strip.
const LEAST_PITCH: f32 = 13.0;
const STRIP: f32 = 7.0;
pub const BIAS: f32 = 6.0;

/// Where one level's units are.
#[derive(Clone, Copy)]
pub struct Column {
    pub level: usize,
    pub units: usize,
    /// Around all the units.
    pub rect: Rect,
    pub collapsed: bool,
}

impl Column {
    pub fn unit(&self, unit: usize) -> Rect {
        let pitch = self.rect.height / self.units as f32;
        let centre = self.rect.at([0.5, (unit as f32 + 0.5) / self.units as f32]);
        Rect::around(centre, self.rect.width, if self.collapsed { pitch } else { self.rect.width })
    }

    /// A bias is a tab on its unit's left side, where the edges arrive.
    pub fn bias(&self, unit: usize) -> Rect {
        let rect = self.unit(unit);
        let height = if self.collapsed { rect.height } else { (rect.height * 0.6).max(8.0) };
        Rect::around([rect.x - BIAS / 2.0 - 1.0, rect.centre()[1]], BIAS, height)
    }

    pub fn unit_at(&self, y: f32) -> usize {
        (((y - self.rect.y) / self.rect.height * self.units as f32) as usize).min(self.units - 1)
    }
}

/// The width of the diagram, in gaps between columns. Pictures of the first layer's weights get two more.
pub fn gaps(shown: &DrawInput) -> usize {
    shown.network().layers.len() + if shown.data().has_pictures() { 2 } else { 0 }
}

pub fn columns(shown: &DrawInput, area: Rect) -> Vec<Column> {
    let sizes = shown.network().sizes();
    let largest = (area.width / sizes.len() as f32 * 0.45).min((area.height / 6.0).clamp(44.0, 80.0));
    let (extra, gaps) = (gaps(shown) + 1 - sizes.len(), gaps(shown) as f32);
    let span = (area.width - largest).min(230f32.max(0.5 * area.height) * gaps);
    let column = |(level, &units): (usize, &usize)| {
        let x = area.centre()[0] + span * ((level + extra * level.min(1)) as f32 / gaps - 0.5);
        let pitch = (area.height / units as f32).min(largest + 14.0);
        let collapsed = pitch < LEAST_PITCH;
        let width = if collapsed { STRIP } else { (pitch - 2.0 - pitch * 0.05).min(largest).floor() };
        Column {
            level,
            units,
            collapsed,
            rect: Rect::around([x.round(), area.centre()[1]], width, pitch * units as f32),
        }
    };
    sizes.iter().enumerate().map(column).collect()
}
