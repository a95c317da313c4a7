use crate::support::*;
use serde_json::json;
use unspiral_core::lab::Gesture;
use unspiral_core::nn::plain::PlainNetwork;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};

#[test]
fn training_follows_the_plain_network_and_its_gradient_the_losss_slope() {
    let changes = json!({ "dataset": "penguins", "target": "input", "layers": [5, 2, 5], "activation": "tanh", "optimizer": "sgd", "rate": 0.1 });
    let start = lab_at(changes.clone(), 0);
    let (mut plain, data) = (PlainNetwork::of(start.snapshot().network()), &start.run().data);
    let inputs = data.inputs_of(data.train_points());
    let (x, y) = (inputs.mapv(f64::from), Vec::from_iter(inputs.iter().copied()));
    let loss = |step: f64| {
        let mut moved = plain.clone();
        moved.layers[0].weights[[0, 0]] += step;
        (&moved.predict(&x) - &x).pow2().mean().unwrap()
    };
    assert_close([plain.gradient(&x, &y).flat()[0]], [(loss(1e-5) - loss(-1e-5)) / 2e-5], 1e-7);
    assert_close(finish(start.status()).train_loss, [loss(0.0)], 1e-5);
    (0..20).for_each(|_| plain.descend(&x, &y, 0.1));
    assert_close(lab_at(changes, 20).snapshot().network().parameters.to_vec(), plain.flat(), 1e-4);
}

#[test]
fn on_the_digits_a_code_of_two_beats_pca_by_a_quarter_in_the_users_units() {
    let mut lab = lab_at(json!({ "dataset": "digits" }), 0);
    change(&mut lab, json!({ "target": "input" }), Gesture::New);
    let (data, network) = (lab.run().data.clone(), lab.snapshot().network().clone());
    assert_eq!((lab.epoch(), network.sizes()), (300, vec![64, 64, 2, 64, 64]));
    let rows: Vec<Vec<f64>> = data.test_points().map(|point| data.row(point).collect()).collect();
    let rebuilt = lab.predict(&json!(rows)).unwrap().concat();
    let loss =
        rebuilt.iter().zip(rows.concat()).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / rebuilt.len() as f64;
    assert_close(finish(lab.status()).test_loss, [loss], 1e-5);
    assert!(loss < 0.75 * finish(data.pca_loss(2)));

    let codes = finish(lab.snapshot().values(Site::after(2)));
    let decoded = finish(evaluate::values(&network.after(2), codes.view(), Site::before(2)));
    assert_eq!(decoded, *finish(lab.snapshot().values(Site::logits(&network))));
}

/// The shares are from NumPy's eigenvalues of all the digits' covariance.
#[test]
fn pcas_loss_is_the_variance_that_it_leaves() {
    let data =
        lab_at(json!({ "dataset": "digits", "target": "input", "testShare": 0 }), 0).run().data.clone();
    let kept = [1, 2, 10, 30].map(|size| 1.0 - finish(data.pca_loss(size)) / data.constant_loss);
    assert_close(kept, [0.148_906, 0.285_094, 0.738_227, 0.959_085], 1e-5);
}
