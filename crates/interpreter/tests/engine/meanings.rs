//! Costs, players, zones and references.

use rift_engine::{Answer, Entry, Location, Mode, PlayerId, Spot};
use rift_ir::*;

use crate::build::*;
use crate::table::*;

fn optional(cost: Cost) -> Ability {
    passive(Rule::AdditionalCost { of: Objects::THIS, optional: true, cost, then: Vec::new(), per_turn: None })
}

fn when_paid(keyword: Option<&str>, effect: Effect) -> Ability {
    let condition = Some(Condition::Paid { keyword: keyword.map(Name::from) });
    triggered(Trigger { condition, ..trigger([on(Action::Play, Selector::This)], effect) })
}

fn in_zone(zone: Zone, filters: impl Into<Vec<Filter>>) -> Selector {
    all(Range::Zones { zones: vec![zone] }, filters)
}

#[test]
fn each_optional_cost_is_known_apart() {
    let harrow = keyword("Harrow", [optional(pay(1)), when_paid(None, gain_xp(1))]);
    let card = unit(
        "Ann",
        1,
        [harrow, optional(pay(2)), when_paid(None, gain_xp(10)), when_paid(Some("Harrow"), gain_xp(100))],
    );
    let (yes, no) = (Answer::Yes, Answer::No);
    for (answers, xp) in [([no, no], 0), ([yes, no], 101), ([no, yes], 10), ([yes, yes], 111)] {
        assert_eq!(Layout::of([(YOU, HAND, card.clone())]).start().answering(answers).play("Ann").xp(), xp);
    }
}

#[test]
fn a_keywords_play_effect_sees_what_its_cost_took() {
    let killing = Cost { steps: vec![perform(Action::Kill, chosen(A, Timing::Plain, on_board([UNIT])))] };
    let might = Amount::Of { stat: Stat::Might, of: Box::new(bound(A)) };
    let devour = keyword("Devour", [optional(killing), when_paid(None, gain_xp(might))]);
    let mut table = Layout::of([(YOU, HAND, unit("Ann", 1, [devour])), (YOU, BASE, unit("Bob", 4, []))]).start();
    assert_eq!(table.answering([Answer::Yes]).play("Ann").xp(), 4);
}

#[test]
fn a_keywords_alternative_cost_counts_as_paid() {
    let terms = Box::new(Terms { pricing: Some(Pricing::For { cost: pay(1) }), ..Terms::default() });
    let event =
        Box::new(EventPattern { from: Some(Filter::In { zone: Zone::Trash }), ..on(Action::Play, Selector::This) });
    let card = unit(
        "Ann",
        1,
        [keyword("Return", [passive(Rule::Permit { event, terms })]), when_paid(Some("Return"), gain_xp(1))],
    );
    for (spot, xp) in [(HAND, 0), (Spot::In(Zone::Trash), 1)] {
        assert_eq!(Layout::of([(YOU, spot, card.clone())]).start().play("Ann").xp(), xp);
    }
}

#[test]
fn every_payer_of_an_unless_is_asked() {
    let (yes, no) = (Answer::Yes, Answer::No);
    for (answers, if_all, if_any) in [([yes, yes], 0, 0), ([yes, no], 1, 0), ([no, yes], 1, 0), ([no, no], 1, 1)] {
        for (needs, xp) in [(Payers::All, if_all), (Payers::Any, if_any)] {
            let unless = Effect::Unless { payers: opponents(), needs, cost: pay(1), effect: Box::new(gain_xp(1)) };
            let mut table =
                Layout { mode: Mode::Skirmish, ..Layout::of([(YOU, HAND, spell("Tithe", [unless]))]) }.start();
            assert_eq!(table.answering(answers).play("Tithe").xp(), xp, "{needs:?} {answers:?}");
            let paid =
                |player| table.log.iter().any(|it| matches!(it, Entry::Paid { player: by, .. } if *by == player));
            assert_eq!([paid(FOE), paid(PlayerId(2))], answers.map(|answer| answer == yes));
        }
    }
}

