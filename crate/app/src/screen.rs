//! Keeps the page's panels up to date. Each is redrawn only when what it shows has changed, in slices.

use serde::{Deserialize, Serialize};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::support::work::Job;
use unspiral_document::comparison::CompareTab;
use unspiral_figure::colour::ThemeName;
use unspiral_figure::draw_input::{DrawInput, Quality, RunHistory};
use unspiral_figure::focus::Target;
use unspiral_figure::geometry::{Point, Size};
use unspiral_figure::legend;
use unspiral_figure::panels::Panel;
use unspiral_figure::scene::{Entry, Pickers, Scene};
use unspiral_figure::text_panels::{TextPanel, TextPanelId};

const MARKERS_PER_FRAME: usize = 3000;

/// A place on the page that wants filling.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PanelSlot {
    Panel(Panel, Size),
    Text(TextPanelId),
    /// The Compare view's chart.
    Chart(Size),
    /// The legend that the pictures of the points share, and its width.
    Legend(f32),
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Update {
    Scene {
        panel: Panel,
        scene: Scene,
    },
    Text {
        id: TextPanelId,
        text: TextPanel,
    },
    Legend {
        scene: Scene,
    },
    Chart {
        tab: CompareTab,
        scene: Scene,
    },
    /// What stands beside a study's chart. A run that has not finished has no name.
    Study {
        tab: CompareTab,
        text: TextPanel,
        runs: Vec<Option<String>>,
    },
}

struct Slot {
    id: PanelSlot,
    /// What is on the page, or with a job, what is on its way there.
    shown: Option<DrawInput>,
    job: Option<Job<Update>>,
    /// Whether something newer is wanted than what the job is drawing.
    is_behind: bool,
    pickers: Pickers,
    /// None until it has been drawn.
    key: Option<Vec<Entry>>,
}

#[derive(Default)]
pub struct Screen {
    slots: Vec<Slot>,
    next: usize,
    pub chart: Chart,
    legend_width: Option<f32>,
    /// What the legend on the page was drawn from.
    legend: Option<(Vec<Entry>, Size, ThemeName)>,
}

/// The Compare view draws its own chart, as that is no function of the lab.
#[derive(Default)]
pub struct Chart {
    pub size: Option<Size>,
    /// Stands for what was drawn last.
    pub drawn: Option<String>,
    /// The time before which a running study is not drawn again.
    pub due: f64,
    pub pickers: Pickers,
}

impl Screen {
    /// Says which slots are visible now. Gives true if that is news.
    pub fn show(&mut self, slots: &[PanelSlot]) -> bool {
        let size =
            slots.iter().find_map(|slot| if let PanelSlot::Chart(size) = slot { Some(*size) } else { None });
        if size != self.chart.size {
            self.chart = Chart { size, ..Chart::default() };
        }
        let width = slots
            .iter()
            .find_map(|slot| if let PanelSlot::Legend(width) = slot { Some(*width) } else { None });
        let mut is_news = std::mem::replace(&mut self.legend_width, width) != width;
        let mut old = std::mem::take(&mut self.slots);
        for &id in slots.iter().filter(|slot| matches!(slot, PanelSlot::Panel(..) | PanelSlot::Text(_))) {
            let kept = old.iter().position(|slot| slot.id == id).map(|index| old.swap_remove(index));
            is_news |= kept.is_none();
            self.slots.push(kept.unwrap_or(Slot {
                id,
                shown: None,
                job: None,
                is_behind: false,
                pickers: Pickers::default(),
                key: None,
            }));
        }
        is_news
    }

    /// Forgets what has been drawn, as when the canvases have been wiped.
    pub fn invalidate(&mut self) {
        self.slots.iter_mut().for_each(|slot| (slot.shown, slot.job) = (None, None));
        (self.chart.drawn, self.legend) = (None, None);
    }

