//! Statements that bend the rules: what can, can't and must happen.

use crate::amount::{cost_of, literal, quantity_of};
use crate::prelude::*;

impl Lowerer<'_> {
    /// "Can", "may", "can't", "only" and "must".
    pub(super) fn permission(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        if let Some(rule) = self.raised_limit(clause, party)?.or(assignment(clause, party)?) {
            return Ok(vec![passive(rule)]);
        }
        // "Only units with ... can" forbids it to every other.
        if let (Quantifier::Only, Selector::All { query }) = (&party.quantifier, &party.things) {
            if std::mem::replace(&mut clause.mood.is_negated, true) {
                return unsupported(clause.span);
            }
            let others = all(query.among.clone(), vec![not(every_filter(query.filters.clone()))]);
            return self.permission(clause, &Party { things: others, quantifier: Quantifier::Bare, ..party.clone() });
        }
        // "Can move no more than one" is "can't move more than one".
        if let Some(Term { kind: TermKind::Noun(Noun { kind: NounKind::Phrase(phrase), .. }), .. }) = &mut clause.object
            && let Some(Determiner::Quantity(Quantity { kind: QuantityKind::Count { relation, .. }, .. })) =
                &mut phrase.determiner
            && !clause.mood.is_negated
            && has!(clause, AdjunctKind::EachTurn)
            && (*relation == Some(Relation::AtMost) && clause.mood.modal == Some(Modal::Can)
                || relation.is_none() && has!(clause, AdjunctKind::Adverb(Adverb::Only)))
        {
            (*relation, clause.mood.is_negated) = (Some(Relation::Greater), true);
            clause.take_adverb(Adverb::Only);
        }
        match (clause.mood.is_negated, clause.mood.modal) {
            (false, _) if clause.take_adverb(Adverb::Only).is_some() => self.only(clause, party),
            (true, None | Some(Modal::Can | Modal::May)) => self.prohibition(clause, party.clone()),
            (false, Some(Modal::Can | Modal::May)) => self.permit(clause, party),
            _ => unsupported(clause.span),
        }
    }

    fn prohibition(&mut self, clause: &mut Clause, mut party: Party) -> Lowered<Vec<Ability>> {
        let is_limited = clause
            .object
            .as_ref()
            .and_then(quantity_of)
            .is_some_and(|it| matches!(it.kind, QuantityKind::Count { relation: Some(Relation::Greater), .. }));
        let is_limited = is_limited && clause.measure().is_none() || has!(clause, AdjunctKind::Repetition(_));
        // The turn's history is all that can be counted, so a limit needs a time within one turn.
        let is_brief = has!(clause, AdjunctKind::During(time) if !crate::event::is_fight(time.period))
            || self.context.counted_during.is_some();
        if take!(clause, AdjunctKind::EachTurn).is_some() || is_limited && is_brief {
            return self.capped(clause, &party);
        }
        // "Can't have their Might reduced".
        if let Some((stat, mut change)) = take_object!(clause, TermKind::Restated { bearer, stat, change } if bearer.pronoun().is_some() || bearer.kind == NounKind::Me => (stat, *change))
        {
            change.mood.voice = Voice::Is;
            clause.adjuncts.append(&mut change.adjuncts);
            (clause.verb, clause.mood.voice, party.stat) = (change.verb, Voice::Is, Some(stat));
            change.finish()?;
        }
        if clause.main_verb() == Verb::Move {
            clause.take_adverb(Adverb::Again);
        }
        if party.is_player {
            party.things = self.before_turn(clause, party.things)?;
        }
        let events = self.ruled_events(clause, &party)?;
        self.supported(&events, Use::Forbid, clause.span)?;
        Ok(events.into_iter().map(forbid).collect())
    }

    fn permit(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        let (mut terms, verb) = (self.terms(clause)?, clause.main_verb());
        let top = self.top_of_own_deck(clause, party);
        let mut events = self.ruled_events(clause, party)?;
        // 822.1.d
        let is_quick = take!(clause, AdjunctKind::AsKeyword(speed) if verb == Verb::Play && self.setting.vocabulary.rule_of(speed.name) == Some(KeywordRule::Reaction)).is_some();
        terms.speed = (is_quick || verb == Verb::Ambush).then_some(Speed::Reaction);
        take!(clause, AdjunctKind::AnyTime if verb == Verb::Look);
        if events.iter().all(|it| it.action == Action::Play && it.to.is_some() && it.from.is_none())
            && terms.pricing.is_none()
        {
            terms.precedence =
                clause.take_adverb(Adverb::EvenFromFacedown).map(|_| rift_ir::Precedence::EvenFromFacedown);
        }
        // "Even if" names a case that the permission covers anyway.
        if let Some(Adjunct { span, kind: AdjunctKind::EvenIf(facts) }) = take!(clause, AdjunctKind::EvenIf(_)) {
            self.facts(span, &facts)?;
        }
        for event in &mut events {
            if !matches!(event.action, Action::Play | Action::Hide | Action::Move | Action::Look) {
                return unsupported(clause.verb.span);
            }
            if let Some(top) = &top {
                event.from = Some(Filter::In { zone: Zone::Deck });
                event.subject =
                    event.subject.take().map(|cards| restrict(cards, vec![Filter::Is { one_of: top.clone() }]));
            }
            // A card that the text has picked out can be played from wherever it is.
            if event.action == Action::Play
                && event.from.is_none()
                && event.to.is_none()
                && matches!(event.subject, Some(Selector::Bound { .. }))
            {
                event.from = Some(not(Filter::In { zone: Zone::Board }));
            }
            event.by.take_if(|by| {
                *by == Selector::You && event.subject == Some(Selector::This) && event.action == Action::Play
            });
        }
        Ok(events
            .into_iter()
            .map(|event| passive(Rule::Permit { event: Box::new(event), terms: Box::new(terms.clone()) }))
            .collect())
    }

    /// Takes "from the top of your Main Deck" out of a permission to play, and gives that card.
    fn top_of_own_deck(&self, clause: &mut Clause, party: &Party) -> Option<Selector> {
        let is_top = |place: &Term| matches!(&place.kind, TermKind::DeckEnd(ast::DeckEnd { top: true, bottom: false, deck }) if deck.zone == Zone::Deck && deck.owner.as_ref().is_some_and(|it| it.kind == NounKind::You));
        if clause.main_verb() != Verb::Play || party.things != Selector::You {
            return None;
        }
        take!(clause, AdjunctKind::From(place) if is_top(place))
            .or_else(|| clause.claim(|it| matches!(it, RestrictionKind::From(place) if is_top(place))))?;
        Some(Selector::Top { count: Box::new(1.into()), deck: Zone::Deck, of: Box::new(Players::YOU) })
    }

    /// "Opponents play with their hands revealed": every player may look at those cards.
    pub(super) fn exposure(&mut self, cards: &Term, party: &Party) -> Lowered<Ability> {
        if !party.is_player {
            return unsupported(party.span);
        }
        self.focus(cards.span, party.span, party.things.clone(), Number::Many);
        let cards = match &cards.kind {
            TermKind::Zones(zones) => self.contents(zones)?,
            _ => self.tested(cards.noun()?, Need::OBJECT)?,
        };
        let event = EventPattern { by: Some(everyone().sorted()?), ..event_on(Action::Look, cards) };
        Ok(passive(Rule::Permit { event: Box::new(event), terms: Box::default() }))
    }

    /// The events that a rule is about, each by itself.
    fn ruled_events(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<EventPattern>> {
        let vars = self.event_vars(clause.span)?;
        // "Can't move units here" is about those that would arrive.
        let is_unaimed = clause.main_verb() == Verb::Move && !has!(clause, AdjunctKind::To(_) | AdjunctKind::At(_));
        let to = clause.claim(|it| is_unaimed && matches!(it, RestrictionKind::At(place) if place.is_adverb()));
        clause.adjuncts.extend(to);
        // "I can ambush" is said of the card that is played.
        if clause.main_verb() == Verb::Ambush && !party.is_player {
            clause.mood.voice = Voice::Is;
        }
        let party =
            Party { span: if party.span == Span::default() { clause.verb.span } else { party.span }, ..party.clone() };
        let mut events = self.patterns(clause, &party, None, Some(vars))?;
        events.iter_mut().for_each(|event| _ = event.occurrence.take_if(|it| *it == Occurrence::OneOrMore));
        Ok(events)
    }

    /// "Only" forbids everything but what the last adjunct names.
    fn only(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        if matches!(clause.main_verb(), Verb::Channel | Verb::Draw)
            && party.is_player
            && clause.object.as_ref().is_some_and(|it| quantity_of(it).is_some())
        {
            return self.rationed(clause, party).map(|ability| vec![ability]);
        }
        let condition = take!(clause, AdjunctKind::Condition(it) if it.connective != Connective::Unless => it);
        let mut events = self.ruled_events(clause, party)?;
        let mut required = condition.as_ref().map(|condition| self.condition(condition)).transpose()?;
        for event in &mut events {
            let places = if matches!(event.action, Action::Attach | Action::Detach) {
                in_zone(Zone::Board)
            } else {
                Range::Locations
            };
            let elsewhere = |place: &Selector| all(places, vec![except(place.clone())]);
            event.by.take_if(|_| event.subject == Some(Selector::This) && event.action == Action::Play);
            match (
                event.during.take_if(|_| condition.is_none()),
                &mut event.to,
                &mut event.from,
                &mut event.at,
                &mut event.with,
            ) {
                _ if condition.is_some() => {}
                (Some(time), ..) => required = Some(Condition::During { time }),
                (_, Some(Filter::Is { one_of: place }), ..) | (_, _, Some(Filter::Is { one_of: place }), ..) => {
                    *place = elsewhere(place)
                }
                (_, _, _, Some(place), _) => *place = elsewhere(place).sorted()?,
                (_, _, from @ Some(Filter::In { .. }), ..) => *from = from.take().map(not),
                (.., Some(source)) if clause.is_passive() => {
                    *source = all(Range::Anywhere, vec![except(source.selector().clone())]).sorted()?
                }
                _ => return unsupported(clause.span),
            }
        }
        self.supported(&events, Use::Forbid, clause.span)?;
        Ok(under(required.map(negate), events.into_iter().map(forbid).collect()))
    }

    /// "I can have any number of buffs", "you may hide an additional card here".
    fn raised_limit(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Option<Rule>> {
        if clause.mood.is_negated {
            return Ok(None);
        }
        let raised = clause.object_noun().and_then(raise_of);
        let (limit, of, by) = match (clause.main_verb(), raised) {
            (Verb::Have, Some((Kind::Buff, by, None))) => (Limit::Buffs, party.things.clone(), by),
            (Verb::Hide, Some((Kind::Card, by, Some(at)))) if party.things == Selector::You => {
                (Limit::Facedown, self.place(&at)?, by)
            }
            // Only a battlefield's controller hides there (107.3), so it is that battlefield's limit.
            (Verb::Hide, Some((Kind::Card, by, Some(at))))
                if matches!(&party.things, Selector::Of { link: Link::Controller, of } if [location_of(Selector::This), battlefield_of(Selector::This)].contains(of))
                    && self.place(&at)? == self.here(at.span)? =>
            {
                (Limit::Facedown, self.place(&at)?, by)
            }
            (Verb::Empower, None)
                if clause.is_passive()
                    && let Some(times) = take!(clause, AdjunctKind::Repetition(times) => times) =>
            {
                let by = times.count.as_ref().map(|count| match (self.amount(count)?, times.relation) {
                    (more, None) if times.is_extra => Ok(more),
                    (Amount::Number { value }, None | Some(Relation::AtMost)) if !times.is_extra => {
                        Ok((value - 1).into())
                    }
                    _ => unsupported(times.span),
                });
                return Ok(Some(Rule::Raise {
                    limit: Limit::Empowered,
                    of: Some(party.things.clone()),
                    by: by.transpose()?,
                }));
            }
            _ => return Ok(None),
        };
        clause.object = None;
        Ok(Some(Rule::Raise { limit, of: Some(of), by }))
    }

    /// "Must pay X to ..." is an applied cost (204.4), and "may pay X to ..." another price for the action.
    pub(super) fn priced(&mut self, costs: &[Step], action: &mut Clause) -> Lowered<Vec<Ability>> {
        let lead = &costs[0].clause;
        let (party, modal) = (self.party(lead)?, lead.mood.modal);
        if action.main_verb() == Verb::Repeat
            && modal == Some(Modal::May)
            && take_object!(action, TermKind::Noun(it) if it.names_card() => ()).is_some()
        {
            return Ok(vec![passive(Rule::Repeat { cost: self.steps_as_cost(costs)? })]);
        }
        // "Multiple units at the same time" pays for nothing on a single one, since the first is free.
        let is_first_free = |it: &Countable| matches!(&it.kind, CountableKind::Things(it) if it.phrase().is_some_and(|it| it.restrictions.iter().any(|it| it.kind == RestrictionKind::BeyondFirst)));
        let is_first_free = has!(lead, AdjunctKind::ForEach(each) if each.iter().all(is_first_free));
        let several = take_object!(action, TermKind::Noun(it) if is_first_free && it.determiner() == Some(&Determiner::Multiple) => it);
        let gap = several
            .map(|it| self.object_party(&it, Need::OBJECT))
            .transpose()?
            .map(|it| Party { quantifier: Quantifier::Counted(Some(Relation::AtLeast), 1.into()), ..it });
        let vars = self.event_vars(action.span)?;
        let events = self.patterns(action, &party, gap.as_ref(), Some(vars))?;
        let cost = self.within(|context| context.replaced = Some(vars), |this| this.steps_as_cost(costs))?;
        // Hiding costs [A] (811.1.b).
        take!(action, AdjunctKind::InsteadOf(Term { kind: TermKind::Price(usual), .. }) if action.verb.verb == Verb::Hide && usual.energy.is_empty() && usual.power == [Power::Any]);
        if modal == Some(Modal::Must) {
            // On playing, using or choosing it is part of a total cost (356), which is made of resources.
            let is_resources = cost.steps.iter().all(|step| matches!(unrecorded(step), Effect::Pay { .. }));
            if !is_resources
                && events.iter().any(|event| matches!(event.action, Action::Play | Action::Use | Action::Choose))
            {
                return fail(
                    ProblemKind::Unsupported,
                    action.span,
                    "write a cost like this one \"as an additional cost\"",
                );
            }
            self.supported(&events, Use::Tax, action.span)?;
            return Ok(events
                .into_iter()
                .map(|event| passive(Rule::Toll { event: Box::new(event), cost: cost.clone() }))
                .collect());
        }
        // "This or that" is two prices.
        let prices = match &cost.steps[..] {
            [Effect::Either { options }] => {
                options.iter().map(|option| cost_of(Junction::And, vec![option.clone()])).collect()
            }
            _ => vec![cost],
        };
        let mut rules = Vec::new();
        for mut event in events {
            if !matches!(modal, Some(Modal::May | Modal::Can)) || !matches!(event.action, Action::Play | Action::Hide) {
                return unsupported(lead.span);
            }
            event.by.take_if(|_| event.subject == Some(Selector::This) && event.action == Action::Play);
            let terms = prices
                .iter()
                .map(|cost: &Cost| Terms { pricing: Some(Pricing::For { cost: cost.clone() }), ..Terms::default() });
            rules.extend(
                terms.map(|terms| passive(Rule::Permit { event: Box::new(event.clone()), terms: Box::new(terms) })),
            );
        }
        Ok(rules)
    }

    /// Statements with a form of their own.
    pub(super) fn fixed_statement(&mut self, Block { span, kind }: &Block) -> Lowered<Ability> {
        Ok(match kind {
            BlockKind::Lethal { quantity, dealer, victims } => {
                let amount = if quantity.kind == QuantityKind::Any { 1.into() } else { self.exact(quantity)? };
                passive(Rule::Lethal {
                    by: self.tested(dealer, Need::PLAYER)?.sorted()?,
                    to: self.tested(victims, Need::DAMAGED)?.sorted()?,
                    amount,
                })
            }
            BlockKind::Copies(Quantity { span, kind }) => passive(Rule::Copies {
                limit: match kind {
                    QuantityKind::Any => None,
                    QuantityKind::Count { relation: None | Some(Relation::AtMost), count }
                        if let AmountKind::Figure(count) = count.kind =>
                    {
                        Some(literal(*span, count)?)
                    }
                    _ => return unsupported(*span),
                },
            }),
            BlockKind::Usage { of: ast::Used::OwnAbilities, limits } => {
                let own = all(in_zone(Zone::Chain), vec![Filter::Ability, Link::Source.is(Selector::This)]);
                let conditions = limits.iter().map(|limit| self.circumstantial(limit)).collect::<Lowered<_>>()?;
                provided_that(negate(every(conditions)), vec![forbid(event_on(Action::Use, own))])
            }
            _ => return unsupported(*span),
        })
    }

    /// "Players only channel 1 rune at the start of their Channel Phase".
    fn rationed(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Ability> {
        let (action, kind) =
            if clause.main_verb() == Verb::Draw { (Action::Draw, Kind::Card) } else { (Action::Channel, Kind::Rune) };
        let amount = self.how_many(clause, kind)?;
        let phase = match take!(clause, AdjunctKind::Occasions(_) | AdjunctKind::During(_)).map(|it| it.kind) {
            Some(AdjunctKind::During(time)) => time,
            Some(AdjunctKind::Occasions(ref list))
                if let Some(ast::Occasion { kind: OccasionKind::Moment(edge), .. }) = list.sole()
                    && edge.boundary == ast::Boundary::Start =>
            {
                edge.time.clone()
            }
            _ => return Err(clause.lacks("when")),
        };
        let is_own = phase.owner.as_ref().is_some_and(|it| {
            it.pronoun() == Some(Pronoun::Their) || it.kind == NounKind::You && party.things == Selector::You
        });
        if !is_own || phase.which.is_some() {
            return unsupported(phase.span);
        }
        let event = EventPattern {
            by: Some(party.things.clone().sorted()?),
            during: Some(Time { period: phase.period, of: None }),
            ..EventPattern::of(action)
        };
        Ok(replacing(replacement(vec![event], Outcome::Resize { amount })))
    }

    /// "Can't play more than one spell each turn", "can't move more than once each turn".
    fn capped(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        let arrives = matches!(clause.main_verb(), Verb::Move | Verb::Play);
        let to = clause.claim(|it| arrives && matches!(it, RestrictionKind::At(place) if place.is_adverb()));
        clause.adjuncts.extend(to);
        let (limit, counted) = match take!(clause, AdjunctKind::Repetition(times) => times) {
            Some(times) => (self.repetition(&times)?, None),
            None => match self.object_party(&clause.need_noun()?, Need::OBJECT)? {
                Party { quantifier: Quantifier::Counted(relation, limit), things, .. } => {
                    ((relation, limit), Some(Party::known(things, Kinds::OBJECT)))
                }
                other => return unsupported(other.span),
            },
        };
        let (Some(Relation::Greater), limit) = limit else { return unsupported(clause.span) };
        let var = self.var_like(clause.span, &party.things)?;
        self.focus(party.span.then(clause.span), party.span, bound(var), Number::Either);
        let mut events = self.patterns(
            clause,
            &Party { things: bound(var), quantifier: Quantifier::Definite, ..party.clone() },
            counted.as_ref(),
            None,
        )?;
        for event in &mut events {
            event.occurrence = None;
            event.during = event.during.take().or(self
                .context
                .counted_during
                .filter(|period| *period != Period::Turn)
                .map(|period| Time { period, of: None }));
        }
        let so_far = sum(events.iter().map(|event| Amount::Times { event: Box::new(event.clone()) }).collect());
        let spent = restrict(
            party.things.clone(),
            vec![self.such_that(var, Condition::compare(so_far, comparison(Relation::AtLeast, limit)))],
        );
        for event in &mut events {
            match party.is_player {
                true => {
                    event.by = None;
                    // "During their Awaken Phase" is that of whoever does it.
                    if scope::reads(event).contains(&var) {
                        event.binds.push(Binding { role: Role::Performer, var });
                    }
                    event.by = Some(spent.clone().sorted()?);
                }
                false if event.subject == Some(bound(var)) => event.subject = Some(spent.clone()),
                false => return unsupported(clause.span),
            }
        }
        self.supported(&events, Use::Forbid, clause.span)?;
        Ok(events.into_iter().map(forbid).collect())
    }
}

/// "An additional card here", "any number of buffs": of what, how many more, and where.
fn raise_of(noun: &Noun) -> Option<(Kind, Option<Amount>, Option<Term>)> {
    if let NounKind::Partitive { share: Determiner::Quantity(Quantity { kind: QuantityKind::Any, .. }), whole } =
        &noun.kind
    {
        return if let Some([kind]) = whole.bare_kinds() { Some((*kind, None, None)) } else { None };
    }
    let NounPhrase {
        owner: None,
        determiner,
        adjectives,
        head: Head::Things { kinds, junction: _, alternatives },
        number: _,
        restrictions,
    } = noun.phrase()?
    else {
        return None;
    };
    let by = match determiner {
        Some(Determiner::A) => 1.into(),
        Some(Determiner::Quantity(Quantity {
            kind: QuantityKind::Count { relation: None | Some(Relation::AtMost), count },
            ..
        })) if let AmountKind::Figure(count) = count.kind => crate::amount::figure(count),
        _ => return None,
    };
    let ([Adjective { kind: AdjectiveKind::Contrast(Contrast::Additional), .. }], [kind], []) =
        (&adjectives[..], &kinds[..], &alternatives[..])
    else {
        return None;
    };
    match &restrictions[..] {
        [] => Some((*kind, Some(by), None)),
        [Restriction { kind: RestrictionKind::At(at), .. }] => Some((*kind, Some(by), Some(at.clone()))),
        _ => None,
    }
}

/// "Must be assigned combat damage last" (467.2.c.6).
fn assignment(clause: &mut Clause, party: &Party) -> Lowered<Option<Rule>> {
    let is_said = clause.main_verb() == Verb::Assign
        && clause.is_passive()
        && !clause.mood.is_negated
        && matches!(clause.mood.modal, None | Some(Modal::Must));
    let is_damage = |it: &Measure| {
        it.unit == Unit::Damage && it.share.is_none() && matches!(it.qualifiers[..], [] | [Qualifier::Combat])
    };
    if take_object!(clause, TermKind::Measure(damage) if is_said && is_damage(damage) => ()).is_none() {
        return Ok(None);
    }
    let order = clause
        .take_adverb(Adverb::First)
        .map(|_| Order::First)
        .or_else(|| clause.take_adverb(Adverb::Last).map(|_| Order::Last));
    Ok(Some(Rule::Assign {
        subject: party.things.clone().sorted()?,
        order: order.ok_or_else(|| clause.lacks("when"))?,
    }))
}
