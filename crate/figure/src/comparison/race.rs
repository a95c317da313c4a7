//! The race: each network's boundary, and all their loss curves on one chart.

use super::{conditions, value_name};
use crate::draw_input::{DrawInput, Quality, Style};
use crate::focus::Target;
use crate::geometry::{Rect, Size, extent};
use crate::legend;
use crate::panels::curves::{LEAST_LOSS, draw_scrubber, over_epochs, thinned};
use crate::panels::hidden;
use crate::panels::scatter::{Scatter, shape};
use crate::panels::{input, layers::tiles};
use crate::plot::{BELOW, LEFT, NORMAL, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::view::View;
use crate::words;
use unspiral_core::comparison::Plan;
use unspiral_core::run::timeline::Timeline;
use unspiral_core::settings::Settings;

const CAPTIONS: f32 = 56.0;

/// What the race's picture is a function of.
pub struct Standings {
    entrants: Vec<DrawInput>,
    plan: Plan,
    settings: Settings,
    epoch: u32,
}

impl Standings {
    pub fn new(
        plan: &Plan,
        timelines: &[Timeline],
        end: u32,
        view: &View,
        quality: Quality,
        style: Style,
    ) -> Self {
        let view = View {
            theme: view.theme,
            regions: view.regions,
            axes: view.axes,
            held: view.held.clone(),
            ..View::default()
        };
        let entrant =
            |timeline| DrawInput { style, ..DrawInput::replayed(timeline, end.max(1), &view, quality) };
        let epoch = timelines.iter().map(Timeline::epoch).max().unwrap_or(0);
        Self {
            entrants: timelines.iter().map(entrant).collect(),
            plan: plan.clone(),
            // The deepest has every layer's activation.
            settings: timelines
                .iter()
                .map(|timeline| &timeline.run().settings)
                .max_by_key(|settings| settings.layers.len())
                .cloned()
                .unwrap_or_default(),
            epoch,
        }
    }

    pub async fn draw(&self, size: Size) -> Scene {
        let (mut scene, first) = (Scene::new(size), &self.entrants[0]);
        let heading = format!("Epoch {}", words::count(self.epoch));
        scene.text([size[0] / 2.0, 12.0], &heading, Font::new(15.0, first.theme().ink).centred().bold());
        let mut details = conditions(self.plan.key, &self.settings, &first.snapshot.data);
        if self.plan.key != "seed" {
            details += &format!(", seed {}", self.settings.seed);
        }
        if first.data().has_pictures() {
            details += if first.data().is_rebuilt() {
                ". Each plot shows the code"
            } else {
                ". Each plot shows the last hidden layer"
            };
        } else if first.data().table.columns.len() > 2 && !first.data().is_rebuilt() {
            let [across, up] = first
                .plane()
                .axes
                .map(|axis| &first.data().table.columns[first.data().features[axis].column].name);
            details += &format!(". Slices along {across} and {up}");
        }
        let top = 26.0
            + scene.paragraph(
                [size[0] / 2.0, 31.0],
                &details,
                Font::new(NORMAL, first.theme().muted).centred(),
                size[0] - 16.0,
            );
        // The curves go under the plots, or where the picture is very low, beside them.
        let (room, is_low) = (Rect::of(size).inset([0.0, top, 0.0, 0.0]), size[0] > 2.4 * size[1]);
        let area = if is_low {
            Rect { width: 0.6 * room.width, ..room }
        } else {
            Rect { height: 0.68 * room.height, ..room }
        };
        let squares = tiles(area, self.entrants.len(), CAPTIONS);
        let mut results = vec![heading];
        for (index, &square) in squares.iter().enumerate() {
            results.push(self.draw_entrant(&mut scene, index, Rect { y: square.y + 20.0, ..square }).await);
        }
        let below = squares[squares.len() - 1].bottom() + CAPTIONS + 2.0;
        let rest = if is_low {
            room.inset([area.width, 0.0, 0.0, 0.0])
        } else {
            Rect::of(size).inset([0.0, below, 0.0, 0.0])
        };
        self.draw_losses(&mut scene, rest).await;
        scene.description = format!("The race. {}.", results.join(". "));
        scene
    }

    fn name(&self, index: usize) -> String {
        value_name(&self.plan, index, &self.entrants[index].network().sizes())
    }

    /// Gives its captions as one line.
    async fn draw_entrant(&self, scene: &mut Scene, index: usize, rect: Rect) -> String {
        // Nothing in a small plot can be dragged.
        let shown = &DrawInput { style: Style::Uncaptioned, ..self.entrants[index].clone() };
        let (network, theme, data) = (shown.network(), shown.theme(), shown.data());
        let plane = shown.plane();
        scene.on_pick(move |at| rect.contains(at).then_some(Target::Run { run: index }));
        let has_pictures = data.has_pictures();
        if has_pictures {
            hidden::draw_small(scene, shown, rect).await;
        } else {
            let (plot, mark) = (Plot::new(rect, plane.bounds), scene.mark());
            input::draw_output(scene, shown, &plot).await;
            Scatter::new(shown)
                .await
                .draw_plain(scene, rect.width, |point| Some(plot.place(plane.place(data, point))));
            input::draw_over_points(scene, shown, plot).await;
            scene.clip_since(mark, rect);
            plot.frame(scene, theme);
        }

        let (split, score) = shown.snapshot.scores().await.headline();
        let regions = shown
            .snapshot
            .regions(&plane, network.depth())
            .await
            .ok()
            .filter(|_| !has_pictures)
            .map(|regions| words::regions(&regions));
        let (name, parameters) = (self.name(index), words::counted(network.parameters.len(), "parameter"));
        let result = match shown.history.diverged_after {
            Some(last) => format!("diverged after epoch {}", words::count(last)),
            None => format!(
                "{split} {} {}",
                words::accuracy_name(network.head),
                words::accuracy(network.head, score.accuracy)
            ),
        };
        let counts = [Some(parameters), regions].into_iter().flatten().collect::<Vec<_>>().join(", ");
        let (x, room) = (rect.centre()[0], rect.width + 12.0);
        let fonts = [
            Font::new(NORMAL + 1.0, theme.fold(index)).bold(),
            Font::new(NORMAL, theme.ink),
            Font::new(SMALL, theme.muted),
        ];
        let counts_line = if fonts[2].width(&counts) > room {
            counts.replace("parameters", "par.")
        } else {
            counts.clone()
        };
        for ((text, y), font) in
            [(&name, rect.y - 10.0), (&result, rect.bottom() + 12.0), (&counts_line, rect.bottom() + 27.0)]
                .into_iter()
                .zip(fonts)
        {
            scene.text([x, y], font.fit(text, room), font.centred());
        }
        format!("{name}: {result}, {counts}")
    }

    async fn draw_losses(&self, scene: &mut Scene, area: Rect) {
        let mut curves = vec![];
        for shown in &self.entrants {
            let now = (shown.snapshot.epoch(), shown.snapshot.scores().await);
            let points = shown.history.curve.iter().map(|point| (point.epoch, point.scores)).chain([now]);
            curves.push(
                points
                    .map(|(epoch, scores)| [f64::from(epoch), scores.train.loss.max(LEAST_LOSS)])
                    .collect::<Vec<_>>(),
            );
        }
        // The cursor is the race's, so it follows a network that has not diverged.
        let leader =
            self.entrants.iter().max_by_key(|shown| shown.snapshot.epoch()).unwrap_or(&self.entrants[0]);
        let ([least, most], theme) = (extent(curves.iter().flatten().map(|point| point[1])), leader.theme());
        let mut chart = Scene::new([area.width, area.height]);
        let plot = over_epochs(
            leader,
            Rect::of(chart.size).inset([LEFT + 6.0, 22.0, 24.0, BELOW]),
            [least / 1.5, most * 1.5],
            Spacing::Log,
        );
        plot.y_rules(&mut chart, theme, "train loss", words::round);
        plot.x_axis(&mut chart, theme, "epoch");
        draw_scrubber(&mut chart, leader, plot);
        let mut key = vec![];
        for (index, curve) in curves.iter().enumerate() {
            let colour = theme.fold(index);
            chart.line(thinned(curve.iter().map(|&point| plot.place(point))), Pen::line(colour, 1.5));
            chart.markers([plot.place(curve[curve.len() - 1])], shape(index), 4.0, Pen::solid(colour));
            key.push(Entry::Marker(shape(index), Pen::solid(colour), self.name(index)));
        }
        legend::fill(&mut chart, theme, Rect::new(plot.rect.x, 0.0, plot.rect.width + 20.0, 16.0), &key);
        scene.insert([area.x, area.y], chart);
    }
}