#[test]
fn each_player_reads_their_own_share() {
    let each = |effect| Effect::By { players: everyone(), first: None, effect: Box::new(effect) };
    let own_units = on_board([UNIT, Link::Controller.is(Selector::Performer)]);
    let binds = vec![Binding { role: Role::Subject, var: A }, Binding { role: Role::Amount, var: B }];
    let hurt = Effect::Record { effect: Box::new(deal(2, own_units)), binds };
    let reward = only_if(
        Condition::exists(Selector::Share { var: A }),
        gain_xp(Amount::Sum { terms: vec![Amount::Share { var: B }, 1.into()] }),
    );
    let cards = [
        (YOU, HAND, spell("Trial", [each(hurt), each(reward)])),
        (YOU, BASE, unit("Ann", 5, [])),
        (FOE, FOES_BASE, unit("Foe", 5, [])),
        (FOE, FOES_BASE, unit("Other", 5, [])),
    ];
    let mut table = Layout { mode: Mode::Skirmish, ..Layout::of(cards) }.start();
    table.play("Trial");
    assert_eq!([0, 1, 2].map(|seat| table.game.xp(PlayerId(seat))), [3, 5, 0]);
}

#[test]
fn the_next_card_can_be_another_players() {
    let next =
        Selector::Next { query: Query { among: Range::Anywhere, filters: vec![UNIT] }, by: Box::new(opponents()) };
    let curse =
        Effect::Give { to: sorted(next), each: None, changes: vec![more_might(2)], duration: Duration::Indefinite };
    let units = [(YOU, "Ann"), (FOE, "Foe"), (FOE, "Other")].map(|(player, name)| (player, HAND, unit(name, 1, [])));
    let mut table = Layout::of([&units[..], &[(YOU, HAND, spell("Curse", [curse]))]].concat()).start();
    table.play("Curse").play("Ann").take(Answer::EndTurn).play("Foe").play("Other");
    assert_eq!(["Ann", "Foe", "Other"].map(|name| table.get(name).might), [1, 3, 1]);
}

#[test]
fn the_player_who_chooses_controls_a_battlefields_ability() {
    let moved =
        binding(Role::Performer, A, EventPattern { at: Some(Locations::THIS), ..EventPattern::of(Action::Move) });
    let buff = perform(Action::Buff, chosen(B, Timing::Target, on_board([UNIT, Filter::Friendly])));
    let ability = triggered(Trigger { controller: Some(Players::bound(A)), ..trigger([moved], buff) });
    let cards = [(YOU, BASE, unit("Ann", 5, [])), (FOE, Spot::At(LEFT), unit("Foe", 1, []))];
    let mut table = Layout { left: card("Left", CardType::Battlefield, [ability]), ..Layout::of(cards) }.start();
    assert_eq!(table.march(&["Ann"], LEFT).get("Ann").buffs, 1);
}

#[test]
fn what_a_trigger_finds_is_not_looked_for_again() {
    let stunned = on_board([Filter::Status { status: Status::Stunned }]);
    let (found, condition) = (vec![Finding { var: A, what: stunned }], Some(Condition::exists(bound(A))));
    let ability = triggered(Trigger {
        found,
        condition,
        ..trigger([EventPattern::of(Action::GAIN_XP)], perform(Action::Buff, bound(A)))
    });
    let effects = [gain_xp(1), perform(Action::Stun, named("Ann")), gain_xp(1), perform(Action::Stun, named("Bob"))];
    let cards =
        [(YOU, BASE, unit("Ann", 1, [ability])), (YOU, BASE, unit("Bob", 1, [])), (YOU, HAND, spell("Daze", effects))];
    let mut table = Layout::of(cards).start();
    table.play("Daze");
    assert_eq!([table.get("Ann").buffs, table.get("Bob").buffs], [1, 0]);
}

#[test]
fn a_passive_works_from_the_zone_that_it_names() {
    let zones = [Zone::Trash, Zone::Hand, Zone::Banishment];
    for (named_zone, zone) in zones.into_iter().flat_map(|named| zones.map(|zone| (named, zone))) {
        let is_there = Condition::Is { subject: Selector::This, filters: vec![Filter::In { zone: named_zone }] };
        let aura = unit("Ghost", 1, [as_long_as(is_there, modify(on_board([UNIT, Filter::Friendly]), more_might(1)))]);
        let bury = spell("Bury", [perform(Action::Recycle, named("Ghost"))]);
        let mut table =
            Layout::of([(YOU, Spot::In(zone), aura), (YOU, BASE, unit("Ann", 2, [])), (YOU, HAND, bury)]).start();
        assert_eq!(table.get("Ann").might, 2 + i32::from(zone == named_zone));
        assert_eq!(table.play("Bury").get("Ann").might, 2);
    }
}

