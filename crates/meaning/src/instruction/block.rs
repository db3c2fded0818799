//! What stands in place of a sentence's clauses: modes, cases and "do this:".

use crate::amount::literal;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn block(&mut self, Block { span, kind }: Block) -> Lowered<Effect> {
        let optional =
            |is_optional, effect| if is_optional { Effect::May { effect: Box::new(effect) } } else { effect };
        Ok(match kind {
            BlockKind::Parameter => self.setting.parameters.effect_placeholder(),
            BlockKind::AddLegend(lasting) => self.add_legend(span, lasting.as_deref())?,
            BlockKind::Reflexive { is_optional, times, sentences } => {
                let mut trigger = self.reflexive(Vec::new(), sentences)?;
                trigger.may = is_optional.then_some(Players::YOU).or(trigger.may);
                let effect = Effect::Reflexive { trigger: Box::new(trigger) };
                match times.map(|times| self.repetition(&times)).transpose()? {
                    Some((None, times)) => Effect::Times { times, effect: Box::new(effect) },
                    Some(_) => return unsupported(span),
                    None => effect,
                }
            }
            BlockKind::Modes { is_optional, quantity, fresh, modes } => {
                let modes = self.options(modes)?;
                let (fewest, count) = mode_range(&quantity, modes.len())?;
                let fresh =
                    fresh.map(|fresh| if fresh == ast::Freshness::Turn { this_turn() } else { Duration::Indefinite });
                optional(is_optional, Effect::Modes { count, fewest: (fewest < count).then_some(fewest), fresh, modes })
            }
            BlockKind::GiftModes { count, to, duration, modes } => {
                self.gift_modes(literal(span, count)?, &to, duration.as_ref(), &modes)?
            }
            BlockKind::RandomModes(modes) if modes.len() < 2 => {
                return fail(ProblemKind::Unfinished, span, "there are too few modes to choose one of them");
            }
            // Nothing can be targeted for a mode that is not known until resolution.
            BlockKind::RandomModes(modes) => {
                Effect::AtRandom { options: self.in_stance(Stance::Plain, |this| this.options(modes))? }
            }
            BlockKind::Offer { chooser, modes } => self.offer(span, &chooser, modes)?,
            BlockKind::Cases { count: None | Some(Figure::Literal(1)), basis: Some((card, aspect)), cases } => {
                self.cases(&card, aspect, cases)?
            }
            BlockKind::Cases { .. }
            | BlockKind::Usage { .. }
            | BlockKind::Lethal { .. }
            | BlockKind::Copies(_)
            | BlockKind::MoreLegends { .. } => {
                return unsupported(span);
            }
        })
    }

    /// "Do this:" is a new ability on the chain, with targets of its own (387).
    fn reflexive(&mut self, events: Vec<EventPattern>, sentences: Vec<Sentence>) -> Lowered<Trigger> {
        let mut reflex = trigger(events, Effect::Parameter);
        let words = sentences
            .first()
            .zip(sentences.last())
            .map_or_else(Span::default, |(first, last)| first.span.to(last.span));
        self.fill_trigger(&mut reflex, sentences)?;
        self.discourse.close(words);
        self.discourse.unbind(&scope::writes(&reflex));
        Ok(reflex)
    }

    /// The rest of a sentence, as a reflexive trigger on some events, whether or not it says "do this:".
    pub(super) fn reflexive_sentence(&mut self, events: Vec<EventPattern>, sentence: Sentence) -> Lowered<Effect> {
        let sentences = match sentence {
            Sentence {
                block: Some(Block { kind: BlockKind::Reflexive { is_optional: false, times: None, sentences }, .. }),
                leads,
                steps,
                ..
            } if leads.is_empty() && steps.is_empty() => sentences,
            sentence => vec![sentence],
        };
        Ok(Effect::Reflexive { trigger: Box::new(self.reflexive(events, sentences)?) })
    }

    /// "If this kills it" and "for each unit this kills" wait for the cleanup in which damage kills (429.5.c).
    pub(super) fn own_kill(
        &mut self,
        lead: Span,
        kind: &AdjunctKind,
        sentence: Span,
    ) -> Lowered<Option<Vec<EventPattern>>> {
        let (mut killed, source) = match kind {
            AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. })
                if let Some(fact) = facts.sole().filter(|it| is_own_kill(it)) =>
            {
                let mut events = self.plain_events(fact.clone())?;
                // An ability counts as its source, which for effect text is the wearer.
                events.iter_mut().for_each(|event| event.with = Some(Objects::THIS));
                return Ok(Some(events));
            }
            AdjunctKind::ForEach(each) if let [Countable { kind: CountableKind::Things(killed), .. }] = &each[..] => {
                (killed.clone(), Objects::THIS)
            }
            _ => return Ok(None),
        };
        let Some(Restriction { kind: RestrictionKind::Gap(kills), .. }) =
            killed.take_restriction(|it| matches!(it, RestrictionKind::Gap(it) if is_own_kill(it)))
        else {
            return Ok(None);
        };
        kills.finish()?;
        let killed = self.tested(&killed, Need::MIGHT)?;
        let var = self.var_like(lead, &killed)?;
        self.focus(lead.then(sentence), lead, bound(var), Number::One);
        Ok(Some(vec![EventPattern {
            with: Some(source),
            binds: vec![Binding { role: Role::Subject, var }],
            ..event_on(Action::Kill, killed)
        }]))
    }

    /// "If it survives, ...", after damage.
    pub(super) fn if_it_survives(&mut self, mut fact: Clause, sentence: Sentence) -> Lowered<Effect> {
        let party = self.party(&fact)?;
        let is_negated = std::mem::take(&mut fact.mood.is_negated);
        if party.quantifier != Quantifier::Definite
            || party.number != Number::One
            || fact.mood.modal.is_some()
            || is_negated
            || !self.has_done(fact.span, Verb::Deal)
        {
            return unsupported(fact.span);
        }
        fact.finish()?;
        let mut waiting = self.reflexive_sentence(Vec::new(), sentence)?;
        if let Effect::Reflexive { trigger } = &mut waiting {
            if trigger.may.is_some() || trigger.cost.is_some() || trigger.condition.is_some() {
                return unsupported(fact.span);
            }
            trigger.effect =
                when(is(party.things, vec![Filter::In { zone: Zone::Board }]), take(&mut trigger.effect), None);
        }
        Ok(waiting)
    }

    fn options(&mut self, modes: Vec<Vec<Sentence>>) -> Lowered<Vec<Effect>> {
        let option = |sentences: Vec<Sentence>| {
            let words = sentences[0].span.to(sentences[sentences.len() - 1].span);
            let effect = self.script(sentences)?;
            self.discourse.close(words);
            Ok(effect)
        };
        modes.into_iter().map(option).collect()
    }

    /// "An opponent chooses one —": they pick on resolution, and carry it out.
    fn offer(&mut self, span: Span, chooser: &Noun, modes: Vec<Vec<Sentence>>) -> Lowered<Effect> {
        let players = self.things(chooser, Need::PLAYER)?.sorted()?;
        self.focus(chooser.span.then(span), chooser.span, Selector::Performer, Number::One);
        let options = self.within(
            |context| (context.performer, context.stance) = (Performer::Subject, Stance::Plain),
            |this| this.options(modes),
        )?;
        if options.len() < 2 {
            return fail(ProblemKind::Unfinished, span, "there are too few modes to choose one of them");
        }
        Ok(Effect::By { players, first: None, effect: Box::new(Effect::Either { options }) })
    }

    /// "Do the following based on its type": a reflexive trigger for each case that applies (388.1.b).
    fn cases(&mut self, card: &Noun, aspect: Aspect, cases: Vec<ast::Case>) -> Lowered<Effect> {
        let card = self.things(card, Need::OBJECT)?;
        let case = |ast::Case { span, label, sentences }| {
            let filter = match (label, aspect) {
                (Some(ast::CaseLabel::Domain(domain)), Aspect::Domain) => Filter::Domain { domain },
                (Some(ast::CaseLabel::Kind(kinds)), Aspect::Type | Aspect::Tag) => self.kinds_filter(&kinds).0,
                _ => return unsupported(span),
            };
            Ok(when(
                is(card.clone(), vec![filter]),
                Effect::Reflexive { trigger: Box::new(self.reflexive(Vec::new(), sentences)?) },
                None,
            ))
        };
        cases.into_iter().map(case).collect::<Lowered<_>>().map(sequence)
    }
}

