//! Messages and progress bars. A message has a topic, and ends when its cause does.

use crate::App;
use crate::lessons::EditorAction;
use crate::navigation::GoAction;
use crate::typed::TextField;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::lab::Dropped;
use unspiral_figure::words;

/// Milliseconds. A message stays this long even if the very next action has made it stale, so that it can be read.
const TIME_TO_READ: f64 = 3000.0;
/// One that only offers something goes by itself after this long.
const TIME_TO_ACCEPT: f64 = 10_000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Field(TextField),
    Comparison,
    File,
    Editor,
    /// About what has just been opened.
    Opened,
    Refusal,
    Crash,
    /// It lasts until the work is saved.
    Storage,
}

/// What a message's button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    StartAfresh,
    SaveWithoutTable,
    OpenRecent,
    RestoreStep,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum NoticeAction {
    Close,
    Accept,
    /// Cancels a task or, without one, what the lab is heading for.
    Cancel(Option<u32>),
}

struct Message {
    topic: Topic,
    text: String,
    is_warning: bool,
    offer: Option<Offer>,
    since: f64,
    until: f64,
}

/// The last is shown.
#[derive(Default)]
pub struct Messages(Vec<Message>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Notices {
    pub message: Option<Notice>,
    pub progress: Vec<Progress>,
    /// About a model that waits for its data.
    pub model: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    pub button: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Progress {
    pub task: Option<u32>,
    pub label: String,
    /// None if it is not known.
    pub share: Option<f64>,
}

impl Messages {
    pub fn warn(&mut self, topic: Topic, text: String, now: f64) {
        self.add(topic, text, true, now);
    }

    pub fn tell(&mut self, topic: Topic, text: String, now: f64) {
        self.add(topic, text, false, now);
    }

    /// Gives the latest message a button.
    pub fn offer(&mut self, offer: Offer) {
        let Some(message) = self.0.last_mut() else { return };
        message.offer = Some(offer);
        if !message.is_warning {
            message.until = message.since + TIME_TO_ACCEPT;
        }
    }

    /// It replaces any other, except that a warning about storage comes back afterwards.
    fn add(&mut self, topic: Topic, text: String, is_warning: bool, now: f64) {
        self.0.retain(|message| message.topic == Topic::Storage && topic != Topic::Storage);
        self.0.push(Message { topic, text, is_warning, offer: None, since: now, until: f64::INFINITY });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn end(&mut self, topic: &Topic) {
        self.0.retain(|message| message.topic != *topic);
    }

    /// For when another experiment is opened.
    pub fn clear(&mut self) {
        self.0.retain(|message| message.topic == Topic::Storage);
    }

    /// For when the experiment has changed.
    pub fn outdate(&mut self, now: f64) {
        self.outdate_if(|topic| *topic != Topic::Storage, now);
    }

    /// For when the user has moved on to something else.
    pub fn outdate_refusals(&mut self, now: f64) {
        self.outdate_if(|topic| matches!(topic, Topic::Field(_) | Topic::Refusal), now);
    }

    fn outdate_if(&mut self, is_stale: impl Fn(&Topic) -> bool, now: f64) {
        for message in self.0.iter_mut().filter(|message| is_stale(&message.topic) && message.since < now) {
            message.until = message.until.min(message.since + TIME_TO_READ);
        }
    }

    /// Drops those whose time is up, and gives the time at which the next one's is.
    pub fn expire(&mut self, now: f64) -> f64 {
        self.0.retain(|message| message.until > now);
        self.0.iter().fold(f64::INFINITY, |next, message| next.min(message.until))
    }
}

impl App {
    pub(crate) fn use_notice(&mut self, action: NoticeAction) -> Result<()> {
        match action {
            NoticeAction::Close if self.messages.is_empty() => {
                self.workspace.lab.dropped = Dropped::default()
            }
            NoticeAction::Accept if self.messages.is_empty() => self.workspace.lab.undo(),
            NoticeAction::Close => _ = self.messages.0.pop(),
            NoticeAction::Accept => match self.messages.0.pop().and_then(|message| message.offer) {
                Some(Offer::StartAfresh) => self.navigate(GoAction::Afresh)?,
                Some(Offer::SaveWithoutTable) => self.save_project(false)?,
                Some(Offer::OpenRecent) => self.open_recent(),
                Some(Offer::RestoreStep) => self.edit_lesson(EditorAction::Restore)?,
                None => {}
            },
            NoticeAction::Cancel(Some(task)) => self.cancel(task),
            NoticeAction::Cancel(None) if self.navigation.is_waiting() => self.give_way(),
            NoticeAction::Cancel(None) => self.workspace.lab.pause(),
        }
        Ok(())
    }

    pub(crate) fn notices(&self) -> Notices {
        let notice = |message: &Message| Notice {
            text: message.text.clone(),
            is_warning: message.is_warning,
            button: message.offer.map(|offer| match offer {
                Offer::StartAfresh => "Start afresh",
                Offer::SaveWithoutTable => "Save without it",
                Offer::OpenRecent => "Show recent work",
                Offer::RestoreStep => "Put it back",
            }),
        };
        let (lab, now) = (&self.workspace.lab, self.platform.now());
        let own = match lab.seeking() {
            _ if self.navigation.is_slow(now) => Some(("Opening your saved work".into(), None)),
            Some(goal) if self.schedule.is_slow(now) => Some((
                format!("Training to epoch {}", words::count(goal)),
                Some(f64::from(lab.epoch()) / f64::from(goal.max(1))),
            )),
            _ => None,
        };
        let own = own.map(|(label, share)| Progress { task: None, label, share });
        Notices {
            message: self.messages.0.last().map(notice).or_else(|| dropped(&lab.dropped)),
            model: self.workspace.waiting_model.as_ref().map(|waiting| waiting.text.clone()),
            progress: own.into_iter().chain(self.progress()).collect(),
        }
    }
}

/// It stands for as long as Undo would bring the edits back.
fn dropped(Dropped { events, model }: &Dropped) -> Option<Notice> {
    let changes = events.iter().filter(|event| !event.is_by_hand()).count();
    let parts = [
        model.then(|| "the weights of your model".into()),
        (changes > 0).then(|| format!("{} in mid-run", words::counted(changes, "change"))),
        (changes < events.len()).then(|| "the weights that you set by hand".into()),
    ];
    let text =
        format!("The new run has dropped {}.", words::listed(&Vec::from_iter(parts.into_iter().flatten())));
    (*model || !events.is_empty()).then_some(Notice { text, is_warning: false, button: Some("Undo") })
}
