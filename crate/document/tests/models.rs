//! Models as real exporters write them, held to onnxruntime's outputs. `tests/fixtures/models/make.py` wrote both.

use ndarray::Array2;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::rc::Rc;
use unspiral_core::Result;
use unspiral_core::comparison::{Design, Plan, Study};
use unspiral_core::data::imported::ImportedModel;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_document::models::{self, NamedFile};
use unspiral_document::{Experiment, link, project};
use unspiral_figure::view::View;
use unspiral_reader::{Options, TableFile};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/models");

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}")).unwrap()
}

fn import(name: &str, bytes: &[u8]) -> Result<Rc<ImportedModel>> {
    models::import(&[NamedFile { name, bytes }]).map(Rc::new)
}

fn model(name: &str) -> Rc<ImportedModel> {
    import(name, &fixture(&format!("{name}.onnx"))).unwrap()
}

/// The table is opened as a user would, so its constant column is left out.
fn lab_for(label: &str) -> Lab {
    let options = Options::new(&json!({ "label": label, "features": ["a", "b", "d"] })).unwrap();
    let mut lab = Lab::new(Settings::default());
    lab.load_table(TableFile::new(&fixture("table.csv")).unwrap().table("table", &options).unwrap());
    lab
}

fn at(lab: &mut Lab, epoch: u32) -> &mut Lab {
    lab.rest_at(epoch);
    while !lab.advance() {}
    lab
}

fn first_rows() -> Value {
    let text = String::from_utf8(fixture("table.csv")).unwrap();
    let row = |line: &str| Vec::from_iter(line.split(',').take(4).map(|cell| cell.parse::<f32>().unwrap()));
    json!(Vec::from_iter(text.lines().skip(1).take(6).map(row)))
}

fn assert_close(actual: &[Vec<f64>], expected: &[Vec<f64>], tolerance: f64, name: &str) {
    assert_eq!(actual.concat().len(), expected.concat().len(), "{name}");
    for (actual, expected) in actual.concat().into_iter().zip(expected.concat()) {
        assert!(
            (actual - expected).abs() <= tolerance * expected.abs().max(1.0),
            "{name}: {actual} is not {expected}"
        );
    }
}

#[test]
fn every_exporters_model_predicts_as_onnxruntime_does_and_survives_a_project_file() {
    let cases: serde_json::Map<String, Value> = serde_json::from_slice(&fixture("outputs.json")).unwrap();
    assert!(cases.len() >= 18);
    for (name, case) in cases {
        let mut lab = lab_for(case["label"].as_str().unwrap());
        lab.load_model(model(&name)).unwrap();
        let expected: Vec<Vec<f64>> = serde_json::from_value(case["outputs"].clone()).unwrap();
        assert_close(&at(&mut lab, 0).predict(&first_rows()).unwrap(), &expected, 1e-5, &name);

        lab.change(&json!({ "dataSeed": 9, "testShare": 0.5 }), Gesture::New).unwrap();
        let file = project::write(&Experiment::of(at(&mut lab, 0), &View::default()));
        let mut again = Lab::new(Settings::default());
        again.open(project::read(&file).unwrap().recipe, 0);
        assert_close(&at(&mut again, 0).predict(&first_rows()).unwrap(), &expected, 1e-5, &name);
    }
}

#[test]
fn activations_are_recognised_and_classes_keep_the_models_order() {
    for name in ["torch-every-11", "torch-every-18", "torch-every-20", "torch-every-21"] {
        let found: Vec<_> =
            model(name).shape.hidden.iter().map(|(_, activation)| activation.name()).collect();
        assert_eq!(
            found,
            ["relu", "tanh", "sigmoid", "linear", "leakyRelu", "gelu", "sine", "relu"],
            "{name}"
        );
    }
    let mut lab = lab_for("names");
    assert_eq!(at(&mut lab, 0).run().data.classes(), ["ant", "bee", "Zebra"]);
    lab.load_model(model("sklearn-names")).unwrap();
    assert_eq!(at(&mut lab, 0).run().data.classes(), ["Zebra", "ant", "bee"]);
    assert!(finish(lab.status()).train_accuracy > Some(0.9));
}

#[test]
fn a_refusal_names_its_cause() {
    for (name, cause) in [
        ("convolution", "convolution (Conv) and MaxPool"),
        ("silu", "Sigmoid and Mul"),
        ("relu6", "Clip"),
        ("slope", "LeakyRelu with the slope 0.2"),
        ("tanh-gelu", "tanh approximation"),
        ("layer-norm", "LayerNormalization"),
        ("residual", "Add joins two paths"),
        ("wide", "257 units"),
        ("bent-end", "ends in Relu"),
    ] {
        let refusal = import("m.onnx", &fixture(&format!("torch-{name}-refused.onnx"))).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
    }
    let whole = fixture("torch-logit.onnx");
    assert!(import("m.onnx", &whole[..whole.len() / 2]).unwrap_err().0.contains("damaged"));
    assert!(import("m.pt", b"PK").unwrap_err().0.contains("Export it to ONNX"));
    let mut lab = lab_for("three");
    let revision = lab.revision;
    assert!(lab.load_model(model("sklearn-two")).unwrap_err().0.contains("predicts 2 classes"));
    assert_eq!(lab.revision, revision);
}

