//! The network as a textbook writes it, in double precision. The kernels are held to this.

use ndarray::{Array1, Array2, Axis};
use unspiral_core::activation::Activation;
use unspiral_core::head::Head;
use unspiral_core::network::Network;

/// Matrices have a column per sample.
type Matrix = Array2<f64>;

#[derive(Clone)]
pub struct Reference {
    pub layers: Vec<(Matrix, Array1<f64>, Activation)>,
    head: Head,
}

/// `f(z)` and `f′(z)`.
pub fn activate(activation: Activation, z: f64) -> (f64, f64) {
    let sigmoid = 1.0 / (1.0 + (-z).exp());
    let share = 0.5 * (1.0 + libm::erf(z / 2f64.sqrt()));
    match activation {
        Activation::Relu => {
            if z > 0.0 {
                (z, 1.0)
            } else {
                (0.0, 0.0)
            }
        }
        Activation::LeakyRelu => {
            if z > 0.0 {
                (z, 1.0)
            } else {
                (0.01 * z, 0.01)
            }
        }
        Activation::Tanh => (z.tanh(), 1.0 - z.tanh().powi(2)),
        Activation::Sigmoid => (sigmoid, sigmoid * (1.0 - sigmoid)),
        Activation::Linear => (z, 1.0),
        Activation::Gelu => (z * share, share + z * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()),
        Activation::Sine => z.sin_cos(),
    }
}

impl Reference {
    pub fn of(network: &Network) -> Self {
        let layer = |index| {
            (
                network.weights(index).mapv(f64::from),
                network.biases(index).mapv(f64::from),
                network.layers[index].activation,
            )
        };
        Self { layers: (0..network.layers.len()).map(layer).collect(), head: network.head }
    }

    /// `z` of each layer, and `a` of the input and each layer.
    pub fn forward(&self, x: &Matrix) -> (Vec<Matrix>, Vec<Matrix>) {
        let (mut zs, mut activations) = (vec![], vec![x.clone()]);
        for (w, b, activation) in &self.layers {
            let z = w.dot(activations.last().unwrap()) + b.view().insert_axis(Axis(1));
            activations.push(z.mapv(|z| activate(*activation, z).0));
            zs.push(z);
        }
        (zs, activations)
    }

    pub fn predict(&self, x: &Matrix) -> Matrix {
        let z = self.forward(x).0.pop().unwrap();
        match self.head {
            Head::Binary => z.mapv(|z| activate(Activation::Sigmoid, z).0),
            Head::Softmax(_) => z.exp() / z.exp().sum_axis(Axis(0)),
            Head::Regression => z,
        }
    }

    fn wanted(&self, y: &[f32]) -> Matrix {
        Array2::from_shape_fn((self.head.outputs(), y.len()), |(class, sample)| match self.head {
            Head::Softmax(_) => f64::from(y[sample] == class as f32),
            _ => y[sample].into(),
        })
    }

    pub fn loss(&self, x: &Matrix, y: &[f32]) -> f64 {
        let (p, t) = (self.predict(x), self.wanted(y));
        let losses = match self.head {
            Head::Binary => -(&t * &p + (1.0 - &t) * (1.0 - &p)).ln(),
            Head::Softmax(_) => -&t * p.ln(),
            Head::Regression => (p - t).pow2(),
        };
        losses.sum() / y.len() as f64
    }

    /// The gradient of the mean loss, in the shape of the network.
    pub fn gradient(&self, x: &Matrix, y: &[f32]) -> Self {
        let ((zs, activations), mut gradient) = (self.forward(x), self.clone());
        let factor = if self.head == Head::Regression { 2.0 } else { 1.0 };
        let mut delta = (self.predict(x) - self.wanted(y)) * factor / y.len() as f64;
        for l in (0..self.layers.len()).rev() {
            gradient.layers[l].0 = delta.dot(&activations[l].t());
            gradient.layers[l].1 = delta.sum_axis(Axis(1));
            if l > 0 {
                delta = self.layers[l].0.t().dot(&delta)
                    * zs[l - 1].mapv(|z| activate(self.layers[l - 1].2, z).1);
            }
        }
        gradient
    }

    pub fn descend(&mut self, x: &Matrix, y: &[f32], rate: f64) {
        for ((w, b, _), (dw, db, _)) in
            self.gradient(x, y).layers.iter().zip(&mut self.layers).map(|(g, l)| (l, g))
        {
            w.scaled_add(-rate, dw);
            b.scaled_add(-rate, db);
        }
    }

    /// The parameters in the order of the flat vector.
    pub fn flat(&self) -> Vec<f64> {
        self.layers.iter().flat_map(|(w, b, _)| w.t().into_iter().chain(b).copied()).collect()
    }
}
