//! Finds the rows that only sum up the rows above them. Their numbers must prove it.

use crate::grid::Cells;
use crate::number::{self, Decimal};
use unspiral_core::comparison::statistics::quantile;

const WORDS: [&str; 21] = [
    "total",
    "totals",
    "subtotal",
    "grand",
    "sum",
    "summe",
    "gesamt",
    "average",
    "avg",
    "mean",
    "mittelwert",
    "median",
    "std",
    "stdev",
    "sd",
    "standard",
    "min",
    "minimum",
    "max",
    "maximum",
    "count",
];

/// Where more rows than this have such a word, it is a class. Only the last rows are then tried.
const MOST_TRIED: usize = 40;

/// The indices of the rows, in order.
pub fn find(columns: &[Cells]) -> Vec<usize> {
    let rows = columns[0].len();
    let is_named = |row: usize| {
        let mut words =
            columns.iter().take(3).filter_map(|cells| cells.get(row).split([' ', ':', '.']).next());
        words.any(|word| {
            word.starts_with(char::is_alphabetic)
                && WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
        })
    };
    let has_gap = |row: usize| columns.iter().any(|cells| cells.get(row).is_empty());
    let mut tried: Vec<usize> =
        (2..rows).filter(|&row| is_named(row) || (row == rows - 1 && has_gap(row))).collect();
    if tried.len() > MOST_TRIED {
        tried.retain(|&row| row + 10 > rows);
    }
    let mut totals: Vec<usize> = vec![];
    for row in tried {
        // A word that other rows have too, such as the class "average", does not make a row stand out.
        let is_unique = |cells: &Cells| {
            cells
                .iter()
                .enumerate()
                .all(|(other, cell)| other == row || totals.contains(&other) || cell != cells.get(row))
        };
        let words = columns.iter().filter(|cells| cells.get(row).starts_with(char::is_alphabetic));
        let stands_out = is_named(row) && words.take(1).all(is_unique);
        let numbers: Vec<&Cells> = columns.iter().filter(|cells| number::is_number(cells.get(row))).collect();
        let sums_up = |start: usize| {
            let found: Vec<_> = numbers
                .iter()
                .map(|cells| matches(cells, row, (start..row).filter(|other| !totals.contains(other))))
                .collect();
            let agreeing = |figure: usize| found.iter().filter(|found| found[figure]).count();
            if stands_out {
                (0..FIGURES).any(|figure| 2 * agreeing(figure) > numbers.len())
            } else {
                numbers.len() > 1
                    && agreeing(0) == numbers.len()
                    && row - start > 4
                    && (is_named(row) || has_gap(row))
            }
        };
        let follows_total = stands_out && totals.last() == Some(&(row - 1));
        if follows_total || sums_up(0) || totals.last().is_some_and(|last| sums_up(last + 1)) {
            totals.push(row);
        }
    }
    totals
}

const FIGURES: usize = 9;

/// Whether a cell is the sum, the mean, the median and so on of the cells `above`, to its last digit.
fn matches(cells: &Cells, row: usize, above: impl Iterator<Item = usize> + Clone) -> [bool; FIGURES] {
    let mut found = [false; FIGURES];
    for &decimal in Decimal::ALL {
        let Some(value) = number::parse(cells.get(row), decimal) else { continue };
        let mut values: Vec<f64> =
            above.clone().filter_map(|other| number::parse(cells.get(other), decimal)).collect();
        values.sort_unstable_by(f64::total_cmp);
        let [least, .., most] = values[..] else { continue };
        let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
        let squares: f64 = values.iter().map(|value| (value - sum / count).powi(2)).sum();
        let deviations = [count - 1.0, count].map(|divisor| (squares / divisor).sqrt());
        let figures =
            [sum, sum / count, quantile(&values, 0.5), least, most, count, deviations[0], deviations[1]];
        let digits = value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let slack = 0.51 * 0.1f64.powi(digits as i32) + 1e-9 * value.abs();
        found.iter_mut().zip(figures).for_each(|(found, figure)| *found |= (figure - value).abs() <= slack);
        // A sum that was typed in may be out of date. It is still far beyond any row.
        found[FIGURES - 1] |= value > 3.0 * most && (value - sum).abs() < 0.2 * sum;
    }
    found
}
