//! Hidden space in three dimensions, seen from any side.

use super::cloud::{Cloud, Stop};
use super::mesh::Facet;
use super::scatter::{CIRCLE, Scatter};
use super::shading::boundary_style;
use crate::colour::Theme;
use crate::draw_input::DrawInput;
use crate::geometry::{Point, Rect, Spot, distance, mix};
use crate::plot::SMALL;
use crate::scale::Scale;
use crate::scene::{Entry, Font, GAP, Pen, Scene};
use crate::words;
use unspiral_core::nn::head::Head;

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// An orthographic camera: the screen's right, its up, and the direction of the viewer.
struct Camera {
    axes: [Spot; 3],
    rect: Rect,
}

impl Camera {
    fn new(shown: &DrawInput, rect: Rect) -> Self {
        let [(sin_yaw, cos_yaw), (sin_pitch, cos_pitch)] =
            [shown.view.yaw, shown.view.pitch].map(|angle| (angle as f32).to_radians().sin_cos());
        let axes = [
            [cos_yaw, 0.0, sin_yaw],
            [sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch],
            [-sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch],
        ];
        Self { axes, rect }
    }

    fn place(&self, spot: Spot) -> Point {
        // The box's diagonal just fits, however it is turned.
        let zoom = 0.5 / 3f32.sqrt() * 1.04;
        self.rect.at([0.5 + zoom * dot(self.axes[0], spot), 0.52 - zoom * dot(self.axes[1], spot)])
    }
}

fn dot(a: Spot, b: Spot) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The box's twelve edges, each with the axis that it runs along.
fn edges() -> impl Iterator<Item = (usize, [Spot; 2])> {
    (0..12).map(|edge| {
        let (axis, sign) = (edge / 4, |bit: usize| if edge & bit == 0 { -1.0 } else { 1.0 });
        let end = |along| std::array::from_fn(|other| [along, sign(1), sign(2)][(other + 3 - axis) % 3]);
        (axis, [end(-1.0), end(1.0)])
    })
}

/// Draws the cloud in its box. A `stop` adds the axes and, where it is exact, the separating plane.
pub fn draw(
    scene: &mut Scene,
    shown: &DrawInput,
    rect: Rect,
    scatter: &Scatter,
    cloud: &Cloud,
    stop: Option<&Stop>,
) {
    let (camera, theme) = (Camera::new(shown, rect), shown.theme());
    let frame: Vec<Point> =
        edges().flat_map(|(_, [from, to])| [camera.place(from), camera.place(to), GAP]).collect();
    scene.line(frame, Pen::line(theme.rule, 1.0));
    let mut facets: Vec<Facet> = scatter.mesh.iter().flat_map(|mesh| mesh.facets(&cloud.mesh)).collect();
    // A little outside the box, so that the sheet does not end at the outermost points.
    facets.retain(|facet| facet.corners.as_flattened().iter().all(|value| value.abs() <= 1.15));
    facets.sort_by(|a, b| dot(camera.axes[2], middle(a)).total_cmp(&dot(camera.axes[2], middle(b))));

    let plane = stop.and_then(plane);
    let behind = |spot: Spot| {
        plane.is_some_and(|(normal, offset)| (dot(normal, spot) + offset) * dot(normal, camera.axes[2]) < 0.0)
    };
    let layer = |scene: &mut Scene, back: bool| {
        for facet in facets.iter().filter(|facet| behind(middle(facet)) == back) {
            draw_facet(scene, theme, &camera, facet);
        }
        scatter.draw(scene, rect.width * 0.9, |point| {
            Some(cloud.points[point]).filter(|&spot| behind(spot) == back).map(|spot| camera.place(spot))
        });
    };
    layer(scene, true);
    if let (Some(plane), Some(stop)) = (plane, stop) {
        let (pen, label) = boundary_style(theme, stop.embedding.probed);
        scene.polygon(section(&camera, plane), Pen { width: 1.0, ..pen }.filled(theme.rule.faded(0.45)));
        scene.key.push(Entry::Line(pen, label.into()));
    }
    layer(scene, false);
    if let Some(stop) = stop {
        (0..3).for_each(|axis| label_axis(scene, shown, &camera, stop, axis));
    }
}

fn middle(facet: &Facet) -> Spot {
    mix(facet.corners[0], facet.corners[2], 0.5)
}

