//! The open vocabulary: the tags, tokens, keywords and cards that a set declares.

use rift_ir::{Name, Parameters};

use super::OwnForm;

/// What a set declares, which the grammar cannot quote.
pub trait Names {
    /// The declared names that begin with this letter, in any case.
    fn starting_with(&self, letter: char) -> Vec<(Name, NameClass)>;
    /// Every form of the set's own verbs.
    fn verbs(&self) -> &[OwnForm];
    /// Those of the keyword or the action whose definition is being read.
    fn parameters(&self) -> Parameters;
    /// Which field of a counter or a status is being read, if one is.
    fn field(&self) -> MarkField {
        MarkField::default()
    }
}

/// How a field of a counter or a status differs from a card's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkField {
    pub fragment: Option<Fragment>,
    /// Its holder is a player, so "I" is "you".
    pub is_of_player: bool,
}

/// A text that is only a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fragment {
    Condition,
    Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameClass {
    /// A tag or a token's name.
    Noun,
    /// With what is written after it.
    Keyword(Parameters),
    Counter,
    Status,
    /// The name of the card whose text is being read.
    Own,
}

/// Whether the lexer could find this name anywhere in the text.
pub fn mentions(text: &str, name: &str) -> bool {
    let initial = name.bytes().next().filter(u8::is_ascii_alphanumeric);
    let starts = text.bytes().enumerate().filter(|(_, byte)| initial.is_none_or(|it| it.eq_ignore_ascii_case(byte)));
    starts.filter_map(|(at, _)| text.get(at..)).any(|rest| spells(rest, name).is_some())
}

/// How many bytes at the start of `text` spell `name`, whatever their case, apostrophes and dashes, and whether they
/// are its plural.
pub fn spells(text: &str, name: &str) -> Option<(usize, bool)> {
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
