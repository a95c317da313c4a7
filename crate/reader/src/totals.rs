//! Finds the rows that only sum up the rows above them. Their numbers must prove it.

use crate::cells::Cells;
use crate::number::{self, Decimal};
use unspiral_core::comparison::statistics::quantile;
use unspiral_core::data::extent;

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    Sum,
    Mean,
    Median,
    Deviation,
    Least,
    Most,
    Count,
}

const WORDS: [(Figure, &[&str]); 7] = [
    (Figure::Sum, &["total", "totals", "subtotal", "sum", "summe", "gesamt"]),
    (Figure::Mean, &["average", "avg", "mean", "mittelwert"]),
    (Figure::Median, &["median"]),
    (Figure::Deviation, &["std", "stdev", "sd", "deviation"]),
    (Figure::Least, &["min", "minimum"]),
    (Figure::Most, &["max", "maximum"]),
    (Figure::Count, &["count"]),
];

/// Where more rows than this have such a word, only the last rows are tried.
const MOST_TRIED: usize = 40;

/// The indices of the rows, in order.
pub fn find(columns: &[Cells]) -> Vec<usize> {
    let rows = columns[0].len();
    let mut tried: Vec<(usize, Figure)> =
        (2..rows).filter_map(|row| Some((row, claim(columns, row)?.1))).collect();
    if tried.len() > MOST_TRIED {
        tried.retain(|&(row, _)| row + 10 > rows);
    }
    let numbers = |row: usize| columns.iter().filter(move |cells| number::is_number(cells.get(row)));
    let mut totals: Vec<usize> = vec![];
    for (row, figure) in tried {
        let others = |start: usize| (start..row).filter(|other| !totals.contains(other));
        let sums_up = |start| {
            2 * numbers(row).filter(|cells| matches(cells, row, figure, others(start), 0.2)).count()
                > numbers(row).count()
        };
        // A word that rows have too, such as the class "average", is no claim.
        let is_class = claim(columns, row)
            .is_some_and(|(cells, _)| others(0).any(|other| cells.get(other) == cells.get(row)));
        if !is_class
            && (sums_up(0) || totals.last().is_some_and(|&last| last + 1 == row || sums_up(last + 1)))
        {
            totals.push(row);
        }
    }
    // With no word for it, the last row must hold the exact sums.
    let is_sum = |last| {
        numbers(last).count() > 1
            && numbers(last).all(|cells| matches(cells, last, Figure::Sum, 0..last, 0.0))
    };
    totals.extend((totals.is_empty() && rows > 5 && is_sum(rows - 1)).then(|| rows - 1));
    totals
}

/// The figure that a row's only word names, and the word's column. A row with a second word has a label.
fn claim(columns: &[Cells], row: usize) -> Option<(&Cells, Figure)> {
    let is_word = |cells: &&Cells| {
        cells.get(row).starts_with(char::is_alphabetic) && !number::is_missing_number(cells.get(row))
    };
    let cells = columns.iter().take(3).find(is_word)?;
    let figure = cells.get(row).split([' ', ':', '.']).find_map(|word| {
        WORDS.iter().find(|(_, words)| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    })?;
    (columns.iter().filter(is_word).count() == 1).then_some((cells, figure.0))
}

/// Whether a cell is that figure of the cells `above`, to its last digit. A sum that was typed in may be out of
/// date, so one that is far beyond every row may be off by the share `leeway`.
fn matches(
    cells: &Cells,
    row: usize,
    figure: Figure,
    above: impl Iterator<Item = usize> + Clone,
    leeway: f64,
) -> bool {
    Decimal::ALL.iter().any(|&decimal| {
        let Some(value) = number::parse(cells.get(row), decimal) else { return false };
        let mut values: Vec<f64> =
            above.clone().filter_map(|other| number::parse(cells.get(other), decimal)).collect();
        let (count, sum, [least, most]) =
            (values.len() as f64, values.iter().sum::<f64>(), extent(values.iter().copied()));
        let digits = value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let is_near =
            |truth: f64| (truth - value).abs() <= 0.51 * 0.1f64.powi(digits as i32) + 1e-9 * value.abs();
        match figure {
            _ if count < 2.0 => false,
            // Values around zero add up to something that could be a row.
            Figure::Sum if leeway == 0.0 => value > most && is_near(sum),
            Figure::Sum => is_near(sum) || (value > 3.0 * most && (value - sum).abs() < leeway * sum),
            Figure::Mean => is_near(sum / count),
            Figure::Median => {
                values.sort_unstable_by(f64::total_cmp);
                is_near(quantile(&values, 0.5))
            }
            Figure::Deviation => {
                let squares: f64 = values.iter().map(|value| (value - sum / count).powi(2)).sum();
                is_near((squares / count).sqrt()) || is_near((squares / (count - 1.0)).sqrt())
            }
            Figure::Least => value == least,
            Figure::Most => value == most,
            Figure::Count => value == count,
        }
    })
}
