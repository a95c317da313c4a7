//! The built-in real table.

use super::table::{Column, Table};
use crate::settings::Dataset;
use std::collections::BTreeSet;

pub const CREDIT: &str = "Palmer penguins: collected by Kristen Gorman and the Palmer Station LTER, \
                          published by Horst, Hill and Gorman (CC0).";

pub fn table() -> Table {
    let rows: Vec<Vec<&str>> =
        include_str!("penguins.csv").lines().map(|line| line.split(',').collect()).collect();
    let mut columns = rows[0].iter().enumerate().map(|(index, &name)| {
        let cells = rows[1..].iter().map(|row| row[index]);
        let words: BTreeSet<&str> =
            cells.clone().filter(|&cell| cell != "NA" && cell.parse::<f64>().is_err()).collect();
        let category =
            |cell| words.iter().position(|&word| word == cell).map_or(f64::NAN, |index| index as f64);
        let values = cells.map(|cell| cell.parse().unwrap_or(category(cell))).collect();
        Column { name: name.into(), categories: words.into_iter().map(String::from).collect(), values }
    });
    let label = columns.next().expect("the species comes first");
    Table {
        name: Dataset::Penguins.label().into(),
        label,
        columns: columns.collect(),
        picture: None,
        origin: Default::default(),
    }
}
