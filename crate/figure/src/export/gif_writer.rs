//! Encodes a looping GIF one frame at a time. A pixel that stays as it was is left transparent.

use super::palette::{COLOURS, Palette};
use unspiral_core::{Error, Result, ensure};

const UNCHANGED: u8 = COLOURS as u8;

pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: [usize; 2],
    find_entry: Box<dyn Fn([u8; 3]) -> u8>,
    /// Colours met lately, each in the slot of its hash, with the nearest palette entry as the top byte.
    cache: Box<[u32; 1 << 16]>,
    /// Each pixel's palette entry after the frames so far.
    shown: Vec<u8>,
    /// Seconds given so far, and hundredths written. Rounding the total keeps the rate true.
    clock: (f64, u32),
}

impl GifWriter {
    pub fn new([width, height]: [usize; 2], palette: &Palette) -> Result<Self> {
        let mut colours = palette.0.clone();
        colours.resize(COLOURS + 1, [0; 3]);
        let mut encoder = gif::Encoder::new(vec![], width as u16, height as u16, colours.as_flattened())
            .map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        let find_entry = Box::new(palette.finder());
        let black = u32::from(find_entry([0; 3])) << 24;
        Ok(Self {
            encoder,
            size: [width, height],
            find_entry,
            cache: vec![black; 1 << 16].try_into().expect("it has that length"),
            shown: vec![UNCHANGED; width * height],
            clock: (0.0, 0),
        })
    }

    /// Adds an opaque RGBA frame that stays for `seconds`.
    pub fn add(&mut self, rgba: &[u8], seconds: f64) -> Result<()> {
        let [width, height] = self.size;
        ensure!(rgba.len() == 4 * width * height, "A frame must be {width} by {height} pixels.");
        self.clock.0 += seconds;
        let delay = ((self.clock.0 * 100.0).round() as u32).saturating_sub(self.clock.1).max(2);
        self.clock.1 += delay;
        let frame = gif::Frame {
            delay: delay as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: width as u16,
            height: height as u16,
            buffer: self.changes(rgba).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failure)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failure)
    }

    /// Each pixel's nearest palette entry, or [`UNCHANGED`] where that is shown already.
    fn changes(&mut self, rgba: &[u8]) -> Vec<u8> {
        let Self { cache, find_entry, shown, .. } = self;
        let mut previous = UNCHANGED;
        let change = |(&pixel, shown): (&[u8; 4], &mut u8)| {
            let colour = u32::from_le_bytes(pixel) & 0xff_ffff;
            // Fibonacci hashing.
            let cached = &mut cache[(colour.wrapping_mul(0x9e37_79b1) >> 16) as usize];
            if *cached & 0xff_ffff != colour {
                *cached = colour | u32::from(find_entry([pixel[0], pixel[1], pixel[2]])) << 24;
            }
            let entry = (*cached >> 24) as u8;
            // A run of one colour packs better if it is not broken up by transparent pixels.
            let stays = std::mem::replace(shown, entry) == entry && previous != entry;
            previous = if stays { UNCHANGED } else { entry };
            previous
        };
        rgba.as_chunks().0.iter().zip(shown).map(change).collect()
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error(format!("The GIF could not be written: {error}"))
}
