//! The SIMD inner loops.
//!
//! Samples go through the network in blocks of up to 64. One unit's values for a block are a [`Row`],
//! and vectors run along the samples. Every sum has one fixed order, whatever the tile shape, and
//! nothing is fused or left to the platform, so every machine gives the same bits.

#![allow(unsafe_code)]

mod block;
pub mod math;
mod outer;
mod product;
mod sift;
mod sparse;

pub use block::Block;

pub(crate) use product::product;
pub use wide::f32x4;

pub const LANES: usize = 4;
pub const BLOCK: usize = 64;

/// One unit's value for each sample of a block.
pub type Row = [f32x4; ROW_VECTORS];
/// One more than a block needs. Rows that lay a power of two apart would compete for places in the cache.
const ROW_VECTORS: usize = BLOCK / LANES + 1;

pub const ZEROS: Row = [f32x4::ZERO; _];
pub const ONES: Row = [f32x4::ONE; _];

/// A row as plain numbers, one per sample.
pub fn samples(row: &Row) -> &[f32; BLOCK] {
    bytemuck::cast_slice(row).first_chunk().expect("a row holds a block")
}

pub fn samples_mut(row: &mut Row) -> &mut [f32; BLOCK] {
    bytemuck::cast_slice_mut(row).first_chunk_mut().expect("a row holds a block")
}

/// A mask of the lanes of vector `vector` that hold one of a block's `count` samples.
#[inline(always)]
pub fn occupied(vector: usize, count: usize) -> f32x4 {
    f32x4::from_array([0.0, 1.0, 2.0, 3.0])
        .simd_lt(f32x4::splat((count as i32 - (vector * LANES) as i32) as f32))
}

/// The sum of a vector's lanes, in a fixed order.
#[inline(always)]
pub fn total(vector: f32x4) -> f32 {
    let [a, b, c, d] = vector.to_array();
    (a + c) + (b + d)
}

/// Whether `matrix` has exactly so many rows and columns. A product that wraps around must not pass.
#[inline(always)]
fn has_shape(matrix: &[f32], [rows, columns]: [usize; 2]) -> bool {
    rows.checked_mul(columns) == Some(matrix.len())
}

#[inline(always)]
fn transposed([a, b, c, d]: [f32x4; LANES]) -> [f32x4; LANES] {
    let weave = |x: f32x4, y: f32x4| [x.interleave_low(y), x.interleave_high(y)];
    let ([ac_low, ac_high], [bd_low, bd_high]) = (weave(a, c), weave(b, d));
    let ([first, second], [third, fourth]) = (weave(ac_low, bd_low), weave(ac_high, bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn add_to(cells: &mut [f32; LANES], terms: f32x4) {
    *cells = (f32x4::from_array(*cells) + terms).to_array();
}

/// A flat vector of numbers, padded with zeros so that it can also be walked four at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Flat {
    vectors: Vec<f32x4>,
    len: usize,
}

impl Flat {
    pub fn zeros(len: usize) -> Self {
        Self { vectors: vec![f32x4::ZERO; len.div_ceil(LANES)], len }
    }

    pub fn vectors(&self) -> &[f32x4] {
        &self.vectors
    }

    pub fn vectors_mut(&mut self) -> &mut [f32x4] {
        &mut self.vectors
    }
}

impl std::ops::Deref for Flat {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.vectors)[..self.len]
    }
}

impl std::ops::DerefMut for Flat {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.vectors)[..self.len]
    }
}

/// The greatest absolute value, and at least `floor`. In WebAssembly, `f32::max` would be a call for each.
pub fn largest_size<'a>(values: impl IntoIterator<Item = &'a f32>, floor: f32) -> f32 {
    values.into_iter().fold(floor, |most, value| if value.abs() > most { value.abs() } else { most })
}

/// The Euclidean length of `values`.
pub fn norm(values: &[f32]) -> f32 {
    let (fours, rest) = values.as_chunks::<LANES>();
    let squares =
        fours.iter().fold(f32x4::ZERO, |sum, &four| sum + f32x4::from_array(four) * f32x4::from_array(four));
    rest.iter().fold(total(squares), |sum, value| sum + value * value).sqrt()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shape_whose_size_wraps_around_is_refused() {
        let half = 1 << (usize::BITS / 2);
        assert!(super::has_shape(&[0.0; 6], [2, 3]));
        assert!(!super::has_shape(&[], [half, half]));
    }
}
