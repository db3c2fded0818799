//! What any event may have: a means, a place, a time, a count.

use super::{Draft, contest};
use crate::amount::literal;
use crate::noun::in_fight;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn circumstances(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        self.means(draft, clause, party)?;
        if let Some(at) = take!(clause, AdjunctKind::At(at) if draft.event.at.is_none() && !at.is_zones() => at) {
            draft.event.at = Some(self.place(&at)?.sorted()?);
        }
        self.when(draft, clause)?;
        if draft.event.action == Action::Move && clause.take_adverb(Adverb::StandardMove).is_some() {
            draft.event.manner = Some(Manner::StandardMove);
        }
        if draft.event.action == Action::Recall && clause.take_adverb(Adverb::InCleanup).is_some() {
            draft.event.manner = Some(Manner::Cleanup);
        }
        self.occurrence(draft, clause, party)?;
        let event = &mut draft.event;
        let mut states = Vec::new();
        if draft.subject.is_some() {
            states.extend(clause.take_adverb(Adverb::Alone).map(|_| status(Status::Alone)));
            states.extend(clause.take_adverb(Adverb::OneOnOne).map(|_| status(Status::OneOnOne)));
        }
        let is_implied = |owner: &Selector| {
            event.action == Action::Play && event.by.as_deref() == Some(owner)
                || event.subject == Some(Selector::This) && event.action != Action::Put
                || *owner == everyone()
        };
        states.extend(draft.owner.clone().filter(|owner| !is_implied(owner)).map(|player| Link::Owner.is(player)));
        if !states.is_empty() {
            event.subject = Some(restrict(event.subject.take().unwrap_or(all(Range::Anywhere, Vec::new())), states));
        }
        // "Your second card" is the second that you draw or play, whoever controls it.
        if let (Some(by), Some(Selector::All { query }), Some(Occurrence::Nth { .. })) =
            (&event.by, &mut event.subject, event.occurrence)
        {
            let is_theirs =
                |owner: &Selector| *by == *owner || draft.vars.is_some_and(|vars| *owner == bound(vars.player));
            query.filters.retain(|it| {
                !event.action.ignores_zone()
                    || !matches!(it, Filter::Has { link: Link::Controller, one_of } if is_theirs(one_of))
            });
        }
        event.at.take_if(|at| contest(clause).is_some() && *at == battlefields());
        // The zone of a card that is played or taken is not tested on the card, so it is where it comes from.
        if matches!(event.action, Action::Play | Action::Hide | Action::Banish | Action::Recycle)
            && event.from.is_none()
        {
            event.from = match &event.subject {
                Some(Selector::Top { deck, .. }) => Some(Filter::In { zone: *deck }),
                Some(Selector::All { query: Query { among: Range::Zones { zones }, .. } })
                    if let [zone] = zones[..]
                        && !matches!(zone, Zone::Board | Zone::Chain) =>
                {
                    Some(Filter::In { zone })
                }
                _ => None,
            };
        }
        // On a battlefield, "friendly" or "enemy" beside "a player" is from that player's point of view.
        if let (Some(vars), Some(Selector::All { .. }), Some(Selector::All { query })) =
            (draft.vars, event.by.as_deref(), &mut event.subject)
            && self.this() == Kinds::BATTLEFIELD
        {
            for filter in &mut query.filters {
                match filter {
                    Filter::Friendly => *filter = Link::Controller.is(bound(vars.player)),
                    Filter::Enemy => *filter = not(Filter::Same { aspect: Aspect::Team, with: bound(vars.player) }),
                    _ => {}
                }
            }
        }
        self.while_played(draft)
    }

    /// A spell is one "you play" until it leaves the chain, and a permanent until it has entered.
    fn while_played(&self, Draft { event, subject, .. }: &mut Draft) -> Lowered<()> {
        let is_named = |party: &&Party| {
            self.discourse
                .being_played
                .is_some_and(|words| party.span.start <= words.start && words.end <= party.span.end)
        };
        let Some(party) = subject.as_ref().filter(is_named) else { return Ok(()) };
        let is_spell = !self.discourse.sorts.of(&party.things).kinds.intersects(Kinds::PERMANENT);
        match event.action {
            Action::Put | Action::Banish | Action::Recycle if is_spell && event.from.is_none() => {
                event.from = Some(Filter::In { zone: Zone::Chain });
            }
            Action::Play | Action::Enter | Action::Counter => {}
            _ if is_spell => {}
            _ => return unsupported(party.span),
        }
        Ok(())
    }

    /// "By an opponent", "with a spell"; but "I move with another unit" is in its company.
    fn means(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        let event = &mut draft.event;
        if let Some(by) = take!(clause, AdjunctKind::By(by) if draft.subject.is_some() && event.by.is_none() && event.with.is_none() => by)
        {
            match by.noun()? {
                players if players.names_players() => event.by = Some(self.tested(players, Need::PLAYER)?.sorted()?),
                source => event.with = Some(self.tested(source, Need::OBJECT)?.sorted()?),
            }
        }
        let Some(with) =
            take!(clause, AdjunctKind::With(with) if event.with.is_none() && event.action != Action::Play => with)
        else {
            return Ok(());
        };
        let things = self.tested(with.noun()?, Need::OBJECT)?;
        let is_like_subject = self.kinds(&things).intersects(Kinds::PERMANENT)
            && !self.kinds(&things).intersects(Kinds::SPELL | Kinds::ABILITY);
        match (is_like_subject, party.is_player, clause.is_passive()) {
            (true, false, false) => event.alongside = Some(things.sorted()?),
            (true, ..) if matches!(event.action, Action::Move | Action::Recall) => {
                event.alongside = Some(things.sorted()?)
            }
            _ => event.with = Some(things.sorted()?),
        }
        Ok(())
    }

    fn when(&mut self, draft: &mut Draft, clause: &mut Clause) -> Lowered<()> {
        let event = &mut draft.event;
        let time = match (
            take!(clause, AdjunctKind::During(time) if !super::time::is_next(time) => time),
            take!(clause, AdjunctKind::InFight(period) => period),
        ) {
            (None, None) => return Ok(()),
            (Some(time), None) => self.time(&time)?,
            (None, Some(period)) => Time { period, of: None },
            (Some(time), Some(period)) => {
                event.subject = event.subject.take().map(|it| restrict(it, vec![in_fight(period)]));
                self.time(&time)?
            }
        };
        let is_in_combat =
            time == Time { period: Period::Combat, of: None } && draft.subject.is_some() && event.manner.is_none();
        if is_in_combat && matches!(event.action, Action::Kill | Action::Deal) {
            event.manner = Some(Manner::InCombat);
        } else {
            event.during = Some(time);
        }
        Ok(())
    }

    /// "For the first time each turn" is counted for the clause's subject: for each player, or for each unit.
    fn occurrence(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        if let Some(Adjunct { span, kind: AdjunctKind::ForNthTime(n) }) = take!(clause, AdjunctKind::ForNthTime(_) if draft.event.occurrence.is_none_or(|it| it == Occurrence::OneOrMore))
        {
            let is_each = !party.is_player && party.quantifier != Quantifier::Definite;
            if is_each && draft.subject.as_ref().is_none_or(|subject| subject.span != party.span) {
                return unsupported(span);
            }
            // What leaves its zone does so only once, so all such things share the count.
            let is_last = matches!(draft.event.action, Action::Kill | Action::Banish | Action::Discard | Action::Leave);
            let per = if is_each && !is_last { Per::Subject } else { Per::Player };
            draft.event.occurrence = Some(Occurrence::Nth { n: literal(span, n)?, since: Since::Game, per });
        }
        match &mut draft.event.occurrence {
            Some(Occurrence::Nth { since, .. })
                if take!(clause, AdjunctKind::Duration(it) if it.kind == DurationKind::ThisGame).is_some() =>
            {
                *since = Since::Game
            }
            Some(Occurrence::Nth { since, .. })
                if take!(clause, AdjunctKind::EachTurn).is_some() || clause.is_dated() =>
            {
                *since = Since::Turn
            }
            Some(Occurrence::Nth { since, .. })
                if draft.event.during.as_ref().is_some_and(|it| it.period == Period::Turn) =>
            {
                *since = Since::Turn
            }
            Some(Occurrence::Nth { .. }) => return Err(clause.lacks("since when, such as \"each turn\"")),
            Some(Occurrence::OneOrMore) => _ = take!(clause, AdjunctKind::AtOnce),
            // One event of damage has all of its amount.
            None => {
                _ = take!(clause, AdjunctKind::AtOnce if draft.event.action == Action::Deal && draft.event.amount.is_some())
            }
        }
        Ok(())
    }
}
