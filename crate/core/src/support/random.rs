//! Seeded random streams.
//!
//! Only the raw bits come from `rand`: its shuffles and distributions may change between versions,
//! and a seed must give the same run for ever.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a stream is for. Each has its own numbers, so no random state is carried along a run.
#[derive(Clone, Copy)]
pub enum Stream {
    Points,
    Split,
    LabelNoise,
    Weights { layer: usize, unit: usize },
    Kink { unit: usize },
    Shuffle { epoch: u32 },
    Dropout { epoch: u32 },
}

#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        // Epochs stay below 2^30, which leaves the top two bits to tell the streams apart.
        let stream = match stream {
            Stream::Shuffle { epoch } => epoch,
            Stream::Weights { layer, unit } => 1 << 30 | (layer as u32) << 16 | unit as u32,
            Stream::Kink { unit } => 1 << 30 | 1 << 29 | unit as u32,
            Stream::Points => 2 << 30,
            Stream::Dropout { epoch } => 2 << 30 | (epoch + 1),
            Stream::Split => 3 << 30,
            Stream::LabelNoise => 3 << 30 | 1,
        };
        Self(Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(stream)))
    }

    /// Uniform in `[low, high)`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// Four whole numbers below 65,536.
    #[inline]
    pub fn quarters(&mut self) -> [f32; 4] {
        let bits = self.0.next_u64();
        [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16))
    }

    /// Two independent standard normal numbers, by the Box-Muller transform.
    pub fn normal_pair(&mut self) -> [f64; 2] {
        let radius = (-2.0 * libm::log(self.between(1.0, 0.0))).sqrt();
        let (sine, cosine) = libm::sincos(self.between(0.0, std::f64::consts::TAU));
        [radius * cosine, radius * sine]
    }

    /// Fills `order` with a random permutation of its own indices (inside-out Fisher-Yates).
    pub fn permutation(&mut self, order: &mut [u32]) {
        let count = order.len();
        let mut place = |index: usize, bits: u32| {
            let other = ((u64::from(bits) * (index as u64 + 1)) >> 32) as usize;
            order[index] = order[other];
            order[other] = index as u32;
        };
        for index in (0..count).step_by(2) {
            let bits = self.0.next_u64();
            place(index, bits as u32);
            if index + 1 < count {
                place(index + 1, (bits >> 32) as u32);
            }
        }
    }
}
