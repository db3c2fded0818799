//! The words of counters and statuses, and of the fields that define them.

use rift_ir::Name;

use super::{Scanner, in_parentheses};
use crate::text::lexicon::{self, Fragment, NameClass};
use crate::text::{Fault, Value};

/// The words after which "counter" is a noun.
const BEFORE_NOUN: [&str; 28] = [
    "a",
    "one",
    "NUMBER",
    "all",
    "no",
    "any",
    "each",
    "every",
    "the",
    "of",
    "more",
    "fewer",
    "less",
    "many",
    "most",
    "fewest",
    "another",
    "additional",
    "those",
    "its",
    "my",
    "your",
    "their",
    "'s",
    "without",
    "last",
    "first",
    "ORDINAL",
];

/// The words after which "counters" is.
const BEFORE_PLURAL: [&str; 16] = [
    "", ".", ",", "if", "when", "with", "put", "place", "remove", "move", "spend", "gain", "get", "lose", "have", "had",
];

/// How many bytes at the start of a text are a space, any reminder text and "counter", and whether that is plural.
fn counter_after(text: &str) -> Option<(usize, bool)> {
    let mut rest = text.strip_prefix([' ', '\u{a0}'])?;
    if let Some(inside) = rest.strip_prefix('(') {
        rest = inside[in_parentheses(inside)?.len() + 1..].trim_start_matches(' ');
    }
    let (length, is_plural) = lexicon::spells(rest, "counter")?;
    Some((text.len() - rest.len() + length, is_plural))
}

fn opens_with(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| lexicon::spells(text.trim_start(), word).is_some_and(|(_, is_plural)| !is_plural))
}

impl Scanner<'_> {
    /// Reads what starts here, if it is a counter or a word that a mark's field gives a meaning of its own.
    pub(super) fn mark_words(&mut self) -> bool {
        if let Some(fragment) = self.field.fragment.take() {
            self.push(if fragment == Fragment::Condition { "CONDITION" } else { "DURATION" }, Value::None);
        }
        self.field.is_of_player && self.holder_as_you()
            || self.has_counters && (self.named_counter() || self.bare_counter() || self.unknown_counter())
    }

    fn holder_as_you(&mut self) -> bool {
        let word = match &*self.raw.slice().to_lowercase() {
            "i" | "me" | "myself" => "you",
            "my" => "your",
            _ => return false,
        };
        self.push(word, Value::None);
        true
    }

    /// "Mist counter", "[Mist] counters". Since "counter" follows, its name may also be a word of the language.
    fn named_counter(&mut self) -> bool {
        let span = self.raw.span();
        let written = &self.raw.source()[span.start..];
        let text = written.strip_prefix('[').unwrap_or(written);
        let declared = text.chars().next().map(|letter| self.names.starting_with(letter)).unwrap_or_default();
        let read = |(name, class): (Name, NameClass)| {
            let (length, _) = lexicon::spells(text, &name).filter(|it| class == NameClass::Counter && !it.1)?;
            let rest = if text.len() < written.len() { text[length..].strip_prefix(']')? } else { &text[length..] };
            counter_after(rest).map(|(more, is_plural)| (written.len() - rest.len() + more, is_plural, name))
        };
        let Some((length, is_plural, name)) = declared.into_iter().filter_map(read).max() else { return false };
        self.raw.bump(length.saturating_sub(span.len()));
        self.push_inflected(("COUNTER", is_plural), Value::Name(name));
        true
    }

    /// "Counter" with no name, where it is a noun. A "buff counter" is a buff (702).
    fn bare_counter(&mut self) -> bool {
        let Some((_, is_plural)) = lexicon::spells(self.raw.slice(), "counter") else { return false };
        let (previous, end) = (self.previous(0), self.raw.span().end);
        if let Some(buff) = self.line.tokens.last_mut().filter(|_| previous == "buff") {
            (buff.inflected, buff.span.end) = (is_plural, end);
            return true;
        }
        let has_object = opens_with(self.raw.remainder(), &["a", "an", "it", "that", "target"]);
        let is_noun = BEFORE_NOUN.contains(&previous)
            || is_plural && BEFORE_PLURAL.contains(&previous)
            || previous == "that" && opens_with(self.raw.remainder(), &["on", "from", "to"]);
        if is_noun && !has_object {
            self.push_inflected(("COUNTER", is_plural), Value::None);
        }
        is_noun && !has_object
    }

    /// A name, or a word that the language lacks, before the noun "counter".
    fn unknown_counter(&mut self) -> bool {
        let (word, rest) = (self.raw.slice(), self.raw.remainder());
        let Some((length, _)) = counter_after(rest).filter(|_| word.starts_with(char::is_alphabetic)) else {
            return false;
        };
        let lower = word.to_lowercase();
        let is_known =
            lexicon::canonical(&lower).is_some() || lexicon::cardinal(&lower).or(lexicon::ordinal(&lower)).is_some();
        let is_name = word.starts_with(char::is_uppercase) && !self.starts_sentence();
        let is_verb = opens_with(&rest[length..], &["a", "an", "it", "that", "the", "target", "each", "all"]);
        let is_kind = matches!(self.previous(0), "a" | "NUMBER") && !BEFORE_NOUN.contains(&&*lower);
        if is_known && !is_name && !is_kind || is_verb || matches!(&*lower, "i" | "buff") {
            return false;
        }
        self.raw.bump(length);
        self.fail(Fault::UnknownCounter);
        true
    }

    /// The status that is written in brackets.
    pub(super) fn status_named(&self, word: &str) -> Option<Name> {
        let is_it = |(name, class): &(Name, NameClass)| {
            *class == NameClass::Status && lexicon::spells(word, name) == Some((word.len(), false))
        };
        self.names.starting_with(word.chars().next()?).into_iter().find(is_it).map(|(name, _)| name)
    }

    /// Whether an unknown word stands where a status would.
    pub(super) fn awaits_status(&self, word: &str) -> bool {
        let is_described = matches!(self.previous(0), "a" | "each" | "all" | "non" | "friendly" | "enemy" | "another");
        matches!(self.previous(0), "become" | "became" | "longer" | "is") || is_described && word.ends_with("ed")
    }
}
