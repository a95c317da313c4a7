//! Whichever kernel a block picks must give the bits of plain loops that add in the stated order.

use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use unspiral_core::data::{Plane, Slice, lattice};
use unspiral_core::kernel::{Block, Row, ZEROS, samples, samples_mut};
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::Site;

#[derive(Clone, Copy, Debug)]
enum Zeros {
    None,
    Scattered,
    WholeRows,
}

#[derive(Debug)]
struct Case {
    count: usize,
    sizes: [usize; 2],
    zeros: Zeros,
    seed: u64,
}

fn case() -> impl Strategy<Value = Case> {
    let count = prop_oneof![Just(1), Just(64), 1..=64usize];
    let zeros = prop::sample::select(&[Zeros::None, Zeros::Scattered, Zeros::WholeRows][..]);
    (count, [1..300usize, 1..300], zeros, any::<u64>()).prop_map(|(count, sizes, zeros, seed)| Case {
        count,
        sizes,
        zeros,
        seed,
    })
}

impl Case {
    /// A block, a row for each of both sizes, and a matrix between them with its biases.
    fn operands(&self) -> (Block, [Vec<Row>; 2], Vec<f32>) {
        let (mut block, mut next) = (Block::default(), noise(self.seed));
        block.set_count(self.count);
        let mut row = || {
            let (mut row, is_silent) = (ZEROS, next() < 0.2);
            samples_mut(&mut row)[..self.count].fill_with(|| match self.zeros {
                Zeros::Scattered if next() < 0.4 => 0.0,
                Zeros::WholeRows if is_silent => 0.0,
                _ => next(),
            });
            row
        };
        let rows = self.sizes.map(|size| (0..size).map(|_| row()).collect());
        (block, rows, (0..(self.sizes[0] + 1) * self.sizes[1]).map(|_| next()).collect())
    }

    fn check_forward(&self) {
        let (mut block, [inputs, mut sums], matrix) = self.operands();
        block.product(&matrix, &inputs, &mut sums, |z| -z);
        for (unit, at) in (0..sums.len()).flat_map(|unit| (0..self.count).map(move |at| (unit, at))) {
            let values = inputs.iter().map(|row| samples(row)[at]).chain([1.0]);
            let z: f32 =
                values.zip(matrix.chunks(sums.len())).map(|(value, weights)| value * weights[unit]).sum();
            assert_eq!(samples(&sums[unit])[at], -z);
        }
    }

    fn check_backward(&self) {
        let (mut block, [gates, errors], matrix) = self.operands();
        let mut earlier = gates.clone();
        block.transposed_product(&matrix, &errors, &mut earlier, &gates, |sum, gate| sum - gate);
        for (unit, at) in (0..gates.len()).flat_map(|unit| (0..self.count).map(move |at| (unit, at))) {
            let sum: f32 = errors
                .iter()
                .zip(&matrix[unit * errors.len()..])
                .map(|(row, weight)| samples(row)[at] * weight)
                .sum();
            assert_eq!(samples(&earlier[unit])[at], sum - samples(&gates[unit])[at]);
        }
    }

    fn check_gradient(&self) {
        let (mut block, [left, right], before) = self.operands();
        let mut after = before[..left.len() * right.len()].to_vec();
        block.add_outer(&mut after, &left, &right);
        for (index, (after, before)) in after.into_iter().zip(before).enumerate() {
            let (left, right) = (samples(&left[index / right.len()]), samples(&right[index % right.len()]));
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|lane| (lane..self.count).step_by(4).map(|at| left[at] * right[at]).sum::<f32>());
            assert_eq!(after, before + ((a + c) + (b + d)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn all_three_products_add_in_the_stated_order(case in case()) {
        case.check_forward();
        case.check_backward();
        case.check_gradient();
    }
}

#[test]
fn a_lattice_taken_in_patches_has_the_values_of_its_places() {
    for changes in [
        json!({ "layers": [40, 70] }),
        json!({ "dataset": "penguins" }),
        json!({ "inputs": ["x2", "product", "sinX1"] }),
    ] {
        let snapshot = lab_at(changes, 3).snapshot();
        let plane = Plane::new(&snapshot.data, Slice { axes: Some([2, 0]), held: &[] });
        for (side, site) in [(2, Site::after(0)), (27, Site::before(2)), (40, Site::after(3))] {
            let expected = finish(snapshot.values_at(&plane, &lattice(plane.bounds, side), site));
            assert_eq!(*finish(snapshot.grid(&plane, site, None, side)), expected);
        }
    }
}

#[test]
fn operands_that_do_not_fit_stop_the_kernel_before_it_reads_them() {
    let refuses = |product: fn(&mut Block, &mut [Row])| {
        let mut block = Block::default();
        block.set_count(64);
        std::panic::catch_unwind(move || product(&mut block, &mut [ZEROS; 3])).is_err()
    };
    assert!(!refuses(|block, rows| block.product(&[0.0; 9], &[ZEROS; 2], rows, |z| z)));
    assert!(refuses(|block, rows| block.product(&[0.0; 8], &[ZEROS; 2], rows, |z| z)));
    assert!(refuses(|block, rows| block.product(&[0.0; 3], &[], rows, |z| z)));
    assert!(refuses(|block, rows| block.transposed_product(
        &[0.0; 8],
        &[ZEROS; 2],
        rows,
        &[ZEROS; 2],
        |z, _| z
    )));
    assert!(refuses(|block, rows| block.add_outer(&mut [0.0; 5], &[ZEROS; 2], rows)));
}
