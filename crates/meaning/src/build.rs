//! Short ways to write common pieces of IR.

use crate::prelude::*;

pub fn bound(var: Var) -> Selector {
    Selector::Bound { var }
}

pub fn all(among: Range, filters: Vec<Filter>) -> Selector {
    Selector::All { query: Query { among, filters } }
}

pub fn in_zone(zone: Zone) -> Range {
    Range::Zones { zones: vec![zone] }
}

pub fn within(of: Selector) -> Range {
    Range::Within { of: Box::new(of) }
}

pub fn location_of(of: Selector) -> Selector {
    Link::Location.of(of)
}

pub fn battlefield_of(of: Selector) -> Selector {
    Link::Battlefield.of(of)
}

pub fn base_of(of: Selector) -> Selector {
    Link::Base.of(of)
}

/// The one item, or all of them joined.
fn one_or<T>(mut items: Vec<T>, join: impl FnOnce(Vec<T>) -> T) -> T {
    if items.len() == 1 { items.swap_remove(0) } else { join(items) }
}

pub fn union(of: Vec<Selector>) -> Selector {
    one_or(of, |of| Selector::Union { of })
}

/// Those of the selected things that pass the filters.
pub fn restrict(selector: Selector, filters: Vec<Filter>) -> Selector {
    match selector {
        _ if filters.is_empty() => selector,
        Selector::All { mut query } => {
            query.filters.extend(filters);
            Selector::All { query }
        }
        Selector::Chosen { mut choice } => {
            choice.query.filters.extend(filters);
            Selector::Chosen { choice }
        }
        _ => all(within(selector), filters),
    }
}

/// A second mention of the same things, which makes none of their choices again.
pub fn again<T: Walk + Clone>(part: &T) -> T {
    let mut copy = part.clone();
    copy.walk_mut(&mut |node| {
        match node {
            NodeMut::Selector(selector) => {
                if let Selector::Chosen { choice } = selector {
                    *selector = bound(choice.var);
                }
            }
            // Each time that an action's text is carried out, it makes choices of its own.
            NodeMut::Effect(Effect::Act { objects, amount, .. }) => {
                (*objects, *amount) = (again(objects), again(amount));
                return Next::Skip;
            }
            _ => {}
        }
        Next::Descend
    });
    copy
}

pub fn chooses(selector: &Selector) -> bool {
    selector.contains_node(|node| matches!(node, Node::Choice(_)))
}

pub fn status(status: Status) -> Filter {
    Filter::Status { status }
}

pub fn of_type(is: CardType) -> Filter {
    Filter::Type { is }
}

pub fn not(filter: Filter) -> Filter {
    match filter {
        Filter::Not { filter } => *filter,
        _ => Filter::Not { filter: Box::new(filter) },
    }
}

pub fn except(one_of: Selector) -> Filter {
    not(Filter::Is { one_of })
}

pub fn every_filter(filters: Vec<Filter>) -> Filter {
    one_or(filters, |filters| Filter::And { filters })
}

pub fn any_filter(filters: Vec<Filter>) -> Filter {
    one_or(filters, |filters| Filter::Or { filters })
}

pub fn is(subject: Selector, filters: Vec<Filter>) -> Condition {
    Condition::Is { subject, filters }
}

pub fn exists(what: Selector) -> Condition {
    Condition::exists(what)
}

pub fn happened(event: EventPattern) -> Condition {
    Condition::happened(event)
}

/// "If you do": the instruction that bound the variable was really performed.
pub fn did(var: Var) -> Condition {
    exists(bound(var))
}

/// Whether a condition is an "if you do".
pub fn is_did(condition: &Condition) -> bool {
    matches!(condition.as_exists(), Some(Selector::Bound { .. }))
}

pub fn negate(condition: Condition) -> Condition {
    match condition {
        Condition::Not { condition } => *condition,
        _ => Condition::Not { condition: Box::new(condition) },
    }
}

pub fn every(conditions: Vec<Condition>) -> Condition {
    one_or(conditions, |conditions| Condition::And { conditions })
}

pub fn any(conditions: Vec<Condition>) -> Condition {
    one_or(conditions, |conditions| Condition::Or { conditions })
}

/// All of the conditions, or `None` if there are none.
pub fn provided(conditions: Vec<Condition>) -> Option<Condition> {
    (!conditions.is_empty()).then(|| every(conditions))
}

pub fn comparison(relation: Relation, amount: impl Into<Amount>) -> Comparison {
    Comparison { relation, amount: amount.into() }
}

pub fn count(of: Selector) -> Amount {
    Amount::Count { of: Box::new(of) }
}

pub fn stat_of(stat: Stat, of: Selector) -> Amount {
    Amount::Of { stat, of: Box::new(of) }
}

pub fn product(left: Amount, right: Amount) -> Amount {
    let one = Amount::from(1);
    match (left, right) {
        (factor, other) | (other, factor) if factor == one => other,
        (left, right) => Amount::Product { factors: vec![left, right] },
    }
}

pub fn difference(from: Amount, minus: Amount) -> Amount {
    Amount::Difference { from: Box::new(from), minus: Box::new(minus) }
}

pub fn sequence(effects: Vec<Effect>) -> Effect {
    one_or(effects.into_iter().flat_map(steps).collect(), |effects| Effect::Sequence { effects })
}

/// The effects of a sequence, or the one effect.
pub fn steps(effect: Effect) -> Vec<Effect> {
    match effect {
        Effect::Sequence { effects } => effects,
        _ => vec![effect],
    }
}

