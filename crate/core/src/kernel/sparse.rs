//! The three products again, to the same bits, for wide layers whose values are often zero.
//!
//! A ReLU is silent for about half the samples, but seldom for four in a row. So here vectors run along
//! the units, and each sum goes through a list of only those of its terms that are not zero.

use super::{BLOCK, LANES, Row, add_to, f32x4, samples, transposed};
use std::array::from_fn;

/// The units that are summed at once, as vectors and as numbers.
const TILE: usize = 8;
const UNITS: usize = TILE * LANES;

type Tile = [f32x4; TILE];

/// The factor is kept as bits and the tile as its address, which spares the inner loops an instruction each.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Addend {
    factor: u32,
    tile: usize,
}

/// Buffers that grow at the first block, and are used again.
#[derive(Clone, Default)]
pub struct Sparse {
    /// The other operand, for one tile of units, packed so that it stays in the cache.
    panel: Vec<Tile>,
    /// One list after another.
    terms: Vec<Addend>,
    ends: Vec<usize>,
}

/// Whether `sources` hold enough zeros to repay the listing, going by their first samples.
#[inline(always)]
pub fn pays(sources: &[Row], width: usize) -> bool {
    /// Listing a source costs as much as multiplying it by this many units' weights.
    const LISTING: usize = 16;
    let silent =
        || sources.iter().map(|row| row[0].simd_eq(0.0).to_bitmask().count_ones() as usize).sum::<usize>();
    width >= 2 * UNITS - 8 && sources.len() >= 16 && {
        let (all, padded) = (LANES * sources.len(), width.next_multiple_of(UNITS));
        5 * (all - silent()) * padded < 4 * all * (width - LISTING)
    }
}

impl Sparse {
    /// `targets = W sources`, for a `matrix` with one row per source.
    #[inline(never)]
    pub fn product(&mut self, matrix: &[f32], sources: &[Row], targets: &mut [Row], count: usize) {
        let width = targets.len();
        self.list_by_sample(sources, count);
        for (first, targets) in (0..).step_by(UNITS).zip(targets.chunks_mut(UNITS)) {
            for (tile, weights) in self.panel.iter_mut().zip(matrix.chunks_exact(width)) {
                let tile: &mut [f32; UNITS] = bytemuck::cast_mut(tile);
                match weights[first..].first_chunk() {
                    Some(whole) => *tile = *whole,
                    None => tile[..targets.len()].copy_from_slice(&weights[first..]),
                }
            }
            // SAFETY: the lists were made above, and the panel has only been written to since.
            unsafe { self.write_sums(targets) };
        }
    }

    /// `targets = Wᵀ sources`, for a `matrix` with one row per target.
    #[inline(never)]
    pub fn transposed_product(&mut self, matrix: &[f32], sources: &[Row], targets: &mut [Row], count: usize) {
        let depth = sources.len();
        self.list_by_sample(sources, count);
        for (targets, weights) in targets.chunks_mut(UNITS).zip(matrix.chunks(UNITS * depth)) {
            self.pack_transposed(targets.len(), |unit| &weights[unit * depth..][..depth]);
            // SAFETY: the lists were made above, and the panel has only been written to since.
            unsafe { self.write_sums(targets) };
        }
    }

    /// `matrix[i][j] += Σ left[i] right[j]`. As in [`super::total`], each lane has a sum of its own.
    #[inline(never)]
    pub fn add_outer(&mut self, matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
        // A whole block's lists are made by loops of a known length, which the compiler unrolls.
        if vectors == BLOCK / LANES {
            self.list_by_lane(left, BLOCK / LANES)
        } else {
            self.list_by_lane(left, vectors)
        }
        for (first, rows) in (0..).step_by(UNITS).zip(right.chunks(UNITS)) {
            self.pack_transposed(rows.len(), |unit| &samples(&rows[unit])[..vectors * LANES]);
            let add = |row: usize, [a, b, c, d]: &[Tile; LANES]| {
                let total = |at: usize| (a[at] + c[at]) + (b[at] + d[at]);
                let cells = &mut matrix[row * right.len() + first..][..rows.len()];
                match cells.as_chunks_mut::<LANES>().0.first_chunk_mut::<TILE>() {
                    Some(tile) => (0..TILE).for_each(|at| add_to(&mut tile[at], total(at))),
                    None => cells
                        .iter_mut()
                        .zip((0..TILE).flat_map(|at| total(at).to_array()))
                        .for_each(|(cell, sum)| *cell += sum),
                }
            };
            // SAFETY: the lists were made above, and the panel has only been written to since.
            unsafe { self.each_four_sums(add) };
        }
    }

    /// Four lists for each row.
    #[inline(always)]
    fn list_by_lane(&mut self, left: &[Row], vectors: usize) {
        let terms = |list: usize| {
            let (row, lane) = (&left[list / LANES][..vectors], list % LANES);
            row.iter().enumerate().map(move |(at, vector)| (at * LANES + lane, bits(vector)[lane]))
        };
        // SAFETY: a list has a term for each of the `vectors`, at the place of one of its lanes.
        unsafe { self.list(vectors * LANES, left.len() * LANES, vectors, terms) };
    }

