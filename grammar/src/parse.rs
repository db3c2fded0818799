//! Runs pest over the words of a line.

use std::ops::Range;

use pest::error::{Error, ErrorVariant};
use pest::iterators::Pairs;
use pest::{Parser, Token};

use crate::generated::{Grammar, Rule};
use crate::switches::{CALL_LIMIT, ERROR_DETAIL};

/// A node of a line's tree. The nodes come in pre-order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub rule: Rule,
    /// Never empty.
    pub words: Range<usize>,
    /// The index after this node's last descendant.
    pub end: usize,
    /// How many nodes it is inside.
    pub depth: usize,
}

/// Why a line has no tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No reading gets past the word at this index. The grammar wanted one of `expected` there.
    Stuck { at: usize, expected: Vec<&'static str> },
    /// The line takes more calls or more stack than pest may use.
    TooInvolved,
}

/// Parses a line's tokens, each spelled as the grammar quotes it.
pub fn parse<'w>(words: impl Iterator<Item = &'w str>) -> Result<Vec<Phrase>, Failure> {
    let line = Line::of(words);
    let pairs = line.read(Rule::hurried_line).or_else(|error| {
        // Tracking what was wanted at each word costs several times the parse, so only a failure pays for it.
        if is_limit(&error) { Err(error) } else { ERROR_DETAIL.during(|| line.read(Rule::line)) }
    });
    pairs.map(|pairs| line.phrases(pairs)).map_err(|error| line.stuck(&error).unwrap_or(Failure::TooInvolved))
}

/// Whether the grammar reads these tokens. When it does not, this is several times quicker than [`parse`].
pub fn accepts<'w>(words: impl Iterator<Item = &'w str>) -> bool {
    Line::of(words).read(Rule::hurried_line).is_ok()
}

fn is_limit(error: &Error<Rule>) -> bool {
    matches!(error.variant, ErrorVariant::CustomError { .. })
}

/// What pest reads: each word followed by one space.
struct Line {
    text: String,
    /// The byte at which each word starts.
    starts: Vec<usize>,
}

impl Line {
    fn of<'w>(words: impl Iterator<Item = &'w str>) -> Self {
        let mut line = Self { text: String::new(), starts: Vec::new() };
        for word in words {
            line.starts.push(line.text.len());
            line.text.push_str(word);
            line.text.push(' ');
        }
        line
    }

    fn read(&self, rule: Rule) -> Result<Pairs<'_, Rule>, Error<Rule>> {
        CALL_LIMIT.during(|| Grammar::parse(rule, &self.text))
    }

    fn word_at(&self, byte: usize) -> usize {
        self.starts.partition_point(|start| *start < byte)
    }

    fn phrases(&self, pairs: Pairs<'_, Rule>) -> Vec<Phrase> {
        let (mut phrases, mut open) = (Vec::new(), Vec::new());
        for token in pairs.tokens() {
            match token {
                Token::Start { rule: Rule::EOI, .. } | Token::End { rule: Rule::EOI, .. } => {}
                Token::Start { rule, pos } => {
                    let start = self.word_at(pos.pos());
                    phrases.push(Phrase { rule, words: start..start, end: 0, depth: open.len() });
                    open.push(phrases.len() - 1);
                }
                Token::End { pos, .. } => {
                    let Some(index) = open.pop() else { continue };
                    (phrases[index].words.end, phrases[index].end) = (self.word_at(pos.pos()), phrases.len());
                }
            }
        }
        phrases
    }

    fn stuck(&self, error: &Error<Rule>) -> Option<Failure> {
        let attempts = error.parse_attempts().filter(|_| !is_limit(error))?;
        let quoted = |literal: String| crate::quoted().get(literal.trim_end()).copied();
        let expected = attempts.expected_tokens().iter().map(ToString::to_string).filter_map(quoted).collect();
        Some(Failure::Stuck { at: self.word_at(attempts.max_position), expected })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line grows by a word that the grammar expects, and is read with and without a full stop at every length.
    #[test]
    fn hurry_changes_no_tree() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut trees = 0;
        for _ in 0..150 {
            let mut words = Vec::new();
            while words.len() < 14 {
                for stop in [None, Some(".")] {
                    let line = Line::of(words.iter().copied().chain(stop));
                    let tree = |rule| line.read(rule).ok().map(|pairs| line.phrases(pairs));
                    let hurried = tree(Rule::hurried_line);
                    assert_eq!(hurried, tree(Rule::line), "{}", line.text);
                    assert!(hurried.iter().flatten().all(|phrase| !phrase.words.is_empty()), "{}", line.text);
                    trees += usize::from(hurried.is_some());
                }
                let Err(Failure::Stuck { expected, .. }) = parse(words.iter().copied().chain(["?"])) else { break };
                words.push(random.choice(expected).unwrap_or("."));
            }
        }
        assert!(trees > 200, "only {trees} of the lines were whole");
    }

    #[test]
    fn threads_do_not_lose_one_anothers_error_detail() {
        let read = || parse("draw NUMBER if the the .".split(' '));
        let alone = read();
        assert!(matches!(&alone, Err(Failure::Stuck { at: 4, expected }) if expected.contains(&"unit")));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..50).for_each(|_| assert_eq!(read(), alone)));
            }
        });
    }

    #[test]
    fn endless_nesting_is_refused_on_a_small_stack() {
        let read = || parse(["kill"].into_iter().chain(["one", "of"].repeat(50_000)));
        let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(read).unwrap();
        assert_eq!(thread.join().unwrap(), Err(Failure::TooInvolved));
    }
}
