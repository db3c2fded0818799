//! The printed cards as a spreadsheet.

use std::path::{Path, PathBuf};

use libtest_mimic::{Failed, Trial};
use rift_compiler::set::Set;
use rift_export::{Painter, Request, Target};
use rift_syntax::Role;

pub fn trial(pool: Option<&Path>) -> Trial {
    let path = pool.map(Path::to_owned);
    let run = move || reads_back(path.ok_or("there are no printed cards")?);
    Trial::test("the printed cards read back the same from CSV", run).with_ignored_flag(pool.is_none())
}

fn reads_back(pool: PathBuf) -> Result<(), Failed> {
    let files = rift_disk::load(&[pool], &[])?;
    let set = Set::new(&files);
    let request = Request { set: &set, files: &files, deck: None, name: "printed", pictures_at: "" };
    let export = rift_export::export(&request, Target::Csv, Painter::new(&|_| Err(String::new())))?;
    let csv = export.main.ok_or("no spreadsheet was made")?.bytes()?;
    let read = Set::new(&[(Role::Checked, rift_import::read("printed.csv", &csv)?)]);
    assert_eq!(read.cards().len(), set.cards().len());
    for (before, after) in set.cards().iter().zip(read.cards()) {
        assert_eq!((before.name(), before.header(), before.card()), (after.name(), after.header(), after.card()));
    }
    Ok(())
}