#[test]
fn what_is_set_up_for_a_turn_reaches_cards_in_hand() {
    let spells = in_zone(Zone::Chain, [Filter::Type { is: CardType::Spell }, Filter::Friendly]);
    let haste =
        Effect::Establish { abilities: vec![modify(spells, gaining("Reaction"))], duration: THIS_TURN, uses: None };
    let cards = [spell("Haste", [haste]), spell("First", []), spell("Second", []), spell("Third", [])];
    let mut table = Layout::of(cards.map(|card| (YOU, HAND, card))).start();
    let can_react = |table: &mut Table, to| {
        let answer = Answer::Play { card: table.get("Third").id };
        let can = table.begin(to).offers(answer);
        table.resolve();
        can
    };
    assert!(!can_react(&mut table, "Haste"));
    assert!(can_react(&mut table, "First"));
    assert!(!can_react(table.next_round(), "Second"));
}

#[test]
fn a_replacement_sees_where_a_player_sends_a_token() {
    let to_base = EventPattern { to: Some(Filter::Base), ..on(Action::Play, all(Range::Anywhere, [Filter::Token])) };
    let tokens =
        Effect::PlayToken { count: 2.into(), token: "Token".into(), gains: Vec::new(), arrival: Box::default() };
    let watcher = unit("Ann", 1, [replacing(to_base, Outcome::Instead { effect: gain_xp(1) })]);
    let mut table = Layout::of([(YOU, Spot::At(LEFT), watcher), (YOU, HAND, spell("Muster", [tokens]))]).start();
    table.answering([LEFT, HOME].map(Answer::Place)).play("Muster");
    let places: Vec<_> = table.game.zone(YOU, Zone::Board).map(|unit| unit.location).collect();
    assert_eq!((table.xp(), places), (1, vec![Some::<Location>(LEFT); 2]));
}

#[test]
fn a_played_spell_still_has_its_targets() {
    let chooses_foe = in_zone(Zone::Chain, [Link::Target.is(on_board([name("Foe")]))]);
    for (target, xp) in [("Foe", 1), ("Other", 0)] {
        let cards = [
            (YOU, BASE, gear("Watcher", [when(on(Action::Play, chooses_foe.clone()), gain_xp(1))])),
            (YOU, HAND, spell("Slay", [perform(Action::Kill, chosen(A, Timing::Target, on_board([UNIT])))])),
            (FOE, FOES_BASE, unit("Foe", 1, [])),
            (FOE, FOES_BASE, unit("Other", 1, [])),
        ];
        assert_eq!(Layout::of(cards).start().choosing(target).play("Slay").xp(), xp);
    }
}

#[test]
fn what_an_instruction_removed_is_filtered_as_it_last_was() {
    let seized = [give(named("Foe"), Change::Control { player: Players::YOU }), give(named("Foe"), more_might(4))];
    let was = [Filter::Friendly, Filter::MIGHTY, Link::Location.is(all(Range::Locations, [name("Left")]))];
    let among = Amount::Count { of: Box::new(all(Range::Within { of: Box::new(bound(A)) }, was)) };
    for removal in [Action::Kill, Action::Banish, Action::Recycle] {
        let binds = vec![Binding { role: Role::Subject, var: A }];
        let remove = Effect::Record { effect: Box::new(perform(removal, on_board([UNIT]))), binds };
        let purge = spell("Purge", [&seized[..], &[remove, gain_xp(among.clone())]].concat());
        let cards = [(YOU, HAND, purge), (FOE, Spot::At(LEFT), unit("Foe", 1, [])), (YOU, BASE, unit("Ann", 9, []))];
        assert_eq!(Layout::of(cards).start().play("Purge").xp(), 1, "{removal:?}");
    }
}

#[test]
fn a_library_can_have_any_number_of_keywords() {
    let many: Vec<_> = (0..200).map(|number| keyword(&format!("K{number}"), [])).collect();
    let having = |name: &str| on_board([Filter::Keyword { name: name.into() }]);
    let swap = [give(named("Ann"), Change::Lose { keyword: Some("K150".into()) }), give(named("Bob"), gaining("K199"))];
    let count = |name| gain_xp(Amount::Count { of: Box::new(having(name)) });
    let cards = [
        (YOU, BASE, unit("Ann", 1, many)),
        (YOU, BASE, unit("Bob", 1, [])),
        (YOU, HAND, spell("Swap", [&swap[..], &[count("K150"), count("K199"), count("K149")]].concat())),
    ];
    let mut table = Layout::of(cards).start();
    assert_eq!(table.play("Swap").xp(), 3);
    assert_eq!(["Ann", "Bob"].map(|name| table.game.keywords(&table.get(name)).len()), [199, 1]);
}
