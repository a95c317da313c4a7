//! One palette for all the frames of a GIF, as palettes that change make it flicker.

use crate::colour::{Colour, Theme};
use crate::panels::Panel;
use crate::view::View;
use unspiral_core::data::Data;
use unspiral_core::kernel::f32x4;

/// The last index is kept for "as in the frame before".
pub const COLOURS: usize = 255;

#[derive(Clone)]
pub struct Palette(pub Vec<[u8; 3]>);

impl Palette {
    /// The theme's colours, and the blends between them that heat maps and smooth edges make.
    pub fn new(theme: &Theme, view: &View, data: &Data, panels: &[Panel]) -> Self {
        let classes = data.classes().len().max(2);
        // Each blend has a claim on the palette in proportion to its weight.
        let mut blends: Vec<(Colour, Colour, f32)> =
            vec![(theme.paper, theme.ink, 22.0), (theme.paper, theme.accent, 6.0)];
        let share = 2.0 / classes as f32;
        for class in 0..classes {
            let (tint, colour) = (
                if data.classes().is_empty() {
                    theme.output(data.label_head()).at(class as f32)
                } else {
                    theme.tint(class)
                },
                theme.class(class),
            );
            let pale = theme.paper.mix(tint, 0.5);
            blends.extend([
                (theme.paper, tint, if data.classes().is_empty() { 44.0 } else { 20.0 } * share),
                (tint, colour, 20.0 * share),
                (tint, theme.ink, 12.0 * share),
            ]);
            if classes <= 4 {
                blends.extend([
                    (pale, theme.ink, 8.0 * share),
                    (colour, theme.tint((class + 1) % classes), 6.0 * share),
                    (colour, theme.ink, 4.0 * share),
                    (colour, theme.along(class).at(0.0), 6.0 * share),
                    (colour, theme.along(class).at(1.0), 6.0 * share),
                    (theme.along(class).at(1.0), tint, 6.0 * share),
                ]);
            }
        }
        if [Panel::Confusion, Panel::Landscape, Panel::Signals].iter().any(|panel| panels.contains(panel))
            || data.table.is_curve()
        {
            blends[1].2 = 30.0;
        }
        if data.has_pictures() || panels.contains(&Panel::Network) || panels.contains(&Panel::Computation) {
            let [negative, zero, positive] = theme.signed.0;
            blends.extend([(zero, negative, 20.0), (zero, positive, 20.0)]);
        }
        if view.regions || panels.contains(&Panel::Regions) || panels.contains(&Panel::Landscape) {
            blends.extend(
                (0..8).map(|layer| (theme.paper, theme.fold(layer), if layer < 3 { 6.0 } else { 2.0 })),
            );
        }
        let spare = (COLOURS - 2 - blends.len()) as f32 / blends.iter().map(|blend| blend.2).sum::<f32>();
        let shades = blends.into_iter().flat_map(|(from, to, weight)| {
            let steps = 1 + (weight * spare) as usize;
            (1..=steps).rev().map(move |step| from.mix(to, step as f32 / steps as f32))
        });
        let rgb = |colour: Colour| std::array::from_fn(|channel| colour.bytes()[channel]);
        Self([theme.paper, theme.muted].into_iter().chain(shades).map(rgb).collect())
    }

    /// Gives a function that finds a colour's nearest entry, by looking at four at a time.
    pub fn finder(&self) -> impl Fn([u8; 3]) -> u8 + use<> {
        let entry = |index: usize| self.0[index.min(self.0.len() - 1)];
        let four = |first: usize| {
            let lanes = |value: &dyn Fn(usize) -> f32| {
                f32x4::from_array(std::array::from_fn(|lane| value(first + lane)))
            };
            let channel = |channel: usize| lanes(&|index| entry(index)[channel].into());
            [channel(0), channel(1), channel(2), lanes(&|index| index as f32 / 256.0)]
        };
        let fours: Vec<[f32x4; 4]> = (0..self.0.len()).step_by(4).map(four).collect();
        move |colour| {
            let [red, green, blue] = colour.map(|channel| f32x4::splat(channel.into()));
            // The distance is a whole number, and the index rides along as its fraction.
            let least = fours.iter().fold(f32x4::splat(65_535.0), |least, &[r, g, b, index]| {
                least.fast_min(
                    (r - red) * (r - red) + (g - green) * (g - green) + (b - blue) * (b - blue) + index,
                )
            });
            let [a, b, c, d] = least.to_array();
            (a.min(b).min(c.min(d)).fract() * 256.0) as u8
        }
    }
}
