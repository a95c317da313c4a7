//! A lesson is written, done and marked, and neither a draft nor a student's work is ever lost.

use crate::browser::{Browser, Tab};
use serde_json::{Value, json};

fn edit(tab: &mut Tab, action: Value) -> &mut Tab {
    tab.act(json!({ "lesson": { "edit": action } }))
}

fn answer<'a>(tab: &'a mut Tab, text: &str) -> &'a mut Tab {
    tab.act(json!({ "lesson": { "answer": text } })).rest()
}

#[test]
fn a_draft_survives_a_reload_and_its_table_goes_along() {
    let mut tab = Browser::default().open("epoch=0");
    tab.open_table("pets").act(json!({ "lesson": { "write": false } }));
    edit(edit(&mut tab, "addStep".into()), json!({ "text": "First" })).set("dataset", "moons");
    edit(edit(&mut tab, "addStep".into()), json!({ "text": "Second" }));
    edit(edit(&mut tab, json!({ "move": { "down": false } })), "delete".into())
        .act(json!({ "notice": "accept" }));
    assert_eq!(tab.rest().reload().controls()["editor"]["steps"], json!(["Second", "First"]));
    assert_eq!(edit(&mut tab, json!({ "choose": 1 })).rest().controls()["data"]["name"], "pets");
    assert!(
        tab.act(json!({ "dialog": "handOut" })).told("dialog")["value"]["problem"]
            .as_str()
            .unwrap()
            .contains("table")
    );

    let file: Vec<u8> =
        serde_json::from_value(tab.act(json!({ "lesson": "saveFile" })).told("save")["bytes"].clone())
            .unwrap();
    let mut student = Browser::default().open("");
    student.drop_files(&[("lesson.json", &file)]).rest().act(json!({ "go": "nextStep" })).rest().reload();
    assert_eq!(
        (&student.controls()["data"]["name"], &student.controls()["lesson"]["place"]),
        (&json!("pets"), &json!("Step 2 of 2"))
    );
}

#[test]
fn nothing_gets_past_a_lock() {
    let mut tab = Browser::default().open("lesson=challenge-fast");
    let before = tab.project();
    let attempts: [fn(&mut Tab) -> &mut Tab; 5] = [
        |tab| tab.set("dataset", "blobs"),
        |tab| tab.act(json!({ "lab": { "width": { "layer": 0, "width": 9, "continued": true } } })),
        |tab| tab.act(json!({ "lab": { "loadFolding": { "wide": true } } })),
        |tab| tab.paint(0.5).act(json!({ "brush": { "on": false } })),
        |tab| tab.drop_table("pets"),
    ];
    for (index, attempt) in attempts.into_iter().enumerate() {
        attempt(&mut tab).rest();
        assert!(tab.message().starts_with("This step"), "{index}: {}", tab.message());
        assert_eq!(tab.project()["run"]["state"]["weights"], before["run"]["state"]["weights"], "{index}");
        assert_eq!(tab.controls()["canRedo"], false);
    }
    assert_eq!(tab.set("batch", 16).set("optimizer", "adam").rest().told("transport")["goal"]["isMet"], true);
    assert_eq!(tab.reload().told("transport")["goal"]["isMet"], true);
    assert_eq!(tab.controls()["preferences"]["done"], json!(["challenge-fast"]));
}

#[test]
fn two_tabs_on_one_lesson_do_not_save_over_each_other() {
    let browser = Browser::default();
    let mut first = browser.open("lesson=challenge-xor");
    answer(&mut first, "one");
    let mut second = browser.open("lesson=challenge-xor");
    assert_eq!(second.controls()["lesson"]["answer"], "one");
    answer(&mut second, "two");
    answer(&mut first, "one more");
    assert_eq!(second.reload().controls()["lesson"]["answer"], "two");
    assert_eq!(first.reload().controls()["lesson"]["answer"], "one more");
    assert!(browser.open("").controls()["lesson"].is_null());
}

#[test]
fn the_lab_follows_the_chosen_step_through_a_delete() {
    let mut tab = Browser::default().open("");
    edit(tab.act(json!({ "lesson": { "write": false } })), "addStep".into()).set("dataset", "moons").rest();
    edit(edit(&mut tab, "addStep".into()), "delete".into()).rest();
    assert_eq!(tab.call("settings", Value::Null)["dataset"], "spiral");
    assert_eq!(
        tab.act(json!({ "notice": "accept" })).rest().call("settings", Value::Null)["dataset"],
        "moons"
    );
}
