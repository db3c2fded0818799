//! Every event, in each of its uses.

use rift_ir::*;

use crate::effects::{passive, triggered};
use crate::pieces::*;

/// Whether there is a wording for stopping it. These follow from other events.
fn is_stoppable(event: &EventPattern, use_: Use) -> bool {
    event.unsupported(use_).is_none() && !matches!(event.action, Action::Enter | Action::Prevent)
}

/// Whether it is something that a player chooses to do, and so can be asked to pay for (204.4).
fn is_voluntary(action: Action) -> bool {
    matches!(action, Action::Play | Action::Use | Action::Hide | Action::Move | Action::Choose)
}

/// A reward that no event can feed on for ever.
fn reward() -> Effect {
    let might = Change::Increase { stat: Stat::Might, by: 1.into(), maximum: None };
    Effect::Give { to: Objects::THIS, each: None, changes: vec![might], duration: THIS_TURN }
}

impl Pieces {
    /// One pattern for each action.
    fn events(&mut self) -> Vec<EventPattern> {
        use Action::*;
        if !self.marks.is_empty() {
            return self.marked_events();
        }
        let mut events = Vec::new();
        let spells = all(zone(Zone::Chain), [Some(SPELL), self.side()].into_iter().flatten().collect());
        let cards = all(Range::Anywhere, vec![Filter::Card]);
        for action in [Kill, Move, Recall, Ready, Exhaust, Stun, Buff, Empower, Disempower, Heal, Choose, Control, Put]
        {
            let event = EventPattern { by: self.maybe(2, Self::player).map(sorted), ..self.on_a_unit(action) };
            events.push(match action {
                Move => EventPattern { from: self.maybe(3, Self::end), to: self.maybe(2, Self::end), ..event },
                Put => EventPattern { subject: Some(self.units()), to: Some(Filter::In { zone: Zone::Hand }), ..event },
                Control => EventPattern { by: Some(sorted(self.player())), ..event },
                Kill | Choose | Stun => EventPattern { with: self.maybe(2, |_| spells.clone()).map(sorted), ..event },
                _ => event,
            });
        }
        events.push(self.on_a_unit(Enter));
        events.push(EventPattern { from: Some(Filter::In { zone: Zone::Board }), ..self.on_a_unit(Leave) });
        events.push(EventPattern { amount: Some(Comparison::exactly(MIGHTY)), ..self.on_a_unit(Reach) });
        let manner = self.maybe(3, |_| Manner::InCombat);
        let with = self.maybe(2, |this| if manner.is_some() { this.units() } else { spells.clone() }).map(sorted);
        events.push(EventPattern { with, manner, amount: self.maybe(3, Self::threshold), ..self.on_a_unit(Deal) });
        events.push(EventPattern { by: Some(Players::YOU), ..self.on_a_unit(Prevent) });
        let gain = Comparison { relation: Relation::AtLeast, amount: 1.into() };
        events.push(EventPattern { by: Some(sorted(self.player())), amount: Some(gain), ..self.on_a_unit(Give) });
        let might = Comparison { relation: Relation::Exactly, amount: self.number() };
        events.push(EventPattern { amount: Some(might), ..self.on_a_unit(Reach) });
        for action in [Attack, Defend, Conquer, Hold, WinCombat, LoseCombat] {
            events.extend((action != LoseCombat).then(|| self.on_a_unit(action)));
            events.push(EventPattern { at: self.maybe(2, |_| here()).map(sorted), ..self.by_a_player(action) });
        }
        for action in [Play, Banish, Recycle, Discard, Draw, Burn, Hide, Reveal, Look] {
            events.push(EventPattern { subject: Some(cards.clone()), ..self.by_a_player(action) });
        }
        let played = EventPattern { subject: Some(all(zone(Zone::Board), vec![UNIT])), ..self.by_a_player(Play) };
        let from =
            self.pick([None, Some(Filter::In { zone: Zone::Trash }), Some(not(Filter::In { zone: Zone::Hand }))]);
        events.push(EventPattern { from, to: self.maybe(2, Self::end), ..played });
        let equipment = all(zone(Zone::Board), vec![Filter::Tag { tag: "Equipment".into() }]);
        let wearer = Some(Filter::Is { one_of: self.units() });
        events.push(EventPattern { subject: Some(equipment.clone()), to: wearer.clone(), ..self.by_a_player(Attach) });
        events.push(EventPattern { subject: Some(equipment), from: wearer, ..self.by_a_player(Detach) });
        let runes = all(zone(Zone::Board), vec![Filter::Type { is: CardType::Rune }]);
        let abilities = all(zone(Zone::Chain), vec![Filter::Ability, Filter::Activated]);
        for (action, subject) in [(Channel, runes), (Use, abilities), (Counter, spells)] {
            events.push(EventPattern { subject: Some(subject), ..self.by_a_player(action) });
        }
        for action in [Action::GAIN_POINTS, Action::LOSE_POINTS, Action::GAIN_XP, Action::SPEND_XP] {
            events.push(EventPattern { amount: self.maybe(3, Self::threshold), ..self.by_a_player(action) });
        }
        for action in [Score, SpendBuff, BurnOut, Predict, Add, Action::PAY_ENERGY, Action::PAY_POWER, WinGame] {
            events.push(self.by_a_player(action));
        }
        events
    }

    pub fn on_a_unit(&mut self, action: Action) -> EventPattern {
        EventPattern {
            subject: Some(self.maybe(3, |_| Selector::This).unwrap_or_else(|| self.units())),
            ..EventPattern::of(action)
        }
    }

    fn by_a_player(&mut self, action: Action) -> EventPattern {
        EventPattern { by: Some(sorted(self.player())), ..EventPattern::of(action) }
    }

