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
    if let Some([width, _]) = data.table.picture {
        let mut scene = Scene::new(size);
        scene.image(Rect::of(size).grown(-3.0), width, first_picture(data, theme), false);
        return scene;
    }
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
    let stretched = |shades: Vec<[u8; 4]>, [width, height]: [usize; 2]| -> Vec<[u8; 4]> {
        (0..SIDE * SIDE)
            .map(|at| shades[at / SIDE * height / SIDE * width + at % SIDE * width / SIDE])
            .collect()
    };
    if let Some(shape) = data.table.picture {
        return stretched(first_picture(data, theme), shape).into_flattened();
    }
    let mut pixels = vec![theme.paper.bytes(); SIDE * SIDE];
    if !data.is_rebuilt() {
        let side = (WORK / network.cost()).isqrt().clamp(4, SIDE);
        let logits = finish(surface::values(
            network,
            data,
            &plane,
            Site::logits(network),
            0..network.head.outputs(),
            side,
        ));
        pixels = stretched(finish(shading::pixels(theme, data, logits.view())), [side; 2]);
    }
    let plot = Plot::new(Rect::of([SIDE as f32 - 1.0; 2]), plane.bounds);
    for point in 0..data.train.min(MOST_POINTS) {
        let [x, y] = plot.place(plane.place(data, point)).map(|length| (length as usize).min(SIDE - 2));
        let colour =
            if data.classes().is_empty() { theme.muted } else { theme.class(data.labels[point] as usize) };
        [0, 1, SIDE, SIDE + 1].into_iter().for_each(|offset| pixels[y * SIDE + x + offset] = colour.bytes());
    }
    pixels.into_flattened()
}

fn first_picture(data: &Data, theme: &Theme) -> Vec<[u8; 4]> {
    data.ink(data.inputs.column(0))
        .map(|ink| theme.paper.mix(theme.accent, ink.clamp(0.0, 1.0)).bytes())
        .collect()
}
