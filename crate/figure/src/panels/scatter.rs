//! The data's points, drawn the same way in every view.

use super::mesh::Mesh;
use super::shading::{output_ends, output_range};
use crate::colour::{Colour, Theme};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Point, distance, nearest};
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::data::Data;
use unspiral_core::training::evaluate::Site;

pub const CIRCLE: &str = "M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0Z";

pub const CROSS: &str = "M-1 -1L1 1M-1 1L1 -1";
/// A cross that leaves room for a marker in its middle.
const SPARKS: &str = "M-1.1 -1.1L-.5 -.5M1.1 -1.1L.5 -.5M-1.1 1.1L-.5 .5M1.1 1.1L.5 .5";
const RINGED: &str =
    "M1.35 0A1.35 1.35 0 0 0 -1.35 0A1.35 1.35 0 0 0 1.35 0ZM.3 0A.3 .3 0 0 0 -.3 0A.3 .3 0 0 0 .3 0Z";

pub const SHAPES: [&str; 16] = [
    CIRCLE,
    "M0 -1.35L1.25 .85H-1.25Z",
    "M-.9 -.9H.9V.9H-.9Z",
    "M0 -1.3L1.2 0L0 1.3L-1.2 0Z",
    "M0 1.35L1.25 -.85H-1.25Z",
    "M-.45 -1.2H.45V-.45H1.2V.45H.45V1.2H-.45V.45H-1.2V-.45H-.45Z",
    "M1.35 0L-.85 1.25V-1.25Z",
    "M-1.35 0L.85 1.25V-1.25Z",
    "M0 -.6L.6 -1.2L1.2 -.6L.6 0L1.2 .6L.6 1.2L0 .6L-.6 1.2L-1.2 .6L-.6 0L-1.2 -.6L-.6 -1.2Z",
    "M0 -1.4L.4 -.5L1.35 -.45L.6 .25L.85 1.2L0 .65L-.85 1.2L-.6 .25L-1.35 -.45L-.4 -.5Z",
    "M-1.3 -.55H1.3V.55H-1.3Z",
    "M-.55 -1.3H.55V1.3H-.55Z",
    "M-1 -1.1H1L.2 0L1 1.1H-1L-.2 0Z",
    "M-1.1 -1V1L0 .2L1.1 1V-1L0 -.2Z",
    "M-1.25 .6A1.25 1.25 0 0 1 1.25 .6Z",
    "M-1.25 -.6A1.25 1.25 0 0 0 1.25 -.6Z",
];

/// So few points, such as the corners of XOR, are each labelled with their place in the input.
const MOST_LABELLED: usize = 4;

/// Regression targets, and positions along a strand, are drawn in this many shades.
const SHADES: usize = 13;
/// With more classes, one's pale shades would be taken for another's.
const MOST_SHADED: usize = 3;

/// Draws the points of one snapshot at given places.
pub struct Scatter<'a> {
    shown: &'a DrawInput,
    mistaken: Vec<usize>,
    /// What lies under the points, if it is on.
    pub mesh: Option<Mesh>,
    /// Only one point in so many is drawn.
    pub stride: usize,
    /// Factors on the size and the opacity of the markers, for where pictures must stand out from them.
    pub size: f32,
    pub opacity: f32,
}

impl<'a> Scatter<'a> {
    pub async fn new(shown: &'a DrawInput) -> Self {
        let (data, head) = (shown.data(), shown.network().head);
        let mut mistaken = vec![];
        if shown.view.mistakes && head.classifies() {
            let logits = shown.snapshot.values(Site::logits(shown.network())).await;
            let wrong =
                |&point: &usize| head.class(|class| logits[[class, point]]) as f32 != data.labels[point];
            mistaken.extend((0..data.count()).filter(wrong));
        }
        Self { shown, mistaken, mesh: Mesh::new(shown), stride: 1, size: 1.0, opacity: 1.0 }
    }

