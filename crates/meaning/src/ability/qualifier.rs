//! An "if" after a trigger's event that says more about that very event: "if I survive", "if it's the third unit to
//! die this turn".

use super::opening::Opening;
use crate::amount::literal;
use crate::instruction::opens_otherwise;
use crate::prelude::*;

impl Lowerer<'_> {
    /// Takes such an "if" into the opening, if the sentences begin with one.
    pub(super) fn qualify(&mut self, opening: &mut Opening, sentences: &mut [Sentence]) -> Lowered<()> {
        let [first, later @ ..] = sentences else { return Ok(()) };
        let Some(AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. })) =
            first.leads.first().map(|lead| &lead.kind).filter(|_| !later.first().is_some_and(opens_otherwise))
        else {
            return Ok(());
        };
        let is_bare = |it: &&Clause| it.adjuncts.is_empty() && it.more_verbs.is_empty() && it.mood.modal.is_none();
        let (Some(fact), [event @ EventPattern { occurrence: None, .. }]) =
            (facts.sole().filter(is_bare), &opening.events[..])
        else {
            return Ok(());
        };
        let is_survival = fact.main_verb() == Verb::Survive && fact.object.is_none() && event.action == Action::Deal;
        let counted =
            fact.object_noun().filter(|_| fact.main_verb() == Verb::Be && !fact.mood.is_negated).and_then(Counted::of);
        let Some(subject) = fact.subject_noun().filter(|_| is_survival || counted.is_some()) else { return Ok(()) };
        let it = self.tested(subject, Need::OBJECT)?;
        if it != bound(opening.vars.subject) && !(it == Selector::This && event.subject == Some(Selector::This)) {
            return unsupported(fact.span);
        }
        match counted {
            Some(counted) => self.count_by(counted, &it, opening)?,
            None => {
                opening.conditions.push(negate_if(!fact.mood.is_negated, is(it, vec![status(Status::LethallyDamaged)])))
            }
        }
        first.leads.remove(0);
        Ok(())
    }

    /// Has the ability wait for the nth of the events that are counted, and test that it is one of its own.
    fn count_by(
        &mut self,
        Counted { nth, things, mut clause }: Counted,
        it: &Selector,
        opening: &mut Opening,
    ) -> Lowered<()> {
        let (span, things) = (things.span, self.object_party(&things, Need::ANY)?);
        let (since, own) = (clause.clone().take_date(), opening.events[0].clone());
        let happened = match clause.subject {
            Some(_) => self.party(&clause).and_then(|party| self.history(&mut clause, &party, Some(things)))?,
            None => self.history(&mut clause, &things, None)?,
        };
        clause.finish()?;
        let (Some(counted), Some(since)) = (happened.as_happened(), since) else { return unsupported(span) };
        let is_same_player = counted.by == own.by || counted.by == Some(Players::bound(opening.vars.player));
        let bare = |event: &EventPattern| EventPattern {
            by: None,
            subject: None,
            occurrence: None,
            binds: Vec::new(),
            ..event.clone()
        };
        let (Some(Selector::All { query }), true) = (&counted.subject, is_same_player && bare(counted) == bare(&own))
        else {
            return unsupported(span);
        };
        let subject = opening.vars.subject;
        let Some(Selector::All { query: Query { filters, .. } }) = own.subject.clone() else {
            // A permanent's play is the last to have been counted, and the ability stays its own play effect.
            if *it != Selector::This || own.action != Action::Play || self.this() == Kinds::SPELL {
                return unsupported(span);
            }
            let (played, nth) = (Amount::Times { event: Box::new(counted.clone()) }, crate::amount::figure(nth));
            let fits = query.filters.iter().filter(|it| **it != Filter::Card).cloned().collect::<Vec<_>>();
            opening.conditions.extend((!fits.is_empty()).then(|| is(Selector::This, fits)));
            opening.conditions.push(Condition::compare(played, Comparison::exactly(nth)));
            return Ok(());
        };
        let is_narrower = filters.iter().any(|it| !query.filters.contains(it));
        opening.conditions.extend(is_narrower.then(|| is(bound(subject), filters)));
        let event = &mut opening.events[0];
        if event.binds.iter().all(|it| it.var != subject) {
            event.binds.push(Binding { role: Role::Subject, var: subject });
        }
        event.subject.clone_from(&counted.subject);
        event.occurrence = Some(Occurrence::Nth { n: literal(span, nth)?, since, per: Per::Player });
        Ok(())
    }
}

/// "The second spell you've played this turn", taken apart.
struct Counted {
    nth: Figure,
    /// "A spell".
    things: Noun,
    clause: Clause,
}

impl Counted {
    fn of(noun: &Noun) -> Option<Self> {
        let mut phrase = noun.phrase().filter(|it| it.number != Number::Many)?.clone();
        let AdjectiveKind::Ordinal(nth) = phrase.adjectives.first()?.kind else { return None };
        phrase.adjectives.remove(0);
        let clause = match phrase.restrictions.pop()?.kind {
            RestrictionKind::Gap(clause) | RestrictionKind::Passive(clause) => *clause,
            RestrictionKind::Relatives(relatives) => relatives.sole()?.clone(),
            _ => return None,
        };
        let is_counted = phrase.determiner.replace(Determiner::A) == Some(Determiner::The) && clause.is_dated();
        let things = Noun { span: noun.span, kind: NounKind::Phrase(Box::new(phrase)) };
        is_counted.then_some(Self { nth, things, clause })
    }
}
