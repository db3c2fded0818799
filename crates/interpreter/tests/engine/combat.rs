//! Combat damage has units as its source (418.6.c).

use rift_engine::Spot;
use rift_ir::*;

use crate::build::*;
use crate::table::*;

fn dealt_by(source: Selector) -> EventPattern {
    EventPattern { with: Some(sorted(source)), manner: Some(Manner::InCombat), ..EventPattern::of(Action::Deal) }
}

/// "Ann" with 3 Might and an ability, and "Bob" with 10, attack units that deal no damage. Returns what each was dealt.
fn attack(ability: Ability, defenders: &[i32]) -> (Table, Vec<i32>) {
    let mut layout = Layout::of([(YOU, BASE, unit("Ann", 3, [ability])), (YOU, BASE, unit("Bob", 10, []))]);
    let harmless = || passive(Rule::Forbid { event: Box::new(dealt_by(Selector::This)) });
    layout.cards.extend(
        defenders.iter().map(|&might| (FOE, Spot::At(LEFT), unit(&format!("Foe {might}"), might, [harmless()]))),
    );
    let mut table = layout.start();
    table.march(&["Ann", "Bob"], LEFT);
    let dealt = table.log.iter().filter_map(|entry| match entry {
        rift_engine::Entry::Happened(event) if event.action == Action::Deal => Some(event.amount),
        _ => None,
    });
    let dealt = dealt.collect();
    (table, dealt)
}

#[test]
fn each_unit_that_deals_combat_damage_triggers_once() {
    let dealing = binding(Role::Amount, B, binding(Role::Source, A, dealt_by(on_board([UNIT, Filter::Friendly]))));
    let reward = Effect::Sequence { effects: vec![perform(Action::Buff, bound(A)), gain_xp(Amount::Bound { var: B })] };
    let (table, dealt) = attack(when(dealing, reward), &[1, 20]);
    assert_eq!(dealt, [1, 12]);
    assert_eq!((table.get("Ann").buffs, table.get("Bob").buffs, table.xp()), (1, 1, 13));
}

#[test]
fn a_change_to_one_units_damage_leaves_its_sides_alone() {
    let doubled = Outcome::Resize { amount: Amount::Product { factors: vec![2.into(), Amount::Bound { var: A }] } };
    let mine = binding(Role::Amount, A, dealt_by(Selector::This));
    let mine_to_foes = EventPattern { subject: Some(on_board([UNIT, Filter::Enemy])), ..mine.clone() };
    for pattern in [mine, mine_to_foes] {
        let event = || Box::new(pattern.clone());
        let abilities = [
            (replacing(pattern.clone(), doubled.clone()), 16),
            (replacing(pattern.clone(), Outcome::Prevent { amount: None }), 10),
            (replacing(pattern.clone(), Outcome::Prevent { amount: Some(5.into()) }), 10),
            (replacing(pattern.clone(), Outcome::Instead { effect: gain_xp(1) }), 10),
            (passive(Rule::Bonus { event: event(), amount: 1.into() }), 14),
            (passive(Rule::Forbid { event: event() }), 10),
        ];
        for (ability, total) in abilities {
            assert_eq!(attack(ability.clone(), &[50]).1, [total], "{ability:?}");
        }
    }
}

#[test]
fn a_units_greater_damage_is_assigned_with_its_sides() {
    let (_, dealt) = attack(replacing(dealt_by(Selector::This), Outcome::Resize { amount: 6.into() }), &[7, 9]);
    assert_eq!(dealt, [7, 9]);
}

#[test]
fn a_unit_dealt_combat_damage_this_turn_even_after_another_combat() {
    let looking_back = activated(only_if(Condition::happened(dealt_by(Selector::This)), gain_xp(1)));
    let mut table = Layout::of([
        (YOU, BASE, unit("Ann", 3, [looking_back])),
        (YOU, BASE, unit("Bob", 3, [])),
        (FOE, Spot::At(LEFT), unit("Foe", 1, [])),
        (FOE, Spot::At(RIGHT), unit("Other", 1, [])),
    ])
    .start();
    assert_eq!(table.march(&["Ann"], LEFT).march(&["Bob"], RIGHT).activate("Ann").xp(), 1);
}
