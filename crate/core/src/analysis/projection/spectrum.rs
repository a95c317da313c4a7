//! The leading eigenvectors of a covariance matrix.

use crate::support::random::{Random, Stream};
use crate::support::work::spend;
use nalgebra::{DMatrix, SymmetricEigen};
use ndarray::Array2;

/// Larger matrices than this are first narrowed to a subspace with some more dimensions than are wanted.
const DIRECT: usize = 24;
const SPARE: usize = 7;
const MOST_ROUNDS: usize = 60;

/// Up to `count` unit eigenvectors as rows, largest eigenvalue first, of those above `floor`.
pub async fn leading(matrix: &Array2<f64>, count: usize, floor: f64) -> Array2<f64> {
    let (size, scale) = (matrix.nrows(), matrix.diag().sum());
    if count == 0 || !(scale > floor && scale.is_finite()) {
        return Array2::zeros((0, size));
    }
    let matrix = to_nalgebra(matrix) / scale;
    let subspace = count.max(3) + SPARE;
    let (values, vectors) = if size <= DIRECT.max(2 * subspace) {
        decompose(matrix)
    } else {
        iterate(&matrix, count, subspace).await
    };
    let kept = values.iter().take(count).take_while(|&&value| value * scale > floor).count();
    Array2::from_shape_fn((kept, size), |(rank, unit)| vectors[(unit, rank)])
}

/// Up to `count` orthonormal rows that span those of `directions`.
pub async fn span(directions: &Array2<f64>, count: usize) -> Array2<f64> {
    leading(&directions.t().dot(directions), count, directions.pow2().sum() * 1e-12).await
}

/// Subspace iteration. A layer's spectrum falls off quickly, so a few rounds are usually enough.
async fn iterate(matrix: &DMatrix<f64>, count: usize, subspace: usize) -> (Vec<f64>, DMatrix<f64>) {
    let mut random = Random::new(0, Stream::Points);
    let mut image = matrix * DMatrix::from_fn(matrix.nrows(), subspace, |_, _| random.between(-1.0, 1.0));
    let mut rounds = 0;
    loop {
        let basis = (matrix * image).qr().q();
        image = matrix * &basis;
        let (values, turn) = decompose(basis.transpose() * &image);
        let (vectors, images) = (basis * &turn, &image * &turn);
        let residual = |rank: usize| (images.column(rank) - vectors.column(rank) * values[rank]).norm();
        rounds += 1;
        if rounds == MOST_ROUNDS || (0..count.min(values.len())).all(|rank| residual(rank) < 1e-8) {
            return (values, vectors);
        }
        spend(16 * subspace * matrix.len()).await;
    }
}

/// All eigenvalues in falling order, and their vectors as columns. None, should it fail to converge.
fn decompose(matrix: DMatrix<f64>) -> (Vec<f64>, DMatrix<f64>) {
    let size = matrix.nrows();
    let Some(eigen) = SymmetricEigen::try_new(matrix, f64::EPSILON, 100 * size) else {
        return (vec![], DMatrix::identity(size, size));
    };
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_unstable_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    (order.iter().map(|&index| eigen.eigenvalues[index]).collect(), eigen.eigenvectors.select_columns(&order))
}

pub fn to_nalgebra(matrix: &Array2<f64>) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.nrows(), matrix.ncols(), |row, column| matrix[[row, column]])
}

pub fn to_ndarray(matrix: &DMatrix<f64>) -> Array2<f64> {
    Array2::from_shape_fn(matrix.shape(), |place| matrix[place])
}
