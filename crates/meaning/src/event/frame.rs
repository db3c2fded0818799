//! Who does what to what, for each kind of verb in an event.

use super::{Draft, contest};
use crate::amount::stat_named;
use crate::noun::is_owners;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn frame(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
    ) -> Lowered<()> {
        let verb = clause.main_verb();
        match clause.subject.clone().map(|subject| subject.kind) {
            Some(TermKind::Stretch(stretch)) => return self.passing(draft, clause, &stretch),
            Some(TermKind::Damage { is_yours, measure, to }) => {
                return self.damage_event(draft, clause, is_yours.then_some(Players::YOU), &measure, to.map(|to| *to));
            }
            _ if party.component.is_some() => return unsupported(party.span),
            _ => {}
        }
        match (party.stat.map(stat_named).transpose()?, verb) {
            (None, _) => {}
            (Some(Some(Stat::Might)), Verb::Increase | Verb::Reduce) => return self.might_given(draft, clause, party),
            (Some(stat @ Some(Stat::Might)), Verb::Become) => {
                let object = clause.need_object()?;
                let [(_, Comparison { relation: Relation::AtLeast, amount })] = &self.term_limits(stat, &object)?[..]
                else {
                    return unsupported(object.span);
                };
                (draft.event.action, draft.event.amount) = (Action::Reach, Some(Comparison::exactly(amount.clone())));
                return self.set_subject(draft, party.clone());
            }
            (Some(_), _) => return unsupported(clause.span),
        }
        if let Some(action) = contest(clause) {
            return self.contest(draft, clause, party, gap, action);
        }
        if clause.measure().is_some()
            || matches!(verb, Verb::Pay | Verb::Spend | Verb::Add)
                && object_is!(clause, TermKind::Price(_) | TermKind::Limits(_))
        {
            return self.measured(draft, clause, party);
        }
        let state = clause.verb.state.filter(|_| verb == Verb::Be && clause.mood.voice == Voice::Becomes);
        let undergone = match verb {
            Verb::Die => Some(Action::Kill),
            Verb::Go => Some(Action::Put),
            Verb::Enter => Some(Action::Enter),
            Verb::Leave => Some(Action::Leave),
            Verb::Trigger => Some(Action::Trigger),
            Verb::Move | Verb::Ready | Verb::Exhaust
                if clause.object.is_none() && gap.is_none() && !party.is_player =>
            {
                verb.action()
            }
            _ if state == Some(State::Mighty) => {
                draft.event.amount = Some(Comparison::exactly(MIGHTY));
                Some(Action::Reach)
            }
            _ => (state == Some(State::Damaged) || clause.verb.state == Some(State::Damaged)).then_some(Action::Deal),
        };
        if let Some(action) = undergone {
            draft.event.action = action;
            self.set_subject(draft, party.clone())?;
            return self.ends(draft, clause);
        }
        draft.event.action = match verb {
            Verb::Burn if clause.take_adverb(Adverb::Out).is_some() => Action::BurnOut,
            Verb::Predict => Action::Predict,
            Verb::Win if take_object!(clause, TermKind::TheGame => ()).is_some() => Action::WinGame,
            Verb::Be if clause.verb.state == Some(State::Equipped) => {
                (draft.event.action, draft.event.to) =
                    (Action::Attach, Some(Filter::Is { one_of: party.things.clone() }));
                draft.destination = Some(party.span);
                return Ok(());
            }
            _ => return self.transitive(draft, clause, party, gap),
        };
        self.agent(draft, party)
    }

    pub(super) fn agent(&mut self, draft: &mut Draft, party: &Party) -> Lowered<()> {
        if matches!(
            party.quantifier,
            Quantifier::No
                | Quantifier::Counted(..)
                | Quantifier::AnyNumber
                | Quantifier::Next
                | Quantifier::Nth(_)
                | Quantifier::Versus(_)
                | Quantifier::Only
        ) && party.quantifier.threshold() != Some(Comparison::at_least(1))
        {
            return unsupported(party.span);
        }
        let var = match party.is_player {
            true => draft.event.by.insert(party.things.clone().sorted()?).selector().clone(),
            false => draft.event.with.insert(party.things.clone().sorted()?).selector().clone(),
        };
        // The rest of the event can already speak of this one: "their base".
        if let Some(vars) = draft
            .vars
            .filter(|_| if party.is_player { var != Selector::You } else { matches!(var, Selector::All { .. }) })
        {
            let var = if party.is_player { vars.player } else { vars.source };
            self.discourse.set_range(var, &party.things);
            self.mention(
                party.span,
                bound(var),
                Number::One,
                if party.is_player { Salience::Topic } else { Salience::Fresh },
            );
        }
        Ok(())
    }

    pub(super) fn set_subject(&mut self, draft: &mut Draft, party: Party) -> Lowered<()> {
        draft.event.occurrence = match &party.quantifier {
            Quantifier::Nth(n) => Some(Occurrence::Nth { n: *n, since: Since::Game, per: Per::Player }),
            Quantifier::Counted(Some(Relation::AtLeast), Amount::Number { value: 1 }) => Some(Occurrence::OneOrMore),
            Quantifier::Counted(None, Amount::Number { value: 1 })
            | Quantifier::Definite
            | Quantifier::Some
            | Quantifier::Every
            | Quantifier::Bare => None,
            _ => {
                return fail(
                    ProblemKind::Unsupported,
                    party.span,
                    "an event can be counted as \"a\", \"one or more\" or \"your second\", but not like this",
                );
            }
        };
        let facts = draft.event.action.facts();
        self.demand(party.span, &party.things, Need::new(facts.acts_on, facts.purpose))?;
        draft.event.subject = Some(party.things.clone());
        if let Some(vars) = draft.vars.filter(|_| {
            !matches!(party.things, Selector::This | Selector::Grantor)
                && (!matches!(party.things, Selector::Bound { .. }) || party.number == Number::Many)
        }) {
            self.discourse.set_range(vars.subject, &party.things);
            self.mention(party.span, bound(vars.subject), super::binding::number_of(draft, &party), Salience::Fresh);
        }
        draft.subject = Some(party);
        Ok(())
    }

    fn transitive(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
    ) -> Lowered<()> {
        if let Some(things) = take_object!(clause, TermKind::ControlOf(things) if matches!(clause.verb.verb, Verb::Gain | Verb::Take) => things)
        {
            draft.event.action = Action::Control;
            self.agent(draft, party)?;
            let object = self.object_party(&things, Need::OBJECT)?;
            return self.set_subject(draft, object);
        }
        let action = match clause.main_verb() {
            Verb::Spend => Action::SpendBuff,
            Verb::Give | Verb::Have => return self.might_given(draft, clause, party),
            verb => verb.action().map_or_else(|| unsupported(clause.verb.span), Ok)?,
        };
        draft.event.action = action;
        if clause.is_passive() {
            self.set_subject(draft, party.clone())?;
            return self.ends(draft, clause);
        }
        self.agent(draft, party)?;
        self.claim_ends(action, clause);
        match (clause.object.take(), gap) {
            (Some(object), _) => {
                let object = self.object_party(object.noun()?, Need::of(action))?;
                self.set_subject(draft, object)?;
            }
            (None, Some(gap)) => self.set_subject(draft, gap.clone())?,
            // A player who "moves" or "draws" does so once, however many things that takes.
            (None, None) if party.is_player => draft.event.occurrence = Some(Occurrence::OneOrMore),
            (None, None) => return Err(clause.lacks("what")),
        }
        // The event of spending a buff happens to the unit that had it.
        if action == Action::SpendBuff {
            draft.event.subject =
                match draft.event.subject.as_ref().and_then(query_of).map(|it| (&it.among, &it.filters[..])) {
                    Some((Range::Buffs, [] | [Filter::Has { link: Link::Controller, one_of: Selector::You }])) => None,
                    Some((Range::Buffs, [Filter::Has { link: Link::Host, one_of: host }])) => Some(host.clone()),
                    _ => return unsupported(clause.span),
                };
        }
        self.ends(draft, clause)
    }

    /// "Gives a unit -[M]", "my Might is increased".
    fn might_given(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        draft.event.action = Action::Give;
        let is_loss = match (party.stat, take!(clause, AdjunctKind::Gifts(gifts) => gifts).as_ref().map(List::sole)) {
            (Some(_), None) => clause.main_verb() == Verb::Reduce,
            (None, Some(Some(Gift { kind: GiftKind::Might { is_additional: false, sign, amount: None }, .. }))) => {
                *sign == Operator::Minus
            }
            _ => return unsupported(clause.span),
        };
        draft.event.amount = Some(if is_loss { Comparison::at_most(-1) } else { Comparison::at_least(1) });
        let Some(object) = clause.object.take().or_else(|| take!(clause, AdjunctKind::To(to) => to)) else {
            return self.set_subject(draft, party.clone());
        };
        self.agent(draft, party)?;
        let object = self.object_party(object.noun()?, Need::MIGHT)?;
        self.set_subject(draft, object)
    }

    /// The parse may have hung the verb's "from" and "here" on its object.
    fn claim_ends(&self, action: Action, clause: &mut Clause) {
        let takes_place = matches!(action, Action::Play | Action::Hide | Action::Reveal)
            && !has!(clause, AdjunctKind::To(_) | AdjunctKind::At(_));
        let place = clause.claim(|it| takes_place && matches!(it, RestrictionKind::At(place) if !place.is_zones()));
        let is_from = |it: &RestrictionKind| match it {
            RestrictionKind::From(place) => place
                .as_noun()
                .is_none_or(|noun| noun.pronoun().is_none() && !matches!(noun.bare_kinds(), Some([Kind::Name(_)]))),
            // The zone of a card that is played or taken is where it comes from.
            RestrictionKind::At(place) => place.is_zones() && action.ignores_zone(),
            _ => false,
        };
        let from = clause.claim(|it| travels(action) && is_from(it));
        let from = from.map(|Adjunct { span, kind }| Adjunct {
            span,
            kind: if let AdjunctKind::At(zones) = kind { AdjunctKind::From(zones) } else { kind },
        });
        clause.adjuncts.extend(place.into_iter().chain(from));
    }

    /// Where from and where to.
    fn ends(&mut self, draft: &mut Draft, clause: &mut Clause) -> Lowered<()> {
        let action = draft.event.action;
        let arrives = matches!(action, Action::Play | Action::Enter | Action::Move);
        let need = if matches!(action, Action::Attach | Action::Detach) { Need::HOST } else { Need::LOCATION };
        let passed = clause.object.take_if(|_| matches!(clause.verb.verb, Verb::Leave | Verb::Enter));
        let passed = passed
            .or_else(|| take!(clause, AdjunctKind::At(place) if action == Action::Leave && place.is_adverb() => place));
        let (left, entered) = if action == Action::Leave { (passed, None) } else { (None, passed) };
        let entered = entered.filter(
            |place| !matches!(&place.kind, TermKind::Zones(it) if it.zones.iter().all(|it| it.zone == Zone::Board)),
        );
        let is_placed = matches!(action, Action::Hide | Action::Reveal);
        let mut to = entered.or_else(|| take!(clause, AdjunctKind::To(to) if travels(action) && !is_placed => to));
        to = to.or_else(
            || take!(clause, AdjunctKind::At(to) if if to.is_zones() { action == Action::Put } else { arrives && (action != Action::Move || to.is_adverb()) } => to),
        );
        let from = left.or_else(|| take!(clause, AdjunctKind::From(from) if travels(action) => from));
        let from = from.or_else(|| {
            if let AdjunctKind::From(from) = to.as_mut()?.claim(|it| matches!(it, RestrictionKind::From(_)))?.kind {
                Some(from)
            } else {
                None
            }
        });
        let (mut from, has_both) = (from.clone(), from.is_some() && to.is_some());
        for end in from.iter_mut().chain(&mut to).filter(|_| action == Action::Move) {
            // The two ends of a move differ anyway. With one end, a battlefield's "another" is one other than itself.
            let TermKind::Noun(noun) = &mut end.kind else { continue };
            let NounKind::Phrase(place) = &mut noun.kind else { continue };
            let other = place
                .adjectives
                .extract_if(.., |it| matches!(it.kind, AdjectiveKind::Contrast(Contrast::Other | Contrast::Different)))
                .next();
            if place.determiner == Some(Determiner::Another) {
                place.determiner = Some(Determiner::A);
            } else if other.is_none() {
                continue;
            }
            match has_both {
                true => {}
                false if self.this() == Kinds::BATTLEFIELD => place.restrictions.push(Restriction {
                    span: end.span,
                    kind: RestrictionKind::OtherThan(Noun { span: end.span, kind: NounKind::Here }),
                }),
                false => {
                    return ambiguous(
                        end.span,
                        &["from a battlefield to another battlefield".into(), "a battlefield other than mine".into()],
                    );
                }
            }
        }
        if let Some(from) = from {
            draft.origin = Some(from.span);
            draft.event.from = self.end(draft, &from, need)?;
            // "A unit" that comes from off the board is a card there.
            if let Some(Selector::All { query }) = draft.event.subject.as_mut().filter(|_| action == Action::Put)
                && !matches!(draft.event.from, Some(Filter::In { zone: Zone::Board } | Filter::Is { .. }))
                && !matches!(query.among, Range::Within { .. })
            {
                query.among = Range::Anywhere;
            }
        }
        if action == Action::Leave {
            match draft.event.from.get_or_insert(Filter::In { zone: Zone::Board }) {
                Filter::In { zone: Zone::Board } | Filter::Is { .. } => {}
                _ => return unsupported(clause.span),
            }
        }
        if let Some(to) = to {
            draft.destination = Some(to.span);
            draft.event.to = self.end(draft, &to, need)?;
            if matches!(draft.event.to, Some(Filter::Is { .. })) && !arrives && action != Action::Attach {
                return unsupported(to.span);
            }
        }
        if let Some(at) = take!(clause, AdjunctKind::At(at) | AdjunctKind::To(at) if is_placed => at) {
            draft.event.at = Some(self.place(&at)?.sorted()?);
        }
        Ok(())
    }

    /// One end of a move or a change of zone. Whose zone it is goes in the draft, unless it is just the owner's.
    fn end(&mut self, draft: &mut Draft, place: &Term, need: Need) -> Lowered<Option<Filter>> {
        let action = draft.event.action;
        let (is_outside, zones) = match &place.kind {
            TermKind::Anywhere => {
                return Ok((action == Action::Move).then(|| Filter::Is { one_of: all(Range::Locations, Vec::new()) }));
            }
            TermKind::Noun(noun) => return Ok(Some(Filter::Is { one_of: self.tested(noun, need)? })),
            _ if action == Action::Move => return unsupported(place.span),
            TermKind::Zones(ast::Zones { is_outside, zones }) => (*is_outside, &zones[..]),
            // No event tells where in a deck its card lies, but cards are only ever shown from the top.
            TermKind::DeckEnd(ast::DeckEnd { top: true, bottom: false, deck })
                if !matches!(action, Action::Play | Action::Hide | Action::Put) =>
            {
                (false, std::slice::from_ref(&**deck))
            }
            _ => return unsupported(place.span),
        };
        let zone = any_filter(zones.iter().map(|it| Filter::In { zone: it.zone }).collect());
        if is_outside {
            return Ok(Some(not(zone)));
        }
        for zone in zones.iter().filter(|zone| !is_owners(zone)) {
            let owner = self.zone_owner(zone)?;
            if draft.owner.is_some() && draft.owner != owner {
                return unsupported(zone.span);
            }
            draft.owner = owner;
        }
        Ok(Some(zone))
    }

    fn contest(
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
    fn passing(&mut self, draft: &mut Draft, clause: &mut Clause, stretch: &ast::Stretch) -> Lowered<()> {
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

/// Whether an action takes its subject from somewhere to somewhere.
fn travels(action: Action) -> bool {
    action.ignores_zone() || matches!(action, Action::Move | Action::Put | Action::Attach | Action::Detach)
}

fn is_past(restriction: &Restriction) -> bool {
    match &restriction.kind {
        RestrictionKind::Relatives(clauses) => clauses.items.iter().any(crate::condition::asks_how_it_was),
        RestrictionKind::Gap(clause) | RestrictionKind::Where(clause) => crate::condition::asks_how_it_was(clause),
        _ => false,
    }
}

/// A battlefield is never uncontrolled as it is conquered, so "open" and "that was uncontrolled" say how it was taken.
fn take_uncontrolled(place: &mut Noun) -> bool {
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
