//! The number of linear regions after each layer, over the run.

use super::curves::{draw_scrubber, over_epochs};
use super::scatter::shape;
use crate::draw_input::{DrawInput, Quality};
use crate::geometry::{Rect, Size};
use crate::plot::{self, BELOW, LEFT};
use crate::scale::Spacing;
use crate::scene::{Entry, Pen, Scene};
use crate::words;
use unspiral_core::analysis::regions::MOST_REGIONS;

/// From this cost on, a draft shows the epoch shown alone, and the earlier ones follow at rest.
const SLOW: usize = 10_000;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (theme, mut scene, depth) = (shown.theme(), Scene::new(size), shown.view.fold_depth(shown.network()));
    if shown.data().has_pictures() {
        return plot::placeholder(
            size,
            theme,
            "Regions are counted on the input plane, and pictures have none.",
        );
    }
    let plane = shown.plane();
    let now = shown.snapshot.regions(&plane, depth).await.map_err(|error| error.0);
    let now = match now.and_then(|now| {
        if depth == 0 { Err("With no hidden layer, the whole plane is one region.".into()) } else { Ok(now) }
    }) {
        Ok(regions) => regions.layer_counts(),
        Err(message) => return plot::placeholder(size, theme, &message),
    };
    let mut history = vec![(shown.snapshot.epoch(), now.clone())];
    let is_quick = shown.network().cost() < SLOW;
    for anchor in shown.history.anchors.iter().filter(|_| is_quick || shown.quality != Quality::Draft) {
        history.push((anchor.epoch, anchor.region_counts(shown.data(), &plane, depth).await));
    }
    history.sort_unstable_by_key(|(epoch, _)| *epoch);

    let most = history.iter().flat_map(|(_, counts)| counts).fold(4, |most, &count| most.max(count));
    let area = Rect::of(size).inset([LEFT, 8.0, 18.0, BELOW]);
    let plot = over_epochs(shown, area, [0.0, most as f64 * 1.05], Spacing::Linear);
    plot.y_rules(
        &mut scene,
        theme,
        if shown.data().features.len() > 2 { "regions in the slice" } else { "regions" },
        words::round,
    );
    plot.x_axis(&mut scene, theme, "epoch");
    draw_scrubber(&mut scene, shown, plot);
    let mut labels = vec![];
    for (layer, &count) in now.iter().enumerate() {
        let colour = theme.fold(layer);
        let line = history
            .iter()
            .filter_map(|(epoch, counts)| Some(plot.place([f64::from(*epoch), *counts.get(layer)? as f64])));
        scene.line(line.collect::<Vec<_>>(), Pen::line(colour, 1.5));
        scene.markers(
            [plot.place([shown.snapshot.epoch().into(), count as f64])],
            shape(layer),
            3.5,
            Pen::solid(colour),
        );
        let bound = if count == MOST_REGIONS { "at least " } else { "" };
        labels.push(format!("layer {}: {bound}{}", layer + 1, words::count(count)));
        scene.key.push(Entry::Marker(shape(layer), Pen::solid(colour), labels[layer].clone()));
    }
    scene.description = format!("Linear regions after {}.", labels.join(", "));
    scene
}
