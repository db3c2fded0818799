//! The example set and its decks, for tests.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rift_compiler::set::Set;
use rift_deck::{Catalog, Reading};
use rift_engine::{Library, PlayerId};
use rift_syntax::Source;

use crate::play::Setup;
use crate::series::Kit;

pub(crate) static SET: LazyLock<Set> = LazyLock::new(|| Set::new(&rift_disk::load(&[folder()], &[]).unwrap()));
pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(SET.library()).unwrap());

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cards")
}

pub(crate) fn read(list: &str) -> Reading {
    rift_deck::read(&Source::new("deck", list), &Catalog::new(&SET))
}

/// Two decks.
pub(crate) fn lists() -> [rift_deck::Deck; 2] {
    ["brannoch", "oriel"]
        .map(|name| read(&rift_disk::read_text(&folder().join(format!("decks/{name}.txt"))).unwrap().0).deck)
}

pub(crate) fn kits() -> [Kit; 2] {
    lists().map(|deck| Kit::new(&deck, &LIBRARY).unwrap())
}

pub(crate) fn duel(seed: u64) -> Setup {
    Setup { mode: rift_engine::Mode::Duel, decks: kits().map(|kit| kit.deck).into(), first: PlayerId(0), seed }
}
