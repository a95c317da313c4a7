//! Predicted against true: a confusion matrix for classes, a scatter for regression.

use super::scatter::{self, shape};
use crate::draw_input::{DrawInput, Style};
use crate::geometry::{Rect, Size, extent};
use crate::plot::{BELOW, LEFT, NORMAL, Plot, SMALL};
use crate::scene::{Font, Pen, Scene};
use crate::words;
use std::ops::Range;
use unspiral_core::data::Scaling;
use unspiral_core::training::evaluate::{self, Site};

const HEADING: f32 = 18.0;
/// Of a set's points, which are in random order.
const MOST_DRAWN: usize = 3000;
/// The smallest type for a count.
const SMALLEST: f32 = 8.0;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (mut scene, regression) = (Scene::new(size), !shown.network().head.classifies());
    let data = &shown.snapshot.data;
    let mut sets = vec![("Training", data.train_points()), ("Test", data.test_points())];
    sets.retain(|(_, points)| !points.is_empty());
    // Where two would be cramped, the test points say more.
    let across = 110.0 + 24.0 * data.classes().len().max(4) as f32;
    if size[0] < 2.0 * across && size[1] < 2.0 * across {
        sets.drain(..sets.len() - 1);
    }
    let (stacked, count) = (size[1] > 0.9 * size[0], sets.len() as f32);
    for (index, (name, points)) in sets.into_iter().enumerate() {
        let [width, height] = if stacked { [size[0], size[1] / count] } else { [size[0] / count, size[1]] };
        let along = index as f32;
        let area = if stacked {
            Rect::new(0.0, along * height, width, height)
        } else {
            Rect::new(along * width, 0.0, width, height)
        };
        let mut heading = format!("{name}: {}", words::counted(points.len(), "point"));
        let most = most_drawn(shown);
        if regression && points.len() > most {
            heading += &format!(", {} drawn", words::count(most));
        }
        let (rect, summary) = if regression {
            draw_scatter(&mut scene, shown, area, points).await
        } else {
            draw_matrix(&mut scene, shown, area, points).await
        };
        let font = Font::new(NORMAL, shown.theme().ink).centred().bold();
        scene.text(
            [rect.centre()[0].min(area.right() - font.width(&heading) / 2.0), area.y + HEADING / 2.0],
            &heading,
            font,
        );
        scene.description += &format!("{heading}. {summary}. ");
    }
    scene
}

