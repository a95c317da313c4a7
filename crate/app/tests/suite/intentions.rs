//! An action does what the user meant, once.

use crate::browser::{Browser, Tab, table};
use serde_json::{Value, json};

fn lab() -> Tab {
    Browser::default().open("")
}

fn weight(unit: usize) -> Value {
    json!({ "kind": "weight", "level": 1, "unit": unit, "input": 0 })
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let mut tab = lab();
    for (text, value) in [
        ("−30", -30.0),
        (" – 2.5 ", -2.5),
        ("0,5", 0.5),
        ("1e2", 100.0),
        ("+1,000.5", 1000.5),
        ("1 000", 1000.0),
    ] {
        tab.enter(json!({ "weight": weight(0) }), text);
        assert_eq!(tab.call("model", Value::Null)["layers"][0]["weights"][0][0], value, "{text}");
    }
    assert!(tab.enter(json!({ "weight": weight(0) }), "1,250").message().contains("two ways"));
    assert_eq!(tab.enter(json!({ "setting": "stopAt" }), "1,250").controls()["settings"]["stopAt"], 1250);
}

#[test]
fn a_refusal_uses_the_controls_own_label_and_units() {
    let mut tab = lab();
    for (field, text, message) in [
        (json!({ "width": 0 }), "999", "Units in layer 1 must be a whole number from 1 to 256, not 999."),
        (
            json!({ "setting": "stopAt" }),
            "",
            "Stop at is empty. It takes a whole number from 0 to 1,000,000,000.",
        ),
        (
            json!({ "setting": "dataSeed" }),
            "x",
            "Data seed must be a whole number from 0 to 4,294,967,295, not \"x\".",
        ),
        (json!("goal"), "120", "Goal, % must be a number from 0 to 100, not 120."),
        (json!("goal"), "", "Goal, % is empty. It takes a number from 0 to 100."),
        (json!("seeds"), "2.5", "Seeds must be a whole number from 1 to 500, not 2.5."),
        (json!({ "axisUnit": 1 }), "9", "The y unit must be a whole number from 1 to 8, not 9."),
        (
            json!({ "value": 0 }),
            "300",
            "Hidden layers takes up to 8 widths, each from 1 to 256, not \"300\".",
        ),
    ] {
        assert_eq!(tab.enter(field, text).message(), message);
    }
}

#[test]
fn a_message_ends_with_its_cause_but_not_before_it_can_be_read() {
    let mut tab = lab();
    assert_eq!(tab.enter(json!({ "width": 0 }), "999").enter(json!({ "width": 0 }), "9").message(), "");
    assert_ne!(tab.enter(json!({ "width": 0 }), "999").set("dataset", "moons").rest().message(), "");
    assert_eq!(tab.wait(3000.0).message(), "");
    assert_ne!(tab.visit("layers=999").wait(20_000.0).message(), "");
    assert_eq!(tab.visit("layers=9").message(), "");
}

#[test]
fn a_slow_table_or_project_gives_way_to_whatever_comes_later() {
    let project = lab().set("dataset", "rings").project().to_string();
    for (name, file) in [("loadTable", table("slow")), ("open", project)] {
        let later: [(fn(&mut Tab), _); 4] = [
            (|tab| _ = tab.call("configure", json!({ "dataset": "moons" })), "Moons"),
            (|tab| _ = tab.set("dataset", "blobs"), "Blobs"),
            (|tab| _ = tab.visit("dataset=circles"), "Circles"),
            (
                |tab| {
                    _ = tab.begin(
                        "loadTable",
                        json!([{ "name": "later", "size": table("later").len() }]),
                        Value::Null,
                        table("later").as_bytes(),
                    )
                },
                "later",
            ),
        ];
        for (action, shown) in later {
            let mut tab = lab();
            let call = tab.begin(
                name,
                json!([{ "name": "slow", "size": file.len() }]),
                Value::Null,
                file.as_bytes(),
            );
            action(&mut tab);
            tab.finish(call);
            assert_eq!(tab.rest().controls()["data"]["name"], shown, "{name}");
        }
    }
}

#[test]
fn cancel_is_obeyed_even_if_the_result_is_on_its_way() {
    let mut tab = lab();
    tab.drop_table("mine").rest().act(json!({ "file": "useTable" })).act(json!({ "dialog": "close" })).rest();
    assert_eq!(tab.controls()["data"]["name"], "Spiral");
    let task =
        tab.act(json!({ "file": { "export": "onnx" } })).told("notices")["progress"][0]["task"].clone();
    assert!(tab.act(json!({ "notice": { "cancel": task } })).rest().downloads.is_empty());
}

#[test]
fn a_double_click_exports_once_and_a_second_export_is_not_dropped() {
    let mut tab = lab();
    let png = json!({ "file": { "export": "png" } });
    tab.act(png.clone()).act(png.clone()).act(json!({ "lab": { "goTo": 7 } })).act(png).rest();
    let epochs: Vec<_> = tab.downloads.iter().map(|(_, file)| String::from_utf8_lossy(&file[..23])).collect();
    assert_eq!(epochs, ["Input space at epoch 3,", "Input space at epoch 7:"]);
}

