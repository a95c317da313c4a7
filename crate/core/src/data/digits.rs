//! The built-in pictures: 1,797 handwritten digits of 8 × 8 pixels.

use super::Values;
use super::table::{Column, Table};
use crate::settings::Dataset;

pub const CREDIT: &str =
    "Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (UCI, 1998, CC BY 4.0).";

const SIDE: usize = 8;
/// Each line has a picture's pixels, row by row, as figures in this base. A space and its digit follow.
const LEVELS: u32 = 17;

pub fn table() -> Table {
    let lines: Vec<&[u8]> = include_str!("digits.txt").lines().map(str::as_bytes).collect();
    let values = |at: usize| -> Values {
        let figure =
            |line: &&[u8]| char::from(line[at]).to_digit(LEVELS).expect("the file holds only figures");
        lines.iter().map(figure).map(f64::from).collect()
    };
    let pixel =
        |at: usize| Column { name: format!("pixel {}", at + 1), categories: vec![], values: values(at) };
    Table {
        name: Dataset::Digits.label().into(),
        columns: (0..SIDE * SIDE).map(pixel).collect(),
        label: Column {
            name: "digit".into(),
            categories: (0..10).map(|digit: u8| digit.to_string()).collect(),
            values: values(SIDE * SIDE + 1),
        },
        picture: Some([SIDE; 2]),
        origin: Default::default(),
    }
}
