//! Parts of an ability that could never do anything, and so are not what their writer meant.

use crate::prelude::*;
use crate::statement::is_about_playing;

/// What is wrong, and what to write.
type Fault = (&'static str, &'static str);

pub fn require_effect(ability: &Ability, this: Kinds, words: Span) -> Lowered<()> {
    let mut fault = None;
    ability.contains_node(|node| {
        fault = match node {
            Node::Ability(Ability::Triggered { trigger }) => too_late(&trigger.effect, &trigger.events)
                .or_else(|| trigger.events.iter().find_map(|event| never_triggers(event, this))),
            Node::Ability(Ability::Activated { activation }) => too_late(&activation.effect, &[]),
            Node::Ability(Ability::Instructions { effect }) => too_late(effect, &[]),
            Node::Ability(Ability::While { abilities, .. }) if this == Kinds::UNIT => enters_as_usual(abilities),
            Node::Effect(effect) => goes_nowhere(effect).or_else(|| asks_of_drawn_card(effect)),
            Node::Rule(rule) => idle_rule(rule),
            Node::EventPattern(event) => never_happens(event),
            Node::Choice(choice) => never_found(&choice.query),
            _ => None,
        };
        fault.is_some()
    });
    let Some((message, help)) = fault else { return Ok(()) };
    let problem = Problem::new(ProblemKind::Unsupported, words, message);
    Err(Box::new(problem.labelled("this would not do what it seems to say").help(help)))
}

/// What an effect sets up for a playing, an arrival or a death that is over by the time that it resolves.
fn too_late(effect: &Effect, events: &[EventPattern]) -> Option<Fault> {
    const PLAYED: Fault = (
        "the card has been played by the time that this happens",
        "say it on a line of its own, as in \"I enter ready\" or \"Your spells cost [1] less\"",
    );
    const DEAD: Fault =
        ("it has died by the time that this happens", "write \"me\" for this card, or \"if you do\" after a kill");
    if effect.contains_node(|node| matches!(node, Node::Effect(Effect::Play { .. }))) {
        return None;
    }
    let arrivals = events.iter().filter(|event| matches!(event.action, Action::Play | Action::Enter));
    let subjects = |binds: &[Binding]| -> Vec<_> {
        binds.iter().filter(|it| it.role == Role::Subject).map(|it| bound(it.var)).collect()
    };
    let mut played: Vec<_> = arrivals.flat_map(|event| subjects(&event.binds)).collect();
    let mut killed: Vec<_> = match events {
        [event] if event.action == Action::Kill => subjects(&event.binds),
        _ => Vec::new(),
    };
    let (mut on_board, mut returns) = (Vec::new(), false);
    scope::each(effect, &mut |node| match node {
        Node::Effect(Effect::Record { effect, binds }) if matches!(**effect, Effect::Channel { .. }) => {
            played.extend(subjects(binds))
        }
        Node::Effect(Effect::Put { .. } | Effect::Perform { action: Action::Banish, .. }) => returns = true,
        Node::Choice(choice) if choice.query.among == in_zone(Zone::Board) => on_board.push(bound(choice.var)),
        _ => {}
    });
    if let Effect::Sequence { effects } = effect
        && let Some(Effect::Perform { action: Action::Kill, objects }) = effects.first().map(unrecorded)
    {
        killed.push(again(objects.selector()));
    }
    let is_dead = |unit: &Selector| !returns && killed.contains(unit);
    let is_played = |card: &Selector| *card == Selector::This || played.contains(card);
    let is_own_death = |event: &EventPattern| event.action == Action::Kill && event.subject == Some(Selector::This);
    let has_died = !events.is_empty() && events.iter().all(is_own_death);
    let awaited = |ability: &Ability| match ability {
        Ability::Passive { rule: Rule::Cost { of, .. } } => {
            (is_played(of) || !returns && on_board.contains(of)).then_some(PLAYED)
        }
        Ability::Replacement { replacement } => {
            let is_over = |it: &EventPattern| it.action == Action::Enter && it.subject.as_ref().is_some_and(is_played);
            replacement.events.iter().all(is_over).then_some(PLAYED)
        }
        Ability::Triggered { trigger } => {
            let is_over = |it: &EventPattern| {
                has_died && is_own_death(it) || it.action == Action::Kill && it.subject.as_ref().is_some_and(is_dead)
            };
            trigger.events.iter().all(is_over).then_some(DEAD)
        }
        _ => None,
    };
    let mut fault = None;
    scope::each(effect, &mut |node| match node {
        Node::Effect(Effect::Establish { abilities, duration: Duration::Indefinite, .. }) => {
            fault = fault.or(abilities.iter().find_map(awaited));
        }
        Node::Effect(Effect::Give { to, changes, .. }) if played.contains(to) && is_about_playing(changes) => {
            fault = Some(PLAYED);
        }
        Node::Effect(Effect::Give { to, changes, .. })
            if is_dead(to) && matches!(changes[..], [Change::Increase { .. }]) =>
        {
            fault = Some(DEAD);
        }
        _ => {}
    });
    fault
}

