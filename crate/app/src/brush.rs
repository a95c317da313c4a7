//! The brush: its tools, and strokes on the input plot.

use crate::App;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::data::painting::{RADIUS, Tool};
use unspiral_core::lab::Gesture;
use unspiral_figure::geometry::Point;
use unspiral_figure::panels::{Panel, plot_shares};

/// Each change restarts training, so a stroke waits for the boundary, but for at most this many milliseconds.
const PATIENCE: f64 = 150.0;
const PIXELS_PER_KEY: f32 = 12.0;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BrushAction {
    On(bool),
    Set(#[ts(type = "Partial<Record<keyof Brush, unknown>>")] Value),
    Clear,
}

/// The places of a stroke that the lab has yet to get, in shares of the plot.
pub struct Stroke {
    path: Vec<[f64; 2]>,
    gesture: Gesture,
    /// When the lab last got some.
    handed_over: f64,
}

/// The outline of the brush, in the input panel's pixels.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
pub struct Ring {
    centre: Point,
    diameter: f64,
}

impl App {
    pub(crate) fn use_brush(&mut self, action: BrushAction) -> Result<()> {
        let lab = &mut self.workspace.lab;
        match action {
            BrushAction::On(on) => self.workspace.brush_on = on,
            BrushAction::Set(changes) => lab.brush = lab.brush.with(&changes)?,
            BrushAction::Clear if lab.run().data.has_pictures() => self.workspace.pad = Default::default(),
            BrushAction::Clear => lab.clear_painting(),
        }
        Ok(())
    }

    pub(crate) fn is_painting(&self) -> bool {
        self.workspace.brush_on && self.workspace.data().table.is_paintable()
    }

    /// A press outside the plot starts none.
    pub(crate) fn start_stroke(&mut self, at: Point) {
        self.finish_stroke();
        let first = self.shares(at).filter(is_inside);
        self.pointer.stroke = first.map(|first| Stroke {
            path: vec![first],
            gesture: Gesture::New,
            handed_over: f64::NEG_INFINITY,
        });
    }

    pub(crate) fn extend_stroke(&mut self, at: Point) {
        let shares = self.shares(at);
        self.pointer.stroke.iter_mut().for_each(|stroke| stroke.path.extend(shares));
    }

    pub(crate) fn has_stroke_waiting(&self) -> bool {
        self.pointer.stroke.as_ref().is_some_and(|stroke| !stroke.path.is_empty())
    }

    /// Gives the lab the waiting places if it is ready for them. If it is slow, it first shows how far it has got.
    pub(crate) fn pace_stroke(&mut self) -> Result<()> {
        let Some(stroke) = &self.pointer.stroke else { return Ok(()) };
        let is_ready = self.workspace.lab.seeking().is_none() && self.schedule.is_drawn();
        let is_late = self.platform.now() - stroke.handed_over > PATIENCE;
        if !self.has_stroke_waiting() || !(is_ready || is_late) {
            return Ok(());
        }
        if !is_ready {
            self.draw();
        }
        self.hand_over_stroke()
    }

    /// A refusal of a stroke's last few places is not worth holding up the action that follows it.
    pub(crate) fn finish_stroke(&mut self) {
        if self.has_stroke_waiting() && self.hand_over_stroke().is_ok() {
            self.note_change();
        }
    }

    fn hand_over_stroke(&mut self) -> Result<()> {
        let Some(stroke) = &mut self.pointer.stroke else { return Ok(()) };
        stroke.handed_over = self.platform.now();
        let gesture = std::mem::replace(&mut stroke.gesture, Gesture::Continued);
        self.workspace.lab.paint(&std::mem::take(&mut stroke.path), gesture)
    }

    /// Moves the brush by so many keys' steps. With no step, it is pressed.
    pub(crate) fn steer_brush(&mut self, step: [f32; 2]) {
        let Some(size) = self.screen.size_of(Panel::Input) else { return };
        let from = self.ring().map_or(size.map(|length| length / 2.0), |ring| ring.centre);
        let at = [0, 1].map(|axis| from[axis] + PIXELS_PER_KEY * step[axis]);
        self.pointer.brush_at = Some(at);
        if step == [0.0; 2] {
            self.start_stroke(at);
        }
    }

    pub(crate) fn ring(&self) -> Option<Ring> {
        let centre @ [x, y] = self.pointer.brush_at.filter(|_| self.is_painting())?;
        let pixel = self.shares([x + 1.0, y])?[0] - self.shares(centre).filter(is_inside)?[0];
        let radii = if self.workspace.lab.brush.tool == Tool::Paint { 0.25 } else { 2.0 };
        Some(Ring { centre, diameter: radii * RADIUS / pixel })
    }

    pub(crate) fn shares(&self, at: Point) -> Option<[f64; 2]> {
        Some(plot_shares(self.screen.size_of(Panel::Input)?, at))
    }
}

fn is_inside(shares: &[f64; 2]) -> bool {
    shares.iter().all(|share| (0.0..=1.0).contains(share))
}
