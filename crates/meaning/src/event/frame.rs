//! Who does what to what, for each kind of verb in an event.

use super::{Draft, contest};
use crate::amount::stat_named;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn frame(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
    ) -> Lowered<()> {
        let verb = clause.main_verb();
        if self.counter_event(draft, clause, party)? || self.status_event(draft, clause, party)? {
            return Ok(());
        }
        match clause.subject.clone().map(|subject| subject.kind) {
            Some(TermKind::Stretch(stretch)) => return self.passing(draft, clause, &stretch),
            Some(TermKind::Damage { is_yours, measure, to }) => {
                return self.damage_event(draft, clause, is_yours.then_some(Players::YOU), &measure, to.map(|to| *to));
            }
            _ if party.component.is_some() => return unsupported(party.span),
            _ => {}
        }
        match (party.stat.map(stat_named).transpose()?, verb) {
            (None, _) => {}
            (Some(Some(Stat::Might)), Verb::Increase | Verb::Reduce) => return self.might_given(draft, clause, party),
            (Some(stat @ Some(Stat::Might)), Verb::Become) => {
                let object = clause.need_object()?;
                let [(_, Comparison { relation: Relation::AtLeast, amount })] = &self.term_limits(stat, &object)?[..]
                else {
                    return unsupported(object.span);
                };
                (draft.event.action, draft.event.amount) = (Action::Reach, Some(Comparison::exactly(amount.clone())));
                return self.set_subject(draft, party.clone());
            }
            (Some(_), _) => return unsupported(clause.span),
        }
        if let Some(action) = house_action(verb).filter(|_| !clause.is_passive()) {
            draft.event.action = action;
            self.agent(draft, party)?;
            return match action {
                Action::Flip | Action::Roll => self.toss_in_event(&mut draft.event, clause),
                _ => self.pile_in_event(&mut draft.event, clause),
            };
        }
        // What turns to its front does not "become transformed".
        if verb == Verb::Transform && clause.mood.voice == Voice::Becomes {
            if clause.mood.modal.is_some() {
                return unsupported(clause.span);
            }
            draft.event.action = Action::Transform;
            self.set_subject(draft, party.clone())?;
            draft.event.subject = draft.event.subject.take().map(|it| restrict(it, vec![status(Status::Transformed)]));
            return Ok(());
        }
        if let Verb::Defined(verb) = verb {
            return self.own_event(draft, clause, party, gap, verb);
        }
        if let Some(action) = contest(clause) {
            return self.contest(draft, clause, party, gap, action);
        }
        if clause.measure().is_some()
            || matches!(verb, Verb::Pay | Verb::Spend | Verb::Add)
                && object_is!(clause, TermKind::Price(_) | TermKind::Limits(_))
        {
            return self.measured(draft, clause, party);
        }
        let state = clause.verb.state.filter(|_| verb == Verb::Be && clause.mood.voice == Voice::Becomes);
        let undergone = match verb {
            Verb::Die => Some(Action::Kill),
            Verb::Go => Some(Action::Put),
            Verb::Enter => Some(Action::Enter),
            Verb::Leave => Some(Action::Leave),
            Verb::Trigger => Some(Action::Trigger),
            Verb::Move | Verb::Ready | Verb::Exhaust | Verb::Transform
                if clause.object.is_none() && gap.is_none() && !party.is_player =>
            {
                verb.action()
            }
            _ if state == Some(State::Mighty) => {
                draft.event.amount = Some(Comparison::exactly(MIGHTY));
                Some(Action::Reach)
            }
            _ => (state == Some(State::Damaged) || clause.verb.state == Some(State::Damaged)).then_some(Action::Deal),
        };
        if let Some(action) = undergone {
            draft.event.action = action;
            self.set_subject(draft, party.clone())?;
            return self.ends(draft, clause);
        }
        draft.event.action = match verb {
            Verb::Burn if clause.take_adverb(Adverb::Out).is_some() => Action::BurnOut,
            Verb::Increase | Verb::Reduce if let Some(bearer) = take_object!(clause, TermKind::Amount(ast::Amount { kind: AmountKind::Stat { bearer, is_total: false, stat: StatName { kind: StatKind::Might, .. } }, .. }) => bearer) =>
            {
                self.might_changed(draft, clause, verb == Verb::Reduce)?;
                self.agent(draft, party)?;
                let unit = self.object_party(&bearer, Need::MIGHT)?;
                return self.set_subject(draft, unit);
}
            Verb::Survive if take_object!(clause, TermKind::Time(it) if it.period == Period::Combat && it.owner.is_none() && it.which.is_none() => ()).is_some() => {
                draft.event.action = Action::End { period: Period::Combat };
                return self.set_subject(draft, party.clone());
            }
            Verb::Predict => Action::Predict,
            Verb::Win if take_object!(clause, TermKind::TheGame => ()).is_some() => Action::WinGame,
            Verb::Be if clause.verb.state == Some(State::Equipped) => {
                (draft.event.action, draft.event.to) =
                    (Action::Attach, Some(Filter::Is { one_of: party.things.clone() }));
                draft.destination = Some(party.span);
                return Ok(());
            }
            _ => return self.transitive(draft, clause, party, gap),
        };
        self.agent(draft, party)
    }

    pub(super) fn agent(&mut self, draft: &mut Draft, party: &Party) -> Lowered<()> {
        if matches!(
            party.quantifier,
            Quantifier::No
                | Quantifier::Counted(..)
                | Quantifier::AnyNumber
                | Quantifier::Next
                | Quantifier::Nth(_)
                | Quantifier::Versus(_)
                | Quantifier::Only
        ) && party.quantifier.threshold() != Some(Comparison::at_least(1))
        {
            return unsupported(party.span);
        }
        let var = match party.is_player {
            true => draft.event.by.insert(party.things.clone().sorted()?).selector().clone(),
            false => draft.event.with.insert(party.things.clone().sorted()?).selector().clone(),
        };
        // The rest of the event can already speak of this one: "their base".
        if let Some(vars) = draft
            .vars
            .filter(|_| if party.is_player { var != Selector::You } else { matches!(var, Selector::All { .. }) })
        {
            let var = if party.is_player { vars.player } else { vars.source };
            self.discourse.set_range(var, &party.things);
            self.mention(
                party.span,
                bound(var),
                Number::One,
                if party.is_player { Salience::Topic } else { Salience::Fresh },
            );
        }
        Ok(())
    }

    pub(super) fn set_subject(&mut self, draft: &mut Draft, party: Party) -> Lowered<()> {
        draft.event.occurrence = match &party.quantifier {
            Quantifier::Nth(n) => Some(Occurrence::Nth { n: *n, since: Since::Game, per: Per::Player }),
            Quantifier::Counted(Some(Relation::AtLeast), Amount::Number { value: 1 }) => Some(Occurrence::OneOrMore),
            Quantifier::Counted(None, Amount::Number { value: 1 })
            | Quantifier::Definite
            | Quantifier::Some
            | Quantifier::Every
            | Quantifier::Bare => None,
            _ => {
                return fail(
                    ProblemKind::Unsupported,
                    party.span,
                    "an event can be counted as \"a\", \"one or more\" or \"your second\", but not like this",
                );
            }
        };
        let facts = draft.event.action.facts();
        self.demand(party.span, &party.things, Need::new(facts.acts_on, facts.purpose))?;
        draft.event.subject = Some(party.things.clone());
        if let Some(vars) = draft.vars.filter(|_| {
            !matches!(party.things, Selector::This | Selector::Grantor)
                && (!matches!(party.things, Selector::Bound { .. }) || party.number == Number::Many)
        }) {
            self.discourse.set_range(vars.subject, &party.things);
            self.mention(party.span, bound(vars.subject), super::binding::number_of(draft, &party), Salience::Fresh);
        }
        draft.subject = Some(party);
        Ok(())
    }

    pub(super) fn transitive(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
    ) -> Lowered<()> {
        if let Some(things) = take_object!(clause, TermKind::ControlOf(things) if matches!(clause.verb.verb, Verb::Gain | Verb::Take) => things)
        {
            draft.event.action = Action::Control;
            self.agent(draft, party)?;
            let object = self.object_party(&things, Need::OBJECT)?;
            return self.set_subject(draft, object);
        }
        let action = match clause.main_verb() {
            Verb::Spend => Action::SpendBuff,
            Verb::Give | Verb::Have => return self.might_given(draft, clause, party),
            verb => verb.action().map_or_else(|| unsupported(clause.verb.span), Ok)?,
        };
        draft.event.action = action;
        if clause.is_passive() {
            self.set_subject(draft, party.clone())?;
            return self.ends(draft, clause);
        }
        self.agent(draft, party)?;
        self.claim_ends(action, clause);
        match (clause.object.take(), gap) {
            (Some(object), _) => {
                let object = self.object_party(object.noun()?, Need::of(action))?;
                self.set_subject(draft, object)?;
            }
            (None, Some(gap)) => self.set_subject(draft, gap.clone())?,
            // A player who "moves" or "draws" does so once, however many things that takes.
            (None, None) if party.is_player => draft.event.occurrence = Some(Occurrence::OneOrMore),
            (None, None) => return Err(clause.lacks("what")),
        }
        // The event of spending a buff happens to the unit that had it.
        if action == Action::SpendBuff {
            draft.event.subject =
                match draft.event.subject.as_ref().and_then(query_of).map(|it| (&it.among, &it.filters[..])) {
                    Some((Range::Buffs, [] | [Filter::Has { link: Link::Controller, one_of: Selector::You }])) => None,
                    Some((Range::Buffs, [Filter::Has { link: Link::Host, one_of: host }])) => Some(host.clone()),
                    _ => return unsupported(clause.span),
                };
        }
        self.ends(draft, clause)
    }

    /// Which way a Might is changed, and "by 2 or more".
    fn might_changed(&mut self, draft: &mut Draft, clause: &mut Clause, is_loss: bool) -> Lowered<()> {
        let by = take!(clause, AdjunctKind::By(Term { kind: TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }), .. }) => quantity);
        let least = match by.map(|by| self.quantifier(&by)).transpose()? {
            None => 1,
            Some(Quantifier::Counted(Some(Relation::AtLeast), Amount::Number { value: value @ 1.. })) => value,
            Some(_) => return unsupported(clause.span),
        };
        draft.event.action = Action::Give;
        draft.event.amount = Some(if is_loss { Comparison::at_most(-least) } else { Comparison::at_least(least) });
        Ok(())
    }

    /// "Gives a unit -[M]", "my Might is increased".
    fn might_given(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        let is_loss = match (party.stat, take!(clause, AdjunctKind::Gifts(gifts) => gifts).as_ref().map(List::sole)) {
            (Some(_), None) => clause.main_verb() == Verb::Reduce,
            (None, Some(Some(Gift { kind: GiftKind::Might { is_additional: false, sign, amount: None }, .. }))) => {
                *sign == Operator::Minus
            }
            _ => return unsupported(clause.span),
        };
        self.might_changed(draft, clause, is_loss)?;
        let Some(object) = clause.object.take().or_else(|| take!(clause, AdjunctKind::To(to) => to)) else {
            return self.set_subject(draft, party.clone());
        };
        self.agent(draft, party)?;
        let object = self.object_party(object.noun()?, Need::MIGHT)?;
        self.set_subject(draft, object)
    }
}

/// The action of a verb whose object is no noun: a coin, a die or a zone.
fn house_action(verb: Verb) -> Option<Action> {
    match verb {
        Verb::Flip => Some(Action::Flip),
        Verb::Roll => Some(Action::Roll),
        Verb::Search => Some(Action::Search),
        Verb::Shuffle => Some(Action::Shuffle),
        _ => None,
    }
}
