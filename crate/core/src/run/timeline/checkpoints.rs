//! Saved states at evenly spaced epochs, thinned as the run grows so that memory stays flat.

use crate::training::trainer::State;
use std::collections::BTreeMap;
use std::rc::Rc;

const MOST_BYTES: usize = 96 << 20;
const MOST_STATES: usize = 4096;

#[derive(Clone)]
pub struct Checkpoints {
    states: BTreeMap<u32, Rc<State>>,
    /// A power of two.
    spacing: u32,
}

impl Checkpoints {
    pub fn new(spacing: u32) -> Self {
        Self { states: BTreeMap::new(), spacing: spacing.next_power_of_two() }
    }

    pub fn wants(&self, epoch: u32) -> bool {
        epoch & (self.spacing - 1) == 0 && !self.states.contains_key(&epoch)
    }

    pub fn keep(&mut self, state: Rc<State>) {
        let capacity = (MOST_BYTES / state.bytes()).min(MOST_STATES);
        self.states.insert(state.epoch, state);
        self.spacing = self.thin(capacity);
    }

    /// Drops every other state until `capacity` are left, and gives their spacing. Epoch 0 always stays.
    pub fn thin(&mut self, capacity: usize) -> u32 {
        let mut spacing = self.spacing;
        while self.states.len() > capacity.max(1) {
            spacing *= 2;
            self.states.retain(|epoch, _| epoch % spacing == 0);
        }
        spacing
    }

    pub fn at_or_before(&self, epoch: u32) -> &Rc<State> {
        self.states.range(..=epoch).next_back().expect("epoch 0 is always kept").1
    }

    pub fn forget_from(&mut self, epoch: u32) {
        self.states.split_off(&epoch);
    }

    pub fn bytes(&self) -> usize {
        self.states.values().map(|state| state.bytes()).sum()
    }
}
