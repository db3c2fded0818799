//! What a replacement effect makes of its event.

use rift_ir::cite;

use super::opening::Opening;
use super::trigger::{Decider, Slots};
use crate::amount::{figure, is_relative};
use crate::instruction::{follows, lone_clause, opens_otherwise};
use crate::prelude::*;

impl Lowerer<'_> {
    /// What a replacement makes of its event, and who may decline it at what cost.
    pub(super) fn outcome(
        &mut self,
        lead: &Adjunct,
        opening: &mut Opening,
        mut sentences: Vec<Sentence>,
    ) -> Lowered<(Option<Players>, Option<Cost>, Outcome)> {
        // "You may discard 1. If you do, heal it instead" makes the discarding the cost of the replacement.
        if let [offer, taken] = &mut sentences[..]
            && lone_clause(offer)
                .is_some_and(|it| it.mood.modal == Some(Modal::May) && !has!(it, AdjunctKind::Condition(_)))
            && offer.instead.is_none()
            && follows(taken) == Some(true)
            && let ([Adjunct { kind: AdjunctKind::Condition(done), .. }], Some(_), None, Some(first)) =
                (&taken.leads[..], taken.instead, &taken.block, taken.steps.first_mut())
            && done.facts.items.len() == 1
            && first.clause.subject.is_none()
            && offer.steps[0].clause.subject_noun().is_some_and(|it| it.kind == NounKind::You)
        {
            first.joiner = Joiner::To;
            offer.steps.append(&mut taken.steps);
            (offer.instead, offer.span) = (taken.instead, offer.span.to(taken.span));
            sentences.pop();
        }
        let has_else = sentences.get(1).is_some_and(opens_otherwise);
        let first = &mut sentences[0];
        let is_instead = first.instead.take().is_some();
        // "If a unit would deal damage to a unit, it deals ...": with the verb, the subject is the same.
        if let Some(Step { clause, .. }) = first.steps.first()
            && let Some(it) =
                clause.subject_noun().filter(|it| it.pronoun() == Some(Pronoun::It) && !clause.is_passive())
            && clause.main_verb().action() == opening.vars.action
            && matches!(opening.events[0].with.as_deref(), Some(Selector::All { .. }))
        {
            self.focus(
                Span { start: it.span.start, ..it.span.onwards() },
                it.span,
                bound(opening.vars.source),
                Number::One,
            );
        }
        let is_before = first.steps.iter_mut().any(|step| step.clause.take_adverb(Adverb::First).is_some());
        // If a condition at the end is false, the event happens as usual (370.1.b).
        let is_state = |it: &Conditional| {
            it.connective != Connective::Unless
                || it.facts.items.iter().all(|it| {
                    it.is_past()
                        || matches!(it.main_verb(), Verb::Have | Verb::Control | Verb::Own | Verb::Be)
                        || it.is_passive()
                })
        };
        let tail = first
            .steps
            .last_mut()
            .filter(|_| !has_else && !matches!(lead.kind, AdjunctKind::As(_)))
            .and_then(|last| take!(last.clause, AdjunctKind::Condition(it) if is_state(it) => it));
        if let Some(tail) = &tail {
            // It is read before its clause, but "it" may be that clause's "this".
            let last = first.steps.last().map(|step| &step.clause);
            let own =
                last.and_then(|it| it.object_noun().filter(|it| it.kind == NounKind::This).zip(Some(it.span.start)));
            let clause = own.map_or(self.context.clause, |(_, start)| start);
            opening.conditions.push(self.within(
                |context| context.clause = clause,
                |this| {
                    own.iter().for_each(|(own, _)| _ = this.this_card(own.span));
                    this.condition(tail)
                },
            )?);
        }
        if let Some(clause) = lone_clause(first).filter(|it| has!(it, AdjunctKind::PlusThings(_))).cloned() {
            let effect = self.more_runes(clause, opening)?;
            let outcome = (None, None, Outcome::After { effect });
            return sentences.get(1).map_or(Ok(outcome), |next| unsupported(next.span));
        }
        if let Some(mut clause) = lone_clause(first).cloned()
            && let Some((may, outcome)) = self.altered(&mut clause, opening)?
        {
            return sentences
                .get(1)
                .map_or_else(|| clause.finish().map(|()| (may, None, outcome)), |next| unsupported(next.span));
        }
        // What is done instead cannot be "1 more" than an event that no longer happens.
        if let Some(relative) =
            first.steps.iter().filter_map(|step| step.clause.object.as_ref()).find(|it| is_instead && is_relative(it))
        {
            return unsupported(relative.span);
        }
        // "Then reveal those cards" only says that the event goes ahead.
        let restates = |clause: &Clause| {
            let is_same = |it: &Noun| {
                it.pronoun() == Some(Pronoun::They)
                    || matches!(it.determiner(), Some(Determiner::Those(_))) && it.bare_kinds() == Some(&[Kind::Card])
            };
            clause.main_verb().action() == opening.vars.action
                && clause.object_noun().is_some_and(is_same)
                && clause.adjuncts.is_empty()
                && clause.mood == Mood::default()
        };
        let count = sentences.len();
        sentences.pop_if(|last| is_before && count > 1 && lone_clause(last).is_some_and(restates));
        if let [first, second] = &mut sentences[..]
            && !is_instead
            && first.leads.is_empty()
            && follows(second) == Some(false)
            && second.instead.take().is_some()
        {
            return self
                .unless_paid(lead.span, opening, sentences)
                .map(|effect| (None, None, Outcome::Instead { effect }));
        }
        if !is_instead && !is_before && !matches!(lead.kind, AdjunctKind::As(_)) {
            return Err(Box::new(
                Problem::new(
                    ProblemKind::Unfinished,
                    lead.span,
                    "a sentence with \"would\" has to say what happens \"instead\"",
                )
                .rule(cite::REPLACEMENT_WORDING),
            ));
        }
        // A replacement that is declined does nothing at all (371.2.b).
        let is_offer = sentences[0].steps.iter().any(|step| step.clause.mood.modal == Some(Modal::May));
        if let Some(declined) =
            sentences.iter().find(|it| is_instead && is_offer && (follows(it) == Some(false) || opens_otherwise(it)))
        {
            return unsupported(declined.leads[0].span);
        }
        let Slots { may, cost, mut effect } = self.slots(sentences, Decider::Anyone)?;
        if is_instead
            && steps(effect.clone())
                .iter()
                .all(|it| matches!(it, Effect::Unless { .. } | Effect::If { otherwise: None, .. }))
        {
            let problem = Problem::new(
                ProblemKind::Ambiguous,
                lead.span,
                "it is not clear whether the event still happens if nothing is done instead",
            );
            return Err(Box::new(problem.help(
                "write \"..., they may .... If they don't, ... instead\", or put the condition before \"would\"",
            )));
        }
        redirect(&mut effect, opening.vars.source);
        let effect = super::recount::for_each_counter(effect, opening, is_instead);
        let outcome = match (is_instead, is_before) {
            (true, _) => Outcome::Instead { effect },
            (_, true) => Outcome::Before { effect },
            _ => Outcome::After { effect },
        };
        Ok((may, cost, outcome))
    }

    /// "Channel that many runes plus 1 exhausted rune": the runes that are added to the ones that you channel.
    fn more_runes(&mut self, mut clause: Clause, opening: &mut Opening) -> Lowered<Effect> {
        let is_that_many = |it: &Quantity| matches!(&it.kind, QuantityKind::Count { relation: None, count } if matches!(count.kind, AmountKind::ThatMuch { .. }));
        let is_same = |it: &Noun| match (&it.kind, it.determiner()) {
            (NounKind::Portion { quantity, from: None, .. }, _) => is_that_many(quantity),
            (_, Some(Determiner::Quantity(quantity))) => {
                is_that_many(quantity) && it.bare_kinds() == Some(&[Kind::Rune])
            }
            _ => false,
        };
        let same = take_object!(clause, TermKind::Noun(it) if is_same(it) => ());
        let more = take!(clause, AdjunctKind::PlusThings(more) => more);
        let ([event], Some(()), Some(more)) = (&mut opening.events[..], same, more) else {
            return unsupported(clause.span);
        };
        let is_yours =
            event.by == Some(Players::YOU) && clause.subject_noun().is_none_or(|it| it.kind == NounKind::You);
        if !is_yours
            || event.is_nth()
            || event.action != Action::Channel
            || clause.main_verb() != Verb::Channel
            || clause.mood != Mood::default()
        {
            return unsupported(clause.span);
        }
        event.occurrence = Some(Occurrence::OneOrMore);
        let Extent { things, quantifier, .. } = self.quantified(&more, Need::OBJECT)?;
        let count = match quantifier {
            Quantifier::Some => 1.into(),
            Quantifier::Counted(None, count) => count,
            _ => return unsupported(more.span),
        };
        let status = match query_of(&things).map(|it| &it.filters[..]) {
            Some([Filter::Type { is: CardType::Rune }]) => None,
            Some([Filter::Status { status: Status::Exhausted }, Filter::Type { is: CardType::Rune }]) => {
                Some(Status::Exhausted)
            }
            _ => return unsupported(more.span),
        };
        clause.finish().map(|()| Effect::Channel { count, status })
    }

    /// A clause that keeps the event but alters it: "prevent it", "it deals twice that much", "it enters ready".
    fn altered(&mut self, clause: &mut Clause, opening: &Opening) -> Lowered<Option<(Option<Players>, Outcome)>> {
        let Some(action) = opening.vars.action.filter(|_| !clause.mood.is_negated && !clause.is_past()) else {
            return Ok(None);
        };
        if let Some(amount) = self.recounted(clause, opening)? {
            return Ok(Some((None, Outcome::Resize { amount })));
        }
        let (event, old) = (&opening.events[0], Amount::Bound { var: opening.vars.amount });
        let is_whole = |object: &mut Term| match &object.kind {
            TermKind::Noun(it) => it.pronoun().is_some(),
            TermKind::Measure(it) => {
                matches!(&it.share, Some(Share::Quantity(Quantity { kind: QuantityKind::Count { relation: None, count }, .. })) if matches!(count.kind, AmountKind::ThatMuch { verb: None, .. }))
            }
            _ => false,
        };
        // The subject has to be the event's own, or a player who may.
        let role = match (clause.main_verb(), action) {
            (Verb::Prevent | Verb::Reduce | Verb::Double | Verb::Skip, _) => None,
            (Verb::Take, Action::Deal)
            | (Verb::Enter, Action::Enter)
            | (Verb::Have, Action::Give)
            | (Verb::Exhaust, Action::Ready) => Some(Role::Subject),
            (Verb::Deal, Action::Deal) => Some(if clause.is_passive() { Role::Subject } else { Role::Source }),
            (Verb::Give, Action::Give) => Some(Role::Source),
            _ => Some(Role::Performer),
        };
        let subject = clause.subject_noun().map(|it| {
            self.trying(|this| {
                this.tested(
                    it,
                    if it.names_players() || role.is_none_or(|it| it == Role::Performer) {
                        Need::PLAYER
                    } else {
                        Need::OBJECT
                    },
                )
            })
        });
        let is_own = match (role, &subject) {
            (None, subject) => subject.as_ref().is_none_or(Result::is_ok),
            (Some(Role::Performer), None) => event.by == Some(Players::YOU),
            (Some(_), None) => clause.subject.is_none() || action == Action::Deal,
            // "If a spell would give ..., it gives ...": with the verb, the subject is the same.
            (Some(Role::Source), _)
                if event.with.is_some() && clause.subject_noun().and_then(Noun::pronoun) == Some(Pronoun::It) =>
            {
                true
            }
            (Some(role), Some(subject)) => subject.as_ref().is_ok_and(|it| plays_role(it, role, opening)),
        };
        let outcome = match (clause.main_verb(), action) {
            _ if !is_own => return Ok(None),
            (Verb::Prevent, Action::Deal) if clause.object.take_if(is_whole).is_some() => {
                Outcome::Prevent { amount: None }
            }
            (Verb::Reduce, Action::Deal) if clause.object.take_if(is_whole).is_some() => {
                let by = self.term_amount(
                    &take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by how much"))?,
                )?;
                Outcome::Resize { amount: difference(old, self.scaled(Some(by), clause)?) }
            }
            (Verb::Prevent, Action::Deal) => {
                let object = clause.need_object()?;
                let part = match &object {
                    Term { kind: TermKind::Measure(it), .. }
                        if let (Some(Share::Quantity(part) | Share::PartOfThat(part)), [], None) =
                            (&it.share, &it.qualifiers[..], &it.pending) =>
                    {
                        self.exact(part)?
                    }
                    Term {
                        kind:
                            TermKind::Noun(Noun {
                                kind: NounKind::Partitive { share: Determiner::Quantity(part), whole },
                                ..
                            }),
                        ..
                    } if whole.pronoun().is_some() => self.exact(part)?,
                    part => self.term_amount(part)?,
                };
                Outcome::Resize { amount: difference(old, self.scaled(Some(part), clause)?) }
            }
            (Verb::Double, _) if clause.object.take_if(is_whole).is_some() => {
                Outcome::Resize { amount: product(2.into(), old) }
            }
            (Verb::Skip, _) if clause.object.take_if(is_whole).is_some() => Outcome::SKIP,
            // "It stays exhausted instead".
            (Verb::Exhaust, Action::Ready) if clause.mood.voice == Voice::Is => Outcome::SKIP,
            (Verb::Deal | Verb::Take, Action::Deal)
                if !has!(clause, AdjunctKind::To(_) | AdjunctKind::Among(_)) && clause.object.is_some() =>
            {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Gain | Verb::Score, Action::GAIN_XP | Action::GAIN_POINTS)
                if clause.unit().is_none_or(|unit| (unit == Unit::Xp) == (action == Action::GAIN_XP)) =>
            {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Play, Action::Play)
                if let Some(copies) = take!(clause, AdjunctKind::AndCopies(copies) => copies) =>
            {
                clause.object.take_if(|it| {
                    it.as_noun().is_some_and(|it| it.pronoun().is_some() || it.determiner() == Some(&Determiner::That))
                });
                self.tested(&copies.of, Need::OBJECT)?;
                Outcome::Resize { amount: sum(vec![old, copies.count.map_or(1.into(), figure)]) }
            }
            (Verb::Play, Action::Play)
                if object_is!(clause, TermKind::Noun(Noun { kind: NounKind::Portion { .. }, .. })) =>
            {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Give | Verb::Have, Action::Give)
                if clause.object.is_none()
                    && !has!(clause, AdjunctKind::To(_))
                    && let Some(gifts) = take!(clause, AdjunctKind::Gifts(gifts) => gifts) =>
            {
                Outcome::Resize { amount: regiven(&gifts, opening)? }
            }
            (Verb::Defined(said), Action::Own { verb })
                if said == verb
                    && verb.object.is_none()
                    && self.setting.vocabulary.is_counted(verb)
                    && clause.object.as_ref().is_some_and(is_relative) =>
            {
                Outcome::Resize { amount: self.resized(clause, old)? }
            }
            (Verb::Enter, Action::Enter) => self.entrance(clause, bound(opening.vars.subject))?,
            _ => return Ok(None),
        };
        let may = match (clause.mood.modal, role, subject) {
            (None | Some(Modal::Must), ..) => None,
            (Some(Modal::May), None | Some(Role::Performer), Some(player)) => Some(player?.sorted()?),
            (Some(Modal::May), ..) => Some(Players::YOU),
            (Some(Modal::Can | Modal::Would), ..) => return unsupported(clause.span),
        };
        Ok(Some((may, outcome)))
    }

    /// "They may X. If they don't, Y instead": if they do, they get what the event would have given them.
    fn unless_paid(&mut self, lead: Span, opening: &Opening, sentences: Vec<Sentence>) -> Lowered<Effect> {
        let amount = Amount::Bound { var: opening.vars.amount };
        let gain = match &opening.events[..] {
            // A point for conquering has rules of its own (472), which a point from an effect would escape.
            [EventPattern { action: Action::GAIN_POINTS, manner: Some(Manner::Hold), .. }] => {
                Effect::Gain { meter: Meter::Points, amount }
            }
            [EventPattern { action: Action::GAIN_XP, .. }] => Effect::Gain { meter: Meter::Xp, amount },
            _ => return unsupported(lead),
        };
        let mut effects = steps(self.script(sentences)?);
        let Some(Effect::If { otherwise, .. }) = effects.last_mut() else { return unsupported(lead) };
        *otherwise = Some(Box::new(Effect::By {
            players: Players::bound(opening.vars.player),
            first: None,
            effect: Box::new(gain),
        }));
        Ok(sequence(effects))
    }
}

