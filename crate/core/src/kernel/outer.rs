//! The outer product, summed over a block's samples: the gradient of a layer's weights.

use super::{BLOCK, LANES, Row, f32x4, total};

/// `matrix[i][j] += Σ left[i] right[j]`, summed over the samples of the first `vectors` vectors.
#[inline(never)]
pub fn add_outer(matrix: &mut [f32], left: &[Row], right: &[Row], vectors: usize) {
    let width = right.len();
    assert!(matrix.len() == left.len() * width && (1..=BLOCK / LANES).contains(&vectors));
    let (right_fours, right_rest) = right.as_chunks::<LANES>();
    let (left_pairs, left_last) = left.as_chunks::<2>();
    for (four, right) in right_fours.iter().enumerate() {
        let mut at = four * LANES;
        let mut add_row = |sums: f32x4| {
            let cells = matrix[at..].first_chunk_mut::<LANES>().expect("the size was checked");
            *cells = (f32x4::from_array(*cells) + sums).to_array();
            at += width;
        };
        for pair in left_pairs {
            dots(pair, right, vectors).into_iter().for_each(&mut add_row);
        }
        if let [last] = left_last {
            add_row(dots(std::array::from_ref(last), right, vectors)[0]);
        }
    }
    // The leftover columns, such as a single output unit's, take the left rows four at a time.
    let (left_fours, left_rest) = left.as_chunks::<LANES>();
    for (column, right) in right_rest.iter().enumerate() {
        let mut at = right_fours.len() * LANES + column;
        let mut add_cell = |sum: f32| {
            matrix[at] += sum;
            at += width;
        };
        for four in left_fours {
            dots(std::array::from_ref(right), four, vectors)[0]
                .to_array()
                .into_iter()
                .for_each(&mut add_cell);
        }
        for left in left_rest {
            add_cell(total(
                lane_dots(std::array::from_ref(left), std::array::from_ref(right), vectors)[0][0],
            ));
        }
    }
}

/// The dot product of each of `rows` with each of `four`.
#[inline(always)]
fn dots<const N: usize>(rows: &[Row; N], four: &[Row; LANES], vectors: usize) -> [f32x4; N] {
    let sums = lane_dots(rows, four, vectors);
    std::array::from_fn(|row| {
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
    let mut sums: [[f32x4; M]; N] =
        std::array::from_fn(|i| std::array::from_fn(|j| left[i][0] * right[j][0]));
    for vector in 1..vectors {
        for j in 0..M {
            for i in 0..N {
                sums[i][j] += left[i][vector] * right[j][vector];
            }
        }
    }
    sums
}
