//! The outer product, summed over a block's samples: the gradient of a layer's weights.

use super::{BLOCK, LANES, ROW_VECTORS, Row, add_to, f32x4, has_shape, samples, total, transposed};
use std::array::{from_fn, from_ref};

/// `matrix[i][j] += Σ left[i] right[j]`, summed over the samples of the first `vectors` vectors.
#[inline(never)]
pub fn add_outer(matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
    let width = right.len();
    assert!(has_shape(matrix, [left.len(), width]) && (1..=BLOCK / LANES).contains(&vectors));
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

/// The same for so few samples that adding up lanes would be half the work. Here `right` is first transposed,
/// in `buffer`, so that vectors run along its units.
#[inline(never)]
pub fn add_few<const SAMPLES: usize>(
    matrix: &mut [f32],
    left: &[Row],
    right: &[Row],
    buffer: &mut Vec<f32x4>,
) {
    let fours = right.as_chunks::<LANES>().0;
    if buffer.len() < fours.len() * SAMPLES {
        buffer.resize(fours.len() * SAMPLES, f32x4::ZERO);
    }
    let columns = &mut buffer.as_chunks_mut::<SAMPLES>().0[..fours.len()];
    for (columns, rows) in columns.iter_mut().zip(fours) {
        for (vector, columns) in columns.chunks_mut(LANES).enumerate() {
            columns
                .iter_mut()
                .zip(transposed(from_fn(|unit| rows[unit][vector])))
                .for_each(|(to, from)| *to = from);
        }
    }
    for (index, left) in left.iter().enumerate().take_while(|_| !fours.is_empty()) {
        let factors: [f32x4; SAMPLES] = from_fn(|sample| f32x4::splat(samples(left)[sample]));
        for (cells, columns) in matrix[index * right.len()..].as_chunks_mut().0.iter_mut().zip(&*columns) {
            // Negative zero is the one number whose addition the compiler may leave out.
            let mut lanes = [f32x4::splat(-0.0); LANES];
            for sample in 0..SAMPLES {
                lanes[sample % LANES] += factors[sample] * columns[sample];
            }
            let [a, b, c, d] = lanes;
            add_to(cells, (a + c) + (b + d));
        }
    }
    add_last_columns(matrix, left, right, SAMPLES.div_ceil(LANES));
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
    assert!((1..=BLOCK / LANES).contains(&vectors));
    let mut sums: [[f32x4; M]; N] = from_fn(|i| from_fn(|j| left[i][0] * right[j][0]));
    let (mut lefts, mut rights) = (left.as_ptr().cast::<f32x4>(), right.as_ptr().cast::<f32x4>());
    // SAFETY: a row has so many vectors, as checked above. With indices in place of pointers,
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
