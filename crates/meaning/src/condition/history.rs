//! Conditions in the past tense: what has happened this turn, and what this ability has just done.

use crate::amount::quantity_of;
use crate::clause::term_of;
use crate::noun::played_from;
use crate::prelude::*;

/// How many there have to have been, and of what: of events, or of different things in one of their roles.
struct Tally {
    is: Comparison,
    distinct: Option<Role>,
}

/// Whether a clause says how much or how often.
pub fn counts(clause: &Clause) -> bool {
    let is_counted = |object: &Term| {
        quantity_of(object).is_some()
            || object
                .as_noun()
                .is_some_and(|it| matches!(it.kind, NounKind::List(_)) || it.determiner() == Some(&Determiner::No))
    };
    has!(clause, AdjunctKind::Repetition(_))
        || clause.object.as_ref().is_some_and(is_counted)
        || !clause.more_verbs.is_empty() && clause.junction == Junction::And
}

/// Whether the clause's subject is a new object after what it tells of (124).
pub fn removes(clause: &Clause) -> bool {
    let is_removal = |action: Action| {
        action.facts().changes.contains(Changes::ZONE) && !matches!(action, Action::Play | Action::Channel)
    };
    matches!(clause.main_verb(), Verb::Die | Verb::Leave)
        || clause.is_passive() && clause.main_verb().action().is_some_and(is_removal)
}

