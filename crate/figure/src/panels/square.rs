//! Where a square plot goes in its panel, with its axes and the caption under it.

use crate::colour::Theme;
use crate::draw_input::Style;
use crate::geometry::{Point, Rect, Size};
use crate::plot::{BELOW, LEFT, NORMAL};
use crate::scene::{Font, Scene};

/// Room for the names of the principal components.
const ABOVE: f32 = 11.0;
const RIGHT: f32 = 14.0;
/// On a phone or in an article's column, the plot needs the room more than its axes do.
const NARROW: f32 = 380.0;
const NARROW_MARGINS: [f32; 2] = [42.0, 8.0];
const LINE: f32 = 16.0;
/// A panel that is smaller than this gives all its room to the points.
const LEAST_FOR_AXES: Size = [330.0, 260.0];

pub struct Square {
    pub rect: Rect,
    pub has_axes: bool,
    caption: Rect,
    lines: usize,
}

impl Square {
    pub fn new([width, height]: Size, style: Style) -> Self {
        let has_axes = style != Style::Bare && width >= LEAST_FOR_AXES[0] && height >= LEAST_FOR_AXES[1];
        let lines = match style {
            Style::Bare | Style::Uncaptioned => 0,
            _ if width < LEAST_FOR_AXES[0] => 1,
            _ if width >= 540.0 || height < 400.0 => 2,
            _ => 3,
        };
        let [left, right] = if width < NARROW { NARROW_MARGINS } else { [LEFT, RIGHT] };
        let [left, top, right, bottom] = if has_axes { [left, ABOVE, right, BELOW] } else { [2.0; 4] };
        let room = Rect::of([width, height]).inset([left, top, right, bottom + lines as f32 * LINE]);
        let side = room.width.min(room.height).floor();
        // In the middle of the panel, as far as the axis at its left allows.
        let x = ((width - side) / 2.0).max(room.x).floor();
        let rect = Rect::new(x, top, side, side);
        let caption = Rect::new(4.0, rect.bottom() + bottom, width - 8.0, lines as f32 * LINE);
        Self { rect, has_axes, caption, lines }
    }

    /// All the room above the caption, for what is no plot.
    pub fn full_width(&self) -> Rect {
        Rect::new(self.caption.x + 4.0, 4.0, self.caption.width - 8.0, self.caption.y - 8.0)
    }

    pub fn has_caption(&self) -> bool {
        self.lines > 1
    }

    /// Writes as many of the `sentences` as fit, from the first on.
    pub fn write_caption(&self, scene: &mut Scene, theme: &Theme, sentences: &[String]) {
        let (font, room) =
            (Font::new(NORMAL, theme.muted).centred(), self.caption.width.min(self.rect.width + 260.0));
        let wrapped = |count: usize| font.wrap(&sentences[..count].join(" "), room);
        let count = (1..=sentences.len()).take_while(|&count| wrapped(count).len() <= self.lines).last();
        // A first sentence that is too long is cut short, unless there is only a line for it.
        let mut lines = wrapped(count.unwrap_or(usize::from(self.has_caption()).min(sentences.len())));
        if lines.len() > self.lines && self.lines > 0 {
            let rest = lines.split_off(self.lines - 1).join(" ");
            lines.push(font.fit(&rest, room));
        }
        for (index, line) in lines.into_iter().take(self.lines).enumerate() {
            scene.text([self.caption.centre()[0], self.caption.y + (index as f32 + 0.6) * LINE], line, font);
        }
    }
}

/// Where a pixel of a panel on the page lies on its plot, as shares from the lower left corner.
pub fn shares(size: Size, [x, y]: Point) -> [f64; 2] {
    let rect = Square::new(size, Style::Screen).rect;
    [(x - rect.x) / rect.width, (rect.bottom() - y) / rect.height].map(f64::from)
}
