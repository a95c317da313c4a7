//! Goals, locks, hand-ins and marks.

use proptest::prelude::*;
use serde_json::{Value, json};
use unspiral_document::lesson::hand_in::{Attempt, HandIn, links_in};
use unspiral_document::lesson::marking::{Mark, find_twins, mark};
use unspiral_document::lesson::{self, Lesson};
use unspiral_document::spreadsheet;
use unspiral_figure::prose::{self, Piece};

fn lesson_with(step: Value) -> unspiral_core::Result<Lesson> {
    lesson::read(json!([{ "id": "mine", "title": "", "steps": [step] }]).to_string().as_bytes())
        .map(|mut all| all.remove(0))
}

fn link(lesson: &Lesson, name: &str, run: &str) -> String {
    let steps = vec![Attempt { run: run.into(), answer: "=1+1".into() }];
    format!(
        "https://example.org/lab/#{}",
        HandIn { lesson: lesson.id.clone(), name: name.into(), steps }.write().unwrap()
    )
}

/// Of the step's own run with some keys changed.
fn marked(lesson: &Lesson, changes: &str) -> Mark {
    let run = format!("{}&{changes}", lesson.steps[0].link);
    mark(std::slice::from_ref(lesson), &link(lesson, "Ada", &run), 1).remove(0)
}

#[test]
fn each_challenge_can_be_solved_and_does_not_start_solved() {
    let all = lesson::read(include_bytes!("../../../../www/lessons.json")).unwrap();
    let challenges: Vec<_> = all.iter().filter(|lesson| lesson.has_tasks()).collect();
    let solutions = [
        "inputs=x1Squared,x2Squared",
        "events=0,weights,1,1,1,1,0,-1,2,-4,-1",
        "layers=5,4&activation=tanh&seed=1",
        "optimizer=adam&batch=16",
        "l2=0.01",
        "gain=5",
    ];
    assert_eq!(challenges.len(), solutions.len());
    for (lesson, solution) in challenges.into_iter().zip(solutions) {
        let (start, solved) = (marked(lesson, ""), marked(lesson, solution));
        assert!(start.reason.contains("accuracy is"), "{}: {start:?}", lesson.id);
        assert_eq!(solved.passed, Some(true), "{}: {}", lesson.id, solved.reason);
    }
    // The text says that about a fifth of the labels are wrong, and that stopping early does not count.
    let overfit = all.iter().find(|lesson| lesson.id == "challenge-overfit").unwrap();
    let class = crate::class::Class::open(&overfit.steps[0].link);
    let data = &class.lab.run().data;
    let wrong =
        data.train_points().filter(|&point| data.is_mislabelled(point)).count() as f64 / data.train as f64;
    assert!((0.15..0.25).contains(&wrong) && marked(overfit, "epoch=30").reason.contains("Epoch is 30"));
}

#[test]
fn a_run_counts_only_within_the_teachers_locks() {
    let step = json!({ "link": "epoch=3000", "text": "", "goal": { "testAccuracy": { "atLeast": 0.95 } } });
    let mut locked = step.clone();
    locked["free"] = json!(["layers", "rate"]);
    let (open, locked) = (lesson_with(step).unwrap(), lesson_with(locked).unwrap());
    for allowed in ["", "layers=16&stopAt=9", "rate=0.01&epoch=2000", "events=100,train,adam,0.01,0,0,0"] {
        assert_eq!(marked(&locked, allowed).reason, "", "{allowed}");
    }
    for (cheat, cause, is_data) in [
        ("dataset=blobs", "Dataset", true),
        ("turns=0.5", "Turns", true),
        ("erase=0,0,1,1", "the points", true),
        ("paint=0,0,1,0", "the points", true),
        ("seed=1", "Seed", false),
        ("events=100,train,adam,0.003,32,0,0", "Batch size", false),
        ("events=2999,weight,0,0.5", "weights by hand", false),
    ] {
        assert!(marked(&locked, cheat).reason.contains(cause), "{cheat}");
        assert_eq!(marked(&open, cheat).reason.contains("does not count"), is_data, "{cheat}");
    }
    assert!(marked(&locked, "epoch=1000000000").reason.contains("too long"));
    assert!(marked(&open, "layers=256,256,256&events=1,train,adam,0.003,1,0,0").reason.contains("too long"));
}

