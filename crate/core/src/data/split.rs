//! Chooses the rows that are held out.

use super::build::CELL_WORK;
use super::extent;
use super::table::{MOST_CLASSES, Table};
use crate::support::random::{Random, Stream};
use crate::support::work::spend;
use std::collections::HashMap;

/// Rows of the table, in random order.
pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
}

/// Each class gives its share to the test set, and keeps at least one row for training.
/// Equal rows stay together, or the test would ask for answers that training has seen.
pub async fn stratified(table: &Table, test_share: f64, seed: u32) -> Split {
    let (strata, originals) = (strata(table), originals(table).await);
    let (mut sizes, mut copies) = ([0usize; MOST_CLASSES], vec![0; table.rows()]);
    strata.iter().for_each(|&stratum| sizes[stratum] += 1);
    originals.iter().for_each(|&original| copies[original] += 1);
    // Rounding the running total, not each class, keeps the overall share exact.
    let (mut seen, mut given) = (0, 0);
    let mut quotas = sizes.map(|size| {
        seen += size;
        let quota = ((seen as f64 * test_share).round() as usize - given).min(size.saturating_sub(1));
        given += quota;
        quota
    });
    let (mut order, mut sides) = (vec![0; table.rows()], vec![None; table.rows()]);
    Random::new(seed, Stream::Split).permutation(&mut order);
    spend(CELL_WORK * table.rows()).await;
    let (test, train) = order.iter().partition(|&&row| {
        let original = originals[row as usize];
        *sides[original].get_or_insert_with(|| {
            let quota = &mut quotas[strata[original]];
            quota.checked_sub(copies[original]).inspect(|&left| *quota = left).is_some()
        })
    });
    spend(CELL_WORK * table.rows()).await;
    Split { train, test }
}

/// Each row's class or, for regression, which fifth of the range its value lies in.
fn strata(table: &Table) -> Vec<usize> {
    let (labels, classifies) = (&table.label.values, !table.label.categories.is_empty());
    let [low, high] = extent(labels.iter().copied());
    let stratum = |&label: &f64| {
        if classifies { label as usize } else { (((label - low) / (high - low) * 5.0) as usize).min(4) }
    };
    labels.iter().map(stratum).collect()
}

/// For each row, the first row that equals it, going by a 64-bit hash.
async fn originals(table: &Table) -> Vec<usize> {
    let mut hashes = vec![0u64; table.rows()];
    for column in table.columns.iter().chain([&table.label]) {
        for (hash, &value) in hashes.iter_mut().zip(&column.values) {
            let mixed = *hash ^ if value.is_nan() { 1 } else { (value + 0.0).to_bits() };
            let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *hash = (mixed ^ mixed >> 29).wrapping_add(1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        }
        spend(CELL_WORK / 3 * hashes.len()).await;
    }
    let (mut firsts, mut originals) =
        (HashMap::with_capacity(hashes.len()), Vec::with_capacity(hashes.len()));
    for (row, hash) in hashes.into_iter().enumerate() {
        originals.push(*firsts.entry(hash).or_insert(row));
        spend(5 * CELL_WORK).await;
    }
    originals
}
