//! Every architecture on every seed: the plan, the results so far, and their summaries.

use super::statistics::{quantile, wilson};
use super::{Trial, TrialResult, architecture};
use crate::data::Data;
use crate::settings::{EPOCH, LAYERS, SEED, Settings};
use crate::support::options::{self, Range};
use crate::{Result, choices, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use ts_rs::TS;

pub const MOST_RUNS: usize = 10_000;
pub const MOST_SEEDS: usize = 500;
const MAP_DEPTHS: usize = 4;
const MAP_WIDTHS: [usize; 5] = [2, 4, 8, 16, 32];

choices! {
    Design {
        /// The listed architectures.
        Seeds = "seeds" "Many seeds",
        /// Every depth at every width.
        Map = "map" "Map",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub architectures: Vec<Vec<usize>>,
    pub seeds: Vec<u32>,
    pub epochs: u32,
    /// The accuracy that counts as solving the task.
    pub goal: f64,
}

const RANGES: &[(&str, Range)] = &[
    ("architectures", Range::List { of: &LAYERS, min: 1, max: 100 }),
    ("seeds", Range::List { of: &SEED, min: 1, max: MOST_SEEDS }),
    ("epochs", EPOCH),
    ("goal", Range::number(0.0, 1.0)),
];

impl Default for Plan {
    fn default() -> Self {
        Self {
            architectures: vec![vec![100], vec![10, 10], vec![4, 4, 4]],
            seeds: (1..=20).collect(),
            epochs: 3000,
            goal: 0.97,
        }
    }
}

impl Plan {
    /// The default plan with `changes` merged in. `seeds` may be a count, which means the seeds from 1.
    pub fn new(design: Design, changes: &Value) -> Result<Self> {
        let mut changes = changes.clone();
        if let Some(seeds) = changes.get_mut("seeds").filter(|seeds| !seeds.is_array()) {
            *seeds = (1..=Range::whole(1, MOST_SEEDS).read::<u32>("seeds", seeds)?).collect();
        }
        let mut plan: Self =
            options::merge(&Self::default(), &changes, "comparison option", options::listed(RANGES))?;
        if design == Design::Map {
            plan.architectures =
                (1..=MAP_DEPTHS).flat_map(|depth| MAP_WIDTHS.map(|width| vec![width; depth])).collect();
        }
        let repeated =
            plan.seeds.iter().enumerate().find(|&(index, seed)| plan.seeds[..index].contains(seed));
        ensure!(
            repeated.is_none(),
            "seeds lists {} twice, which would count one run as two.",
            repeated.map_or(0, |found| *found.1)
        );
        ensure!(
            plan.runs() <= MOST_RUNS,
            "architectures times seeds is {} runs; the limit is {MOST_RUNS}.",
            plan.runs()
        );
        Ok(plan)
    }

    pub fn runs(&self) -> usize {
        self.architectures.len() * self.seeds.len()
    }
}

/// Runs are numbered by architecture and then by seed.
#[derive(Clone)]
pub struct Study {
    pub design: Design,
    pub plan: Plan,
    /// What all the runs share.
    pub settings: Settings,
    pub data: Rc<Data>,
    pub results: Vec<Option<TrialResult>>,
}

/// The finished runs of one architecture. Those that diverged count at their last finite weights.
pub struct Summary {
    /// In rising order, as are the epochs that the solving runs needed.
    pub accuracies: Vec<f64>,
    pub epochs_needed: Vec<f64>,
    pub diverged: usize,
}

impl Study {
    pub fn new(design: Design, plan: Plan, settings: Settings, data: Rc<Data>) -> Result<Self> {
        super::check(&data)?;
        Ok(Self { results: vec![None; plan.runs()], design, plan, settings, data })
    }

    /// Every run, seed by seed, so that a study that is cut short is still a fair one.
    pub fn order(&self) -> Vec<usize> {
        let seeds = self.plan.seeds.len();
        (0..seeds).flat_map(|seed| (seed..self.plan.runs()).step_by(seeds)).collect()
    }

    pub fn trial(&self, run: usize) -> Trial {
        let Plan { architectures, seeds, epochs, goal } = &self.plan;
        let (layers, seed) = (&architectures[run / seeds.len()], seeds[run % seeds.len()]);
        Trial {
            settings: Settings { seed, ..self.settings.with_layers(layers) },
            epochs: *epochs,
            goal: *goal,
        }
    }

    /// The finished runs of the architecture with this index, with their numbers.
    pub fn runs_of(&self, architecture: usize) -> impl Iterator<Item = (usize, &TrialResult)> {
        let runs = architecture * self.plan.seeds.len()..(architecture + 1) * self.plan.seeds.len();
        runs.filter_map(|run| Some((run, self.results[run].as_ref()?)))
    }

    pub fn finished(&self) -> usize {
        self.results.iter().flatten().count()
    }

    /// The fewest and the most finished runs of any architecture.
    pub fn seeds_finished(&self) -> [usize; 2] {
        let counts = (0..self.plan.architectures.len()).map(|index| self.runs_of(index).count());
        [counts.clone().min(), counts.max()].map(Option::unwrap_or_default)
    }

    /// The share of the work that is done. A run's work is about its parameters, plus a fixed part.
    pub fn progress(&self) -> f64 {
        let (mut done, mut all) = (0, 0);
        for (index, layers) in self.plan.architectures.iter().enumerate() {
            let work = architecture::parameters(layers, &self.data) + 50;
            (done, all) = (
                done + work as u64 * self.runs_of(index).count() as u64,
                all + work as u64 * self.plan.seeds.len() as u64,
            );
        }
        done as f64 / all as f64
    }

    /// `None` until one of the architecture's runs has finished.
    pub fn summary(&self, architecture: usize) -> Option<Summary> {
        let runs = || self.runs_of(architecture).map(|(_, result)| result);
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

    /// The run of an architecture whose accuracy is nearest to their median.
    pub fn median_run(&self, architecture: usize) -> Option<usize> {
        let median = self.summary(architecture)?.accuracy(0.5);
        let gap = |run: &TrialResult| (run.accuracy() - median).abs();
        self.runs_of(architecture).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).map(|(run, _)| run)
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
