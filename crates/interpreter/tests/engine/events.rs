//! For each action, a game in which it happens, and the parts that the rules give its event there.

use rift_engine::{Answer, Entry, Flags, Position, Spot};
use rift_ir::*;

use crate::build::*;
use crate::table::*;

/// A game in which an action happens. If it has a subject, that is the card "Subject".
#[derive(Clone)]
pub struct Case {
    /// The least that a pattern must say to be about it.
    pub pattern: EventPattern,
    pub uses: &'static [Use],
    pub layout: Layout,
    pub play: fn(&mut Table),
    /// How much of the action an entry of the log is.
    pub measure: fn(&Case, &Table, &Entry) -> i32,
    /// The action as the log names it.
    logged: Action,
    pub parts: Vec<(Role, Filter)>,
    pub amount: Option<i32>,
    pub manners: Vec<Manner>,
}

const LEFT_SIDE: Spot = Spot::At(LEFT);
const ALL_BUT_PERMIT: &[Use] =
    &[Use::Trigger, Use::History, Use::Forbid, Use::Tax, Use::Instead, Use::Before, Use::After, Use::Resize];

/// A card of this name, or an ability of one.
fn is(card: &str) -> Filter {
    Filter::Or { filters: vec![name(card), Link::Source.is(named(card))] }
}

fn zone(zone: Zone) -> Filter {
    Filter::In { zone }
}

fn subject() -> Selector {
    named("Subject")
}

fn plain_unit() -> Card {
    unit("Subject", 4, [])
}

fn left() -> Locations {
    sorted(all(Range::Locations, [name("Left")]))
}

fn object<'p>(position: &'p mut Position, name: &str) -> &'p mut rift_engine::Object {
    position.object_mut(find(position.game(), name).id)
}

impl Case {
    /// You do it.
    fn new(action: Action, play: fn(&mut Table)) -> Self {
        Self {
            pattern: EventPattern::of(action),
            uses: ALL_BUT_PERMIT,
            layout: Layout::of([]),
            play,
            measure: |case, _, entry| match entry {
                Entry::Happened(event) if case.pattern.by.is_some() && event.by != Some(YOU) => 0,
                Entry::Happened(event) if event.action == case.logged => event.amount.max(1),
                _ => 0,
            },
            logged: action,
            parts: vec![(Role::Performer, Filter::Friendly)],
            amount: None,
            manners: Vec::new(),
        }
    }

    /// An ability of your gear does it.
    fn caused(action: Action, effect: Effect) -> Self {
        let case = Self::new(action, |table| _ = table.activate("Cause"));
        case.with(YOU, BASE, gear("Cause", [activated(effect)]))
            .part(Role::Source, is("Cause"))
            .manner(Manner::ByEffect)
    }

    /// It does it to your unit at the left battlefield.
    fn to_unit(action: Action, effect: Effect) -> Self {
        Self::caused(action, effect).subject(LEFT_SIDE, plain_unit()).at_left().part(Role::Origin, name("Left"))
    }

    fn performed(action: Action) -> Self {
        Self::to_unit(action, perform(action, subject()))
    }

    /// Your unit moves to the left battlefield, where the enemy has one of this Might.
    fn fight(action: Action, might: i32) -> Self {
        let case = Self::new(action, |table| _ = table.march(&["Subject"], LEFT));
        case.subject(BASE, plain_unit()).with(FOE, LEFT_SIDE, unit("Foe", might, [])).at_left()
    }

    fn over_a_round(action: Action) -> Self {
        // If nobody could begin a turn, the game would never stop.
        let yours = EventPattern { by: Some(Players::YOU), ..EventPattern::of(action) };
        Self::new(action, |table| _ = table.next_round()).seen_as(yours).subject(LEFT_SIDE, plain_unit()).at_left()
    }

    fn with(mut self, player: rift_engine::PlayerId, spot: Spot, card: Card) -> Self {
        self.layout.cards.push((player, spot, card));
        self
    }

