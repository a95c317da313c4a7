//! Every step of every lesson is run, and what its text and its invitation claim is checked.

mod class;
mod tasks;

use class::Class;
use serde_json::json;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::analysis::{examples, folding};
use unspiral_core::lab::Gesture;
use unspiral_core::run::timeline::Edit;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::Site;
use unspiral_document::lesson;
use unspiral_figure::comparison::sweep::Measure;

/// Each claim of a step, in the order of its sentences.
fn claims(id: &str, step: usize, class: &mut Class) -> Vec<bool> {
    let (accuracy, at) = (class.accuracy(), |epoch: u32| Class::open(&format!("epoch={epoch}")));
    match (id, step) {
        ("xor-line", 1) => vec![accuracy <= 78.0, class.seeds(20).all(|other| other.accuracy() <= 78.0)],
        ("xor-line", 2) => vec![
            class.figure("regions") == 1.0,
            accuracy <= 78.0,
            class.with(json!({ "activation": "relu" })).accuracy() >= 99.0,
        ],
        ("xor-line", 3) => vec![
            accuracy >= 99.0,
            class.figure("parameters") < 20.0,
            class.with(json!({ "layers": [1] })).accuracy() <= 78.0,
        ],
        ("xor-by-hand", 1) => {
            let written = json!([{ "weights": [[20.0, 20.0], [20.0, 20.0]], "biases": [-10.0, -30.0], "activation": "sigmoid" }, { "weights": [[20.0, -20.0]], "biases": [-10.0], "activation": "sigmoid" }]);
            let before = [
                json!(class.lab.model().layers) == written,
                class.hidden() == [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0]],
                class.outputs() == [0.0, 1.0, 1.0, 0.0],
            ];
            class.lab.edit(Edit::Unit { layer: 0, unit: 1, on: false }, Gesture::New).unwrap();
            [&before[..], &[class.outputs() == [0.0, 1.0, 1.0, 1.0]]].concat()
        }
        ("xor-by-hand", 2) => vec![class.hidden()[1] == class.hidden()[2], accuracy == 100.0],
        ("xor-by-hand", 3) => vec![
            accuracy == 100.0,
            (3..18).contains(&class.seeds(20).filter(|other| other.accuracy() == 100.0).count()),
        ],
        ("forward-and-back", 1) => {
            let (network, data) = (&class.lab.run().state.network, &class.lab.run().data);
            let trace = Trace::new(network, data, 0);
            let sum = network.weights(0).row(0).iter().zip(&trace.input).map(|(w, x)| w * x).sum::<f32>()
                + network.biases(0)[0];
            vec![
                class.step_name() == "z₁",
                (sum - trace.layers[0].sums[0]).abs() < 1e-5,
                (sum.tanh() - trace.layers[0].values[0]).abs() < 1e-5,
            ]
        }
        ("forward-and-back", 2) => vec![
            class.says("{parameterSum}") == "(8 × 2 + 8) + (8 × 8 + 8) + (1 × 8 + 1) = 105",
            class.with(json!({ "layers": [9, 8] })).figure("parameters") == 116.0,
        ],
        ("forward-and-back", 3) => {
            let trace = Trace::new(&class.lab.run().state.network, &class.lab.run().data, 0);
            let later = Class::open(&class.link.replace("epoch=100", "epoch=103"));
            vec![
                class.step_name() == "∂z₂",
                trace.layers[1].errors[0] == trace.layers[1].values[0] - trace.target[0],
                later.figure("loss") < class.figure("loss"),
            ]
        }
        ("forward-and-back", 4) => vec![
            class.figure("gradientRatio") > 500.0,
            (0.1..10.0).contains(&class.with(json!({ "activation": "relu" })).figure("gradientRatio")),
        ],
        ("third-unit", 1) => {
            vec![(80.0..96.0).contains(&accuracy), class.with(json!({ "layers": [3] })).accuracy() >= 99.0]
        }
        ("third-unit", 2) => vec![
            class.is_open(),
            accuracy < 95.0,
            class.seeds(10).all(|other| other.is_open()),
            class.with(json!({ "layers": [2, 2, 2] })).is_open(),
        ],
        ("third-unit", 3) => vec![accuracy >= 99.0, !class.is_open(), class.view.solid],
        ("untwist", 1) => vec![class.all("probes")[0] < 70.0, accuracy >= 97.0],
        ("untwist", 2) => vec![class.all("probes").is_sorted(), class.all("probes")[2] >= 97.0],
        ("untwist", 3) => {
            let readout = finish(class.lab.snapshot().embedding(class.view.lens(
                &class.lab.run().state.network,
                &class.lab.run().data,
                4,
            )));
            let along = finish(class.lab.hidden(json!(2), json!("readout"))).unwrap();
            let spread = |values: Vec<f32>| {
                values.iter().map(|v| v * v).sum::<f32>() / values.len() as f32
                    - (values.iter().sum::<f32>() / values.len() as f32).powi(2)
            };
            let axis = |axis: usize| spread(along.points.iter().map(|point| point[axis]).collect());
            vec![
                readout.lens.site == Site::after(2),
                class.figure("pcaVariance") > 50.0,
                class.figure("pcaAccuracy") < 75.0,
                axis(0) < axis(1) / 4.0,
            ]
        }
        ("stages", 1) => vec![(38.0..62.0).contains(&accuracy)],
        ("stages", 2) => vec![(0.55..0.693).contains(&class.figure("loss")), accuracy < 70.0],
        ("stages", 3) => vec![accuracy > at(100).accuracy(), accuracy < 85.0],
        ("stages", 4) => vec![(80.0..100.0).contains(&accuracy), accuracy > at(300).accuracy()],
        ("stages", 5) => vec![accuracy >= 99.0, at(6000).figure("loss") < class.figure("loss") / 2.0],
        ("folds", 1) => vec![
            (9.0..=37.0).contains(&class.figure("regions")),
            class.with(json!({ "layers": [16, 8] })).figure("regions") > 2.0 * class.figure("regions"),
        ],
        ("folds", 2) => vec![class.figure("regions") > 2.0 * 37.0],
        ("folds", 3) => vec![
            finish(class.lab.regions(Default::default())).unwrap().counts == [2, 4, 8],
            accuracy == 100.0,
        ],
        ("depth-and-width", 1) => {
            vec![accuracy >= 97.0, class.with(json!({ "layers": [4] })).accuracy() < 85.0]
        }
        ("depth-and-width", 2) => {
            let (deep, wide) =
                (|folds| folding::deep(folds).parameters.len(), |folds| folding::wide(folds).layers[0].units);
            vec![
                accuracy >= 97.0,
                class.figure("parameters") < 200.0,
                (1..8).all(|folds| deep(folds + 1) == deep(folds) + 6 && wide(folds + 1) == 2 * wide(folds)),
            ]
        }
        ("depth-and-width", 3) => {
            let [wide, middle, deep] = ["100", "10,10", "4,4,4"]
                .map(|layers| Class::open(&format!("{}&layers={layers}&epoch=3000", class.link)).accuracy());
            vec![deep < wide.min(middle) - 5.0]
        }
        ("depth-and-width", 4) => {
            vec![class.solving(&[100]) >= 19, class.solving(&[10, 10]) >= 19, class.solving(&[4, 4, 4]) < 10]
        }
        _ => claims_about_learning(id, step, class),
    }
}

