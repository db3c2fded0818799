//! Real downloads, which are kept in `sources` beside the pool.

use std::path::Path;

use libtest_mimic::{Failed, Trial};
use rift_compiler::set::{Entry, Set};
use rift_printed::Wording;

/// The table of wordings says which old ones mean the same as today's, and a change to the compiler can undo that.
pub fn trial(pool: Option<&Path>) -> Trial {
    let paths = pool.map(|pool| (pool.to_owned(), pool.with_file_name("sources"))).filter(|(_, it)| it.is_dir());
    let is_ignored = paths.is_none();
    let run = move || paths.map_or(Err("there are no downloads".into()), |(pool, sources)| agree(&pool, &sources));
    Trial::test("a known wording in a download is refused, or means what today's does", run)
        .with_ignored_flag(is_ignored)
}

fn agree(pool: &Path, sources: &Path) -> Result<(), Failed> {
    let load = |path: &Path| rift_disk::load(&[], &[path.to_owned()]).map(|files| Set::new(&files));
    let is_known = |card: &&Entry| {
        let text = card.text();
        rift_printed::named(text.name).is_none_or(|known| known.wording(text.text, text.effect) != Wording::Unknown)
    };
    let (today, mut differing) = (load(pool)?, String::new());
    for path in rift_disk::files_under(sources, |name| name.ends_with(".json"))? {
        for card in load(&path)?.cards().iter().filter(is_known).filter_map(Entry::card) {
            if today.card(&card.name).and_then(Entry::card) != Some(card) {
                differing += &format!("{} differs in {}\n", card.name, path.display());
            }
        }
    }
    if differing.is_empty() { Ok(()) } else { Err(differing.into()) }
}
