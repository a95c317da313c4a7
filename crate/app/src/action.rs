//! All that can happen to the app.

use crate::brush::BrushAction;
use crate::compare::CompareAction;
use crate::dialog::DialogAction;
use crate::editing::LabAction;
use crate::files::FileAction;
use crate::lessons::LessonAction;
use crate::looking::LookAction;
use crate::messages::Topic;
use crate::navigation::{Crash, GoAction, Place};
use crate::notices::NoticeAction;
use crate::pointer::PointerAction;
use crate::screen::PanelSlot;
use crate::script::Call;
use crate::storage::StoreReply;
use crate::tasks::Reply;
use crate::typed::TextField;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Lab(LabAction),
    Brush(BrushAction),
    Look(LookAction),
    Pointer(PointerAction),
    /// The user has finished typing. `field` is what the box stood for when they began.
    Type {
        field: TextField,
        text: String,
    },
    Compare(CompareAction),
    File(FileAction),
    Go(GoAction),
    Lesson(LessonAction),
    Dialog(DialogAction),
    Notice(NoticeAction),
    #[ts(skip)]
    Script(Call),
    Host(HostAction),
}

/// What the browser tells, and its answers to effects.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HostAction {
    /// `preferences` is what [`crate::Effect::Remember`] last gave. Only a host that `keeps_work` has storage
    /// and a history.
    Start {
        place: Place,
        preferences: String,
        keeps_work: bool,
        crash: Option<Crash>,
        /// The lesson file inside a page that a teacher has handed out.
        lessons: Option<String>,
    },
    /// Back, Forward, or an edited address.
    Arrive(Place),
    /// The page is hidden or closing, and may not run again.
    Leave,
    System(System),
    /// The panels that are visible now.
    Layout(Vec<PanelSlot>),
    /// The canvases have been wiped, or their pixels have changed.
    Repaint,
    /// An animation frame, with its time stamp.
    Frame(f64),
    Continue,
    Timer,
    Lessons(Result<String, String>),
    Stored {
        request: u32,
        reply: StoreReply,
    },
    Reply {
        task: u32,
        worker: usize,
        reply: Reply,
    },
}

#[derive(Clone, Copy, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct System {
    pub dark: bool,
    pub reduced_motion: bool,
    /// A hidden tab gets no animation frames.
    pub hidden: bool,
    /// Whether the lab has been scrolled out of the window.
    pub out_of_view: bool,
    pub cores: usize,
}

impl Action {
    /// Whether it may change or leave the work, so that a stroke which is still on its way must land first.
    pub(crate) fn is_deliberate(&self) -> bool {
        match self {
            Self::Pointer(action) => matches!(action, PointerAction::Down { .. }),
            Self::Host(action) => matches!(action, HostAction::Arrive(_) | HostAction::Leave),
            _ => true,
        }
    }

    /// What a refusal of it is about. The next action about the same thing ends that message.
    pub(crate) fn topic(&self) -> Option<Topic> {
        match self {
            Self::Type { field, .. } => Some(Topic::Field(field.clone())),
            Self::Lab(LabAction::Width { layer, .. }) => Some(Topic::Field(TextField::Width(*layer))),
            Self::Compare(_) => Some(Topic::Comparison),
            Self::File(_) => Some(Topic::File),
            Self::Host(HostAction::Start { .. } | HostAction::Arrive(_)) => Some(Topic::Opened),
            _ => None,
        }
    }
}