#[test]
fn weights_may_be_in_a_second_file() {
    let (main, weights) = (fixture("external.onnx"), fixture("external.onnx.data"));
    assert!(import("external.onnx", &main).unwrap_err().0.contains("\"external.onnx.data\""));
    let with = |bytes| {
        models::import(&[
            NamedFile { name: "external.onnx.data", bytes },
            NamedFile { name: "torch-logit", bytes: &main },
        ])
    };
    assert_eq!(with(&weights).unwrap(), *model("torch-logit"));
    assert!(with(&weights[..20]).unwrap_err().0.contains("too short"));
}

#[test]
fn the_labs_own_exports_come_back_the_same() {
    let activations = ["relu", "tanh", "sigmoid", "linear", "leakyRelu", "gelu", "sine"];
    let others = [
        "dataset=penguins&layers=5,4&layerActivations=,gelu",
        "dataset=bumps&layers=",
        "dataset=wave",
        "dataset=moons&target=input&layers=3",
        "dataset=digits&layers=6",
        "inputs=x1,x2,x1Squared,x2Squared,product,sinX1,sinX2",
        "inputs=sinX2",
    ];
    for hash in
        activations.map(|name| format!("activation={name}")).into_iter().chain(others.map(String::from))
    {
        let mut lab = Lab::new(Settings::default());
        lab.open(link::read(&hash).unwrap().0.recipe, 0);
        let (run, mut other) = (at(&mut lab, 20).run().clone(), Lab::new(Settings::default()));
        other.configure(&json!({ "dataset": run.settings.dataset, "layers": [3, 3, 3] })).unwrap();
        other.load_model(import("own.onnx", &models::onnx(&run.state.network, &run.data)).unwrap()).unwrap();
        assert_eq!(at(&mut other, 0).run().state.network, run.state.network, "{hash}");
        let rows = json!(Vec::from_iter((0..9).map(|point| Vec::from_iter(run.data.row(point)))));
        assert_close(&other.predict(&rows).unwrap(), &lab.predict(&rows).unwrap(), 1e-6, &hash);
    }
}

#[test]
fn the_model_stays_until_the_settings_ask_for_another_network() {
    let mut lab = lab_for("two");
    lab.load_model(model("torch-logit")).unwrap();
    let (first, loss) =
        (at(&mut lab, 0).predict(&first_rows()).unwrap(), finish(lab.status()).train_loss.unwrap());
    assert!(finish(at(&mut lab, 300).status()).train_loss.unwrap() < loss / 2.0);
    lab.change(&json!({ "rate": 0.01 }), Gesture::New).unwrap();
    lab.reset();
    assert_eq!(at(&mut lab, 0).predict(&first_rows()).unwrap(), first);

    let plan = Plan::new(Design::Seeds, &json!({ "architectures": [[3]], "seeds": 2, "epochs": 1 })).unwrap();
    let study = Study::new(Design::Seeds, plan, lab.settings(), lab.run().data.clone()).unwrap();
    assert_ne!(
        study.trial(0).run(study.data.clone()).train_loss,
        study.trial(1).run(study.data.clone()).train_loss
    );

    lab.change(&json!({ "seed": 5 }), Gesture::New).unwrap();
    assert!(lab.dropped.model && at(&mut lab, 0).predict(&first_rows()).unwrap() != first);
    lab.undo();
    assert_eq!(at(&mut lab, 0).predict(&first_rows()).unwrap(), first);
}

#[test]
fn checkpoints_become_the_timeline_whatever_their_scaling() {
    let checkpoint = |epoch: usize| {
        let step = epoch as f64;
        let layers = json!([{ "weights": [[step, 1.0]], "biases": [0.5] }]);
        json!({ "shift": [step, 0.0], "scale": [1.0, 1.0 + step], "layers": layers }).to_string()
    };
    let texts: Vec<String> = (0..5).map(checkpoint).collect();
    let files: Vec<_> = texts.iter().map(|text| NamedFile { name: "", bytes: text.as_bytes() }).collect();
    let mut lab = Lab::new(Settings::default());
    lab.load_model(models::import(&files).unwrap().into()).unwrap();
    assert_eq!(lab.destination(), 4);
    let row = Array2::from_elem((1, 2), 1.5);
    for epoch in [4, 1, 3, 0, 2] {
        let (run, step) = (at(&mut lab, epoch).run(), f64::from(epoch));
        let logit = step * (1.5 - step) + 1.5 / (1.0 + step) + 0.5;
        let given = unspiral_core::lab::predict(&run.state.network, &run.data, row.view())[[0, 0]];
        assert!((given - 1.0 / (1.0 + (-logit).exp())).abs() < 1e-6, "epoch {epoch}");
    }
    let last = finish(at(&mut lab, 4).status()).train_loss;
    assert!(finish(at(&mut lab, 50).status()).train_loss < last);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_model_is_refused_or_can_be_computed_with(
        name in prop::sample::select(vec!["torch-every-11", "torch-norms-old", "sklearn-two", "keras-torch-three"]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = fixture(&format!("{name}.onnx"));
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        let mut lab = lab_for(if name == "sklearn-two" { "two" } else { "three" });
        if import("m.onnx", &bytes).and_then(|model| lab.load_model(model)).is_ok() {
            prop_assert_eq!(at(&mut lab, 0).predict(&first_rows()).unwrap().len(), 6);
        }
    }
}
