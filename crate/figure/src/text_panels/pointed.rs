//! The numbers behind whatever the pointer is on.

use super::{TextPanel, scores};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::view::site_of;
use crate::words;
use unspiral_core::analysis::health::Health;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::data::table::Column;
use unspiral_core::nn::head::Head;
use unspiral_core::run::timeline::Edit;

/// A wide layer's list of values is cut after this many.
const MOST_VALUES: usize = 12;

pub async fn write(shown: &DrawInput) -> TextPanel {
    let (network, data) = (shown.network(), shown.data());
    let said = |heading: String, lines: Vec<String>| TextPanel { heading, lines, ..TextPanel::default() };
    match shown.focus.hover {
        None | Some(Target::Run { .. } | Target::Step { .. }) => TextPanel::default(),
        Some(Target::Point { index }) => point(shown, index),
        Some(Target::Epoch { epoch }) => epoch_sheet(shown, epoch).await,
        Some(Target::Start { parameters }) => {
            let [weight, bias] = parameters.map(|value| words::number(value, 2));
            said(format!("Weight {weight}, bias {bias}"), vec!["Click to start the race here.".into()])
        }
        Some(Target::Code { level, place }) => {
            let code: Vec<String> =
                place.iter().take(network.sizes()[level]).map(|&part| words::number(part, 2)).collect();
            said(format!("The code {}", code.join(", ")), vec!["Input space shows it decoded.".into()])
        }
        Some(Target::Kink { unit }) => said(
            words::sentence(&words::located_unit(network, data, 1, unit)),
            vec!["It bends here. Drag sideways to change its bias.".into()],
        ),
        Some(Target::Stop { stop }) => {
            said(words::site(network, site_of(stop)), vec!["Click to show it in hidden space.".into()])
        }
        Some(Target::Weight { level, unit, input }) => {
            let value = network.parameters[network.layers[level - 1].index(unit, input)];
            said(words::weight(network, data, level, unit, input), vec![words::number(value, 4)])
        }
        Some(Target::Unit { level, unit }) => {
            let health = shown.snapshot.health().await;
            let state =
                level.checked_sub(1).and_then(|layer| health.get(layer)).and_then(|units| {
                    match units[unit] {
                        Health::Working => None,
                        Health::Dead => Some("Dead: it gives 0 for every training point."),
                        Health::Saturated => Some("Saturated: it is nearly flat at every training point."),
                        Health::Off => Some("Switched off: it gives 0."),
                    }
                });
            let bias =
                (level > 0).then(|| format!("bias {}", words::number(network.biases(level - 1)[unit], 4)));
            said(
                words::sentence(&words::located_unit(network, data, level, unit)),
                bias.into_iter().chain(state.map(String::from)).collect(),
            )
        }
    }
}

pub fn point_name(shown: &DrawInput, index: usize) -> String {
    let (data, target) = (shown.data(), shown.data().label(index));
    let label = match data.label_head() {
        Head::Regression if data.is_scaled() => {
            format!("{} = {}", data.table.label.name, words::round(target))
        }
        Head::Regression => {
            format!("{} = {}", data.table.label.name, words::measure(target, data.value_range))
        }
        _ if data.is_mislabelled(index) => {
            let [given, truth] =
                [target, data.true_label(index)].map(|class| words::class(data, class as usize));
            format!("{given}, changed from {truth}")
        }
        _ => words::class(data, target as usize),
    };
    let (set, row) = (if index < data.train { "Training" } else { "Test" }, data.rows[index] as usize);
    let is_painted = row >= data.table.rows() - data.source.painting.dabs.len();
    match data.table.origin.lines.get(row) {
        Some(&line) => format!("{set} row on line {}, {label}", words::count(line)),
        None if data.is_scaled() && !is_painted => format!("{set} row {}, {label}", words::count(row + 1)),
        None => format!("{set} point {}, {label}", index + 1),
    }
}

