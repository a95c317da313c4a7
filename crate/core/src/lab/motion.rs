//! Where the lab is heading: resting, playing at a pace, or seeking an epoch at full speed.

use super::Lab;
use crate::settings::MAX_EPOCH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resting,
    /// Heading for an epoch at full speed, to rest there or to play on.
    Seeking {
        goal: u32,
        then_play: bool,
    },
    /// Training at the chosen pace, which has made `goal` due, until `stop`.
    Playing {
        goal: u32,
        stop: u32,
    },
}

impl Lab {
    /// Heads for an epoch at full speed, and rests there.
    pub fn rest_at(&mut self, epoch: u32) {
        (self.motion, self.cut_short) =
            (Motion::Seeking { goal: epoch.min(MAX_EPOCH), then_play: false }, None);
    }

    /// Trains at the chosen pace up to the stop-at epoch, or without end if that is already behind.
    pub fn play(&mut self) {
        let stop = Some(self.run().settings.stop_at).filter(|&stop| stop > self.epoch()).unwrap_or(MAX_EPOCH);
        self.motion = match self.motion {
            Motion::Seeking { goal, .. } => Motion::Seeking { goal, then_play: true },
            _ => Motion::Playing { goal: self.epoch() + 1, stop },
        };
    }

    /// Whether it rests where the run ends, with no edit there that the user would want to train on from.
    pub fn is_at_end(&self) -> bool {
        let (run, epoch) = (self.run(), self.destination());
        let has_ended = epoch == run.settings.stop_at || self.timeline.is_stuck();
        has_ended && epoch > 0 && !self.is_running() && run.events.iter().all(|event| event.epoch != epoch)
    }

    /// Plays the same run again from epoch 0.
    pub fn replay(&mut self) {
        (self.motion, self.cut_short) = (Motion::Seeking { goal: 0, then_play: true }, None);
    }

    pub fn pause(&mut self) {
        self.rest_at(if self.preparing.is_some() { 0 } else { self.epoch() });
    }

    pub fn step(&mut self) {
        self.rest_at(self.destination() + 1);
    }

    /// Lets time pass, which makes more epochs due while playing.
    pub fn tick(&mut self, seconds: f64) {
        let epoch = self.epoch();
        if let Motion::Playing { goal, stop } = &mut self.motion {
            // Counting from the epoch reached, not the last goal, keeps a slow network from running up a debt.
            *goal =
                epoch.saturating_add(self.pace.due(epoch, seconds)).max((*goal).min(epoch + 1)).min(*stop);
        }
    }

    /// Does one slice of the training that is due. Gives true when none is left.
    pub fn advance(&mut self) -> bool {
        let (Motion::Seeking { goal, .. } | Motion::Playing { goal, .. }) = self.motion else { return true };
        if !self.prepare() {
            return false;
        }
        let arrived = self.timeline.advance(goal);
        if arrived {
            match std::mem::replace(&mut self.motion, Motion::Resting) {
                motion if self.timeline.is_stuck() => _ = self.cut_short.get_or_insert(motion),
                Motion::Seeking { then_play: true, .. } => self.play(),
                playing @ Motion::Playing { stop, .. } if self.epoch() < stop => self.motion = playing,
                _ => {}
            }
        }
        arrived
    }

    pub fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Playing { .. } | Motion::Seeking { then_play: true, .. })
    }

    /// The epoch that the lab is heading for at full speed, if it is.
    pub fn seeking(&self) -> Option<u32> {
        if let Motion::Seeking { goal, .. } = self.motion { Some(goal) } else { None }
    }

    /// The epoch shown, or soon to be.
    pub fn destination(&self) -> u32 {
        self.seeking().unwrap_or(self.epoch())
    }

    /// The epoch that the user is at, or would be at if the run had not diverged.
    pub(super) fn wanted_epoch(&self) -> u32 {
        match self.cut_short {
            Some(Motion::Seeking { goal, .. }) => goal,
            Some(Motion::Playing { stop, .. }) if stop < MAX_EPOCH => stop,
            _ => self.destination(),
        }
    }

    /// How far a new network is trained at once.
    pub(super) fn retrain_goal(&self) -> u32 {
        if self.retrain { self.wanted_epoch() } else { 0 }
    }
}
