//! What a model does to its input before its first layer.

use super::graph::Graph;
use super::proto::{self, ValueInfo};
use super::segment::{Bend, Segment};
use crate::models::dense::Line;
use unspiral_core::data::table::MOST_INPUTS;
use unspiral_core::data::{FREQUENCY, Scaling};
use unspiral_core::nn::activation::Activation;
use unspiral_core::settings::Term;
use unspiral_core::{Result, ensure};

/// Old files list their weights among their inputs.
pub fn only_input<'a>(graph: &Graph, file: &'a proto::Graph) -> Result<&'a ValueInfo> {
    let given: Vec<_> =
        file.inputs.iter().take(MOST_INPUTS).filter(|input| graph.stored(&input.name).is_none()).collect();
    ensure!(
        given.len() == 1,
        "it has {} separate inputs. Export it with one, which holds all the features.",
        given.len()
    );
    Ok(given[0])
}

/// The scaling of the features, the terms that are made from them, and what is left for the first layer to do.
pub fn read_inputs<'a>(
    graph: &'a Graph,
    input: &ValueInfo,
    mut segment: Segment<'a>,
    inputs: usize,
) -> Result<(Vec<Scaling>, Vec<Term>, Vec<Line>)> {
    ensure!(inputs <= MOST_INPUTS, "it takes {inputs} inputs; the limit is 1,024.");
    let straight = |segment: &Segment, units| {
        let Bend { before, activation, after } = segment.bend(units)?;
        let is_straight = activation == Activation::Linear && after.iter().all(|&line| line == Line::SAME);
        ensure!(is_straight, "it uses {} before its first layer.", segment.bending_operators());
        Ok(before)
    };
    let (mut terms, mut of_terms) = (vec![], None);
    if let Some(joined) = graph.producer(segment.source).filter(|node| node.operator == "Concat") {
        let all: Option<Vec<_>> = joined.inputs.iter().map(|name| term(graph, name)).collect();
        if let Some(all) =
            all.filter(|all| all.len() == inputs && all.iter().all(|(_, source)| *source == all[0].1))
        {
            of_terms = Some(straight(&segment, inputs)?);
            (terms, segment) = (all.iter().map(|&(term, _)| term).collect(), Segment::new(graph, all[0].1)?);
        }
    }
    let odd = graph.producer(segment.source).map_or("a constant", |node| &node.operator);
    ensure!(
        segment.source == input.name,
        "it uses {odd} between its layers. The lab shows only a single chain of layers."
    );
    let features = if terms.is_empty() { inputs } else { 2 };
    let shape = input.kind.as_ref().and_then(|kind| kind.tensor.as_ref()?.shape.as_ref());
    let row = shape.filter(|shape| shape.lengths.len() > 1).and_then(|shape| {
        shape.lengths[1..]
            .iter()
            .try_fold(1i64, |size, length| size.checked_mul(length.fixed.filter(|&fixed| fixed > 0)?))
    });
    ensure!(row.is_none_or(|row| row == features as i64), "its first layer takes only a part of each row.");
    // A feature that is multiplied by zero has no scale.
    let split = |Line { slope, offset }| match slope {
        0.0 => (Scaling::NONE, Line { slope, offset }),
        _ => (Scaling { shift: -offset / slope + 0.0, scale: slope.recip() }, Line::SAME),
    };
    let (scaling, rest): (_, Vec<_>) = straight(&segment, features)?.into_iter().map(split).unzip();
    ensure!(
        terms.is_empty() || rest.iter().all(|&line| line == Line::SAME),
        "it ignores one of its two features."
    );
    Ok((scaling, terms, of_terms.unwrap_or(rest)))
}

/// One of the extra inputs that the lab can make from two features, and the value that holds those.
fn term<'a>(graph: &Graph<'a>, value: &str) -> Option<(Term, &'a str)> {
    let column = |value: &str, factor: f32| {
        let node = graph.producer(value).filter(|node| node.operator == "MatMul")?;
        let picks = graph.constant(node.input(1))?.as_slice()?;
        let axis = [[factor, 0.0], [0.0, factor]].iter().position(|own| *picks == own.map(f64::from))?;
        Some((axis, node.input(0)))
    };
    let node = graph.producer(value)?;
    match &node.operator[..] {
        "Sin" => {
            column(node.input(0), FREQUENCY).map(|(axis, source)| ([Term::SinX1, Term::SinX2][axis], source))
        }
        "Mul" => {
            let ((first, source), (second, other)) =
                (column(node.input(0), 1.0)?, column(node.input(1), 1.0)?);
            (source == other)
                .then_some(([Term::X1Squared, Term::Product, Term::X2Squared][first + second], source))
        }
        _ => column(value, 1.0).map(|(axis, source)| ([Term::X1, Term::X2][axis], source)),
    }
}
