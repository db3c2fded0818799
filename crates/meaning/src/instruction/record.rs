//! What an instruction leaves for later words to refer to.

use crate::discourse::{Attempt, Deed, Placed};
use crate::prelude::*;

impl Lowerer<'_> {
    /// Binds what an instruction does. What nothing refers to is dropped again at the end.
    pub fn record(&mut self, clause: &Clause, effect: Effect) -> Lowered<Effect> {
        let (words, told) = (clause.span, objects_of(&effect).map(again));
        let result = self.result_var(words, &effect)?;
        let doers = self.var(words, Kinds::PLAYER)?;
        let mut binds =
            vec![Binding { role: Role::Subject, var: result }, Binding { role: Role::Performer, var: doers }];
        let number = self.result_number(&effect);
        self.mention_result(clause, &effect, bound(result), number);
        let unit = match &effect {
            Effect::Deal { .. } | Effect::Split { .. } | Effect::Perform { action: Action::Heal, .. } => {
                Some(Unit::Damage)
            }
            _ if let Some(kind) = counters_of(&effect) => Some(Unit::Counters(kind)),
            Effect::Gain { meter, amount } | Effect::Lose { meter, amount }
                if !matches!(amount, Amount::Any { .. }) =>
            {
                Some(if *meter == Meter::Xp { Unit::Xp } else { Unit::Points })
            }
            _ => None,
        };
        let verb = match effect {
            Effect::Name { .. } => Verb::Name,
            Effect::Deal { .. } | Effect::Split { .. } => Verb::Deal,
            _ => clause.main_verb(),
        };
        if let Effect::TakeCounters { amount: Some(Amount::Any { var }), .. } = effect {
            // The number that is picked is known before a cost is paid, and so in time for the targets.
            self.mention_amount(words, Amount::Bound { var }, unit, Some(verb));
        } else if unit.is_some() {
            let amount = self.var(words, Kinds::all())?;
            binds.push(Binding { role: Role::Amount, var: amount });
            self.mention_amount(words, Amount::Bound { var: amount }, unit, Some(verb));
        }
        if (unit.is_none() || verb == Verb::Heal) && number == Number::Many && told.is_some() {
            self.mention_amount(words, count(bound(result)), None, Some(verb));
        }
        binds.extend(self.origin(words, &effect)?);
        match effect {
            Effect::Roll { .. } => self.mention_amount(
                words,
                Amount::Results { reading: Reading::Total, of: Box::new(bound(result)) },
                None,
                Some(verb),
            ),
            Effect::Perform { action: Action::Copy, .. } => {
                let var = self.var(words, Kinds::all())?;
                self.mention_copy(words, var);
                binds.push(Binding { role: Role::Destination, var });
            }
            _ => {}
        }
        let objects = match &effect {
            Effect::Choose { what } => again(what),
            Effect::Name { var, .. } => bound(*var),
            _ => bound(result),
        };
        let changes = changes_of(&effect);
        let left = match told.as_ref().and_then(|it| self.discourse.zones_of(it)).as_deref() {
            Some([zone]) => Some(*zone),
            _ => Some(Zone::Board)
                .filter(|_| !matches!(effect, Effect::Play { .. } | Effect::PlayToken { .. } | Effect::Channel { .. })),
        };
        let (left, is_card_played) = (
            left.filter(|_| changes.contains(Changes::ZONE)),
            matches!(effect, Effect::Play { .. }) || plays_tokens(&effect),
        );
        if left.is_some() {
            let is_drawn = matches!(effect, Effect::Perform { action: Action::Draw, .. });
            let now =
                is_drawn
                    .then_some(Zone::Hand)
                    .or(matches!(effect, Effect::Perform { action: Action::Discard, .. }).then_some(Zone::Trash));
            told.iter().chain([&objects]).for_each(|things| self.discourse.place(things, now));
        }
        let deed = Deed {
            verb,
            objects,
            doers: bound(doers),
            acted_on: told,
            result: Some(result),
            changes,
            left,
            is_card_played,
            is_lasting: false,
        };
        self.discourse.deeds.push(Placed::after(words, deed));
        self.discourse
            .attempts
            .push(Placed::after(words, Attempt { done: did(result), by: Selector::You, doers: bound(doers) }));
        Ok(Effect::Record { effect: Box::new(effect), binds })
    }

    fn result_var(&mut self, span: Span, effect: &Effect) -> Lowered<Var> {
        let token = match effect {
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } => self.setting.vocabulary.token(*token),
            _ => None,
        };
        match (token, objects_of(effect)) {
            (Some(token), _) => {
                let var = self.var(span, Kinds::of_types(&token.types))?;
                let tags = token.tags.iter().chain([&token.name]).map(|tag| Filter::Tag { tag: *tag });
                let might = token.might.map(|might| Filter::Stat { stat: Stat::Might, is: Comparison::exactly(might) });
                self.discourse.learn(
                    &bound(var),
                    [Filter::Token, Filter::Name { name: token.name }].into_iter().chain(tags).chain(might),
                );
                Ok(var)
            }
            (None, Some(objects)) => self.var_like(span, &again(objects)),
            (None, None) if plays_tokens(effect) => {
                let var = self.var(span, Kinds::PERMANENT)?;
                self.discourse.learn(&bound(var), [Filter::Token]);
                Ok(var)
            }
            (None, None) => {
                self.var(span, if matches!(effect, Effect::Channel { .. }) { Kinds::RUNE } else { Kinds::PLAYER })
            }
        }
    }

    fn result_number(&self, effect: &Effect) -> Number {
        match (effect, objects_of(effect)) {
            (Effect::PlayToken { count, .. } | Effect::Channel { count, .. }, _) if *count == 1.into() => Number::One,
            (_, Some(Selector::Top { count, of, .. }))
                if **count == 1.into() && !matches!(of.selector(), Selector::All { .. }) =>
            {
                Number::One
            }
            (_, Some(Selector::Chosen { choice })) if choice.is_single() => Number::One,
            // A player seldom has more than one legend or champion.
            (_, Some(Selector::All { query }))
                if query.filters.iter().any(|it| {
                    matches!(
                        it,
                        Filter::Type { is: CardType::Legend } | Filter::ChosenChampion | Filter::Supertype { .. }
                    )
                }) =>
            {
                Number::Either
            }
            (_, Some(Selector::This | Selector::Grantor)) => Number::One,
            (_, Some(things @ (Selector::Bound { .. } | Selector::Share { .. }))) => self
                .discourse
                .referents
                .iter()
                .rfind(|it| it.item.things == *things)
                .map_or(Number::One, |it| it.item.number),
            _ => Number::Many,
        }
    }

    /// After "move a unit from a battlefield", "there" is where it was.
    fn origin(&mut self, words: Span, effect: &Effect) -> Lowered<Option<Binding>> {
        let unit = match effect {
            Effect::Move { units, to: _ } => again(units.selector()),
            Effect::Perform { action: Action::Recall, objects } => again(objects.selector()),
            _ => return Ok(None),
        };
        let places = [location_of(unit.clone()), battlefield_of(unit.clone())];
        let is_stale =
            |it: &Placed<crate::discourse::Referent>| it.words.start < words.end && places.contains(&it.item.things);
        let Some(place) = self
            .discourse
            .referents
            .iter()
            .find(|it| matches!(unit, Selector::Bound { .. }) && is_stale(it))
            .map(|it| it.item.things.clone())
        else {
            return Ok(None);
        };
        let var = self.var_like(words, &place)?;
        self.discourse.referents.iter_mut().filter(|it| is_stale(it)).for_each(|it| it.item.things = bound(var));
        Ok(Some(Binding { role: Role::Origin, var }))
    }

    /// Lets later words speak of what an instruction acted on, where no choice already names it.
    fn mention_result(&mut self, clause: &Clause, effect: &Effect, result: Selector, number: Number) {
        let words = clause.span;
        let object = Span { start: clause.verb.span.end.max(words.start), end: words.end };
        let action = if let Effect::Perform { action, .. } = effect { Some(*action) } else { None };
        let changes = changes_of(effect);
        let is_state =
            |node| matches!(node, Node::Filter(Filter::Status { .. } | Filter::Stat { .. } | Filter::Where { .. }));
        match objects_of(effect) {
            Some(things @ (Selector::All { .. } | Selector::Top { .. } | Selector::TopUntil { .. }))
                if matches!(action, Some(Action::Reveal | Action::Look)) && !self.is_pick(things) =>
            {
                self.mention(words, result.clone(), number, Salience::Pool);
                if let Selector::TopUntil { filters, .. } = things {
                    self.mention(words, all(within(result), filters.clone()), Number::One, Salience::Fresh);
                }
            }
            None | Some(Selector::Top { .. })
                if action == Some(Action::Draw) || matches!(effect, Effect::Channel { .. }) =>
            {
                self.mention(words, result, number, Salience::Weak)
            }
            None if plays_tokens(effect) => self.mention(words, result, number, Salience::Topic),
            // "Ready all friendly units. They get ..." speaks of those that were ready already, too.
            Some(things @ Selector::All { query })
                if action.is_some()
                    && !changes.intersects(Changes::ZONE | Changes::LOCATION | Changes::ATTACHMENT)
                    && !query.contains_node(is_state) =>
            {
                self.focus(words.onwards(), object, again(things), number);
            }
            Some(Selector::All { query }) if !matches!(query.among, Range::Within { .. }) => {
                self.focus(words.onwards(), object, result, number)
            }
            Some(things @ Selector::All { .. }) => self.mention(object, again(things), number, Salience::Fresh),
            Some(Selector::Top { .. }) => self.mention(words, result, number, Salience::Pool),
            _ => {}
        }
        if changes.contains(Changes::ZONE)
            && matches!(effect, Effect::Perform { .. } | Effect::Put { .. } | Effect::Bury { .. } | Effect::Act { .. })
            && !matches!(action, Some(Action::Draw | Action::Burn))
        {
            let own = self
                .discourse
                .referents
                .iter_mut()
                .filter(|it| it.words.start >= object.start && it.words.end <= words.end);
            own.filter(|it| it.item.salience == Salience::Fresh && matches!(it.item.things, Selector::Bound { .. }))
                .for_each(|it| it.item.salience = Salience::Departed);
        }
    }

    /// Whether things are some of those already shown, which revealing makes no new pool of.
    fn is_pick(&self, things: &Selector) -> bool {
        matches!(things, Selector::All { query: Query { among: Range::Within { of }, filters } } if !filters.is_empty() && self.discourse.zones_of(of) == Some(vec![Zone::Deck]))
    }
}

