//! The file's cells, column by column.

use crate::dialect::{Record, Records, Separator};
use crate::heading::Heading;
use crate::number::is_number;
use crate::options::Form;
use crate::text::line_at;
use unspiral_core::data::table::MOST_ROWS;
use unspiral_core::{Error, Result, ensure};

pub const MOST_COLUMNS: usize = 4096;

/// One column's cells, end to end.
#[derive(Clone)]
pub struct Cells {
    text: String,
    ends: Vec<u32>,
}

impl Cells {
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.ends.windows(2).map(|ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    pub fn get(&self, row: usize) -> &str {
        self.iter().nth(row).unwrap_or_default()
    }

    pub fn contains(&self, letter: char) -> bool {
        self.text.contains(letter)
    }
}

pub struct Grid {
    pub separator: Separator,
    pub heading: Heading,
    pub columns: Vec<Cells>,
    /// Where each row starts in the text.
    pub starts: Vec<usize>,
    /// The number of lines that are neither rows nor the header.
    pub skipped: usize,
}

impl Grid {
    pub fn read(text: &str, form: Form) -> Result<Self> {
        let separator = form.separator.unwrap_or_else(|| Separator::guess(text));
        let text = &*separator.prepare(text);
        let sample = Records::new(text, separator).sample();
        let heading = Heading::find(&sample, form.header);
        let width = heading.names.len();
        ensure!(
            width > 1,
            "The file has only one column. A table needs features and a label, parted by commas, semicolons, tabs or blanks."
        );
        ensure!(
            width <= MOST_COLUMNS,
            "The file has {width} columns; the limit is 256 inputs, chosen from at most 4,096 columns."
        );
        let header = heading.has_header.then(|| &sample[heading.first_row - 1].cells);
        let columns = vec![Cells { text: String::new(), ends: vec![0] }; width];
        let (mut grid, mut records, mut record) = (
            Self { separator, skipped: heading.skipped, heading, columns, starts: vec![] },
            Records::new(text, separator),
            Record::default(),
        );
        let fault =
            |record: &Record, what: &str| Error(format!("Line {} {what}.", line_at(text, record.bytes[0])));
        // A line that is no row is a footnote, unless another row follows it.
        let (mut above, mut stray) = (grid.heading.first_row, None);
        while records.read(&mut record) {
            if has_open_quote(&record, text, separator, width) {
                return Err(fault(&record, "opens a quote that is not closed in its row"));
            }
            if above > 0 {
                above -= 1;
            } else if grid.is_comment(&record)
                || header == Some(&record.cells)
                || grid.is_total(&record, text.get(record.bytes[1]..).unwrap_or_default())
            {
                grid.skipped += 1;
            } else if grid.is_prose(&record) {
                grid.skipped += 1;
                stray.get_or_insert_with(|| record.clone());
            } else if let Some(stray) = &stray {
                return Err(fault(
                    stray,
                    &format!(
                        "holds \"{}\" where a row of {width} cells belongs",
                        stray.cells.as_slice().chars().take(40).collect::<String>()
                    ),
                ));
            } else if !grid.push(&record) {
                return Err(fault(
                    &record,
                    &format!("has {} cells, where the table has {width} columns", record.cells.len()),
                ));
            }
            ensure!(grid.starts.len() <= MOST_ROWS, "The table has more than the limit of 200,000 rows.");
        }
        ensure!(!grid.starts.is_empty(), "The file has no rows below its header.");
        Ok(grid)
    }

    /// Gives false if it is unclear which column each cell belongs to.
    fn push(&mut self, record: &Record) -> bool {
        let (width, count) = (self.columns.len(), record.cells.len());
        let overflows = record.cells.iter().skip(width).any(|cell| !cell.is_empty());
        // Tabs are often repeated to line the columns up.
        let is_padded = overflows && self.separator == Separator::Tab && record.filled().count() == width;
        // Cells that are absent must be the last ones, and blanks cannot show that they are.
        let is_short = count < width && (self.separator == Separator::Blanks || !self.fits(record));
        if (overflows && !is_padded) || is_short {
            return false;
        }
        let cells = record.cells.iter().filter(|cell| !is_padded || !cell.is_empty());
        for (column, cell) in self.columns.iter_mut().zip(cells.chain(std::iter::repeat(""))) {
            column.text += cell;
            column.ends.push(column.text.len() as u32);
        }
        self.starts.push(record.bytes[0]);
        true
    }

    /// Whether a short row's cells are of their columns' kinds, and it lacks no number that could have slipped.
    fn fits(&self, record: &Record) -> bool {
        let numeric = &self.heading.numeric;
        !numeric[record.cells.len()..].contains(&true)
            && record
                .cells
                .iter()
                .zip(numeric)
                .all(|(cell, &numeric)| !numeric || is_number(cell) || crate::number::is_missing_number(cell))
    }

    fn has_numbers(&self, record: &Record) -> bool {
        record.cells.iter().zip(&self.heading.numeric).any(|(cell, &numeric)| numeric && is_number(cell))
    }

    fn is_comment(&self, record: &Record) -> bool {
        let first = &record.cells[0];
        record.is_marked()
            && (record.cells.len() != self.columns.len()
                || first == "#"
                || first.starts_with("# ")
                || self.is_prose(record))
    }

    /// One cell of words, or under blanks a line of them.
    fn is_prose(&self, record: &Record) -> bool {
        let is_short = record.cells.len() != self.columns.len() && self.heading.numeric.contains(&true);
        let lone = || record.filled().nth(1).is_none() && !record.cells[0].is_empty();
        (is_short || lone()) && !self.has_numbers(record)
    }

    /// A spreadsheet's line of sums or means. A class such as "average" differs in that it recurs.
    fn is_total(&self, record: &Record, rest: &str) -> bool {
        const WORDS: &str = "total totals grand sum summe gesamt average avg mean mittelwert median std stdev sd standard min max count";
        let first = &record.cells[0];
        let opening = first.split([' ', ':', '.']).next().unwrap_or(first);
        let mut words =
            record.cells.iter().zip(&self.heading.numeric).skip(1).filter(|(_, numeric)| !**numeric);
        let ends_table = || {
            self.starts.len() > 3
                && rest.lines().nth(12).is_none()
                && !rest.contains(first)
                && self.columns[0].iter().all(|cell| cell != first)
        };
        opening.starts_with(char::is_alphabetic)
            && WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(opening))
            && words.all(|(cell, _)| cell.is_empty())
            && (self.heading.numeric[0] || ends_table())
    }
}

/// The csv crate reads an open quote on to the next one, or to the end, which would swallow rows unseen.
fn has_open_quote(record: &Record, text: &str, separator: Separator, width: usize) -> bool {
    if !record.cells.as_slice().bytes().any(|byte| matches!(byte, b'\n' | b'\r')) {
        return false;
    }
    let raw = String::from_utf8_lossy(&text.as_bytes()[record.bytes[0]..record.bytes[1]]);
    let is_row = |line: &&str| {
        line.matches(char::from(separator.byte())).count() + 1 >= width
            && line.contains(|letter: char| letter.is_ascii_digit())
    };
    (record.bytes[1] == text.len() && raw.matches('"').count() % 2 == 1)
        || raw.split(['\n', '\r']).filter(is_row).count() > 2
}
