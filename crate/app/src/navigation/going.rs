//! Going to a place, and opening what it holds.

use super::{Awaited, Crash, GoAction, Home, Navigation, Place};
use crate::editing::LabAction;
use crate::lessons::PREFIX;
use crate::messages::{Offer, Topic};
use crate::pointer::Pointer;
use crate::storage::{Purpose, Saving, Stored, Work};
use crate::{App, Effect};
use unspiral_core::{Error, Result};
use unspiral_document::Experiment;
use unspiral_document::lesson::hand_in::{self, HandIn};
use unspiral_document::link::{self, embed::Embed};

impl App {
    pub(crate) fn start(&mut self, mut place: Place, keeps_work: bool, crash: Option<Crash>) -> Result<()> {
        let tab = place
            .tab
            .take()
            .unwrap_or_else(|| format!("{:x}{:x}", self.platform.random(), self.platform.random()));
        let home = Home { latest: keeps_work, ..Home::default() };
        self.navigation = Navigation {
            tab,
            keeps_work,
            home,
            embed: (!keeps_work).then(Embed::default),
            ..Navigation::default()
        };
        self.workspace.saving = Saving::at(self.workspace.intent());
        if crash.as_ref().is_some_and(|crash| crash.again) {
            place = Place { home: Some(Home::default()), ..Place::default() };
        } else if place.hash.is_empty() {
            place.home.get_or_insert(self.navigation.home.clone());
        }
        self.navigation.home = place.home.clone().unwrap_or(self.navigation.home.clone());
        self.navigation.draft = place.draft.clone().filter(|_| crash.is_none());
        let outcome = self.arrive(place);
        self.navigation.draft.clone().map_or(Ok(()), |id| self.resume_lesson(id))?;
        if let Some(Crash { cause, again }) = crash {
            let sequel = match again {
                true => "That happened twice, so it starts afresh. Your work is under More, Recent work.",
                false => "It has restarted with your saved work.",
            };
            self.messages.warn(
                Topic::Crash,
                format!("Unspiral stopped because {cause} {sequel}"),
                self.platform.now(),
            );
        }
        self.fall_back_on_error(outcome)
    }

    /// If the address that the page starts at cannot be opened, the tab's own or the latest work is shown with the reason.
    pub(crate) fn fall_back_on_error(&mut self, outcome: Result<()>) -> Result<()> {
        if outcome.is_err() && self.workspace.identity == 0 && self.workspace.lab.revision == 0 {
            self.open_home()?;
        }
        outcome
    }

    pub(crate) fn navigate(&mut self, action: GoAction) -> Result<()> {
        let home = self.navigation.home.clone();
        let (hash, home) = match action {
            GoAction::Click { forward } if self.lessons.is_open() => {
                return self.navigate(if forward { GoAction::NextStep } else { GoAction::PreviousStep });
            }
            GoAction::Click { forward } => return self.edit(LabAction::NextStage { forward }),
            GoAction::Afresh => (None, Home::default()),
            GoAction::Link(link) if link.starts_with(PREFIX) => (Some(link), home),
            GoAction::Link(link) => (None, Home { link, ..Home::default() }),
            GoAction::Work(id) => (None, Home { work: Some(id), ..Home::default() }),
            GoAction::Lesson(lesson) => (self.lessons.hash(lesson), home),
            GoAction::NextStep | GoAction::PreviousStep | GoAction::LeaveLesson
                if !self.lessons.is_open() =>
            {
                return Ok(());
            }
            GoAction::NextStep => (self.lessons.next(), home),
            GoAction::PreviousStep if self.lessons.previous().is_none() => return Ok(()),
            GoAction::PreviousStep => (self.lessons.previous(), home),
            GoAction::LeaveLesson => (None, home),
        };
        let place = Place { hash: hash.unwrap_or(home.link.clone()), home: Some(home), ..Place::default() };
        self.go(place, true)
    }

    pub(crate) fn arrive(&mut self, place: Place) -> Result<()> {
        let (hash, outcome) = (place.hash.clone(), self.go(place, false));
        // After a reload, too, a bad address leaves this tab's own work shown.
        if outcome.is_err() {
            self.navigation.hash = hash;
            self.record(false);
        }
        outcome
    }

    fn go(&mut self, Place { hash, home, .. }: Place, push: bool) -> Result<()> {
        self.give_way();
        self.close_dialog();
        self.messages.clear();
        if hash.starts_with(hand_in::PREFIX) {
            let HandIn { name, .. } = HandIn::read(&hash)?;
            return Err(Error(format!(
                "This is what {name} has handed in for a lesson, and the lab does not show it yet. Open that lesson, choose \
                 Lessons and Mark hand-ins, and paste the link there."
            )));
        }
        let is_lesson = hash.starts_with(PREFIX);
        let home = match home {
            _ if !is_lesson && !hash.is_empty() => {
                self.navigation.embed(link::read(&hash)?.1.embed);
                Home { link: hash.clone(), ..Home::default() }
            }
            None if is_lesson => self.navigation.home.clone(),
            home => {
                self.navigation.embed(None);
                home.unwrap_or_default()
            }
        };
        (self.navigation.hash, self.navigation.home) = (hash.clone(), home);
        self.record(push);
        if !is_lesson {
            return self.open_home();
        }
        self.go_to_lesson(&hash)
    }

