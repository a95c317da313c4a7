//! What makes a figure fit to publish.

use crate::support::*;
use serde_json::{Value, json};
use unspiral_core::lab::Lab;
use unspiral_core::support::work::finish;
use unspiral_figure::colour::{Colour, ThemeName};
use unspiral_figure::export::{Film, Medium};
use unspiral_figure::geometry::extent;
use unspiral_figure::panels::Panel;
use unspiral_figure::scene::{Item, Scene};
use unspiral_figure::text_panels::TextPanelId;
use unspiral_figure::view::View;

fn film(lab: &Lab, medium: Medium, options: Value) -> Result<Film, String> {
    Film::new(medium, lab.run(), lab.epoch(), &View::default(), &options).map_err(|error| error.0)
}

fn still(lab: &Lab, options: Value) -> Scene {
    film(lab, Medium::Still, options).unwrap().picture(0)
}

#[test]
fn a_filmstrip_has_one_legend_and_none_of_the_pages_handles() {
    let lab = lab_at(json!({}), 100);
    let strip = still(&lab, json!({ "frames": 3, "panels": ["input", "hidden", "layers", "curves"] }));
    assert_eq!(["class 0", "test point", "train"].map(|name| texts(&strip).matches(name).count()), [1; 3]);
    let accent = ThemeName::Light.theme().accent;
    let is_handle = |item: &Item| match item {
        Item::Markers { pen, radius, .. } => pen.fill == accent && *radius > 4.0,
        Item::Path { pen, closed, .. } => pen.stroke == accent && *closed,
        _ => false,
    };
    assert!(!flattened(&strip.items).iter().any(is_handle));
    for panel in [Panel::Layers, Panel::Curves] {
        let on_screen = finish(panel.draw(&subject(&lab, json!({})), [600.0, 300.0]));
        assert!(flattened(&on_screen.items).iter().any(is_handle));
    }
}

#[test]
fn a_bare_figure_has_no_text_at_all() {
    let panels: Vec<_> = Panel::ALL.iter().map(|panel| panel.name()).collect();
    let scene = still(&lab_at(json!({}), 10), json!({ "bare": true, "title": "Unseen", "panels": panels }));
    assert!(texts(&scene).is_empty() && scene.marker_count() > 1000);
}

#[test]
fn the_user_sets_the_title_and_the_names_and_colours_of_the_classes() {
    let lab = lab_at(json!({ "dataset": "circles" }), 10);
    let options = json!({ "title": "Two rings", "classNames": ["", "core"], "colours": ["#0a0"], "panels": ["input", "confusion"] });
    let scene = still(&lab, options);
    assert!(["Two rings", "class 0", "P(core)"].iter().all(|words| texts(&scene).contains(words)));
    assert!(!texts(&scene).contains("class 1") && lab.run().data.classes()[1] == "1");
    let count = |colour: Colour| -> usize {
        let filled = |item| match item {
            Item::Markers { pen, points, .. } if pen.fill == colour => points.len(),
            _ => 0,
        };
        flattened(&scene.items).into_iter().map(filled).sum()
    };
    let theme = ThemeName::Light.theme();
    assert!(
        count(Colour::rgb(0x00aa00)) >= 250 && count(theme.class(0)) == 0 && count(theme.class(1)) >= 250
    );
    for (medium, options, cause) in [
        (Medium::Still, json!({ "colours": ["green"] }), "#rrggbb"),
        (Medium::Still, json!({ "classNames": ["a", "b", "c"] }), "at most 2"),
        (Medium::Still, json!({ "size": 4097 }), "4,096"),
        (Medium::Gif, json!({ "size": 4096 }), "1,920"),
    ] {
        assert!(film(&lab, medium, options).is_err_and(|error| error.contains(cause)), "{cause}");
    }
}

#[test]
fn fixed_axes_show_how_far_the_points_travel() {
    let lab = lab_at(json!({}), 3000);
    let true_width = |epoch| {
        let report = finish(lab_at(json!({}), epoch).hidden(Value::Null, Value::Null)).unwrap();
        let [low, high] = extent(report.points.iter().map(|point| point[0].into()));
        high - low
    };
    let ratio = |fixed: bool| {
        let options =
            json!({ "epochs": [300, 3000], "panels": ["hidden"], "bare": true, "fixedAxes": fixed });
        let mut film = film(&lab, Medium::Gif, options).unwrap();
        let [early, late] = [0, 1].map(|frame| {
            let marks = |item| if let Item::Markers { points, .. } = item { points } else { vec![] };
            let places = flattened(&film.picture(frame).items).into_iter().flat_map(marks);
            let [low, high] = extent(places.map(|place| place[0].into()));
            high - low
        });
        early / late
    };
    let truth = true_width(300) / true_width(3000);
    assert!(truth < 0.5 && (ratio(true) - truth).abs() < 0.02 && ratio(false) > 0.95);
}

#[test]
fn every_term_of_a_wide_layers_sum_can_be_reached() {
    let lab = lab_at(json!({ "layers": [40, 20], "activation": "tanh" }), 5);
    let number = |cell: &String| cell.replace('−', "-").parse::<f64>().unwrap();
    let (mut sum, mut terms, mut ends) = (0.0, 0, [0.0; 2]);
    for column in [1, 17, 33] {
        let panel = finish(
            TextPanelId::Computation.write(&subject(&lab, json!({ "step": 3, "term": [20, column] }))),
        );
        let (table, width) = (&panel.tables[0], panel.tables[0].header.len());
        let (inputs, row) = (&table.rows[0], table.rows.last().unwrap());
        assert_eq!((&row[0][..], &table.header[width - 1][..]), ("unit 20", "z₂"));
        sum += (1..width - 2).map(|at| number(&inputs[at]) * number(&row[at])).sum::<f64>();
        (terms, ends) = (terms + width - 3, [number(&row[width - 2]), number(&row[width - 1])]);
    }
    assert!(terms == 40 && (sum + ends[0] - ends[1]).abs() < 0.003, "{sum} {ends:?}");
}

#[test]
fn counts_of_sixteen_classes_never_touch() {
    let lab = lab_at(json!({ "dataset": "blobs", "classes": 16, "points": 10_000 }), 20);
    let mut drawn = 0;
    for size in [[700.0, 190.0], [380.0, 400.0], [820.0, 420.0], [1100.0, 780.0]] {
        let scene = finish(Panel::Confusion.draw(&subject(&lab, json!({})), size));
        let count = |item| match item {
            Item::Text { at, text, font }
                if text.parse::<u32>().is_ok() && font.colour != ThemeName::Light.theme().muted =>
            {
                Some((at, font.width(&text), font.size))
            }
            _ => None,
        };
        let counts: Vec<_> = flattened(&scene.items).into_iter().filter_map(count).collect();
        for (index, ([x, y], width, height)) in counts.iter().enumerate() {
            let is_apart = |(other, other_width, _): &([f32; 2], f32, f32)| {
                (x - other[0]).abs() - (width + other_width) / 2.0 > 3.0 || (y - other[1]).abs() > *height
            };
            assert!(*height >= 8.0 && counts[..index].iter().all(is_apart), "{size:?}");
        }
        drawn += usize::from(!counts.is_empty());
    }
    assert!(drawn >= 2);
}
