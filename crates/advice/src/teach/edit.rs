//! Changes to a text, and the way back from the changed text to the original.

use rift_syntax::text::lexicon::{self, article};
use rift_syntax::{Code, Safety};

use super::words::{at_sentence_start, capitalised};
use rift_text::Span;

/// A change that might mend a mistake, with what the mistake would then have been.
#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
    /// Lower for a likelier mistake. See [`cost`].
    pub cost: u32,
    pub evidence: Evidence,
    pub reason: Reason,
}

/// What each kind of mistake adds to [`Edit::cost`] at least.
pub mod cost {
    pub const PHRASE: u32 = 10;
    pub const SYMBOL: u32 = 15;
    pub const DOUBLED: u32 = 15;
    pub const MISSPELT: u32 = 25;
    pub const CONFUSED: u32 = 35;
    pub const MISSING: u32 = 40;
    pub const SWAPPED: u32 = 46;
    pub const MISTYPED: u32 = 48;
    pub const STRAY: u32 = 60;
}

/// What speaks for an edit, apart from the text compiling after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The words are certainly wrong, and this is what they stand for.
    Certain,
    /// The words are certainly wrong, and this is the nearest thing.
    Likely,
    /// Nothing.
    None,
}

/// How to tell a designer about a mistake.
#[derive(Clone, Debug)]
pub struct Reason {
    pub code: &'static Code,
    /// The words to underline.
    pub blame: Span,
    pub message: String,
    pub label: String,
    pub note: Option<&'static str>,
    pub rule: Option<&'static str>,
}

impl Reason {
    pub fn new(code: &'static Code, blame: Span, message: impl Into<String>, label: impl Into<String>) -> Self {
        Self { code, blame, message: message.into(), label: label.into(), note: None, rule: None }
    }

    pub fn rule(self, number: &'static str) -> Self {
        Self { rule: Some(number), ..self }
    }

    /// The edit that replaces the words to blame.
    pub fn rewrite(self, replacement: impl Into<String>, cost: u32, evidence: Evidence) -> Edit {
        Edit { span: self.blame.clone(), replacement: replacement.into(), cost, evidence, reason: self }
    }
}

impl Evidence {
    pub fn safety(self) -> Safety {
        if self == Self::Certain { Safety::Safe } else { Safety::Guess }
    }
}

impl Edit {
    /// The same edit, made to these bytes instead of the words to blame.
    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// Adjusts spaces, capitals and "a" or "an" on both sides, so that the result reads well.
    pub fn fitted(mut self, text: &str) -> Self {
        if self.replacement.is_empty() {
            if text[self.span.end..].starts_with(' ') && !text[..self.span.start].ends_with(|c: char| c != ' ') {
                self.span.end += 1;
            } else if text[..self.span.start].ends_with(' ') {
                self.span.start -= 1;
            }
        }
        let was_capital = text[self.span.start..].trim_start_matches('[').starts_with(char::is_uppercase);
        self.fit_next_word(text);
        let before = &text[..self.span.start];
        if was_capital && at_sentence_start(before) {
            self.replacement = capitalised(&self.replacement);
        }
        let previous = before.strip_suffix(' ').and_then(|words| words.rsplit([' ', '\n']).next()).unwrap_or_default();
        let fitting = article(&self.replacement);
        if is_article(previous) && !self.replacement.is_empty() && !previous.eq_ignore_ascii_case(fitting) {
            self.span.start -= previous.len() + 1;
            self.replacement = format!("{}{} {}", &previous[..1], &fitting[1..], self.replacement);
        }
        self
    }

    fn fit_next_word(&mut self, text: &str) {
        let rest = &text[self.span.end..];
        let next = rest.trim_start_matches(' ');
        let word = next.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let written = self.replacement.trim_end();
        if written.rsplit(' ').next().is_some_and(|last| last.eq_ignore_ascii_case("a")) {
            self.replacement.insert_str(written.len(), &article(next)[1..]);
        }
        let before = [&text[..self.span.start], &self.replacement].concat();
        let recased = if at_sentence_start(&before) {
            capitalised(word)
        } else if at_sentence_start(&text[..self.span.end]) || before.ends_with(',') {
            lexicon::in_mid_sentence(word).to_owned()
        } else {
            word.to_owned()
        };
        if recased != word || self.replacement.is_empty() && rest.len() == next.len() {
            self.replacement.extend([&rest[..rest.len() - next.len()], &recased]);
            self.span.end += rest.len() - next.len() + word.len();
        }
    }
}

fn is_article(word: &str) -> bool {
    word.eq_ignore_ascii_case("a") || word.eq_ignore_ascii_case("an")
}

/// A text after some edits.
#[derive(Clone, Debug)]
pub struct Draft {
    pub text: String,
    /// Each in the positions of the text that it was made to.
    pub edits: Vec<Edit>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), edits: Vec::new() }
    }

    pub fn apply(&mut self, edit: Edit) {
        self.text.replace_range(edit.span.clone(), &edit.replacement);
        self.edits.push(edit);
    }

    /// Where these bytes were before any edit.
    pub fn original(&self, span: Span) -> Span {
        undo(&self.edits, span)
    }

    /// The reasons for the edits, placed in the original.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> {
        let placed = |(index, edit): (usize, &Edit)| Reason {
            blame: undo(&self.edits[..index], edit.reason.blame.clone()),
            ..edit.reason.clone()
        };
        self.edits.iter().enumerate().map(placed)
    }

    /// One replacement in the original that does the work of all the edits.
    pub fn as_one_edit(&self) -> Option<(Span, &str)> {
        let spans = self.edits.iter().enumerate().map(|(index, edit)| undo(&self.edits[..index], edit.span.clone()));
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        let added: usize = self.edits.iter().map(|edit| edit.replacement.len()).sum();
        let removed: usize = self.edits.iter().map(|edit| edit.span.len()).sum();
        Some((span.clone(), self.text.get(span.start..(span.end + added).checked_sub(removed)?)?))
    }
}

/// Where these bytes were before the edits. Any part of a replacement stands for all that it replaced.
fn undo(edits: &[Edit], span: Span) -> Span {
    edits.iter().rev().fold(span, |span, edit| {
        let end = edit.span.start + edit.replacement.len();
        let shifted = |offset: usize| offset - end + edit.span.end;
        let start = if span.start >= end { shifted(span.start) } else { span.start.min(edit.span.start) };
        let stop = if span.end <= edit.span.start { span.end } else { shifted(span.end.max(end)) };
        start..stop.max(start)
    })
}
