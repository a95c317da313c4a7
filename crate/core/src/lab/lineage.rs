//! Tells a change that builds on the user's own work from one that begins or leaves such work.

use crate::run::timeline::{Event, Recipe};

#[derive(Default)]
pub struct Lineage {
    pub current: u32,
    /// The highest number so far. After an undo, `current` may be lower.
    issued: u32,
}

impl Lineage {
    pub fn follow(&mut self, old: &Recipe, new: &Recipe) {
        let is_kept = |edit: &Event| {
            new.hand_edits()
                .any(|other| other == edit || (other.epoch == edit.epoch && other.edit.overrides(&edit.edit)))
        };
        let begins_edits = old.hand_edits().next().is_none() && new.hand_edits().next().is_some();
        if !old.source.is_same(&new.source) || begins_edits || !old.hand_edits().all(is_kept) {
            self.issued += 1;
            self.current = self.issued;
        }
    }
}
