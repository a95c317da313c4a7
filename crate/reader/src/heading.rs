//! Finds where the rows begin, and the columns' names among the lines above them.

use crate::declared::{self, Arff, Declared};
use crate::dialect::{Dialect, Record, usual_width};
use crate::number::{is_date, is_missing_number, is_number};
use crate::options::Form;
use crate::text::single_spaced;
use std::collections::BTreeSet;
use unspiral_core::data::extent;

/// A title block that holds numbers is at most so many lines long.
const LONGEST_TITLE: usize = 12;

#[derive(Default)]
pub struct Heading {
    /// One for each column; empty where the file gives none.
    pub names: Vec<String>,
    pub header: Option<Record>,
    pub first_line: usize,
    /// Whether each column mostly holds numbers.
    pub numeric: Vec<bool>,
    pub declared: Vec<Declared>,
}

/// What the rows are like, going by the later ones of a sample.
struct Shape<'a> {
    later: Vec<&'a Record>,
    numeric: Vec<bool>,
    /// The number of columns that are not empty.
    used: usize,
}

impl Heading {
    pub fn find(text: &str, dialect: Dialect, form: &Form, arff: Option<&Arff>) -> Self {
        let start = form.header_line.or(arff.map(|arff| arff.first_line)).unwrap_or(1);
        let records = dialect.records(text, start).sample();
        let rows = form.first_line.map(|line| dialect.records(text, line).sample());
        let shape = Shape::of(rows.as_ref().unwrap_or(&records));
        let (width, mut heading) = (shape.numeric.len(), Self { first_line: start, ..Self::default() });
        let pointed = records.first().filter(|_| form.header_line.is_some());
        if let Some(arff) = arff.filter(|_| pointed.is_none()) {
            (heading.names, heading.declared) = arff.columns.iter().cloned().unzip();
        } else if pointed.is_some() || declared::orange(records.get(1..).unwrap_or_default()).is_some() {
            heading.take_header(&records, &shape);
        } else if width > 1
            && records.first().is_some_and(|first| declared::is_count_line(first, width, text))
        {
            heading.first_line = records[0].line + 1;
        } else {
            let first = records.iter().position(|record| shape.is_row(record)).unwrap_or(records.len());
            let found = shape
                .header_in(&records, first)
                .filter(|&at| form.first_line.is_none_or(|line| records[at].line < line));
            match (
                form.header,
                found.or((form.header == Some(true) && first < records.len()).then_some(first)),
            ) {
                (Some(false), Some(at)) if !records[at].is_marked() => heading.first_line = records[at].line,
                (Some(true) | None, Some(at)) => heading.take_header(&records[at..], &shape),
                // With no header to go by, only what cannot be a row is a title.
                _ => {
                    heading.first_line =
                        records.iter().find(|record| shape.may_be_row(record)).map_or(start, |row| row.line)
                }
            }
        }
        heading.first_line = form.first_line.unwrap_or(heading.first_line);
        heading.numeric = shape.numeric;
        // Rows may leave out their empty cells at the end, but the header names them all.
        let width = width.max(heading.names.len());
        heading.names.resize(width, String::new());
        heading.numeric.resize(width, false);
        heading.declared.resize(width, Declared::default());
        heading
    }

    /// `records` start with the header. Lines of types or of units may follow it.
    fn take_header(&mut self, records: &[Record], shape: &Shape) {
        let (header, mut lines) = (&records[0], 1);
        self.names = shape.names_in(header).unwrap_or_else(|| cells(header));
        if let Some((declared, more)) = declared::orange(&records[1..]) {
            (self.declared, lines) = (declared, 1 + more);
        } else if let Some(units) =
            records.get(1).filter(|record| !header.is_marked() && are_units(record, &shape.numeric))
        {
            (self.names, lines) = (with_units(std::mem::take(&mut self.names), units), 2);
        }
        self.first_line = records.get(lines).map_or(usize::MAX / 2, |row| row.line);
        self.header = Some(header.clone());
    }
}