impl Lowerer<'_> {
    /// That an event has happened this turn, as often as the clause says.
    pub fn history(&mut self, clause: &mut Clause, party: &Party, gap: Option<Party>) -> Lowered<Condition> {
        // "Was ready this turn" is no event.
        if clause.mood.voice == Voice::Is && clause.main_verb() == Verb::Ready && clause.verb.form == Form::Base {
            return unsupported(clause.span);
        }
        let is_negated = std::mem::take(&mut clause.mood.is_negated);
        // "A unit, a gear, and a spell": each has to have been.
        if let Some(list) = take_object!(clause, TermKind::Noun(Noun { kind: NounKind::List(list), .. }) if list.junction == Junction::And => list)
        {
            let (whole, mut facts) = (clause.clone(), Vec::new());
            for item in list.items {
                *clause = Clause { object: Some(term_of(item)), ..whole.clone() };
                facts.push(self.history(clause, party, None)?);
            }
            return Ok(negate_if(is_negated, every(facts)));
        }
        let (mut party, mut gap, mut tallies) = (party.clone(), gap, Vec::new());
        if let Some(times) = take!(clause, AdjunctKind::Repetition(times) => times) {
            let (relation, times) = self.repetition(&times)?;
            tallies.push(Tally { is: at_least_unless(relation, times), distinct: None });
        }
        let mut tally = |quantifier: &mut Quantifier, role| {
            if let (Quantifier::Counted(..) | Quantifier::No, Some(is)) = (&*quantifier, quantifier.threshold()) {
                tallies.push(Tally { is, distinct: Some(role) });
                *quantifier = Quantifier::Bare;
            }
        };
        let is_agent = party.is_player
            || !clause.is_passive()
                && clause.object.is_some()
                && !matches!(
                    clause.main_verb(),
                    Verb::Take | Verb::Conquer | Verb::Hold | Verb::Leave | Verb::Enter | Verb::Win | Verb::Lose
                );
        tally(
            &mut party.quantifier,
            if party.is_player {
                Role::Performer
            } else if is_agent {
                Role::Source
            } else {
                Role::Subject
            },
        );
        if let Some(object) = clause.object_noun().filter(|it| {
            matches!(it.kind, NounKind::Portion { .. })
                || matches!(it.determiner(), Some(Determiner::No | Determiner::Quantity(_) | Determiner::Multiple))
        }) {
            if object.place_word().is_some() {
                let mut quantifier = self.trying(|this| this.quantified(object, Need::LOCATION))?.quantifier;
                tally(&mut quantifier, Role::Location);
                if let Some(Term { kind: TermKind::Noun(Noun { kind: NounKind::Phrase(places), .. }), .. }) =
                    &mut clause.object
                {
                    (places.determiner, places.number) = (None, Number::Many);
                }
            } else if let Some(action) = clause.main_verb().action().filter(|it| !it.facts().acts_on.is_empty()) {
                let origin = clause.claim(|it| matches!(it, RestrictionKind::From(_)));
                clause.adjuncts.extend(origin);
                let mut counted = self.object_party(&clause.need_noun()?, Need::of(action))?;
                tally(&mut counted.quantifier, Role::Subject);
                gap = Some(counted);
            }
        }
        if clause
            .object_noun()
            .is_some_and(|object| matches!(object.determiner(), Some(Determiner::Each | Determiner::All)))
            || tallies.len() > 1
        {
            return self.history_of_each(clause, &party, &tallies).map(|fact| negate_if(is_negated, fact));
        }
        let mut events = self.patterns(clause, &party, gap.as_ref(), None)?;
        let since = clause.take_date();
        if since.is_none() && !clause.is_past() {
            return unsupported(clause.span);
        }
        self.supported(&events, Use::History, clause.span)?;
        if let Some(already) = clause.take_adverb(Adverb::Already) {
            self.leave_out_own_event(already, &mut events, &mut tallies)?;
        }
        let events: Vec<_> = events.into_iter().map(|event| dated(event, since)).collect();
        let is_all = clause.junction == Junction::And && !clause.more_verbs.is_empty();
        let fact = match tallies.first() {
            Some(tally) if events.len() > 1 && !is_all => {
                Condition::compare(sum(events.into_iter().map(|it| counted(it, tally)).collect()), tally.is.clone())
            }
            tally => joined(
                if is_all { Junction::And } else { Junction::Or },
                events.into_iter().map(|it| how_often(it, tally)).collect(),
            ),
        };
        Ok(negate_if(is_negated, fact))
    }

    /// In a trigger, what has "already" happened is other than the event that set it off.
    fn leave_out_own_event(&self, already: Span, events: &mut [EventPattern], tallies: &mut Vec<Tally>) -> Lowered<()> {
        let Some(vars) = self.context.event.filter(|_| self.context.replaced.is_none()) else { return Ok(()) };
        let bare = |event: &EventPattern| EventPattern { binds: Vec::new(), occurrence: None, ..event.clone() };
        let is_alone = events.len() == 1 && self.discourse.awaited.len() == 1;
        for event in events.iter_mut().filter(|event| self.discourse.awaited.iter().any(|it| it.action == event.action))
        {
            let own = &self.discourse.awaited[0];
            let is_of_it = event.subject == Some(bound(vars.subject))
                && bare(event) == EventPattern { subject: event.subject.clone(), ..bare(own) };
            let is_same = is_alone
                && (bare(event) == bare(own) || is_of_it)
                && event.amount.is_none()
                && event.occurrence.is_none_or(|_| own.subject.is_none());
            match (&event.subject, &mut tallies[..]) {
                (Some(cards @ Selector::All { .. }), _) if is_once_each(event) => {
                    event.subject = Some(restrict(cards.clone(), vec![except(bound(vars.subject))]))
                }
                (_, []) if is_same && !is_once_each(event) => {
                    tallies.push(Tally { is: Comparison::at_least(2), distinct: None })
                }
                _ => {
                    return fail(
                        ProblemKind::Ambiguous,
                        already,
                        "it is not clear whether the event that triggers this counts: write \"twice this turn\" or \"the second time\"",
                    );
                }
            }
        }
        Ok(())
    }

    /// "You've conquered each battlefield this turn": there is none that you have not.
    fn history_of_each(&mut self, clause: &mut Clause, party: &Party, tallies: &[Tally]) -> Lowered<Condition> {
        let stays = clause.main_verb().action().is_none_or(|action| !action.facts().changes.contains(Changes::ZONE));
        if !tallies.is_empty() || !stays {
            return unsupported(clause.span);
        }
        let each = self.tested(&clause.need_noun()?, Need::ANY)?;
        let var = self.var_like(clause.span, &each)?;
        let happened = self.history(clause, party, Some(Party::known(bound(var), self.kinds(&each))))?;
        let has_not = self.such_that(var, negate(happened));
        Ok(negate(exists(restrict(each, vec![has_not]))))
    }

    /// "For each time ... this turn".
    pub fn times_this_turn(&mut self, mut clause: Clause) -> Lowered<Amount> {
        let party = self.party(&clause)?;
        if clause.main_verb() == Verb::Empower && clause.mood == (Mood { voice: Voice::Is, ..Mood::default() }) {
            return clause.finish().map(|()| stat_of(Stat::Empowered, party.things));
        }
        if !clause.is_dated() {
            return Err(clause.lacks("since when, such as \"this turn\""));
        }
        let facts = match self.history(&mut clause, &party, None)? {
            Condition::Or { conditions } => conditions,
            fact => vec![fact],
        };
        clause.finish()?;
        let times = facts.into_iter().map(|fact| {
            if let Condition::Happened { event } = fact {
                Ok(Amount::Times { event })
            } else {
                unsupported(clause.span)
            }
        });
        times.collect::<Lowered<_>>().map(sum)
    }

    /// The past tense with no "this turn" speaks of this ability's own instructions, or of what set it off.
    pub(super) fn just_now(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let who = party.things.clone();
        match clause.main_verb() {
            _ if !clause.more_verbs.is_empty() => unsupported(clause.span),
            Verb::Pay
                if who == Selector::You
                    && let Some(cost) = take_object!(clause, TermKind::CostPart(cost) => cost) =>
            {
                let is_own = cost.side.is_none()
                    && cost.owners.iter().all(|it| it.names_card() || it.pronoun() == Some(Pronoun::Its));
                let keyword = if let ast::WhichCost::Keyword(keyword) = cost.which { Some(keyword.name) } else { None };
                // Inside a keyword, its own cost is that of the one instance.
                let keyword = keyword.filter(|name| Some(*name) != self.setting.keyword);
                self.discourse.paid.push((clause.span, keyword));
                if is_own { Ok(Condition::Paid { keyword }) } else { unsupported(clause.span) }
            }
            Verb::ShowOff => self.showed_off(clause, party),
            Verb::Assign
                if let Some(excess) =
                    take_object!(clause, TermKind::Measure(it) if it.qualifiers == [Qualifier::Excess] => it) =>
            {
                self.excess_damage(clause, &excess, who)
            }
            Verb::Spend | Verb::Pay
                if let Some(price) = clause.object.take_if(|it| matches!(it.kind, TermKind::Limits(_))) =>
            {
                let card = match take!(clause, AdjunctKind::Purpose(card) => card) {
                    Some(card) => self.things(&card, Need::OBJECT)?,
                    None => self.done_to(price.span, Verb::Play, Number::One)?,
                };
                let spent = |(stat, is)| {
                    if stat == Stat::Energy {
                        Ok(Filter::Stat { stat: Stat::EnergySpent, is })
                    } else {
                        unsupported(price.span)
                    }
                };
                Ok(is(card, self.term_limits(None, &price)?.into_iter().map(spent).collect::<Lowered<_>>()?))
            }
            Verb::Play if let Some(filters) = self.how_played(clause)? => {
                let card = if clause.is_passive() { who } else { self.particular_object(clause, Need::OBJECT)? };
                Ok(is(card, filters))
            }
            // "If you moved it to a battlefield": the move was made, and that is where it is.
            Verb::Move if let Some(to) = take!(clause, AdjunctKind::To(to) if to.as_noun().and_then(Noun::determiner) != Some(&Determiner::Each) => to) =>
            {
                let unit = if party.is_player { self.particular_object(clause, Need::MIGHT)? } else { who };
                clause.take_adverb(Adverb::ThisWay);
                let there = Link::Location.is(self.tested_place(&to)?);
                Ok(is(unit, vec![Filter::Is { one_of: self.done_to(clause.span, Verb::Move, Number::Many)? }, there]))
            }
            // "I died alone": how it last was.
            Verb::Die | Verb::Conquer | Verb::Hold | Verb::Attack | Verb::Defend
                if party.quantifier == Quantifier::Definite
                    && !party.is_player
                    && !clause.adjuncts.is_empty()
                    && !clause.says(Adverb::ThisWay) =>
            {
                if clause.main_verb() != Verb::Die
                    && !self.discourse.awaited.iter().any(|it| Some(it.action) == clause.main_verb().action())
                {
                    return Err(clause.lacks("when, such as \"this turn\""));
                }
                let filters = self.states(clause, &who)?;
                self.mention_place(clause.span, &who, &filters);
                Ok(is(who, filters))
            }
            _ => self.deed_done(clause, party),
        }
    }

    fn particular_object(&mut self, clause: &mut Clause, need: Need) -> Lowered<Selector> {
        match self.quantified(&clause.need_noun()?, need)? {
            Extent { things, quantifier: Quantifier::Definite, .. } => Ok(things),
            _ => Err(clause.lacks("since when, such as \"this turn\"")),
        }
    }

    fn how_played(&mut self, clause: &mut Clause) -> Lowered<Option<Vec<Filter>>> {
        let from = take!(clause, AdjunctKind::From(from) => from).map(|from| played_from(&from)).transpose()?;
        let to = take!(clause, AdjunctKind::To(to) => to).map(|to| self.tested_place(&to)).transpose()?;
        let filters: Vec<_> = from.into_iter().chain(to.map(|to| Link::Location.is(to))).collect();
        Ok(Some(filters).filter(|filters| !filters.is_empty()))
    }

    fn excess_damage(&mut self, clause: &mut Clause, measure: &Measure, who: Selector) -> Lowered<Condition> {
        if let Some(to) = take!(clause, AdjunctKind::To(to) => to)
            && self.tested(to.noun()?, Need::MIGHT)?
                != all(in_zone(Zone::Board), vec![Filter::Enemy, of_type(CardType::Unit)])
        {
            return unsupported(to.span);
        }
        self.mention_amount(measure.span, stat_of(Stat::ExcessDamage, who.clone()), Some(Unit::Damage), None);
        Ok(is(
            who,
            vec![Filter::Stat {
                stat: Stat::ExcessDamage,
                is: self.threshold(measure)?.unwrap_or(Comparison::at_least(1)),
            }],
        ))
    }

    /// "You revealed a Bird", "you couldn't channel 2 runes this way", "a unit died this way".
    fn deed_done(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        self.take_this_way(clause)?;
        let (span, verb) = (clause.span, clause.main_verb());
        if !party.is_player && clause.object.is_some() && !matches!(party.things, Selector::This | Selector::Grantor) {
            return unsupported(span);
        }
        let done_to = match clause.object.take() {
            Some(object) => self.object_party(object.noun()?, Need::ANY)?,
            None if party.is_player => {
                return Ok(is(party.things.clone(), vec![Filter::Is { one_of: self.doers_of(span, verb)? }]));
            }
            None => party.clone(),
        };
        // That a player did it to "a unit" is known even where their share of the units is not.
        let is_all = |this: &mut Self| {
            this.done_to(span, verb, Number::Many).is_ok_and(|done| {
                query_of(&done_to.things)
                    .is_some_and(|it| it.filters.iter().all(|it| this.discourse.entails(&done, it)))
            })
        };
        if party.is_player
            && done_to.quantifier == Quantifier::Some
            && self.trying(|this| this.done_by(span, verb, &party.things).is_err() && is_all(this))
        {
            return Ok(is(party.things.clone(), vec![Filter::Is { one_of: self.doers_of(span, verb)? }]));
        }
        let done = match party.is_player && party.quantifier == Quantifier::Definite {
            true => self.done_by(span, verb, &party.things)?,
            false => self.done_to(span, verb, Number::Many)?,
        };
        let Some(mut enough) = done_to.quantifier.threshold() else { return unsupported(span) };
        let mut filters = match done_to.things {
            Selector::All { query: Query { among: Range::Within { of }, filters } } => {
                [filters, vec![Filter::Is { one_of: *of }]].concat()
            }
            Selector::All { query } => query.filters,
            one_of => {
                // "If they died" is about all of them.
                if done_to.number == Number::Many {
                    enough = comparison(Relation::AtLeast, count(one_of.clone()));
                }
                vec![Filter::Is { one_of }]
            }
        };
        filters.retain(|filter| *filter != Filter::Card);
        let found = all(within(done), filters);
        if !clause.mood.is_negated && done_to.quantifier != Quantifier::Definite && done_to.quantifier != Quantifier::No
        {
            // Of what every player did, "if you revealed a gear" singles out your own.
            let is_singled_out = party.things == Selector::You && !self.is_yours(span, verb);
            self.mention(
                span,
                found.clone(),
                done_to.number,
                if is_singled_out { Salience::Fresh } else { Salience::Weak },
            );
        }
        let enough = Condition::compare(count(found), enough);
        let is_own_share = enough.contains_node(
            |it| matches!(it, Node::Filter(Filter::Has { link: Link::Owner, one_of }) if *one_of == party.things),
        );
        if !party.is_player
            || is_own_share
            || party.things == Selector::You && self.is_yours(span, verb)
            || enough.contains_node(|it| matches!(it, Node::Selector(Selector::Share { .. })))
        {
            return Ok(enough);
        }
        Ok(every(vec![is(party.things.clone(), vec![Filter::Is { one_of: self.doers_of(span, verb)? }]), enough]))
    }
}

