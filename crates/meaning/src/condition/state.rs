//! What something is, or has.

use crate::amount::{extreme, figure, one_stat, stat_measured, stat_named};
use crate::noun::{in_fight, state_filter};
use crate::prelude::*;

impl Lowerer<'_> {
    /// "Is stunned", "is at a battlefield", "is a gear", "defends alone".
    pub(super) fn state(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let who = party.things.clone();
        if let Some(side) = take!(clause, AdjunctKind::Side(side) => side) {
            let other = clause.need_noun()?;
            let with = match self.context.described {
                Some(outer) if other.pronoun() == Some(Pronoun::It) => bound(outer),
                _ => self.tested(&other, Need::OBJECT)?,
            };
            let allied = Filter::Same { aspect: Aspect::Team, with };
            return Ok(is(who, vec![if side == ast::Side::Enemy { not(allied) } else { allied }]));
        }
        let is_bare = clause.object.is_none();
        let role = self.role(clause, party)?;
        // "They are both spells or both units".
        if let Some(list) = take_object!(clause, TermKind::Noun(Noun { kind: NounKind::List(list), .. }) if party.number == Number::Many && role.is_none() => list)
        {
            let each = list.items.iter().map(|item| {
                self.membership(item, &who)
                    .map(|(filters, more)| every([vec![is(who.clone(), filters)], more].concat()))
            });
            return Ok(joined(list.junction, each.collect::<Lowered<_>>()?));
        }
        let mut conditions = Vec::new();
        let company = match &role {
            Some(role) => Some(vec![role.clone(), Filter::Friendly, Link::Location.is(location_of(who.clone()))]),
            None => has!(clause, AdjunctKind::InFight(Period::Combat)).then(|| {
                vec![status(Status::InCombat), not(Filter::Same { aspect: Aspect::Controller, with: who.clone() })]
            }),
        };
        if let Some(company) = company
            && let Some(with) = take!(clause, AdjunctKind::With(with) => with)
        {
            conditions.push(self.presence(with.noun()?, &|_| company.clone())?);
        }
        // "Is with another friendly unit" is at its location.
        if let Some(with) = take!(clause, AdjunctKind::With(with) if role.is_none() && is_bare && self.kinds(&who).intersects(Kinds::PERMANENT) => with)
        {
            conditions.push(self.presence(with.noun()?, &|_| vec![Link::Location.is(location_of(who.clone()))])?);
        }
        let mut filters: Vec<_> = role.into_iter().collect();
        match clause.object.take() {
            None => {}
            Some(Term { kind: TermKind::Property(property), .. }) => filters.extend(self.stat_filters(&property)?),
            Some(place) if !filters.is_empty() && place.noun()?.place_word().is_some() => {
                filters.push(Link::Location.is(self.place(&place)?))
            }
            Some(kind) => {
                let (own, more) = self.membership(kind.noun()?, &who)?;
                filters.extend(own);
                conditions.extend(more);
            }
        }
        // Nothing is anywhere but "at its location", so "its" is something else's.
        let is_its = |place: &Term| {
            place.as_noun().and_then(Noun::phrase).and_then(|it| it.owner.as_ref()).and_then(Noun::pronoun)
                == Some(Pronoun::Its)
        };
        let is_own_place =
            |place: &Term| is_its(place) && place.as_noun().and_then(Noun::place_word) == Some(PlaceWord::Location);
        let is_elses = has!(clause, AdjunctKind::At(place) if is_own_place(place));
        let own: Vec<_> = self.discourse.referents.extract_if(.., |it| is_elses && it.item.things == who).collect();
        filters.extend(self.states(clause, &who)?);
        self.discourse.referents.extend(own);
        if who == Selector::This
            && let Some(Filter::In { zone }) = filters.iter().find(|filter| matches!(filter, Filter::In { .. }))
        {
            self.discourse.own_zone = Some(*zone).filter(|zone| *zone != Zone::Board && !clause.mood.is_negated);
        }
        if filters.is_empty() && conditions.is_empty() && is_bare {
            return Err(clause.lacks("what"));
        }
        self.mention_place(clause.span, &who, &filters);
        if !clause.mood.is_negated {
            self.discourse.learn(&who, filters.clone());
        }
        let test = match &filters[..] {
            [Filter::Not { filter }] if party.number == Number::One && clause.verb.state.is_some() => {
                negate(is(who, vec![(**filter).clone()]))
            }
            _ => is(who, filters),
        };
        Ok(every([vec![test], conditions].concat()))
    }

    /// The adjectives or participles in the verb's place.
    fn role(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Option<Filter>> {
        if clause.main_verb() == Verb::Be && clause.verb.state.is_none() && clause.mood.voice == Voice::Is {
            return Ok(None);
        }
        let mut filters = Vec::new();
        for word in clause.verbs() {
            let is_state = clause.mood.voice == Voice::Is || matches!(word.verb, Verb::Attack | Verb::Defend);
            filters.push(match (self.relation(word, clause, &party.things)?, word.state.and_then(state_filter)) {
                (Some(filter), _) => filter,
                (None, Some(filter)) if is_state => filter,
                (None, _) => return unsupported(word.span),
            });
        }
        let role = joined_filters(clause.junction, filters);
        self.demand(
            if party.span == Span::default() { clause.span } else { party.span },
            &party.things,
            Need::new(kinds_passing(&role), "be like this"),
        )?;
        self.require_holder(clause.span, &party.things, &role)?;
        Ok(Some(role))
    }

    /// "A gear", "the only unit you control there": the filters, and what else has to hold.
    fn membership(&mut self, noun: &Noun, who: &Selector) -> Lowered<(Vec<Filter>, Vec<Condition>)> {
        if matches!(noun.determiner(), Some(Determiner::Each | Determiner::All)) {
            return unsupported(noun.span);
        }
        if let NounKind::List(list) = &noun.kind {
            let options = list.items.iter().map(|item| match self.membership(item, who)? {
                (filters, more) if more.is_empty() => Ok(every_filter(filters)),
                _ => unsupported(item.span),
            });
            return Ok((vec![joined_filters(list.junction, options.collect::<Lowered<_>>()?)], Vec::new()));
        }
        let is_placed = noun.phrase().is_some_and(|it| {
            it.restrictions.iter().any(
                |it| matches!(&it.kind, RestrictionKind::At(place) | RestrictionKind::From(place) if place.is_zones()),
            )
        });
        let Extent { things, quantifier, .. } = self.quantified(noun, Need::ANY)?;
        Ok(match (things, quantifier) {
            (Selector::All { query }, Quantifier::Only) => {
                let others = restrict(Selector::All { query: query.clone() }, vec![except(who.clone())]);
                (query.filters, vec![negate(exists(others))])
            }
            (Selector::All { query }, Quantifier::Some | Quantifier::Bare | Quantifier::Every)
                if !is_placed && !matches!(query.among, Range::Within { .. }) =>
            {
                (query.filters, Vec::new())
            }
            (one_of, Quantifier::Definite | Quantifier::Some | Quantifier::Bare) => {
                (vec![Filter::Is { one_of }], Vec::new())
            }
            _ => return unsupported(noun.span),
        })
    }

    /// The adjuncts that say how or where something is.
    pub(super) fn states(&mut self, clause: &mut Clause, who: &Selector) -> Lowered<Vec<Filter>> {
        let mut filters = Vec::new();
        filters.extend(clause.take_adverb(Adverb::Alone).map(|_| status(Status::Alone)));
        filters.extend(clause.take_adverb(Adverb::OneOnOne).map(|_| status(Status::OneOnOne)));
        filters.extend(take!(clause, AdjunctKind::InFight(period) => in_fight(period)));
        filters.extend(take!(clause, AdjunctKind::State(state) => state).and_then(state_filter));
        while let Some(place) = take!(clause, AdjunctKind::At(place) => place) {
            filters.push(match &place.kind {
                TermKind::Zones(zones) => self.zone_test(zones, who)?,
                _ if place.noun()?.determiner() == Some(&Determiner::Each) => return unsupported(place.span),
                _ => Link::Location.is(self.tested_place(&place)?),
            });
        }
        Ok(filters)
    }

    /// "In your trash", "in an opponent's hand". This card is asked about in its owner's zones.
    fn zone_test(&mut self, ast::Zones { is_outside, zones }: &ast::Zones, who: &Selector) -> Lowered<Filter> {
        let mut options = Vec::new();
        for zone in zones {
            let is_known =
                |owner: &Noun| owner.kind == NounKind::You && matches!(who, Selector::This | Selector::Grantor);
            let is_others = zone.owner.as_ref().is_some_and(|owner| !is_known(owner)) && !crate::noun::is_owners(zone);
            let owner = if is_others { self.zone_owner(zone)? } else { None };
            options.push(every_filter(
                [Filter::In { zone: zone.zone }].into_iter().chain(owner.map(|it| Link::Owner.is(it))).collect(),
            ));
        }
        Ok(if *is_outside { not(any_filter(options)) } else { any_filter(options) })
    }

    /// A participle that says how something stands to something else: "attached to me", "being chosen by a spell".
    fn relation(&mut self, word: VerbWord, clause: &mut Clause, who: &Selector) -> Lowered<Option<Filter>> {
        Ok(Some(match word.verb {
            _ if word.form != Form::Past => return Ok(None),
            Verb::Attach if let Some(host) = take!(clause, AdjunctKind::To(host) => host) => {
                Link::Host.is(self.tested(host.noun()?, Need::OBJECT)?)
            }
            Verb::Banish if let Some(source) = take!(clause, AdjunctKind::With(source) => source) => {
                Filter::BanishedWith { source: self.tested(source.noun()?, Need::OBJECT)?.sorted()? }
            }
            Verb::Control | Verb::Own => {
                let by = take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by whom"))?;
                if word.verb == Verb::Own { Link::Owner } else { Link::Controller }
                    .is(self.tested(by.noun()?, Need::PLAYER)?)
            }
            Verb::Choose if let Some(by) = take!(clause, AdjunctKind::By(by) => by) => {
                let var = self.var_like(word.span, who)?;
                let is_chosen = self.presence(by.noun()?, &|_| vec![Link::Target.is(bound(var))])?;
                self.such_that(var, is_chosen)
            }
            Verb::Empower if let Some(times) = take!(clause, AdjunctKind::Repetition(times) => times) => {
                let (relation, times) = self.repetition(&times)?;
                Filter::Stat { stat: Stat::Empowered, is: at_least_unless(relation, times) }
            }
            _ => return Ok(None),
        }))
    }

    /// "Has [Tank]", "have 3 or more XP", "control a Poro".
    pub(super) fn possession(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let who = party.things.clone();
        if let Some(gifts) = take!(clause, AdjunctKind::Gifts(gifts) => gifts) {
            return Ok(is(who, vec![self.held(&gifts)?]));
        }
        let Term { span, kind } = clause.need_object()?;
        let than = take!(clause, AdjunctKind::Than(than) if matches!(kind, TermKind::Measure(_) | TermKind::Noun(_)) && party.is_player => than);
        match kind {
            TermKind::Property(property) => {
                let among = take!(clause, AdjunctKind::Among(rivals) if !party.is_player && matches!(property.kind, PropertyKind::Best { .. }) => rivals);
                self.has_property(&property, party, among.as_ref())
            }
            TermKind::Likeness(likeness) => {
                let mut alike = Description::new(self.kinds(&who), Quantifier::Some, Number::One);
                self.likeness(span, &likeness, &mut alike).map(|()| is(who, alike.filters))
            }
            TermKind::Measure(measure) => match (&measure.share, than) {
                (Some(Share::Compared(degree)), Some(than)) if measure.qualifiers.is_empty() => {
                    let (stat, relation) = (
                        stat_measured(span, measure.unit)?,
                        if *degree == Degree::Up { Relation::Greater } else { Relation::Less },
                    );
                    self.versus(relation, &than, &|who| stat_of(stat, who), who)
                }
                (_, Some(than)) => unsupported(than.span),
                (_, None) => {
                    let test = self.measure_filter(&measure)?;
                    let stat = stat_measured(span, measure.unit)?;
                    self.demand(span, &who, Need::bearer(Some(stat)))?;
                    if !self.discourse.amounts.iter().any(|amount| amount.reach.contains(span.start)) {
                        self.mention_amount(span, stat_of(stat, who.clone()), Some(measure.unit), None);
                    }
                    Ok(is(who, vec![test]))
                }
            },
            TermKind::Tags { count, names } => {
                let only = self.listed_tags(span, count, &names)?;
                let wanted = Comparison::at_least(i32::try_from(only.len()).unwrap_or(i32::MAX));
                Ok(Condition::compare(Amount::Variety { aspect: Aspect::Tag, among: Box::new(who), only }, wanted))
            }
            TermKind::Noun(things) if party.is_player => self.holds(&things, than.as_ref(), who, clause.main_verb()),
            TermKind::Noun(buffs) if buffs.bare_kinds() == Some(&[Kind::Buff]) && buffs.determiner().is_some() => {
                let test =
                    self.quantified(&buffs, Need::ANY)?.quantifier.threshold().map_or_else(|| unsupported(span), Ok)?;
                Ok(if test == Comparison::at_most(0) {
                    negate(is(who, vec![Filter::BUFFED]))
                } else {
                    is(who, vec![Filter::Stat { stat: Stat::Buffs, is: test }])
                })
            }
            TermKind::Noun(things) if clause.main_verb() == Verb::Have => self.has_things(&things, who),
            _ => unsupported(span),
        }
    }

    /// A location has what is there, and a unit what is attached to it or what is said to be at its location.
    fn has_things(&mut self, things: &Noun, who: Selector) -> Lowered<Condition> {
        if Kinds::LOCATION.contains(self.kinds(&who)) {
            let place = if who == Selector::This { location_of(who) } else { who };
            return self.presence(things, &|_| vec![Link::Location.is(place.clone())]);
        }
        let found = self.trying(|this| this.extent(things, Need::ANY))?.things;
        if (Kinds::GEAR | Kinds::BUFF).intersects(self.kinds(&found))
            && self.kinds(&who).intersects(Kinds::PERMANENT)
            && self.kinds(&found) != Kinds::UNIT
        {
            return self.presence(things, &|_| vec![Link::Host.is(who.clone())]);
        }
        let is_beside = query_of(&found).is_some_and(|it| {
            it.filters.iter().any(|it| matches!(it, Filter::Has { link: Link::Location, one_of: Selector::Of { .. } }))
        });
        if is_beside { self.presence(things, &|_| Vec::new()) } else { unsupported(things.span) }
    }

    fn has_property(&mut self, property: &Property, party: &Party, among: Option<&Noun>) -> Lowered<Condition> {
        let who = party.things.clone();
        match &property.kind {
            PropertyKind::Limits { is_total: true, .. } => Ok(every(
                self.stat_tests(property)?
                    .into_iter()
                    .map(|(stat, is)| Condition::compare(stat_of(stat, who.clone()), is))
                    .collect(),
            )),
            PropertyKind::Most { degree, things } if party.is_player => self.has_most(*degree, things, who, everyone()),
            PropertyKind::Best { degree, stat } if party.is_player => {
                let stat = one_stat(*stat)?;
                Ok(is(who, vec![Filter::Stat { stat, is: Comparison::exactly(extreme(*degree, stat, everyone())) }]))
            }
            PropertyKind::Best { degree, stat } if let Some(rivals) = among => {
                let stat = one_stat(*stat)?;
                let rivals = self.tested(rivals, Need::bearer(Some(stat)))?;
                // What has just left is ranked with those that it was among.
                Ok(is(
                    who,
                    vec![Filter::Stat {
                        stat,
                        is: comparison(
                            if *degree == Degree::Up { Relation::AtLeast } else { Relation::AtMost },
                            extreme(*degree, stat, rivals),
                        ),
                    }],
                ))
            }
            _ => {
                let filters = self.stat_filters(property)?;
                for filter in &filters {
                    if let Filter::Stat {
                        stat: stat @ (Stat::Might | Stat::Damage | Stat::Points | Stat::Xp), ..
                    } = filter
                    {
                        self.demand(property.span, &who, Need::bearer(Some(*stat)))?;
                    }
                }
                Ok(is(who, filters))
            }
        }
    }

    /// "6 or more XP", "no damage", as a test of what has them.
    pub fn measure_filter(&mut self, measure: &Measure) -> Lowered<Filter> {
        if let ([Qualifier::Lethal], Unit::Damage, None, None) =
            (&measure.qualifiers[..], measure.unit, &measure.share, &measure.pending)
        {
            return Ok(status(Status::LethallyDamaged));
        }
        if !measure.qualifiers.is_empty() || measure.pending.is_some() {
            return unsupported(measure.span);
        }
        let is = match measure.share {
            Some(Share::No) => Comparison::at_most(0),
            _ => self.threshold(measure)?.unwrap_or(Comparison::at_least(1)),
        };
        Ok(Filter::Stat { stat: stat_measured(measure.span, measure.unit)?, is })
    }

    /// "My Might is 5 or more", "your score is within 3 points of the Victory Score".
    pub(super) fn stat_fact(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let stat = party.stat.map_or(Ok(None), stat_named)?;
        if clause.main_verb() != Verb::Be || clause.verb.state.is_some() {
            return unsupported(clause.verb.span);
        }
        let tests = match (clause.object.take(), stat) {
            (Some(Term { kind: TermKind::Within { distance, of }, span }), Some(stat)) => match self.amount(&of)? {
                goal @ Amount::VictoryScore => {
                    vec![(stat, comparison(Relation::AtLeast, difference(goal, figure(distance))))]
                }
                _ => return unsupported(span),
            },
            (Some(object), _) => self.term_limits(stat, &object)?,
            (None, Some(stat)) if has!(clause, AdjunctKind::EqualTo(_)) => {
                vec![(stat, Comparison::exactly(self.scaled(None, clause)?))]
            }
            (None, _) => return Err(clause.lacks("how much")),
        };
        if party.is_total {
            return Ok(every(
                tests
                    .into_iter()
                    .map(|(stat, is)| Condition::compare(stat_of(stat, party.things.clone()), is))
                    .collect(),
            ));
        }
        Ok(is(party.things.clone(), tests.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect()))
    }
}
