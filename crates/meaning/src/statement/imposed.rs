//! Statements in an instruction: a change that is given now, or a passive that is set up for a time (391.4).

use super::{Stated, works_in_hand};
use crate::event::is_upcoming;
use crate::prelude::*;

/// Whether the subject is described as what is being played: "units you play".
pub(super) fn is_being_played(clause: &Clause) -> bool {
    let is_play = |it: &Restriction| matches!(&it.kind, RestrictionKind::Gap(it) | RestrictionKind::Passive(it) if it.main_verb() == Verb::Play && it.mood.tense == Tense::Present);
    clause.subject_noun().and_then(Noun::phrase).is_some_and(|phrase| phrase.restrictions.iter().any(is_play))
}

impl Lowerer<'_> {
    pub fn imposed(&mut self, clause: &mut Clause, earlier: &mut Option<Party>) -> Lowered<Effect> {
        if let Some(next) = take!(clause, AdjunctKind::Occasions(next) if clause.verb.verb == Verb::Skip => next) {
            return self.skip_next(&next);
        }
        // "Friendly units have [Tank] this turn" states a fact for a time, where "get" and "gain" tell of one change.
        let is_fact = clause.main_verb() == Verb::Have && !clause.verb.is_get && has!(clause, AdjunctKind::Gifts(_));
        let is_given = clause.subject.is_none();
        let is_additional = |it: &Gift| matches!(it.kind, GiftKind::Might { is_additional: true, .. });
        let adds_to_gift = has!(clause, AdjunctKind::Gifts(gifts) if gifts.items.iter().any(is_additional));
        lasting_while_here(&mut clause.adjuncts);
        let mut party = self.topic(clause, earlier.as_ref())?;
        *earlier = Some(party.clone());
        if party.quantifier == Quantifier::Next {
            return self.next_played(clause, party);
        }
        if let Some(options) = take!(clause, AdjunctKind::Gifts(gifts) if gifts.junction == Junction::Or && !clause.mood.is_negated => gifts)
        {
            return self.either_gift(clause, &options, party);
        }
        if clause.main_verb() == Verb::Deal
            && party.things == Selector::This
            && !self.this().intersects(Kinds::PERMANENT)
            && !has!(clause, AdjunctKind::Duration(_))
        {
            return self.given_apart(clause, party, Selector::This, Duration::Indefinite);
        }
        let whole = std::mem::replace(&mut party.things, Selector::This);
        party.things = again(&whole);
        let (each, duration) = self.duration_for(clause, &party)?;
        crate::instruction::front_moments(clause, duration.as_ref());
        if let Some(each) = each {
            party = Party { things: bound(each), quantifier: Quantifier::Definite, number: Number::One, ..party };
        }
        let is_once = clause.mood.modal == Some(Modal::May)
            && clause.object_noun().is_some_and(|it| it.names_card() || it.determiner() == Some(&Determiner::A))
            || clause.measure().is_some_and(|it| matches!(it.share, Some(Share::Next { .. })))
                && clause.main_verb() != Verb::Prevent
            || object_is!(clause, TermKind::Time(time) if is_upcoming(time));
        let meanwhile = take!(clause, AdjunctKind::Condition(it) if it.connective == Connective::While => it);
        let period = match &duration {
            Some(Duration::Current { period: Period::Turn }) => Some(Period::Turn),
            Some(Duration::During { time }) => Some(time.period),
            _ => None,
        };
        let stated = self.within(|context| context.counted_during = period, |this| this.statement(clause, &party))?;
        let duration = duration.or(self.duration_of(clause)?);
        let mut abilities = match stated {
            Stated::Changes { subject, each: own, changes }
                if self.is_given_now(clause, &subject, &changes)
                    && !(is_fact
                        && duration.is_some()
                        && each.is_none()
                        && party.quantifier.is_universal()
                        && is_open(&subject, clause))
                    && meanwhile.is_none()
                    && !matches!(duration, Some(Duration::During { .. })) =>
            {
                // "When I attack, I have +2 [M]" would be given anew each time, and for good.
                if is_fact
                    && duration.is_none()
                    && !is_given
                    && self.context.replaced.is_none()
                    && (party.things == Selector::This || party.quantifier.is_universal())
                {
                    let said = quote(clause.span);
                    return ambiguous(
                        clause.span,
                        &[format!("{said} this turn"), format!("while ..., {said}"), "give ...".into()],
                    );
                }
                let to = if subject == party.things { whole } else { subject };
                self.demand_arrived(clause.span, &to, false)?;
                self.discourse.unbind(&[own, each.unwrap_or(own)]);
                if adds_to_gift && duration.is_none() {
                    return Err(clause.lacks("for how long, such as \"this turn\""));
                }
                let duration = duration.unwrap_or(Duration::Indefinite);
                let effect = match each.filter(|each| {
                    matches!(duration, Duration::Through { .. }) && scope::reads(&duration).contains(each)
                }) {
                    // Whose turn ends it is settled for each, as it is given.
                    Some(var) => Effect::ForEach {
                        each: to,
                        var,
                        effect: Box::new(Effect::Give { to: Objects::bound(var), each: Some(own), changes, duration }),
                    },
                    None => Effect::Give { to: to.sorted()?, each: each.or(Some(own)), changes, duration },
                };
                let given = self.record(clause, effect)?;
                if party.quantifier == Quantifier::Definite
                    && each.is_none()
                    && party.things != Selector::This
                    && !party.is_player
                    && clause.span.start == party.span.start
                {
                    self.focus(clause.span.onwards(), party.span, party.things, party.number);
                }
                return Ok(given);
            }
            // "Units you play this turn have ..." gives it to each as it arrives.
            Stated::Changes { subject, each, changes } if self.is_given_on_arrival(clause, &subject, &changes) => {
                let give = Effect::Give {
                    to: Objects::bound(each),
                    each: None,
                    changes,
                    duration: duration.clone().unwrap_or(Duration::Indefinite),
                };
                let event = EventPattern {
                    binds: vec![Binding { role: Role::Subject, var: each }],
                    ..event_on(Action::Enter, subject)
                };
                vec![replacing(replacement(vec![event], Outcome::After { effect: give }))]
            }
            stated => self.passives(stated)?,
        };
        if let Some(condition) = meanwhile {
            abilities = vec![provided_that(self.condition(&condition)?, abilities)];
        }
        let is_own_arrival = party.quantifier == Quantifier::Definite
            && (matches!(clause.main_verb(), Verb::Enter | Verb::Cost) || party.stat.is_some());
        let enters_once = is_own_arrival && clause.main_verb() == Verb::Enter && party.number != Number::Many;
        let uses = (is_once || enters_once).then_some(1);
        let Some(duration) = duration.or((uses.is_some() || is_own_arrival).then_some(Duration::Indefinite)) else {
            return fail(
                ProblemKind::Unfinished,
                clause.span,
                "this does not say how long it lasts, such as \"this turn\"",
            );
        };
        let choices = hoist_choices(&mut abilities);
        self.discourse.unbind(&scope::writes(&abilities).into_iter().chain(each).collect::<Vec<_>>());
        let mut effect = Effect::Establish { abilities, duration, uses };
        if let Some(var) = each {
            effect = Effect::ForEach { each: again(&whole), var, effect: Box::new(effect) };
        }
        let choices = chooses(&whole).then_some(whole).into_iter().chain(choices);
        Ok(sequence(choices.map(|what| Effect::Choose { what }).chain([effect]).collect()))
    }

    /// A statement's duration. If that speaks of each of several things, "until they move", it comes with their variable.
    fn duration_for(&mut self, clause: &mut Clause, party: &Party) -> Lowered<(Option<Var>, Option<Duration>)> {
        let is_several = party.number == Number::Many || party.quantifier.is_universal();
        if !is_several {
            if party.quantifier == Quantifier::Definite
                && party.span.start == clause.span.start
                && !party.is_player
                && party.things != Selector::This
            {
                self.focus_measures(clause, party.span, &party.things, party.number);
            }
            return Ok((None, self.duration_of(clause)?));
        }
        let each = self.var_like(clause.span, &party.things)?;
        for duration in
            clause.adjuncts.iter().filter(|it| matches!(it.kind, AdjunctKind::Duration(_) | AdjunctKind::During(_)))
        {
            self.focus(duration.span, party.span, bound(each), Number::Either);
        }
        let duration = self.duration_of(clause)?;
        self.discourse.unbind(&[each]);
        Ok((scope::reads(&duration).contains(&each).then_some(each), duration))
    }

    /// Whether changes go to the things that fit now, rather than to whatever fits for as long as they last.
    fn is_given_now(&self, clause: &Clause, subject: &Selector, changes: &Vec<Change>) -> bool {
        let is_about_play = matches!(subject, Selector::All { query } if query.among == Range::Anywhere || self.reaches_hand(query, changes));
        !is_about_play && clause.main_verb() != Verb::Give
    }

    pub(super) fn is_given_on_arrival(&self, clause: &Clause, subject: &Selector, changes: &Vec<Change>) -> bool {
        is_being_played(clause)
            && self.kinds(subject).intersects(Kinds::PERMANENT)
            && !works_in_hand(changes, self.setting.vocabulary)
    }

    /// "The next spell you play this turn costs [1] less": that card gains the statement about itself.
    fn next_played(&mut self, clause: &mut Clause, party: Party) -> Lowered<Effect> {
        let Selector::All { mut query } = party.things.clone() else { return unsupported(clause.span) };
        let whose = query
            .filters
            .extract_if(.., |it| matches!(it, Filter::Has { link: Link::Controller, .. } | Filter::Enemy))
            .next();
        let by = match whose {
            Some(Filter::Has { one_of: Selector::You, .. }) if self.context.performer == Performer::You => {
                Selector::Performer
            }
            Some(Filter::Has { one_of, .. }) => one_of,
            Some(_) => all(Range::Players, vec![Filter::Enemy]),
            None if query.filters.contains(&Filter::Friendly) => all(Range::Players, vec![Filter::Friendly]),
            None => everyone(),
        };
        // "The next spell each opponent plays" is one for each.
        let is_each = |it: &Restriction| matches!(&it.kind, RestrictionKind::Gap(it) if it.subject_noun().is_some_and(|it| it.determiner() == Some(&Determiner::Each)));
        let is_each =
            clause.subject_noun().and_then(Noun::phrase).is_some_and(|it| it.restrictions.iter().any(is_each));
        query.among = Range::Anywhere;
        let next =
            Selector::Next { query, by: Box::new(if is_each { Players::PERFORMER } else { by.clone().sorted()? }) };
        let duration = self.immediate_duration(clause)?;
        crate::instruction::front_moments(clause, Some(&duration));
        let effect = match clause.main_verb() {
            Verb::Have | Verb::Gain if clause.mood == Mood::default() => match self.statement(clause, &party)? {
                Stated::Changes { each, changes, .. } => {
                    Effect::Give { to: next.sorted()?, each: Some(each), changes, duration }
                }
                Stated::Abilities(_) => return unsupported(clause.span),
            },
            _ => self.given_apart(clause, party, next, duration)?,
        };
        Ok(if is_each { Effect::By { players: by.sorted()?, first: None, effect: Box::new(effect) } } else { effect })
    }

    fn given_apart(&mut self, clause: &mut Clause, party: Party, to: Selector, duration: Duration) -> Lowered<Effect> {
        let host = Host::Card(self.kinds(&party.things));
        let itself = Party { things: Selector::This, quantifier: Quantifier::Definite, ..party };
        let abilities = self.apart(clause.span, host, |inner| {
            inner.focus(itself.span.onwards(), itself.span, Selector::This, Number::One);
            let stated = inner.statement(clause, &itself)?;
            inner.passives(stated)
        })?;
        Ok(Effect::Give { to: to.sorted()?, each: None, changes: vec![Change::Gain { abilities }], duration })
    }

    /// "Give a unit [Tank] or [Backline]": the performer picks one on resolution.
    fn either_gift(&mut self, clause: &mut Clause, options: &List<Gift>, party: Party) -> Lowered<Effect> {
        if !matches!(clause.main_verb(), Verb::Have | Verb::Gain)
            || !matches!(party.quantifier, Quantifier::Definite | Quantifier::Every | Quantifier::Bare)
        {
            return unsupported(options.span);
        }
        let (duration, kinds) = (self.immediate_duration(clause)?, self.kinds(&party.things));
        let option = |gift| {
            let changes = vec![self.gift(gift, &mut Clause { adjuncts: Vec::new(), ..clause.clone() }, kinds)?];
            Ok(Effect::Give { to: again(&party.things).sorted()?, each: None, changes, duration: duration.clone() })
        };
        let either = Effect::Either { options: options.items.iter().map(option).collect::<Lowered<_>>()? };
        Ok(sequence(
            chooses(&party.things)
                .then_some(Effect::Choose { what: party.things })
                .into_iter()
                .chain([either])
                .collect(),
        ))
    }
}

