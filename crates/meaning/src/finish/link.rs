//! Joins up what the text says in separate places, once references show that it is about the same thing.

use crate::prelude::*;

pub fn link(abilities: &mut Vec<Ability>, sorts: &Sorts) {
    scope::each_mut(abilities, &mut |node| match node {
        NodeMut::Effect(Effect::Sequence { effects }) => {
            amend(effects, sorts);
            join_cases(effects);
            follow_up(effects);
            target_tokens(effects);
        }
        NodeMut::Selector(Selector::Union { of }) => share_battlefield(of),
        NodeMut::Ability(ability) => fold_condition(ability),
        NodeMut::Condition(Condition::Exists { what: Selector::All { query } }) => look_there(query),
        NodeMut::Amount(Amount::Count { of }) => {
            if let Selector::All { query } = &mut **of {
                look_there(query);
            }
        }
        _ => {}
    });
    remember(abilities);
}

/// "If two units are in your trash" looks there, and not where units usually are.
fn look_there(Query { among, filters }: &mut Query) {
    let is_pile = |it: &Filter| matches!(it, Filter::In { zone: Zone::Hand | Zone::Trash | Zone::Deck });
    if [Range::Anywhere, in_zone(Zone::Board), in_zone(Zone::Chain)].contains(among)
        && let Some(index) = filters.iter().position(is_pile)
        && let Filter::In { zone } = filters.remove(index)
    {
        *among = in_zone(zone);
        filters.retain(|filter| *filter != Filter::Card);
    }
}

/// Folds a later instruction that only says how an earlier play or counter goes into that one.
fn amend(effects: &mut Vec<Effect>, sorts: &Sorts) {
    let mut index = 1;
    while index < effects.len() {
        let (earlier, later) = effects.split_at_mut(index);
        let mut amended = false;
        for effect in earlier.iter_mut().rev() {
            scope::each_mut(effect, &mut |node| {
                if let (NodeMut::Effect(effect), false) = (node, amended) {
                    amended = amend_play(effect, &later[0], sorts);
                }
            });
        }
        if amended {
            effects.remove(index);
        } else {
            index += 1;
        }
    }
}

/// After "If it's a unit, X. If it's a spell, Y.", an "otherwise" is for what is neither.
fn join_cases(effects: &mut Vec<Effect>) {
    fn asks_type(effect: &Effect) -> Option<(&Selector, bool)> {
        let Effect::If { condition: Condition::Is { subject, filters }, otherwise, .. } = effect else { return None };
        matches!(filters[..], [Filter::Type { .. }]).then_some((subject, otherwise.is_some()))
    }
    for last in (1..effects.len()).rev() {
        if asks_type(&effects[last])
            .is_some_and(|(it, is_closed)| is_closed && asks_type(&effects[last - 1]) == Some((it, false)))
            && let (later, Effect::If { otherwise, .. }) = (effects.remove(last), &mut effects[last - 1])
        {
            *otherwise = Some(Box::new(later));
        }
    }
}

/// An instruction that speaks of what a reflexive trigger chose or did has to wait with it, as do those in between.
fn follow_up(effects: &mut Vec<Effect>) {
    for index in (0..effects.len()).rev() {
        let written =
            if let Effect::Reflexive { trigger } = &effects[index] { scope::writes(&**trigger) } else { continue };
        // Instructions that wait for one played card keep their order.
        let has_played =
            effects[..index].iter().any(|it| matches!(unrecorded(it), Effect::Play { .. } | Effect::PlayToken { .. }));
        let reads_it = |later: &Effect| {
            scope::reads(later).iter().any(|var| written.contains(var))
                || has_played && is_follow_up(later) && is_follow_up(&effects[index])
        };
        let Some(last) = effects.iter().rposition(reads_it).filter(|last| *last > index) else { continue };
        let unwrapped = |later| match later {
            Effect::Reflexive { trigger } if is_plain(&trigger) => trigger.effect,
            later => later,
        };
        let later: Vec<_> = effects.drain(index + 1..=last).map(unwrapped).collect();
        if let Effect::Reflexive { trigger } = &mut effects[index] {
            trigger.effect = sequence([vec![take(&mut trigger.effect)], later].concat());
        }
    }
}

