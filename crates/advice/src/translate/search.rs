//! Looks among the wordings of the rows for a translation that compiles.

use std::collections::{BTreeMap, HashSet};

use rift_ir::Ability;
use rift_syntax::text::lexicon;
use rift_text::{Problem, ProblemKind, Span};

use super::paraphrase::Paraphraser;
use super::pattern::forms;
use super::rewrite::{Change, Choices, MAX_TOKENS, Rewriter, Step};
use super::table::{Claim, Table};
use super::tables::{LOOSE, NONSENSE, NUDGES};
use super::token::Token;
use super::write::Written;
use super::{Aside, Holds, Source};
use crate::teach::is_lexical;
use crate::teach::words::{line_at, overlap};

/// The most translations that are made of one text, after the first.
const MAX_TRIALS: usize = 32;
/// The most small changes, such as an article put in, that one translation may need besides its rows.
const MAX_NUDGES: usize = 5;
/// How far from a fault a row, and a nudge, may be.
const REACH_BYTES: usize = 60;
const REACH_TOKENS: usize = 3;
/// How unlikely each is, where a row's second wording costs 1: a clause put in order, a nudge, a nudge that is not marked
/// as certain, one that the parser does not expect, and a row left out.
const FRAME_COST: usize = 1;
const NUDGE_COST: usize = 2;
const DOUBT_COST: usize = 2;
const UNEXPECTED_COST: usize = 3;
const SKIP_COST: usize = 4;

/// What says whether a translation will do.
pub trait Judge {
    /// `None` if no more texts may be compiled.
    fn compile(&self, text: &str) -> Option<Result<Vec<Ability>, Vec<Problem>>>;
    /// How many of its pairs of words no loaded card has.
    fn strangeness(&self, text: &str) -> usize;
}

/// How far a translation may stray from the words of the original.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Liberty {
    /// Phrase by phrase.
    Rewording,
    /// Unless that is certain, the text is also read for its gist and written anew.
    Paraphrase,
    /// The same, if that passes over next to nothing. It is for a text whose grammar is a card's already.
    CloseParaphrase,
}

/// The best translation of a text, which may not compile.
pub struct Translation {
    written: Written,
    tokens: Vec<Token>,
    pub steps: Vec<Step>,
    pub outcome: Result<Vec<Ability>, Vec<Problem>>,
    /// Whether the original can have meant nothing else.
    pub is_certain: bool,
    /// Whether it is refused only because no card would say it so.
    is_nonsense: bool,
}

impl Translation {
    pub fn text(&self) -> &str {
        &self.written.text
    }

    /// The words of the original that these bytes of the translation stand for.
    pub fn original(&self, span: &Span) -> Span {
        self.written.original(span)
    }

    /// Lower for one that is nearer to compiling.
    fn distance(&self) -> (usize, usize) {
        let problems = self.outcome.as_ref().err().map_or(&[][..], Vec::as_slice);
        // A line that is parsed to its end and then refused has come further than one that is not.
        let reached = |first: &Problem| match first.expected.is_empty() && !is_lexical(first) {
            true => line_at(self.text(), first.label.span.start).end,
            false if first.kind == ProblemKind::Unfinished => first.label.span.end,
            false => first.label.span.start,
        };
        let left =
            problems.first().map_or(0, |first| self.written.tokens_at(&(reached(first)..self.text().len())).len());
        (problems.iter().filter(|problem| is_lexical(problem)).count(), left)
    }

    /// The choices that leave out what is only more usual, if every other change is certain.
    fn literal(&self) -> Option<Choices> {
        let doubtful: Vec<_> = self.steps.iter().filter(|step| !step.is_certain).collect();
        let is_usual = !doubtful.is_empty() && doubtful.iter().all(|step| step.row.claim == Claim::Usual);
        is_usual.then(|| doubtful.iter().map(|step| (step.place, step.row.wordings.len())).collect())
    }
}

