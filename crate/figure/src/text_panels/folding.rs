//! What the hand-made folding network costs, deep and wide. The figures are read off the two networks.

use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::words;
use unspiral_core::analysis::folding;

pub async fn write(shown: &DrawInput) -> TextPanel {
    let (folds, mut rows) = (shown.view.folds, vec![]);
    for network in [folding::deep(folds), folding::wide(folds)] {
        let regions = folding::region_count(&network).await;
        let shape = format!("{} of {}", words::counted(network.depth(), "layer"), network.layers[0].units);
        rows.push(vec![shape, words::count(network.parameters.len()), words::count(regions)]);
    }
    TextPanel { tables: vec![TextTable::new(&["", "parameters", "regions"], rows)], ..TextPanel::default() }
}
