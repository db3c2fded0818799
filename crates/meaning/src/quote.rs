//! Words of the card in a message. This crate knows only where they are, so it leaves a mark for its caller to fill.

use std::fmt;

use rift_syntax::text::ast::Span;

/// Characters of the private use area, which no message has otherwise.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quote {
    pub span: Span,
    pub style: QuoteStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuoteStyle {
    AsWritten,
    /// Without a comma before it.
    Bare,
    /// At the start of a sentence.
    Opening,
    /// Inside a sentence.
    Inner,
    /// With "the" for its first word.
    Definite,
}

const STYLES: [QuoteStyle; 5] =
    [QuoteStyle::AsWritten, QuoteStyle::Bare, QuoteStyle::Opening, QuoteStyle::Inner, QuoteStyle::Definite];

pub(crate) fn quote(span: Span) -> Quote {
    Quote { span, style: QuoteStyle::AsWritten }
}

impl Quote {
    pub(crate) fn bare(self) -> Self {
        Self { style: QuoteStyle::Bare, ..self }
    }

    pub(crate) fn opening(self) -> Self {
        Self { style: QuoteStyle::Opening, ..self }
    }

    pub(crate) fn inner(self) -> Self {
        Self { style: QuoteStyle::Inner, ..self }
    }

    pub(crate) fn definite(self) -> Self {
        Self { style: QuoteStyle::Definite, ..self }
    }

    /// A message with each of its quotes filled in.
    pub fn fill(message: &str, words: impl Fn(Self) -> String) -> String {
        let read = |mark: &str| {
            let mut numbers = mark.split(' ').map(|number| number.parse::<usize>().ok());
            let span = Span { start: numbers.next()??, end: numbers.next()?? };
            Some(Self { span, style: *STYLES.get(numbers.next()??)? })
        };
        let fill = |piece: &str| match piece.split_once(CLOSE) {
            Some((mark, rest)) => read(mark).map(&words).unwrap_or_default() + rest,
            None => piece.to_owned(),
        };
        message.split(OPEN).map(fill).collect()
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{OPEN}{} {} {}{CLOSE}", self.span.start, self.span.end, self.style as usize)
    }
}