    fn subject(self, spot: Spot, card: Card) -> Self {
        self.with(YOU, spot, card).part(Role::Subject, is("Subject"))
    }

    fn part(mut self, role: Role, filter: Filter) -> Self {
        self.parts.retain(|(other, _)| *other != role);
        self.parts.push((role, filter));
        self
    }

    fn at_left(self) -> Self {
        self.part(Role::Location, name("Left"))
    }

    fn route(self, from: Filter, to: Filter) -> Self {
        self.part(Role::Origin, from).part(Role::Destination, to)
    }

    fn manner(mut self, manner: Manner) -> Self {
        self.manners.push(manner);
        self
    }

    fn amount(self, amount: i32) -> Self {
        Self { amount: Some(amount), ..self }
    }

    fn prepared(mut self, prepare: fn(&mut Position)) -> Self {
        self.layout.prepare = prepare;
        self
    }

    fn seen_as(self, pattern: EventPattern) -> Self {
        Self { pattern, ..self }
    }
}

pub fn cases() -> Vec<Case> {
    [changes(), of_counters(), changes_of_zone(), plays(), combats(), of_players(), house_rules(), permissions()]
        .concat()
}

fn changes() -> Vec<Case> {
    use Action::*;
    let buffs = all(Range::Buffs, []);
    let home = || sorted(Link::Base.of(Selector::You));
    let wearing = |case: Case| case.with(YOU, LEFT_SIDE, unit("Host", 1, [])).at_left();
    let shield = replacing(on(Deal, subject()), Outcome::Prevent { amount: None });
    let moving = || Case::to_unit(Move, Effect::Move { units: sorted(subject()), to: home() });
    let leaving = EventPattern { from: Some(name("Left")), ..EventPattern::of(Leave) };
    let seize = give(named("Foe"), Change::Control { player: Players::YOU });
    vec![
        Case::performed(Ready).prepared(|it| object(it, "Subject").flags |= Flags::EXHAUSTED),
        Case::performed(Exhaust),
        Case::performed(Stun),
        Case::performed(Buff),
        Case::to_unit(SpendBuff, perform(SpendBuff, buffs)).prepared(|it| object(it, "Subject").buffs = 1),
        Case::performed(Empower),
        Case::performed(Disempower).prepared(|it| object(it, "Subject").empowered = 1),
        Case::performed(Heal).prepared(|it| object(it, "Subject").damage = 2).amount(2),
        Case::performed(Recall).part(Role::Destination, Filter::Base),
        moving().part(Role::Destination, Filter::Base).part(Role::Location, Filter::Base),
        moving().part(Role::Destination, Filter::Base).seen_as(leaving),
        Case::fight(Move, 1).route(Filter::Base, name("Left")).manner(Manner::StandardMove),
        Case::to_unit(Deal, deal(2, subject())).amount(2),
        Case::to_unit(Prevent, deal(2, subject())).amount(2).with(YOU, BASE, gear("Shield", [shield])),
        Case::to_unit(Give, give(subject(), more_might(2))).amount(2),
        Case::to_unit(Reach, give(subject(), more_might(1))).amount(5),
        Case::to_unit(Choose, perform(Stun, chosen(A, Timing::Target, on_board([name("Subject")])))),
        Case::caused(Control, seize).with(FOE, LEFT_SIDE, unit("Foe", 1, [])).part(Role::Subject, is("Foe")).at_left(),
        Case::fight(Control, 1).part(Role::Subject, is("Left")),
        wearing(Case::caused(Attach, Effect::Attach { cards: sorted(subject()), to: sorted(named("Host")) }))
            .subject(BASE, gear("Subject", []))
            .part(Role::Destination, name("Host")),
        wearing(Case::caused(Detach, perform(Detach, subject())))
            .subject(BASE, gear("Subject", []))
            .part(Role::Origin, name("Host"))
            .prepared(|it| it.attach(find(it.game(), "Subject").id, find(it.game(), "Host").id)),
    ]
}

