//! Keeps the page's panels up to date. Each is redrawn only when what it shows has changed, in slices.

use crate::draw_input::{DrawInput, Quality, RunHistory};
use crate::focus::{Focus, Target};
use crate::geometry::{Point, Size};
use crate::panels::Panel;
use crate::scene::{Pickers, Scene};
use crate::text_panels::{TextPanel, TextPanelId};
use crate::view::{Tab, View};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::data::painting::RADIUS;
use unspiral_core::lab::Lab;
use unspiral_core::support::work::Job;

const MARKERS_PER_FRAME: usize = 3000;

/// A place on the page that wants filling.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PanelSlot {
    Panel(Panel, Size),
    TextPanelId(TextPanelId),
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Update {
    Scene { panel: Panel, scene: Scene },
    TextPanel { page: TextPanelId, sheet: TextPanel },
}

/// The outcome of a spell of drawing.
#[derive(Serialize, TS)]
pub struct Report {
    updates: Vec<Update>,
    busy: bool,
    /// The panels that still wait for a first picture of the present state.
    waiting: Vec<Panel>,
}

struct Slot {
    id: PanelSlot,
    /// What is on the page, or with a job, what is on its way there.
    shown: Option<DrawInput>,
    job: Option<Job<Update>>,
    pickers: Pickers,
}

#[derive(Default)]
pub struct Screen {
    pub view: View,
    pub focus: Focus,
    sentences: Rc<[String]>,
    set_up: Option<Rc<DrawInput>>,
    slots: Vec<Slot>,
    next: usize,
}

impl Screen {
    /// Says which slots are visible now.
    pub fn show(&mut self, slots: &[PanelSlot]) {
        let mut old = std::mem::take(&mut self.slots);
        for &id in slots {
            let kept = old.iter().position(|slot| slot.id == id).map(|index| old.swap_remove(index));
            self.slots.push(kept.unwrap_or(Slot { id, shown: None, job: None, pickers: Pickers::default() }));
        }
    }

    /// Gives a lesson step's sentences, which are about the state that the lab next comes to rest in.
    pub fn narrate(&mut self, sentences: Vec<String>) {
        (self.sentences, self.set_up) = (sentences.into(), None);
    }

    /// Forgets what has been drawn, as when the canvases have been wiped.
    pub fn invalidate(&mut self) {
        self.slots.iter_mut().for_each(|slot| (slot.shown, slot.job) = (None, None));
    }

    /// Starts on whatever is out of date. With `refine`, drafts are then replaced by final pictures.
    pub fn plan(&mut self, lab: &Lab, refine: bool) {
        let mut wanted = DrawInput::of(lab, &self.view);
        wanted.focus = self.focus.valid_for(&wanted.snapshot);
        if self.view.tab == Tab::Computation && wanted.data().count() > 0 {
            wanted.focus.point.get_or_insert(0);
        }
        if !self.sentences.is_empty() && self.set_up.is_none() && lab.seeking().is_none() {
            self.set_up = Some(Rc::new(wanted.clone()));
        }
        (wanted.sentences, wanted.set_up) = (self.sentences.clone(), self.set_up.clone());
        for slot in &mut self.slots {
            let quality = match &slot.shown {
                Some(known) if known.is_like(&wanted) => {
                    if slot.job.is_some()
                        || known.quality == Quality::Final
                        || !refine
                        || !slot.id.has_final()
                    {
                        continue;
                    }
                    Quality::Final
                }
                // A slow draft must be let finish, or a running network would never be seen.
                Some(known)
                    if slot.job.is_some()
                        && known.quality == Quality::Draft
                        && (lab.is_running() || known.shares_snapshot(&wanted)) =>
                {
                    continue;
                }
                // The final boundary is remembered, so a new view of it need not flicker through a draft.
                Some(known) if slot.job.is_none() && known.shares_snapshot(&wanted) => known.quality,
                _ => Quality::Draft,
            };
            slot.start(DrawInput { quality, ..wanted.clone() });
        }
    }

