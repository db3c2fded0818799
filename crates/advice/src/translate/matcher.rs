//! Finds where the pattern of a row matches.

use std::cell::RefCell;
use std::ops::Range;

use rift_ir::CardType;
use rift_text::{Field, Vocabulary};
use rustc_hash::FxHashSet;

use super::pattern::{Classes, Part, Tests, passed};
use super::table::Row;
use super::token::Token;

/// The lengths that a match can have, one bit for each. So no match is longer than 63 tokens.
type Lengths = u64;
const EMPTY: Lengths = 1;
const ONE: Lengths = 2;

/// The card that a text is on.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub types: &'a [CardType],
    pub field: Field,
    pub vocabulary: &'a Vocabulary,
}

impl Host<'_> {
    pub fn is(&self, word: &str) -> bool {
        word == "effect" && self.field == Field::Effect
            || self.types.iter().any(|it| it.word().eq_ignore_ascii_case(word))
    }
}

/// The tokens that a row matches, by their indices.
pub struct Match {
    /// Those of each part.
    pub parts: Vec<Range<usize>>,
    /// Those that are replaced.
    pub body: Range<usize>,
}

/// Matches patterns against one run of tokens, and remembers where each class matches.
pub struct Matcher<'a> {
    pub tokens: Vec<Token>,
    /// For each token.
    pub tests: Vec<Tests>,
    classes: &'a Classes,
    host: Host<'a>,
    known: RefCell<Vec<Option<Lengths>>>,
}

impl<'a> Matcher<'a> {
    pub fn new(tokens: Vec<Token>, classes: &'a Classes, host: Host<'a>) -> Self {
        let known = vec![None; classes.count() * (tokens.len() + 1)].into();
        let tests = tokens.iter().map(|token| passed(token, host.vocabulary)).collect();
        Self { tokens, tests, classes, host, known }
    }

    pub fn replace(&mut self, old: Range<usize>, new: &[Token]) {
        // No pattern looks back, so what is known of the later tokens still holds.
        let count = self.classes.count();
        self.known.get_mut().splice(..old.end * count, std::iter::repeat_n(None, (old.start + new.len()) * count));
        self.tests.splice(old.clone(), new.iter().map(|token| passed(token, self.host.vocabulary)));
        self.tokens.splice(old, new.iter().cloned());
    }

    /// The match of a row from this token on.
    pub fn find(&self, row: &Row, start: usize) -> Option<Match> {
        if !row.is_unordered {
            let parts = self.in_order(&row.parts, start)?;
            let bound = |index: usize| index.checked_sub(1).map_or(start, |before| parts[before].end);
            return Some(Match { body: bound(row.body.start)..bound(row.body.end), parts });
        }
        let mut parts = self.in_order(&row.parts[..row.body.start], start)?;
        let first = parts.last().map_or(start, |last| last.end);
        parts.resize(row.body.end, first..first);
        let end = self.in_any_order(row, first, 0, &mut parts, &mut FxHashSet::default())?;
        Some(Match { parts, body: first..end })
    }

    fn in_order(&self, parts: &[Part], start: usize) -> Option<Vec<Range<usize>>> {
        if self.sequence(parts, start) == 0 {
            return None;
        }
        let (mut found, mut at) = (Vec::new(), start);
        for (index, part) in parts.iter().enumerate() {
            let rest_fits = |length: &usize| self.sequence(&parts[index + 1..], at + length) != 0;
            let mut fitting = bits(self.lengths(part, at)).filter(rest_fits);
            let length = if part.is_lazy() { fitting.next() } else { fitting.last() }?;
            found.push(at..at + length);
            at += length;
        }
        Some(found)
    }

    /// Where the body of a row ends, if those of its parts that are not yet `used` account for all the words from here.
    fn in_any_order(
        &self,
        row: &Row,
        at: usize,
        used: u64,
        found: &mut [Range<usize>],
        tried: &mut FxHashSet<(usize, u64)>,
    ) -> Option<usize> {
        if !tried.insert((at, used)) {
            return None;
        }
        let unused = || row.body.clone().filter(|index| used & 1 << index == 0);
        for index in unused() {
            let part = &row.parts[index];
            let used = if matches!(part, Part::Repeated(_)) { used } else { used | 1 << index };
            let lengths: Vec<_> = bits(self.lengths(part, at) & !EMPTY).collect();
            for length in lengths.into_iter().rev() {
                if let Some(end) = self.in_any_order(row, at + length, used, found, tried) {
                    found[index] = at..at + length;
                    return Some(end);
                }
            }
        }
        let is_whole = used != 0 && unused().all(|index| self.lengths(&row.parts[index], at) & EMPTY != 0);
        (is_whole && self.sequence(&row.parts[row.body.end..], at) != 0).then_some(at)
    }

    fn sequence(&self, parts: &[Part], at: usize) -> Lengths {
        let mut lengths = EMPTY;
        for part in parts {
            lengths = if lengths == EMPTY { self.lengths(part, at) } else { self.extended(lengths, part, at) };
            if lengths == 0 {
                break;
            }
        }
        lengths
    }

    fn extended(&self, lengths: Lengths, part: &Part, at: usize) -> Lengths {
        bits(lengths).fold(0, |all, length| all | self.lengths(part, at + length) << length)
    }

    fn lengths(&self, part: &Part, at: usize) -> Lengths {
        let only_if = |holds: bool, lengths| if holds { lengths } else { 0 };
        let has_token = at < self.tokens.len();
        match part {
            Part::Words(words) => only_if(has_token && words.contains(&self.tokens[at].key), ONE),
            Part::Test(test) => only_if(has_token && self.tests[at] & test != 0, ONE),
            Part::Class(class) => {
                let slot = at * self.classes.count() + class;
                let known = self.known.borrow()[slot];
                known.unwrap_or_else(|| {
                    let lengths = self.lengths(self.classes.get(*class), at);
                    self.known.borrow_mut()[slot] = Some(lengths);
                    lengths
                })
            }
            Part::Choice(options) => options.iter().fold(0, |all, option| all | self.sequence(option, at)),
            Part::Optional(part) => EMPTY | self.lengths(part, at),
            Part::Repeated(part) => {
                let (mut all, mut new) = (EMPTY, EMPTY);
                while new != 0 {
                    new = self.extended(new, part, at) & !all;
                    all |= new;
                }
                all
            }
            Part::Not(part) => only_if(self.lengths(part, at) == 0, EMPTY),
            Part::Until(stops) => {
                let count = self.tokens[at..].iter().take(62).take_while(|token| !stops.contains(&token.key)).count();
                (ONE << count) - ONE
            }
            Part::On(hosts) => only_if(hosts.iter().any(|word| self.host.is(word)), EMPTY),
        }
    }
}

fn bits(mut lengths: Lengths) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lengths != 0).then(|| lengths.trailing_zeros() as usize);
        lengths &= lengths.wrapping_sub(1);
        lowest
    })
}
