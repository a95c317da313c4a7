//! Small pictures for buttons: a dataset's points, and a saved network's output.

use super::{scatter, shading};
use crate::colour::{Theme, ThemeName};
use crate::geometry::{Rect, Size};
use crate::plot::Plot;
use crate::scene::Scene;
use unspiral_core::analysis::surface;
use unspiral_core::data::{Data, Plane, Slice};
use unspiral_core::nn::network::Network;
use unspiral_core::settings::{Dataset, Settings};
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::Site;

/// In pixels.
const SIDE: usize = 64;
const MOST_POINTS: usize = 500;
/// Multiply-adds for the output behind the points.
const WORK: usize = 20_000_000;

pub fn of_dataset(dataset: Dataset, theme: &Theme, size: Size) -> Scene {
    let data = &Data::generate(&Settings {
        dataset,
        points: if dataset.is_curve() { 150 } else { 700 },
        noise: 0.0,
        difficulty: 2,
        ..Settings::default()
    });
    let plane = Plane::new(data, Slice::default());
    let (mut scene, plot) = (Scene::new(size), Plot::new(Rect::of(size).grown(-2.0), plane.bounds));
    let places: Vec<_> =
        (0..data.count()).map(|point| (point, plot.place(plane.place(data, point)))).collect();
    scatter::markers(&mut scene, theme, data, if data.count() < 20 { 4.0 } else { 1.2 }, 1.0, &places);
    scene
}

/// The input plot as a square of RGBA pixels, which can be stored.
pub fn of_network(network: &Network, data: &Data) -> Vec<u8> {
    let (theme, plane) = (ThemeName::Light.theme(), Plane::new(data, Slice::default()));
    let side = (WORK / network.cost()).isqrt().clamp(4, SIDE);
    let logits = finish(surface::values(
        network,
        data,
        &plane,
        Site::logits(network),
        0..network.head.outputs(),
        side,
    ));
    let shades = finish(shading::pixels(theme, data, logits.view()));
    let shade = |at: usize| shades[at / SIDE * side / SIDE * side + at % SIDE * side / SIDE];
    let mut pixels: Vec<[u8; 4]> = (0..SIDE * SIDE).map(shade).collect();
    let plot = Plot::new(Rect::of([SIDE as f32 - 1.0; 2]), plane.bounds);
    for point in 0..data.train.min(MOST_POINTS) {
        let [x, y] = plot.place(plane.place(data, point)).map(|length| (length as usize).min(SIDE - 2));
        let colour =
            if data.classes().is_empty() { theme.muted } else { theme.class(data.targets[point] as usize) };
        [0, 1, SIDE, SIDE + 1].into_iter().for_each(|offset| pixels[y * SIDE + x + offset] = colour.bytes());
    }
    pixels.into_flattened()
}
