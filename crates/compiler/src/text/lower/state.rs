//! What something is, or has.

use super::amount::{figure, stat_named};
use super::clause::Clause;
use super::condition::joined;
use super::description::{Description, status_of};
use super::event::Party;
use super::noun::{Quantifier, is_list};
use super::place::{landmark, zone_of};
use super::restriction::in_fight;
use super::{Junction, Lowered, Lowerer, Stance, Verb, items, junction, part, unsupported};
use crate::text::Problem;
use crate::text::build::*;
use crate::text::discourse::{Demand, Number, Placed, Rank, Seeks};
use crate::text::sort::{Kinds, Need, kinds_passing};
use rift_ir1::{Amount, Aspect, Condition, Filter, Link, Range, Relation, Selector, Stat, Status, Zone};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// "Is stunned", "is at a battlefield", "is a gear", "defends alone".
    pub(super) fn state<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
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
            let need = Need::new(kinds_passing(role), "be like this");
            self.discourse.demands.push(Demand { selector: who.clone(), words: party.words.clone(), need });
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
                vec![status(Status::InCombat), not(Filter::Same { aspect: Aspect::Controller, with: who.clone() })];
            conditions.push(self.presence(landmark(with), foes)?);
        }
        if let Some(side) = clause.take(Rule::side) {
            let other = clause.need_object()?;
            let with = match self.described.first() {
                Some(outer) if other.word() == "it" => bound(*outer),
                _ => self.tested(other, Need::OBJECT)?,
            };
            let allied = Filter::Same { aspect: Aspect::Controller, with };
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
            let beside = vec![role.clone(), Filter::Friendly, Link::Location.is(location_of(who.clone()))];
            conditions.push(self.presence(landmark(with), beside)?);
        }
        let mut filters: Vec<_> = role.into_iter().collect();
        if let Some(object) = clause.object.take() {
            if object.has(Rule::place_word) && !filters.is_empty() {
                filters.push(Link::Location.is(self.place(object)?));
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
        conditions.insert(
            0,
            match &filters[..] {
                [Filter::Not { filter }] if party.number == Number::One && clause.word.word().starts_with("un") => {
                    negate(is(who, vec![(**filter).clone()]))
                }
                _ => is(who, filters),
            },
        );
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
                        .map(|zone| Ok(Filter::In { zone: zone_of(zone)? }))
                        .collect::<Lowered<_>>()?,
                )),
                None => filters.push(Link::Location.is(self.in_stance(Stance::Test, |this| this.place(landmark(at)))?)),
            }
        }
        Ok(filters)
    }

    /// A participle that says how something stands to something else: "attached to me", "being chosen by a spell".
    fn relation(&mut self, verb: Node<'_>, clause: &mut Clause<'_>, who: &Selector) -> Lowered<Option<Filter>> {
        Ok(Some(match verb.word() {
            "attached" if let Some(to) = clause.take(Rule::to) => {
                let host = self.tested(landmark(to), Need::OBJECT)?;
                Link::Host.is(host)
            }
            "controlled" => {
                Link::Controller.is(self.tested(landmark(clause.need(Rule::by, "by whom")?), Need::PLAYER)?)
            }
            "owned" => Link::Owner.is(self.tested(landmark(clause.need(Rule::by, "by whom")?), Need::PLAYER)?),
            "chosen" if let Some(by) = clause.take(Rule::by) => {
                let var = self.var_like(verb, who)?;
                such_that(var, self.presence(landmark(by), vec![Link::Target.is(bound(var))])?)
            }
            "empowered" if let Some(times) = clause.take(Rule::repetition) => {
                let (relation, times) = self.repetition(times)?;
                Filter::Stat { stat: Stat::Empowered, is: comparison(relation.unwrap_or(Relation::AtLeast), times) }
            }
            _ => return Ok(None),
        }))
    }

    /// After "I'm at a battlefield", "there" is that one.
    pub(super) fn mention_place(&mut self, words: Node<'_>, who: &Selector, filters: &[Filter]) {
        if let Some(Filter::Has { link: Link::Location, one_of: place @ Selector::All { .. } }) = filters.last() {
            let there = if self.kinds(place) == Kinds::BATTLEFIELD { battlefield_of } else { location_of };
            self.mention(words.span(), there(who.clone()), Number::One, Rank::Fresh);
        }
    }

    /// "Has [Tank]", "have 3 or more XP", "control a Poro".
    pub(super) fn possession<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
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
                if !best.has(Rule::stat) {
                    return self.has_most(best, who, all(Range::Players, Vec::new()));
                }
                let (stat, amount) = self.extreme(best, all(Range::Players, Vec::new()))?;
                Ok(is(who, vec![Filter::Stat { stat, is: comparison(Relation::Exactly, amount) }]))
            }
            Rule::property => Ok(is(who, self.stat_filters(object)?)),
            Rule::gifts if object.has(Rule::named_word) && object.children().count() == 1 => {
                Ok(is(who, vec![Filter::Named { word: self.referent(object, Seeks::Objects(Verb::Name))? }]))
            }
            Rule::likeness => {
                let mut alike = Description::new(self.kinds(&who), Quantifier::Some, Number::One);
                self.feature(object, &mut alike).map(|()| is(who, alike.filters))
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
                self.versus(object, than, &|who| Ok(count_held(&things, who)), who)
            }
            _ if party.is_player => {
                let is_owner = clause.verb == Verb::Own;
                self.presence_with(object, &|things| {
                    vec![if is_owner { Link::Owner.is(who.clone()) } else { held_by(things, who.clone()) }]
                })
            }
            _ if object.last_token().word == "buff"
                && object.children().count() == 2
                && object.has(Rule::determiner) =>
            {
                let test = self.counted(object, Need::ANY)?.threshold().map_or_else(|| unsupported(object), Ok)?;
                Ok(match test == comparison(Relation::AtMost, 0) {
                    true => negate(is(who, vec![Filter::BUFFED])),
                    false => is(who, vec![Filter::Stat { stat: Stat::Buffs, is: test }]),
                })
            }
            _ => {
                clause.take_where(|node| node.is(Rule::state) || node.word() == "attached");
                self.presence(object, vec![Link::Host.is(who)])
            }
        }
    }

    /// "The most cards in hand": none of the rivals has more.
    pub(super) fn has_most(&mut self, best: Node<'_>, who: Selector, rivals: Selector) -> Lowered<Condition> {
        let things = self.counted(best.last(), Need::ANY)?.selector;
        let relation = if matches!(best.first().word(), "most" | "highest" | "greatest") {
            Relation::Greater
        } else {
            Relation::Less
        };
        let var = self.var_like(best, &rivals)?;
        let beats = Condition::Compare {
            amount: count_held(&things, bound(var)),
            is: comparison(relation, count_held(&things, who)),
        };
        Ok(negate(exists(restrict(rivals, vec![such_that(var, beats)]))))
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
            Ok::<_, Box<Problem>>(Condition::Compare {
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
    pub(super) fn stat_fact<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Condition> {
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
}

/// A player controls what is in play, and owns what is not.
fn held_by(things: &Selector, player: Selector) -> Filter {
    let is_put_away = |zone: &Zone| !matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown);
    match things {
        Selector::All { query } if matches!(&query.among, Range::Zones { zones } if zones.iter().all(is_put_away)) => {
            Link::Owner.is(player)
        }
        _ => Link::Controller.is(player),
    }
}

/// How many of these things a player has, whoever's hand or trash the words seemed to name.
fn count_held(things: &Selector, player: Selector) -> Amount {
    let mut anyones = things.clone();
    if let Selector::All { query } = &mut anyones {
        query.filters.retain(|filter| !matches!(filter, Filter::Has { link: Link::Owner, .. }));
    }
    count(restrict(anyones, vec![held_by(things, player)]))
}
