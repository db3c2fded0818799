//! Which words the language has, and their canonical spellings.

mod classes;
mod verbs;

use std::sync::LazyLock;

use rift_ir::{Name, ParameterType};
use rustc_hash::FxHashSet;

pub(super) use classes::{as_quoted, members};
pub use verbs::{Form, Forms, Verb, VerbClass};

/// The open vocabulary: what a set declares, which the grammar cannot quote.
pub trait Names {
    /// The declared names that begin with this letter, in any case.
    fn starting_with(&self, letter: char) -> Vec<(Name, NameClass)>;
    /// The parameter of the keyword whose definition is being read.
    fn parameter(&self) -> Option<ParameterType>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameClass {
    /// A tag or a token's name.
    Noun,
    Keyword(KeywordClass),
    /// The name of the card whose text is being read.
    Own,
}

/// What is written after a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeywordClass {
    Plain,
    Numbered,
    Costed,
}

static WORDS: LazyLock<FxHashSet<&'static str>> = LazyLock::new(|| {
    let quoted = rift_grammar::quoted().iter().copied().flat_map(members);
    quoted.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect()
});

/// The words of the language in their canonical spellings, in no order.
pub fn known_words() -> impl Iterator<Item = &'static str> {
    WORDS.iter().copied()
}

/// The canonical spelling of a lower-case word, and whether that dropped a final -s.
pub(super) fn canonical(word: &str) -> Option<(&'static str, bool)> {
    let irregular = match word {
        "an" => Some(("a", false)),
        "am" | "are" => Some(("is", false)),
        "were" => Some(("was", false)),
        "has" => Some(("have", true)),
        "channelled" => Some(("channeled", false)),
        _ => None,
    };
    let known = |word: &str| WORDS.get(word).copied();
    irregular.or_else(|| Some((known(word)?, false))).or_else(|| {
        let stem = word.strip_suffix('s').and_then(known);
        let stem =
            stem.or_else(|| word.strip_suffix("es").filter(|stem| stem.ends_with(['h', 's', 'o'])).and_then(known));
        let stem = stem.or_else(|| known(&format!("{}y", word.strip_suffix("ies")?)))?;
        (!UNINFLECTED.contains(&stem)).then_some((stem, true))
    })
}

/// Words that a final -s would turn into another word, or into a slip.
const UNINFLECTED: [&str; 10] = ["a", "i", "you", "your", "their", "the", "to", "no", "me", "have"];

/// The verb inside a contraction with "n't".
pub(super) fn negated(word: &str) -> Option<&'static str> {
    Some(match word {
        "can" => "can",
        "don" | "doesn" => "do",
        "didn" => "did",
        "isn" | "aren" => "is",
        "wasn" | "weren" => "was",
        "hasn" | "haven" => "have",
        "hadn" => "had",
        "couldn" => "could",
        _ => return None,
    })
}

pub(super) fn cardinal(word: &str) -> Option<i32> {
    const WORDS: [&str; 13] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    (0..).zip(WORDS).find_map(|(value, spelled)| (spelled == word).then_some(value))
}

pub(super) fn ordinal(word: &str) -> Option<i32> {
    const WORDS: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    (1..).zip(WORDS).find_map(|(value, spelled)| (spelled == word).then_some(value))
}

/// Whether the lexer could find this name anywhere in the text.
pub fn mentions(text: &str, name: &str) -> bool {
    let initial = name.bytes().next().filter(u8::is_ascii_alphanumeric);
    let starts = text.bytes().enumerate().filter(|(_, byte)| initial.is_none_or(|it| it.eq_ignore_ascii_case(byte)));
    starts.filter_map(|(at, _)| text.get(at..)).any(|rest| spells(rest, name).is_some())
}

/// How many bytes at the start of `text` spell `name`, whatever their case, apostrophes and dashes, and whether they
/// are its plural.
pub(super) fn spells(text: &str, name: &str) -> Option<(usize, bool)> {
    let fold = |letter: char| match letter {
        '’' | '‘' => '\'',
        '‐' | '‑' | '–' | '-' | '\u{a0}' => ' ',
        _ => letter.to_ascii_lowercase(),
    };
    let prefix = |stem: &str| {
        let mut letters = text.chars();
        let same = stem.chars().all(|letter| letters.next().map(fold) == Some(fold(letter)));
        same.then(|| text.len() - letters.as_str().len())
    };
    let ending = |length: usize, suffix: &str| {
        let rest = text[length..].strip_prefix(suffix)?;
        (!rest.starts_with(char::is_alphanumeric)).then_some((length + suffix.len(), !suffix.is_empty()))
    };
    let regular = prefix(name).and_then(|length| ["", "s", "es"].into_iter().find_map(|suffix| ending(length, suffix)));
    regular.or_else(|| ending(prefix(name.strip_suffix('y')?)?, "ies"))
}