/// The more it faces away from a light at the viewer's upper left, the more ink it gets.
fn draw_facet(scene: &mut Scene, theme: &Theme, camera: &Camera, Facet { corners, closeness }: &Facet) {
    let diagonal =
        |from: usize| camera.axes.map(|axis| dot(axis, corners[from + 2]) - dot(axis, corners[from]));
    let ([a, b, c], [d, e, f]) = (diagonal(0), diagonal(1));
    let normal = [b * f - c * e, c * d - a * f, a * e - b * d];
    let facing = (dot(normal, [-0.4, 0.6, 0.69]) / dot(normal, normal).sqrt().max(f32::MIN_POSITIVE)).abs();
    let fill = theme.paper.mix(theme.muted, 0.55 - 0.47 * facing.min(1.0)).faded(0.8 * closeness.sqrt());
    let pen = Pen::line(theme.muted.faded(0.35 * closeness), 0.5).filled(fill);
    scene.polygon(corners.map(|corner| camera.place(corner)), pen);
}

/// Names an axis, and gives it round ticks, along whichever of its edges lies furthest out to the lower left.
fn label_axis(scene: &mut Scene, shown: &DrawInput, camera: &Camera, stop: &Stop, axis: usize) {
    let outward = |ends: &[Spot; 2]| {
        let [x, y] = camera.place(mix(ends[0], ends[1], 0.5));
        if axis == 1 { -x } else { y }
    };
    let candidates = edges().filter(|&(along, _)| along == axis).map(|(_, ends)| ends);
    let Some([from, to]) = candidates.max_by(|a, b| outward(a).total_cmp(&outward(b))) else { return };
    let theme = shown.theme();
    scene.line([camera.place(from), camera.place(to)], Pen::line(theme.muted, 1.0));
    let beside = |share: f32, outward: f32| {
        let spot = mix(from, to, share);
        camera.place(std::array::from_fn(
            |other| if other == axis { spot[other] } else { spot[other] * outward },
        ))
    };
    scene.text(beside(0.5, 1.3), AXES[axis], Font::new(SMALL + 2.0, theme.ink).centred().bold());
    let length = distance(camera.place(from), camera.place(to));
    let scale = Scale::linear(stop.ranges[axis], [0.0, length]);
    // An axis that points at the viewer has no room for ticks, and its corners belong to the other axes too.
    for tick in scale.ticks(50.0).into_iter().filter(|_| length > 50.0) {
        let share = scale.place(tick) / length;
        if (0.08..=0.92).contains(&share) {
            scene.markers([beside(share, 1.0)], CIRCLE, 1.5, Pen::solid(theme.muted));
            scene.text(beside(share, 1.13), words::round(tick), Font::new(SMALL, theme.muted).centred());
        }
    }
}

/// The two-class boundary in the box's coordinates, as `normal · spot + offset = 0`.
fn plane(stop: &Stop) -> Option<(Spot, f32)> {
    let readout = stop.embedding.readout.as_ref().filter(|readout| readout.head == Head::Binary)?;
    let weights = readout.weights(0);
    let scaled = |axis: usize, sign: f64| {
        weights[[0, axis]] * ((stop.ranges[axis][1] + sign * stop.ranges[axis][0]) / 2.0) as f32
    };
    Some((
        [0, 1, 2].map(|axis| scaled(axis, -1.0)),
        readout.biases(0)[0] + (0..3).map(|axis| scaled(axis, 1.0)).sum::<f32>(),
    ))
}

/// The polygon in which a plane cuts the box.
fn section(camera: &Camera, (normal, offset): (Spot, f32)) -> Vec<Point> {
    let crossing = |(_, [from, to]): (usize, [Spot; 2])| {
        let [here, there] = [from, to].map(|end| dot(normal, end) + offset);
        ((here > 0.0) != (there > 0.0)).then(|| camera.place(mix(from, to, here / (here - there))))
    };
    let mut corners: Vec<Point> = edges().filter_map(crossing).collect();
    let middle =
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / corners.len() as f32);
    let angle = |corner: &Point| (corner[1] - middle[1]).atan2(corner[0] - middle[0]);
    corners.sort_unstable_by(|a, b| angle(a).total_cmp(&angle(b)));
    corners
}
