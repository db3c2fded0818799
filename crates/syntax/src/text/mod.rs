//! Reads card text into one tree for each ability.
//!
//! The lexer cuts the text into tokens and gives each a canonical spelling. The grammar reads those spellings,
//! a line at a time so that errors stay local, and the tree maps every node back to the card's own bytes.

pub mod ast;
mod error;
mod lexer;
pub mod lexicon;
mod parser;
mod pieces;
mod token;
mod tree;

use std::ops::Range;

pub use error::{Fault, SyntaxError};
pub use lexicon::{Form, Forms, Fragment, Inflection, MarkField, NameClass, Names, OwnForm, Verb, VerbClass, mentions};
pub use pieces::{in_brackets, in_parentheses, written_words};
pub use rift_grammar::Rule;
pub use token::{Figure, Token, Value};
pub use tree::{Node, Tree};

/// Bytes of the text that was read.
pub type Span = Range<usize>;

/// The most bytes in one text, reminder text included.
pub const MAX_TEXT_BYTES: usize = 8_000;
/// The most words and symbols in one ability.
pub const MAX_TOKENS: usize = 300;
/// The deepest that an ability's tree may be.
pub const MAX_DEPTH: usize = 48;
/// The largest number that card text may state.
pub const MAX_NUMBER: i32 = 999;

/// Parses each ability in a part of `source`.
pub fn parse<'s>(source: &'s str, part: Span, names: &dyn Names) -> Vec<Result<Tree<'s>, Vec<SyntaxError>>> {
    if part.len() > MAX_TEXT_BYTES {
        let first = source[part.clone()].chars().next().map_or(0, char::len_utf8);
        return vec![Err(vec![SyntaxError { fault: Fault::TooLong, span: part.start..part.start + first }])];
    }
    let parse_line = |line: lexer::Line| {
        if line.errors.is_empty() {
            parser::parse(source, line.tokens).map_err(|error| vec![error])
        } else {
            Err(line.errors)
        }
    };
    lexer::lex(source, part, names).into_iter().map(parse_line).collect()
}

/// Whether the lexer knows this word, as one of the language or as one that the set declares.
pub fn is_known_word(word: &str, names: &dyn Names) -> bool {
    lexer::lex(word, 0..word.len(), names).iter().all(|line| line.errors.is_empty())
}

/// Whether an ability that lies wholly in this part of `source` has no tree. It does not look for the word at fault,
/// which makes it far quicker than [`parse`] on such text.
pub fn is_unreadable(source: &str, part: Span, names: &dyn Names) -> bool {
    let is_inside = |line: &&lexer::Line| {
        let span = parser::extent(&line.tokens);
        part.start <= span.start && span.end <= part.end
    };
    let lines = lexer::lex(source, 0..source.len(), names);
    lines.iter().filter(is_inside).any(|line| !line.errors.is_empty() || !parser::accepts(&line.tokens))
}
