//! The file's cells, column by column, and the lines that are not among them.

use crate::cells::Cells;
use crate::dialect::{Dialect, Record, Separator};
use crate::heading::Heading;
use crate::number::{is_missing_number, is_number};
use crate::options::{Form, MOST_COLUMNS};
use crate::text::{self, excerpt};
use crate::{declared, totals};
use std::collections::BTreeMap;
use unspiral_core::data::table::MOST_ROWS;
use unspiral_core::support::counts::counted;

pub struct Grid {
    pub separator: Separator,
    pub heading: Heading,
    pub columns: Vec<Cells>,
    /// The line that each row starts on.
    pub lines: Vec<usize>,
    /// The other lines among the rows, each with its reason.
    pub skipped: BTreeMap<usize, &'static str>,
    /// What keeps it from being a table, and the line at fault. The rest is read all the same, for the preview.
    pub fault: Option<(Option<usize>, String)>,
}

impl Grid {
    pub fn read(text: &str, form: &Form, arff: Option<&declared::Arff>, report: &dyn Fn(f64)) -> Self {
        let text = &text[..form.last_line.map_or(text.len(), |last| text::start_of_line(text, last + 1))];
        let start = form.header_line.or(arff.map(|arff| arff.first_line)).unwrap_or(1);
        let body = &text[text::start_of_line(text, form.first_line.unwrap_or(start))..];
        let dialect = Dialect::new(body, form.separator, arff.is_some());
        let text = &*dialect.separator.prepare(text);
        let heading = Heading::find(text, dialect, form, arff);
        let width = heading.names.len();
        let columns = vec![Cells::default(); if width <= MOST_COLUMNS { width } else { 0 }];
        let mut grid = Self {
            separator: dialect.separator,
            heading,
            columns,
            lines: vec![],
            skipped: BTreeMap::new(),
            fault: None,
        };
        if width > MOST_COLUMNS {
            grid.refuse(format!(
                "The file has {width} columns; the limit is 1,024 inputs, chosen from at most 4,096 columns."
            ));
        } else if width < 2 {
            grid.refuse("The file has only one column. A table needs features and a label, separated by commas, semicolons, tabs or blanks.".into());
        } else {
            grid.read_rows(text, dialect, form, report);
            grid.drop_totals(form);
        }
        if grid.lines.is_empty() {
            grid.refuse("The file has no rows below its header.".into());
        }
        grid
    }

    fn refuse(&mut self, message: String) {
        self.fault.get_or_insert((None, message));
    }

    fn blame(&mut self, line: usize, what: &str) {
        self.fault.get_or_insert_with(|| (Some(line), format!("Line {line} {what}.")));
    }

    fn read_rows(&mut self, text: &str, dialect: Dialect, form: &Form, report: &dyn Fn(f64)) {
        let (mut records, mut record) = (dialect.records(text, self.heading.first_line), Record::default());
        // A line of words is a footnote, unless another row follows it.
        let (mut footnote, width) = (None, self.columns.len());
        while records.read(&mut record) {
            report(records.share_read());
            let reason = self.reason_to_skip(&record).filter(|_| !form.keep_lines.contains(&record.line));
            if records.has_open_quote(&record, width) {
                self.blame(
                    record.line,
                    "opens a quote that is not closed in its row. The file may have been cut off",
                );
            } else if let Some(reason) =
                form.skip_lines.contains(&record.line).then_some("your choice").or(reason)
            {
                if reason == WORDS && footnote.is_none() {
                    footnote = Some((record.line, excerpt(&Vec::from_iter(record.filled()).join(" "), 40)));
                }
                self.skipped.insert(record.line, reason);
            } else if let Some((line, words)) = footnote.take() {
                self.blame(line, &format!("holds \"{words}\" where a row of {width} cells belongs"));
            } else if !self.push(&record) {
                self.blame(
                    record.line,
                    &format!(
                        "has {}, where the table has {width} columns",
                        counted(record.cells.len(), "cell")
                    ),
                );
            }
            // A few more may turn out to be totals.
            if self.lines.len() > MOST_ROWS + 10 {
                return self.refuse("The table has more than the limit of 200,000 rows.".into());
            }
        }
    }

    fn reason_to_skip(&self, record: &Record) -> Option<&'static str> {
        let (first, numeric, width) = (&record.cells[0], &self.heading.numeric, self.columns.len());
        let is_short = record.cells.len() != width;
        let lacks_numbers =
            || !record.cells.iter().zip(numeric).any(|(cell, &numeric)| numeric && is_number(cell));
        let is_lone =
            !first.is_empty() && record.filled().nth(1).is_none() && (is_short || width > 2 || numeric[0]);
        if record.is_marked() && (is_short || is_lone || first == "#" || first.starts_with("# ")) {
            Some("a comment")
        } else if self.heading.header.as_ref().is_some_and(|header| header.cells == record.cells) {
            Some("the header again")
        } else if is_lone && lacks_numbers() {
            Some("one cell only, and no label")
        } else {
            (is_short && numeric.contains(&true) && lacks_numbers()).then_some(WORDS)
        }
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
        self.columns
            .iter_mut()
            .zip(cells.chain(std::iter::repeat("")))
            .for_each(|(column, cell)| column.push(cell));
        self.lines.push(record.line);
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
                .all(|(cell, &numeric)| !numeric || is_number(cell) || is_missing_number(cell))
    }

    fn drop_totals(&mut self, form: &Form) {
        let mut totals = totals::find(&self.columns);
        totals.retain(|&row| !form.keep_lines.contains(&self.lines[row]));
        for column in self.columns.iter_mut().filter(|_| !totals.is_empty()) {
            let all = std::mem::take(column);
            (0..all.len()).filter(|row| !totals.contains(row)).for_each(|row| column.push(all.get(row)));
        }
        for row in totals.into_iter().rev() {
            self.skipped.insert(self.lines.remove(row), "its numbers sum up the rows above");
        }
    }
}

const WORDS: &str = "words, and no row";