fn claims_about_learning(id: &str, step: usize, class: &Class) -> Vec<bool> {
    let (accuracy, loss) = (class.accuracy(), class.figure("loss"));
    let is_valley = |losses: &[f64]| {
        let least = losses.iter().copied().fold(f64::MAX, f64::min);
        losses[0] > 1.5 * least && losses[losses.len() - 1] > 1.5 * least
    };
    let turns = |path: Vec<[f32; 2]>| {
        path.windows(3).filter(|at| (at[1][0] - at[0][0]) * (at[2][0] - at[1][0]) < 0.0).count()
    };
    match (id, step) {
        ("hinges", 1) => vec![loss > 0.05],
        ("hinges", 2) => vec![
            loss < 0.003,
            (class.lab.settings().noise.powi(2) - 0.0025).abs() < 1e-9,
            class.with(json!({ "layers": [8] })).figure("loss") > 2.0 * loss,
        ],
        ("hinges", 3) => vec![loss > 0.04, class.seeds(10).all(|other| other.figure("loss") > 0.02)],
        ("hinges", 4) => vec![class.figure("regions") > 13.0, loss < 0.02],
        ("optimizers", 1) => vec![
            class.figure("parameters") == 2.0,
            turns(class.path(30)) <= 1,
            turns(Class::open(&format!("{}&optimizer=momentum", class.link)).path(30)) > 2,
        ],
        ("optimizers", 2) => vec![
            turns(class.path(12)) >= 10,
            loss < 0.1,
            class.with(json!({ "rate": 0.3 })).lab.snapshot().network().parameters[0].abs() > 20.0,
        ],
        ("optimizers", 3) => {
            let [sgd, momentum, adam] = ["sgd", "momentum", "adam"]
                .map(|name| Class::open(&format!("{}&optimizer={name}&epoch=1000", class.link)).accuracy());
            vec![sgd < 75.0, momentum >= 97.0, adam >= 97.0]
        }
        ("optimizers", 4) => vec![is_valley(&class.sweep(Measure::Loss)[0])],
        ("initialization", 1) => {
            vec![
                class.growth().iter().all(|growth| (0.85..1.15).contains(growth)),
                class.at(300).accuracy() >= 99.0,
            ]
        }
        ("initialization", 2) => vec![
            class.growth().iter().all(|growth| (0.2..0.3).contains(growth)),
            class.at(300).figure("loss") == 0.693,
        ],
        ("initialization", 3) => {
            vec![(1.7..2.3).contains(&class.growth()[0]), loss > 5.0, class.at(300).accuracy() < 75.0]
        }
        ("overfitting", 1) => {
            vec![class.figure("trainAccuracy") > accuracy + 5.0, class.at(100).accuracy() > accuracy + 5.0]
        }
        ("overfitting", 2) => {
            let (free, data) = (class.with(json!({ "l2": 0 })), &class.lab.run().data);
            let rows: Vec<Vec<f64>> = data.train_points().map(|point| data.row(point).collect()).collect();
            let outputs = class.lab.predict(&json!(rows)).unwrap();
            let (changed, others): (Vec<_>, Vec<_>) = data
                .train_points()
                .filter(|&point| outputs[point][0].round() != data.label(point))
                .partition(|&point| data.is_mislabelled(point));
            vec![
                class.figure("trainAccuracy") < free.figure("trainAccuracy"),
                accuracy > free.accuracy() + 5.0,
                changed.len() > 2 * others.len(),
            ]
        }
        ("overfitting", 3) => vec![accuracy >= 95.0, class.seeds(5).all(|other| other.accuracy() >= 95.0)],
        ("overfitting", 4) => {
            let [train, test] = class.sweep(Measure::Loss);
            vec![train.is_sorted(), is_valley(&test)]
        }
        _ => claims_about_pictures(id, step, class),
    }
}

