//! Python scripts, made by filling in the two templates beside this file.

use serde_json::json;
use std::ops::Range;
use unspiral_core::data::{Data, FREQUENCY};
use unspiral_core::kernel::Flat;
use unspiral_core::nn::activation::{Activation, LEAK};
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::nn::optimizer::{MOMENTUM, Optimizer, OptimizerState, SQUARE_DECAY};
use unspiral_core::settings::Term;
use unspiral_core::support::packed::to_base64;
use unspiral_core::training::trainer::State;
use unspiral_figure::words;

/// Longer arrays are packed: Python is slow to compile a long list.
const MOST_SPELLED: usize = 2500;

pub fn numpy(state: &State, data: &Data) -> String {
    let network = &state.network;
    let layer = |(index, layer): (usize, &unspiral_core::nn::network::Layer)| {
        let mut function = match layer.activation {
            Activation::Relu => "np.maximum(z, 0)".into(),
            Activation::Tanh => "np.tanh(z)".into(),
            Activation::Sigmoid => "sigmoid(z)".into(),
            Activation::Linear => "z".into(),
            Activation::LeakyRelu => format!("np.where(z > 0, z, {LEAK} * z)"),
            Activation::Gelu => "z * (1 + np.vectorize(math.erf, [float])(z / math.sqrt(2))) / 2".into(),
            Activation::Sine => "np.sin(z)".to_string(),
        };
        if !layer.off.is_empty() {
            function = format!("({function}) * {}", mask(layer));
        }
        let [weights, biases] = arrays(network, &network.parameters, index);
        format!("    (\n        {weights},\n        {biases},\n        lambda z: {function},\n    ),")
    };
    let head = match network.head {
        Head::Binary => "sigmoid(a)",
        Head::Softmax(_) => "softmax(a)",
        Head::Regression => "a * TARGET_SCALE + TARGET_SHIFT",
        Head::Reconstruction(_) => "a * SCALE + SHIFT",
    };
    let layers = network.layers.iter().enumerate().map(layer).collect::<Vec<_>>().join("\n");
    fill(include_str!("numpy.py"), state, data, "np", vec![("layers", layers), ("head", head.into())])
}

pub fn pytorch(state: &State, data: &Data) -> String {
    let State { network, training, optimizer, .. } = state;
    let mut modules = vec![];
    for (index, layer) in network.layers.iter().enumerate() {
        modules.push(format!("nn.Linear({}, {})", layer.inputs, layer.units));
        modules.extend(match layer.activation {
            Activation::Linear => None,
            Activation::Relu => Some("nn.ReLU()".into()),
            Activation::Tanh => Some("nn.Tanh()".into()),
            Activation::Sigmoid => Some("nn.Sigmoid()".into()),
            Activation::LeakyRelu => Some(format!("nn.LeakyReLU({LEAK})")),
            Activation::Gelu => Some("nn.GELU()".into()),
            Activation::Sine => Some("Apply(torch.sin)".into()),
        });
        let has_dropout = training.dropout > 0.0 && index < network.depth();
        modules.extend(has_dropout.then(|| format!("nn.Dropout({})", training.dropout)));
        modules.extend((!layer.off.is_empty()).then(|| format!("Apply(lambda a: a * {})", mask(layer))));
    }
    let listed = |vector: &Flat| {
        let all = (0..network.layers.len()).flat_map(|index| arrays(network, vector, index));
        format!("[\n{}]", all.map(|array| format!("    {array},\n")).collect::<String>())
    };
    let (rate, [l2, decay]) = (training.rate, training.l2_and_decay());
    let adam = match training.optimizer {
        Optimizer::AdamW => format!(
            "AdamW(\n    [{{\"params\": WEIGHTS, \"weight_decay\": {decay}}}, {{\"params\": BIASES, \"weight_decay\": 0}}], lr={rate}\n)"
        ),
        _ => format!("Adam(model.parameters(), lr={rate})"),
    };
    let optimizer = match optimizer {
        OptimizerState::Sgd => format!("optimizer = torch.optim.SGD(model.parameters(), lr={rate})"),
        OptimizerState::Momentum { velocity } => format!(
            "optimizer = torch.optim.SGD(model.parameters(), lr={rate}, momentum={MOMENTUM})\nVELOCITIES = {}\n\
             for parameter, velocity in zip(model.parameters(), VELOCITIES):\n    optimizer.state[parameter] = {{\"momentum_buffer\": velocity}}",
            listed(velocity)
        ),
        OptimizerState::Adam { mean, square, beta_powers } => format!(
            "optimizer = torch.optim.{adam}\nMEANS = {}\nSQUARES = {}\n\
             for parameter, mean, square in zip(model.parameters(), MEANS, SQUARES):\n    \
             optimizer.state[parameter] = {{\"step\": torch.tensor({:.1}), \"exp_avg\": mean, \"exp_avg_sq\": square}}",
            listed(mean),
            listed(square),
            beta_powers[1].max(1e-20).log(SQUARE_DECAY).round().abs()
        ),
    };
    let (head, loss) = match network.head {
        Head::Binary => {
            ("torch.sigmoid(outputs)", "binary_cross_entropy_with_logits(outputs[:, 0], labels.float())")
        }
        Head::Softmax(_) => ("torch.softmax(outputs, dim=1)", "cross_entropy(outputs, labels.long())"),
        Head::Regression => (
            "outputs.double() * TARGET_SCALE + TARGET_SHIFT",
            "mse_loss(outputs[:, 0], ((labels - TARGET_SHIFT) / TARGET_SCALE).float())",
        ),
        Head::Reconstruction(_) => {
            ("outputs.double() * SCALE + SHIFT", "mse_loss(outputs, inputs(rows[:, :-1]))")
        }
    };
    let parts = vec![
        ("modules", modules.iter().map(|module| format!("    {module},")).collect::<Vec<_>>().join("\n")),
        ("parameters", listed(&network.parameters)),
        ("optimizer", optimizer),
        ("batch", if training.batch == 0 { "len(TRAIN)".into() } else { training.batch.to_string() }),
        ("penalties", format!("{}, {l2}", training.l1)),
        ("head", head.into()),
        ("loss", loss.into()),
        ("factor", format!("{:?}", data.loss_factor(network.head))),
        ("train", rows(data, data.train_points())),
        ("test", rows(data, data.test_points())),
    ];
    fill(include_str!("pytorch.py"), state, data, "torch", parts)
}