/// The kind of counter that an instruction puts or takes.
fn counters_of(effect: &Effect) -> Option<CounterKind> {
    match effect {
        Effect::PutCounters { of, .. } | Effect::DoubleCounters { of, .. } | Effect::TakeCounters { of, .. } => {
            Some(*of)
        }
        Effect::ForEach { effect, .. } => counters_of(effect),
        _ => None,
    }
}

fn plays_tokens(effect: &Effect) -> bool {
    match effect {
        Effect::PlayToken { .. } => true,
        Effect::Sequence { effects } | Effect::Either { options: effects } => effects.iter().all(plays_tokens),
        Effect::ForEach { effect, .. } => plays_tokens(effect),
        _ => false,
    }
}

/// What an instruction can change about its objects.
pub fn changes_of(effect: &Effect) -> Changes {
    let action = match effect {
        Effect::Perform { action, .. } => *action,
        Effect::Act { text, .. } if super::removes_its_object(text) => return Changes::all(),
        Effect::Act { verb, .. } => verb.action(),
        Effect::Put { .. } | Effect::Bury { .. } => Action::Put,
        _ if effect.holders().is_some() => Action::Mark,
        Effect::Hide { .. } => Action::Hide,
        Effect::BanishUntil { .. } => Action::Banish,
        Effect::Counter { .. } => Action::Counter,
        Effect::Play { .. } | Effect::PlayToken { .. } => Action::Play,
        Effect::Channel { .. } => Action::Channel,
        Effect::Move { .. } => Action::Move,
        Effect::Deal { .. } | Effect::Split { .. } | Effect::Redirect { .. } => Action::Deal,
        Effect::Attach { .. } | Effect::Equip { .. } => return Changes::ATTACHMENT | Changes::MIGHT,
        Effect::Give { changes, .. } if matches!(changes[..], [Change::Control { .. }]) => Action::Control,
        Effect::Release { .. } => Action::Control,
        Effect::Give { .. } | Effect::Swap { .. } => Action::Give,
        Effect::Record { effect, .. } | Effect::ForEach { effect, .. } => return changes_of(effect),
        Effect::Sequence { effects } | Effect::Together { effects } | Effect::Either { options: effects } => {
            return effects.iter().map(changes_of).collect();
        }
        _ => return Changes::empty(),
    };
    action.facts().changes
}

