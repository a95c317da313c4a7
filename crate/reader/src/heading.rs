//! Finds where the rows begin, and the columns' names among the lines above them.

use crate::dialect::{Record, usual_width};
use crate::number::{is_date, is_missing_number, is_number};
use crate::text::single_spaced;

pub struct Heading {
    /// One for each column; empty where the file gives none.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The number of records before the first row, and how many of those are titles or comments.
    pub first_row: usize,
    pub skipped: usize,
    /// Whether each column mostly holds numbers.
    pub numeric: Vec<bool>,
}

impl Heading {
    /// `records` are the file's first. `header` is what the user says, if anything.
    pub fn find(records: &[Record], header: Option<bool>) -> Self {
        let mut width = usual_width(records);
        let body: Vec<&Record> = records.iter().filter(|record| record.cells.len() == width).collect();
        let later = &body[body.len() / 3..];
        let mut numeric: Vec<bool> = (0..width)
            .map(|column| {
                let known =
                    later.iter().map(|row| &row.cells[column]).filter(|cell| !is_missing_number(cell));
                2 * known.clone().filter(|cell| is_number(cell)).count() > known.count()
            })
            .collect();
        let used = (0..width).filter(|&column| later.iter().any(|row| !row.cells[column].is_empty())).count();

        let first = records.iter().position(|record| is_row(record, &numeric, used)).unwrap_or(records.len());
        // A second header line may give the units.
        let names_at = |at: Option<usize>| at.and_then(|at| names_in(&records[at], width, used));
        let upper = names_at(first.checked_sub(2).filter(|&at| !records[at].is_marked()));
        let upper = upper.filter(|_| are_units(&records[first - 1], &numeric));
        let unit_lines = usize::from(upper.is_some());
        let above =
            upper.map(|names| with_units(names, &records[first - 1])).or(names_at(first.checked_sub(1)));
        let heads_itself = records
            .get(first)
            .is_some_and(|record| is_header_in_disguise(record, &records[first + 1..], &numeric));
        let (first_row, names) = match (header, above) {
            (Some(false), Some(_)) if !records[first - 1].is_marked() => (first - 1, None),
            (Some(false), _) => (first, None),
            (_, Some(names))
                if !(heads_itself && (records[first - 1].is_marked() || !numeric.contains(&true))) =>
            {
                (first, Some(names))
            }
            _ if first < records.len() && header.unwrap_or(heads_itself) => {
                (first + 1, Some(cells(&records[first])))
            }
            _ => (first, None),
        };
        let skipped = first_row.saturating_sub(if names.is_some() { 1 + unit_lines } else { 0 });
        let has_header = names.is_some();
        let mut names = names.or(attributes(&records[..first], width)).unwrap_or_default();
        // Rows may leave out their empty cells at the end, but the header names them all.
        width = width.max(names.len());
        names.resize(width, String::new());
        numeric.resize(width, false);
        Self { names, has_header, first_row, skipped, numeric }
    }
}

fn cells(record: &Record) -> Vec<String> {
    record.cells.iter().map(single_spaced).collect()
}

/// Whether a record has numbers where the rows do, or in a table of words, as many words.
fn is_row(record: &Record, numeric: &[bool], used: usize) -> bool {
    let expected =
        record.cells.iter().zip(numeric).filter(|(cell, numeric)| **numeric && !is_missing_number(cell));
    let (known, numbers) = (expected.clone().count(), expected.filter(|(cell, _)| is_number(cell)).count());
    // A line such as "Samples: 150" has a number in the right place by chance.
    let is_remark = record.filled().next().is_some_and(|cell| cell.ends_with(':'));
    let is_full = record.filled().count() > 1
        && 2 * record.filled().count() >= used
        && 2 * record.cells.len() > numeric.len();
    let is_comment = record.is_marked()
        && (record.cells.len() != numeric.len()
            || !record.cells[0][1..].starts_with(|letter: char| letter.is_ascii_hexdigit()));
    let has_gap = record.cells.iter().any(|cell| !cell.is_empty() && is_missing_number(cell));
    is_full
        && !is_remark
        && !is_comment
        && if known > 0 { 2 * numbers > known } else { has_gap || !numeric.contains(&true) }
}

/// The names in a line above the rows, if it has about one for each column.
fn names_in(record: &Record, width: usize, used: usize) -> Option<Vec<String>> {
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
    // R writes no name for its row names.
    if names.len() + 1 == width && width > 2 {
        names.insert(0, String::new());
    }
    if names.len() > width && record.filled().count() == width {
        names.retain(|name| !name.is_empty());
    }
    let named = record.filled().count();
    (names.len() >= width && named > 1 && 2 * named >= used && !names[0].ends_with(':')).then_some(names)
}

/// A header of numbers that count up, or of words above words, looks like a row at first.
fn is_header_in_disguise(record: &Record, rest: &[Record], numeric: &[bool]) -> bool {
    let (mut numbers, mut novel, mut familiar) = (vec![], 0, 0);
    for (column, (cell, &is_numeric)) in
        record.cells.iter().zip(numeric).enumerate().filter(|(_, (cell, _))| !cell.is_empty())
    {
        let mut below: Vec<String> =
            rest.iter().filter_map(|row| row.cells.get(column)).map(str::to_lowercase).collect();
        below.sort_unstable();
        below.dedup();
        if is_numeric {
            numbers.push(cell.parse::<i32>().ok().filter(|_| is_number(cell)));
        }
        if !is_numeric && (is_date(cell) || below.contains(&cell.to_lowercase())) {
            familiar += 1;
        } else if (is_numeric && !is_number(cell) && !is_missing_number(cell))
            || (!is_numeric && 2 * below.len() <= rest.len())
        {
            novel += 1;
        }
    }

    let numbers: Vec<i64> = numbers.into_iter().flatten().map(i64::from).collect();
    let step = numbers.get(1).map_or(0, |second| second - numbers[0]);
    let counts_up = (step == 1 || (step > 1 && numbers.len() > 2))
        && numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    let are_years = step == 1 && (1900..2100).contains(&numbers[0]);
    let has_fractions = rest
        .first()
        .is_some_and(|row| row.cells.iter().any(|cell| is_number(cell) && cell.contains(['.', ','])));
    match numeric.contains(&true) {
        true => {
            counts_up
                && familiar == 0
                && (novel > 0 || (numbers.len() > 2 && step == 1 && (has_fractions || are_years)))
        }
        false => novel > familiar || familiar == 0,
    }
}

/// Units are in brackets, or are short and stand over the columns of numbers alone.
fn are_units(record: &Record, numeric: &[bool]) -> bool {
    let is_unit = |(cell, &numeric): (&str, &bool)| cell.len() <= if numeric { 6 } else { 1 };
    record.filled().all(|cell| cell.starts_with(['(', '[']))
        || (record.cells.iter().any(|cell| ["", "-"].contains(&cell))
            && record.cells.iter().zip(numeric).all(is_unit))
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

/// The names that ARFF and KEEL files give in `@attribute` lines.
fn attributes(records: &[Record], width: usize) -> Option<Vec<String>> {
    let name = |record: &Record| {
        let line = cells(record).join(" ");
        let rest = line
            .get(..11)
            .filter(|word| word.eq_ignore_ascii_case("@attribute "))
            .map(|word| &line[word.len()..])?;
        let quoted = rest.strip_prefix(['\'', '"']).and_then(|inner| inner.split(['\'', '"']).next());
        quoted.or(rest.split([' ', '{']).next()).map(String::from)
    };
    Some(records.iter().filter_map(name).collect::<Vec<_>>()).filter(|names| names.len() == width)
}
