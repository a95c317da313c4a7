//! Asking the store, and handing each reply to whatever waits for it.

use super::{Purpose, StoreReply, StoreRequest, Work};
use crate::dialog::Dialog;
use crate::{App, Effect};
use unspiral_core::Result;

/// Milliseconds that the store gets for a request, and the bytes that earn it one more.
const PATIENCE: f64 = 4000.0;
const BYTES_PER_MILLISECOND: f64 = 10_000.0;
/// For a work whose size is not known.
const LARGE: usize = 100_000_000;

impl App {
    pub(super) fn ask_store(&mut self, what: StoreRequest, purpose: Purpose) -> u32 {
        let bytes = match &what {
            StoreRequest::Write(stored) => {
                stored.run.0.len() + stored.table.as_ref().map_or(0, |table| table.0.len())
            }
            StoreRequest::Read(_) => LARGE,
            StoreRequest::List | StoreRequest::Delete(_) | StoreRequest::Prune(_) => 0,
        };
        self.storage.issued += 1;
        let request = self.storage.issued;
        self.storage.requests.insert(request, purpose);
        self.effects.push(Effect::Store {
            request,
            what,
            patience: PATIENCE + bytes as f64 / BYTES_PER_MILLISECOND,
        });
        request
    }

    pub(crate) fn list_works(&mut self, purpose: Purpose) -> u32 {
        self.ask_store(StoreRequest::List, purpose)
    }

    pub(crate) fn read_work(&mut self, id: String, purpose: Purpose) -> u32 {
        self.ask_store(StoreRequest::Read(id), purpose)
    }

    /// Lists the works that the store has yet to confirm first, because they are the latest.
    pub(super) fn with_unsaved(&self, reply: StoreReply) -> Vec<Work> {
        let stored = reply.works().map_or(vec![], |(works, _)| works);
        self.storage.outbox.works().map(|(work, _)| work.clone()).chain(stored).collect()
    }

    pub(crate) fn take_from_store(&mut self, request: u32, reply: StoreReply) -> Result<()> {
        let Some(purpose) = self.storage.requests.remove(&request) else { return Ok(()) };
        let is_awaited = self.navigation.take_awaited_request(request);
        match purpose {
            Purpose::Latest if is_awaited => {
                let works = reply.works().map_or(vec![], |(works, _)| works);
                self.take_latest(works.iter().find(|work| work.copy_of.is_none() && work.lesson.is_none()))?;
            }
            Purpose::Open if is_awaited => self.take_work(reply.found())?,
            Purpose::Recent => self.take_recent(reply.works()),
            Purpose::Prune => self.prune(reply.works().map_or(vec![], |(works, _)| works)),
            Purpose::Delete => self.delete(reply.found()),
            Purpose::Save { id, serial } => self.confirm(&id, serial, reply),
            Purpose::OwnLessons => {
                let works = self.with_unsaved(reply);
                if let Some(Dialog::Lessons(own)) = &mut self.dialog {
                    *own = works;
                }
            }
            Purpose::Resume => self.take_stored_lesson(reply.found())?,
            Purpose::FindProgress(wanted) if is_awaited => {
                self.find_progress(wanted, self.with_unsaved(reply))?
            }
            Purpose::ReadProgress(wanted) if is_awaited => {
                self.take_progress(wanted, reply.found().unwrap_or_default())?
            }
            _ => {}
        }
        Ok(())
    }
}
