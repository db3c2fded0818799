//! Reads the `.pest` files with pest, and writes them out as the table that `src/driver.rs` runs.

#![allow(clippy::disallowed_methods, reason = "a build script reads and writes files")]

mod table;

use std::error::Error;
use std::path::Path;

const FILES: [&str; 6] = ["line.pest", "clause.pest", "complement.pest", "noun.pest", "amount.pest", "words.pest"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut grammar = String::new();
    for file in FILES {
        println!("cargo::rerun-if-changed={file}");
        grammar += &std::fs::read_to_string(file)?;
    }
    let (_, rules) = pest_meta::unwrap_or_report(pest_meta::parse_and_optimize(&grammar));
    let table = table::Table::of(&rules)?;
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("table.rs"), table.to_string())?)
}
