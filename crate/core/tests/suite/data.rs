use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use unspiral_core::data::{Data, Plane, Slice};
use unspiral_core::settings::{Dataset, FIELDS, Settings};
use unspiral_core::support::work::finish;

const TWO_CLASSES: &[Dataset] = Dataset::ALL.split_at(Dataset::Empty as usize).0;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_dataset_is_balanced_split_as_asked_and_inside_its_plot(
        dataset in prop::sample::select(TWO_CLASSES), points in 4..400usize, share in 0.0..0.9f64, noise in 0.0..1.0f64, difficulty in 1..=8, seed: u32,
    ) {
        let settings = settings(json!({ "dataset": dataset, "points": points, "testShare": share, "noise": noise, "difficulty": difficulty, "dataSeed": seed }));
        let data = Data::generate(&settings);
        let (points, held_out) = if dataset == Dataset::Xor4 { (4, 0.0) } else { (points, (points as f64 * share).round().min(points as f64 - 2.0)) };
        assert_eq!(data.count(), points);
        assert!((data.test_points().len() as f64 - held_out).abs() <= 1.0);
        let ones = data.labels[..data.train].iter().sum::<f32>();
        assert!(ones >= 1.0 && (2.0 * ones - data.train as f32).abs() <= 2.0);
        let plane = Plane::new(&data, Slice::default());
        let [x0, y0, x1, y1] = plane.bounds;
        assert!((0..points).map(|point| plane.place(&data, point)).all(|[x, y]| (x0..=x1).contains(&x) && (y0..=y1).contains(&y)));
    }
}

#[test]
fn the_weights_seed_leaves_the_data_alone() {
    let data = |changes| Data::generate(&settings(changes)).inputs;
    assert_eq!(data(json!({ "seed": 5 })), data(json!({})));
    assert_ne!(data(json!({ "dataSeed": 5 })), data(json!({})));
}

#[test]
fn every_dataset_can_be_learnt_and_only_blobs_by_a_line() {
    for &dataset in TWO_CLASSES {
        let accuracy = |layers: &[usize]| {
            let lab = lab_at(
                json!({ "dataset": dataset, "layers": layers, "rate": 0.01, "difficulty": 2, "noise": 0.02 }),
                1200,
            );
            finish(lab.snapshot().scores()).headline().1.accuracy
        };
        assert!(accuracy(&[16, 16]) > 0.88, "{dataset:?}");
        assert_eq!(accuracy(&[]) > 0.95, dataset == Dataset::Blobs, "{dataset:?}");
    }
}

#[test]
fn the_table_of_settings_covers_every_key_and_accepts_its_own_stops() {
    let defaults = serde_json::to_value(Settings::default()).unwrap();
    assert_eq!(defaults.as_object().unwrap().len(), FIELDS.len());
    assert_eq!(Settings::default().with(&defaults), Ok(Settings::default()));
    for field in FIELDS {
        assert!(
            field.stops.iter().all(|stop| Settings::default().with(&json!({ field.key: stop })).is_ok()),
            "{}",
            field.key
        );
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let bad = json!([
        { "layers": [0] }, { "layers": [257] }, { "layers": vec![2; 9] }, { "layers": 8 }, { "rate": 0 }, { "rate": "fast" },
        { "seed": -1 }, { "seed": 1.5 }, { "seed": 4_294_967_296u64 }, { "testShare": 0.95 }, { "dataset": "mnist" }, { "colour": 1 },
    ]);
    for changes in bad.as_array().unwrap() {
        let key = changes.as_object().unwrap().keys().next().unwrap();
        assert!(Settings::default().with(changes).unwrap_err().0.contains(key), "{changes}");
    }
}

#[test]
fn the_picker_offers_every_dataset_once() {
    use unspiral_core::settings::Dataset;
    let mut offered: Vec<Dataset> = Dataset::GROUPS.iter().flat_map(|(_, group)| *group).copied().collect();
    offered.sort_by_key(|&dataset| dataset as usize);
    assert_eq!(offered, Dataset::ALL);
}

#[test]
fn label_noise_redraws_its_share_of_the_training_labels_and_no_others() {
    let noisy = |share: f64, classes: usize| {
        Data::generate(&settings(json!({ "labelNoise": share, "points": 10_000, "classes": classes })))
    };
    for classes in [2, 10] {
        let (clean, some, more) = (noisy(0.0, classes), noisy(0.2, classes), noisy(0.4, classes));
        let changed: Vec<usize> =
            (0..10_000).filter(|&point| some.labels[point] != clean.labels[point]).collect();
        // A label that is drawn again is the old one once in so many classes.
        assert_close([changed.len() as f64 / 8000.0], [0.2 * (1.0 - 1.0 / classes as f64)], 0.008);
        assert!(changed.iter().all(|&point| point < some.train && more.labels[point] == some.labels[point]));
        assert_eq!(changed, (0..10_000).filter(|&point| some.is_mislabelled(point)).collect::<Vec<_>>());
        assert_eq!(some.inputs, clean.inputs);
    }
}
