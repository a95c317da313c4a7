//! Over neighbouring places, about half of a ReLU layer gives nothing but zeros, and need not be read.

use super::{Row, ZEROS, f32x4};

/// Buffers for the sources that are left, and their weights.
#[derive(Clone, Default)]
pub struct Sifted {
    matrix: Vec<f32>,
    sources: Vec<Row>,
}

/// Whether enough of `sources` look silent to repay copying the others.
#[inline(always)]
pub fn pays(sources: &[Row], width: usize, vectors: usize) -> bool {
    let is_silent = |row: &&Row| is_zero(row[0] | row[vectors / 2] | row[vectors - 1]);
    width.min(sources.len()) >= 24
        && vectors >= 8
        && 3 * sources.iter().filter(is_silent).count() > sources.len()
}

impl Sifted {
    /// Operands that give the same product. `matrix` has one row per source, and then the biases.
    #[inline(never)]
    pub fn without_zeros(&mut self, matrix: &[f32], sources: &[Row]) -> (&[f32], &[Row]) {
        let width = matrix.len() / (sources.len() + 1);
        self.sources.resize(sources.len(), ZEROS);
        self.matrix.clear();
        let mut kept = 0;
        for (row, weights) in sources.iter().zip(matrix.chunks_exact(width)) {
            // A product needs one source at least.
            if kept == 0 || !is_zero(row.iter().fold(f32x4::ZERO, |bits, &more| bits | more)) {
                // Not an assignment, which becomes a slow call to the browser's `memcpy`.
                self.sources[kept].iter_mut().zip(row).for_each(|(copy, &vector)| *copy = vector + 0.0);
                self.matrix.extend_from_slice(weights);
                kept += 1;
            }
        }
        self.matrix.extend_from_slice(&matrix[sources.len() * width..]);
        (&self.matrix, &self.sources[..kept])
    }
}

#[inline(always)]
fn is_zero(vector: f32x4) -> bool {
    !vector.simd_ne(0.0).any()
}
