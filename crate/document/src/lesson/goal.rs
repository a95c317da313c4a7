//! The bounds that a step sets on a run's figures, and how near a run is to them.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use unspiral_core::lab::Status;
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Result, choices, ensure};
use unspiral_figure::words;

choices! {
    /// The keys of a run's status that are numbers.
    GoalKey {
        TestAccuracy = "testAccuracy" "Test accuracy",
        TrainAccuracy = "trainAccuracy" "Training accuracy",
        TestLoss = "testLoss" "Test loss",
        TrainLoss = "trainLoss" "Training loss",
        Parameters = "parameters" "Parameters",
        Epoch = "epoch" "Epoch",
    }
}

/// By key. A figure is null if the run has none, such as the accuracy of a regression.
pub type Figures = BTreeMap<String, Option<f64>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goal(pub BTreeMap<String, Bounds>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Bounds {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
}

/// One bound, held against a run.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    pub label: &'static str,
    pub value: String,
    /// Such as "at least 95%".
    pub wanted: String,
    pub is_met: bool,
    /// How near it is, from 0 to 1.
    pub share: f64,
}

impl GoalKey {
    pub fn is_share(self) -> bool {
        matches!(self, Self::TestAccuracy | Self::TrainAccuracy)
    }

    pub fn spell(self, value: f64) -> String {
        match self {
            Self::TestAccuracy | Self::TrainAccuracy => words::percent(value, 1),
            Self::TestLoss | Self::TrainLoss => words::number(value, 3),
            Self::Parameters | Self::Epoch => words::count(value as u64),
        }
    }
}

pub fn figures(status: Option<&Status>) -> Figures {
    let status = options::to_value(&status);
    GoalKey::ALL.iter().map(|key| (key.name().into(), status[key.name()].as_f64())).collect()
}

impl Goal {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn check(&self) -> Result<()> {
        for (name, &Bounds { at_least, at_most }) in &self.0 {
            let key: GoalKey =
                Range::Choice { of: GoalKey::CHOICES }.read("A goal's key", &name[..].into())?;
            ensure!(key.name() == name, "Write the goal's {name} as {}.", key.name());
            ensure!(at_least.or(at_most).is_some(), "The goal's {name} needs atLeast or atMost.");
            let range = Range::number(0.0, if key.is_share() { 1.0 } else { 1e30 });
            for bound in at_least.into_iter().chain(at_most) {
                range.read::<f64>(&format!("The goal's {name}"), &bound.into())?;
            }
            ensure!(
                at_most.is_none() || at_least <= at_most,
                "The goal for \"{}\" cannot be reached: its lower bound is above its upper bound.",
                key.label()
            );
        }
        Ok(())
    }

    pub fn conditions(&self, figures: &Figures) -> Vec<Condition> {
        let mut conditions = vec![];
        for &key in GoalKey::ALL {
            let Bounds { at_least, at_most } = self.0.get(key.name()).copied().unwrap_or_default();
            let value = figures.get(key.name()).copied().flatten();
            for (word, bound) in [("least", at_least), ("most", at_most)] {
                let Some(bound) = bound else { continue };
                let sides = value.map(|value| if word == "least" { [bound, value] } else { [value, bound] });
                let is_met = sides.is_some_and(|[low, high]| low <= high);
                // Rounding must not make a miss look like the bound.
                let spell = |value: f64| match key.spell(value) {
                    text if !is_met && text == key.spell(bound) => value.to_string(),
                    text => text,
                };
                conditions.push(Condition {
                    label: key.label(),
                    value: value.map_or("none".into(), spell),
                    wanted: format!("at {word} {}", key.spell(bound)),
                    share: if is_met { 1.0 } else { sides.map_or(0.0, |[low, high]| (high / low).max(0.0)) },
                    is_met,
                });
            }
        }
        conditions
    }
}
