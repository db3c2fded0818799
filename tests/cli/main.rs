//! The `rift` program, end to end.
#![allow(clippy::disallowed_methods, reason = "these tests make files and run the program on them")]

mod check;
mod columns;
mod deck_codes;
mod decks;
mod diagnostics;
mod diff;
mod docs;
mod downloads;
mod fix;
mod fmt;
mod folder;
mod import;
mod large_sets;
mod library;
mod limits;
mod lsp;
mod lsp_folders;
mod marks;
mod never_falsely_green;
mod nothing_lost;
mod playtest;
mod print;
mod properties;
mod reading;
mod released;
mod rules_version;
mod saved_files;
mod schema;
mod set_file;
mod sets;
mod soak;
mod testing;
mod wording;
mod workbook;
mod workbooks;
