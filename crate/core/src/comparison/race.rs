//! A few of a plan's values, training in step from the lab's seed.

use super::{Plan, Variant, data_for};
use crate::data::Data;
use crate::run::pace::Pace;
use crate::run::timeline::{Run, Timeline};
use crate::settings::Settings;
use crate::{Result, ensure};
use std::rc::Rc;

pub struct Race {
    /// What the entrants share.
    pub settings: Settings,
    pub plan: Plan,
    pub timelines: Vec<Timeline>,
    pub running: bool,
    goal: u32,
    pace: Pace,
}

impl Race {
    pub fn new(plan: &Plan, settings: &Settings, data: &Rc<Data>) -> Result<Self> {
        let entrants = plan.values.len();
        ensure!((2..=4).contains(&entrants), "A race takes two to four values, not {entrants}.");
        let data = &data.without_model(settings);
        let timeline = |Variant { settings: own, .. }| {
            let data = data_for(&own, settings, data);
            Timeline::new(Run::new(own, data, vec![]))
        };
        Ok(Self {
            settings: settings.clone(),
            timelines: plan.variants(settings, data)?.into_iter().map(timeline).collect(),
            plan: plan.clone(),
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
        if self.running && self.goal == self.plan.epochs {
            self.goal = 0;
        }
    }

    pub fn go_to(&mut self, epoch: u32) {
        (self.goal, self.running) = (epoch.min(self.plan.epochs), false);
    }

    /// Lets time pass. Call it only once all have arrived, so that the slowest sets the pace.
    pub fn tick(&mut self, seconds: f64) {
        if self.running {
            self.goal = (self.goal + self.pace.due(self.goal, seconds)).min(self.plan.epochs);
            self.running = self.goal < self.plan.epochs;
        }
    }

    /// Does one slice of training. Gives true once every network has arrived or diverged.
    pub fn advance(&mut self) -> bool {
        self.timelines.iter_mut().all(|timeline| timeline.advance(self.goal))
    }
}
