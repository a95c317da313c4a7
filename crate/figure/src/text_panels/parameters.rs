//! Each layer's shapes and parameter count.

use super::{TextPanel, TextTable};
use crate::draw_input::DrawInput;
use crate::words;
use unspiral_core::analysis::health::Health;

pub async fn write(shown: &DrawInput) -> TextPanel {
    let (network, health) = (shown.network(), shown.snapshot.health().await);
    let row = |(index, layer): (usize, &unspiral_core::nn::network::Layer)| {
        let idle =
            health.get(index).map(|units| units.iter().filter(|&&unit| unit != Health::Working).count());
        vec![
            words::level(network, index + 1),
            format!("{} × {}", layer.units, layer.inputs),
            layer.units.to_string(),
            words::count(layer.span().len()),
            words::function(network, index + 1).into(),
            idle.map_or(String::new(), words::count),
        ]
    };
    let mut rows: Vec<_> = network.layers.iter().enumerate().map(row).collect();
    rows.push(["Total", "", "", &words::count(network.parameters.len()), "", ""].map(String::from).into());
    TextPanel {
        lines: vec!["A layer of n units on m inputs has n × m weights and n biases.".into()],
        tables: vec![TextTable::new(
            &["", "W", "b", "parameters", "activation", "dead, saturated or off"],
            rows,
        )],
        ..TextPanel::default()
    }
}
