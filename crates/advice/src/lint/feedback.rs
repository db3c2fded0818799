//! An ability that sets itself off again, or pays for itself.

use rift_ir::{
    Ability, Action, Activation, Amount, CardType, CounterKind, Effect, EventPattern, Filter, MarkPattern, Meter,
    Occurrence, Price, Resources, Role, Selector, Trigger, WhichCounters, cite,
};

use super::site::certain;
use super::{Lint, Site, Warning};

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let warnings = site.own_abilities().into_iter().filter_map(|ability| match ability {
        Ability::Triggered { trigger } => feeds_itself(site, trigger),
        Ability::Activated { activation } => pays_for_itself(site, activation),
        _ => None,
    });
    warnings.collect()
}

fn feeds_itself(site: &Site<'_>, trigger: &Trigger) -> Option<Warning> {
    if trigger.per_turn.is_some() || trigger.condition.is_some() || trigger.cost.is_some() {
        return None;
    }
    let steps = certain(&trigger.effect);
    let verbs = trigger.events.iter().find_map(|event| steps.iter().find_map(|step| causes(site, step, event)))?;
    let words = verbs.iter().find_map(|verb| site.occurrences(verb).pop()).unwrap_or(site.span.clone());
    let message = "this ability triggers itself, over and over";
    let warning =
        site.warn(Lint::FeedsItself, site.to_end_of_clause(words), message, "this triggers the ability again");
    Some(
        warning
            .help("limit it with \"once each turn\" or \"the first time ... each turn\"")
            .rule(cite::TRIGGERS_EACH_TURN),
    )
}

/// The verbs of an instruction, if carrying it out is sure to match the event.
fn causes(site: &Site<'_>, step: &Effect, event: &EventPattern) -> Option<&'static [&'static str]> {
    let unqualified = EventPattern {
        by: event.by.clone().filter(|player| includes_you(player)),
        subject: event.subject.clone(),
        occurrence: if event.occurrence == Some(Occurrence::OneOrMore) { event.occurrence } else { None },
        binds: event.binds.clone(),
        mark: event.mark,
        ..EventPattern::of(event.action)
    };
    if *event != unqualified {
        return None;
    }
    let any_subject = |allowed: &[Filter]| match &event.subject {
        None => true,
        Some(Selector::All { query }) => query.filters.iter().all(|filter| allowed.contains(filter)),
        Some(_) => false,
    };
    let same_subject = |objects: &Selector| match objects {
        Selector::This => event.subject == Some(Selector::This),
        Selector::Bound { var } => event.binds.iter().any(|bind| bind.role == Role::Subject && bind.var == *var),
        _ => false,
    };
    let your_unit_token = [
        Filter::Type { is: CardType::Unit },
        Filter::Token,
        Filter::Friendly,
        Filter::Not { filter: Box::new(Filter::Is { one_of: Selector::This }) },
    ];
    match (event.action, step) {
        (Action::Draw, Effect::Perform { action: Action::Draw, .. }) if any_subject(&[Filter::Card]) => Some(&["draw"]),
        (Action::Burn, Effect::Perform { action: Action::Burn, .. }) if any_subject(&[Filter::Card]) => Some(&["burn"]),
        (Action::Channel, Effect::Channel { .. }) if any_subject(&[Filter::Type { is: CardType::Rune }]) => {
            Some(&["channel"])
        }
        (Action::Own { verb }, Effect::Act { verb: done, objects, .. })
            if verb == *done && objects.as_ref().is_none_or(same_subject) =>
        {
            Some(&[])
        }
        (Action::Predict, Effect::Predict { .. }) => Some(&["predict"]),
        (Action::GAIN_XP, Effect::Gain { meter: Meter::Xp, .. }) => Some(&["gain"]),
        (Action::GAIN_POINTS, Effect::Gain { meter: Meter::Points, .. }) => Some(&["score", "gain"]),
        (Action::Play | Action::Enter, Effect::PlayToken { .. })
            if any_subject(&your_unit_token) && site.occurrences("gear").is_empty() =>
        {
            Some(&["play"])
        }
        (Action::Move, Effect::Move { units, to })
            if matches!(**to, Selector::Chosen { .. }) && same_subject(units) =>
        {
            Some(&["move"])
        }
        (Action::Mark, Effect::PutCounters { of, on, .. }) if same_subject(on) && puts_again(*of, event.mark) => {
            Some(&["put", "gain", "get"])
        }
        (Action::Deal, Effect::Deal { to, .. } | Effect::Redirect { to }) if same_subject(to) => Some(&["deal"]),
        _ => None,
    }
}

/// Whether each putting of these counters matches the pattern.
fn puts_again(put: CounterKind, pattern: Option<MarkPattern>) -> bool {
    let Some(MarkPattern::Counters { of, which: WhichCounters::Each | WhichCounters::Together }) = pattern else {
        return false;
    };
    put.name().is_some() && (of == put || of == CounterKind::Any)
}

fn includes_you(player: &Selector) -> bool {
    match player {
        Selector::You => true,
        Selector::All { query } => query.filters.iter().all(|filter| *filter == Filter::Friendly),
        _ => false,
    }
}

fn pays_for_itself(site: &Site<'_>, activation: &Activation) -> Option<Warning> {
    if activation.per_turn.is_some() || activation.condition.is_some() {
        return None;
    }
    let steps = certain(&activation.effect);
    let refund = |paid: &Effect| match paid {
        Effect::Perform { action: Action::Exhaust, objects } if *objects == Selector::This => {
            steps.contains(&&Effect::Perform { action: Action::Ready, objects: objects.clone() }).then_some("ready")
        }
        Effect::Pay { price: Price::Times { resources: paid, times: Amount::Number { value: 1 } } } => {
            steps.iter().find_map(|step| match step {
                Effect::Add {
                    price: Price::Times { resources: added, times: Amount::Number { value: 1 } },
                    only: None,
                } => {
                    let copies = |of: &Resources, power| of.power.iter().filter(|own| *own == power).count();
                    let power = paid.power.iter().all(|power| copies(added, power) >= copies(paid, power));
                    (added.energy >= paid.energy && power).then_some("add")
                }
                _ => None,
            })
        }
        _ => None,
    };
    let verbs: Vec<_> = activation.cost.steps.iter().map(refund).collect::<Option<_>>()?;
    let message = "this ability pays for itself, so it can be used without end";
    let warning = site.warn(Lint::FeedsItself, site.clause(&verbs), message, "this gives the cost back");
    Some(
        warning
            .help("add a cost that it does not give back, or \"Use only once each turn.\"")
            .rule(cite::ACTIVATED_ABILITIES),
    )
}
