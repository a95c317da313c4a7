//! Lays panels out in one frame, each under its caption.

use crate::draw_input::DrawInput;
use crate::geometry::{Rect, Size};
use crate::panels::{Panel, hidden_title};
use crate::scene::{Font, Scene};
use crate::words;
use unspiral_core::support::work::finish;

const HEADING: f32 = 30.0;

#[derive(Clone)]
pub struct FrameLayout {
    pub panels: Vec<Panel>,
    pub columns: usize,
    /// Panels are laid out at this size and then scaled, so that text keeps its proportion.
    cell: f32,
    captions: bool,
    /// Whether the first caption gives the epoch. The morph's frames share theirs.
    dated: bool,
}

impl FrameLayout {
    /// In a filmstrip, each frame is one column, and small, so that its text is large.
    pub fn new(panels: Vec<Panel>, in_strip: bool, captions: bool, dated: bool) -> Self {
        let columns = match panels.len() {
            _ if in_strip => 1,
            4 => 2,
            count => count.min(3),
        };
        Self { panels, columns, cell: if in_strip { 360.0 } else { 480.0 }, captions, dated }
    }

    pub fn size(&self) -> Size {
        [self.columns, self.panels.len().div_ceil(self.columns)].map(|cells| cells as f32 * self.cell)
    }

    pub fn draw(&self, shown: &DrawInput) -> Scene {
        let (mut scene, font) =
            (Scene::new(self.size()), Font::new(15.0, shown.theme().ink).centred().bold());
        for (index, &panel) in self.panels.iter().enumerate() {
            let cell = Rect::new(
                (index % self.columns) as f32 * self.cell,
                (index / self.columns) as f32 * self.cell,
                self.cell,
                self.cell,
            );
            let heading = match panel {
                Panel::Hidden if index > 0 || !self.dated => hidden_title(shown),
                _ if index == 0 => caption(shown),
                _ => panel.label().into(),
            };
            if self.captions {
                let x = (cell.centre()[0] + 20.0)
                    .min(cell.right() - 6.0 - font.width(&heading) / 2.0)
                    .max(cell.centre()[0]);
                scene.text([x, cell.y + HEADING / 2.0 + 2.0], font.fit(&heading, cell.width), font);
            }
            let body = cell.inset([6.0, if self.captions { HEADING } else { 6.0 }, 4.0, 6.0]);
            let picture = finish(panel.draw(shown, [body.width, body.height]));
            scene.description += &format!("{} ", picture.description);
            scene.insert([body.x, body.y], picture);
        }
        scene
    }
}

fn caption(shown: &DrawInput) -> String {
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
