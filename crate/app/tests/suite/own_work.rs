//! The user's own work is never overwritten, and comes back as it was.

use crate::browser::{Browser, Tab};
use serde_json::{Value, json};
use unspiral_app::wire::Bytes;
use unspiral_app::{HostAction, Work};

fn titles(browser: &Browser) -> Vec<String> {
    browser.store.borrow().listed().into_iter().map(|work| work.title).collect()
}

fn id_of(browser: &Browser, title: &str) -> String {
    let found = browser.store.borrow().listed().into_iter().find(|work| work.title.contains(title));
    found.unwrap_or_else(|| panic!("no {title} in {:?}", titles(browser))).id
}

fn name(tab: &Tab) -> &Value {
    &tab.controls()["data"]["name"]
}

fn results(tab: &mut Tab) -> Value {
    tab.project()["run"]["comparison"]["studies"][0]["results"].clone()
}

#[test]
fn a_painting_outlasts_another_dataset_even_in_a_hurry() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.paint(0.5).set("dataset", "moons").reload();
    assert_eq!(name(&tab), "Moons");
    assert_eq!(name(tab.open_work(&id_of(&browser, "painted")).rest()), "Spiral, painted");
}

#[test]
fn a_table_outlasts_the_next_one_with_its_run() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.open_table("first").go_to(70).open_table("second").reload();
    assert_eq!(name(&tab), "second");
    tab.open_work(&id_of(&browser, "first")).rest();
    assert_eq!((name(&tab), tab.epoch()), (&json!("first"), 70));
}

#[test]
fn edited_weights_outlast_a_retrain_and_undo_returns_to_their_entry() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.enter(json!({ "weight": { "kind": "weight", "level": 1, "unit": 0, "input": 0 } }), "7");
    tab.set("layers", json!([5])).rest().act(json!({ "lab": "undo" })).rest();
    assert_eq!(
        titles(&browser),
        ["Spiral, 2-8-8-1, epoch 3,000, edited weights", "Spiral, 2-5-1, epoch 3,000"]
    );
}

#[test]
fn undo_after_back_leaves_the_tables_entry_alone() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.set("dataset", "moons").rest().visit("dataset=rings").open_table("mine");
    tab.open_work(&id_of(&browser, "Moons")).rest().travel(-1).rest().act(json!({ "lab": "undo" })).rest();
    assert_eq!(name(&tab), "Moons");
    assert_eq!(name(tab.open_work(&id_of(&browser, "mine")).rest()), "mine");
}

#[test]
fn a_second_tab_reloads_as_what_it_showed_and_adds_no_entry() {
    let browser = Browser::default();
    let mut first = browser.open("");
    first.set("dataset", "moons").rest();
    let mut second = browser.open("");
    assert_eq!(titles(&browser).len(), 1);
    first.set("dataset", "rings").rest().open_table("mine");
    assert_eq!(name(second.reload()), "Moons");
}

#[test]
fn a_study_outlasts_a_reload_a_lesson_and_the_next_study() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    let first = results(tab.run_seeds(20).rest());
    assert_eq!(first.as_array().unwrap().iter().filter(|run| run["epoch"] == 20).count(), 6);
    assert_eq!(results(tab.reload()), first);

    tab.visit("lesson=depth-and-width/4").rest();
    let compare = &tab.controls()["compare"];
    assert_eq!(
        (&compare["tab"], &compare["hasStudy"], &compare["options"]["seeds"]),
        (&json!("seeds"), &json!(false), &json!(20))
    );
    assert_eq!(results(tab.act(json!({ "go": "leaveLesson" })).rest()), first);

    let id = id_of(&browser, "study");
    assert_ne!(results(tab.run_seeds(30).rest()), first);
    assert_eq!(results(tab.open_work(&id).rest()), first);
}

#[test]
fn leave_returns_to_a_link_after_a_reload_in_a_lesson() {
    let mut tab = Browser::default().open("dataset=rings&epoch=12");
    tab.act(json!({ "dialog": "lessons" })).rest().act(json!({ "go": { "lesson": 0 } })).rest().reload();
    assert!(tab.controls()["lesson"].is_object());
    tab.act(json!({ "go": "leaveLesson" })).rest();
    assert_eq!((name(&tab), tab.epoch()), (&json!("Rings"), 12));
}

#[test]
fn a_failed_save_is_tried_again_and_its_warning_ends() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.set("dataset", "moons").rest().visit("dataset=rings");
    browser.store.borrow_mut().is_full = true;
    assert!(tab.open_table("mine").message().contains("is full"));
    tab.delete_work(&id_of(&browser, "Moons")).rest();
    assert_eq!((tab.message(), titles(&browser).len()), ("", 1));

    browser.store.borrow_mut().is_full = true;
    tab.go_to(9);
    browser.store.borrow_mut().is_full = false;
    assert_eq!(tab.wait(3000.0).message(), "");
    assert_eq!(titles(&browser), ["mine, 2-8-8-1, epoch 9"]);
}

