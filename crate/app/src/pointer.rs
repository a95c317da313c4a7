//! What pointing at a picture means: hovering, choosing, marking a stretch, scrubbing, painting, and dragging a
//! weight, a kink the 3-D view or a zoomed plot.

use crate::App;
use crate::brush::Stroke;
use crate::editing::gesture;
use serde::Deserialize;
use std::rc::{Rc, Weak};
use ts_rs::TS;
use unspiral_core::Result;
use unspiral_core::data::Data;
use unspiral_core::lab::Gesture;
use unspiral_figure::focus::{Stretch, Target};
use unspiral_figure::geometry::{Point, distance};
use unspiral_figure::panels::{Panel, plot_shares};

/// Pixels that the pointer must move before a click becomes a drag.
const SLACK: f32 = 4.0;
/// Points within so many pixels of the pointer are marked.
const REACH: f32 = 24.0;
const DEGREES_PER_PIXEL: f64 = 0.5;
const DEGREES_PER_KEY: f64 = 10.0;
const WEIGHT_PER_PIXEL: f64 = 0.02;

/// Places are in a panel's own pixels. With no `panel`, they are on the Compare view's chart.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PointerAction {
    Move {
        panel: Option<Panel>,
        at: Point,
    },
    Down {
        panel: Option<Panel>,
        at: Point,
        touch: bool,
    },
    Up,
    /// The browser has taken the pointer for scrolling.
    Cancel,
    Leave,
    /// An arrow key on a plot, or with no step, Enter.
    Key {
        panel: Panel,
        step: [f32; 2],
    },
    Escape,
    /// Zooms the hidden plot by a factor, around a place or around its middle.
    Zoom {
        factor: f64,
        at: Option<Point>,
    },
}

#[derive(Default)]
pub struct Pointer {
    pub hover: Option<Target>,
    pub brush_at: Option<Point>,
    pub stroke: Option<Stroke>,
    pub stretch: Stretch,
    /// The data whose points those are.
    data: Weak<Data>,
    press: Option<Press>,
}

impl Pointer {
    pub fn follow_data(&mut self, data: &Rc<Data>) {
        if !std::mem::replace(&mut self.data, Rc::downgrade(data)).ptr_eq(&self.data) {
            self.stretch = Stretch::default();
        }
    }
}

#[derive(Clone, Copy)]
struct Press {
    panel: Option<Panel>,
    target: Option<Target>,
    touch: bool,
    /// Where the press began, or where its drag last acted.
    at: Point,
    dragged: bool,
}

impl App {
    pub(crate) fn point(&mut self, action: PointerAction) -> Result<()> {
        let before = (self.pointer.hover, self.pointer.stretch.clone());
        match action {
            PointerAction::Move { panel, at } => self.move_pointer(panel, at)?,
            PointerAction::Down { panel, at, touch } => self.press(panel, at, touch),
            PointerAction::Up => self.release(),
            PointerAction::Cancel => self.pointer.press = None,
            PointerAction::Leave => {
                (self.pointer.hover, self.pointer.brush_at) = (None, None);
                self.mark_near(None, [0.0; 2]);
            }
            PointerAction::Key { panel, step } => self.steer(panel, step),
            PointerAction::Zoom { factor, at } => self.zoom(factor, at),
            PointerAction::Escape => {
                (self.workspace.view.point, self.pointer.hover, self.pointer.stretch) = Default::default()
            }
        }
        if (self.pointer.hover, &self.pointer.stretch) != (before.0, &before.1) {
            self.schedule.changed(self.platform.now());
        }
        Ok(())
    }

    fn move_pointer(&mut self, panel: Option<Panel>, at: Point) -> Result<()> {
        let paints = self.paints_on(panel);
        self.pointer.brush_at = paints.then_some(at);
        let Some(press) = self.pointer.press else {
            self.pointer.hover = self.screen.pick(panel, at).filter(|_| !paints);
            self.mark_near(panel.filter(|_| !paints), at);
            return Ok(());
        };
        let [across, down] = [0, 1].map(|axis| f64::from(at[axis] - press.at[axis]));
        match press.target {
            _ if paints => self.extend_stroke(at),
            _ if self.draws_on(panel) => self.move_pen(at),
            Some(Target::Epoch { .. }) => self.click(panel, self.screen.pick(panel, at)),
            _ if !press.dragged && distance(at, press.at) < SLACK => return Ok(()),
            _ if self.turns(panel) => {
                self.workspace.view.turn(across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL)
            }
            _ if panel == Some(Panel::Hidden) && self.workspace.view.zoom > 1.0 => {
                let [from, to] = [press.at, at].map(|at| self.hidden_shares(at));
                self.workspace.view.pan_by([0, 1].map(|axis| to[axis] - from[axis]));
                self.schedule.changed(self.platform.now());
            }
            Some(Target::Kink { unit }) => self.move_kink(unit, at, gesture(press.dragged))?,
            Some(weight @ Target::Weight { .. }) => {
                let value = self.weight(weight).map_or(0.0, f64::from) - down * WEIGHT_PER_PIXEL;
                self.set_weight(weight, value, gesture(press.dragged))?;
            }
            _ if panel.is_some_and(Panel::is_plot) && !press.touch => self.sweep(panel, [press.at, at]),
            _ => {}
        }
        self.pointer.press = Some(Press { at, dragged: true, ..press });
        Ok(())
    }

    /// A stretch that has been swept out stays as it is.
    fn mark_near(&mut self, panel: Option<Panel>, at: Point) {
        if !self.pointer.stretch.is_kept {
            self.pointer.stretch.points = Rc::new(self.screen.points_near(panel, [at; 2], REACH).collect());
        }
    }

