//! A Scene as SVG. Lines, markers and text are vectors; heat maps are pictures inside it.

use crate::colour::Colour;
use crate::geometry::Rect;
use crate::scene::{Align, Item, Pen, Scene};
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn svg(scene: &Scene, [width, height]: [usize; 2]) -> String {
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" font-family=\"system-ui, sans-serif\" stroke-linejoin=\"round\" role=\"img\">\n<desc>{}</desc>\n",
        scene.size[0],
        scene.size[1],
        escaped(scene.description.trim())
    );
    scene.items.iter().for_each(|item| add(&mut text, item));
    text + "</svg>\n"
}

fn add(text: &mut String, item: &Item) {
    // No two items start at the same place in the text.
    let id = text.len();
    let element = match item {
        Item::Path { points, .. } | Item::Markers { points, .. } if points.is_empty() => return,
        Item::Image { rect, columns, pixels, smooth } => format!(
            "<image {} preserveAspectRatio=\"none\"{} xlink:href=\"data:image/png;base64,{}\"/>",
            area(*rect),
            if *smooth {
                ""
            } else {
                " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\""
            },
            BASE64_STANDARD.encode(png(*columns, pixels).expect("a picture in memory can be encoded"))
        ),
        Item::Path { points, pen, closed } => {
            let line = |line: &[[f32; 2]]| {
                format!(
                    "M{}",
                    line.iter().map(|[x, y]| format!("{x:.2} {y:.2}")).collect::<Vec<_>>().join(" ")
                )
            };
            let lines: String =
                points.split(|point| point[0].is_nan()).filter(|line| !line.is_empty()).map(line).collect();
            format!("<path d=\"{lines}{}\" {}/>", if *closed { "Z" } else { "" }, paint(pen, 1.0))
        }
        Item::Markers { points, shape, radius, pen } => {
            let uses: String = points
                .iter()
                .map(|[x, y]| format!("<use xlink:href=\"#m{id}\" x=\"{x:.2}\" y=\"{y:.2}\"/>"))
                .collect();
            format!(
                "<defs><path id=\"m{id}\" d=\"{shape}\" transform=\"scale({radius})\" {}/></defs><g>{uses}</g>",
                paint(pen, *radius)
            )
        }
        Item::Text { at: [x, y], text, font } => format!(
            // Editors differ over baselines, so the text is centred by its size.
            "<text transform=\"translate({x:.2} {y:.2}){}\" y=\"{:.2}\" font-size=\"{}\"{} text-anchor=\"{}\" {}>{}</text>",
            if font.upright { " rotate(-90)" } else { "" },
            0.32 * font.size,
            font.size,
            if font.bold { " font-weight=\"600\"" } else { "" },
            match font.align {
                Align::Left => "start",
                Align::Center => "middle",
                Align::Right => "end",
            },
            colour("fill", font.colour),
            escaped(text)
        ),
        Item::Group { offset: [x, y], clip, items } => {
            *text += &format!(
                "<clipPath id=\"c{id}\"><rect {}/></clipPath><g transform=\"translate({x} {y})\" clip-path=\"url(#c{id})\">\n",
                area(*clip)
            );
            items.iter().for_each(|item| add(text, item));
            "</g>".into()
        }
    };
    *text += &(element + "\n");
}

fn area(Rect { x, y, width, height }: Rect) -> String {
    format!("x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\"")
}

/// `scale` is that of the shape, which must not widen its stroke.
fn paint(pen: &Pen, scale: f32) -> String {
    let dashes =
        if pen.dash > 0.0 { format!(" stroke-dasharray=\"{}\"", pen.dash / scale) } else { String::new() };
    format!(
        "{} {} stroke-width=\"{:.3}\"{dashes}",
        colour("fill", pen.fill),
        colour("stroke", pen.stroke),
        pen.width / scale
    )
}

fn colour(property: &str, colour: Colour) -> String {
    match colour.bytes()[3] {
        0 => format!("{property}=\"none\""),
        255 => format!("{property}=\"#{:06x}\"", colour.0 >> 8),
        alpha => format!(
            "{property}=\"#{:06x}\" {property}-opacity=\"{:.2}\"",
            colour.0 >> 8,
            f32::from(alpha) / 255.0
        ),
    }
}

/// Without the characters that XML forbids.
fn escaped(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn png(columns: usize, pixels: &[[u8; 4]]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, columns as u32, (pixels.len() / columns) as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
