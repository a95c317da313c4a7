//! A model and its table, dropped in any order.

use crate::browser::{Browser, Tab, table};
use serde_json::{Value, json};

const MODEL: (&str, &[u8]) = ("m.onnx", include_bytes!("../../../../tests/fixtures/models/sklearn-two.onnx"));

/// The features, and the label that the model was trained on.
fn data() -> String {
    let text = include_str!("../../../../tests/fixtures/models/table.csv");
    text.lines().map(|line| Vec::from_iter(line.split(',').take(5)).join(",") + "\n").collect()
}

fn use_table(tab: &mut Tab) -> &mut Tab {
    tab.rest().act(json!({ "file": "useTable" })).rest()
}

fn assert_shows_model(tab: &mut Tab) {
    assert!(tab.controls()["origin"].as_str().unwrap().contains("may have seen"));
    assert_eq!((tab.epoch(), &tab.told("notices")["model"]), (0, &Value::Null));
    let model = tab.call("model", Value::Null);
    assert_eq!(
        (model["shift"][2].as_f64(), &model["layers"][1]["activation"]),
        (Some(5.0), &json!("sigmoid"))
    );
}

#[test]
fn it_comes_before_with_or_after_its_table_and_survives_a_reload() {
    let data = data();
    let data = ("data.csv", data.as_bytes());
    for order in 0..3 {
        let mut tab = Browser::default().open("epoch=0");
        match order {
            0 => {
                tab.drop_files(&[MODEL]).rest();
                assert!(tab.told("notices")["model"].as_str().unwrap().contains("takes 4 inputs"));
                assert_eq!(tab.controls()["settings"]["layers"], json!([8, 8]));
                use_table(tab.drop_files(&[data]))
            }
            1 => use_table(tab.drop_files(&[data, MODEL])),
            _ => use_table(tab.drop_files(&[data])).drop_files(&[MODEL]).rest(),
        };
        assert_shows_model(&mut tab);
        assert_shows_model(tab.reload());
        assert_shows_model(use_table(tab.drop_files(&[data])));
    }
}

#[test]
fn it_is_never_saved_over_and_leaves_a_table_that_it_does_not_fit() {
    let (browser, data) = (Browser::default(), data());
    let mut tab = browser.open("epoch=0");
    use_table(tab.drop_files(&[MODEL, ("data.csv", data.as_bytes())])).set("seed", 3).rest();
    assert!(tab.message().contains("dropped the weights of your model"));
    assert!(browser.store.borrow().works.values().any(|(work, _)| work.title.contains("from m.onnx")));
    assert_shows_model(tab.act(json!({ "lab": "undo" })).rest());
    use_table(tab.drop_files(&[("other.csv", table("other").as_bytes())]));
    assert!(tab.message().contains("does not fit other.csv") && tab.controls()["origin"].is_null());
}
