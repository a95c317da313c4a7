//! Cuts text into records, and finds the separator that does that best.

use crate::number::{is_missing_number, is_number};
use crate::text::start_of_line;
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
    /// The line that it starts on.
    pub line: usize,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it starts as a comment does. A row may too, with a cell such as `#1`.
    pub fn is_marked(&self) -> bool {
        (self.cells[0].starts_with(['#', '%', '@']) && !is_missing_number(&self.cells[0]))
            || self.cells[0].starts_with("//")
    }
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: Separator,
    /// Whether cells are quoted as in `'it\'s'`, and not as in `"5"" tall"`.
    has_single_quotes: bool,
}

impl Dialect {
    pub fn new(text: &str, separator: Option<Separator>, is_arff: bool) -> Self {
        let has_single_quotes = is_arff && text.matches('\'').count() > text.matches('"').count();
        let with = |separator| Self { separator, has_single_quotes };
        let start = &text[..text.ceil_char_boundary(1 << 19)];
        let merits = Separator::ALL.iter().map(|&separator| (separator, with(separator).merit(start)));
        let best = || merits.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(separator, _)| separator);
        with(separator.or_else(best).unwrap_or(Separator::Comma))
    }

    /// From a line onward. `text` must have been through [`Separator::prepare`].
    pub fn records(self, text: &str, first_line: usize) -> Records<'_> {
        let (text, mut builder) = (&text[start_of_line(text, first_line)..], ReaderBuilder::new());
        builder.has_headers(false).flexible(true).delimiter(self.separator.byte());
        if self.has_single_quotes {
            builder.quote(b'\'').escape(Some(b'\\'));
        }
        Records {
            reader: builder.from_reader(text.as_bytes()),
            raw: StringRecord::new(),
            dialect: self,
            text,
            first_line,
            source: "",
        }
    }

    /// The right separator gives rows of one width, whose cells are numbers or hold no other separator.
    fn merit(self, text: &str) -> f64 {
        let mut records = self.records(&self.separator.prepare(text), 1).sample();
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
        let prior = [0.05, 0.2, 0.5, 0.1, 0.0][self.separator as usize];
        (rows.len() as f64 / records.len() as f64).powi(2) * (mean + prior)
    }
}

pub struct Records<'a> {
    reader: csv::Reader<&'a [u8]>,
    raw: StringRecord,
    dialect: Dialect,
    text: &'a str,
    first_line: usize,
    /// The text of the last record.
    source: &'a str,
}

impl Records<'_> {
    /// Reads the next record into `record`. Gives false at the end.
    pub fn read(&mut self, record: &mut Record) -> bool {
        loop {
            let start = self.reader.position().clone();
            // Flexible records of valid UTF-8 in memory leave nothing that could fail.
            if !self.reader.read_record(&mut self.raw).unwrap_or(false) {
                return false;
            }
            let passed = self
                .text
                .get(start.byte() as usize..self.reader.position().byte() as usize)
                .unwrap_or_default();
            self.source = passed.trim_start_matches('\n');
            record.line = self.first_line + start.line() as usize - 1 + passed.len() - self.source.len();
            record.cells.clear();
            for cell in
                self.raw.iter().filter(|cell| self.dialect.separator != Separator::Blanks || !cell.is_empty())
            {
                record.cells.push_field(bare(cell));
            }
            if !record.cells.as_slice().is_empty() {
                return true;
            }
        }
    }

    pub fn share_read(&self) -> f64 {
        self.reader.position().byte() as f64 / self.text.len() as f64
    }

    /// The csv crate reads an open quote on to the next one, or to the end, which would swallow rows unseen.
    pub fn has_open_quote(&self, record: &Record, width: usize) -> bool {
        let is_row = |line: &&str| {
            line.matches(char::from(self.dialect.separator.byte())).count() + 1 >= width
                && line.contains(|letter: char| letter.is_ascii_digit())
        };
        let is_last = self.reader.position().byte() as usize == self.text.len();
        (is_last && self.dialect.records(&format!("{}\nmore", self.source), 1).sample().len() < 2)
            || (record.cells.as_slice().contains('\n') && self.source.lines().filter(is_row).count() > 2)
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

/// A cell without the blanks and quotes around it.
fn bare(cell: &str) -> &str {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell;
    }
    let cell =
        cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'));
    // The csv crate leaves the quotes on a cell that has a space before them.
    let unquoted = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    // An apostrophe before a sign only keeps a spreadsheet from running the cell.
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    unquoted('"').or(unquoted('\'')).or(guarded).map_or(cell, str::trim)
}
