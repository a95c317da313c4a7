//! The browser's storage, as `www/js/page/store.js` runs it.

use std::collections::BTreeMap;
use unspiral_app::wire::Bytes;
use unspiral_app::{StoreReply, StoreRequest, Stored, Work};

#[derive(Default)]
pub struct Store {
    pub works: BTreeMap<String, (Work, Bytes)>,
    pub tables: BTreeMap<String, Bytes>,
    /// Every write fails, until something is deleted.
    pub is_full: bool,
    /// Every request runs out of time.
    pub is_silent: bool,
}

impl Store {
    pub fn carry_out(&mut self, request: StoreRequest) -> StoreReply {
        match request {
            _ if self.is_silent => StoreReply::Failed { is_full: false, cause: "It does not answer.".into() },
            StoreRequest::List => StoreReply::Works {
                works: self.works.values().map(|(work, _)| work.clone()).collect(),
                persistent: false,
            },
            StoreRequest::Read(id) => StoreReply::Found(self.works.get(&id).cloned().map(|(work, run)| {
                Box::new(Stored { table: self.tables.get(table_key(&work)).cloned(), work, run })
            })),
            StoreRequest::Write(_) if self.is_full => {
                StoreReply::Failed { is_full: true, cause: String::new() }
            }
            StoreRequest::Write(stored) => {
                let Stored { work, run, table } = *stored;
                self.tables.extend(table.map(|table| (table_key(&work).into(), table)));
                let has_table = work.table.as_ref().is_none_or(|key| self.tables.contains_key(key));
                self.works.insert(work.id.clone(), (work, run));
                StoreReply::Written { has_table }
            }
            StoreRequest::Delete(ids) => {
                self.is_full = false;
                self.delete(|work| ids.contains(&work.id))
            }
            StoreRequest::Prune(ids) => self.delete(|work| ids.contains(&work.id) && !work.has_own_data),
        }
    }

    /// What Recent work shows, the latest first.
    pub fn listed(&self) -> Vec<Work> {
        let mut works: Vec<Work> =
            self.works.values().map(|(work, _)| work.clone()).filter(|work| work.copy_of.is_none()).collect();
        works.sort_by(|a, b| b.time.total_cmp(&a.time));
        works
    }

    fn delete(&mut self, goes: impl Fn(&Work) -> bool) -> StoreReply {
        self.works.retain(|_, (work, _)| !goes(work));
        self.tables.retain(|key, _| self.works.values().any(|(work, _)| table_key(work) == key));
        StoreReply::Deleted
    }
}

fn table_key(work: &Work) -> &str {
    work.table.as_ref().unwrap_or(&work.id)
}
