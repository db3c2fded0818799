//! The parts of a text that an editor colours or links. They are found word by word, so a broken line has them too.

use rift_ir::{Name, OwnAction};
use rift_syntax::text::lexicon::{self, WordClass};

use super::symbols::keyword_at;
use super::words::{Word, all_words, extent};
use rift_text::{Span, Vocabulary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub span: Span,
    pub kind: TermKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    Keyword(Name),
    Token(Name),
    /// The verb of an action that the set defines.
    OwnAction(OwnAction),
    /// The name of a counter or a status.
    Mark(Name),
    Tag,
    /// A symbol or a number.
    Symbol,
    /// The verb of a game action.
    Action,
    Pronoun,
    Reminder,
}

/// The terms of a text, in order.
pub fn terms(text: &str, vocabulary: &Vocabulary) -> Vec<Term> {
    let (words, mut found, mut end) = (all_words(text), Vec::new(), 0);
    // Reminder text is all that lies between words, apart from spaces.
    let reminder = |gap: Span| {
        let start = gap.start + text[gap.clone()].find('(')?;
        Some(Term { span: start..gap.start + text[gap].trim_end().len(), kind: TermKind::Reminder })
    };
    for (index, word) in words.iter().enumerate() {
        if word.span.start >= end {
            found.extend(reminder(end..word.span.start));
            let term = term(text, &words[index..], vocabulary);
            end = term.as_ref().map_or(word.span.end, |term| term.span.end);
            found.extend(term);
        }
    }
    found.extend(reminder(end..text.len()));
    found
}

/// The term that these words start with.
fn term(text: &str, words: &[Word<'_>], vocabulary: &Vocabulary) -> Option<Term> {
    let word = words.first()?;
    if word.is("[") {
        let Some(keyword) = keyword_at(vocabulary, text, &words[1..]) else {
            let verb = own_verb(text, words.get(1)?, vocabulary)?;
            let close = words.iter().filter(|it| it.span.start >= verb.span.end).take(2).find(|it| it.is("]"));
            return Some(Term { span: word.span.start..close.map_or(verb.span.end, |it| it.span.end), ..verb });
        };
        let close = words.get(keyword.words + 1).filter(|close| close.is("]"));
        let span = extent(&words[..keyword.words + 1 + usize::from(close.is_some())]);
        return Some(Term { span, kind: TermKind::Keyword(keyword.name) });
    }
    let stem = lexicon::stem(&word.key).unwrap_or(&word.key);
    let kind = match word {
        _ if word.symbol().is_some() || word.is_digits() => TermKind::Symbol,
        _ if word.among("i i'm me my it its them they their here there") => TermKind::Pronoun,
        _ if lexicon::is_verb(stem) && !WordClass::Noun.has(stem) => TermKind::Action,
        _ => {
            let name = word.is_capitalised().then(|| name(text, words, vocabulary)).flatten();
            return name.or_else(|| own_verb(text, word, vocabulary));
        }
    };
    Some(Term { span: word.span.clone(), kind })
}

fn own_verb(text: &str, first: &Word<'_>, vocabulary: &Vocabulary) -> Option<Term> {
    let start = first.span.start;
    let spelt = vocabulary.verbs().iter().filter_map(|form| {
        let span = start..start + form.written.len();
        let is_whole = text.get(span.clone())?.eq_ignore_ascii_case(&form.written)
            && !text[span.end..].starts_with(char::is_alphanumeric);
        is_whole.then_some(Term { span, kind: TermKind::OwnAction(form.verb) })
    });
    spelt.max_by_key(|term| term.span.end)
}

/// The name of a mark or a token, or a tag, which may be several words and may be plural.
fn name(text: &str, words: &[Word<'_>], vocabulary: &Vocabulary) -> Option<Term> {
    let tokens = vocabulary.tokens().iter().map(|token| (token.name, TermKind::Token(token.name)));
    let start = words.first()?.span.start;
    let marks = vocabulary.marks().iter().map(|mark| (mark.name, TermKind::Mark(mark.name)));
    marks.chain(tokens).chain(vocabulary.tags().iter().map(|tag| (*tag, TermKind::Tag))).find_map(|(name, kind)| {
        let end = text[start..].starts_with(name.as_str()).then_some(start + name.len())?;
        let last = words.iter().find(|word| word.span.end >= end)?;
        matches!(&text[end..last.span.end], "" | "s" | "es" | "'s").then(|| Term { span: start..last.span.end, kind })
    })
}
