//! What is or is not so.

use rift_ir::{Amount, Aspect, Condition, Filter, Range, Relation, Selector, Stat, Status, Zone};
use rift_syntax::text::{Node, Rule};

use super::amount::{figure, how_many, stat_named};
use super::clause::Clause;
use super::description::{aspect_of, name_of, status_of};
use super::event::Party;
use super::history::is_dated;
use super::noun::{Quantifier, is_list};
use super::place::landmark;
use super::restriction::in_fight;
use super::{Junction, Lowered, Lowerer, Stance, Verb, items, junction, part, sole, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Placed, Rank, Seeks};
use crate::text::sort::{Kinds, Need};

fn joined(junction: Junction, conditions: Vec<Condition>) -> Condition {
    if junction == Junction::And { every(conditions) } else { any(conditions) }
}

impl Lowerer<'_> {
    /// The condition in an "if", "while" or "unless" clause, or in a list of facts.
    pub(super) fn condition(&mut self, node: Node<'_>) -> Lowered<Condition> {
        let facts = node.child(Rule::facts).unwrap_or(node);
        if node.is(Rule::fight_here) {
            return Ok(is(self.here(node.last())?, vec![in_fight(node)]));
        }
        if node.is(Rule::outside_of) {
            return Ok(negate(Condition::During { time: self.time(node.first())? }));
        }
        let mut conditions = Vec::new();
        for (fact, clause) in items(facts).zip(Clause::all(facts)?) {
            conditions.push(self.in_stance(Stance::Test, |this| match fact.child(Rule::existential) {
                Some(existential) => this.existence(existential, Vec::new()),
                None => this.fact(clause, node),
            })?);
        }
        let condition = joined(junction(facts)?, conditions);
        Ok(if node.is(Rule::unless_clause) { negate(condition) } else { condition })
    }

    fn fact(&mut self, mut clause: Clause<'_>, whole: Node<'_>) -> Lowered<Condition> {
        let Some(subject) = clause.subject else { return unsupported(clause.node) };
        clause.take_where(|node| node.is(Rule::moment) && self.claimed.contains(&node.span().start));
        let verb = clause.verb;
        let condition = match verb {
            Verb::Be
                if subject.word() == "it"
                    && let Some(time) = clause.take_object(Rule::time) =>
            {
                Condition::During { time: self.time(time)? }
            }
            Verb::Be if subject.word() == "it" && clause.word.word() == "empty" => {
                negate(exists(self.referent(subject, Seeks::Pool)?))
            }
            Verb::Be if matches!(subject.rule(), Rule::number_of | Rule::extreme) => {
                let amount = self.amount(subject)?;
                let limits = self.limits(Some(Stat::Might), clause.need_object()?)?;
                every(limits.into_iter().map(|(_, is)| Condition::Compare { amount: amount.clone(), is }).collect())
            }
            Verb::Do
                if clause.object.is_none()
                    && (matches!(subject.word(), "you" | "they" | "it" | "i" | "that" | "its")) =>
            {
                let words = whole.span().start..clause.node.span().end;
                let var = self.refer(clause.node, Seeks::Done(None))?;
                self.discourse.anaphors.last_mut().into_iter().for_each(|anaphor| anaphor.words = words.clone());
                Condition::Did { var }
            }
            // What this card chooses as it is played can change what it costs.
            Verb::Choose if subject.is(Rule::you) && !clause.mood.past => {
                let mut target = self.tested(clause.need_object()?, Need::ANY)?;
                if let Selector::All { query } = &mut target
                    && query.among == in_zone(Zone::Board)
                    && query.filters.iter().all(|filter| crate::text::sort::kinds_passing(filter) != Kinds::UNIT)
                {
                    query.among = Range::Anywhere;
                }
                is(Selector::This, vec![Filter::Chooses { target }])
            }
            _ => {
                let party = self.party(subject, &clause)?;
                let condition = self.quantified(&mut clause, &party)?;
                return clause.finish().map(|()| condition);
            }
        };
        clause.finish()?;
        Ok(if clause.mood.negated { negate(condition) } else { condition })
    }

    /// A fact about the location that the filters name: "where you have units", "where an enemy unit is alone".
    pub(super) fn fact_at(&mut self, mut clause: Clause<'_>, here: Vec<Filter>) -> Lowered<Condition> {
        let mut party = self.party(clause.subject.map_or_else(|| unsupported(clause.node), Ok)?, &clause)?;
        let condition = match clause.object.take() {
            Some(objects) if party.is_player && matches!(clause.verb, Verb::Have | Verb::Control) => {
                let present = self.presence(
                    objects,
                    here.into_iter().chain([Filter::ControlledBy { player: party.selector }]).collect(),
                )?;
                if clause.mood.negated { negate(present) } else { present }
            }
            None if clause.verb == Verb::Be && clause.verbs.is_empty() && party.quantifier == Quantifier::Definite => {
                is(party.selector, here)
            }
            None if clause.verb == Verb::Be => {
                party.selector = restrict(party.selector, here);
                self.quantified(&mut clause, &party)?
            }
            _ => return unsupported(clause.node),
        };
        clause.finish().map(|()| condition)
    }

    /// A predicate of as many of the subject as its determiner says.
    fn quantified<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let is_collective = clause.object_is(Rule::tag_set)
            || clause.object.is_some_and(|object| object.has(Rule::total))
            || clause.subject.is_some_and(|subject| subject.has(Rule::total));
        if party.quantifier == Quantifier::Definite
            || is_collective
            || is_past_event(clause)
                && (!party.is_player || !clause.mood.negated && party.quantifier != Quantifier::Every)
        {
            return self.predication(clause, party);
        }
        let var = self.var_like(clause.node, &party.selector)?;
        self.mention_in(party.words.end..clause.node.span().end, party.words.clone(), bound(var), Number::Either);
        let holds = self
            .predication(clause, &Party { selector: bound(var), quantifier: Quantifier::Definite, ..party.clone() })?;
        let passing = |condition| restrict(party.selector.clone(), vec![such_that(var, condition)]);
        let is_owned =
            clause.subject.is_some_and(|subject| subject.has(Rule::owner)) && !party.is_player && party.stat.is_none();
        if party.quantifier == Quantifier::Every || party.quantifier == Quantifier::Bare && is_owned {
            return Ok(negate(exists(passing(negate(holds)))));
        }
        // Only one player can control a thing, so "their" after this is that one's.
        if let (true, Condition::Is { subject, filters }) = (party.is_player, &holds)
            && filters[..] == [Filter::ControlledBy { player: bound(var) }]
        {
            self.mention(
                clause.node.span(),
                Selector::ControllerOf { of: Box::new(subject.clone()) },
                Number::One,
                Rank::Topic,
            );
        }
        // Words after the condition can speak of what it found, if there can be only one, or as a group.
        if clause.node.mentions("alone") || party.number == Number::Many && !party.is_player {
            self.mention(clause.node.span(), passing(holds.clone()), party.number, Rank::Topic);
        }
        let extent = super::noun::Extent {
            quantifier: party.quantifier.clone(),
            ..super::noun::Extent::definite(Selector::This, party.number)
        };
        Ok(Condition::Compare {
            amount: count(passing(holds)),
            is: extent.threshold().map_or_else(|| unsupported(clause.node), Ok)?,
        })
    }

    /// What a clause says of particular things.
    pub(super) fn predication<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let who = party.selector.clone();
        clause.take_word("already");
        let verb = clause.verb;
        let condition = match verb {
            _ if party.stat.is_some() => self.stat_fact(clause, party)?,
            _ if is_past_event(clause) && is_dated(clause) => return self.history(clause, party, None),
            Verb::Do if clause.object.is_none() => {
                is(who, vec![Filter::Is { one_of: self.referent(clause.node, Seeks::Doers(None))? }])
            }
            Verb::Choose if let Some(ballot) = clause.take_object(Rule::ballot) => {
                let name = name_of(ballot)?;
                let Some((_, var)) = self.ballots.iter().find(|(word, _)| *word == name) else {
                    return unsupported(ballot);
                };
                is(who, vec![Filter::Is { one_of: bound(*var) }])
            }
            _ if is_past_event(clause) => self.just_now(clause, party)?,
            Verb::Have | Verb::Control | Verb::Own if !clause.is_passive() => self.possession(clause, party)?,
            Verb::Cost => is(who, self.cost_test(clause.need_object()?)?),
            Verb::Choose if !party.is_player && !clause.is_passive() => {
                let object = clause.need_object()?;
                let mut filters = vec![Filter::Chooses {
                    target: self
                        .tested(if object.is(Rule::chosen_alone) { object.first() } else { object }, Need::ANY)?,
                }];
                if object.is(Rule::chosen_alone) {
                    filters.push(not(Filter::Chooses { target: self.counted(object.last(), Need::ANY)?.selector }));
                }
                is(who, filters)
            }
            Verb::Share => {
                let shared = clause.need_object()?;
                let aspect =
                    if shared.is(Rule::named_aspect) { aspect_of(shared) } else { return unsupported(shared) };
                is(
                    who,
                    vec![Filter::Shares {
                        aspect,
                        with: self.tested(landmark(clause.need(Rule::with, "with what")?), Need::OBJECT)?,
                    }],
                )
            }
            _ => self.state(clause, party)?,
        };
        Ok(if std::mem::take(&mut clause.mood.negated) { negate(condition) } else { condition })
    }

    /// "Is stunned", "is at a battlefield", "is a gear", "defends alone".
    fn state<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let who = party.selector.clone();
        let mut words = Vec::new();
        for verb in clause.verbs.clone() {
            words.push(match (verb.word(), status_of(verb.word())) {
                _ if let Some(filter) = self.relation(verb, clause, &who)? => filter,
                ("hidden", _) => Filter::In { zone: Zone::Facedown },
                ("attack" | "defend", Some(state)) => state,
                (_, Some(state)) if clause.mood.is => state,
                _ => return unsupported(verb),
            });
        }
        if words.is_empty() && clause.verb != Verb::Be {
            return unsupported(clause.word);
        }
        let role = (!words.is_empty())
            .then(|| if clause.junction == Junction::And { every_filter(words) } else { any_filter(words) });
        if let Some(role) = &role
            && !party.words.is_empty()
        {
            let need = Need::new(crate::text::sort::kinds_passing(role), "be like this");
            self.discourse.demands.push(crate::text::discourse::Demand {
                selector: who.clone(),
                words: party.words.clone(),
                need,
            });
        }
        // "It's not there already": whether it is on the board at all.
        if role.is_none()
            && clause.node.mentions("already")
            && clause.take_where(|node| node.word() == "there").is_some()
        {
            return Ok(exists(who));
        }
        let mut conditions = Vec::new();
        if clause.node.mentions("combat")
            && role.is_none()
            && let Some(with) = clause.take(Rule::with)
        {
            let foes =
                vec![status(Status::InCombat), not(Filter::Shares { aspect: Aspect::Controller, with: who.clone() })];
            conditions.push(self.presence(landmark(with), foes)?);
        }
        if let Some(side) = clause.take(Rule::side) {
            let other = clause.need_object()?;
            let with = match self.described.first() {
                Some(outer) if other.word() == "it" => bound(*outer),
                _ => self.tested(other, Need::OBJECT)?,
            };
            let allied = Filter::Shares { aspect: Aspect::Controller, with };
            return Ok(is(who, vec![if side.word() == "enemy" { not(allied) } else { allied }]));
        }
        // "They are both spells or both units".
        if let Some(list) =
            clause.object.take_if(|list| is_list(*list) && party.number == Number::Many && role.is_none())
        {
            let each = |this: &mut Self, item| {
                let (mut filters, mut more) = (Vec::new(), Vec::new());
                this.membership(item, &who, &mut filters, &mut more)?;
                Ok(every(std::iter::once(is(who.clone(), filters)).chain(more).collect()))
            };
            return Ok(joined(junction(list)?, items(list).map(|item| each(self, item)).collect::<Lowered<_>>()?));
        }
        if let (Some(role), Some(with)) = (&role, clause.peek(Rule::with)) {
            clause.take(Rule::with);
            let beside = vec![role.clone(), Filter::Friendly, Filter::At { location: location_of(who.clone()) }];
            conditions.push(self.presence(landmark(with), beside)?);
        }
        let mut filters: Vec<_> = role.into_iter().collect();
        if let Some(object) = clause.object.take() {
            if object.has(Rule::place_word) && !filters.is_empty() {
                filters.push(Filter::At { location: self.place(object)? });
            } else {
                self.membership(object, &who, &mut filters, &mut conditions)?;
            }
        }
        filters.extend(self.states(clause)?);
        if who == Selector::This
            && let Some(Filter::In { zone }) = filters.iter().find(|filter| matches!(filter, Filter::In { .. }))
        {
            self.zone = Some(*zone).filter(|zone| *zone != Zone::Board);
        }
        if !party.words.is_empty() {
            self.mention_place(clause.node, &who, &filters);
        }
        conditions.insert(0, is(who, filters));
        Ok(every(conditions))
    }

    /// "Is a gear", "is the only unit you control there".
    fn membership(
        &mut self,
        object: Node<'_>,
        who: &Selector,
        filters: &mut Vec<Filter>,
        conditions: &mut Vec<Condition>,
    ) -> Lowered<()> {
        if is_list(object) {
            let mut options = Vec::new();
            for item in items(object) {
                let mut own = Vec::new();
                self.membership(item, who, &mut own, conditions)?;
                options.push(every_filter(own));
            }
            filters.push(if junction(object)? == Junction::And { every_filter(options) } else { any_filter(options) });
            return Ok(());
        }
        if object.is(Rule::property) {
            return self.stat_filters(object).map(|tests| filters.extend(tests));
        }
        let extent = self.counted(object, Need::ANY)?;
        match (extent.selector, extent.quantifier) {
            (Selector::All { query }, Quantifier::Only) => {
                conditions
                    .push(negate(exists(restrict(Selector::All { query: query.clone() }, vec![except(who.clone())]))));
                filters.extend(query.filters);
            }
            (Selector::All { query }, Quantifier::Some | Quantifier::Bare | Quantifier::Every)
                if object.find(Rule::zones).is_none() && !matches!(query.among, Range::Within { .. }) =>
            {
                filters.extend(query.filters);
            }
            (one_of, Quantifier::Definite | Quantifier::Some | Quantifier::Bare) => filters.push(Filter::Is { one_of }),
            _ => return unsupported(object),
        }
        Ok(())
    }

    /// The complements that say how or where something is.
    pub(super) fn states(&mut self, clause: &mut Clause<'_>) -> Lowered<Vec<Filter>> {
        let mut filters = Vec::new();
        filters.extend(clause.take_word("alone").map(|_| status(Status::Alone)));
        filters.extend(clause.take(Rule::one_on_one).map(|_| status(Status::OneOnOne)));
        let is_fight = |node: Node<'_>| {
            node.is(Rule::in_fight)
                || node.is(Rule::during)
                    && node.word() == "in"
                    && matches!(node.last_token().word, "combat" | "showdown")
        };
        filters.extend(clause.take_where(is_fight).map(in_fight));
        filters.extend(clause.take(Rule::state).and_then(|state| status_of(state.word())));
        while let Some(at) = clause.take(Rule::at) {
            match at.child(Rule::zones) {
                Some(zones) => filters.push(any_filter(
                    zones
                        .all(Rule::zone)
                        .map(|zone| Ok(Filter::In { zone: super::place::zone_of(zone)? }))
                        .collect::<Lowered<_>>()?,
                )),
                None => filters
                    .push(Filter::At { location: self.in_stance(Stance::Test, |this| this.place(landmark(at)))? }),
            }
        }
        Ok(filters)
    }

    /// "Has [Tank]", "have 3 or more XP", "control a Poro".
    fn possession<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let (who, object) =
            (party.selector.clone(), clause.take(Rule::gifts).map_or_else(|| clause.need_object(), Ok)?);
        match object.rule() {
            Rule::property if object.has(Rule::total) => {
                let totals = self
                    .property(object)?
                    .into_iter()
                    .map(|(stat, is)| Condition::Compare { amount: stat_of(stat, who.clone()), is });
                Ok(every(totals.collect()))
            }
            Rule::property if let Some(best) = object.child(Rule::best).filter(|_| party.is_player) => {
                let (stat, amount) = self.extreme(best, all(Range::Players, Vec::new()))?;
                Ok(is(who, vec![Filter::Stat { stat, is: comparison(Relation::Exactly, amount) }]))
            }
            Rule::property => Ok(is(who, self.stat_filters(object)?)),
            Rule::gifts if object.has(Rule::named_word) && object.children().count() == 1 => {
                Ok(is(who, vec![Filter::Named { word: self.referent(object, Seeks::Objects(Verb::Name))? }]))
            }
            Rule::gifts | Rule::gifts_held => Ok(is(who, vec![self.keywords_held(object)?])),
            Rule::measure if let Some(than) = clause.take(Rule::than) => {
                let stat = stat_named(part(object, Rule::unit_of_measure)?)?.map_or_else(|| unsupported(object), Ok)?;
                self.versus(object, than, &|who| Ok(stat_of(stat, who)), who)
            }
            Rule::measure => {
                clause.take_where(|node| node.tokens().len() == 2 && node.word() == "on");
                self.has_measure(object, who)
            }
            Rule::tag_set => {
                let only = self.listed_tags(object)?;
                let wanted = i32::try_from(only.len()).unwrap_or(i32::MAX);
                Ok(Condition::Compare {
                    amount: Amount::Variety { aspect: Aspect::Tag, among: Box::new(who), only },
                    is: comparison(Relation::AtLeast, wanted),
                })
            }
            _ if let Some(than) = clause.take(Rule::than) => {
                let things = self.counted(object, Need::ANY)?.selector;
                let mut whose = things.clone();
                if let Selector::All { query } = &mut whose {
                    query.filters.retain(|filter| !matches!(filter, Filter::OwnedBy { .. }));
                }
                self.versus(object, than, &|who| Ok(count(restrict(whose.clone(), vec![held_by(&things, who)]))), who)
            }
            _ if party.is_player => {
                let is_owner = clause.verb == Verb::Own;
                self.presence_with(object, &|things| {
                    vec![if is_owner { Filter::OwnedBy { player: who.clone() } } else { held_by(things, who.clone()) }]
                })
            }
            _ => {
                clause.take_where(|node| node.is(Rule::state) || node.word() == "attached");
                self.presence(object, vec![Filter::AttachedTo { host: who }])
            }
        }
    }

    /// "More points than an opponent": than some player, or than each.
    fn versus(
        &mut self,
        object: Node<'_>,
        than: Node<'_>,
        amount: &dyn Fn(Selector) -> Lowered<Amount>,
        who: Selector,
    ) -> Lowered<Condition> {
        let relation = match object.word() {
            "more" => Relation::Greater,
            "fewer" | "less" => Relation::Less,
            _ => return unsupported(than),
        };
        let rivals = self.counted(than.first(), Need::PLAYER)?;
        let beats = |rival| {
            Ok::<_, Box<crate::text::Problem>>(Condition::Compare {
                amount: amount(who.clone())?,
                is: comparison(relation, amount(rival)?),
            })
        };
        if rivals.quantifier == Quantifier::Definite {
            return beats(rivals.selector);
        }
        let var = self.var_like(than, &rivals.selector)?;
        Ok(match rivals.quantifier {
            Quantifier::Some if than.first().word() != "any" => {
                exists(restrict(rivals.selector, vec![such_that(var, beats(bound(var))?)]))
            }
            _ => negate(exists(restrict(rivals.selector, vec![such_that(var, negate(beats(bound(var))?))]))),
        })
    }

    /// "Have 6 or more XP", "has damage".
    pub(super) fn has_measure(&mut self, measure: Node<'_>, who: Selector) -> Lowered<Condition> {
        let stat = match stat_named(part(measure, Rule::unit_of_measure)?)? {
            Some(stat @ (Stat::Points | Stat::Xp | Stat::Damage)) if !measure.has(Rule::qualifier) => stat,
            _ => return unsupported(measure),
        };
        let test = if measure.word() == "no" {
            comparison(Relation::AtMost, 0)
        } else {
            self.threshold(measure)?.unwrap_or(comparison(Relation::AtLeast, 1))
        };
        if !self.discourse.amounts.iter().any(|amount| amount.reach.contains(&measure.span().start)) {
            self.discourse.amounts.push(Placed::after(measure.span(), stat_of(stat, who.clone())));
        }
        Ok(is(who, vec![Filter::Stat { stat, is: test }]))
    }

    /// "My Might is 5 or more", "your score is within 3 points of the Victory Score".
    fn stat_fact<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
        let stat = party.stat.map_or(Ok(None), stat_named)?;
        if clause.verb != Verb::Be {
            return unsupported(clause.word);
        }
        let tests = match (clause.object.take(), stat) {
            (Some(near), Some(stat)) if near.is(Rule::within) => {
                let goal = self.amount(near.last())?;
                if goal != Amount::VictoryScore {
                    return unsupported(near);
                }
                vec![(stat, comparison(Relation::AtLeast, difference(goal, figure(near.first())?)))]
            }
            (Some(object), _) if object.is(Rule::property) && !object.has(Rule::stat) && !object.has(Rule::versus) => {
                self.limits(stat, object.last())?
            }
            (Some(object), _) => self.limits(stat, object)?,
            (None, _) => return Err(clause.lacks("how much")),
        };
        if clause.subject.is_some_and(|subject| subject.has(Rule::total)) {
            return Ok(every(
                tests
                    .into_iter()
                    .map(|(stat, is)| Condition::Compare { amount: stat_of(stat, party.selector.clone()), is })
                    .collect(),
            ));
        }
        Ok(is(party.selector.clone(), tests.into_iter().map(|(stat, is)| Filter::Stat { stat, is }).collect()))
    }

    /// That there are as many of these as each noun says, among those that pass the filters for it.
    pub(super) fn presence_with(
        &mut self,
        nouns: Node<'_>,
        filters: &dyn Fn(&Selector) -> Vec<Filter>,
    ) -> Lowered<Condition> {
        let nouns = sole(nouns);
        if is_list(nouns) {
            return Ok(joined(
                junction(nouns)?,
                items(nouns).map(|noun| self.presence_with(noun, filters)).collect::<Lowered<_>>()?,
            ));
        }
        let mut extent = self.counted(nouns, Need::ANY)?;
        let filters = filters(&extent.selector);
        // In "an opponent has 3 cards in hand", the hand is theirs.
        if let (Selector::All { query }, [Filter::OwnedBy { .. }]) = (&mut extent.selector, &filters[..]) {
            query.filters.retain(|filter| *filter != Filter::OwnedBy { player: Selector::Performer });
        }
        match (extent.threshold(), &extent.quantifier) {
            (_, Quantifier::Definite)
                if extent.selector == location_of(Selector::This) && self.this() == Kinds::BATTLEFIELD =>
            {
                Ok(is(Selector::This, filters))
            }
            (_, Quantifier::Definite) => Ok(is(extent.selector, filters)),
            (_, Quantifier::Every) => Ok(negate(exists(restrict(extent.selector, vec![not(every_filter(filters))])))),
            (Some(test), _) => {
                let found = restrict(extent.selector, filters);
                if matches!(extent.quantifier, Quantifier::Counted(relation, _) if extent.number == Number::Many || relation == Some(Relation::Exactly))
                    || nouns.mentions("alone")
                {
                    self.mention(nouns.span(), found.clone(), extent.number, Rank::Fresh);
                }
                Ok(Condition::Compare { amount: how_many(found), is: test })
            }
            (None, _) => unsupported(nouns),
        }
    }

    /// After "I'm at a battlefield", "there" is that one.
    pub(super) fn mention_place(&mut self, words: Node<'_>, who: &Selector, filters: &[Filter]) {
        if let Some(Filter::At { location: place @ Selector::All { .. } }) = filters.last() {
            let there = if self.kinds(place) == Kinds::BATTLEFIELD { battlefield_of } else { location_of };
            self.mention(words.span(), there(who.clone()), Number::One, Rank::Fresh);
        }
    }

    /// A participle that says how something stands to something else: "attached to me", "being chosen by a spell".
    fn relation(&mut self, verb: Node<'_>, clause: &mut Clause<'_>, who: &Selector) -> Lowered<Option<Filter>> {
        Ok(Some(match verb.word() {
            "attached" if let Some(to) = clause.take(Rule::to) => {
                let host = self.tested(landmark(to), Need::OBJECT)?;
                let worn = Filter::AttachedTo { host: host.clone() };
                if !clause.mood.past {
                    return Ok(Some(worn));
                }
                // What was attached to a unit that has left the board has been detached from it (719.5).
                let var = self.var_like(verb, who)?;
                let from = Some(rift_ir::Place::At { location: host });
                any_filter(vec![
                    worn,
                    such_that(
                        var,
                        happened(rift_ir::EventPattern { from, ..event_on(rift_ir::Action::Detach, bound(var)) }),
                    ),
                ])
            }
            "controlled" => {
                Filter::ControlledBy { player: self.tested(landmark(clause.need(Rule::by, "by whom")?), Need::PLAYER)? }
            }
            "chosen" if let Some(by) = clause.take(Rule::by) => {
                let var = self.var_like(verb, who)?;
                such_that(var, self.presence(landmark(by), vec![Filter::Chooses { target: bound(var) }])?)
            }
            "empowered" if let Some(times) = clause.take(Rule::repetition) => {
                let (relation, times) = self.repetition(times)?;
                Filter::Stat { stat: Stat::Empowered, is: comparison(relation.unwrap_or(Relation::AtLeast), times) }
            }
            _ => return Ok(None),
        }))
    }

    /// "There is an enemy unit here", "there's a showdown here".
    pub(super) fn existence(&mut self, existential: Node<'_>, filters: Vec<Filter>) -> Lowered<Condition> {
        let what = existential.first();
        let condition = match (what.is(Rule::stretch), what.child(Rule::at)) {
            (false, _) => self.presence(what, filters)?,
            (true, _) if !filters.is_empty() || !matches!(what.first().last_token().word, "combat" | "showdown") => {
                return unsupported(what);
            }
            (true, None) if what.children().count() == 1 => Condition::During { time: self.time(what.first())? },
            (true, Some(at)) => exists(restrict(self.place(landmark(at))?, vec![in_fight(what.first())])),
            _ => return unsupported(what),
        };
        Ok(if existential.says("not") { negate(condition) } else { condition })
    }
}

/// A player controls what is in play, and owns what is not.
fn held_by(things: &Selector, player: Selector) -> Filter {
    let is_put_away = |zone: &Zone| !matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown);
    match things {
        Selector::All { query } if matches!(&query.among, Range::Zones { zones } if zones.iter().all(is_put_away)) => {
            Filter::OwnedBy { player }
        }
        _ => Filter::ControlledBy { player },
    }
}

/// Whether a clause tells of something that was done, rather than of how things are or were.
fn is_past_event(clause: &Clause<'_>) -> bool {
    let is_state =
        clause.mood.is && status_of(clause.word.word()).is_some() && !is_dated(clause) && !clause.has(Rule::this_way);
    let is_stative = matches!(clause.verb, Verb::Be | Verb::Have | Verb::Control | Verb::Own | Verb::Cost | Verb::Do)
        && !clause.mood.becomes;
    (clause.mood.past || clause.has(Rule::this_way)) && !is_state && !is_stative
}
