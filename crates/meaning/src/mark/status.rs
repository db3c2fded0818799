//! Giving and ending statuses, and the `while` and `lasts` of their definitions.

use crate::prelude::*;

/// A status that a clause says is got or lost.
pub struct StatusChange {
    pub status: Name,
    pub is_gain: bool,
    /// The holder, if the clause's subject is not: "give a unit Rooted", "remove Rooted from me".
    pub object: Option<Noun>,
}

/// Takes the words of "becomes Rooted", "is no longer Rooted", "gains Rooted" and their like.
pub fn status_change(clause: &mut Clause) -> Option<StatusChange> {
    if let Some(State::Named(status)) = clause.verb.state {
        let is_gain = clause.take_adverb(Adverb::NoLonger).is_none();
        return Some(StatusChange { status, is_gain, object: None });
    }
    let (is_gain, has_object) = match clause.main_verb() {
        Verb::Gain => (true, false),
        Verb::Lose => (false, false),
        Verb::Give if clause.object_noun().is_some() || has!(clause, AdjunctKind::To(_)) => (true, true),
        Verb::Remove if has!(clause, AdjunctKind::From(Term { kind: TermKind::Noun(_), .. })) => (false, true),
        _ => return None,
    };
    let status = take!(clause, AdjunctKind::State(State::Named(status)) => status)?;
    let object = match (has_object, is_gain) {
        (false, _) => None,
        (true, true) => take_object!(clause, TermKind::Noun(it) => it)
            .or_else(|| take!(clause, AdjunctKind::To(Term { kind: TermKind::Noun(it), .. }) => it)),
        (true, false) => take!(clause, AdjunctKind::From(Term { kind: TermKind::Noun(it), .. }) => it),
    };
    Some(StatusChange { status, is_gain, object })
}

impl Lowerer<'_> {
    /// An instruction whose subject is the holder or the counters: "it becomes Rooted", "each unit gets a Wound counter".
    pub fn undergone(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let is_told =
            !clause.mood.is_negated && !clause.is_past() && matches!(clause.mood.modal, None | Some(Modal::May));
        let has_counters =
            object_is!(clause, TermKind::Counters(_)) && matches!(clause.main_verb(), Verb::Gain | Verb::Lose);
        let Some(subject) = clause.subject.clone().filter(|_| is_told) else { return Ok(None) };
        let effect = match &subject.kind {
            TermKind::Counters(_) if clause.is_passive() && clause.object.is_none() => {
                clause.object = clause.subject.take();
                self.counter_action(clause, None)?
            }
            TermKind::Noun(holder) if has_counters => self.counter_action(clause, Some(holder))?,
            TermKind::Noun(holder) => self.status_action(clause, Some(holder))?,
            _ => None,
        };
        let Some(effect) = effect else { return Ok(None) };
        clause.take_adverb(Adverb::Each);
        let effect = self.record(clause, effect)?;
        Ok(Some(if clause.mood.modal.is_some() { Effect::May { effect: Box::new(effect) } } else { effect }))
    }

    /// An instruction about a status. With no subject and no object, the holder is its performer, or
    /// in a cost this card if no player can have the status.
    pub fn status_action(&mut self, clause: &mut Clause, subject: Option<&Noun>) -> Lowered<Option<Effect>> {
        let Some(StatusChange { status, is_gain, object }) = status_change(clause) else { return Ok(None) };
        let mut statuses = vec![status];
        for word in std::mem::take(&mut clause.more_verbs) {
            match word.state {
                Some(State::Named(status)) if clause.junction == Junction::And => statuses.push(status),
                _ => return unsupported(word.span),
            }
        }
        let need = self.mark_need(status);
        let (holders, number, words) = match (subject, &object) {
            (Some(_), Some(_)) => return unsupported(clause.span),
            (Some(noun), _) | (_, Some(noun)) => {
                self.counted_things(noun, need).map(|(holders, number)| (holders, number, noun.span))?
            }
            (None, None) if !need.kinds.contains(Kinds::PLAYER) && self.context.stance == Stance::Plain => {
                (Selector::This, Number::One, clause.span)
            }
            (None, None) => (self.doer(), Number::One, clause.span),
        };
        // "Each enemy unit becomes Rooted until it moves" lasts for each by itself.
        let each = (number == Number::Many).then(|| self.var_like(words, &again(&holders))).transpose()?;
        self.focus_measures(clause, words, &each.map_or_else(|| again(&holders), bound), Number::Either);
        let duration = if is_gain { self.duration_of(clause)? } else { None };
        self.discourse.unbind(each.as_slice());
        let each = each.filter(|var| scope::reads(&duration).contains(var));
        let mut effects = Vec::new();
        for status in statuses {
            self.require_given(clause.span, status)?;
            self.demand(words, &holders, self.mark_need(status))?;
            let first = each.map_or_else(|| holders.clone(), bound);
            let subject = if effects.is_empty() { first } else { again(&first) }.sorted()?;
            effects.push(match is_gain {
                true => Effect::Become { subject, status, duration: duration.clone() },
                false => Effect::Cease { subject, status },
            });
        }
        Ok(Some(match each {
            Some(var) => Effect::ForEach { each: holders, var, effect: Box::new(sequence(effects)) },
            None => sequence(effects),
        }))
    }

    /// The `while` of a status, as an ability that [`crate::condition_in`] takes it out of again.
    pub fn lone_condition(&mut self, span: Span, facts: &Facts) -> Lowered<Ability> {
        Ok(Ability::Instructions { effect: when(self.facts(span, facts)?, Effect::ExtraTurn, None) })
    }

    /// The `lasts` of a status, likewise.
    pub fn lone_duration(&mut self, duration: &ast::Duration) -> Lowered<Ability> {
        Ok(Ability::Instructions { effect: Effect::AddLegend { duration: self.duration(duration)? } })
    }
}
