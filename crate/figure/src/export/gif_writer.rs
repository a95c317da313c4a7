//! Encodes a looping GIF one frame at a time, storing only what has visibly changed.

use super::palette::{COLOURS, Palette, difference};
use std::borrow::Cow;
use unspiral_core::{Error, Result, ensure};

const UNCHANGED: u8 = COLOURS as u8;

/// A pixel may be off by this squared distance, about two levels a channel, to lengthen a run.
const TOLERANCE: u32 = 14;

pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: [usize; 2],
    palette: Palette,
    /// Colours met lately, each in the slot of its hash, with the nearest palette entry as a fourth byte.
    nearest: Box<[[u8; 4]; 1 << 16]>,
    /// The last frame's true colours, and the palette entries that a viewer is showing for them.
    last: Vec<[u8; 4]>,
    shown: Vec<u8>,
    /// Seconds given so far, and hundredths written. Rounding the total keeps the rate true.
    clock: (f64, u32),
}

impl GifWriter {
    pub fn new([width, height]: [usize; 2], palette: Palette) -> Result<Self> {
        let mut colours = palette.0.clone();
        colours.resize(COLOURS + 1, [0; 3]);
        let mut encoder = gif::Encoder::new(vec![], width as u16, height as u16, colours.as_flattened())
            .map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        let nearest =
            vec![[0, 0, 0, palette.nearest([0; 3])]; 1 << 16].try_into().expect("it has that length");
        let (last, shown) = (vec![[0; 4]; width * height], vec![UNCHANGED; width * height]);
        Ok(Self { encoder, size: [width, height], palette, nearest, last, shown, clock: (0.0, 0) })
    }

    /// Adds an opaque RGBA frame that stays for `seconds`.
    pub fn add(&mut self, rgba: &[u8], seconds: f64) -> Result<()> {
        let [width, height] = self.size;
        ensure!(rgba.len() == 4 * width * height, "A frame must be {width} by {height} pixels.");
        let mut indices = vec![UNCHANGED; width * height];
        let (mut columns, mut rows) = ([width, 0], [height, 0]);
        for (y, (pixels, indices)) in
            rgba.as_chunks::<4>().0.chunks_exact(width).zip(indices.chunks_exact_mut(width)).enumerate()
        {
            if let Some([first, last]) = self.index_row(y, pixels, indices) {
                (columns, rows) = ([columns[0].min(first), columns[1].max(last)], [rows[0].min(y), y]);
            }
        }
        let [[left, right], [top, bottom]] = if rows[0] == height { [[0; 2]; 2] } else { [columns, rows] };
        let changed: Vec<&[u8]> = (top..=bottom).map(|y| &indices[y * width..][left..=right]).collect();
        self.clock.0 += seconds;
        let delay = ((self.clock.0 * 100.0).round() as u32).saturating_sub(self.clock.1).max(2);
        self.clock.1 += delay;
        let frame = gif::Frame {
            delay: delay as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            buffer: Cow::Owned(changed.concat()),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failure)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failure)
    }

    /// Chooses a row's indices, and gives the first and last column that were painted.
    fn index_row(&mut self, y: usize, pixels: &[[u8; 4]], indices: &mut [u8]) -> Option<[usize; 2]> {
        let span = y * pixels.len()..(y + 1) * pixels.len();
        let (last, shown) = (&mut self.last[span.clone()], &mut self.shown[span]);
        let (mut painted, mut running) = (None, UNCHANGED);
        for (x, ((&pixel, last), (shown, index))) in
            pixels.iter().zip(last).zip(shown.iter_mut().zip(indices)).enumerate()
        {
            if pixel == *last && running != *shown {
                running = UNCHANGED;
                continue;
            }
            *last = pixel;
            let colour = [pixel[0], pixel[1], pixel[2]];
            let known = &mut self.nearest[slot(pixel)];
            if known[..3] != colour {
                *known = [colour[0], colour[1], colour[2], self.palette.nearest(colour)];
            }
            let best = known[3];
            let palette = &self.palette.0;
            // Nothing but the paper itself may stand in for the paper, or it would look dirty.
            let will_do = |entry: u8| {
                entry == best
                    || (best != 0
                        && palette
                            .get(usize::from(entry))
                            .is_some_and(|&other| difference(other, colour) <= TOLERANCE))
            };
            // Long runs of one index, painted or unchanged, are what LZW packs well.
            if !will_do(running) {
                running = if will_do(*shown) { UNCHANGED } else { best };
            }
            if running != UNCHANGED {
                (*index, *shown) = (running, running);
                painted.get_or_insert([x; 2])[1] = x;
            }
        }
        painted
    }
}

/// Fibonacci hashing.
fn slot(pixel: [u8; 4]) -> usize {
    (u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> 16) as usize
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error(format!("The GIF could not be written: {error}"))
}
