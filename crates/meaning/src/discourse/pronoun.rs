//! "It", "they", "there" and "another".

use super::{Placed, Referent, in_reach, missing, prefer};
use crate::prelude::*;

pub type Candidate = Placed<Referent>;

impl Lowerer<'_> {
    pub(super) fn candidates(&self, at: Span) -> Vec<Candidate> {
        in_reach(&self.discourse.referents, at)
    }

    pub(super) fn kinds_of(&self, candidate: &Candidate) -> Kinds {
        self.kinds(&candidate.item.things)
    }

    /// Takes a candidate as what some words mean, which makes it the topic.
    pub(super) fn take_up(&mut self, at: Span, candidate: &Candidate, number: Number) -> Lowered<Selector> {
        self.note(at, candidate.words);
        let mut again = candidate.clone();
        (again.reach.start, again.item.salience) = (at.start + 1, Salience::Topic);
        self.discourse.referents.push(again);
        let Candidate { item, words, reach: _, shared } = candidate;
        let things = match shared {
            None => item.things.clone(),
            // "If they have no cards", after "each player ...", is asked of each.
            Some(shared) if self.kinds(&item.things) == Kinds::PLAYER => {
                if self.context.is_in_condition && self.context.performer == Performer::You {
                    self.discourse.meant_for_each = Some(shared.players.clone());
                }
                item.things.clone()
            }
            Some(_) if number == Number::Many && !self.is_for_each_player() => item.things.clone(),
            Some(shared) => self.own_share(&item.things, Some(shared)),
        };
        if matches!(things, Selector::All { .. } | Selector::Of { .. })
            && !things.contains_node(|node| matches!(node, Node::Selector(Selector::ShownOff { .. })))
            && self.context.delayed.is_some_and(|start| words.start < start)
        {
            let var = self.var_like(at, &things)?;
            self.discourse.fixed_groups.push(Finding { var, what: things });
            return Ok(bound(var));
        }
        Ok(things)
    }

    /// "It", "its".
    pub fn it(&mut self, at: Span, need: Need) -> Lowered<Selector> {
        let mut singles = self.candidates(at);
        singles.retain(|it| it.item.number != Number::Many && self.kinds_of(it) != Kinds::PLAYER);
        let wanted = if need.kinds.intersects(Kinds::OBJECT) { need.kinds & Kinds::OBJECT } else { need.kinds };
        let fits = |it: &Candidate| self.kinds_of(it).intersects(wanted);
        let is_there = |it: &Candidate| match need.zone {
            Some(Zone::Board) if matches!(it.item.salience, Salience::Departed | Salience::Pool) => false,
            Some(zone) => self.discourse.zones_of(&it.item.things).is_none_or(|zones| zones.contains(&zone)),
            None => true,
        };
        // A card that was discarded may be a unit, but nothing says so.
        let is_doubtful = |it: &Candidate| {
            let is_unit = self.discourse.entails(&it.item.things, &of_type(CardType::Unit));
            wanted == Kinds::UNIT
                && self.kinds_of(it) == Kinds::CARD
                && !is_unit
                && !matches!(it.item.salience, Salience::Pool | Salience::Topic)
        };
        let tiers: [&dyn Fn(&Candidate) -> bool; 6] = [
            &|it| fits(it) && is_there(it) && it.item.salience != Salience::Weak && !is_doubtful(it),
            &|it| fits(it) && is_there(it) && it.item.salience != Salience::Weak,
            &|it| fits(it) && is_there(it),
            &fits,
            &|it| self.kinds_of(it).intersects(need.kinds),
            // The check of the verb's needs then says why the only thing in reach will not do.
            &|it| self.kinds_of(it).intersects(Kinds::OBJECT),
        ];
        let tier = tiers.into_iter().find(|tier| singles.iter().any(tier));
        singles.retain(|it| tier.is_some_and(|tier| tier(it)));
        let Some(best) = only(at, &singles)? else {
            return self
                .context
                .outer
                .map(bound)
                .filter(|it| self.kinds(it).intersects(wanted))
                .map_or_else(|| nothing_fits(at), Ok);
        };
        // "Deal damage equal to its Might to a unit and recycle it": the verb suits the card that "its" has just meant.
        let is_put_away = |it: &Candidate| {
            self.discourse.zones_of(&it.item.things).is_some_and(|zones| !zones.contains(&Zone::Board))
        };
        if best.item.salience == Salience::Fresh
            && need.action.is_some()
            && !is_put_away(best)
            && let Some(rival) = singles
                .iter()
                .find(|it| it.item.salience == Salience::Topic && it.reach.start > best.item.clause && is_put_away(it))
        {
            return two_referents(at, rival, best);
        }
        // In "exhaust a friendly unit to deal 2 to it", what pays is not plainly what is acted on.
        let is_payment = |it: &Candidate| self.discourse.costs.iter().any(|cost| cost.contains(it.words.start));
        if need.action.is_some()
            && is_payment(best)
            && !self.discourse.costs.iter().any(|cost| cost.contains(at.start))
            && best.item.salience != Salience::Topic
            && let Some(rival) = singles.iter().find(|it| !is_payment(it) && it.item.salience != Salience::Weak)
        {
            // What is done instead is done to the one that it would have happened to.
            let is_spared = self.context.replaced.is_some_and(|event| bound(event.subject) == rival.item.things);
            return if is_spared { self.take_up(at, rival, Number::One) } else { two_referents(at, rival, best) };
        }
        // A unit that has been called "this unit" may go on as "it", past a card that was only drawn or given up.
        let is_in_passing = is_payment(best)
            || matches!(best.item.salience, Salience::Weak | Salience::Departed) && need.action != Some(Action::Reveal)
            || self.context.event.is_some_and(|event| best.item.things == bound(event.source));
        if is_in_passing
            && self.this() == Kinds::UNIT
            && best.item.things != Selector::This
            && wanted.intersects(Kinds::UNIT)
            && !(self.context.asked_of == Some(at.start) && self.context.asks_kind)
            && let Some(own) = self.candidates(at).into_iter().find(|it| it.item.things == Selector::This)
        {
            return two_referents(at, &own, best);
        }
        // In "exhaust this if it's ready", the card itself is the nearer.
        let is_nearer = |it: &Candidate| {
            it.item.salience == Salience::Weak
                && matches!(it.item.things, Selector::This | Selector::Grantor)
                && it.words.start > best.reach.start
                && it.words.start > it.item.clause
                && it.item.clause == self.context.clause
        };
        if self.context.asked_of == Some(at.start)
            && self.kinds_of(best).intersects(Kinds::PERMANENT)
            && let Some(own) = self.candidates(at).into_iter().find(is_nearer)
            && own.item.things != best.item.things
            && self.kinds_of(&own).intersects(wanted & Kinds::PERMANENT)
        {
            return two_referents(at, best, &own);
        }
        match self.drawn_since(at, best).filter(|it| fits(it) && is_there(it)) {
            Some(drawn) if need.action == Some(Action::Reveal) => self.take_up(at, &drawn, Number::One),
            Some(drawn)
                if self.context.asked_of == Some(at.start) && self.context.asks_kind
                    || self.kinds_of(best) == Kinds::CARD && is_put_away(best) =>
            {
                let help = "write \"the drawn card\", or name the other by what was done to it: \"the discarded card\"";
                two_referents(at, best, &drawn).map_err(|problem| Box::new(problem.help(help)))
            }
            _ => self.take_up(at, best, Number::One),
        }
    }

    /// The one card that has been drawn since something else was last spoken of.
    fn drawn_since(&self, at: Span, earlier: &Candidate) -> Option<Candidate> {
        let is_drawn = |it: &Candidate| {
            self.discourse.deeds.iter().any(|deed| deed.item.verb == Verb::Draw && deed.item.objects == it.item.things)
        };
        self.candidates(at).into_iter().find(|it| {
            it.item.salience == Salience::Weak
                && it.item.number == Number::One
                && it.words.start >= earlier.reach.start
                && earlier.item.salience != Salience::Pool
                && is_drawn(it)
                && !self
                    .discourse
                    .references
                    .iter()
                    .any(|since| (it.words.end..at.start).contains(&since.pronoun.start))
        })
    }

    /// "It" itself, which a clause does not also call "that unit".
    pub fn bare_it(&mut self, at: Span, need: Need) -> Lowered<Selector> {
        let things = self.it(at, need)?;
        self.discourse.called_it.push((self.context.clause, things.clone()));
        Ok(things)
    }

    /// Reads an event's object with its subject out of reach: in "a unit kills it", the killer would be "itself".
    pub fn without_doer<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let doer = self.context.event.map(|event| bound(event.source));
        let is_doer =
            |it: &mut Candidate| Some(&it.item.things) == doer.as_ref() && it.words.start == self.context.clause;
        let doers: Vec<_> = self.discourse.referents.extract_if(.., is_doer).collect();
        let read = read(self);
        self.discourse.referents.extend(doers);
        read
    }

    /// "They", "them", "their": a player, or several things.
    pub fn them(&mut self, at: Span, need: Need) -> Lowered<(Selector, Number)> {
        let mut fitting = self.candidates(at);
        fitting.retain(|it| self.kinds_of(it).intersects(need.kinds));
        match self.group(at, fitting)? {
            Some(found) => Ok(found),
            None if need.kinds == Kinds::PLAYER => no_player(at),
            None => nothing_fits(at),
        }
    }

    /// The latest group among the candidates. Single things that were spoken of one after another make one too.
    pub(super) fn group(&mut self, at: Span, candidates: Vec<Candidate>) -> Lowered<Option<(Selector, Number)>> {
        let is_group =
            |it: &Candidate| it.item.number != Number::One || it.shared.is_some() || self.kinds_of(it) == Kinds::PLAYER;
        let mut strong = candidates.iter().filter(|it| it.item.salience != Salience::Weak);
        let is_single_object = |it: &&Candidate| self.kinds_of(it).intersects(Kinds::OBJECT) && !is_group(it);
        let mut singles: Vec<_> = strong.clone().take_while(|it| !is_group(it)).filter(is_single_object).collect();
        singles.sort_by_key(|it| it.words.start);
        singles.dedup_by_key(|it| &it.item.things);
        let choices = singles.iter().filter(|it| self.discourse.is_choice(&it.item.things)).count();
        let group = strong.find(|it| is_group(it));
        // Things that were only picked out of a group leave that group the topic.
        let is_part = |it: &&Candidate| {
            matches!(
                self.discourse.source_of(&it.item.things).and_then(query_of),
                Some(Query { among: Range::Within { .. }, .. })
            )
        };
        if singles.len() > 1 && (group.is_none() || choices > 1 && !singles.iter().all(is_part)) {
            if choices > 1 {
                singles.retain(|it| self.discourse.is_choice(&it.item.things));
            } else {
                singles.drain(..singles.len() - 2);
            }
            self.note(at, singles[0].words.to(singles[singles.len() - 1].words));
            return Ok(Some((union(singles.into_iter().map(|it| it.item.things.clone()).collect()), Number::Many)));
        }
        let Some(group) = group.or_else(|| candidates.iter().find(|it| is_group(it))) else { return Ok(None) };
        let is_one = self.kinds_of(group) == Kinds::PLAYER && group.item.number == Number::One
            || group.item.number == Number::Either;
        Ok(Some((self.take_up(at, group, Number::Many)?, if is_one { Number::Either } else { Number::Many })))
    }

    /// The last two single things spoken of, in the order of the text.
    pub fn pair(&mut self, at: Span) -> Lowered<[Selector; 2]> {
        let mut singles = self.candidates(at);
        singles.retain(|it| {
            it.item.number == Number::One
                && it.item.salience != Salience::Weak
                && self.kinds_of(it).intersects(Kinds::OBJECT)
        });
        let before = singles.iter().find(|it| it.item.things != singles[0].item.things);
        let Some((before, last)) = before.zip(singles.first()) else { return nothing_fits(at) };
        let pair = if before.words.start < last.words.start { [before, last] } else { [last, before] };
        self.note(at, pair[0].words.to(pair[1].words));
        Ok(pair.map(|it| it.item.things.clone()))
    }

    /// "There", "that battlefield": a place that was named, or else where something is.
    pub fn there(&mut self, at: Span, kinds: Kinds) -> Lowered<Selector> {
        let candidates = self.candidates(at);
        let is_place =
            |it: &&Candidate| Kinds::LOCATION.contains(self.kinds_of(it)) && self.kinds_of(it).intersects(kinds);
        let strong = || candidates.iter().filter(|it| it.item.salience != Salience::Weak);
        let mut named: Vec<_> = strong().filter(is_place).collect();
        prefer(&mut named, |it| kinds.contains(self.kinds_of(it)));
        if let Some(place) = named.first() {
            return self.take_up(at, place, Number::One);
        }
        // Nothing is moved to where it is, so the clause's own object is the last resort.
        let mut objects: Vec<_> = strong().filter(|it| self.kinds_of(it).intersects(Kinds::PERMANENT)).collect();
        let implied = candidates.iter().find(is_place);
        objects.retain(|it| implied.is_none() || it.words.start < self.context.clause);
        // In "when it dies this turn, ... there", the place is that of the event (359.3.f.3).
        let is_awaited = |it: &&Candidate| {
            self.discourse.awaited.iter().any(|event| event.subject.as_ref() == Some(&it.item.things))
        };
        if implied.is_some_and(|place| self.context.delayed.is_some_and(|start| place.words.start >= start))
            && objects.first().is_some_and(is_awaited)
        {
            objects.clear();
        }
        prefer(&mut objects, |it| it.words.start < self.context.clause);
        match (objects.first(), implied) {
            (Some(object), _) => {
                self.note(at, object.words);
                let things = self.own_share(&object.item.things, object.shared.as_ref());
                let what = if kinds == Kinds::BATTLEFIELD { battlefield_of(things) } else { location_of(things) };
                if self.context.delayed.is_none_or(|start| object.words.start >= start) {
                    return Ok(what);
                }
                // The place is the one where it is as the delayed ability is set up (359.3.f.3.a).
                let var = self.var_like(at, &what)?;
                self.discourse.fixed_groups.push(Finding { var, what });
                Ok(bound(var))
            }
            (None, Some(place)) => {
                let place = self.take_up(at, place, Number::One)?;
                Ok(if kinds.contains(self.kinds(&place)) { place } else { battlefield_of(place) })
            }
            // A card that has died is read as it last was on the board.
            (None, None)
                if self
                    .discourse
                    .awaited
                    .iter()
                    .any(|it| it.action == Action::Kill && it.subject == Some(Selector::This)) =>
            {
                Ok(if kinds == Kinds::BATTLEFIELD {
                    battlefield_of(Selector::This)
                } else {
                    location_of(Selector::This)
                })
            }
            (None, None) => missing(
                ProblemKind::NoReferent,
                at,
                "no location comes before this",
                "name the location: \"here\" or \"a battlefield\"",
            ),
        }
    }

    /// Whether the text has spoken of a place that is known to be of this kind.
    pub fn has_named(&self, at: Span, kind: Kinds) -> bool {
        self.candidates(at).iter().any(|it| self.kinds_of(it) == kind)
    }

    /// Forgets the places that some words named.
    pub fn forget_places(&mut self, words: Span) {
        let mut referents = std::mem::take(&mut self.discourse.referents);
        referents.retain(|it| !(self.is_named_place(it) && words.contains(it.words.start)));
        self.discourse.referents = referents;
    }

    fn is_named_place(&self, it: &Candidate) -> bool {
        it.item.salience != Salience::Weak && Kinds::LOCATION.contains(self.kinds_of(it))
    }

    /// After "to a location while I'm at a battlefield", "there" is the place of the event and not that of its condition.
    pub fn keep_place_of_event(&mut self, event: Span, condition: Span) {
        let is_its = |it: &Candidate| {
            self.is_named_place(it) && event.contains(it.words.start) && !condition.contains(it.words.start)
        };
        if self.discourse.referents.iter().any(is_its) {
            self.forget_places(condition);
        }
    }

    /// "Another" excludes what was chosen before it; failing that, this card; failing that, what the event named.
    pub fn other_than(&mut self, at: Span, sort: Sort) -> Lowered<Selector> {
        let mut candidates = self.candidates(at);
        candidates.retain(|it| it.item.salience != Salience::Weak);
        let found = if Kinds::LOCATION.contains(sort.kinds) {
            self.other_place(&candidates)
        } else {
            self.other_thing(candidates, sort)
        };
        let Some((things, words)) = found else {
            return missing(
                ProblemKind::NoReferent,
                at,
                "other than what?",
                "mention the first one before this, or leave the word out",
            );
        };
        words.into_iter().for_each(|words| self.note(at, words));
        Ok(things)
    }

    /// Whether an instruction since these words can have changed which players fit their description.
    fn is_outdated(&self, words: Span, players: &Query) -> bool {
        let reads_score = players
            .contains_node(|node| matches!(node, Node::Filter(Filter::Stat { stat: Stat::Points | Stat::Xp, .. })));
        let reads_things = players.contains_node(
            |node| matches!(node, Node::Selector(Selector::All { query }) if query.among != Range::Players),
        );
        let mut since =
            self.discourse.deeds.iter().filter(|deed| deed.words.end > words.start && deed.item.result.is_some());
        since.any(|deed| {
            if matches!(deed.item.verb, Verb::Gain | Verb::Lose | Verb::Score | Verb::Spend)
                && deed.item.changes.is_empty()
            {
                reads_score
            } else {
                reads_things
            }
        })
    }

    fn other_place(&self, candidates: &[Candidate]) -> Option<(Selector, Option<Span>)> {
        match candidates.iter().find(|it| self.kinds_of(it).intersects(Kinds::LOCATION | Kinds::PERMANENT)) {
            Some(place) if Kinds::LOCATION.contains(self.kinds_of(place)) => {
                Some((place.item.things.clone(), Some(place.words)))
            }
            // After "each unit there", the other places are those but "there", whether or not it holds a unit.
            Some(group) if let Some(place) = self.place_described(&group.item.things) => {
                Some((place, Some(group.words)))
            }
            Some(object) => Some((location_of(object.item.things.clone()), Some(object.words))),
            None => self
                .this()
                .intersects(Kinds::PERMANENT | Kinds::BATTLEFIELD)
                .then(|| (location_of(Selector::This), None)),
        }
    }

    /// The place that a group was said to be at.
    fn place_described(&self, group: &Selector) -> Option<Selector> {
        let Selector::All { query } = self.discourse.source_of(group).unwrap_or(group) else { return None };
        query.filters.iter().find_map(|filter| match filter {
            Filter::Has { link: Link::Location, one_of } if !matches!(one_of, Selector::All { .. }) => {
                Some(again(one_of))
            }
            _ => None,
        })
    }

    fn other_thing(&self, mut candidates: Vec<Candidate>, sort: Sort) -> Option<(Selector, Option<Span>)> {
        let this = self.discourse.sorts.of(&Selector::This);
        candidates.retain(|it| {
            let is_just_a_card = self.kinds_of(it) == Kinds::CARD && !sort.kinds.contains(Kinds::CARD);
            self.discourse.sorts.of(&it.item.things).overlaps(sort)
                && it.item.salience != Salience::Pool
                && !is_just_a_card
        });
        let mut chosen: Vec<_> =
            candidates.iter().map(|it| it.item.things.clone()).filter(|it| self.discourse.is_choice(it)).collect();
        chosen.sort();
        chosen.dedup();
        let is_kin =
            this.kinds == Kinds::UNIT && sort.kinds.intersects(Kinds::PERMANENT) && sort.side != Some(Side::Enemy);
        let event = self.context.event.map(|event| bound(event.subject)).filter(|_| sort.kinds != Kinds::PLAYER);
        let event = candidates.iter().find(|it| Some(&it.item.things) == event.as_ref());
        match candidates.first() {
            // "Each unit has +1 [M] for each other unit": the one that the words around are about.
            Some(each)
                if each.item.salience == Salience::Topic
                    && each.reach.end != each.words.onwards().end
                    && matches!(each.item.things, Selector::Bound { .. })
                    && chosen.is_empty()
                    && sort.kinds != Kinds::PLAYER =>
            {
                Some((each.item.things.clone(), Some(each.words)))
            }
            _ if let Some(Candidate { item, words, .. }) =
                event.filter(|_| chosen.is_empty() && this.overlaps(sort)) =>
            {
                // After "when another unit ...", a second "another" is a third one.
                let is_another = self.discourse.entails(&item.things, &except(Selector::This))
                    && self.context.counted_in == Stance::Test;
                Some((
                    union([item.things.clone()].into_iter().chain(is_another.then_some(Selector::This)).collect()),
                    Some(*words),
                ))
            }
            // "Each unit here and each other unit" happen at once, so the first are still as they were described.
            Some(group)
                if group.item.number == Number::Many
                    && group.item.clause == self.context.clause
                    && chosen.is_empty()
                    && let Some(described) = self
                        .discourse
                        .deeds
                        .last()
                        .filter(|it| it.item.objects == group.item.things)
                        .and_then(|it| it.item.acted_on.clone()) =>
            {
                Some((described, Some(group.words)))
            }
            // Who fitted a description is not known once something has changed what it asks about.
            Some(group)
                if sort.kinds == Kinds::PLAYER
                    && chosen.is_empty()
                    && query_of(&group.item.things).is_some_and(|it| self.is_outdated(group.words, it)) =>
            {
                None
            }
            Some(latest) if !chosen.is_empty() => {
                // After "another unit", a second "another" is a third one.
                let is_spared = |it: &Selector| self.discourse.entails(it, &except(Selector::This));
                let own = (this.overlaps(sort) && chosen.iter().any(is_spared)).then_some(Selector::This);
                Some((union(chosen.into_iter().chain(own).collect()), Some(latest.words)))
            }
            None if sort.kinds == Kinds::PLAYER && sort.side.is_none() => Some((Selector::You, None)),
            _ if this.overlaps(sort) => Some((Selector::This, None)),
            _ if self.setting.host == Host::Wearer && self.discourse.sorts.of(&Selector::Grantor).overlaps(sort) => {
                Some((Selector::Grantor, None))
            }
            Some(latest) => Some((latest.item.things.clone(), Some(latest.words))),
            None => is_kin.then_some((Selector::This, None)),
        }
    }
}

