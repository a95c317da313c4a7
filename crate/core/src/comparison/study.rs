//! Every value of a plan on every seed: the results so far, and their summaries.

use super::statistics::{quantile, wilson};
use super::{Design, Plan, Trial, TrialResult, Variant};
use crate::Result;
use crate::data::Data;
use crate::settings::Settings;
use std::rc::Rc;

/// Runs are numbered by value and then by seed.
#[derive(Clone)]
pub struct Study {
    pub design: Design,
    pub plan: Plan,
    /// What all the runs share.
    pub settings: Settings,
    pub data: Rc<Data>,
    /// One for each value.
    pub variants: Vec<Variant>,
    pub results: Vec<Option<TrialResult>>,
}

/// The finished runs of one value. Those that diverged count at their last finite weights.
pub struct Summary {
    /// In rising order, as are the epochs that the solving runs needed.
    pub accuracies: Vec<f64>,
    pub epochs_needed: Vec<f64>,
    pub diverged: usize,
}

impl Study {
    pub fn new(design: Design, plan: Plan, settings: Settings, data: Rc<Data>) -> Result<Self> {
        let data = data.without_model(&settings);
        let variants = plan.variants(&settings, &data)?;
        Ok(Self { results: vec![None; plan.runs()], design, plan, settings, data, variants })
    }

    /// Every run, seed by seed, so that a study that is cut short is still a fair one.
    pub fn order(&self) -> Vec<usize> {
        let seeds = self.plan.seeds.len();
        (0..seeds).flat_map(|seed| (seed..self.plan.runs()).step_by(seeds)).collect()
    }

    pub fn trial(&self, run: usize) -> Trial {
        let Plan { key, seeds, epochs, goal, .. } = &self.plan;
        let settings = self.variants[run / seeds.len()].settings.clone();
        // Where the seed or the run's length is what varies, the value decides it.
        let seed = if *key == "seed" { settings.seed } else { seeds[run % seeds.len()] };
        let epochs = if *key == "stopAt" { settings.stop_at } else { *epochs };
        Trial { settings: Settings { seed, ..settings }, epochs, goal: *goal }
    }

    /// The finished runs of the value with this index, with their numbers.
    pub fn runs_of(&self, value: usize) -> impl Iterator<Item = (usize, &TrialResult)> {
        let runs = value * self.plan.seeds.len()..(value + 1) * self.plan.seeds.len();
        runs.filter_map(|run| Some((run, self.results[run].as_ref()?)))
    }

    pub fn finished(&self) -> usize {
        self.results.iter().flatten().count()
    }

    /// The fewest and the most finished runs of any value.
    pub fn seeds_finished(&self) -> [usize; 2] {
        let counts = (0..self.plan.values.len()).map(|index| self.runs_of(index).count());
        [counts.clone().min(), counts.max()].map(Option::unwrap_or_default)
    }

    /// The share of the work that is done. A run's work is about its parameters, plus a fixed part.
    pub fn progress(&self) -> f64 {
        let (mut done, mut all) = (0, 0);
        for (index, variant) in self.variants.iter().enumerate() {
            let work = variant.parameters() + 50;
            (done, all) = (
                done + work as u64 * self.runs_of(index).count() as u64,
                all + work as u64 * self.plan.seeds.len() as u64,
            );
        }
        done as f64 / all as f64
    }

    /// `None` until one of the value's runs has finished.
    pub fn summary(&self, value: usize) -> Option<Summary> {
        let runs = || self.runs_of(value).map(|(_, result)| result);
        let sorted = |mut values: Vec<f64>| {
            values.sort_unstable_by(f64::total_cmp);
            values
        };
        runs().next().map(|_| Summary {
            accuracies: sorted(runs().map(TrialResult::accuracy).collect()),
            epochs_needed: sorted(runs().filter_map(|run| run.solved_at).map(f64::from).collect()),
            diverged: runs().filter(|run| run.diverged).count(),
        })
    }

    /// The run of a value whose accuracy is nearest to their median.
    pub fn median_run(&self, value: usize) -> Option<usize> {
        let median = self.summary(value)?.accuracy(0.5);
        let gap = |run: &TrialResult| (run.accuracy() - median).abs();
        self.runs_of(value).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).map(|(run, _)| run)
    }
}

impl Summary {
    /// Solved runs, and all runs.
    pub fn tally(&self) -> [usize; 2] {
        [self.epochs_needed.len(), self.accuracies.len()]
    }

    pub fn solved_share(&self) -> f64 {
        self.epochs_needed.len() as f64 / self.accuracies.len() as f64
    }

    pub fn solved_interval(&self) -> [f64; 2] {
        wilson(self.epochs_needed.len(), self.accuracies.len())
    }

    pub fn accuracy(&self, share: f64) -> f64 {
        quantile(&self.accuracies, share)
    }

    pub fn median_epochs(&self) -> Option<f64> {
        self.epochs_needed.first().map(|_| quantile(&self.epochs_needed, 0.5))
    }
}