    /// Draws every point at its `place`, which may be `None` to leave it out, and lets it be picked.
    pub fn draw(&self, scene: &mut Scene, side: f32, place: impl Fn(usize) -> Option<Point>) {
        let places = self.draw_plain(scene, side, place);
        scene.pickers.points.extend(&places);
        let target = |index| Target::Point { index };
        scene.on_pick(move |at| {
            nearest(places.iter().map(|&(index, place)| (target(index), distance(at, place))), 12.0)
        });
    }

    /// The same without picking. Gives the points that were drawn.
    pub fn draw_plain(
        &self,
        scene: &mut Scene,
        side: f32,
        place: impl Fn(usize) -> Option<Point>,
    ) -> Vec<(usize, Point)> {
        let (data, theme) = (self.shown.data(), self.shown.theme());
        let radius = self.size * radius(side, data.count() / self.stride);
        let places: Vec<(usize, Point)> =
            (0..data.count()).step_by(self.stride).filter_map(|point| Some((point, place(point)?))).collect();
        let stretch = &self.shown.focus.stretch;
        let (marked, others): (Vec<_>, Vec<_>) =
            places.iter().partition(|(point, _)| stretch.points.contains(point));
        markers(scene, theme, data, radius, if stretch.is_kept { 0.22 } else { self.opacity }, &others);
        let halos: Vec<Point> = marked.iter().map(|&(_, place)| place).collect();
        scene.markers(halos, CIRCLE, radius + 3.5, Pen::solid(theme.paper.mix(theme.accent, 0.4)));
        markers(scene, theme, data, radius, 1.0, &marked);
        let mislabelled = places.iter().filter(|&&(point, _)| data.is_mislabelled(point));
        scene.markers(
            Vec::from_iter(mislabelled.map(|&(_, place)| place)),
            SPARKS,
            radius * 1.7,
            mistake_pen(theme),
        );
        if data.count() <= MOST_LABELLED && data.table.is_plane() && side > 150.0 {
            self.label(scene, side, radius, &places);
        }
        let rings: Vec<Point> = self
            .mistaken
            .iter()
            .filter(|&point| point % self.stride == 0)
            .filter_map(|&point| place(point))
            .collect();
        scene.markers(rings, CIRCLE, radius * 1.4 + 1.5, mistake_pen(theme));
        if let Some((point, at)) =
            self.shown.focus.marked_point().and_then(|point| Some((point, place(point)?)))
        {
            scene.markers(
                [at],
                CIRCLE,
                radius + 6.5,
                Pen::line(theme.accent, 2.5).filled(theme.paper.faded(0.85)),
            );
            markers(scene, theme, data, radius + 1.5, 1.0, &[(point, at)]);
        }
        places
    }

