//! Encodes a looping GIF one frame at a time, storing only what has visibly changed.

use super::likeness::Likeness;
use super::lzw::Lzw;
use super::palette::{COLOURS, Palette};
use std::borrow::Cow;
use unspiral_core::{Error, Result, ensure};

const UNCHANGED: u8 = COLOURS as u8;

/// A frame that stays for this many seconds is looked at closely, and gets no stand-ins.
const LINGERS: f64 = 0.5;

pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: [usize; 2],
    find_entry: Box<dyn Fn([u8; 3]) -> u8>,
    /// Colours met lately, each in the slot of its hash, with the nearest palette entry as the top byte.
    nearest: Box<[u32; 1 << 16]>,
    likeness: Likeness,
    lzw: Lzw,
    /// For each pixel: its colour in the last frame, the entry nearest to that, that entry's thinned one,
    /// and the one on show.
    last: Vec<u128>,
    entries: Vec<u8>,
    wanted: Vec<u8>,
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
        let find_entry = Box::new(palette.finder());
        let nearest =
            vec![u32::from(find_entry([0; 3])) << 24; 1 << 16].try_into().expect("it has that length");
        let (last, shown) = (vec![0; width * height / 4], vec![UNCHANGED; width * height]);
        Ok(Self {
            encoder,
            size: [width, height],
            find_entry,
            nearest,
            likeness: Likeness::new(&palette),
            lzw: Lzw::new(),
            last,
            entries: shown.clone(),
            wanted: shown.clone(),
            shown,
            clock: (0.0, 0),
        })
    }

    /// Adds an opaque RGBA frame that stays for `seconds`.
    pub fn add(&mut self, rgba: &[u8], seconds: f64) -> Result<()> {
        let [width, height] = self.size;
        ensure!(rgba.len() == 4 * width * height, "A frame must be {width} by {height} pixels.");
        let (changed, exact) = (self.find_entries(rgba), seconds >= LINGERS);
        // A pixel that an edge excused is looked at again when the row beside it changes.
        let [top, bottom] =
            if exact { [0, height] } else { [changed[0].saturating_sub(1), height.min(changed[1] + 1)] };
        self.clock.0 += seconds;
        let delay = ((self.clock.0 * 100.0).round() as u32).saturating_sub(self.clock.1).max(2);
        self.clock.1 += delay;
        let frame = gif::Frame {
            delay: delay as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: Cow::Owned(self.compress(top * width..bottom * width, exact)),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failure)
    }

    /// Finds the nearest entry for each pixel that has changed. Gives the rows that hold those: at least one.
    fn find_entries(&mut self, rgba: &[u8]) -> [usize; 2] {
        let Self { nearest, find_entry, likeness, last, entries, wanted, size: [width, _], .. } = self;
        let mut find = |pixels: &[u8], first: usize| {
            for ((&pixel, entry), wanted) in
                pixels.as_chunks::<4>().0.iter().zip(&mut entries[first..]).zip(&mut wanted[first..])
            {
                let colour = u32::from_le_bytes(pixel) & 0xff_ffff;
                // Fibonacci hashing.
                let known = &mut nearest[(colour.wrapping_mul(0x9e37_79b1) >> 16) as usize];
                if *known & 0xff_ffff != colour {
                    *known = colour | u32::from(find_entry([pixel[0], pixel[1], pixel[2]])) << 24;
                }
                *entry = (*known >> 24) as u8;
                *wanted = likeness.thinned[usize::from(*entry)];
            }
        };
        // Four pixels are compared at once. Those left over at the end always count as changed.
        let ((fours, rest), mut changed) = (rgba.as_chunks::<16>(), [usize::MAX, 0]);
        for (index, (four, last)) in fours.iter().zip(last).enumerate() {
            if u128::from_ne_bytes(*four) != *last {
                *last = u128::from_ne_bytes(*four);
                changed = [changed[0].min(4 * index), 4 * index + 4];
                find(four, 4 * index);
            }
        }
        find(rest, 4 * fours.len());
        let end = if rest.is_empty() { changed[1] } else { rgba.len() / 4 }.div_ceil(*width).max(1);
        [(changed[0] / *width).min(end - 1), end]
    }

    fn compress(&mut self, pixels: std::ops::Range<usize>, exact: bool) -> Vec<u8> {
        let Self { lzw, likeness, entries, size: [width, _], .. } = self;
        let (wanted, shown) =
            (&if exact { &*entries } else { &self.wanted }[..pixels.end], &mut self.shown[..pixels.end]);
        let (mut hand, mut at) = (lzw.start(wanted[pixels.start]), pixels.start + 1);
        shown[pixels.start] = hand.symbol;
        while at < wanted.len() {
            // Eight pixels that are right already, in the middle of a run of such, need no choices made.
            let eight = |entries: &[u8]| entries[at..].first_chunk().map(|&eight| u64::from_ne_bytes(eight));
            if hand.symbol == UNCHANGED && eight(wanted).is_some_and(|entries| Some(entries) == eight(shown))
            {
                hand = lzw.repeat(hand, 8);
                at += 8;
                continue;
            }
            let (wanted, shown) = (wanted[at], &mut shown[at]);
            let may_stay = *shown == wanted || (!exact && likeness.will_do(*shown, entries, at, *width));
            // Long runs of one symbol, painted or unchanged, are what LZW packs best.
            let (first, second) =
                if may_stay && hand.symbol != wanted { (UNCHANGED, wanted) } else { (wanted, UNCHANGED) };
            hand = match lzw.extend(hand, first) {
                Some(longer) => longer,
                None => may_stay
                    .then(|| lzw.extend(hand, second))
                    .flatten()
                    .unwrap_or_else(|| lzw.restart(hand, first)),
            };
            if hand.symbol != UNCHANGED {
                *shown = hand.symbol;
            }
            at += 1;
        }
        lzw.finish(hand)
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error(format!("The GIF could not be written: {error}"))
}