fn of_counters() -> Vec<Case> {
    let (of, spread) = (CounterKind::Named { name: "Tally".into() }, Spread::Each);
    let taken = |action, fate| {
        let effect =
            Effect::TakeCounters { of, amount: Some(2.into()), limit: None, from: sorted(subject()), spread, fate };
        Case::to_unit(action, effect).amount(2).prepared(|it| {
            let tally = it.game().index().mark_id("Tally".into()).unwrap();
            it.add_marks(rift_engine::Entity::Object(find(it.game(), "Subject").id), tally, 6);
        })
    };
    vec![
        Case::to_unit(Action::Mark, Effect::PutCounters { of, amount: 2.into(), on: sorted(subject()), spread })
            .amount(2),
        taken(Action::UNMARK, Fate::Removed),
        taken(Action::SPEND_COUNTERS, Fate::Spent),
    ]
}

fn changes_of_zone() -> Vec<Case> {
    use Action::*;
    let from = |action, objects, from, to| {
        Case::caused(action, perform(action, objects)).subject(Spot::In(from), plain_unit()).route(zone(from), zone(to))
    };
    let facedown = |action| {
        let case = Case::caused(action, perform(action, subject())).subject(Spot::Facedown(0), plain_unit());
        case.with(YOU, LEFT_SIDE, unit("Host", 1, [])).at_left().part(Role::Origin, zone(Zone::Facedown))
    };
    let leaving = EventPattern { from: Some(zone(Zone::Board)), ..EventPattern::of(Leave) };
    let countering = Case::caused(Counter, Effect::Counter { items: sorted(subject()), to: None });
    vec![
        Case::performed(Kill).part(Role::Destination, zone(Zone::Trash)),
        Case::performed(Kill)
            .part(Role::Destination, zone(Zone::Trash))
            .part(Role::Origin, zone(Zone::Board))
            .seen_as(leaving),
        Case::performed(Banish).part(Role::Destination, zone(Zone::Banishment)),
        Case::performed(Recycle).part(Role::Destination, zone(Zone::Deck)),
        Case::to_unit(Put, Effect::Put { cards: sorted(subject()), zone: Zone::Hand, order: None })
            .part(Role::Destination, zone(Zone::Hand)),
        from(Discard, subject(), Zone::Hand, Zone::Trash),
        from(Draw, top(1), Zone::Deck, Zone::Hand),
        from(Burn, top(1), Zone::Deck, Zone::Trash),
        facedown(Reveal),
        facedown(Look),
        Case::caused(Hide, Effect::Hide { cards: sorted(subject()), at: left() })
            .subject(HAND, plain_unit())
            .with(YOU, LEFT_SIDE, unit("Host", 1, []))
            .at_left()
            .part(Role::Origin, zone(Zone::Hand)),
        Case::caused(Channel, Effect::Channel { count: 1.into(), status: None })
            .subject(Spot::In(Zone::RuneDeck), card("Subject", CardType::Rune, []))
            .part(Role::Destination, Filter::Base),
        Case { play: |table| _ = table.begin("Subject").activate("Cause"), ..countering }
            .subject(HAND, spell("Subject", []))
            .part(Role::Destination, zone(Zone::Trash)),
    ]
}

