//! Additional costs (356.2).

use super::clause::Modal;
use super::cost::cost_of;
use super::line::under;
use super::place::landmark;
use super::sentence::{Joiner, Outcome, Sentence};
use super::statement::is_statement;
use super::{Host, Lowered, Lowerer, Verb, fail, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Deed, Placed};
use crate::text::sort::{Kinds, Need};
use rift_ir1::{Ability, Action, Condition, Effect, EventPattern, Filter, Link, Selector};
use rift_syntax::text::Rule;
use std::collections::VecDeque;

impl Lowerer<'_> {
    /// An additional cost (356.2), with what "if you do" then says about the card.
    pub(super) fn additional_cost<'t>(
        &mut self,
        mut sentence: Sentence<'t>,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<Vec<Ability>> {
        let stated =
            sentence.take_lead(Rule::extra_cost).or_else(|| sentence.steps.last_mut()?.clause.take(Rule::extra_cost));
        let (Some(stated), Some(lead)) = (stated, sentence.steps.first().cloned()) else {
            return unsupported(sentence.node);
        };
        let optional = lead.clause.mood.modal == Some(Modal::May);
        let of = match (stated.child(Rule::objects), sentence.take_lead(Rule::as_clause)) {
            (Some(cards), None) => self.tested(cards, Need::new(Kinds::CARD, "be played"))?,
            (None, Some(as_played)) => match self.lone_event(as_played.first().first())? {
                EventPattern { action: Action::Play, subject: Some(Selector::This), from: None, to: None, .. } => {
                    Selector::This
                }
                EventPattern { action: Action::Play, subject: Some(cards), by, from: None, to: None, .. } => {
                    restrict(cards, by.map(|player| Link::Controller.is(player)).into_iter().collect())
                }
                _ => return unsupported(as_played),
            },
            _ => {
                return fail(
                    ProblemKind::Unfinished,
                    stated,
                    "this does not say what it is a cost of: \"as an additional cost to play me\"",
                );
            }
        };
        let payer = lead
            .clause
            .subject
            .filter(|_| of != Selector::This)
            .map(|payer| self.tested(payer, Need::PLAYER))
            .transpose()?;
        let of = restrict(
            of,
            payer
                .filter(|players| *players != all(rift_ir1::Range::Players, Vec::new()))
                .map(|player| Link::Controller.is(player))
                .into_iter()
                .collect(),
        );
        let start = self.discourse.deeds.len();
        let paid =
            sentence.steps.iter().map(|step| self.cost_step(step.clause.clone())).collect::<Lowered<Vec<_>>>()?;
        let is_either = sentence.steps.iter().any(|step| step.joiner == Joiner::Or);
        let cost = cost_of(if is_either { vec![Effect::Either { options: paid }] } else { paid });
        for Placed { item: Deed { done, lasting, .. }, .. } in &mut self.discourse.deeds[start..] {
            (*done, *lasting) = (Some(Condition::Paid).filter(|_| optional), true);
        }
        let conditions = std::mem::take(&mut sentence.leads)
            .into_iter()
            .map(|lead| self.standing_condition(lead))
            .collect::<Lowered<_>>()?;
        let (mut then, mut effects) = (Vec::new(), Vec::new());
        while let Some(mut next) = later.pop_front_if(|next| {
            optional
                && next.follows_deed() == Some(Outcome::Done)
                && (self.this() != Kinds::SPELL
                    || next
                        .steps
                        .first()
                        .is_some_and(|step| matches!(step.clause.verb, Verb::Cost | Verb::Reduce | Verb::Ignore)))
        }) {
            next.leads.remove(0);
            if of != Selector::This {
                let (words, host) = (next.node, Host::Card(self.kinds(&of)));
                then.extend(self.apart(words, host, |inner| inner.as_paid_for(next))?);
                continue;
            }
            if next.steps.first().is_some_and(|step| is_statement(&step.clause) && step.clause.verb != Verb::Give) {
                then.extend(self.conditional(&mut next)?);
            } else {
                // An older wording of a play effect.
                let mut played = trigger(
                    vec![EventPattern { by: Some(Selector::You), ..event_on(Action::Play, Selector::This) }],
                    Effect::Parameter,
                );
                played.condition = Some(Condition::Paid);
                self.fill_trigger(&mut played, std::iter::once(next).chain(later.drain(..)).collect())?;
                effects.push(triggered(played));
            }
        }
        let rule = passive(rift_ir1::Rule::AdditionalCost { of: super::cost::as_played(of), optional, cost, then });
        Ok(under(provided(conditions), vec![rule]).into_iter().chain(effects).collect())
    }

    /// What "if they do" says of another card whose additional cost was paid: "they play it to this battlefield".
    fn as_paid_for(&mut self, sentence: Sentence<'_>) -> Lowered<Vec<Ability>> {
        let Some(mut clause) = sentence.lone_clause().filter(|clause| clause.verb == Verb::Play).cloned() else {
            return self.about_itself(sentence);
        };
        let place = clause.take(Rule::to).or_else(|| clause.take(Rule::at)).map(landmark);
        clause.object.take_if(|object| object.word() == "it");
        if !place.is_some_and(|place| matches!(place.word(), "this" | "here")) {
            return unsupported(clause.node);
        }
        let there = location_of(Selector::Grantor);
        let play = |location| EventPattern {
            to: Some(Filter::Is { one_of: location }),
            ..event_on(Action::Play, Selector::This)
        };
        let permit = rift_ir1::Rule::Permit { event: Box::new(play(there.clone())), terms: Box::default() };
        clause
            .finish()
            .map(|()| vec![passive(permit), forbid(play(all(rift_ir1::Range::Locations, vec![except(there)])))])
    }
}
