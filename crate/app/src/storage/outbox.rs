//! Saves that the store has not confirmed. One that fails is kept, and tried again until it succeeds.

use super::{Purpose, StoreReply, StoreRequest, Stored, Work};
use crate::messages::{Offer, Topic};
use crate::wire::{Bytes, encode};
use crate::{App, Effect};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use unspiral_core::data::table::Table;
use unspiral_document::project::TableRecord;
use xxhash_rust::xxh3::xxh3_128;

/// Milliseconds until a failed save is tried again. It doubles with each failure, up to the second figure.
const RETRY_AFTER: [f64; 2] = [2000.0, 60_000.0];

#[derive(Default)]
pub struct Outbox {
    saves: BTreeMap<String, Save>,
    issued: u32,
    /// The key of the table that was saved last, and the keys of those that the store is known to have.
    table_key: (Weak<Table>, String),
    stored_tables: BTreeSet<String>,
    /// The time of the next retry, and the wait before it.
    retry: Option<(f64, f64)>,
    confirmed: BTreeSet<String>,
    has_asked_to_persist: bool,
}

struct Save {
    work: Work,
    run: Bytes,
    table: Option<TableBytes>,
    serial: u32,
    has_failed: bool,
}

enum TableBytes {
    /// A table that is encoded only if the store lacks it.
    Due(TableRecord),
    Ready(Bytes),
}

impl Save {
    fn stored(&self, with_table: bool) -> Stored {
        let table = self.table.as_ref().filter(|_| with_table).map(|table| match table {
            TableBytes::Due(record) => encode(record),
            TableBytes::Ready(bytes) => bytes.clone(),
        });
        Stored { work: self.work.clone(), run: self.run.clone(), table }
    }
}

impl Outbox {
    pub fn retry_at(&self) -> f64 {
        self.retry.map_or(f64::INFINITY, |(time, _)| time)
    }

    pub fn find(&self, id: &str) -> Option<Stored> {
        self.saves.get(id).map(|save| save.stored(true))
    }

    /// Each with whether its save has failed.
    pub fn works(&self) -> impl Iterator<Item = (&Work, bool)> {
        self.saves.values().map(|save| (&save.work, save.has_failed))
    }

    /// For when a work is deleted, which may take its table along.
    pub fn forget(&mut self, id: &str) {
        self.saves.remove(id);
        self.stored_tables.clear();
    }

    fn key_of(&mut self, table: &TableRecord) -> String {
        if self.table_key.0.as_ptr() != Rc::as_ptr(&table.0) {
            self.table_key = (Rc::downgrade(&table.0), format!("table-{:032x}", xxh3_128(&encode(table).0)));
        }
        self.table_key.1.clone()
    }
}

impl App {
    pub(crate) fn send(&mut self, mut work: Work, run: Bytes, table: Option<TableRecord>) {
        work.table = table.as_ref().map(|table| self.storage.outbox.key_of(table));
        self.enqueue(work, run, table.map(TableBytes::Due));
    }

    /// Puts back a work that was deleted.
    pub(super) fn send_again(&mut self, Stored { work, run, table }: Stored) {
        self.enqueue(work, run, table.map(TableBytes::Ready));
    }

    /// The lab has just opened this work, so the store has its table.
    pub(super) fn note_stored_table(&mut self, work: &Work) {
        let outbox = &mut self.storage.outbox;
        if let (Some(key), Some(table)) = (&work.table, self.workspace.lab.recipe().source.table) {
            outbox.table_key = (Rc::downgrade(&table), key.clone());
            outbox.stored_tables.extend((!outbox.saves.contains_key(&work.id)).then(|| key.clone()));
        }
    }

    fn enqueue(&mut self, work: Work, run: Bytes, table: Option<TableBytes>) {
        let (outbox, id) = (&mut self.storage.outbox, work.id.clone());
        if work.has_own_data && !std::mem::replace(&mut outbox.has_asked_to_persist, true) {
            self.effects.push(Effect::Persist);
        }
        // While the storage is failing, only the latest of the works that could be made again is kept.
        outbox.saves.retain(|_, save| !save.has_failed || save.work.has_own_data);
        outbox.saves.insert(id.clone(), Save { work, run, table, serial: 0, has_failed: false });
        self.write(id);
    }

    fn write(&mut self, id: String) {
        let outbox = &mut self.storage.outbox;
        let Some(save) = outbox.saves.get_mut(&id) else { return };
        outbox.issued += 1;
        save.serial = outbox.issued;
        let stored =
            save.stored(!save.work.table.as_ref().is_some_and(|key| outbox.stored_tables.contains(key)));
        let purpose = Purpose::Save { id, serial: save.serial };
        self.ask_store(StoreRequest::Write(Box::new(stored)), purpose);
    }

    pub(super) fn retry(&mut self) {
        let outbox = &mut self.storage.outbox;
        outbox.retry.iter_mut().for_each(|(time, _)| *time = f64::INFINITY);
        let failed: Vec<String> =
            outbox.works().filter(|(_, has_failed)| *has_failed).map(|(work, _)| work.id.clone()).collect();
        failed.into_iter().for_each(|id| self.write(id));
    }

    pub(super) fn confirm(&mut self, id: &str, serial: u32, reply: StoreReply) {
        let outbox = &mut self.storage.outbox;
        let Some(save) = outbox.saves.get_mut(id).filter(|save| save.serial == serial) else { return };
        match reply {
            StoreReply::Written { has_table: true } => {
                outbox.stored_tables.extend(save.work.table.clone());
                outbox.saves.remove(id);
                if outbox.confirmed.insert(id.into()) {
                    self.list_works(Purpose::Prune);
                }
            }
            // Another tab has deleted every work that used it.
            StoreReply::Written { has_table: false } => {
                outbox.stored_tables.clear();
                self.write(id.into());
            }
            failure => {
                save.has_failed = true;
                self.report(matches!(failure, StoreReply::Failed { is_full: true, .. }));
            }
        }
        self.end_warning_if_saved();
        self.refresh_recent();
    }

    pub(super) fn end_warning_if_saved(&mut self) {
        if self.storage.outbox.saves.is_empty() {
            self.storage.outbox.retry = None;
            self.messages.end(&Topic::Storage);
        }
    }

    fn report(&mut self, is_full: bool) {
        let ([first, longest], now, retry) = (RETRY_AFTER, self.platform.now(), self.storage.outbox.retry);
        let wait = retry.map_or(first, |(_, wait)| longest.min(2.0 * wait));
        self.storage.outbox.retry = Some((now + wait, wait));
        if retry.is_some() {
            return;
        }
        let cause = if is_full { "is full. Delete some recent work, or" } else { "is blocked, so" };
        let text = format!(
            "Your work is not being saved: the browser's storage {cause} save a project file to keep it."
        );
        self.messages.warn(Topic::Storage, text, now);
        if is_full {
            self.messages.offer(Offer::OpenRecent);
        }
    }
}
