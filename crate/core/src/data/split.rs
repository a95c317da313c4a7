//! Chooses the rows that are held out.

use super::table::{MOST_CLASSES, Table};
use super::{CELL_WORK, extent};
use crate::support::random::{Random, Stream};
use crate::support::work::spend;

/// Rows of the table, in random order.
pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
}

/// Each class gives its share to the test set, and keeps at least one row for training.
pub async fn stratified(table: &Table, test_share: f64, seed: u32) -> Split {
    let (strata, mut sizes) = (strata(table), [0usize; MOST_CLASSES]);
    strata.iter().for_each(|&stratum| sizes[stratum] += 1);
    // Rounding the running total, not each class, keeps the overall share exact.
    let (mut seen, mut given) = (0, 0);
    let mut quotas = sizes.map(|size| {
        seen += size;
        let quota = ((seen as f64 * test_share).round() as usize - given).min(size.saturating_sub(1));
        given += quota;
        quota
    });
    let mut order = vec![0; table.rows()];
    Random::new(seed, Stream::Split).permutation(&mut order);
    spend(CELL_WORK * table.rows()).await;
    let (test, train) = order.iter().partition(|&&row| {
        let quota = &mut quotas[strata[row as usize]];
        quota.checked_sub(1).inspect(|&left| *quota = left).is_some()
    });
    spend(CELL_WORK * table.rows()).await;
    Split { train, test }
}

/// Each row's class or, for regression, which fifth of the range its value lies in.
fn strata(table: &Table) -> Vec<usize> {
    let (labels, classifies) = (&table.label.values, !table.label.categories.is_empty());
    let [low, high] = extent(labels.iter());
    let stratum = |label: f64| {
        if classifies { label as usize } else { (((label - low) / (high - low) * 5.0) as usize).min(4) }
    };
    labels.iter().map(stratum).collect()
}
