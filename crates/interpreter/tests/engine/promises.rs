//! Every promise of the table of actions holds in a game.
//!
//! For each action, use and role, a card has a pattern that tests the role for what the event has, and must take
//! effect; another tests it for something else, and must not; and a third binds it, and must find the right thing.

use std::collections::HashSet;

use rift_engine::Entry;
use rift_ir::*;

use crate::build::*;
use crate::events::{Case, cases};
use crate::table::{BASE, Table, YOU};

const ROLES: [Role; 7] =
    [Role::Subject, Role::Performer, Role::Source, Role::Origin, Role::Destination, Role::Location, Role::Amount];

/// An effect that is no event, and so sets nothing off.
const MARK: Effect = Effect::Establish { abilities: Vec::new(), duration: Duration::Indefinite, uses: None };
const TAX: u32 = 7;

#[test]
fn what_the_table_promises_holds_in_a_game() {
    let (mut broken, mut shown) = (Vec::new(), HashSet::new());
    for case in cases() {
        let usual = measure(&case, &play(&case, None));
        for &use_ in case.uses.iter().filter(|&&use_| case.pattern.unsupported(use_).is_none()) {
            let mut expect = |wanted: bool, pattern: EventPattern, effect: Effect| {
                let is_promised = pattern.unsupported(use_).is_none();
                if is_promised && takes_effect(&case, usual, use_, pattern.clone(), effect) != wanted {
                    broken
                        .push(format!("{use_:?} should{} take effect: {pattern:?}", if wanted { "" } else { " not" }));
                }
                is_promised
            };
            expect(true, case.pattern.clone(), MARK);
            shown.insert((case.pattern.action, use_ as u8, None));
            for (role, (right, wrong, is_right)) in ROLES.into_iter().filter_map(|it| Some((it, trials(&case, it)?))) {
                // Some actions have an event for the player too, which is what a pattern with no subject matches.
                let binder = binding(role, A, if role == Role::Subject { &right } else { &case.pattern }.clone());
                if expect(true, right, MARK) && expect(false, wrong, MARK) {
                    shown.insert((case.pattern.action, use_ as u8, Some(role)));
                }
                if let Some(is_right) = is_right.filter(|_| !matches!(use_, Use::History | Use::Forbid | Use::Permit)) {
                    expect(true, binder, only_if(is_right, MARK));
                }
            }
            for &manner in &case.manners {
                expect(true, EventPattern { manner: Some(manner), ..case.pattern.clone() }, MARK);
            }
            for (n, wanted) in [(1, true), (9, false)] {
                let occurrence = Some(Occurrence::Nth { n, since: Since::Turn, per: Per::Player });
                expect(wanted, EventPattern { occurrence, ..case.pattern.clone() }, MARK);
            }
        }
    }
    let unshown = promises().filter(|&(action, use_, role)| !shown.contains(&(action, use_ as u8, role)));
    broken.extend(unshown.map(|promise| format!("no game shows {promise:?}")));
    assert!(broken.is_empty(), "{} promises fail:\n{}", broken.len(), broken.join("\n"));
    assert!(shown.len() > 1000, "only {} promises were tried", shown.len());
}

/// Each action and use, alone and with each role that the table lets a pattern test.
fn promises() -> impl Iterator<Item = (Action, Use, Option<Role>)> {
    let uses = Action::all().flat_map(|action| Use::ALL.map(|use_| (action, use_)));
    let all =
        uses.flat_map(|(action, use_)| ROLES.map(Some).into_iter().chain([None]).map(move |it| (action, use_, it)));
    all.filter(|&(action, use_, role)| {
        let token = on(action, all_with(Role::Subject, Filter::Token));
        let leaving = EventPattern { from: Some(Filter::In { zone: Zone::Board }), ..EventPattern::of(action) };
        [EventPattern::of(action), token, leaving].into_iter().any(|pattern| {
            role.map_or(pattern.clone(), |role| testing(pattern, role, Filter::Token)).unsupported(use_).is_none()
        })
    })
}

fn all_with(role: Role, filter: Filter) -> Selector {
    match role {
        Role::Performer => all(Range::Players, [filter]),
        Role::Location => all(Range::Locations, [filter]),
        _ => all(Range::Anywhere, [filter]),
    }
}

