//! Encodes a looping GIF one frame at a time, storing only what has visibly changed.

use super::lzw::Lzw;
use super::palette::{COLOURS, Palette, difference};
use std::borrow::Cow;
use unspiral_core::{Error, Result, ensure};

const UNCHANGED: u8 = COLOURS as u8;

/// A palette entry may stand in for another within this squared distance: three levels a channel.
const TOLERANCE: u32 = 27;

/// A frame that stays for this many seconds is looked at closely, and gets no stand-ins.
const LINGERS: f64 = 0.5;

pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: [usize; 2],
    find_entry: Box<dyn Fn([u8; 3]) -> u8>,
    /// Colours met lately, each in the slot of its hash, with the nearest palette entry as the top byte.
    nearest: Box<[u32; 1 << 16]>,
    /// For each entry that is wanted, the entries that would look the same.
    alike: Box<[[bool; 256]; 256]>,
    /// For each pixel: its colour in the last frame, the entry nearest to that, and the one on show.
    last: Vec<u128>,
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
        let mut alike: Box<[[bool; 256]; 256]> =
            vec![[false; 256]; 256].try_into().expect("it has that length");
        for (wanted, &colour) in palette.0.iter().enumerate() {
            for (entry, &other) in palette.0.iter().enumerate() {
                // Nothing but the paper itself may stand in for the paper, or it would look dirty.
                alike[wanted][entry] =
                    entry == wanted || (wanted != 0 && difference(colour, other) <= TOLERANCE);
            }
        }
        Ok(Self {
            encoder,
            size: [width, height],
            find_entry,
            nearest,
            alike,
            last,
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
        let [top, bottom] = if exact { [0, height] } else { changed };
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
        let Self { nearest, find_entry, last, wanted, size: [width, _], .. } = self;
        let mut find = |pixels: &[u8], wanted: &mut [u8]| {
            for (&pixel, wanted) in pixels.as_chunks::<4>().0.iter().zip(wanted) {
                let colour = u32::from_le_bytes(pixel) & 0xff_ffff;
                // Fibonacci hashing.
                let known = &mut nearest[(colour.wrapping_mul(0x9e37_79b1) >> 16) as usize];
                if *known & 0xff_ffff != colour {
                    *known = colour | u32::from(find_entry([pixel[0], pixel[1], pixel[2]])) << 24;
                }
                *wanted = (*known >> 24) as u8;
            }
        };
        // Four pixels are compared at once. Those left over at the end always count as changed.
        let ((fours, rest), mut changed) = (rgba.as_chunks::<16>(), [usize::MAX, 0]);
        let (wanted_fours, wanted_rest) = wanted.as_chunks_mut::<4>();
        for (index, ((four, last), wanted)) in fours.iter().zip(last).zip(wanted_fours).enumerate() {
            if u128::from_ne_bytes(*four) != *last {
                *last = u128::from_ne_bytes(*four);
                changed = [changed[0].min(4 * index), 4 * index + 4];
                find(four, wanted);
            }
        }
        find(rest, wanted_rest);
        let end = if rest.is_empty() { changed[1] } else { rgba.len() / 4 }.div_ceil(*width).max(1);
        [(changed[0] / *width).min(end - 1), end]
    }

    fn compress(&mut self, pixels: std::ops::Range<usize>, exact: bool) -> Vec<u8> {
        let (wanted, shown) = (&self.wanted[pixels.clone()], &mut self.shown[pixels]);
        let (mut lzw, mut hand) = Lzw::start(wanted[0]);
        shown[0] = wanted[0];
        let mut at = 1;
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
            at += 1;

            let will_do = |entry: u8| {
                if exact { entry == wanted } else { self.alike[usize::from(wanted)][usize::from(entry)] }
            };
            let (may_stay, may_repeat) = (will_do(*shown), will_do(hand.symbol));
            // Long runs of one symbol, painted or unchanged, are what LZW packs best.
            let first = if may_repeat {
                hand.symbol
            } else if may_stay {
                UNCHANGED
            } else {
                wanted
            };
            hand = match lzw.extend(hand, first) {
                Some(longer) => longer,
                None => {
                    let other = lzw.extend(hand, UNCHANGED).filter(|_| may_stay).or(lzw.extend(hand, wanted));
                    other.unwrap_or_else(|| lzw.restart(hand, first))
                }
            };
            if hand.symbol != UNCHANGED {
                *shown = hand.symbol;
            }
        }
        lzw.finish(hand)
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error(format!("The GIF could not be written: {error}"))
}
