//! The outer product, summed over a block's samples: the gradient of a layer's weights.

use super::{BLOCK, LANES, ROW_VECTORS, Row, add_to, f32x4, samples, total, transposed};
use std::array::{from_fn, from_ref};

/// `matrix[i][j] += Σ left[i] right[j]`, summed over the samples of the first `vectors` vectors.
#[inline(always)]
pub fn add_outer(matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
    match vectors {
        1 => add_few::<1>(matrix, left, right),
        2 => add_few::<2>(matrix, left, right),
        3 => add_few::<3>(matrix, left, right),
        _ => add_many(matrix, left, right, vectors),
    }
}

/// Vectors run along the samples, and each tile ends by adding up their lanes.
#[inline(never)]
fn add_many(matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
    let width = right.len();
    assert!(matrix.len() == left.len() * width && (1..=BLOCK / LANES).contains(&vectors));
    let (left_pairs, left_last) = left.as_chunks::<2>();
    for (four, right) in right.as_chunks::<LANES>().0.iter().enumerate() {
        let mut at = four * LANES;
        let mut add_row = |sums: f32x4| {
            add_to(matrix[at..].first_chunk_mut().expect("the size was checked"), sums);
            at += width;
        };
        for pair in left_pairs {
            dots(pair, right, vectors).into_iter().for_each(&mut add_row);
        }
        if let [last] = left_last {
            add_row(dots(from_ref(last), right, vectors)[0]);
        }
    }
    add_last_columns(matrix, left, right, vectors);
}

/// With few samples, adding up lanes would be half the work. So four columns' values are turned once,
/// and stay in registers.
#[inline(never)]
fn add_few<const VECTORS: usize>(matrix: &mut [f32], left: &[Row], right: &[Row]) {
    for (four, rows) in right.as_chunks::<LANES>().0.iter().enumerate() {
        let turned: [_; VECTORS] = from_fn(|vector| transposed(from_fn(|column| rows[column][vector])));
        let mut at = four * LANES;
        for left in left {
            let term = |vector: usize, lane: usize| turned[vector][lane] * left[vector].as_array()[lane];
            let lane = |lane| (1..VECTORS).fold(term(0, lane), |sum, vector| sum + term(vector, lane));
            let cells = matrix[at..].first_chunk_mut().expect("there is a cell for each pair");
            add_to(cells, (lane(0) + lane(2)) + (lane(1) + lane(3)));
            at += right.len();
        }
    }
    add_last_columns(matrix, left, right, VECTORS);
}

/// The columns that do not make up a four, such as a single output unit's, take the left rows in fours.
#[inline(always)]
fn add_last_columns(matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
    let (width, (left_fours, left_rest)) = (right.len(), left.as_chunks::<LANES>());
    for column in width - width % LANES..width {
        let (cells, right) = (&mut matrix[column..], from_ref(&right[column]));
        for (first, four) in (0..).step_by(LANES).zip(left_fours) {
            let [sums] = dots(right, four, vectors);
            match cells[first..].first_chunk_mut().filter(|_| width == 1) {
                Some(neighbours) => add_to(neighbours, sums),
                None => (first..).zip(sums.to_array()).for_each(|(row, sum)| cells[row * width] += sum),
            }
        }
        for (row, left) in (left_fours.len() * LANES..).zip(left_rest) {
            cells[row * width] += total(lane_dots(from_ref(left), right, vectors)[0][0]);
        }
    }
}

/// The same for a single sample, which would leave three lanes of four idle.
#[inline(never)]
pub fn add_outer_of_one(matrix: &mut [f32], left: &[Row], right: &[Row]) {
    let (width, (fours, rest)) = (right.len(), right.as_chunks::<LANES>());
    let mut turned = [f32x4::ZERO; BLOCK];
    for (first, fours) in (0..).step_by(BLOCK).zip(fours.chunks(BLOCK)) {
        for (vector, four) in turned.iter_mut().zip(fours) {
            *vector = f32x4::from_array(four.each_ref().map(|row| samples(row)[0]));
        }
        for (cells, left) in
            matrix.chunks_exact_mut(width).zip(left).filter(|(_, left)| samples(left)[0] != 0.0)
        {
            let (cells, factor) = (cells.as_chunks_mut().0[first..].iter_mut(), samples(left)[0]);
            cells.zip(&turned[..fours.len()]).for_each(|(cells, &right)| add_to(cells, right * factor));
        }
    }
    for (column, right) in (width - rest.len()..).zip(rest) {
        for (cells, left) in matrix.chunks_exact_mut(width).zip(left) {
            cells[column] += samples(left)[0] * samples(right)[0];
        }
    }
}

/// The dot product of each of `rows` with each of `four`.
#[inline(always)]
fn dots<const N: usize>(rows: &[Row; N], four: &[Row; LANES], vectors: usize) -> [f32x4; N] {
    let sums = lane_dots(rows, four, vectors);
    from_fn(|row| {
        // Four totals at once, each in the order of `total`.
        let [a, b, c, d] = sums[row];
        let fold = |x: f32x4, y: f32x4| x.interleave_low(y) + x.interleave_high(y);
        fold(fold(a, c), fold(b, d))
    })
}

#[inline(always)]
fn lane_dots<const N: usize, const M: usize>(
    left: &[Row; N],
    right: &[Row; M],
    vectors: usize,
) -> [[f32x4; M]; N] {
    let mut sums: [[f32x4; M]; N] = from_fn(|i| from_fn(|j| left[i][0] * right[j][0]));
    let (mut lefts, mut rights) = (left.as_ptr().cast::<f32x4>(), right.as_ptr().cast::<f32x4>());
    // SAFETY: the callers have checked that a row has so many vectors. With indices in place of pointers,
    // the browser works out each address anew, and a fifth of the speed is lost.
    unsafe {
        let last = lefts.add(vectors - 1);
        while lefts != last {
            (lefts, rights) = (lefts.add(1), rights.add(1));
            for (i, sums) in sums.iter_mut().enumerate() {
                for (j, sum) in sums.iter_mut().enumerate() {
                    *sum += *lefts.add(i * ROW_VECTORS) * *rights.add(j * ROW_VECTORS);
                }
            }
        }
    }
    sums
}
