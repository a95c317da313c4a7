//! The end of the network: from the last layer's sums to predictions, and from those to the loss.

use crate::kernel::{LANES, Row, f32x4, math, occupied, samples, total};

/// Errors below this are dropped, as their squares in Adam would be slow subnormal numbers.
const NEGLIGIBLE_ERROR: f32 = 1e-15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    /// One logit, a sigmoid and cross-entropy. Targets are 0 or 1.
    Binary,
    /// One logit for each of this many classes, a softmax and cross-entropy. Targets are class indices.
    Softmax(usize),
    /// One value and its squared error.
    Regression,
    /// One value for each of this many inputs, and the mean of their squared errors. Targets are the inputs.
    Reconstruction(usize),
}

impl Head {
    /// No classes means regression.
    pub fn for_classes(classes: usize) -> Self {
        match classes {
            0 => Self::Regression,
            2 => Self::Binary,
            _ => Self::Softmax(classes),
        }
    }

    pub fn outputs(self) -> usize {
        match self {
            Self::Softmax(outputs) | Self::Reconstruction(outputs) => outputs,
            Self::Binary | Self::Regression => 1,
        }
    }

    pub fn classifies(self) -> bool {
        matches!(self, Self::Binary | Self::Softmax(_))
    }

    /// How many numbers make one point's target.
    pub fn target_size(self) -> usize {
        if self.classifies() { 1 } else { self.outputs() }
    }

    /// Probabilities, or for regression the values themselves.
    #[inline(always)]
    pub fn predict(self, logits: &[Row], predictions: &mut [Row], vectors: usize) {
        for vector in 0..vectors {
            match self {
                Self::Binary => predictions[0][vector] = math::sigmoid(logits[0][vector]),
                Self::Regression | Self::Reconstruction(_) => predictions
                    .iter_mut()
                    .zip(logits)
                    .for_each(|(prediction, logit)| prediction[vector] = logit[vector]),
                Self::Softmax(_) => {
                    let largest = largest(logits, vector);
                    let mut sum = f32x4::ZERO;
                    for (logit, prediction) in logits.iter().zip(&mut *predictions) {
                        prediction[vector] = math::exp(logit[vector] - largest);
                        sum += prediction[vector];
                    }
                    let share = 1.0 / sum;
                    predictions.iter_mut().for_each(|prediction| prediction[vector] *= share);
                }
            }
        }
    }

    /// `weight` times the loss's derivative by each logit: prediction minus target, for every head.
    #[inline(always)]
    pub fn errors(self, logits: &[Row], targets: &[Row], count: usize, weight: f32, errors: &mut [Row]) {
        let vectors = count.div_ceil(LANES);
        self.predict(logits, errors, vectors);
        let weight = if self.classifies() { weight } else { 2.0 * weight / errors.len() as f32 };
        for (class, errors) in errors.iter_mut().enumerate() {
            let targets = &targets[if self.classifies() { 0 } else { class }];
            for (vector, (error, &target)) in errors[..vectors].iter_mut().zip(targets).enumerate() {
                let wanted = match self {
                    Self::Softmax(_) => f32x4::ONE & target.simd_eq(class as f32),
                    _ => target,
                };
                *error = math::flush((*error - wanted) * weight, NEGLIGIBLE_ERROR) & occupied(vector, count);
            }
        }
    }

    /// The summed loss of a block, computed from the logits so that certainty cannot overflow it.
    pub fn loss(self, logits: &[Row], targets: &[Row], count: usize) -> f64 {
        let losses = (0..count.div_ceil(LANES)).map(|vector| {
            let (first, target) = (logits[0][vector], targets[0][vector]);
            let loss = match self {
                Self::Binary => math::softplus(first * (1.0 - 2.0 * target)),
                Self::Regression | Self::Reconstruction(_) => {
                    let gaps =
                        logits.iter().zip(targets).map(|(logit, target)| logit[vector] - target[vector]);
                    gaps.fold(f32x4::ZERO, |sum, gap| sum + gap * gap) / logits.len() as f32
                }
                Self::Softmax(_) => {
                    let largest = largest(logits, vector);
                    let (mut sum, mut wanted) = (f32x4::ZERO, f32x4::ZERO);
                    for (class, logit) in logits.iter().enumerate() {
                        sum += math::exp(logit[vector] - largest);
                        wanted += logit[vector] & target.simd_eq(class as f32);
                    }
                    f32x4::from_array(sum.to_array().map(libm::logf)) + (largest - wanted)
                }
            };
            loss & occupied(vector, count)
        });
        total(losses.fold(f32x4::ZERO, |sum, loss| sum + loss)).into()
    }

    /// The predicted class, given one sample's logits. A tie goes to the first class.
    #[inline(always)]
    pub fn class(self, logit: impl Fn(usize) -> f32) -> usize {
        match self {
            Self::Softmax(classes) => {
                (1..classes).fold(0, |best, class| if logit(class) > logit(best) { class } else { best })
            }
            _ => usize::from(logit(0) > 0.0),
        }
    }

    /// How many samples of a block are classified correctly.
    pub fn correct(self, logits: &[Row], targets: &[Row], count: usize) -> usize {
        let targets = samples(&targets[0])[..count].iter().enumerate();
        targets
            .filter(|&(at, &target)| self.class(|class| samples(&logits[class])[at]) as f32 == target)
            .count()
    }
}

#[inline(always)]
fn largest(logits: &[Row], vector: usize) -> f32x4 {
    logits.iter().fold(logits[0][vector], |most, row| row[vector].simd_gt(most).select(row[vector], most))
}
