use crate::support::*;
use serde_json::json;
use unspiral_core::comparison::statistics::{fisher, mann_whitney, quantile, wilson};
use unspiral_core::comparison::variable::Variable;
use unspiral_core::comparison::{Design, Plan, Study, Trial, architecture};
use unspiral_core::support::work::finish;

/// The expected values are SciPy's: `fisher_exact`, `binomtest` and `mannwhitneyu`.
#[test]
fn the_statistics_match_scipy() {
    let p_values = [([20, 20], [7, 20]), ([16, 16], [14, 16]), ([3, 10], [5, 7]), ([0, 5], [0, 5])]
        .map(|(a, b)| fisher(a, b));
    assert_close(p_values, [1.288_432_879e-5, 0.483_870_967_7, 0.153_434_800_5, 1.0], 1e-9);
    let intervals = [wilson(20, 20), wilson(4, 16), wilson(0, 5)].concat();
    assert_close(
        intervals,
        [0.838_874_841_9, 1.0, 0.101_820_674_9, 0.494_983_165_4, 0.0, 0.434_482_464_8],
        1e-9,
    );
    let cycle = |length| (0..30).map(|index| f64::from(index % length)).collect::<Vec<_>>();
    // The first was found by trying all 1,716 ways to split the ranks.
    let p_values = [
        mann_whitney(&[1.0, 2.0, 2.0, 3.0, 5.0, 8.0, 8.0], &[2.0, 4.0, 8.0, 9.0, 9.0, 10.0]),
        mann_whitney(&[1.0; 3], &[2.0; 3]),
        mann_whitney(&[1.0, 4.0, 9.0], &[2.0, 3.0, 5.0, 6.0, 10.0, 11.0, 12.0, 13.0]),
        mann_whitney(&cycle(7), &cycle(9)),
    ];
    assert_close(p_values, [156.0 / 1716.0, 0.1, 0.278_787_878_8, 0.224_615_150_9], 1e-9);
    assert_eq!((mann_whitney(&[1.0; 3], &[1.0; 4]), quantile(&[1.0, 2.0, 4.0, 8.0], 0.75)), (1.0, 5.0));
}

#[test]
fn a_trial_gives_the_labs_own_figures_also_when_it_diverges() {
    for (changes, diverged) in [
        (json!({ "seed": 3, "batch": 50 }), false),
        (json!({ "activation": "linear", "optimizer": "sgd", "rate": 50 }), true),
    ] {
        let lab = lab_at(changes, 600);
        let result = Trial { settings: lab.settings(), epochs: 600, goal: 0.9 }.run(lab.run().data.clone());
        let status = finish(lab.status());
        assert_eq!(
            (result.epoch, result.test_loss, result.test_accuracy),
            (status.epoch, status.test_loss, status.test_accuracy)
        );
        assert_eq!((result.diverged, result.solved_at.is_none()), (diverged, diverged));
    }
}

#[test]
fn architectures_are_read_and_matched_to_a_budget() {
    for text in ["10, 10", " [10-10] ", "10 10,"] {
        assert_eq!(architecture::parse(text), Ok(vec![10, 10]));
    }
    assert!(architecture::parse("2x10").is_err() && architecture::parse("1.5").is_err());
    let data = lab_at(json!({}), 0).run().data.clone();
    assert_eq!(architecture::matched(200, &data), [vec![50], vec![12; 2], vec![9; 3], vec![7; 4]]);
    assert_eq!(architecture::parameters(&[2, 10, 10, 1]), 151);
}

#[test]
fn a_bad_plan_is_refused_by_name() {
    for plan in [
        json!({ "seeds": [] }),
        json!({ "seeds": [1, 1] }),
        json!({ "architectures": [[300]] }),
        json!({ "epochs": -1 }),
    ] {
        let key = plan.as_object().unwrap().keys().next().unwrap();
        assert!(Plan::new(Design::Seeds, &plan).unwrap_err().0.contains(key));
    }
}

#[test]
fn any_setting_can_be_swept_and_each_run_is_the_labs_own() {
    let base = lab_at(json!({ "points": 60, "layers": [3, 3], "batch": 16 }), 0);
    for variable in Variable::all() {
        let plan = json!({ "key": variable.key, "seeds": [5], "epochs": 4 });
        let mut plan = Plan::new(Design::Sweep, &plan).unwrap();
        plan.values.truncate(if variable.key == "width" { 8 } else { 3 });
        let study = Study::new(Design::Sweep, plan, base.settings(), base.run().data.clone()).unwrap();
        let (run, value) = (study.plan.runs() - 1, study.plan.values.last().unwrap());
        let mut changes = json!({ "points": 60, "layers": [3, 3], "batch": 16, "seed": 5 });
        match variable.key {
            "width" => changes["layers"] = json!([256, 256]),
            key => changes[key] = value.clone(),
        }
        let trial = study.trial(run);
        let data = unspiral_core::comparison::data_for(&trial.settings, &study.settings, &study.data);
        let (result, lab) = (trial.run(data), lab_at(changes, trial.epochs));
        assert_eq!(result.test_loss, finish(lab.status()).test_loss, "{}", variable.key);
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    let read = |key, text| Variable::named(key).and_then(|variable| variable.read(text));
    assert_eq!(read("optimizer", " MOMENTUM "), Ok(json!("momentum")));
    assert_eq!(read("layers", "10, 10"), Ok(json!([10, 10])));
    assert_eq!(read("rate", "1e-3"), Ok(json!(0.001)));
    assert!(read("width", "257").unwrap_err().0.contains("256"));
    assert!(read("speed", "1").unwrap_err().0.contains("key must be one of width, dataset"));
}