    /// A list for each sample. Those that only fill up the last vector get empty ones.
    #[inline(never)]
    fn list_by_sample(&mut self, sources: &[Row], count: usize) {
        let terms = |sample: usize| {
            sources.iter().map(move |row| bits(&row[sample % BLOCK / LANES])[sample % LANES]).enumerate()
        };
        // SAFETY: a list has a term for each of the sources, at that source's place.
        unsafe { self.list(sources.len(), count, sources.len(), terms) };
        self.ends.resize(count.next_multiple_of(LANES), self.ends[count - 1]);
    }

    /// Makes so many `lists`, and a panel of `depth` tiles for them.
    ///
    /// # Safety
    /// `terms` gives at most `longest` terms for a list, and each place is below `depth`.
    #[inline(always)]
    unsafe fn list<Terms: Iterator<Item = (usize, u32)>>(
        &mut self,
        depth: usize,
        lists: usize,
        longest: usize,
        terms: impl Fn(usize) -> Terms,
    ) {
        self.panel.resize(depth, Tile::default());
        self.terms.resize(self.terms.len().max(lists.strict_mul(longest)), Addend::default());
        self.ends.clear();
        let (start, panel) = (self.terms.as_mut_ptr(), self.panel.as_ptr().addr());
        let mut end = start;
        // SAFETY: there is space for all the lists at their longest.
        unsafe {
            for list in 0..lists {
                for (place, factor) in terms(list) {
                    // A zero is written too, and then written over: a branch would be mispredicted.
                    *end = Addend { factor, tile: panel + place * size_of::<Tile>() };
                    end = end.add(usize::from(factor != 0));
                }
                self.ends.push(end.offset_from_unsigned(start));
            }
        }
    }

    /// Fills the panel from `units` lines of numbers, each of which gives one to every tile.
    #[inline(always)]
    fn pack_transposed<'a>(&mut self, units: usize, line: impl Fn(usize) -> &'a [f32]) {
        let (fours, rest) = self.panel.as_chunks_mut::<LANES>();
        for vector in 0..units.div_ceil(LANES).min(TILE) {
            let lines: [_; LANES] =
                from_fn(|lane| line((vector * LANES + lane).min(units - 1)).as_chunks::<LANES>());
            let [a, b, c, d] = lines.map(|line| line.0);
            for ((((tiles, a), b), c), d) in fours.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                let columns = transposed([a, b, c, d].map(|&four| f32x4::from_array(four)));
                (0..LANES).for_each(|lane| tiles[lane][vector] = columns[lane]);
            }
            for (at, tile) in rest.iter_mut().enumerate() {
                tile[vector] = f32x4::from_array(lines.map(|line| line.1[at]));
            }
        }
    }

    /// Each list's sums are one sample's place in `targets`.
    ///
    /// # Safety
    /// As for [`Self::each_four_sums`].
    #[inline(never)]
    unsafe fn write_sums(&self, targets: &mut [Row]) {
        let write = |vector: usize, [a, b, c, d]: &[Tile; LANES]| {
            for (at, rows) in (0..TILE).zip(targets.chunks_mut(LANES)) {
                let columns = transposed([a[at], b[at], c[at], d[at]]);
                match rows {
                    [w, x, y, z] => [w[vector], x[vector], y[vector], z[vector]] = columns,
                    _ => rows.iter_mut().zip(columns).for_each(|(row, sums)| row[vector] = sums),
                }
            }
        };
        // SAFETY: the caller has promised the same.
        unsafe { self.each_four_sums(write) };
    }

    /// The inner loop: for each list, `Σ factor × panel[place]`.
    ///
    /// # Safety
    /// The lists hold addresses, so the panel must not have been resized or cloned since [`Self::list`].
    #[inline(always)]
    unsafe fn each_four_sums(&self, mut take: impl FnMut(usize, &[Tile; LANES])) {
        let (mut four, mut start) = ([Tile::default(); LANES], 0);
        for (index, ends) in self.ends.as_chunks::<LANES>().0.iter().enumerate() {
            for (result, &end) in four.iter_mut().zip(ends) {
                let mut sums = Tile::default();
                for &Addend { factor, tile } in &self.terms[start..end] {
                    // SAFETY: `list` made the panel deep enough for its places, and it has not moved since.
                    let tile = unsafe { &*self.panel.as_ptr().with_addr(tile) };
                    (0..TILE).for_each(|at| sums[at] += tile[at] * f32::from_bits(factor));
                }
                (*result, start) = (sums, end);
            }
            take(index, &four);
        }
    }
}

#[inline(always)]
fn bits(vector: &f32x4) -> &[u32; LANES] {
    bytemuck::cast_ref(vector)
}
