//! What the page shows of messages and progress, and what their buttons do.

use crate::App;
use crate::lessons::EditorAction;
use crate::messages::{Message, Offer};
use crate::navigation::GoAction;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::lab::Dropped;
use unspiral_figure::words;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum NoticeAction {
    Close,
    Accept,
    /// Cancels a task or, without one, what the lab is heading for.
    Cancel(Option<u32>),
}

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

impl App {
    pub(crate) fn use_notice(&mut self, action: NoticeAction) -> Result<()> {
        match action {
            NoticeAction::Close if self.messages.is_empty() => {
                self.workspace.lab.dropped = Dropped::default()
            }
            NoticeAction::Accept if self.messages.is_empty() => self.workspace.lab.undo(),
            NoticeAction::Close => _ = self.messages.take_shown(),
            NoticeAction::Accept => match self.messages.take_shown().and_then(|message| message.offer) {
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
            message: self.messages.shown().map(notice).or_else(|| dropped(&lab.dropped)),
            model: self.workspace.waiting_model.as_ref().map(|waiting| waiting.text.clone()),
            progress: own.into_iter().chain(self.progress()).collect(),
        }
    }
}

/// The notice about dropped edits, which stays for as long as Undo would bring them back.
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
