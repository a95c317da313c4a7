//! A rectangle with two scales: its frame, ticks and axis titles.

use crate::colour::Theme;
use crate::geometry::{Point, Rect, Size};
use crate::scale::{Scale, Spacing};
use crate::scene::{Font, GAP, Pen, Scene};
use crate::words;
use unspiral_core::data::Bounds;

pub const SMALL: f32 = 11.0;
pub const NORMAL: f32 = 12.0;

/// The room that an axis needs for its ticks and title, beside and below the plot.
pub const LEFT: f32 = 54.0;
pub const BELOW: f32 = 36.0;

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
}

impl Plot {
    pub fn new(rect: Rect, [x0, y0, x1, y1]: Bounds) -> Self {
        let (x, y) = (
            Scale::linear([x0, x1], [rect.x, rect.right()]),
            Scale::linear([y0, y1], [rect.bottom(), rect.y]),
        );
        Self { rect, x, y }
    }

    pub fn spaced(mut self, x: Spacing, y: Spacing) -> Self {
        (self.x.spacing, self.y.spacing) = (x, y);
        self
    }

    pub fn place<T: Into<f64>>(&self, [x, y]: [T; 2]) -> Point {
        [self.x.place(x), self.y.place(y)]
    }

    pub fn frame(&self, scene: &mut Scene, theme: &Theme) {
        scene.rect(self.rect.grown(0.5), Pen::line(theme.rule, 1.0));
    }

    pub fn x_axis(&self, scene: &mut Scene, theme: &Theme, title: &str) {
        self.x_axis_with(scene, theme, title, words::round);
    }

    pub fn x_axis_with(&self, scene: &mut Scene, theme: &Theme, title: &str, label: impl Fn(f64) -> String) {
        let (font, bottom) = (Font::new(SMALL, theme.muted).centred(), self.rect.bottom());
        let mut marks = vec![];
        let widest =
            self.x.ticks(52.0).into_iter().fold(0.0f32, |most, tick| most.max(font.width(&label(tick))));
        for tick in self.x.ticks((widest + 10.0).max(52.0)) {
            let x = self.x.place(tick);
            marks.extend([[x, bottom], [x, bottom + 4.0], GAP]);
            scene.text([x, bottom + 12.0], label(tick), font);
        }
        scene.line(marks, Pen::line(theme.muted, 1.0));
        self.x_title(scene, theme, title);
    }

    /// An x axis of categories. Each has a band around its index.
    pub fn x_bands(&self, scene: &mut Scene, theme: &Theme, title: &str, names: &[String]) {
        let (font, rect) = (Font::new(SMALL, theme.muted).centred(), self.rect);
        for (index, name) in names.iter().enumerate() {
            let [x, edge] = [0.0, 0.5].map(|offset| self.x.place(index as f64 + offset));
            scene.line([[edge, rect.y], [edge, rect.bottom() + 4.0]], Pen::line(theme.rule, 1.0));
            scene.text(
                [x, rect.bottom() + 12.0],
                font.fit(name, rect.width / names.len() as f32 - 2.0),
                font,
            );
        }
        self.x_title(scene, theme, title);
    }

    pub fn y_bands(&self, scene: &mut Scene, theme: &Theme, title: &str, names: &[String]) {
        let (rect, height) = (self.rect, self.rect.height / names.len() as f32);
        let font = Font::new(SMALL.min(height), theme.muted);
        let (font, x, room) = if height > self.margin() - 20.0 {
            (font.upright(), rect.x - 12.0, height - 2.0)
        } else {
            (font.right(), rect.x - 4.0, self.margin() - 20.0)
        };
        for (index, name) in names.iter().enumerate() {
            let [y, edge] = [0.0, 0.5].map(|offset| self.y.place(index as f64 + offset));
            scene.line([[rect.x - 4.0, edge], [rect.right(), edge]], Pen::line(theme.rule, 1.0));
            scene.text([x, y], font.fit(name, room), font);
        }
        self.y_title(scene, theme, title);
    }

    pub fn x_title(&self, scene: &mut Scene, theme: &Theme, title: &str) {
        let font = Font::new(NORMAL, theme.ink).centred();
        scene.text(
            [self.rect.centre()[0], self.rect.bottom() + 28.0],
            font.fit(title, self.rect.width + 24.0),
            font,
        );
    }

    pub fn y_axis(&self, scene: &mut Scene, theme: &Theme, title: &str) {
        self.y_ticks(scene, theme, 44.0, 0.0, words::round);
        self.y_title(scene, theme, title);
    }

    /// A y axis whose ticks rule the whole plot, as a chart's do.
    pub fn y_rules(&self, scene: &mut Scene, theme: &Theme, title: &str, label: impl Fn(f64) -> String) {
        self.y_ticks(scene, theme, (self.rect.height / 8.0).max(22.0), self.rect.width, label);
        self.y_title(scene, theme, title);
    }

    /// The room at its left.
    fn margin(&self) -> f32 {
        self.rect.x.min(LEFT)
    }

    pub fn y_title(&self, scene: &mut Scene, theme: &Theme, title: &str) {
        let font = Font::new(NORMAL, theme.ink).upright();
        scene.text(
            [self.rect.x - self.margin() + 6.0, self.rect.centre()[1]],
            font.fit(title, self.rect.height + 24.0),
            font,
        );
    }

    fn y_ticks(
        &self,
        scene: &mut Scene,
        theme: &Theme,
        gap: f32,
        length: f32,
        label: impl Fn(f64) -> String,
    ) {
        let (font, left) = (Font::new(SMALL, theme.muted).right(), self.rect.x);
        let mut marks = vec![];
        // Labels that would run into the title stand upright, further apart.
        let widest =
            self.y.ticks(gap).into_iter().fold(0.0f32, |most, tick| most.max(font.width(&label(tick))));
        let (font, x, gap) = if widest > self.margin() - 14.0 {
            (font.upright(), left - 14.0, widest + 10.0)
        } else {
            (font, left - 6.0, gap)
        };
        for tick in self.y.ticks(gap) {
            let y = self.y.place(tick).floor() + 0.5;
            marks.extend([[left - 4.0, y], [left + length, y], GAP]);
            scene.text([x, y], label(tick), font);
        }
        scene.line(
            marks,
            Pen::line(if length > 0.0 { theme.rule.mix(theme.paper, 0.4) } else { theme.muted }, 1.0),
        );
    }
}

/// A scene that only says why there is no picture.
pub fn placeholder(size: Size, theme: &Theme, text: &str) -> Scene {
    let mut scene = Scene { description: text.into(), ..Scene::new(size) };
    let font = Font::new(NORMAL, theme.muted).centred();
    scene.paragraph(Rect::of(size).at([0.5, 0.4]), text, font, (size[0] - 40.0).min(320.0));
    scene
}
