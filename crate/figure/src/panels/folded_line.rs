//! With one input, each layer is a few curves over that input. One layer folds the line, and the next folds the folds.

use super::hinges::along_line;
use super::layers::tiles;
use crate::draw_input::DrawInput;
use crate::focus::Target;
use crate::geometry::{Rect, Size, extent};
use crate::plot::{NORMAL, Plot, SMALL};
use crate::scene::{Font, GAP, Pen, Scene};
use crate::words;
use unspiral_core::training::evaluate::Site;

const CAPTIONS: f32 = 38.0;
const FOOTNOTE: &str = "Each line is one unit's value, over the input.";

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, mut scene) = (shown.network(), shown.theme(), Scene::new(size));
    let counts = shown
        .snapshot
        .regions(&shown.plane(), network.depth())
        .await
        .map_or(vec![], |all| all.layer_counts());
    let (area, mut results) = (Rect::of(size).inset([0.0, 0.0, 0.0, 20.0]), vec![]);
    for (level, rect) in tiles(area, network.layers.len() + 1, CAPTIONS).into_iter().enumerate() {
        let rect = Rect { y: rect.y + CAPTIONS / 2.0, ..rect };
        let (inputs, values) = along_line(shown, Site::after(level), 200).await;
        let [low, high] = extent(values.iter().map(|&value| value.into()).chain([0.0]));
        let margin = 0.06 * (high - low).max(1e-30);
        let plot = Plot::new(rect, [inputs[0], low - margin, inputs[inputs.len() - 1], high + margin]);
        let curve =
            |unit| inputs.iter().zip(values.row(unit)).map(|(&x, &y)| plot.place([x, y.into()])).chain([GAP]);
        scene.line([[rect.x, plot.y.place(0)], [rect.right(), plot.y.place(0)]], Pen::line(theme.rule, 1.0));
        let pen = Pen::line(theme.accent.faded(if values.nrows() > 1 { 0.6 } else { 1.0 }), 1.3);
        scene.line(Vec::from_iter((0..values.nrows()).flat_map(curve)), pen);
        plot.frame(&mut scene, theme);
        scene.on_pick(move |at| rect.contains(at).then_some(Target::Stop { stop: 2 * level }));

        let (font, name, x) =
            (Font::new(NORMAL, theme.ink).centred(), words::level(network, level), rect.centre()[0]);
        // The output only adds up the last layer, and so bends where that does.
        let pieces =
            level.checked_sub(1).and_then(|layer| counts.get(layer.min(network.depth().saturating_sub(1))));
        let pieces = pieces.map_or(String::new(), |&count| words::counted(count, "piece"));
        scene.text([x, rect.y - 10.0], font.fit(&name, rect.width + 12.0), font);
        scene.text([x, rect.bottom() + 11.0], font.bold().fit(&pieces, rect.width + 12.0), font.bold());
        results.push(format!("{name} {pieces}"));
    }
    let font = Font::new(SMALL, theme.muted).centred();
    scene.text([size[0] / 2.0, size[1] - 8.0], font.fit(FOOTNOTE, size[0]), font);
    scene.description = format!("{FOOTNOTE} {}.", results.join(", "));
    scene
}
