//! All that the app can ask the page to do.

use crate::controls::{Controls, Transport};
use crate::dialog::DialogControls;
use crate::navigation::Place;
use crate::notices::Notices;
use crate::screen::Update;
use crate::script::Answer;
use crate::storage::StoreRequest;
use crate::tasks::Module;
use crate::wire::Bytes;
use serde::Serialize;
use ts_rs::TS;
use unspiral_figure::panels::Panel;

/// A file never passes through the app. The page keeps the one that came with the action, and the effects
/// that speak of "the file" mean that one.
#[derive(Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Effect {
    Controls(Box<Controls>),
    Transport(Transport),
    Notices(Notices),
    Dialog(Option<DialogControls>),
    /// `waiting` are the panels whose picture is out of date.
    Paint {
        updates: Vec<Update>,
        waiting: Vec<Panel>,
    },
    Wake(Wake),
    /// Adds an entry to the browser's history, or replaces the present one.
    Record {
        place: Place,
        push: bool,
    },
    Remember(String),
    FetchLessons,
    /// The store gives up after `patience` milliseconds.
    Store {
        request: u32,
        what: StoreRequest,
        patience: f64,
    },
    /// Asks the browser not to evict what is stored.
    Persist,
    /// Sends a request to one of a task's workers, which starts if it is new.
    Ask {
        task: u32,
        worker: usize,
        module: Module,
        request: Bytes,
        /// The parts of the file that go along.
        file: Vec<[f64; 2]>,
    },
    /// Ends all of a task's workers.
    End {
        task: u32,
    },
    /// Downloads the file under this name.
    Download(String),
    /// Downloads these bytes.
    Save {
        name: String,
        bytes: Bytes,
    },
    /// Downloads the single page with this lesson file inside it.
    SavePage {
        name: String,
        lesson: Bytes,
    },
    /// Shows the file in the export dialog.
    Preview,
    /// Ends a script's call.
    Answer {
        call: u32,
        answer: Answer,
    },
}

/// When the app wants its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Wake {
    /// At the next animation frame.
    Frame,
    /// As soon as the browser has handled its input, in a hidden tab too.
    Continue,
    /// After so many milliseconds. It replaces any earlier timer.
    Timer(f64),
}
