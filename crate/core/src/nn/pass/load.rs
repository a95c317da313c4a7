//! The ways of putting a block of samples into a pass.

use super::Pass;
use crate::kernel::{BLOCK, LANES, Row, f32x4, samples_mut};
use ndarray::ArrayView2;
use std::array::from_fn;

/// The inputs and the targets of `count` points, each one row after another.
#[derive(Clone, Copy)]
pub struct Examples<'a> {
    inputs: &'a [f32],
    targets: &'a [f32],
    count: usize,
}

impl<'a> Examples<'a> {
    pub fn new(inputs: ArrayView2<'a, f32>, targets: ArrayView2<'a, f32>) -> Self {
        let flat = |matrix: ArrayView2<'a, f32>| matrix.to_slice().expect("data is stored row by row");
        Self { count: inputs.ncols(), inputs: flat(inputs), targets: flat(targets) }
    }
}

/// The inputs and the targets of some points, each one point after another.
#[derive(Clone, Copy)]
pub struct PointExamples<'a> {
    pub inputs: &'a [f32],
    pub targets: &'a [f32],
}

impl Pass {
    /// Takes the next block's inputs: a row per feature, and at most [`BLOCK`] columns.
    pub fn load(&mut self, inputs: ArrayView2<f32>) {
        self.block.set_count(inputs.ncols());
        fill_rows(&mut self.levels[0].values, inputs);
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

    pub fn load_targets(&mut self, targets: ArrayView2<f32>) {
        fill_rows(&mut self.targets, targets);
    }

    /// Takes the inputs and targets of the points `first..first + count`.
    #[inline]
    pub fn load_run(&mut self, examples: Examples, first: usize, count: usize) {
        self.block.set_count(count);
        for (rows, matrix) in
            [(&mut self.levels[0].values, examples.inputs), (&mut self.targets, examples.targets)]
        {
            for (row, values) in rows.iter_mut().zip(matrix.chunks(examples.count)) {
                fill(row, &values[first..first + count]);
            }
        }
    }

    /// Takes the inputs and targets of the listed points.
    #[inline]
    pub fn load_chosen(&mut self, PointExamples { inputs, targets }: PointExamples, points: &[u32]) {
        self.block.set_count(points.len());
        let input = &mut self.levels[0];
        let rows = &mut input.values[..input.errors.len()];
        for vector in 0..self.block.vectors() {
            // The last point fills up the last vector.
            let four: [usize; LANES] =
                from_fn(|lane| points[(vector * LANES + lane).min(points.len() - 1)] as usize);
            let gather = |rows: &mut [Row], matrix: &[f32]| {
                let [a, b, c, d]: [_; LANES] =
                    from_fn(|lane| &matrix[four[lane] * rows.len()..][..rows.len()]);
                for (index, row) in rows.iter_mut().enumerate() {
                    row[vector] = f32x4::from_array([a[index], b[index], c[index], d[index]]);
                }
            };
            gather(&mut self.targets, targets);
            gather(rows, inputs);
        }
    }
}

fn fill_rows(rows: &mut [Row], matrix: ArrayView2<f32>) {
    for (row, values) in rows.iter_mut().zip(matrix.rows()) {
        match values.as_slice() {
            Some(values) => fill(row, values),
            None => fill(row, &values.to_vec()),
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
