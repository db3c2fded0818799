//! Cuts any text into pieces, before anything is known about their meaning.

use logos::{Lexer, Logos};

use super::Span;
use super::lexicon::is_digits;

/// The most bytes between parentheses that may be a symbol or a keyword rather than reminder text.
const SHORT_ASIDE: usize = 12;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ \t\r\u{a0}\u{2009}\u{200b}\u{202f}\u{feff}]+")]
pub(super) enum Piece {
    #[token("\n")]
    Newline,
    #[regex(r"[A-Za-z\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{24f}]+")]
    Word,
    #[regex("[0-9]+")]
    Digits,
    #[regex("['’‘][a-z]*")]
    Apostrophe,
    #[token("[")]
    Bracket,
    #[token("(")]
    Parenthesis,
    #[regex(r"[\])]")]
    Closer,
    #[regex("[\"“”]")]
    Quote,
    #[regex("[-‐‑‒–—―−]+")]
    Dash,
    #[token("•")]
    Bullet,
    #[token(":")]
    Colon,
    #[token("+")]
    Plus,
    #[token(".")]
    Stop,
    #[token(",")]
    Comma,
    #[token("/")]
    Slash,
}

pub(super) fn pieces(source: &str, part: Span) -> Lexer<'_, Piece> {
    let mut pieces = Piece::lexer(&source[..part.end]);
    pieces.bump(part.start);
    pieces
}

/// What stands between an opening bracket and its partner, given the text after the opening one.
pub fn in_brackets(rest: &str) -> Option<&str> {
    rest.find(['[', ']', '\n']).filter(|close| rest[*close..].starts_with(']')).map(|close| &rest[..close])
}

/// What stands between an opening parenthesis and its partner, given the text after the opening one.
pub fn in_parentheses(rest: &str) -> Option<&str> {
    let mut depth = 1;
    let close = rest.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    });
    close.map(|close| &rest[..close])
}

/// The name in a symbol as the card gallery spells it, `:rb_might:`, and its length after the first colon.
pub(super) fn icon(rest: &str) -> Option<(&str, usize)> {
    let (name, _) = rest.strip_prefix("rb_")?.split_once(':')?;
    Some((name, "rb_".len() + name.len() + 1))
}

/// The words of a text as its writer sees them, right or wrong, without reminder text. Each is a word with its
/// apostrophes, a number, a symbol such as `[M]`, a line break or one mark.
pub fn written_words(source: &str, part: Span) -> Vec<Span> {
    let (mut pieces, mut words) = (pieces(source, part), Vec::<Span>::new());
    while let Some(piece) = pieces.next() {
        let (span, text, rest) = (pieces.span(), pieces.slice(), pieces.remainder());
        let is_letters = piece == Ok(Piece::Apostrophe) || text.starts_with(char::is_alphabetic);
        let goes_on =
            |word: &&mut Span| word.end == span.start && source[word.start..].starts_with(char::is_alphabetic);
        if let Some(word) = words.last_mut().filter(|word| is_letters && goes_on(word)) {
            word.end = span.end;
            continue;
        }
        match piece {
            Ok(Piece::Parenthesis) if let Some(aside) = in_parentheses(rest).filter(|aside| is_reminder(aside)) => {
                pieces.bump(aside.len() + 1);
                continue;
            }
            Ok(Piece::Bracket) if let Some(inside) = in_brackets(rest).filter(|inside| is_shorthand(inside)) => {
                pieces.bump(inside.len() + 1);
            }
            Ok(Piece::Colon) if let Some((_, length)) = icon(rest) => pieces.bump(length),
            // An apostrophe before a word is a quotation mark.
            Ok(Piece::Apostrophe) if let Some(letter) = text.find(char::is_alphabetic) => {
                words.extend([span.start..span.start + letter, span.start + letter..span.end]);
                continue;
            }
            Err(()) if text.trim().is_empty() => continue,
            _ => {}
        }
        words.push(pieces.span());
    }
    words
}

fn is_reminder(aside: &str) -> bool {
    aside.len() > SHORT_ASIDE || aside.contains('.')
}

/// Whether it looks like a symbol's shorthand, even if there is no such symbol.
fn is_shorthand(inside: &str) -> bool {
    inside.len() == 1 || inside == ">>" || is_digits(inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_has_written_words() {
        let text = "Kai'Sa’s Δelta [Q] [Tank] (2) {1} (It is a reminder.) :rb_might:\n'go'";
        let words: Vec<_> = written_words(text, 0..text.len()).into_iter().map(|span| &text[span]).collect();
        assert_eq!(words.join(" "), "Kai'Sa’s Δelta [Q] [ Tank ] ( 2 ) { 1 } :rb_might: \n ' go'");
    }
}
