//! Says in one way what the text can say in two. Each rewrite leaves every game as it was, so it can be made to stored
//! IR too.

use rift_ir::Document;

use super::canonicalise;
use crate::prelude::*;

/// Gives stored IR the form that its text compiles to now.
pub fn modernise(document: &mut Document) {
    for card in document.cards.iter_mut().chain(&mut document.tokens) {
        let back = card.back.iter_mut().flat_map(|back| [&mut back.abilities, &mut back.effect]);
        [&mut card.abilities, &mut card.effect].into_iter().chain(back).for_each(modernise_text);
    }
    document.keywords.iter_mut().for_each(|keyword| modernise_text(&mut keyword.expansion));
    let marks = document.marks.iter_mut().flat_map(|mark| std::iter::once(&mut mark.objects).chain(&mut mark.players));
    marks.for_each(|text| modernise_text(&mut text.abilities));
    for action in &mut document.actions {
        let mut abilities = vec![action.text.clone().as_ability(action.verb)];
        modernise_text(&mut abilities);
        if let Some(Ability::Instructions { effect: Effect::Act { text, .. } }) = abilities.pop() {
            action.text = *text;
        }
    }
}

fn modernise_text(abilities: &mut Vec<Ability>) {
    if unify(abilities) {
        canonicalise(abilities);
    }
    scope::each_mut(abilities, &mut |node| match node {
        NodeMut::Ability(Ability::Keyword { expansion, .. }) => modernise_text(expansion),
        NodeMut::Change(Change::Gain { abilities } | Change::Confer { abilities })
        | NodeMut::Effect(Effect::PlayToken { gains: abilities, .. }) => {
            for ability in abilities {
                let mut text = vec![ability.clone()];
                modernise_text(&mut text);
                *ability = text.swap_remove(0);
            }
        }
        _ => {}
    });
}

/// Makes the rewrites in one scope of variables, and says whether there were any.
pub(super) fn unify(abilities: &mut Vec<Ability>) -> bool {
    let mut changed = false;
    scope::each_mut(abilities, &mut |node| {
        changed |= match node {
            NodeMut::Ability(Ability::Instructions { effect }) => own_deck(effect),
            NodeMut::Ability(Ability::Activated { activation }) => own_deck(&mut activation.effect),
            NodeMut::Ability(Ability::Triggered { trigger }) => {
                trigger.events.iter_mut().fold(own_deck(&mut trigger.effect), |any, event| plainer_event(event) | any)
            }
            NodeMut::Effect(Effect::Sequence { effects }) => target_in_place(effects),
            NodeMut::Selector(Selector::All { query }) => known_side(query),
            NodeMut::Choice(choice) => known_side(&mut choice.query),
            NodeMut::Filter(filter) => has_buff(filter),
            _ => false,
        }
    });
    changed
}

/// "Choose a unit. Kill it." is "Kill a unit."
fn target_in_place(effects: &mut Vec<Effect>) -> bool {
    let found = effects.windows(2).enumerate().find_map(|(index, pair)| match pair {
        [Effect::Choose { what: what @ Selector::Chosen { choice } }, next]
            if choice.timing == Timing::Target && opens_with(next, choice) =>
        {
            Some((index, bound(choice.var), what.clone()))
        }
        _ => None,
    });
    let Some((index, mention, target)) = found else { return false };
    effects.remove(index);
    let mut target = Some(target);
    scope::each_mut(&mut effects[index], &mut |node| {
        if let NodeMut::Selector(selector) = node
            && let Some(target) = target.take_if(|_| **selector == mention)
        {
            **selector = target;
        }
    });
    true
}

