//! The training and the test result against one setting: a dot for each run, the medians, and their middle halves.

use crate::colour::Theme;
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, distance, extent, nearest};
use crate::legend;
use crate::panels::curves::LEAST_LOSS;
use crate::panels::scatter::{CIRCLE, CROSS};
use crate::plot::{BELOW, LEFT, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::comparison::statistics::quantile;
use unspiral_core::comparison::{Study, TrialResult};

pub fn draw(study: &Study, theme: &Theme, [width, height]: Size) -> Scene {
    let (mut scene, top) = (Scene::new([width, height]), if width > 700.0 { 24.0 } else { 40.0 });
    let (half, offset) = if width > height {
        ([width / 2.0, height - top], [width / 2.0, 0.0])
    } else {
        ([width, (height - top) / 2.0], [0.0, (height - top) / 2.0])
    };
    for (index, measure) in [Measure::Loss, Measure::Error].into_iter().enumerate() {
        scene.insert(
            [index as f32 * offset[0], top + index as f32 * offset[1]],
            draw_chart(study, theme, half, measure),
        );
    }
    let key = std::mem::take(&mut scene.key);
    legend::fill(&mut scene, theme, Rect::new(0.0, 0.0, width, top - 4.0), &key);
    scene
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Loss,
    /// One minus the accuracy, or minus R².
    Error,
}

impl Measure {
    fn of(self, run: &TrialResult, is_test: bool) -> Option<f64> {
        Some(match (self, is_test) {
            (Self::Loss, false) => run.train_loss.max(LEAST_LOSS),
            (Self::Loss, true) => run.test_loss?.max(LEAST_LOSS),
            (Self::Error, false) => 1.0 - run.train_accuracy,
            (Self::Error, true) => 1.0 - run.test_accuracy?,
        })
    }

    /// The lower quartile, the median and the upper quartile of a value's runs, without those that diverged.
    pub fn quartiles(self, study: &Study, value: usize, is_test: bool) -> Option<[f64; 3]> {
        let runs = study.runs_of(value).filter(|(_, run)| !run.diverged);
        let mut figures: Vec<f64> = runs.filter_map(|(_, run)| self.of(run, is_test)).collect();
        figures.sort_unstable_by(f64::total_cmp);
        figures.first().map(|_| [0.25, 0.5, 0.75].map(|share| quantile(&figures, share)))
    }

    /// The value with the lowest median on the test points, and that median.
    pub fn best(self, study: &Study) -> Option<(usize, f64)> {
        let medians = (0..study.plan.values.len())
            .filter_map(|value| Some((value, self.quartiles(study, value, true)?[1])));
        medians.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn draw_chart(study: &Study, theme: &Theme, size: Size, measure: Measure) -> Scene {
    let (mut scene, area) = (Scene::new(size), Rect::of(size).inset([LEFT + 6.0, 8.0, 16.0, BELOW + 4.0]));
    let (values, seeds, head) = (0..study.plan.values.len(), study.plan.seeds.len(), study.data.head());
    // A few runs that went wild are pinned to the top, so that they do not flatten all the others.
    let middles = values
        .clone()
        .flat_map(|value| [false, true].map(|is_test| measure.quartiles(study, value, is_test)));
    let [least, most] = extent(middles.flatten().flatten());
    let (bounds, spacing, title) = match measure {
        Measure::Loss => {
            ([0.0, least.max(LEAST_LOSS) / 2.0, 1.0, most.max(LEAST_LOSS) * 2.0], Spacing::Log, "loss")
        }
        Measure::Error => (
            [0.0, 0.0, 1.0, (1.2 * most).max(0.02)],
            Spacing::Linear,
            if head.classifies() { "error" } else { "1 − R²" },
        ),
    };
    let plot = Plot::new(area, bounds).spaced(Spacing::Linear, spacing);
    plot.y_rules(&mut scene, theme, title, |tick| {
        if measure == Measure::Loss { words::round(tick) } else { words::accuracy_tick(head, tick) }
    });
    let xs = draw_values(&mut scene, study, theme, &plot);
    let y = |figure: f64| plot.y.place(figure).clamp(area.y, area.bottom());
    let (mut order, mut picks) = (Vec::from_iter(values), vec![]);
    order.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));

    for (name, colour, is_test) in [("train", theme.muted, false), ("test", theme.accent, true)] {
        let known: Vec<_> = order
            .iter()
            .filter_map(|&value| Some((xs[value], measure.quartiles(study, value, is_test)?)))
            .collect();
        let line = |rank: usize| known.iter().map(move |&(x, quartiles)| [x, y(quartiles[rank])]);
        scene.polygon(Vec::from_iter(line(0).chain(line(2).rev())), Pen::solid(colour.faded(0.14)));
        scene.line(Vec::from_iter(line(1)), Pen::line(colour, 2.0));
        scene.key.extend(
            (!known.is_empty())
                .then(|| Entry::Line(Pen::line(colour, 2.0), format!("{name}: median and middle half"))),
        );
        let place = |(run, result): (usize, &Option<TrialResult>)| {
            let figure = measure.of(result.as_ref().filter(|result| !result.diverged)?, is_test)?;
            Some((run, [xs[run / seeds] + nudge(run % seeds, seeds), y(figure)]))
        };
        let dots: Vec<(usize, Point)> = study.results.iter().enumerate().filter_map(place).collect();
        scene.markers(
            Vec::from_iter(dots.iter().map(|dot| dot.1)),
            CIRCLE,
            2.4,
            Pen::solid(colour.faded(0.6)),
        );
        picks.extend(dots);
    }
    let diverged = (0..study.plan.runs())
        .filter(|&run| study.results[run].as_ref().is_some_and(|result| result.diverged));
    let crosses: Vec<_> =
        diverged.map(|run| (run, [xs[run / seeds] + nudge(run % seeds, seeds), area.y])).collect();
    let pen = Pen::line(theme.ink, 1.5);
    scene.markers(Vec::from_iter(crosses.iter().map(|cross| cross.1)), CROSS, 3.5, pen);
    scene.key.extend((!crosses.is_empty()).then(|| Entry::Marker(CROSS, pen, "diverged".into())));
    picks.extend(crosses);
    if let Some((value, median)) = measure.best(study) {
        scene.markers([[xs[value], y(median)]], CIRCLE, 9.0, pen);
        scene.key.push(Entry::Marker(CIRCLE, pen, "lowest on test".into()));
    }
    scene.on_pick(move |at| {
        nearest(picks.iter().map(|&(run, place)| (Target::Run { run }, distance(at, place))), 12.0)
    });
    scene
}

/// Each seed stands a little to the side, so that equal results do not hide each other.
fn nudge(seed: usize, seeds: usize) -> f32 {
    14.0 * ((seed as f32 + 0.5) / seeds as f32 - 0.5)
}

/// The x axis, with a tick at each value. Gives their places.
fn draw_values(scene: &mut Scene, study: &Study, theme: &Theme, plot: &Plot) -> Vec<f32> {
    let (variable, values, font) =
        (study.plan.variable(), &study.plan.values, Font::new(SMALL, theme.muted).centred());
    // A batch size of 0 is the largest there is.
    let numbers: Option<Vec<f64>> = values
        .iter()
        .map(|value| value.as_f64().filter(|&number| number > 0.0 || variable.key != "batch"))
        .collect();
    let (positions, note) = positions(numbers, values.len());
    let ([first, last], margin) = (extent(positions.iter().copied()), 0.5 / values.len() as f64);
    let share = |position: f64| if last > first { (position - first) / (last - first) } else { 0.5 };
    let xs: Vec<f32> = positions
        .into_iter()
        .map(|position| plot.x.place(margin + (1.0 - 2.0 * margin) * share(position)))
        .collect();
    let mut labels: Vec<(f32, String)> = vec![];
    for (value, &x) in values.iter().zip(&xs) {
        let text = value.as_f64().map_or_else(
            || font.fit(&variable.show(value), plot.rect.width / values.len() as f32),
            words::round,
        );
        scene.line([[x, plot.rect.bottom()], [x, plot.rect.bottom() + 4.0]], Pen::line(theme.muted, 1.0));
        if labels
            .iter()
            .all(|(other, label)| (x - other).abs() >= (font.width(&text) + font.width(label)) / 2.0)
        {
            scene.text([x, plot.rect.bottom() + 13.0], &text, font);
            labels.push((x, text));
        }
    }
    plot.x_title(scene, theme, &format!("{}{note}", variable.label));
    xs
}

/// Numbers go on a logarithmic or a linear scale if one suits them. All else is evenly spaced, and the axis says so.
fn positions(numbers: Option<Vec<f64>>, count: usize) -> (Vec<f64>, &'static str) {
    let Some(numbers) = numbers else { return ((0..count).map(|index| index as f64).collect(), "") };
    let [least, most] = extent(numbers.iter().copied());
    let is_close = |a: &f64| numbers.iter().any(|b| a != b && (a - b).abs() < (most - least) / 30.0);
    if least > 0.0 && most >= 10.0 * least {
        (numbers.iter().map(|number| number.ln()).collect(), " (log scale)")
    } else if numbers.iter().any(is_close) {
        (
            numbers.iter().map(|a| numbers.iter().filter(|&b| b < a).count() as f64).collect(),
            " (not to scale)",
        )
    } else {
        (numbers, "")
    }
}
