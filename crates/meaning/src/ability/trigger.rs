//! Triggered abilities and replacement effects, from their opening to their effect.

use std::collections::VecDeque;

use super::opening::{Opening, Recurrence};
use crate::instruction::{follows, opens_otherwise, same_subject};
use crate::prelude::*;

/// A trigger's or a replacement's slots after its condition (383.3.a, 383.3.b).
pub(super) struct Slots {
    pub may: Option<Players>,
    pub cost: Option<Cost>,
    pub effect: Effect,
}

/// Who can be the player of a leading "may".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decider {
    You,
    Anyone,
}

impl Lowerer<'_> {
    /// A printed ability that opens with an event.
    pub(super) fn printed_reaction(&mut self, sentences: Vec<Sentence>) -> Lowered<Ability> {
        let lead = sentences[0].span;
        let (mut ability, opening) = self.reaction(sentences)?;
        if let Some(words) =
            opening.duration.map(|(_, words)| words).or((opening.recurrence == Recurrence::Once).then_some(lead))
        {
            return fail(
                ProblemKind::Unsupported,
                words,
                "only an instruction can set up an ability for a limited time",
            );
        }
        let is_own = opening.events.iter().all(|event| event.subject == Some(Selector::This));
        let zone = self.discourse.own_zone.take().filter(|_| !is_own);
        match &mut ability {
            Ability::Triggered { trigger } => trigger.zone = zone,
            Ability::Replacement { replacement } => replacement.zone = zone,
            _ => {}
        }
        Ok(ability)
    }

    pub(super) fn reaction(&mut self, mut sentences: Vec<Sentence>) -> Lowered<(Ability, Opening)> {
        let is_frequency = |it: &mut Adjunct| matches!(it.kind, AdjunctKind::Frequency(_));
        let mut frequencies: Vec<_> = sentences[0].leads.extract_if(.., is_frequency).collect();
        if sentences.len() > 1
            && let Some(Sentence {
                block: Some(Block { kind: BlockKind::Usage { of: ast::Used::This, limits }, .. }),
                ..
            }) = sentences.last_mut()
            && limits.iter_mut().all(is_frequency)
        {
            frequencies.append(limits);
            sentences.pop();
        }
        let per_turn = match &frequencies[..] {
            [] => None,
            [Adjunct { kind: AdjunctKind::Frequency(frequency), .. }] => Some(self.per_turn(frequency)?),
            [.., second] => return unsupported(second.span),
        };
        let first = &mut sentences[0];
        if first.leads.is_empty() {
            return unsupported(first.span);
        }
        let (lead, referents) = (first.leads.remove(0), self.discourse.referents.len());
        let mut opening = self.opening(&lead)?;
        // "The next time it dies, ... instead" is an older way to say "would die".
        opening.is_pending |=
            first.instead.is_some() && opening.recurrence == Recurrence::Once && super::opens_replacement(&lead);
        let vars = opening.vars;
        if !opening.is_pending && !matches!(lead.kind, AdjunctKind::As(_)) {
            self.within(|context| context.event = Some(vars), |this| this.qualify(&mut opening, &mut sentences))?;
            opening.events.iter_mut().try_for_each(|event| self.before_the_event(lead.span, event))?;
            let mut trigger = Trigger {
                per_turn,
                condition: provided(opening.conditions.clone()),
                ..trigger(opening.events.clone(), Effect::Parameter)
            };
            trigger.found = self.fix_found(referents, lead.span)?;
            self.within(|context| context.event = Some(vars), |this| this.fill_trigger(&mut trigger, sentences))?;
            return Ok((triggered(trigger), opening));
        }
        let change = |context: &mut crate::context::Context| {
            (context.event, context.replaced, context.stance) = (Some(vars), Some(vars), Stance::Plain)
        };
        let (may, cost, outcome) = self.within(change, |this| {
            opening.conditions.extend(this.intervening(&mut sentences)?);
            this.outcome(&lead, &mut opening, sentences)
        })?;
        self.supported(&opening.events, outcome.use_(), lead.span)?;
        let condition = provided(opening.conditions.clone());
        Ok((
            replacing(Replacement { condition, may, cost, per_turn, ..replacement(opening.events.clone(), outcome) }),
            opening,
        ))
    }

    /// What a trigger's condition found is noted as it triggers, and not looked for again (359.3.f.3).
    fn fix_found(&mut self, start: usize, span: Span) -> Lowered<Vec<Finding>> {
        let mut found = Vec::new();
        for index in start..self.discourse.referents.len() {
            let what = self.discourse.referents[index].item.things.clone();
            if matches!(what, Selector::All { .. }) {
                let var = self.var_like(span, &what)?;
                self.discourse.referents[index].item.things = bound(var);
                found.push(Finding { var, what });
            }
        }
        Ok(found)
    }

    /// An "if" straight after the event is part of the trigger's condition (383.2.a.1), unless there is an "otherwise".
    fn intervening(&mut self, sentences: &mut [Sentence]) -> Lowered<Vec<Condition>> {
        let is_condition = |lead: &Adjunct| {
            matches!(&lead.kind, AdjunctKind::Condition(it) if it.connective != Connective::Unless)
                && !super::opens_delayed(lead)
        };
        let [first, later @ ..] = sentences else { return Ok(Vec::new()) };
        let (next, mut conditions) = (later.first(), Vec::new());
        let is_offer = first.steps.iter().any(|step| step.clause.mood.modal == Some(Modal::May));
        if let Some((lead, next)) = first
            .leads
            .first()
            .filter(|lead| is_condition(lead) && !is_offer)
            .zip(next.filter(|next| follows(next) == Some(false)))
        {
            let (condition, rest) = (quote(lead.span).inner(), quote(next.leads[0].span.then(next.span)));
            return ambiguous(
                next.leads[0].span,
                &[format!("Otherwise{rest}"), format!("{condition}, you may ... If you don't{rest}")],
            );
        }
        while !next.is_some_and(opens_otherwise) && first.leads.first().is_some_and(is_condition) {
            conditions.push(self.circumstantial(&first.leads.remove(0))?);
        }
        Ok(conditions)
    }

    /// Fills a trigger's condition, "may", cost and effect from the words after its event.
    pub fn fill_trigger(&mut self, trigger: &mut Trigger, mut sentences: Vec<Sentence>) -> Lowered<()> {
        let (referents, start) = (self.discourse.referents.len(), sentences[0].span);
        let conditions = trigger.condition.take().into_iter().chain(self.intervening(&mut sentences)?).collect();
        trigger.condition = provided(conditions);
        trigger.found.extend(self.fix_found(referents, start)?);
        let is_battlefield = self.this() == Kinds::BATTLEFIELD;
        let controller = chooser(&sentences).filter(|_| is_battlefield);
        let resolution = sentences[0].steps.first().map_or(start.start, |step| step.clause.span.start);
        let change = |context: &mut crate::context::Context| {
            (context.stance, context.performer, context.controller, context.resolution) =
                (Stance::Target, Performer::You, controller, resolution);
            (context.replaced, context.is_restating) = (None, false);
        };
        let slots = self.within(change, |this| {
            this.slots(sentences, if is_battlefield { Decider::Anyone } else { Decider::You })
        })?;
        Slots { may: trigger.may, cost: trigger.cost, effect: trigger.effect } = slots;
        // 190.6.c
        let is_theirs = |node: Node<'_>| {
            matches!(
                node,
                Node::Choice(Choice { timing: Timing::Target | Timing::Announced, .. })
                    | Node::Filter(Filter::Friendly | Filter::Enemy)
            )
        };
        if let Effect::By { players, first: None, effect } = &trigger.effect
            && controller.is_some()
            && (effect.contains_node(|node| matches!(node, Node::Choice(_))) && effect.contains_node(is_theirs)
                || effect.contains_node(|node| matches!(node, Node::Effect(Effect::Predict { .. }))))
        {
            (trigger.controller, trigger.effect) = (Some(players.clone()), (**effect).clone());
        }
        Ok(())
    }

    pub(super) fn slots(&mut self, sentences: Vec<Sentence>, decider: Decider) -> Lowered<Slots> {
        // With an "if you don't" or a second offer, declining has to leave the ability on the chain.
        let is_offer = |step: &Step| step.clause.mood.modal == Some(Modal::May) && step.joiner == Joiner::And;
        let has_else = sentences.iter().any(|sentence| follows(sentence) == Some(false))
            || sentences.iter().any(opens_otherwise) && sentences.get(1).is_some_and(|next| follows(next).is_some())
            || sentences[0].steps.iter().any(is_offer);
        let is_alone = sentences.len() == 1;
        let mut effects: VecDeque<_> = steps(self.script(sentences)?).into();
        let (mut may, mut cost) = (None, None);
        let unwrap = |effects: &mut VecDeque<Effect>, inner: Effect| {
            effects.pop_front();
            steps(inner).into_iter().rev().for_each(|step| effects.push_front(step));
        };
        match effects.front().cloned() {
            _ if has_else => return Ok(Slots { may, cost, effect: sequence(effects.into()) }),
            Some(Effect::May { effect }) => {
                may = Some(Players::YOU);
                unwrap(&mut effects, *effect);
            }
            Some(Effect::By { ref players, ref effect, first: _ })
                if decider == Decider::Anyone
                    && (is_alone || effects.len() > 1)
                    && !matches!(
                        players.selector(),
                        Selector::All { .. } | Selector::Union { .. } | Selector::Chosen { .. }
                    )
                    && let Effect::May { effect } = &**effect =>
            {
                may = Some(players.clone());
                unwrap(&mut effects, (**effect).clone());
            }
            _ => {}
        }
        if let Some(Effect::Costed { cost: paid, effect }) = effects.front().cloned() {
            cost = Some(paid);
            unwrap(&mut effects, *effect);
        }
        Ok(Slots { may, cost, effect: sequence(effects.into()) })
    }
}

/// Where the one player stands who would make all of a trigger's choices.
fn chooser(sentences: &[Sentence]) -> Option<usize> {
    let Sentence { steps, leads, block, .. } = &sentences[0];
    let clause = &steps.first()?.clause;
    let subject = clause.subject_noun()?;
    let is_one = subject.pronoun().is_some()
        || subject.phrase().is_some_and(|it| {
            it.number == Number::One && matches!(it.determiner, None | Some(Determiner::That | Determiner::The))
        });
    let is_whole = sentences.len() == 1
        && leads.is_empty()
        && block.is_none()
        && same_subject(steps) == steps.len()
        && clause.mood.modal.is_none();
    (clause.mood.modal == Some(Modal::May) || is_one && is_whole).then_some(subject.span.start)
}
