//! Random actions, reloads, Back and two tabs: all that the user has made stays reachable, unless they deleted it.

use crate::browser::Browser;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
enum Step {
    Paint,
    Table,
    SlowTable,
    EditWeight,
    Study,
    Act(Value),
    Undo,
    Link(&'static str),
    OpenRecent(prop::sample::Index),
    Delete(prop::sample::Index),
    Travel(isize),
    Reload,
    FillStorage,
    SwitchTab,
    NewTab,
    Duplicate,
}

fn step() -> impl Strategy<Value = Step> {
    let set =
        |key, value: Value| json!({ "lab": { "set": { "key": key, "value": value, "continued": false } } });
    let actions = vec![
        set("dataset", "moons".into()),
        set("dataset", "spiral".into()),
        set("dataset", "table".into()),
        set("layers", json!([8, 3])),
        set("rate", 0.02.into()),
        set("points", 50.into()),
        json!({ "lab": "reset" }),
        json!({ "lab": "redo" }),
        json!({ "lab": { "goTo": 5 } }),
        json!({ "lab": { "goTo": 30 } }),
        json!({ "brush": "clear" }),
        json!({ "compare": { "open": 1 } }),
        json!({ "compare": { "show": false } }),
        json!({ "go": "afresh" }),
        json!({ "go": "nextStep" }),
        json!({ "go": "leaveLesson" }),
    ];
    let links =
        &["dataset=circles&epoch=3", "lesson=xor-by-hand/1", "lesson=depth-and-width/3", "layers=999"][..];
    prop_oneof![
        3 => Just(Step::Paint),
        2 => Just(Step::Table),
        1 => Just(Step::SlowTable),
        3 => Just(Step::EditWeight),
        2 => Just(Step::Study),
        10 => prop::sample::select(actions).prop_map(Step::Act),
        3 => Just(Step::Undo),
        2 => prop::sample::select(links).prop_map(Step::Link),
        2 => any::<prop::sample::Index>().prop_map(Step::OpenRecent),
        1 => any::<prop::sample::Index>().prop_map(Step::Delete),
        2 => Just(Step::Travel(-1)),
        1 => Just(Step::Travel(1)),
        2 => Just(Step::Reload),
        1 => Just(Step::FillStorage),
        2 => Just(Step::SwitchTab),
        1 => Just(Step::NewTab),
        1 => Just(Step::Duplicate),
    ]
}

/// Each table, painted point, typed weight and finished study in a project file, read without the app's own code.
fn own_work(project: &Value) -> BTreeSet<String> {
    let (run, items) = (&project["run"], |list: &Value| list.as_array().cloned().unwrap_or_default());
    let table = project["table"]["about"]["name"].as_str().map(|name| format!("table {name}"));
    let dabs = items(&run["paint"]).into_iter().map(|dab| format!("dab {dab}"));
    let edits = items(&run["events"])
        .into_iter()
        .map(|event| format!("edit {event}"))
        .filter(|edit| edit.contains(",weight,"));
    let finished = items(&run["comparison"]["studies"])
        .into_iter()
        .filter(|study| !items(&study["results"]).contains(&Value::Null));
    table
        .into_iter()
        .chain(dabs)
        .chain(edits)
        .chain(finished.map(|study| format!("study {}", study["plan"])))
        .collect()
}

/// A tab of its own looks at a work, as the user could.
fn contents(browser: &Browser, id: &str) -> BTreeSet<String> {
    let mut tab = browser.open("embed=input");
    let found = own_work(&tab.open_work(id).wait(20.0).project());
    assert!(!tab.message().contains("could not"), "{}", tab.message());
    found
}

/// Undo takes back the user's last stroke or edit, and so deletes it. It must not take a whole piece of work.
fn taken_back(before: &BTreeSet<String>, after: &BTreeSet<String>) -> Vec<String> {
    let of_kind = |all: &BTreeSet<String>, kind| {
        all.iter().filter(|item| item.starts_with(kind)).cloned().collect::<BTreeSet<_>>()
    };
    let kinds = ["dab", "edit"].map(|kind| (of_kind(before, kind), of_kind(after, kind)));
    kinds
        .iter()
        .filter(|(before, after)| !after.is_empty() && after.is_subset(before))
        .flat_map(|(before, after)| before - after)
        .collect()
}

fn walk(steps: Vec<(Step, usize)>) {
    let browser = Browser::default();
    let (mut tab, mut other) = (browser.open("points=40"), browser.open(""));
    let (mut made, mut deleted) = (BTreeSet::new(), BTreeSet::new());
    // Whether a reload may rightly show something else: a work was deleted, or a save had failed.
    let mut is_disturbed = false;
    for (number, (step, turns)) in steps.into_iter().enumerate() {
        let before = own_work(&tab.project());
        let listed = browser.store.borrow().listed();
        match step {
            Step::Paint => _ = tab.paint(number as f64 / 50.0),
            Step::Table => _ = tab.open_table(&format!("t{number}")),
            Step::SlowTable => _ = tab.drop_table(&format!("t{number}")).act(json!({ "file": "useTable" })),
            // Each has a weight of its own, so that none is typed over.
            Step::EditWeight => {
                let weight =
                    json!({ "kind": "weight", "level": 2, "unit": number / 8 % 8, "input": number % 8 });
                tab.enter(json!({ "weight": weight }), &format!("0.{number}1"));
            }
            Step::Study => _ = tab.run_seeds(number + 1),
            Step::Act(action) => _ = tab.act(action),
            Step::Undo => {
                deleted.extend(taken_back(&before, &own_work(&tab.act(json!({ "lab": "undo" })).project())))
            }
            Step::Link(hash) => _ = tab.visit(hash),
            Step::OpenRecent(_) | Step::Delete(_) if listed.is_empty() => {}
            Step::OpenRecent(index) => _ = tab.open_work(&index.get(&listed).id),
            Step::Delete(index) => {
                tab.rest();
                deleted.extend(contents(&browser, &index.get(&listed).id));
                if browser.store.borrow().is_full {
                    // The entry that the user sees may hold more than the store has of it.
                    deleted.extend(own_work(&tab.open_work(&index.get(&listed).id).rest().project()));
                }
                tab.delete_work(&index.get(&listed).id).act(json!({ "dialog": "close" }));
                is_disturbed = true;
            }
            Step::Travel(steps) => _ = tab.travel(steps),
            Step::Reload => {
                browser.store.borrow_mut().is_full = false;
                let (shown, is_own) = (
                    tab.wait(20.0).project(),
                    tab.controls()["lesson"].is_null() && tab.message().is_empty(),
                );
                made.extend(own_work(&shown));
                let again = tab.reload().project();
                if is_own && !is_disturbed {
                    assert_eq!(
                        (own_work(&again), &again["run"]["settings"]),
                        (own_work(&shown), &shown["run"]["settings"])
                    );
                }
            }
            Step::FillStorage => (browser.store.borrow_mut().is_full, is_disturbed) = (true, true),
            Step::SwitchTab => std::mem::swap(&mut tab, &mut other),
            Step::NewTab | Step::Duplicate => {
                browser.store.borrow_mut().is_full = false;
                made.extend(own_work(&other.wait(20.0).project()));
                other.reload();
                tab.rest();
                other = if matches!(step, Step::NewTab) { browser.open("") } else { tab.duplicate() };
            }
        }
        for _ in 0..turns {
            tab.turn(0.0);
        }
        made.extend(own_work(&tab.project()));
    }
    browser.store.borrow_mut().is_full = false;
    for tab in [&mut tab, &mut other] {
        made.extend(own_work(&tab.wait(20.0).project()));
        tab.reload();
    }
    let listed = browser.store.borrow().listed();
    let reachable: BTreeSet<String> = listed.iter().flat_map(|work| contents(&browser, &work.id)).collect();
    let lost: Vec<_> =
        made.iter().filter(|item| !reachable.contains(*item) && !deleted.contains(*item)).collect();
    assert!(lost.is_empty(), "lost: {lost:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// After each step, none, a few or many of the things that are waiting get their turn.
    #[test]
    fn no_own_work_becomes_unreachable(steps in prop::collection::vec((step(), prop::sample::select(&[0, 0, 2, 40][..])), 1..45)) {
        walk(steps);
    }
}
