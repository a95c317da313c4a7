//! Takes a change back as if it had never been made, so that Redo does not offer it either.

use super::{Dropped, Lab};
use crate::run::timeline::Recipe;

pub struct Bookmark {
    pub revision: u32,
    recipe: Recipe,
    epoch: u32,
    lineage: u32,
    undo_steps: usize,
}

impl Lab {
    pub fn bookmark(&self) -> Bookmark {
        let (recipe, epoch, undo_steps) = (self.recipe(), self.destination(), self.history.undo_steps());
        Bookmark { revision: self.revision, recipe, epoch, lineage: self.lineage(), undo_steps }
    }

    pub fn go_back(&mut self, Bookmark { recipe, epoch, lineage, undo_steps, .. }: Bookmark) {
        // The history's entry spares a retrain, but a change that continues a drag has made none.
        match self.history.take_beyond(undo_steps) {
            Some(entry) => self.restore(Some(entry)),
            None => self.start(recipe),
        }
        (self.lineage.current, self.dropped) = (lineage, Dropped::default());
        self.rest_at(epoch);
    }
}
