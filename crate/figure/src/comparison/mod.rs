//! The pictures and words of the Compare view.

mod map;
pub mod race;
mod report;
mod seeds;
mod verdict;

pub use report::{describe_run, run_name, sheet};

use crate::colour::Theme;
use crate::geometry::Size;
use crate::plot::NORMAL;
use crate::scene::{Font, Scene};
use crate::words;
use unspiral_core::comparison::{Design, Study, architecture};
use unspiral_core::data::Data;
use unspiral_core::nn::head::Head;
use unspiral_core::settings::Settings;

/// A study's chart, headed by the conditions of its runs, so that it can stand alone as a picture.
pub fn chart(study: &Study, theme: &Theme, size: Size) -> Scene {
    let mut scene = Scene::new(size);
    let all = words::counted(study.plan.seeds.len(), "seed");
    let seeds = match study.seeds_finished() {
        [fewest, _] if fewest == study.plan.seeds.len() => all,
        [fewest, most] if fewest == most => format!("{most} of {all}"),
        [fewest, most] => format!("{fewest} to {most} of {all}"),
    };
    let heading = format!(
        "{}, {} epochs, {seeds}",
        conditions(&study.settings, &study.data),
        words::count(study.plan.epochs)
    );
    let top = 8.0
        + scene.paragraph(
            [size[0] / 2.0, 10.0],
            &heading,
            Font::new(NORMAL, theme.muted).centred(),
            size[0] - 16.0,
        );
    let body = [size[0], size[1] - top];
    scene.insert(
        [0.0, top],
        if study.design == Design::Map {
            map::draw(study, theme, body)
        } else {
            seeds::draw(study, theme, body)
        },
    );
    let finished = study.finished();
    scene.description =
        format!("{}: {finished} of {} runs. {heading}.", study.design.label(), study.plan.runs());
    scene
}

fn conditions(settings: &Settings, data: &Data) -> String {
    let own = settings
        .layer_activations
        .iter()
        .zip(1..)
        .filter_map(|(own, layer)| Some((own.filter(|&own| own != settings.activation)?, layer)));
    let own: String =
        own.map(|(activation, layer)| format!(", {} in layer {layer}", activation.label())).collect();
    format!(
        "{}, {}, {}{own}, {}",
        words::dataset(data),
        words::counted(data.count(), "point"),
        settings.activation.label(),
        words::training(&settings.training)
    )
}

fn name(study: &Study, architecture: usize) -> String {
    words::architecture(&architecture::sizes(&study.plan.architectures[architecture], &study.data))
}

/// Such as `test accuracy`.
fn measure(data: &Data) -> String {
    format!(
        "{} {}",
        if data.train < data.count() { "test" } else { "train" },
        words::accuracy_name(data.head())
    )
}

/// From chance, or from the worst run if that is worse, to perfect.
fn accuracy_range(study: &Study) -> [f64; 2] {
    let chance =
        if study.data.head() == Head::Regression { 0.0 } else { 1.0 / study.data.classes().len() as f64 };
    let worst = study.results.iter().flatten().fold(chance, |worst, run| worst.min(run.accuracy()));
    [(worst.max(0.0) * 10.0).floor() / 10.0, 1.0]
}
