//! Median accuracy by depth and width, and against the parameter count.

use super::{accuracy_range, measure};
use crate::colour::Theme;
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance, extent, nearest};
use crate::legend;
use crate::panels::scatter::shape;
use crate::plot::{BELOW, LEFT, NORMAL, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::comparison::Study;

pub fn draw(study: &Study, theme: &Theme, [width, height]: Size) -> Scene {
    let mut scene = Scene::new([width, height]);
    let (half, offset) = if width > height {
        ([width / 2.0, height], [width / 2.0, 0.0])
    } else {
        ([width, height / 2.0], [0.0, height / 2.0])
    };
    let area = Rect::of(half).inset([LEFT, 26.0, 20.0, BELOW + 4.0]);
    let widths = study.variants.iter().take_while(|variant| variant.settings.layers.len() == 1).count();
    draw_cells(&mut scene, study, theme, area, widths);
    draw_lines(
        &mut scene,
        study,
        theme,
        Rect { x: area.x + offset[0], y: area.y + offset[1], ..area },
        widths,
    );
    scene
}

fn draw_cells(scene: &mut Scene, study: &Study, theme: &Theme, area: Rect, widths: usize) {
    let (all, head, [low, high]) = (&study.variants, study.data.head(), accuracy_range(study));
    let [width, height] = [area.width / widths as f32, area.height / (all.len() / widths) as f32];
    let ticks = Font::new(SMALL, theme.muted).centred();
    for (index, layers) in all.iter().map(|variant| &variant.settings.layers).enumerate() {
        let cell = Rect::new(
            area.x + (index % widths) as f32 * width,
            area.bottom() - layers.len() as f32 * height,
            width,
            height,
        )
        .grown(-1.0);
        let [x, y] = cell.centre();
        if layers.len() == 1 {
            scene.text([x, area.bottom() + 12.0], layers[0].to_string(), ticks);
        }
        if index % widths == 0 {
            scene.text([area.x - 12.0, y], layers.len().to_string(), ticks);
        }
        let (Some(summary), Some(run)) = (study.summary(index), study.median_run(index)) else {
            scene.rect(cell, Pen::line(theme.rule, 1.0));
            continue;
        };
        let median = summary.accuracy(0.5);
        let share = ((median - low) / (high - low)).clamp(0.0, 1.0) as f32;
        scene.rect(cell, Pen::solid(theme.paper.mix(theme.accent, 0.06 + 0.94 * share)));
        let colour = if share > 0.62 { theme.paper } else { theme.ink };
        scene.text(
            [x, y - 7.0],
            words::accuracy_tick(head, (median * 100.0 + 1e-9).floor() / 100.0),
            Font::new(NORMAL + 1.0, colour).centred().bold(),
        );
        let (font, runs) = (Font::new(SMALL, colour).centred(), summary.accuracies.len());
        let note = if summary.diverged > 0 {
            format!("{} of {runs} diverged", summary.diverged)
        } else {
            format!("{} of {runs} solved", summary.tally()[0])
        };
        let short = note.rsplit_once(' ').filter(|_| font.width(&note) > cell.width && summary.diverged == 0);
        scene.text([x, y + 9.0], font.fit(short.map_or(&note, |(count, _)| count), cell.width), font);
        scene.on_pick(move |at| cell.contains(at).then_some(Target::Run { run }));
    }
    let plot = Plot::new(area, [0.0; 4]);
    plot.x_title(scene, theme, "units in each layer");
    plot.y_title(scene, theme, "hidden layers");
    scene.text(
        [area.x, area.y - 15.0],
        format!(
            "Median {}, and runs that reach {}",
            measure(&study.data),
            words::accuracy_tick(head, study.plan.goal)
        ),
        Font::new(SMALL, theme.muted),
    );
}

fn draw_lines(scene: &mut Scene, study: &Study, theme: &Theme, area: Rect, widths: usize) {
    let (all, head, [low, high]) = (&study.variants, study.data.head(), accuracy_range(study));
    let parameters = |index: usize| all[index].parameters() as f64;
    let [fewest, most] = extent((0..all.len()).map(parameters));
    let plot = Plot::new(area, [fewest / 1.3, low - 0.01, most * 1.3, high + 0.01])
        .spaced(Spacing::Log, Spacing::Linear);
    plot.y_rules(scene, theme, &format!("median {}", measure(&study.data)), |tick| {
        words::accuracy_tick(head, tick)
    });
    plot.x_axis(scene, theme, "parameters");
    let (mut key, mut picks) = (vec![], vec![]);
    for depth in 0..all.len() / widths {
        let point = |index| {
            Some((
                study.median_run(index)?,
                plot.place([parameters(index), study.summary(index)?.accuracy(0.5).max(low)]),
            ))
        };
        let points: Vec<(usize, Point)> = (depth * widths..(depth + 1) * widths).filter_map(point).collect();
        let (places, colour): (Vec<Point>, _) =
            (points.iter().map(|point| point.1).collect(), theme.fold(depth));
        scene.line(places.clone(), Pen::line(colour, 1.5));
        scene.markers(places, shape(depth), 4.0, Pen::line(theme.paper, 0.8).filled(colour));
        key.push(Entry::Marker(shape(depth), Pen::solid(colour), words::counted(depth + 1, "layer")));
        picks.extend(points);
    }
    if study.plan.goal >= low {
        let (y, pen) = (plot.y.place(study.plan.goal), Pen::line(theme.muted, 1.0).dashed());
        scene.line([[area.x, y], [area.right(), y]], pen);
        key.push(Entry::Line(pen, "goal".into()));
    }
    legend::fill(scene, theme, Rect::new(area.x - 24.0, area.y - 24.0, area.width + 44.0, 16.0), &key);
    scene.on_pick(move |at| {
        nearest(picks.iter().map(|&(run, place)| (Target::Run { run }, distance(at, place))), 12.0)
    });
}
