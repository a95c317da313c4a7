//! What the user should know about a table before they train on it.

use crate::profile::{Profile, name_words};
use std::collections::HashMap;
use unspiral_core::data::Scaling;
use unspiral_core::data::table::{Column, MOST_CLASSES, Table};

/// In fewer rows, a column may match the label by chance.
const FEWEST_ROWS: usize = 20;

pub fn leaks(table: &Table) -> impl Iterator<Item = String> {
    let telling =
        table.columns.iter().filter(|column| table.rows() >= FEWEST_ROWS && gives_away(column, &table.label));
    telling.take(3).map(|column| {
        format!(
            "\"{}\" gives the label away: it predicts \"{}\" perfectly by itself. Leave it out, unless you would know it for a new row.",
            column.name, table.label.name
        )
    })
}

fn gives_away(column: &Column, label: &Column) -> bool {
    let pairs = || column.values.iter().zip(label.values.iter()).filter(|(value, _)| !value.is_nan());
    let count = pairs().count();
    if 2 * count < label.values.count() {
        return false;
    }
    if !column.categories.is_empty() {
        let mut labels = HashMap::new();
        return pairs().all(|(value, label)| *labels.entry(value as usize).or_insert(label) == label)
            && 3 * labels.len() <= count;
    }
    if label.categories.is_empty() {
        let [x, y] = [column, label].map(|column| Scaling::standard(&column.values.to_vec()));
        let products = pairs().map(|(value, label)| f64::from(x.apply(value)) * f64::from(y.apply(label)));
        return (products.sum::<f64>() / count as f64).abs() > 0.9999;
    }
    // Each class has a stretch of the values to itself.
    let mut ranges = [[f64::INFINITY, f64::NEG_INFINITY]; MOST_CLASSES];
    for (value, class) in pairs() {
        let [low, high] = &mut ranges[class as usize];
        (*low, *high) = (low.min(value), high.max(value));
    }
    ranges.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    ranges.windows(2).all(|pair| pair[0][1] < pair[1][0])
}

/// For a column that looks like the label, but for its many classes.
pub fn too_many_classes(profiles: &[Profile], label: usize) -> Option<String> {
    profiles.iter().enumerate().find_map(|(index, profile)| {
        let (name, count) = (&profile.column.name, profile.column.categories.len());
        let is_named = name_words(name).iter().any(|word| ["label", "class"].contains(&&word[..]));
        if profile.is_text {
            let is_likely = (is_named || index == 0 || index == profiles.len() - 1) && 3 * count <= profile.known();
            (index != label && is_likely && count > MOST_CLASSES)
                .then(|| format!("\"{name}\" may be the label, but it has {count} classes; the limit is {MOST_CLASSES}."))
        } else {
            let are_codes = profile.levels.is_none() && profile.column.values.iter().all(|value| value.is_nan() || value.fract() == 0.0);
            (index == label && is_named && are_codes)
                .then(|| format!("\"{name}\" has more than {MOST_CLASSES} values, the limit for classes, so it is predicted as a number."))
        }
    })
}