    /// Does one slice of one job, taking them in turn, and gives its result if that finished it.
    pub fn work(&mut self) -> Option<Update> {
        let count = self.slots.len();
        self.next = (1..=count)
            .map(|step| (self.next + step) % count)
            .find(|&index| self.slots[index].job.is_some())?;
        let slot = &mut self.slots[self.next];
        let mut update = slot.job.as_mut()?.resume()?;
        slot.job = None;
        if let Update::Scene { scene, .. } = &mut update {
            slot.pickers = std::mem::take(&mut scene.pickers);
        }
        Some(update)
    }

    /// Whether a spell of drawing that has made these `updates` should end: all is drawn, or painting them
    /// will fill the frame.
    pub fn has_enough(&self, updates: &[Update]) -> bool {
        let markers =
            |update: &Update| if let Update::Scene { scene, .. } = update { scene.marker_count() } else { 0 };
        !self.is_busy() || updates.iter().map(markers).sum::<usize>() > MARKERS_PER_FRAME
    }

    fn is_busy(&self) -> bool {
        self.slots.iter().any(|slot| slot.job.is_some())
    }

    pub fn report(&self, updates: Vec<Update>) -> Report {
        let drafting = |slot: &&Slot| {
            slot.job.is_some() && slot.shown.as_ref().is_some_and(|shown| shown.quality == Quality::Draft)
        };
        Report {
            updates,
            busy: self.is_busy(),
            waiting: self.slots.iter().filter(drafting).filter_map(Slot::panel).collect(),
        }
    }

    /// Where pixels of the input panel lie on its plot, in the shares that the brush takes.
    pub fn input_shares(&self, pixels: &[Point]) -> Vec<[f64; 2]> {
        let size = self.slots.iter().find_map(|slot| {
            if let PanelSlot::Panel(Panel::Input, size) = slot.id { Some(size) } else { None }
        });
        size.iter()
            .flat_map(|&size| pixels.iter().map(move |&at| crate::panels::input_shares(size, at)))
            .collect()
    }

    /// The brush's radius in pixels at a pixel of the input panel, or 0 outside the plot.
    pub fn brush_radius(&self, [x, y]: Point) -> f64 {
        match self.input_shares(&[[x, y], [x + 1.0, y]])[..] {
            [here, next] if here.iter().all(|share| (0.0..=1.0).contains(share)) => {
                RADIUS / (next[0] - here[0])
            }
            _ => 0.0,
        }
    }

    pub fn pick(&self, panel: Panel, at: Point) -> Option<Target> {
        self.slots.iter().find(|slot| slot.panel() == Some(panel))?.pickers.pick(at)
    }
}

impl PanelSlot {
    /// Whether a final picture is any better than a draft.
    fn has_final(self) -> bool {
        matches!(self, Self::Panel(Panel::Input | Panel::Hidden | Panel::Network | Panel::Regions, _))
    }
}

impl Slot {
    fn panel(&self) -> Option<Panel> {
        if let PanelSlot::Panel(panel, _) = self.id { Some(panel) } else { None }
    }

    fn start(&mut self, shown: DrawInput) {
        self.shown = Some(shown.clone());
        let slot = self.id;
        self.job = Some(Job::new(async move {
            match slot {
                PanelSlot::Panel(panel, size) => {
                    Update::Scene { panel, scene: panel.draw(&shown, size).await }
                }
                PanelSlot::TextPanelId(page) => Update::TextPanel { page, sheet: page.write(&shown).await },
            }
        }));
    }
}

impl DrawInput {
    fn shares_snapshot(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.snapshot, &other.snapshot)
    }

    fn is_like(&self, other: &Self) -> bool {
        let extent = |history: &RunHistory| (history.end, history.curve.len(), history.diverged_after);
        self.shares_snapshot(other)
            && self.view == other.view
            && self.focus == other.focus
            && self.sentences == other.sentences
            && extent(&self.history) == extent(&other.history)
    }
}
