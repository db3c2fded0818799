//! What an instruction leaves for later words to refer to.

use super::clause::Clause;
use super::{Lowered, Lowerer, Verb};
use crate::text::build::*;
use crate::text::discourse::{Deed, Number, Placed, Rank};
use crate::text::sort::{Holds, Kinds};
use rift_ir1::{Amount, Binding, Effect, Filter, Link, Meter, Range, Role, Selector};

impl Lowerer<'_> {
    /// Binds what an instruction does, for later words to refer to. What nothing refers to is dropped again.
    pub(super) fn record(&mut self, clause: &Clause<'_>, effect: Effect) -> Lowered<Effect> {
        let words = clause.node.span();
        let objects = objects_of(&effect).cloned();
        let made = match &effect {
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } => {
                self.names.vocabulary.token(*token).map(|token| Kinds::of_types(&token.types))
            }
            Effect::Channel { .. } => Some(Kinds::RUNE),
            _ => None,
        };
        let subject =
            self.var(clause.node, objects.clone().map_or(Holds::Kinds(made.unwrap_or(Kinds::PLAYER)), Holds::Like))?;
        let player = self.var(clause.node, Holds::Kinds(Kinds::PLAYER))?;
        let mut binds =
            vec![Binding { role: Role::Subject, var: subject }, Binding { role: Role::Performer, var: player }];
        let number = match (&effect, &objects) {
            (Effect::PlayToken { count, .. } | Effect::Channel { count, .. }, _) => {
                if *count == 1.into() {
                    Number::One
                } else {
                    Number::Many
                }
            }
            (_, Some(Selector::Top { count, of, .. }))
                if **count == 1.into() && !matches!(**of, Selector::All { .. }) =>
            {
                Number::One
            }
            (_, Some(Selector::Chosen { choice })) if choice.is_single() => Number::One,
            (_, Some(Selector::All { .. })) if clause.node.mentions("legend") || clause.node.mentions("champion") => {
                Number::Either
            }
            (_, Some(Selector::Bound { .. } | Selector::This | Selector::Grantor)) => Number::One,
            _ => Number::Many,
        };
        self.mention_result(clause, &effect, bound(subject), number);
        if matches!(
            effect,
            Effect::Deal { .. }
                | Effect::Split { .. }
                | Effect::Gain { meter: Meter::Points, .. }
                | Effect::Lose { meter: Meter::Points, .. }
                | Effect::Gain { meter: Meter::Xp, .. }
                | Effect::Lose { meter: Meter::Xp, .. }
        ) {
            let amount = self.var(clause.node, Holds::Kinds(Kinds::all()))?;
            binds.push(Binding { role: Role::Amount, var: amount });
            if !clause.node.mentions("any") {
                self.discourse.amounts.push(Placed::after(words.clone(), Amount::Bound { var: amount }));
            }
        } else if number == Number::Many && objects.is_some() {
            self.discourse.amounts.push(Placed::after(words.clone(), count(bound(subject))));
        }
        if let Effect::Move { units: Selector::Chosen { choice }, .. } = &effect
            && let Some(Filter::Has { link: Link::Location, one_of: location }) =
                choice.query.filters.iter().find(|filter| matches!(filter, Filter::Has { link: Link::Location, .. }))
        {
            let origin = self.var_like(clause.node, location)?;
            binds.push(Binding { role: Role::Origin, var: origin });
            self.discourse.mentions.iter_mut().filter(|mention| words.contains(&mention.words.start)).for_each(
                |mention| {
                    if [location_of(bound(choice.var)), battlefield_of(bound(choice.var))]
                        .contains(&mention.item.selector)
                    {
                        mention.item.selector = bound(origin);
                    }
                },
            );
        }
        let objects = match &effect {
            Effect::Choose { what } => again(what),
            Effect::Name { var, .. } => bound(*var),
            _ => bound(subject),
        };
        let verb = if matches!(effect, Effect::Name { .. }) { Verb::Name } else { clause.verb };
        let deed = Deed { verb, objects, doers: bound(player), done: Some(did(subject)), lasting: false };
        self.discourse.deeds.push(Placed::after(words, deed));
        Ok(Effect::Record { effect: Box::new(effect), binds })
    }

    /// Lets later words speak of what an instruction acted on, where no choice already names it.
    fn mention_result(&mut self, clause: &Clause<'_>, effect: &Effect, result: Selector, number: Number) {
        let words = clause.node.span();
        let after_verb = clause.word.span().end.max(words.start);
        match (effect, objects_of(effect)) {
            (
                Effect::Reveal { .. } | Effect::Look { .. },
                Some(things @ (Selector::All { .. } | Selector::Top { .. } | Selector::TopUntil { .. })),
            ) => {
                self.mention(words.clone(), result.clone(), number, Rank::Pool);
                if let Selector::TopUntil { filters, .. } = things {
                    self.mention(words, all(within(result), filters.clone()), Number::One, Rank::Fresh);
                }
            }
            (Effect::Draw { .. } | Effect::Channel { .. }, None | Some(Selector::Top { .. })) => {
                self.mention(words, result, number, Rank::Weak)
            }
            (Effect::PlayToken { .. }, _) => self.mention(words, result, number, Rank::Topic),
            // "Ready all friendly units. They get ..." speaks of those that were ready already, too.
            (
                Effect::Ready { .. }
                | Effect::Exhaust { .. }
                | Effect::Heal { .. }
                | Effect::Stun { .. }
                | Effect::Buff { .. }
                | Effect::Empower { .. }
                | Effect::Disempower { .. },
                Some(things @ Selector::All { query }),
            ) if !rift_ir1::Walk::contains_node(query, |node| {
                matches!(
                    node,
                    rift_ir1::Node::Filter(Filter::Status { .. } | Filter::Stat { .. } | Filter::Where { .. })
                )
            }) =>
            {
                self.mention_in(words.end..usize::MAX, after_verb..words.end, again(things), number);
            }
            (_, Some(Selector::All { query })) if !matches!(query.among, Range::Within { .. }) => {
                self.mention_in(words.end..usize::MAX, after_verb..words.end, result, number);
            }
            (_, Some(things @ Selector::All { .. })) => {
                self.mention(after_verb..words.end, again(things), number, Rank::Fresh)
            }
            (_, Some(Selector::Top { .. })) => self.mention(words, result, number, Rank::Pool),
            _ => {}
        }
        if matches!(
            effect,
            Effect::Kill { .. }
                | Effect::Banish { .. }
                | Effect::Recycle { .. }
                | Effect::Discard { .. }
                | Effect::Put { .. }
        ) {
            let own = self
                .discourse
                .mentions
                .iter_mut()
                .filter(|mention| mention.words.start >= after_verb && mention.words.end <= clause.node.span().end);
            own.filter(|mention| {
                mention.item.rank == Rank::Fresh && matches!(mention.item.selector, Selector::Bound { .. })
            })
            .for_each(|mention| mention.item.rank = Rank::Departed);
        }
    }
}

/// What an instruction acts on.
pub(super) fn objects_of(effect: &Effect) -> Option<&Selector> {
    use Effect::*;
    match effect {
        Draw { cards }
        | Discard { cards }
        | Burn { cards }
        | Recycle { cards }
        | Banish { cards }
        | Put { cards, .. }
        | Reveal { cards }
        | Look { cards }
        | Hide { cards, .. }
        | Attach { cards, .. }
        | Detach { cards }
        | Play { cards, .. } => Some(cards),
        Kill { objects }
        | Ready { objects }
        | Exhaust { objects }
        | Empower { objects }
        | Disempower { objects }
        | Replace { objects, .. }
        | Release { objects } => Some(objects),
        Stun { units }
        | Buff { units }
        | Heal { units }
        | Move { units, .. }
        | Recall { units }
        | Swap { units, .. } => Some(units),
        Deal { to: things, .. }
        | Give { to: things, .. }
        | Split { among: things, .. }
        | Counter { items: things, .. }
        | Choose { what: things }
        | SpendBuff { buffs: things } => Some(things),
        Either { options } => options.first().and_then(objects_of),
        Together { effects } if let [ForEach { each, .. }] = &effects[..] => Some(each),
        _ => None,
    }
}