/// What an instruction acts on.
pub fn objects_of(effect: &Effect) -> Option<&Selector> {
    match effect {
        Effect::Perform { objects, .. }
        | Effect::Replace { objects, .. }
        | Effect::Release { objects }
        | Effect::BanishUntil { objects, .. } => Some(objects),
        Effect::Put { cards, .. }
        | Effect::Bury { card: cards, .. }
        | Effect::Hide { cards, .. }
        | Effect::Attach { cards, .. }
        | Effect::Play { cards, .. } => Some(cards),
        Effect::Move { units, .. } | Effect::Swap { units, .. } => Some(units),
        Effect::Deal { to: things, .. }
        | Effect::Give { to: things, .. }
        | Effect::Split { among: things, .. }
        | Effect::Counter { items: things, .. } => Some(things),
        _ if let Some(holders) = effect.holders() => Some(holders),
        Effect::Choose { what } => Some(what),
        Effect::Act { objects, .. } => objects.as_ref(),
        Effect::Either { options } => options.first().and_then(objects_of),
        Effect::Together { effects } if let [Effect::ForEach { each, .. }] = &effects[..] => Some(each),
        Effect::ForEach { each, var, effect } if objects_of(effect) == Some(&bound(*var)) => Some(each),
        _ => None,
    }
}
