//! The folds: the borders of the linear regions, over the input plot.

use super::shading::line_gap;
use crate::draw_input::DrawInput;
use crate::geometry::Point;
use crate::plot::Plot;
use crate::scene::{Entry, GAP, Pen, Scene};
use crate::words;

/// Gives a sentence that counts the regions, or says why there are none.
pub async fn draw(scene: &mut Scene, shown: &DrawInput, plot: &Plot) -> String {
    let regions = match shown.snapshot.regions(&shown.plane(), shown.view.fold_depth(shown.network())).await {
        Ok(regions) => regions,
        Err(error) => return error.0,
    };
    let of_layer = |layer: usize| -> Vec<Point> {
        let folds = regions.folds.iter().filter(|fold| fold.layer == layer);
        folds.flat_map(|fold| [plot.place(fold.ends[0]), plot.place(fold.ends[1]), GAP]).collect()
    };
    let layers: Vec<Vec<Point>> = (0..regions.counts.len()).map(of_layer).collect();
    // The more crowded a layer leaves the plot, the finer its folds are, like the marks on a ruler.
    for (layer, lines) in layers.iter().enumerate() {
        let (colour, gap) = (shown.theme().fold(layer), line_gap(plot.rect, &layers[..=layer].concat()));
        scene.line(lines.clone(), Pen::line(colour.faded(0.85), (gap / 9.0).min(1.0)));
        scene.key.push(Entry::Line(Pen::line(colour, 1.0), format!("layer {}", layer + 1)));
    }
    format!("The thin lines are folds, which cut the plane into {}.", words::regions(&regions))
}
