//! Lays a figure out: its title, its frames of headed panels, and one legend for them all.

use super::shots::{Options, Preset};
use crate::draw_input::{DrawInput, Style};
use crate::geometry::{Rect, Size};
use crate::legend;
use crate::panels::{Panel, hidden_title};
use crate::scene::{Font, Scene};
use crate::view::View;
use crate::words;
use unspiral_core::run::timeline::Run;
use unspiral_core::support::work::finish;

const TITLE: f32 = 40.0;
const HEADING: f32 = 26.0;
const CAPTION: f32 = 50.0;
const MARGIN: f32 = 6.0;
/// A filmstrip has at most this many frames in a row.
const STRIP_COLUMNS: usize = 5;

pub struct FigureLayout {
    pub panels: Vec<Panel>,
    pub style: Style,
    /// Columns and rows: of the frames in the figure, and of the panels in a frame.
    frames: [usize; 2],
    cells: [usize; 2],
    /// Panels are laid out at this size and then scaled, so that text keeps its proportion.
    cell: Size,
    title: String,
    has_headings: bool,
    /// Whether the first heading gives the epoch. The morph's frames share theirs.
    dated: bool,
    legend_height: f32,
}

impl FigureLayout {
    /// Several `frames` make a filmstrip. Each is then one column, and small, so that its text is large.
    pub fn new(options: &Options, frames: usize, run: &Run, view: &View) -> Self {
        let (is_strip, dated) = (frames > 1, options.preset != Some(Preset::Morph));
        let usual = if is_strip && !dated { vec![Panel::Hidden] } else { vec![Panel::Input, Panel::Hidden] };
        let panels = options.panels.clone().unwrap_or(usual);
        let has_headings = options.captions.unwrap_or(true) && !options.bare;
        let style = match options.bare {
            true => Style::Bare,
            false if has_headings && !is_strip && panels.iter().any(|panel| panel.has_caption()) => {
                Style::Captioned
            }
            false => Style::Uncaptioned,
        };
        let columns = match panels.len() {
            _ if is_strip => 1,
            4 => 2,
            count => count.min(3),
        };
        let (side, rows) = (if is_strip { 360.0 } else { 480.0 }, frames.div_ceil(STRIP_COLUMNS));
        let extra = match style {
            Style::Bare => 0.0,
            Style::Captioned => HEADING + CAPTION - 22.0,
            _ => f32::from(has_headings) * HEADING - 22.0,
        };
        let mut layout = Self {
            frames: [frames.div_ceil(rows), rows],
            cells: [columns, panels.len().div_ceil(columns)],
            cell: [side, side + extra],
            title: if options.bare { String::new() } else { options.title.trim().into() },
            legend_height: 0.0,
            panels,
            style,
            has_headings,
            dated,
        };
        if !options.bare {
            // The panels that draw the points all have the same entries.
            let length = |panel: &Panel| panel.key_length(&run.state.network, &run.data, view);
            let (plots, others): (Vec<Panel>, Vec<Panel>) =
                layout.panels.iter().partition(|panel| panel.draws_points());
            let total = plots.first().map_or(0.0, length) + others.iter().map(length).sum::<f32>();
            layout.legend_height = legend::height_for(total, layout.size()[0]) + MARGIN;
        }
        layout
    }

    /// How many panels stand side by side.
    pub fn columns(&self) -> usize {
        self.frames[0] * self.cells[0]
    }

    pub fn size(&self) -> Size {
        let [width, height] = self.frame_size();
        [width * self.frames[0] as f32, self.top() + height * self.frames[1] as f32 + self.legend_height]
    }

    fn frame_size(&self) -> Size {
        [0, 1].map(|axis| self.cell[axis] * self.cells[axis] as f32)
    }

    fn top(&self) -> f32 {
        if self.title.is_empty() { 0.0 } else { TITLE }
    }

    pub fn draw(&self, frames: &[DrawInput]) -> Scene {
        let (mut scene, theme, [width, height]) = (Scene::new(self.size()), frames[0].theme(), self.size());
        if !self.title.is_empty() {
            let (font, room) = (Font::new(19.0, theme.ink).centred().bold(), width - 2.0 * MARGIN);
            let font = Font {
                size: (font.size * room / font.width(&self.title) - 0.1).clamp(11.0, font.size),
                ..font
            };
            scene.text([width / 2.0, TITLE / 2.0 + 2.0], font.fit(&self.title, room), font);
            scene.description = format!("{}. ", self.title);
        }
        for (index, shown) in frames.iter().enumerate() {
            let [x, y] = corner(index, self.frames[0], self.frame_size());
            self.draw_frame(&mut scene, [x, y + self.top()], shown);
        }
        if self.style == Style::Bare {
            scene.remove_text();
        } else {
            let (key, room) = (std::mem::take(&mut scene.key), self.legend_height);
            legend::fill(
                &mut scene,
                theme,
                Rect::new(MARGIN, height - room, width - 2.0 * MARGIN, room),
                &key,
            );
        }
        scene
    }

    fn draw_frame(&self, scene: &mut Scene, [left, top]: [f32; 2], shown: &DrawInput) {
        let font = Font::new(15.0, shown.theme().ink).centred().bold();
        for (index, &panel) in self.panels.iter().enumerate() {
            let [x, y] = corner(index, self.cells[0], self.cell);
            let cell = Rect::new(left + x, top + y, self.cell[0], self.cell[1]);
            let heading = match panel {
                Panel::Hidden if index > 0 || !self.dated => hidden_title(shown),
                _ if index == 0 => epoch_heading(shown),
                Panel::Curves => format!("Loss and {}", words::accuracy_name(shown.network().head)),
                _ => panel.label().into(),
            };
            if self.has_headings {
                let x = (cell.centre()[0] + 20.0)
                    .min(cell.right() - MARGIN - font.width(&heading) / 2.0)
                    .max(cell.centre()[0]);
                scene.text([x, cell.y + HEADING / 2.0 + 5.0], font.fit(&heading, cell.width), font);
            }
            let body = cell.inset([MARGIN, MARGIN + f32::from(self.has_headings) * HEADING, MARGIN, MARGIN]);
            let picture = finish(panel.draw(shown, [body.width, body.height]));
            scene.description += &format!("{} ", picture.description);
            scene.insert([body.x, body.y], picture);
        }
    }
}

/// Of the cell with this index, in a grid that is filled row by row.
fn corner(index: usize, columns: usize, [width, height]: Size) -> [f32; 2] {
    [(index % columns) as f32 * width, (index / columns) as f32 * height]
}

fn epoch_heading(shown: &DrawInput) -> String {
    let (head, (split, score)) = (shown.network().head, finish(shown.snapshot.scores()).headline());
    let epoch = shown.snapshot.epoch();
    let ending = if shown.history.diverged_after == Some(epoch) { ", then diverged" } else { "" };
    format!(
        "Epoch {}{ending} · {split} {} {}",
        words::count(epoch),
        words::accuracy_name(head),
        words::accuracy(head, score.accuracy)
    )
}