    fn end(&mut self) -> Filter {
        Filter::Is { one_of: self.place() }
    }

    fn threshold(&mut self) -> Comparison {
        Comparison { relation: Relation::AtLeast, amount: self.number() }
    }

    fn timed(&mut self, event: EventPattern) -> EventPattern {
        let times = [
            Time { period: Period::Turn, of: Some(sorted(opponents())) },
            Time { period: Period::BeginningPhase, of: Some(Players::YOU) },
            Time { period: Period::Showdown, of: None },
        ];
        EventPattern { during: self.maybe(5, |this| this.pick(times)), ..event }
    }

    pub fn triggers(&mut self) -> Vec<Ability> {
        let mut events: Vec<_> = self
            .events()
            .into_iter()
            .filter(|event| event.unsupported(Use::Trigger).is_none())
            .map(|event| self.timed(event))
            .collect();
        for event in &mut events {
            let nth = Some(Occurrence::Nth { n: self.pick([1, 2]), since: Since::Turn, per: Per::Player });
            event.occurrence = self.maybe(4, |_| nth).unwrap_or(None);
        }
        for period in [Period::Turn, Period::BeginningPhase, Period::MainPhase] {
            let by = self.pick([None, Some(Selector::You), Some(opponents())]).map(sorted);
            events.extend(
                [Action::Start { period }, Action::End { period }]
                    .map(|edge| EventPattern { by: by.clone(), ..EventPattern::of(edge) }),
            );
        }
        for period in [Period::Combat, Period::Showdown] {
            events.extend(
                [Action::Start { period }, Action::End { period }]
                    .map(|edge| EventPattern { at: Some(sorted(here())), ..EventPattern::of(edge) }),
            );
        }
        let trigger = |event: EventPattern| {
            let is_endless = matches!(event.action, Action::Give | Action::Reach);
            let per_turn = if is_endless { Some(1) } else { self.maybe(6, |_| 1) };
            Ability::Triggered { trigger: Box::new(Trigger { per_turn, ..triggered(event, reward()) }) }
        };
        events.into_iter().map(trigger).collect()
    }

    pub fn replacements(&mut self) -> Vec<Ability> {
        // Playing is a process (349), and not a single event that another can stand in for.
        let events: Vec<_> = self
            .events()
            .into_iter()
            .filter(|event| event.action != Action::Play)
            .filter(|event| is_stoppable(event, Use::Before))
            .collect();
        let replacement = |mut event: EventPattern| {
            let var = self.var();
            let old = Amount::Bound { var };
            let mut outcomes = vec![Outcome::Instead { effect: reward() }, Outcome::After { effect: reward() }];
            if matches!(event.action, Action::Deal | Action::GAIN_XP | Action::GAIN_POINTS) {
                event.binds.push(Binding { role: Role::Amount, var });
                outcomes.push(Outcome::Resize { amount: Amount::Sum { terms: vec![old.clone(), 1.into()] } });
                outcomes.push(Outcome::Resize { amount: Amount::Product { factors: vec![2.into(), old] } });
            }
            outcomes.push(if event.action == Action::Deal { Outcome::Prevent { amount: None } } else { Outcome::SKIP });
            let outcome = self.pick(outcomes);
            let may = self
                .maybe(3, |_| Players::YOU)
                .filter(|_| matches!(outcome, Outcome::Instead { .. }) && outcome != Outcome::SKIP);
            let replacement = Replacement {
                events: vec![self.timed(event)],
                condition: self.maybe(5, Self::condition),
                cost: may.as_ref().map(|_| self.cost()),
                may,
                outcome,
                per_turn: self.maybe(5, |_| 1),
                zone: None,
            };
            Ability::Replacement { replacement: Box::new(replacement) }
        };
        events.into_iter().map(replacement).collect()
    }

    pub fn prohibitions(&mut self) -> Vec<Ability> {
        let mut rules = Vec::new();
        for event in self.events().into_iter().filter(|event| is_stoppable(event, Use::Forbid)) {
            if is_voluntary(event.action) {
                let event = Box::new(EventPattern { by: Some(sorted(opponents())), ..event.clone() });
                rules.push(Rule::Toll { event, cost: Cost { steps: vec![pay()] } });
            }
            rules.push(Rule::Forbid { event: Box::new(self.timed(event)) });
        }
        rules.into_iter().map(passive).collect()
    }

    pub fn histories(&mut self) -> Vec<Ability> {
        let events: Vec<_> = self
            .events()
            .into_iter()
            .filter(|event| !matches!(event.action, Action::WinGame | Action::Reach))
            .collect();
        let history = |event: EventPattern| {
            // Without a count of times, an amount in the past is the total over the turn.
            let is_measured = event.amount.is_some();
            // "For each time ... a combat this turn" is not in the language.
            let forms = if matches!(event.action, Action::WinCombat | Action::LoseCombat) { 0..3 } else { 0..4 };
            let event = Box::new(event);
            let happened = Condition::happened((*event).clone());
            let times = Amount::Times { event };
            let often = Condition::Compare { amount: times.clone(), is: self.threshold() };
            let never = Condition::Not { condition: Box::new(happened.clone()) };
            let (condition, effect) = match self.pick(if is_measured { 2..3 } else { forms }) {
                0 => (Some(happened), reward()),
                1 => (Some(never), reward()),
                2 => (Some(often), reward()),
                _ => (None, Effect::Gain { meter: Meter::Xp, amount: times }),
            };
            let end_of_turn =
                EventPattern { by: Some(Players::YOU), ..EventPattern::of(Action::End { period: Period::Turn }) };
            Ability::Triggered { trigger: Box::new(Trigger { condition, ..triggered(end_of_turn, effect) }) }
        };
        events.into_iter().map(history).collect()
    }
}