fn is_plain(trigger: &Trigger) -> bool {
    trigger.events.is_empty() && trigger.may.is_none() && trigger.cost.is_none() && trigger.condition.is_none()
}

fn is_follow_up(effect: &Effect) -> bool {
    matches!(effect, Effect::Reflexive { trigger } if is_plain(trigger))
}

fn amend_play(play: &mut Effect, later: &Effect, sorts: &Sorts) -> bool {
    let Effect::Play { cards, terms, .. } = play else { return false };
    let played = again(cards.selector());
    let is_spell = sorts.of(cards).kinds == Kinds::SPELL;
    let later = match later {
        Effect::By { players, effect, .. } if *players == Link::Owner.of(played.clone()) => effect,
        _ => later,
    };
    match later {
        // 391.3.a: "then recycle it" waits for the spell to leave the chain.
        Effect::Perform { action: Action::Recycle, objects: cards } if is_spell && *cards == played => {
            terms.afterwards = Some(Zone::Deck)
        }
        Effect::Perform { action: Action::Banish, objects: cards } if is_spell && *cards == played => {
            terms.afterwards = Some(Zone::Banishment)
        }
        Effect::Establish { abilities, duration: Duration::Indefinite, .. } if terms.pricing.is_none() => {
            let [Ability::Passive { rule: Rule::Cost { of, each: None, component: None, change } }] = &abilities[..]
            else {
                return false;
            };
            terms.pricing = match &**change {
                CostChange::Decrease { price, minimum: None } if *of == played => {
                    Some(Pricing::Decrease { price: price.clone() })
                }
                CostChange::Ignoring { part } if *of == played => Some(Pricing::Ignoring { part: *part }),
                _ => return false,
            };
        }
        // "If it's a unit, (you may) play it here."
        Effect::If { condition, then, otherwise: None } => {
            let (restated, is_optional) = match &**then {
                Effect::May { effect } => (&**effect, true),
                effect => (effect, false),
            };
            let Effect::Play { cards, arrival: stated, terms: none } = restated else { return false };
            if *cards != played || **none != Terms::default() || stated.to.is_none() {
                return false;
            }
            let mut arrival = stated.clone();
            if is_optional {
                arrival.also_to = arrival.to.take();
            }
            let there = Effect::Play { cards: cards.clone(), arrival, terms: terms.clone() };
            *play = when(condition.clone(), there, Some(take(play)));
        }
        _ => return false,
    }
    true
}

/// A passive's condition that speaks of the thing which the passive is applied to becomes a test of that thing.
fn fold_condition(ability: &mut Ability) {
    let Ability::While { condition, abilities, otherwise } = ability else { return };
    let ([inner], []) = (&abilities[..], &otherwise[..]) else { return };
    let (read, mut inner) = (scope::reads(condition), inner.clone());
    let narrowed = |things: &Selector, var: Var| {
        // The test gets a variable of its own, as it would had the text put it beside the noun.
        let (own, mut test) = (Var(u8::MAX - var.0 % 55), condition.clone());
        scope::each_mut(&mut test, &mut |node| {
            if let NodeMut::Var(read) = node
                && **read == var
            {
                **read = own
            }
        });
        restrict(things.clone(), vec![Filter::Where { var: own, condition: Box::new(test) }])
    };
    let folded = match &mut inner {
        Ability::Passive {
            rule: Rule::Modify { subject, each: Some(var), .. } | Rule::Cost { of: subject, each: Some(var), .. },
        } if read.contains(var) => narrowed(subject, *var).try_into().ok().map(|things| *subject = things),
        Ability::Passive {
            rule:
                Rule::Forbid { event } | Rule::Permit { event, .. } | Rule::Toll { event, .. } | Rule::Bonus { event, .. },
        } => narrow_part(event, &read, narrowed),
        Ability::Replacement { replacement } if replacement.events.len() == 1 => {
            narrow_part(&mut replacement.events[0], &read, narrowed)
        }
        _ => None,
    };
    if folded.is_some() {
        *ability = inner;
    }
}

