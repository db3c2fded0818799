//! Runs the grammar over the words of a line.
//!
//! The outcome is what pest's own parser would give. This one is quicker because it reads whole words, and enters an
//! expression only if the next word is one that the expression starts with.

use std::ops::Range;

use crate::table::{EXPRESSIONS, Expression, Id, LINE, Rule, Step, Word, WordSet};

/// Far above what a real ability takes, and low enough to refuse a pathological one at once.
const MAX_RULES_TRIED: usize = 100_000;
/// The most rules that may be under way at once, which bounds the stack.
const MAX_RULES_OPEN: usize = 96;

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
    /// No reading gets past the word at this index. `expected` is sorted.
    Stuck { at: usize, expected: Vec<&'static str> },
    /// Too many phrases are inside one another.
    TooInvolved,
}

/// Parses the canonical spellings of a line's tokens.
pub fn parse<'w>(words: impl Iterator<Item = &'w str>) -> Result<Vec<Phrase>, Failure> {
    let words: Vec<_> = words.map(Word::spelled).chain([Word::END]).collect();
    let mut quick = Driver::new(&words, usize::MAX);
    if quick.line()? {
        return Ok(quick.phrases);
    }
    let mut thorough = Driver::new(&words, quick.furthest);
    thorough.line()?;
    Err(Failure::Stuck { at: thorough.furthest, expected: thorough.expected.spellings() })
}

struct Driver<'w> {
    words: &'w [Word],
    phrases: Vec<Phrase>,
    /// From this word on every expression is entered, to learn what each would have taken.
    thorough_from: usize,
    /// Where each expression was last entered for that reason, outside a `!` and inside one.
    last_tried: Vec<[u32; 2]>,
    /// The furthest that any reading got, and the words that were wanted there.
    furthest: usize,
    expected: WordSet,
    /// Inside an odd number of `!`, words are looked for without being wanted.
    is_negated: bool,
    rules_tried: usize,
    rules_open: usize,
}

impl<'w> Driver<'w> {
    fn new(words: &'w [Word], thorough_from: usize) -> Self {
        Self {
            words,
            phrases: Vec::with_capacity(words.len() * 3),
            thorough_from,
            last_tried: Vec::new(),
            furthest: 0,
            expected: WordSet::default(),
            is_negated: false,
            rules_tried: 0,
            rules_open: 0,
        }
    }

    fn line(&mut self) -> Result<bool, Failure> {
        let end = self.rule(Rule::line, LINE, 0);
        if self.rules_tried > MAX_RULES_TRIED { Err(Failure::TooInvolved) } else { Ok(end.is_some()) }
    }

    /// Where the expression ends, if it matches at this word. If it does not, it leaves no phrase behind.
    #[inline(always)]
    fn read(&mut self, id: Id, at: usize) -> Option<usize> {
        let expression = &EXPRESSIONS[usize::from(id)];
        if expression.starts.contains(self.words[at]) || at >= self.thorough_from && self.is_new(id, at) {
            self.enter(expression, at)
        } else {
            expression.passes.then_some(at)
        }
    }

    /// An expression that cannot start at a word wants the same words there however often it is tried.
    #[cold]
    fn is_new(&mut self, id: Id, at: usize) -> bool {
        self.last_tried.resize(EXPRESSIONS.len(), [u32::MAX; 2]);
        let at = u32::try_from(at).unwrap_or(u32::MAX);
        std::mem::replace(&mut self.last_tried[usize::from(id)][usize::from(self.is_negated)], at) != at
    }

    fn enter(&mut self, expression: &Expression, at: usize) -> Option<usize> {
        match expression.step {
            Step::Word => self.word(&expression.starts, at),
            Step::End => (self.words[at] == Word::END).then_some(at),
            Step::Rule(rule, body) => self.rule(rule, body, at),
            Step::Sequence(parts) => {
                let before = self.phrases.len();
                let end = parts.iter().try_fold(at, |at, part| self.read(*part, at));
                if end.is_none() {
                    self.phrases.truncate(before);
                }
                end
            }
            Step::Choice(parts) => parts.iter().find_map(|part| self.read(*part, at)),
            Step::Optional(part) => self.read(part, at).or(Some(at)),
            Step::Repeat(part) => {
                let mut end = at;
                while let Some(next) = self.read(part, end) {
                    end = next;
                }
                Some(end)
            }
            Step::Ahead(part) => self.is_ahead(part, at).then_some(at),
            Step::NotAhead(part) => {
                self.is_negated = !self.is_negated;
                let is_ahead = self.is_ahead(part, at);
                self.is_negated = !self.is_negated;
                (!is_ahead).then_some(at)
            }
        }
    }

    fn word(&mut self, wanted: &WordSet, at: usize) -> Option<usize> {
        let is_found = wanted.contains(self.words[at]);
        let reached = at + usize::from(is_found);
        if !self.is_negated {
            if reached > self.furthest {
                (self.furthest, self.expected) = (reached, WordSet::default());
            }
            if at == self.furthest {
                self.expected.add(wanted);
            }
        }
        is_found.then_some(reached)
    }

    fn rule(&mut self, rule: Rule, body: Id, at: usize) -> Option<usize> {
        self.rules_tried += if self.rules_open == MAX_RULES_OPEN { MAX_RULES_TRIED } else { 1 };
        if self.rules_tried > MAX_RULES_TRIED {
            return None;
        }
        let index = self.phrases.len();
        self.phrases.push(Phrase { rule, words: at..at, end: index, depth: self.rules_open });
        self.rules_open += 1;
        let end = self.enter(&EXPRESSIONS[usize::from(body)], at);
        self.rules_open -= 1;
        match end {
            Some(end) => (self.phrases[index].end, self.phrases[index].words.end) = (self.phrases.len(), end),
            None => self.phrases.truncate(index),
        }
        end
    }

    fn is_ahead(&mut self, id: Id, at: usize) -> bool {
        let before = self.phrases.len();
        let is_ahead = self.read(id, at).is_some();
        self.phrases.truncate(before);
        is_ahead
    }
}
