//! Formats that say themselves what their columns are: ARFF and KEEL, Orange's, and scikit-learn's.

use crate::dialect::Record;
use unspiral_core::{Result, ensure};

/// What a file says of one column.
#[derive(Clone, Copy, Default)]
pub struct Declared {
    pub is_category: bool,
    pub is_label: bool,
    pub is_ignored: bool,
}

pub struct Arff {
    pub columns: Vec<(String, Declared)>,
    pub first_line: usize,
}

/// `None` unless the text has `@attribute` lines and then `@data`.
pub fn arff(text: &str) -> Result<Option<Arff>> {
    let lines = text.lines().map(str::trim).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('%'));
    let mut columns = vec![];
    while let Some((line, number)) = lines.next().filter(|(line, _)| line.starts_with('@')) {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("@attribute") {
            columns.push(attribute(rest.trim_start()));
        } else if keyword.eq_ignore_ascii_case("@data") && !columns.is_empty() {
            ensure!(
                lines.next().is_none_or(|(row, _)| !row.starts_with('{')),
                "This is sparse ARFF, which lists only the cells that are not zero. Save it as dense ARFF or as CSV."
            );
            return Ok(Some(Arff { columns, first_line: number + 1 }));
        }
    }
    Ok(None)
}

fn attribute(text: &str) -> (String, Declared) {
    let quoted = ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
    let (name, kind) =
        quoted.unwrap_or_else(|| text.split_at(text.find([' ', '\t', '{']).unwrap_or(text.len())));
    (name.into(), Declared { is_category: kind.trim_start().starts_with('{'), ..Declared::default() })
}

/// What the lines of types and of flags below Orange's header say, and how many records they are.
pub fn orange(below: &[Record]) -> Option<(Vec<Declared>, usize)> {
    const TYPES: [&str; 9] = ["", "c", "continuous", "d", "discrete", "s", "string", "t", "time"];
    const FLAGS: [&str; 9] = ["", "class", "c", "meta", "m", "ignore", "i", "weight", "w"];
    let (types, next) = (below.first()?, below.get(1)?);
    // A discrete column may list its values in place of its type. An empty line of flags is no record.
    let is_type = |cell: &str| {
        TYPES.contains(&cell) || (cell.contains(' ') && next.cells.iter().any(|flag| flag == "class"))
    };
    let has_flags =
        next.cells.iter().all(|cell| FLAGS.contains(&cell)) && next.cells.iter().any(|cell| cell.len() != 1);
    (types.cells.iter().all(is_type) && (has_flags || next.line == types.line + 2)).then_some(())?;
    let column = |(index, kind): (usize, &str)| {
        let flag = next.cells.get(index).filter(|_| has_flags).unwrap_or_default();
        let is_label = flag.starts_with('c');
        Declared {
            is_category: kind.starts_with('d') || kind.contains(' '),
            is_label,
            is_ignored: !is_label && !flag.is_empty(),
        }
    };
    Some((types.cells.iter().enumerate().map(column).collect(), 1 + usize::from(has_flags)))
}

/// scikit-learn's files start with the numbers of rows and of features.
pub fn is_count_line(record: &Record, width: usize, text: &str) -> bool {
    let count = |index| record.cells.get(index).and_then(|cell| cell.parse::<usize>().ok());
    count(1) == Some(width - 1)
        && record.cells.iter().skip(2).all(|cell| cell.parse::<f64>().is_err())
        && count(0) == Some(text.lines().filter(|line| !line.trim().is_empty()).count() - 1)
}
