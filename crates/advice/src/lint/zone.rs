//! An ability that cannot work from where its card is.

use rift_ir::{Ability, Action, Activation, CardType, Effect, Rule, Selector, Trigger, Zone, cite};
use rift_syntax::text::Verb;

use super::site::certain;
use super::{Lint, Site, Warning};

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let warnings = site.own_abilities().into_iter().filter_map(|ability| match ability {
        Ability::Triggered { trigger } => never_happens_to_me(site, trigger)
            .or_else(|| gone_after_trigger(site, trigger))
            .or_else(|| spell_off_the_board(site, trigger)),
        Ability::Activated { activation } => gone_after_cost(site, activation),
        Ability::Passive { rule: Rule::Cost { of, .. } | Rule::AdditionalCost { of, .. } }
            if *of == Selector::This && is_never_played(site) =>
        {
            let message = "this card is never played, so it has no cost";
            Some(
                site.warn(Lint::WrongZone, site.words(&["cost", "costs"]), message, "never applies")
                    .rule(cite::PASSIVES_THAT_ALTER_COSTS),
            )
        }
        _ => None,
    });
    warnings.collect()
}

fn is_never_played(site: &Site<'_>) -> bool {
    site.is(CardType::Legend) || site.is(CardType::Battlefield) || site.is(CardType::Rune)
}

/// "When I attack" on a card that is no unit, and the like.
fn never_happens_to_me(site: &Site<'_>, trigger: &Trigger) -> Option<Warning> {
    use Action::*;
    let never = |action| match action {
        Attack | Defend | Conquer | Hold | Score | WinCombat | LoseCombat | Stun | Buff | Deal => {
            !site.is(CardType::Unit)
        }
        Play | Discard | Draw => is_never_played(site),
        Kill | Move => !site.is(CardType::Unit) && !site.is(CardType::Gear),
        _ => false,
    };
    if !trigger.events.iter().all(|event| event.subject == Some(Selector::This) && never(event.action)) {
        return None;
    }
    let card_type = site.card.types.first()?.word().to_lowercase();
    let help = if site.card.tags.iter().any(|tag| *tag == "Equipment") {
        "an ability for the unit that wears an Equipment belongs in its effect text"
    } else {
        "write \"when you ...\" or \"when a friendly unit ...\""
    };
    let message = format!("this never happens to a {card_type}");
    Some(site.warn(Lint::WrongZone, site.clause(&["when"]), message, "never triggers").help(help))
}

fn spell_off_the_board(site: &Site<'_>, trigger: &Trigger) -> Option<Warning> {
    let about_me = trigger
        .events
        .iter()
        .any(|event| [event.subject.as_ref(), event.with.as_deref()].contains(&Some(&Selector::This)));
    (site.is(CardType::Spell) && trigger.zone.is_none() && !about_me).then(|| {
        let message = "a spell is never on the board, where this ability would work";
        site.warn(Lint::WrongZone, site.clause(&["when", "at"]), message, "never triggers")
            .help("add \"this turn\" to make it a delayed ability, or say that it works from the trash")
            .rule(cite::TRIGGER_ZONES)
    })
}

fn gone_after_trigger(site: &Site<'_>, trigger: &Trigger) -> Option<Warning> {
    use Action::*;
    let left = trigger.events.iter().all(|event| {
        event.subject == Some(Selector::This)
            && (event.is_leaving() || matches!(event.action, Kill | Banish | Recycle | Discard | Burn))
    });
    let paid = trigger.cost.as_ref().is_some_and(|cost| cost.steps.iter().any(removes_me));
    let help = "to save a unit, write \"If I would die, ... instead\"";
    (left || paid).then(|| acts_on_me(site, &trigger.effect)).flatten().map(|warning| warning.help(help))
}

fn gone_after_cost(site: &Site<'_>, activation: &Activation) -> Option<Warning> {
    let paid = activation.cost.steps.iter().any(removes_me);
    let help = "the cost is paid first, and it takes this card off the board";
    paid.then(|| acts_on_me(site, &activation.effect)).flatten().map(|warning| warning.help(help))
}

fn removes_me(step: &Effect) -> bool {
    matches!(step, Effect::Perform { action: Action::Kill | Action::Banish | Action::Recycle, objects } if *objects == Selector::This)
}

/// The first instruction that needs this card on the board, unless the card has come back by then.
fn acts_on_me(site: &Site<'_>, effect: &Effect) -> Option<Warning> {
    use Selector::This;
    let mut steps =
        certain(effect).into_iter().take_while(|step| !matches!(step, Effect::Play { cards, .. } if *cards == This));
    let verb = steps.find_map(|step| match step {
        Effect::Perform { action, objects } if *objects == This && action.facts().zone == Some(Zone::Board) => {
            Some(Verb::of_action(*action)?.forms().base)
        }
        Effect::Move { units, .. } if *units == This => Some("move"),
        Effect::Give { to, .. } if *to == This => Some("give"),
        _ => None,
    })?;
    let words = site.words(&[&format!("{verb} me"), &format!("{verb} this"), verb]);
    let message = "this card is no longer on the board when the ability resolves";
    Some(site.warn(Lint::WrongZone, words, message, "does nothing").rule(cite::IMPOSSIBLE_INSTRUCTIONS))
}
