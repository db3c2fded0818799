//! What a player may have happen, or not, each time that it could: "You may have me enter ready".

use std::collections::VecDeque;

use crate::instruction::follows;
use crate::prelude::*;

/// Whether a printed sentence offers an optional replacement without saying "if ... would".
pub(super) fn is_option(sentence: &Sentence) -> bool {
    let (Some(first), Some(last)) = (sentence.steps.first(), sentence.steps.last()) else { return false };
    let is_offered = first.clause.mood.modal == Some(Modal::May)
        && first.clause.subject_noun().is_some_and(|it| it.kind == NounKind::You);
    let is_replacement = object_is!(last.clause, TermKind::Caused(caused) if caused.main_verb() == Verb::Enter)
        || object_is!(last.clause, TermKind::Declined(_));
    is_offered
        && is_replacement
        && (sentence.steps.len() == 1 || last.joiner == Joiner::To)
        && !sentence.leads.iter().any(super::opening::opens_ability)
}

impl Lowerer<'_> {
    /// The option, with its cost and with what "if you do" adds.
    pub(super) fn option(&mut self, sentence: Sentence, later: &mut VecDeque<Sentence>) -> Lowered<Vec<Ability>> {
        let Sentence { span, is_sequel: _, mut leads, mut steps, block: None, instead: None, names_card: _ } = sentence
        else {
            return unsupported(sentence.span);
        };
        let Some(Step { mut clause, condition: None, .. }) = steps.pop() else { return unsupported(span) };
        let per_turn = leads.extract_if(.., |it| matches!(it.kind, AdjunctKind::Frequency(_))).next();
        let per_turn = if let Some(Adjunct { kind: AdjunctKind::Frequency(it), .. }) = per_turn {
            Some(self.per_turn(&it)?)
        } else {
            None
        };
        leads.extend(take!(clause, AdjunctKind::Condition(_)));
        let conditions = leads.iter().map(|lead| self.circumstantial(lead)).collect::<Lowered<_>>()?;
        let cost = (!steps.is_empty()).then(|| self.steps_as_cost(&steps)).transpose()?;
        let vars = self.event_vars(span)?;
        let (events, outcome) = match clause.need_object()?.kind {
            TermKind::Declined(declined) if declined.mood.tense == Tense::Past => return unsupported(declined.span),
            TermKind::Declined(mut declined) => {
                let you = Party { span: declined.span, ..Party::known(Selector::You, Kinds::PLAYER) };
                let events = self.patterns(&mut declined, &you, None, Some(vars))?;
                declined.finish().map(|()| (events, Outcome::SKIP))?
            }
            TermKind::Caused(mut caused) => {
                let party = self.party(&caused)?;
                if matches!(party.quantifier, Quantifier::Some | Quantifier::Bare | Quantifier::Every) {
                    self.discourse.set_range(vars.subject, &party.things);
                    self.focus(party.span.onwards(), party.span, bound(vars.subject), Number::Either);
                } else if party.things != Selector::This {
                    return unsupported(party.span);
                }
                let entering = if party.things == Selector::This { Selector::This } else { bound(vars.subject) };
                let outcome = self.entrance(&mut caused, entering)?;
                let event = EventPattern { binds: vars.bindings(), ..event_on(Action::Enter, party.things) };
                caused.finish().map(|()| (vec![event], outcome))?
            }
            _ => return unsupported(span),
        };
        clause.finish()?;
        self.supported(&events, outcome.use_(), span)?;
        let outcome = match later.pop_front_if(|next| follows(next) == Some(true)) {
            Some(mut next) => {
                next.leads.remove(0);
                let change = |context: &mut crate::context::Context| {
                    (context.event, context.stance) = (Some(vars), Stance::Plain)
                };
                followed(outcome, &events[0], vars, self.within(change, |this| this.script(vec![next]))?)
            }
            None => outcome,
        };
        self.discourse.close(span);
        let option = Replacement {
            condition: provided(conditions),
            may: Some(Players::YOU),
            cost,
            per_turn,
            ..replacement(events, outcome)
        };
        Ok(vec![replacing(option)])
    }
}

/// An outcome, and then an effect.
fn followed(outcome: Outcome, event: &EventPattern, vars: EventVars, then: Effect) -> Outcome {
    match outcome {
        Outcome::Instead { effect } => Outcome::Instead { effect: sequence(vec![effect, then]) },
        Outcome::After { effect } => Outcome::After { effect: sequence(vec![effect, then]) },
        // How it enters is settled first, as a delayed replacement, so that the effect finds it on the board.
        outcome => {
            let entering = if event.subject == Some(Selector::This) { Selector::This } else { bound(vars.subject) };
            let once = |outcome| Effect::Establish {
                abilities: vec![replacing(replacement(vec![event_on(Action::Enter, entering.clone())], outcome))],
                duration: Duration::Indefinite,
                uses: Some(1),
            };
            Outcome::Before { effect: sequence(vec![once(outcome), once(Outcome::After { effect: then })]) }
        }
    }
}
