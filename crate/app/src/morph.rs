//! The clock that carries the hidden plot through every layer.

use crate::App;
use unspiral_document::link::EmbedPanel;
use unspiral_figure::view::last_stop;

/// Seconds from one stop to the next, and the share of that spent resting at the stop.
const LEG: f64 = 1.5;
const REST: f64 = 0.3;

pub struct Morph {
    /// How many legs have been played.
    legs: f64,
}

impl App {
    /// It starts from the input, unless it was stopped between two layers.
    pub(crate) fn play_or_stop_morph(&mut self) {
        if self.morph.take().is_some() {
            return;
        }
        let workspace = &mut self.workspace;
        let position = workspace.view.position_in(&workspace.lab.run().state.network);
        let legs = if position.fract() == 0.0 {
            0.0
        } else {
            position.floor() + REST + position.fract() * (1.0 - REST)
        };
        (self.morph, workspace.view.grid, workspace.card) = (Some(Morph { legs }), true, EmbedPanel::Hidden);
    }

    pub(crate) fn advance_morph(&mut self, seconds: f64) {
        let Some(Morph { legs }) = &mut self.morph else { return };
        *legs += seconds / LEG;
        let between =
            if self.system.reduced_motion { 0.0 } else { (legs.fract() - REST).max(0.0) / (1.0 - REST) };
        let (position, network) = (legs.floor() + between, &self.workspace.lab.run().state.network);
        self.workspace.view.move_to(position, network);
        self.morph.take_if(|_| position >= last_stop(network) as f64);
    }
}
