//! Undo and redo. An entry is a whole run, so going back costs no retraining.

use crate::run::timeline::Run;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_ENTRIES: usize = 100;

/// Past this the oldest entries go, but never the latest few.
const MOST_BYTES: usize = 24 << 20;
const FEWEST_ENTRIES: usize = 3;

/// The memory that the entries keep alive. Data counts when the next entry no longer shares it.
fn bytes(past: &VecDeque<Entry>) -> usize {
    let unshared = |(entry, next): (&Entry, &Entry)| {
        let (data, next) = (&entry.run.data, &next.run.data);
        usize::from(!Rc::ptr_eq(data, next)) * data.bytes()
            + usize::from(!Rc::ptr_eq(&data.table, &next.table)) * data.table.bytes()
    };
    past.iter().map(|entry| entry.run.bytes()).chain(past.iter().zip(past.iter().skip(1)).map(unshared)).sum()
}

pub struct Entry {
    pub run: Run,
    /// The epoch that the lab was at, or on its way to.
    pub epoch: u32,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
}

impl History {
    pub fn record(&mut self, entry: Entry) {
        self.future.clear();
        self.past.push_back(entry);

        while self.past.len() > MOST_ENTRIES
            || (self.past.len() > FEWEST_ENTRIES && bytes(&self.past) > MOST_BYTES)
        {
            // The shortest of the older runs is the cheapest to lose.
            let older = 0..self.past.len() - FEWEST_ENTRIES;
            self.past.remove(older.min_by_key(|&index| self.past[index].epoch).unwrap_or(0));
        }
    }

    pub fn undo(&mut self, present: Entry) -> Option<Entry> {
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: Entry) -> Option<Entry> {
        self.future.pop().inspect(|_| self.past.push_back(present))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
