//! A spell or an ability that lacks the timing that its text needs.

use rift_ir::{
    Ability, CardType, Effect, Filter, KeywordRule, Node, Query, Range, Selector, Speed, Status, Timing, Walk, Zone,
    cite,
};

use super::site::certain;
use super::{Lint, Site, Warning};

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let warning = match site.ability {
        Ability::Instructions { effect } if site.is(CardType::Spell) => {
            too_slow(site, effect, spell_speed(site), |keyword| (0, format!("[{keyword}]\n")))
        }
        Ability::Activated { activation } => too_slow(site, &activation.effect, activation.speed, |keyword| {
            (site.span.start, format!("[{keyword}][>] "))
        }),
        _ => None,
    };
    warning.into_iter().collect()
}

/// A hidden card can be played as a Reaction (811.6).
fn spell_speed(site: &Site<'_>) -> Option<Speed> {
    if site.has_keyword(KeywordRule::Reaction) || site.has_keyword(KeywordRule::Hidden) {
        Some(Speed::Reaction)
    } else {
        site.has_keyword(KeywordRule::Action).then_some(Speed::Action)
    }
}

/// `insertion` says where a timing keyword goes, and how it is written there.
fn too_slow(
    site: &Site<'_>,
    effect: &Effect,
    speed: Option<Speed>,
    insertion: impl Fn(&str) -> (usize, String),
) -> Option<Warning> {
    let (keyword, words, message, rule) = if speed != Some(Speed::Reaction) && targets(effect, is_on_the_chain) {
        let message = "this chooses something on the chain, but cannot be played while there is a chain";
        ("Reaction", site.words(&["counter", "spell", "ability"]), message, cite::CLOSED_STATE_TIMING)
    } else if speed.is_none() && targets(effect, is_in_combat) {
        let message = "this chooses a unit in combat, but cannot be played during a combat";
        ("Action", site.words(&["attacking", "defending", "in combat"]), message, cite::DEFAULT_TIMING)
    } else {
        return None;
    };
    let warning = site.warn(Lint::TooSlow, words, message, "there is never one to choose").rule(rule);
    let warning = warning.help(format!("give it [{keyword}]"));
    let (at, text) = insertion(keyword);
    Some(if speed.is_none() { warning.repair(at..at, text) } else { warning })
}

fn targets(effect: &Effect, test: fn(&Query) -> bool) -> bool {
    let now = certain(effect).into_iter().filter(|step| match step {
        Effect::Establish { .. } => false,
        Effect::Give { to, .. } => !matches!(**to, Selector::Next { .. }),
        _ => true,
    });
    now.into_iter().any(|step| {
        step.contains_node(
            |node| matches!(node, Node::Choice(choice) if choice.timing == Timing::Target && test(&choice.query)),
        )
    })
}

fn is_on_the_chain(query: &Query) -> bool {
    matches!(&query.among, Range::Zones { zones } if *zones == [Zone::Chain])
}

fn is_in_combat(query: &Query) -> bool {
    let fighting = [Status::Attacking, Status::Defending, Status::InCombat];
    fighting.into_iter().any(|status| query.filters.contains(&Filter::Status { status }))
}
