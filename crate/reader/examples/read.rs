//! Prints the table that a file gives: `cargo run -p unspiral-reader --example read -- FILE`.

use unspiral_reader::{Options, Reading, decode};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: read FILE")?;
    let options = Options::default();
    let table = Reading::new(decode(&std::fs::read(path)?)?.into(), options.form)?.table("", &options)?;
    println!("{} rows", table.rows());
    for column in [&table.label].into_iter().chain(&table.columns) {
        println!("{} {:?} {:?}", column.name, column.categories, column.values);
    }
    Ok(())
}