/// Gives the matrix's place, and its worst confusion in words.
async fn draw_matrix(
    scene: &mut Scene,
    shown: &DrawInput,
    area: Rect,
    points: Range<usize>,
) -> (Rect, String) {
    let (data, theme) = (&shown.snapshot.data, shown.theme());
    let (counts, classes) = (evaluate::confusion(shown.network(), data, points).await, data.classes());
    let font = Font::new(SMALL, theme.muted);
    let names = classes.iter().fold(0.0f32, |most, name| most.max(font.width(name))).min(area.width * 0.25);
    let room = area.inset([names + 40.0, HEADING + 2.0, 8.0, 32.0]);
    let width = room.width.min(90.0 * classes.len() as f32);
    let rect = Rect { x: room.x + (room.width - width) / 2.0, width, height: room.height.min(width), ..room };
    let [across, down] = [rect.width, rect.height].map(|length| length / classes.len() as f32);
    // All counts have one size, with a gap between neighbours. Where that is too small to read, the shades must do.
    let widest = Font::new(1.0, theme.ink)
        .width(&words::count(counts.iter().flatten().fold(0, |most, &count| count.max(most))));
    let size = NORMAL.min(down - 2.0).min((across - 5.0) / widest);
    let has_counts = size >= SMALLEST;
    for (class, row) in counts.iter().enumerate() {
        let (x, y) = (rect.x + (class as f32 + 0.5) * across, rect.y + (class as f32 + 0.5) * down);
        // Under the columns there is room only for short names, such as digits.
        let (below, is_named) = ([x, rect.bottom() + 9.0], names < across - 2.0 && names < 16.0);
        if is_named {
            scene.text(below, &classes[class], font.centred());
        }
        let marks: Vec<_> = [[rect.x - 8.0, y]].into_iter().chain((!is_named).then_some(below)).collect();
        scene.markers(marks, shape(class), (down * 0.36).min(4.0), Pen::solid(theme.class(class)));
        let name = Font { size: SMALL.min(down - 1.0), ..font };
        if name.size >= SMALLEST - 1.0 {
            scene.text([rect.x - 16.0, y], name.fit(&classes[class], names), name.right());
        }
        let total = row.iter().sum::<usize>().max(1);
        for (predicted, &count) in row.iter().enumerate().filter(|(_, count)| **count > 0) {
            let cell = Rect::around([rect.x + (predicted as f32 + 0.5) * across, y], across, down);
            let share = 0.08 + 0.92 * count as f32 / total as f32;
            scene.rect(cell, Pen::line(theme.paper, 1.0).filled(theme.paper.mix(theme.accent, share)));
            if has_counts {
                let font = Font::new(size, if share > 0.66 { theme.paper } else { theme.ink });
                scene.text(cell.centre(), words::count(count), font.centred());
            }
        }
    }
    scene.rect(rect, Pen::line(theme.rule, 1.0));
    let title = Font::new(NORMAL, theme.ink);
    let hint = if has_counts || shown.style != Style::Screen { "" } else { " (enlarge for counts)" };
    scene.text([rect.centre()[0], rect.bottom() + 24.0], format!("predicted{hint}"), title.centred());
    scene.text([rect.x - names - 30.0, rect.centre()[1]], "true class", title.upright());
    let pairs =
        (0..classes.len()).flat_map(|class| (0..classes.len()).map(move |predicted| (class, predicted)));
    let worst = pairs
        .filter(|&(class, predicted)| class != predicted && counts[class][predicted] > 0)
        .max_by_key(|&(class, predicted)| counts[class][predicted]);
    let summary = worst.map_or("No mistakes".into(), |(class, predicted)| {
        format!(
            "The commonest mistake takes {} for {}, {}",
            words::class(data, class),
            words::class(data, predicted),
            words::counted(counts[class][predicted], "time")
        )
    });
    (rect, summary)
}

fn most_drawn(shown: &DrawInput) -> usize {
    MOST_DRAWN / shown.network().head.outputs()
}

async fn draw_scatter(
    scene: &mut Scene,
    shown: &DrawInput,
    area: Rect,
    points: Range<usize>,
) -> (Rect, String) {
    let (data, theme, network) = (&shown.snapshot.data, shown.theme(), shown.network());
    // All the outputs of an autoencoder share the plot, and so stay scaled.
    let (points, scaling, name) = if data.is_rebuilt() {
        (points.start..points.end.min(points.start + most_drawn(shown)), Scaling::NONE, "inputs, scaled")
    } else {
        (points, data.label_scaling, &data.table.label.name[..])
    };
    let outputs = evaluate::values(network, data.inputs_of(points.clone()), Site::logits(network)).await;
    let pairs = data.targets_of(points).reversed_axes().into_iter().zip(outputs.t());
    let pairs: Vec<[f64; 2]> =
        pairs.map(|(&truth, &guess)| [truth, guess].map(|value| scaling.undo(value))).collect();
    let drawn = pairs.iter().copied().take(MOST_DRAWN);
    let [low, high] =
        extent(drawn.clone().flatten().chain(data.value_range.into_iter().filter(|_| !data.is_rebuilt())));
    let [low, high] = [low - 0.04 * (high - low), high + 0.04 * (high - low)];
    let room = area.inset([LEFT, HEADING + 2.0, 20.0, BELOW]);
    let side = room.width.min(room.height);
    let plot =
        Plot::new(Rect::new(room.x + (room.width - side) / 2.0, room.y, side, side), [low, low, high, high]);
    scene.line([plot.place([low; 2]), plot.place([high; 2])], Pen::line(theme.muted, 1.0).dashed());
    let places: Vec<_> = drawn.map(|pair| plot.place(pair)).collect();
    scene.markers(places, scatter::CIRCLE, 2.0, Pen::solid(theme.accent.faded(0.55)));
    plot.frame(scene, theme);
    plot.x_axis(scene, theme, &format!("true {name}"));
    plot.y_axis(scene, theme, "predicted");
    let error = pairs.iter().map(|[truth, guess]| (truth - guess).abs()).sum::<f64>() / pairs.len() as f64;
    (plot.rect, format!("The mean error is {}", words::number(error, 3)))
}