fn point(shown: &DrawInput, index: usize) -> TextPanel {
    let (network, data) = (shown.network(), shown.data());
    let trace = Trace::new(network, data, index);
    let listed = |level: usize| {
        let values = trace.inputs_of(level);
        let first: Vec<String> =
            values.iter().take(MOST_VALUES).map(|&value| words::number(value, 3)).collect();
        format!(
            "{}: {}{}",
            words::level(network, level),
            first.join(", "),
            if values.len() > MOST_VALUES { ", …" } else { "" }
        )
    };
    let cell = |column: &Column| {
        let value = column.values.at(data.rows[index] as usize);
        let category = || column.categories.get(value as usize).cloned();
        let text = if value.is_nan() { "missing".into() } else { category().unwrap_or(words::round(value)) };
        format!("{}: {text}", column.name)
    };
    let mut lines: Vec<String> = data
        .table
        .columns
        .iter()
        .filter(|_| data.is_scaled() && !data.has_pictures())
        .take(MOST_VALUES)
        .map(cell)
        .collect();
    lines.extend((usize::from(data.is_scaled())..network.layers.len()).map(listed));
    if data.is_rebuilt() {
        lines.push(format!("loss {}", words::number(trace.loss * data.loss_factor(network.head), 3)));
        return TextPanel { heading: point_name(shown, index), lines, ..TextPanel::default() };
    }
    let output = &trace.layers[network.depth()];
    let class = network.head.class(|class| output.sums[class]);
    let unit = class.min(output.values.len() - 1);
    let mut verdict = format!(
        "{} = {}",
        words::output(data, unit),
        match network.head {
            Head::Regression =>
                words::measure(data.label_scaling.undo(output.values[unit]), data.value_range),
            _ => words::number(output.values[unit], 3),
        }
    );
    if network.head != Head::Regression {
        verdict += &format!(
            ", so {}: {}",
            words::class(data, class),
            if class as f32 == trace.target[0] { "right" } else { "wrong" }
        );
    }
    lines.push(verdict);
    TextPanel { heading: point_name(shown, index), lines, ..TextPanel::default() }
}

/// The nearest epoch on the curve, and the user's changes near the pointer.
async fn epoch_sheet(shown: &DrawInput, epoch: u32) -> TextPanel {
    let history = &shown.history;
    let now = (shown.snapshot.epoch(), shown.snapshot.scores().await);
    let known = history.curve.iter().map(|point| (point.epoch, point.scores)).chain([now]);
    let (nearest, scores) = known.min_by_key(|(other, _)| other.abs_diff(epoch)).unwrap_or(now);
    let reach = if shown.view.log_epochs { epoch / 8 } else { history.end / 80 };
    if nearest + reach.max(nearest / 16) < epoch {
        return TextPanel {
            heading: format!("Epoch {}", words::count(epoch)),
            lines: vec!["Click to train up to here.".into()],
            ..TextPanel::default()
        };
    }
    let near = history.events.iter().filter(|event| event.epoch.abs_diff(epoch) <= reach);
    let lines = near
        .take(6)
        .map(|event| format!("At {}: {}", words::count(event.epoch), describe(shown, &event.edit)));
    TextPanel {
        heading: format!("Epoch {}", words::count(nearest)),
        lines: lines.collect(),
        tables: vec![scores::table(shown, scores)],
        ..TextPanel::default()
    }
}

fn describe(shown: &DrawInput, edit: &Edit) -> String {
    let (network, data) = (shown.network(), shown.data());
    match *edit {
        Edit::Training(training) => words::training(&training),
        Edit::Weight { index, value } => {
            let (layer, unit, input) = network.locate(index);
            format!(
                "{} set to {}",
                words::weight(network, data, layer + 1, unit, input),
                words::number(value, 3)
            )
        }
        Edit::Weights(_) => "all weights set".into(),
        Edit::Unit { layer, unit, on } => {
            format!(
                "{} switched {}",
                words::located_unit(network, data, layer + 1, unit),
                if on { "on" } else { "off" }
            )
        }
    }
}
