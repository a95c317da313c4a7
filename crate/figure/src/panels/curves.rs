//! Loss and accuracy over the run. The same picture is the scrubber.

use super::scatter::{CIRCLE, SHAPES};
use crate::colour::Theme;
use crate::draw_input::{DrawInput, Style};
use crate::focus::Target;
use crate::geometry::{Point, Rect, Size, extent};
use crate::plot::{BELOW, LEFT, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::lab::best_epoch;
use unspiral_core::run::timeline::{CurvePoint, Edit, training_after};
use unspiral_core::training::evaluate::Score;

/// The room above the curves for the names of the user's changes.
const NAMES: f32 = 16.0;

/// Losses below this are the rounding errors of single precision.
pub const LEAST_LOSS: f64 = 1e-10;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (history, theme, head) = (&shown.history, shown.theme(), shown.network().head);
    let now = CurvePoint { epoch: shown.snapshot.epoch(), scores: shown.snapshot.scores().await };
    let mut curve = history.curve.clone();
    if curve.last().is_none_or(|last| last.epoch < now.epoch) {
        curve.push(now);
    }
    let scores = || {
        curve.iter().chain([&now]).flat_map(|point| [Some(point.scores.train), point.scores.test]).flatten()
    };

    let mut scene = Scene::new(size);
    let area = Rect::of(size).inset([
        LEFT,
        if history.events.is_empty() { 6.0 } else { 6.0 + NAMES },
        18.0,
        BELOW - 2.0,
    ]);
    let upper = Rect { height: (area.height * 0.52 - 7.0).floor(), ..area };
    let lower = area.inset([0.0, upper.height + 14.0, 0.0, 0.0]);

    let [least, most] = extent(scores().map(|score| score.loss.max(LEAST_LOSS)));
    let (range, spacing) = if shown.view.log_loss {
        ([least / 1.5, most * 1.5], Spacing::Log)
    } else {
        ([0.0, most * 1.05], Spacing::Linear)
    };
    let loss = over_epochs(shown, upper, range, spacing);
    loss.y_rules(&mut scene, theme, "loss", words::round);
    draw_lines(&mut scene, theme, &loss, &curve, now, |score| score.loss.max(LEAST_LOSS));

    let worst = extent(scores().map(|score| score.accuracy))[0];
    let accuracy =
        over_epochs(shown, lower, [((worst * 5.0).floor() / 5.0).clamp(0.0, 0.4), 1.0], Spacing::Linear);
    accuracy.y_rules(&mut scene, theme, words::accuracy_name(head), |tick| words::accuracy_tick(head, tick));
    draw_lines(&mut scene, theme, &accuracy, &curve, now, |score| score.accuracy);
    accuracy.x_axis(&mut scene, theme, "epoch");

    let mut key = vec![Entry::Line(train_pen(theme), "train".into())];
    key.extend(now.scores.test.map(|_| Entry::Line(test_pen(theme), "test".into())));
    let named = draw_changes(&mut scene, shown, Plot { rect: area, ..loss });
    if let Some(best) = best_epoch(&curve, shown.snapshot.data.constant_loss) {
        let (place, pen) = (
            best.scores.test.map(|test| loss.place([best.epoch.into(), test.loss.max(LEAST_LOSS)])),
            Pen::line(theme.ink, 1.5),
        );
        scene.markers(Vec::from_iter(place), CIRCLE, 4.5, pen);
        key.push(Entry::Marker(CIRCLE, pen, "lowest test loss".into()));
    }
    key.extend(
        history
            .diverged_after
            .map(|epoch| Entry::Note(format!("diverged after epoch {}", words::count(epoch)))),
    );
    scene.key = key;
    draw_scrubber(&mut scene, shown, Plot { rect: area, ..accuracy });
    scene.description = format!(
        "Loss and {} up to epoch {}. The training loss started at {} and is {} at epoch {}.{named}",
        words::accuracy_name(head),
        words::count(curve[curve.len() - 1].epoch),
        words::number(curve[0].scores.train.loss, 3),
        words::number(now.scores.train.loss, 3),
        words::count(now.epoch),
    );
    scene
}

