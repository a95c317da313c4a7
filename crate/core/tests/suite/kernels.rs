use crate::support::*;
use ndarray::Axis;
use proptest::prelude::*;
use serde_json::json;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::kernel::{ZEROS, f32x4, math};
use unspiral_core::nn::activation::Activation::{self, *};
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::nn::plain::{PlainNetwork, activate};
use unspiral_core::support::random::{Random, Stream};
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};
use unspiral_core::training::trainer::{State, Trainer};

const SMOOTH: &[Activation] = &[Tanh, Sigmoid, Linear, Gelu, Sine];

/// The loss's slope by one number, which `nudge` changes.
fn finite_difference(
    reference: &PlainNetwork,
    loss: impl Fn(&PlainNetwork) -> f64,
    nudge: impl Fn(&mut PlainNetwork, f64),
) -> f64 {
    let [up, down] = [1e-6, -1e-6].map(|step| {
        let mut moved = reference.clone();
        nudge(&mut moved, step);
        loss(&moved)
    });
    (up - down) / 2e-6
}

fn numerical_gradient(network: &Network, loss: impl Fn(&PlainNetwork) -> f64) -> Vec<f64> {
    let slope = |(layer, unit, input): (usize, usize, Option<usize>)| {
        finite_difference(&PlainNetwork::of(network), &loss, |moved, step| match input {
            Some(input) => moved.layers[layer].weights[[unit, input]] += step,
            None => moved.layers[layer].biases[unit] += step,
        })
    };
    (0..network.parameters.len()).map(|index| slope(network.locate(index))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_layer_matches_the_reference((network, data) in problem(Activation::ALL, 150)) {
        let (x, reference) = (data.inputs.mapv(f64::from), PlainNetwork::of(&network));
        let (zs, activations) = reference.forward(&x);
        let values = |site| finish(evaluate::values(&network, data.inputs.view(), site));
        for level in 1..=network.depth() {
            assert_close(values(Site::before(level)), zs[level - 1].clone(), 1e-5);
            assert_close(values(Site::after(level)), activations[level].clone(), 1e-5);
        }
        assert_close(values(Site::predictions(&network)), reference.predict(&x), 1e-5);
        let score = finish(evaluate::score(&network, data.inputs.view(), data.targets(data.head())));
        assert_close([score.loss], [reference.loss(&x, &data.labels)], 1e-5);
    }

    #[test]
    fn gradients_match_finite_differences((network, data) in problem(Activation::ALL, 12)) {
        let x = data.inputs.mapv(f64::from);
        let gradient = finish(evaluate::gradient(&network, data.inputs.view(), data.targets(data.head())));
        assert_close(gradient.to_vec(), numerical_gradient(&network, |moved| moved.loss(&x, &data.labels)), 1e-4);
    }

    #[test]
    fn the_computation_graph_matches_finite_differences((network, data) in problem(Activation::ALL, 4)) {
        let point = data.count() - 1;
        let (trace, x) = (Trace::new(&network, &data, point), data.inputs_of(point..point + 1).mapv(f64::from));
        let loss = |moved: &PlainNetwork| moved.loss(&x, &data.labels[point..]);
        assert_close([trace.loss], [loss(&PlainNetwork::of(&network))], 1e-5);
        assert_close(trace.gradient.parameters.to_vec(), numerical_gradient(&network, loss), 1e-4);
        for layer in 0..network.depth() {
            // Nudging an activation is nudging the next layer's biases by that unit's weights.
            let by_value = (0..network.layers[layer].units).map(|unit| {
                finite_difference(&PlainNetwork::of(&network), loss, |moved, step| {
                    let next = &mut moved.layers[layer + 1];
                    next.biases.scaled_add(step, &next.weights.column(unit));
                })
            });
            assert_close(trace.value_errors(&network, layer), by_value, 1e-4);
            let chained = trace.value_errors(&network, layer).into_iter().zip(trace.slopes(&network, layer)).map(|(a, b)| a * b);
            assert_close(chained, trace.layers[layer].errors.clone(), 1e-5);
            assert_close(trace.layers[layer].errors.clone(), trace.gradient.biases(layer).to_vec(), 0.0);
        }
    }

    #[test]
    fn shuffled_and_ragged_batches_match_the_reference((network, data) in problem(SMOOTH, 200), batch in 0..140usize, seed: u32) {
        let rate = 0.003;
        let training = settings(json!({ "optimizer": "sgd", "rate": rate, "batch": batch })).training;
        let (mut reference, mut trainer) = (PlainNetwork::of(&network), Trainer::new(State::from(network, training), seed));
        trainer.train_epochs(&data, 2);
        for epoch in 0..2 {
            let mut order = vec![0; data.train];
            Random::new(seed, Stream::Shuffle { epoch }).permutation(&mut order);
            for points in order.chunks(if batch == 0 { data.train } else { batch }) {
                let points: Vec<usize> = points.iter().map(|&point| point as usize).collect();
                let y: Vec<f32> = points.iter().map(|&point| data.labels[point]).collect();
                reference.descend(&data.inputs.select(Axis(1), &points).mapv(f64::from), &y, rate);
            }
        }
        assert_close(trainer.state.network.parameters.to_vec(), reference.flat(), 1e-5);
    }

    #[test]
    fn slicing_does_not_change_a_bit((network, data) in problem(Activation::ALL, 300), batch in 0..200usize, budget in 1..100_000usize) {
        let mut whole = Trainer::new(State::from(network, settings(json!({ "batch": batch })).training), 7);
        let mut sliced = whole.clone();
        whole.train_epochs(&data, 3);
        while sliced.state.epoch < 3 {
            sliced.train(&data, &mut { budget });
        }
        assert_eq!(bits(&sliced.state.network), bits(&whole.state.network));
    }
}

#[test]
fn the_widest_layers_match_the_reference() {
    let (network, data) = (
        random_network(2, &[(256, Tanh), (255, Gelu)], Head::Binary, 1),
        unspiral_core::data::Data::generate(&settings(json!({ "points": 70 }))),
    );
    let expected = PlainNetwork::of(&network).gradient(&data.inputs.mapv(f64::from), &data.labels).flat();
    assert_close(
        finish(evaluate::gradient(&network, data.inputs.view(), data.targets(data.head()))).to_vec(),
        expected,
        1e-6,
    );
}

#[test]
fn activations_and_slopes_are_accurate_to_single_precision() {
    let sweep = (-30_000..=30_000).map(|step| step as f32 / 997.0).chain([1e-20, -1e-6, 100.0, -100.0]);
    for (z, &activation) in sweep.flat_map(|z| Activation::ALL.iter().map(move |activation| (z, activation)))
    {
        let (mut value, mut slope) = ([[f32x4::splat(z); _]], [ZEROS]);
        activation.apply(&mut value, &mut slope, 1);
        let expected = activate(activation, z.into());
        assert_close([value[0][0].to_array()[0]], [expected.0], 5e-7);
        // 1 − a² doubles the error of a.
        assert_close([slope[0][0].to_array()[0]], [expected.1], if activation == Tanh { 1e-6 } else { 5e-7 });
    }
}

#[test]
fn the_loss_keeps_its_digits_at_any_logit() {
    for z in [-70.0, -20.0, -3.0, -1e-3, 0.0, 0.7, 30.0, 1e4, 1e30f32] {
        let expected = f64::from(z).max(0.0) + (-f64::from(z).abs()).exp().ln_1p();
        assert_close([f64::from(math::softplus(f32x4::splat(z)).to_array()[0]) / expected], [1.0], 1e-6);
    }
}

#[test]
fn shuffles_are_uniform() {
    let mut counts = std::collections::HashMap::new();
    for epoch in 0..24_000 {
        let mut order = [0; 4];
        Random::new(3, Stream::Shuffle { epoch }).permutation(&mut order);
        *counts.entry(order).or_insert(0) += 1;
    }
    assert!(counts.len() == 24 && counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn no_subnormals_build_up() {
    for changes in [json!({ "rate": 0.1 }), json!({ "optimizer": "momentum", "rate": 0.3, "l2": 0.01 })] {
        let state = lab_at(json!({ "points": 40, "dataset": "blobs" }), 0);
        let training = settings(changes).training;
        let mut trainer = Trainer::new(State::from(state.run().state.network.clone(), training), 1);
        for _ in 0..120 {
            trainer.train_epochs(&state.run().data, 1000);
            let vectors =
                trainer.state.optimizer.vectors().into_iter().chain([&trainer.state.network.parameters]);
            assert!(!vectors.flat_map(|vector| vector.iter()).any(|value| value.is_subnormal()));
        }
    }
}
