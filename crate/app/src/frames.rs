//! When the lab trains and draws. It works in short slices, and sleeps when there is nothing to do.

use crate::screen::{PanelSlot, Update};
use crate::{App, Effect, Wake};
use unspiral_core::Result;
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::view::Tab;

// All in milliseconds.
/// Training and drawing each get so much of a frame.
pub const SLICE: f64 = 8.0;
/// Seeking an epoch pauses this often. Little is drawn meanwhile, so it can be seldom.
pub const SEEK_SLICE: f64 = 24.0;
/// Between frames, it pauses this often while a first picture is owed, so that the frame is not held up.
const EAGER_SLICE: f64 = 2.0;
/// Whatever takes longer than this gets a progress bar, and shows this often how far it has got.
pub const PATIENCE: f64 = 400.0;
/// Pictures are refined once nothing has changed for this long.
const REFINE_AFTER: f64 = 120.0;
/// A frame that comes later than this, as after a hidden tab, does not owe all the time in between.
const LONGEST_FRAME: f64 = 100.0;

#[derive(Default)]
pub struct Schedule {
    pictures: Pictures,
    last_change: f64,
    /// When the lab began to seek, and when it last showed its progress or changed its goal.
    seeking_since: Option<f64>,
    last_progress: f64,
    /// Whether a change has started a new run, of which nothing has been drawn yet.
    pub owes_picture: bool,
    /// The time stamp of the frame before, while something moves.
    last_frame: Option<f64>,
    /// When the page's timer is set for.
    pub timer: Option<f64>,
    /// Whether the page is to be left as it is this time, to give all the time to a seek.
    pub is_quiet: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pictures {
    #[default]
    Stale,
    Drafted,
    Refined,
}

impl Schedule {
    pub fn changed(&mut self, now: f64) {
        (self.pictures, self.last_change) = (Pictures::Stale, now);
    }

    /// Nothing has changed, but the screen must be compared with the state again.
    pub fn look_again(&mut self) {
        self.pictures = Pictures::Stale;
    }

    pub fn follow_seek(&mut self, is_seeking: bool, has_new_goal: bool, now: f64) {
        self.seeking_since = is_seeking.then(|| self.seeking_since.unwrap_or(now));
        if has_new_goal {
            self.last_progress = now;
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.pictures != Pictures::Stale
    }

    pub fn is_slow(&self, now: f64) -> bool {
        self.seeking_since.is_some_and(|since| now - since >= PATIENCE)
    }
}

impl App {
    pub(crate) fn frame(&mut self, time: f64) -> Result<()> {
        let seconds =
            self.schedule.last_frame.map_or(0.0, |last| (time - last).clamp(0.0, LONGEST_FRAME) / 1000.0);
        self.animate(seconds);
        self.advance_race(seconds);
        self.pace_stroke()?;
        let lab = &mut self.workspace.lab;
        lab.pace.speed = self.preferences.speed;
        lab.tick(seconds);
        let may_skip_picture = !std::mem::take(&mut self.schedule.owes_picture) && lab.seeking().is_some();
        let is_done = self.train(if may_skip_picture { SEEK_SLICE } else { SLICE });
        if is_done || !may_skip_picture {
            self.draw();
        } else {
            self.schedule.is_quiet = !self.has_stroke_waiting();
        }
        self.schedule.last_frame = self.is_moving().then_some(time);
        Ok(())
    }

    /// Work between frames, which goes on in a hidden tab too.
    pub(crate) fn go_on(&mut self) {
        if self.workspace.lab.seeking().is_none() {
            if self.system.hidden {
                self.draw();
            }
            return;
        }
        let now = self.platform.now();
        if self.schedule.owes_picture && !self.system.hidden {
            self.train(EAGER_SLICE);
        } else if now - self.schedule.last_progress < PATIENCE {
            self.schedule.is_quiet = !self.train(SEEK_SLICE);
        } else {
            self.schedule.last_progress = now;
            if !self.system.hidden {
                self.draw();
            }
        }
    }

    /// Calls `slice` at least once, and again until it gives true or the time is up.
    pub(crate) fn for_up_to(&mut self, milliseconds: f64, mut slice: impl FnMut(&mut Self) -> bool) -> bool {
        let deadline = self.platform.now() + milliseconds;
        loop {
            let is_done = slice(self);
            if is_done || self.platform.now() >= deadline {
                return is_done;
            }
        }
    }