/// Whether things are the ones that have a role in the event.
pub(super) fn plays_role(things: &Selector, role: Role, Opening { events, vars, .. }: &Opening) -> bool {
    let (var, stated) = match role {
        Role::Subject => (vars.subject, events[0].subject.as_ref()),
        Role::Source => (vars.source, events[0].with.as_deref()),
        _ => (vars.player, events[0].by.as_deref()),
    };
    let is_dealer = role == Role::Source && (*things == bound(vars.player) || events[0].by.as_deref() == Some(things));
    *things == bound(var) || stated == Some(things) || is_dealer
}

/// "It gives an additional -1 [M]", "it gives that much -[M]". The amount of a decrease is negative.
fn regiven(gifts: &List<Gift>, opening: &Opening) -> Lowered<Amount> {
    let Some(Gift { kind: GiftKind::Might { is_additional, sign, amount: Some(amount) }, .. }) = gifts.sole() else {
        return unsupported(gifts.span);
    };
    let (old, is_loss) = (Amount::Bound { var: opening.vars.amount }, *sign == Operator::Minus);
    let was_loss = opening.events[0].amount.as_ref().is_some_and(|test| test.relation == Relation::AtMost);
    let stated = match amount.kind {
        AmountKind::Figure(Figure::Literal(value)) => Amount::from(if is_loss { -value } else { value }),
        AmountKind::ThatMuch { .. } => product((if is_loss == was_loss { 1 } else { -1 }).into(), old.clone()),
        _ => return unsupported(gifts.span),
    };
    Ok(if *is_additional { sum(vec![old, stated]) } else { stated })
}

/// "That damage is dealt to me instead" deals the very damage that is replaced, whose source is bound to `source`.
fn redirect(instead: &mut Effect, source: Var) {
    scope::each_mut(instead, &mut |node| {
        if let NodeMut::Effect(effect) = node
            && let Effect::Deal { source: Some(dealer), amount: Amount::Bound { .. }, to } = effect
            && *dealer == bound(source)
        {
            **effect = Effect::Redirect { to: to.clone() };
        }
    });
}
