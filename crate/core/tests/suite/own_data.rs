//! Tables, the brush, many classes and regression.

use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use std::rc::Rc;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::data::{Plane, Slice};
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate;

/// Sorted by class, with a missing cell in every seventh row, a category, and rows that repeat.
fn table(rows: usize, classes: usize, period: usize) -> Table {
    let column = |name, value: &dyn Fn(usize) -> f64| Column::numbers(name, (0..rows).map(value).collect());
    let words = |count| (0..count).map(|word| format!("w{word}")).collect();
    let columns = vec![
        column("size", &|row| 5000.0 + 100.0 * ((row % period) as f64).sqrt()),
        column("gappy", &|row| if row % period % 7 == 3 { f64::NAN } else { (row % period % 5) as f64 }),
        Column { categories: words(3), ..column("kind", &|row| (row % period % 3) as f64) },
    ];
    let label = match classes {
        0 => column("price", &|row| 2e5 + 1e4 * ((row % period) as f64).sqrt()),
        _ => Column { categories: words(classes), ..column("class", &|row| (row * classes / rows) as f64) },
    };
    Table { name: "t".into(), columns, label, picture: None, origin: Default::default() }
}

fn lab_with(table: Table, epoch: u32) -> Lab {
    let mut lab = lab_at(json!({}), 0);
    lab.load_table(table);
    go(&mut lab, epoch);
    lab
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_split_is_stratified_however_often_rows_repeat(rows in 200..600usize, classes in 2..5usize, period in 2..700usize, share in 0.1..0.6f64, seed: u32) {
        let data = data_of(table(rows, classes, period), json!({ "testShare": share, "dataSeed": seed }));
        for class in 0..classes {
            let held = data.test_points().filter(|&point| data.label(point) == class as f64).count();
            assert!((held as f64 - share * (0..rows).filter(|&point| data.label(point) == class as f64).count() as f64).abs() <= 2.0);
        }
        assert!(!data.labels[..data.train].is_sorted());
    }

    #[test]
    fn nothing_is_fitted_on_test_rows(seed: u32) {
        let data = data_of(table(90, 3, 1000), json!({ "dataSeed": seed }));
        let mut changed = table(90, 3, 1000);
        let shifted = |(value, row)| if data.rows[data.train..].contains(&row) { value + 1e4 } else { value };
        changed.columns[..2].iter_mut().for_each(|column| column.values = column.values.iter().zip(0..).map(shifted).collect());
        let other = data_of(changed, json!({ "dataSeed": seed }));
        assert_eq!(other.inputs_of(other.train_points()), data.inputs_of(data.train_points()));
        let trained = data.inputs_of(data.train_points());
        assert_close([trained.row(0).mean().unwrap(), trained.row(0).std(0.0), trained.row(1).mean().unwrap()], [0.0, 1.0, 0.0], 1e-5);
        assert!((0..data.count()).all(|point| data.row(point).skip(2).sum::<f64>() == 1.0));
    }
}

#[test]
fn a_regression_speaks_in_the_users_units() {
    let mut lab = lab_with(table(200, 0, 1000), 1500);
    let (data, status) = (lab.run().data.clone(), finish(lab.status()));
    let rows: Vec<Vec<f64>> = data.test_points().map(|point| data.row(point).collect()).collect();
    let predictions = lab.predict(&json!(rows)).unwrap();
    let errors = predictions
        .iter()
        .zip(data.test_points())
        .map(|(guess, point)| (guess[0] - data.label(point)).powi(2));
    let loss = errors.sum::<f64>() / predictions.len() as f64;
    assert!(loss.sqrt() < 3000.0 && status.test_accuracy.is_none());
    assert_close(status.test_loss, [loss], 1e-3);

    let before = bits(&lab.run().state.network);
    lab.set_weights(&json!(lab.model().layers)).unwrap();
    assert_eq!(bits(&lab.run().state.network), before);
}