/// The points' features and labels, packed.
fn rows(data: &Data, points: Range<usize>) -> String {
    format!(
        "unpack(\"d\", \"{}\", [-1, {}])",
        to_base64(&data.labelled_rows(points)),
        data.features.len() + 1
    )
}

/// Fills each `$name$` in one pass, so that nothing in the user's names is ever taken for another.
fn fill(template: &str, state: &State, data: &Data, library: &str, mut parts: Vec<(&str, String)>) -> String {
    let term = |term: &Term| match term {
        Term::X1 => "x[:, 0]".into(),
        Term::X2 => "x[:, 1]".into(),
        Term::X1Squared => "x[:, 0] ** 2".into(),
        Term::X2Squared => "x[:, 1] ** 2".into(),
        Term::Product => "x[:, 0] * x[:, 1]".into(),
        Term::SinX1 => format!("{library}.sin({FREQUENCY} * x[:, 0])"),
        Term::SinX2 => format!("{library}.sin({FREQUENCY} * x[:, 1])"),
    };
    let terms: Vec<String> = data.terms.iter().map(term).collect();
    let of_features = |value: &dyn Fn(&unspiral_core::data::Feature) -> serde_json::Value| {
        json!(data.features.iter().map(value).collect::<Vec<_>>()).to_string()
    };
    parts.extend([
        (
            "title",
            format!(
                "A {} network from Unspiral, at epoch {}",
                words::architecture(&state.network.sizes()),
                state.epoch
            ),
        ),
        // JSON's strings are Python's too.
        ("features", of_features(&|feature| json!(feature.name))),
        ("classes", json!(data.classes()).to_string()),
        ("shift", of_features(&|feature| json!(feature.scaling.shift))),
        ("scale", of_features(&|feature| json!(feature.scaling.scale))),
        ("target", format!("{:?}, {:?}", data.label_scaling.shift, data.label_scaling.scale)),
        (
            "inputs",
            if terms.is_empty() { "x".into() } else { format!("{library}.stack([{}], 1)", terms.join(", ")) },
        ),
    ]);
    template
        .split('$')
        .map(|piece| parts.iter().find(|(name, _)| *name == piece).map_or(piece, |(_, text)| text))
        .collect()
}

/// `W` and `b` of the layer with this index, from a vector that is laid out as the parameters are.
fn arrays(network: &Network, vector: &Flat, index: usize) -> [String; 2] {
    let layer = &network.layers[index];
    let rows: Vec<Vec<f32>> = (0..layer.units)
        .map(|unit| (0..layer.inputs).map(|input| vector[layer.index(unit, Some(input))]).collect())
        .collect();
    let weights = match layer.weight_span().len() {
        0..=MOST_SPELLED => format!(
            "array([{}])",
            rows.iter().map(|row| format!("{row:?}")).collect::<Vec<_>>().join(",\n               ")
        ),
        _ => format!("unpack(\"f\", \"{}\", [{}, {}])", to_base64(&rows.concat()), layer.units, layer.inputs),
    };
    [weights, format!("array({:?})", &vector[layer.weight_span().end..layer.span().end])]
}

/// Zeros for the units that are switched off, and ones for the rest.
fn mask(layer: &unspiral_core::nn::network::Layer) -> String {
    format!(
        "array({:?})",
        (0..layer.units).map(|unit| u8::from(!layer.off.contains(&unit))).collect::<Vec<_>>()
    )
}
