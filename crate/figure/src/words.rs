//! Numbers and the parts of a network, written for people.

use unspiral_core::analysis::regions::Regions;
use unspiral_core::data::{Data, Scaling};
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::settings::Training;
pub use unspiral_core::support::counts::{count, counted};
use unspiral_core::training::evaluate::{Site, Stage};

/// `value` to at least `digits` significant digits, with a true minus sign.
pub fn number(value: impl Into<f64>, digits: usize) -> String {
    let value: f64 = value.into();
    let size = value.abs();
    if value.is_nan() {
        return "–".into();
    }
    let text = if size == 0.0 {
        "0".into()
    } else if (1e-3..1e6).contains(&size) {
        format!("{value:.*}", (digits as f64 - 1.0 - size.log10().floor()).max(0.0) as usize)
    } else {
        format!("{value:.*e}", digits - 1)
    };
    text.replace('-', "−")
}

/// A value in the user's units, with enough digits to place it on an axis of this range.
pub fn measure(value: f64, [low, high]: [f64; 2]) -> String {
    let digits = 3.0 + value.abs().log10().floor() - (high - low).log10().floor();
    if value.fract() == 0.0 && value.abs() < 1e6 {
        round(value)
    } else {
        number(value, digits.clamp(2.0, 12.0) as usize)
    }
}

/// A round number, as short as it can be written.
pub fn round(value: f64) -> String {
    let size = value.abs();
    // Thirteen digits drop the noise of sums such as 0.1 + 0.2.
    let value: f64 = format!("{value:.12e}").parse().unwrap_or(value);
    let text = match size {
        0.0 => "0".into(),
        1e4..1e6 if value % 1e3 == 0.0 => format!("{}k", value / 1e3),
        1e6..1e9 if value % 1e4 == 0.0 => format!("{}M", value / 1e6),
        1e-3..1e6 => value.to_string(),
        _ => format!("{value:e}"),
    };
    text.replace('-', "−")
}

/// A share in percent. Only all is written as 100%.
pub fn percent(share: f64, decimals: usize) -> String {
    let ceiling = if share < 1.0 { 100.0 - 0.1f64.powi(decimals as i32) } else { 100.0 };
    format!("{:.decimals$}%", (100.0 * share).min(ceiling))
}

pub fn accuracy_name(head: Head) -> &'static str {
    if head.classifies() { "accuracy" } else { "R²" }
}

pub fn accuracy(head: Head, value: f64) -> String {
    if value.is_nan() || value < -100.0 {
        number(value, 2)
    } else if !head.classifies() {
        format!("{value:.3}").replace('-', "−")
    } else {
        percent(value, 1)
    }
}

/// A round accuracy, as on an axis.
pub fn accuracy_tick(head: Head, value: f64) -> String {
    if !head.classifies() { round(value) } else { format!("{}%", round(100.0 * value)) }
}

pub fn regions(regions: &Regions) -> String {
    format!("{}{}", if regions.capped { "at least " } else { "" }, counted(regions.polygons.len(), "region"))
}

pub fn training(training: &Training) -> String {
    training_parts(training).into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}

/// The same in pieces, each with its setting's key.
pub fn training_parts(training: &Training) -> Vec<(&'static str, String)> {
    let batch = if training.batch == 0 { "full batch".into() } else { format!("batch {}", training.batch) };
    let always = [
        ("optimizer", training.optimizer.label().into()),
        ("rate", format!("rate {}", training.rate)),
        ("batch", batch),
    ];
    let cures =
        [("l1", "L1", training.l1), ("l2", "L2", training.l2), ("dropout", "dropout", training.dropout)];
    let cures = cures
        .into_iter()
        .filter(|&(_, _, size)| size > 0.0)
        .map(|(key, name, size)| (key, format!("{name} {size}")));
    always.into_iter().chain(cures).collect()
}

/// Such as `rate 0.01 → 0.1`.
pub fn change(old: &Training, new: &Training) -> String {
    let values = |training: &Training| {
        let batch = if training.batch == 0 { "all".into() } else { training.batch.to_string() };
        [
            training.optimizer.label().into(),
            training.rate.to_string(),
            batch,
            training.l1.to_string(),
            training.l2.to_string(),
            training.dropout.to_string(),
        ]
    };
    let pairs = ["", "rate ", "batch ", "L1 ", "L2 ", "dropout "]
        .into_iter()
        .zip(values(old).into_iter().zip(values(new)));
    let changed =
        pairs.filter(|(_, (old, new))| old != new).map(|(name, (old, new))| format!("{name}{old} → {new}"));
    changed.collect::<Vec<_>>().join(", ")
}

