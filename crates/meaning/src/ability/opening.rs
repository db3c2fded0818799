//! The opening of a trigger or a replacement: "when ...", "at ...", "the first time ...", "if ... would ...", "as ...".

use ast::{Edge, Occasion, WhichTime};

use crate::amount::literal;
use crate::event::{is_fight, is_upcoming};
use crate::prelude::*;

pub(super) struct Opening {
    pub events: Vec<EventPattern>,
    pub conditions: Vec<Condition>,
    pub vars: EventVars,
    /// "This turn", which only a delayed ability can have.
    pub duration: Option<(Duration, Span)>,
    pub recurrence: Recurrence,
    /// How many times "the next three times" waits.
    pub uses: u32,
    /// The event is yet to happen: "would".
    pub is_pending: bool,
}

/// How often a delayed ability with this opening applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recurrence {
    /// "The next time", "at the start of your next turn".
    Once,
    /// "At the end of your turn": once, unless a duration is stated.
    Moment,
    /// "When ...", "at the end of each turn".
    Always,
}

fn would(facts: &Facts) -> bool {
    facts.items.iter().any(|fact| fact.mood.modal == Some(Modal::Would))
}

/// Whether an "if" waits for something that is yet to happen: "if it dies this turn".
fn awaits(facts: &Facts) -> bool {
    let first = &facts.items[0];
    !first.is_past() && first.mood.modal.is_none() && has!(first, AdjunctKind::Duration(_))
}

fn if_facts(lead: &Adjunct) -> Option<&Facts> {
    if let AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. }) = &lead.kind {
        Some(facts)
    } else {
        None
    }
}

/// Whether an opening phrase of a printed sentence names an event to trigger on or to replace.
pub(super) fn opens_ability(lead: &Adjunct) -> bool {
    let is_about_time = |facts: &Facts| matches!(facts.items[0].subject, Some(Term { kind: TermKind::Stretch(_), .. }));
    matches!(lead.kind, AdjunctKind::Occasions(_) | AdjunctKind::As(_))
        || if_facts(lead).is_some_and(|facts| would(facts) || is_about_time(facts))
}

/// Whether an opening phrase of an instruction sets up a delayed ability (390).
pub fn opens_delayed(lead: &Adjunct) -> bool {
    matches!(lead.kind, AdjunctKind::Occasions(_) | AdjunctKind::As(_) | AdjunctKind::Frequency(_))
        || if_facts(lead).is_some_and(|facts| would(facts) || awaits(facts))
}

/// Whether an "instead" after this phrase is that of a replacement effect.
pub fn opens_replacement(lead: &Adjunct) -> bool {
    let replaces = |occasion: &Occasion| match &occasion.kind {
        OccasionKind::When(facts) => would(facts),
        OccasionKind::Nth { n, facts, .. } => n.is_none() || would(facts),
        OccasionKind::Moment(_) => false,
    };
    if_facts(lead).is_some_and(would)
        || matches!(&lead.kind, AdjunctKind::Occasions(list) if list.items.iter().any(replaces))
}

/// Whether an opening phrase confines its ability to a time, as only an instruction can.
pub(super) fn is_timed(lead: &Adjunct) -> bool {
    let lasts = |facts: &Facts| {
        facts.items.iter().any(|fact| {
            has!(fact, AdjunctKind::Duration(_)) || has!(fact, AdjunctKind::During(time) if is_upcoming(time))
        })
    };
    let is_timed = |occasion: &Occasion| match &occasion.kind {
        OccasionKind::When(facts) => lasts(facts),
        OccasionKind::Nth { n, duration, facts, .. } => n.is_none() || duration.is_some() || lasts(facts),
        OccasionKind::Moment(edge) => {
            edge.time.which == Some(WhichTime::Next) || edge.boundary == ast::Boundary::End && edge.time.owner.is_none()
        }
    };
    matches!(lead.kind, AdjunctKind::Duration(_))
        || if_facts(lead).is_some_and(|it| lasts(it) && !it.items[0].is_past())
        || matches!(&lead.kind, AdjunctKind::Occasions(list) if list.items.iter().any(is_timed))
}

