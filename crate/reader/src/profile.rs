//! What one column holds, and whether it is fit to be a feature.

use crate::cells::Cells;
use crate::declared::Declared;
use crate::dialect::Separator;
use crate::number::{self, Decimal, is_date, is_missing, is_missing_number};
use crate::text::single_spaced;
use std::collections::{BTreeMap, HashMap};
use unicode_normalization::UnicodeNormalization;
use unspiral_core::data::Values;
use unspiral_core::data::table::{Column, LARGEST, MOST_CLASSES};

/// Beyond this many different words, a column is not read any further.
const MOST_WORDS: usize = 1000;

/// A column with more categories than this is left out unless it is asked for.
const MOST_CATEGORIES: usize = 50;

pub const NO_NUMBER: &str = "is not a number, as the others are";
pub const AMBIGUOUS: &str = "could have decimals or thousands. Choose the decimal mark";

/// Why a column is left out by default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unfit {
    Empty,
    Constant,
    RowNumbers,
    Ids,
    Dates,
    FreeText,
    Declared,
}

pub struct Profile {
    pub column: Column,
    pub is_text: bool,
    pub missing: usize,
    /// The different numbers in rising order, if they are few enough to be classes.
    pub levels: Option<Vec<f64>>,
    pub unfit: Option<Unfit>,
    /// The rows whose cells keep the column from being used, and what is wrong with each.
    pub faults: Vec<(usize, &'static str)>,
    /// Whether the file says that it is the label.
    pub is_label: bool,
    /// Whether letter case matters, and whether `NA` is a word. None where that makes no difference.
    pub match_case: Option<bool>,
    pub keep_na: Option<bool>,
}

/// What the user, the column itself and the rest of the file say about how it is read.
#[derive(Clone, Copy)]
pub struct Notation {
    pub decimal: Option<Decimal>,
    pub separator: Separator,
    pub is_text: Option<bool>,
    pub match_case: bool,
    pub keep_na: bool,
    /// Whether the header has an empty cell for it, as for an index that pandas or R has saved.
    pub is_unnamed: bool,
    pub declared: Declared,
}

impl Profile {
    pub fn new(name: String, cells: &Cells, notation: Notation) -> Self {
        let is_text = notation.is_text.unwrap_or(notation.declared.is_category);
        let numbers = (!is_text).then(|| Self::of_numbers(&name, cells, notation)).flatten();
        let mut profile = numbers.unwrap_or_else(|| Self::of_words(&name, cells, notation));
        profile.missing = profile.column.values.iter().filter(|value| value.is_nan()).count();
        profile.unfit = notation
            .declared
            .is_ignored
            .then_some(Unfit::Declared)
            .or(profile.find_unfitness(cells, notation));
        profile.is_label = notation.declared.is_label;
        profile
    }

