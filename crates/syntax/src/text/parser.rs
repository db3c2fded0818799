//! Runs pest over a line's canonical string.

use std::num::NonZeroUsize;
use std::sync::{Mutex, Once, PoisonError};

use pest::Parser;
use rift_grammar::{CardParser, Rule};

use super::{Fault, MAX_TOKENS, Span, SyntaxError, Token, Tree};

/// Far above what a real ability takes, and low enough to refuse a pathological one at once.
const CALL_LIMIT: usize = 400_000;

pub(super) fn parse(source: &str, tokens: Vec<Token>) -> Result<Tree<'_>, SyntaxError> {
    static LIMIT: Once = Once::new();
    LIMIT.call_once(|| pest::set_call_limit(NonZeroUsize::new(CALL_LIMIT)));

    if let Some(excess) = tokens.get(MAX_TOKENS) {
        return Err(SyntaxError { fault: Fault::TooLong, span: excess.span.clone() });
    }
    let mut canonical = String::with_capacity(tokens.len() * 8);
    let mut offsets = Vec::with_capacity(tokens.len());
    for token in &tokens {
        offsets.push(canonical.len());
        canonical.push_str(token.word);
        canonical.push(' ');
    }
    let whole = extent(&tokens);
    match CardParser::parse(Rule::line, &canonical) {
        Ok(pairs) => {
            Tree::new(source, tokens, &offsets, pairs).ok_or(SyntaxError { fault: Fault::TooDeep, span: whole })
        }
        Err(error) if matches!(error.variant, pest::error::ErrorVariant::CustomError { .. }) => {
            Err(SyntaxError { fault: Fault::TooDeep, span: whole })
        }
        Err(_) => Err(locate(&canonical, &tokens, &offsets)),
    }
}

/// Parses again with pest's costly error detail on, to find the first word that cannot be read.
fn locate(canonical: &str, tokens: &[Token], offsets: &[usize]) -> SyntaxError {
    // The switch is process-wide, so one failure at a time uses it.
    static DETAIL: Mutex<()> = Mutex::new(());
    let attempts = {
        let _turn = DETAIL.lock().unwrap_or_else(PoisonError::into_inner);
        pest::set_error_detail(true);
        let error = CardParser::parse(Rule::line, canonical).err();
        pest::set_error_detail(false);
        error.and_then(|error| error.parse_attempts())
    };
    let position = attempts.as_ref().map_or(0, |attempts| attempts.max_position);
    let expected = attempts.iter().flat_map(|attempts| attempts.expected_tokens());
    let expected = expected.map(|word| word.to_string().trim_end().to_owned()).collect();
    let index = offsets.partition_point(|offset| *offset < position);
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

fn extent(tokens: &[Token]) -> Span {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}
