//! The pad on which a picture is drawn for the network to read. Nothing on it is trained on, or kept.

use crate::App;
use std::rc::Rc;
use unspiral_core::data::pen::Stroke;
use unspiral_figure::geometry::Point;
use unspiral_figure::panels::{Panel, pad_shares};

/// A pad that holds more places than this takes no more, so that it stays quick.
const MOST_PLACES: usize = 4000;

#[derive(Default)]
pub struct Pad {
    pub strokes: Rc<Vec<Stroke>>,
    is_pen_down: bool,
}

impl App {
    /// For pictures, the brush's switch opens the pad.
    pub(crate) fn is_pad_open(&self) -> bool {
        self.workspace.brush_on && self.workspace.data().has_pictures()
    }

    /// A press outside the pad starts no stroke.
    pub(crate) fn lower_pen(&mut self, at: Point) {
        let first = self.on_pad(at).filter(|shares| shares.iter().all(|share| (0.0..=1.0).contains(share)));
        self.workspace.pad.is_pen_down = first.is_some();
        Rc::make_mut(&mut self.workspace.pad.strokes).extend(first.map(|first| vec![first]));
        self.schedule.changed(self.platform.now());
    }

    pub(crate) fn move_pen(&mut self, at: Point) {
        let (shares, pad) = (self.on_pad(at), &mut self.workspace.pad);
        if let Some(stroke) = Rc::make_mut(&mut pad.strokes).last_mut().filter(|_| pad.is_pen_down) {
            stroke.extend(shares.map(|shares| shares.map(|share| share.clamp(0.0, 1.0))));
            self.schedule.changed(self.platform.now());
        }
    }

    fn on_pad(&self, at: Point) -> Option<Point> {
        let has_room = self.workspace.pad.strokes.iter().map(Vec::len).sum::<usize>() < MOST_PLACES;
        self.screen.size_of(Panel::Input).filter(|_| has_room).map(|size| pad_shares(size, at))
    }
}
