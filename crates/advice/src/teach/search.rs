//! Looks for the likeliest edits after which a line compiles.
//!
//! Candidates are tried cheapest first. An edit that has evidence of its own may be followed by others, so that
//! "Giv a unit +2 Might" is mended in two steps. A mere guess has to mend the line by itself.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use rift_ir::Ability;
use rift_syntax::codes;
use rift_syntax::text::is_unreadable;

use super::edit::{Draft, Edit, Evidence, Reason};
use super::words::{Word, line_at, overlap, under, words};
use super::{Subject, order, slips, spelling, symbols};
use rift_text::{Problem, ProblemKind, Span};

const MAX_EDITS: usize = 6;
/// The most candidates to compile for one line.
const MAX_TRIALS: usize = 80;
/// What a result is marked down by for each slip, such as "two unit", that it still has.
const SLIP_COST: u32 = 6;
/// Results whose costs are no further apart than this are rivals: neither is the only reading.
const RIVALRY: u32 = 10;
/// A word of fewer letters says too little about which of two rivals was meant.
const TELLING_LETTERS: usize = 3;
/// How many words of a long phrase are suspected.
const MAX_SUSPECTS: usize = 10;

/// A problem, and the line that it is in.
pub struct Scene<'a> {
    pub subject: &'a Subject<'a>,
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
    pub problem: &'a Problem,
    /// The indices of the words under the problem's label.
    pub marked: Range<usize>,
}

/// A text with one line mended, wholly or in part.
pub struct Mend {
    pub draft: Draft,
    pub evidence: Evidence,
    /// What is still wrong with the text.
    pub problems: Vec<Problem>,
}

impl<'a> Scene<'a> {
    pub fn new(subject: &'a Subject<'a>, text: &'a str, problem: &'a Problem) -> Self {
        let words = words(text, line_at(text, problem.label.span.start));
        Self { subject, text, marked: under(&words, &problem.label.span), words, problem }
    }

    /// The indices of the words that may be at fault. A sentence often goes wrong a little before it stops making
    /// sense.
    pub fn suspects(&self) -> Range<usize> {
        let end = (self.marked.end + 1).min(self.words.len());
        let start = self.marked.start.saturating_sub(if self.problem.expected.is_empty() { 2 } else { 4 });
        if self.problem.expected.is_empty() {
            start..end.min(start + MAX_SUSPECTS)
        } else {
            start.max(end.saturating_sub(MAX_SUSPECTS))..end
        }
    }

    /// How many words lie between this one and the problem.
    pub fn distance(&self, index: usize) -> u32 {
        let words = self.marked.start.saturating_sub(index).max((index + 1).saturating_sub(self.marked.end));
        u32::try_from(words).unwrap_or(u32::MAX)
    }

    fn candidates(&self) -> Vec<Edit> {
        let mut edits = spelling::edits(self);
        edits.extend(symbols::edits(self));
        edits.extend(order::edits(self));
        edits.into_iter().map(|edit| edit.fitted(self.text)).collect()
    }
}

/// Whether the problem is with a word or a character by itself, so that its line was never parsed.
pub fn is_lexical(problem: &Problem) -> bool {
    use ProblemKind::*;
    matches!(problem.kind, UnknownWord | UnknownName | UnknownMark | UnknownKeyword | UnknownSymbol | Unbalanced)
}

/// Whether the words are known, and the problem is that they make no sentence.
pub fn is_garbled(problem: &Problem) -> bool {
    matches!(problem.kind, ProblemKind::NotUnderstood | ProblemKind::Unsupported | ProblemKind::Unfinished)
}

/// The likeliest mend of `problem`, which is one of the `problems` of `text`.
pub fn mend(subject: &Subject<'_>, text: &str, problem: &Problem, problems: &[Problem]) -> Option<Mend> {
    let line = line_at(text, problem.label.span.start);
    let mut search = Search {
        subject,
        start: line.start,
        tail: text.len() - line.end,
        earlier: problems.iter().filter(|problem| problem.label.span.start < line.start).count(),
        queue: BTreeMap::new(),
        seen: HashSet::from([text.to_owned()]),
    };
    search.expand(&Draft::new(text), 0, problem);
    search.run()
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    /// The bytes before the line, and after it.
    start: usize,
    tail: usize,
    /// How many problems the earlier lines have.
    earlier: usize,
    /// By cost, and then in the order of their making.
    queue: BTreeMap<(u32, usize), Draft>,
    seen: HashSet<String>,
}

