//! The one rule for changes.

use crate::support::*;
use serde_json::json;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::run::timeline::Edit;

fn without_retrain(epoch: u32) -> Lab {
    let mut lab = lab_at(json!({}), epoch);
    lab.retrain = false;
    lab
}

#[test]
fn a_change_while_paused_retrains_with_exactly_the_settings_shown() {
    let mut lab = lab_at(json!({ "rate": 10 }), 200);
    let mut all = json!({});
    for (key, value) in
        [("rate", json!(0.003)), ("layers", json!([9, 8])), ("l2", json!(0.01)), ("optimizer", json!("sgd"))]
    {
        change(&mut lab, json!({ key: value }), Gesture::New);
        all[key] = value;
        assert_eq!((weights(&lab), lab.run().events.len()), (weights(&lab_at(all.clone(), 200)), 0), "{key}");
    }
}

#[test]
fn a_retrain_drops_the_changes_in_mid_run_until_it_is_undone() {
    let mut lab = without_retrain(50);
    change(&mut lab, json!({ "rate": 0.1 }), Gesture::New);
    go(&mut lab, 90);
    let before = weights(&lab);
    lab.retrain = true;
    change(&mut lab, json!({ "seed": 3 }), Gesture::New);
    change(&mut lab, json!({ "seed": 4 }), Gesture::Continued);
    assert_eq!(
        (weights(&lab), lab.dropped.events.len()),
        (weights(&lab_at(json!({ "rate": 0.1, "seed": 4 }), 90)), 1)
    );
    lab.undo();
    assert_eq!((weights(&lab), lab.dropped.events.len()), (before, 0));
}

#[test]
fn the_result_does_not_depend_on_how_far_the_lab_had_got() {
    let large = json!({ "layers": [40, 40] });
    for (start, retrain, running) in
        [(0, true, false), (0, true, true), (0, false, false), (200, false, false)]
    {
        let outcomes = [0, 1, 5, 100_000].map(|slices| {
            let mut lab = lab_at(large.clone(), start);
            lab.retrain = retrain;
            lab.rest_at(101);
            if running {
                lab.play();
            }
            (0..slices).any(|_| lab.advance());
            lab.change(&json!({ "rate": 0.05 }), Gesture::New).unwrap();
            assert_eq!(lab.settings().training.rate, 0.05);
            go(&mut lab, 120);
            (weights(&lab), lab.run().events.clone())
        });
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[3]), "{start} {retrain} {running}");
    }
}

#[test]
fn a_drag_across_a_run_that_diverges_keeps_its_epoch() {
    let mut lab = lab_at(json!({ "activation": "linear", "optimizer": "sgd", "rate": 0.01 }), 300);
    change(&mut lab, json!({ "rate": 100 }), Gesture::New);
    assert!(lab.epoch() < 50);
    change(&mut lab, json!({ "rate": 0.02 }), Gesture::Continued);
    assert_eq!(lab.epoch(), 300);
}

#[test]
fn a_change_that_changes_nothing_leaves_no_mark() {
    let mut lab = without_retrain(50);
    for changes in [
        json!({ "rate": 0.1 }),
        json!({ "optimizer": "sgd" }),
        json!({ "optimizer": "adam" }),
        json!({ "rate": 0.003 }),
    ] {
        change(&mut lab, changes, Gesture::New);
    }
    let value = lab.snapshot().network().parameters[3];
    let unit = |on| Edit::Unit { layer: 0, unit: 1, on };
    for edit in [Edit::Weight { index: 3, value }, unit(false), unit(true)] {
        lab.edit(edit, Gesture::New).unwrap();
    }
    go(&mut lab, 80);
    assert_eq!((weights(&lab), lab.run().events.len()), (weights(&lab_at(json!({}), 80)), 0));
}

#[test]
fn the_curve_shows_a_blow_up_in_mid_run() {
    let mut lab = without_retrain(2049);
    change(&mut lab, json!({ "rate": 10 }), Gesture::New);
    go(&mut lab, 2100);
    let losses = |lab: &Lab| {
        lab.run()
            .curve
            .iter()
            .filter(|point| (2049..2055).contains(&point.epoch))
            .map(|point| point.scores.train.loss)
            .collect::<Vec<_>>()
    };
    assert!(losses(&lab).len() == 6 && losses(&lab)[0] < 0.1 && losses(&lab)[1] > 10.0, "{:?}", losses(&lab));
}
