//! Lays a layer's values out in two or three dimensions.

mod align;
mod along;
mod axes;
mod moments;
pub mod probe;
mod spectrum;
mod tour;

pub use align::best_turn;
pub use moments::pca_error;
pub(super) use spectrum::leading;

use crate::choices;
use crate::nn::head::Head;
use crate::nn::network::Network;
use crate::training::evaluate::{self, Site};
use axes::AxisPicker;
use moments::Moments;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};

choices! {
    Projection {
        Unrolled = "unrolled" "Unrolled",
        Readout = "readout" "Readout",
        Wheel = "wheel" "Wheel",
        Pca = "pca" "PCA",
        Tour = "tour" "Tour",
        Units = "units" "Chosen units",
    }
}

impl Projection {
    /// Whether its first axes are those that the output reads.
    pub fn starts_with_readout(self) -> bool {
        matches!(self, Self::Readout | Self::Unrolled)
    }
}

/// Which values to look at, and from which side.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Lens {
    pub site: Site,
    pub projection: Projection,
    /// For [`Projection::Units`], the unit on each axis.
    pub units: [usize; 3],
    /// 2 or 3.
    pub dimensions: usize,
    /// For [`Projection::Tour`], how many seconds of it have passed.
    #[serde(default)]
    pub moment: f64,
}

impl Lens {
    pub fn new(site: Site, projection: Projection) -> Self {
        Self { site, projection, units: [0, 1, 2], dimensions: 2, moment: 0.0 }
    }

    /// Whether an axis may be free to flip or spin, so that the picture needs a guide.
    pub fn needs_guide(&self) -> bool {
        match self.projection {
            Projection::Units | Projection::Wheel | Projection::Tour => false,
            Projection::Unrolled => self.dimensions > 2,
            Projection::Readout | Projection::Pca => true,
        }
    }

    /// Whether these are the very values that the output layer reads.
    pub fn feeds_output(&self, network: &Network) -> bool {
        self.site == Site::after(network.depth())
    }
}

/// What one axis of an embedding measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Unit(usize),
    /// A direction that the output layer, or below it a fitted probe, reads.
    Readout,
    /// The direction, among those that the readout leaves, that best follows the points' positions along their strands.
    Along,
    /// A direction of greatest variance, among those that the axes before it leave.
    Principal,
    /// One of two directions that were fitted to send each class its own way from the centre.
    Wheel,
    /// A direction on the tour.
    Touring,
    /// Nothing: the layer has too few units, or no variance is left.
    Empty,
}

/// An affine map from a layer's values to coordinates, with orthonormal or empty axes. Only the wheel's are neither.
#[derive(Clone, Debug)]
pub struct Basis {
    axes: Array2<f64>,
    offsets: Array1<f64>,
}

impl Basis {
    /// A row per axis, for `values` with a row per unit.
    pub async fn apply(&self, values: ArrayView2<'_, f32>) -> Array2<f32> {
        let mut coordinates = Array2::zeros((self.axes.nrows(), values.ncols()));
        for ((axis, &offset), mut row) in
            self.axes.rows().into_iter().zip(&self.offsets).zip(coordinates.rows_mut())
        {
            let mut sums = Array1::from_elem(values.ncols(), offset);
            for (&weight, unit) in axis.iter().zip(values.rows()).filter(|(weight, _)| **weight != 0.0) {
                sums.zip_mut_with(&unit, |sum, &value| *sum += weight * f64::from(value));
                crate::support::work::spend(8 * unit.len()).await;
            }
            row.zip_mut_with(&sums, |coordinate, &sum| *coordinate = sum as f32);
        }
        coordinates
    }

    /// The same affine function as the single layer `linear`, written on these axes, if they span all
    /// that decides its prediction.
    fn restrict(&self, linear: &Network) -> Option<Network> {
        let (weights, biases) = decisive_weights(linear);
        let on_axes = weights.dot(&self.axes.t());
        let (missed, size) = ((&weights - &on_axes.dot(&self.axes)).pow2().sum(), weights.pow2().sum());
        let biases = biases - on_axes.dot(&self.offsets);
        (missed <= 1e-10 * size).then(|| single_layer(on_axes.view(), biases.view(), linear.head))
    }
}

/// A principal component that lies in the picture.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its direction in the picture's coordinates.
    pub direction: Vec<f64>,
    pub share: f64,
}

#[derive(Clone, Debug)]
pub struct Embedding {
    pub lens: Lens,
    pub basis: Basis,
    pub meanings: Vec<Meaning>,
    /// A row per axis and a column per point.
    pub points: Array2<f32>,
    /// The share of the training points' variance in this layer that the picture keeps.
    pub variance: f64,
    pub components: Vec<Component>,
    /// Of the [`Meaning::Along`] axis with the training points' positions.
    pub correlation: Option<f64>,
    /// The output layer or the probe as a function of the coordinates, where that is exact.
    pub readout: Option<Network>,
    /// Whether the readout is a fitted probe's and not the network's own.
    pub probed: bool,
    /// Whether all the training points are on one spot.
    pub collapsed: bool,
}

