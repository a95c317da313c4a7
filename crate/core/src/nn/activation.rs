//! The activation functions, each beside its derivative.

use crate::choices;
use crate::kernel::{Row, f32x4, math};

choices! {
    Activation {
        Relu = "relu" "ReLU",
        Tanh = "tanh" "Tanh",
        Sigmoid = "sigmoid" "Sigmoid",
        Linear = "linear" "Linear",
        LeakyRelu = "leakyRelu" "Leaky ReLU",
        Gelu = "gelu" "GELU",
        Sine = "sine" "Sine",
    }
}

/// Leaky ReLU's slope below zero, as in PyTorch.
pub const LEAK: f32 = 0.01;

impl Activation {
    /// Replaces each `z` of `rows` by `f(z)`, and writes `f′(z)` to `slopes`.
    pub fn apply(self, rows: &mut [Row], slopes: &mut [Row], vectors: usize) {
        let one = f32x4::ONE;
        match self {
            Self::Relu => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| (math::positive_part(z), one & z.simd_gt(0.0)),
            ),
            Self::Tanh => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| {
                    let a = math::tanh(z);
                    (a, one - a * a)
                },
            ),
            Self::Sigmoid => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| {
                    let a = math::flush(math::sigmoid(z), 1e-15);
                    (a, a * (one - a))
                },
            ),
            Self::Linear => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| (z, one),
            ),
            Self::LeakyRelu => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| {
                    let slope = z.simd_gt(0.0).select(one, f32x4::splat(LEAK));
                    (z * slope, slope)
                },
            ),
            Self::Gelu => each(
                rows,
                slopes,
                vectors,
                #[inline(always)]
                |z| {
                    let (share, density) = math::normal(z);
                    (z * share, share + z * density)
                },
            ),
            Self::Sine => each(rows, slopes, vectors, math::sin_cos),
        }
    }

    /// For a function made of two straight pieces that meet at zero, the slope of the left one.
    /// The right one's is 1.
    pub fn left_slope(self) -> Option<f64> {
        match self {
            Self::Relu => Some(0.0),
            Self::LeakyRelu => Some(LEAK.into()),
            Self::Linear => Some(1.0),
            _ => None,
        }
    }

    /// Whether every value lies in `[-1, 1]`. For the others, `|f(z)| ≤ |z|`.
    pub fn is_bounded(self) -> bool {
        matches!(self, Self::Tanh | Self::Sigmoid | Self::Sine)
    }

    /// Whether the function shuts off for negative inputs.
    pub fn is_rectifier(self) -> bool {
        matches!(self, Self::Relu | Self::LeakyRelu | Self::Gelu)
    }
}

#[inline(always)]
fn each(rows: &mut [Row], slopes: &mut [Row], vectors: usize, function: impl Fn(f32x4) -> (f32x4, f32x4)) {
    // Several units at once: the browser's compiler then makes each constant once for all of them.
    let (groups, rest) = rows.as_chunks_mut::<4>();
    let (slope_groups, other_slopes) = slopes[..4 * groups.len() + rest.len()].as_chunks_mut::<4>();
    for (rows, slopes) in groups.iter_mut().zip(slope_groups) {
        for vector in 0..vectors.min(rows[0].len()) {
            let results = [
                function(rows[0][vector]),
                function(rows[1][vector]),
                function(rows[2][vector]),
                function(rows[3][vector]),
            ];
            for (unit, result) in results.into_iter().enumerate() {
                (rows[unit][vector], slopes[unit][vector]) = result;
            }
        }
    }
    for (row, slopes) in rest.iter_mut().zip(other_slopes) {
        for (value, slope) in row[..vectors].iter_mut().zip(slopes) {
            (*value, *slope) = function(*value);
        }
    }
}