#[test]
fn leaving_ends_the_morph() {
    let leave: [fn(&mut Tab) -> &mut Tab; 4] = [
        |tab| tab.act(json!({ "go": "nextStep" })),
        |tab| tab.act(json!({ "go": "leaveLesson" })),
        |tab| tab.visit("dataset=moons"),
        |tab| tab.act(json!({ "compare": { "show": true } })),
    ];
    for leave in leave {
        let mut tab = Browser::default().open("lesson=untwist/1");
        let position = |tab: &mut Tab| tab.controls()["hidden"]["position"].as_f64().unwrap();
        assert!((0.5..1.0).contains(&position(tab.act(json!({ "look": "playOrStopMorph" })).wait(1200.0))));
        assert_eq!(position(leave(&mut tab).rest()), position(tab.wait(700.0)));
    }
}

#[test]
fn the_race_is_as_it_was_after_one_of_its_networks_has_been_opened() {
    let mut tab = lab();
    tab.act(json!({ "compare": { "show": true } })).act(json!({ "compare": { "raceTo": 40 } })).rest();
    tab.act(json!({ "compare": { "open": 1 } })).rest();
    assert_eq!((&tab.controls()["settings"]["layers"], tab.epoch()), (&json!([10, 10]), 40));
    assert_eq!(tab.act(json!({ "compare": { "show": true } })).rest().told("transport")["raceEpoch"], 40);
    assert_eq!(tab.set("seed", 5).rest().told("transport")["raceEpoch"], 0);
}

#[test]
fn a_study_waits_during_a_lesson_and_then_goes_on() {
    let mut tab = lab();
    tab.act(json!({ "dialog": "lessons" })).rest().run_seeds(10).act(json!({ "go": { "lesson": 0 } })).rest();
    assert_eq!(tab.told("notices")["progress"], json!([]));
    let project = tab.act(json!({ "go": "leaveLesson" })).rest().project();
    assert!(project["run"]["comparison"]["studies"][0]["results"][5].is_object());
}

#[test]
fn the_brush_and_its_class_stay_with_their_data() {
    let mut tab = lab();
    assert_eq!(tab.set("dataset", "empty").controls()["data"]["brushOn"], true);
    assert_eq!(tab.set("dataset", "blobs").controls()["data"]["brushOn"], false);
    tab.set("classes", 8)
        .act(json!({ "brush": { "set": { "class": 7 } } }))
        .set("classes", 2)
        .paint(0.5)
        .rest();
    assert_eq!(tab.call("data", Value::Null)["classes"], json!(["0", "1"]));

    // A stroke that reaches the lab in many parts still starts only one new class.
    tab.act(json!({ "brush": { "set": { "class": 9 } } }))
        .act(json!({ "pointer": { "down": { "panel": "input", "at": [100, 99], "touch": false } } }));
    for x in [130, 160, 190] {
        tab.act(json!({ "pointer": { "move": { "panel": "input", "at": [x, 99] } } })).rest();
    }
    assert_eq!(tab.call("data", Value::Null)["classes"], json!(["0", "1", "2"]));
}

#[test]
fn a_link_holds_the_chosen_point_and_weight_and_the_comparison() {
    let shown = |tab: &mut Tab| {
        let run = tab.rest().project()["run"].clone();
        (run["view"].clone(), run["settings"].clone(), run["comparison"].clone())
    };
    let through_link =
        |tab: &mut Tab| Browser::default().open(tab.call("link", Value::Null).as_str().unwrap());
    let mut tab = lab();
    tab.act(json!({ "look": { "choose": { "kind": "point", "index": 16 } } }))
        .act(json!({ "look": { "choose": weight(3) } }));
    tab.enter(json!({ "value": 1 }), "none")
        .act(json!({ "compare": { "show": true } }))
        .act(json!({ "compare": { "raceTo": 33 } }));
    assert_eq!(shown(&mut tab).0, json!({ "point": 17, "weight": [1, 4, 1] }));
    assert_eq!(shown(&mut through_link(&mut tab)), shown(&mut tab));

    // The study was of other settings and another painting than the lab has now.
    tab.paint(0.3).run_seeds(15).rest().set("dataset", "moons").set("activation", "tanh");
    assert!(shown(&mut tab).2["studies"][0]["results"][5].is_object());
    assert_eq!(shown(&mut through_link(&mut tab)), shown(&mut tab));
}

#[test]
fn a_lab_at_rest_asks_for_no_more_turns() {
    let mut tab = lab();
    tab.open_table("mine").go_to(50).run_seeds(5).wait(5000.0);
    assert!(tab.is_asleep());
    assert!(!tab.act(json!({ "lab": "step" })).is_asleep());
}

#[test]
fn a_refusal_ends_once_the_user_has_moved_on() {
    let mut tab = lab();
    assert!(tab.enter(json!({ "setting": "stopAt" }), "x").wait(9000.0).message().starts_with("Stop at"));
    assert_eq!(tab.act(json!({ "compare": { "show": true } })).rest().message(), "");
}
