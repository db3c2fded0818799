#![allow(clippy::disallowed_methods, reason = "the page's types are a file")]

use std::fs;

#[test]
fn the_types_of_the_page_are_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../workbench/page/script/types.d.ts");
    let types = rift_ide::page_types();
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(path, &types).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == types, "run the tests with INSTA_UPDATE=always");
}