/// A trigger sees things as its event has left them (383.2.c).
fn never_triggers(event: &EventPattern, this: Kinds) -> Option<Fault> {
    let is_here = |place: &Selector| [location_of(Selector::This), battlefield_of(Selector::This)].contains(place);
    let asks = |place: &Selector, state: &Filter| query_of(place).is_some_and(|it| it.filters.contains(state));
    match (event.action, &event.from, &event.to) {
        (Action::Move, Some(Filter::Is { one_of }), _) if event.subject == Some(Selector::This) && is_here(one_of) => {
            Some(("a unit that has moved is no longer where it came from", "write \"from a battlefield\""))
        }
        (Action::Move, _, Some(Filter::Is { one_of }))
            if asks(one_of, &Filter::Occupied) || asks(one_of, &not(Filter::Occupied)) =>
        {
            Some((
                "a place is always occupied once a unit has moved to it",
                "ask about the other units, as in \"if there are no other units there\"",
            ))
        }
        (Action::Conquer, ..) if event.at.as_ref().is_some_and(|at| asks(at, &Filter::Enemy)) => Some((
            "a battlefield that has been conquered is the conqueror's",
            "leave out \"enemy\", or write \"after an attack\"",
        )),
        (Action::Attack, ..)
            if this == Kinds::BATTLEFIELD
                && event.by == Some(Players::YOU)
                && event.at.as_ref().is_some_and(|at| is_here(at)) =>
        {
            Some((
                "\"you\" on a battlefield is its controller, who defends there",
                "write \"When a player attacks here, they ...\"",
            ))
        }
        _ => None,
    }
}

fn never_happens(event: &EventPattern) -> Option<Fault> {
    let is_spell =
        event.subject.as_ref().and_then(query_of).is_some_and(|it| it.filters.contains(&of_type(CardType::Spell)));
    match (event.action, &event.from, &event.to) {
        (Action::Play, Some(Filter::In { zone: Zone::Board }), _) => {
            Some(("nothing is played from the board", "leave out the board, or name a place that it is played to"))
        }
        (Action::Play, _, Some(Filter::Is { .. })) if is_spell => {
            Some(("a spell is not played to a location", "write \"a spell that chooses a unit here\""))
        }
        _ => None,
    }
}

fn goes_nowhere(effect: &Effect) -> Option<Fault> {
    match effect {
        Effect::Move { units, to } => match to.selector() {
            Selector::Of { link: Link::Location | Link::Battlefield, of } if **of == again(units.selector()) => Some((
                "this moves a unit to where it is",
                "name the place, as in \"a battlefield\" or \"the friendly unit's location\"",
            )),
            Selector::Of { link: Link::Location | Link::Battlefield, of } if matches!(&**of, Selector::All { query } if matches!(query.among, Range::Zones { .. })) => {
                Some(("this does not say whose location is meant", "choose that unit first, and write \"there\""))
            }
            _ => None,
        },
        Effect::Sequence { effects } if effects.windows(2).any(undoes) => Some((
            "the second \"if\" is tested after the first has been carried out, and undoes it",
            "write \"Otherwise\"",
        )),
        Effect::Perform { action: Action::Discard, objects } if matches!(objects.selector(), Selector::Top { .. }) => {
            Some(("only a card in a hand can be discarded", "write \"burn\""))
        }
        Effect::Deal { to, .. }
            if query_of(to).is_some_and(|it| it.filters.is_empty() && it.among == in_zone(Zone::Board)) =>
        {
            Some(("only a unit can be dealt damage", "write \"a unit\""))
        }
        _ => None,
    }
}

/// "If it's ready, exhaust it. If it's exhausted, ready it."
fn undoes(pair: &[Effect]) -> bool {
    let [Effect::If { condition: Condition::Is { subject, .. }, then, otherwise: None }, Effect::If { condition, .. }] =
        pair
    else {
        return false;
    };
    let left = match unrecorded(then) {
        Effect::Perform { action: Action::Exhaust, objects } if objects.selector() == subject => Status::Exhausted,
        Effect::Perform { action: Action::Ready, objects } if objects.selector() == subject => Status::Ready,
        _ => return false,
    };
    *condition == is(subject.clone(), vec![status(left)])
}

