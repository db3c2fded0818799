//! Text that changes nothing.

use rift_ir::{
    Ability, Action, Amount, CardType, Change, Effect, Instances, Meter, Next, Node, Outcome, Selector, Status, Var,
    Walk, cite,
};

use super::{Lint, Site, Warning};

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    [zero(site), needless_keyword(site), enters_as_usual(site), unused_choice(site)].into_iter().flatten().collect()
}

fn zero(site: &Site<'_>) -> Option<Warning> {
    let is_zero = |amount: &Amount| *amount == Amount::from(0);
    let found = site.ability.contains_node(|node| match node {
        Node::Effect(
            Effect::Deal { amount, .. }
            | Effect::Split { amount, .. }
            | Effect::PutCounters { amount, .. }
            | Effect::TakeCounters { amount: Some(amount), .. }
            | Effect::Gain { meter: Meter::Points, amount }
            | Effect::Gain { meter: Meter::Xp, amount }
            | Effect::Predict { count: amount }
            | Effect::Channel { count: amount, .. }
            | Effect::PlayToken { count: amount, .. },
        )
        | Node::Change(Change::Increase { by: amount, .. } | Change::Decrease { by: amount, .. })
        | Node::Ability(Ability::Keyword { value: Some(amount), .. }) => is_zero(amount),
        Node::Selector(Selector::Top { count, .. }) => is_zero(count),
        _ => false,
    });
    found.then(|| site.warn(Lint::NoEffect, site.words(&["0", "zero"]), "an amount of 0 does nothing", "no effect"))
}

fn needless_keyword(site: &Site<'_>) -> Option<Warning> {
    let Ability::Keyword { name, instances: Instances::Redundant, .. } = site.ability else { return None };
    let is_reaction = |other: &Ability| other.keyword_rule() == Some(rift_ir::KeywordRule::Reaction);
    let warn = |message: String| site.warn(Lint::NoEffect, site.span.clone(), message, "can be left out");
    if site.siblings[..site.index].contains(site.ability) {
        Some(warn(format!("a second [{name}] adds nothing")))
    } else if site.ability.keyword_rule() == Some(rift_ir::KeywordRule::Action) && site.siblings.iter().any(is_reaction)
    {
        Some(warn("[Reaction] already allows all that [Action] does".to_owned()).rule(cite::REACTION_INCLUDES_ACTION))
    } else {
        None
    }
}

fn enters_as_usual(site: &Site<'_>) -> Option<Warning> {
    let Ability::Replacement { replacement } = site.ability else { return None };
    let Outcome::Enter { status: Some(status), at: None } = replacement.outcome else { return None };
    if !replacement.events.iter().all(|event| event.action == Action::Enter && event.subject == Some(Selector::This)) {
        return None;
    }
    let (message, word, rule) = match (status, site.is(CardType::Unit)) {
        (Status::Exhausted, true) => ("units enter exhausted anyway", "exhausted", cite::UNITS_ENTER_EXHAUSTED),
        (Status::Ready, false) if site.is(CardType::Gear) => {
            ("gear enter ready anyway", "ready", cite::GEAR_ENTER_READY)
        }
        _ => return None,
    };
    Some(site.warn(Lint::NoEffect, site.words(&[word]), message, "no effect").rule(rule))
}

/// "Choose a unit. Draw 1."
fn unused_choice(site: &Site<'_>) -> Option<Warning> {
    let choices = site.effects().into_iter().filter_map(|effect| match effect {
        Effect::Choose { what: Selector::Chosen { choice } } => Some(choice.var),
        _ => None,
    });
    let unused = choices.into_iter().position(|var| mentions(site.siblings, var) == 1)?;
    let words = site.occurrences("choose").into_iter().nth(unused).unwrap_or(site.span.clone());
    let message = "nothing is done with what is chosen here";
    let warning = site.warn(Lint::UnusedChoice, site.to_end_of_clause(words), message, "never mentioned again");
    Some(warning.help("refer to it with \"it\" or \"that ...\"; writing \"a ...\" again makes a second choice"))
}

fn mentions(abilities: &[Ability], var: Var) -> usize {
    let mut count = 0;
    for ability in abilities {
        ability.walk(&mut |node| {
            count += usize::from(matches!(node, Node::Var(other) if *other == var));
            Next::Descend
        });
    }
    count
}
