//! Which palette entries may stand in for which in a frame that passes quickly.

use super::palette::Palette;

// Squared distances between colours.
/// Shades are thinned out to steps of more than this. Fewer shades make longer runs.
const STEP: u16 = 39;
/// A pixel may stay as it is while it is this near to its colour: three levels a channel.
const NEAR: u16 = 27;
/// Or this near, where a neighbour differs from it still more. That is as if an edge had moved by under a pixel.
const NEAR_AT_AN_EDGE: u16 = 256;

const PAPER: u8 = 0;

pub struct Likeness {
    distances: Box<[[u16; 256]; 256]>,
    /// For each entry, the nearest of those that are left after thinning.
    pub thinned: [u8; 256],
}

impl Likeness {
    pub fn new(Palette(colours): &Palette) -> Self {
        let mut distances: Box<[[u16; 256]; 256]> =
            vec![[u16::MAX; 256]; 256].try_into().expect("it has that length");
        let mut kept = vec![];
        for (entry, (row, colour)) in distances.iter_mut().zip(colours).enumerate() {
            for (cell, other) in row.iter_mut().zip(colours) {
                *cell = (0..3).fold(0, |sum, channel| {
                    u16::from(colour[channel].abs_diff(other[channel])).pow(2).saturating_add(sum)
                });
            }
            if kept.iter().all(|&other: &usize| row[other] > STEP) {
                kept.push(entry);
            }
        }
        let nearest = |entry: usize| {
            kept.iter().min_by_key(|&&other| distances[entry][other]).map_or(0, |&other| other as u8)
        };
        Self { thinned: std::array::from_fn(nearest), distances }
    }

    /// Whether `shown` will do for the pixel `at` of a frame of `entries`.
    #[inline(always)]
    pub fn will_do(&self, shown: u8, entries: &[u8], at: usize, width: usize) -> bool {
        let distance = |other: u8| self.distances[usize::from(entries[at])][usize::from(other)];
        let error = distance(shown);
        let hides_it =
            |neighbour: usize| entries.get(neighbour).is_some_and(|&entry| distance(entry) >= error);
        // Nothing stands in for the paper, or it would look dirty.
        entries[at] != PAPER
            && error <= NEAR_AT_AN_EDGE
            && (error <= NEAR
                || hides_it(at - 1)
                || hides_it(at + 1)
                || hides_it(at.wrapping_sub(width))
                || hides_it(at + width))
    }
}
