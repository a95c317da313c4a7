//! The operators that treat each number by itself.

use super::proto::{DOUBLE, FLOAT, Node};
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::plain::activate;

/// An operand that is left out is NaN.
pub type Operands = [f64; 5];
pub type Function = Box<dyn Fn(Operands) -> f64>;

/// They change a tensor's shape, and leave each row's numbers in their order.
pub const RESHAPING: &[&str] = &["Flatten", "Reshape", "Squeeze", "Unsqueeze"];
const COPYING: &[&str] = &["Identity", "Dropout", "CastLike", "Cast"];

pub fn is_copy(node: &Node) -> bool {
    RESHAPING.contains(&&node.operator[..]) || COPYING.contains(&&node.operator[..])
}

/// The inputs that its numbers come from, without those that only give a shape or a type.
pub fn operands(node: &Node) -> &[String] {
    &node.inputs[..node.inputs.len().min(if is_copy(node) { 1 } else { usize::MAX })]
}

pub fn function(node: &Node) -> Option<Function> {
    let of_one = |function: fn(f64) -> f64| -> Function { Box::new(move |[x, ..]| function(x)) };
    let of_two = |function: fn(f64, f64) -> f64| -> Function { Box::new(move |[a, b, ..]| function(a, b)) };
    let activation = |activation| -> Function { Box::new(move |[x, ..]| activate(activation, x).0) };
    Some(match &node.operator[..] {
        _ if operands(node).len() > Operands::default().len() => return None,
        "Cast" if ![FLOAT, DOUBLE].map(i64::from).contains(&node.integer("to", 0)) => return None,
        _ if is_copy(node) => of_one(|x| x),
        "Add" => of_two(|a, b| a + b),
        "Sub" => of_two(|a, b| a - b),
        "Mul" => of_two(|a, b| a * b),
        "Div" => of_two(|a, b| a / b),
        "Pow" => of_two(f64::powf),
        "Neg" => of_one(|x| -x),
        "Sqrt" => of_one(f64::sqrt),
        "Reciprocal" => of_one(f64::recip),
        "Erf" => of_one(libm::erf),
        "Erfc" => of_one(libm::erfc),
        "Relu" => activation(Activation::Relu),
        "Tanh" => activation(Activation::Tanh),
        "Sigmoid" => activation(Activation::Sigmoid),
        "Sin" => activation(Activation::Sine),
        "Gelu" if node.attribute("approximate").is_none_or(|kind| kind.text == b"none") => {
            activation(Activation::Gelu)
        }
        "Max" => Box::new(|all| all.into_iter().fold(f64::NAN, f64::max)),
        "PRelu" => of_two(|x, slope| if x < 0.0 { slope * x } else { x }),
        "LeakyRelu" => {
            let slope = node.float("alpha", 0.01);
            Box::new(move |[x, ..]| if x < 0.0 { slope * x } else { x })
        }
        // Before operator set 11, the ends were attributes.
        "Clip" => {
            let ends = ["min", "max"].map(|end| node.float(end, f32::NAN));
            Box::new(move |[x, low, high, ..]| x.max(low).max(ends[0]).min(high).min(ends[1]))
        }
        "BatchNormalization" if node.integer("training_mode", 0) == 0 => {
            let epsilon = node.float("epsilon", 1e-5);
            Box::new(move |[x, scale, bias, mean, variance]| {
                (x - mean) / (variance + epsilon).sqrt() * scale + bias
            })
        }
        // The graph has made operands of its attributes.
        "Scaler" => Box::new(|[x, offset, scale, ..]| (x - offset) * scale),
        _ => return None,
    })
}

/// Whether it is `a x + b`, given which of its operands depend on the model's input.
pub fn is_affine(node: &Node, varies: &[bool]) -> bool {
    let others_are_fixed = || !varies.iter().skip(1).any(|&varies| varies);
    match &node.operator[..] {
        "Add" | "Sub" | "Neg" => true,
        "Mul" => varies.contains(&false),
        "Div" | "BatchNormalization" | "Scaler" => others_are_fixed(),
        _ => is_copy(node),
    }
}

/// Its name, with whatever sets it apart from the lab's own.
pub fn name(node: &Node) -> String {
    match &node.operator[..] {
        "LeakyRelu" => format!("LeakyRelu with the slope {}", node.float("alpha", 0.01) as f32),
        "Gelu" if function(node).is_none() => "Gelu with the tanh approximation".into(),
        "Cast" => "Cast to another type than float".into(),
        "BatchNormalization" if function(node).is_none() => "BatchNormalization in training mode".into(),
        "Conv" => "a convolution (Conv)".into(),
        other => other.chars().take(60).collect(),
    }
}