impl<'a> Shape<'a> {
    fn of(records: &'a [Record]) -> Self {
        let width = usual_width(records);
        let mut later: Vec<&Record> = records.iter().filter(|record| record.cells.len() == width).collect();
        later.drain(..later.len() / 3);
        let is_numeric = |column: usize| {
            let known = later.iter().map(|row| &row.cells[column]).filter(|cell| !is_missing_number(cell));
            2 * known.clone().filter(|cell| is_number(cell)).count() > known.count()
        };
        let used = (0..width).filter(|&column| later.iter().any(|row| !row.cells[column].is_empty())).count();
        Self { numeric: (0..width).map(is_numeric).collect(), later, used }
    }

    /// How many numbers and how many words a record has where the rows have numbers.
    fn tally(&self, record: &Record) -> [usize; 2] {
        let known = record
            .cells
            .iter()
            .zip(&self.numeric)
            .filter(|(cell, numeric)| **numeric && !is_missing_number(cell));
        let numbers = known.clone().filter(|(cell, _)| is_number(cell)).count();
        [numbers, known.count() - numbers]
    }

    fn may_be_row(&self, record: &Record) -> bool {
        let is_comment = record.is_marked()
            && (record.cells.len() != self.numeric.len()
                || !record.cells[0][1..].starts_with(|letter: char| letter.is_ascii_hexdigit()));
        // A line such as "Samples: 150" has a number in the right place by chance.
        let is_remark = record.filled().next().is_some_and(|cell| cell.ends_with(':') || cell == "sep=");
        let [numbers, words] = self.tally(record);
        record.filled().count() > 1
            && 2 * record.cells.len() > self.numeric.len()
            && !is_comment
            && !is_remark
            && (numbers > 0 || words == 0)
    }

    /// Whether it has numbers where the rows do, or in a table of words, about as many words.
    fn is_row(&self, record: &Record) -> bool {
        let [numbers, words] = self.tally(record);
        self.may_be_row(record)
            && 2 * record.filled().count() >= self.used
            && (numbers > words || !self.numeric.contains(&true))
    }

    /// The index of the header among `records`, of which `first` is the first that looks like a row.
    fn header_in(&self, records: &[Record], first: usize) -> Option<usize> {
        let names_columns = |&at: &usize| {
            let (record, [numbers, words]) = (&records[at], self.tally(&records[at]));
            let is_familiar = |(column, cell): (usize, &str)| {
                !cell.is_empty()
                    && self.later.iter().any(|row| {
                        row.line > record.line
                            && row.cells.get(column) == Some(cell)
                            && row.cells != record.cells
                    })
            };
            let follows_names = at > 0
                && are_units(record, &self.numeric)
                && self.names_in(&records[at - 1]).is_some()
                && !records[at - 1].is_marked();
            // Below lines that look like rows, a header must be fuller than they are, or follow a gap.
            let stands_apart = || {
                records[..at].iter().all(|above| above.filled().count() < record.filled().count())
                    || (words > 0 && records[at - 1].line + 1 < record.line)
            };
            let has_room = at < first || (at > first && at < LONGEST_TITLE && stands_apart());
            let has_words = words > numbers || !self.numeric.contains(&true);
            has_room
                && !follows_names
                && self.names_in(record).is_some()
                && (record.is_marked()
                    || (has_words && (at == 0 || !record.cells.iter().enumerate().any(is_familiar))))
        };
        let merit = |record: &Record| {
            (!record.is_marked(), record.filled().count() == self.used, record.filled().count())
        };
        let named = (0..records.len().min(first + LONGEST_TITLE))
            .filter(names_columns)
            .max_by_key(|&at| merit(&records[at]));
        let in_disguise = records
            .get(first)
            .is_some_and(|record| is_header_in_disguise(record, &records[first + 1..], &self.numeric));
        named.filter(|&at| !(in_disguise && records[at].is_marked())).or(in_disguise.then_some(first))
    }

