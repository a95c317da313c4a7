//! The size of each layer's gradient, where a vanishing one can be seen.

use crate::draw_input::DrawInput;
use crate::geometry::{Rect, Size, extent};
use crate::plot::{BELOW, LEFT, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Font, Pen, Scene};
use crate::words;

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (network, theme, norms) = (shown.network(), shown.theme(), shown.snapshot.gradient_norms().await);

    // Whole decades, and at least four, so that the axis holds still while the bars move.
    let [least, most] = extent(norms.iter().map(|norm| norm.log10()));
    let (low, high) = ((least - 0.3).floor().min(-4.0), most.ceil().max(0.0));
    let (mut scene, area) = (Scene::new(size), Rect::of(size).inset([LEFT, 24.0, 6.0, BELOW]));
    let plot = Plot::new(area, [0.0, 10f64.powf(low), norms.len() as f64, 10f64.powf(high)])
        .spaced(Spacing::Linear, Spacing::Log);
    plot.y_rules(&mut scene, theme, "gradient norm", words::round);
    plot.x_title(&mut scene, theme, "layer");
    let (font, step) = (Font::new(SMALL, theme.muted).centred(), area.width / norms.len() as f32);
    scene.text([size[0] / 2.0, 8.0], "over all training points", font);
    for (layer, &norm) in norms.iter().enumerate() {
        let [x, y] = plot.place([layer as f64 + 0.5, norm.max(plot.y.domain[0])]);
        let width = (step * 0.6).min(28.0);
        scene.rect(Rect::new(x - width / 2.0, y, width, area.bottom() - y), Pen::solid(theme.accent));
        scene.text(
            [x, area.bottom() + 12.0],
            if layer < network.depth() { (layer + 1).to_string() } else { "out".into() },
            font,
        );
    }
    let listed: Vec<String> = norms.iter().map(|&norm| words::number(norm, 2)).collect();
    scene.description = format!("Gradient norms from the first layer to the output: {}.", listed.join(", "));
    scene
}
