use crate::support::*;
use serde_json::json;
use unspiral_core::lab::Lab;
use unspiral_core::settings::Dataset;
use unspiral_core::support::work::finish;

fn accuracy(lab: &Lab) -> f64 {
    finish(lab.snapshot().scores()).headline().1.accuracy
}

#[test]
fn a_run_that_ends_well_is_never_said_to_be_ill() {
    let mut healthy = 0;
    for dataset in Dataset::ALL.iter().filter(|&&dataset| dataset != Dataset::Table) {
        for seed in 1..=12 {
            let mut lab = lab_at(json!({ "dataset": dataset.name(), "seed": seed, "dataSeed": seed % 3 }), 0);
            let said: Vec<_> = (0..=30)
                .filter_map(|step| {
                    go(&mut lab, 100 * step);
                    lab.diagnosis()
                })
                .collect();
            assert!(said.is_empty() || accuracy(&lab) < 0.9, "{dataset:?} {seed}: {said:?}");
            healthy += usize::from(said.is_empty());
        }
    }
    assert!(healthy > 170, "{healthy}");
}

#[test]
fn a_failure_is_named_and_one_click_mends_it() {
    for (settings, cause) in [
        (json!({ "rate": 10 }), "rate of 10 has wrecked this run: the loss leapt to 1,395"),
        (json!({ "rate": 10, "activation": "tanh" }), "rate of 10 has wrecked"),
        (json!({ "rate": 0.3 }), "rate of 0.3 has wrecked"),
        (json!({ "rate": 10, "optimizer": "momentum" }), "rate of 10 has wrecked"),
        (json!({ "rate": 100, "optimizer": "sgd", "dataset": "plane" }), "diverged"),
        (json!({ "l2": 0.1 }), "L2 penalty has crushed"),
        (json!({ "l1": 0.1 }), "L1 penalty has crushed"),
        (json!({ "layers": [] }), "too small"),
        (json!({ "layers": [2, 2] }), "too small"),
    ] {
        let mut lab = lab_at(settings.clone(), 3000);
        let problem = finish(lab.status()).problem.unwrap_or_default();
        assert!(problem.contains(cause), "{settings}: {problem}");
        lab.mend();
        settle(&mut lab);
        assert!(lab.epoch() == 3000 && accuracy(&lab) > 0.9 && lab.diagnosis().is_none(), "{settings}");
    }
}

#[test]
fn a_slow_or_noisy_run_is_not_called_too_small() {
    for settings in [
        json!({ "rate": 0.0001, "layers": [4] }),
        json!({ "activation": "sigmoid" }),
        json!({ "dataset": "blobs", "noise": 1, "layers": [2] }),
        json!({ "init": "zeros" }),
    ] {
        assert_eq!(lab_at(settings.clone(), 3000).diagnosis(), None, "{settings}");
    }
}

#[test]
fn overfitting_offers_the_epoch_of_the_lowest_test_loss() {
    let mut lab =
        lab_at(json!({ "dataset": "moons", "noise": 0.6, "points": 100, "layers": [32, 32] }), 3000);
    let status = finish(lab.status());
    assert!(lab.diagnosis().unwrap().text.contains("overfits") && status.problem.is_none());
    lab.mend();
    settle(&mut lab);
    let lowest =
        lab.run().curve.iter().map(|point| point.scores.test.unwrap().loss).fold(f64::INFINITY, f64::min);
    assert_eq!((finish(lab.status()).test_loss, lab.diagnosis()), (Some(lowest), None));
}

#[test]
fn the_yardstick_of_a_regression_is_in_the_units_of_its_loss() {
    use unspiral_core::data::table::{Column, Table};
    let column = |factor: f64| Column::numbers("x", (0..50).map(|row| factor * f64::from(row % 2)).collect());
    let table = Table {
        name: String::new(),
        columns: vec![column(1.0)],
        label: column(2000.0),
        picture: None,
        origin: Default::default(),
    };
    let data = data_of(table, json!({ "testShare": 0 }));
    assert_close([data.constant_loss, data.neighbour_accuracy()], [1e6, 1.0], 1e-6);
}
