//! The loss as a contour map over a plane of parameters, with the run's path across it.

use super::curves::{LEAST_LOSS, thinned};
use super::scatter::{CIRCLE, shape};
use super::shading;
use super::square::Square;
use crate::colour::Ramp;
use crate::draw_input::{DrawInput, Quality};
use crate::focus::Target;
use crate::geometry::{Size, extent};
use crate::plot::{self, Plot};
use crate::scene::{Entry, Pen, Scene};
use crate::words;
use unspiral_core::analysis::landscape::{Landscape, Racer};

const CONTOURS: usize = 14;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, anchors) = (shown.network(), shown.theme(), &shown.history.anchors);
    let pair = shown.view.loss_axes(&shown.snapshot);
    let indices = pair
        .and_then(|[across, up]| Some([across.parameter(&shown.snapshot)?, up.parameter(&shown.snapshot)?]));
    let Some(landscape) = shown.snapshot.landscape(anchors, indices, lattice_side(shown)).await else {
        return plot::placeholder(
            size,
            theme,
            "Train a little first. This plane follows the directions in which the run has moved.",
        );
    };
    let (mut scene, square) = (Scene::new(size), Square::new(size, shown.style));
    let (plot, mark) = (Plot::new(square.rect, landscape.bounds), scene.mark());
    draw_contours(&mut scene, shown, &plot, &landscape);
    let is_whole = network.parameters.len() == 2;
    let mut sentences = if is_whole {
        draw_race(&mut scene, shown, plot).await
    } else {
        draw_path(&mut scene, shown, &plot, &landscape)
    };
    let now = Pen::line(theme.ink, 2.0);
    scene.markers([plot.place(landscape.place(network))], CIRCLE, 7.0, now);
    scene.key.push(Entry::Marker(CIRCLE, now, "this network".into()));
    scene.clip_since(mark, plot.rect);
    plot.frame(&mut scene, theme);

    let name = |target| match target {
        Target::Weight { level, unit, input } => words::weight(network, shown.data(), level, unit, input),
        _ => String::new(),
    };
    let [across, up] = pair
        .map_or(["the run's main direction".into(), "its second direction".into()], |pair| pair.map(name));
    if square.has_axes {
        plot.x_axis(&mut scene, theme, &across);
        plot.y_axis(&mut scene, theme, &up);
    }
    if shown.snapshot.data.sample.is_some() {
        sentences
            .push(format!("The loss is over {} of the training points.", words::count(shown.data().train)));
    }
    square.write_caption(&mut scene, theme, &sentences);
    scene.description = format!("The loss landscape. Axes: {across}; {up}. {}", sentences.join(" "));
    scene
}

/// As fine as the cost of the loss allows.
fn lattice_side(shown: &DrawInput) -> usize {
    let (work, most) = match shown.quality {
        Quality::Draft => (1e8, 48),
        Quality::Film => (5e8, 96),
        Quality::Final => (3e9, 160),
    };
    ((work / (shown.network().cost() as f64 * shown.data().train as f64)).sqrt() as usize)
        .clamp(most / 8, most)
}

/// Each contour has the same multiple of the loss of the one before.
fn draw_contours(scene: &mut Scene, shown: &DrawInput, plot: &Plot, landscape: &Landscape) {
    let theme = shown.theme();
    let heights: Vec<f32> =
        landscape.losses.iter().map(|loss| loss.min(f32::MAX).max(LEAST_LOSS as f32).ln()).collect();
    let [low, high] = extent(heights.iter().map(|&height| height.into())).map(|end| end as f32);
    let (high, ramp) =
        (high.max(low + 1e-3), Ramp([0.5, 0.2, 0.0].map(|share| theme.paper.mix(theme.accent, share))));
    shading::fill(scene, plot.rect, ramp.paint(heights.iter().copied(), [low, high]));
    let contour = |index: usize| {
        let level = low + (high - low) * (index as f32 + 0.5) / CONTOURS as f32;
        shading::level_lines(plot.rect, &heights.iter().map(|height| height - level).collect::<Vec<_>>())
    };
    scene.line(Vec::from_iter((0..CONTOURS).flat_map(contour)), Pen::line(theme.accent.faded(0.45), 0.8));
    scene.key.push(Entry::Bar(
        vec![ramp],
        "training loss".into(),
        [low, high].map(|end| words::number(end.exp(), 2)),
    ));
}

/// Gives the caption.
fn draw_path(scene: &mut Scene, shown: &DrawInput, plot: &Plot, landscape: &Landscape) -> Vec<String> {
    let (theme, anchors) = (shown.theme(), &shown.history.anchors);
    let (path, pen) = (
        anchors.iter().map(|anchor| plot.place(landscape.place(&anchor.network))),
        Pen::line(theme.ink, 1.5),
    );
    let path = thinned(path);
    scene.markers(Vec::from_iter(path.first().copied()), shape(2), 3.5, Pen::solid(theme.ink));
    scene.line(path, pen);
    scene.key.extend([
        Entry::Marker(shape(2), Pen::solid(theme.ink), "start".into()),
        Entry::Line(pen, "path".into()),
    ]);
    match landscape.share {
        Some(share) => vec![
            format!("This plane holds {} of the run's path, by variance.", words::percent(share, 0)),
            "The rest lies outside it, so the loss under the path is not quite the run's own.".into(),
            format!(
                "The plane goes through the weights of epoch {}.",
                words::count(anchors[anchors.len() - 1].epoch)
            ),
        ],
        None => vec![
            format!(
                "The other {} are held as they are now.",
                words::counted(shown.network().parameters.len() - 2, "parameter")
            ),
            "They moved too, so the path is only the run's shadow on this plane.".into(),
        ],
    }
}

/// Gives the caption.
async fn draw_race(scene: &mut Scene, shown: &DrawInput, plot: Plot) -> Vec<String> {
    let (history, epoch) = (&shown.history, shown.snapshot.epoch() as usize);
    let racers = history.anchors[0]
        .race(history.first_training, history.seed, &shown.snapshot.data, history.end)
        .await;
    let pen = |index: usize| Pen::solid(shown.theme().fold(index));
    // SGD goes on top, as momentum's wide swings would hide it.
    for (index, (_, path)) in racers.iter().enumerate().rev() {
        let mut places = path.iter().take(epoch + 1).map(|&place| plot.place(place));
        scene.line(thinned(places.clone()), Pen::line(pen(index).fill, 1.8));
        scene.markers(Vec::from_iter(places.next_back()), shape(index), 4.0, pen(index));
    }
    let entry = |(index, (optimizer, _)): (usize, &Racer)| {
        Entry::Marker(shape(index), pen(index), optimizer.label().into())
    };
    scene.key.extend(racers.iter().enumerate().map(entry));
    scene.on_pick(move |at| {
        plot.rect
            .contains(at)
            .then(|| Target::Start { parameters: [plot.x.value(at[0]) as f32, plot.y.value(at[1]) as f32] })
    });
    let mut sentences = vec![
        "This is the whole landscape.".into(),
        format!("All start at one place, with rate {}.", history.first_training.rate),
    ];
    let longest = racers.iter().fold(1, |most, (_, path)| path.len().max(most)) - 1;
    sentences
        .extend((longest < epoch).then(|| format!("Their paths end at epoch {}.", words::count(longest))));
    sentences
}