fn narrow_part(event: &mut EventPattern, read: &[Var], narrowed: impl Fn(&Selector, Var) -> Selector) -> Option<()> {
    let Binding { role, var } = *event.binds.iter().rev().find(|bind| read.contains(&bind.var))?;
    match (role, &mut event.from, &mut event.to) {
        (Role::Subject, ..) => event.subject = Some(narrowed(event.subject.as_ref()?, var)),
        (Role::Performer, ..) => event.by = Some(narrowed(event.by.as_ref()?, var).try_into().ok()?),
        (Role::Source, ..) => event.with = Some(narrowed(event.with.as_ref()?, var).try_into().ok()?),
        (Role::Location, ..) => event.at = Some(narrowed(event.at.as_ref()?, var).try_into().ok()?),
        (Role::Origin, Some(Filter::Is { one_of }), _) | (Role::Destination, _, Some(Filter::Is { one_of })) => {
            *one_of = narrowed(one_of, var)
        }
        (Role::Origin | Role::Destination | Role::Amount, ..) => return None,
    }
    Some(())
}

/// What one ability reads of another's choices is kept on the card (394). Additional costs need no keeping.
fn remember(abilities: &mut [Ability]) {
    if abilities.len() < 2 {
        return;
    }
    for writer in 0..abilities.len() {
        if abilities[writer].contains_node(|node| matches!(node, Node::Rule(Rule::AdditionalCost { .. }))) {
            continue;
        }
        let written = scope::writes(&abilities[writer]);
        let mut linked = Vec::new();
        for reader in &mut abilities[writer + 1..] {
            scope::each_mut(reader, &mut |node| {
                if let NodeMut::Selector(selector) = node
                    && let Selector::Bound { var } = **selector
                    && written.contains(&var)
                {
                    linked.push(var);
                    **selector = Selector::Linked { var };
                }
            });
        }
        linked.sort();
        linked.dedup();
        scope::each_mut(&mut abilities[writer], &mut |node| {
            if let (NodeMut::Effect(effect), false) = (node, linked.is_empty()) {
                let kept = linked.drain(..).map(|var| Effect::Remember { var });
                **effect = sequence(std::iter::once(take(effect)).chain(kept).collect());
            }
        });
    }
}

/// Settles when each choice is made: before anything reads it, and on resolution if it depends on what happens then.
pub fn settle_choices(abilities: &mut Vec<Ability>) {
    scope::each_mut(abilities, &mut |node| {
        if let NodeMut::Effect(effect) = node {
            hoist(effect);
        }
    });
    scope::each(&abilities.clone(), &mut |node| {
        if let Node::Effect(effect @ Effect::Sequence { .. }) = node {
            postpone(abilities, effect);
        }
    });
}

/// In "a unit and another at the same battlefield", the first has to be at a battlefield too.
fn share_battlefield(parts: &mut [Selector]) {
    let [Selector::Chosen { choice: first }, Selector::Chosen { choice: second }] = parts else { return };
    let is_placed = first.query.filters.iter().any(|it| matches!(it, Filter::Has { link: Link::Location, .. }));
    if !is_placed && second.query.filters.contains(&Link::Location.is(battlefield_of(bound(first.var)))) {
        first.query.filters.push(Link::Location.is(all(Range::Locations, vec![of_type(CardType::Battlefield)])));
    }
}

/// The tokens that an effect played are on the board when its reflexive trigger chooses among them (355.7).
fn target_tokens(effects: &mut [Effect]) {
    let mut played = Vec::new();
    for effect in effects {
        match effect {
            Effect::Record { effect, binds } if matches!(**effect, Effect::PlayToken { .. }) => {
                played.extend(binds.iter().map(|binding| within(bound(binding.var))));
            }
            Effect::Reflexive { trigger } => {
                let is_no_target = |node| {
                    matches!(node, Node::Effect(Effect::By { .. } | Effect::Costed { .. } | Effect::Unless { .. }))
                };
                if !trigger.effect.contains_node(is_no_target) {
                    scope::each_mut(&mut trigger.effect, &mut |node| match node {
                        NodeMut::Choice(choice) if played.contains(&choice.query.among) => {
                            choice.timing = Timing::Target
                        }
                        _ => {}
                    });
                }
            }
            _ => {}
        }
    }
}

