//! Lists the page's files, for `src/page.rs` to build into the program.
#![allow(clippy::disallowed_methods, reason = "a build script reads and writes files")]

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=page");
    let mut list = String::new();
    for entry in WalkDir::new("page").sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix("page")?.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() {
            list +=
                &format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/page/\", {path:?}))),\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("page.rs"), format!("&[{list}]"))?)
}
