//! The clocks that carry the hidden plot through every layer or on its tour, and the computation through its steps.

use crate::App;
use unspiral_core::analysis::projection::Projection;
use unspiral_figure::pass::PassStep;
use unspiral_figure::view::{Card, last_stop};

/// Seconds from one stop of the morph to the next, and the share of that spent resting at the stop.
const LEG: f64 = 1.5;
const REST: f64 = 0.3;
/// Seconds for each step of the computation.
const STEP: f64 = 0.9;

/// The first two hold how many legs or steps have been played.
#[derive(Clone, Copy)]
pub enum Animation {
    Morph(f64),
    Computation(f64),
    Tour,
}

impl App {
    /// It starts from the input, unless it was stopped between two layers.
    pub(crate) fn play_or_stop_morph(&mut self) {
        if let Some(Animation::Morph(_)) = self.animation.take() {
            return;
        }
        let workspace = &mut self.workspace;
        let position = workspace.view.position_in(&workspace.lab.run().state.network);
        let legs = if position.fract() == 0.0 {
            0.0
        } else {
            position.floor() + REST + position.fract() * (1.0 - REST)
        };
        (self.animation, workspace.view.grid, workspace.card) =
            (Some(Animation::Morph(legs)), true, Card::Hidden);
    }

    /// It goes on from the step shown, or after the last, from the input.
    pub(crate) fn play_or_stop_computation(&mut self) {
        if !matches!(self.animation.take(), Some(Animation::Computation(_))) {
            let next = Some(self.workspace.view.step + 1).filter(|&next| next <= self.last_step());
            self.animation = Some(Animation::Computation(next.unwrap_or(0) as f64));
        }
    }

    pub(crate) fn play_or_stop_tour(&mut self) {
        self.animation = (!matches!(self.animation, Some(Animation::Tour))).then_some(Animation::Tour);
    }

    pub(crate) fn animate(&mut self, seconds: f64) {
        let Some(animation) = self.animation else { return };
        let (last_step, is_touring) = (self.last_step(), self.shown_layer().1.projection == Projection::Tour);
        let (view, network) = (&mut self.workspace.view, &self.workspace.lab.run().state.network);
        self.animation = match animation {
            Animation::Morph(legs) => {
                let legs = legs + seconds / LEG;
                let between = if self.system.reduced_motion {
                    0.0
                } else {
                    (legs.fract() - REST).max(0.0) / (1.0 - REST)
                };
                view.move_to(legs.floor() + between, network);
                (legs < last_stop(network) as f64).then_some(Animation::Morph(legs))
            }
            Animation::Tour => {
                view.tour += seconds;
                is_touring.then_some(Animation::Tour)
            }
            Animation::Computation(steps) => {
                let steps = steps + seconds / STEP;
                view.step = last_step.min(steps as usize);
                (view.step < last_step).then_some(Animation::Computation(steps))
            }
        };
    }

    fn last_step(&self) -> usize {
        PassStep::all(&self.workspace.lab.run().state.network).len() - 1
    }
}
