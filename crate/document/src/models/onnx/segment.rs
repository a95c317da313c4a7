//! What the operators between two matrix products do to each unit.
//!
//! Exporters spell one activation in many ways, so a segment is told by its values and not by its operators' names.

use super::graph::{Graph, names};
use super::operators::{self, Function, operands};
use super::proto::Node;
use crate::models::dense::Line;
use ndarray::ArrayD;
use unspiral_core::nn::activation::Activation;
use unspiral_core::nn::plain::activate;
use unspiral_core::{Error, Result, ensure};

/// A function is compared with an activation at these places, and at their negatives.
const PROBES: [f64; 14] = [1e-3, 0.1, 0.3, 0.6, 1.3, 1.9, 2.6, 3.4, 4.7, 7.1, 23.0, 310.0, 1e4, 1e7];
/// A file's constants, such as √2, have single precision.
const TOLERANCE: f64 = 1e-6;

/// `after(activation(before(x)))`, with a line for each unit.
pub struct Bend {
    pub before: Vec<Line>,
    pub activation: Activation,
    pub after: Vec<Line>,
}

pub struct Segment<'a> {
    /// The one value that it starts from.
    pub source: &'a str,
    steps: Vec<Step<'a>>,
}

struct Step<'a> {
    node: &'a Node,
    function: Function,
    operands: Vec<Operand<'a>>,
}

enum Operand<'a> {
    Absent,
    Constant(&'a ArrayD<f64>),
    /// The value after so many steps.
    After(usize),
}

impl<'a> Segment<'a> {
    /// The segment that ends in `value`.
    pub fn new(graph: &'a Graph, value: &'a str) -> Result<Self> {
        let varies = |node: &Node| graph.constant(&node.outputs[0]).is_none();
        let positions = Vec::from_iter(
            graph.ancestors(value, |node| varies(node) && operators::function(node).is_some()),
        );
        let (mut source, mut steps) = (None, vec![]);
        for node in positions.iter().map(|&position| graph.node(position)) {
            let mut operand = |name: &'a String| {
                let step = graph.position(name).and_then(|position| positions.binary_search(&position).ok());
                Ok(match (graph.constant(name), step) {
                    _ if name.is_empty() => Operand::Absent,
                    (Some(constant), _) => Operand::Constant(constant),
                    (_, Some(step)) => Operand::After(step + 1),
                    _ => {
                        let is_alone = *source.get_or_insert(&name[..]) == name;
                        ensure!(
                            is_alone,
                            "its {} joins two paths. The lab shows only a single chain of layers.",
                            node.operator
                        );
                        Operand::After(0)
                    }
                })
            };
            let operands = operands(node).iter().map(&mut operand).collect::<Result<_>>()?;
            steps.extend(operators::function(node).map(|function| Step { node, function, operands }));
        }
        Ok(Self { source: source.unwrap_or(value), steps })
    }

    /// For a source with so many units.
    pub fn bend(&self, units: usize) -> Result<Bend> {
        for Step { node, operands, .. } in &self.steps {
            let misfits = |operand: &Operand| matches!(operand, Operand::Constant(all) if ![1, units].contains(&all.len()));
            ensure!(
                !operands.iter().any(misfits),
                "its {} has numbers that do not fit a layer of {units}.",
                node.operator
            );
        }
        let cut = self.last_cut();
        let line = |unit| {
            // A long stretch, so that a large offset does not cost the slope its digits.
            const FAR: f64 = (1u64 << 40) as f64;
            let [offset, far] = [0.0, FAR].map(|x| self.run(0, cut, unit, x));
            Line { slope: (far - offset) / FAR, offset }
        };
        let candidates = [Activation::Linear].into_iter().chain(Activation::ALL.iter().copied());
        let mut matches = candidates.filter_map(|activation| {
            Some((
                activation,
                (0..units).map(|unit| self.line_after(cut, activation, unit)).collect::<Option<_>>()?,
            ))
        });
        let (activation, after) = matches.next().ok_or_else(|| {
            Error(format!(
                "its activation uses {}. The lab has ReLU, leaky ReLU with the slope 0.01, tanh, sigmoid, exact GELU and sine.",
                self.bending_operators()
            ))
        })?;
        Ok(Bend { before: (0..units).map(line).collect(), activation, after })
    }

    pub fn bending_operators(&self) -> String {
        names(self.steps.iter().filter(|step| !step.is_affine()).map(|step| step.node))
    }

    /// The most steps that are all affine, and whose result is all that the later ones use.
    fn last_cut(&self) -> usize {
        let affine = self.steps.iter().take_while(|step| step.is_affine()).count();
        let is_cut = |&cut: &usize| {
            let mut later = self.steps[cut..].iter().flat_map(|step| &step.operands);
            !later.any(|operand| matches!(operand, Operand::After(steps) if *steps < cut))
        };
        (0..=affine).rfind(is_cut).unwrap_or(0)
    }

    /// The line that takes the activation's values to those of the steps from `cut` on, if there is one.
    fn line_after(&self, cut: usize, activation: Activation, unit: usize) -> Option<Line> {
        let pair = |x: f64| [activate(activation, x).0, self.run(cut, self.steps.len(), unit, x)];
        let ([own_zero, zero], [own_one, one]) = (pair(0.0), pair(1.0));
        let slope = (one - zero) / (own_one - own_zero);
        let offset = zero - slope * own_zero;
        let agrees = |[own, value]: [f64; 2]| {
            (slope * own + offset - value).abs()
                <= TOLERANCE * slope.abs() * own.abs().max(1.0) + 1e-12 * offset.abs()
        };
        PROBES.into_iter().flat_map(|x| [x, -x]).map(pair).all(agrees).then_some(Line { slope, offset })
    }

    /// A unit's value after `last` steps, if it is `x` after `first`.
    fn run(&self, first: usize, last: usize, unit: usize, x: f64) -> f64 {
        let mut values = vec![x; last + 1];
        for (index, step) in self.steps[..last].iter().enumerate().skip(first) {
            let mut operands = [f64::NAN; 5];
            for (number, operand) in operands.iter_mut().zip(&step.operands) {
                *number = match operand {
                    Operand::Absent => f64::NAN,
                    Operand::Constant(all) => all.as_slice().map_or(f64::NAN, |all| all[unit % all.len()]),
                    Operand::After(steps) => values[*steps],
                };
            }
            values[index + 1] = (step.function)(operands);
        }
        values[last]
    }
}

impl Step<'_> {
    fn is_affine(&self) -> bool {
        let varies: Vec<bool> =
            self.operands.iter().map(|operand| matches!(operand, Operand::After(_))).collect();
        operators::is_affine(self.node, &varies)
    }
}