#[test]
fn links_are_found_in_any_text_and_each_gets_its_rows() {
    let lesson =
        lesson_with(json!({ "link": "", "text": "", "goal": { "epoch": { "atLeast": 5 } } })).unwrap();
    let other = Lesson { id: "other".into(), ..lesson.clone() };
    let [ada, bob, eve] = [("Ada", 5), ("=Bob", 5), ("Eve", 4)]
        .map(|(name, epoch)| link(&lesson, name, &format!("epoch={epoch}")));
    let wrapped: Vec<_> = eve.as_bytes().chunks(50).map(String::from_utf8_lossy).collect();
    let text = format!(
        "name\tlink\nAda\t{ada}\n\"Bob\",\"{bob}\",\"{}\"\nCut {}\nDan {}\n> {}\nFay https://example.org/#layers=3,3.\n{}",
        ada.replace('#', "%23").replace('=', "%3D"),
        &ada[..ada.len() - 9],
        link(&other, "Dan", ""),
        wrapped.join("\r\n> "),
        eve.replace("https://example.org/lab/", "file:///My Files/lab.html"),
    );
    let lessons = [lesson];
    let mut marks: Vec<Mark> =
        links_in(&text).iter().zip(1..).flat_map(|(link, number)| mark(&lessons, link, number)).collect();
    find_twins(&mut marks);
    let rows: Vec<_> = marks
        .iter()
        .map(|mark| (&mark.name[..], &mark.reason[..mark.reason.len().min(18)], &mark.same_as[..]))
        .collect();
    assert_eq!(
        rows,
        [
            ("Ada", "", &[2, 3][..]),
            ("=Bob", "", &[1, 3]),
            ("Ada", "", &[1, 2]),
            ("", "The link is damage", &[]),
            ("Dan", "It is for another ", &[]),
            ("Eve", "Epoch is 4, and mu", &[8]),
            ("", "This is not a link", &[]),
            ("Eve", "Epoch is 4, and mu", &[6]),
        ]
    );
    let csv = String::from_utf8(spreadsheet::marks(&marks)).unwrap();
    assert!(csv.contains("\r\n2,'=Bob,1,yes,") && csv.contains(",105,5,1 3,'=1+1\r\n"), "{csv}");
}

#[test]
fn a_faulty_lesson_is_refused_with_its_step() {
    let refusal = |key: &str, value: Value| {
        let mut step = json!({ "link": "layers=3", "text": "{loss}" });
        step[key] = value;
        lesson_with(step).err().map(|error| error.0).unwrap_or_default()
    };
    assert_eq!(refusal("text", "The set {0, 1} and $\\frac{loss}{2}$, or `{lose}`".into()), "");
    assert!(refusal("link", "layers=300".into()).contains("step 1: This link cannot be opened: layers"));
    assert!(refusal("text", "{lose}".into()).contains("no figure {lose}"));
    assert!(refusal("free", json!(["width"])).contains("free names \"width\""));
    assert!(refusal("goal", json!({ "accuracy": { "atLeast": 1 } })).contains("testAccuracy"));
    assert!(refusal("goal", json!({ "testAccuracy": { "atLeast": 95 } })).contains("from 0 to 1"));
    assert!(refusal("text", ">".repeat(30).into()).contains("20 deep"));
}

#[test]
fn a_formula_with_many_open_brackets_is_read() {
    for bracket in ["[", "(x", r"\langle "] {
        let pieces = prose::read(&format!("$a{}b$", bracket.repeat(60))).unwrap();
        assert!(matches!(pieces[1], Piece::Formula(_)), "{pieces:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn prose_is_balanced_and_links_only_to_the_web(text in r"(\[a]\(|!|javascript:|https://a|<|>|\)|\*|\$|\n|- |`|x|\\frac\{|\}| ){0,30}") {
        let (mut depth, pieces) = (0u32, prose::read(&text).unwrap_or_default());
        for piece in pieces {
            prop_assert!(!matches!(&piece, Piece::Link(address) if !address.starts_with("https://")));
            depth = depth + u32::from(matches!(piece, Piece::Open(_) | Piece::Link(_))) - u32::from(piece == Piece::Close);
        }
        prop_assert_eq!(depth, 0);
    }

    #[test]
    fn a_changed_letter_never_passes_for_another_hand_in(place: prop::sample::Index, letter in "[a-zA-Z0-9]") {
        let whole = link(&Lesson::default(), "Ada", "epoch=5");
        let (at, mut changed) = (place.index(whole.len()), whole.clone());
        changed.replace_range(at..=at, &letter);
        prop_assert!(HandIn::read(&changed).map_or(true, |read| read.name == "Ada" && read.steps[0].run == "epoch=5"));
    }
}
