//! A message has a topic, and ends when its cause does.

use crate::typed::TextField;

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

pub struct Message {
    topic: Topic,
    pub text: String,
    pub is_warning: bool,
    pub offer: Option<Offer>,
    since: f64,
    until: f64,
}

/// The last is shown.
#[derive(Default)]
pub struct Messages(Vec<Message>);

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

    pub fn shown(&self) -> Option<&Message> {
        self.0.last()
    }

    pub fn take_shown(&mut self) -> Option<Message> {
        self.0.pop()
    }

    pub fn end(&mut self, topic: &Topic) {
        self.0.retain(|message| message.topic != *topic);
    }

    /// Drops all messages but those about storage, when another experiment is opened.
    pub fn clear(&mut self) {
        self.0.retain(|message| message.topic == Topic::Storage);
    }

    /// Lets messages run out, because the experiment has changed.
    pub fn outdate(&mut self, now: f64) {
        self.outdate_if(|topic| *topic != Topic::Storage, now);
    }

    /// Lets refusals run out, because the user has moved on to something else.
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
