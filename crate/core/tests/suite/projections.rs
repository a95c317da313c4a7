use crate::support::*;
use ndarray::{Array2, ArrayView2, Axis, s};
use proptest::prelude::*;
use serde_json::{Value, json};
use unspiral_core::analysis::projection::{Lens, Projection, embed};
use unspiral_core::data::Data;
use unspiral_core::lab::Lab;
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};

fn picture(lab: &Lab, level: usize, projection: Projection) -> Array2<f32> {
    finish(lab.snapshot().embedding(Lens::new(Site::after(level), projection))).points.clone()
}

/// The cosine between two pictures' centred coordinates.
fn likeness(a: ArrayView2<f32>, b: ArrayView2<f32>) -> f32 {
    let [a, b] = [a, b].map(|points| &points - &points.mean_axis(Axis(1)).unwrap().insert_axis(Axis(1)));
    (&a * &b).sum() / (a.pow2().sum() * b.pow2().sum()).sqrt()
}

#[test]
fn pca_agrees_with_numpys_svd() {
    for (case, dimensions) in fixture("pca.json").iter().flat_map(|case| [(case, 2), (case, 3)]) {
        let (x, scores) = (columns(&case["x"]), columns(&case["scores"]));
        let shares: Vec<f64> = serde_json::from_value(case["shares"].clone()).unwrap();
        let (network, targets) = (Network::zeros(x.nrows(), &[], Head::Binary), vec![0.0; x.ncols()]);
        let lens = Lens { dimensions, ..Lens::new(Site::after(0), Projection::Pca) };
        let embedding = finish(embed(&network, x.view(), &targets, &[], lens, x.slice(s![..3, ..])));
        assert_close([embedding.variance], [shares[..dimensions].iter().sum::<f64>()], 1e-6);
        assert_eq!(embedding.components.len(), dimensions);
        for (rank, component) in embedding.components.iter().enumerate() {
            let along = ndarray::arr1(&component.direction).dot(&embedding.points.mapv(f64::from));
            let sign = along.dot(&scores.row(rank).mapv(f64::from)).signum();
            assert_close(along * sign, scores.row(rank).to_vec(), 1e-4);
            assert_close([component.share], [shares[rank]], 1e-6);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_readout_view_shows_every_prediction((network, data) in problem(Activation::ALL, 60), dimensions in 2..4usize) {
        let lens = Lens { dimensions, ..Lens::new(Site::after(network.depth()), Projection::Readout) };
        let embedding = finish(embed(&network, data.inputs.view(), &data.labels, &[], lens, data.inputs.view()));
        let values = |network: &Network, inputs: &Array2<f32>, site: fn(&Network) -> Site| finish(evaluate::values(network, inputs.view(), site(network)));
        if network.head == Head::Binary {
            let logits = values(&network, &data.inputs, Site::logits);
            assert!(logits.iter().zip(embedding.points.row(0)).all(|(logit, x)| (*logit > 0.0) == (*x > 0.0)));
        }
        assert!(embedding.readout.is_some() || network.head.outputs() > dimensions + 1);
        if let Some(readout) = &embedding.readout {
            assert_close(values(readout, &embedding.points, Site::predictions), values(&network, &data.inputs, Site::predictions), 1e-3);
        }
        // The axes are orthonormal, so the picture's variance is its true share of the layer's.
        let spread = |points: &Array2<f32>| points.mapv(f64::from).var_axis(Axis(1), 0.0).sum();
        let layer = finish(evaluate::values(&network, data.inputs.view(), lens.site));
        assert_close([embedding.variance * spread(&layer)], [spread(&embedding.points)], 1e-4);
    }
}

#[test]
fn no_view_flips_or_spins_from_one_epoch_to_the_next() {
    for (seed, level, projection) in (1..=4).flat_map(|seed| {
        [
            (seed, 2, Projection::Readout),
            (seed, 2, Projection::Pca),
            (seed, 1, Projection::Pca),
            (seed, 1, Projection::Readout),
        ]
    }) {
        let mut lab = lab_at(json!({ "seed": seed, "points": 200 }), 0);
        let mut last = picture(&lab, level, projection);
        for epoch in 1..=700 {
            go(&mut lab, epoch);
            let next = picture(&lab, level, projection);
            let cosine = likeness(last.slice(s![1.., ..]), next.slice(s![1.., ..]));
            assert!(cosine > 0.7, "seed {seed}, layer {level}, {projection:?}, epoch {epoch}: {cosine}");
            last = next;
        }
    }
}

#[test]
fn a_view_does_not_depend_on_the_way_to_its_epoch() {
    let mut wanderer = lab_at(json!({}), 0);
    for epoch in [900, 13, 2500, 400] {
        go(&mut wanderer, epoch);
        picture(&wanderer, 2, Projection::Pca);
    }
    let direct = lab_at(json!({}), 400);
    for (level, &projection) in
        (1..=2).flat_map(|level| Projection::ALL.iter().map(move |projection| (level, projection)))
    {
        assert_eq!(picture(&wanderer, level, projection), picture(&direct, level, projection));
    }
}

#[test]
fn degenerate_layers_give_finite_pictures() {
    for (changes, variance) in [
        (json!({ "layers": [] }), 1.0),
        (json!({ "layers": [1] }), 1.0),
        (json!({ "layers": [40], "init": "zeros" }), 0.0),
    ] {
        for &projection in Projection::ALL {
            let mut changes = changes.clone();
            changes["classes"] = json!(if projection == Projection::Wheel { 3 } else { 2 });
            let report = finish(lab_at(changes, 3).hidden(Value::Null, json!(projection))).unwrap();
            assert!(
                report.points.len() == 400 && report.points.concat().iter().all(|value| value.is_finite())
            );
            assert_close([report.variance], [variance], 1e-6);
        }
    }
}

#[test]
fn a_probe_does_as_well_as_a_trained_perceptron_and_better_with_each_layer() {
    let moons =
        lab_at(json!({ "dataset": "moons", "layers": [], "noise": 0.2, "rate": 0.05 }), 3000).snapshot();
    assert_close(
        [finish(moons.probe_scores(Site::after(0))).train.loss],
        [finish(moons.scores()).train.loss],
        1e-4,
    );
    let spiral = lab_at(json!({}), 3000).snapshot();
    let [input, first, last] = [0, 1, 2].map(|level| finish(spiral.probe_scores(Site::after(level))).train);
    assert!(
        input.accuracy < 0.7 && input.loss > first.loss && first.loss > last.loss && last.accuracy > 0.98
    );
}

#[test]
fn the_unrolled_view_keeps_the_readout_and_follows_the_arm() {
    for changes in
        [json!({}), json!({ "seed": 3 }), json!({ "activation": "tanh" }), json!({ "layers": [16, 16] })]
    {
        let lab = lab_at(changes.clone(), 3000);
        let (snapshot, lens) = (lab.snapshot(), Lens::new(Site::after(2), Projection::Unrolled));
        let (unrolled, data) = (finish(snapshot.embedding(lens)), &snapshot.data);
        assert_eq!(unrolled.points.row(0), picture(&lab, 2, Projection::Readout).row(0));
        // The arm's length grows with the square of the radius, which is read from the points themselves.
        let squares = data.inputs.pow2().sum_axis(Axis(0)).insert_axis(Axis(0));
        let followed =
            likeness(unrolled.points.slice(s![1.., ..data.train]), squares.slice(s![.., ..data.train]));
        assert!(followed > 0.85, "{changes}: {followed}");
        assert_close([unrolled.correlation.unwrap()], [f64::from(followed)], 0.02);
        // Orthonormal axes take a unit cube's edges to lengths whose squares add up to their number.
        let corners = ndarray::concatenate![
            Axis(1),
            Array2::zeros((snapshot.network().sizes()[2], 1)),
            Array2::eye(snapshot.network().sizes()[2])
        ];
        let images = finish(unrolled.basis.apply(corners.view()));
        let axes = &images.slice(s![.., 1..]) - &images.slice(s![.., ..1]);
        assert_close(axes.dot(&axes.t()), [1.0, 0.0, 0.0, 1.0], 1e-4);
    }
}

#[test]
fn a_position_runs_from_left_to_right_on_both_moons_and_rings_have_none() {
    // So many that only a sample is drawn.
    let moons = Data::generate(&settings(json!({ "dataset": "moons", "noise": 0, "points": 5000 })));
    for data in [&moons, moons.drawn()] {
        for (point, position) in data.positions().iter().enumerate() {
            let centre = if data.labels[point] == 0.0 { -0.65 } else { 0.65 };
            assert_close(
                [centre - 1.3 * (std::f32::consts::PI * position).cos()],
                [data.inputs[[0, point]]],
                1e-4,
            );
        }
        assert_eq!(data.positions().len(), data.count());
    }
    let circles = lab_at(json!({ "dataset": "circles" }), 0);
    assert!(
        finish(circles.hidden(Value::Null, json!("unrolled"))).unwrap_err().0.contains("spiral or the moons")
    );
}
