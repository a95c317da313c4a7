//! Each layer's histograms of activations and of gradients, where a signal can be seen to vanish or to explode.

use super::scatter::CIRCLE;
use crate::colour::Theme;
use crate::draw_input::DrawInput;
use crate::geometry::{Point, Rect, Size, extent};
use crate::plot::{self, BELOW, LEFT, NORMAL, Plot, SMALL};
use crate::scale::Spacing;
use crate::scene::{Entry, Font, Pen, Scene};
use crate::words;
use unspiral_core::analysis::signals::{self, Sizes};

pub async fn draw(shown: &DrawInput, size: Size) -> Scene {
    let (theme, mut scene) = (shown.theme(), Scene::new(size));
    if shown.network().depth() == 0 {
        return plot::placeholder(size, theme, "Add a hidden layer to see its activations and gradients.");
    }
    let layers = signals::measure(shown.network(), &shown.snapshot.data).await;
    let is_stacked = size[1] > 0.75 * size[0];
    let half = if is_stacked { [size[0], size[1] / 2.0] } else { [size[0] / 2.0, size[1]] };
    for (index, name) in ["Activations", "Gradients"].into_iter().enumerate() {
        let offset = if is_stacked { [0.0, index as f32 * half[1]] } else { [index as f32 * half[0], 0.0] };
        let sizes: Vec<&Sizes> = layers.iter().map(|layer| &layer[index]).collect();
        let title = format!("{name} at epoch {}", words::count(shown.snapshot.epoch()));
        scene.insert(offset, draw_chart(theme, half, &title, &sizes));
        let typical: Vec<String> = sizes.iter().map(|sizes| words::number(sizes.typical(), 2)).collect();
        scene.description += &format!("{name} have a typical size of {}. ", words::listed(&typical));
    }
    scene
}

fn draw_chart(theme: &Theme, size: Size, title: &str, layers: &[&Sizes]) -> Scene {
    let (mut scene, area) = (Scene::new(size), Rect::of(size).inset([LEFT, 22.0, 8.0, BELOW]));
    // Whole decades, and always some around 1, so that the axis holds still while the gain is moved a little.
    let [least, most] = extent(layers.iter().map(|sizes| sizes.typical().log10()));
    let [low, high] =
        [(least - 2.0).floor().min(-5.0), (most + 1.0).ceil().max(3.0)].map(|power| 10f64.powf(power));
    let plot = Plot::new(area, [0.0, low, layers.len() as f64, high]).spaced(Spacing::Linear, Spacing::Log);
    plot.y_rules(&mut scene, theme, "size", words::round);
    plot.x_title(&mut scene, theme, "layer");
    let font = Font::new(NORMAL, theme.ink).centred().bold();
    scene.text([size[0] / 2.0, 10.0], font.fit(title, size[0]), font);

    let (bars, line) = (Pen::solid(theme.paper.mix(theme.accent, 0.4)), Pen::line(theme.ink, 1.5));
    let (pitch, font, mark) =
        (area.width / layers.len() as f32, Font::new(SMALL, theme.muted).centred(), scene.mark());
    let fullest = layers.iter().flat_map(|sizes| sizes.bins()).fold(0.0, |most, (_, share)| share.max(most));
    let mut typical: Vec<Point> = vec![];
    for (layer, sizes) in layers.iter().enumerate() {
        let x = plot.x.place(layer as f64 + 0.5);
        for (ends, share) in sizes.bins() {
            let ([bottom, top], width) =
                (ends.map(|end| plot.y.place(end)), (0.9 * pitch).min(90.0) * (share / fullest) as f32);
            scene.rect(Rect { x: x - width / 2.0, y: top, width, height: bottom - top }, bars);
        }
        typical.push([x, plot.y.place(sizes.typical().max(low))]);
    }
    scene.line(typical.clone(), line);
    scene.markers(typical, CIRCLE, 3.0, Pen::solid(theme.ink));
    scene.clip_since(mark, area.grown(3.0));
    for (layer, sizes) in layers.iter().enumerate() {
        // A zero has no place on a logarithmic axis.
        let with_zeros = format!("{} ({} zero)", layer + 1, words::percent(sizes.zero_share(), 0));
        let is_told = sizes.zero_share() > 0.0 && font.width("8 (100% zero)") < pitch;
        let at = [plot.x.place(layer as f64 + 0.5), area.bottom() + 12.0];
        scene.text(at, if is_told { with_zeros } else { (layer + 1).to_string() }, font);
    }
    scene.key = vec![
        Entry::Line(Pen::line(bars.fill, 8.0), "share of each size, without zeros".into()),
        Entry::Line(line, "root mean square".into()),
    ];
    scene
}
