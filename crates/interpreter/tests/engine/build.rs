//! Short ways to write IR.

use rift_ir::*;

pub const A: Var = Var(0);
pub const B: Var = Var(1);
pub const UNIT: Filter = Filter::Type { is: CardType::Unit };
pub const THIS_TURN: Duration = Duration::Current { period: Period::Turn };

pub fn card(name: &str, card_type: CardType, abilities: impl Into<Vec<Ability>>) -> Card {
    let (supertype, domains, cost, bonus, tags, effect) = Default::default();
    let (name, types, abilities) = (name.into(), vec![card_type], abilities.into());
    Card { name, supertype, types, domains, cost, might: None, bonus, tags, abilities, effect, back: None }
}

pub fn unit(name: &str, might: i32, abilities: impl Into<Vec<Ability>>) -> Card {
    Card { might: Some(might), ..card(name, CardType::Unit, abilities) }
}

pub fn gear(name: &str, abilities: impl Into<Vec<Ability>>) -> Card {
    card(name, CardType::Gear, abilities)
}

pub fn spell(name: &str, effects: impl Into<Vec<Effect>>) -> Card {
    card(name, CardType::Spell, [Ability::Instructions { effect: Effect::Sequence { effects: effects.into() } }])
}

pub fn sorted<Sort: TryFrom<Selector, Error = WrongSort>>(selector: Selector) -> Sort {
    selector.try_into().expect("the selector is of the sort")
}

pub fn all(among: Range, filters: impl Into<Vec<Filter>>) -> Selector {
    Selector::All { query: Query { among, filters: filters.into() } }
}

pub fn on_board(filters: impl Into<Vec<Filter>>) -> Selector {
    all(Range::Zones { zones: vec![Zone::Board] }, filters)
}

pub fn name(name: &str) -> Filter {
    Filter::Name { name: name.into() }
}

/// The cards of a name, in any zone.
pub fn named(card: &str) -> Selector {
    all(Range::Anywhere, [name(card)])
}

pub fn opponents() -> Players {
    sorted(all(Range::Players, [Filter::Enemy]))
}

pub fn everyone() -> Players {
    sorted(all(Range::Players, []))
}

pub fn bound(var: Var) -> Selector {
    Selector::Bound { var }
}

pub fn chosen(var: Var, timing: Timing, of: Selector) -> Selector {
    let Selector::All { query } = of else { panic!("a choice is among all that a query finds") };
    let choice = Choice { var, timing, quantity: Comparison::exactly(1), query, group: Vec::new(), is_random: false };
    Selector::Chosen { choice: Box::new(choice) }
}

pub fn top(count: i32) -> Selector {
    Selector::Top { count: Box::new(count.into()), deck: Zone::Deck, of: Box::new(Players::PERFORMER) }
}

pub fn perform(action: Action, objects: Selector) -> Effect {
    Effect::Perform { action, objects: sorted(objects) }
}

pub fn deal(amount: i32, to: Selector) -> Effect {
    Effect::Deal { source: None, amount: amount.into(), to: sorted(to) }
}

pub fn gain_xp(amount: impl Into<Amount>) -> Effect {
    Effect::Gain { meter: Meter::Xp, amount: amount.into() }
}

pub fn pay(energy: u32) -> Cost {
    Cost { steps: vec![Effect::Pay { price: Price::fixed(Resources { energy, power: Vec::new() }) }] }
}

pub fn give(to: Selector, change: Change) -> Effect {
    Effect::Give { to: sorted(to), each: None, changes: vec![change], duration: THIS_TURN }
}

pub fn more_might(by: i32) -> Change {
    Change::Increase { stat: Stat::Might, by: by.into(), maximum: None }
}

pub fn only_if(condition: Condition, then: Effect) -> Effect {
    Effect::If { condition, then: Box::new(then), otherwise: None }
}

pub fn on(action: Action, subject: Selector) -> EventPattern {
    EventPattern { subject: Some(subject), ..EventPattern::of(action) }
}

pub fn binding(role: Role, var: Var, mut pattern: EventPattern) -> EventPattern {
    pattern.binds.push(Binding { role, var });
    pattern
}

pub fn trigger(events: impl Into<Vec<EventPattern>>, effect: Effect) -> Trigger {
    let (found, condition, may, controller, cost, per_turn, zone) = Default::default();
    Trigger { events: events.into(), found, condition, may, controller, cost, effect, per_turn, zone }
}

pub fn triggered(trigger: Trigger) -> Ability {
    Ability::Triggered { trigger: Box::new(trigger) }
}

pub fn when(event: EventPattern, effect: Effect) -> Ability {
    triggered(trigger([event], effect))
}

pub fn replacing(event: EventPattern, outcome: Outcome) -> Ability {
    let (condition, may, cost, per_turn, zone) = Default::default();
    let replacement = Replacement { events: vec![event], condition, may, cost, outcome, per_turn, zone };
    Ability::Replacement { replacement: Box::new(replacement) }
}

/// A free ability that can be used at any time.
pub fn activated(effect: Effect) -> Ability {
    let (condition, per_turn, riders, zone) = Default::default();
    let (speed, cost) = (Some(Speed::Reaction), Cost { steps: Vec::new() });
    Ability::Activated {
        activation: Box::new(Activation { users: None, speed, cost, effect, condition, per_turn, riders, zone }),
    }
}

pub fn passive(rule: Rule) -> Ability {
    Ability::Passive { rule }
}

pub fn modify(subject: Selector, change: Change) -> Ability {
    passive(Rule::Modify { subject: sorted(subject), each: None, changes: vec![change] })
}

pub fn keyword(name: &str, expansion: impl Into<Vec<Ability>>) -> Ability {
    let rule = KeywordRule::ALL.into_iter().find(|rule| name.eq_ignore_ascii_case(rule.word()));
    Ability::Keyword {
        name: name.into(),
        rule,
        value: None,
        instances: Instances::Redundant,
        expansion: expansion.into(),
    }
}

pub fn gaining(name: &str) -> Change {
    Change::Gain { abilities: vec![keyword(name, [])] }
}

pub fn as_long_as(condition: Condition, ability: Ability) -> Ability {
    Ability::While { condition, abilities: vec![ability], otherwise: Vec::new() }
}