/// The latest of the candidates, unless its clause introduced another.
pub(super) fn only(at: Span, candidates: &[Candidate]) -> Lowered<Option<&Candidate>> {
    let Some((best, others)) = candidates.split_first() else { return Ok(None) };
    let is_fresh = |it: &Candidate| matches!(it.item.salience, Salience::Fresh | Salience::Departed);
    let is_rival = |it: &&Candidate| {
        is_fresh(best) && is_fresh(it) && it.item.clause == best.item.clause && it.item.things != best.item.things
    };
    others.iter().find(is_rival).map_or(Ok(Some(best)), |rival| two_referents(at, rival, best))
}

pub(super) fn two_referents<T>(at: Span, first: &Candidate, second: &Candidate) -> Lowered<T> {
    let wordings = match first.item.number == second.item.number && first.words.end - first.words.start > 0 {
        true => format!("\"{}\" or \"{}\"", quote(first.words).definite(), quote(second.words).definite()),
        false => "which of them".into(),
    };
    let problem =
        Problem::new(ProblemKind::AmbiguousReferent, at, format!("\"{}\" could mean two different things", quote(at)))
            .labelled("which one?")
            .related(first.words, "this one?")
            .related(second.words, "or this one?")
            .help(format!("write {wordings}, or \"them\" for both"));
    Err(Box::new(problem))
}

pub fn nothing_fits<T>(at: Span) -> Lowered<T> {
    missing(
        ProblemKind::NoReferent,
        at,
        "nothing that fits comes before this",
        "say what it is the first time: \"a unit\", \"me\"",
    )
}

pub(super) fn no_player<T>(at: Span) -> Lowered<T> {
    missing(
        ProblemKind::NoReferent,
        at,
        "no player comes before this",
        "name the player: \"an opponent\" or \"each player\"",
    )
}