/// Whether more things can come to fit a subject.
fn is_open(subject: &Selector, clause: &Clause) -> bool {
    matches!(subject, Selector::All { query } if !matches!(query.among, Range::Within { .. }))
        && !is_being_played(clause)
}

/// Whether a phrase is "while I'm on the board". A card that comes back is another object, so that is a duration.
fn is_while_here(adjunct: &Adjunct) -> Option<&Facts> {
    let AdjunctKind::Condition(Conditional { connective: Connective::While, facts, .. }) = &adjunct.kind else {
        return None;
    };
    let fact = facts.sole().filter(|it| it.main_verb() == Verb::Be && !it.mood.is_negated && it.object.is_none())?;
    let [Adjunct { kind: AdjunctKind::At(Term { kind: TermKind::Zones(place), .. }), .. }] = &fact.adjuncts[..] else {
        return None;
    };
    let is_board = !place.is_outside && place.zones.iter().all(|it| it.zone == Zone::Board);
    (is_board && fact.subject_noun()?.names_card()).then_some(facts)
}

/// Makes "while I'm on the board" the duration, among phrases that have no other.
pub fn lasting_while_here(adjuncts: &mut [Adjunct]) {
    if adjuncts.iter().any(|it| matches!(it.kind, AdjunctKind::Duration(_))) {
        return;
    }
    for adjunct in adjuncts {
        if let Some(facts) = is_while_here(adjunct).cloned() {
            adjunct.kind =
                AdjunctKind::Duration(ast::Duration { span: adjunct.span, kind: DurationKind::While(facts) });
        }
    }
}

/// Takes out the choices that a rule speaks of, which are made before it is set up.
fn hoist_choices(abilities: &mut Vec<Ability>) -> Vec<Selector> {
    let mut choices = Vec::new();
    scope::each_mut(abilities, &mut |node| {
        if let NodeMut::Selector(selector) = node
            && let Selector::Chosen { choice } = selector
        {
            let var = choice.var;
            choices.push(std::mem::replace(*selector, bound(var)));
        }
    });
    choices
}
