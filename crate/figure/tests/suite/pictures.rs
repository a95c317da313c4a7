//! Pictures, words and files.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use unspiral_core::support::work::finish;
use unspiral_figure::contour::zero_lines;
use unspiral_figure::draw_input::DrawInput;
use unspiral_figure::export::{Film, Medium};
use unspiral_figure::focus::Target;
use unspiral_figure::geometry::{Point, Rect, distance};
use unspiral_figure::panels::Panel;
use unspiral_figure::scale::Scale;
use unspiral_figure::scene::{Align, Item};
use unspiral_figure::text_panels::TextPanelId;
use unspiral_figure::view::View;
use unspiral_figure::words;

fn any_settings() -> impl Strategy<Value = Value> {
    let pick = |names: &'static [&'static str]| prop::sample::select(names);
    let layers = prop::collection::vec(prop::sample::select(&[1, 2, 3, 7, 30][..]), 0..5);
    let choices = (
        pick(&[
            "spiral", "xor4", "rings", "blobs", "ripple", "penguins", "empty", "wave", "line", "sketch",
            "digits",
        ]),
        pick(&["relu", "linear", "sigmoid", "sine"]),
        pick(&["auto", "auto", "zeros"]),
    );
    (layers, choices, prop::sample::select(&[0.01, 1e6][..]), 4..80).prop_map(|(layers, (dataset, activation, init), rate, points)| {
        json!({ "layers": layers, "dataset": dataset, "activation": activation, "init": init, "rate": rate, "points": points, "optimizer": "sgd",
            "target": if points % 3 == 0 { "input" } else { "label" },
            "classes": 2 + points % 15, "inputs": if points % 4 == 0 { vec!["product"] } else { vec!["x1", "x2"] } })
    })
}

