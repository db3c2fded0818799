//! Sentences that only change how an earlier instruction is carried out.

use super::{Script, lone_clause};
use crate::clause::nothing_replaced;
use crate::prelude::*;

impl Lowerer<'_> {
    /// "Use only to play spells", after an instruction that adds resources.
    pub(super) fn restrict_spending(&mut self, script: &mut Script, span: Span, limits: &[Adjunct]) -> Lowered<()> {
        let mut spending = Spending { on: None, during: None };
        for Adjunct { span, kind } in limits {
            match kind {
                AdjunctKind::During(time) if spending.during.is_none() => spending.during = Some(self.time(time)?),
                AdjunctKind::SpentOn(uses) if spending.on.is_none() => {
                    let uses = uses.iter().map(|it| self.tested(it, Need::OBJECT).map(crate::statement::as_played));
                    spending.on = Some(union(uses.collect::<Lowered<_>>()?).sorted()?);
                }
                _ => return unsupported(*span),
            }
        }
        let mut is_used = false;
        scope::each_mut(&mut script.effects, &mut |node| {
            if let NodeMut::Effect(Effect::Add { only: only @ None, .. }) = node {
                (*only, is_used) = (Some(Box::new(spending.clone())), true);
            }
        });
        if is_used { Ok(()) } else { fail(ProblemKind::NothingBefore, span, "nothing before this adds resources") }
    }

    /// "Return it to its owner's hand instead of putting it in their trash", after a counter.
    pub(super) fn amends_counter(&mut self, script: &mut Script, sentence: &Sentence) -> Lowered<bool> {
        let Some(mut clause) = lone_clause(sentence).cloned() else { return Ok(false) };
        let is_trash = |it: &ast::Zones| it.zones.iter().all(|it| it.zone == Zone::Trash);
        let Some(usual) =
            take!(clause, AdjunctKind::InsteadOf(Term { kind: TermKind::Zones(zones), .. }) if is_trash(zones))
        else {
            return Ok(false);
        };
        let effect = self.trying(|this| this.action(&mut clause))?;
        let zone = match unrecorded(&effect) {
            Effect::Put { zone, order: None, .. } => *zone,
            Effect::Perform { action: Action::Banish, .. } => Zone::Banishment,
            Effect::Perform { action: Action::Recycle, .. } => Zone::Deck,
            _ => return unsupported(usual.span),
        };
        let (meant, mut is_amended) = (super::objects_of(unrecorded(&effect)), false);
        scope::each_mut(&mut script.effects, &mut |node| {
            if let NodeMut::Effect(Effect::Counter { items, to }) = node
                && meant == Some(&again(items.selector()))
            {
                (*to, is_amended) = (Some(zone), true);
            }
        });
        if is_amended { clause.finish().map(|()| true) } else { nothing_replaced(usual.span) }
    }

    /// "If ..., you don't kill a unit this way" leaves a player out of the instruction before it.
    pub(super) fn exempts(&mut self, script: &mut Script, sentence: &Sentence) -> Lowered<bool> {
        let ([Adjunct { kind: AdjunctKind::Condition(condition), .. }], [step], Some(Effect::By { players, .. })) =
            (&sentence.leads[..], &sentence.steps[..], script.effects.last_mut())
        else {
            return Ok(false);
        };
        let mut clause = step.clause.clone();
        let (true, Some(subject), Some(way)) =
            (clause.mood.is_negated, clause.subject_noun().cloned(), clause.take_adverb(Adverb::ThisWay))
        else {
            return Ok(false);
        };
        let objects = self.done_to(way, clause.main_verb(), Number::One)?;
        take_object!(clause, TermKind::Noun(it) if it.determiner() == Some(&Determiner::A) && it.bare_kinds().is_some_and(|it| self.discourse.entails(&objects, &self.kinds_filter(it).0)) => ());
        let (condition, spared, var) =
            (self.condition(condition)?, self.tested(&subject, Need::PLAYER)?, self.var(way, Kinds::PLAYER)?);
        let exempt = every_filter(vec![Filter::Is { one_of: spared }, self.such_that(var, condition)]);
        *players = restrict(players.selector().clone(), vec![not(exempt)]).sorted()?;
        clause.finish().map(|()| true)
    }
}