impl Source<'_> {
    /// The lines that none of the `faults` touches stay as they are, if the rest can be translated without them.
    pub fn translate(&self, faults: &[Span], liberty: Liberty, judge: &dyn Judge) -> Option<Translation> {
        let asides = self.asides();
        let kept = self.sound_lines(faults, &asides);
        let first = self.search(&asides, &kept, liberty, judge)?;
        if first.outcome.is_ok() || kept.is_empty() {
            return Some(first);
        }
        let whole = self.search(&asides, &[], liberty, judge);
        Some(whole.filter(|whole| whole.outcome.is_ok() || whole.distance() < first.distance()).unwrap_or(first))
    }

    /// The lines that are written as a card's are, and have no fault.
    fn sound_lines(&self, faults: &[Span], asides: &[Aside]) -> Vec<Span> {
        let starts = std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1));
        let is_sound = |line: &Span| {
            let written = self.text[line.clone()].trim_end();
            let is_sentence = written.starts_with(char::is_uppercase) || written.starts_with('[');
            let spoils = |aside: &Aside| {
                let is_inside = line.start <= aside.span.start && aside.span.end <= line.end;
                overlap(&aside.span, line) && (aside.holds.is_rule() || !is_inside)
            };
            let is_at_fault = faults.iter().any(|fault| fault.start <= line.end && line.start <= fault.end);
            is_sentence && written.ends_with(['.', ')']) && !is_at_fault && !asides.iter().any(spoils)
        };
        starts.map(|start| line_at(self.text, start)).filter(is_sound).collect()
    }

    fn search(&self, asides: &[Aside], kept: &[Span], liberty: Liberty, judge: &dyn Judge) -> Option<Translation> {
        let (mut tokens, reminders) = self.tokens(asides, kept);
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        let has_remark = asides.iter().any(|aside| matches!(aside.holds, Holds::Remark | Holds::LikelyRule));
        let is_plain = !self.find_nicknames(&mut tokens) && !has_remark;
        let first = Trial { tokens, earlier: Vec::new(), choices: Choices::new(), nudges: 0 };
        let search = Search { source: self, judge, reminders, seen: HashSet::new() };
        search.run(&first, liberty).map(|found| Translation { is_certain: found.is_certain && is_plain, ..found })
    }

    /// A wording with what the judge makes of it, and no claim to be certain.
    pub(super) fn tried(&self, written: Written, tokens: Vec<Token>, judge: &dyn Judge) -> Option<Translation> {
        let mut outcome = judge.compile(&written.text)?;
        let nonsense = outcome.is_ok().then(|| self.rewriter(&NONSENSE).first_match(&tokens)).flatten();
        if let Some(span) = nonsense.as_ref().map(|tokens| written.bytes_of(tokens)) {
            let message = format!("\"{}\" is not understood here", &written.text[span.clone()]);
            outcome = Err(vec![Problem::new(ProblemKind::Unsupported, span, message)]);
        }
        Some(Translation {
            written,
            tokens,
            steps: Vec::new(),
            outcome,
            is_certain: false,
            is_nonsense: nonsense.is_some(),
        })
    }

    pub(super) fn rewriter(&self, table: &'static Table) -> Rewriter<'_> {
        Rewriter { table, host: self.host, names: self.names }
    }
}

/// One way to translate a text.
#[derive(Clone)]
struct Trial {
    /// The original's, or those of an earlier translation after a nudge.
    tokens: Vec<Token>,
    /// The steps that led to them.
    earlier: Vec<Step>,
    choices: Choices,
    nudges: usize,
}

struct Search<'a> {
    source: &'a Source<'a>,
    judge: &'a dyn Judge,
    reminders: Vec<Span>,
    seen: HashSet<String>,
}

