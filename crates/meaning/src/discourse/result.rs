//! "If you do", "this way" and "that much": what earlier instructions came to.

use rift_ir::cite;

use super::{Attempt, Deed, Placed, in_reach, missing, prefer};
use crate::prelude::*;

impl Lowerer<'_> {
    /// The instructions or events with a verb that these words can refer to, latest first.
    fn deeds_of(&self, at: Span, verb: Verb) -> Lowered<Vec<Placed<Deed>>> {
        let mut deeds = in_reach(&self.discourse.deeds, at);
        deeds.retain(|deed| deed.item.verb.counts_as(verb));
        // What this ability has done itself comes before what set it off.
        prefer(&mut deeds, |deed| deed.item.result.is_some());
        if deeds.is_empty() && verb == Verb::ShowOff {
            deeds.push(Placed::after(at, self.showing_off(at)?));
        }
        if deeds.is_empty() {
            deeds.extend(
                self.discourse
                    .deeds
                    .iter()
                    .rfind(|deed| deed.item.is_lasting && deed.item.verb.counts_as(verb))
                    .cloned(),
            );
        }
        if deeds.is_empty() {
            return missing(
                ProblemKind::NothingBefore,
                at,
                "no earlier instruction does this",
                "put that instruction first",
            );
        }
        Ok(deeds)
    }

    /// Damage kills only in the cleanup after the effect (429.5.c), so after it nothing has yet died "this way".
    pub fn take_this_way(&self, clause: &mut Clause) -> Lowered<()> {
        let Some(words) = clause.take_adverb(Adverb::ThisWay).filter(|_| clause.main_verb().counts_as(Verb::Kill))
        else {
            return Ok(());
        };
        let mut causes = in_reach(&self.discourse.deeds, words).into_iter().map(|deed| deed.item.verb);
        if causes.find(|verb| matches!(verb, Verb::Kill | Verb::Deal)) != Some(Verb::Deal) {
            return Ok(());
        }
        let problem =
            Problem::new(ProblemKind::NothingBefore, clause.span, "damage kills only after the effect has ended");
        Err(Box::new(
            problem
                .help("write \"If this kills it, do this:\" or \"For each unit this kills, do this:\"")
                .rule(cite::KILLS_BY_DAMAGE),
        ))
    }

    /// The zone that an instruction or an event has sent things to.
    pub fn sent_to(&self, at: Span, things: &Selector) -> Option<Zone> {
        let mut deeds = in_reach(&self.discourse.deeds, at).into_iter().map(|deed| deed.item);
        match deeds.find(|deed| deed.objects == *things || deed.acted_on.as_ref() == Some(things))?.verb {
            Verb::Kill | Verb::Die | Verb::Discard | Verb::Burn => Some(Zone::Trash),
            Verb::Banish => Some(Zone::Banishment),
            _ => None,
        }
    }

    pub fn has_done(&self, at: Span, verb: Verb) -> bool {
        self.deeds_of(at, verb).is_ok()
    }

    /// What a verb was done to: by the last instruction with it, or for a plural by all of them.
    pub fn done_to(&mut self, at: Span, verb: Verb, number: Number) -> Lowered<Selector> {
        self.done(at, verb, number, false)
    }

    /// `is_own` says that the words ask for what the current player did.
    fn done(&mut self, at: Span, verb: Verb, number: Number, is_own: bool) -> Lowered<Selector> {
        let mut deeds = self.deeds_of(at, verb)?;
        if number == Number::One {
            deeds.truncate(1);
        }
        self.note(at, deeds[0].words);
        let mut parts = Vec::new();
        for deed in deeds.iter().rev() {
            // Other players than those who did it have no share of their own.
            let are_doers =
                |shared: &super::Shared| self.discourse.acting.as_ref().is_none_or(|acting| *acting == shared.players);
            let shared = deed
                .shared
                .as_ref()
                .filter(|it| number == Number::One || self.is_for_each_player() && (is_own || are_doers(it)));
            parts.push(self.own_share(&deed.item.objects, shared));
        }
        parts.dedup();
        Ok(union(parts))
    }

    /// What a verb was done to by one player, who may be one of several that each did it.
    pub fn done_by(&mut self, at: Span, verb: Verb, player: &Selector) -> Lowered<Selector> {
        let deeds = self.deeds_of(at, verb)?;
        let Some(shared) = deeds[0].shared.as_ref().filter(|_| *player != Selector::Performer) else {
            return self.done(at, verb, Number::Many, true);
        };
        if *player == shared.players {
            return Ok(self.own_share(&deeds[0].item.objects, Some(shared)));
        }
        // Nothing tells one player's share from outside, but a card that went to a pile went to its owner's.
        match matches!(verb, Verb::Discard | Verb::Draw | Verb::Burn | Verb::Reveal) {
            true => Ok(restrict(self.done_to(at, verb, Number::Many)?, vec![Link::Owner.is(player.clone())])),
            false => unsupported(at),
        }
    }

    /// The players who did the last instruction with a verb.
    pub fn doers_of(&mut self, at: Span, verb: Verb) -> Lowered<Selector> {
        let deed = self.deeds_of(at, verb)?.swap_remove(0);
        self.note(at, deed.words);
        Ok(deed.item.doers)
    }

    /// The players who did the last instruction: "each player who didn't".
    pub fn doers(&mut self, at: Span) -> Lowered<Selector> {
        let attempt = self.attempt(at, |_| true)?;
        Ok(attempt.item.doers)
    }

    /// That one of the players who were given the last instruction did it, or that one did not.
    pub fn any_who(&mut self, at: Span, did: bool) -> Lowered<Condition> {
        let Attempt { by, doers, .. } = self.attempt(at, |_| true)?.item;
        Ok(exists(restrict(by, vec![if did { Filter::Is { one_of: doers } } else { except(doers) }])))
    }

    /// "If you do", of the last instruction that these players were given. For `None`, of the last instruction.
    pub fn did(&mut self, at: Span, who: Option<&Selector>) -> Lowered<Condition> {
        let attempts = in_reach(&self.discourse.attempts, at);
        let is_theirs = |attempt: &Placed<Attempt>| who.is_none_or(|who| attempt.item.by == *who);
        let may_be_theirs = |attempt: &Placed<Attempt>| match who {
            Some(Selector::You) => self.discourse.sorts.of(&attempt.item.by).side != Some(Side::Enemy),
            _ => attempt.item.by != Selector::You,
        };
        let exact = attempts.iter().position(is_theirs);
        let index = exact.or_else(|| attempts.iter().position(may_be_theirs));
        let Placed { item, shared, .. } = self.attempt(at, |at| Some(at) == index)?;
        Ok(match (who, shared) {
            (Some(Selector::You), Some(_)) => is(Selector::You, vec![Filter::Is { one_of: item.doers }]),
            (_, shared) => self.own_share(&item.done, shared.as_ref()),
        })
    }

    fn attempt(&mut self, at: Span, is_meant: impl Fn(usize) -> bool) -> Lowered<Placed<Attempt>> {
        let attempts = in_reach(&self.discourse.attempts, at).into_iter().enumerate();
        let Some((_, attempt)) = attempts.into_iter().find(|(index, _)| is_meant(*index)) else {
            let help = "put the instruction first: \"You may discard 1. If you do, ...\"";
            return missing(ProblemKind::NothingBefore, at, "no instruction comes before this", help);
        };
        self.note(at, attempt.words);
        Ok(attempt)
    }

    /// Makes the instructions from `start` on one attempt, which succeeds if any of them does, or if all do.
    pub fn join_attempts(&mut self, start: usize, junction: Junction) {
        let parts: Vec<_> = self.discourse.attempts.drain(start..).collect();
        let (Some(first), Some(last)) = (parts.first(), parts.last()) else { return };
        let done = parts.iter().map(|part| part.item.done.clone()).collect();
        let doers = parts.iter().map(|part| part.item.doers.clone());
        let doers = match junction {
            Junction::Or => union(doers.collect()),
            Junction::And => {
                restrict(first.item.doers.clone(), doers.skip(1).map(|one_of| Filter::Is { one_of }).collect())
            }
        };
        let item = Attempt { done: joined(junction, done), by: last.item.by.clone(), doers };
        self.discourse.attempts.push(Placed::after(first.words.to(last.words), item));
    }

    /// "That much" is the last amount. "The damage dealt this way" is all of it.
    pub fn that_much(&mut self, at: Span, unit: Option<Unit>, verb: Option<Verb>) -> Lowered<Amount> {
        let mut amounts = in_reach(&self.discourse.amounts, at);
        let pays = |verb| matches!(verb, Verb::Pay | Verb::Spend);
        let is_same = |said: Verb, done: Verb| {
            said == done || pays(said) && pays(done) || [said, done] == [Verb::Deal, Verb::Take]
        };
        amounts.retain(|it| {
            unit.is_none_or(|unit| it.item.unit == Some(unit))
                && verb.zip(it.item.verb).is_none_or(|(said, done)| is_same(said, done))
        });
        let Some(last) = amounts.first() else {
            return missing(
                ProblemKind::NoReferent,
                at,
                "no amount comes before this",
                "write the number, or \"equal to ...\"",
            );
        };
        self.note(at, last.words);
        let is_instruction = |words: Span| self.discourse.attempts.iter().any(|it| it.words.contains(words.start));
        let count =
            if verb.is_some() { amounts.iter().take_while(|it| is_instruction(it.words)).count().max(1) } else { 1 };
        let mut terms = Vec::new();
        for it in amounts[..count].iter().rev() {
            let shared =
                it.shared.as_ref().filter(|_| self.context.performer != Performer::You || self.context.is_in_condition);
            terms.push(self.own_share(&it.item.amount, shared));
        }
        terms.dedup();
        Ok(sum(terms))
    }
}

impl Lowerer<'_> {
    /// Whether the last instruction with a verb was yours to carry out, or was an event.
    pub fn is_yours(&self, at: Span, verb: Verb) -> bool {
        let is_others = |deed: &Placed<Deed>| {
            self.discourse.attempts.iter().any(|it| it.words.contains(deed.words.start) && it.item.by != Selector::You)
        };
        self.deeds_of(at, verb).is_ok_and(|deeds| !is_others(&deeds[0]))
    }
}
