//! A close look at one picture, unit or code: what the network makes of it, and which pictures are like it.

use super::{pictures, rebuilt};
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::Rect;
use crate::plot::NORMAL;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::view::site_of;
use crate::words;
use ndarray::{Array2, ArrayView1, ArrayView2};
use unspiral_core::analysis::examples::nearest;
use unspiral_core::analysis::trace::Trace;
use unspiral_core::nn::head::Head;
use unspiral_core::training::evaluate::{self, Site};

const HEADING: f32 = 20.0;
const GAP: f32 = 14.0;
const NEIGHBOURS: usize = 8;

/// A picture that the user has pointed at, chosen or drawn.
pub struct Specimen {
    /// None for a drawing.
    pub point: Option<usize>,
    /// One column.
    pub input: Array2<f32>,
}

impl Specimen {
    pub fn new(shown: &DrawInput) -> Option<Self> {
        let drawn = shown.focus.drawing.as_ref().and_then(|strokes| shown.data().drawing(strokes));
        match drawn.filter(|_| !matches!(shown.focus.hover, Some(Target::Point { .. }))) {
            Some(input) => Some(Self { point: None, input }),
            None => shown.focus.marked_point().map(|point| Self::of_point(shown, point)),
        }
    }

    fn of_point(shown: &DrawInput, point: usize) -> Self {
        Self { point: Some(point), input: shown.data().inputs_of(point..point + 1).to_owned() }
    }

    /// Its values at a site, and the points whose values are nearest there.
    pub async fn among_neighbours(&self, shown: &DrawInput, site: Site) -> (Array2<f32>, Vec<usize>) {
        let own = evaluate::values(shown.network(), self.input.view(), site).await;
        let neighbours = nearest(
            shown.snapshot.values(site).await.view(),
            &own.column(0).to_vec(),
            self.point,
            NEIGHBOURS,
        );
        (own, neighbours)
    }
}

/// It is four squares wide.
pub fn height_for(area: Rect) -> f32 {
    HEADING + ((area.width - 2.0 * GAP) / 4.0).min(area.height / 4.0).floor()
}

/// Gives its sentence for the caption.
pub async fn draw(scene: &mut Scene, shown: &DrawInput, area: Rect) -> String {
    let side = area.height - HEADING;
    let gap = ((area.width - 4.0 * side) / 3.0).clamp(GAP, 50.0);
    let (x, y) = (area.centre()[0] - 2.0 * side - gap, area.y + HEADING);
    let tiles = [(0.0, 1.0), (1.0, 1.0), (2.0, 2.0)]
        .map(|(at, wide)| Rect::new(x + at * (side + gap), y, wide * side, side));
    let (mut stage, specimen) = (Stage { scene, shown, gap }, Specimen::new(shown));
    let chosen = shown.focus.part.filter(|_| specimen.is_none());
    let row = Rect { width: tiles[2].right() - tiles[1].x, ..tiles[1] };
    match stage.draw_part([tiles[0], row], shown.focus.hover.filter(is_part).or(chosen)).await {
        Some(sentence) => sentence,
        None if specimen.is_none() && shown.focus.drawing.is_some() => {
            "What you draw is shown above the pad, as the network gets it.".into()
        }
        None => {
            let first = || Specimen::of_point(shown, shown.data().train % shown.data().count());
            stage.draw_specimen(tiles, specimen.unwrap_or_else(first)).await
        }
    }
}

/// In a small panel, a unit or a code that is pointed at takes all the room. Gives its sentence, if there is one.
pub async fn draw_alone(scene: &mut Scene, shown: &DrawInput, area: Rect) -> Option<String> {
    let row = area.inset([0.0, area.height - (area.width / 3.0).min(area.height / 3.0), 0.0, 0.0]);
    let own = area.inset([0.0, HEADING, 0.0, row.height + HEADING]);
    Stage { scene, shown, gap: 0.0 }.draw_part([own, row], shown.focus.hover.filter(is_part)).await
}

fn is_part(target: &Target) -> bool {
    matches!(target, Target::Code { .. } | Target::Unit { level: 1.., .. } | Target::Weight { .. })
}

struct Stage<'a> {
    scene: &'a mut Scene,
    shown: &'a DrawInput,
    /// Between the tiles.
    gap: f32,
}