impl Lowerer<'_> {
    pub(super) fn opening(&mut self, Adjunct { span, kind }: &Adjunct) -> Lowered<Opening> {
        let vars = self.event_vars(*span)?;
        let mut opening = Opening {
            events: Vec::new(),
            conditions: Vec::new(),
            vars,
            duration: None,
            recurrence: Recurrence::Always,
            uses: 1,
            is_pending: false,
        };
        self.within(
            |context| context.event = Some(vars),
            |this| match kind {
                AdjunctKind::Occasions(list) => this.occasions(list, &mut opening),
                AdjunctKind::As(facts) => this.happenings(facts, &mut opening).map(drop),
                AdjunctKind::Condition(Conditional { facts, .. }) => {
                    opening.is_pending = !awaits(facts);
                    this.happenings(facts, &mut opening).map(drop)
                }
                _ => unsupported(*span),
            },
        )?;
        opening.vars.action = opening
            .events
            .first()
            .map(|event| event.action)
            .filter(|action| opening.events.iter().all(|it| it.action == *action));
        self.discourse.awaited.clone_from(&opening.events);
        Ok(opening)
    }

    fn occasions(&mut self, list: &List<Occasion>, opening: &mut Opening) -> Lowered<()> {
        for Occasion { span, kind } in &list.items {
            match kind {
                OccasionKind::When(facts) => _ = self.happenings(facts, opening)?,
                OccasionKind::Moment(edge) => self.moment(edge, opening)?,
                // The events of one ability share their count.
                OccasionKind::Nth { n, .. }
                    if list.items.len() > 1
                        && (n.is_none()
                            || opening
                                .events
                                .iter()
                                .any(|it| matches!(it.occurrence, Some(Occurrence::Nth { .. })))) =>
                {
                    return unsupported(*span);
                }
                OccasionKind::Nth { n, uses, each_turn, duration, facts } => {
                    opening.uses = uses.map_or(Ok(1), |uses| literal(*span, uses))?;
                    if opening.uses == 0 {
                        return unsupported(*span);
                    }
                    // There is no count for each place.
                    let is_spread = |it: &Adjunct| matches!(&it.kind, AdjunctKind::At(place) | AdjunctKind::To(place) | AdjunctKind::From(place) if place.as_noun().and_then(Noun::determiner) == Some(&Determiner::Each));
                    if let Some(places) = facts.items.iter().flat_map(|fact| &fact.adjuncts).find(|it| is_spread(it)) {
                        return unsupported(places.span);
                    }
                    let mut facts = facts.clone();
                    let said: Vec<_> = facts
                        .items
                        .iter_mut()
                        .filter_map(|fact| {
                            take!(fact, AdjunctKind::EachTurn if n.is_some()).or_else(|| {
                                let relative = last_relative(fact)?;
                                take!(relative, AdjunctKind::EachTurn if n.is_some())
                            })
                        })
                        .collect();
                    // With no other time, the count is that of the game anyway.
                    let is_game = |it: &ast::Duration| n.is_some() && it.kind == DurationKind::ThisGame;
                    facts.items.iter_mut().for_each(|fact| _ = take!(fact, AdjunctKind::Duration(it) if is_game(it) && said.is_empty() && each_turn.is_none()));
                    let others = std::mem::take(&mut opening.events);
                    let per = self.happenings(&facts, opening)?;
                    if let Some(duration) = duration.as_ref().filter(|it| !is_game(it)) {
                        opening.duration = Some((self.duration(duration)?, duration.span));
                    }
                    match n {
                        Some(n) => count_events(
                            *span,
                            literal(*span, *n)?,
                            each_turn.is_some() || !said.is_empty(),
                            per,
                            opening,
                        )?,
                        None => opening.recurrence = each_turn.map_or(Ok(Recurrence::Once), unsupported)?,
                    }
                    opening.events.splice(..0, others);
                }
            }
        }
        if list.items.len() > 1 && !opening.conditions.is_empty() {
            return fail(
                ProblemKind::Ambiguous,
                list.span,
                "it is not clear which of these events the condition belongs to: make an ability of each",
            );
        }
        Ok(())
    }

    /// Adds the events of some clauses, and says for what a count of them is kept.
    fn happenings(&mut self, facts: &Facts, opening: &mut Opening) -> Lowered<Per> {
        // "Is dealt damage and survives" is an event with a condition.
        if let ([dealt, survives], Junction::And) = (&facts.items[..], facts.junction)
            && survives.main_verb() == Verb::Survive
            && survives.shape != Shape::Full
            && survives.object.is_none()
        {
            let mut dealt = dealt.clone();
            dealt.adjuncts.extend(survives.adjuncts.iter().cloned());
            let is_victim = dealt.is_passive() || dealt.main_verb() == Verb::Take;
            let per = self.happenings(&List { items: vec![dealt], ..facts.clone() }, opening)?;
            let [EventPattern { action: Action::Deal, subject: Some(subject), occurrence: None, .. }] =
                &opening.events[..]
            else {
                return unsupported(facts.span);
            };
            if !is_victim || opening.is_pending || survives.mood.is_negated {
                return unsupported(facts.span);
            }
            let victim =
                if matches!(subject, Selector::All { .. }) { bound(opening.vars.subject) } else { subject.clone() };
            opening.conditions.push(negate(is(victim, vec![status(Status::LethallyDamaged)])));
            return Ok(per);
        }
        if facts.items.len() > 1 && facts.junction == Junction::And {
            return fail(
                ProblemKind::Unsupported,
                facts.span,
                "an ability waits for one event or another, so join them with \"or\"",
            );
        }
        let (mut per, mut party) = (Per::Player, None);
        for (index, mut clause) in facts.items.iter().cloned().enumerate() {
            crate::mark::said_of_holder(&mut clause);
            if clause.mood.is_negated || !matches!(clause.mood.modal, None | Some(Modal::Would)) || clause.is_past() {
                return unsupported(clause.span);
            }
            self.require_single_events(&clause)?;
            if let Some(least) = take_batch_size(&mut clause) {
                opening
                    .conditions
                    .push(Condition::compare(count(bound(opening.vars.subject)), Comparison::at_least(least)));
            }
            opening.is_pending |= clause.mood.modal == Some(Modal::Would);
            let is_each = |noun: &Noun| {
                !noun.names_players()
                    && (noun.determiner() == Some(&Determiner::Each)
                        || matches!(noun.kind, NounKind::Partitive { share: Determiner::Each, .. }))
            };
            if clause.subject_noun().into_iter().chain(clause.object_noun()).any(is_each) {
                per = Per::Subject;
            } else if self.context.is_per_player && !clause.subject_noun().is_some_and(Noun::names_players) {
                per = Per::Controller;
            }
            let party = match party.take().filter(|_| clause.shape != Shape::Full) {
                Some(shared) => party.insert(shared),
                None => party.insert(self.party(&clause)?),
            };
            let company = self.company(&mut clause, party)?;
            let holding = take!(clause, AdjunctKind::With(cards) if party.is_player && is_in_a_zone(cards) => cards);
            opening.events.extend(self.patterns(&mut clause, party, None, Some(opening.vars))?);
            if let Some(company) = company {
                let there = vec![Link::Controller.is(Selector::You), Link::Location.is(bound(opening.vars.location))];
                opening.conditions.push(self.presence(company.noun()?, &|_| there.clone())?);
            }
            // "When you draw a card with 9 other cards in your hand".
            if let Some(cards) = holding {
                opening.conditions.push(self.presence(cards.noun()?, &|_| Vec::new())?);
            }
            while let Some(condition) =
                take!(clause, AdjunctKind::Condition(_) | AdjunctKind::OutsideOf(_) | AdjunctKind::FightHere(_))
            {
                opening.conditions.push(self.circumstantial(&condition)?);
                self.keep_place_of_event(clause.span, condition.span);
            }
            if index + 1 < facts.items.len() && !opening.conditions.is_empty() {
                return fail(
                    ProblemKind::Ambiguous,
                    facts.span,
                    "it is not clear which of these events the condition belongs to: make an ability of each",
                );
            }
            if let Some(duration) = take!(clause, AdjunctKind::Duration(_))
                .or_else(|| take!(clause, AdjunctKind::During(time) if is_upcoming(time)))
            {
                opening.duration = Some((self.lasting(&duration)?, duration.span));
            }
            clause.finish()?;
        }
        Ok(per)
    }

    /// "When I attack with two or more other units" counts those beside the subject.
    fn company(&self, clause: &mut Clause, party: &Party) -> Lowered<Option<Term>> {
        let is_counted = |with: &Term| match crate::amount::quantity_of(with).map(|it| &it.kind) {
            _ if !party.is_player => true,
            Some(QuantityKind::Count { relation, count }) => {
                *relation == Some(Relation::Exactly) || count.kind != AmountKind::Figure(Figure::Literal(1))
            }
            _ => {
                with.as_noun().is_some_and(|it| matches!(it.determiner(), Some(Determiner::No | Determiner::Multiple)))
            }
        };
        let is_contest = matches!(clause.main_verb(), Verb::Attack | Verb::Defend | Verb::Conquer | Verb::Hold);
        match take!(clause, AdjunctKind::With(with) if is_contest && is_counted(with) => with) {
            Some(with) if !matches!(party.things, Selector::You | Selector::This) => unsupported(with.span),
            with => Ok(with),
        }
    }

    fn moment(&mut self, edge: &Edge, opening: &mut Opening) -> Lowered<()> {
        let (mut event, time) = (self.edge(edge)?, &edge.time);
        let is_each = time.determiner == Some(Determiner::Each)
            || time.owner.as_ref().is_some_and(|it| it.determiner() == Some(&Determiner::Each));
        let is_next = time.which == Some(WhichTime::Next);
        if time.owner.is_some() && event.by != Some(Players::YOU) || is_each {
            let player = opening.vars.player;
            event.binds.push(Binding { role: Role::Performer, var: player });
            self.mention(edge.span, bound(player), Number::One, Salience::Fresh);
        }
        match event.action {
            // The end of "your next turn" is not that of this one, even if it is yours.
            Action::End { period } if is_next && !is_fight(period) => {
                opening.duration =
                    Some((Duration::During { time: Box::new(Time { period, of: event.by.clone() }) }, edge.span));
            }
            Action::End { .. }
                if self.context.delayed.is_some()
                    && !is_next
                    && !is_each
                    && time.owner.is_none()
                    && time.determiner != Some(Determiner::A)
                    && self.discourse.loose_duration.is_none() =>
            {
                opening.duration = Some((this_turn(), edge.span));
            }
            _ => {}
        }
        opening.recurrence = match () {
            () if is_next || time.determiner == Some(Determiner::This) => Recurrence::Once,
            () if is_each => Recurrence::Always,
            () => Recurrence::Moment,
        };
        opening.events.push(event);
        Ok(())
    }
}

