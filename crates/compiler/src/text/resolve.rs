//! Finds what each pronoun and back-reference stands for, and writes that into the IR.
//!
//! A reference takes the latest mention in reach that fits it in kind and in number. A clause's subject counts as
//! mentioned last, and a resolved pronoun mentions its referent again. Two fitting things that one clause introduced
//! are equally good, which is an error.

use rift_ir1::{Ability, Amount, Condition, Link, Node, NodeMut, Range, Selector, Walk, Zone};

use super::build::{all, battlefield_of, except, location_of, restrict, union, within};
use super::discourse::{Anaphor, Discourse, Mention, Number, Placed, Rank, Seeks};
use super::sort::{Holds, Kinds, Need, Sort};
use super::{Field, Problem, ProblemKind, Reference, Span, scope};

#[derive(Clone, Debug)]
enum Meaning {
    Things(Selector),
    Amount(Amount),
    Fact(Condition),
}

/// A meaning, and the words that it was taken from.
type Found = (Meaning, Option<Span>);

pub fn resolve(
    abilities: &mut Vec<Ability>,
    discourse: &mut Discourse,
    source: &str,
) -> Result<Vec<Reference>, Vec<Problem>> {
    let mut anaphors = std::mem::take(&mut discourse.anaphors);
    anaphors.sort_by_key(|anaphor| anaphor.words.start);
    let mut resolver =
        Resolver { pronouns: Vec::new(), meanings: vec![None; discourse.sorts.ranges.len()], discourse, source };
    let (mut references, mut problems) = (Vec::new(), Vec::<Problem>::new());
    for (var, selector) in &resolver.discourse.aliases {
        resolver.meanings[usize::from(var.0)] = Some(Meaning::Things(selector.clone()));
    }
    for anaphor in &anaphors {
        match resolver.find(anaphor) {
            Ok((meaning, referent)) => {
                let pronoun = anaphor.words.clone();
                references.extend(referent.map(|referent| Reference { field: Field::Text, pronoun, referent }));
                resolver.accept(anaphor, meaning);
            }
            Err(problem) if problems.iter().all(|earlier| earlier.label.span != anaphor.words) => {
                problems.push(*problem)
            }
            Err(_) => {}
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    if !anaphors.is_empty() {
        resolver.substitute(abilities);
    }
    references.dedup();
    Ok(references)
}

struct Resolver<'a> {
    discourse: &'a mut Discourse,
    source: &'a str,
    /// What "it" has meant, and in which clause.
    pronouns: Vec<(usize, Selector)>,
    /// By variable.
    meanings: Vec<Option<Meaning>>,
}

impl Resolver<'_> {
    fn substitute(&self, root: &mut impl Walk) {
        scope::each_mut(root, &mut |node| {
            let meaning = |read| scope::read_by(read).and_then(|var| self.meanings.get(usize::from(var.0))?.clone());
            match node {
                NodeMut::Selector(selector) => {
                    if let Some(Meaning::Things(things)) = meaning(Node::Selector(selector)) {
                        **selector = things;
                    }
                }
                NodeMut::Amount(amount) => {
                    if let Some(Meaning::Amount(found)) = meaning(Node::Amount(amount)) {
                        **amount = found;
                    }
                }
                NodeMut::Condition(condition) => {
                    if let Some(Meaning::Fact(fact)) =
                        condition.as_exists().and_then(|done| meaning(Node::Selector(done)))
                    {
                        **condition = fact;
                    }
                }
                _ => {}
            }
        });
    }

    fn settled<T: Walk + Clone>(&self, part: &T) -> T {
        let mut copy = part.clone();
        self.substitute(&mut copy);
        copy
    }

    fn accept(&mut self, anaphor: &Anaphor, meaning: Meaning) {
        let index = usize::from(anaphor.var.0);
        if let Meaning::Things(selector) = &meaning {
            self.discourse.sorts.ranges[index] = Holds::Like(selector.clone());
            if matches!(anaphor.seeks, Seeks::It(_)) && self.source[anaphor.words.clone()].eq_ignore_ascii_case("it") {
                self.pronouns.push((anaphor.clause, selector.clone()));
            }
            let same = |mention: &&Placed<Mention>| self.settled(&mention.item.selector) == *selector;
            let repeats = matches!(anaphor.seeks, Seeks::It(_) | Seeks::Them(_) | Seeks::That(..) | Seeks::Place(_));
            if let Some(earlier) = self.in_reach(anaphor).into_iter().find(same).filter(|_| repeats) {
                let mut again = earlier.clone();
                again.reach.start = anaphor.words.start + 1;
                again.item.rank = Rank::Topic;
                self.discourse.mentions.push(again);
            }
        }
        self.meanings[index] = Some(meaning);
    }

    /// The mentions that these words can see, latest first.
    fn in_reach(&self, anaphor: &Anaphor) -> Vec<&Placed<Mention>> {
        latest_first(&self.discourse.mentions, anaphor)
    }

    fn sort(&self, mention: &Placed<Mention>) -> Sort {
        self.discourse.sorts.of(&mention.item.selector)
    }

    fn things(&self, mention: &Placed<Mention>) -> Found {
        (Meaning::Things(self.settled(&mention.item.selector)), Some(mention.words.clone()))
    }

    fn find(&self, anaphor: &Anaphor) -> Result<Found, Box<Problem>> {
        let deeds = || latest_first(&self.discourse.deeds, anaphor).into_iter();
        let found = match anaphor.seeks {
            Seeks::It(need) => self.it(anaphor, need)?,
            Seeks::Them(need) => self.them(anaphor, need),
            Seeks::That(sort, number) => self.that(anaphor, sort, number)?,
            Seeks::Place(kinds) => self.place(anaphor, kinds),
            Seeks::Contrast(sort) => self.contrast(anaphor, sort),
            Seeks::Pool => {
                self.pool(anaphor).and_then(|_| self.rest(anaphor)).or_else(|| self.them(anaphor, Need::OBJECT))
            }
            Seeks::Rest => self.rest(anaphor),
            Seeks::OfPair(index) => self.pair(anaphor, Kinds::OBJECT).map(|pair| self.things(pair[index])),
            Seeks::Objects(verb) => {
                let lasting = self.discourse.deeds.iter().rev().filter(|deed| deed.item.lasting);
                let deed = deeds().chain(lasting).find(|deed| deed.item.verb.counts_as(verb));
                deed.map(|deed| (Meaning::Things(self.settled(&deed.item.objects)), Some(deed.words.clone())))
            }
            Seeks::Doers(verb) => deeds()
                .find(|deed| verb.is_none_or(|verb| deed.item.verb.counts_as(verb)))
                .map(|deed| (Meaning::Things(deed.item.doers.clone()), Some(deed.words.clone()))),
            Seeks::Done(verb) => deeds()
                .find(|deed| verb.is_none_or(|verb| deed.item.verb.counts_as(verb)))
                .and_then(|deed| Some((Meaning::Fact(deed.item.done.clone()?), Some(deed.words.clone())))),
            Seeks::Amount => latest_first(&self.discourse.amounts, anaphor)
                .first()
                .map(|amount| (Meaning::Amount(self.settled(&amount.item)), Some(amount.words.clone()))),
        };
        found.ok_or_else(|| Box::new(self.missing(anaphor)))
    }

    /// What one clause bound for each of several players is many things to the words after it.
    fn is_gathered(&self, mention: &Placed<Mention>, anaphor: &Anaphor) -> bool {
        let apart = |clause: &Span| clause.contains(&mention.words.start) && !clause.contains(&anaphor.words.start);
        self.sort(mention).kinds != Kinds::PLAYER && self.discourse.shared.iter().any(apart)
    }

    fn it(&self, anaphor: &Anaphor, need: Need) -> Result<Option<Found>, Box<Problem>> {
        let mut singles = self.in_reach(anaphor);
        singles.retain(|mention| mention.item.number != Number::Many && self.sort(mention).kinds != Kinds::PLAYER);
        let wanted = if need.kinds.intersects(Kinds::OBJECT) { need.kinds & Kinds::OBJECT } else { need.kinds };
        let fits = |mention: &Placed<Mention>| self.sort(mention).kinds.intersects(wanted);
        let stays = |mention: &Placed<Mention>| {
            need.zone != Some(Zone::Board) || !matches!(mention.item.rank, Rank::Departed | Rank::Pool)
        };
        type Test<'a> = &'a dyn Fn(&Placed<Mention>) -> bool;
        let tiers: [Test<'_>; 5] = [
            &|mention| fits(mention) && stays(mention) && mention.item.rank != Rank::Weak,
            &|mention| fits(mention) && stays(mention),
            &fits,
            &|mention| self.sort(mention).kinds.intersects(need.kinds),
            // The type check then says why the only thing in reach will not do.
            &|mention| self.sort(mention).kinds.intersects(Kinds::OBJECT),
        ];
        for tier in tiers {
            let candidates: Vec<_> = singles.iter().copied().filter(|mention| tier(mention)).collect();
            if let Some(found) = self.only(anaphor, &candidates)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The latest of the candidates, unless its clause introduced another.
    fn only(&self, anaphor: &Anaphor, candidates: &[&Placed<Mention>]) -> Result<Option<Found>, Box<Problem>> {
        let Some((best, others)) = candidates.split_first() else { return Ok(None) };
        let fresh = |mention: &Placed<Mention>| matches!(mention.item.rank, Rank::Fresh | Rank::Departed);
        let rival = others.iter().find(|other| {
            fresh(best)
                && fresh(other)
                && other.item.clause == best.item.clause
                && other.item.selector != best.item.selector
        });
        let Some(rival) = rival else { return Ok(Some(self.things(best))) };
        let definite = |mention: &Placed<Mention>| {
            let words = &self.source[mention.words.clone()];
            format!("\"the {}\"", words.split_once(' ').map_or(words, |(_, rest)| rest))
        };
        let message = format!("\"{}\" could mean two different things", &self.source[anaphor.words.clone()]);
        let problem = Problem::new(ProblemKind::AmbiguousReferent, anaphor.words.clone(), message)
            .labelled("which one?")
            .related(rival.words.clone(), "this one?")
            .related(best.words.clone(), "or this one?")
            .help(format!("write {} or {}, or \"them\" for both", definite(rival), definite(best)));
        Err(Box::new(problem))
    }

    fn them(&self, anaphor: &Anaphor, need: Need) -> Option<Found> {
        let reach = self.in_reach(anaphor);
        let fits = |mention: &&&Placed<Mention>| {
            let kinds = self.sort(mention).kinds & need.kinds;
            let several = mention.item.number != Number::One || self.is_gathered(mention, anaphor);
            kinds == Kinds::PLAYER || several && !kinds.is_empty()
        };
        let strong = reach.iter().filter(fits).find(|mention| mention.item.rank != Rank::Weak);
        let both = || {
            let [first, second] = self.pair(anaphor, need.kinds & Kinds::OBJECT)?;
            let both = union(vec![self.settled(&first.item.selector), self.settled(&second.item.selector)]);
            Some((
                Meaning::Things(both),
                Some(first.words.start.min(second.words.start)..second.words.end.max(first.words.end)),
            ))
        };
        let own = |mention: &&Placed<Mention>| self.own_share(mention, anaphor);
        strong.map(own).or_else(both).or_else(|| reach.iter().find(fits).map(own))
    }

    /// In "each player plays those cards", each plays only their own.
    fn own_share(&self, mention: &Placed<Mention>, anaphor: &Anaphor) -> Found {
        let is_shared = self.discourse.shared.iter().any(|clause| clause.contains(&anaphor.words.start));
        if !is_shared || !self.is_gathered(mention, anaphor) {
            return self.things(mention);
        }
        let own = restrict(self.settled(&mention.item.selector), vec![Link::Owner.is(Selector::Performer)]);
        (Meaning::Things(own), Some(mention.words.clone()))
    }

    /// The last two single things spoken of, in the order of the text.
    fn pair(&self, anaphor: &Anaphor, kinds: Kinds) -> Option<[&Placed<Mention>; 2]> {
        let mut singles = self.in_reach(anaphor).into_iter().filter(|mention| {
            mention.item.number == Number::One
                && mention.item.rank != Rank::Weak
                && self.sort(mention).kinds.intersects(kinds)
        });
        let last = singles.next()?;
        let before = singles.find(|other| self.settled(&other.item.selector) != self.settled(&last.item.selector))?;
        Some(if before.words.start < last.words.start { [before, last] } else { [last, before] })
    }

    fn that(&self, anaphor: &Anaphor, sort: Sort, number: Number) -> Result<Option<Found>, Box<Problem>> {
        let mut fitting = self.in_reach(anaphor);
        fitting.retain(|mention| self.sort(mention).overlaps(sort) && mention.item.selector != Selector::This);
        if sort.side.is_some() && fitting.iter().any(|mention| self.sort(mention).side == sort.side) {
            fitting.retain(|mention| self.sort(mention).side == sort.side);
        }
        // A clause does not call one thing both "it" and "that unit", and "that unit" is seldom just some card.
        prefer(&mut fitting, |mention| {
            !self.pronouns.contains(&(anaphor.clause, self.settled(&mention.item.selector)))
        });
        prefer(&mut fitting, |mention| self.sort(mention).kinds != Kinds::CARD || sort.kinds.contains(Kinds::CARD));
        if number == Number::Many {
            let group = self.them(anaphor, Need::new(sort.kinds, "")).filter(|_| sort.side.is_none());
            return Ok(group.or_else(|| fitting.first().map(|mention| self.things(mention))));
        }
        if number == Number::One || fitting.iter().any(|mention| mention.item.number == Number::One) {
            fitting.retain(|mention| mention.item.number != Number::Many || sort.kinds == Kinds::PLAYER);
        }
        self.only(anaphor, &fitting)
    }

    fn place(&self, anaphor: &Anaphor, kinds: Kinds) -> Option<Found> {
        let reach = self.in_reach(anaphor);
        let is_place = |mention: &&&Placed<Mention>| {
            let sort = self.sort(mention).kinds;
            Kinds::LOCATION.contains(sort) && sort.intersects(kinds)
        };
        let is_strong = |mention: &&&Placed<Mention>| mention.item.rank != Rank::Weak;
        let of_object = || {
            let object =
                reach.iter().filter(is_strong).find(|mention| self.sort(mention).kinds.intersects(Kinds::PERMANENT))?;
            let place = if kinds == Kinds::BATTLEFIELD { battlefield_of } else { location_of };
            Some((Meaning::Things(place(self.settled(&object.item.selector))), Some(object.words.clone())))
        };
        let mut named: Vec<_> = reach.iter().filter(is_strong).filter(is_place).collect();
        prefer(&mut named, |place| kinds.contains(self.sort(place).kinds));
        let named = named.first().map(|place| self.things(place));
        named.or_else(of_object).or_else(|| reach.iter().find(is_place).map(|place| self.things(place)))
    }

    fn is_choice(&self, mention: &Placed<Mention>) -> bool {
        let Selector::Bound { var } = mention.item.selector else { return false };
        matches!(self.discourse.sorts.ranges.get(usize::from(var.0)), Some(Holds::Like(Selector::Chosen { .. })))
    }

    /// "Another" excludes what was chosen before it; failing that, this card; failing that, what the event named.
    fn contrast(&self, anaphor: &Anaphor, sort: Sort) -> Option<Found> {
        let this = self.discourse.sorts.of(&Selector::This);
        let mut reach = self.in_reach(anaphor);
        reach.retain(|mention| mention.item.rank != Rank::Weak);
        if Kinds::LOCATION.contains(sort.kinds) {
            let latest =
                reach.iter().find(|mention| self.sort(mention).kinds.intersects(Kinds::LOCATION | Kinds::PERMANENT));
            return match latest {
                Some(place) if Kinds::LOCATION.contains(self.sort(place).kinds) => Some(self.things(place)),
                Some(object) => Some((
                    Meaning::Things(location_of(self.settled(&object.item.selector))),
                    Some(object.words.clone()),
                )),
                None => this
                    .kinds
                    .intersects(Kinds::PERMANENT | Kinds::BATTLEFIELD)
                    .then(|| (Meaning::Things(location_of(Selector::This)), None)),
            };
        }
        reach.retain(|mention| self.sort(mention).overlaps(sort) && !matches!(mention.item.rank, Rank::Pool));
        reach.retain(|mention| self.sort(mention).kinds != Kinds::CARD || sort.kinds.contains(Kinds::CARD));
        let mut chosen: Vec<_> = reach
            .iter()
            .filter(|mention| self.is_choice(mention))
            .map(|mention| mention.item.selector.clone())
            .collect();
        chosen.sort();
        chosen.dedup();
        match reach.first() {
            Some(latest) if !chosen.is_empty() => Some((Meaning::Things(union(chosen)), Some(latest.words.clone()))),
            None if sort.kinds == Kinds::PLAYER && sort.side.is_none() => Some((Meaning::Things(Selector::You), None)),
            _ if this.overlaps(sort) => Some((Meaning::Things(Selector::This), None)),
            latest => latest.map(|mention| self.things(mention)).or_else(|| {
                let is_kin = this.kinds.intersects(Kinds::PERMANENT)
                    && sort.kinds.intersects(Kinds::PERMANENT)
                    && this.side.zip(sort.side).is_none_or(|(own, side)| own == side);
                (is_kin && this.kinds == Kinds::UNIT).then_some((Meaning::Things(Selector::This), None))
            }),
        }
    }

    fn pool(&self, anaphor: &Anaphor) -> Option<&Placed<Mention>> {
        self.in_reach(anaphor).into_iter().find(|mention| mention.item.rank == Rank::Pool)
    }

    /// What a mention was picked out of.
    fn query_of(&self, mention: &Placed<Mention>) -> Option<rift_ir1::Query> {
        let selector = match &mention.item.selector {
            Selector::Bound { var } => match self.discourse.sorts.ranges.get(usize::from(var.0))? {
                Holds::Like(selector @ Selector::Chosen { .. }) => selector,
                _ => return None,
            },
            selector => selector,
        };
        match self.settled(selector) {
            Selector::Chosen { choice } => Some(choice.query),
            Selector::All { query } => Some(query),
            _ => None,
        }
    }

    /// The pool without what was picked from it; with no pool, whatever the last choices passed over.
    fn rest(&self, anaphor: &Anaphor) -> Option<Found> {
        let mut picks = self.in_reach(anaphor);
        picks.retain(|mention| mention.item.rank != Rank::Topic);
        picks.reverse();
        let taken = |pick: &Placed<Mention>| except(self.settled(&pick.item.selector));
        if let Some(pool) = self.pool(anaphor) {
            let among = within(self.settled(&pool.item.selector));
            picks.retain(|pick| {
                pick.item.rank == Rank::Pile
                    || self.query_of(pick).is_some_and(|query| is_drawn_from(&query.among, &among))
            });
            prefer(&mut picks, |pick| pick.item.rank == Rank::Pile);
            let rest = all(among, picks.into_iter().map(taken).collect());
            return Some((Meaning::Things(rest), Some(pool.words.clone())));
        }
        picks.retain(|pick| self.is_choice(pick));
        let last = *picks.last()?;
        let passed_over = picks.iter().filter(|pick| pick.item.clause == last.item.clause).filter_map(|pick| {
            let mut query = self.query_of(pick)?;
            if self.is_gathered(pick, anaphor) {
                query
                    .filters
                    .retain(|filter| !filter.contains_node(|node| matches!(node, Node::Selector(Selector::Performer))));
            }
            query.filters.push(taken(pick));
            (query.among != Range::Anywhere).then_some(Selector::All { query })
        });
        Some((Meaning::Things(union(passed_over.collect())), Some(last.words.clone())))
    }

    fn missing(&self, anaphor: &Anaphor) -> Problem {
        let words = &self.source[anaphor.words.clone()];
        let (kind, lack, help) = match anaphor.seeks {
            Seeks::Done(_) | Seeks::Doers(_) => (
                ProblemKind::NothingBefore,
                "no instruction comes before this",
                "put the instruction first: \"You may discard 1. If you do, ...\"",
            ),
            Seeks::Objects(_) => {
                (ProblemKind::NothingBefore, "no earlier instruction does this", "put that instruction first")
            }
            Seeks::Amount => {
                (ProblemKind::NoReferent, "no amount comes before this", "write the number, or \"equal to ...\"")
            }
            Seeks::Place(_) => (
                ProblemKind::NoReferent,
                "no location comes before this",
                "name the location: \"here\" or \"a battlefield\"",
            ),
            Seeks::Contrast(_) => (
                ProblemKind::NoReferent,
                "other than what?",
                "mention the first one before this, or leave the word out",
            ),
            Seeks::Pool | Seeks::Rest => {
                (ProblemKind::NoReferent, "no group of cards comes before this", "say where the cards are")
            }
            Seeks::Them(Need { kinds: Kinds::PLAYER, .. }) | Seeks::That(Sort { kinds: Kinds::PLAYER, .. }, _) => (
                ProblemKind::NoReferent,
                "no player comes before this",
                "name the player: \"an opponent\" or \"each player\"",
            ),
            _ => (
                ProblemKind::NoReferent,
                "nothing that fits comes before this",
                "say what it is the first time: \"a unit\", \"me\"",
            ),
        };
        Problem::new(kind, anaphor.words.clone(), format!("\"{words}\" has nothing to refer to"))
            .labelled(lack)
            .help(help)
    }
}

fn latest_first<'a, T>(items: &'a [Placed<T>], anaphor: &Anaphor) -> Vec<&'a Placed<T>> {
    let mut found: Vec<_> = items.iter().filter(|item| item.reach.contains(&anaphor.words.start)).collect();
    found.sort_by_key(|item| item.reach.start);
    found.reverse();
    found
}

/// Keeps the candidates that pass a test, unless none does.
fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

/// Whether a range is a pool, or what is left of it.
fn is_drawn_from(range: &Range, pool: &Range) -> bool {
    range == pool
        || matches!(range, Range::Within { of } if matches!(&**of, Selector::All { query } if is_drawn_from(&query.among, pool)))
}