/// Moves a choice that is read before the point where it stands to a `Choose` in front.
fn hoist(effect: &mut Effect) {
    while let Some(var) = read_too_soon(effect) {
        let mut inner = false;
        effect.walk_inside(&mut |node| {
            inner |= matches!(node, Node::Effect(part) if read_too_soon(part) == Some(var));
            Next::Descend
        });
        let is_read_here = matches!(effect, Effect::If { condition, then, .. } if [scope::reads(&*condition), scope::reads(&**then)].concat().contains(&var) && !scope::writes(&**then).contains(&var));
        if inner && !is_read_here {
            return;
        }
        let mut chosen = None;
        scope::each_mut(effect, &mut |node| {
            if let NodeMut::Selector(selector) = node
                && matches!(selector, Selector::Chosen { choice } if choice.var == var)
            {
                chosen = Some(std::mem::replace(*selector, bound(var)));
            }
        });
        // A choice that depends on something after it has no place to go, and the variable check refuses it.
        let Some(what) =
            chosen.filter(|what| !scope::reads(what).iter().any(|read| scope::writes(effect).contains(read)))
        else {
            return;
        };
        *effect = sequence(vec![Effect::Choose { what }, take(effect)]);
    }
}

fn read_too_soon(effect: &Effect) -> Option<Var> {
    let (mut read, mut found) = (Vec::new(), None);
    scope::each(effect, &mut |node| match node {
        Node::Choice(choice) if read.contains(&choice.var) => found = found.or(Some(choice.var)),
        _ => read.extend(scope::read_by(node)),
    });
    found
}

/// A choice that depends on what an earlier instruction of the same resolution finds cannot be made sooner (355.18).
fn postpone(abilities: &mut Vec<Ability>, instructions: &Effect) {
    let (mut late, mut postponed) = (Vec::new(), Vec::new());
    instructions.walk(&mut |node| {
        match node {
            Node::Effect(Effect::Reflexive { .. }) | Node::Ability(_) => return Next::Skip,
            Node::Effect(record @ Effect::Record { binds, .. })
                if !matches!(unrecorded(record), Effect::Choose { .. }) =>
            {
                late.extend(binds.iter().map(|bind| bind.var));
            }
            Node::Effect(Effect::Name { var, .. } | Effect::Search { var, .. }) | Node::Amount(Amount::Any { var }) => {
                late.push(*var)
            }
            Node::Choice(choice) if choice.timing == Timing::Plain => late.push(choice.var),
            Node::Choice(choice) if scope::reads(choice).iter().any(|var| late.contains(var)) => {
                late.push(choice.var);
                postponed.push(choice.var);
            }
            _ => {}
        }
        Next::Descend
    });
    if !postponed.is_empty() {
        scope::each_mut(abilities, &mut |node| {
            if let NodeMut::Choice(choice) = node
                && postponed.contains(&choice.var)
            {
                choice.timing = Timing::Plain;
            }
        });
    }
}

/// On a card that can be empowered several times, [Empower] can be used however often it has been (827.1.c.5).
pub fn lift_empower_limit(abilities: &mut [Ability]) {
    let raises = |it: &Ability| {
        matches!(it, Ability::Passive { rule: Rule::Raise { limit: Limit::Empowered, of: Some(Selector::This), .. } })
    };
    if !abilities.iter().any(raises) {
        return;
    }
    let is_fresh = Some(negate(is(Selector::This, vec![status(Status::Empowered)])));
    for ability in abilities {
        if let Ability::Keyword { expansion, .. } = ability
            && let [Ability::Activated { activation }] = &mut expansion[..]
            && activation.condition == is_fresh
        {
            activation.condition = None;
        }
    }
}
