//! Counters and statuses: their definitions, and their part in each kind of piece.

use rift_ir::*;

use crate::effects::passive;
use crate::pieces::*;

fn named(name: &str) -> CounterKind {
    CounterKind::Named { name: name.into() }
}

fn counters(of: CounterKind, is: Comparison) -> Filter {
    Filter::Stat { stat: of.stat(), is }
}

impl Pieces {
    /// From now on the pieces speak of these.
    pub fn define_marks(&mut self) {
        let text = |this: &mut Self| {
            let rule = Rule::Modify { subject: Objects::THIS, each: None, changes: vec![this.standing_change()] };
            MarkText { condition: None, abilities: vec![passive(rule)] }
        };
        let of_units = |name: &str, form, objects| MarkDefinition {
            name: name.into(),
            form,
            on: vec![CardType::Unit],
            objects,
            players: None,
        };
        let most = |this: &mut Self| MarkForm::Counter { most: this.maybe(2, |this| this.pick([4, 5])) };
        let lasts = self.pick([THIS_TURN, Duration::Current { period: Period::Combat }, Duration::Indefinite]);
        let (none, players) = (MarkText::default, Some(MarkText::default()));
        self.marks = vec![
            of_units("Mist", most(self), none()),
            of_units("Oath", most(self), text(self)),
            MarkDefinition { on: Vec::new(), players: players.clone(), ..of_units("Echo", most(self), none()) },
            of_units("Soaked", MarkForm::Given { lasts }, text(self)),
            MarkDefinition { players, ..of_units("Cursed", MarkForm::Given { lasts: Duration::Indefinite }, none()) },
            of_units("Keen", MarkForm::Derived, MarkText { condition: Some(self.condition()), ..text(self) }),
        ];
    }

    /// The usual piece, or half the time one of these if marks are defined.
    pub fn or_marked<T>(&mut self, usual: T, marked: impl FnOnce(&mut Self) -> Vec<T>) -> T {
        let marked = if self.marks.is_empty() { None } else { self.maybe(2, marked) };
        marked.map_or(usual, |options| self.pick(options))
    }

    fn counter(&mut self) -> CounterKind {
        named(self.pick(["Mist", "Oath"]))
    }

    fn any_counter(&mut self) -> CounterKind {
        self.maybe(4, |_| CounterKind::Any).unwrap_or_else(|| self.counter())
    }

    fn given(&mut self) -> Name {
        self.pick(["Soaked", "Cursed"]).into()
    }

    pub fn marked_qualities(&mut self) -> Vec<Filter> {
        let status = Filter::Marked { status: self.pick(["Soaked", "Cursed", "Keen"]).into() };
        vec![
            not(status.clone()),
            status,
            counters(self.any_counter(), Comparison::at_least(1)),
            counters(self.any_counter(), self.comparison()),
        ]
    }

    pub fn marked_measures(&mut self) -> Vec<Amount> {
        vec![
            stat_of(self.any_counter().stat(), Selector::This),
            stat_of(self.counter().stat(), self.units()),
            stat_of(named("Echo").stat(), Selector::You),
            Amount::Highest { stat: self.counter().stat(), among: Box::new(self.units()) },
        ]
    }

    pub fn marked_conditions(&mut self) -> Vec<Condition> {
        let qualities = self.marked_qualities();
        vec![
            Condition::Is { subject: Selector::You, filters: vec![counters(named("Echo"), self.comparison())] },
            Condition::Is { subject: Selector::You, filters: vec![Filter::Marked { status: "Cursed".into() }] },
            Condition::Is { subject: Selector::This, filters: qualities[1..2].to_vec() },
            Condition::Is { subject: Selector::This, filters: qualities[3..].to_vec() },
        ]
    }

    pub fn marked_costs(&mut self) -> Vec<Effect> {
        vec![
            take(named("Echo"), Some(self.number()), Selector::Performer, Fate::Spent),
            take(self.counter(), Some(self.number()), Selector::This, Fate::Spent),
            take(self.any_counter(), Some(1.into()), Selector::This, Fate::Removed),
            put(self.counter(), 1.into(), Selector::This),
            Effect::Become { subject: sorted(Selector::This), status: self.given(), duration: None },
        ]
    }

    pub fn marked_actions(&mut self) -> Vec<Effect> {
        let (from, to) = (self.unit_query(), Query { among: zone(Zone::Board), filters: vec![UNIT] });
        let (from, to) = (self.one(from, Timing::Target), sorted(self.one(to, Timing::Target)));
        let duration = self.maybe(2, Self::duration);
        vec![
            put(self.counter(), self.amount(), self.some_units()),
            put(self.counter(), self.number(), Selector::This),
            put(named("Echo"), self.amount(), Selector::You),
            take(named("Echo"), Some(self.number()), Selector::You, Fate::Removed),
            take(self.any_counter(), self.maybe(2, Self::number), self.some_units(), Fate::Removed),
            take(self.any_counter(), self.maybe(2, Self::number), from, Fate::Moved { to }),
            Effect::DoubleCounters { of: self.counter(), on: sorted(self.some_units()) },
            Effect::Become { subject: sorted(self.some_units()), status: self.given(), duration },
            Effect::Cease { subject: sorted(self.some_units()), status: self.given() },
        ]
    }

    pub fn marked_events(&mut self) -> Vec<EventPattern> {
        let mut events = Vec::new();
        for action in [Action::Mark, Action::UNMARK] {
            let together = |of| Some(MarkPattern::Counters { of, which: WhichCounters::Together });
            let of_players = EventPattern { subject: Some(Selector::You), ..EventPattern::of(action) };
            events.extend([
                EventPattern { mark: together(self.any_counter()), ..self.on_a_unit(action) },
                EventPattern { mark: together(named("Echo")), ..of_players },
                EventPattern { mark: Some(MarkPattern::Status { name: self.given() }), ..self.on_a_unit(action) },
            ]);
        }
        events
    }

    /// One ability of each kind of each family, over pieces with marks.
    pub fn marked(&mut self) -> Vec<Ability> {
        let families = [
            Self::triggers,
            Self::replacements,
            Self::prohibitions,
            Self::histories,
            Self::instructions,
            Self::passives,
        ];
        families.into_iter().flat_map(|family| family(self)).collect()
    }
}

fn put(of: CounterKind, amount: Amount, on: Selector) -> Effect {
    Effect::PutCounters { of, amount, on: sorted(on), spread: Spread::Each }
}

fn take(of: CounterKind, amount: Option<Amount>, from: Selector, fate: Fate) -> Effect {
    Effect::TakeCounters { of, amount, limit: None, from: sorted(from), spread: Spread::Each, fate }
}
