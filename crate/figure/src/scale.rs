//! Maps values to pixels, and chooses round ticks.

#[derive(Clone, Copy, Debug)]
pub enum Spacing {
    Linear,
    Log,
    /// Logarithmic in `1 + value`, so that epoch 0 has a place.
    LogFromZero,
}

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub domain: [f64; 2],
    pub pixels: [f32; 2],
    pub spacing: Spacing,
}

impl Scale {
    pub fn linear(domain: [f64; 2], pixels: [f32; 2]) -> Self {
        Self { domain, pixels, spacing: Spacing::Linear }
    }

    fn warp(&self, value: f64) -> f64 {
        match self.spacing {
            Spacing::Linear => value,
            Spacing::Log => value.max(f64::MIN_POSITIVE).ln(),
            Spacing::LogFromZero => value.ln_1p(),
        }
    }

    pub fn place(&self, value: impl Into<f64>) -> f32 {
        let [low, high] = self.domain.map(|end| self.warp(end));
        // Far outside the picture, exact places do not matter, and huge ones trouble the painter.
        let share = ((self.warp(value.into()) - low) / (high - low)).clamp(-1e3, 1e3);
        self.pixels[0] + share as f32 * (self.pixels[1] - self.pixels[0])
    }

    /// The value at a pixel, kept inside the domain.
    pub fn value(&self, pixel: f32) -> f64 {
        let [low, high] = self.domain.map(|end| self.warp(end));
        let share = ((pixel - self.pixels[0]) / (self.pixels[1] - self.pixels[0])).clamp(0.0, 1.0);
        let warped = low + f64::from(share) * (high - low);
        match self.spacing {
            Spacing::Linear => warped,
            Spacing::Log => warped.exp(),
            Spacing::LogFromZero => warped.exp_m1(),
        }
    }

    /// Round values inside the domain, at least `gap` pixels apart.
    pub fn ticks(&self, gap: f32) -> Vec<f64> {
        let [low, high] = self.domain;
        let most = f64::from(((self.pixels[1] - self.pixels[0]).abs() / gap).max(2.0));
        let multiples = |low: f64, high: f64, step: f64| {
            let counts = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
            counts.take(50).map(move |count| count as f64 * step)
        };
        let decades =
            [low.max(if let Spacing::Log = self.spacing { 1e-300 } else { 1.0 }).log10(), high.log10()];
        if matches!(self.spacing, Spacing::Linear) || decades[1] - decades[0] < 1.0 {
            return multiples(low, high, round_up((high - low) / most)).collect();
        }
        if matches!(self.spacing, Spacing::Log) && 3.0 * (decades[1] - decades[0]) <= most {
            let steps = std::iter::successors(Some(round_up(low)), |tick| Some(round_up(1.5 * tick)));
            return steps.take_while(|&tick| tick <= high).collect();
        }
        let powers = multiples(decades[0], decades[1], ((decades[1] - decades[0]) / most).ceil());
        let powers = powers.map(|exponent| 10f64.powi(exponent as i32));
        (low == 0.0)
            .then_some(0.0)
            .into_iter()
            .chain(powers.filter(|&power| low > 0.0 || power > 1.0))
            .collect()
    }
}

/// The next of 1, 2, 5, 10, 20… at or above `value`.
pub fn round_up(value: f64) -> f64 {
    let power = 10f64.powi(value.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= value * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}