/// "I enter exhausted unless ..." does not make a unit enter ready.
fn enters_as_usual(abilities: &[Ability]) -> Option<Fault> {
    let exhausted = Outcome::Enter { status: Some(Status::Exhausted), at: None };
    let usual = replacing(replacement(vec![event_on(Action::Enter, Selector::This)], exhausted));
    abilities.contains(&usual).then_some(("a unit enters exhausted anyway", "write \"I enter ready if ...\""))
}

/// In "draw 1. If it's buffed", a card in a hand is not what is meant.
fn asks_of_drawn_card(effect: &Effect) -> Option<Fault> {
    let Effect::Sequence { effects } = effect else { return None };
    let is_of_board =
        |it: &Filter| matches!(it, Filter::Status { .. } | Filter::Stat { stat: Stat::Buffs | Stat::Damage, .. });
    let asks = |pair: &[Effect]| {
        matches!(pair, [Effect::Record { effect, binds }, Effect::If { condition: Condition::Is { subject, filters }, .. }]
            if matches!(**effect, Effect::Perform { action: Action::Draw, .. })
                && binds.iter().any(|it| it.role == Role::Subject && bound(it.var) == *subject)
                && filters.iter().any(is_of_board))
    };
    effects
        .windows(2)
        .any(asks)
        .then_some(("this asks about the card that was drawn", "write \"if I'm ...\", or name the unit"))
}

fn idle_rule(rule: &Rule) -> Option<Fault> {
    match rule {
        Rule::Permit { event, terms }
            if **event == event_on(Action::Play, Selector::This) && **terms == Terms::default() =>
        {
            Some(("this allows nothing new", "say from where, as in \"You may play me from your trash\""))
        }
        Rule::Forbid { event } if event.action == Action::Leave && matches!(event.from, Some(Filter::Is { .. })) => {
            Some((
                "this would stop a unit there from dying, too",
                "write \"can't move from\", or \"can't leave the board\"",
            ))
        }
        Rule::Forbid { event }
            if event.action == Action::Deal
                && event.amount.as_ref().is_some_and(|it| it.relation == Relation::Greater) =>
        {
            Some((
                "this would stop all of such damage, and not just what is over",
                "write \"If I would be dealt more than 1 damage, deal 1 to me instead\"",
            ))
        }
        _ => None,
    }
}

fn never_found(Query { among, filters }: &Query) -> Option<Fault> {
    let is_placed = filters.iter().any(|it| matches!(it, Filter::Has { link: Link::Location | Link::Controller, .. }));
    let is_permanent = [CardType::Unit, CardType::Gear].into_iter().any(|is| filters.contains(&of_type(is)));
    (*among == in_zone(Zone::Hand) && is_placed && is_permanent).then_some((
        "this looks in a hand for something that is on the board",
        "write \"kill\", or say \"from your hand\"",
    ))
}

/// "Choose a unit. Deal damage to another unit equal to its Might": the reference has missed the choice that it was for.
pub fn require_used_choices(
    ability: &Ability,
    whole: Span,
    read: &[Var],
    later_reference: Option<Span>,
) -> Lowered<()> {
    let is_unused = |node: Node<'_>| {
        matches!(node, Node::Effect(Effect::Sequence { effects }) if effects[..effects.len().saturating_sub(1)].iter().any(|step| {
            matches!(step, Effect::Choose { what: Selector::Chosen { choice } } if !read.contains(&choice.var))
        }))
    };
    let is_idle_place = |node: Node<'_>| {
        matches!(node, Node::Effect(Effect::Sequence { effects }) if effects.iter().any(|step| {
            matches!(step, Effect::Choose { what: Selector::Chosen { choice } }
                if choice.query.among == Range::Locations && !read.contains(&choice.var))
        }))
    };
    let mut is_idle = false;
    scope::each(ability, &mut |node| is_idle |= is_idle_place(node));
    if is_idle {
        let problem =
            Problem::new(ProblemKind::Ambiguous, whole, "nothing says what happens at the place that is chosen");
        return Err(Box::new(problem.help("write \"there\", or leave the choice out")));
    }
    let mut has_unused = false;
    scope::each(ability, &mut |node| has_unused |= is_unused(node));
    let Some(words) = later_reference.filter(|_| has_unused) else { return Ok(()) };
    let message = format!("\"{}\" could mean two different things", quote(words));
    let problem =
        Problem::new(ProblemKind::AmbiguousReferent, words, message).labelled("what was chosen, or something later?");
    Err(Box::new(problem.help("for what was chosen, describe it: \"the chosen unit\" or \"the friendly unit\"")))
}
