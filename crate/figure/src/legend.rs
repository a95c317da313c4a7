//! The legend: what a picture's marks mean. Panels only list their entries, so that several can share one.

use crate::colour::Theme;
use crate::geometry::{Point, Rect, Size};
use crate::plot::NORMAL;
use crate::scene::{Entry, Font, Pen, Scene};

pub const ROW: f32 = 18.0;
const BAR: f32 = 64.0;
const GAP: f32 = 18.0;
const SMALLEST: f32 = 7.0;

/// A legend by itself.
pub fn draw(theme: &Theme, [width, height]: Size, entries: &[Entry]) -> Scene {
    let mut scene = Scene::new([width, height]);
    fill(&mut scene, theme, Rect::of([width, height]), entries);
    let names: Vec<&str> = entries.iter().map(Entry::name).collect();
    scene.description = format!("Legend: {}.", names.join("; "));
    scene
}

/// The height to keep free for entries that are about `length` long, before they are known.
pub fn height_for(length: f32, width: f32) -> f32 {
    (length / width).ceil() * ROW
}

/// Centres the entries in `rect`, in the largest type at which they all fit.
pub fn fill(scene: &mut Scene, theme: &Theme, rect: Rect, entries: &[Entry]) {
    let mut font = Font::new(NORMAL, theme.muted);
    while font.size > SMALLEST
        && rows(entries, font, rect.width).len() as f32 * (font.size + 3.0) > rect.height
    {
        font.size -= 1.0;
    }
    let rows = rows(entries, font, rect.width);
    let pitch = ROW.min(rect.height / rows.len() as f32);
    for (index, row) in rows.iter().enumerate() {
        let mut x = rect.centre()[0] - length(row, font).min(rect.width) / 2.0;
        let y = rect.centre()[1] + (index as f32 + 0.5 - rows.len() as f32 / 2.0) * pitch;
        for entry in *row {
            draw_entry(scene, theme, [x, y], entry, font, rect.right() - x);
            x += width(entry, font) + GAP;
        }
    }
}

fn rows(mut entries: &[Entry], font: Font, room: f32) -> Vec<&[Entry]> {
    let mut rows = vec![];
    while !entries.is_empty() {
        let count = (2..=entries.len()).take_while(|&count| length(&entries[..count], font) <= room).last();
        rows.extend(entries.split_off(..count.unwrap_or(1)));
    }
    rows
}

fn length(entries: &[Entry], font: Font) -> f32 {
    entries.iter().map(|entry| width(entry, font) + GAP).sum::<f32>() - GAP
}

fn width(entry: &Entry, font: Font) -> f32 {
    font.width(entry.name())
        + match entry {
            Entry::Bar(_, _, [low, high]) => font.width(low) + font.width(high) + BAR + 16.0,
            Entry::Marker(..) | Entry::Line(..) => 17.0,
            Entry::Note(_) => 0.0,
        }
}

fn draw_entry(scene: &mut Scene, theme: &Theme, [x, y]: Point, entry: &Entry, font: Font, room: f32) {
    match entry {
        Entry::Bar(ramps, name, [low, high]) => {
            let room = (room - font.width(low) - font.width(high) - BAR - 15.0).max(0.0);
            let name = font.fit(name, room);
            let bar = Rect::new(x + font.width(&name) + font.width(low) + 12.0, y - 5.0, BAR, 10.0);
            scene.text([bar.x - font.width(low) - 12.0, y], name, font.right());
            scene.text([bar.x - 4.0, y], low, font.right());
            for (index, ramp) in ramps.iter().enumerate() {
                let height = bar.height / ramps.len() as f32;
                let stripe = Rect { y: bar.y + index as f32 * height, height, ..bar };
                scene.image(stripe, 64, ramp.paint((0..64u8).map(f32::from), [0.0, 63.0]), true);
            }
            scene.rect(bar, Pen::line(theme.rule, 1.0));
            scene.text([bar.right() + 4.0, y], high, font);
        }
        Entry::Note(text) => scene.text([x, y], font.fit(text, room + 1.0), font),
        Entry::Marker(shape, pen, name) => {
            scene.markers([[x + 7.0, y]], shape, 4.0, *pen);
            scene.text([x + 17.0, y], font.fit(name, room - 16.0), font);
        }
        Entry::Line(pen, name) => {
            scene.line([[x, y], [x + 13.0, y]], Pen { dash: pen.dash.min(4.0), ..*pen });
            scene.text([x + 17.0, y], font.fit(name, room - 16.0), font);
        }
    }
}
