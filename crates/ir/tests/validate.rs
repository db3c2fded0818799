//! What the validator lets through, and what it does not.

use rift_ir::*;

const A: Var = Var(0);
const B: Var = Var(1);

fn query(among: Range, filters: Vec<Filter>) -> Query {
    Query { among, filters }
}

fn units() -> Query {
    query(Range::Zones { zones: vec![Zone::Board] }, vec![Filter::Type { is: CardType::Unit }])
}

fn chosen(var: Var, query: Query) -> Selector {
    let choice = Choice {
        var,
        timing: Timing::Plain,
        quantity: Comparison::exactly(1),
        query,
        group: Vec::new(),
        is_random: false,
    };
    Selector::Chosen { choice: Box::new(choice) }
}

fn choose(var: Var, query: Query) -> Effect {
    Effect::Choose { what: chosen(var, query) }
}

fn perform(action: Action, var: Var) -> Effect {
    Effect::Perform { action, objects: Objects::bound(var) }
}

fn binding(action: Action, role: Role, var: Var) -> Box<EventPattern> {
    Box::new(EventPattern { binds: vec![Binding { role, var }], ..EventPattern::of(action) })
}

fn when(event: EventPattern, effect: Effect) -> Ability {
    let (events, found) = (vec![event], Vec::new());
    let (condition, may, controller, cost, per_turn, zone) = Default::default();
    Ability::Triggered {
        trigger: Box::new(Trigger { events, found, condition, may, controller, cost, effect, per_turn, zone }),
    }
}

fn establish(ability: Ability) -> Effect {
    Effect::Establish { abilities: vec![ability], duration: Duration::Indefinite, uses: None }
}

fn spell(effects: impl Into<Vec<Effect>>) -> Result<(), Invalid> {
    validate_abilities(&[Ability::Instructions { effect: Effect::Sequence { effects: effects.into() } }], Kinds::SPELL)
}

fn unit(abilities: &[Ability]) -> Result<(), Invalid> {
    validate_abilities(abilities, Kinds::UNIT)
}

#[test]
fn a_selector_of_another_sort_cannot_be_built() {
    assert!(Objects::try_from(Selector::You).is_err());
    assert!(Players::try_from(Selector::This).is_err());
    assert!(Locations::try_from(Selector::All { query: units() }).is_err());
    assert!(Objects::try_from(Selector::Union { of: vec![Selector::This, Selector::You] }).is_err());
    let battlefields = query(Range::Locations, vec![Filter::Type { is: CardType::Battlefield }]);
    assert!(Objects::try_from(Selector::All { query: battlefields.clone() }).is_ok());
    assert!(Locations::try_from(Selector::All { query: battlefields }).is_ok());
}

#[test]
fn a_variable_is_read_only_after_it_is_bound() {
    assert_eq!(spell([choose(A, units()), perform(Action::Kill, A)]), Ok(()));
    assert_eq!(spell([perform(Action::Kill, A), choose(A, units())]), Err(Invalid::Unbound(A)));
    assert_eq!(spell([choose(Var(64), units())]), Err(Invalid::TooManyVariables(Var(64))));
}

#[test]
fn what_a_branch_binds_may_be_read_after_it() {
    assert_eq!(spell([Effect::May { effect: Box::new(choose(A, units())) }, perform(Action::Kill, A)]), Ok(()));
}

#[test]
fn what_is_bound_for_one_node_is_not_visible_after_it() {
    let moved = || binding(Action::Move, Role::Subject, A);
    let test = |condition| Effect::If { condition, then: Box::new(Effect::NOTHING), otherwise: None };
    let within = Filter::Where { var: A, condition: Box::new(Condition::exists(Selector::Bound { var: A })) };
    let binders = [
        test(Condition::Happened { event: moved() }),
        test(Condition::Is { subject: Selector::This, filters: vec![within] }),
        establish(Ability::Passive { rule: Rule::Forbid { event: moved() } }),
        establish(when(*moved(), perform(Action::Stun, A))),
        establish(Ability::Passive { rule: Rule::Modify { subject: Objects::THIS, each: Some(A), changes: vec![] } }),
        Effect::Give { to: Objects::THIS, each: None, changes: vec![], duration: Duration::Until { event: moved() } },
        Effect::ForEach { each: Selector::All { query: units() }, var: A, effect: Box::new(perform(Action::Stun, A)) },
    ];
    for binder in binders {
        assert_eq!(spell([binder.clone()]), Ok(()), "{binder:?}");
        assert_eq!(spell([binder.clone(), perform(Action::Kill, A)]), Err(Invalid::Unbound(A)), "{binder:?}");
    }
}

#[test]
fn a_delayed_ability_sees_earlier_variables_and_a_given_one_does_not() {
    let later = || when(EventPattern::of(Action::Hold), perform(Action::Kill, A));
    let changes = vec![Change::Gain { abilities: vec![later()] }];
    let give = Effect::Give { to: Objects::bound(A), each: None, changes, duration: Duration::Indefinite };
    assert_eq!(spell([choose(A, units()), establish(later())]), Ok(()));
    assert_eq!(spell([choose(A, units()), give]), Err(Invalid::Unbound(A)));
}

#[test]
fn one_ability_does_not_see_the_variables_of_another() {
    let first = when(*binding(Action::Move, Role::Subject, A), perform(Action::Stun, A));
    let second = when(EventPattern::of(Action::Hold), perform(Action::Stun, A));
    assert_eq!(unit(&[first, second]), Err(Invalid::Unbound(A)));
}

#[test]
fn a_variable_has_the_sort_of_what_it_holds() {
    let is_wrong = |verdict| matches!(verdict, Err(Invalid::Sort(_)));
    let gear = query(Range::Zones { zones: vec![Zone::Board] }, vec![Filter::Type { is: CardType::Gear }]);
    let by = |var| Effect::By { players: Players::bound(var), first: None, effect: Box::new(Effect::ExtraTurn) };
    assert!(is_wrong(spell([choose(A, query(Range::Players, vec![])), perform(Action::Kill, A)])));
    assert!(is_wrong(spell([choose(A, gear), perform(Action::Stun, A)])));
    assert!(is_wrong(spell([choose(B, units()), by(B)])));
    assert!(is_wrong(unit(&[when(*binding(Action::Move, Role::Destination, B), by(B))])));
    assert_eq!(unit(&[when(*binding(Action::Move, Role::Performer, B), by(B))]), Ok(()));
}

#[test]
fn an_action_is_used_only_as_the_table_promises() {
    assert_eq!(spell([choose(A, units()), perform(Action::Move, A)]), Err(Invalid::NotPlain(Action::Move)));
    let forbid = Ability::Passive { rule: Rule::Forbid { event: Box::new(EventPattern::of(Action::Attack)) } };
    let fault = Invalid::Unsupported { action: Action::Attack, use_: Use::Forbid, part: Unsupported::Action };
    assert_eq!(unit(&[forbid]), Err(fault));
}

#[test]
fn a_passive_makes_no_choice() {
    let subject = chosen(A, units()).try_into().unwrap();
    let passive = Ability::Passive { rule: Rule::Modify { subject, each: None, changes: Vec::new() } };
    assert_eq!(unit(&[passive]), Err(Invalid::StrayChoice(A)));
}
