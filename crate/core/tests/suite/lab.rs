use crate::support::*;
use serde_json::json;
use sha2::{Digest, Sha256};
use unspiral_core::analysis::health::Health;
use unspiral_core::lab::Gesture;
use unspiral_core::run::pace::Speed;
use unspiral_core::run::timeline::Edit;
use unspiral_core::support::work::finish;

#[test]
fn parameters_are_counted_by_the_formula() {
    for (layers, count) in [
        (json!([2]), 9),
        (json!([8, 8]), 105),
        (json!([100]), 401),
        (json!([10, 10]), 151),
        (json!([4, 4, 4]), 57),
        (json!([]), 3),
    ] {
        assert_eq!(finish(lab_at(json!({ "layers": layers }), 0).status()).parameters, count);
    }
}

#[test]
fn the_hand_made_network_solves_xor() {
    let mut lab = lab_at(json!({ "dataset": "xor4", "layers": [2], "activation": "sigmoid" }), 0);
    let layers = json!([{ "weights": [[20, 20], [20, 20]], "biases": [-10, -30] }, { "weights": [[20, -20]], "biases": [-10] }]);
    lab.set_weights(&layers).unwrap();
    let outputs = lab.predict(&json!([[0, 0], [0, 1], [1, 0], [1, 1]])).unwrap();
    assert_eq!(
        outputs.iter().map(|row| format!("{:.4}", row[0])).collect::<Vec<_>>(),
        ["0.0000", "1.0000", "1.0000", "0.0000"]
    );
    let status = finish(lab.status());
    assert_eq!((status.train_accuracy, status.test_accuracy), (Some(1.0), None));
}

#[test]
fn the_defaults_solve_the_spiral_on_18_of_any_20_seeds() {
    let solves = |seed| finish(lab_at(json!({ "seed": seed }), 3000).status()).test_accuracy.unwrap() >= 0.97;
    let solved: Vec<bool> = (0..100).map(solves).collect();
    assert!(solved.windows(20).all(|seeds| seeds.iter().filter(|&&solved| solved).count() >= 18));
}

#[test]
fn the_five_preset_epochs_are_different_stages() {
    let losses = [0, 100, 300, 1000, 3000].map(|epoch| finish(lab_at(json!({}), epoch).status()).train_loss);
    assert!(losses.windows(2).all(|pair| pair[0].unwrap() - pair[1].unwrap() > 0.05), "{losses:?}");
}

#[test]
fn first_weights_have_the_variance_of_their_scheme() {
    for (activation, init, expected) in [
        ("relu", "auto", 2.0 / 200.0),
        ("tanh", "auto", 2.0 / 300.0),
        ("tanh", "he", 2.0 / 200.0),
        ("relu", "xavier", 2.0 / 300.0),
        ("relu", "zeros", 0.0),
    ] {
        let snapshot =
            lab_at(json!({ "layers": [200, 100], "activation": activation, "init": init }), 0).snapshot();
        let network = snapshot.network();
        assert_close([100.0 * network.weights(1).pow2().mean().unwrap()], [100.0 * expected], 0.015);
        assert!((0..3).all(|layer| network.biases(layer).iter().all(|&bias| bias == 0.0)));
    }
}

#[test]
fn the_default_pace_reaches_the_stop_in_about_ten_seconds_at_any_frame_rate() {
    for frames_per_second in [30.0, 144.0] {
        let (mut lab, mut seconds) = (lab_at(json!({}), 0), 0.0);
        lab.play();
        while lab.is_running() {
            lab.tick(1.0 / frames_per_second);
            settle(&mut lab);
            seconds += 1.0 / frames_per_second;
        }
        assert!((9.0..11.0).contains(&seconds), "{seconds}");
        assert_eq!(weights(&lab), weights(&lab_at(json!({}), 3000)));
    }
}

#[test]
fn divergence_pauses_on_finite_weights_and_a_lower_rate_starts_again() {
    let wild = json!({ "activation": "linear", "optimizer": "sgd", "rate": 100 });
    let mut lab = lab_at(wild.clone(), 0);
    lab.pace.speed = Speed::FlatOut;
    lab.play();
    lab.tick(0.01);
    settle(&mut lab);
    let status = finish(lab.status());
    assert!(
        !status.running
            && status.train_loss.unwrap().is_finite()
            && status.problem.unwrap().contains("learning rate")
    );
    assert_eq!(weights(&lab), weights(&lab_at(wild, status.epoch)));
    change(&mut lab, json!({ "rate": 0.01 }), Gesture::New);
    assert_eq!((lab.epoch(), finish(lab.status()).problem), (3000, None));
}

