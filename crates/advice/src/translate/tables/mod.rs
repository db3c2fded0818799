//! The tables themselves. Each builds on the classes of `classes.txt`.

use std::sync::LazyLock;

use super::table::Table;

const CLASSES: &str = include_str!("classes.txt");

/// From loose wording to official wording, in the order that they are applied.
pub static LOOSE: LazyLock<Table> = LazyLock::new(|| {
    Table::new(&[
        CLASSES,
        include_str!("shorthand.txt"),
        include_str!("games.txt"),
        include_str!("synonyms.txt"),
        include_str!("english.txt"),
        include_str!("grammar.txt"),
        include_str!("symbols.txt"),
        include_str!("nouns.txt"),
        include_str!("order.txt"),
        include_str!("layout.txt"),
        include_str!("sentences.txt"),
        include_str!("finish.txt"),
    ])
});

/// From the gist of a text to a card's wording of it.
pub static FINISH: LazyLock<Table> =
    LazyLock::new(|| Table::new(&[CLASSES, include_str!("idiom.txt"), include_str!("finish.txt")]));

/// The small changes that are tried where a translation fails.
pub static NUDGES: LazyLock<Table> =
    LazyLock::new(|| Table::new(&[CLASSES, include_str!("frames.txt"), include_str!("nudges.txt")]));

/// What the compiler takes, but is never offered.
pub static NONSENSE: LazyLock<Table> = LazyLock::new(|| Table::new(&[CLASSES, include_str!("nonsense.txt")]));

/// What compiles, but is not how cards are printed.
pub static UNOFFICIAL: LazyLock<Table> = LazyLock::new(|| Table::new(&[include_str!("unofficial.txt")]));