    fn open_home(&mut self) -> Result<()> {
        let (home, was_in_lesson) = (self.navigation.home.clone(), self.lessons.is_open());
        self.leave_lesson();
        if self.navigation.loaded.as_ref() == Some(&home) && (was_in_lesson || home.work.is_some()) {
            return Ok(());
        }
        if let Some(id) = home.work {
            return self.open_work(id);
        }
        if home.latest {
            let request = self.list_works(Purpose::Latest);
            self.wait_for_store(request);
            return Ok(());
        }
        let (mut experiment, opened) = link::read(&home.link)?;
        if opened.is_blank {
            experiment.epoch = experiment.recipe.settings.stop_at;
        }
        let (embed, view) = (opened.embed.as_ref(), &mut experiment.view);
        view.tab = embed.and_then(Embed::tab).unwrap_or(view.tab);
        let ends_there = experiment.epoch == experiment.recipe.settings.stop_at;
        self.open(experiment);
        if embed.is_some_and(|embed| embed.autoplay) && !self.system.reduced_motion {
            let lab = &mut self.workspace.lab;
            if ends_there { lab.replay() } else { lab.play() }
        }
        if !opened.differences.is_empty() {
            let text = format!(
                "Opened from TensorFlow Playground, with these differences:\n• {}",
                opened.differences.join("\n• ")
            );
            self.messages.tell(Topic::Opened, text, self.platform.now());
        }
        Ok(())
    }

    fn open_work(&mut self, id: String) -> Result<()> {
        self.save_now();
        if let Some(stored) = self.storage.unsaved(&id) {
            return self.take_work(Ok(Some(stored)));
        }
        let request = self.read_work(id, Purpose::Open);
        self.wait_for_store(request);
        Ok(())
    }

    /// Storage that is blocked is reported when there is something to save.
    pub(crate) fn take_latest(&mut self, latest: Option<&Work>) -> Result<()> {
        self.navigation.home = Home { work: latest.map(|work| work.id.clone()), ..Home::default() };
        self.record(false);
        if latest.is_some() && self.messages.is_empty() {
            self.messages.tell(Topic::Opened, "This is where you left off.".into(), self.platform.now());
            self.messages.offer(Offer::StartAfresh);
        }
        self.open_home()
    }

    pub(crate) fn take_work(&mut self, stored: Result<Option<Stored>>) -> Result<()> {
        let failure = |error| {
            Error(format!("Your saved work could not be opened, and has been left as it is. {error}"))
        };
        let Some(stored) = stored.map_err(failure)? else {
            let from = self.navigation.home.from.take();
            let text = match from {
                Some(_) => "Your last change had not been saved. This is the work before it.",
                None => "This work is not in the browser's storage any more.",
            };
            self.navigation.home.work = from;
            self.messages.warn(Topic::Opened, text.into(), self.platform.now());
            return self.open_home();
        };
        self.open(stored.open().map_err(failure)?);
        let id = stored.work.id.clone();
        if let Some(copy) = self.continue_work(stored) {
            self.set_work(copy, Some(id));
        }
        Ok(())
    }

    pub(crate) fn open_project(&mut self, experiment: Experiment) {
        self.give_way();
        self.close_dialog();
        self.leave_lesson();
        self.messages.clear();
        (self.navigation.hash, self.navigation.home) = Default::default();
        self.open(experiment);
        self.record(true);
        self.workspace.saving.mark_changed();
    }

    fn open(&mut self, experiment: Experiment) {
        self.leave_experiment();
        if experiment.is_resplit {
            let text = "This table has repeated rows, which an earlier Unspiral split unfairly. The network is trained \
                        again on a correct split, so its scores will differ.";
            self.messages.warn(Topic::Opened, text.into(), self.platform.now());
        }
        let is_first = self.workspace.lab.revision == 0;
        self.workspace.open(experiment, self.navigation.new_identity());
        if is_first {
            self.workspace.lab.forget_history();
        }
        self.navigation.loaded = Some(self.navigation.home.clone());
    }

    /// Leaving ends what was running.
    pub(crate) fn leave_experiment(&mut self) {
        self.save_now();
        self.stop_study();
        self.workspace.race.iter_mut().for_each(|race| race.pause());
        (self.animation, self.pointer, self.screen.chart.drawn) = (None, Pointer::default(), None);
    }

    /// From now on, a reload opens this work.
    pub(crate) fn saved_as(&mut self, id: &str) {
        let home = &self.navigation.home;
        let is_leaving = self.lessons.is_open() || self.navigation.is_waiting();
        if !is_leaving && (home.work.as_deref() != Some(id) || !self.navigation.hash.is_empty()) {
            let from = self
                .navigation
                .loaded
                .as_ref()
                .and_then(|loaded| loaded.work.clone())
                .filter(|from| from != id);
            self.navigation.hash.clear();
            self.set_work(id.into(), from);
        }
    }

    fn set_work(&mut self, id: String, from: Option<String>) {
        self.navigation.home = Home { work: Some(id), from, ..Home::default() };
        self.navigation.loaded = Some(self.navigation.home.clone());
        self.record(false);
    }

    fn record(&mut self, push: bool) {
        let Navigation { hash, tab, home, draft, .. } = &self.navigation;
        let place = Place {
            hash: hash.clone(),
            tab: Some(tab.clone()),
            home: Some(home.clone()),
            draft: draft.clone(),
        };
        self.effects.extend(self.navigation.keeps_work().then_some(Effect::Record { place, push }));
    }

    /// From now on, a reload opens the editor on this draft.
    pub(crate) fn remember_draft(&mut self, draft: Option<String>) {
        if std::mem::replace(&mut self.navigation.draft, draft) != self.navigation.draft {
            self.record(false);
        }
    }

    pub(crate) fn wait_for_store(&mut self, request: u32) {
        self.navigation.awaited = Some((Awaited::Store { request }, self.platform.now()));
    }

    pub(crate) fn wait_for_course(&mut self, hash: &str) {
        self.navigation.awaited = Some((Awaited::Lesson(hash.into()), self.platform.now()));
    }
}