#[test]
fn the_built_in_tasks_can_be_learnt() {
    for (changes, least) in [
        (json!({ "dataset": "penguins", "layers": [8, 8] }), 0.95),
        (json!({ "dataset": "blobs", "classes": 16 }), 0.9),
        (json!({ "dataset": "spiral", "classes": 4, "turns": 0.75, "layers": [16, 16] }), 0.95),
        (json!({ "dataset": "plane", "layers": [] }), 0.97),
        (json!({ "dataset": "bumps", "layers": [16, 16] }), 0.9),
        (json!({ "dataset": "ripple", "layers": [32, 32] }), 0.9),
        (json!({ "dataset": "circles", "layers": [], "inputs": ["x1Squared", "x2Squared"] }), 0.97),
        (json!({ "dataset": "xor", "layers": [], "inputs": ["product"] }), 0.97),
    ] {
        let lab = lab_at(changes.clone(), 3000);
        let (run, accuracy) = (lab.run(), finish(lab.snapshot().scores()).test.unwrap().accuracy);
        assert!(accuracy >= least, "{changes}: {accuracy}");
        if !run.data.classes().is_empty() {
            let counts = finish(evaluate::confusion(&run.state.network, &run.data, run.data.test_points()));
            let right: usize = (0..counts.len()).map(|class| counts[class][class]).sum();
            assert_eq!(right as f64 / counts.concat().iter().sum::<usize>() as f64, accuracy);
        }
    }
}

#[test]
fn a_slice_shows_the_prediction_for_the_held_row() {
    let lab = lab_with(table(90, 0, 1000), 50);
    let (snapshot, held) = (lab.snapshot(), [None, None, Some(2.0)]);
    let plane = Plane::new(&snapshot.data, Slice { axes: Some([1, 0]), held: &held });
    let grid = finish(snapshot.grid(&plane, evaluate::Site::logits(snapshot.network()), None, 2));
    let [x0, _, _, y1] = plane.bounds;
    assert_eq!(
        lab.predict(&json!([[y1, x0, 0, 0, 1]])).unwrap(),
        [[snapshot.data.label_scaling.undo(grid[[0, 0]])]]
    );
}

#[test]
fn large_data_is_made_in_slices_and_scored_whole() {
    let mut lab = lab_at(json!({}), 0);
    lab.load_table(table(60_000, 3, 100_000));
    assert_eq!(lab.run().data.count(), 500);
    lab.change(&json!({ "layers": [4] }), Gesture::New).unwrap();
    settle(&mut lab);
    let data = &lab.run().data;
    assert_eq!((data.count(), data.drawn().count(), data.drawn().train), (60_000, 4000, 3200));
    assert_eq!(lab.run().state.network.sizes(), [5, 4, 3]);
    assert_eq!(finish(lab.hidden(json!(1), json!("pca"))).unwrap().points.len(), 48_000);
}

#[test]
fn the_boundary_follows_the_brush_and_a_stroke_is_one_undo() {
    let mut lab = lab_at(json!({ "dataset": "empty" }), 0);
    assert_eq!(finish(lab.status()).train_loss, None);
    let stroke = |lab: &mut Lab, brush, from, to| {
        lab.brush = lab.brush.with(&brush).unwrap();
        lab.paint(&[from], Gesture::New).unwrap();
        lab.paint(&[to], Gesture::Continued).unwrap();
        settle(lab);
        lab.run().data.count()
    };
    assert_eq!(stroke(&mut lab, json!({ "tool": "paint" }), [0.2, 0.2], [0.2, 0.81]), 25);
    assert_eq!(stroke(&mut lab, json!({ "tool": "spray", "class": 1 }), [0.8, 0.2], [0.8, 0.81]), 100);
    assert_eq!(lab.run().data.test_points().len(), 20);
    let sides = lab.predict(&json!([[-1.4, 0], [1.4, 0]])).unwrap();
    assert!(sides[0][0] < 0.05 && sides[1][0] > 0.95);
    stroke(&mut lab, json!({ "class": 2 }), [0.5, 0.5], [0.5, 0.5]);
    assert_eq!(lab.run().data.classes().len(), 3);
    lab.undo();
    assert_eq!(stroke(&mut lab, json!({ "tool": "erase" }), [0.2, 0.05], [0.2, 0.95]), 75);
    lab.undo();
    assert_eq!(lab.run().data.count(), 100);

    lab.change(&json!({ "dataset": "blobs" }), Gesture::New).unwrap();
    let (rows, bounds) = (lab.run().data.rows.clone(), Plane::new(&lab.run().data, Slice::default()).bounds);
    assert!(stroke(&mut lab, json!({}), [0.2, 0.2], [0.4, 0.4]) < 400);
    assert_eq!(Plane::new(&lab.run().data, Slice::default()).bounds, bounds);
    lab.clear_painting();
    assert_eq!(lab.run().data.rows, rows);
    assert!(lab.configure(&json!({ "dataset": "table" })).unwrap_err().0.contains("no table"));
}

