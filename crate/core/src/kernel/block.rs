//! The three products that a pass makes of a block, each by the kernel that suits its operands.

use super::sift::{self, Sifted};
use super::sparse::{self, Sparse};
use super::{BLOCK, LANES, Row, f32x4, outer, product};

#[derive(Clone, Default)]
pub struct Block {
    count: usize,
    sparse: Sparse,
    sifted: Sifted,
    buffer: Vec<f32x4>,
}

impl Block {
    /// The number of samples.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn set_count(&mut self, count: usize) {
        assert!((1..=BLOCK).contains(&count));
        self.count = count;
    }

    /// The number of vectors that the samples fill.
    pub fn vectors(&self) -> usize {
        self.count.div_ceil(LANES)
    }

    /// `targets = finish(W sources + b)`, for a `matrix` holding one row per source and then `b`.
    #[inline(always)]
    pub fn product(
        &mut self,
        matrix: &[f32],
        sources: &[Row],
        targets: &mut [Row],
        finish: impl Fn(f32x4) -> f32x4,
    ) {
        let vectors = self.vectors();
        if sift::pays(sources, targets.len(), vectors) {
            let (matrix, sources) = self.sifted.without_zeros(matrix, sources);
            return product::product(matrix, sources, targets, vectors, finish);
        }
        if !sparse::pays(sources, targets.len()) {
            return product::product(matrix, sources, targets, vectors, finish);
        }
        let biases = &matrix[sources.len() * targets.len()..];
        self.sparse.product(matrix, sources, targets, self.count);
        for (sums, &bias) in targets.iter_mut().zip(biases) {
            sums[..vectors].iter_mut().for_each(|sum| *sum = finish(*sum + bias));
        }
    }

    /// `targets = finish(Wᵀ sources, gates)`, for the same `matrix`: now it has one row per target.
    #[inline(always)]
    pub fn transposed_product(
        &mut self,
        matrix: &[f32],
        sources: &[Row],
        targets: &mut [Row],
        gates: &[Row],
        finish: impl Fn(f32x4, f32x4) -> f32x4,
    ) {
        let vectors = self.vectors();
        if !sparse::pays(sources, targets.len()) {
            return product::transposed_product(matrix, sources, targets, gates, vectors, finish);
        }
        self.sparse.transposed_product(matrix, sources, targets, self.count);
        for (sums, gates) in targets.iter_mut().zip(gates) {
            sums[..vectors].iter_mut().zip(gates).for_each(|(sum, &gate)| *sum = finish(*sum, gate));
        }
    }

    /// `matrix[i][j] += Σ left[i] right[j]`, summed over the samples. Past them, `right` must be zero.
    #[inline(always)]
    pub fn add_outer(&mut self, matrix: &mut [f32], left: &[Row], right: &[Row]) {
        let (vectors, buffer) = (self.vectors(), &mut self.buffer);
        match self.count {
            1 => outer::add_few::<1>(matrix, left, right, buffer),
            2..=4 => outer::add_few::<4>(matrix, left, right, buffer),
            5..=8 => outer::add_few::<8>(matrix, left, right, buffer),
            9..=10 => outer::add_few::<10>(matrix, left, right, buffer),
            33.. if sparse::pays(left, right.len()) => self.sparse.add_outer(matrix, left, right, vectors),
            _ => outer::add_outer(matrix, left, right, vectors),
        }
    }
}
