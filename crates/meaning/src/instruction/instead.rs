//! "If ..., X instead": which earlier instruction X takes the place of.
//!
//! It is the one that X restates: with the same verb, and of several such the one with the same object. If X restates
//! none, it replaces the last sentence, provided that this is one instruction.

use super::{Script, objects_of};
use crate::clause::nothing_replaced;
use crate::discourse::{Deed, Placed, in_reach};
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn displace(
        &mut self,
        script: &mut Script,
        condition: Condition,
        instead: Span,
        sentences: Vec<Sentence>,
    ) -> Lowered<()> {
        let Some(words) = sentences.first().map(|first| first.span).filter(|_| !script.effects.is_empty()) else {
            return nothing_replaced(instead);
        };
        let has_duration = sentences
            .iter()
            .flat_map(|it| it.leads.iter().chain(it.steps.iter().flat_map(|it| &it.clause.adjuncts)))
            .any(|it| matches!(it.kind, AdjunctKind::Duration(_)));
        let at = sentences[0].steps.first().map_or(words, |step| step.clause.span);
        let lead = sentences[0].steps.first().map(|step| &step.clause);
        let is_imperative = lead.is_none_or(|it| it.subject.is_none());
        let is_restated = lead
            .zip(in_reach(&self.discourse.deeds, at).first())
            .is_some_and(|(new, old)| new.main_verb() == old.item.verb);
        let mut earlier = in_reach(&self.discourse.deeds, at);
        earlier.retain(|deed| {
            deed.item.result.is_some_and(|var| script.effects.iter_mut().any(|it| instruction(it, var).is_some()))
        });
        let mut then = self.within(|context| context.is_restating = true, |this| this.script(sentences))?;
        let last = script.effects.len() - 1;
        let is_chain = matches!(&script.effects[last], Effect::If { otherwise: Some(_), .. });
        let restated = self
            .discourse
            .deeds
            .last()
            .filter(|deed| deed.words.start >= at.start && matches!(then, Effect::Record { .. }))
            .map(|deed| deed.item.clone());
        let usual = match restated
            .filter(|_| !is_chain)
            .map(|new| restated_one(&new, &earlier, instead))
            .transpose()?
            .flatten()
        {
            Some(var) => script.effects.iter_mut().find_map(|it| instruction(it, var)),
            None => {
                let own: Vec<_> = earlier
                    .iter()
                    .filter(|deed| {
                        deed.item.result.is_some_and(|var| instruction(&mut script.effects[last], var).is_some())
                    })
                    .collect();
                let is_one = |deed: &&&Placed<Deed>| {
                    !matches!(deed.item.verb, Verb::Choose | Verb::Pick | Verb::Look | Verb::Reveal)
                };
                if let ([second, first, ..], false) =
                    (&own.iter().filter(is_one).collect::<Vec<_>>()[..], matches!(then, Effect::Sequence { .. }))
                {
                    return which_instruction(instead, first, second);
                }
                script.effects.last_mut()
            }
        };
        let Some(usual) = usual else { return nothing_replaced(instead) };
        // "Give it +4 [M] instead" lasts as long as what it takes the place of.
        if let (Some(old), Some(new), false) = (duration(usual), duration(&mut then), has_duration) {
            *new = old.clone();
        }
        // Later words speak of whichever of the two was done.
        if let (Effect::Record { binds: old, .. }, Effect::Record { binds: new, .. }) = (&mut *usual, &mut then) {
            let (olds, news) = (old.clone(), new.clone());
            let is_alike = |var: &Var| {
                self.discourse
                    .deeds
                    .last()
                    .zip(earlier.iter().find(|it| it.item.result == Some(*var)))
                    .is_some_and(|(new, old)| new.item.verb == old.item.verb)
            };
            if olds.first().is_some_and(|old| is_alike(&old.var)) {
                let vars: Vec<_> = olds.iter().map(|it| it.var).collect();
                self.discourse.deeds.retain(|it| it.item.result.is_none_or(|var| !vars.contains(&var)));
                self.discourse.amounts.retain(|it| !scope::reads(&it.item.amount).iter().any(|var| vars.contains(var)));
            }
            old.extend(news);
            new.extend(olds);
        }
        if let (Effect::Choose { what: old }, Effect::Choose { what: new }) = (unrecorded(usual), unrecorded(&then)) {
            self.focus(instead.onwards(), instead, union(vec![again(old), again(new)]), Number::One);
        }
        if let Effect::By { players, effect, .. } = usual
            && let Selector::All { query } = players.selector()
            && query.filters.len() <= 1
        {
            let (some, own) = match &then {
                Effect::By { players, effect, .. } => (players.selector().clone(), (**effect).clone()),
                own => (Selector::You, own.clone()),
            };
            // What some of the players do instead takes the place of their own part only.
            if some != *players.selector() && query.filters.iter().all(|it| self.discourse.entails(&some, it)) {
                if is_imperative || !is_restated || matches!(some, Selector::Chosen { .. }) {
                    return fail(
                        ProblemKind::Ambiguous,
                        instead,
                        "it is not clear whose part this takes the place of: begin with \"each player\" or \"you\", and keep the verb",
                    );
                }
                let is_theirs = every(vec![condition, is(Selector::Performer, vec![Filter::Is { one_of: some }])]);
                **effect = when(is_theirs, own, Some(take(effect)));
                return Ok(());
            }
        }
        *usual = when(condition, then, Some(take(usual)));
        Ok(())
    }
}