#[test]
fn the_undo_history_is_bounded_by_bytes() {
    // 48 MB, and half as much again for its inputs.
    let large = |name: &str| {
        let column = |index: usize| {
            Column::numbers("x", (0..60_000).map(|row| (row * index % 101) as f64 + 0.5).collect())
        };
        Table {
            picture: None,
            name: name.into(),
            columns: (1..=100).map(column).collect(),
            label: column(3),
            origin: Default::default(),
        }
    };
    let mut lab = lab_with(large("same"), 0);
    let first = Rc::downgrade(&lab.recipe().source.table.unwrap());
    let mut grown = 0;
    for name in ["same", "same", "a", "b", "c", "d"] {
        let load = || {
            lab.load_table(large(name));
            settle(&mut lab);
        };
        grown += allocation_counter::measure(load).bytes_current;
        assert_eq!(first.ptr_eq(&Rc::downgrade(&lab.recipe().source.table.unwrap())), name == "same");
        assert!(grown <= 128 << 20, "{grown}");
    }
    assert_eq!(first.strong_count(), 0);
    lab.undo();
    settle(&mut lab);
    assert_eq!(lab.run().data.table.name, "c");
}

#[test]
fn a_slice_along_a_category_feeds_only_rows_that_can_exist() {
    let lab = lab_with(table(90, 3, 1000), 50);
    let (snapshot, side) = (lab.snapshot(), 16);
    let plane = Plane::new(&snapshot.data, Slice { axes: Some([0, 3]), held: &[] });
    let places = unspiral_core::data::lattice(plane.bounds, side);
    let inputs = plane.inputs_at(&snapshot.data, &places);
    let flags = inputs.slice(ndarray::s![2.., ..]);
    assert!(flags.iter().all(|flag| [0.0, 1.0].contains(flag)));
    assert!(
        flags.columns().into_iter().all(|row| row.sum() == 1.0)
            && flags.rows().into_iter().all(|flag| flag.sum() > 0.0)
    );
    let site = unspiral_core::training::evaluate::Site::logits(snapshot.network());
    assert_eq!(
        *finish(snapshot.grid(&plane, site, None, side)),
        finish(snapshot.values_at(&plane, &places, site))
    );
}

#[test]
fn the_eraser_takes_rows_with_a_missing_cell_and_nothing_is_painted_outside() {
    let mut holed = table(90, 2, 1000);
    holed.columns.truncate(2);
    for (index, column) in holed.columns.iter_mut().enumerate() {
        let holed = |(row, value)| if row < 30 && row % 3 == index { f64::NAN } else { value };
        column.values = column.values.iter().enumerate().map(holed).collect();
    }
    let mut lab = lab_with(holed, 1);
    lab.paint(&[[-0.2, 0.1], [-0.1, 1.3], [1.2, 1.1]], Gesture::New).unwrap();
    assert!(lab.recipe().source.painting.is_empty());
    lab.brush = lab.brush.with(&json!({ "tool": "erase" })).unwrap();
    for line in (0..=25).map(|line| f64::from(line) / 25.0) {
        lab.paint(&[[0.0, line], [1.0, line]], Gesture::New).unwrap();
        settle(&mut lab);
    }
    assert_eq!(lab.run().data.count(), 0);
}

#[test]
fn too_many_rows_times_inputs_are_refused_before_they_are_built() {
    let checked = |rows| {
        let mut table = table(rows, 2, 7);
        table.columns =
            vec![Column { categories: vec![String::new(); 1000], ..Column::numbers("x", vec![0.0; rows]) }];
        table.check()
    };
    assert!(checked(55_000).is_ok() && checked(55_001).unwrap_err().0.contains("55 million"));
}
