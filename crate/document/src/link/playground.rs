//! Turns a TensorFlow Playground link into one of ours, and says what differs.

use super::{Pairs, take};
use unspiral_core::settings::{LAYERS, Term};
use unspiral_core::support::counts::rounded;
use unspiral_core::support::options::Range;
use unspiral_core::{Error, Result};

const HOST: &str = "playground.tensorflow.org";
/// Playground's switches for the inputs, in the order of [`Term::ALL`].
const FEATURES: [&str; 7] = ["x", "y", "xSquared", "ySquared", "xTimesY", "sinX", "sinY"];

const ITS_OWN_KEYS: [&str; 11] = [
    "networkShape",
    "learningRate",
    "regularization",
    "regularizationRate",
    "batchSize",
    "percTrainData",
    "problem",
    "regDataset",
    "showTestData",
    "discretize",
    "initZero",
];

pub fn wrote(address: &str, pairs: &Pairs) -> bool {
    let is_its_own =
        |key: &str| ITS_OWN_KEYS.contains(&key) || FEATURES.contains(&key) || key.ends_with("_hide");
    address.contains(HOST)
        || pairs.keys().any(|key| is_its_own(key))
        || pairs.get("dataset").is_some_and(|name| name == "circle" || name == "gauss")
}

/// For an address of Playground's, a hash that still says so once it is on ours.
pub fn marked_hash(address: &str, hash: &str) -> Option<String> {
    let mark = if hash.contains("problem=") { "" } else { "problem=classification&" };
    address.contains(HOST).then(|| format!("{mark}{hash}"))
}

#[inline(never)]
pub fn translate(mut theirs: Pairs) -> Result<(Pairs, Vec<String>)> {
    convert(&mut theirs)
        .map_err(|error| Error(format!("This TensorFlow Playground link cannot be opened: {error}")))
}

fn convert(theirs: &mut Pairs) -> Result<(Pairs, Vec<String>)> {
    let mut number =
        |key, range: Range, default: f64| Ok::<_, Error>(take(theirs, key, range)?.unwrap_or(default));
    let rate = number("learningRate", Range::number(1e-9, 1e6), 0.03)?;
    let penalty = number("regularizationRate", Range::number(0.0, 10.0), 0.0)?;
    let batch = number("batchSize", Range::whole(1, 1_000_000), 10.0)?;
    let noise = number("noise", Range::number(0.0, 100.0), 0.0)?;
    let training = number("percTrainData", Range::number(10.0, 100.0), 50.0)?;
    let layers: Vec<usize> = take(theirs, "networkShape", LAYERS)?.unwrap_or(vec![4, 2]);

    let mut pick = |key: &str, names: &[(&str, &'static str)]| {
        let name = theirs.remove(key).unwrap_or(names[0].0.into());
        let known: Vec<&str> = names.iter().map(|pair| pair.0).collect();
        let refusal = || Error(format!("{key} must be one of {}, not \"{name}\".", known.join(", ")));
        names.iter().find(|pair| pair.0.eq_ignore_ascii_case(&name)).map(|pair| pair.1).ok_or_else(refusal)
    };
    let classes = pick(
        "dataset",
        &[("circle", "circles"), ("xor", "quadrants"), ("gauss", "blobs"), ("spiral", "spiral")],
    )?;
    let surface = pick("regDataset", &[("reg-plane", "plane"), ("reg-gauss", "bumps")])?;
    let dataset = pick("problem", &[("classification", classes), ("regression", surface)])?;
    let activation = pick("activation", &["tanh", "relu", "sigmoid", "linear"].map(|name| (name, name)))?;
    let penalised = pick("regularization", &[("none", ""), ("L1", "l1"), ("L2", "l2")])?;

    let mut flag = |key, default| Ok::<_, Error>(take(theirs, key, Range::Flag)?.unwrap_or(default));
    let mut inputs = vec![];
    for (index, (key, term)) in FEATURES.into_iter().zip(Term::ALL).enumerate() {
        inputs.extend(flag(key, index < 2)?.then_some(term.name()));
    }
    let (zeros, discrete) = (flag("initZero", false)?, flag("discretize", false)?);
    let digits: String =
        theirs.remove("seed").unwrap_or_default().chars().filter(char::is_ascii_digit).take(9).collect();
    let seed = digits.parse().unwrap_or(1u32);

    let differences = [
        (
            true,
            "The points have the same shape but are drawn anew, between −2 and 2 and not −6 and 6. The initial weights differ too.",
        ),
        (
            dataset == classes,
            "The output is a probability trained on cross-entropy, not a tanh on squared error, so the losses differ.",
        ),
        (
            dataset == surface,
            "The loss is the whole squared error, not half of it, so the same rate takes steps twice as long.",
        ),
        (noise > 0.0, "The noise is Gaussian, and so strong that about the same score is within reach."),
        (
            inputs.iter().any(|name| name.starts_with("sin")),
            "The sines are of 3x, which waves as often across the smaller plot.",
        ),
        (penalised == "l1", "L1 shrinks weights but does not remove them for good."),
        (inputs.is_empty(), "The link switches every input off; both coordinates are on here."),
        (discrete, "The output is shown with its boundary, not in two flat colours."),
        (
            theirs.iter().any(|(key, value)| key.ends_with("_hide") && value == "true"),
            "No control is hidden. To choose the controls shown, use Share, then Embed.",
        ),
    ];
    let ours = [
        ("dataset", dataset.to_string()),
        ("points", "500".into()),
        ("turns", "1.75".into()),
        ("noise", rounded(matching_noise(dataset, noise).min(1.0), 3).to_string()),
        ("testShare", ((100.0 - training) / 100.0).to_string()),
        ("inputs", if inputs.is_empty() { "x1,x2".into() } else { inputs.join(",") }),
        ("layers", layers.iter().map(usize::to_string).collect::<Vec<_>>().join(",")),
        ("activation", activation.into()),
        ("init", if zeros { "zeros" } else { "auto" }.into()),
        ("optimizer", "sgd".into()),
        ("rate", rate.to_string()),
        ("batch", batch.to_string()),
        ("seed", seed.to_string()),
        ("dataSeed", seed.to_string()),
        (penalised, penalty.to_string()),
    ];
    let ours = ours.into_iter().filter(|(key, _)| !key.is_empty()).map(|(key, text)| (key.into(), text));
    Ok((
        ours.collect(),
        differences.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect(),
    ))
}

/// The noise that makes our dataset as hard as Playground's is at its `noise`, which it scales differently for each.
fn matching_noise(dataset: &str, noise: f64) -> f64 {
    match dataset {
        _ if noise == 0.0 => 0.0,
        "spiral" => noise / 430.0,
        // Its clouds have a variance of 0.5 + 0.07 noise, 2.83 from the border. Ours have 0.16, 1.275 from it.
        "blobs" => (0.203 * (0.5 + 0.07 * noise) - 0.16).max(0.0).sqrt(),
        // Its inner disc reaches right up to the border, and ours does not.
        "circles" => 0.16 * libm::exp(0.026 * noise),
        "quadrants" => noise / 86.0,
        "plane" => noise / 245.0,
        _ => noise / 52.0,
    }
}
