//! What later words can say of an event.

use super::{Draft, is_fight};
use crate::discourse::{Deed, Placed};
use crate::prelude::*;

/// Whether the subject of an event is "it" or "them" afterwards.
pub(super) fn number_of(draft: &Draft, subject: &Party) -> Number {
    match subject.number {
        _ if draft.event.occurrence == Some(Occurrence::OneOrMore) => Number::Many,
        Number::One => Number::One,
        Number::Many | Number::Either => Number::Either,
    }
}

impl Lowerer<'_> {
    /// Binds the event's parts, and mentions those that the text spoke of.
    pub(super) fn bind(&mut self, draft: &mut Draft, clause: &Clause, party: &Party) {
        let Some(vars) = draft.vars else { return };
        draft.event.binds = vars.bindings();
        let (event, words) = (&draft.event, clause.span);
        for (var, end, stated) in
            [(vars.origin, &event.from, draft.origin), (vars.destination, &event.to, draft.destination)]
        {
            if let (Some(Filter::Is { one_of }), Some(stated)) = (end, stated)
                && !matches!(one_of, Selector::This | Selector::Grantor | Selector::Bound { .. })
            {
                self.introduce(var, one_of, stated, Salience::Fresh);
            }
        }
        if event.action == Action::Move && event.from.is_none() && event.to.is_none() {
            self.mention(clause.verb.span, bound(vars.destination), Number::One, Salience::Fresh);
        }
        let is_fought = match event.action {
            Action::Start { period } | Action::End { period } => is_fight(period),
            action => is_contest(action),
        };
        // "A unit at a battlefield" names the place where it was then (359.3.f.3).
        let described = event
            .subject
            .as_ref()
            .filter(|_| event.to.is_none())
            .and_then(query_of)
            .and_then(|it| open_place(&it.filters));
        match (event.at.as_deref(), described) {
            (at, _) if is_fought => self.introduce(
                vars.location,
                &battlefields(),
                if at.is_some() { words } else { clause.verb.span },
                Salience::Fresh,
            ),
            (Some(at), _) => self.introduce(vars.location, at, words, Salience::Fresh),
            (None, Some(at)) => self.introduce(vars.location, at, clause.verb.span, Salience::Fresh),
            (None, None) if event.subject.is_some() => {
                self.mention(clause.verb.span, bound(vars.location), Number::One, Salience::Weak)
            }
            (None, None) => {}
        }
        if let Some(with @ Selector::All { .. }) = event.with.as_deref().filter(|with| **with != party.things) {
            self.introduce(vars.source, with, words, Salience::Weak);
        }
        if let Some(by @ Selector::All { .. }) = event.by.as_deref().filter(|by| **by != party.things) {
            self.introduce(vars.player, by, words, Salience::Fresh);
        }
        if let Some(subject) = &draft.subject {
            self.subject_facts(draft, vars, subject, clause, party);
        }
        let unit = match event.action {
            Action::Deal | Action::Prevent => Some(Unit::Damage),
            _ if let Some(MarkPattern::Counters { of, .. }) = event.mark => Some(Unit::Counters(of)),
            Action::Give => Some(Unit::Might),
            Action::Gain { meter } | Action::Lose { meter } => {
                Some(if meter == Meter::Xp { Unit::Xp } else { Unit::Points })
            }
            Action::Pay { currency } => Some(if currency == Currency::Energy { Unit::Energy } else { Unit::Power }),
            _ => None,
        };
        let is_counted = matches!(event.action, Action::Own { verb } if self.setting.vocabulary.is_counted(verb));
        if unit.is_some() || is_counted && event.occurrence != Some(Occurrence::OneOrMore) {
            let verb = if event.action == Action::Deal { Verb::Deal } else { clause.main_verb() };
            self.mention_amount(words, Amount::Bound { var: vars.amount }, unit, Some(verb));
        } else if event.occurrence == Some(Occurrence::OneOrMore) {
            self.mention_amount(words, count(bound(vars.subject)), None, Some(clause.main_verb()));
        }
        match event.action {
            Action::Roll => self.mention_amount(
                words,
                Amount::Results { reading: Reading::Total, of: Box::new(bound(vars.amount)) },
                None,
                Some(Verb::Roll),
            ),
            Action::Copy => self.mention_copy(words, vars.destination),
            _ => {}
        }
        // A player's conquer is not done to anything.
        if !is_contest(event.action) || event.subject.is_some() {
            let is_toss = matches!(event.action, Action::Flip | Action::Roll);
            let (objects, doers, changes) =
                (bound(if is_toss { vars.amount } else { vars.subject }), bound(vars.player), Changes::empty());
            let deed = Deed {
                verb: clause.main_verb(),
                objects,
                doers,
                acted_on: None,
                result: None,
                changes,
                left: None,
                is_card_played: false,
                is_lasting: false,
            };
            self.discourse.deeds.push(Placed::after(words, deed));
        }
    }

    fn introduce(&mut self, var: Var, like: &Selector, words: Span, salience: Salience) {
        self.discourse.set_range(var, like);
        self.mention(words, bound(var), Number::One, salience);
    }

    fn subject_facts(&mut self, draft: &Draft, vars: EventVars, subject: &Party, clause: &Clause, party: &Party) {
        let (event, things) = (&draft.event, bound(vars.subject));
        if subject.span == party.span
            && self.discourse.referents.iter().any(|it| it.item.things == things && it.words == subject.span)
        {
            self.focus(clause.span.onwards(), subject.span, things.clone(), number_of(draft, subject));
        }
        if event.action.facts().changes.contains(Changes::ZONE) && !matches!(event.action, Action::Kill | Action::Leave)
            || event.action.ignores_zone()
        {
            self.discourse.place(&things, None);
        }
        if event.action == Action::Kill && event.with.is_some() && clause.mood.modal.is_none() {
            let victims = self
                .discourse
                .referents
                .iter_mut()
                .filter(|it| it.item.things == things && it.item.salience == Salience::Fresh);
            victims.for_each(|it| it.item.salience = Salience::Departed);
        }
        let role = match event.action {
            Action::Attack => Some(status(Status::Attacking)),
            Action::Defend => Some(status(Status::Defending)),
            _ => None,
        };
        let doer = event
            .by
            .as_deref()
            .filter(|_| event.action == Action::Play)
            .and_then(|by| self.discourse.sorts.of(by).side);
        self.discourse.learn(
            &things,
            role.into_iter().chain(doer.map(|side| if side == Side::Enemy { Filter::Enemy } else { Filter::Friendly })),
        );
        if let Some(query) = event.subject.as_ref().and_then(query_of).filter(|_| draft.owner.is_none()) {
            self.mention_holder(clause.span, &things, &query.filters);
        }
        if draft.owner.as_ref().is_some_and(|owner| *owner != Selector::You) {
            self.mention(clause.span, Link::Owner.of(things), Number::One, Salience::Fresh);
        }
    }
}

fn is_contest(action: Action) -> bool {
    use Action::*;
    matches!(action, Attack | Defend | Conquer | Hold | Score | WinCombat | LoseCombat | Tie)
}