impl Stage<'_> {
    async fn draw_part(&mut self, tiles: [Rect; 2], part: Option<Target>) -> Option<String> {
        match part? {
            Target::Code { level, place } => Some(self.draw_code(tiles, level, place).await),
            Target::Unit { level, unit } | Target::Weight { level, unit, .. } => {
                Some(self.draw_unit(tiles, level, unit).await)
            }
            _ => None,
        }
    }

    async fn draw_specimen(&mut self, [own, answer, others]: [Rect; 3], specimen: Specimen) -> String {
        let (shown, network, data) = (self.shown, self.shown.network(), self.shown.data());
        match specimen.point {
            Some(point) => pictures::draw_point(self.scene, shown, own, point),
            None => pictures::draw(self.scene, shown, own, specimen.input.column(0), shown.theme().ink),
        }
        self.frame(
            own,
            &specimen
                .point
                .map_or("Your drawing".into(), |point| format!("Label: {}", words::label(data, point))),
        );
        let site = site_of(shown.view.position_in(network).round() as usize);
        let heading = format!("Nearest in {}", words::place(network, site.level));
        self.draw_row(others, &specimen.among_neighbours(shown, site).await.1, &heading);

        // The forward pass does not depend on the target.
        let trace = Trace::of(network, specimen.input.view(), data.targets_of(0..1));
        let output = &trace.layers[network.depth()];
        if data.is_rebuilt() {
            pictures::draw(self.scene, shown, answer, ArrayView1::from(&output.values), shown.theme().muted);
            self.frame(answer, "Rebuilt");
            return "The second picture is the network's copy of the first.".into();
        }
        let class = network.head.class(|class| output.sums[class]);
        let said = match network.head {
            Head::Softmax(_) => {
                format!("{} ({})", data.classes()[class], words::percent(output.values[class].into(), 0))
            }
            Head::Binary => format!(
                "{} ({})",
                data.classes()[class],
                words::percent(output.values[0].max(1.0 - output.values[0]).into(), 0)
            ),
            _ => words::measure(data.label_scaling.undo(output.values[0]), data.value_range),
        };
        pictures::draw_signed(self.scene, shown, answer, ArrayView1::from(&trace.contributions(network)));
        self.frame(answer, &format!("Answer: {said}"));
        self.explain_signs();
        format!(
            "The network answers {said}. The second picture shows each pixel's part in that: its value times its gradient."
        )
    }

    async fn draw_unit(&mut self, [own, row]: [Rect; 2], level: usize, unit: usize) -> String {
        let (shown, name) =
            (self.shown, words::located_unit(self.shown.network(), self.shown.data(), level, unit));
        pictures::draw_unit(self.scene, shown, own, level, unit).await;
        self.frame(own, if level == 1 { "Its weights" } else { "Their mean" });
        self.draw_row(row, &pictures::examples(shown, level, unit).await, "What excites it most");
        self.explain_signs();
        format!("These pictures are about {name}.")
    }

    async fn draw_code(&mut self, [own, row]: [Rect; 2], level: usize, place: [f32; 2]) -> String {
        let (shown, codes) = (self.shown, self.shown.snapshot.values(Site::after(level)).await);
        let decoded = rebuilt::decode(shown, level, ArrayView2::from(&[place]).t()).await;
        pictures::draw(self.scene, shown, own, decoded.column(0), shown.theme().ink);
        self.frame(own, "Decoded");
        self.draw_row(row, &nearest(codes.view(), &place, None, pictures::EXAMPLES), "The nearest codes");
        "The first picture is what the network makes of the place that you point at.".into()
    }

    fn explain_signs(&mut self) {
        let ends = ["against", "for"].map(String::from);
        self.scene.key.push(Entry::Bar(vec![self.shown.theme().signed], "pixel:".into(), ends));
    }

    fn draw_row(&mut self, area: Rect, points: &[usize], heading: &str) {
        for (&point, cell) in
            points.iter().zip(pictures::cells(area, [points.len().div_ceil(2).max(1), 2], 6.0))
        {
            pictures::draw_point(self.scene, self.shown, cell, point);
            pictures::frame(self.scene, self.shown, cell, Pen::line(self.shown.theme().rule, 1.0));
        }
        self.write_over(area, heading);
    }

    fn frame(&mut self, tile: Rect, heading: &str) {
        pictures::frame(self.scene, self.shown, tile, Pen::line(self.shown.theme().muted, 1.0));
        self.write_over(tile, heading);
    }

    fn write_over(&mut self, tile: Rect, heading: &str) {
        let font = Font::new(NORMAL, self.shown.theme().ink).centred();
        let room = (tile.width + self.gap)
            .min(2.0 * tile.centre()[0])
            .min(2.0 * (self.scene.size[0] - tile.centre()[0]));
        let font =
            Font { size: (font.size * room / font.width(heading)).clamp(9.0, font.size) - 0.01, ..font };
        self.scene.text([tile.centre()[0], tile.y - HEADING / 2.0], font.fit(heading, room), font);
    }
}