    /// Starts on whatever is out of date. With `refine`, drafts are then replaced by final pictures.
    pub fn plan(&mut self, wanted: &DrawInput, is_training: bool, refine: bool) {
        for slot in &mut self.slots {
            let quality = match &slot.shown {
                Some(known) if is_like(known, wanted) => {
                    slot.is_behind = false;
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
                        && (is_training || shares_snapshot(known, wanted)) =>
                {
                    slot.is_behind = true;
                    continue;
                }
                // The final boundary is cached, so a new view of it need not flicker through a draft.
                Some(known) if slot.job.is_none() && shares_snapshot(known, wanted) => known.quality,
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
            slot.key = Some(std::mem::take(&mut scene.key));
        }
        Some(update)
    }

    /// The legend for the pictures that are on the page now, if it has changed.
    pub fn new_legend(&mut self, shown: &DrawInput) -> Option<Update> {
        let (width, slots) = (self.legend_width?, self.slots.iter());
        let keys =
            slots.filter(|slot| slot.panel().is_some_and(Panel::draws_points)).map(|slot| slot.key.clone());
        let entries = Entry::merge(keys.collect::<Option<Vec<_>>>()?.concat());
        let wanted = (entries, [width, Panel::Input.legend_height(shown, width)], shown.view.theme);
        (self.legend.as_ref() != Some(&wanted)).then(|| {
            let (entries, size, _) = self.legend.insert(wanted);
            Update::Legend { scene: legend::draw(shown.theme(), *size, entries) }
        })
    }

    /// Whether a spell of drawing that has made these `updates` should end: all is drawn, or painting them
    /// will fill the frame.
    pub fn has_enough(&self, updates: &[Update]) -> bool {
        let markers =
            |update: &Update| if let Update::Scene { scene, .. } = update { scene.marker_count() } else { 0 };
        !self.is_busy() || updates.iter().map(markers).sum::<usize>() > MARKERS_PER_FRAME
    }

    pub fn is_busy(&self) -> bool {
        self.slots.iter().any(|slot| slot.job.is_some())
    }

    /// Whether every slot shows what was last planned.
    pub fn is_current(&self) -> bool {
        !self.is_busy() && !self.slots.iter().any(|slot| slot.is_behind)
    }

    /// The panels that still wait for a first picture of the present state.
    pub fn waiting(&self) -> Vec<Panel> {
        let is_drafting = |slot: &&Slot| {
            slot.job.is_some() && slot.shown.as_ref().is_some_and(|shown| shown.quality == Quality::Draft)
        };
        self.slots.iter().filter(is_drafting).filter_map(Slot::panel).collect()
    }

    pub fn size_of(&self, panel: Panel) -> Option<Size> {
        self.slots.iter().find_map(|slot| match slot.id {
            PanelSlot::Panel(other, size) if other == panel => Some(size),
            _ => None,
        })
    }

    /// The points of a plot that lie within `reach` of a segment.
    pub fn points_near(
        &self,
        panel: Option<Panel>,
        segment: [Point; 2],
        reach: f32,
    ) -> impl Iterator<Item = usize> {
        let slots =
            self.slots.iter().filter(move |slot| slot.panel() == panel && panel.is_some_and(Panel::is_plot));
        slots.flat_map(move |slot| slot.pickers.points_near(segment, reach))
    }

    /// What lies at a place of a panel or, without one, of the chart.
    pub fn pick(&self, panel: Option<Panel>, at: Point) -> Option<Target> {
        match panel {
            Some(_) => self.slots.iter().find(|slot| slot.panel() == panel)?.pickers.pick(at),
            None => self.chart.pickers.pick(at),
        }
    }
}

impl PanelSlot {
    /// Whether a final picture is any better than a draft.
    fn has_final(self) -> bool {
        matches!(
            self,
            Self::Panel(Panel::Input | Panel::Hidden | Panel::Network | Panel::Regions | Panel::Landscape, _)
        )
    }
}

impl Slot {
    fn panel(&self) -> Option<Panel> {
        if let PanelSlot::Panel(panel, _) = self.id { Some(panel) } else { None }
    }

    fn start(&mut self, shown: DrawInput) {
        (self.shown, self.is_behind) = (Some(shown.clone()), false);
        self.job = match self.id {
            PanelSlot::Panel(panel, size) => {
                Some(Job::new(async move { Update::Scene { panel, scene: panel.draw(&shown, size).await } }))
            }
            PanelSlot::Text(id) => {
                Some(Job::new(async move { Update::Text { id, text: id.write(&shown).await } }))
            }
            PanelSlot::Chart(_) | PanelSlot::Legend(_) => None,
        };
    }
}

fn shares_snapshot(a: &DrawInput, b: &DrawInput) -> bool {
    Rc::ptr_eq(&a.snapshot, &b.snapshot)
}

fn is_like(a: &DrawInput, b: &DrawInput) -> bool {
    let extent = |history: &RunHistory| (history.end, history.curve.len(), history.diverged_after);
    shares_snapshot(a, b)
        && (&a.view, &a.focus, &a.prose) == (&b.view, &b.focus, &b.prose)
        && extent(&a.history) == extent(&b.history)
}
