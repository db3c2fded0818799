//! The example on each code's page draws that code, and the report is pinned in `tests/diagnostics/`.

use rift_syntax::codes;

use crate::folder::Folder;

#[test]
fn every_example_draws_its_code() {
    let mut missed = Vec::new();
    for code in codes::all().filter(|code| !code.example.is_empty()) {
        let command = match code.id {
            id if id == codes::TEST_FAILED.id => "test --no-snapshots",
            _ if code.example_file.ends_with(".txt") => "deck",
            _ => "check",
        };
        let ran = Folder::with(code.example_file, code.example).run(&format!("{command} {}", code.example_file));
        let heading = format!("{}[{}]", code.severity().word(), code.id);
        let reports: Vec<_> =
            ran.out.split_inclusive("╯\n").map(str::trim_start).filter(|r| r.starts_with(&heading)).collect();
        if reports.is_empty() {
            missed.push(format!("{} is not in\n{}{}", code.id, ran.out, ran.err));
            continue;
        }
        insta::with_settings!({ snapshot_path => "../diagnostics", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(code.id, format!("{}\n{}", code.example, reports.concat()));
        });
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn no_two_codes_are_the_same() {
    let numbers: std::collections::HashSet<_> = codes::all().map(|code| &code.id[1..]).collect();
    assert_eq!(numbers.len(), codes::all().count());
}

#[test]
fn the_index_in_the_docs_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/diagnostics.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, codes::index()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == codes::index(), "run the tests with INSTA_UPDATE=always");
}