    /// Adds the points along the pointer's way to the stretch.
    fn sweep(&mut self, panel: Option<Panel>, way: [Point; 2]) {
        let stretch = &mut self.pointer.stretch;
        Rc::make_mut(&mut stretch.points).extend(self.screen.points_near(panel, way, REACH));
        stretch.is_kept = !stretch.points.is_empty();
    }

    fn press(&mut self, panel: Option<Panel>, at: Point, touch: bool) {
        let paints = self.paints_on(panel);
        let press = Press {
            panel,
            target: self.screen.pick(panel, at).filter(|_| !paints),
            touch,
            at,
            dragged: false,
        };
        (self.pointer.press, self.pointer.hover) = (Some(press), None);
        if panel.is_some_and(Panel::is_plot) && !self.turns(panel) {
            self.pointer.stretch.is_kept = false;
            self.mark_near(panel.filter(|_| !paints), at);
        }
        if paints {
            self.start_stroke(at);
        } else if self.draws_on(panel) {
            self.lower_pen(at);
        } else if !self.waits_for_release(press) {
            self.click(panel, press.target);
        }
    }

    fn release(&mut self) {
        let Some(press) = self.pointer.press.take().filter(|press| !press.dragged) else { return };
        // A finger cannot hover, so what it tapped stays until the next tap.
        self.pointer.hover = press.target.filter(|_| press.touch && press.panel.is_some());
        if self.waits_for_release(press) && !self.paints_on(press.panel) {
            self.click(press.panel, press.target);
        }
    }

    /// A finger may be starting to scroll the page, a press on a plot may start a drag, and a run leaves the view.
    fn waits_for_release(&self, Press { panel, target, touch, .. }: Press) -> bool {
        match target {
            Some(Target::Epoch { .. } | Target::Start { .. }) => touch,
            Some(Target::Run { .. }) => true,
            _ => panel.is_some_and(Panel::is_plot),
        }
    }

    fn click(&mut self, panel: Option<Panel>, target: Option<Target>) {
        let (lab, view) = (&mut self.workspace.lab, &mut self.workspace.view);
        match (panel, target) {
            (None, Some(Target::Epoch { epoch })) => self.move_race(epoch),
            (None, Some(Target::Run { run })) => self.open_run(run),
            (_, Some(Target::Epoch { epoch })) => lab.rest_at(epoch),
            (_, Some(Target::Stop { stop })) => {
                view.move_to(stop as f64, &lab.run().state.network);
                self.animation = None;
            }
            (_, Some(start @ Target::Start { parameters }))
                if start.exists(&lab.snapshot()) && !lab.is_preparing() =>
            {
                lab.start_from(&parameters)
            }
            (_, Some(Target::Step { step })) => (view.step, self.animation) = (step, None),
            (Some(Panel::Input | Panel::Hidden), _) | (_, Some(_)) => view.choose(target),
            (_, None) => {}
        }
    }

    /// The arrow keys move the brush, turn the 3-D view, or go from point to point.
    fn steer(&mut self, panel: Panel, step @ [across, down]: [f32; 2]) {
        if self.paints_on(Some(panel)) {
            self.steer_brush(step);
        } else if self.turns(Some(panel)) {
            self.workspace.view.turn(f64::from(across) * DEGREES_PER_KEY, f64::from(down) * DEGREES_PER_KEY);
        } else {
            let next = self.focus().point.map_or(0, |point| point as isize + (across + down) as isize);
            let index = next.checked_rem_euclid(self.workspace.data().drawn().count() as isize);
            self.pointer.hover = index.map(|index| Target::Point { index: index as usize });
            self.workspace.view.choose(self.pointer.hover);
        }
    }

    /// Gives the unit the bias that puts its kink under the pointer.
    fn move_kink(&mut self, unit: usize, at: Point, gesture: Gesture) -> Result<()> {
        let weight = |input| Target::Weight { level: 1, unit, input };
        let (Some(slope), Some([across, _])) = (self.weight(weight(Some(0))), self.shares(at)) else {
            return Ok(());
        };
        let input = &self.workspace.data().features[0];
        let x = input
            .scaling
            .apply(input.range[0] + across.clamp(0.01, 0.99) * (input.range[1] - input.range[0]));
        self.pointer.hover = Some(Target::Kink { unit });
        self.set_weight(weight(None), (-slope * x).into(), gesture)
    }

    pub(crate) fn weight(&self, weight: Target) -> Option<f32> {
        let snapshot = self.workspace.lab.snapshot();
        Some(snapshot.network().parameters[weight.parameter(&snapshot)?])
    }

    fn paints_on(&self, panel: Option<Panel>) -> bool {
        panel == Some(Panel::Input) && self.is_painting()
    }

    fn draws_on(&self, panel: Option<Panel>) -> bool {
        panel == Some(Panel::Input) && self.is_pad_open()
    }

    fn zoom(&mut self, factor: f64, at: Option<Point>) {
        let shares = at.map_or([0.5; 2], |at| self.hidden_shares(at).map(|share| share.clamp(0.0, 1.0)));
        self.workspace.view.zoom_by(factor, shares);
        self.schedule.changed(self.platform.now());
    }

    fn hidden_shares(&self, at: Point) -> [f64; 2] {
        self.screen.size_of(Panel::Hidden).map_or([0.5; 2], |size| plot_shares(size, at))
    }

    fn turns(&self, panel: Option<Panel>) -> bool {
        panel == Some(Panel::Hidden) && self.workspace.view.solid
    }
}
