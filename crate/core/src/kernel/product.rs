//! Matrix times block: the product behind both the forward and the backward pass.

use super::{BLOCK, LANES, ROW_VECTORS, Row, f32x4, has_shape};

/// `targets = finish(W sources + b)`, for `matrix` holding one row per source and then `b`.
#[inline(never)]
pub fn product(
    matrix: &[f32],
    sources: &[Row],
    targets: &mut [Row],
    vectors: usize,
    finish: impl Fn(f32x4) -> f32x4,
) {
    let finish = |sum, bias| finish(sum + bias);
    Product::<_, false> { matrix, sources, targets, gates: &[], finish }.run(vectors);
}

/// `targets = finish(Wᵀ sources, gates)`, for the same `matrix`: now it has one row per target.
#[inline(never)]
pub fn transposed_product(
    matrix: &[f32],
    sources: &[Row],
    targets: &mut [Row],
    gates: &[Row],
    vectors: usize,
    finish: impl Fn(f32x4, f32x4) -> f32x4,
) {
    Product::<_, true> { matrix, sources, targets, gates, finish }.run(vectors);
}

struct Product<'a, Finish, const TRANSPOSED: bool> {
    matrix: &'a [f32],
    sources: &'a [Row],
    targets: &'a mut [Row],
    gates: &'a [Row],
    /// Takes a sum and its bias or, if transposed, its gate.
    finish: Finish,
}

impl<Finish: Fn(f32x4, f32x4) -> f32x4, const TRANSPOSED: bool> Product<'_, Finish, TRANSPOSED> {
    /// Covers the targets with tiles whose sums fit the sixteen vector registers of x86-64.
    #[inline(always)]
    fn run(mut self, vectors: usize) {
        let (depth, width) = (self.sources.len(), self.targets.len());
        let shape = if TRANSPOSED { [width + 1, depth] } else { [depth + 1, width] };
        assert!(has_shape(self.matrix, shape) && (!TRANSPOSED || self.gates.len() >= width));
        assert!(vectors <= BLOCK / LANES && depth > 0);
        let mut vector = 0;
        while vector < vectors {
            // SAFETY: the sizes were checked above, and no column is wider than the vectors that are left.
            vector += unsafe {
                match vectors - vector {
                    1 => self.column::<4, 1>(vector),
                    3 => self.column::<2, 3>(vector),
                    2 => self.column::<4, 2>(vector),
                    _ => self.column::<2, 4>(vector),
                }
            };
        }
    }

    /// # Safety
    /// The operands have passed the checks of [`Self::run`], and the column lies inside a row.
    #[inline(always)]
    unsafe fn column<const UNITS: usize, const VECTORS: usize>(&mut self, vector: usize) -> usize {
        let mut unit = 0;
        while unit + UNITS <= self.targets.len() {
            // SAFETY: the loop's condition bounds the units, and the caller the vectors.
            unsafe { self.tile::<UNITS, VECTORS>(unit, vector) };
            unit += UNITS;
        }
        while unit < self.targets.len() {
            // SAFETY: as above.
            unsafe { self.tile::<1, VECTORS>(unit, vector) };
            unit += 1;
        }
        VECTORS
    }

    /// # Safety
    /// As for [`Self::column`], and the tile lies inside the targets. A small network's tiles are so
    /// short that bounds checks would be much of their work.
    #[inline(always)]
    unsafe fn tile<const UNITS: usize, const VECTORS: usize>(&mut self, unit: usize, vector: usize) {
        let (depth, width) = (self.sources.len(), self.targets.len());
        let (unit_stride, source_stride) = if TRANSPOSED { (depth, 1) } else { (1, width) };
        // SAFETY: `run` checked the sizes of the matrix and the gates.
        unsafe {
            let mut weights = self.matrix.as_ptr().add(unit * unit_stride);
            let mut values = self.sources.as_ptr().cast::<f32x4>().add(vector);
            let terms = |weights: *const f32, values: *const f32x4| -> [[f32x4; VECTORS]; UNITS] {
                std::array::from_fn(|u| {
                    let weight = f32x4::splat(*weights.add(u * unit_stride));
                    std::array::from_fn(|v| weight * *values.add(v))
                })
            };
            let mut sums = terms(weights, values);
            let last = values.add((depth - 1) * ROW_VECTORS);
            while values != last {
                weights = weights.add(source_stride);
                values = values.add(ROW_VECTORS);
                let terms = terms(weights, values);
                for u in 0..UNITS {
                    for v in 0..VECTORS {
                        sums[u][v] += terms[u][v];
                    }
                }
            }
            let corner = unit * ROW_VECTORS + vector;
            let targets = self.targets.as_mut_ptr().cast::<f32x4>().add(corner);
            let extras = if TRANSPOSED {
                self.gates.as_ptr().cast::<f32x4>().add(corner).cast()
            } else {
                weights.add(source_stride)
            };
            for (u, sums) in sums.into_iter().enumerate() {
                for (v, sum) in sums.into_iter().enumerate() {
                    let at = u * ROW_VECTORS + v;
                    let extra = if TRANSPOSED {
                        *extras.cast::<f32x4>().add(at)
                    } else {
                        f32x4::splat(*extras.add(u))
                    };
                    *targets.add(at) = (self.finish)(sum, extra);
                }
            }
        }
    }
}
