//! "That unit", "the Poro", "the rest": references that describe what they mean.

use super::pronoun::{Candidate, no_player, nothing_fits, only, two_referents};
use super::{in_reach, missing, prefer};
use crate::prelude::*;

impl Lowerer<'_> {
    /// What was spoken of and fits the whole description. "That" points at the latest, and "the" has to single one out.
    pub fn described(
        &mut self,
        at: Span,
        description: &Description,
        determiner: Option<&Determiner>,
    ) -> Lowered<Selector> {
        let fitting = self.fitting(at, description);
        // "That unit" can be the one that was chosen as the card was played.
        let is_kept = |it: &super::Placed<super::Deed>| {
            it.item.is_lasting
                && it.item.verb == Verb::Choose
                && description.filters.iter().all(|filter| self.discourse.entails(&it.item.objects, filter))
                && self.kinds(&it.item.objects).intersects(description.kinds)
        };
        if fitting.is_empty() && self.discourse.deeds.iter().rfind(|it| it.item.is_lasting).is_some_and(is_kept) {
            return self.chosen(at, description);
        }
        self.single_out(at, description, determiner, fitting)
    }

    /// "The chosen unit": chosen in this ability, or else as the card was played.
    pub fn chosen(&mut self, at: Span, description: &Description) -> Lowered<Selector> {
        let mut fitting = self.fitting(at, description);
        let choices = self.discourse.deeds.iter().filter(|deed| deed.item.verb.counts_as(Verb::Choose));
        let named: Vec<_> = choices.flat_map(|deed| parts_of(&deed.item.objects)).cloned().collect();
        let is_named = |it: &Candidate| parts_of(&it.item.things).iter().all(|part| named.contains(part));
        fitting.retain(|it| is_named(it) || self.discourse.is_choice(&it.item.things));
        prefer(&mut fitting, is_named);
        let lasting = self.discourse.deeds.iter().any(|deed| {
            deed.item.is_lasting && matches!(deed.item.verb, Verb::Choose | Verb::Pick) && deed.reach.end <= at.start
        });
        if lasting && fitting.is_empty() {
            let objects = self.done_to(at, Verb::Choose, Number::One)?;
            return Ok(self.narrow(objects, description));
        }
        self.single_out(at, description, Some(&Determiner::The), fitting)
    }

    /// Those of the things that fit a description, which may be all of them.
    pub fn narrow(&self, things: Selector, description: &Description) -> Selector {
        let unknown =
            description.filters.iter().filter(|filter| !self.discourse.entails(&things, filter)).cloned().collect();
        restrict(things, unknown)
    }

    fn fitting(&self, at: Span, description: &Description) -> Vec<Candidate> {
        let fits = |it: &Candidate, filter: &Filter| self.discourse.entails(&it.item.things, filter);
        let mut fitting = self.candidates(at);
        fitting.retain(|it| {
            it.item.things != Selector::This
                && self.kinds_of(it).intersects(description.kinds)
                && description.filters.iter().all(|filter| fits(it, filter))
        });
        prefer(&mut fitting, |it| !self.discourse.called_it.contains(&(self.context.clause, it.item.things.clone())));

        fitting
    }

    fn single_out(
        &mut self,
        at: Span,
        description: &Description,
        determiner: Option<&Determiner>,
        mut fitting: Vec<Candidate>,
    ) -> Lowered<Selector> {
        let is_player = description.kinds == Kinds::PLAYER;
        if description.number == Number::Many {
            // Cards that have gone into a deck are out of sight.
            let recycled =
                || self.discourse.deeds.iter().map(|deed| &deed.item).filter(|deed| deed.verb == Verb::Recycle);
            let is_recycled = |it: &Candidate| {
                recycled().any(|deed| deed.objects == it.item.things || deed.acted_on.as_ref() == Some(&it.item.things))
            };
            prefer(&mut fitting, |it| !is_recycled(it));
            return self.group(at, fitting)?.map_or_else(|| nothing_fits(at), |(things, _)| Ok(things));
        }
        if description.number == Number::One || fitting.iter().any(|it| it.item.number == Number::One) {
            fitting.retain(|it| it.item.number != Number::Many || is_player);
        }
        // In "It deals 2 to a unit. Stun that unit.", the subject would have been called "it" again.
        if let Some(subject) = fitting
            .first()
            .filter(|it| it.item.salience == Salience::Topic && determiner == Some(&Determiner::That))
            .cloned()
        {
            prefer(&mut fitting, |it| {
                it.item.salience == Salience::Fresh
                    && it.words.start > subject.words.start
                    && it.reach.start <= subject.reach.start
                    && it.item.clause == subject.item.clause
            });
        }
        if let Some(event) = self.context.event.filter(|_| determiner == Some(&Determiner::That)) {
            prefer(&mut fitting, |it| it.item.things != bound(event.source));
        }
        // The players who are acting would be "they".
        if determiner == Some(&Determiner::That) && is_player && self.discourse.acting.is_some() {
            prefer(&mut fitting, |it| it.item.things != Selector::Performer && it.item.number == Number::One);
        }
        let Some(best) = only(at, &fitting)? else { return if is_player { no_player(at) } else { nothing_fits(at) } };
        // A thing on the board is seldom called a card, so being the latest does not settle it.
        let is_on_board =
            |it: &Candidate| self.discourse.zones_of(&it.item.things).map(|zones| zones.contains(&Zone::Board));
        if description.filters == [Filter::Card]
            && is_on_board(best) == Some(true)
            && let Some(card) = fitting.iter().find(|it| is_on_board(it) == Some(false))
        {
            return two_referents(at, card, best);
        }
        let is_choice = |it: &Candidate| self.discourse.is_choice(&it.item.things);
        let rival = fitting.iter().find(|it| is_choice(best) && is_choice(it) && it.item.things != best.item.things);
        match rival.filter(|_| determiner == Some(&Determiner::The) && !is_player) {
            Some(rival) => two_referents(at, rival, best),
            None => self.take_up(at, best, Number::One),
        }
    }

    /// The cards that were last looked at or revealed.
    pub fn pool(&self, at: Span) -> Option<Candidate> {
        self.candidates(at).into_iter().find(|it| it.item.salience == Salience::Pool)
    }

    /// Cards that were burned were not shown to be picked from, so a noun that does not say so may mean others.
    pub fn require_shown(&self, at: Span) -> Lowered<()> {
        let Some(pool) = self.pool(at) else { return Ok(()) };
        let is_burned =
            |deed: &super::Placed<super::Deed>| deed.item.verb == Verb::Burn && deed.item.objects == pool.item.things;
        if !self.discourse.deeds.iter().any(is_burned) {
            return Ok(());
        }
        ambiguous(
            at,
            &[
                format!("{} from among them", quote(at)),
                format!("{} from your trash", quote(at)),
                format!("{} on the board", quote(at)),
            ],
        )
    }

    /// The pool, if the text has done nothing since but pick from it.
    pub fn open_pool(&self, at: Span) -> Option<Selector> {
        let pool = self.pool(at)?;
        let among = within(pool.item.things.clone());
        let mut later =
            in_reach(&self.discourse.deeds, at).into_iter().filter(|deed| deed.words.start >= pool.words.end);
        let is_pick =
            |things: &Selector| self.picked_from(things).is_some_and(|query| is_drawn_from(&query.among, &among));
        let is_finished =
            self.context.remainder.is_some_and(|rest| rest.start > pool.words.end && rest.start < at.start);
        (!is_finished && later.all(|deed| deed.item.acted_on.as_ref().is_some_and(is_pick))).then_some(pool.item.things)
    }

    /// What a bare "one" is taken from.
    pub fn group_to_pick_from(&mut self, at: Span) -> Lowered<Selector> {
        if self.pool(at).is_some() {
            return self.rest(at);
        }
        self.them(at, Need::OBJECT).map(|(things, _)| things).or_else(|_| no_group(at))
    }

    fn picked_from(&self, things: &Selector) -> Option<Query> {
        query_of(if self.discourse.is_choice(things) { self.discourse.source_of(things)? } else { things }).cloned()
    }

    /// "The other's": the rest of a group whose members are being taken one at a time.
    pub fn partner(&mut self, at: Span) -> Lowered<Selector> {
        let group_of = |one: &Selector| match self.discourse.source_of(one)? {
            group @ (Selector::Bound { .. } | Selector::Union { .. }) => Some(group.clone()),
            Selector::All { query: Query { among: Range::Within { of }, .. } } => Some((**of).clone()),
            _ => None,
        };
        let member = self
            .candidates(at)
            .into_iter()
            .filter(|it| it.item.number != Number::Many)
            .find_map(|it| Some((group_of(&it.item.things)?, it)));
        let Some((group, member)) = member else { return nothing_fits(at) };
        self.note(at, member.words);
        Ok(restrict(group, vec![except(member.item.things)]))
    }

    /// The pool without what was picked from it; with no pool, whatever the last choices passed over.
    pub fn rest(&mut self, at: Span) -> Lowered<Selector> {
        let mut picks = self.candidates(at);
        picks.retain(|it| it.item.salience != Salience::Topic);
        picks.reverse();
        let taken = |pick: &Candidate| except(pick.item.things.clone());
        if let Some(pool) = self.pool(at) {
            let among = within(pool.item.things.clone());
            let is_pick = |it: &Candidate| {
                self.picked_from(&it.item.things).is_some_and(|query| is_drawn_from(&query.among, &among))
            };
            picks.retain(|it| it.item.salience == Salience::Pile || is_pick(it));
            prefer(&mut picks, |it| it.item.salience == Salience::Pile);
            self.note(at, pool.words);
            // "Each player who revealed a unit draws it" takes from the pool without picking.
            let is_whole = |things: &Selector| {
                *things == pool.item.things
                    || matches!((things, &pool.item.things), (Selector::Share { var }, Selector::Bound { var: same }) if var == same)
            };
            let mut deeds = in_reach(&self.discourse.deeds, at).into_iter().map(|deed| deed.item).collect::<Vec<_>>();
            deeds.retain(|deed| deed.left.is_some() && deed.acted_on.as_ref().is_some_and(is_whole));
            let rest =
                all(among, picks.iter().map(taken).chain(deeds.into_iter().map(|deed| except(deed.objects))).collect());
            return Ok(if self.is_for_each_player() { self.own_share(&rest, pool.shared.as_ref()) } else { rest });
        }
        // "When one of them dies, kill the other."
        if let Some(one) = self.context.event.map(|event| bound(event.subject))
            && let Some(pick) = picks.iter().find(|it| it.item.things == one)
            && let Some(Query { among: Range::Within { of }, .. }) =
                self.discourse.source_of(&one).and_then(query_of).cloned()
        {
            self.note(at, pick.words);
            return Ok(restrict(*of, vec![except(one)]));
        }
        picks.retain(|it| self.discourse.is_choice(&it.item.things));
        let Some(last) = picks.last() else { return no_group(at) };
        let passed_over = picks.iter().filter(|pick| pick.item.clause == last.item.clause).filter_map(|pick| {
            let mut query = self.picked_from(&pick.item.things)?;
            if pick.shared.is_some() && !self.is_for_each_player() {
                query
                    .filters
                    .retain(|filter| !filter.contains_node(|node| matches!(node, Node::Selector(Selector::Performer))));
            }
            // The others beside "the unit with the least Might" are those that it was ranked among.
            query.filters.retain(|filter| {
                !filter
                    .contains_node(|node| matches!(node, Node::Amount(Amount::Highest { .. } | Amount::Lowest { .. })))
            });
            query.filters.push(taken(pick));
            (query.among != Range::Anywhere).then_some(Selector::All { query })
        });
        let rest = union(passed_over.collect());
        self.note(at, last.words);
        Ok(rest)
    }
}

fn parts_of(things: &Selector) -> &[Selector] {
    if let Selector::Union { of } = things { of } else { std::slice::from_ref(things) }
}

/// Whether a range is a pool, or what is left of it.
fn is_drawn_from(range: &Range, pool: &Range) -> bool {
    range == pool
        || matches!(range, Range::Within { of } if matches!(&**of, Selector::All { query } if is_drawn_from(&query.among, pool)))
}

fn no_group<T>(at: Span) -> Lowered<T> {
    missing(ProblemKind::NoReferent, at, "no group of cards comes before this", "say where the cards are")
}
