//! Names what has gone wrong with a run, from its curves and its weights, and offers the way out.

use super::{Gesture, Lab};
use crate::data::Source;
use crate::nn::activation::Activation;
use crate::nn::network::Network;
use crate::run::timeline::{CurvePoint, Event, Run, training_after};
use crate::settings::{MAX_WIDTH, Optimizer, Settings, Training};
use crate::support::counts::{count, rounded};
use serde::Serialize;
use ts_rs::TS;

/// A run whose loss is above this share of a constant answer's has learned almost nothing.
const FAILED: f64 = 0.75;
/// A run gets so many steps to recover from a leap of its loss.
const STEPS_TO_RECOVER: u32 = 100;
/// A loss has stalled if the second half of the run has taken less than this share off it.
const STALLED: f64 = 0.04;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub text: String,
    /// What the button that mends it says.
    pub offer: String,
    /// Whether the network is of no use, and not just worse than it could be.
    pub has_failed: bool,
    #[serde(skip)]
    remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq)]
enum Remedy {
    Retrain(Settings),
    GoTo(u32),
}

impl Lab {
    /// Of the run up to the epoch shown. A healthy run has none.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let run =
            self.prepared_run().filter(|run| run.data.train > 0 && run.recorded(self.epoch()).is_none())?;
        let shown = &run.curve[..run.curve.partition_point(|point| point.epoch <= self.epoch())];
        let by_hand = |event: &&Event| event.epoch <= self.epoch() && event.is_by_hand();
        // What came before the user last set weights says nothing about these.
        let start = run.events.iter().rfind(by_hand).map_or(0, |event| event.epoch);
        let start = start.max(run.data.source.model.as_ref().map_or(0, |model| model.last_epoch()));
        let curve = &shown[shown.partition_point(|point| point.epoch < start)..];
        let case = Case { run, settings: self.settings(), curve };
        if self.timeline.is_stuck() {
            return case.badly_started(true).or(Some(case.diverged()));
        }
        curve.last()?;
        case.badly_started(false)
            .or_else(|| case.wrecked())
            .or_else(|| case.crushed())
            .or_else(|| case.overfit())
            .or_else(|| case.too_small())
    }

    /// Does what the diagnosis offers.
    pub fn mend(&mut self) {
        match self.diagnosis().map(|found| found.remedy) {
            Some(Remedy::Retrain(settings)) => {
                let source = Source {
                    model: self.model_for(&settings, &self.recipe().source),
                    ..self.recipe().source
                };
                self.rerun(settings, source, self.wanted_epoch(), Gesture::New);
            }
            Some(Remedy::GoTo(epoch)) => self.rest_at(epoch),
            None => {}
        }
    }
}

/// The point of the lowest test loss, if the curve ends far above it although the training loss has fallen.
/// `constant_loss` is that of the best constant answer.
pub fn best_epoch(curve: &[CurvePoint], constant_loss: f64) -> Option<&CurvePoint> {
    let test_loss = |point: &CurvePoint| point.scores.test.map_or(f64::NAN, |test| test.loss);
    let (best, last) = (curve.iter().min_by(|a, b| test_loss(a).total_cmp(&test_loss(b)))?, curve.last()?);
    let has_risen = test_loss(last) > (1.3 * test_loss(best)).max(test_loss(best) + 0.2 * constant_loss);
    let is_worse = last.scores.test?.accuracy < best.scores.test?.accuracy || test_loss(last) > constant_loss;
    (has_risen && is_worse && loss(last) < loss(best) && loss(last) < 0.5 * test_loss(last)).then_some(best)
}

fn usual_rate(training: Training) -> f64 {
    match training.optimizer {
        Optimizer::Sgd => 0.1,
        Optimizer::Momentum => 0.03,
        Optimizer::Adam | Optimizer::AdamW => 0.003,
    }
}

fn loss(point: &CurvePoint) -> f64 {
    point.scores.train.loss
}

/// The sum of `term` over the weights, without the biases.
fn sum_over_weights(network: &Network, term: impl Fn(f64) -> f64) -> f64 {
    let weights = network.layers.iter().flat_map(|layer| &network.parameters[layer.weight_span()]);
    weights.map(|&weight| term(weight.into())).sum()
}