impl Search<'_> {
    /// The likeliest translation that compiles, or else the first.
    fn run(mut self, first: &Trial, liberty: Liberty) -> Option<Translation> {
        let Self { source, judge, .. } = self;
        let (reworded, steps) = source.rewriter(&LOOSE).rewrite(first.tokens.clone(), &first.choices);
        let best = self.judged(first, reworded.clone(), &steps);
        let reminders = self.reminders.clone();
        let paraphraser = Paraphraser { source, judge, reminders, original: &first.tokens, reworded, steps };
        let paraphrase = |rival: Option<&[Ability]>| paraphraser.best(liberty, rival);
        let Some(best) = best else { return paraphrase(None) };
        let literal = best.literal().and_then(|choices| self.attempt(&Trial { choices, ..first.clone() }));
        if let Some(literal) = literal.filter(|literal| literal.outcome.is_ok()) {
            return Some(literal);
        }
        Some(match &best.outcome {
            Ok(_) if best.is_certain => best,
            Ok(meaning) => paraphrase(Some(meaning)).unwrap_or(best),
            Err(_) => paraphrase(None).unwrap_or_else(|| self.nearest(first, best)),
        })
    }

    /// The cheapest change to the first translation that compiles, or else that translation.
    fn nearest(&mut self, first: &Trial, mut best: Translation) -> Translation {
        // By how near the translation that they change came, and then by how unlikely the changes are.
        let mut queue = BTreeMap::new();
        let mut count = 0..;
        let mut expand = |queue: &mut BTreeMap<_, _>, found: &Translation, cost: usize, next: Vec<(usize, Trial)>| {
            let keys = count.by_ref().map(|order| (found.distance(), order));
            queue
                .extend(next.into_iter().zip(keys).map(|((price, it), (far, order))| ((far, cost + price, order), it)));
        };
        expand(&mut queue, &best, 0, self.neighbours(first, &best));
        let mut least = usize::MAX;
        for _ in 0..MAX_TRIALS {
            let Some(((before, cost, _), trial)) = queue.pop_first().filter(|((_, cost, _), _)| *cost <= least) else {
                break;
            };
            let Some(found) = self.attempt(&trial) else { continue };
            if found.outcome.is_err() {
                // A nudge is only built on if it has done no harm.
                if best.outcome.is_err() && (trial.nudges == 0 || found.distance() <= before) {
                    expand(&mut queue, &found, cost, self.neighbours(&trial, &found));
                }
            } else if best.outcome.is_err()
                || self.judge.strangeness(found.text()) < self.judge.strangeness(best.text())
            {
                (best, least) = (found, cost);
            }
        }
        best
    }

    /// `None` if an earlier trial gave the same text, or if no more may be compiled.
    fn attempt(&mut self, trial: &Trial) -> Option<Translation> {
        let (tokens, steps) = self.source.rewriter(&LOOSE).rewrite(trial.tokens.clone(), &trial.choices);
        self.judged(trial, tokens, &steps)
    }

    fn judged(&mut self, trial: &Trial, tokens: Vec<Token>, steps: &[Step]) -> Option<Translation> {
        let written = Written::new(&tokens, self.source.text, &self.reminders);
        // Parentheses that are left would hide their rule from the compiler.
        if !self.seen.insert(written.text.clone()) || tokens.iter().any(|token| token.is("(")) {
            return None;
        }
        let is_certain = trial.nudges == 0 && steps.iter().all(|step| step.is_certain);
        let steps = [&trial.earlier[..], steps].concat();
        Some(Translation { steps, is_certain, ..self.source.tried(written, tokens, self.judge)? })
    }

    /// The trials that differ from this one near its first fault, each with how unlikely the difference is.
    fn neighbours(&self, trial: &Trial, found: &Translation) -> Vec<(usize, Trial)> {
        let Some(problem) = found.outcome.as_ref().err().and_then(|all| all.first()) else { return Vec::new() };
        // No trial gets rid of a word that no row has.
        let is_foreign = |token: &Token| {
            token.is_unknown() && forms(token).is_none() && !LOOSE.knows(&token.key) && !NUDGES.knows(&token.key)
        };
        if is_lexical(problem) && found.tokens[found.written.tokens_at(&problem.label.span)].iter().any(is_foreign) {
            return Vec::new();
        }
        let (fault, mut next) = (found.original(&problem.label.span), Vec::new());
        let is_open = |step: &&Step| trial.choices.iter().all(|(place, _)| *place != step.place);
        for step in found.steps[trial.earlier.len()..].iter().filter(is_open) {
            let (count, gap) = (step.row.wordings.len(), gap(&fault, &step.span));
            let can_skip = step.row.claim != Claim::Certain && step.wording.is_some();
            for choice in (1..count + usize::from(can_skip)).filter(|_| gap <= REACH_BYTES) {
                let skip = if step.was_known { SKIP_COST } else { 3 * SKIP_COST };
                let price = if choice == count { skip } else { choice } + gap / 4;
                next.push((
                    price,
                    Trial { choices: [&trial.choices[..], &[(step.place, choice)]].concat(), ..trial.clone() },
                ));
            }
        }
        // A text in official words that makes no sense has a mistake of another kind, which no nudge should hide.
        let is_loose = found.steps.iter().any(|step| step.wording.is_some() && step.row.heading.is_some());
        if trial.nudges < MAX_NUDGES && (is_loose || found.is_nonsense || !problem.expected.is_empty()) {
            let nudged = |tokens| Trial {
                tokens,
                earlier: found.steps.clone(),
                choices: Choices::new(),
                nudges: trial.nudges + 1,
            };
            // One row may have prepared the words for an earlier one.
            next.push((0, nudged(found.tokens.clone())));
            let fault = found.written.tokens_at(&problem.label.span);
            for change in self.source.rewriter(&NUDGES).each_alone(&found.tokens) {
                let Some(price) = price(&change, &found.tokens, &fault, &problem.expected) else { continue };
                let Change { old, new, .. } = change;
                next.push((price, nudged([&found.tokens[..old.start], &new, &found.tokens[old.end..]].concat())));
            }
        }
        next
    }
}

/// How unlikely a change is to mend the tokens at `fault`, where the grammar `expected` other words. `None` if it is
/// too far from them.
fn price(change: &Change, tokens: &[Token], fault: &Span, expected: &[&str]) -> Option<usize> {
    let gap = gap(fault, &change.old);
    if change.row.is_unordered {
        return (gap <= 1).then_some(FRAME_COST + change.choice + 2 * gap);
    }
    // A change that starts where the parser stopped, or after it, has to put a word there that the parser can take.
    let there = if change.old.start == fault.start { change.new.first().or(tokens.get(change.old.end)) } else { None };
    let is_refused = |token: &Token| {
        let word = if token.is_alphabetic() { lexicon::canonical(&token.key).map(|(word, _)| word) } else { None };
        word.is_some_and(|word| !expected.contains(&word))
    };
    let is_idle = !expected.is_empty() && (there.is_some_and(is_refused) || change.old.start > fault.end);
    let doubt = usize::from(change.row.claim != Claim::Certain) * DOUBT_COST + usize::from(is_idle) * UNEXPECTED_COST;
    (gap <= REACH_TOKENS).then_some(NUDGE_COST + 2 * gap + change.choice + doubt)
}

fn gap(a: &Span, b: &Span) -> usize {
    a.start.saturating_sub(b.end).max(b.start.saturating_sub(a.end))
}
