//! What the lab teaches about learning itself: approximation, initialization and the shape of the loss.

use crate::support::*;
use ndarray::Array2;
use serde_json::{Value, json};
use unspiral_core::analysis::landscape::{self, Landscape};
use unspiral_core::analysis::signals;
use unspiral_core::comparison::statistics::quantile;
use unspiral_core::data::lattice;
use unspiral_core::lab::Gesture;
use unspiral_core::nn::network::Network;
use unspiral_core::nn::plain::PlainNetwork;
use unspiral_core::support::work::finish;

#[test]
fn on_one_input_the_loss_falls_with_width_to_the_noise_unless_the_biases_start_at_zero() {
    let median_loss = |width: usize, biases: &str| {
        let loss = |seed| {
            let changes =
                json!({ "dataset": "wave", "layers": [width], "biases": biases, "rate": 0.01, "seed": seed });
            finish(lab_at(changes, 3000).snapshot().scores()).train.loss
        };
        let mut losses: Vec<f64> = (1..=5).map(loss).collect();
        losses.sort_by(f64::total_cmp);
        quantile(&losses, 0.5)
    };
    let (losses, variance) = ([2, 4, 8, 16, 64].map(|width| median_loss(width, "auto")), 0.05 * 0.05);
    assert!(losses.is_sorted_by(|a, b| a > b) && losses[4] < 1.1 * variance, "{losses:?}");
    assert!(median_loss(64, "zeros") > 10.0 * variance);
}

#[test]
fn a_stroke_on_the_empty_curve_lays_points_whose_value_is_their_height() {
    let mut lab = lab_at(json!({ "dataset": "sketch", "testShare": 0 }), 0);
    lab.paint(&[[0.1, 0.1], [0.9, 0.9]], Gesture::New).unwrap();
    settle(&mut lab);
    let data = lab.run().data.clone();
    let mut points: Vec<[f64; 2]> =
        data.train_points().map(|point| [data.row(point).next().unwrap(), data.label(point)]).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (first, last) = (points[0], points[points.len() - 1]);
    assert!(points.len() > 10 && first[1] < -0.7 && last[1] > 0.7, "{points:?}");
    assert!(finish(lab.snapshot().scores()).train.accuracy > 0.95);
}

/// He et al. (2015): each ReLU layer multiplies the size of a signal by the gain, forwards and backwards.
#[test]
fn signals_grow_by_the_gain_in_each_layer() {
    for gain in [0.5, 1.0, 2.0] {
        let lab = lab_at(json!({ "layers": vec![256; 6], "gain": gain }), 0);
        let layers = finish(signals::measure(lab.snapshot().network(), &lab.run().data));
        let growth = |kind: usize, from: usize, to: usize| {
            (layers[to][kind].typical() / layers[from][kind].typical()).powf(0.2) / gain
        };
        assert_close([growth(0, 0, 5), growth(1, 5, 0)], [1.0; 2], 0.06);
        let sizes = &layers[3][0];
        assert_close([sizes.zero_share() + sizes.bins().map(|(_, share)| share).sum::<f64>()], [1.0], 1e-9);
        assert_close([sizes.zero_share()], [0.5], 0.05);
    }
}

fn path(changes: &Value) -> Vec<Network> {
    [0, 5, 20, 60, 150].map(|epoch| lab_at(changes.clone(), epoch).snapshot().network().clone()).into()
}

#[test]
fn a_landscape_holds_the_plain_networks_loss_at_each_place() {
    for changes in [json!({}), json!({ "dataset": "blobs", "classes": 4 }), json!({ "dataset": "wave" })] {
        let (path, data) = (path(&changes), lab_at(changes.clone(), 0).run().data.clone());
        let (path, last): (Vec<&Network>, _) = (path.iter().collect(), &path[4]);
        let inputs: Array2<f64> = data.inputs_of(data.train_points()).mapv(f64::from);
        for landscape in [
            finish(Landscape::of_path(&path, &data, 4)).unwrap(),
            finish(Landscape::of_pair(last, [3, 20], &path, &data, 4)),
        ] {
            let loss = |place| {
                let mut network = last.clone();
                network.parameters.copy_from_slice(&Vec::from_iter(landscape.parameters_at(place)));
                PlainNetwork::of(&network).loss(&inputs, &data.labels[..data.train])
                    * data.label_scaling.scale.powi(2)
            };
            assert_close(landscape.losses.clone(), lattice(landscape.bounds, 4).into_iter().map(loss), 1e-4);
            assert_close(landscape.parameters_at(landscape.place(last)), last.parameters.to_vec(), 1e-6);
        }
    }
}

#[test]
fn the_plane_of_a_run_says_how_much_of_the_path_it_holds() {
    let lab = lab_at(json!({}), 0);
    let share = |places: &[[f32; 3]]| {
        let network = |place: &[f32; 3]| {
            let mut network = lab.snapshot().network().clone();
            network.parameters[..3].copy_from_slice(place);
            network
        };
        let path: Vec<Network> = places.iter().map(network).collect();
        finish(Landscape::of_path(&Vec::from_iter(&path), &lab.run().data, 2))?.share
    };
    assert_close(share(&[[3.0, 1.0, 4.0], [1.0, 2.0, 3.0], [0.0, 1.0, 1.0], [0.0; 3]]), [1.0], 1e-6);
    // Three places at right angles from the end. Each counts for the path on both sides of it.
    let parts = [13f64.sqrt() * 9.0, (13f64.sqrt() + 5f64.sqrt()) * 4.0, 5f64.sqrt() + 1.0];
    assert_close(
        share(&[[3.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]),
        [1.0 - parts[2] / parts.iter().sum::<f64>()],
        1e-4,
    );
    assert_eq!(share(&[[1.0; 3]; 2]), None);
}

#[test]
fn each_racer_takes_the_path_of_the_lab_with_that_optimizer() {
    let line = |optimizer| json!({ "dataset": "line", "layers": [], "rate": 0.05, "batch": 50, "optimizer": optimizer });
    let start = lab_at(line("sgd"), 0);
    let (settings, snapshot) = (start.settings(), start.snapshot());
    let racers =
        finish(landscape::race(snapshot.network(), settings.training, settings.seed, &snapshot.data, 30));
    assert_eq!(racers.len(), 3);
    for (optimizer, path) in racers {
        assert_eq!(path[30].map(f32::to_bits)[..], weights(&lab_at(line(optimizer.name()), 30)));
    }
}
