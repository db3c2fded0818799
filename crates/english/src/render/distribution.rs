//! One thing for each of several: "a unit each opponent controls", "deal damage to two units equal to their Might".

use rift_ir::{
    Amount, Aspect, Choice, Comparison, Effect, Filter, Group, Link, Next, NodeMut, Query, Range, Relation, Selector,
    Var, Walk, Zone,
};

use super::action::object_of;
use super::description::Determiner;
use super::effect::{Mood, unrecorded};
use super::english::{Noun, Number};
use super::history::GAP;
use super::reference::Referent;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn for_each_thing(&mut self, each: &Selector, var: Var, effect: &Effect, mood: Mood) -> String {
        let (one, referent) = (Selector::Bound { var }, self.referent(each));
        if let Effect::Deal { source: Some(source), .. } = unrecorded(effect)
            && *source == one
            && matches!(each, Selector::Bound { .. })
        {
            let subject = Noun::third(format!("each of {}", self.plural(each).text), Number::Singular);
            self.referents.bind_topic(var, referent.numbered(Number::Singular), subject);
            return self.clause(effect, mood);
        }
        let is_chosen = matches!(each, Selector::Chosen { .. });
        if object_of(unrecorded(effect)).is_some_and(|(_, object)| *object == one)
            && is_chosen == self.naturally("each")
        {
            let things = self.noun(each, &Determiner::Each);
            let referent = Referent { is_each: true, ..referent.numbered(things.number()) };
            let same = if let Selector::Chosen { choice } = each { Some(choice.var) } else { None };
            self.referents.bind_outcome(var, referent.clone(), same);
            self.referents.bind_topic(var, referent, things);
            return self.clause(effect, mood);
        }
        let things =
            self.countable(&Amount::Count { of: Box::new(each.clone()) }, Number::Singular).unwrap_or_default();
        self.referents.bind(var, referent.numbered(Number::Singular));
        format!("for each {things}, {}", self.untargeted(|this| this.clause(effect, Mood::Imperative)))
    }

    /// A choice of one thing for each player or place: "a unit each opponent controls", "a unit at each battlefield".
    pub(super) fn one_of_each(&mut self, choice: &Choice) -> Option<String> {
        let (aspect, quantity) = one_for_each(choice)?;
        let how_many = match quantity.relation {
            Relation::Exactly => Determiner::One,
            _ => Determiner::word("up to one", Number::Singular),
        };
        let (mut query, test) = without_test(&choice.query, aspect);
        let (link, several) = test.unwrap_or_else(|| {
            let (link, among) = match &query.among {
                _ if aspect == Aspect::Location => (Link::Location, Range::Locations),
                Range::Zones { zones } if zones.contains(&Zone::Board) => (Link::Controller, Range::Players),
                _ => (Link::Owner, Range::Players),
            };
            (link, Selector::All { query: Query { among, filters: Vec::new() } })
        });
        let each = self.noun(&several, &Determiner::Each);
        self.referents.bind_topic(GAP, self.referent(&several), each);
        query.filters.push(link.is(Selector::Bound { var: GAP }));
        Some(self.described(&query, &how_many).text)
    }
}

/// If a choice is of at most one thing for each controller or location: which of those, and how many for each.
fn one_for_each(choice: &Choice) -> Option<(Aspect, Comparison)> {
    let [Group::Different { aspect: aspect @ (Aspect::Controller | Aspect::Location) }] = choice.group[..] else {
        return None;
    };
    match &choice.quantity {
        Comparison { relation: Relation::Exactly, amount: Amount::Variety { aspect: same, .. } } if *same == aspect => {
            Some((aspect, Comparison::exactly(1)))
        }
        quantity => (*quantity == Comparison::at_least(0)).then(|| (aspect, Comparison::at_most(1))),
    }
}

/// A query without its test of whose the things are or of where they are, and that test.
fn without_test(query: &Query, aspect: Aspect) -> (Query, Option<(Link, Selector)>) {
    let links: &[Link] = if aspect == Aspect::Location { &[Link::Location] } else { &[Link::Controller, Link::Owner] };
    let (mut query, mut test) = (query.clone(), None);
    query.filters.retain(|filter| match filter {
        Filter::Has { link, one_of: all @ Selector::All { .. } } if links.contains(link) => {
            test = Some((*link, all.clone()));
            false
        }
        _ => true,
    });
    (query, test)
}

/// Moves a choice of one for each into the loop over them: "for each opponent, kill a unit they control".
/// Says whether the loop uses it.
pub(super) fn choose_in_loop(choice: &Choice, each: Var, effect: &mut Effect) -> bool {
    let Some((aspect, quantity)) = one_for_each(choice) else { return false };
    let (mut query, _) = without_test(&choice.query, aspect);
    let mut is_used = false;
    let chosen = Range::Within { of: Box::new(Selector::Bound { var: choice.var }) };
    let is_theirs =
        |filter: &Filter| matches!(filter, Filter::Has { one_of: Selector::Bound { var }, .. } if *var == each);
    effect.walk_mut(&mut |node| {
        if let NodeMut::Selector(selector) = node
            && let Selector::All { query: theirs } = &*selector
            && !is_used
            && theirs.among == chosen
            && theirs.filters.iter().any(is_theirs)
        {
            query.filters.extend(theirs.filters.iter().cloned());
            let (quantity, query) = (quantity.clone(), query.clone());
            *selector = Selector::Chosen { choice: Box::new(Choice { quantity, query, group: Vec::new(), ..*choice }) };
            is_used = true;
        }
        Next::Descend
    });
    is_used
}