/// The result of the earlier instruction that a new one restates.
fn restated_one(new: &Deed, earlier: &[Placed<Deed>], instead: Span) -> Lowered<Option<Var>> {
    let is_gift = |verb| matches!(verb, Verb::Give | Verb::Have | Verb::Gain);
    let mut alike: Vec<_> = earlier
        .iter()
        .filter(|old| {
            old.item.changes == new.changes
                && (old.item.verb == new.verb || is_gift(old.item.verb) && is_gift(new.verb) && !new.changes.is_empty())
        })
        .collect();
    let is_same_object = |old: &&Placed<Deed>| {
        old.item.acted_on.is_some()
            && (old.item.acted_on == new.acted_on || new.acted_on.as_ref() == Some(&old.item.objects))
    };
    if alike.iter().any(is_same_object) {
        alike.retain(is_same_object);
    }
    match alike[..] {
        [] => Ok(None),
        [old] => Ok(old.item.result),
        [second, first, ..] => which_instruction(instead, first, second),
    }
}

fn which_instruction<T>(instead: Span, first: &Placed<Deed>, second: &Placed<Deed>) -> Lowered<T> {
    let problem = Problem::new(ProblemKind::Ambiguous, instead, "\"instead\" could replace more than one instruction")
        .labelled("instead of which?")
        .related(first.words, "this one?")
        .related(second.words, "or this one?")
        .help(format!(
            "put this sentence straight after \"{}.\", or write \"If ..., ... Otherwise, ...\"",
            quote(first.words).opening()
        ));
    Err(Box::new(problem))
}

/// The instruction that binds a result, among those that an effect carries out whatever is the case.
fn instruction(effect: &mut Effect, result: Var) -> Option<&mut Effect> {
    if matches!(effect, Effect::Record { binds, .. } if binds.iter().any(|bind| bind.var == result)) {
        return Some(effect);
    }
    match effect {
        Effect::Sequence { effects } | Effect::Together { effects } => {
            effects.iter_mut().find_map(|step| instruction(step, result))
        }
        Effect::May { effect } | Effect::Costed { effect, .. } | Effect::Unless { effect, .. } => {
            instruction(effect, result)
        }
        _ => None,
    }
}

/// How long a change lasts.
fn duration(effect: &mut Effect) -> Option<&mut Duration> {
    objects_of(unrecorded(effect))?;
    match effect {
        Effect::Record { effect, .. } => duration(effect),
        Effect::Give { duration, .. } => Some(duration),
        _ => None,
    }
}
