//! What the hidden plot and its axes show, in plain words.

use super::cloud::Stop;
use super::{rebuilt, wheel};
use crate::draw_input::{DrawInput, Style};
use crate::view::site_of;
use crate::words;
use unspiral_core::analysis::health::Health;
use unspiral_core::analysis::projection::{Meaning, Projection};
use unspiral_core::nn::head::Head;
use unspiral_core::training::evaluate::Stage;

/// The stop shown, or the step that is under way.
pub fn title(shown: &DrawInput) -> String {
    let (network, position) = (shown.network(), shown.view.position_in(shown.network()));
    let site = site_of(position.ceil() as usize);
    match site.stage {
        _ if position.fract() == 0.0 => words::site(network, site),
        Stage::Before => format!("{}: the linear map", words::level(network, site.level)),
        Stage::After => format!("{}: the activation", words::level(network, site.level)),
    }
}

pub fn axis_title(shown: &DrawInput, stop: &Stop, axis: usize) -> String {
    let (embedding, head) = (&stop.embedding, shown.network().head);
    let reader = if embedding.probed { "a fitted probe" } else { "the output" };
    let alike = |axes: &[Meaning]| axes.iter().filter(|&&other| other == embedding.meanings[axis]).count();
    let rank = 1 + alike(&embedding.meanings[..axis]);
    match embedding.meanings[axis] {
        Meaning::Unit(unit) => words::unit(shown.network(), shown.data(), embedding.lens.site, unit),
        Meaning::Readout if head == Head::Binary => format!("distance to {reader}'s boundary"),
        Meaning::Readout if head == Head::Regression => format!("direction that {reader} reads"),
        Meaning::Readout => format!("direction {rank} that {reader} reads"),
        Meaning::Along => format!("direction chosen to follow the {}", strand(shown)),
        Meaning::Principal if embedding.lens.projection == Projection::Pca => {
            format!("PCA {}, direction {rank}", flat_or_solid(stop))
        }
        Meaning::Principal if alike(&embedding.meanings) == 1 => "widest other direction".into(),
        Meaning::Principal => format!("wide direction {rank}"),
        Meaning::Wheel => format!("fitted direction {rank}"),
        Meaning::Touring => format!("direction {rank} of the tour"),
        Meaning::Empty if stop.spread => "one dimension, spread out to be seen".into(),
        Meaning::Empty => "no variance".into(),
    }
}

/// The most needed first, as a small panel has no room for all. `piles` counts the points that hide each other.
pub async fn sentences(shown: &DrawInput, stop: &Stop, piles: Option<String>) -> Vec<String> {
    let (embedding, network) = (&stop.embedding, shown.network());
    let (lens, width) = (embedding.lens, network.sizes()[embedding.lens.site.level]);
    if embedding.collapsed && lens.site.level > 0 {
        return vec![why_collapsed(shown, lens.site.level).await];
    }
    let points = match lens.site.level {
        0 if network.depth() == 0 => "No hidden layer: the output reads the inputs",
        0 => "The points as the network gets them",
        _ => "The same points, moved by the network",
    };
    // In one sentence, so that the picture is never explained without saying that we chose its direction.
    let direction = if embedding.meanings[1] == Meaning::Along { "upward" } else { "z" };
    let mut sentences = vec![match embedding.correlation {
        Some(_) => format!("{points}; the {direction} direction was chosen to follow the {}.", strand(shown)),
        None if lens.projection == Projection::Wheel => {
            "A linear view, fitted to give each class a spoke.".into()
        }
        None if rebuilt::code_level(shown, stop).is_some() => {
            let hint =
                if shown.style == Style::Screen { " Point anywhere to decode that place." } else { "" };
            format!("This is the code itself.{hint}")
        }
        None => format!("{points}."),
    }];
    let line =
        embedding.readout.as_ref().filter(|_| lens.site.level <= network.depth()).and_then(|readout| {
            Some(match readout.head {
                Head::Regression | Head::Reconstruction(_) => return None,
                _ if embedding.probed => "The dashed boundary is a probe's: the best straight one here.",
                Head::Binary => "A point's side of the boundary is its predicted class.",
                Head::Softmax(_) => "The part that a point lands in is its predicted class.",
            })
        });
    sentences.extend(piles.into_iter().chain(line.map(String::from)));
    if width <= lens.dimensions {
        sentences.extend(
            rebuilt::code_level(shown, stop).is_none().then(|| "The layer is shown as it is.".into()),
        );
        return sentences;
    }
    if let Some(correlation) = embedding.correlation {
        let correlation = words::number(correlation, 2);
        sentences.push(format!(
            "The chosen direction follows the {} with a correlation of {correlation}.",
            strand(shown)
        ));
    } else if lens.projection == Projection::Wheel {
        sentences.push(wheel::sentence(shown, stop).await);
    } else if lens.projection == Projection::Tour {
        sentences.push(
            "The tour turns through the directions in which they spread most. Each view is linear.".into(),
        );
    } else if lens.projection == Projection::Pca {
        sentences.push(format!("This is the {} in which they spread most.", flat_or_solid(stop)));
    } else if lens.projection.starts_with_readout() && embedding.readout.is_none() {
        sentences.push(format!(
            "This is the best {} of the logits; classes that overlap here may still be apart.",
            flat_or_solid(stop)
        ));
    }
    let shares = embedding.components.iter().enumerate();
    let shares: Vec<_> =
        shares.map(|(rank, one)| format!("PC{} {}", rank + 1, words::percent(one.share, 0))).collect();
    sentences.push(format!(
        "The view keeps {} of the variance of {width} units{}.",
        words::percent(embedding.variance, 0),
        if shares.is_empty() { String::new() } else { format!(" ({})", shares.join(", ")) }
    ));
    sentences
}

fn strand(shown: &DrawInput) -> &'static str {
    shown.data().strands.as_ref().map_or("", |strands| strands.noun)
}

fn flat_or_solid(stop: &Stop) -> &'static str {
    if stop.embedding.lens.dimensions == 2 { "plane" } else { "space" }
}

async fn why_collapsed(shown: &DrawInput, level: usize) -> String {
    let silent = |units: &Vec<Health>| units.iter().all(|unit| matches!(unit, Health::Dead | Health::Off));
    match shown.snapshot.health().await.iter().take(level).position(silent) {
        Some(layer) => {
            format!("Every unit of layer {} is dead or off, so all the points land on one spot.", layer + 1)
        }
        None => "All the training points land on one spot here.".into(),
    }
}
