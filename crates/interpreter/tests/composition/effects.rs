//! Instructions and passives over any selector, amount and condition.

use rift_ir::*;

use crate::pieces::*;

pub fn triggered(event: EventPattern, effect: Effect) -> Trigger {
    Trigger { events: vec![event], condition: None, may: None, cost: None, effect, per_turn: None, zone: None }
}

pub fn passive(rule: Rule) -> Ability {
    Ability::Passive { rule }
}

fn keyword(name: &str, value: Option<Amount>) -> Ability {
    let instances = if value.is_some() { Instances::Add } else { Instances::Redundant };
    Ability::Keyword { name: name.into(), value, instances, expansion: Vec::new() }
}

/// Whether a player carries it out, so that it can follow "you may". The others say what things do.
fn is_an_order(effect: &Effect) -> bool {
    match effect {
        Effect::Deal { source, .. } => source.is_none(),
        Effect::Give { changes, .. } => {
            matches!(changes[0], Change::Increase { .. } | Change::Decrease { .. } | Change::Gain { .. })
        }
        _ => true,
    }
}

fn top(count: Amount) -> Selector {
    Selector::Top { count: Box::new(count), deck: Zone::Deck, of: Box::new(Selector::Performer) }
}

impl Pieces {
    fn change(&mut self) -> Change {
        let changes = [
            Change::Increase { stat: Stat::Might, by: self.amount(), maximum: None },
            Change::Decrease { stat: Stat::Might, by: self.amount(), minimum: self.maybe(2, |_| 1.into()) },
            Change::SetMight { might: self.amount() },
            Change::Gain { abilities: vec![keyword("Ganking", None)] },
            Change::Gain { abilities: vec![keyword("Deflect", Some(self.amount()))] },
            Change::Lose { keyword: self.maybe(2, |_| "Tank".into()) },
            Change::Tag { tag: "Mech".into() },
        ];
        self.pick(changes)
    }

    /// A passive that took all abilities from its own card would take itself away.
    fn standing_change(&mut self) -> Change {
        match self.change() {
            Change::Lose { .. } => Change::Lose { keyword: Some("Tank".into()) },
            change => change,
        }
    }

    fn duration(&mut self) -> Duration {
        let next_turn =
            EventPattern { by: Some(Selector::You), ..EventPattern::of(Action::Start { period: Period::Turn }) };
        let my_leaving = EventPattern {
            subject: Some(Selector::This),
            from: Some(Filter::In { zone: Zone::Board }),
            ..EventPattern::of(Action::Put)
        };
        let durations = [
            THIS_TURN,
            THIS_TURN,
            Duration::Current { period: Period::Combat },
            Duration::Until { event: Box::new(self.pick([next_turn, my_leaving])) },
            Duration::While { condition: Box::new(self.condition()) },
        ];
        self.pick(durations)
    }

    /// The actions that take units, on these units.
    fn actions_on(&mut self, mut units: impl FnMut(&mut Self) -> Selector) -> Vec<Effect> {
        vec![
            Effect::Kill { objects: units(self) },
            Effect::Banish { cards: units(self) },
            Effect::Recycle { cards: units(self) },
            Effect::Put { cards: units(self), zone: Zone::Hand, order: None },
            Effect::Put { cards: units(self), zone: Zone::Deck, order: Some(self.pick([Order::First, Order::Last])) },
            Effect::Ready { objects: units(self) },
            Effect::Exhaust { objects: units(self) },
            Effect::Stun { units: units(self) },
            Effect::Buff { units: units(self) },
            Effect::Heal { units: units(self) },
            Effect::Empower { objects: units(self) },
            Effect::Disempower { objects: units(self) },
            Effect::Recall { units: units(self) },
            Effect::Move { units: units(self), to: here() },
            Effect::Deal { source: self.maybe(3, |_| Selector::This), amount: self.amount(), to: units(self) },
            Effect::Give { to: units(self), each: None, changes: vec![self.change()], duration: self.duration() },
            Effect::Give { to: units(self), each: None, changes: vec![self.change()], duration: self.duration() },
        ]
    }

