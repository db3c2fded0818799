//! Selectors, amounts and conditions, drawn at random. "I" is a unit.

use fastrand::Rng;
use rift_ir::*;

pub struct Pieces {
    rng: Rng,
    vars: u8,
    pub marks: Vec<MarkDefinition>,
}

pub const UNIT: Filter = Filter::Type { is: CardType::Unit };
pub const GEAR: Filter = Filter::Type { is: CardType::Gear };
pub const SPELL: Filter = Filter::Type { is: CardType::Spell };
pub const YOURS: Filter = Link::Controller.is(Selector::You);
pub const THIS_TURN: Duration = Duration::Current { period: Period::Turn };

pub fn sorted<Sort: TryFrom<Selector, Error = WrongSort>>(selector: Selector) -> Sort {
    selector.try_into().expect("the selector is of the sort")
}

pub fn perform(action: Action, objects: Selector) -> Effect {
    Effect::Perform { action, objects: sorted(objects) }
}

pub fn all(among: Range, filters: Vec<Filter>) -> Selector {
    Selector::All { query: Query { among, filters } }
}

pub fn zone(zone: Zone) -> Range {
    Range::Zones { zones: vec![zone] }
}

pub fn here() -> Selector {
    Link::Location.of(Selector::This)
}

pub fn battlefields() -> Selector {
    all(Range::Locations, vec![Filter::Type { is: CardType::Battlefield }])
}

pub fn your_base() -> Selector {
    Link::Base.of(Selector::You)
}

pub fn opponents() -> Selector {
    all(Range::Players, vec![Filter::Enemy])
}

pub fn not(filter: Filter) -> Filter {
    Filter::Not { filter: Box::new(filter) }
}

pub fn stat_of(stat: Stat, of: Selector) -> Amount {
    Amount::Of { stat, of: Box::new(of) }
}

pub fn count(of: Selector) -> Amount {
    Amount::Count { of: Box::new(of) }
}

