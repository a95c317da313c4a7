//! In hidden space, as many of the pictures as fit without hiding each other, and the one in the spotlight.

use super::cloud::Stop;
use super::spotlight::Specimen;
use super::{pictures, rebuilt};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Point, Rect};
use crate::plot::Plot;
use crate::scene::{GAP, Pen, Scene};

/// In a smaller plot, the pictures would hide the shape of the cloud.
const LEAST_WIDTH: f32 = 230.0;

pub fn has_room(shown: &DrawInput, rect: Rect) -> bool {
    shown.data().has_pictures() && !shown.view.solid && rect.width >= LEAST_WIDTH
}

/// `places` has one for each point.
pub async fn draw(scene: &mut Scene, shown: &DrawInput, plot: Plot, stop: &Stop, places: &[Point]) {
    let (theme, side, mark) =
        (shown.theme(), (plot.rect.width / 22.0).clamp(16.0, 28.0).round(), scene.mark());
    let square = |at: Point, side: f32| Rect::around(at.map(f32::round), side, side);
    let is_wanted = has_room(shown, plot.rect) && !rebuilt::has_lattice(shown, stop);
    let mut placed: Vec<(usize, Point)> = vec![];
    for (point, &at) in places.iter().enumerate().filter(|_| is_wanted) {
        let is_clear = |(_, other): &(usize, Point)| {
            (other[0] - at[0]).abs().max((other[1] - at[1]).abs()) > 1.15 * side
        };
        if plot.rect.contains(at) && placed.iter().all(is_clear) {
            pictures::draw_point(scene, shown, square(at, side), point);
            placed.push((point, at));
        }
    }
    if let Some(specimen) = Specimen::new(shown) {
        let (values, neighbours) = specimen.among_neighbours(shown, stop.embedding.lens.site).await;
        let coordinates = stop.embedding.basis.apply(values.view()).await;
        let drawn = plot.place([coordinates[[0, 0]], if stop.spread { 0.0 } else { coordinates[[1, 0]] }]);
        // A drawing that is unlike all the data waits at the edge.
        let inner = plot.rect.grown(-0.75 * side);
        let at = specimen.point.map_or(
            [drawn[0].clamp(inner.x, inner.right()), drawn[1].clamp(inner.y, inner.bottom())],
            |point| places[point],
        );
        let pen = Pen::line(theme.accent, 1.5);
        scene.line(Vec::from_iter(neighbours.iter().flat_map(|&point| [at, places[point], GAP])), pen);
        for point in neighbours {
            pictures::draw_point(scene, shown, square(places[point], side), point);
            pictures::frame(scene, shown, square(places[point], side), Pen { width: 1.0, ..pen });
        }
        pictures::draw(scene, shown, square(at, 1.5 * side), specimen.input.column(0), theme.ink);
        pictures::frame(scene, shown, square(at, 1.5 * side), Pen { width: 2.5, ..pen });
    }
    scene.clip_since(mark, plot.rect);
    if !shown.data().is_rebuilt() {
        scene.on_pick_first(move |at| {
            placed
                .iter()
                .find(|&&(_, place)| square(place, side).contains(at))
                .map(|&(index, _)| Target::Point { index })
        });
    }
}
