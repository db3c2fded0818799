//! Attacking, defending, conquering and holding, and the start and end of a period.

use super::Draft;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn contest(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
        action: Action,
    ) -> Lowered<()> {
        draft.event.action = action;
        take_object!(clause, TermKind::Time(time) if time.owner.is_none() && time.which.is_none() => ());
        if clause.is_passive() {
            draft.event.at = Some(party.things.clone().sorted()?);
            return self.demand(
                party.span,
                &party.things,
                Need::new(Kinds::BATTLEFIELD, "be attacked, defended, conquered or held"),
            );
        }
        let is_enemy = |noun: &Noun| {
            noun.phrase()
                .is_some_and(|it| it.adjectives.iter().any(|it| it.kind == AdjectiveKind::Side(ast::Side::Enemy)))
        };
        let hung =
            clause.claim(|it| party.is_player && matches!(it, RestrictionKind::OccupiedBy(units) if !is_enemy(units)));
        clause.adjuncts.extend(hung);
        if party.is_player {
            self.agent(draft, party)?;
        } else {
            self.demand(party.span, &party.things, Need::new(Kinds::UNIT, "attack, defend, conquer or hold"))?;
            self.set_subject(draft, party.clone())?;
        }
        if let Some(mut place) = take_object!(clause, TermKind::Noun(place) => place) {
            if action == Action::Conquer && take_uncontrolled(&mut place) {
                draft.event.manner = Some(Manner::Uncontrolled);
            }
            if place.phrase().is_some_and(|it| it.restrictions.iter().any(is_past)) {
                return self.unknowable(place.span);
            }
            draft.event.at =
                if_any(Some(self.things(&place, Need::LOCATION)?).filter(|place| *place != battlefields()))?;
        }
        if let Some(gap) = gap {
            draft.event.at = Some(gap.things.clone().sorted()?);
        }
        if let Some(units) = take!(clause, AdjunctKind::With(units) => units) {
            if !party.is_player {
                return unsupported(units.span);
            }
            let units = self.object_party(units.noun()?, Need::new(Kinds::UNIT, "fight"))?;
            self.set_subject(draft, units)?;
        }
        if take!(clause, AdjunctKind::AfterAttack if action == Action::Conquer && draft.event.manner.is_none())
            .is_some()
        {
            draft.event.manner = Some(Manner::Attack);
        }
        Ok(())
    }

    /// "A showdown begins here", "a combat where you are the attacker ends in a tie".
    pub(super) fn passing(&mut self, draft: &mut Draft, clause: &mut Clause, stretch: &ast::Stretch) -> Lowered<()> {
        let ast::Stretch { time, is_your_attack, fighter, at } = stretch;
        let Time { period, of } = self.time(time)?;
        let action = match clause.main_verb() {
            Verb::End if period == Period::Combat && clause.take_adverb(Adverb::InATie).is_some() => Action::Tie,
            Verb::Begin => Action::Start { period },
            Verb::End => Action::End { period },
            _ => return unsupported(clause.verb.span),
        };
        if *is_your_attack && action != Action::Tie
            || fighter.is_some() && action != (Action::End { period: Period::Combat })
        {
            return unsupported(clause.span);
        }
        (draft.event.action, draft.event.by) = (action, is_your_attack.then_some(Players::YOU).or(of));
        if let Some(fighter) = fighter {
            let fighter = self.object_party(fighter, Need::MIGHT)?;
            self.set_subject(draft, fighter)?;
        }
        draft.event.at = if_any(at.as_ref().map(|at| self.place(at)).transpose()?)?;
        Ok(())
    }
}

pub(super) fn is_past(restriction: &Restriction) -> bool {
    match &restriction.kind {
        RestrictionKind::Relatives(clauses) => clauses.items.iter().any(crate::condition::asks_how_it_was),
        RestrictionKind::Gap(clause) | RestrictionKind::Where(clause) => crate::condition::asks_how_it_was(clause),
        _ => false,
    }
}

/// A battlefield is never uncontrolled as it is conquered, so "open" and "that was uncontrolled" say how it was taken.
pub(super) fn take_uncontrolled(place: &mut Noun) -> bool {
    let NounKind::Phrase(phrase) = &mut place.kind else { return false };
    let is_free = |state: Option<State>| matches!(state, Some(State::Open | State::Uncontrolled));
    let is_plain = |clause: &Clause| {
        !clause.mood.is_negated && clause.more_verbs.is_empty() && clause.adjuncts.is_empty() && clause.object.is_none()
    };
    let before = phrase.adjectives.len() + phrase.restrictions.len();
    phrase
        .adjectives
        .retain(|it| !matches!(&it.kind, AdjectiveKind::States(states) if states.iter().all(|it| is_free(Some(*it)))));
    phrase.restrictions.retain(|it| !matches!(&it.kind, RestrictionKind::Relatives(it) if it.sole().is_some_and(|it| is_plain(it) && is_free(it.verb.state))));
    phrase.adjectives.len() + phrase.restrictions.len() < before
}
