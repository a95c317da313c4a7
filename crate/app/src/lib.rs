//! The one owner of the page's state. An [`Action`] goes in, and [`Effect`]s come out for the page to carry out.
//!
//! [`App`] knows no browser, so `cargo test` can drive whole journeys through it. Each module below adds the
//! handling of one kind of action to it.

mod action;
mod effect;

mod animation;
mod brush;
mod editing;
mod looking;
mod pad;
mod pointer;
mod typed;

mod compare;
mod files;
mod lessons;
mod navigation;
mod script;
mod storage;

pub mod controls;
mod dialog;
mod frames;
mod messages;
mod notices;
mod pool;
mod replies;
mod screen;
mod tasks;
pub mod wire;
pub mod worker;
mod workspace;

pub use action::{Action, HostAction, System};
pub use effect::{Effect, Wake};
pub use navigation::{Home, Place};
pub use script::{Answer, Call, CallName};
pub use storage::{StoreReply, StoreRequest, Stored, Work};
pub use tasks::{Module, Reply};

use animation::Animation;
use controls::Published;
use dialog::Dialog;
use frames::Schedule;
use lessons::Lessons;
use looking::Preferences;
use messages::{Messages, Topic};
use navigation::Navigation;
use pointer::Pointer;
use screen::Screen;
use script::Waiting;
use storage::Storage;
use tasks::Tasks;
use unspiral_core::Result;
use unspiral_document::lesson;
use workspace::Workspace;

/// What the app may read of the world by itself.
pub trait Platform {
    /// Milliseconds on a clock that never goes back.
    fn now(&self) -> f64;
    /// Milliseconds since 1970.
    fn date(&self) -> f64;
    fn random(&self) -> u32;
}

pub struct App {
    platform: Box<dyn Platform>,
    system: System,
    preferences: Preferences,
    /// What is shown: the user's own work, or a lesson's step.
    workspace: Workspace,
    lessons: Lessons,
    navigation: Navigation,
    storage: Storage,
    tasks: Tasks,
    calls: Vec<(u32, Waiting)>,
    screen: Screen,
    pointer: Pointer,
    animation: Option<Animation>,
    dialog: Option<Dialog>,
    messages: Messages,
    schedule: Schedule,
    published: Published,
    effects: Vec<Effect>,
}

impl App {
    /// It shows nothing until it gets [`HostAction::Start`].
    pub fn new(platform: Box<dyn Platform>) -> Self {
        Self {
            platform,
            system: System::default(),
            preferences: Preferences::default(),
            workspace: Workspace::default(),
            lessons: Lessons::default(),
            navigation: Navigation::default(),
            storage: Storage::default(),
            tasks: Tasks::default(),
            calls: vec![],
            screen: Screen::default(),
            pointer: Pointer::default(),
            animation: None,
            dialog: None,
            messages: Messages::default(),
            schedule: Schedule::default(),
            published: Published::default(),
            effects: vec![],
        }
    }

    /// An action that is refused changes nothing, and the user is told why.
    pub fn dispatch(&mut self, action: Action) -> Vec<Effect> {
        let bookmark = self.bookmark();
        if action.is_deliberate() {
            self.finish_stroke();
            self.messages.outdate_refusals(self.platform.now());
        }
        let (before, topic) = (self.workspace.intent(), action.topic());
        if let Some(topic) = &topic {
            self.messages.end(topic);
        }
        let was_waiting = self.navigation.is_waiting();
        let outcome = self.handle(action).and(self.enforce_locks(bookmark));
        if was_waiting && !self.navigation.is_waiting() {
            self.schedule.look_again();
        }
        self.follow(&before);
        if let Err(error) = outcome {
            self.messages.warn(topic.unwrap_or(Topic::Refusal), error.0, self.platform.now());
            self.published.forget_controls();
        }
        self.save_what_is_due();
        self.answer_calls();
        self.publish();
        self.ask_to_wake();
        std::mem::take(&mut self.effects)
    }

    /// The part of the address after `#`, if what is shown fits into a link.
    pub fn link(&self) -> Result<String> {
        unspiral_document::link::write(&self.workspace.experiment(), None)
    }

    fn handle(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Lab(action) => self.edit(action)?,
            Action::Brush(action) => self.use_brush(action)?,
            Action::Look(action) => self.look(action)?,
            Action::Pointer(action) => self.point(action)?,
            Action::Type { field, text } => self.enter(field, &text)?,
            Action::Compare(action) => self.compare(action)?,
            Action::File(action) => self.use_file(action)?,
            Action::Go(action) => self.navigate(action)?,
            Action::Lesson(action) => self.use_lesson(action)?,
            Action::Dialog(action) => self.use_dialog(action)?,
            Action::Notice(action) => self.use_notice(action)?,
            Action::Script(call) => self.call(call),
            Action::Host(action) => self.hear(action)?,
        }
        Ok(())
    }

    fn hear(&mut self, action: HostAction) -> Result<()> {
        match action {
            HostAction::Start { place, preferences, keeps_work, crash, lessons } => {
                self.recall(&preferences);
                let (mut place, lessons) =
                    (place, lessons.map(|text| lesson::read(text.as_bytes())).transpose());
                let first = lessons.unwrap_or_default().map(|lessons| self.take_lesson_file(lessons));
                if place.hash.is_empty() && place.home.is_none() {
                    place.hash = first.unwrap_or_default();
                }
                return self.start(place, keeps_work, crash);
            }
            HostAction::Arrive(place) => return self.arrive(place),
            HostAction::Leave => {
                self.note_attempt();
                self.save_now();
            }
            HostAction::System(system) => self.adapt(system),
            HostAction::Layout(slots) => self.lay_out(&slots),
            HostAction::Repaint => self.repaint(),
            HostAction::Frame(time) => return self.frame(time),
            HostAction::Continue => self.go_on(),
            HostAction::Timer => self.schedule.timer = None,
            HostAction::Lessons(text) => return self.take_course(text),
            HostAction::Stored { request, reply } => return self.take_from_store(request, reply),
            HostAction::Reply { task, worker, reply } => return self.take_reply(task, worker, reply),
        }
        Ok(())
    }

    /// Brings everything else into line with a change of the workspace, whatever made it.
    fn follow(&mut self, before: &workspace::Intent) {
        let (intent, now) = (self.workspace.intent(), self.platform.now());
        if intent != *before {
            self.schedule.changed(now);
        }
        self.schedule.follow_seek(self.workspace.lab.seeking().is_some(), intent != *before, now);
        if intent.identity == before.identity && intent.revision != before.revision {
            self.schedule.owes_picture = true;
            self.messages.outdate(now);
            self.give_way();
        }
        self.workspace.follow_data();
        self.pointer.follow_data(self.workspace.data());
        self.follow_comparison();
        self.note_change();
    }
}
