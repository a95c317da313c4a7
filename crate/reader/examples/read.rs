//! Prints the table that a file gives: `cargo run -p unspiral-reader --example read -- FILE`.

use unspiral_reader::{Options, TableFile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: read FILE")?;
    let table = TableFile::new(&std::fs::read(path)?)?.table("", &Options::default())?;
    println!("{} rows", table.rows());
    for column in [&table.label].into_iter().chain(&table.columns) {
        println!("{} {:?} {:?}", column.name, column.categories, column.values.to_vec());
    }
    Ok(())
}
