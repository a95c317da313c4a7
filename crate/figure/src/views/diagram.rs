//! The network itself: a thumbnail per unit, an edge per weight, and matrices where those would not fit.

use super::scatter::CROSS;
use super::shading;
use crate::geometry::{Point, Rect, Size, distance_to_segment, nearest};
use crate::key::{self, Entry};
use crate::plot::SMALL;
use crate::scene::{Font, GAP, Pen, Scene};
use crate::subject::{Quality, Subject};
use crate::view::Target;
use crate::words;
use unspiral_core::evaluate::Site;
use unspiral_core::health::Health;
use unspiral_core::work::spend;

/// A layer whose units would get less height than this is drawn as a strip.
const LEAST_PITCH: f32 = 13.0;
const STRIP: f32 = 7.0;
const BIAS: f32 = 6.0;

/// Edges are drawn in this many strengths, one path each.
const STRENGTHS: usize = 8;

/// Where one level's units are.
#[derive(Clone, Copy)]
struct Column {
    level: usize,
    units: usize,
    /// Around all the units.
    rect: Rect,
    collapsed: bool,
}

impl Column {
    fn unit(&self, unit: usize) -> Rect {
        let pitch = self.rect.height / self.units as f32;
        let centre = self.rect.at([0.5, (unit as f32 + 0.5) / self.units as f32]);
        Rect::around(centre, self.rect.width, if self.collapsed { pitch } else { self.rect.width })
    }

    /// A bias is a tab on its unit's left side, where the edges arrive.
    fn bias(&self, unit: usize) -> Rect {
        let rect = self.unit(unit);
        let height = if self.collapsed { rect.height } else { (rect.height * 0.6).max(8.0) };
        Rect::around([rect.x - BIAS / 2.0 - 1.0, rect.centre()[1]], BIAS, height)
    }

    fn unit_at(&self, y: f32) -> usize {
        (((y - self.rect.y) / self.rect.height * self.units as f32) as usize).min(self.units - 1)
    }
}

