//! A picture as plain data. One painter draws it on any canvas.

use crate::colour::{Colour, Ramp, Theme};
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance_to_segment};
use serde::Serialize;
use ts_rs::TS;
use unspiral_core::support::packed::as_bytes;

/// Ends one line of a path and starts the next.
pub const GAP: Point = [f32::NAN; 2];

#[derive(Serialize, TS)]
pub struct Scene {
    pub size: Size,
    pub items: Vec<Item>,
    /// What the picture shows, in words.
    pub description: String,
    #[serde(skip)]
    pub pickers: Pickers,
    /// What its marks mean. Whoever shows the scene draws these in a legend.
    #[serde(skip)]
    pub key: Vec<Entry>,
}

/// One item of a legend.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Marker(&'static str, Pen, String),
    Line(Pen, String),
    /// A colour bar with a stripe for each ramp, its name, and the labels of its ends.
    Bar(Vec<Ramp>, String, [String; 2]),
    Note(String),
}

impl Entry {
    pub fn name(&self) -> &str {
        let (Self::Marker(_, _, name) | Self::Line(_, name) | Self::Bar(_, name, _) | Self::Note(name)) =
            self;
        name
    }

    /// Each of them once, in order.
    pub fn merge(entries: impl IntoIterator<Item = Self>) -> Vec<Self> {
        entries.into_iter().fold(vec![], |mut merged, entry| {
            if !merged.contains(&entry) {
                merged.push(entry);
            }
            merged
        })
    }
}

type Picker = Box<dyn Fn(Point) -> Option<Target>>;

/// Says what lies at a place in a scene. The first to answer wins.
#[derive(Default)]
pub struct Pickers {
    pickers: Vec<Picker>,
    /// Where the data's points were drawn.
    pub points: Vec<(usize, Point)>,
}

impl Pickers {
    pub fn pick(&self, at: Point) -> Option<Target> {
        self.pickers.iter().find_map(|pick| pick(at))
    }

