use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::data::{Data, Source};
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn settings(changes: Value) -> Settings {
    Settings::default().with(&changes).unwrap()
}

pub fn lab_at(changes: Value, epoch: u32) -> Lab {
    let mut lab = Lab::new(settings(changes));
    go(&mut lab, epoch);
    lab
}

pub fn go(lab: &mut Lab, epoch: u32) {
    lab.rest_at(epoch);
    settle(lab);
}

pub fn settle(lab: &mut Lab) {
    while !lab.advance() {}
}

pub fn bits(network: &Network) -> Vec<u32> {
    network.parameters.iter().map(|value| value.to_bits()).collect()
}

pub fn fixture(name: &str) -> Vec<Value> {
    let path = format!("{}/../../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// A list of rows as a matrix with a column for each.
pub fn columns(rows: &Value) -> Array2<f32> {
    let rows: Vec<Vec<f32>> = serde_json::from_value(rows.clone()).unwrap();
    Array2::from_shape_fn((rows[0].len(), rows.len()), |(feature, point)| rows[point][feature])
}

/// All the points train. No classes means regression.
pub fn dataset(inputs: Array2<f32>, targets: Vec<f32>, classes: usize) -> Data {
    let column = |values: Vec<f32>| Column::numbers("x", values.into_iter().map(f64::from).collect());
    let label = Column {
        categories: (0..classes).map(|class| class.to_string()).collect(),
        ..column(targets.clone())
    };
    let columns = inputs.rows().into_iter().map(|row| column(row.to_vec())).collect();
    let mut data = data_of(
        Table { name: String::new(), columns, label, picture: None, origin: Default::default() },
        serde_json::json!({ "testShare": 0 }),
    );
    data.by_point = inputs.t().iter().copied().collect();
    (data.inputs, data.labels, data.label_scaling) = (inputs, targets, unspiral_core::data::Scaling::NONE);
    data
}

pub fn data_of(table: Table, changes: Value) -> Data {
    let settings = Settings { dataset: unspiral_core::settings::Dataset::Table, ..settings(changes) };
    finish(Data::build(settings, Source { table: Some(table.into()), ..Source::default() }))
}

/// Numbers in [-1, 1) that follow from the seed.
pub fn noise(seed: u64) -> impl FnMut() -> f32 {
    let mut state = seed;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
}

pub fn random_network(inputs: usize, hidden: &[(usize, Activation)], head: Head, seed: u64) -> Network {
    let (mut network, mut next) = (Network::zeros(inputs, hidden, head), noise(seed));
    for layer in &network.layers {
        let scale = (3.0 / layer.inputs as f32).sqrt();
        network.parameters[layer.span()].iter_mut().for_each(|value| *value = scale * next());
    }
    network
}

/// A network of any shape, with data for it.
pub fn problem(
    activations: &'static [Activation],
    most_points: usize,
) -> impl Strategy<Value = (Network, Data)> {
    let hidden = prop::collection::vec((1..14usize, prop::sample::select(activations)), 0..4);
    let classes = prop::sample::select(&[0, 2, 2, 3, 5][..]);
    (1..7usize, hidden, classes, 1..most_points, any::<u64>()).prop_map(
        |(features, hidden, classes, points, seed)| {
            let mut next = noise(!seed);
            let inputs = Array2::from_shape_simple_fn((features, points), || 2.0 * next());
            let targets = (0..points)
                .map(|point| if classes == 0 { next() } else { (point % classes) as f32 })
                .collect();
            let data = dataset(inputs, targets, classes);
            (random_network(features, &hidden, data.head(), seed), data)
        },
    )
}

#[track_caller]
pub fn assert_close<A: Into<f64>, B: Into<f64>>(
    actual: impl IntoIterator<Item = A>,
    expected: impl IntoIterator<Item = B>,
    tolerance: f64,
) {
    let actual: Vec<f64> = actual.into_iter().map(Into::into).collect();
    let expected: Vec<f64> = expected.into_iter().map(Into::into).collect();
    assert_eq!(actual.len(), expected.len());
    for (index, (a, e)) in actual.iter().zip(&expected).enumerate() {
        assert!((a - e).abs() <= tolerance * (1.0 + e.abs()), "item {index} is {a}, not {e}");
    }
}

pub fn weights(lab: &Lab) -> Vec<u32> {
    bits(lab.snapshot().network())
}

pub fn change(lab: &mut Lab, changes: Value, gesture: Gesture) {
    lab.change(&changes, gesture).unwrap();
    settle(lab);
}
