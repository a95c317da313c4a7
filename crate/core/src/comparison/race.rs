//! A few architectures training in step, on the same data and seed.

use super::Plan;
use crate::data::Data;
use crate::run::pace::Pace;
use crate::run::timeline::{Run, Timeline};
use crate::settings::Settings;
use crate::{Result, ensure};
use std::rc::Rc;

pub struct Race {
    /// What the entrants share.
    pub settings: Settings,
    pub timelines: Vec<Timeline>,
    /// The last epoch.
    pub end: u32,
    pub running: bool,
    goal: u32,
    pace: Pace,
}

impl Race {
    pub fn new(plan: &Plan, settings: &Settings, data: &Rc<Data>) -> Result<Self> {
        let entrants = plan.architectures.len();
        ensure!((2..=4).contains(&entrants), "A race takes two to four architectures, not {entrants}.");
        super::check(data)?;
        let timeline =
            |layers: &Vec<usize>| Timeline::new(Run::new(settings.with_layers(layers), data.clone(), vec![]));
        Ok(Self {
            settings: settings.clone(),
            timelines: plan.architectures.iter().map(timeline).collect(),
            end: plan.epochs,
            running: false,
            goal: 0,
            pace: Pace::default(),
        })
    }

    /// The epoch that every network is at, or on its way to.
    pub fn epoch(&self) -> u32 {
        self.goal
    }

    /// Starts, from the beginning if the race is over, or pauses.
    pub fn toggle(&mut self) {
        self.running = !self.running;
        if self.running && self.goal == self.end {
            self.goal = 0;
        }
    }

    pub fn go_to(&mut self, epoch: u32) {
        (self.goal, self.running) = (epoch.min(self.end), false);
    }

    /// Lets time pass. Call it only once all have arrived, so that the slowest sets the pace.
    pub fn tick(&mut self, seconds: f64) {
        if self.running {
            self.goal = (self.goal + self.pace.due(self.goal, seconds)).min(self.end);
            self.running = self.goal < self.end;
        }
    }

    /// Does one slice of training. Gives true once every network has arrived or diverged.
    pub fn advance(&mut self) -> bool {
        self.timelines.iter_mut().all(|timeline| timeline.advance(self.goal))
    }
}
