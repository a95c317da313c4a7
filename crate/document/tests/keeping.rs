//! Links and project files bring back exactly what was shown, or say why not.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::run::timeline::Edit;
use unspiral_core::settings::{Dataset, FIELDS, Optimizer, Settings, Term};
use unspiral_core::support::work::finish;
use unspiral_document::spreadsheet::{Contents, csv};
use unspiral_document::{Experiment, link, project};
use unspiral_figure::view::View;
use unspiral_reader::{Options, TableFile};

fn settled(mut lab: Lab) -> Lab {
    while !lab.advance() {}
    lab
}

fn go(mut lab: Lab, epoch: u32) -> Lab {
    lab.rest_at(epoch);
    settled(lab)
}

fn opening(experiment: Experiment) -> Lab {
    let mut lab = Lab::new(Settings::default());
    lab.open(experiment.recipe, experiment.epoch);
    lab
}

fn opened(experiment: Experiment) -> (Lab, View) {
    let view = experiment.view.clone();
    (settled(opening(experiment)), view)
}

fn by_link(text: &str) -> (Lab, View) {
    opened(link::read(text).unwrap().0)
}

fn saved(lab: &Lab, view: &View) -> String {
    String::from_utf8(project::write(&Experiment::of(lab, view).reached(lab.prepared_run()))).unwrap()
}

