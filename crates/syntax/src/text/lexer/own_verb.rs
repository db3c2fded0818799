//! Reads the verbs that a set defines, and marks where their cost and their effect begin.

use super::Scanner;
use crate::text::lexicon::{self, Inflection, NameClass, OwnForm};
use crate::text::{Form, Value};

/// The words that a noun phrase can open with.
const OPENERS: [&str; 28] = [
    "a", "an", "another", "any", "all", "each", "every", "both", "the", "that", "those", "this", "it", "them", "me",
    "you", "your", "their", "my", "its", "up", "one", "two", "three", "four", "itself", "myself", "here",
];

impl Scanner<'_> {
    /// Reads a form of one of the set's verbs, unless a name is meant that is spelt the same or longer.
    pub(super) fn own_verb(&mut self) -> bool {
        let span = self.raw.span();
        let text = &self.raw.source()[span.start..];
        let Some((length, form)) = self.form_at(text) else { return false };
        let (is_capital, after) = (text.starts_with(char::is_uppercase), &text[length..]);
        let names = text.chars().next().map(|letter| self.names.starting_with(letter)).unwrap_or_default();
        let is_meant = |(name, class): &(rift_ir::Name, NameClass)| match (lexicon::spells(text, name), class) {
            (None, _) => false,
            (Some((other, _)), _) if other != length => other > length,
            (_, NameClass::Keyword(_)) => is_capital && !self.is_used_as_verb(form, after),
            (_, NameClass::Status) if form.inflection == Inflection::Participle => !self.is_deed(is_capital, after),
            _ => {
                !self.expects_verb()
                    || is_noun(next_word(after))
                    || is_capital && form.inflection == Inflection::ThirdPerson
            }
        };
        if names.iter().any(is_meant) {
            return false;
        }
        self.raw.bump(length.saturating_sub(span.len()));
        // A number that something else follows does not count objects: "haunt 2 an enemy unit".
        let number = next_word(after);
        let rest = after.trim_start_matches(' ').get(number.len()..).unwrap_or_default();
        let is_own_number = form.takes.number
            && (lexicon::is_digits(number) || number == "X")
            && (form.verb.object.is_some() && opens_noun(rest) || form.takes.cost && opens_cost(rest));
        if is_own_number {
            self.raw.bump(after.len() - rest.len());
        }
        self.verb(form, if is_own_number { number } else { "" });
        true
    }

    /// The same for what stands in brackets, which `is_keyword` may also name.
    pub(super) fn bracketed_verb(&mut self, word: &str, number: &str, is_keyword: bool) -> bool {
        let form = self.form_at(word).filter(|(length, _)| *length == word.len()).map(|(_, form)| form);
        let form = form.filter(|form| !is_keyword || self.is_used_as_verb(*form, self.raw.remainder()));
        let is_status = number.is_empty() && self.status_named(word).is_some();
        let form = form.filter(|form| {
            !is_status || form.inflection != Inflection::Participle || self.is_deed(true, self.raw.remainder())
        });
        form.map(|form| self.verb(form, number)).is_some()
    }

    /// The longest form that some text starts with. Of those spelt alike, it is the one that the word before asks for.
    fn form_at(&self, text: &str) -> Option<(usize, OwnForm)> {
        let wanted = match self.previous(usize::from(self.previous(0) == "not")) {
            "is" | "be" | "been" | "was" | "have" | "had" | "become" | "became" => Inflection::Participle,
            _ => Inflection::Base,
        };
        let initial = text.bytes().next()?.to_ascii_lowercase();
        let forms = self.names.verbs().iter().filter(|form| form.written.bytes().next() == Some(initial));
        let spelt = forms.filter_map(|form| match lexicon::spells(text, &form.written)? {
            (length, false) => Some((length, *form)),
            (_, true) => None,
        });
        spelt.max_by_key(|(length, form)| {
            (*length, form.inflection == wanted, form.inflection == Inflection::Participle)
        })
    }

    fn expects_verb(&self) -> bool {
        let leads =
            [",", "and", "or", "then", "to", "may", "must", "would", "not", "you", "they", "i", "player", "opponent"];
        self.starts_sentence() || leads.contains(&self.previous(0))
    }

    /// Tells a participle from the status that is spelt like it, where the words around it do: "you've haunted a unit",
    /// "each unit haunted this way". After "is", it is for the event to tell.
    fn is_deed(&self, is_capital: bool, after: &str) -> bool {
        let before = self.previous(usize::from(matches!(self.previous(0), "not" | "already")));
        let follows = |words: &str| after.trim_start_matches(' ').starts_with(words);
        match before {
            _ if follows("this way") => true,
            "have" | "had" | "you" | "they" | "i" | "player" | "opponent" => !is_capital || opens_noun(after),
            "was" | "been" => follows("this "),
            "is" | "be" | "become" | "became" | "longer" => false,
            _ => !is_capital && (follows("this ") || follows("by ")),
        }
    }

    /// Tells an action from the keyword of its name, which stands in a list of keywords or is something that is had.
    fn is_used_as_verb(&self, form: OwnForm, after: &str) -> bool {
        let is_listed = self.line.tokens.iter().rev().nth(1).is_some_and(|it| matches!(it.value, Value::Keyword(..)));
        match self.previous(0) {
            "you" | "they" | "may" | "must" | "would" | "not" | "then" | "to" | ":" | "player" | "opponent" => true,
            "," => !is_listed,
            _ => self.expects_verb() && form.verb.object.is_some() && opens_noun(after),
        }
    }

    fn verb(&mut self, OwnForm { written: _, verb, takes, inflection }: OwnForm, number: &str) {
        let number = match (!number.is_empty()).then(|| self.figure(number)).transpose() {
            Ok(number) => number,
            Err(fault) => return self.fail(fault),
        };
        let (word, form) = match inflection {
            Inflection::Base | Inflection::ThirdPerson => ("VERB", Form::Base),
            Inflection::Past => ("PAST", Form::Past),
            Inflection::Participle => ("PARTICIPLE", Form::Past),
        };
        let word = (word, inflection == Inflection::ThirdPerson);
        if self.ends_ellipsis(word) {
            self.push("ELLIPSIS", Value::None);
        }
        self.push_inflected(word, Value::Verb(verb, form, number));
        if takes.cost && opens_cost(self.raw.remainder()) {
            self.push("PRICED", Value::None);
        }
        if takes.effect {
            self.effect_mark = Some("LEADS");
        }
    }

    /// The token for a mark, which is another if the effect of an action or a keyword comes after it.
    pub(super) fn before_effect(&mut self, word: &'static str) -> &'static str {
        match (self.effect_mark, word) {
            (None, _) => word,
            (Some(_), "[>]" | "—") if matches!(self.previous(0), "PRICED" | "COST_KEYWORD") => word,
            (Some(mark), "[>]" | "—") | (Some(mark @ "YIELDS"), ":") => {
                self.effect_mark = None;
                mark
            }
            (Some(_), ".") | (Some("LEADS"), ",") => {
                self.effect_mark = None;
                word
            }
            _ => word,
        }
    }
}

fn next_word(text: &str) -> &str {
    let text = text.trim_start_matches(' ');
    &text[..text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len())]
}

fn is_noun(word: &str) -> bool {
    let word = word.strip_suffix('s').unwrap_or(word);
    matches!(word, "unit" | "token" | "gear" | "card" | "spell" | "counter")
}

fn opens_noun(text: &str) -> bool {
    let word = next_word(text);
    OPENERS.contains(&word) || rift_ir::ObjectType::ALL.iter().any(|object| object.word() == word)
}

fn opens_cost(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let symbol = text.strip_prefix('[').and_then(crate::text::in_brackets);
    symbol.is_some_and(|inside| lexicon::is_digits(inside) || inside.len() == 1 && inside != ">")
        || text.starts_with(['—', '–', '-'])
        || text.starts_with(":rb_")
        || next_word(text) == "COST"
}
