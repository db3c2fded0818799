//! Runs the grammar over a line's tokens.

use rift_grammar::Failure;

use super::{Fault, MAX_DEPTH, MAX_TOKENS, Span, SyntaxError, Token, Tree, lexicon};

pub(super) fn parse(source: &str, tokens: Vec<Token>) -> Result<Tree<'_>, SyntaxError> {
    if let Some(excess) = tokens.get(MAX_TOKENS) {
        return Err(SyntaxError { fault: Fault::TooLong, span: excess.span.clone() });
    }
    match rift_grammar::parse(tokens.iter().map(|token| lexicon::as_quoted(token.word))) {
        Ok(nodes) if nodes.iter().all(|node| node.depth < MAX_DEPTH) => Ok(Tree::new(source, tokens, nodes)),
        Ok(_) | Err(Failure::TooInvolved) => Err(SyntaxError { fault: Fault::TooDeep, span: extent(&tokens) }),
        Err(Failure::Stuck { at, expected }) => {
            let mut expected: Vec<_> = expected.into_iter().flat_map(lexicon::members).collect();
            expected.sort_unstable();
            Err(stuck(&tokens, at, expected))
        }
    }
}

pub(super) fn accepts(tokens: &[Token]) -> bool {
    tokens.len() <= MAX_TOKENS && rift_grammar::accepts(tokens.iter().map(|token| lexicon::as_quoted(token.word)))
}

/// Blames the first word that cannot be read, or the sentence if it only ends too soon.
fn stuck(tokens: &[Token], index: usize, expected: Vec<&'static str>) -> SyntaxError {
    match tokens.get(index) {
        Some(token) if token.word != "." || index == 0 => {
            SyntaxError { fault: Fault::Unexpected { expected }, span: token.span.clone() }
        }
        _ => {
            let start = tokens[..index].iter().rposition(|token| token.word == ".").map_or(0, |stop| stop + 1);
            let sentence = &tokens[start.min(index.saturating_sub(1))..index];
            SyntaxError { fault: Fault::Unfinished { expected }, span: extent(sentence) }
        }
    }
}

pub(super) fn extent(tokens: &[Token]) -> Span {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}