    pub fn points_near(&self, segment: [Point; 2], reach: f32) -> impl Iterator<Item = usize> {
        self.points
            .iter()
            .filter(move |&&(_, place)| distance_to_segment(place, segment) <= reach)
            .map(|&(point, _)| point)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Item {
    Image {
        rect: Rect,
        columns: usize,
        #[serde(serialize_with = "as_bytes")]
        #[ts(type = "Uint8Array<ArrayBuffer>")]
        pixels: Vec<[u8; 4]>,
        smooth: bool,
    },
    Path {
        #[serde(serialize_with = "as_bytes")]
        #[ts(type = "Uint8Array")]
        points: Vec<Point>,
        pen: Pen,
        closed: bool,
    },
    /// One shape at many places. `shape` is SVG path data that reaches about 1 from its origin.
    Markers {
        #[serde(serialize_with = "as_bytes")]
        #[ts(type = "Uint8Array")]
        points: Vec<Point>,
        shape: &'static str,
        radius: f32,
        pen: Pen,
    },
    Text {
        at: Point,
        text: String,
        font: Font,
    },
    /// Items that are clipped to `clip` and then moved by `offset`.
    Group {
        offset: Point,
        clip: Rect,
        items: Vec<Item>,
    },
}

impl Item {
    fn marker_count(&self) -> usize {
        match self {
            Self::Markers { points, .. } => points.len(),
            Self::Group { items, .. } => items.iter().map(Self::marker_count).sum(),
            _ => 0,
        }
    }

    fn remove_text(items: &mut Vec<Self>) {
        items.retain(|item| !matches!(item, Self::Text { .. }));
        for item in items {
            if let Self::Group { items, .. } = item {
                Self::remove_text(items);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Pen {
    pub fill: Colour,
    pub stroke: Colour,
    pub width: f32,
    /// The length of the dashes and of the gaps; 0 is a solid line.
    pub dash: f32,
}

impl Pen {
    pub fn line(stroke: Colour, width: f32) -> Self {
        Self { fill: Colour::CLEAR, stroke, width, dash: 0.0 }
    }

    pub fn solid(fill: Colour) -> Self {
        Self::line(Colour::CLEAR, 0.0).filled(fill)
    }

    pub fn filled(self, fill: Colour) -> Self {
        Self { fill, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dash: 5.0, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Text is centred vertically on its place.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Font {
    pub size: f32,
    pub colour: Colour,
    pub align: Align,
    pub bold: bool,
    /// Whether it reads upward.
    pub upright: bool,
}

impl Font {
    pub fn new(size: f32, colour: Colour) -> Self {
        Self { size, colour, align: Align::Left, bold: false, upright: false }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn upright(self) -> Self {
        Self { upright: true, ..self.centred() }
    }

    /// The room that `text` needs in the widest of the common system fonts.
    pub fn width(self, text: &str) -> f32 {
        let ems = text.chars().map(|letter| match letter {
            ' ' | '.' | ',' | ':' | '\'' | 'i' | 'l' | 'j' | '·' => 0.32,
            't' | 'f' | 'r' | '(' | ')' | '-' | '₀'..='₉' => 0.41,
            'm' | 'w' | '%' | 'M' | 'W' | '−' | '\u{2e80}'.. => 0.95,
            'A'..='Z' => 0.7,
            _ => 0.63,
        });
        ems.sum::<f32>() * self.size * if self.bold { 1.12 } else { 1.0 }
    }

    /// `text`, cut short if it needs more than `room`.
    pub fn fit(self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.into();
        }
        let ends = text.char_indices().map(|(end, _)| end);
        let end = ends.take_while(|&end| self.width(&text[..end]) + self.size <= room).last().unwrap_or(0);
        format!("{}…", text[..end].trim_end())
    }

    /// `text` broken between words into lines that fit `room`.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = vec![];
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(self.fit(word, room)),
            }
        }
        lines
    }
}

impl Scene {
    pub fn new(size: Size) -> Self {
        Self { size, items: vec![], description: String::new(), pickers: Pickers::default(), key: vec![] }
    }

    /// Painting takes a few microseconds for each.
    pub fn marker_count(&self) -> usize {
        self.items.iter().map(Item::marker_count).sum()
    }

    /// On an opaque background, for a file.
    pub fn on_paper(mut self, theme: &Theme) -> Self {
        let points = Rect::of(self.size).grown(2.0).corners().into();
        self.items.insert(0, Item::Path { points, pen: Pen::solid(theme.paper), closed: true });
        self
    }

    pub fn remove_text(&mut self) {
        Item::remove_text(&mut self.items);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.items.push(Item::Path { points: points.into(), pen, closed: false });
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.items.push(Item::Path { points: points.into(), pen, closed: true });
    }

    pub fn rect(&mut self, rect: Rect, pen: Pen) {
        self.polygon(rect.corners(), pen);
    }

    pub fn markers(&mut self, points: impl Into<Vec<Point>>, shape: &'static str, radius: f32, pen: Pen) {
        self.items.push(Item::Markers { points: points.into(), shape, radius, pen });
    }

    pub fn image(&mut self, rect: Rect, columns: usize, pixels: Vec<[u8; 4]>, smooth: bool) {
        self.items.push(Item::Image { rect, columns, pixels, smooth });
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, font: Font) {
        self.items.push(Item::Text { at, text: text.into(), font });
    }

    /// Writes wrapped text downward from `at`, and gives the height used.
    pub fn paragraph(&mut self, at: Point, text: &str, font: Font, room: f32) -> f32 {
        let (lines, spacing) = (font.wrap(text, room), font.size * 1.35);
        for (index, line) in lines.iter().enumerate() {
            self.text([at[0], at[1] + index as f32 * spacing], line, font);
        }
        lines.len() as f32 * spacing
    }

    /// Marks the start of the items that a later [`Self::clip_since`] will clip.
    pub fn mark(&self) -> usize {
        self.items.len()
    }

    pub fn clip_since(&mut self, mark: usize, clip: Rect) {
        let items = self.items.split_off(mark);
        self.items.push(Item::Group { offset: [0.0; 2], clip, items });
    }

    /// Places another scene inside this one.
    pub fn insert(&mut self, offset: Point, scene: Scene) {
        let (clip, Scene { items, pickers, key, .. }) = (Rect::of(scene.size), scene);
        self.key = Entry::merge(std::mem::take(&mut self.key).into_iter().chain(key));
        self.items.push(Item::Group { offset, clip, items });
        self.on_pick(move |[x, y]| {
            Some([x - offset[0], y - offset[1]])
                .filter(|&at| clip.contains(at))
                .and_then(|at| pickers.pick(at))
        });
    }

    /// Adds a picker that is asked before all others, for a part that lies on top of them.
    pub fn on_pick_first(&mut self, picker: impl Fn(Point) -> Option<Target> + 'static) {
        self.pickers.pickers.insert(0, Box::new(picker));
    }

    pub fn on_pick(&mut self, picker: impl Fn(Point) -> Option<Target> + 'static) {
        self.pickers.pickers.push(Box::new(picker));
    }
}
