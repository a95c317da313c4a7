//! A neural network as a textbook writes it: plain matrices, double precision and no tricks.
//!
//! This is the place to start. The lab itself trains with [`super::pass`], which does the same sums
//! with SIMD instructions, and the tests hold that fast form to this one.
//!
//! ```
//! use ndarray::array;
//! use unspiral_core::nn::{head::Head, plain::PlainNetwork};
//! use unspiral_core::settings::Settings;
//!
//! // XOR has four points. Each is a column of x, and y holds their classes.
//! let (x, y) = (array![[0.0, 0.0, 1.0, 1.0], [0.0, 1.0, 0.0, 1.0]], [0.0, 1.0, 1.0, 0.0]);
//! let mut network = PlainNetwork::of(&Settings::default().network(2, Head::Binary));
//! assert!(network.loss(&x, &y) > 0.5);
//! for _ in 0..1000 {
//!     network.descend(&x, &y, 0.1);
//! }
//! assert!(network.loss(&x, &y) < 0.05);
//! ```

use super::activation::Activation;
use super::head::Head;
use super::network::Network;
use ndarray::{Array1, Array2, Axis};
use std::f64::consts::{SQRT_2, TAU};

/// Values have a row for each unit, and a column for each point.
pub type Matrix = Array2<f64>;

/// One layer turns its input `a′` into `a = f(W a′ + b)`.
#[derive(Clone)]
pub struct PlainLayer {
    /// `W` has a row for each unit, and a column for each input.
    pub weights: Matrix,
    pub biases: Array1<f64>,
    pub activation: Activation,
}

#[derive(Clone)]
pub struct PlainNetwork {
    /// The hidden layers, and then the output layer, which is linear.
    pub layers: Vec<PlainLayer>,
    pub head: Head,
}

/// The activation `f(z)`, and its derivative `f′(z)`.
pub fn activate(activation: Activation, z: f64) -> (f64, f64) {
    match activation {
        Activation::Relu | Activation::LeakyRelu if z > 0.0 => (z, 1.0),
        Activation::Relu => (0.0, 0.0),
        Activation::LeakyRelu => (0.01 * z, 0.01),
        Activation::Tanh => (z.tanh(), 1.0 - z.tanh().powi(2)),
        Activation::Sigmoid => (sigmoid(z), sigmoid(z) * (1.0 - sigmoid(z))),
        Activation::Linear => (z, 1.0),
        Activation::Gelu => {
            let below = (1.0 + libm::erf(z / SQRT_2)) / 2.0;
            let density = (-z * z / 2.0).exp() / TAU.sqrt();
            (z * below, below + z * density)
        }
        Activation::Sine => (z.sin(), z.cos()),
    }
}

fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

impl PlainNetwork {
    /// The forward pass. It gives each layer's sums `z`, and the values `a` of the input and of each layer.
    pub fn forward(&self, x: &Matrix) -> (Vec<Matrix>, Vec<Matrix>) {
        let (mut sums, mut values) = (vec![], vec![x.clone()]);
        for (index, layer) in self.layers.iter().enumerate() {
            let z = layer.weights.dot(&values[index]) + layer.biases.view().insert_axis(Axis(1));
            values.push(z.mapv(|z| activate(layer.activation, z).0));
            sums.push(z);
        }
        (sums, values)
    }

    /// The probability of each class or, for regression, the predicted value.
    pub fn predict(&self, x: &Matrix) -> Matrix {
        let z = self.forward(x).0.remove(self.layers.len() - 1);
        match self.head {
            Head::Binary => z.mapv(sigmoid),
            Head::Softmax(_) => z.exp() / z.exp().sum_axis(Axis(0)),
            Head::Regression | Head::Reconstruction(_) => z,
        }
    }

    /// How wrong the predictions are, on average: the cross-entropy for classes, the squared error for values.
    pub fn loss(&self, x: &Matrix, y: &[f32]) -> f64 {
        let (p, t) = (self.predict(x), self.targets(y));
        let losses = match self.head {
            Head::Binary => -(&t * &p + (1.0 - &t) * (1.0 - &p)).ln(),
            Head::Softmax(_) => -&t * p.ln(),
            Head::Regression | Head::Reconstruction(_) => (p - t).pow2(),
        };
        losses.sum() / y.len() as f64
    }

    /// The backward pass. It gives the loss's derivative by each weight and bias, in that parameter's place.
    pub fn gradient(&self, x: &Matrix, y: &[f32]) -> Self {
        let ((sums, values), mut gradient) = (self.forward(x), self.clone());
        // δ is the loss's derivative by a layer's sums. At the output, it is the prediction's error.
        let factor = if self.head.classifies() { 1.0 } else { 2.0 };
        let mut delta = (self.predict(x) - self.targets(y)) * factor / y.len() as f64;
        for index in (0..self.layers.len()).rev() {
            gradient.layers[index].weights = delta.dot(&values[index].t());
            gradient.layers[index].biases = delta.sum_axis(Axis(1));
            if let Some(before) = index.checked_sub(1) {
                // The chain rule takes δ back through the weights, and then through the activation.
                let slopes = sums[before].mapv(|z| activate(self.layers[before].activation, z).1);
                delta = self.layers[index].weights.t().dot(&delta) * slopes;
            }
        }
        gradient
    }

    /// One step of gradient descent: every parameter moves a little against its derivative.
    pub fn descend(&mut self, x: &Matrix, y: &[f32], rate: f64) {
        let gradient = self.gradient(x, y);
        for (layer, slope) in self.layers.iter_mut().zip(&gradient.layers) {
            layer.weights.scaled_add(-rate, &slope.weights);
            layer.biases.scaled_add(-rate, &slope.biases);
        }
    }

    /// What perfect predictions would be. With many classes, that is 1 for the true class and 0 for the rest.
    /// An autoencoder's `y` holds its inputs, one feature after another.
    fn targets(&self, y: &[f32]) -> Matrix {
        let points = y.len() / self.head.target_size();
        Array2::from_shape_fn((self.head.outputs(), points), |(output, point)| match self.head {
            Head::Softmax(_) => f64::from(y[point] == output as f32),
            _ => y[output * points + point].into(),
        })
    }

    /// A copy of one of the lab's networks, with every unit switched on.
    pub fn of(network: &Network) -> Self {
        let layer = |index| PlainLayer {
            weights: network.weights(index).mapv(f64::from),
            biases: network.biases(index).mapv(f64::from),
            activation: network.layers[index].activation,
        };
        Self { layers: (0..network.layers.len()).map(layer).collect(), head: network.head }
    }

    /// The parameters in the order of [`Network::parameters`].
    pub fn flat(&self) -> Vec<f64> {
        self.layers
            .iter()
            .flat_map(|layer| layer.weights.t().into_iter().chain(&layer.biases).copied())
            .collect()
    }
}