/// A thing that changes zones is another thing afterwards, so there the events are the things.
fn is_once_each(event: &EventPattern) -> bool {
    event.action.facts().changes.contains(Changes::ZONE) || event.action.ignores_zone()
}

fn counted(event: EventPattern, tally: &Tally) -> Amount {
    let is_once_each = is_once_each(&event);
    let is_any = tally.is == Comparison::at_least(1) || tally.is == Comparison::at_most(0);
    let event =
        Box::new(EventPattern { occurrence: event.occurrence.filter(|it| *it != Occurrence::OneOrMore), ..event });
    match tally.distinct {
        Some(role) if !(is_any || is_once_each && role == Role::Subject) => Amount::Distinct { event, role },
        _ => Amount::Times { event },
    }
}

/// That an event has happened, so many times. Amounts add up over the turn, unless one payment is meant.
fn how_often(mut event: EventPattern, tally: Option<&Tally>) -> Condition {
    if let Some(tally) = tally {
        return Condition::compare(counted(event, tally), tally.is.clone());
    }
    event.occurrence.take_if(|it| *it == Occurrence::OneOrMore);
    let adds_up = (event.with.is_none() || event.action == Action::Deal)
        && !matches!(event.action, Action::Reach | Action::Give | Action::Flip | Action::Roll);
    match event.amount.take_if(|_| adds_up) {
        Some(is) => Condition::compare(Amount::Tally { event: Box::new(event) }, is),
        None => happened(event),
    }
}