/// Whether the first thing that an instruction mentions is what was chosen, as what it acts on or as the place of that.
fn opens_with(effect: &Effect, choice: &Choice) -> bool {
    fn is_fixed(part: &impl Walk) -> bool {
        !part.contains_node(|node| matches!(node, Node::Var(_)))
    }
    let chosen = bound(choice.var);
    let things = match unrecorded(effect) {
        Effect::By { players, .. } => return *players == chosen,
        Effect::Deal { source: Some(source), .. } if *source == chosen => return true,
        Effect::Deal { source, amount, to } if is_fixed(source) && is_fixed(amount) => to,
        Effect::Perform { objects, .. }
        | Effect::Put { cards: objects, .. }
        | Effect::Give { to: objects, .. }
        | Effect::Counter { items: objects, .. } => objects,
        Effect::Move { units, to } if !chooses(to) => units,
        _ => return false,
    };
    let there = Link::Location.is(chosen.clone());
    match things.selector() {
        Selector::All { query: Query { among: Range::Zones { .. }, filters } } => {
            choice.quantity == Comparison::exactly(1)
                && filters.contains(&there)
                && filters.iter().all(|filter| *filter == there || is_fixed(filter))
        }
        things => *things == chosen,
    }
}

/// What you draw or burn from the top of your deck is what "draw 1" and "burn 1" take.
fn own_deck(effect: &mut Effect) -> bool {
    let mut changed = false;
    effect.walk_mut(&mut |node| {
        match node {
            // Another player may be the performer in these.
            NodeMut::Ability(_) | NodeMut::Effect(Effect::By { .. } | Effect::Unless { .. } | Effect::Act { .. }) => {
                return Next::Skip;
            }
            NodeMut::Effect(Effect::Perform { action: Action::Draw | Action::Burn, objects }) => {
                if let Selector::Top { count, deck: Zone::Deck, of } = objects.selector()
                    && **of == Players::YOU
                    && let Ok(cards) = top((**count).clone()).try_into()
                {
                    (*objects, changed) = (cards, true);
                }
            }
            _ => {}
        }
        Next::Descend
    });
    changed
}

/// A trigger's event without what goes without saying.
fn plainer_event(event: &mut EventPattern) -> bool {
    let before = event.clone();
    // Only a battlefield is itself a place.
    if event.at.as_ref().is_some_and(|at| *at == Selector::This) {
        event.at = location_of(Selector::This).try_into().ok();
    }
    match (event.action, &mut event.subject) {
        // Whoever plays or discards a card is "you" to its abilities.
        (Action::Play | Action::Discard, Some(Selector::This)) => _ = event.by.get_or_insert(Players::YOU),
        (Action::Play, Some(Selector::All { query })) if event.by == Some(Players::YOU) => {
            query.filters.retain(|it| *it != Filter::Friendly && *it != Link::Controller.is(Selector::You));
        }
        (Action::Conquer | Action::Hold, Some(Selector::This)) => {
            event.at.take_if(|at| *at == location_of(Selector::This));
        }
        (Action::Kill, Some(Selector::All { query })) if event.at.is_none() => {
            let here = location_of(Selector::This);
            if query.filters.extract_if(.., |it| *it == Link::Location.is(here.clone())).count() > 0 {
                event.at = here.try_into().ok();
            }
        }
        _ => {}
    }
    *event != before
}

/// What you control is friendly, and so are your cards off the board (191.5.a.1).
fn known_side(Query { among, filters }: &mut Query) -> bool {
    let is_pile = |zone: &Zone| matches!(zone, Zone::Hand | Zone::Trash | Zone::Deck);
    let is_put_away = matches!(among, Range::Zones { zones } if zones.iter().all(is_pile));
    let is_known = filters.contains(&Filter::Friendly)
        && (filters.contains(&Link::Controller.is(Selector::You))
            || is_put_away && filters.contains(&Link::Owner.is(Selector::You)));
    filters.retain(|filter| !is_known || *filter != Filter::Friendly);
    is_known
}

/// A unit that has a buff on it is buffed.
fn has_buff(filter: &mut Filter) -> bool {
    let is_buffed = matches!(filter, Filter::Where { var, condition }
        if **condition == exists(all(Range::Buffs, vec![Link::Host.is(bound(*var))])));
    if is_buffed {
        *filter = Filter::BUFFED;
    }
    is_buffed
}
