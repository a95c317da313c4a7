//! Cuts text into records, and finds the separator that does that best.

use crate::number::is_number;
use csv::{ReaderBuilder, StringRecord};
use std::borrow::Cow;
use unspiral_core::choices;

/// A file's form is judged on this many records.
const SAMPLE: usize = 400;

choices! {
    Separator {
        Comma = "comma" "Comma",
        Semicolon = "semicolon" "Semicolon",
        Tab = "tab" "Tab",
        Bar = "bar" "Vertical bar",
        Blanks = "blanks" "Runs of blanks",
    }
}

/// A record that is not blank, with its cells trimmed.
#[derive(Clone, Default)]
pub struct Record {
    pub cells: StringRecord,
    /// Where it starts and ends in the text.
    pub bytes: [usize; 2],
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it starts as a comment does. A row may too, with a cell such as `#1`.
    pub fn is_marked(&self) -> bool {
        self.cells[0].starts_with(['#', '%', '@']) || self.cells[0].starts_with("//")
    }
}

pub struct Records<'a> {
    reader: csv::Reader<&'a [u8]>,
    raw: StringRecord,
    separator: Separator,
}

impl<'a> Records<'a> {
    /// `text` must have been through [`Separator::prepare`].
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator.byte())
            .from_reader(text.as_bytes());
        Self { reader, raw: StringRecord::new(), separator }
    }

    /// Reads the next record into `record`. Gives false at the end.
    pub fn read(&mut self, record: &mut Record) -> bool {
        loop {
            let start = self.reader.position().byte() as usize;
            // Flexible records of valid UTF-8 in memory leave nothing that could fail.
            if !self.reader.read_record(&mut self.raw).unwrap_or(false) {
                return false;
            }
            record.bytes = [start, self.reader.position().byte() as usize];
            record.cells.clear();
            for cell in self.raw.iter().filter(|cell| self.separator != Separator::Blanks || !cell.is_empty())
            {
                let cell = cell.trim_matches(|letter: char| {
                    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
                });
                // The csv crate leaves the quotes on a cell that has a space before them.
                let unquoted = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
                record.cells.push_field(unquoted('"').or(unquoted('\'')).map_or(cell, str::trim));
            }
            if !record.cells.as_slice().is_empty() {
                return true;
            }
        }
    }

    pub fn sample(mut self) -> Vec<Record> {
        let mut record = Record::default();
        std::iter::from_fn(|| self.read(&mut record).then(|| record.clone())).take(SAMPLE).collect()
    }
}

impl Separator {
    pub fn byte(self) -> u8 {
        b",;\t| "[self as usize]
    }

    /// The same bytes, but that under [`Self::Blanks`] a tab is a space.
    pub fn prepare(self, text: &str) -> Cow<'_, str> {
        if self == Self::Blanks { text.replace('\t', " ").into() } else { text.into() }
    }

    pub fn guess(text: &str) -> Self {
        let start = &text[..text.ceil_char_boundary(1 << 19)];
        let merits = Self::ALL.iter().map(|&separator| (separator, separator.merit(start)));
        merits.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::Comma, |(separator, _)| separator)
    }

    /// The right separator gives rows of one width, whose cells are numbers or hold no other separator.
    fn merit(self, text: &str) -> f64 {
        let mut records = Records::new(&self.prepare(text), self).sample();
        records.retain(|record| !record.is_marked());
        let width = usual_width(&records);
        let rows: Vec<&Record> = records.iter().filter(|record| record.cells.len() == width).collect();
        if width < 2 || rows.is_empty() {
            return 0.0;
        }
        let merit = |cell: &str| if is_number(cell) { 1.5 } else { f64::from(!holds_cells(cell)) };
        let cells = rows.iter().flat_map(|row| row.cells.iter().take(64));
        let mean = cells.clone().map(merit).sum::<f64>() / cells.count() as f64;
        // Tabs seldom turn up by chance, and blanks often do.
        let prior = [0.05, 0.2, 0.5, 0.1, 0.0][self as usize];
        (rows.len() as f64 / records.len() as f64).powi(2) * (mean + prior)
    }
}

/// Whether another separator would cut it up.
fn holds_cells(cell: &str) -> bool {
    cell.contains([',', ';', '\t', '|']) || cell.split_whitespace().filter(|word| is_number(word)).count() > 2
}

/// The commonest number of cells, and of equally common ones the greatest.
pub fn usual_width(records: &[Record]) -> usize {
    let mut widths: Vec<usize> =
        records.iter().filter(|record| !record.is_marked()).map(|record| record.cells.len()).collect();
    if widths.iter().any(|&width| width > 1) {
        widths.retain(|&width| width > 1);
    }
    widths.sort_unstable();
    let usual = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
    usual.map_or(records.last().map_or(0, |record| record.cells.len()), |run| run[0])
}