fn with_table(text: &str) -> Lab {
    let mut lab = Lab::new(Settings::default());
    lab.load_table(TableFile::new(text.as_bytes()).unwrap().table("mine.csv", &Options::default()).unwrap());
    settled(lab)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Of the weights in the order of `model()`, as single-precision bytes.
fn hash(lab: &Lab) -> String {
    let layers = lab.model().layers;
    let values = layers.iter().flat_map(|layer| layer.weights.iter().flatten().chain(&layer.biases));
    let digest = Sha256::digest(values.flat_map(|&value| (value as f32).to_le_bytes()).collect::<Vec<_>>());
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn act(mut lab: Lab, (action, share): (u8, f64)) -> Lab {
    let count = lab.run().state.network.parameters.len();
    match action {
        0 => lab.change(&json!({ "rate": share / 30.0 + 1e-9, "batch": (share * 40.0) as u32, "l2": share * 1e-7 }), Gesture::New),
        1 => lab.change(&json!({ "optimizer": Optimizer::ALL[(share * 3.0) as usize] }), Gesture::New),
        2 => lab.edit(Edit::Weight { index: (share * count as f64) as usize, value: (share - 0.5).powi(9) as f32 }, Gesture::New),
        3 => lab.edit(Edit::Unit { layer: 0, unit: 1, on: share > 0.7 }, Gesture::New),
        4 => lab.edit(Edit::Weights((0..count).map(|index| (index as f64 * share).sin() as f32).collect()), Gesture::New),
        5 => {
            lab.brush = lab.brush.with(&json!({ "tool": if share < 0.4 { "erase" } else { "spray" }, "class": (share * 3.0) as u32 })).unwrap();
            lab.paint(&[[share, 0.3], [0.5, share]], Gesture::New)
        }
        _ => return go(lab, (share * 40.0) as u32),
    }
    .unwrap();
    settled(lab)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_work_comes_back_bit_for_bit(
        dataset in prop::sample::select(&["spiral", "empty", "bumps", "xor4"][..]), seed: u32, yaw in -180.0..180.0f64,
        actions in prop::collection::vec((0..9u8, 0.0..1.0f64), 0..10),
    ) {
        let start = by_link(&format!("dataset={dataset}&points=60&seed={seed}&layers=3,2&layerActivations=,gelu")).0;
        let (lab, view) = (actions.into_iter().fold(start, act), View { yaw, point: Some(3), solid: true, position: Some(1.5), ..View::default() });
        let address = link::write(&Experiment::of(&lab, &view), None).unwrap();
        assert!(FIELDS.iter().all(|field| address.contains(&format!("&{}=", field.key))));
        for (again, seen) in [by_link(&address), by_link(&address.replace(',', "%2C")), opened(project::read(saved(&lab, &view).as_bytes()).unwrap())] {
            assert_eq!((&again.run().state, &again.run().data.inputs, &seen), (&lab.run().state, &lab.run().data.inputs, &view));
        }
    }

    #[test]
    fn a_damaged_project_is_refused_or_unharmed(at: prop::sample::Index, byte in 32..127u8, cut: bool) {
        let mut bytes = fixture("version-1.unspiral").into_bytes();
        let (whole, at) = (project::write(&project::read(&bytes).unwrap()), at.index(bytes.len()));
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        match project::read(&bytes) {
            Ok(experiment) => assert_eq!(project::write(&experiment), whole),
            Err(error) => assert!(error.0.contains("project file"), "{error}"),
        }
    }
}

#[test]
fn what_version_one_wrote_still_opens_with_the_same_weights() {
    let pinned: Value = serde_json::from_str(&fixture("version-1.json")).unwrap();
    let (by_address, view) = by_link(pinned["link"].as_str().unwrap());
    let experiment = project::read(fixture("version-1.unspiral").as_bytes()).unwrap();
    let stored = experiment.recipe.saved.clone().unwrap();
    let by_file = opened(experiment).0;
    assert_eq!(stored.shown.weights, by_file.run().state.network.parameters.to_vec());
    assert_eq!(
        [hash(&by_address), hash(&by_file)],
        [&pinned["linkSha256"], &pinned["projectSha256"]].map(|hash| hash.as_str().unwrap())
    );
    assert!(view.grid && by_file.run().data.classes().len() == 3);
}

#[test]
fn a_long_run_resumes_without_a_replay_and_goes_on_to_the_same_bits() {
    let lab = by_link("layers=64,64&epoch=3001&events=20,off,0,3_1000,train,adam,0.001,0,0,0").0;
    let resumed = opening(project::read(saved(&lab, &View::default()).as_bytes()).unwrap());
    assert_eq!((&resumed.run().state, &resumed.run().curve), (&lab.run().state, &lab.run().curve));
    let (lab, resumed) = (go(lab, 3050), go(resumed, 3050));
    assert_eq!(resumed.run().state, lab.run().state);
    assert_eq!(go(resumed, 30).run().state, go(lab, 30).run().state);
}

#[test]
fn a_long_run_comes_back_with_the_same_hidden_picture_and_the_epochs_beyond_it() {
    // The first keeps all its anchors, and the second, which is larger, only its pictures' guides.
    for (layers, seed) in [("48,48", 1), ("48,48", 2), ("128,128", 1), ("128,128", 2)] {
        let end = if layers == "48,48" { 5000 } else { 800 };
        let lab = go(by_link(&format!("layers={layers}&seed={seed}&epoch={end}")).0, end - 100);
        let picture =
            |lab: &Lab, projection: &str| finish(lab.hidden(Value::Null, projection.into())).unwrap().points;
        let before = ["readout", "pca"].map(|projection| picture(&lab, projection));
        let resumed = opening(project::read(saved(&lab, &View::default()).as_bytes()).unwrap());
        assert_eq!(
            (resumed.epoch(), resumed.run().frontier(), &resumed.run().curve),
            (end - 100, end, &lab.run().curve)
        );
        assert!(
            ["readout", "pca"].map(|projection| picture(&resumed, projection)) == before,
            "{layers}, seed {seed}"
        );
        assert!(picture(&go(resumed, 50), "pca") == picture(&go(lab, 50), "pca"));
    }
}

#[test]
fn a_bad_link_is_refused_by_its_key() {
    for (text, words) in [
        ("layers=8,999", "layers"),
        ("epoch=-1", "epoch"),
        ("epoch=2e9", "epoch"),
        ("rate=NaN", "rate"),
        ("seed=abc", "seed"),
        ("colour=red", "colour"),
        ("v=99", "newer"),
        ("v=1&seed=12", "cut off"),
        ("dataset=plane&paint=1e31,0,1,0", "painted"),
        ("yaw=400", "yaw"),
        ("dataset=table", "table"),
        ("embed=all", "embed"),
        ("paint=1,2", "paint"),
        ("paint=1,2,99,0", "painted"),
        ("events=5,weight,105,1", "events"),
        ("events=5,weight,1,inf", "events"),
        ("events=5,off,2,0", "events"),
        ("events=9,on,0,0_3,on,0,0", "events"),
        ("events=5,train,adam,-1,0,0,0", "events"),
        ("networkShape=4,0", "networkShape"),
        ("dataset=circle&problem=art", "problem"),
    ] {
        let message = link::read(text).map(drop).expect_err(text).0;
        assert!(message.contains(words), "{text}: {message}");
    }
    assert!(by_link("events=2,weight,0,3e38&epoch=5").0.run().state.network.is_sound());
}

#[test]
fn a_newer_project_is_refused_and_a_table_stays_out_of_links() {
    let lab = with_table(&fixture("tables/fruit.csv"));
    let newer = saved(&lab, &View::default()).replace("\"version\":2", "\"version\":99");
    assert!(project::read(newer.as_bytes()).map(drop).unwrap_err().0.contains("newer"));
    assert!(
        link::write(&Experiment::of(&lab, &View::default()), None).unwrap_err().0.contains("project file")
    );
}

#[test]
fn a_tables_slice_stays_out_of_another_datasets_link() {
    let view = View { held: vec![Some(87654.3)], ..View::default() };
    assert!(
        !link::write(&Experiment::of(&by_link("dataset=moons").0, &view), None).unwrap().contains("87654")
    );
    assert!(
        link::write(&Experiment::of(&by_link("dataset=penguins").0, &view), None).unwrap().contains("held=")
    );
}

#[test]
fn a_playground_link_opens_its_equivalent() {
    let address = "https://playground.tensorflow.org/#activation=relu&regularization=L2&batchSize=16&dataset=spiral&regDataset=reg-plane&learningRate=0.1\
        &regularizationRate=0.001&noise=10&networkShape=8,3&seed=0.41234&showTestData=false&discretize=false&percTrainData=80&x=true&y=false&xTimesY=true\
        &xSquared=false&ySquared=false&cosX=false&sinX=true&cosY=false&sinY=false&collectStats=false&problem=classification&initZero=false&hideText=false&noise_hide=true";
    let (experiment, opened) = link::read(address).unwrap();
    let Settings { dataset, turns, layers, inputs, test_share, training, .. } = experiment.recipe.settings;
    assert_eq!(
        (dataset, turns, layers, inputs, test_share),
        (Dataset::Spiral, 1.75, vec![8, 3], vec![Term::X1, Term::Product, Term::SinX1], 0.2)
    );
    assert_eq!(
        (training.optimizer, training.rate, training.batch, training.l1, training.l2),
        (Optimizer::Sgd, 0.1, 16, 0.0, 0.001)
    );
    assert!(
        ["cross-entropy", "sines", "hidden"].iter().all(|word| opened.differences.concat().contains(word))
    );
    for dataset in ["dataset=circle", "dataset=xor&x=true", "dataset=gauss", "problem=regression"] {
        let lab = go(by_link(dataset).0, 1000);
        assert!(
            lab.settings().layers == [4, 2] && finish(lab.snapshot().scores()).test.unwrap().accuracy > 0.9,
            "{dataset}"
        );
    }
}

#[test]
fn a_spreadsheet_gets_no_formula_and_the_reader_gets_the_rows_back() {
    let lab = go(with_table("=1+1,\"a;@b\",label\n-1.5,2,+x\n2.5,,\"say \"\"y\"\"\"\n0.5,7,+x\n"), 5);
    let text = |contents| String::from_utf8(csv(&lab.snapshot(), contents, &Value::Null).unwrap()).unwrap();
    assert!(text(Contents::Data).starts_with("\u{feff}'=1+1,a;'@b,label,set\r\n-1.5,2,'+x,t"));
    assert!(text(Contents::Data).contains("\r\n2.5,,\"say \"\"y\"\"\",train\r\n"));
    let first = text(Contents::Predictions)
        .lines()
        .nth(1)
        .unwrap()
        .split(',')
        .nth(4)
        .unwrap()
        .parse::<f32>()
        .unwrap();
    assert_eq!(f64::from(first), lab.predict(&json!([[-1.5, 2]])).unwrap()[0][0]);
    assert!(text(Contents::Activations).lines().skip(1).all(|line| line.split(',').count() == 4 + 16));
}

#[test]
fn pasted_text_is_a_link_only_if_it_has_keys_or_is_playgrounds() {
    assert_eq!(link::hash_in(" https://example.org/lab/#seed=3\n").unwrap(), "seed=3");
    for text in ["", "seed=3", "issue #4 says a=b", "https://example.org/#top"] {
        assert_eq!(link::hash_in(text), None, "{text}");
    }
    for address in ["https://playground.tensorflow.org/", "https://playground.tensorflow.org/#seed=0.5"] {
        let (experiment, opened) = link::read(&link::hash_in(address).unwrap()).unwrap();
        assert!(experiment.recipe.settings.layers == [4, 2] && !opened.differences.is_empty());
    }
}

#[test]
fn playgrounds_noise_leaves_the_same_score_within_reach() {
    // The best scores on Playground's own points at noise=50, by simulation.
    for (dataset, best) in [("spiral", 0.95), ("circle", 0.77), ("gauss", 0.92), ("xor", 0.82)] {
        let settings = link::read(&format!("problem=classification&dataset={dataset}&noise=50"))
            .unwrap()
            .0
            .recipe
            .settings;
        let changes =
            json!({ "points": 6000, "layers": [24, 24], "optimizer": "adam", "rate": 0.005, "batch": 100 });
        let lab = go(Lab::new(settings.with(&changes).unwrap()), if dataset == "spiral" { 600 } else { 100 });
        let reached = finish(lab.snapshot().scores()).test.unwrap().accuracy;
        assert!((reached - best).abs() < 0.035, "{dataset}: {reached}");
        if dataset == "xor" {
            assert!(lab.predict(&json!([[1, 1]])).unwrap()[0][0] > 0.5);
        }
    }
}

#[test]
fn a_link_that_e_mail_has_wrapped_still_opens() {
    for text in [
        "<https://example.org/#dataset=mo\r\n> ons&layers=5,\n> 3&epoch=7>",
        "https://example.org/#dataset=mo%0D%0Aons&lay%20ers=5,3&epoch=7",
    ] {
        let experiment = link::read(&link::hash_in(text).unwrap()).unwrap().0;
        assert_eq!(
            (experiment.recipe.settings.dataset, experiment.recipe.settings.layers, experiment.epoch),
            (Dataset::Moons, vec![5, 3], 7)
        );
    }
}

#[test]
fn version_one_keeps_the_readout_view_and_later_work_is_unrolled() {
    let of_link = |text| link::read(text).unwrap().0.view.projection.name();
    assert_eq!(
        ["v=1&epoch=9", "v=1&projection=pca&epoch=9", "v=2&epoch=9", "epoch=9"].map(of_link),
        ["readout", "pca", "unrolled", "unrolled"]
    );
    let mut file: Value = serde_json::from_str(&fixture("version-1.unspiral")).unwrap();
    (file["run"]["view"], file["run"]["crc32"]) = (json!({}), Value::Null);
    let old = project::read(file.to_string().as_bytes()).unwrap();
    let saved_again = project::read(&project::write(&old)).unwrap();
    assert_eq!([old, saved_again].map(|experiment| experiment.view.projection.name()), ["readout"; 2]);
}

#[test]
fn a_table_with_one_feature_keeps_the_zero_biases_that_version_one_gave_it() {
    let rows: String = (0..40).map(|row| format!("{row},{}\n", f64::from(row).sin())).collect();
    let mut lab = with_table(&format!("x,y\n{rows}"));
    let mut file: Value = serde_json::from_str(&saved(&lab, &View::default())).unwrap();
    file["run"]["settings"].as_object_mut().unwrap().remove("biases").unwrap();
    (file["version"], file["run"]["crc32"]) = (json!(1), Value::Null);
    let (old, _) = opened(project::read(file.to_string().as_bytes()).unwrap());
    let has_zeros = |lab: &Lab| lab.snapshot().network().biases(0).iter().all(|&bias| bias == 0.0);
    assert_eq!([&old, &lab].map(has_zeros), [true, false]);
    lab.configure(&json!({ "biases": "zeros" })).unwrap();
    assert_eq!(hash(&go(old, 50)), hash(&go(settled(lab), 50)));
}

#[test]
fn a_table_of_pictures_comes_back_whole_with_its_constant_pixels() {
    let rows: String =
        (0..30).map(|row| format!("0,{row},{},7,{}\n", 0.5 * f64::from(row % 7), row % 2)).collect();
    let options = |picture| {
        Options::new(&json!({ "picture": picture, "numbers": [1], "features": [0, 1, 2, 3] })).unwrap()
    };
    let mut file = TableFile::new(rows.as_bytes()).unwrap();
    assert!(
        file.table("", &options([3, 2]))
            .unwrap_err()
            .0
            .contains("4 features, so they are not the pixels of a picture of 3 × 2")
    );
    let mut lab = Lab::new(Settings::default());
    lab.load_table(file.table("", &options([2, 2])).unwrap());
    let lab = go(settled(lab), 3);
    let (again, _) = opened(project::read(saved(&lab, &View::default()).as_bytes()).unwrap());
    assert!(again.run().data.table == lab.run().data.table && again.run().data.table.picture == Some([2, 2]));
    assert_eq!((hash(&again), again.snapshot().network().sizes()), (hash(&lab), vec![4, 32, 1]));
}