#[test]
fn a_width_change_retrains_and_one_undo_takes_back_the_whole_drag() {
    let mut lab = lab_at(json!({}), 700);
    let before = weights(&lab);
    lab.change(&json!({ "layers": [9, 8] }), Gesture::New).unwrap();
    lab.advance();
    change(&mut lab, json!({ "layers": [12, 8] }), Gesture::Continued);
    let after = weights(&lab_at(json!({ "layers": [12, 8] }), 700));
    assert_eq!((lab.epoch(), weights(&lab)), (700, after.clone()));
    lab.undo();
    // No retraining is needed.
    assert_eq!((lab.epoch(), weights(&lab), lab.can_undo()), (700, before, false));
    lab.redo();
    assert_eq!(weights(&lab), after);
    lab.retrain = false;
    change(&mut lab, json!({ "seed": 9 }), Gesture::New);
    assert_eq!(lab.epoch(), 0);
}

#[test]
fn reset_gives_the_same_first_weights_and_can_be_undone() {
    let mut lab = lab_at(json!({}), 50);
    lab.retrain = false;
    change(&mut lab, json!({ "rate": 0.1 }), Gesture::New);
    lab.edit(Edit::Weight { index: 3, value: 2.0 }, Gesture::New).unwrap();
    let edited = weights(&lab);
    lab.reset();
    assert_eq!((weights(&lab), lab.settings().training.rate), (weights(&lab_at(json!({}), 0)), 0.1));
    lab.undo();
    assert_eq!((lab.epoch(), weights(&lab)), (50, edited));
}

#[test]
fn a_unit_that_is_off_gives_nothing_and_learns_nothing() {
    let mut lab = lab_at(json!({ "activation": "sigmoid", "optimizer": "sgd", "rate": 1 }), 0);
    lab.edit(Edit::Unit { layer: 0, unit: 2, on: false }, Gesture::New).unwrap();
    let before = lab.model();
    go(&mut lab, 20);
    let after = lab.model();
    assert_eq!(before.layers[0].weights[2], after.layers[0].weights[2]);
    assert_ne!(before.layers[0].weights[1], after.layers[0].weights[1]);
    let mut twin = lab_at(json!({ "activation": "sigmoid" }), 0);
    twin.set_weights(&serde_json::to_value(after.layers).unwrap()).unwrap();
    assert_eq!(twin.predict(&json!([[0.3, -1.0]])), lab.predict(&json!([[0.3, -1.0]])));
}

#[test]
fn dead_and_saturated_units_are_found() {
    let mut lab = lab_at(json!({ "layers": [2, 2], "layerActivations": ["relu", "tanh"] }), 0);
    let layers = json!([
        { "weights": [[1, 0], [1, 0]], "biases": [0, -9] },
        { "weights": [[1, 0], [1, 0]], "biases": [9, 0] },
        { "weights": [[1, 1]], "biases": [0] },
    ]);
    lab.set_weights(&layers).unwrap();
    assert_eq!(
        *finish(lab.snapshot().health()),
        [[Health::Working, Health::Dead], [Health::Saturated, Health::Working]]
    );
}

#[test]
fn bad_weights_are_refused_by_name_and_change_nothing() {
    let mut lab = lab_at(json!({ "layers": [1, 1] }), 5);
    let before = weights(&lab);
    let layer = |weights: serde_json::Value| json!({ "weights": [weights], "biases": [0] });
    for (layers, cause) in [
        (json!([]), "layers must"),
        (json!([layer(json!([1, 2])), layer(json!([1, 2])), layer(json!([1]))]), "layers[1].weights[0]"),
        (json!([layer(json!([1, "NaN"])), layer(json!([1])), layer(json!([1]))]), "layers[0].weights[0]"),
        (json!([layer(json!([1e15, 0])), layer(json!([1e15])), layer(json!([1e15]))]), "overflow"),
    ] {
        assert!(lab.set_weights(&layers).unwrap_err().0.contains(cause), "{cause}");
        assert_eq!((weights(&lab), lab.can_undo()), (before.clone(), false));
    }
}

/// The browser tests hold wasm to the same hashes. A seed must give the same run in every release.
#[test]
fn pinned_runs_keep_their_bits() {
    let (mut found, mut pinned) = (vec![], vec![]);
    for run in fixture("runs.json") {
        let model = lab_at(run["settings"].clone(), run["epoch"].as_u64().unwrap() as u32).model();
        let values =
            model.layers.iter().flat_map(|layer| layer.weights.iter().flatten().chain(&layer.biases));
        let digest =
            Sha256::digest(values.flat_map(|&value| (value as f32).to_le_bytes()).collect::<Vec<_>>());
        found.push(digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
        pinned.push(run["sha256"].as_str().unwrap().to_string());
    }
    assert_eq!(found, pinned);
}

#[test]
fn stop_at_is_covered_by_undo() {
    let mut lab = lab_at(json!({}), 5);
    change(&mut lab, json!({ "seed": 3 }), Gesture::New);
    change(&mut lab, json!({ "stopAt": 77 }), Gesture::New);
    lab.undo();
    assert_eq!((lab.settings().stop_at, lab.settings().seed), (3000, 3));
    lab.redo();
    assert_eq!(lab.settings().stop_at, 77);
}