fn plays() -> Vec<Case> {
    let played = |action| {
        let case = Case::new(action, |table| _ = table.play("Subject")).subject(HAND, plain_unit());
        case.route(zone(Zone::Hand), Filter::Base).part(Role::Location, Filter::Base)
    };
    let token =
        Effect::PlayToken { count: 1.into(), token: "Token".into(), gains: Vec::new(), arrival: Box::default() };
    let token_play = Case {
        pattern: on(Action::Play, all(Range::Anywhere, [Filter::Token])),
        measure: |_, _, entry| matches!(entry, Entry::Happened(it) if it.action == Action::Enter).into(),
        parts: vec![(Role::Performer, Filter::Friendly), (Role::Subject, Filter::Token)],
        ..Case::caused(Action::Play, token)
    };
    let holding = when(on(Action::Hold, Selector::This), gain_xp(1));
    let Selector::Chosen { choice } = chosen(Var(0), Timing::Plain, all(Rule::showable().among, [name("Subject")]))
    else {
        unreachable!()
    };
    let showing = Case::new(Action::ShowOff, |table| _ = table.answering([Answer::Yes]).play("Cause"));
    vec![
        showing
            .with(YOU, HAND, unit("Cause", 1, [passive(Rule::ShowOff { what: Some(choice) })]))
            .subject(BASE, plain_unit())
            .part(Role::Source, is("Cause")),
        played(Action::Play),
        played(Action::Enter),
        token_play.part(Role::Destination, Filter::Base).part(Role::Location, Filter::Base),
        Case::new(Action::Use, |table| _ = table.activate("Subject"))
            .subject(LEFT_SIDE, unit("Subject", 1, [activated(gain_xp(1))]))
            .at_left(),
        Case { logged: Action::GAIN_XP, ..Case::new(Action::Trigger, |table| _ = table.next_round()) }
            .subject(LEFT_SIDE, unit("Subject", 1, [holding]))
            .at_left(),
    ]
}

fn combats() -> Vec<Case> {
    use Action::*;
    let stun_both =
        |it: &mut Position| ["Subject", "Foe"].into_iter().for_each(|name| object(it, name).flags |= Flags::STUNNED);
    let mut cases = vec![
        Case::fight(Attack, 1),
        Case::fight(Defend, 1).part(Role::Subject, is("Foe")).part(Role::Performer, Filter::Enemy),
        Case::fight(WinCombat, 1),
        Case::fight(LoseCombat, 9),
        Case::fight(Tie, 1).prepared(stun_both),
        Case::fight(Conquer, 1).manner(Manner::Attack),
        Case::fight(Conquer, 1).seen_as(EventPattern::of(Score)).manner(Manner::Attack),
        Case::new(Conquer, |table| _ = table.march(&["Subject"], RIGHT))
            .subject(BASE, plain_unit())
            .manner(Manner::Uncontrolled),
        Case::fight(Action::GAIN_POINTS, 1).amount(1).manner(Manner::Conquer),
        Case::over_a_round(Hold),
        Case::over_a_round(Action::GAIN_POINTS).amount(1).manner(Manner::Hold),
    ];
    for period in Period::ALL {
        let is_fight = matches!(period, Period::Showdown | Period::Combat);
        let case = |action| if is_fight { Case::fight(action, 1) } else { Case::over_a_round(action) };
        cases.extend([Start { period }, End { period }].map(case));
    }
    cases
}

fn of_players() -> Vec<Case> {
    let gain = |meter| Case::caused(Action::Gain { meter }, Effect::Gain { meter, amount: 2.into() }).amount(2);
    let lose = |meter| {
        Case::caused(Action::Lose { meter }, Effect::Lose { meter, amount: 2.into() }).amount(2).prepared(|it| {
            it.set_points(YOU, 6);
            it.set_xp(YOU, 6);
        })
    };
    let price = || Price::fixed(Resources { energy: 2, power: vec![Power::Any] });
    let won = |case: Case| Case { measure: |_, _, entry| matches!(entry, Entry::Won { .. }).into(), ..case };
    vec![
        gain(Meter::Points),
        gain(Meter::Xp),
        lose(Meter::Points),
        lose(Meter::Xp),
        Case::caused(Action::Add, Effect::Add { price: price(), only: None }).amount(3),
        Case::caused(Action::PAY_ENERGY, Effect::Pay { price: price() }).amount(2),
        Case::caused(Action::PAY_POWER, Effect::Pay { price: price() }).amount(1),
        Case::caused(Action::Predict, Effect::Predict { count: 2.into() }).amount(2),
        Case::caused(Action::BurnOut, perform(Action::Draw, top(4))).with(YOU, Spot::In(Zone::Trash), plain_unit()),
        won(Case::caused(Action::WinGame, Effect::WinGame)),
        won(Case::caused(Action::WinGame, Effect::Gain { meter: Meter::Points, amount: 8.into() })),
    ]
}