fn any_view() -> impl Strategy<Value = Value> {
    let projection = prop::sample::select(&["unrolled", "readout", "pca", "units", "wheel", "tour"][..]);
    (prop::option::of(0..24), projection, any::<[bool; 5]>(), 0..30).prop_map(|(position, projection, flags, step)| {
        json!({
            "position": position.map(|halves| f64::from(halves) / 2.0), "projection": projection, "step": step, "units": [5, 5, 200],
            "solid": flags[0], "grid": flags[1], "regions": flags[2], "mistakes": flags[3], "logLoss": flags[4], "logEpochs": flags[4],
            "zoom": 1 + step % 3, "pan": [0.9, -0.2], "tour": step,
            "landscape": if flags[0] { "pair" } else { "run" },
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_panel_draws_any_network_with_finite_marks_and_its_text_inside(
        settings in any_settings(), view in any_view(), epoch in 0..12u32, width in 300.0..700.0f32, height in 170.0..500.0f32,
    ) {
        let mut subject = subject(&lab_at(settings, epoch), view);
        subject.focus.hover = Some(Target::Point { index: 1 }).filter(|point| point.exists(&subject.snapshot));
        for &panel in Panel::ALL {
            let scene = finish(panel.draw(&subject, [width, height]));
            assert!(!scene.description.is_empty() && !texts(&scene).contains("NaN"), "{panel:?}");
            for item in flattened(&scene.items) {
                match item {
                    Item::Markers { points, .. } => assert!(points.as_flattened().iter().all(|value| value.is_finite()), "{panel:?}"),
                    Item::Text { at: [x, y], text, font } if !font.upright => {
                        let left = x - font.width(&text) * [Align::Left, Align::Center, Align::Right].iter().position(|&align| align == font.align).unwrap() as f32 / 2.0;
                        let room = Rect::of(scene.size).grown(3.0);
                        assert!(room.contains([left, y]) && room.contains([left + font.width(&text), y]), "{panel:?} clips {text:?}");
                    }
                    _ => {}
                }
            }
        }
        for &page in TextPanelId::ALL {
            let sheet = finish(page.write(&subject));
            assert!(sheet.tables.iter().all(|table| table.rows.iter().all(|row| row.len() == table.header.len())), "{page:?}");
        }
    }
}

#[test]
fn the_drawn_boundary_is_where_the_network_says_one_half() {
    let lab = lab_at(json!({ "dataset": "circles", "activation": "tanh" }), 400);
    let scene = finish(Panel::Input.draw(&subject(&lab, json!({})), [600.0, 460.0]));
    let Item::Group { clip: plot, items, .. } = &scene.items[0] else { panic!("the plot comes first") };
    let Some(Item::Path { points, .. }) = items.iter().find(|item| matches!(item, Item::Path { .. })) else {
        panic!()
    };
    let [x0, y0, x1, y1] = subject(&lab, json!({})).plane().bounds.map(|edge| edge as f32);
    let place = |[x, y]: &Point| {
        [x0 + (x - plot.x) / plot.width * (x1 - x0), y1 - (y - plot.y) / plot.height * (y1 - y0)]
    };
    let places: Vec<Point> = points.iter().filter(|point| !point[0].is_nan()).map(place).collect();
    assert!(places.len() > 100);
    assert!(lab.predict(&json!(places)).unwrap().iter().all(|output| (output[0] - 0.5).abs() < 0.005));
}

#[test]
fn a_circles_contour_is_one_closed_line() {
    let values: Vec<f32> = (0..1600)
        .map(|node| 12.5 - distance([(node % 40) as f32, (node / 40) as f32], [19.0, 21.0]))
        .collect();
    let line = zero_lines(&values, 40);
    let (gap, points) = line.split_last().unwrap();
    assert!(gap[0].is_nan() && points.first() == points.last());
    assert!(points.iter().all(|&point| (distance(point, [19.0, 21.0]) - 12.5).abs() < 0.02));
}

#[test]
fn the_hidden_plot_says_what_it_shows() {
    for (settings, view, words) in [
        (json!({}), json!({}), "distance to the output's boundary"),
        (json!({}), json!({ "position": 2 }), "a fitted probe's boundary"),
        (json!({}), json!({ "position": 2.5 }), "Interpolated"),
        (json!({}), json!({}), "the upward direction was chosen to follow the arm"),
        (json!({ "dataset": "moons" }), json!({}), "chosen to follow the moon"),
        (json!({ "dataset": "circles" }), json!({}), "widest other direction"),
        (json!({ "classes": 3 }), json!({}), "direction 2 that the output reads"),
        (json!({ "classes": 4 }), json!({}), "best plane of the logits"),
        (json!({ "layers": [2] }), json!({}), "unit 1"),
        (json!({ "layers": [1] }), json!({}), "one dimension"),
        (json!({ "layers": [] }), json!({}), "No hidden layer"),
        (json!({ "init": "zeros" }), json!({}), "Every unit of layer 1 is dead"),
    ] {
        let scene = finish(Panel::Hidden.draw(&subject(&lab_at(settings, 2), view), [600.0, 460.0]));
        assert!(texts(&scene).contains(words), "{words}: {}", texts(&scene));
    }
}

#[test]
fn a_film_runs_from_epoch_zero_in_growing_steps_and_holds_its_end() {
    let epochs = |epoch, options| {
        let film = Film::new(Medium::Gif, lab_at(json!({}), epoch).run(), epoch, &View::default(), &options)
            .unwrap();
        assert_eq!(film.shots.last().unwrap().seconds, 2.0);
        film.shots.iter().map(|shot| shot.epoch).collect::<Vec<_>>()
    };
    let untrained = epochs(0, json!({}));
    assert!(untrained.len() == 60 && untrained[0] == 0 && untrained[20] < 300 && untrained[59] == 3000);
    assert!(untrained.windows(2).all(|pair| pair[0] < pair[1]));
    assert_eq!(epochs(3, json!({})), [0, 1, 2, 3]);
    assert_eq!(epochs(70, json!({ "frames": 1 })), [70]);
    assert_eq!(epochs(5, json!({ "preset": "stages" })), [0, 100, 300, 1000, 3000]);
}

#[test]
fn numbers_read_well() {
    let ticks = Scale::linear([-0.23, 0.61], [0.0, 300.0]).ticks(60.0);
    assert_eq!(ticks.into_iter().map(words::round).collect::<Vec<_>>(), ["−0.2", "0", "0.2", "0.4", "0.6"]);
    assert_eq!(
        [0.70349, -12.34, 0.000_123_4].map(|value| words::number(value, 3)),
        ["0.703", "−12.3", "1.23e−4"]
    );
    assert_eq!([0.9999, 1.0].map(|share| words::percent(share, 1)), ["99.9%", "100.0%"]);
    assert_eq!(words::count(1_234_567), "1,234,567");
}

#[test]
fn the_first_linear_map_is_a_steady_flat_sheet() {
    let mut lab = lab_at(json!({}), 0);
    for epoch in (0..6).chain(700..706) {
        lab.rest_at(epoch);
        while !lab.advance() {}
        let scene = finish(Panel::Hidden.draw(&subject(&lab, json!({ "position": 1 })), [600.0, 450.0]));
        assert!(scene.description.contains("keeps 100%"), "{epoch}: {}", scene.description);
    }
}

#[test]
fn the_morph_of_a_linear_map_never_squashes_the_plane() {
    // The area that the points cover, as the root of their covariance's determinant.
    let area = |shown: &DrawInput| {
        let scene = finish(Panel::Hidden.draw(shown, [400.0, 500.0]));
        let marks = |item| if let Item::Markers { points, .. } = item { points } else { vec![] };
        let points = ndarray::Array2::from(
            flattened(&scene.items).into_iter().flat_map(marks).collect::<Vec<Point>>(),
        );
        let centred = &points - &points.mean_axis(ndarray::Axis(0)).unwrap();
        let spread = centred.t().dot(&centred);
        (spread[[0, 0]] * spread[[1, 1]] - spread[[0, 1]].powi(2)).sqrt()
    };
    for seed in 1..=12 {
        let lab = lab_at(json!({ "seed": seed }), 600);
        let areas = (0..=20)
            .map(|step| area(&subject(&lab, json!({ "position": f64::from(step) / 20.0 }))))
            .collect::<Vec<_>>();
        assert!(areas.iter().all(|&area| area > 0.5 * areas[0].min(areas[20])), "{seed}: {areas:?}");
    }
}

#[test]
fn points_on_one_spot_are_counted_by_class() {
    let mut lab = lab_at(json!({ "dataset": "quadrants", "noise": 0, "layers": [2] }), 0);
    let layers = json!([{ "weights": [[1, 0], [1, 0.001]], "biases": [0, -0.1] }, { "weights": [[1, 1]], "biases": [0] }]);
    lab.set_weights(&layers).unwrap();
    let data = &lab.run().data;
    let at_zero = |class| {
        (0..500).filter(|&point| data.inputs[[0, point]] < 0.0 && data.labels[point] == class).count()
    };
    let description = finish(Panel::Hidden.draw(&subject(&lab, json!({})), [600.0, 450.0])).description;
    assert!(
        description.contains(&format!("{} × class 0 and {} × class 1", at_zero(0.0), at_zero(1.0))),
        "{description}"
    );
}

#[test]
fn a_unit_that_is_off_is_noted_in_the_computation() {
    let mut lab = lab_at(json!({}), 0);
    let off = unspiral_core::run::timeline::Edit::Unit { layer: 0, unit: 2, on: false };
    lab.edit(off, unspiral_core::lab::Gesture::New).unwrap();
    assert!(
        finish(TextPanelId::Computation.write(&subject(&lab, json!({ "step": 2 })))).lines[0]
            .contains("Unit 3 is switched off")
    );
}

#[test]
fn a_large_regression_is_judged_on_all_its_points() {
    let lab = lab_at(json!({ "dataset": "plane", "points": 6000 }), 5);
    let description = finish(Panel::Confusion.draw(&subject(&lab, json!({})), [700.0, 300.0])).description;
    assert!(
        description.contains("Training: 4,800 points, 3,000 drawn")
            && description.contains("Test: 1,200 points.")
    );
}
