//! Lists the files of `cards/`, the example set, so that the program can embed them.
#![allow(clippy::disallowed_methods, reason = "a build script reads and writes files")]

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=cards");
    let mut names = Vec::new();
    list("cards", &mut names)?;
    names.sort();
    let entry = |name| format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?);
    fs::write(out.join("example.rs"), format!("&[{}]", names.iter().map(entry).collect::<String>()))
}

fn list(folder: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if Path::new(&name).is_dir() {
            list(&name, names)?;
        } else if [".rift", ".txt", ".snap"].iter().any(|extension| name.ends_with(extension)) {
            names.push(name);
        }
    }
    Ok(())
}