struct Case<'a> {
    run: &'a Run,
    settings: Settings,
    curve: &'a [CurvePoint],
}

impl Case<'_> {
    fn last(&self) -> &CurvePoint {
        &self.curve[self.curve.len() - 1]
    }

    fn has_failed(&self) -> bool {
        loss(self.last()) > FAILED * self.run.data.constant_loss
    }

    /// Whether it has failed, has had time to recover, and is getting no better.
    fn is_stuck(&self) -> bool {
        self.has_failed()
            && self.steps_since(self.curve[0].epoch) >= STEPS_TO_RECOVER
            && self.recent_gain() < STALLED
    }

    fn steps_since(&self, epoch: u32) -> u32 {
        let (batch, points) = (self.settings.training.batch, self.run.data.train);
        (self.last().epoch - epoch).saturating_mul(if batch == 0 { 1 } else { points.div_ceil(batch) as u32 })
    }

    /// The share of the loss that the second half of the run has taken off.
    fn recent_gain(&self) -> f64 {
        let middle = self.curve[0].epoch.midpoint(self.last().epoch);
        let half = &self.curve[self.curve.partition_point(|point| point.epoch < middle)..];
        1.0 - half.iter().map(loss).fold(f64::INFINITY, f64::min) / loss(&half[0])
    }

    /// The root of the weights' sum of squares, over what it was at epoch 0.
    fn growth(&self) -> f64 {
        let squares = |network| sum_over_weights(network, |weight| weight * weight);
        (squares(&self.run.state.network) / squares(&self.run.first_state().network)).sqrt()
    }

    /// Whether the weights have grown more than `times`. Those that started as zeros have no size to compare with.
    fn has_grown(&self, times: f64) -> bool {
        let growth = self.growth();
        growth.is_finite() && growth > times
    }

    fn retrain(&self, text: String, offer: String, settings: Settings) -> Diagnosis {
        Diagnosis { text, offer, has_failed: self.has_failed(), remedy: Remedy::Retrain(settings) }
    }

    fn lower_rate(&self, text: String, culprit: f64) -> Diagnosis {
        let training = self.settings.training;
        let rate = rounded(usual_rate(training).min(training.rate).min(culprit / 10.0).max(1e-9), 2);
        let settings = Settings { training: Training { rate, ..training }, ..self.settings.clone() };
        Diagnosis {
            text,
            offer: format!("Retrain at rate {rate}"),
            has_failed: true,
            remedy: Remedy::Retrain(settings),
        }
    }

    fn diverged(&self) -> Diagnosis {
        let rate = self.settings.training.rate;
        let text = format!(
            "Training diverged after epoch {}: at a learning rate of {rate}, the weights grew too large to compute \
             with. The last finite ones are shown.",
            count(self.run.state.epoch)
        );
        self.lower_rate(text, rate)
    }

    fn badly_started(&self, has_diverged: bool) -> Option<Diagnosis> {
        let gain = self.settings.gain;
        let is_odd = !(0.5..=2.0).contains(&gain) && self.run.events.is_empty();
        (is_odd && if has_diverged { gain > 1.0 } else { self.is_stuck() }).then(|| Diagnosis {
            text: format!("The initial weights were {gain} times their usual size, and the network has not learnt from there."),
            offer: "Retrain with gain 1".into(),
            has_failed: true,
            remedy: Remedy::Retrain(Settings { gain: 1.0, ..self.settings.clone() }),
        })
    }

    fn wrecked(&self) -> Option<Diagnosis> {
        let (constant, now) = (self.run.data.constant_loss, loss(self.last()));
        let is_recovering = now < 0.97 * constant && self.recent_gain() > STALLED;
        // Steps downhill do not raise the loss, unless they are far too long.
        let mut lowest = f64::INFINITY;
        let leap = self.curve.iter().filter(|_| self.has_failed() && !is_recovering).position(|point| {
            lowest = lowest.min(loss(point));
            loss(point) > 2.0 * lowest.max(constant)
        });
        let (epoch, training, harm) = match leap {
            Some(leap) => {
                let (epoch, peak) =
                    (self.curve[leap].epoch, self.curve[leap..].iter().map(loss).fold(0.0, f64::max));
                let before = self.run.events.iter().take_while(|event| event.epoch < epoch);
                let peak = match peak {
                    ..100.0 => rounded(peak, 3).to_string(),
                    ..1e9 => count(peak.round() as u64),
                    _ => format!("{peak:.1e}"),
                };
                let harm = format!("the loss leapt to {peak}, and has not recovered");
                (epoch, training_after(self.run.settings.training, before), harm)
            }
            // Long steps can also kill every unit of a layer, with no leap.
            None => {
                let training = self.settings.training;
                let is_wild = training.rate > 10.0 * usual_rate(training) && training.l1 + training.l2 == 0.0;
                (is_wild && now > 0.995 * constant && self.has_grown(1.5)).then_some(())?;
                (self.curve[0].epoch, training, "the network does no better than a constant answer".into())
            }
        };
        let text = format!("The learning rate of {} has wrecked this run: {harm}.", training.rate);
        (self.steps_since(epoch) >= STEPS_TO_RECOVER).then(|| self.lower_rate(text, training.rate))
    }

    fn crushed(&self) -> Option<Diagnosis> {
        let training @ Training { l1, l2, .. } = self.settings.training;
        if l1 + l2 == 0.0 || !self.is_stuck() {
            return None;
        }
        let penalty = sum_over_weights(&self.run.state.network, |weight| {
            l1 * weight.abs() + l2 / 2.0 * weight * weight
        });
        let (gain, growth) = (self.run.data.constant_loss - loss(self.last()), self.growth());
        (growth < 0.5 && penalty > 0.1 * gain - 1e-3).then(|| {
            let name = if l2 == 0.0 { "L1 penalty has" } else if l1 == 0.0 { "L2 penalty has" } else { "penalties have" };
            let text = format!(
                "The {name} crushed the weights to {:.0}% of their first size, so the network learns almost nothing.",
                100.0 * growth
            );
            let settings = Settings { training: Training { l1: 0.0, l2: 0.0, ..training }, ..self.settings.clone() };
            self.retrain(text, "Retrain with no penalty".into(), settings)
        })
    }

    fn overfit(&self) -> Option<Diagnosis> {
        let epoch = best_epoch(self.curve, self.run.data.constant_loss)?.epoch;
        let text = format!(
            "The network overfits: since epoch {}, the training loss has fallen but the test loss has risen.",
            count(epoch)
        );
        let offer = format!("Go to epoch {}", count(epoch));
        Some(Diagnosis { text, offer, has_failed: false, remedy: Remedy::GoTo(epoch) })
    }

    fn too_small(&self) -> Option<Diagnosis> {
        let (Settings { layers, training, .. }, network) = (&self.settings, &self.run.state.network);
        // A larger network may leave a plateau again, so it gets more time.
        let (patience, least_gain) =
            if network.parameters.len() < 50 { (1000, 0.2) } else { (2500, STALLED) };
        let has_stalled =
            self.last().epoch - self.curve[0].epoch >= patience && self.recent_gain() < least_gain;
        // A penalty, dropout, an unusual rate, a layer that cannot bend or a start from zeros would stall any size.
        let is_free = training.l1 + training.l2 + training.dropout == 0.0
            && (0.3..=10.0).contains(&(training.rate / usual_rate(*training)));
        let bends =
            network.layers[..network.depth()].iter().all(|layer| layer.activation != Activation::Linear);
        // An autoencoder is narrow on purpose.
        let is_narrow = !self.run.data.is_rebuilt() && layers.iter().min().is_none_or(|&width| width < 16);
        let has_tried =
            || layers.is_empty() || self.has_grown(if layers.len() <= 2 { f64::NEG_INFINITY } else { 1.5 });
        let within_reach = (has_stalled && is_free && bends && is_narrow && has_tried())
            .then(|| self.run.data.neighbour_accuracy())?;
        (within_reach > self.last().scores.train.accuracy + 0.1).then(|| {
            let wider = |width: &usize| (2 * width).clamp(16, MAX_WIDTH);
            let layers: Vec<usize> = if layers.len() < 2 { vec![16; 2] } else { layers.iter().map(wider).collect() };
            let text = "The network is too small, or its seed is unlucky. The loss is levelling off, although a far better \
                        fit is possible.";
            let offer = format!("Try layers of {}", crate::comparison::architecture::spell(&layers, ", "));
            self.retrain(text.into(), offer, Settings { layers, ..self.settings.clone() })
        })
    }
}
