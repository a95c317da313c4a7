//! Chooses the points that are held out.

use crate::random::{Random, Stream};

/// A shuffled order of the points with the training points first, and how many those are.
/// Each class gives its share to the test set, and keeps at least one point for training.
pub fn stratified(classes: &[usize], test_share: f64, seed: u32) -> (Vec<usize>, usize) {
    let mut sizes = vec![0; classes.iter().max().map_or(0, |last| last + 1)];
    classes.iter().for_each(|&class| sizes[class] += 1);
    // Rounding the running total, not each class, keeps the overall share exact.
    let (mut seen, mut given) = (0, 0);
    let mut quotas: Vec<usize> = (sizes.iter())
        .map(|&size: &usize| {
            seen += size;
            let quota = ((seen as f64 * test_share).round() as usize - given).min(size.saturating_sub(1));
            given += quota;
            quota
        })
        .collect();
    let mut order = vec![0; classes.len()];
    Random::new(seed, Stream::Split).permutation(&mut order);
    let (test, mut train): (Vec<usize>, Vec<usize>) =
        order.iter().map(|&point| point as usize).partition(|&point| {
            let quota = &mut quotas[classes[point]];
            let held_out = *quota > 0;
            *quota -= usize::from(held_out);
            held_out
        });
    let train_count = train.len();
    train.extend(test);
    (train, train_count)
}