#[test]
fn storage_that_does_not_answer_holds_nothing_up() {
    let browser = Browser::default();
    browser.store.borrow_mut().is_silent = true;
    let mut tab = browser.open("");
    assert_eq!(tab.controls()["isShown"], true);
    assert!(tab.open_table("mine").message().contains("is blocked"));
    assert_eq!(name(&tab), "mine");
}

#[test]
fn a_table_is_stored_once_and_goes_with_its_last_entry() {
    let browser = Browser::default();
    browser.open("").open_table("mine");
    for epoch in 1..6 {
        browser.open("").go_to(epoch);
    }
    browser.open("dataset=moons").open_table("mine");
    let listed = browser.store.borrow().listed();
    assert_eq!((listed.len(), browser.store.borrow().tables.len()), (7, 1));
    assert!(listed.iter().all(|work| work.thumbnail.0.len() == 64 * 64 * 4));
    let mut tab = browser.open("");
    listed.iter().for_each(|work| _ = tab.delete_work(&work.id));
    assert_eq!((browser.store.borrow().works.len(), browser.store.borrow().tables.len()), (0, 0));
}

#[test]
fn delete_can_be_undone() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.open_table("mine").go_to(4);
    let id = id_of(&browser, "mine");
    assert_eq!(tab.delete_work(&id).rest().told("dialog")["value"]["entries"][0]["isDeleted"], true);
    assert!(titles(&browser).is_empty());
    tab.act(json!({ "dialog": { "inRecent": { "restore": id } } })).rest().reload();
    assert_eq!((name(&tab), tab.epoch()), (&json!("mine"), 4));
}

#[test]
fn persistent_storage_is_asked_for_when_own_work_is_first_saved() {
    let mut tab = Browser::default().open("");
    assert!(!tab.go_to(3).has_heard("persist"));
    assert!(tab.paint(0.2).rest().has_heard("persist"));
}

#[test]
fn the_epoch_reached_is_saved_with_the_run_beyond_it() {
    let mut tab = Browser::default().open("epoch=1000000000");
    tab.act(json!({ "look": { "set": { "grid": true } } })).reload();
    assert!(tab.told("transport")["seeking"].is_null() && (1..1_000_000).contains(&tab.epoch()));

    let mut tab = Browser::default().open("");
    tab.go_to(4000).go_to(100).reload();
    assert_eq!((tab.epoch(), &tab.told("transport")["end"]), (100, &json!(4000)));
}

#[test]
fn save_project_says_that_it_holds_a_table_which_is_not_shown() {
    let mut tab = Browser::default().open("");
    tab.open_table("mine").set("dataset", "moons").act(json!({ "file": { "export": "project" } })).rest();
    assert!(tab.message().contains("also holds your table \"mine\""));
    tab.act(json!({ "notice": "accept" })).rest();
    let holds_it = |(_, file): &(String, Vec<u8>)| String::from_utf8_lossy(file).contains("size of mine");
    assert_eq!(tab.downloads.iter().map(holds_it).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_theme_presenter_mode_and_speed_are_remembered() {
    let browser = Browser::default();
    let wishes = json!({ "theme": "dark", "presenter": true, "speed": "10", "explain": false, "shortcuts": true, "done": [] });
    browser.open("").act(json!({ "look": { "prefer": wishes } }));
    let mut tab = browser.open("");
    assert_eq!((&tab.controls()["preferences"], &tab.controls()["view"]["theme"]), (&wishes, &json!("dark")));
    assert!((8..=12).contains(&tab.act(json!({ "lab": "trainOrPause" })).wait(1000.0).epoch()));
}

#[test]
fn what_version_one_saved_still_opens_and_is_never_written_to() {
    let file = include_str!("../../../../tests/fixtures/version-1.unspiral");
    let (opening, ending) = file.split_at(file.find("\"table\":{").unwrap() + 8);
    let (browser, work) =
        (Browser::default(), Work { id: "1-2".into(), has_own_data: true, ..Work::default() });
    browser.store.borrow_mut().works.insert("1-2".into(), (work, Bytes(opening.into())));
    browser.store.borrow_mut().tables.insert("1-2".into(), Bytes(ending.into()));
    let mut tab = browser.open("");
    assert_eq!((&tab.controls()["settings"]["dataset"], tab.epoch()), (&json!("table"), 25));
    tab.go_to(30).tell(HostAction::Leave);
    assert_eq!(
        (titles(&browser).len(), &browser.store.borrow().works["1-2"].1.0[..]),
        (2, opening.as_bytes())
    );
}
