//! What a replacement effect makes of its event.

use super::amount::{figure, is_relative, literal};
use super::clause::{Clause, Modal};
use super::event::transitive;
use super::place::landmark;
use super::sentence::{self, Sentence};
use super::trigger::Decider;
use super::trigger::Opening;
use super::trigger::Slots;
use super::{Lowered, Lowerer, Verb, unsupported};
use crate::text::build::*;
use crate::text::{Problem, ProblemKind, scope};
use rift_ir1::{Action, Amount, Cost, Effect, EventPattern, Manner, Meter, NodeMut, Outcome, Relation, Selector, Var};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// What a replacement makes of its event, and who may decline it at what cost.
    pub(super) fn outcome(
        &mut self,
        lead: Node<'_>,
        opening: &Opening,
        mut sentences: Vec<Sentence<'_>>,
    ) -> Lowered<(Option<Selector>, Option<Cost>, Outcome)> {
        let first = &mut sentences[0];
        let is_instead = first.instead.take().is_some();
        let is_before = first.steps.iter_mut().any(|step| step.clause.take_word("first").is_some());
        if let Some(mut clause) = first.lone_clause().cloned()
            && let Some(outcome) = self.altered(&mut clause, opening)?
        {
            let may = (clause.mood.modal == Some(Modal::May)).then_some(Selector::You);
            return sentences
                .get(1)
                .map_or_else(|| clause.finish().map(|()| (may, None, outcome)), |next| unsupported(next.node));
        }
        // What is done instead cannot be "1 more" than an event that no longer happens.
        if let Some(relative) =
            first.steps.iter().filter_map(|step| step.clause.object).find(|it| is_instead && is_relative(*it))
        {
            return unsupported(relative);
        }
        if is_before {
            // "Then reveal those cards" only says that the event goes ahead.
            let restates = |clause: &Clause<'_>| {
                transitive(clause.verb).is_some_and(|(action, _)| opening.events[0].action == action)
                    && clause.object.is_some_and(|object| matches!(object.word(), "those" | "them"))
            };
            let count = sentences.len();
            sentences.pop_if(|last| {
                count > 1 && last.lone_clause().is_some_and(|clause| restates(clause) && clause.rest.is_empty())
            });
        }
        if !is_instead
            && let [first, second] = &mut sentences[..]
            && second.instead.is_some()
            && second.follows_deed() == Some(sentence::Outcome::NotDone)
            && first.leads.is_empty()
        {
            second.instead = None;
            return self.ransomed(lead, opening, sentences).map(|effect| (None, None, Outcome::Instead { effect }));
        }
        if !is_instead && !is_before && !lead.is(Rule::as_clause) {
            let problem = Problem::new(
                ProblemKind::Unfinished,
                lead.span(),
                "a sentence with \"would\" has to say what happens \"instead\"",
            );
            return Err(Box::new(problem.rule("369.1")));
        }
        let Slots { may, cost, mut effect } = self.slots(sentences, Decider::Anyone)?;
        if is_instead && opening.events.iter().all(|event| event.action == Action::Deal) {
            redirect(&mut effect, opening.occasion.source);
        }
        let outcome = match (is_instead, is_before) {
            (true, _) => Outcome::Instead { effect },
            (_, true) => Outcome::Before { effect },
            _ => Outcome::After { effect },
        };
        Ok((may, cost, outcome))
    }

    /// A clause that keeps the event but alters it: "prevent it", "it deals twice that much", "it enters ready".
    fn altered(&mut self, clause: &mut Clause<'_>, opening: &Opening) -> Lowered<Option<Outcome>> {
        let action = opening.events[0].action;
        let old = Amount::Bound { var: opening.occasion.amount };
        let is_whole =
            |object: &mut Node<'_>| object.is(Rule::pronoun) || object.word() == "that" && object.tokens().len() == 2;
        let outcome = match (clause.verb, action) {
            (Verb::Prevent, Action::Deal) if clause.object.take_if(is_whole).is_some() => {
                Outcome::Prevent { amount: None }
            }
            (Verb::Prevent, Action::Deal) | (Verb::Reduce, Action::Deal) => {
                let by = match clause.take(Rule::by) {
                    Some(by) => clause
                        .object
                        .take_if(is_whole)
                        .map_or_else(|| unsupported(by), |_| self.amount(landmark(by)))?,
                    None => self.amount(clause.need_object()?.first())?,
                };
                Outcome::Resize { amount: difference(old, by) }
            }
            (Verb::Double, _) if clause.object.take_if(is_whole).is_some() => {
                Outcome::Resize { amount: product(2.into(), old) }
            }
            (Verb::Skip, _) if clause.object.take_if(is_whole).is_some() => Outcome::SKIP,
            (Verb::Deal | Verb::Take, Action::Deal) if !clause.has(Rule::to) && !clause.has(Rule::split) => {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Gain | Verb::Score, Action::GAIN_XP | Action::GAIN_POINTS)
                if clause.unit().is_none_or(|unit| (unit == "xp") == (action == Action::GAIN_XP))
                    && clause.subject.is_none_or(|subject| {
                        subject.word() == "they" || opening.events[0].by == Some(Selector::You) && subject.is(Rule::you)
                    })
                    && (clause.subject.is_some() || opening.events[0].by == Some(Selector::You)) =>
            {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Play, Action::Play) if let Some(copies) = clause.peek(Rule::and_copies) => {
                (clause.object, _) = (None, clause.take(Rule::and_copies));
                let more = copies.first().child(Rule::number).map_or(Ok(1.into()), figure)?;
                Outcome::Resize { amount: Amount::Sum { terms: vec![old, more] } }
            }
            (Verb::Give | Verb::Have, Action::Give)
                if clause.object.is_none()
                    && !clause.has(Rule::to)
                    && let Some(gifts) =
                        clause.take_where(|node| node.has(Rule::might_change) && node.children().count() == 1) =>
            {
                Outcome::Resize { amount: self.regiven(gifts.first(), opening)? }
            }
            (Verb::Play, Action::Play) if clause.object_is(Rule::portion) => {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Enter, Action::Enter) => self.entrance(clause, bound(opening.occasion.subject))?,
            _ => return Ok(None),
        };
        Ok(Some(outcome))
    }

    /// "They may X. If they don't, Y instead": if they do, they get what the event would have given them.
    fn ransomed(&mut self, lead: Node<'_>, opening: &Opening, sentences: Vec<Sentence<'_>>) -> Lowered<Effect> {
        let amount = Amount::Bound { var: opening.occasion.amount };
        let gain = match &opening.events[..] {
            // A point for conquering has rules of its own (470), which a point from an effect would escape.
            [EventPattern { action: Action::GAIN_POINTS, manner: Some(Manner::Hold), .. }] => {
                Effect::Gain { meter: Meter::Points, amount }
            }
            [EventPattern { action: Action::GAIN_XP, .. }] => Effect::Gain { meter: Meter::Xp, amount },
            _ => return unsupported(lead),
        };
        let mut effects = steps(self.script(sentences)?);
        if let Some(Effect::If { otherwise, .. }) = effects.last_mut() {
            *otherwise = Some(Box::new(Effect::By {
                players: bound(opening.occasion.player),
                first: None,
                effect: Box::new(gain),
            }));
        }
        Ok(sequence(effects))
    }

    /// "It gives an additional -1 [M]", "it gives that much -[M]". The amount of a decrease is negative.
    fn regiven(&mut self, gift: Node<'_>, opening: &Opening) -> Lowered<Amount> {
        let old = Amount::Bound { var: opening.occasion.amount };
        let is_loss = gift.child(Rule::sign).is_some_and(|sign| sign.word() == "-");
        let was_loss = opening.events[0].amount.as_ref().is_some_and(|test| test.relation == Relation::AtMost);
        let stated = match gift.child(Rule::number) {
            Some(number) => Amount::from(i32::try_from(literal(number)?).unwrap_or(0) * if is_loss { -1 } else { 1 }),
            None if gift.has(Rule::that_much) => {
                product((if is_loss == was_loss { 1 } else { -1 }).into(), old.clone())
            }
            None => return unsupported(gift),
        };
        Ok(if gift.says("additional") { Amount::Sum { terms: vec![old, stated] } } else { stated })
    }
}

/// "That damage is dealt to me instead" deals the very damage that is replaced, whose source is bound to `source`.
fn redirect(instead: &mut Effect, source: Var) {
    scope::each_mut(instead, &mut |node| {
        if let NodeMut::Effect(effect) = node
            && let Effect::Deal { source: Some(dealer), to, .. } = effect
            && *dealer == bound(source)
        {
            **effect = Effect::Redirect { to: to.clone() };
        }
    });
}
