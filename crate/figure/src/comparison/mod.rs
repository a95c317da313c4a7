//! The pictures and words of the Compare view.

mod map;
pub mod race;
mod report;
mod seeds;
pub mod sweep;
mod verdict;

pub use report::{describe_run, run_name, sheet};

use crate::colour::Theme;
use crate::geometry::Size;
use crate::plot::NORMAL;
use crate::scene::{Font, Scene};
use crate::words;
use serde_json::Value;
use unspiral_core::comparison::{Design, Plan, Study, architecture, variable};
use unspiral_core::data::Data;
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
    let epochs =
        (study.plan.key != "stopAt").then(|| format!(", {} epochs", words::count(study.plan.epochs)));
    let heading = format!(
        "{}{}, {seeds}",
        conditions(study.plan.key, &study.settings, &study.data),
        epochs.unwrap_or_default()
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
        match study.design {
            Design::Seeds => seeds::draw(study, theme, body),
            Design::Map => map::draw(study, theme, body),
            Design::Sweep => sweep::draw(study, theme, body),
        },
    );
    let finished = study.finished();
    scene.description =
        format!("{}: {finished} of {} runs. {heading}.", study.design.label(), study.plan.runs());
    scene
}

/// What the runs share. The setting with this key varies, and so is left out.
fn conditions(varied: &str, settings: &Settings, data: &Data) -> String {
    let own = settings
        .layer_activations
        .iter()
        .zip(1..)
        .filter_map(|(own, layer)| Some((own.filter(|&own| own != settings.activation)?, layer)));
    let own: String =
        own.map(|(activation, layer)| format!(", {} in layer {layer}", activation.label())).collect();
    let unusual = |key, label: &str, value: f64, usual: f64| {
        (value != usual).then(|| (key, format!("{label} {value}")))
    };
    let shape = [
        ("dataset", words::dataset(data)),
        ("points", words::counted(data.count(), "point")),
        (variable::LAYERS, format!("layers {}", architecture::spell(&settings.layers, "-"))),
        ("activation", format!("{}{own}", settings.activation.label())),
    ];
    let rare = [
        unusual("labelNoise", "label noise", settings.label_noise, 0.0),
        unusual("gain", "gain", settings.gain, 1.0),
    ];
    let parts =
        shape.into_iter().chain(rare.into_iter().flatten()).chain(words::training_parts(&settings.training));
    let is_shared =
        |&(key, _): &(&str, String)| key != varied && (key, varied) != (variable::LAYERS, "width");
    parts.filter(is_shared).map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}

/// Of the plan's value with this index, whose network has these `sizes`.
fn value_name(plan: &Plan, index: usize, sizes: &[usize]) -> String {
    let (variable, value) = (plan.variable(), &plan.values[index]);
    match value {
        _ if [variable::LAYERS, "width"].contains(&plan.key) => words::architecture(sizes),
        Value::Number(_) if plan.key == "batch" && value == 0 => "Full batch".into(),
        Value::Number(_) => format!("{} {}", variable.label, variable.show(value)),
        _ => variable.show(value),
    }
}

fn name(study: &Study, value: usize) -> String {
    value_name(&study.plan, value, &study.variants[value].sizes)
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
    let chance = if study.data.head().classifies() { 1.0 / study.data.classes().len() as f64 } else { 0.0 };
    let worst = study.results.iter().flatten().fold(chance, |worst, run| worst.min(run.accuracy()));
    [(worst.max(0.0) * 10.0).floor() / 10.0, 1.0]
}
