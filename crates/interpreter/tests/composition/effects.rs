//! Instructions and passives over any selector, amount and condition.

use rift_ir::*;

use crate::pieces::*;

pub fn triggered(event: EventPattern, effect: Effect) -> Trigger {
    Trigger {
        events: vec![event],
        found: Vec::new(),
        condition: None,
        may: None,
        controller: None,
        cost: None,
        effect,
        per_turn: None,
        zone: None,
    }
}

pub fn passive(rule: Rule) -> Ability {
    Ability::Passive { rule }
}

fn keyword(name: &str, value: Option<Amount>) -> Ability {
    let instances = if value.is_some() { Instances::Add } else { Instances::Redundant };
    let rule = rift_ir::KeywordRule::ALL.into_iter().find(|rule| name.eq_ignore_ascii_case(rule.word()));
    Ability::Keyword { name: name.into(), rule, value, instances, expansion: Vec::new() }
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
    Selector::Top { count: Box::new(count), deck: Zone::Deck, of: Box::new(Players::PERFORMER) }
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
    pub fn standing_change(&mut self) -> Change {
        match self.change() {
            Change::Lose { .. } => Change::Lose { keyword: Some("Tank".into()) },
            change => change,
        }
    }

    pub fn duration(&mut self) -> Duration {
        let next_turn =
            EventPattern { by: Some(Players::YOU), ..EventPattern::of(Action::Start { period: Period::Turn }) };
        let my_leaving = EventPattern {
            subject: Some(Selector::This),
            from: Some(Filter::In { zone: Zone::Board }),
            ..EventPattern::of(Action::Leave)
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
    pub fn actions_on(&mut self, mut units: impl FnMut(&mut Self) -> Selector) -> Vec<Effect> {
        vec![
            perform(Action::Kill, units(self)),
            perform(Action::Banish, units(self)),
            perform(Action::Recycle, units(self)),
            Effect::Put { cards: sorted(units(self)), zone: Zone::Hand, order: None },
            Effect::Put {
                cards: sorted(units(self)),
                zone: Zone::Deck,
                order: Some(self.pick([Order::First, Order::Last])),
            },
            perform(Action::Ready, units(self)),
            perform(Action::Exhaust, units(self)),
            perform(Action::Stun, units(self)),
            perform(Action::Buff, units(self)),
            perform(Action::Heal, units(self)),
            perform(Action::Empower, units(self)),
            perform(Action::Disempower, units(self)),
            perform(Action::Recall, units(self)),
            Effect::Move { units: sorted(units(self)), to: sorted(here()) },
            Effect::Deal {
                source: self.maybe(3, |_| Selector::This).map(sorted),
                amount: self.amount(),
                to: sorted(units(self)),
            },
            Effect::Give {
                to: sorted(units(self)),
                each: None,
                changes: vec![self.change()],
                duration: self.duration(),
            },
            Effect::Give {
                to: sorted(units(self)),
                each: None,
                changes: vec![self.change()],
                duration: self.duration(),
            },
        ]
    }

    /// The actions that take an amount and nothing else.
    pub fn counted_actions(&mut self, mut amount: impl FnMut(&mut Self) -> Amount) -> Vec<Effect> {
        let arrival = Box::new(Arrival { status: self.maybe(3, |_| Status::Ready), ..Arrival::default() });
        vec![
            perform(Action::Draw, top(amount(self))),
            perform(Action::Burn, top(amount(self))),
            Effect::Predict { count: amount(self) },
            Effect::Channel { count: amount(self), status: self.maybe(2, |_| Status::Exhausted) },
            Effect::Gain { meter: Meter::Points, amount: amount(self) },
            Effect::Lose { meter: Meter::Points, amount: amount(self) },
            Effect::Gain { meter: Meter::Xp, amount: amount(self) },
            Effect::PlayToken { count: amount(self), token: "Recruit".into(), gains: Vec::new(), arrival },
        ]
    }

    fn actions(&mut self) -> Vec<Effect> {
        if !self.marks.is_empty() {
            return self.marked_actions();
        }
        let (gear, trash, units) = (self.gear_query(), self.trash_query(), self.unit_query());
        let unit_card = Query { filters: vec![UNIT, Link::Owner.is(Selector::You)], ..trash.clone() };
        let ignoring = Pricing::Ignoring { part: self.pick([CostPart::Base, CostPart::Energy]) };
        let terms = Box::new(Terms { pricing: self.maybe(2, |_| ignoring), ..Terms::default() });
        let two = Comparison::exactly(2);
        let mut actions = vec![
            perform(Action::Kill, self.some_of(gear)),
            perform(Action::Banish, self.some_of(trash.clone())),
            Effect::Put { cards: sorted(self.some_of(trash)), zone: Zone::Hand, order: None },
            Effect::Play { cards: sorted(self.one(unit_card, Timing::Target)), arrival: Box::default(), terms },
            Effect::Split {
                source: None,
                amount: self.amount(),
                among: sorted(self.chosen(units.clone(), Timing::Target, Comparison::at_least(0))),
            },
            Effect::Swap { units: sorted(self.chosen(units, Timing::Target, two)), duration: THIS_TURN },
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
            effect: Box::new(perform(Action::Stun, what.clone())),
            binds: vec![Binding { role: Role::Subject, var: done }],
        };
        let death = EventPattern { subject: Some(Selector::Bound { var: chosen }), ..EventPattern::of(Action::Kill) };
        let delayed = Ability::Triggered { trigger: Box::new(triggered(death, self.simple_action())) };
        let reflexive = Trigger {
            events: Vec::new(),
            ..triggered(EventPattern::of(Action::Play), perform(Action::Buff, self.some_units()))
        };
        let its_controller = Link::Controller.of(Selector::Bound { var: chosen });
        vec![
            Effect::If { condition: self.condition(), then: simple(self), otherwise: self.maybe(2, simple) },
            Effect::May { effect: simple(self) },
            Effect::Costed { cost: self.cost(), effect: simple(self) },
            Effect::Either { options: vec![self.simple_action(), self.simple_action()] },
            Effect::Modes {
                fewest: None,
                count: 1,
                fresh: self.maybe(2, |_| THIS_TURN),
                modes: vec![self.simple_action(), perform(Action::Stun, self.some_units())],
            },
            Effect::By {
                players: sorted(self.pick([opponents(), all(Range::Players, Vec::new())])),
                first: None,
                effect: simple(self),
            },
            Effect::ForEach {
                each: self.units(),
                var: each,
                effect: Box::new(Effect::May {
                    effect: Box::new(perform(Action::Ready, Selector::Bound { var: each })),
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
            after_choice(Effect::Unless {
                payers: sorted(its_controller),
                needs: Payers::All,
                effect: Box::new(perform(Action::Kill, Selector::Bound { var: chosen })),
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
                by: Some(Players::YOU),
                subject: Some(Selector::This),
                ..EventPattern::of(Action::Play)
            };
            let may = self.maybe(3, |_| Players::YOU).filter(|_| is_an_order(&effect));
            let cost = may.as_ref().and_then(|_| self.maybe(2, |_| Cost { steps: vec![pay()] }));
            abilities
                .push(Ability::Triggered { trigger: Box::new(Trigger { may, cost, ..triggered(played, effect) }) });
        }
        for effect in self.structures() {
            let has_last_word = effect
                .contains_node(|node| matches!(node, Node::Effect(Effect::Modes { .. } | Effect::Reflexive { .. })));
            let activation = Activation {
                users: None,
                speed: self.maybe(3, |this| this.pick([Speed::Action, Speed::Reaction])),
                cost: Cost { steps: vec![self.pick([pay(), perform(Action::Exhaust, Selector::This)])] },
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
        let damage = EventPattern {
            with: Some(sorted(spells)),
            subject: self.maybe(2, Self::units),
            ..EventPattern::of(Action::Deal)
        };
        let playing = EventPattern {
            subject: Some(Selector::This),
            from: Some(Filter::In { zone: Zone::Trash }),
            ..EventPattern::of(Action::Play)
        };
        vec![
            Rule::Modify { subject: Objects::THIS, each: None, changes: vec![self.standing_change()] },
            Rule::Modify { subject: sorted(self.units()), each: None, changes: vec![self.standing_change()] },
            Rule::Cost { of: Objects::THIS, each: None, component: None, change: Box::new(less) },
            Rule::Cost {
                of: sorted(all(Range::Anywhere, spell)),
                each: None,
                component: None,
                change: Box::new(CostChange::Increase { price: self.pick(prices) }),
            },
            Rule::AdditionalCost {
                of: Objects::THIS,
                optional: self.pick([true, false]),
                cost: Cost { steps: vec![pay()] },
                then: Vec::new(),
                per_turn: None,
            },
            Rule::Bonus { event: Box::new(damage), amount: self.amount() },
            Rule::Permit { event: Box::new(playing), terms: Box::default() },
            Rule::Assign { subject: sorted(self.units()), order: self.pick([Order::First, Order::Last]) },
            Rule::Lethal { by: Players::YOU, to: sorted(self.units()), amount: 1.into() },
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
