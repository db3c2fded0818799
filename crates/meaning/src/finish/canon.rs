//! The canonical form of the IR: flat, in order, and with nothing that is never read.

use crate::prelude::*;

/// Simplifies until nothing changes, then numbers the variables in the order of the text.
pub fn canonicalise(abilities: &mut Vec<Ability>) {
    simplify(abilities);
    while super::unify::unify(abilities) {
        simplify(abilities);
    }
    renumber(abilities);
}

pub fn simplify(abilities: &mut Vec<Ability>) {
    let mut changed = true;
    while changed {
        changed = false;
        let read = scope::reads(abilities);
        scope::each_mut(abilities, &mut |node| changed |= rewrite(node, &read));
    }
}

fn renumber(abilities: &mut Vec<Ability>) {
    let mut seen = Vec::new();
    scope::each_mut(abilities, &mut |node| {
        if let NodeMut::Var(var) = node {
            let index = seen.iter().position(|old| old == *var).unwrap_or_else(|| {
                seen.push(**var);
                seen.len() - 1
            });
            var.0 = u8::try_from(index).unwrap_or(u8::MAX);
        }
    });
}

/// Makes one simplification at a node, and says whether that may allow another.
fn rewrite(node: &mut NodeMut<'_>, read: &[Var]) -> bool {
    match node {
        NodeMut::Ability(Ability::Triggered { trigger }) | NodeMut::Effect(Effect::Reflexive { trigger }) => {
            let count = trigger.found.len();
            trigger.found.retain(|finding| read.contains(&finding.var));
            lift_own_state(&mut trigger.events, &mut trigger.condition) || trigger.found.len() < count
        }
        NodeMut::Ability(Ability::Replacement { replacement }) => {
            lift_own_state(&mut replacement.events, &mut replacement.condition)
        }
        NodeMut::Effect(effect) => rewrite_effect(effect, read),
        NodeMut::EventPattern(event) => {
            let count = event.binds.len();
            event.binds.retain(|bind| read.contains(&bind.var));
            event.binds.len() < count
        }
        NodeMut::Rule(Rule::Modify { each, .. } | Rule::Cost { each, .. }) => {
            each.take_if(|var| !read.contains(var));
            false
        }
        NodeMut::Selector(selector) => rewrite_selector(selector),
        NodeMut::Choice(choice) => unnest(&mut choice.query) | conjoin(&mut choice.query.filters),
        NodeMut::Filter(filter) => replace(*filter, simpler_filter),
        NodeMut::Condition(Condition::Is { filters, .. }) => conjoin(filters),
        NodeMut::Condition(condition) => replace(*condition, simpler_condition),
        _ => false,
    }
}

/// "When I attack alone" is an event of this card with a condition, since such an event needs no zone.
fn lift_own_state(events: &mut [EventPattern], condition: &mut Option<Condition>) -> bool {
    let own_state = |event: &EventPattern| match &event.subject {
        Some(Selector::All { query }) if query.among == within(Selector::This) && event.occurrence.is_none() => {
            Some(query.filters.clone())
        }
        _ => None,
    };
    let Some(filters) = events.first().and_then(own_state) else { return false };
    let is_shared = events.iter().all(|event| own_state(event).as_ref() == Some(&filters));
    if is_shared {
        events.iter_mut().for_each(|event| event.subject = Some(Selector::This));
        *condition = provided([is(Selector::This, filters)].into_iter().chain(condition.take()).collect());
    }
    is_shared
}

fn replace<T>(node: &mut T, simpler: fn(&mut T) -> Option<T>) -> bool {
    simpler(node).map(|simple| *node = simple).is_some()
}

fn rewrite_effect(effect: &mut Effect, read: &[Var]) -> bool {
    let simpler = match effect {
        Effect::Record { effect: inner, binds } => {
            binds.retain(|bind| read.contains(&bind.var));
            binds.is_empty().then(|| take(inner))
        }
        Effect::Give { each, .. } => {
            each.take_if(|var| !read.contains(var));
            None
        }
        Effect::ForEach { each, var, effect } if !read.contains(var) => {
            Some(Effect::Times { times: count(each.clone()), effect: Box::new(take(effect)) })
        }
        Effect::Sequence { effects }
            if effects.len() == 1 || effects.iter().any(|step| matches!(step, Effect::Sequence { .. })) =>
        {
            Some(sequence(std::mem::take(effects)))
        }
        Effect::Sequence { effects } => merge_branches(effects),
        _ => None,
    };
    simpler.map(|simple| *effect = simple).is_some()
}

fn rewrite_selector(selector: &mut Selector) -> bool {
    match selector {
        Selector::All { query: Query { among: Range::Within { of }, filters } } if filters.is_empty() => {
            *selector = (**of).clone();
            true
        }
        Selector::Union { of } if !of.contains_node(|node| matches!(node, Node::Choice(_))) => order(of),
        Selector::All { query } | Selector::Next { query, .. } => unnest(query) | conjoin(&mut query.filters),
        Selector::TopUntil { filters, .. } => conjoin(filters),
        _ => false,
    }
}

