//! Each view, in both themes, against a reference image.
//!
//! The pictures go through the SVG writer and resvg, with one fixed font, so they are the same on every machine.
//! After a change that is meant, run with `UPDATE_REFERENCES=1` and look at the new images.

use crate::support::lab_at;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use serde_json::{Value, json};
use std::path::Path;
use unspiral_core::settings::Settings;
use unspiral_figure::export::{Film, Medium, svg};
use unspiral_figure::view::View;

/// A picture fails if more pixels than this differ, each by more than so many levels of 255.
const MOST_PIXELS: usize = 12;
const MOST_LEVELS: u8 = 6;

fn render(settings: &Value, view: &Value, panel: &str, theme: &str) -> Pixmap {
    let lab = lab_at(settings.clone(), Settings::default().with(settings).unwrap().stop_at);
    let (view, options) =
        (View::default().with(view).unwrap(), json!({ "panels": [panel], "size": 480, "theme": theme }));
    let mut film = Film::new(Medium::Still, lab.run(), lab.epoch(), &view, &options).unwrap();
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .into_iter()
            .for_each(|font| fonts.load_font_data(font.into()));
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree =
        usvg::Tree::from_str(&svg(&film.picture(0), film.pixels), &Default::default(), &resolvers).unwrap();
    let mut picture = Pixmap::new(film.pixels[0] as u32, film.pixels[1] as u32).unwrap();
    resvg::render(&tree, Transform::identity(), &mut picture.as_mut());
    picture
}

fn differs(a: &Pixmap, b: &Pixmap) -> bool {
    let pixels = a.data().chunks(4).zip(b.data().chunks(4));
    let changed = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > MOST_LEVELS));
    (a.width(), a.height()) != (b.width(), b.height()) || changed.count() > MOST_PIXELS
}

#[test]
fn every_view_looks_like_its_reference() {
    let (spiral, plain) = (json!({}), json!({}));
    let dome = json!({ "dataset": "circles", "layers": [3], "activation": "tanh", "rate": 0.01 });
    let moons = json!({ "dataset": "moons", "layers": [2], "activation": "tanh", "rate": 0.01 });
    let small =
        json!({ "dataset": "moons", "layers": [3], "activation": "tanh", "rate": 0.01, "stopAt": 100 });
    let wave = |layers: &[usize]| json!({ "dataset": "wave", "layers": layers, "rate": 0.01, "seed": 3 });
    let digits = json!({ "dataset": "digits", "layers": [32], "batch": 64, "stopAt": 100 });
    let coded = json!({ "dataset": "digits", "target": "input", "layers": [64, 2, 64], "activation": "tanh", "batch": 64, "stopAt": 300 });
    let views = [
        ("input", "input", &spiral, &plain),
        ("folds", "input", &spiral, &json!({ "regions": true })),
        ("regression", "input", &json!({ "dataset": "bumps", "stopAt": 500 }), &plain),
        ("slice", "input", &json!({ "dataset": "penguins", "stopAt": 200 }), &json!({ "mistakes": true })),
        ("unrolled", "hidden", &spiral, &plain),
        ("readout", "hidden", &json!({ "classes": 3, "layers": [16, 16] }), &plain),
        ("pca", "hidden", &spiral, &json!({ "projection": "pca" })),
        ("mesh", "hidden", &moons, &json!({ "grid": true })),
        ("sheet", "hidden", &dome, &json!({ "grid": true, "solid": true })),
        ("network", "network", &spiral, &plain),
        ("layers", "layers", &spiral, &plain),
        ("computation", "computation", &small, &json!({ "tab": "computation", "step": 8 })),
        ("hinges", "input", &wave(&[12]), &plain),
        ("folded-line", "layers", &wave(&[6, 6]), &plain),
        ("landscape", "landscape", &spiral, &plain),
        (
            "race",
            "landscape",
            &json!({ "dataset": "line", "layers": [], "rate": 0.05, "stopAt": 100 }),
            &plain,
        ),
        ("signals", "signals", &json!({ "layers": vec![16; 6], "gain": 0.5, "stopAt": 1 }), &plain),
        ("gallery", "input", &digits, &json!({ "mistakes": true, "point": 9 })),
        ("wheel", "hidden", &digits, &json!({ "point": 9 })),
        ("weight-pictures", "network", &digits, &plain),
        (
            "copies",
            "input",
            &json!({ "dataset": "moons", "target": "input", "layers": [32, 1, 32], "activation": "tanh" }),
            &plain,
        ),
        ("decoded", "hidden", &coded, &json!({ "grid": true })),
        ("curves", "curves", &spiral, &plain),
        ("gradients", "gradients", &spiral, &plain),
        ("regions", "regions", &spiral, &plain),
        (
            "confusion",
            "confusion",
            &json!({ "dataset": "blobs", "classes": 16, "points": 2000, "stopAt": 150 }),
            &plain,
        ),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/references");
    let mut changed = vec![];
    for ((name, panel, settings, view), theme) in
        views.iter().flat_map(|view| [(view, "light"), (view, "dark")])
    {
        let (picture, file) = (render(settings, view, panel, theme), format!("{name}-{theme}.png"));
        if Pixmap::load_png(folder.join(&file)).is_ok_and(|reference| !differs(&reference, &picture)) {
            continue;
        }
        if std::env::var_os("UPDATE_REFERENCES").is_some() {
            picture.save_png(folder.join(file)).unwrap();
        } else {
            changed.push(Path::new(env!("CARGO_TARGET_TMPDIR")).join(file));
            picture.save_png(changed.last().unwrap()).unwrap();
        }
    }
    assert!(changed.is_empty(), "These differ from their references: {changed:#?}");
}