    fn of(column: Column, is_text: bool, faults: Vec<(usize, &'static str)>) -> Self {
        let levels = (!is_text).then(|| levels(&column.values)).flatten();
        Self {
            column,
            is_text,
            missing: 0,
            levels,
            unfit: None,
            faults,
            is_label: false,
            match_case: None,
            keep_na: None,
        }
    }

    /// `None` for a column of words, or of codes such as `2, 4, more` or `A/5 211`. In a column that the user has
    /// said to hold numbers, words are missing cells.
    fn of_numbers(name: &str, cells: &Cells, notation: Notation) -> Option<Self> {
        let (decimal, doubt) = settle(cells, notation);
        let (mut faults, is_forced) = (Vec::from_iter(doubt), notation.is_text == Some(false));
        let (mut values, mut numbers, mut words) = (Vec::with_capacity(cells.len()), 0, 0);
        let unit = shared_unit(cells);
        for (row, cell) in cells.iter().enumerate() {
            let cell = unit.and_then(|unit| cell.strip_suffix(unit)).map_or(cell, str::trim_end);
            // A point among decimal commas, as in 1.5, can only be a decimal point.
            let value = number::parse(cell, decimal).or_else(|| number::parse(cell, number::evidence(cell)?));
            match value {
                Some(value) if value.abs() > LARGEST => faults.push((row, "is too large: the limit is 1e30")),
                Some(_) => numbers += 1,
                None if is_forced || is_missing_number(cell) => {}
                None if words > numbers + MOST_WORDS => return None,
                None => {
                    words += 1;
                    faults.push((row, NO_NUMBER));
                }
            }
            values.push(value.map_or(f64::NAN, |value| value + 0.0));
        }
        let name = unit
            .filter(|unit| !name.contains(&format!("({unit})")))
            .map_or(name.into(), |unit| format!("{name} ({unit})"));
        // A few words are slips, and are reported. Many make it a column of codes.
        let is_text = words >= numbers.max(1) || (words > 2 && 10 * words > numbers);
        (!is_text).then(|| Self::of(Column::numbers(&name, values), false, faults))
    }

    /// Words that differ only in case, blanks, Unicode form or a full stop are one category, in its commonest spelling.
    fn of_words(name: &str, cells: &Cells, notation: Notation) -> Self {
        let is_missing = |cell: &str| if notation.keep_na { cell.is_empty() } else { is_missing(cell) };
        let (mut spellings, mut fault) = (HashMap::<&str, usize>::new(), None);
        for (row, cell) in cells.iter().enumerate().filter(|(_, cell)| !is_missing(cell)) {
            *spellings.entry(cell).or_default() += 1;
            if spellings.len() > MOST_WORDS {
                fault = Some((row, "is one of more than 1,000 different words: too many for categories"));
                break;
            }
        }
        let tidy = |word: &str| single_spaced(word).nfc().collect::<String>();
        let grouped = |match_case: bool| {
            let mut groups = BTreeMap::<(String, String), Vec<&str>>::new();
            for &word in spellings.keys() {
                let key = tidy(word).trim_end_matches('.').nfkc().collect::<String>().replace('’', "'");
                groups
                    .entry((key.to_lowercase(), if match_case { key } else { String::new() }))
                    .or_default()
                    .push(word);
            }
            groups
        };
        let case_differs = grouped(true).len() > grouped(false).len();
        let groups = grouped(notation.match_case);
        let commonest = |words: &Vec<&str>| {
            words.iter().max_by_key(|&word| (spellings[word], word)).map_or(String::new(), |word| tidy(word))
        };
        let categories = groups.values().map(commonest).collect();
        let indices: HashMap<&str, f64> = groups
            .values()
            .enumerate()
            .flat_map(|(index, words)| words.iter().map(move |&word| (word, index as f64)))
            .collect();
        let value = |cell| {
            if is_missing(cell) {
                f64::NAN
            } else if fault.is_some() {
                0.0
            } else {
                indices[cell]
            }
        };
        let column = Column { name: name.into(), categories, values: cells.iter().map(value).collect() };
        let has_na = cells.iter().any(|cell| !cell.is_empty() && number::is_missing(cell));
        Self {
            match_case: case_differs.then_some(notation.match_case),
            keep_na: has_na.then_some(notation.keep_na),
            ..Self::of(column, true, Vec::from_iter(fault))
        }
    }

    /// How many rows have each category or level, or else lie in each of a few stretches of the range.
    pub fn bars(&self) -> Vec<usize> {
        let [low, high] = unspiral_core::data::extent(self.column.values.iter());
        let levels = self.levels.as_ref().filter(|levels| levels.len() <= 2.max(self.known() / 2));
        let count =
            if self.is_text { self.column.categories.len() } else { levels.map_or(MOST_CLASSES, Vec::len) };
        let mut bars = vec![0; count.min(MOST_CLASSES)];
        for value in self.column.values.iter().filter(|value| !value.is_nan()) {
            let bar = match levels {
                Some(levels) => levels.partition_point(|level| *level < value),
                None => ((value - low) / (high - low) * bars.len() as f64) as usize,
            };
            let last = bars.len() - 1;
            bars[bar.min(last)] += 1;
        }
        bars
    }

    pub fn known(&self) -> usize {
        self.column.values.count() - self.missing
    }

    /// The number of different values, if they are words or few.
    pub fn distinct(&self) -> Option<usize> {
        if self.is_text { Some(self.column.categories.len()) } else { self.levels.as_ref().map(Vec::len) }
    }

    fn find_unfitness(&self, cells: &Cells, notation: Notation) -> Option<Unfit> {
        let words = name_words(&self.column.name);
        let ends_in = |list: &[&str]| words.last().is_some_and(|word| list.contains(&&word[..]));
        let mostly = |test: &dyn Fn(&str) -> bool| {
            let some = cells.iter().filter(|cell| !is_missing(cell)).take(50);
            2 * some.clone().filter(|cell| test(cell)).count() > some.count()
        };
        let varied = self.distinct().is_none_or(|distinct| 2 * distinct > self.known() && self.known() > 5);
        let is_id = ends_in(&["id", "uuid", "guid", "key", "index", "idx", "rownames"])
            || notation.is_unnamed
            || self.column.name.starts_with("Unnamed: ");
        match self.distinct() {
            Some(0) if self.faults.is_empty() => Some(Unfit::Empty),
            _ if self.is_text
                && ends_in(&["comment", "comments", "note", "notes", "remark", "remarks", "description"]) =>
            {
                Some(Unfit::FreeText)
            }
            Some(1) if self.faults.is_empty() => Some(Unfit::Constant),
            _ if self.is_text && mostly(&is_date) => Some(Unfit::Dates),
            Some(distinct) if self.is_text => {
                let is_prose = mostly(&|cell| cell.split_whitespace().count() > 2);
                if is_prose && (varied || self.missing > self.known()) {
                    Some(Unfit::FreeText)
                } else {
                    (varied || distinct > MOST_CATEGORIES).then_some(Unfit::Ids)
                }
            }
            _ if words.iter().any(|word| ["date", "datetime", "timestamp", "datum"].contains(&&word[..])) => {
                Some(Unfit::Dates)
            }
            _ if self.column.values.iter().any(|value| value.fract().abs() > 0.0) => None,
            _ if !matches!(&words.concat()[..], "x" | "x1" | "x2" | "y")
                && self.counts_rows(ends_in(&["no", "nr", "number", "row"])) =>
            {
                Some(Unfit::RowNumbers)
            }
            // Where no header says so, long whole numbers in the first column are IDs too.
            _ => (varied && (is_id || (self.column.name == "column 1" && mostly(&|cell| cell.len() > 4))))
                .then_some(Unfit::Ids),
        }
    }

    /// Whether its whole numbers count the rows: in order, with a few gaps or fresh starts, or shuffled.
    fn counts_rows(&self, is_named_so: bool) -> bool {
        let (values, rows) = (self.column.values.to_vec(), self.column.values.count());
        let [low, high] = unspiral_core::data::extent(values.iter().copied());
        let steps = |step: f64| values.windows(2).filter(|pair| pair[1] - pair[0] == step).count();
        let in_order = 5 * steps(1.0).max(steps(-1.0)) >= 4 * (rows - 1);
        let is_dense = || {
            let mut seen = vec![false; 2 * rows];
            values.iter().all(|&value| {
                seen.get_mut((value - low) as usize).is_some_and(|seen| !std::mem::replace(seen, true))
            })
        };
        let are_years = !is_named_so && low >= 1500.0 && high <= 2200.0;
        // A grid's coordinate counts up too, but over a range that is short beside the table.
        rows > 4
            && !are_years
            && ((in_order && (is_named_so || 2.0 * (high - low + 1.0) >= rows as f64))
                || ((rows > 20 || is_named_so) && is_dense()))
    }
}

/// The lower-case words of a name such as `PassengerId` or `sample_no.`.
pub fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The unit that follows every number, as in `12.5 kg`.
fn shared_unit(cells: &Cells) -> Option<&str> {
    let mut known = cells.iter().filter(|cell| !is_missing_number(cell));
    let first = known.clone().next()?;
    let unit = first.trim_start_matches(|letter: char| letter.is_ascii_digit() || "+-., ".contains(letter));
    let follows_number =
        |cell: &str| cell.strip_suffix(unit).is_some_and(|rest| number::is_number(rest.trim_end()));
    // Digits after it would make it a date or an exponent.
    (!unit.is_empty()
        && unit.len() < 10
        && !unit.contains(|letter: char| letter.is_ascii_digit())
        && known.all(follows_number))
    .then_some(unit)
}

/// The decimal mark where nothing proves it, and a fault if it could well be either.
fn settle(cells: &Cells, notation: Notation) -> (Decimal, Option<(usize, &'static str)>) {
    if let Some(decimal) = notation.decimal {
        return (decimal, None);
    }
    // Every mark here has three digits after it. In money, or beside numbers with none, it likely groups thousands.
    let mark = if cells.contains(',') { ',' } else { '.' };
    let Some(marked) = cells
        .contains(mark)
        .then(|| cells.iter().position(|cell| cell.contains(mark) && number::is_number(cell)))
        .flatten()
    else {
        return (Decimal::Point, None);
    };
    let is_mixed = cells.iter().any(|cell| !cell.contains(mark) && number::is_number(cell));
    match (mark, notation.separator, is_mixed) {
        _ if cells.get(marked).contains(['$', '€', '£', '¥']) => {
            (if mark == ',' { Decimal::Point } else { Decimal::Comma }, None)
        }
        (',', Separator::Semicolon, false) => (Decimal::Comma, None),
        (',', Separator::Comma, true) => (Decimal::Point, None),
        (',', ..) | (_, Separator::Semicolon, _) => (Decimal::Point, Some((marked, AMBIGUOUS))),
        _ => (Decimal::Point, None),
    }
}

fn levels(values: &Values) -> Option<Vec<f64>> {
    let mut levels = vec![];
    for value in values.iter().filter(|value| !value.is_nan()) {
        if !levels.contains(&value) {
            levels.push(value);
        }
        if levels.len() > MOST_CLASSES {
            return None;
        }
    }
    levels.sort_unstable_by(f64::total_cmp);
    Some(levels)
}
