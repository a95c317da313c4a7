//! Every run as a dot, a row per value, with the median, the spread and the share that solve.

use super::{accuracy_range, measure, name};
use crate::colour::Theme;
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance, nearest};
use crate::legend;
use crate::panels::scatter::{CIRCLE, CROSS};
use crate::plot::{BELOW, NORMAL, Plot, SMALL};
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::comparison::Study;

pub fn draw(study: &Study, theme: &Theme, size: Size) -> Scene {
    let (mut scene, wide, rows) = (Scene::new(size), size[0] > 700.0, study.variants.len());
    let key_height = if wide { 20.0 } else { 38.0 };
    let area = Rect::of(size).inset([if wide { 170.0 } else { 14.0 }, key_height + 6.0, 24.0, BELOW]);
    let [low, high] = accuracy_range(study);
    let dots = Plot::new(
        Rect { width: area.width * if wide { 0.68 } else { 1.0 }, ..area },
        [low - 0.02, 0.0, high + 0.02, 1.0],
    );
    let shares = Plot::new(area.inset([dots.rect.width + 40.0, 0.0, 0.0, 0.0]), [-0.04, 0.0, 1.04, 1.0]);
    let (goal_pen, median_pen) = (Pen::line(theme.muted, 1.0).dashed(), Pen::line(theme.ink, 2.0));
    let pitch = area.height / rows as f32;

    for row in 0..rows {
        let band = Rect::new(dots.rect.x, area.y + row as f32 * pitch, dots.rect.width, pitch);
        let y = band.centre()[1];
        let parameters = words::counted(study.variants[row].parameters(), "parameter");
        let (bold, muted) = (Font::new(NORMAL, theme.ink).bold(), Font::new(SMALL, theme.muted));
        if wide {
            scene.text([area.x - 10.0, y - 8.0], bold.fit(&name(study, row), 158.0), bold.right());
            scene.text([area.x - 10.0, y + 8.0], parameters, muted.right());
        } else {
            scene.text([area.x + 4.0, band.y + 10.0], bold.fit(&name(study, row), band.width), bold);
        }
        scene.line([[band.x, band.y], [band.right(), band.y]], Pen::line(theme.rule, 1.0));
        let Some(summary) = study.summary(row) else { continue };
        let [lower, median, upper] =
            [0.25, 0.5, 0.75].map(|share| dots.x.place(summary.accuracy(share).max(low)));
        scene.rect(
            Rect::new(lower, y - 0.4 * pitch, upper - lower, 0.8 * pitch),
            Pen::solid(theme.rule.faded(0.6)),
        );
        scene.line([[median, y - 0.45 * pitch], [median, y + 0.45 * pitch]], median_pen);
        draw_runs(&mut scene, study, theme, row, band, |accuracy| dots.x.place(accuracy.max(low)));
        if wide {
            let [from, to] = summary.solved_interval().map(|share| shares.x.place(share));
            let ([solved, all], x) = (summary.tally(), shares.x.place(summary.solved_share()));
            scene.line([[from, y], [to, y]], Pen::line(theme.accent, 2.0));
            scene.markers([[x, y]], CIRCLE, 4.5, Pen::solid(theme.accent));
            scene.text(
                [x.clamp(shares.rect.x + 30.0, shares.rect.right() - 30.0), y - 15.0],
                format!("{solved} of {all}"),
                Font::new(SMALL, theme.ink).centred(),
            );
        }
    }
    let goal = dots.x.place(study.plan.goal.max(low));
    scene.line([[goal, area.y], [goal, area.bottom()]], goal_pen);
    let head = study.data.head();
    dots.frame(&mut scene, theme);
    dots.x_axis_with(&mut scene, theme, &measure(&study.data), |tick| words::accuracy_tick(head, tick));
    if wide {
        shares.frame(&mut scene, theme);
        shares.x_axis_with(&mut scene, theme, "seeds that solve it, 95% interval", |tick| {
            words::percent(tick, 0)
        });
    }
    let mut key = vec![
        Entry::Marker(CIRCLE, Pen::solid(theme.accent), "solved".into()),
        Entry::Marker(CIRCLE, unsolved_pen(theme), "not solved".into()),
        Entry::Line(median_pen, "median".into()),
        Entry::Line(Pen::line(theme.rule, 9.0), "middle half".into()),
        Entry::Line(goal_pen, format!("goal, {}", words::accuracy_tick(head, study.plan.goal))),
    ];
    if study.results.iter().flatten().any(|run| run.diverged) {
        key.insert(2, Entry::Marker(CROSS, Pen::line(theme.ink, 1.5), "diverged".into()));
    }
    legend::fill(&mut scene, theme, Rect::new(area.x, 0.0, size[0] - area.x, key_height - 3.0), &key);
    scene
}

fn unsolved_pen(theme: &Theme) -> Pen {
    Pen::line(theme.accent, 1.3).filled(theme.paper)
}

/// Each seed has its own height in the band, so that equal results do not hide each other.
fn draw_runs(
    scene: &mut Scene,
    study: &Study,
    theme: &Theme,
    row: usize,
    band: Rect,
    x: impl Fn(f64) -> f32,
) {
    let seeds = study.plan.seeds.len();
    let radius = (0.6 * band.height / seeds as f32).clamp(2.2, 5.0);
    let mut places: Vec<(usize, Point)> = vec![];
    let mut kinds = [vec![], vec![], vec![]];
    for (run, result) in study.runs_of(row) {
        let place = [
            x(result.accuracy()),
            band.y + band.height * (0.08 + 0.84 * ((run % seeds) as f32 + 0.5) / seeds as f32),
        ];
        kinds[if result.diverged { 2 } else { usize::from(result.solved_at.is_none()) }].push(place);
        places.push((run, place));
    }
    let [solved, unsolved, diverged] = kinds;
    scene.markers(solved, CIRCLE, radius, Pen::line(theme.paper, 0.6).filled(theme.accent));
    scene.markers(unsolved, CIRCLE, radius * 0.9, unsolved_pen(theme));
    scene.markers(diverged, CROSS, radius, Pen::line(theme.ink, 1.5));
    scene.on_pick(move |at| {
        nearest(places.iter().map(|&(run, place)| (Target::Run { run }, distance(at, place))), 12.0)
            .filter(|_| band.contains(at))
    });
}
