//! Translates a whole text from a fan's own words into official wording.
//!
//! The text is cut into tokens, and the rows of the `tables` rewrite them in order: shorthand, other games' words, symbols,
//! nouns, layout, sentences. Nothing is dropped that a row does not name. The compiler judges the result. Unless that is
//! the only reading, the text is also read for its `gist` and written anew. Where both fail, other wordings and small nudges
//! are tried near the fault, a bounded number of times.

mod aside;
mod gist;
mod matcher;
mod paraphrase;
mod pattern;
mod rewrite;
mod search;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod token;
mod write;

pub use aside::{Aside, Holds};
pub use matcher::Host;
pub use rewrite::Step;
use rift_syntax::text::Names;
use rift_text::Span;
pub use search::{Judge, Liberty, Translation};
use token::{BREAK, Kind, Reader, SELF, Token};

use crate::teach::edit::{Edit, Evidence, cost};
use crate::teach::words::{Word, overlap, words};

/// A text to translate, and the card that it is on.
pub struct Source<'a> {
    pub text: &'a str,
    /// Empty for the text of a definition.
    pub name: &'a str,
    pub host: Host<'a>,
    pub names: &'a dyn Names,
}

/// Whether a lower-case word is one that fans are known to write.
pub fn is_loose_word(word: &str) -> bool {
    tables::LOOSE.knows(word)
}

/// Every such word.
pub fn loose_words() -> impl Iterator<Item = &'static str> {
    tables::LOOSE.words()
}

impl Source<'_> {
    /// The phrases that compile, but that printed cards word otherwise. These are the words of the text.
    pub fn unofficial(&self, words: &[Word<'_>]) -> Vec<Edit> {
        if !tables::UNOFFICIAL.may_match(words.iter().map(|word| word.key.as_str())) {
            return Vec::new();
        }
        let mut tokens = self.tokens_of(0..self.text.len());
        tokens.insert(0, Token::mark(BREAK, 0..0));
        let edit = |step: Step| {
            let evidence = if step.is_certain { Evidence::Certain } else { Evidence::Likely };
            Some(step.reason(self.text)?.rewrite(write::phrase(&step.wording?), cost::PHRASE, evidence))
        };
        self.rewriter(&tables::UNOFFICIAL).rewrite(tokens, &Vec::new()).1.into_iter().filter_map(edit).collect()
    }

    /// Whether it has a phrase that compiles, but that nobody means.
    pub fn has_nonsense(&self) -> bool {
        let line_break = || Token::mark(BREAK, 0..0);
        let tokens = [vec![line_break()], self.tokens_of(0..self.text.len()), vec![line_break()]].concat();
        self.rewriter(&tables::NONSENSE).first_match(&tokens).is_some()
    }

    fn reader(&self) -> Reader<'_> {
        Reader { text: self.text, names: self.names, has_parameters: self.name.is_empty() }
    }

    /// The tokens between two breaks, and the reminders that they leave out. Each of the `kept` lines is one token.
    fn tokens(&self, asides: &[Aside], kept: &[Span]) -> (Vec<Token>, Vec<Span>) {
        let asides = asides.iter().filter(|aside| !kept.iter().any(|line| overlap(line, &aside.span)));
        let mut parts: Vec<_> = asides.map(|it| (it.span.clone(), Some(it.holds))).collect();
        parts.extend(kept.iter().map(|line| (line.clone(), None)));
        parts.sort_by_key(|(span, _)| span.start);
        let (mut tokens, mut reminders, mut done) = (vec![Token::new(BREAK, BREAK, Kind::Start, 0..0)], Vec::new(), 0);
        let read = |part: Span, tokens: &mut Vec<Token>| self.reader().read(&words(self.text, part), tokens);
        for (span, holds) in parts {
            read(done..span.start, &mut tokens);
            done = span.end;
            match holds {
                None => tokens.push(Token::line(&self.text[span.clone()], span)),
                Some(Holds::Reminder | Holds::Remark) => reminders.push(span),
                Some(Holds::LikelyRule | Holds::Rule) => {
                    tokens.push(Token::mark("(", span.start..span.start + 1));
                    read(span.start + 1..span.end - 1, &mut tokens);
                    tokens.push(Token::mark(")", span.end - 1..span.end));
                }
            }
        }
        read(done..self.text.len(), &mut tokens);
        if tokens.len() == 1 || tokens.last().is_some_and(|last| !last.is(BREAK)) {
            tokens.push(Token::mark(BREAK, self.text.len()..self.text.len()));
        }
        (tokens, reminders)
    }

    /// Takes a part of the card's own name, such as "Oyna" of "Relic Breaker Oyna", for the card. Says whether any was.
    fn find_nicknames(&self, tokens: &mut Vec<Token>) -> bool {
        let is_part = |token: &Token| {
            let is_name = token.is_unknown() && !is_loose_word(&token.key);
            is_name
                && self.name.split([' ', ',']).any(|part| part == self.text[token.span.clone()].trim_end_matches("'s"))
        };
        let mut found = false;
        for index in (1..tokens.len().saturating_sub(1)).rev() {
            let is_noun = ["a", "an", "other", "friendly", "enemy"].iter().any(|word| tokens[index - 1].is(word));
            if is_part(&tokens[index]) && !is_noun {
                let (span, is_possessive) = (tokens[index].span.clone(), tokens[index].key.ends_with("'s"));
                let marks = [SELF, "'s"].map(|mark| Token::mark(mark, span.clone()));
                let count = if tokens[index + 1].is(SELF) { 0 } else { 1 + usize::from(is_possessive) };
                tokens.splice(index..=index, marks.into_iter().take(count));
                found = true;
            }
        }
        found
    }
}
