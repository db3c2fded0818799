//! Whether what a passive does to an object can depend on any other object.

use rift_ir::{Ability, Amount, Change, Condition, Filter, Link, Rule, Selector, Stat, Status};

use super::BoardQuery;
use crate::library::{Leaf, Round};

/// Whether a passive always gives the same plain abilities to each permanent that is of some kind, or in some place.
pub(crate) fn is_local(leaf: &Leaf) -> bool {
    let Some(Rule::Modify { subject, each: None, changes }) = leaf.rule() else { return false };
    leaf.gates.is_empty()
        && leaf.round == Round::Abilities
        && is_local_query(subject)
        && changes.iter().all(|change| match change {
            Change::Gain { abilities } => grants_nothing(abilities),
            change => is_arithmetic(change),
        })
}

/// Whether a passive changes Might by fixed amounts, of its own source or of each permanent of some kind.
pub(crate) fn is_local_arithmetic(leaf: &Leaf) -> bool {
    let Some(Rule::Modify { subject, changes, .. }) = leaf.rule() else { return false };
    let is_fixed = |change: &Change| {
        matches!(
            change,
            Change::Increase { stat: Stat::Might, by: Amount::Number { .. } | Amount::Parameter, maximum: None }
        )
    };
    leaf.gates.iter().all(|gate| is_about_designation(gate.0))
        && (*subject == Selector::This || is_local_query(subject))
        && changes.iter().all(is_fixed)
}

/// Whether a condition is just that its source is an attacker, or a defender.
pub(crate) fn is_about_designation(condition: &Condition) -> bool {
    matches!(condition, Condition::Is { subject: Selector::This, filters }
        if matches!(filters[..], [Filter::Status { status: Status::Attacking | Status::Defending }]))
}

fn is_local_query(selector: &Selector) -> bool {
    let Selector::All { query } = selector else { return false };
    BoardQuery::of(query).is_some() && query.filters.iter().all(is_local_filter)
}

/// Whether abilities stay out of the first two layers, but for keywords that they always have, with fixed values.
pub(crate) fn grants_nothing(abilities: &[Ability]) -> bool {
    let is_keyword = |ability: &Ability| matches!(ability, Ability::Keyword { .. });
    abilities.iter().all(|ability| match ability {
        Ability::Keyword { value, expansion, .. } => {
            matches!(value, None | Some(Amount::Number { .. } | Amount::Parameter)) && grants_nothing(expansion)
        }
        Ability::While { abilities, otherwise, .. } => {
            [abilities, otherwise].into_iter().all(|branch| !branch.iter().any(is_keyword) && grants_nothing(branch))
        }
        Ability::Passive { rule: Rule::Modify { changes, .. } } => changes.iter().all(is_arithmetic),
        _ => true,
    })
}

fn is_arithmetic(change: &Change) -> bool {
    matches!(change, Change::Increase { .. } | Change::Decrease { .. } | Change::RaiseTo { .. })
}

fn is_local_filter(filter: &Filter) -> bool {
    match filter {
        Filter::Type { .. } | Filter::Tag { .. } | Filter::Token | Filter::Friendly | Filter::Enemy => true,
        Filter::Is { one_of } | Filter::Has { link: Link::Controller | Link::Location, one_of } => match one_of {
            Selector::Of { link: Link::Location | Link::Battlefield, of } => **of == Selector::This,
            one_of => matches!(one_of, Selector::This | Selector::You),
        },
        Filter::Not { filter } => is_local_filter(filter),
        Filter::And { filters } | Filter::Or { filters } => filters.iter().all(is_local_filter),
        _ => false,
    }
}