    /// The actions that take an amount and nothing else.
    fn counted_actions(&mut self, mut amount: impl FnMut(&mut Self) -> Amount) -> Vec<Effect> {
        let arrival = Box::new(Arrival { status: self.maybe(3, |_| Status::Ready), ..Arrival::default() });
        vec![
            Effect::Draw { cards: top(amount(self)) },
            Effect::Burn { cards: top(amount(self)) },
            Effect::Predict { count: amount(self) },
            Effect::Channel { count: amount(self), status: self.maybe(2, |_| Status::Exhausted) },
            Effect::Gain { meter: Meter::Points, amount: amount(self) },
            Effect::Lose { meter: Meter::Points, amount: amount(self) },
            Effect::Gain { meter: Meter::Xp, amount: amount(self) },
            Effect::PlayToken { count: amount(self), token: "Recruit".into(), gains: Vec::new(), arrival },
        ]
    }

    fn actions(&mut self) -> Vec<Effect> {
        let (gear, trash, units) = (self.gear_query(), self.trash_query(), self.unit_query());
        let unit_card = Query { filters: vec![UNIT, Link::Owner.is(Selector::You)], ..trash.clone() };
        let ignoring = Pricing::Ignoring { part: self.pick([CostPart::Base, CostPart::Energy]) };
        let terms = Box::new(Terms { pricing: self.maybe(2, |_| ignoring), ..Terms::default() });
        let two = Comparison::exactly(2);
        let mut actions = vec![
            Effect::Kill { objects: self.some_of(gear) },
            Effect::Banish { cards: self.some_of(trash.clone()) },
            Effect::Put { cards: self.some_of(trash), zone: Zone::Hand, order: None },
            Effect::Play { cards: self.one(unit_card, Timing::Target), arrival: Box::default(), terms },
            Effect::Split {
                source: None,
                amount: self.amount(),
                among: self.chosen(units.clone(), Timing::Target, Comparison::at_least(0)),
            },
            Effect::Swap { units: self.chosen(units, Timing::Target, two), duration: THIS_TURN },
        ];
        actions.extend(self.actions_on(Self::some_units));
        actions.extend(self.counted_actions(Self::amount));
        actions
    }

    /// An action on the player alone, which can stand anywhere.
    fn simple_action(&mut self) -> Effect {
        let actions = self.counted_actions(Self::number);
        self.pick(actions)
    }

    fn action_on(&mut self, var: Var) -> Effect {
        let actions = self.actions_on(|_| Selector::Bound { var });
        self.pick(actions)
    }

    /// Each way of putting instructions together.
    fn structures(&mut self) -> Vec<Effect> {
        let simple = |this: &mut Self| Box::new(this.simple_action());
        let query = Query { among: zone(Zone::Board), filters: vec![UNIT, Filter::Enemy] };
        let what = self.one(query, Timing::Target);
        let Selector::Chosen { choice } = &what else { unreachable!("`one` makes a choice") };
        let (chosen, each, done) = (choice.var, self.var(), self.var());
        let after_choice =
            |then: Effect| Effect::Sequence { effects: vec![Effect::Choose { what: what.clone() }, then] };
        let stun = Effect::Record {
            effect: Box::new(Effect::Stun { units: what.clone() }),
            binds: vec![Binding { role: Role::Subject, var: done }],
        };
        let death = EventPattern { subject: Some(Selector::Bound { var: chosen }), ..EventPattern::of(Action::Kill) };
        let delayed = Ability::Triggered { trigger: Box::new(triggered(death, self.simple_action())) };
        let reflexive = Trigger {
            events: Vec::new(),
            ..triggered(EventPattern::of(Action::Play), Effect::Buff { units: self.some_units() })
        };
        let its_controller = Link::Controller.of(Selector::Bound { var: chosen });
        vec![
            Effect::If { condition: self.condition(), then: simple(self), otherwise: self.maybe(2, simple) },
            Effect::May { effect: simple(self) },
            Effect::Bargain { otherwise: None, payer: None, cost: self.cost(), effect: Some(simple(self)) },
            Effect::Either { options: vec![self.simple_action(), self.simple_action()] },
            Effect::Modes {
                fewest: None,
                count: 1,
                fresh: self.maybe(2, |_| THIS_TURN),
                modes: vec![self.simple_action(), Effect::Stun { units: self.some_units() }],
            },
            Effect::By {
                players: self.pick([opponents(), all(Range::Players, Vec::new())]),
                first: None,
                effect: simple(self),
            },
            Effect::ForEach {
                each: self.units(),
                var: each,
                effect: Box::new(Effect::May {
                    effect: Box::new(Effect::Ready { objects: Selector::Bound { var: each } }),
                }),
            },
            Effect::Sequence {
                effects: vec![
                    stun,
                    Effect::If {
                        condition: Condition::exists(Selector::Bound { var: done }),
                        then: simple(self),
                        otherwise: None,
                    },
                ],
            },
            Effect::Sequence {
                effects: vec![self.simple_action(), Effect::Reflexive { trigger: Box::new(reflexive) }],
            },
            after_choice(self.action_on(chosen)),
            after_choice(self.action_on(chosen)),
            after_choice(Effect::Bargain {
                otherwise: Some(Box::new(Effect::Kill { objects: Selector::Bound { var: chosen } })),
                payer: Some(its_controller),
                effect: None,
                cost: Cost { steps: vec![pay()] },
            }),
            after_choice(Effect::Establish {
                abilities: vec![delayed],
                duration: THIS_TURN,
                uses: self.maybe(2, |_| 1),
            }),
        ]
    }