impl Search<'_> {
    fn expand(&mut self, draft: &Draft, cost: u32, problem: &Problem) {
        let mut edits = Scene::new(self.subject, &draft.text, problem).candidates();
        edits.sort_by_key(|edit| edit.cost);
        for edit in edits {
            let (key, mut next) = ((cost + edit.cost, self.seen.len()), draft.clone());
            next.apply(edit);
            if self.seen.insert(next.text.clone()) {
                self.queue.insert(key, next);
            }
        }
    }

    fn run(mut self) -> Option<Mend> {
        let (mut whole, mut partial) = (Vec::<Reading>::new(), None::<(usize, Mend)>);
        for _ in 0..MAX_TRIALS {
            let Some(((cost, _), draft)) = self.queue.pop_first() else { break };
            if whole.iter().any(|best| cost > best.cost + RIVALRY) {
                break;
            }
            let Some(()) = self.subject.spend(&draft.text) else { break };
            let evidence = draft.edits.iter().map(|edit| edit.evidence).max().unwrap_or(Evidence::None);
            let line = self.start..draft.text.len() - self.tail;
            // Most guesses make no sentence, and finding where one goes wrong costs far more than seeing that it does.
            if (evidence == Evidence::None || !whole.is_empty())
                && is_unreadable(&draft.text, line.clone(), self.subject.names)
            {
                continue;
            }
            let (meaning, problems) = match (self.subject.compile)(&draft.text) {
                Ok(meaning) => (Some(meaning), Vec::new()),
                Err(problems) => (None, problems),
            };
            let left: Vec<_> =
                problems.iter().filter(|problem| problem.label.span.start <= line.end).skip(self.earlier).collect();
            let Some(next) = left.first() else {
                let is_guess = draft.edits.iter().any(|edit| edit.reason.code.id != codes::MISSPELLING.id);
                if is_guess && self.subject.source(&draft.text[line.clone()]).has_nonsense() {
                    continue;
                }
                let cost = cost + SLIP_COST * slips::count(&draft.text, line);
                whole.push(Reading { cost, meaning, mend: Mend { draft, evidence, problems } });
                continue;
            };
            if evidence == Evidence::None || !(line.start..=line.end).contains(&next.label.span.start) {
                continue;
            }
            if draft.edits.len() < MAX_EDITS && whole.is_empty() {
                self.expand(&draft, cost, next);
            }
            let unknown = left.iter().filter(|problem| is_lexical(problem)).count();
            let is_better = partial.as_ref().is_none_or(|(fewest, _)| unknown < *fewest);
            if is_better && evidence == Evidence::Certain && left.iter().all(|problem| is_unrelated(problem, &draft)) {
                // The line does not compile, so nothing confirms the edit.
                partial = Some((unknown, Mend { draft, evidence: Evidence::Likely, problems }));
            }
        }
        if whole.is_empty() { partial.map(|(_, mend)| mend) } else { self.best(whole) }
    }

    /// Of rival readings, the one that is worded most like the loaded cards. There is none if they are level.
    fn best(&self, mut readings: Vec<Reading>) -> Option<Mend> {
        readings.sort_by_key(|reading| reading.cost);
        let least = readings.first()?.cost;
        readings.retain(|reading| reading.cost <= least + RIVALRY);
        let is_same =
            |a: &Reading, b: &Reading| a.meaning.as_ref().is_some_and(|it| !it.is_empty()) && a.meaning == b.meaning;
        if readings[1..].iter().all(|rival| is_same(rival, &readings[0])) {
            return Some(readings.swap_remove(0).mend);
        }
        let strangeness = |reading: &Reading| self.subject.corpus.strangeness(&reading.mend.draft.text);
        readings.sort_by_cached_key(strangeness);
        let mut best = readings.remove(0);
        let is_slight = best.mend.draft.edits.iter().all(|edit| edit.reason.blame.len() < TELLING_LETTERS);
        let is_level =
            |rival: &Reading| strangeness(rival) == strangeness(&best) && (is_slight || rival.cost == best.cost);
        if readings.iter().any(|rival| !is_same(rival, &best) && is_level(rival)) {
            return None;
        }
        best.mend.evidence = best.mend.evidence.max(Evidence::Likely);
        Some(best.mend)
    }
}

/// A mend after which its line compiles.
struct Reading {
    cost: u32,
    /// `None` if another line does not.
    meaning: Option<Vec<Ability>>,
    mend: Mend,
}

/// Whether a problem that remains leaves the edits standing.
fn is_unrelated(problem: &Problem, draft: &Draft) -> bool {
    const NEAR_BYTES: usize = 12;
    let Span { start, end } = draft.original(problem.label.span.clone());
    let reach = if is_lexical(problem) { start..end } else { start..end + 1 };
    draft.reasons().all(
        |Reason { blame, .. }| {
            if is_garbled(problem) { start > blame.end + NEAR_BYTES } else { !overlap(&reach, &blame) }
        },
    )
}
