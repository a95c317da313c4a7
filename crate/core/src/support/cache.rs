//! Remembers the latest few results of a slow computation.

use std::cell::RefCell;
use std::collections::VecDeque;

#[derive(Debug)]
pub struct Cache<Key, Value, const KEPT: usize>(RefCell<VecDeque<(Key, Value)>>);

impl<Key, Value, const KEPT: usize> Default for Cache<Key, Value, KEPT> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: PartialEq, Value: Clone, const KEPT: usize> Cache<Key, Value, KEPT> {
    pub fn get(&self, key: &Key) -> Option<Value> {
        self.0.borrow().iter().find(|(known, _)| known == key).map(|(_, value)| value.clone())
    }

    /// Runs `computation` only if nothing is remembered for `key`.
    pub async fn get_or(&self, key: Key, computation: impl Future<Output = Value>) -> Value {
        if let Some(value) = self.get(&key) {
            return value;
        }
        let value = computation.await;
        self.insert(key, value.clone());
        value
    }

    pub fn insert(&self, key: Key, value: Value) {
        let mut entries = self.0.borrow_mut();
        entries.truncate(KEPT - 1);
        entries.push_front((key, value));
    }

    pub fn entries(&self) -> Vec<(Key, Value)>
    where
        Key: Clone,
    {
        self.0.borrow().iter().cloned().collect()
    }
}
