//! The key of a plot: beside it where the panel is wide, and above it where it is not.

use crate::colour::{Ramp, Theme};
use crate::geometry::{Point, Rect, Size};
use crate::plot::{BELOW, LEFT, SMALL};
use crate::scene::{Font, Pen, Scene};

const SIDE: f32 = 104.0;
const ROW: f32 = 17.0;
const BAR: f32 = 84.0;

pub enum Entry {
    Marker(&'static str, Pen, String),
    Line(Pen, String),
    /// A colour bar, its title, and the labels of its ends.
    Bar(Ramp, String, [String; 2]),
    Note(String),
}

/// Where a square plot and its key go in a panel.
pub struct Layout {
    pub square: Rect,
    key: Rect,
    beside: bool,
}

impl Layout {
    pub fn new([width, height]: Size) -> Self {
        let side_if_beside = (width - LEFT - SIDE).min(height - BELOW - 6.0);
        let side_if_above = (width - LEFT - 14.0).min(height - BELOW - 2.0 * ROW - 6.0);
        let beside = side_if_beside >= side_if_above;
        let side = side_if_beside.max(side_if_above).floor().max(40.0);
        if beside {
            let left = (LEFT + (width - LEFT - SIDE - side) / 2.0).floor();
            let square = Rect::new(left, 6.0, side, side);
            Self {
                square,
                key: Rect::new(square.right() + 12.0, 6.0, width - square.right() - 13.0, side),
                beside,
            }
        } else {
            let square =
                Rect::new((LEFT + (width - LEFT - 14.0 - side) / 2.0).floor(), 2.0 * ROW + 6.0, side, side);
            let left = if side < 380.0 { 4.0 } else { square.x };
            Self { square, key: Rect::new(left, 0.0, width - left - 4.0, 2.0 * ROW), beside }
        }
    }

    pub fn draw_key(&self, scene: &mut Scene, theme: &Theme, entries: &[Entry]) {
        if self.beside {
            column(scene, theme, self.key, entries)
        } else {
            rows(scene, theme, self.key, entries)
        }
    }
}

fn column(scene: &mut Scene, theme: &Theme, rect: Rect, entries: &[Entry]) {
    let font = Font::new(SMALL, theme.muted);
    let mut y = rect.y + 7.0;
    // Many classes get a line each at most, and half a line if their names are short.
    let markers = entries.iter().filter(|entry| matches!(entry, Entry::Marker(..))).count();
    let is_short =
        |entry: &Entry| matches!(entry, Entry::Marker(_, _, text) if markers > 6 && font.width(text) < 24.0);
    let mut x = rect.x;
    for (index, entry) in entries.iter().enumerate() {
        let lines = if let Entry::Note(text) = entry { font.wrap(text, rect.width).len() } else { 1 };
        if y + lines as f32 * 15.0 > rect.bottom() + BELOW - 4.0 {
            continue;
        }
        y += match entry {
            Entry::Marker(_, _, text) if markers > 6 => {
                swatch(scene, [x + 6.0, y], entry);
                scene.text([x + 18.0, y], font.fit(text, rect.width - 18.0), font);
                let pairs = x == rect.x && is_short(entry) && entries.get(index + 1).is_some_and(is_short);
                x = if pairs { rect.x + 46.0 } else { rect.x };
                if pairs { 0.0 } else { 15.0 }
            }
            Entry::Bar(ramp, title, [low, high]) => {
                let used = scene.paragraph([rect.x, y + 8.0], title, font, rect.width);
                let bar = Rect::new(rect.x, y + used + 4.0, 12.0, BAR);
                scene.image(bar, 1, ramp.paint((0..64).map(|step| step as f32), [63.0, 0.0]), true);
                scene.rect(bar, Pen::line(theme.rule, 1.0));
                scene.text([bar.right() + 5.0, bar.y + 5.0], high, font);
                scene.text([bar.right() + 5.0, bar.bottom() - 5.0], low, font);
                used + BAR + 20.0
            }
            Entry::Note(text) => scene.paragraph([rect.x, y + 8.0], text, font, rect.width) + 11.0,
            Entry::Marker(_, _, text) | Entry::Line(_, text) => {
                swatch(scene, [rect.x + 6.0, y], entry);
                scene.paragraph([rect.x + 18.0, y], text, font, rect.width - 18.0) + 3.0
            }
        };
    }
}

/// Lays entries out left to right, in as many rows as `rect` has room for.
pub fn rows(scene: &mut Scene, theme: &Theme, rect: Rect, entries: &[Entry]) {
    let font = Font::new(SMALL, theme.muted);
    let [mut x, mut y] = [rect.x, rect.y + ROW / 2.0];
    for entry in entries {
        let width = match entry {
            Entry::Bar(_, title, [low, high]) => {
                font.width(title) + font.width(low) + font.width(high) + BAR + 16.0
            }
            Entry::Note(text) => font.width(text),
            Entry::Marker(_, _, text) | Entry::Line(_, text) => 16.0 + font.width(text),
        };
        if x > rect.x && x + width > rect.right() {
            [x, y] = [rect.x, y + ROW];
        }
        if y > rect.bottom() {
            break;
        }
        match entry {
            Entry::Bar(ramp, title, [low, high]) => {
                let bar = Rect::new(x + font.width(title) + font.width(low) + 12.0, y - 5.0, BAR, 10.0);
                scene.text([x, y], title, font);
                scene.text([bar.x - 4.0, y], low, font.right());
                scene.image(bar, 64, ramp.paint((0..64).map(|step| step as f32), [0.0, 63.0]), true);
                scene.rect(bar, Pen::line(theme.rule, 1.0));
                scene.text([bar.right() + 4.0, y], high, font);
            }
            Entry::Note(text) => scene.text([x, y], font.fit(text, rect.width), font),
            Entry::Marker(_, _, text) | Entry::Line(_, text) => {
                swatch(scene, [x + 6.0, y], entry);
                scene.text([x + 16.0, y], font.fit(text, rect.width - 16.0), font);
            }
        }
        x += width + 10.0;
    }
}

fn swatch(scene: &mut Scene, [x, y]: Point, entry: &Entry) {
    match *entry {
        Entry::Marker(shape, pen, _) => scene.markers([[x, y]], shape, 4.0, pen),
        Entry::Line(pen, _) => {
            scene.line([[x - 6.0, y], [x + 7.0, y]], Pen { dash: pen.dash.min(4.0), ..pen })
        }
        Entry::Bar(..) | Entry::Note(_) => {}
    }
}