fn claims_about_pictures(id: &str, step: usize, class: &Class) -> Vec<bool> {
    let (accuracy, snapshot) = (class.accuracy(), class.lab.snapshot());
    let (data, beats_pca) = (&snapshot.data, || class.figure("testLoss") < 0.8 * class.figure("pcaLoss"));
    // The share of the pictures whose nearest neighbour has their label.
    let agreement = |values: &ndarray::Array2<f32>| {
        let neighbour = |point: usize| {
            examples::nearest(values.view(), &values.column(point).to_vec(), Some(point), 1)[0]
        };
        (0..500).filter(|&point| data.labels[neighbour(point)] == data.labels[point]).count() as f64 / 500.0
    };
    match (id, step) {
        ("units", 1) => vec![data.features.len() == 64, accuracy >= 96.0],
        ("units", 2) => {
            let values = finish(snapshot.values(Site::after(1)));
            let kinds = |unit: usize| {
                let half = values.row(unit).fold(0.0, |most, &value| value.max(most)) / 2.0;
                let excited = (0..data.count()).filter(|&point| values[[unit, point]] > half);
                std::collections::BTreeSet::from_iter(excited.map(|point| data.labels[point] as u8)).len()
            };
            vec![(0..32).filter(|&unit| kinds(unit) > 1).count() > 16]
        }
        ("units", 3) => {
            let wheel = |stop| finish(snapshot.embedding(class.view.lens(snapshot.network(), data, stop)));
            vec![agreement(&wheel(2).points) < 0.8, accuracy >= 96.0, agreement(&wheel(4).points) > 0.95]
        }
        ("two-numbers", 1) => vec![snapshot.network().sizes()[2] == 1, beats_pca()],
        ("two-numbers", 2) => vec![
            beats_pca(),
            class.with(json!({ "layers": [64, 8, 64] })).figure("testLoss") < 0.6 * class.figure("testLoss"),
        ],
        ("two-numbers", 3) => vec![agreement(&finish(snapshot.values(Site::after(2)))) > 0.65],
        ("double-descent", 1) => vec![
            class.figure("trainAccuracy") >= 99.5,
            class.with(json!({ "layers": [8] })).figure("trainAccuracy") < 99.0,
            class.with(json!({ "layers": [4] })).accuracy() > accuracy + 5.0,
        ],
        ("double-descent", 2) => {
            vec![
                class.figure("trainAccuracy") == 100.0,
                accuracy > class.with(json!({ "layers": [12] })).accuracy() + 10.0,
            ]
        }
        ("double-descent", 3) => {
            let [_, errors] = class.sweep(Measure::Error);
            vec![errors[0] > errors[1], errors[1] + 0.02 < errors[3], errors[6] < errors[1]]
        }
        _ => panic!("step {step} of {id} has no test"),
    }
}

#[test]
fn every_step_shows_what_it_claims() {
    let mut false_claims = vec![];
    let all = lesson::read(include_bytes!("../../../../www/lessons.json")).unwrap();
    for lesson in all.iter().filter(|lesson| !lesson.has_tasks()) {
        for (step, number) in lesson.steps.iter().zip(1..) {
            let mut class = Class::open(&step.link);
            let (text, verdicts) = (class.says(&step.text), claims(&lesson.id, number, &mut class));
            println!("{}/{number} {verdicts:?} {text}", lesson.id);
            if verdicts.contains(&false) || text.contains(['{', '–']) {
                false_claims.push(format!("{}/{number}", lesson.id));
            }
        }
    }
    assert_eq!(false_claims, [""; 0]);
}
