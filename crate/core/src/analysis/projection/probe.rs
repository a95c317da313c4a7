//! A linear probe: the best that one linear layer can do with a layer's values.

use super::moments::{CHUNK, Moments, centre};
use super::single_layer;
use super::spectrum::{to_nalgebra, to_ndarray};
use crate::data::as_row;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::support::work::{SLICE, spend};
use crate::training::evaluate;
use nalgebra::DMatrix;
use ndarray::{Array2, ArrayView1, ArrayView2, ArrayViewMut1, Axis, s};

/// The probe is fitted on at most this many training points, which are in random order.
pub const MOST_POINTS: usize = 2048;

/// A fixed number of steps of a fixed size makes the probe a smooth function of the values.
const STEPS: usize = 120;

/// Directions with less than this share of the variance are not stretched to full size.
const RIDGE: f64 = 1e-5;

/// Logistic, softmax or linear regression of `targets` on `values`, as a network with no hidden layer.
pub async fn fit(values: ArrayView2<'_, f32>, targets: &[f32], head: Head) -> Network {
    fit_within(values, targets, head, None).await
}

/// A probe whose logits come from one place on a plane: a class's logit is how far that place lies along its spoke.
pub async fn fit_wheel(values: ArrayView2<'_, f32>, targets: &[f32], head: Head) -> Network {
    let spokes = spokes(head.outputs());
    let onto_plane = (spokes.t().dot(&spokes) * 2.0 / head.outputs() as f64).mapv(|part| part as f32);
    fit_within(values, targets, head, Some(onto_plane)).await
}

/// A direction for each class, as a column. They go round the circle like the hours of a clock.
pub fn spokes(classes: usize) -> Array2<f64> {
    Array2::from_shape_fn((2, classes), |(axis, class)| {
        <[f64; 2]>::from(libm::sincos(std::f64::consts::TAU * class as f64 / classes as f64))[axis]
    })
}

/// `allowed` projects the logits onto those that the probe may give.
async fn fit_within(
    values: ArrayView2<'_, f32>,
    targets: &[f32],
    head: Head,
    allowed: Option<Array2<f32>>,
) -> Network {
    let targets = &targets[..targets.len().min(MOST_POINTS)];
    let values = values.slice(s![.., ..targets.len()]);
    let moments = Moments::of(values).await;
    let scale = Some(moments.total().sqrt()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
    let whitener = whitener(&moments.covariance / (scale * scale)).await;
    let mut white = Array2::zeros(values.dim());
    for (chunk, mut white) in
        values.axis_chunks_iter(Axis(1), CHUNK).zip(white.axis_chunks_iter_mut(Axis(1), CHUNK))
    {
        white.assign(&whitener.dot(&centre(chunk, &moments.mean, scale)));
        spend(2 * whitener.nrows() * chunk.len()).await;
    }
    let fitted = descend(white.view(), targets, head, allowed).await;
    let weights = fitted.weights(0).mapv(f64::from).dot(&whitener.mapv(f64::from)) / scale;
    let biases = fitted.biases(0).mapv(f64::from) - weights.dot(&moments.mean);
    single_layer(weights.view(), biases.view(), head)
}

/// It leaves the values uncorrelated, with variances of at most 1, and ignores directions in which they do not vary.
async fn whitener(covariance: Array2<f64>) -> Array2<f32> {
    let size = covariance.nrows();
    let mut inverse = DMatrix::identity(size, size);
    if let Some(factor) = (to_nalgebra(&covariance) + &inverse * RIDGE).cholesky() {
        spend(SLICE.min(size.pow(3))).await;
        for mut column in inverse.column_iter_mut() {
            factor.l_dirty().solve_lower_triangular_mut(&mut column);
            spend(4 * size * size).await;
        }
    }
    // The inverse factor W stretches an empty direction, and its rounding errors, most of all.
    // W (I − ridge WᵀW) takes such directions out, and leaves the others almost as they are.
    let inverse = to_ndarray(&inverse).mapv(|value| value as f32);
    let stretch = inverse.t().dot(&inverse) * RIDGE as f32;
    spend(2 * size.pow(3)).await;
    let empty = inverse.dot(&stretch);
    spend(2 * size.pow(3)).await;
    inverse - empty
}

/// Nesterov's accelerated descent. On whitened values the loss's curvature is bounded, which sets the step.
async fn descend(
    white: ArrayView2<'_, f32>,
    targets: &[f32],
    head: Head,
    allowed: Option<Array2<f32>>,
) -> Network {
    let step = match head {
        Head::Binary => 4.0,
        Head::Softmax(_) => 2.0,
        Head::Regression | Head::Reconstruction(_) => 0.5,
    };
    let mut probe = Network::zeros(white.nrows(), &[], head);
    let mut ahead = probe.clone();
    for round in 0..STEPS {
        let mut gradient = evaluate::gradient(&ahead, white, as_row(targets)).await;
        if let Some(allowed) = &allowed {
            for slopes in gradient.chunks_exact_mut(head.outputs()) {
                let kept = allowed.dot(&ArrayView1::from(&*slopes));
                ArrayViewMut1::from(slopes).assign(&kept);
            }
        }
        let inertia = round as f32 / (round + 3) as f32;
        for ((now, ahead), slope) in probe.parameters.iter_mut().zip(&mut *ahead.parameters).zip(&*gradient) {
            let next = *ahead - step * slope;
            (*now, *ahead) = (next, next + inertia * (next - *now));
        }
    }
    probe
}
