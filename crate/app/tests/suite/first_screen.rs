//! Open, drag, watch it learn.

use crate::browser::{Browser, Tab};
use serde_json::{Value, json};

fn train(tab: &mut Tab, milliseconds: f64) -> u64 {
    tab.act(json!({ "lab": "trainOrPause" })).wait(milliseconds).epoch()
}

#[test]
fn a_first_visit_opens_trained_and_saves_nothing() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    assert_eq!((tab.epoch(), tab.call("status", Value::Null)["testAccuracy"].as_f64()), (3000, Some(1.0)));
    assert!(tab.wait(5000.0).message().is_empty() && tab.reload().message().is_empty());
    assert_eq!(browser.open("dataset=spiral").epoch(), 0);
}

#[test]
fn at_the_end_train_plays_the_same_run_again_and_keep_training_goes_on() {
    let mut tab = Browser::default().open("");
    let model = tab.call("model", Value::Null);
    assert!((1..500).contains(&train(&mut tab, 1000.0)));
    assert_eq!((tab.wait(20_000.0).epoch(), tab.call("model", Value::Null)), (3000, model));
    let paused = tab
        .act(json!({ "lab": "keepTraining" }))
        .wait(300.0)
        .act(json!({ "lab": "trainOrPause" }))
        .rest()
        .epoch();
    assert!(paused > 3000 && train(&mut tab, 300.0) > paused);
}

#[test]
fn after_an_edit_at_the_end_train_goes_on_from_it() {
    let mut tab = Browser::default().open("");
    tab.enter(json!({ "weight": { "kind": "weight", "level": 1, "unit": 0, "input": 0 } }), "0").rest();
    assert!(train(&mut tab, 300.0) > 3000);
}

#[test]
fn a_clicker_goes_through_the_stages_of_the_run() {
    let mut tab = Browser::default().open("stopAt=500&epoch=500");
    let epochs = [false, false, false, false, true, true, true, true]
        .map(|forward| tab.act(json!({ "go": { "click": { "forward": forward } } })).rest().epoch());
    assert_eq!(epochs, [300, 100, 0, 0, 100, 300, 500, 500]);
}

#[test]
fn the_view_is_unrolled_only_where_the_classes_are_curves() {
    let mut tab = Browser::default().open("epoch=0");
    for (dataset, projection) in [("moons", "unrolled"), ("circles", "readout"), ("spiral", "unrolled")] {
        assert_eq!(tab.set("dataset", dataset).rest().call("view", Value::Null)["projection"], projection);
        assert_eq!(tab.controls()["hidden"]["projections"][0]["name"], projection);
    }
    assert_eq!(tab.set("classes", 3).rest().call("view", Value::Null)["projection"], "readout");
}

#[test]
fn a_long_retrain_is_drawn_in_its_first_frame() {
    let mut tab = Browser::default().open("epoch=40000");
    let before = tab.wait(5000.0).painted;
    tab.set("seed", 3).turn(f64::INFINITY);
    assert!(tab.painted > before && tab.epoch() < 40_000, "{}", tab.epoch());
}

#[test]
fn the_reason_why_an_address_was_refused_stays() {
    let mut tab = Browser::default().open("dataset=nonsense");
    tab.call("status", Value::Null);
    assert!(tab.wait(10_000.0).message().contains("nonsense"));
}
