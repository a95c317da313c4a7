//! Turns bytes into text, or says why they hold no table.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unspiral_core::{Result, ensure};

const MEGABYTE: f64 = 1024.0 * 1024.0;
const MOST_BYTES: f64 = 128.0 * MEGABYTE;

/// The encoding is judged on this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// For a check before the file is read.
pub fn check_size(bytes: f64) -> Result<()> {
    ensure!(bytes <= MOST_BYTES, "The file has {} MB; the limit is 128 MB.", (bytes / MEGABYTE).ceil());
    Ok(())
}

/// Every line of the text ends in `\n`, or not at all.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    detector.feed(&sample[..sample.len().min(SAMPLE)], sample.len() <= SAMPLE);
    let text = detector.guess(None, Utf8Detection::Allow).decode(bytes).0;

    // DOS ends a file with Ctrl+Z.
    let (text, start) = (text.trim_end_matches('\x1a'), text.trim_start());
    ensure!(!text.trim().is_empty(), "The file is empty.");
    ensure!(
        !text.contains('\0') && !start.starts_with("%PDF"),
        "This is a binary file, not a table of text. Save the table as CSV, in UTF-8."
    );
    ensure!(
        !start.starts_with("{\\rtf"),
        "This is RTF, which is formatted text. Save it as plain text, or paste the table's cells here."
    );
    let inside = start.strip_prefix(['{', '[']).map(str::trim_start);
    ensure!(
        !inside.is_some_and(
            |rest| rest.starts_with(|letter: char| "\"{[]}-".contains(letter) || letter.is_ascii_digit())
        ),
        "This is JSON, not a table of text. Save the table as CSV."
    );
    ensure!(
        !["<?xml", "<!", "<html", "<table"].iter().any(|opening| start.starts_with(opening)),
        "This is markup, not a table of text. Save the table as CSV."
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// With one space for each run of blanks, and none at the ends.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn excerpt(text: &str, letters: usize) -> String {
    text.chars().take(letters).collect()
}

/// The byte at which a line starts, or the text's end. Lines count from 1.
pub fn start_of_line(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}
