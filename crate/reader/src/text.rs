//! Turns bytes into text, or says why they hold no table.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unspiral_core::{Result, ensure};

const MOST_BYTES: f64 = 100e6;

/// The encoding is judged on this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// For a check before the file is read.
pub fn check_size(bytes: f64) -> Result<()> {
    ensure!(bytes <= MOST_BYTES, "The file has {} MB; the limit is 100 MB.", (bytes / 1e6).ceil());
    Ok(())
}

pub fn decode(bytes: &[u8]) -> Result<String> {
    check_size(bytes.len() as f64)?;
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "This is a workbook or an archive, not text. Open it, copy the table's cells and paste them here, or save it as CSV."
    );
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
        !["{\"", "{\n", "{\r", "[{", "[[", "[\n", "[\r", "<?xml", "<!", "<html", "<table"]
            .iter()
            .any(|opening| start.starts_with(opening)),
        "This is JSON or markup, not a table of text. Save the table as CSV."
    );
    Ok(text.into())
}

/// With one space for each run of blanks, and none at the ends.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The number of the line on which the first record at or after this byte stands.
pub fn line_at(text: &str, byte: usize) -> usize {
    let (bytes, is_end) = (text.as_bytes(), |byte: &&u8| matches!(byte, b'\r' | b'\n'));
    let before = &bytes[..byte + bytes[byte..].iter().take_while(is_end).count()];
    1 + before.iter().filter(is_end).count() - before.windows(2).filter(|pair| pair == b"\r\n").count()
}