/// Takes an effect out to be rebuilt, leaving an empty sequence.
pub fn take(effect: &mut Effect) -> Effect {
    std::mem::replace(effect, Effect::NOTHING)
}

pub fn when(condition: Condition, then: Effect, otherwise: Option<Effect>) -> Effect {
    Effect::If { condition, then: Box::new(then), otherwise: otherwise.map(Box::new) }
}

/// The effect inside any `Record`.
pub fn unrecorded(effect: &Effect) -> &Effect {
    match effect {
        Effect::Record { effect, .. } => effect,
        _ => effect,
    }
}

pub fn passive(rule: Rule) -> Ability {
    Ability::Passive { rule }
}

pub fn provided_that(condition: Condition, abilities: Vec<Ability>) -> Ability {
    Ability::While { condition, abilities, otherwise: Vec::new() }
}

pub fn triggered(trigger: Trigger) -> Ability {
    Ability::Triggered { trigger: Box::new(trigger) }
}

pub fn replacement(events: Vec<EventPattern>, outcome: Outcome) -> Replacement {
    Replacement { events, condition: None, may: None, cost: None, outcome, per_turn: None, zone: None }
}

pub fn replacing(replacement: Replacement) -> Ability {
    Ability::Replacement { replacement: Box::new(replacement) }
}

/// Something that happens to `subject`.
pub fn event_on(action: Action, subject: Selector) -> EventPattern {
    EventPattern { subject: Some(subject), ..EventPattern::of(action) }
}

pub fn this_turn() -> Duration {
    Duration::Current { period: Period::Turn }
}

/// The top cards of the performer's Main Deck.
pub fn top(count: Amount) -> Selector {
    Selector::Top { count: Box::new(count), deck: Zone::Deck, of: Box::new(Players::PERFORMER) }
}

pub fn battlefields() -> Selector {
    all(Range::Locations, vec![of_type(CardType::Battlefield)])
}

pub fn everyone() -> Selector {
    all(Range::Players, Vec::new())
}

pub fn query_of(selector: &Selector) -> Option<&Query> {
    match selector {
        Selector::All { query } => Some(query),
        Selector::Chosen { choice } => Some(&choice.query),
        _ => None,
    }
}

pub fn sum(terms: Vec<Amount>) -> Amount {
    one_or(terms, |terms| Amount::Sum { terms })
}

pub fn joined(junction: Junction, conditions: Vec<Condition>) -> Condition {
    if junction == Junction::And { every(conditions) } else { any(conditions) }
}

pub fn joined_filters(junction: Junction, filters: Vec<Filter>) -> Filter {
    if junction == Junction::And { every_filter(filters) } else { any_filter(filters) }
}

pub fn negate_if(is_negated: bool, condition: Condition) -> Condition {
    if is_negated { negate(condition) } else { condition }
}

pub fn perform(action: Action, objects: Selector) -> Lowered<Effect> {
    Ok(Effect::Perform { action, objects: objects.sorted()? })
}

pub fn forbid(event: EventPattern) -> Ability {
    passive(Rule::Forbid { event: Box::new(event) })
}

/// Abilities that are active only under a condition, if there is one.
pub fn under(condition: Option<Condition>, abilities: Vec<Ability>) -> Vec<Ability> {
    match condition {
        Some(condition) => vec![provided_that(condition, abilities)],
        None => abilities,
    }
}

pub fn trigger(events: Vec<EventPattern>, effect: Effect) -> Trigger {
    Trigger {
        events,
        found: Vec::new(),
        condition: None,
        may: None,
        controller: None,
        cost: None,
        effect,
        per_turn: None,
        zone: None,
    }
}

pub trait Sorted {
    /// The selector as objects, players, locations or words.
    fn sorted<T: TryFrom<Selector, Error = WrongSort>>(self) -> Lowered<T>;
}

impl Sorted for Selector {
    fn sorted<T: TryFrom<Selector, Error = WrongSort>>(self) -> Lowered<T> {
        Ok(self.try_into()?)
    }
}

/// Like [`Sorted::sorted`], for a part that may be missing.
pub fn if_any<T: TryFrom<Selector, Error = WrongSort>>(selector: Option<Selector>) -> Lowered<Option<T>> {
    selector.map(Sorted::sorted).transpose()
}

/// The kind of place that filters put their things at, unless that is one particular place.
pub fn open_place(filters: &[Filter]) -> Option<&Selector> {
    filters.iter().find_map(|filter| match filter {
        Filter::Has { link: Link::Location, one_of: place @ Selector::All { .. } } => Some(place),
        _ => None,
    })
}

/// A number in a test. With no relation beside it, it means at least that many, but 0 means none.
pub fn at_least_unless(relation: Option<Relation>, amount: Amount) -> Comparison {
    comparison(relation.unwrap_or(if amount == 0.into() { Relation::AtMost } else { Relation::AtLeast }), amount)
}

/// Gives things a variable, which keeps them whatever then changes.
pub fn naming(what: Selector, var: Var) -> Effect {
    Effect::Record { effect: Box::new(Effect::Choose { what }), binds: vec![Binding { role: Role::Subject, var }] }
}

/// An event that is looked back at. Over the game, that is each from the first time on.
pub fn dated(event: EventPattern, since: Option<Since>) -> EventPattern {
    if since != Some(Since::Game) || event.is_nth() {
        return event;
    }
    EventPattern { occurrence: Some(Occurrence::THIS_GAME), ..event }
}
