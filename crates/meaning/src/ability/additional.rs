//! Additional costs (356.2).

use std::collections::VecDeque;

use crate::instruction::{follows, lone_clause};
use crate::prelude::*;
use crate::statement::{as_played, is_statement};

pub(super) fn is_additional_cost(sentence: &Sentence) -> bool {
    sentence
        .leads
        .iter()
        .chain(sentence.steps.iter().flat_map(|step| &step.clause.adjuncts))
        .any(|it| matches!(it.kind, AdjunctKind::ExtraCost(_)))
}

impl Lowerer<'_> {
    /// An additional cost, with what "if you do" then says about the card.
    pub(super) fn additional_cost(
        &mut self,
        sentence: Sentence,
        later: &mut VecDeque<Sentence>,
    ) -> Lowered<Vec<Ability>> {
        let Sentence { span, is_sequel: _, mut leads, mut steps, block: None, instead: None, names_card: _ } = sentence
        else {
            return unsupported(sentence.span);
        };
        let stated = leads.extract_if(.., |it| matches!(it.kind, AdjunctKind::ExtraCost(_))).next();
        let (Some(Adjunct { span: stated, kind: AdjunctKind::ExtraCost(cards) }), Some(first)) = (
            stated.or_else(|| steps.last_mut().and_then(|last| take!(last.clause, AdjunctKind::ExtraCost(_)))),
            steps.first(),
        ) else {
            return unsupported(span);
        };
        let optional = match first.clause.mood.modal {
            None | Some(Modal::Must) => false,
            Some(Modal::May | Modal::Can) => true,
            Some(Modal::Would) => return unsupported(span),
        };
        let played = leads.extract_if(.., |it| matches!(it.kind, AdjunctKind::As(_))).next();
        let frequency = leads.extract_if(.., |it| matches!(it.kind, AdjunctKind::Frequency(_))).next();
        let conditions = leads.iter().map(|lead| self.circumstantial(lead)).collect::<Lowered<_>>()?;
        let of = self.paid_for(stated, cards, played, first.clause.subject_noun())?;
        let (deeds, attempts) = (self.discourse.deeds.len(), self.discourse.attempts.len());
        // "... to reduce its cost by [2]" is what paying it gives.
        let discount = steps.pop_if(|last| {
            optional && last.joiner == Joiner::To && matches!(last.clause.main_verb(), Verb::Reduce | Verb::Ignore)
        });
        let cost = self.steps_as_cost(&steps)?;
        self.discourse.deeds.iter_mut().skip(deeds).for_each(|deed| deed.item.is_lasting = true);
        if optional {
            self.discourse
                .attempts
                .iter_mut()
                .skip(attempts)
                .for_each(|attempt| attempt.item.done = Condition::Paid { keyword: None });
        }
        let is_about_cost = |next: &Sentence| {
            next.steps
                .first()
                .is_some_and(|step| matches!(step.clause.main_verb(), Verb::Cost | Verb::Reduce | Verb::Ignore))
        };
        let (is_spell, mut then, mut effects) = (self.this() == Kinds::SPELL, Vec::new(), Vec::new());
        if let Some(step) = discount {
            let (span, steps) = (step.clause.span, vec![Step { joiner: Joiner::Then, ..step }]);
            let discount = Sentence {
                span,
                is_sequel: false,
                leads: Vec::new(),
                steps,
                block: None,
                instead: None,
                names_card: false,
            };
            then = match of {
                Selector::This => self.passive_sentence(discount)?,
                _ => self.apart(span, Host::Card(self.kinds(&of)), |inner| inner.about_itself(discount))?,
            };
        }
        while let Some(mut next) =
            later.pop_front_if(|next| optional && follows(next) == Some(true) && (!is_spell || is_about_cost(next)))
        {
            let lead = next.leads.remove(0);
            if of == Selector::This
                && !matches!(&lead.kind, AdjunctKind::Condition(it) if it.facts.sole().and_then(Clause::subject_noun).is_some_and(|it| it.kind == NounKind::You))
            {
                return unsupported(lead.span);
            }
            crate::statement::restore_subject(&mut next.steps);
            let is_standing = |clause: &Clause| {
                is_statement(clause) && clause.main_verb() != Verb::Give && !has!(clause, AdjunctKind::Duration(_))
            };
            if of != Selector::This {
                then.extend(self.apart(next.span, Host::Card(self.kinds(&of)), |inner| inner.as_paid_for(next))?);
            } else if next.steps.first().is_some_and(|step| is_standing(&step.clause)) {
                then.extend(self.passive_sentence(next)?);
            } else {
                // An older wording of a play effect.
                let mut played = trigger(
                    vec![EventPattern { by: Some(Players::YOU), ..event_on(Action::Play, Selector::This) }],
                    Effect::Parameter,
                );
                played.condition = Some(Condition::Paid { keyword: None });
                if later.iter().any(|next| follows(next) == Some(false) || crate::instruction::opens_otherwise(next)) {
                    return fail(
                        ProblemKind::Unsupported,
                        span,
                        "write \"When you play me, if you paid the additional cost, ...\" and \"Otherwise, ...\"",
                    );
                }
                self.fill_trigger(&mut played, std::iter::once(next).chain(later.drain(..)).collect())?;
                effects.push(triggered(played));
            }
        }
        let rule = passive(Rule::AdditionalCost { of: as_played(of).sorted()?, optional, cost, then, per_turn: None });
        let mut rules = vec![rule];
        self.limit_each_turn(frequency, &mut rules)?;
        Ok([under(provided(conditions), rules), effects].concat())
    }

    /// The cards that have the cost: "to play me", "as an opponent plays a spell".
    fn paid_for(
        &mut self,
        stated: Span,
        cards: Option<Noun>,
        played: Option<Adjunct>,
        payer: Option<&Noun>,
    ) -> Lowered<Selector> {
        let controlled = |cards, player: Option<Selector>| {
            restrict(
                cards,
                player.filter(|it| *it != everyone()).map(|it| Link::Controller.is(it)).into_iter().collect(),
            )
        };
        let of = match (cards, played) {
            (Some(cards), None) => self.tested(&cards, Need::new(Kinds::CARD, "be played"))?,
            (None, Some(Adjunct { span, kind: AdjunctKind::As(facts) })) => match &self
                .plain_events(facts.sole().cloned().map_or_else(|| unsupported(span), Ok)?)?[..]
            {
                [EventPattern { action: Action::Play, subject: Some(Selector::This), from: None, to: None, .. }] => {
                    Selector::This
                }
                [
                    EventPattern {
                        action: Action::Play,
                        subject: Some(cards),
                        by,
                        from: None,
                        to: None,
                        during: None,
                        occurrence: None,
                        ..
                    },
                ] => controlled(cards.clone(), by.as_deref().cloned()),
                _ => return unsupported(span),
            },
            _ => {
                return fail(
                    ProblemKind::Unfinished,
                    stated,
                    "this does not say what it is a cost of: \"as an additional cost to play me\"",
                );
            }
        };
        match payer {
            Some(payer) if of == Selector::This && payer.kind != NounKind::You => unsupported(payer.span),
            Some(payer) if of != Selector::This && payer.pronoun().is_none() => {
                Ok(controlled(of, Some(self.tested(payer, Need::PLAYER)?)))
            }
            _ => Ok(of),
        }
    }

    /// What "if they do" says of another card whose additional cost was paid: "they play it to this battlefield".
    fn as_paid_for(&mut self, sentence: Sentence) -> Lowered<Vec<Ability>> {
        let Some(mut clause) =
            lone_clause(&sentence).filter(|it| it.main_verb() == Verb::Play && it.mood == Mood::default()).cloned()
        else {
            return self.about_itself(sentence);
        };
        let is_here = |place: &Term| {
            place.as_noun().is_some_and(|it| {
                it.kind == NounKind::Here
                    || it.determiner() == Some(&Determiner::This) && it.place_word() == Some(PlaceWord::Battlefield)
            })
        };
        if clause
            .subject_noun()
            .is_some_and(|it| it.pronoun() != Some(Pronoun::They) && it.determiner() != Some(&Determiner::That))
        {
            return unsupported(clause.span);
        }
        take_object!(clause, TermKind::Noun(it) if it.pronoun() == Some(Pronoun::It) => ());
        take!(clause, AdjunctKind::To(place) | AdjunctKind::At(place) if is_here(place))
            .ok_or_else(|| clause.lacks("where"))?;
        let to = Some(Filter::Is { one_of: location_of(Selector::Grantor) });
        let event = Box::new(EventPattern { to, ..event_on(Action::Play, Selector::This) });
        let terms = Box::new(Terms { precedence: Some(rift_ir::Precedence::Required), ..Terms::default() });
        clause.finish().map(|()| vec![passive(Rule::Permit { event, terms })])
    }
}