/// Flattens a list of filters that must all hold, and puts it in order.
fn conjoin(filters: &mut Vec<Filter>) -> bool {
    let nested = filters.iter().any(|filter| matches!(filter, Filter::And { .. }));
    if nested {
        let parts = |filter| if let Filter::And { filters } = filter { filters } else { vec![filter] };
        *filters = std::mem::take(filters).into_iter().flat_map(parts).collect();
    }
    order(filters) || nested
}

fn order<T: Ord>(items: &mut Vec<T>) -> bool {
    let ordered = items.is_sorted_by(|left, right| left < right);
    items.sort();
    items.dedup();
    !ordered
}

fn simpler_filter(filter: &mut Filter) -> Option<Filter> {
    match filter {
        Filter::And { filters } | Filter::Or { filters } if filters.len() == 1 => filters.pop(),
        Filter::And { filters } => conjoin(filters).then(|| filter.clone()),
        Filter::Or { filters } => order(filters).then(|| filter.clone()),
        Filter::Not { filter } if let Filter::Or { filters } = &**filter => {
            Some(Filter::And { filters: filters.iter().cloned().map(not).collect() })
        }
        Filter::Not { filter } => {
            if let Filter::Not { filter } = &**filter {
                Some((**filter).clone())
            } else {
                None
            }
        }
        Filter::Stat { is, .. } => inclusive(is).then(|| filter.clone()),
        Filter::Where { var, condition } => as_filter(*var, condition),
        _ => None,
    }
}

/// "More than 2" is "3 or more".
fn inclusive(is: &mut Comparison) -> bool {
    let Amount::Number { value } = is.amount else { return false };
    *is = match is.relation {
        Relation::Less => comparison(Relation::AtMost, value - 1),
        Relation::Greater => comparison(Relation::AtLeast, value + 1),
        _ => return false,
    };
    true
}

/// A condition that only tests the thing itself, as plain filters.
fn as_filter(var: Var, condition: &Condition) -> Option<Filter> {
    let parts =
        |conditions: &[Condition]| conditions.iter().map(|part| as_filter(var, part)).collect::<Option<Vec<_>>>();
    match condition {
        Condition::Is { subject: Selector::Bound { var: subject }, filters } if *subject == var => {
            (!scope::reads(filters).contains(&var)).then(|| every_filter(filters.clone()))
        }
        Condition::Not { condition } => as_filter(var, condition).map(not),
        Condition::And { conditions } => Some(Filter::And { filters: parts(conditions)? }),
        Condition::Or { conditions } => Some(Filter::Or { filters: parts(conditions)? }),
        _ => None,
    }
}

fn simpler_condition(condition: &mut Condition) -> Option<Condition> {
    match condition {
        Condition::Compare { amount, is } => {
            let changed = inclusive(is);
            let is_none = matches!(is.relation, Relation::AtMost | Relation::Exactly) && is.amount == 0.into();
            if is_none && matches!(amount, Amount::Count { .. } | Amount::Times { .. }) {
                return Some(negate(Condition::some(amount.clone())));
            }
            let is_some =
                *is == Comparison::at_least(1) && matches!(amount, Amount::Count { .. } | Amount::Times { .. });
            if is_some { Some(Condition::some(amount.clone())) } else { changed.then(|| condition.clone()) }
        }
        Condition::Not { condition } => {
            if let Condition::Not { condition } = &**condition {
                Some((**condition).clone())
            } else {
                None
            }
        }
        Condition::And { conditions } if conditions.iter().any(|part| matches!(part, Condition::And { .. })) => {
            let parts = |part| if let Condition::And { conditions } = part { conditions } else { vec![part] };
            Some(Condition::And { conditions: std::mem::take(conditions).into_iter().flat_map(parts).collect() })
        }
        _ => None,
    }
}

/// "If you do, X. If you don't, Y" is "If you do, X. Otherwise, Y".
fn merge_branches(effects: &mut Vec<Effect>) -> Option<Effect> {
    let index = effects.windows(2).position(|pair| match pair {
        [
            Effect::If { condition: done, otherwise: None, .. },
            Effect::If { condition: Condition::Not { condition }, otherwise: None, .. },
        ] => **condition == *done && (is_did(done) || matches!(done, Condition::Paid { .. })),
        _ => false,
    })?;
    if let (Effect::If { then: undone, .. }, Effect::If { otherwise, .. }) =
        (effects.remove(index + 1), &mut effects[index])
    {
        *otherwise = Some(undone);
    }
    Some(sequence(std::mem::take(effects)))
}

/// Looking among everything that matches one query is looking with that query's filters too.
fn unnest(query: &mut Query) -> bool {
    let Range::Within { of } = &query.among else { return false };
    let Selector::All { query: inner } = &**of else { return false };
    let inner = inner.clone();
    query.among = inner.among;
    query.filters.extend(inner.filters);
    true
}