impl Pieces {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), vars: 0, marks: Vec::new() }
    }

    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> T {
        let mut options: Vec<_> = options.into_iter().collect();
        options.swap_remove(self.rng.usize(..options.len()))
    }

    /// The value, one time in `odds`.
    pub fn maybe<T>(&mut self, odds: u8, draw: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.rng.u8(..odds) == 0).then(|| draw(self))
    }

    /// A variable that no recent piece has. A card's variables are numbered afresh once it is whole.
    pub fn var(&mut self) -> Var {
        self.vars = self.vars.wrapping_add(1);
        Var(self.vars)
    }

    pub fn number(&mut self) -> Amount {
        self.rng.i32(2..=4).into()
    }

    pub fn player(&mut self) -> Selector {
        self.pick([Selector::You, Selector::You, opponents(), all(Range::Players, Vec::new())])
    }

    pub fn place(&mut self) -> Selector {
        self.pick([here(), battlefields(), your_base(), Link::Battlefield.of(Selector::This)])
    }

    pub fn side(&mut self) -> Option<Filter> {
        self.pick([None, Some(Filter::Friendly), Some(Filter::Enemy), Some(YOURS)])
    }

    pub fn comparison(&mut self) -> Comparison {
        Comparison {
            relation: self.pick([Relation::AtMost, Relation::AtLeast, Relation::Exactly]),
            amount: self.number(),
        }
    }

    /// A test of a unit on the board.
    pub fn quality(&mut self) -> Filter {
        use Status::*;
        let status = self.pick([Ready, Exhausted, Stunned, Empowered, Attacking, Defending, Equipped]);
        let name = self.pick(["Tank", "Deflect", "Temporary"]).into();
        let versus_me = Comparison {
            relation: self.pick([
                Relation::Less,
                Relation::AtMost,
                Relation::Exactly,
                Relation::AtLeast,
                Relation::Greater,
            ]),
            amount: stat_of(Stat::Might, Selector::This),
        };
        let options = [
            Filter::Status { status },
            self.pick([Filter::BUFFED, Filter::DAMAGED, Filter::MIGHTY]),
            not(self.pick([Filter::BUFFED, Filter::DAMAGED, Filter::Status { status: Stunned }, Filter::MIGHTY])),
            Link::Location.is(self.place()),
            Link::Location.is(self.place()),
            Filter::Keyword { name },
            not(Filter::Keyword { name }),
            Filter::Stat { stat: self.pick([Stat::Might, Stat::Energy]), is: self.comparison() },
            Filter::Stat { stat: Stat::Might, is: versus_me },
            Filter::Token,
            not(Filter::Token),
            Filter::Tag { tag: "Poro".into() },
            not(Filter::Tag { tag: "Mech".into() }),
            Filter::Supertype { is: Supertype::Champion },
            Filter::Domain { domain: Domain::Fury },
            not(Filter::Is { one_of: Selector::This }),
        ];
        let usual = self.pick(options);
        self.or_marked(usual, Self::marked_qualities)
    }

    pub fn unit_query(&mut self) -> Query {
        let filters = [Some(UNIT), self.side(), self.maybe(2, Self::quality)];
        Query { among: zone(Zone::Board), filters: filters.into_iter().flatten().collect() }
    }

    pub fn units(&mut self) -> Selector {
        Selector::All { query: self.unit_query() }
    }

    pub fn gear_query(&mut self) -> Query {
        Query { among: zone(Zone::Board), filters: [Some(GEAR), self.side()].into_iter().flatten().collect() }
    }

    pub fn trash_query(&mut self) -> Query {
        let kind = self.pick([None, Some(UNIT), Some(SPELL)]);
        Query { among: zone(Zone::Trash), filters: kind.into_iter().chain([Link::Owner.is(Selector::You)]).collect() }
    }

    pub fn chosen(&mut self, query: Query, timing: Timing, quantity: Comparison) -> Selector {
        Selector::Chosen {
            choice: Box::new(Choice { var: self.var(), timing, quantity, query, group: Vec::new(), is_random: false }),
        }
    }

    pub fn one(&mut self, query: Query, timing: Timing) -> Selector {
        self.chosen(query, timing, Comparison::exactly(1))
    }

    /// One, several or all of the things that a query finds.
    pub fn some_of(&mut self, query: Query) -> Selector {
        let quantities = [
            Some(Comparison::exactly(1)),
            Some(Comparison::exactly(1)),
            Some(Comparison::exactly(2)),
            Some(Comparison::at_most(self.pick([1, 2]))),
            Some(Comparison::at_least(0)),
            None,
        ];
        match self.pick(quantities) {
            Some(quantity) => self.chosen(query, Timing::Target, quantity),
            None => Selector::All { query },
        }
    }

    pub fn some_units(&mut self) -> Selector {
        let query = self.unit_query();
        self.some_of(query)
    }

    /// An amount that reads the game.
    pub fn measure(&mut self) -> Amount {
        let hand = all(zone(Zone::Hand), vec![Link::Owner.is(Selector::You)]);
        let options = [
            count(self.units()),
            count(hand),
            count(Selector::All { query: self.trash_query() }),
            stat_of(self.pick([Stat::Might, Stat::Energy, Stat::Keyword { name: "Assault".into() }]), Selector::This),
            stat_of(self.pick([Stat::Points, Stat::Xp]), Selector::You),
            stat_of(Stat::Might, self.units()),
            Amount::Highest { stat: Stat::Might, among: Box::new(self.units()) },
            Amount::Lowest { stat: Stat::Energy, among: Box::new(self.units()) },
            Amount::Variety {
                aspect: self.pick([Aspect::Tag, Aspect::Domain]),
                among: Box::new(self.units()),
                only: Vec::new(),
            },
        ];
        let usual = self.pick(options);
        self.or_marked(usual, Self::marked_measures)
    }

    pub fn amount(&mut self) -> Amount {
        let might = stat_of(Stat::Might, Selector::This);
        let options = [
            self.number(),
            self.number(),
            self.measure(),
            self.measure(),
            self.measure(),
            Amount::Product { factors: vec![self.number(), count(self.units())] },
            Amount::Product { factors: vec![2.into(), might.clone()] },
            Amount::Sum { terms: vec![might, 1.into()] },
            Amount::Difference {
                from: Box::new(Amount::VictoryScore),
                minus: Box::new(stat_of(Stat::Points, Selector::You)),
            },
        ];
        self.pick(options)
    }

    /// One condition of each kind, except the looks at history.
    pub fn conditions(&mut self) -> Vec<Condition> {
        let exists = |this: &mut Self| Condition::exists(this.units());
        let status = self.pick([Status::Exhausted, Status::Attacking, Status::Alone]);
        let state = self.pick([Filter::BUFFED, Filter::MIGHTY, Filter::Status { status }, Filter::Status { status }]);
        let me = Condition::Is { subject: Selector::This, filters: vec![state] };
        let score = Filter::Stat { stat: self.pick([Stat::Points, Stat::Xp]), is: self.comparison() };
        let time = Time {
            period: self.pick([Period::Turn, Period::MainPhase]),
            of: Some(sorted(self.pick([Selector::You, opponents()]))),
        };
        let highest = Amount::Highest { stat: Stat::Might, among: Box::new(self.units()) };
        vec![
            exists(self),
            Condition::Not { condition: Box::new(exists(self)) },
            Condition::Not { condition: Box::new(me.clone()) },
            Condition::Is {
                subject: Selector::This,
                filters: vec![Link::Location.is(self.pick([battlefields(), your_base()]))],
            },
            Condition::Is { subject: Selector::You, filters: vec![score.clone()] },
            Condition::exists(all(Range::Players, vec![Filter::Enemy, score])),
            Condition::Compare { amount: count(self.units()), is: self.comparison() },
            Condition::Compare { amount: count(Selector::All { query: self.trash_query() }), is: self.comparison() },
            Condition::Compare { amount: stat_of(Stat::Might, self.units()), is: self.comparison() },
            Condition::Compare { amount: highest, is: self.comparison() },
            Condition::During { time },
            Condition::And { conditions: vec![me.clone(), exists(self)] },
            Condition::Or { conditions: vec![me.clone(), exists(self)] },
            me,
        ]
    }

    pub fn condition(&mut self) -> Condition {
        let conditions = self.conditions();
        let usual = self.pick(conditions);
        self.or_marked(usual, Self::marked_conditions)
    }

    pub fn cost(&mut self) -> Cost {
        let friend = Query { among: zone(Zone::Board), filters: vec![UNIT, Filter::Friendly] };
        let hand = Query { among: zone(Zone::Hand), filters: vec![Link::Owner.is(Selector::Performer)] };
        let trash = self.trash_query();
        let steps = [
            pay(),
            perform(Action::Exhaust, Selector::This),
            Effect::Lose { meter: Meter::Xp, amount: self.number() },
            perform(Action::Kill, self.one(friend, Timing::Plain)),
            perform(Action::Discard, self.one(hand, Timing::Plain)),
            perform(Action::Recycle, self.one(trash, Timing::Plain)),
        ];
        let usual = self.pick(steps);
        Cost { steps: vec![self.or_marked(usual, Self::marked_costs)] }
    }
}

pub fn pay() -> Effect {
    Effect::Pay { price: Price::fixed(Resources { energy: 1, power: vec![Power::Any] }) }
}
