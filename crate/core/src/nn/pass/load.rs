//! The ways of putting a block of samples into a pass.

use super::Pass;
use crate::kernel::{BLOCK, LANES, Row, f32x4, samples_mut};
use ndarray::ArrayView2;
use std::array::from_fn;

impl Pass {
    /// Takes the next block's inputs: a row per feature, and at most [`BLOCK`] columns.
    pub fn load(&mut self, inputs: ArrayView2<f32>) {
        self.block.set_count(inputs.ncols());
        for (row, feature) in self.levels[0].values.iter_mut().zip(inputs.rows()) {
            match feature.as_slice() {
                Some(values) => fill(row, values),
                None => fill(row, &feature.to_vec()),
            }
        }
    }

    /// Takes a whole block, which `write` fills in one input at a time.
    pub fn load_with(&mut self, write: impl Fn(usize, &mut [f32; BLOCK])) {
        self.block.set_count(BLOCK);
        let input = &mut self.levels[0];
        input.values[..input.errors.len()]
            .iter_mut()
            .enumerate()
            .for_each(|(index, row)| write(index, samples_mut(row)));
    }

    pub fn load_targets(&mut self, targets: &[f32]) {
        fill(&mut self.targets, targets);
    }

    /// Takes the inputs and targets of the points `first..first + count`.
    /// `inputs` holds one feature after another.
    #[inline]
    pub fn load_run(&mut self, inputs: &[f32], targets: &[f32], first: usize, count: usize) {
        self.block.set_count(count);
        for (row, values) in self.levels[0].values.iter_mut().zip(inputs.chunks(targets.len())) {
            fill(row, &values[first..first + count]);
        }
        fill(&mut self.targets, &targets[first..first + count]);
    }

    /// Likewise for scattered points.
    #[inline]
    pub fn load_chosen(&mut self, inputs: &[f32], targets: &[f32], points: &[u32]) {
        self.block.set_count(points.len());
        let input = &mut self.levels[0];
        let rows = &mut input.values[..input.errors.len()];
        for vector in 0..self.block.vectors() {
            // The last point fills up the last vector.
            let four: [usize; LANES] =
                from_fn(|lane| points[(vector * LANES + lane).min(points.len() - 1)] as usize);
            let gather = |values: &[f32]| f32x4::from_array(from_fn(|lane| values[four[lane]]));
            self.targets[vector] = gather(targets);
            for (feature, row) in rows.iter_mut().enumerate() {
                row[vector] = gather(&inputs[feature * targets.len()..][..targets.len()]);
            }
        }
    }
}

/// Copies `values` to the start of a row, and clears the rest of their last vector.
#[inline(always)]
fn fill(row: &mut Row, values: &[f32]) {
    if let Ok(block) = <&[f32; BLOCK]>::try_from(values) {
        *samples_mut(row) = *block;
    } else {
        row[values.len() / LANES] = f32x4::ZERO;
        samples_mut(row)[..values.len()].copy_from_slice(values);
    }
}