    /// The names in a line above the rows, if it has about one for each column.
    fn names_in(&self, record: &Record) -> Option<Vec<String>> {
        let (width, used) = (self.numeric.len(), self.used);
        let mut names = cells(record);
        if names[0].starts_with('@') || names[0].eq_ignore_ascii_case("sep=") {
            return None;
        }
        if record.is_marked() {
            match names[0].trim_start_matches(['#', '%', '/', ' ']) {
                "" if names.len() > width => drop(names.remove(0)),
                "" => {}
                name => names[0] = name.into(),
            }
            return (names.len() == width).then_some(names);
        }
        // Either each row ends in a separator, or R has written no name for its row names.
        if names.len() + 1 == width && width > 2 {
            let is_trailing = self.later.iter().all(|row| row.cells[width - 1].is_empty());
            names.insert(if is_trailing { width - 1 } else { 0 }, String::new());
        }
        if names.len() > width && record.filled().count() == width {
            names.retain(|name| !name.is_empty());
        }
        let named = record.filled().count();
        (names.len() >= width && named > 1 && 2 * named >= used && !names[0].ends_with(':')).then_some(names)
    }
}

fn cells(record: &Record) -> Vec<String> {
    record.cells.iter().map(single_spaced).collect()
}

/// A header of numbers, or of words above words, looks like a row at first.
fn is_header_in_disguise(record: &Record, rest: &[Record], numeric: &[bool]) -> bool {
    let (mut numbers, mut novel, mut familiar, mut outlying) = (vec![], 0, 0, 0);
    for (column, (cell, &is_numeric)) in
        record.cells.iter().zip(numeric).enumerate().filter(|(_, (cell, _))| !cell.is_empty())
    {
        let below = rest.iter().filter_map(|row| row.cells.get(column));
        if let Some(number) = cell.parse::<i32>().ok().filter(|_| is_numeric).map(f64::from) {
            let [low, high] = extent(below.filter_map(|cell| cell.parse().ok()));
            outlying += usize::from(number > high + 3.0 * (high - low));
            numbers.push(number);
        } else if is_numeric {
            novel += usize::from(!is_number(cell) && !is_missing_number(cell));
        } else {
            let words: BTreeSet<String> = below.map(str::to_lowercase).collect();
            let is_familiar = is_date(cell) || words.contains(&cell.to_lowercase());
            familiar += usize::from(is_familiar);
            novel += usize::from(!is_familiar && 2 * words.len() <= rest.len());
        }
    }
    if !numeric.contains(&true) {
        return novel > familiar || familiar == 0;
    }
    let has_fractions = rest
        .first()
        .is_some_and(|row| row.cells.iter().any(|cell| is_number(cell) && cell.contains(['.', ','])));
    let counts_up = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    // pandas numbers the columns that have no names, and leaves a gap above its index.
    let is_default =
        counts_up && numbers[0] == 0.0 && (novel > 0 || numbers.len() > 4 || record.cells[0].is_empty());
    let are_steps = counts_up
        && numbers.len() > 2
        && (novel > 0 || has_fractions || (1900.0..2100.0).contains(&numbers[0]));
    // Such as wavelengths or years.
    let are_marks =
        outlying > 1 && outlying == numbers.len() && numbers.is_sorted() && (novel > 0 || has_fractions);
    familiar == 0 && (is_default || are_steps || are_marks)
}

/// Units are in brackets, or are well known, or are short and stand over the columns of numbers alone.
fn are_units(record: &Record, numeric: &[bool]) -> bool {
    const KNOWN: &str = "s ms min h mm cm m km mg g kg ml mL L % °C K N J W V Hz Pa m/s km/h";
    let cells = || record.cells.iter().zip(numeric);
    let is_short = cells().all(|(cell, &numeric)| cell.len() <= if numeric { 6 } else { 1 })
        && record.cells.iter().any(|cell| ["", "-"].contains(&cell));
    let is_unit = |cell: &str| cell.starts_with(['(', '[']) || KNOWN.split(' ').any(|unit| unit == cell);
    cells().any(|(cell, &numeric)| numeric && !is_missing_number(cell))
        && !record.filled().any(is_number)
        && (is_short || record.filled().all(is_unit))
}

fn with_units(mut names: Vec<String>, units: &Record) -> Vec<String> {
    for (name, unit) in names.iter_mut().zip(&units.cells) {
        let unit = unit.trim_matches(['(', ')', '[', ']', '-']);
        if !unit.is_empty() && !name.contains(&format!("({unit})")) {
            *name += &format!(" ({unit})");
        }
    }
    names
}