/// Makes "three or more units at the same time" one or more, and gives the number.
fn take_batch_size(clause: &mut Clause) -> Option<i32> {
    let is_at_once = has!(clause, AdjunctKind::AtOnce);
    clause.subject.iter_mut().chain(&mut clause.object).filter(|_| is_at_once).find_map(|term| {
        let TermKind::Noun(Noun { kind: NounKind::Phrase(things), .. }) = &mut term.kind else { return None };
        let Some(Determiner::Quantity(Quantity {
            kind: QuantityKind::Count { relation: Some(Relation::AtLeast), count },
            ..
        })) = &mut things.determiner
        else {
            return None;
        };
        let AmountKind::Figure(Figure::Literal(least @ 2..)) = &mut count.kind else { return None };
        Some(std::mem::replace(least, 1))
    })
}

fn is_in_a_zone(things: &Term) -> bool {
    let is_zone = |it: &Restriction| matches!(&it.kind, RestrictionKind::At(place) if place.is_zones());
    things.as_noun().and_then(Noun::phrase).is_some_and(|it| it.restrictions.iter().any(is_zone))
}

/// "The first time" is counted over the turn if the text says so, and otherwise over the game (383.1).
fn count_events(span: Span, n: u32, is_each_turn: bool, per: Per, opening: &mut Opening) -> Lowered<()> {
    let is_in_a_turn = opening.events.iter().all(|it| it.during.as_ref().is_some_and(|it| it.period == Period::Turn));
    let since = match &opening.duration {
        _ if is_each_turn || is_in_a_turn => Since::Turn,
        Some((Duration::Current { period: Period::Turn }, _)) => Since::Turn,
        Some((Duration::During { time }, _)) if time.period == Period::Turn => Since::Turn,
        None if opening.events.iter().all(|it| it.during.is_none()) => Since::Game,
        _ => return unsupported(span),
    };
    opening.events.iter_mut().for_each(|event| event.occurrence = Some(Occurrence::Nth { n, since, per }));
    Ok(())
}

/// The clause that ends "you play a spell that chooses a unit", and so takes in an "each turn" after it.
fn last_relative(fact: &mut Clause) -> Option<&mut Clause> {
    let TermKind::Noun(Noun { kind: NounKind::Phrase(phrase), .. }) = &mut fact.object.as_mut()?.kind else {
        return None;
    };
    if let RestrictionKind::Relatives(list) = &mut phrase.restrictions.last_mut()?.kind {
        list.items.last_mut()
    } else {
        None
    }
}
