//! The network itself: a thumbnail per unit, an edge per weight, and matrices where those would not fit.

mod column;
mod units;
mod weights;

use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Rect, Size};
use crate::pass::PassStep;
use crate::plot::SMALL;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::view::Tab;
use crate::words;
use column::{BIAS, Column, columns};
use units::{draw_units, health_mark};
use unspiral_core::analysis::health::Health;
use unspiral_core::kernel::largest_size;
use unspiral_core::support::work::spend;
use weights::{draw_edges, draw_matrix, draw_pictures, edge, matrix_rect};

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, mut scene) = (shown.network(), shown.theme(), Scene::new(size));
    let name_width = |input| Font::new(SMALL, theme.muted).width(shown.data().input_name(input));
    let names = (0..network.inputs()).map(name_width).fold(22.0, f32::max).min(size[0] * 0.18) + 8.0;
    let columns = columns(shown, Rect::of(size).inset([names, 18.0, 14.0, 3.0]));
    let has_pictures = shown.data().has_pictures();
    let health = shown.snapshot.health().await;
    // One scale for all layers, so that equal weights look equal.
    let limit = largest_size(network.parameters.iter(), 1.0);

    for (index, column) in columns.iter().enumerate() {
        draw_units(
            &mut scene,
            shown,
            column,
            index.checked_sub(1).and_then(|hidden| health.get(hidden)),
            limit,
        )
        .await;
    }
    let units = scene.items.split_off(0);
    for pair in columns.windows(2) {
        if has_pictures && pair[0].level == 0 && pair[0].collapsed {
            draw_pictures(&mut scene, shown, pair[0], pair[1]);
        } else if pair.iter().any(|column| column.collapsed) {
            draw_matrix(&mut scene, shown, pair[0], pair[1]);
        } else {
            draw_edges(&mut scene, shown, pair[0], pair[1], limit);
        }
        spend(60 * pair[0].units * pair[1].units).await;
    }
    scene.items.extend(units);
    if shown.view.tab == Tab::Computation {
        light_step(&mut scene, shown, &columns);
    }
    for target in [shown.focus.hover, shown.focus.part].into_iter().flatten() {
        highlight(&mut scene, shown, &columns, target);
    }

    let tally = |kind| health.iter().flatten().filter(|&&unit| unit == kind).count();
    let mut key = vec![Entry::Bar(
        vec![theme.signed],
        if columns.iter().any(|column| column.collapsed) { "lines, biases" } else { "weights" }.into(),
        [-limit, limit].map(|end| words::number(end, 2)),
    )];
    key.push(Entry::Line(Pen::line(theme.signed.at(0.0), 1.5).dashed(), "negative".into()));
    let mut states = vec![];
    for (kind, name) in [(Health::Dead, "dead"), (Health::Saturated, "saturated"), (Health::Off, "off")] {
        if tally(kind) > 0 {
            states.push(format!("{} {name}", tally(kind)));
            let in_strip = |column: &Column| {
                column.collapsed
                    && health.get(column.level.wrapping_sub(1)).is_some_and(|units| units.contains(&kind))
            };
            let note = if columns.iter().any(in_strip) { ", or solid in a strip" } else { "" };
            key.push(Entry::Marker(
                health_mark(kind),
                Pen::line(theme.ink, 1.2),
                format!("{}{note}", states[states.len() - 1]),
            ));
        }
    }
    if has_pictures && network.depth() > 0 {
        key.push(Entry::Note(
            "Layer 1 shows its weights; later units, the pictures that excite them.".into(),
        ));
    } else if !has_pictures && columns.iter().any(|column| column.collapsed) {
        key.push(Entry::Note(
            "Each block is a weight matrix, a row per unit, on its own colour scale.".into(),
        ));
    }
    scene.key = key;
    states.insert(0, words::counted(network.parameters.len(), "parameter"));
    scene.description =
        format!("The {} network: {}.", words::architecture(&network.sizes()), states.join(", "));
    scene
}

/// Dims all but the units and weights that the computation's step works on.
fn light_step(scene: &mut Scene, shown: &DrawInput, columns: &[Column]) {
    let (theme, whole) = (shown.theme(), Rect::of(scene.size).inset([0.0, 15.0, 0.0, 1.0]));
    let (level, source) = PassStep::shown(shown.network(), &shown.view).levels(shown.network());
    let [own, other] = [level, source.unwrap_or(level)].map(|level| columns[level].rect);
    // The inputs have their names at their left.
    let has_input = level.min(source.unwrap_or(level)) == 0;
    let (left, right) =
        (if has_input { 1.0 } else { own.x.min(other.x) - BIAS - 4.0 }, own.right().max(other.right()) + 4.0);
    for (x, width) in [(0.0, left), (right, whole.width - right)] {
        scene.rect(Rect { x, width, ..whole }, Pen::solid(theme.paper.faded(0.75)));
    }
    scene.rect(Rect { x: left, width: right - left, ..whole }, Pen::line(theme.accent, 1.5));
}

fn highlight(scene: &mut Scene, shown: &DrawInput, columns: &[Column], target: Target) {
    let pen = Pen::line(shown.theme().accent, 2.0);
    match target {
        Target::Kink { unit } => scene.rect(columns[1].unit(unit).grown(1.5), pen),
        Target::Unit { level, unit } => scene.rect(columns[level].unit(unit).grown(1.5), pen),
        Target::Weight { level, unit, input: None } => scene.rect(columns[level].bias(unit).grown(1.5), pen),
        Target::Weight { level, unit, input: Some(input) } => {
            let (from, to) = (&columns[level - 1], &columns[level]);
            if level == 1 && from.collapsed && shown.data().has_pictures() {
                scene.rect(to.unit(unit).grown(1.5), pen);
            } else if from.collapsed || to.collapsed {
                let matrix = matrix_rect(from, to);
                let centre = matrix
                    .at([(input as f32 + 0.5) / from.units as f32, (unit as f32 + 0.5) / to.units as f32]);
                scene.rect(
                    Rect::around(centre, matrix.width / from.units as f32, matrix.height / to.units as f32)
                        .grown(2.0),
                    pen,
                );
            } else {
                scene.line(edge(from, to, unit, input), Pen::line(pen.stroke.faded(0.3), 8.0));
            }
        }
        _ => {}
    }
}
