//! "The first time", caps, and counts of what has happened (383.1).

use rift_engine::{Flags, Spot};
use rift_ir::*;

use crate::build::*;
use crate::table::*;

fn nth(n: u32, since: Since, per: Per, pattern: EventPattern) -> EventPattern {
    EventPattern { occurrence: Some(Occurrence::Nth { n, since, per }), ..pattern }
}

fn first(pattern: EventPattern) -> EventPattern {
    nth(1, Since::Turn, Per::Player, pattern)
}

fn by_you(action: Action) -> EventPattern {
    EventPattern { by: Some(Players::YOU), ..EventPattern::of(action) }
}

fn units() -> Selector {
    on_board([UNIT])
}

/// Your units "Ann" and "Bob", a gear with an ability, and a gear "Cause" that does something when it is used.
fn two_units(ability: Ability, cause: impl Into<Vec<Effect>>) -> Table {
    let cause = gear("Cause", [activated(Effect::Sequence { effects: cause.into() })]);
    Layout::of([unit("Ann", 5, []), unit("Bob", 5, []), gear("Watcher", [ability]), cause].map(|it| (YOU, BASE, it)))
        .start()
}

#[test]
fn the_events_of_one_ability_share_a_count() {
    let firsts = triggered(trigger([first(by_you(Action::Draw)), first(by_you(Action::Discard))], gain_xp(1)));
    let hand = all(Range::Zones { zones: vec![Zone::Hand] }, []);
    let mut table = two_units(firsts, [perform(Action::Draw, top(1)), perform(Action::Discard, hand)]);
    assert_eq!(table.activate("Cause").xp(), 1);
}

#[test]
fn each_subject_can_have_its_own_count() {
    let each = when(nth(1, Since::Turn, Per::Subject, on(Action::Deal, units())), gain_xp(1));
    let mut table = two_units(each, [deal(1, named("Ann")), deal(1, units()), deal(1, units())]);
    assert_eq!(table.activate("Cause").xp(), 2);
}

#[test]
fn a_count_over_the_game_outlasts_the_turn() {
    for (since, n, xp) in [(Since::Turn, 1, [1, 2]), (Since::Game, 1, [1, 1]), (Since::Game, 2, [0, 1])] {
        let pattern = EventPattern { with: Some(sorted(named("Cause"))), ..on(Action::Deal, named("Ann")) };
        let mut table = two_units(when(nth(n, since, Per::Player, pattern), gain_xp(1)), [deal(1, units())]);
        assert_eq!([table.activate("Cause").xp(), table.next_round().activate("Cause").xp()], xp, "{since:?} {n}");
    }
}

#[test]
fn a_replaced_event_was_the_first_time() {
    let shield = replacing(first(on(Action::Deal, named("Ann"))), Outcome::Prevent { amount: None });
    let mut table = two_units(shield, [deal(1, named("Ann")), deal(2, named("Ann"))]);
    assert_eq!(table.activate("Cause").get("Ann").damage, 2);
}

#[test]
fn a_replacement_of_the_first_takes_the_one_of_a_batch_that_its_controller_picks() {
    let shield = replacing(first(on(Action::Deal, units())), Outcome::Prevent { amount: None });
    let mut table = two_units(shield, [deal(2, units())]);
    table.choosing("Bob").activate("Cause");
    assert_eq!([table.get("Ann").damage, table.get("Bob").damage], [2, 0]);
}

#[test]
fn the_controller_picks_which_simultaneous_event_was_the_nth() {
    for (n, picked, buffs) in [(1, "Ann", [1, 0]), (1, "Bob", [0, 1]), (2, "Ann", [1, 0]), (3, "Ann", [0, 0])] {
        let stunned = binding(Role::Subject, A, nth(n, Since::Turn, Per::Player, on(Action::Stun, units())));
        let mut table = two_units(when(stunned, perform(Action::Buff, bound(A))), [perform(Action::Stun, units())]);
        table.choosing(picked).activate("Cause");
        assert_eq!([table.get("Ann").buffs, table.get("Bob").buffs], buffs, "{n} {picked}");
    }
}

#[test]
fn a_cap_stops_a_batch_part_way_and_burns_nobody_out() {
    let drawn = EventPattern { subject: Some(all(Range::Anywhere, [Filter::Card])), ..by_you(Action::Draw) };
    let forbid = |event: &EventPattern| passive(Rule::Forbid { event: Box::new(event.clone()) });
    let caps = [
        as_long_as(Condition::happened(drawn.clone()), forbid(&drawn)),
        forbid(&nth(2, Since::Turn, Per::Player, drawn)),
    ];
    for cap in caps {
        let mut table = two_units(cap, [perform(Action::Draw, top(9))]);
        table.activate("Cause");
        assert_eq!((table.game.zone(YOU, Zone::Hand).count(), table.game.points(FOE)), (1, 0));
    }
}

#[test]
fn different_subjects_are_counted_once_each() {
    let distinct = Amount::Distinct { event: Box::new(on(Action::Deal, units())), role: Role::Subject };
    let effects = [deal(1, named("Ann")), deal(1, units()), perform(Action::Kill, named("Ann")), gain_xp(distinct)];
    assert_eq!(two_units(activated(Effect::NOTHING), effects).activate("Cause").xp(), 2);
}

#[test]
fn an_event_can_need_another_alongside_it() {
    let together = EventPattern { alongside: Some(sorted(units())), ..on(Action::Move, named("Ann")) };
    for (movers, xp) in [(&["Ann"][..], 0), (&["Bob"], 0), (&["Ann", "Bob"], 11)] {
        let looking_back = only_if(Condition::happened(together.clone()), gain_xp(10));
        let mut table = two_units(when(together.clone(), gain_xp(1)), [looking_back]);
        assert_eq!(table.march(movers, LEFT).activate("Cause").xp(), xp, "{movers:?}");
    }
}

#[test]
fn a_battlefield_is_left_by_any_means() {
    let battlefields = all(Range::Locations, [Filter::Type { is: CardType::Battlefield }]);
    let leaves = EventPattern { from: Some(Filter::Is { one_of: battlefields }), ..on(Action::Leave, Selector::This) };
    let me = || Selector::This;
    let ways = [
        perform(Action::Kill, me()),
        perform(Action::Recall, me()),
        Effect::Put { cards: Objects::THIS, zone: Zone::Hand, order: None },
        Effect::Move { units: Objects::THIS, to: sorted(all(Range::Locations, [name("Right")])) },
    ];
    for (way, (spot, xp)) in ways.iter().flat_map(|way| [(way, (Spot::At(LEFT), 1)), (way, (BASE, 0))]) {
        let leaver = unit("Ann", 1, [activated(way.clone()), when(leaves.clone(), gain_xp(1))]);
        assert_eq!(Layout::of([(YOU, spot, leaver)]).start().activate("Ann").xp(), xp, "{way:?} {spot:?}");
    }
}

#[test]
fn a_duration_is_tested_for_each_object() {
    let ready = Condition::Is { subject: bound(A), filters: vec![Filter::Status { status: Status::Ready }] };
    let durations = [
        Duration::Until { event: Box::new(on(Action::Move, bound(A))) },
        Duration::While { condition: Box::new(ready) },
    ];
    for duration in durations {
        let give = Effect::Give { to: sorted(units()), each: Some(A), changes: vec![more_might(2)], duration };
        let mut table = two_units(activated(Effect::NOTHING), [give]);
        table.activate("Cause").march(&["Ann"], LEFT);
        assert!(table.get("Ann").has(Flags::EXHAUSTED));
        assert_eq!([table.get("Ann").might, table.get("Bob").might], [5, 7]);
    }
}