fn testing(pattern: EventPattern, role: Role, filter: Filter) -> EventPattern {
    // A filter that the type of the field cannot be told from.
    let is_player = role == Role::Subject && matches!(pattern.action, Action::Search | Action::Shuffle);
    let selector = all_with(
        if is_player { Role::Performer } else { role },
        Filter::Or { filters: vec![filter.clone(), name("Nobody")] },
    );
    match role {
        Role::Subject => EventPattern { subject: Some(selector), ..pattern },
        Role::Performer => EventPattern { by: Some(sorted(selector)), ..pattern },
        Role::Source => EventPattern { with: Some(sorted(selector)), ..pattern },
        Role::Origin => EventPattern { from: Some(filter), ..pattern },
        Role::Destination => EventPattern { to: Some(filter), ..pattern },
        Role::Location => EventPattern { at: Some(sorted(selector)), ..pattern },
        Role::Amount => EventPattern { amount: Some(Comparison::exactly(0)), ..pattern },
    }
}

/// A pattern that tests a role rightly, one that tests it wrongly, and a test of what it binds.
fn trials(case: &Case, role: Role) -> Option<(EventPattern, EventPattern, Option<Condition>)> {
    if role == Role::Amount {
        let is = Comparison::exactly(case.amount?);
        let pattern = |is| EventPattern { amount: Some(is), ..case.pattern.clone() };
        let is_right = Condition::Compare { amount: Amount::Bound { var: A }, is: is.clone() };
        return Some((pattern(is), pattern(Comparison::exactly(77)), Some(is_right)));
    }
    let (_, filter) = case.parts.iter().find(|(of, _)| *of == role)?;
    let wrong = Filter::And { filters: vec![filter.clone(), name("Nobody")] };
    let is_right = Condition::Is { subject: bound(A), filters: vec![filter.clone()] };
    let [right, wrong] = [filter.clone(), wrong].map(|filter| testing(case.pattern.clone(), role, filter));
    Some((right, wrong, (!matches!(filter, Filter::In { .. })).then_some(is_right)))
}

fn play(case: &Case, watcher: Option<Ability>) -> Table {
    let mut layout = case.layout.clone();
    layout.cards.push((YOU, BASE, gear("Watcher", Vec::from_iter(watcher))));
    let mut table = layout.start();
    (case.play)(&mut table);
    table
}

fn measure(case: &Case, table: &Table) -> i32 {
    table.log.iter().map(|entry| (case.measure)(case, table, entry)).sum()
}

/// Whether a card that uses a pattern changes the game as that use should. `usual` is the measure without the card.
fn takes_effect(case: &Case, usual: i32, use_: Use, pattern: EventPattern, effect: Effect) -> bool {
    let (event, is_once) = (Box::new(pattern.clone()), pattern.is_nth());
    let watcher = match use_ {
        Use::Trigger => when(pattern, effect),
        Use::History => as_long_as(Condition::Happened { event }, modify(Selector::This, gaining("Mark"))),
        Use::Forbid => passive(Rule::Forbid { event }),
        Use::Permit => {
            let terms = Terms { pricing: Some(Pricing::Ignoring { part: CostPart::Base }), ..Terms::default() };
            passive(Rule::Permit { event, terms: Box::new(terms) })
        }
        Use::Tax => passive(Rule::Toll { event, cost: pay(TAX) }),
        Use::Instead => replacing(pattern, Outcome::Instead { effect }),
        Use::Before => replacing(pattern, Outcome::Before { effect }),
        Use::After => replacing(pattern, Outcome::After { effect }),
        Use::Resize => replacing(pattern, Outcome::Resize { amount: 3.into() }),
    };
    let table = play(case, Some(watcher));
    let (measured, log) = (measure(case, &table), &table.log);
    let mark = log.iter().position(|entry| matches!(entry, Entry::Established { .. }));
    let is_action = |entry: &Entry| (case.measure)(case, &table, entry) > 0;
    match use_ {
        Use::Trigger => mark.is_some(),
        Use::History => log.iter().any(|entry| matches!(entry, Entry::Gained { keyword, .. } if *keyword == "Mark")),
        Use::Forbid => measured < usual,
        Use::Permit | Use::Resize => measured > usual,
        Use::Tax => {
            measured == usual
                && log.iter().any(|it| matches!(it, Entry::Paid { resources, .. } if resources.energy >= TAX))
        }
        // A tie that is replaced only once comes about again.
        Use::Instead if is_once && case.pattern.action == Action::Tie => mark.is_some(),
        Use::Instead => mark.is_some() && measured < usual,
        Use::Before => mark.is_some_and(|mark| log[mark..].iter().any(is_action)),
        // "As you play a token" comes after its play, and before it enters.
        Use::After => mark.is_some_and(|mark| {
            log[..mark]
                .iter()
                .any(|it| is_action(it) || matches!(it, Entry::Finalized { .. }) && case.pattern.action == Action::Play)
        }),
    }
}