    /// Points that land on one spot share a label. Labels lie towards the middle, where there is room.
    fn label(&self, scene: &mut Scene, side: f32, radius: f32, places: &[(usize, Point)]) {
        let (data, font) = (self.shown.data(), Font::new(crate::plot::NORMAL, self.shown.theme().ink));
        let name = |&(point, _): &(usize, Point)| {
            format!(
                "({})",
                data.row(point)
                    .map(|value| words::measure(value, [0.0, 10.0]))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        for (index, &(_, [x, y])) in places.iter().enumerate() {
            let is_near = |other: &&(usize, Point)| distance(other.1, [x, y]) < side / 20.0;
            if !places[..index].iter().any(|other| is_near(&other)) {
                let names: Vec<String> = places.iter().filter(is_near).map(name).collect();
                let (x, font, room) = if x > scene.size[0] / 2.0 {
                    (x - radius - 6.0, font.right(), x)
                } else {
                    (x + radius + 6.0, font, scene.size[0] - x)
                };
                scene.text([x, y], font.fit(&words::listed(&names), room - radius - 10.0), font);
            }
        }
    }

    pub fn key(&self) -> Vec<Entry> {
        let (data, theme) = (self.shown.data(), self.shown.theme());
        let name = |class| {
            if data.classes().len() > 6 {
                String::clone(&data.classes()[class])
            } else {
                words::class(data, class)
            }
        };
        let class = |class| Entry::Marker(shape(class), Pen::solid(theme.class(class)), name(class));
        let mut entries: Vec<Entry> = (0..data.classes().len()).map(class).collect();
        if let Some(strands) = data.strands.as_ref().filter(|_| is_shaded(data)) {
            let ramps = (0..data.classes().len()).map(|class| theme.along(class)).collect();
            entries.push(Entry::Bar(
                ramps,
                format!("along the {}:", strands.noun),
                strands.ends.map(String::from),
            ));
        }
        if data.classes().is_empty() {
            entries.push(Entry::Bar(vec![theme.values()], data.table.label.name.clone(), output_ends(data)));
        }
        if data.train < data.count() {
            entries.push(Entry::Marker(
                CIRCLE,
                Pen::line(theme.ink, 1.1).filled(theme.rule),
                "test point".into(),
            ));
        }
        if data.train_points().any(|point| data.is_mislabelled(point)) {
            entries.push(Entry::Marker(SPARKS, mistake_pen(theme), "label changed".into()));
        }
        if self.shown.view.mistakes {
            entries.push(match data.head() {
                head if head.classifies() => Entry::Marker(RINGED, mistake_pen(theme), "mistake".into()),
                _ => Entry::Note("Mistakes need predicted classes".into()),
            });
        }
        let all = self.shown.snapshot.data.count();
        if data.count() < all {
            entries.push(Entry::Note(format!(
                "{} of {} points drawn",
                words::count(data.count()),
                words::count(all)
            )));
        }
        entries
    }
}

pub fn shape(class: usize) -> &'static str {
    SHAPES[class % SHAPES.len()]
}

/// Markers shrink as they get more crowded.
pub fn radius(side: f32, count: usize) -> f32 {
    (side / 140.0 * (500.0 / count as f32).min(if count == 4 { 125.0 } else { 5.0 }).powf(0.25))
        .clamp(if side > 150.0 { 1.6 } else { 1.1 }, 8.0)
}

fn mistake_pen(theme: &Theme) -> Pen {
    Pen::line(theme.ink, 1.0)
}

fn is_shaded(data: &Data) -> bool {
    data.strands.is_some() && data.classes().len() <= MOST_SHADED
}

/// Test points have a dark rim, and lie on top.
pub fn markers(
    scene: &mut Scene,
    theme: &Theme,
    data: &Data,
    radius: f32,
    opacity: f32,
    places: &[(usize, Point)],
) {
    let (regression, [low, high]) = (data.classes().is_empty(), output_range(data));
    let positions = if is_shaded(data) { data.positions() } else { &[] };
    let kinds = data.classes().len().max(1) * SHADES;
    let mut batches = vec![vec![]; 2 * kinds];
    for &(point, place) in places {
        let (class, share) = match positions.get(point) {
            _ if regression => (0, (data.labels[point] - low) / (high - low)),
            Some(&position) if !position.is_nan() => (data.labels[point] as usize, position),
            _ => (data.labels[point] as usize, 0.5),
        };
        let shade = ((share * (SHADES - 1) as f32 + 0.5) as usize).min(SHADES - 1);
        batches[class * SHADES + shade + if point < data.train { 0 } else { kinds }].push(place);
    }
    for (index, batch) in batches.into_iter().enumerate().filter(|(_, batch)| !batch.is_empty()) {
        let (class, share, is_test) =
            (index % kinds / SHADES, (index % SHADES) as f32 / (SHADES - 1) as f32, index >= kinds);
        let fill = if regression { theme.values() } else { theme.along(class) }.at(share);
        let (rim, width) = match () {
            _ if radius < 1.5 => (Colour::CLEAR, 0.0),
            _ if is_test => (theme.ink, 0.26 * radius),
            // A value in the middle is nearly as pale as the paper.
            _ if regression => (theme.muted.mix(fill, 0.6), 0.2 * radius),
            _ => (theme.class(class).mix(fill, 0.5), 0.2 * radius),
        };
        let rim = if width > 0.0 { rim.faded(opacity) } else { rim };
        scene.markers(batch, shape(class), 0.9 * radius, Pen::line(rim, width).filled(fill.faded(opacity)));
    }
}
