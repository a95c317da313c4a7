//! Undo and redo. An entry keeps its whole run while there is memory for it, so going back costs no retraining.

use crate::run::timeline::{Recipe, Run};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

const MOST_ENTRIES: usize = 100;
const MOST_BYTES: usize = 128 << 20;

pub struct Entry {
    pub recipe: Recipe,
    /// The epoch that the lab was at, or on its way to.
    pub epoch: u32,
    pub lineage: u32,
    /// None once its memory has been freed. Undo then trains the recipe again.
    pub run: Option<Run>,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Entry>,
    future: VecDeque<Entry>,
}

impl History {
    pub fn record(&mut self, entry: Entry) {
        self.future.clear();
        self.past.push_back(entry);
        if self.past.len() > MOST_ENTRIES {
            self.past.pop_front();
        }
    }

    pub fn undo(&mut self, present: Entry) -> Option<Entry> {
        self.past.pop_back().inspect(|_| self.future.push_back(present))
    }

    pub fn redo(&mut self, present: Entry) -> Option<Entry> {
        self.future.pop_back().inspect(|_| self.past.push_back(present))
    }

    pub fn undo_steps(&self) -> usize {
        self.past.len()
    }

    /// Forgets the entries after the first `count`, and gives the earliest of them.
    pub fn take_beyond(&mut self, count: usize) -> Option<Entry> {
        self.past.drain(count.min(self.past.len())..).next()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Frees memory, furthest from the present first: runs, and then whole entries for the sake of their tables.
    pub fn trim(&mut self, present: &Recipe) {
        while self.bytes(present) > MOST_BYTES {
            if let Some(entry) =
                self.past.iter_mut().chain(&mut self.future).find(|entry| entry.run.is_some())
            {
                entry.run = None;
            } else if self.past.pop_front().is_none() {
                self.future.pop_front();
            }
        }
    }

    /// The memory that the entries keep alive. What they share counts once, and the present table not at all.
    fn bytes(&self, present: &Recipe) -> usize {
        let (mut shared, mut own) = (HashMap::new(), 0);
        for Entry { recipe, run, .. } in self.past.iter().chain(&self.future) {
            shared.extend(recipe.source.table.iter().map(|table| (Rc::as_ptr(table).addr(), table.bytes())));
            shared.extend(recipe.source.model.iter().map(|model| (Rc::as_ptr(model).addr(), model.bytes())));
            shared.extend(run.iter().map(|run| (Rc::as_ptr(&run.data).addr(), run.data.bytes())));
            own += recipe.bytes() + run.as_ref().map_or(0, Run::bytes);
        }
        present.source.table.iter().for_each(|table| _ = shared.remove(&Rc::as_ptr(table).addr()));
        own + shared.into_values().sum::<usize>()
    }
}