    /// Gives true if no training is left.
    fn train(&mut self, milliseconds: f64) -> bool {
        let was_seeking = self.workspace.lab.seeking().is_some();
        let is_done = self.for_up_to(milliseconds, |app| app.workspace.lab.advance());
        if was_seeking && is_done {
            self.schedule.changed(self.platform.now());
        }
        is_done
    }

    pub(crate) fn draw(&mut self) {
        let (lab, view) = (&self.workspace.lab, &self.workspace.view);
        let is_training = lab.is_running() || lab.seeking().is_some();
        let refine = !is_training && self.platform.now() - self.schedule.last_change >= REFINE_AFTER;
        let mut wanted = DrawInput { focus: self.focus(), ..DrawInput::of(lab, view) };
        if view.tab == Tab::Computation && wanted.data().count() > 0 {
            wanted.focus.point.get_or_insert(0);
        }
        self.lessons.narrate(&mut wanted, lab.seeking().is_none());
        self.screen.plan(&wanted, is_training, refine);
        let mut updates = vec![];
        self.for_up_to(SLICE, |app| {
            updates.extend(app.screen.work());
            app.screen.has_enough(&updates)
        });
        updates.extend(self.screen.new_legend(&wanted));
        let is_measured = self.measure_goal();
        self.schedule.pictures = match refine {
            _ if !self.screen.is_current() || !is_measured => Pictures::Stale,
            true => Pictures::Refined,
            false => Pictures::Drafted,
        };
        self.paint(updates);
        // A network that is training is never quite the one that has been drawn.
        let is_drawn =
            if self.workspace.lab.is_running() { !self.screen.is_busy() } else { self.schedule.is_drawn() };
        if is_drawn && self.workspace.lab.seeking().is_none() && !self.navigation.is_waiting() {
            self.answer_drawn();
        }
    }

    pub(crate) fn paint(&mut self, updates: Vec<Update>) {
        self.effects.push(Effect::Paint { updates, waiting: self.screen.waiting() });
    }

    pub(crate) fn lay_out(&mut self, slots: &[PanelSlot]) {
        if self.screen.show(slots) {
            self.schedule.look_again();
        }
    }

    pub(crate) fn repaint(&mut self) {
        self.screen.invalidate();
        self.schedule.look_again();
    }

    fn is_moving(&self) -> bool {
        self.workspace.lab.is_running() || self.animation.is_some() || self.race_needs_frames()
    }

    pub(crate) fn ask_to_wake(&mut self) {
        let (now, is_seeking) = (self.platform.now(), self.workspace.lab.seeking().is_some());
        let Schedule { pictures, last_change, .. } = self.schedule;
        let refine_at = if pictures == Pictures::Drafted && !is_seeking {
            last_change + REFINE_AFTER
        } else {
            f64::INFINITY
        };
        let has_drawing = pictures == Pictures::Stale || refine_at <= now || self.is_moving();
        // A seek gets the first frame after its action, in case that is enough to finish it.
        let is_busy_seeking = std::mem::take(&mut self.schedule.is_quiet);
        // An embedded lab that nobody sees, and no script waits for, leaves its page in peace.
        let is_awake = !(self.navigation.embed.is_some() && self.system.out_of_view && self.calls.is_empty());
        if is_awake && ((has_drawing && !is_busy_seeking) || self.has_stroke_waiting()) {
            self.effects.push(Effect::Wake(Wake::Frame));
        }
        if is_awake && (is_seeking || self.calls_need_time()) {
            self.effects.push(Effect::Wake(Wake::Continue));
        }
        let deadlines = [
            refine_at,
            self.messages.expire(now),
            self.storage.next_due(),
            self.navigation.slow_at(),
            self.screen.chart.due,
        ];
        let next = deadlines.into_iter().filter(|&time| time > now).fold(f64::INFINITY, f64::min);
        if next < self.schedule.timer.unwrap_or(f64::INFINITY) {
            self.schedule.timer = Some(next);
            self.effects.push(Effect::Wake(Wake::Timer(next - now)));
        }
    }
}
