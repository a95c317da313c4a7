//! What the address and the Back button mean. Each history entry is a link, a saved work, or a lesson's step
//! in front of one of those.

mod going;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_document::link::embed::Embed;

/// Milliseconds for which a start waits for the saved work before it shows the lab without it.
const PATIENCE: f64 = 1000.0;

/// An entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Place {
    /// The part of the address after `#`.
    pub hash: String,
    /// The tab that made the entry. A reload is the same tab; a duplicate, or a return from another site, is not.
    pub tab: Option<String>,
    /// None if the lab did not make the entry.
    pub home: Option<Home>,
    /// The stored lesson that is being written.
    #[ts(optional = nullable)]
    pub draft: Option<String>,
}

/// What the user's own lab shows, even while a lesson stands in front of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Home {
    #[ts(as = "Option<String>", optional)]
    pub link: String,
    pub work: Option<String>,
    /// The work that this one grew out of, in case it was never stored.
    pub from: Option<String>,
    /// Whichever work was saved last.
    #[ts(as = "Option<bool>", optional)]
    pub latest: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GoAction {
    Afresh,
    Link(String),
    Work(String),
    Lesson(usize),
    NextStep,
    PreviousStep,
    LeaveLesson,
    /// A presenter's clicker. It goes through a lesson's steps or, outside one, through the stages of the run.
    Click {
        forward: bool,
    },
}

/// Why the page has been reloaded.
#[derive(Deserialize, TS)]
pub struct Crash {
    pub cause: String,
    /// Whether it crashed just before, too. Then the saved work itself brings it on.
    pub again: bool,
}

#[derive(Default)]
pub struct Navigation {
    pub tab: String,
    keeps_work: bool,
    pub embed: Option<Embed>,
    pub draft: Option<String>,
    hash: String,
    /// Where the present entry leads outside a lesson, and what the user's own workspace holds.
    home: Home,
    loaded: Option<Home>,
    awaited: Option<(Awaited, f64)>,
    identities: u32,
    has_shown: bool,
}

enum Awaited {
    Lesson(String),
    Store { request: u32 },
}

impl Navigation {
    /// An embedded lab saves nothing, and leaves the history alone.
    pub fn keeps_work(&self) -> bool {
        self.keeps_work && self.embed.is_none()
    }

    /// A host that keeps no work has no room for the whole page either, whatever link it is given.
    fn embed(&mut self, embed: Option<Embed>) {
        self.embed = embed.or(self.embed.take().filter(|_| !self.keeps_work));
    }

    pub fn new_identity(&mut self) -> u32 {
        self.identities += 1;
        self.identities
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn slow_at(&self) -> f64 {
        self.awaited.as_ref().map_or(f64::INFINITY, |(_, since)| since + PATIENCE)
    }

    pub fn is_slow(&self, now: f64) -> bool {
        now >= self.slow_at()
    }

    /// Whether the lab has taken the place of the loading page.
    pub fn is_shown(&mut self, now: f64) -> bool {
        self.has_shown |= !self.tab.is_empty() && (!self.is_waiting() || self.is_slow(now));
        self.has_shown
    }

    pub fn stop_waiting(&mut self) {
        self.awaited = None;
    }

    pub fn take_awaited_lesson(&mut self) -> Option<String> {
        match self.awaited.take_if(|(awaited, _)| matches!(awaited, Awaited::Lesson(_)))? {
            (Awaited::Lesson(hash), _) => Some(hash),
            _ => None,
        }
    }

    /// Gives true, once, if this request to the store is still wanted.
    pub fn take_awaited_request(&mut self, id: u32) -> bool {
        self.awaited
            .take_if(|(awaited, _)| matches!(awaited, Awaited::Store { request } if *request == id))
            .is_some()
    }
}