/// Embeds `inputs`, fitted on their first `targets.len()` columns, and turned to resemble `guide`.
/// Only the unrolled view reads the `positions`.
pub async fn embed(
    network: &Network,
    inputs: ArrayView2<'_, f32>,
    targets: &[f32],
    positions: &[f32],
    lens: Lens,
    guide: ArrayView2<'_, f32>,
) -> Embedding {
    let values = evaluate::values(network, inputs, lens.site).await;
    let train = values.slice(s![.., ..targets.len()]);
    let moments = Moments::of(train).await;
    let own = lens.feeds_output(network).then(|| output_layer(network));
    let linear = match own {
        // An autoencoder has not seen the labels, so its pictures make no use of them.
        _ if matches!(network.head, Head::Reconstruction(_)) => None,
        _ if lens.projection == Projection::Wheel => None,
        None if lens.projection.starts_with_readout()
            || (values.nrows() <= lens.dimensions && lens.site.level <= network.depth()) =>
        {
            Some(probe::fit(train, targets, network.head).await)
        }
        own => own,
    };

    let mut picker = AxisPicker::new(lens.dimensions, &moments);
    let mut correlation = None;
    match (lens.projection, &linear) {
        (Projection::Units, _) => picker.add_units(&lens.units),
        (Projection::Wheel, _) => picker.add_wheel(&probe::fit_wheel(train, targets, network.head).await),
        (Projection::Tour, _) => picker.add_touring(lens.moment).await,
        (projection, Some(linear)) if projection.starts_with_readout() => {
            picker.add_readout(linear).await;
            if projection == Projection::Unrolled {
                correlation = picker.add_along(train, positions).await;
            }
            picker.add_principal().await;
        }
        _ => picker.add_principal().await,
    }
    let AxisPicker { mut basis, mut meanings, free, .. } = picker;
    meanings.resize(lens.dimensions, Meaning::Empty);

    let unturned = basis.axes.clone();
    let shared = guide.ncols().min(values.ncols());
    let sample = basis.apply(values.slice(s![.., ..shared])).await;
    for axes in free {
        align::turn(&mut basis, axes, sample.view(), guide.slice(s![.., ..shared]));
    }
    let share = |axis: ArrayView1<f64>| moments.share_along(axis);
    let components = (unturned.rows().into_iter().zip(&meanings))
        .filter(|(_, meaning)| lens.projection == Projection::Pca && **meaning == Meaning::Principal)
        .map(|(axis, _)| Component { direction: basis.axes.dot(&axis).to_vec(), share: share(axis) })
        .collect();

    let mut points = basis.apply(values.view()).await;
    if let Some(linear) =
        linear.as_ref().filter(|linear| meanings[0] == Meaning::Readout && linear.head.outputs() == 1)
    {
        // From the network's own logits, so that rounding cannot put a point on the wrong side.
        let logits = evaluate::values(linear, values.view(), Site::logits(linear)).await;
        let length = length_or_one(linear.weights(0).row(0).mapv(f64::from).view());
        points.row_mut(0).zip_mut_with(&logits.row(0), |x, &logit| *x = (f64::from(logit) / length) as f32);
    }
    let span = match lens.projection {
        Projection::Wheel => spectrum::span(&basis.axes, lens.dimensions).await,
        _ => basis.axes.clone(),
    };
    let variance: f64 = span.rows().into_iter().map(share).sum();
    Embedding {
        // What little is missing then is rounding error.
        variance: if variance > 0.9999 { 1.0 } else { variance },
        readout: linear.as_ref().and_then(|linear| basis.restrict(linear)),
        probed: linear.is_some() && !lens.feeds_output(network),
        collapsed: moments.total() == 0.0,
        lens,
        basis,
        meanings,
        points,
        components,
        correlation,
    }
}

fn length_or_one(vector: ArrayView1<f64>) -> f64 {
    Some(vector.dot(&vector).sqrt()).filter(|&length| length > 0.0).unwrap_or(1.0)
}

/// A single layer's `W` and `b`. For softmax, what all the classes share is taken out: it decides nothing.
fn decisive_weights(linear: &Network) -> (Array2<f64>, Array1<f64>) {
    let (mut weights, biases) = (linear.weights(0).mapv(f64::from), linear.biases(0).mapv(f64::from));
    if weights.nrows() > 1 {
        weights -= &(weights.sum_axis(Axis(0)) / weights.nrows() as f64);
    }
    (weights, biases)
}

fn output_layer(network: &Network) -> Network {
    let last = network.depth();
    single_layer(
        network.weights(last).mapv(f64::from).view(),
        network.biases(last).mapv(f64::from).view(),
        network.head,
    )
}

fn single_layer(weights: ArrayView2<f64>, biases: ArrayView1<f64>, head: Head) -> Network {
    let mut network = Network::zeros(weights.ncols(), &[], head);
    let values = weights.t().into_iter().chain(biases);
    network.parameters.iter_mut().zip(values).for_each(|(parameter, &value)| *parameter = value as f32);
    network
}
