//! How many epochs are due as time passes.

use crate::choices;

choices! {
    Speed {
        One = "1" "1 epoch/s",
        Ten = "10" "10 epochs/s",
        Hundred = "100" "100 epochs/s",
        /// Slow at first, when the boundary changes most: 3,000 epochs in ten seconds.
        Watch = "watch" "Slow, then faster",
        Thousand = "1000" "1,000 epochs/s",
        TenThousand = "10000" "10,000 epochs/s",
        FlatOut = "max" "Flat out",
    }
}

#[derive(Clone, Copy)]
pub struct Pace {
    pub speed: Speed,
    /// The fraction of an epoch that is left over from earlier frames.
    owed: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: Speed::Watch, owed: 0.0 }
    }
}

impl Pace {
    /// The whole epochs that fall due in `seconds`, starting at `epoch`.
    pub fn due(&mut self, epoch: u32, seconds: f64) -> u32 {
        let per_second = match self.speed {
            Speed::One => 1.0,
            Speed::Ten => 10.0,
            Speed::Hundred => 100.0,
            Speed::Watch => (0.3 * (f64::from(epoch) + 160.0)).min(1000.0),
            Speed::Thousand => 1000.0,
            Speed::TenThousand => 10_000.0,
            Speed::FlatOut => return u32::MAX,
        };
        let due = self.owed + per_second * seconds;
        self.owed = due.fract();
        due as u32
    }
}