    pub fn instructions(&mut self) -> Vec<Ability> {
        let mut abilities = Vec::new();
        for effect in self.actions() {
            let played = EventPattern {
                by: Some(Selector::You),
                subject: Some(Selector::This),
                ..EventPattern::of(Action::Play)
            };
            let may = self.maybe(3, |_| Selector::You).filter(|_| is_an_order(&effect));
            let cost = may.as_ref().and_then(|_| self.maybe(2, |_| Cost { steps: vec![pay()] }));
            abilities
                .push(Ability::Triggered { trigger: Box::new(Trigger { may, cost, ..triggered(played, effect) }) });
        }
        for effect in self.structures() {
            let has_last_word = effect
                .contains_node(|node| matches!(node, Node::Effect(Effect::Modes { .. } | Effect::Reflexive { .. })));
            let activation = Activation {
                speed: self.maybe(3, |this| this.pick([Speed::Action, Speed::Reaction])),
                cost: Cost { steps: vec![self.pick([pay(), Effect::Exhaust { objects: Selector::This }])] },
                effect,
                condition: self.maybe(4, Self::condition).filter(|_| !has_last_word),
                per_turn: self.maybe(4, |_| 1).filter(|_| !has_last_word),
                riders: Vec::new(),
                zone: None,
            };
            abilities.push(Ability::Activated { activation: Box::new(activation) });
        }
        abilities
    }

    fn rules(&mut self) -> Vec<Rule> {
        let energy = Resources { energy: 1, power: Vec::new() };
        let prices = [Price::fixed(energy.clone()), Price::Times { resources: energy.clone(), times: self.measure() }];
        let less = CostChange::Decrease { price: self.pick(prices.clone()), minimum: self.maybe(2, |_| energy) };
        let spell = vec![SPELL, self.pick([Filter::Friendly, Filter::Enemy, YOURS])];
        let spells = all(zone(Zone::Chain), spell.clone());
        let damage =
            EventPattern { with: Some(spells), subject: self.maybe(2, Self::units), ..EventPattern::of(Action::Deal) };
        let playing = EventPattern {
            subject: Some(Selector::This),
            from: Some(Filter::In { zone: Zone::Trash }),
            ..EventPattern::of(Action::Play)
        };
        vec![
            Rule::Modify { subject: Selector::This, each: None, changes: vec![self.standing_change()] },
            Rule::Modify { subject: self.units(), each: None, changes: vec![self.standing_change()] },
            Rule::Cost { of: Selector::This, each: None, component: None, change: Box::new(less) },
            Rule::Cost {
                of: all(Range::Anywhere, spell),
                each: None,
                component: None,
                change: Box::new(CostChange::Increase { price: self.pick(prices) }),
            },
            Rule::AdditionalCost {
                of: Selector::This,
                optional: self.pick([true, false]),
                cost: Cost { steps: vec![pay()] },
                then: Vec::new(),
            },
            Rule::Bonus { event: Box::new(damage), amount: self.amount() },
            Rule::Permit { event: Box::new(playing), terms: Box::default() },
            Rule::Assign { subject: self.units(), order: self.pick([Order::First, Order::Last]) },
            Rule::Lethal { by: Selector::You, to: self.units(), amount: 1.into() },
            Rule::Raise { limit: Limit::Buffs, of: Some(self.units()), by: self.maybe(2, |_| 1.into()) },
        ]
    }

    pub fn passives(&mut self) -> Vec<Ability> {
        let mut abilities: Vec<_> = self.rules().into_iter().map(passive).collect();
        for condition in self.conditions() {
            let rules = self.rules();
            abilities.push(Ability::While {
                condition,
                abilities: vec![passive(self.pick(rules))],
                otherwise: Vec::new(),
            });
        }
        abilities
    }
}