/// Such as `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn subscript(value: usize) -> String {
    let digits = value.to_string();
    digits.bytes().filter_map(|digit| char::from_u32('₀' as u32 + u32::from(digit - b'0'))).collect()
}

/// Such as `2-8-8-1`.
pub fn architecture(sizes: &[usize]) -> String {
    sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
}

/// A class's name. A bare number gets the word "class".
pub fn class(data: &Data, class: usize) -> String {
    let name = &data.classes()[class];
    if name.parse::<f64>().is_ok() { format!("class {name}") } else { name.clone() }
}

/// A point's class or value, with no word before it.
pub fn label(data: &Data, point: usize) -> String {
    let label = data.label(point);
    data.classes().get(label as usize).cloned().unwrap_or_else(|| measure(label, data.value_range))
}

/// What one of the network's predictions is.
pub fn output(data: &Data, unit: usize) -> String {
    match data.head() {
        Head::Regression => format!("predicted {}", data.table.label.name),
        Head::Reconstruction(_) => format!("rebuilt {}", data.input_name(unit)),
        Head::Binary => format!("P({})", class(data, 1)),
        Head::Softmax(_) => format!("P({})", class(data, unit)),
    }
}

/// The dataset's name, and whether the user has painted on it.
pub fn dataset(data: &Data) -> String {
    format!("{}{}", data.table.name, if data.source.painting.is_empty() { "" } else { ", painted" })
}

pub fn level(network: &Network, level: usize) -> String {
    match level {
        0 => "Input".into(),
        _ if level == network.layers.len() => "Output".into(),
        _ => format!("Layer {level}"),
    }
}

/// A level, for the middle of a sentence.
pub fn place(network: &Network, at: usize) -> String {
    let name = level(network, at).to_lowercase();
    if (1..=network.depth()).contains(&at) { name } else { format!("the {name}") }
}

/// The function that follows the weighted sums at a level.
pub fn function(network: &Network, level: usize) -> &'static str {
    match network.head {
        _ if level <= network.depth() => network.layers[level - 1].activation.label(),
        Head::Binary => "sigmoid",
        Head::Softmax(_) => "softmax",
        Head::Regression | Head::Reconstruction(_) => "identity",
    }
}

pub fn site(network: &Network, site: Site) -> String {
    let (name, stage) =
        (level(network, site.level), if site.stage == Stage::Before { "before" } else { "after" });
    if site.level == 0 { name } else { format!("{name}, {stage} {}", function(network, site.level)) }
}

/// One value at a site, such as a feature's name or `unit 3`.
pub fn unit(network: &Network, data: &Data, site: Site, unit: usize) -> String {
    match site.level {
        0 if data.is_scaled() && data.terms.is_empty() && data.features[unit].category.is_none() => {
            format!("{}, scaled", data.input_name(unit))
        }
        0 => data.input_name(unit).into(),
        level if level <= network.depth() => format!("unit {}", unit + 1),
        _ if data.output_scaling(unit) != Scaling::NONE => format!("{}, scaled", output(data, unit)),
        _ if site.stage == Stage::After || !network.head.classifies() => output(data, unit),
        _ if network.head == Head::Binary => "logit".into(),
        _ => format!("logit of {}", class(data, unit)),
    }
}

/// A unit together with its layer.
pub fn located_unit(network: &Network, data: &Data, level: usize, index: usize) -> String {
    match level {
        0 => data.input_name(index).into(),
        _ if level <= network.depth() => format!("layer {level}, unit {}", index + 1),
        _ if network.head.outputs() == 1 => "the output".into(),
        _ if data.is_rebuilt() => format!("the output for {}", data.input_name(index)),
        _ => format!("the output for {}", class(data, index)),
    }
}

/// A weight into a unit, or with no `input`, its bias.
pub fn weight(network: &Network, data: &Data, level: usize, unit: usize, input: Option<usize>) -> String {
    let to = located_unit(network, data, level, unit);
    match input {
        Some(input) => format!("Weight from {} to {to}", located_unit(network, data, level - 1, input)),
        None => format!("Bias of {to}"),
    }
}

/// With a capital, if it starts with one of our own words.
pub fn sentence(text: &str) -> String {
    let ours = text.starts_with("layer ") || text.starts_with("the ");
    if ours { text[..1].to_ascii_uppercase() + &text[1..] } else { text.into() }
}
