//! The grand tour (Asimov, 1985): a slow rotation that in time comes near to every view.

use ndarray::{Array2, s};

/// It turns within the span of so many principal components. Most views of a whole wide layer show only a blob.
pub const COMPONENTS: usize = 8;
/// In radians a second.
const SPEED: f64 = 0.07;

/// Turns orthonormal rows. Each pair of them has its own speed, and as no two speeds are in a simple ratio, the tour
/// never repeats.
pub fn turned(mut axes: Array2<f64>, seconds: f64) -> Array2<f64> {
    // An eigenvector has no sign of its own, and must not flip from one epoch to the next.
    for mut axis in axes.rows_mut() {
        axis *= axis.iter().map(|part| part.powi(3)).sum::<f64>().signum();
    }
    let count = axes.nrows();
    let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
    for (index, (first, second)) in pairs.enumerate() {
        let speed = SPEED * (2.0 * (index as f64 + 2.5).sqrt().fract() - 1.0);
        let (sine, cosine) = libm::sincos(speed * seconds);
        let (mut a, mut b) = axes.multi_slice_mut((s![first, ..], s![second, ..]));
        ndarray::Zip::from(&mut a)
            .and(&mut b)
            .for_each(|a, b| (*a, *b) = (cosine * *a + sine * *b, cosine * *b - sine * *a));
    }
    axes
}
