use crate::support::*;
use ndarray::{Array2, s};
use serde_json::json;
use unspiral_core::analysis::examples::{nearest, strongest};
use unspiral_core::analysis::projection::{Lens, Projection, probe};
use unspiral_core::analysis::trace::Trace;
use unspiral_core::data::pen::Stroke;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::nn::plain::PlainNetwork;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};

/// As a user gets it who chooses Digits.
fn digits() -> Lab {
    let mut lab = lab_at(json!({}), 3000);
    change(&mut lab, json!({ "dataset": "digits" }), Gesture::New);
    lab
}

/// The sums are those of the published file.
#[test]
fn the_digits_are_whole_and_share_one_scale() {
    let data = digits().run().data.clone();
    let pixels: f64 = (0..data.count()).flat_map(|point| data.row(point)).sum();
    assert_eq!(
        (data.count(), data.features.len(), pixels, data.labels.iter().sum::<f32>()),
        (1797, 64, 561_718.0, 8070.0)
    );
    assert!(
        data.features.iter().all(|feature| (feature.scaling.shift, feature.scaling.scale) == (0.0, 16.0))
    );
}

#[test]
fn choosing_digits_sets_up_a_network_that_reads_them_and_leaving_them_undoes_that() {
    let mut lab = digits();
    let status = finish(lab.status());
    assert_eq!((status.epoch, lab.snapshot().network().sizes()), (100, vec![64, 32, 10]));
    assert!(status.test_accuracy >= Some(0.96) && status.problem.is_none());
    change(&mut lab, json!({ "dataset": "spiral" }), Gesture::New);
    assert_eq!((lab.epoch(), lab.settings()), (3000, settings(json!({}))));
}

#[test]
fn a_drawing_is_read_alike_wherever_and_however_large_it_is_drawn() {
    let lab = digits();
    let ring =
        (0..=20).map(|step| (step as f32 * 0.314).sin_cos()).map(|(x, y)| [0.3 * x, 0.5 * y]).collect();
    let shapes: [(usize, Vec<Stroke>); 3] = [
        (0, vec![ring]),
        (2, vec![vec![[-0.25, -0.35], [0.0, -0.5], [0.2, -0.3], [-0.25, 0.5], [0.35, 0.5]]]),
        (7, vec![vec![[-0.3, -0.5], [0.3, -0.5], [-0.1, 0.5]], vec![[-0.2, 0.0], [0.35, 0.0]]]),
    ];
    for (digit, strokes) in shapes {
        let drawn = |size: f32, shift: f32| {
            let moved =
                |stroke: &Stroke| stroke.iter().map(|place| place.map(|part| size * part + shift)).collect();
            lab.run().data.drawing(&Vec::from_iter(strokes.iter().map(moved))).unwrap()
        };
        let network = lab.snapshot().network().clone();
        let outputs = finish(evaluate::values(&network, drawn(1.0, 0.5).view(), Site::predictions(&network)));
        assert_eq!(strongest(outputs.column(0), 1), [digit]);
        assert_close(drawn(0.125, 0.75), drawn(1.0, 0.5), 0.07);
        assert_close([drawn(1.0, 0.5).mean().unwrap()], lab.run().data.inputs.mean(), 0.08);
    }
    assert!(lab.run().data.drawing(&[vec![[0.5; 2]]]).unwrap().sum() > 0.0);
}

#[test]
fn a_pixels_part_is_its_value_times_the_slope_of_the_answers_lead() {
    let lab = lab_at(json!({ "dataset": "digits", "layers": [12, 9], "activation": "tanh", "batch": 64 }), 5);
    let (network, data) = (lab.snapshot().network().clone(), &lab.run().data);
    let (trace, plain) = (Trace::new(&network, data, 3), PlainNetwork::of(&network));
    let class = strongest((&trace.layers[2].sums).into(), 1)[0];
    let lead = |pixel: usize, factor: f64| {
        let mut input: Array2<f64> = data.inputs_of(3..4).mapv(f64::from);
        input[[pixel, 0]] *= factor;
        let logits = plain.forward(&input).0.remove(2);
        logits[[class, 0]] - logits.mean().unwrap()
    };
    assert_close(
        trace.contributions(&network),
        (0..64).map(|pixel| (lead(pixel, 1.0001) - lead(pixel, 0.9999)) / 2e-4),
        1e-4,
    );
}

#[test]
fn neighbours_are_the_nearest_other_points() {
    let values = ndarray::array![[0.0, 3.0, 0.0, 1.0, -5.0], [0.0, 0.0, 2.0, 1.0, 0.0]];
    assert_eq!(nearest(values.view(), &[0.0, 0.0], Some(0), 3), [3, 2, 1]);
    assert_eq!(nearest(values.view(), &[-4.0, 0.0], None, 9), [4, 0, 2, 3, 1]);
}

#[test]
fn the_wheel_sends_each_class_along_its_spoke_and_the_tour_only_turns() {
    let snapshot = digits().snapshot();
    let (data, spokes) = (&snapshot.data, probe::spokes(10).mapv(|part| part as f32));
    for (level, least) in [(1, 0.5), (2, 0.95)] {
        let wheel = finish(snapshot.embedding(Lens::new(Site::after(level), Projection::Wheel)));
        let reaches = spokes.t().dot(&wheel.points);
        let kept =
            (0..1797).filter(|&point| strongest(reaches.column(point), 1)[0] as f32 == data.labels[point]);
        assert!(kept.count() as f64 > least * 1797.0);
    }
    let values = finish(snapshot.values(Site::after(1)));
    let at =
        |moment| finish(snapshot.embedding(Lens { moment, ..Lens::new(Site::after(1), Projection::Tour) }));
    let spread =
        |points: Array2<f32>| points.slice(s![.., ..data.train]).var_axis(ndarray::Axis(1), 0.0).sum();
    let later = at(30.0);
    assert_close([spread(later.points.clone()) / spread((*values).clone())], [later.variance], 1e-3);
    let moved = |other: f64| (&at(other).points - &later.points).abs().mean().unwrap();
    assert!(moved(30.02) < 0.02 && moved(40.0) > 0.5);
}