fn house_rules() -> Vec<Case> {
    use Action::*;
    let two_faced = Card { back: Some(Box::new(plain_unit())), ..plain_unit() };
    let of_deck = |action, effect| {
        Case::caused(action, effect).part(Role::Subject, Filter::Friendly).part(Role::Origin, zone(Zone::Deck))
    };
    let deck = all(Range::Zones { zones: vec![Zone::Deck] }, [Link::Owner.is(Selector::You)]);
    let search =
        Effect::Search { among: sorted(deck), var: A, find: Box::new(Effect::Sequence { effects: Vec::new() }) };
    // What a coin or a die shows is no measure of how often it was tossed.
    let toss = |action, effect| Case {
        measure: |case, _, entry| matches!(entry, Entry::Happened(event) if event.action == case.logged).into(),
        ..Case::caused(action, effect)
    };
    let copying = Case::caused(Copy, perform(Copy, all(Range::Zones { zones: vec![Zone::Chain] }, [name("Subject")])));
    vec![
        Case::caused(Transform, perform(Transform, subject()))
            .subject(LEFT_SIDE, two_faced)
            .at_left()
            .part(Role::Origin, name("Left")),
        toss(Flip, Effect::Flip { coins: 1.into() }).amount(HEADS).prepared(|it| it.list_results(Flip, &[HEADS; 9])),
        toss(Roll, Effect::Roll { dice: 1.into(), sides: 6 }).amount(4).prepared(|it| it.list_results(Roll, &[4; 9])),
        of_deck(Search, search),
        of_deck(Shuffle, Effect::Shuffle { deck: Zone::Deck, of: Players::YOU }),
        Case { play: |table| _ = table.begin("Subject").activate("Cause"), ..copying }
            .subject(HAND, spell("Subject", []))
            .part(Role::Destination, is("Subject")),
    ]
}

/// In these, the action is what the permission is for, and it happens only with one.
fn permissions() -> Vec<Case> {
    let from_trash = EventPattern { from: Some(zone(Zone::Trash)), ..EventPattern::of(Action::Play) };
    let hide = |table: &mut Table| _ = table.take(Answer::Hide { card: table.get("Subject").id, at: 0 });
    let cases = [
        Case::new(Action::Play, |table| _ = table.play("Subject"))
            .seen_as(from_trash)
            .subject(Spot::In(Zone::Trash), plain_unit())
            .route(zone(Zone::Trash), Filter::Base),
        Case::new(Action::Move, |table| _ = table.march(&["Subject"], RIGHT))
            .subject(LEFT_SIDE, plain_unit())
            .route(name("Left"), name("Right"))
            .part(Role::Location, name("Right")),
        Case {
            measure: |_, _, entry| matches!(entry, Entry::Paid { resources, .. } if resources.power.is_empty()).into(),
            ..Case::new(Action::Hide, hide)
        }
        .subject(HAND, unit("Subject", 1, [keyword("Hidden", [])]))
        .with(YOU, LEFT_SIDE, unit("Host", 1, []))
        .at_left()
        .part(Role::Origin, zone(Zone::Hand)),
        Case {
            measure: |_, table, _| table.game.sees(YOU, &table.get("Subject")).into(),
            ..Case::new(Action::Look, |table| _ = table.activate("Cause"))
        }
        .with(YOU, BASE, gear("Cause", [activated(gain_xp(1))]))
        .with(FOE, LEFT_SIDE, unit("Foe", 1, []))
        .with(FOE, Spot::Facedown(0), plain_unit())
        .part(Role::Subject, is("Subject"))
        .at_left()
        .part(Role::Origin, zone(Zone::Facedown)),
    ];
    cases.into_iter().map(|case| Case { uses: &[Use::Permit], ..case }).collect()
}
