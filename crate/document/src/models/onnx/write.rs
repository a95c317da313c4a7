//! ONNX, with IR version 7 and operator set 13, which every current runtime reads.

use super::proto::*;
use prost::Message;
use unspiral_core::analysis::model::Model;
use unspiral_core::data::{Data, FREQUENCY};
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::settings::Term;

pub fn onnx(network: &Network, data: &Data) -> Vec<u8> {
    let (model, mut graph) =
        (Model::new(network, data), Graph { name: "unspiral".into(), ..Graph::default() });
    let mut value = "input".to_string();
    if data.is_scaled() {
        // A shift such as a year needs more digits than one float holds, so it is taken off in two parts.
        let rest: Vec<f64> = model.shift.iter().map(|&shift| shift - f64::from(shift as f32)).collect();
        for (operator, numbers) in [("Sub", &model.shift), ("Sub", &rest), ("Div", &model.scale)] {
            value = graph.with_numbers(operator, &value, &[numbers.len()], numbers);
        }
    }
    if !data.terms.is_empty() {
        let terms: Vec<String> = data.terms.iter().map(|&term| graph.term(term, &value)).collect();
        value = graph.apply("Concat", &terms.iter().map(String::as_str).collect::<Vec<_>>());
        graph.set("axis", 1);
    }
    for (index, layer) in model.layers.iter().enumerate() {
        let weights = graph.constant(&[layer.biases.len(), layer.weights[0].len()], &layer.weights.concat());
        let biases = graph.constant(&[layer.biases.len()], &layer.biases);
        value = graph.apply("Gemm", &[&value, &weights, &biases]);
        graph.set("transB", 1);
        value = graph.activate(network.layers[index].activation, &value);
    }
    let (operator, output) = match network.head {
        Head::Binary => ("Sigmoid", "probabilities"),
        Head::Softmax(_) => ("Softmax", "probabilities"),
        Head::Regression | Head::Reconstruction(_) => ("Identity", "values"),
    };
    graph.nodes.push(Node {
        inputs: vec![value],
        outputs: vec![output.into()],
        operator: operator.into(),
        attributes: vec![],
    });
    (graph.inputs, graph.outputs) =
        (vec![rows_of("input", data.features.len())], vec![rows_of(output, network.head.outputs())]);
    let features: Vec<&str> = data.features.iter().map(|feature| &feature.name[..]).collect();
    let notes = [("features", serde_json::json!(features)), ("classes", serde_json::json!(data.classes()))];
    let notes = notes
        .map(|(key, names)| (key, names.to_string()))
        .into_iter()
        .chain([("target", data.target.name().into())]);
    let notes = notes.map(|(key, value)| Note { key: key.into(), value }).collect();
    File {
        ir_version: 7,
        producer: "Unspiral".into(),
        graph: Some(graph),
        operator_sets: vec![OperatorSet { version: 13 }],
        notes,
    }
    .encode_to_vec()
}

impl Graph {
    /// Adds a node, and gives the name of its result.
    fn apply(&mut self, operator: &str, inputs: &[&str]) -> String {
        let output = format!("{}_{}", operator.to_ascii_lowercase(), self.nodes.len());
        let inputs = inputs.iter().map(|&name| name.into()).collect();
        self.nodes.push(Node {
            inputs,
            outputs: vec![output.clone()],
            operator: operator.into(),
            attributes: vec![],
        });
        output
    }

    /// Gives the last node a whole-number attribute.
    fn set(&mut self, name: &str, integer: i64) {
        let last = self.nodes.len() - 1;
        self.nodes[last].attributes.push(Attribute {
            name: name.into(),
            integer,
            kind: INTEGER_ATTRIBUTE,
            ..Attribute::default()
        });
    }

    fn constant(&mut self, shape: &[usize], values: &[f64]) -> String {
        let name = format!("constant_{}", self.constants.len());
        let (shape, floats) = (
            shape.iter().map(|&length| length as i64).collect(),
            values.iter().map(|&value| value as f32).collect(),
        );
        self.constants.push(Tensor { shape, kind: FLOAT, floats, name: name.clone(), ..Tensor::default() });
        name
    }

    fn with_numbers(&mut self, operator: &str, value: &str, shape: &[usize], numbers: &[f64]) -> String {
        let constant = self.constant(shape, numbers);
        self.apply(operator, &[value, &constant])
    }

    fn term(&mut self, term: Term, scaled: &str) -> String {
        let mut column = |axis: usize, factor: f32| {
            self.with_numbers(
                "MatMul",
                scaled,
                &[2, 1],
                &[0, 1].map(|row| if row == axis { factor.into() } else { 0.0 }),
            )
        };
        let (operator, operands) = match term {
            Term::X1 => return column(0, 1.0),
            Term::X2 => return column(1, 1.0),
            Term::X1Squared => ("Mul", vec![column(0, 1.0); 2]),
            Term::X2Squared => ("Mul", vec![column(1, 1.0); 2]),
            Term::Product => ("Mul", vec![column(0, 1.0), column(1, 1.0)]),
            Term::SinX1 => ("Sin", vec![column(0, FREQUENCY)]),
            Term::SinX2 => ("Sin", vec![column(1, FREQUENCY)]),
        };
        self.apply(operator, &operands.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn activate(&mut self, activation: Activation, z: &str) -> String {
        let operator = match activation {
            Activation::Linear => return z.into(),
            Activation::Relu => "Relu",
            Activation::Tanh => "Tanh",
            Activation::Sigmoid => "Sigmoid",
            // Its default slope is ours, 0.01.
            Activation::LeakyRelu => "LeakyRelu",
            Activation::Sine => "Sin",
            Activation::Gelu => {
                let scaled = self.with_numbers("Div", z, &[], &[std::f64::consts::SQRT_2]);
                let erf = self.apply("Erf", &[&scaled]);
                let twice_share = self.with_numbers("Add", &erf, &[], &[1.0]);
                let twice = self.apply("Mul", &[z, &twice_share]);
                return self.with_numbers("Mul", &twice, &[], &[0.5]);
            }
        };
        self.apply(operator, &[z])
    }
}

/// A float tensor of shape `[N, width]`.
fn rows_of(name: &str, width: usize) -> ValueInfo {
    let lengths = vec![
        Length { fixed: None, symbol: Some("N".into()) },
        Length { fixed: Some(width as i64), symbol: None },
    ];
    let tensor = Some(TensorType { element: FLOAT, shape: Some(Shape { lengths }) });
    ValueInfo { name: name.into(), kind: Some(Type { tensor }) }
}
