//! Single cells: numbers as people write them, missing values and dates.

use unspiral_core::choices;

choices! {
    Decimal {
        Point = "point" "Point: 1.5",
        Comma = "comma" "Comma: 1,5",
    }
}

impl Decimal {
    /// The decimal mark, and the mark that then groups thousands.
    fn marks(self) -> (char, char) {
        if self == Self::Point { ('.', ',') } else { (',', '.') }
    }
}

pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 10] = ["", "?", "NA", "N/A", "#N/A", "n.a.", "NaN", "null", "<NA>", "#NV"];
    cell.len() <= 4 && WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Among numbers, more cells stand for a missing value than among words.
pub fn is_missing_number(cell: &str) -> bool {
    is_missing(cell)
        || is_spreadsheet_error(cell)
        || ["-", "–", "—", "--", ".", "..", "none", "missing", "unknown"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(cell))
}

/// Such as `#DIV/0!`, `#NAME?` or `Err:502`, in any language.
fn is_spreadsheet_error(cell: &str) -> bool {
    (cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ')) || cell.starts_with("Err:")
}

/// Whether it is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    Decimal::ALL.iter().any(|&decimal| parse(cell, decimal).is_some())
}

/// The decimal mark, if the cell is a number under that one alone. `1,234` could have either.
pub fn evidence(cell: &str) -> Option<Decimal> {
    if !cell.bytes().any(|byte| matches!(byte, b',' | b'.')) {
        return None;
    }
    match [Decimal::Point, Decimal::Comma].map(|decimal| parse(cell, decimal)) {
        [Some(_), None] => Some(Decimal::Point),
        [None, Some(_)] => Some(Decimal::Comma),
        _ => None,
    }
}

/// Takes grouped thousands, a currency or percent sign, and an accountant's brackets.
pub fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let (mark, group) = decimal.marks();
    if let Some(plain) = (decimal == Decimal::Point).then(|| cell.parse::<f64>().ok()).flatten() {
        return Some(plain).filter(|number| number.is_finite());
    }
    let is_unit = |letter: char| letter.is_whitespace() || "$€£¥%".contains(letter);
    let body = cell.trim_matches(is_unit);
    let bracketed = body.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negated = bracketed.or(body.strip_prefix(['-', '−', '–'])).or(body.strip_suffix('-'));
    let body = negated.or(body.strip_prefix('+')).unwrap_or(body).trim_matches(is_unit);
    if !body.starts_with(|letter: char| letter.is_ascii_digit() || letter == mark) {
        return None;
    }
    let (whole, fraction) = body.split_once(mark).unwrap_or((body, ""));
    let is_group = |letter: char| letter == group || letter.is_whitespace() || "'’".contains(letter);
    let mut digits = String::with_capacity(body.len());
    if whole.contains(is_group) {
        let groups: Vec<&str> = whole.split(is_group).collect();
        // Three digits at the end, and two or three before, as in India.
        let fits = |(index, group): (usize, &&str)| match index {
            0 => (1..=3).contains(&group.len()) && !group.starts_with('0'),
            _ => group.len() == 3 || (group.len() == 2 && index < groups.len() - 1),
        };
        if !groups.iter().enumerate().all(fits) {
            return None;
        }
        digits.extend(groups);
    } else {
        digits += whole;
    }
    if whole.len() < body.len() {
        digits.extend([".", fraction]);
    }
    let number = digits.parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(if negated.is_some() { -number } else { number })
}

/// Whether a cell that is no number is a date or a time, in any order of day, month and year.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december \
januar februar märz mai juni juli oktober dezember janvier février mars avril juin juillet août décembre enero abril agosto diciembre";
    let runs = |keep: fn(char) -> bool| cell.split(move |letter| !keep(letter)).filter(|run| !run.is_empty());
    let numbers: Vec<usize> = runs(|letter| letter.is_ascii_digit()).map(str::len).collect();
    let is_month =
        |word: &str| word.len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(&word.to_lowercase()));
    let starts_with_digit = cell.starts_with(|letter: char| letter.is_ascii_digit());
    match numbers[..] {
        [] => false,
        _ if runs(char::is_alphabetic).any(is_month) => cell.len() <= 40,
        [1 | 2 | 4, 1 | 2, 1 | 2 | 4, ..] | [4, 2] | [1 | 2, 4] => starts_with_digit,
        [1 | 2, 2] => starts_with_digit && cell.contains(':'),
        _ => false,
    }
}
