//! The grammar of rift's card language, and its prelude.

/// The parser that pest derives from the grammar's files. It reads the lexer's canonical string, not card text.
#[derive(pest_derive::Parser)]
#[grammar = "line.pest"]
#[grammar = "clause.pest"]
#[grammar = "complement.pest"]
#[grammar = "noun.pest"]
#[grammar = "amount.pest"]
#[grammar = "words.pest"]
pub struct CardParser;

/// The standard tokens and shorthand keywords, as a `.rift` file.
pub const PRELUDE: &str = include_str!("../prelude.rift");

const SOURCES: [&str; 6] = [
    include_str!("../line.pest"),
    include_str!("../clause.pest"),
    include_str!("../complement.pest"),
    include_str!("../noun.pest"),
    include_str!("../amount.pest"),
    include_str!("../words.pest"),
];

/// Every lower-case word that the grammar quotes, with repeats.
pub fn words() -> impl Iterator<Item = &'static str> {
    SOURCES
        .into_iter()
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("//"))
        .flat_map(|line| line.split('"').skip(1).step_by(2))
        .map(str::trim_end)
        .filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
}
