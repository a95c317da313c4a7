//! A lesson's text, with its figures worked out from the network.

use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::prose::{Figure, Piece};
use crate::words;
use unspiral_core::analysis::projection::{Lens, Projection, probe};
use unspiral_core::analysis::trace::Trace;
use unspiral_core::training::evaluate::{self, Site};

/// Data of this few points, on a network this narrow, gets a truth table.
const MOST_ROWS: usize = 4;
const MOST_UNITS: usize = 4;

/// The text is about the step as it was set up. Once the reader has changed that, a last line gives the
/// same figures for the network shown.
pub async fn write(shown: &DrawInput) -> TextPanel {
    let set_up = shown.set_up.as_deref().unwrap_or(shown);
    let (mut prose, mut now) = (shown.prose.to_vec(), vec![]);
    let mut changed = set_up.snapshot.state != shown.snapshot.state;
    for piece in &mut prose {
        let &mut Piece::Figure(figure) = piece else { continue };
        let [then, live] = [value(set_up, figure).await, value(shown, figure).await]
            .map(|value| value.unwrap_or("–".into()));
        changed |= then != live;
        now.push(format!("{} {live}", figure.label()));
        *piece = Piece::Text(then);
    }
    if changed && !prose.is_empty() {
        prose.insert(1, Piece::Text("Before your change: ".into()));
    }
    let lines = Vec::from_iter((changed && !now.is_empty()).then(|| format!("Now: {}.", now.join("; "))));
    TextPanel { prose, lines, tables: Vec::from_iter(truth_table(shown)), ..TextPanel::default() }
}

async fn value(shown: &DrawInput, figure: Figure) -> Option<String> {
    let (snapshot, network, data) = (&shown.snapshot, shown.network(), shown.data());
    let accuracy =
        |scores: evaluate::Scores| words::accuracy(data.label_head(), scores.headline().1.accuracy);
    let pca = Lens::new(Site::after(network.depth()), Projection::Pca);
    Some(match figure {
        Figure::Epoch => words::count(snapshot.epoch()),
        Figure::Architecture => words::architecture(&network.sizes()),
        Figure::Parameters => words::count(network.parameters.len()),
        Figure::ParameterSum => {
            let terms: Vec<String> = network
                .layers
                .iter()
                .map(|layer| format!("({0} × {1} + {0})", layer.units, layer.inputs))
                .collect();
            format!("{} = {}", terms.join(" + "), words::count(network.parameters.len()))
        }
        Figure::Regions => {
            words::regions(&*snapshot.regions(&shown.plane(), shown.view.fold_depth(network)).await.ok()?)
        }
        _ if data.train == 0 => return None,
        Figure::Accuracy => words::accuracy(network.head, snapshot.scores().await.headline().1.accuracy),
        Figure::TrainAccuracy => words::accuracy(network.head, snapshot.scores().await.train.accuracy),
        Figure::Loss => words::number(snapshot.scores().await.train.loss, 3),
        Figure::TestLoss => words::number(snapshot.scores().await.test?.loss, 3),
        Figure::PcaLoss if !data.is_rebuilt() => return None,
        Figure::PcaLoss => {
            words::number(snapshot.data.pca_loss(network.sizes()[network.bottleneck()]).await, 3)
        }
        Figure::Probes => {
            let mut scores = vec![];
            for level in 0..=network.depth() {
                scores.push(accuracy(snapshot.probe_scores(Site::after(level)).await));
            }
            words::listed(&scores)
        }
        Figure::PcaVariance => words::percent(snapshot.embedding(pca).await.variance, 0),
        Figure::PcaAccuracy => {
            let plane = snapshot.embedding(pca).await;
            let line = probe::fit(plane.points.view(), &data.labels[..data.train], data.label_head()).await;
            accuracy(evaluate::scores(&line, plane.points.view(), data).await)
        }
        Figure::GradientRatio => {
            let norms = snapshot.gradient_norms().await;
            words::number(Some(norms[network.depth()] / norms[0]).filter(|ratio| ratio.is_finite())?, 2)
        }
    })
}

/// Each point's inputs, last hidden layer, output and label.
fn truth_table(shown: &DrawInput) -> Option<TextTable> {
    let (network, data, depth) = (shown.network(), shown.data(), shown.network().depth());
    if !(1..=MOST_ROWS).contains(&data.count()) || !data.table.is_plane() || network.head.outputs() > 1 {
        return None;
    }
    let units = Some(network.sizes()[depth]).filter(|&units| depth > 0 && units <= MOST_UNITS).unwrap_or(0);
    let names = data.features.iter().map(|feature| feature.name.clone());
    let header = names
        .chain((1..=units).map(|unit| format!("unit {unit}")))
        .chain(["output".into(), "label".into()])
        .collect();
    let row = |point| {
        let trace = Trace::new(network, data, point);
        let computed = trace.inputs_of(depth)[..units]
            .iter()
            .chain(&trace.layers[depth].values)
            .map(|value| format!("{value:.2}").replace('-', "−"));
        data.row(point).map(words::round).chain(computed).chain([words::round(data.label(point))]).collect()
    };
    Some(TextTable { header, rows: (0..data.count()).map(row).collect() })
}
