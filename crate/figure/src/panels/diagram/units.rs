//! A column's units: their responses, health and biases.

use super::column::{BIAS, Column, gaps};
use crate::draw_input::{DrawInput, Quality};
use crate::focus::Target;
use crate::geometry::{Rect, extent};
use crate::panels::hinges::along_line;
use crate::panels::scatter::CROSS;
use crate::panels::{pictures, shading};
use crate::plot::{Plot, SMALL};
use crate::scene::{Font, GAP, Pen, Scene};
use crate::words;
use unspiral_core::analysis::health::Health;
use unspiral_core::training::evaluate::Site;

pub async fn draw_units(
    scene: &mut Scene,
    shown: &DrawInput,
    column: &Column,
    health: Option<&Vec<Health>>,
    limit: f32,
) {
    let (network, theme, &Column { level, units, rect, .. }) = (shown.network(), shown.theme(), column);
    let font = Font::new(SMALL, theme.muted).centred();
    let name = words::level(network, level);
    let crowded = scene.size[0] / (gaps(shown) + 1) as f32 <= font.width("Layer 8 (256)");
    let heading = match () {
        _ if crowded && (1..=network.depth()).contains(&level) => format!("L{level}"),
        _ if crowded => if level == 0 { "In" } else { "Out" }.into(),
        _ if column.collapsed => format!("{name} ({units})"),
        _ => name,
    };
    scene.text([rect.centre()[0], 7.0], heading, font);

    let working = |unit: usize| health.is_none_or(|health| health[unit] == Health::Working);
    if column.collapsed {
        let shade = |unit| if working(unit) { theme.rule } else { theme.ink }.bytes();
        scene.image(rect, 1, (0..units).map(shade).collect(), false);
    } else {
        if shown.data().table.is_curve() {
            draw_curves(scene, shown, column).await;
        } else if shown.data().has_pictures() {
            for unit in 0..units {
                pictures::draw_unit(scene, shown, column.unit(unit), level, unit).await;
                scene.rect(column.unit(unit), Pen::line(theme.muted, 0.6));
            }
        } else {
            draw_thumbnails(scene, shown, column).await;
        }
        for (unit, &state) in health.into_iter().flatten().enumerate().filter(|&(unit, _)| !working(unit)) {
            scene.markers(
                [column.unit(unit).centre()],
                health_mark(state),
                rect.width * 0.3,
                Pen::line(theme.ink, 1.2),
            );
        }
        for unit in (0..units).filter(|_| level == 0) {
            let name = font.fit(shown.data().input_name(unit), rect.x - 4.0);
            scene.text([rect.x - 4.0, column.unit(unit).centre()[1]], name, font.right());
        }
    }
    if level > 0 {
        let biases = network.biases(level - 1);
        if column.collapsed {
            let strip = Rect::new(rect.x - BIAS - 1.0, rect.y, BIAS, rect.height);
            scene.image(strip, 1, theme.signed.paint(biases.iter().copied(), [-limit, limit]), false);
        } else {
            for (unit, &bias) in biases.iter().enumerate() {
                scene.rect(
                    column.bias(unit),
                    Pen::line(theme.muted, 0.6).filled(theme.signed.at(0.5 + bias / limit / 2.0)),
                );
            }
        }
    }
    let column = *column;
    scene.on_pick(move |at| {
        let unit = column.unit_at(at[1]);
        let on_bias = level > 0 && column.bias(unit).inset([-2.0, -2.0, 0.0, -2.0]).contains(at);
        let on_unit = column.unit(unit).grown(1.0).contains(at);
        on_bias
            .then_some(Target::Weight { level, unit, input: None })
            .or(on_unit.then_some(Target::Unit { level, unit }))
    });
}

/// With one input, a unit's response is a curve.
async fn draw_curves(scene: &mut Scene, shown: &DrawInput, column: &Column) {
    let (theme, (_, values)) = (shown.theme(), along_line(shown, Site::after(column.level), 32).await);
    for (unit, values) in values.rows().into_iter().enumerate() {
        let [low, high] = extent(values.iter().map(|&value| value.into()).chain([0.0]));
        let plot = Plot::new(column.unit(unit).grown(-2.0), [0.0, low, 32.0, high.max(low + 1e-30)]);
        scene.rect(column.unit(unit), Pen::line(theme.muted, 0.6).filled(theme.paper));
        let curve = values.iter().enumerate().map(|(step, &value)| plot.place([step as f32, value]));
        scene.line(Vec::from_iter(curve), Pen::line(theme.accent, 1.3));
    }
}

async fn draw_thumbnails(scene: &mut Scene, shown: &DrawInput, column: &Column) {
    let (network, theme, level) = (shown.network(), shown.theme(), column.level);
    let side = if shown.quality == Quality::Draft { 20 } else { 48 };
    let is_output = level == network.layers.len() && !shown.data().is_rebuilt();
    let site = if is_output && column.units == 1 { Site::logits(network) } else { Site::after(level) };
    let values = shown.snapshot.grid(&shown.plane(), site, None, side).await;
    let mut outlines = vec![];
    for unit in 0..column.units {
        let pixels = if is_output && column.units == 1 {
            shading::pixels(theme, shown.data(), values.view()).await
        } else {
            shading::response(
                theme,
                &values,
                unit,
                is_output || (level > 0 && network.layers[level - 1].activation.is_bounded()),
            )
            .0
        };
        scene.image(column.unit(unit), side, pixels, true);
        let corners = column.unit(unit).corners();
        outlines.extend(corners.into_iter().chain([corners[0], GAP]));
    }
    scene.line(outlines, Pen::line(theme.muted, 0.6));
}

pub fn health_mark(health: Health) -> &'static str {
    match health {
        Health::Dead => CROSS,
        Health::Saturated => "M-1 -.4H1M-1 .4H1",
        Health::Off | Health::Working => "M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0M-.7 .7L.7 -.7",
    }
}