pub async fn draw(subject: &Subject, size: Size) -> Scene {
    let (network, theme, mut scene) = (subject.network(), subject.theme(), Scene::new(size));
    let has_wide_layer = network.layers.iter().any(|layer| layer.units as f32 * LEAST_PITCH > size[1] - 40.0);
    let key_height = if size[0] < 420.0 || has_wide_layer { 34.0 } else { 17.0 };
    let name_width = |input| Font::new(SMALL, theme.muted).width(subject.data().input_name(input));
    let names = (0..network.inputs()).map(name_width).fold(22.0, f32::max).min(size[0] * 0.18) + 8.0;
    let columns = columns(subject, Rect::of(size).inset([names, 18.0, 10.0, key_height + 5.0]));
    let health = subject.snapshot.health().await;
    // One scale for all layers, so that equal weights look equal.
    let limit = network.parameters.iter().fold(1.0f32, |most, value| most.max(value.abs()));

    for (index, column) in columns.iter().enumerate() {
        draw_units(
            &mut scene,
            subject,
            column,
            index.checked_sub(1).and_then(|hidden| health.get(hidden)),
            limit,
        )
        .await;
    }
    let units = scene.items.split_off(0);
    for pair in columns.windows(2) {
        if pair.iter().any(|column| column.collapsed) {
            draw_matrix(&mut scene, subject, pair[0], pair[1]);
        } else {
            draw_edges(&mut scene, subject, pair[0], pair[1], limit);
        }
        spend(60 * pair[0].units * pair[1].units).await;
    }
    scene.items.extend(units);
    for target in [subject.focus.hover, subject.focus.part].into_iter().flatten() {
        highlight(&mut scene, subject, &columns, target);
    }

    let tally = |kind| health.iter().flatten().filter(|&&unit| unit == kind).count();
    let mut key = vec![Entry::Bar(
        theme.signed,
        "weights, biases".into(),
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
    if columns.iter().any(|column| column.collapsed) {
        key.push(Entry::Note(
            "Each block is a weight matrix, a row per unit, on its own colour scale.".into(),
        ));
    }
    key::rows(&mut scene, theme, Rect::new(8.0, size[1] - key_height, size[0] - 8.0, key_height), &key);
    states.insert(0, words::counted(network.parameters.len(), "parameter"));
    scene.description =
        format!("The {} network: {}.", words::architecture(&network.sizes()), states.join(", "));
    scene
}

fn columns(subject: &Subject, area: Rect) -> Vec<Column> {
    let sizes = subject.network().sizes();
    let largest = (area.width / sizes.len() as f32 * 0.45).min(44.0);
    let span = (area.width - largest).min(230.0 * (sizes.len() - 1) as f32);
    let column = |(level, &units): (usize, &usize)| {
        let x = area.centre()[0] + span * (level as f32 / (sizes.len() - 1) as f32 - 0.5);
        let pitch = (area.height / units as f32).min(largest + 14.0);
        let collapsed = pitch < LEAST_PITCH;
        let width = if collapsed { STRIP } else { (pitch - 2.0 - pitch * 0.05).min(largest).floor() };
        Column {
            level,
            units,
            collapsed,
            rect: Rect::around([x.round(), area.centre()[1]], width, pitch * units as f32),
        }
    };
    sizes.iter().enumerate().map(column).collect()
}

async fn draw_units(
    scene: &mut Scene,
    subject: &Subject,
    column: &Column,
    health: Option<&Vec<Health>>,
    limit: f32,
) {
    let (network, theme, &Column { level, units, rect, .. }) = (subject.network(), subject.theme(), column);
    let font = Font::new(SMALL, theme.muted).centred();
    let name = words::level(network, level);
    let crowded = scene.size[0] / (network.layers.len() + 1) as f32 <= font.width("Layer 8 (256)");
    let heading = match () {
        _ if crowded && (1..=network.depth()).contains(&level) => format!("L{level}"),
        _ if column.collapsed && !crowded => format!("{name} ({units})"),
        _ => name,
    };
    scene.text([rect.centre()[0], 7.0], heading, font);

    let working = |unit: usize| health.is_none_or(|health| health[unit] == Health::Working);
    if column.collapsed {
        let shade = |unit| if working(unit) { theme.rule } else { theme.ink }.bytes();
        scene.image(rect, 1, (0..units).map(shade).collect(), false);
    } else {
        draw_thumbnails(scene, subject, column).await;
        for (unit, &state) in health.into_iter().flatten().enumerate().filter(|&(unit, _)| !working(unit)) {
            scene.markers(
                [column.unit(unit).centre()],
                health_mark(state),
                rect.width * 0.3,
                Pen::line(theme.ink, 1.2),
            );
        }
        for unit in (0..units).filter(|_| level == 0) {
            let name = font.fit(subject.data().input_name(unit), rect.x - 4.0);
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

async fn draw_thumbnails(scene: &mut Scene, subject: &Subject, column: &Column) {
    let (network, theme, level) = (subject.network(), subject.theme(), column.level);
    let side = if subject.quality == Quality::Draft { 20 } else { 48 };
    let is_output = level == network.layers.len();
    let site = if is_output && column.units == 1 { Site::logits(network) } else { Site::after(level) };
    let values = subject.snapshot.grid(&subject.plane(), site, None, side).await;
    let mut outlines = vec![];
    for unit in 0..column.units {
        let pixels = if is_output && column.units == 1 {
            shading::pixels(theme, subject.data(), values.view()).await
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

fn health_mark(health: Health) -> &'static str {
    match health {
        Health::Dead => CROSS,
        Health::Saturated => "M-1 -.4H1M-1 .4H1",
        Health::Off | Health::Working => "M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0M-.7 .7L.7 -.7",
    }
}

fn edge(from: &Column, to: &Column, unit: usize, input: usize) -> [Point; 2] {
    [from.unit(input).at([1.0, 0.5]), to.bias(unit).at([0.0, 0.5])]
}

fn draw_edges(scene: &mut Scene, subject: &Subject, from: Column, to: Column, limit: f32) {
    let (weights, signed) = (subject.network().weights(from.level), subject.theme().signed);
    let mut paths = vec![vec![]; 2 * STRENGTHS];
    for ((unit, input), &weight) in weights.indexed_iter() {
        let strength = ((weight.abs() / limit * STRENGTHS as f32) as usize).min(STRENGTHS - 1);
        paths[2 * strength + usize::from(weight > 0.0)]
            .extend(edge(&from, &to, unit, input).into_iter().chain([GAP]));
    }
    for (index, path) in paths.into_iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        let (share, sign) =
            (((index / 2) as f32 + 0.5) / STRENGTHS as f32, if index % 2 == 1 { 1.0 } else { -1.0 });
        let pen = Pen::line(signed.at(0.5 + sign * (0.06 + 0.44 * share)), (0.6 + 2.6 * share).max(1.0));
        scene.line(path, if sign < 0.0 { pen.dashed() } else { pen });
    }
    scene.on_pick(move |at| {
        let pairs = (0..to.units).flat_map(|unit| (0..from.units).map(move |input| (unit, input)));
        let target = |unit, input| Target::Weight { level: to.level, unit, input: Some(input) };
        nearest(
            pairs.map(|(unit, input)| {
                (target(unit, input), distance_to_segment(at, edge(&from, &to, unit, input)))
            }),
            5.0,
        )
    });
}

/// A row per unit and a column per input, as `W` is written.
fn matrix_rect(from: &Column, to: &Column) -> Rect {
    let (left, right) = (from.rect.right() + 5.0, to.rect.x - BIAS - 4.0);
    Rect::new(left, to.rect.y, right - left, to.rect.height)
}

/// A wide layer's weights are small, so each matrix has a colour scale of its own.
fn draw_matrix(scene: &mut Scene, subject: &Subject, from: Column, to: Column) {
    let (rect, theme) = (matrix_rect(&from, &to), subject.theme());
    let weights = subject.network().weights(from.level);
    let limit = weights.fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs()));
    scene.image(rect, from.units, theme.signed.paint(weights.iter().copied(), [-limit, limit]), false);
    scene.rect(rect, Pen::line(theme.rule, 1.0));
    scene.on_pick(move |at| {
        let input = (((at[0] - rect.x) / rect.width * from.units as f32) as usize).min(from.units - 1);
        rect.contains(at).then(|| Target::Weight {
            level: to.level,
            unit: to.unit_at(at[1]),
            input: Some(input),
        })
    });
}

fn highlight(scene: &mut Scene, subject: &Subject, columns: &[Column], target: Target) {
    let pen = Pen::line(subject.theme().accent, 2.0);
    match target {
        Target::Unit { level, unit } => scene.rect(columns[level].unit(unit).grown(1.5), pen),
        Target::Weight { level, unit, input: None } => scene.rect(columns[level].bias(unit).grown(1.5), pen),
        Target::Weight { level, unit, input: Some(input) } => {
            let (from, to) = (&columns[level - 1], &columns[level]);
            if from.collapsed || to.collapsed {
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