/// Marks the user's changes, and names those for which there is room, the latest first. Gives the names as sentences.
fn draw_changes(scene: &mut Scene, shown: &DrawInput, plot: Plot) -> String {
    let (history, theme, rect) = (&shown.history, shown.theme(), plot.rect);
    let (font, mut cards, mut sentences) =
        (Font::new(SMALL, theme.ink).centred(), Vec::<(Rect, String)>::new(), String::new());
    for (index, event) in history.events.iter().enumerate().rev() {
        let x = plot.x.place(event.epoch);
        scene.line([[x, rect.y], [x, rect.bottom()]], Pen::line(theme.muted, 1.0).dashed());
        scene.markers([[x, rect.y]], SHAPES[3], 4.0, Pen::solid(theme.ink));
        let name = match event.edit {
            Edit::Training(new) => {
                words::change(&training_after(history.first_training, &history.events[..index]), &new)
            }
            Edit::Weight { .. } => "weight set".into(),
            Edit::Weights(_) => "weights set".into(),
            Edit::Unit { on, .. } => format!("unit {}", if on { "on" } else { "off" }),
        };
        let text = font.fit(&name, rect.width - 20.0);
        let width = font.width(&text) + 6.0;
        let card = Rect::new(
            (x - width / 2.0).min(rect.right() - width).max(rect.x),
            rect.y - NAMES - 4.0,
            width,
            NAMES,
        );
        if !name.is_empty() && cards.iter().all(|(other, _)| other.x > card.right() || other.right() < card.x)
        {
            sentences.insert_str(0, &format!(" At epoch {}: {name}.", words::count(event.epoch)));
            cards.push((card, text));
        }
    }
    for (card, text) in cards {
        scene.text(card.centre(), text, font);
    }
    sentences
}

/// A plot with the run's epochs along x.
pub fn over_epochs(shown: &DrawInput, rect: Rect, [low, high]: [f64; 2], spacing: Spacing) -> Plot {
    let epochs = if shown.view.log_epochs { Spacing::LogFromZero } else { Spacing::Linear };
    Plot::new(rect, [0.0, low, shown.history.end.into(), high]).spaced(epochs, spacing)
}

/// The cursor at the epoch shown, with a handle. Any place in the scene picks the epoch below it.
/// The scrubber is a control, so figures leave it out.
pub fn draw_scrubber(scene: &mut Scene, shown: &DrawInput, plot: Plot) {
    if shown.style != Style::Screen {
        return;
    }
    let (theme, rect) = (shown.theme(), plot.rect);
    let upright = |x: f32| [[x, rect.y], [x, rect.bottom()]];
    if let Some(Target::Epoch { epoch }) = shown.focus.hover {
        scene.line(upright(plot.x.place(epoch)), Pen::line(theme.muted.faded(0.6), 1.0));
    }
    let x = plot.x.place(shown.snapshot.epoch());
    scene.line([[rect.x, rect.bottom()], [rect.right(), rect.bottom()]], Pen::line(theme.rule, 3.0));
    scene.line([[rect.x, rect.bottom()], [x, rect.bottom()]], Pen::line(theme.accent, 3.0));
    scene.line(upright(x), Pen::line(theme.accent, 1.0));
    scene.markers([[x, rect.bottom()]], CIRCLE, 6.0, Pen::line(theme.paper, 1.5).filled(theme.accent));
    scene.on_pick(move |[x, _]| Some(Target::Epoch { epoch: plot.x.value(x).round() as u32 }));
}

fn draw_lines(
    scene: &mut Scene,
    theme: &Theme,
    plot: &Plot,
    curve: &[CurvePoint],
    now: CurvePoint,
    value: impl Fn(Score) -> f64,
) {
    let mark = scene.mark();
    for (pen, is_test) in [(train_pen(theme), false), (test_pen(theme), true)] {
        let place = |point: &CurvePoint| -> Option<Point> {
            let score = if is_test { point.scores.test? } else { point.scores.train };
            Some(plot.place([point.epoch.into(), value(score)]))
        };
        scene.line(thinned(curve.iter().filter_map(place)), pen);
        scene.markers(Vec::from_iter(place(&now)), CIRCLE, 2.5, Pen::solid(pen.stroke));
    }
    scene.clip_since(mark, plot.rect.grown(3.0));
}

/// Drops the points that lie within a pixel of the last one kept.
pub fn thinned(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = points.collect();
    kept.dedup_by(|point, last| (point[0] - last[0]).abs() + (point[1] - last[1]).abs() < 1.0);
    kept
}

fn train_pen(theme: &Theme) -> Pen {
    Pen::line(theme.muted, 1.0)
}

fn test_pen(theme: &Theme) -> Pen {
    Pen::line(theme.accent, 2.0)
}