fn is_own_kill(clause: &Clause) -> bool {
    clause.main_verb() == Verb::Kill
        && clause.mood == Mood::default()
        && clause.subject_noun().is_some_and(|it| it.kind == NounKind::This)
}

/// "Each unit this kills".
pub(super) fn counts_own_kills(each: &[Countable]) -> bool {
    let is_killed = |it: &Restriction| matches!(&it.kind, RestrictionKind::Gap(it) if is_own_kill(it));
    matches!(each, [Countable { kind: CountableKind::Things(it), .. }] if it.phrase().is_some_and(|it| it.restrictions.iter().any(is_killed)))
}

/// The fewest and the most that may be chosen, of so many modes.
fn mode_range(quantity: &Quantity, modes: usize) -> Lowered<(u32, u32)> {
    let (span, modes) = (quantity.span, u32::try_from(modes).unwrap_or(u32::MAX));
    let (fewest, most) = match &quantity.kind {
        QuantityKind::Any => (0, modes),
        QuantityKind::OneOrBoth if modes == 2 => (1, 2),
        QuantityKind::OneOr(Figure::Literal(2)) => (1, 2),
        QuantityKind::Count { relation, count } if let AmountKind::Figure(count) = count.kind => {
            match (relation, literal(span, count)?) {
                (None | Some(Relation::Exactly), count) => (count, count),
                (Some(Relation::AtMost), most) => (0, most),
                (Some(Relation::AtLeast), fewest) => (fewest, modes),
                (Some(Relation::Less | Relation::Greater), _) => return unsupported(span),
            }
        }
        _ => return unsupported(span),
    };
    if most == 0 || modes < 2 || most > modes || fewest > most {
        return fail(
            ProblemKind::Unfinished,
            span,
            format!("there are too few modes to choose {} of them", quote(span)),
        );
    }
    Ok((fewest, most))
}
