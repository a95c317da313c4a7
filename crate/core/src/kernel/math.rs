//! Elementary functions, four at a time, from additions, products and quotients alone.
//! The tests hold each to within a few units in the last place.

use super::f32x4;
use std::f32::consts::{FRAC_1_PI, FRAC_PI_2, LOG2_E};

/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
const ROUNDER: f32x4 = f32x4::splat(12_582_912.0);

/// Horner's rule; the coefficients start with the highest power.
#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, coefficients: [f32; N]) -> f32x4 {
    coefficients[1..].iter().fold(f32x4::splat(coefficients[0]), |sum, &coefficient| sum * x + coefficient)
}

/// Zero in place of anything smaller than `floor`, before it decays to a slow subnormal number.
#[inline(always)]
pub fn flush(x: f32x4, floor: f32) -> f32x4 {
    x & !x.abs().simd_lt(f32x4::splat(floor))
}

#[inline(always)]
pub fn positive_part(x: f32x4) -> f32x4 {
    f32x4::ZERO.simd_lt(x).select(x, f32x4::ZERO)
}

/// For `x ≤ 0`, gives `(s, p)` with `eˣ = s (1 + p)`, where `s` is a power of two.
#[inline(always)]
fn exp_parts(x: f32x4) -> (f32x4, f32x4) {
    let x = x.fast_max(f32x4::splat(-80.0));
    let shifted = x * LOG2_E + ROUNDER;
    let power = shifted - ROUNDER;
    // ln 2 in two parts; the first has so few bits that its product is exact.
    let rest = x - power * 0.693_359_4 + power * 2.121_944_4e-4;
    let series = polynomial(rest, [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5]);
    let scale = f32x4::from_bits((shifted.to_bits() << 23) + f32x4::ONE.to_bits());
    (scale, rest + rest * rest * series)
}

/// `eˣ` for `x ≤ 0`.
#[inline(always)]
pub fn exp(x: f32x4) -> f32x4 {
    let (scale, fraction) = exp_parts(x);
    scale + scale * fraction
}

#[inline(always)]
pub fn sigmoid(x: f32x4) -> f32x4 {
    let small = exp(-x.abs());
    x.simd_lt(f32x4::ZERO).select(small, f32x4::ONE) / (small + 1.0)
}

/// A ratio of polynomials, fitted for the least relative error. It reaches exactly 1 at the limit.
#[inline(always)]
pub fn tanh(x: f32x4) -> f32x4 {
    const LIMIT: f32 = 7.857_164;
    let x = x.fast_max(f32x4::splat(-LIMIT)).fast_min(f32x4::splat(LIMIT));
    let above = [1.414_662_2e-8, 2.117_153e-5, 0.003_529_525_1, 0.134_095_56, 1.0];
    let below = [8.097_713e-7, 0.000_334_127_95, 0.026_005_937, 0.467_428_8, 1.0];
    x * polynomial(x * x, above) / polynomial(x * x, below)
}

/// `ln(1 + eˣ)`, without overflow.
#[inline(always)]
pub fn softplus(x: f32x4) -> f32x4 {
    let small = exp(-x.abs());
    // ln(1 + u) = 2 artanh(u / (2 + u))
    let ratio = small / (small + 2.0);
    let square = flush(ratio, 1e-9) * ratio;
    let series = polynomial(square, [2.0 / 13.0, 2.0 / 11.0, 2.0 / 9.0, 2.0 / 7.0, 0.4, 2.0 / 3.0, 2.0]);
    positive_part(x) + ratio * series
}

/// The standard normal distribution function and density (Abramowitz and Stegun, 26.2.17).
#[inline(always)]
pub fn normal(x: f32x4) -> (f32x4, f32x4) {
    let density = flush(exp(x * x * -0.5), 1e-15) * 0.398_942_3;
    let t = 1.0 / (x.abs() * 0.231_641_9 + 1.0);
    let tail =
        density * t * polynomial(t, [1.330_274_5, -1.821_256, 1.781_477_9, -0.356_563_78, 0.319_381_53]);
    (x.simd_lt(f32x4::ZERO).select(tail, 1.0 - tail), density)
}

#[inline(always)]
pub fn sin_cos(x: f32x4) -> (f32x4, f32x4) {
    let shifted = x * FRAC_1_PI + ROUNDER;
    let half_turns = shifted - ROUNDER;
    let rest = x - half_turns * 3.140_625 - half_turns * 9.675_026e-4 - half_turns * 1.509_958e-7;
    // A huge argument has no accurate remainder, but the result must stay bounded.
    let limit = f32x4::splat(FRAC_PI_2 + 0.01);
    let rest = rest.fast_max(-limit).fast_min(limit);
    let square = rest * rest;
    let sine = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    let cosine =
        [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
    let sign = f32x4::from_bits(shifted.to_bits() << 31);
    ((rest * polynomial(square, sine)) ^ sign, polynomial(square, cosine) ^ sign)
}
