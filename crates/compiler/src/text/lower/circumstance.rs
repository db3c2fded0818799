//! What any event may have, and what later words can say of it.

use super::amount::literal;
use super::clause::Clause;
use super::description::status_of;
use super::event::Builder;
use super::event::Occasion;
use super::event::Party;
use super::event::contest;
use super::history::is_dated;
use super::noun::names_players;
use super::place::landmark;
use super::restriction::in_fight;
use super::{Lowered, Lowerer};
use crate::text::Span;
use crate::text::build::*;
use crate::text::discourse::{Deed, Number, Placed, Rank};
use crate::text::sort::{Holds, Kinds, Need};
use rift_ir1::{
    Action, Amount, Binding, CardType, Filter, Link, Manner, Occurrence, Period, Role, Selector, Status, Var, Zone,
};
use rift_syntax::text::Rule;

impl Lowerer<'_> {
    /// What any event may have: a means, a place, a time, a count.
    pub(super) fn circumstances(&mut self, builder: &mut Builder<'_>, clause: &mut Clause<'_>) -> Lowered<()> {
        if let Some(by) =
            clause.take_where(|node| node.is(Rule::by) && builder.subject.is_some() && builder.event.by.is_none())
        {
            let agent = landmark(by);
            match names_players(agent) {
                true => builder.event.by = Some(self.tested(agent, Need::PLAYER)?),
                false => builder.event.with = Some(self.tested(agent, Need::OBJECT)?),
            }
        }
        if let Some(with) = clause.take_where(|node| {
            node.is(Rule::with) && builder.event.with.is_none() && builder.event.action != Action::Play
        }) {
            builder.event.with = Some(self.tested(landmark(with), Need::OBJECT)?);
        }
        if let Some(at) =
            clause.take_where(|node| node.is(Rule::at) && builder.event.at.is_none() && !node.has(Rule::zones))
        {
            builder.event.at = Some(self.place(landmark(at))?);
        }
        if let Some(during) = clause.take(Rule::during) {
            match self.time(during.first())? {
                time if time.period == Period::Combat
                    && time.of.is_none()
                    && builder.subject.is_some()
                    && matches!(builder.event.action, Action::Kill | Action::Deal) =>
                {
                    builder.event.manner = Some(Manner::InCombat)
                }
                time => builder.event.during = Some(time),
            }
        }
        if clause.take_where(|node| node.is(Rule::standard_move) && builder.event.action == Action::Move).is_some() {
            builder.event.manner = Some(Manner::StandardMove);
        }
        if let Some(nth) = clause.take(Rule::for_nth_time) {
            if !clause.has(Rule::each_turn) && !is_dated(clause) {
                return Err(clause.lacks("since when, such as \"each turn\""));
            }
            builder.event.occurrence = Some(Occurrence::Nth { n: literal(nth.first())? });
        }
        if matches!(builder.event.occurrence, Some(Occurrence::Nth { .. })) {
            clause.take(Rule::each_turn);
        }
        if builder.event.occurrence == Some(Occurrence::OneOrMore) {
            clause.take(Rule::at_once);
        }
        let mut states = Vec::new();
        if builder.subject.is_some() {
            states.extend(clause.take_word("alone").and_then(|_| status_of("alone")));
            states.extend(clause.take(Rule::one_on_one).map(|_| status(Status::OneOnOne)));
            states.extend(clause.take(Rule::in_fight).map(in_fight));
        }
        let is_implied = |owner: &Selector| {
            builder.event.action == Action::Play && builder.event.by.as_ref() == Some(owner)
                || builder.event.subject == Some(Selector::This) && builder.event.action != Action::Put
                || *owner == all(rift_ir1::Range::Players, Vec::new())
        };
        states.extend(builder.owner.clone().filter(|owner| !is_implied(owner)).map(|player| Link::Owner.is(player)));
        if !states.is_empty() {
            builder.event.subject = Some(restrict(
                builder.event.subject.take().unwrap_or(all(rift_ir1::Range::Anywhere, Vec::new())),
                states,
            ));
        }
        // "Your second card" is the second that you draw or play, whoever controls it.
        if let (Some(by), Some(Selector::All { query }), Some(Occurrence::Nth { .. })) =
            (&builder.event.by, &mut builder.event.subject, builder.event.occurrence)
        {
            query
                .filters
                .retain(|filter| *filter != Link::Controller.is(by.clone()) || !builder.event.action.ignores_zone());
        }
        builder.event.at.take_if(|at| {
            contest(clause).is_some() && *at == all(rift_ir1::Range::Locations, vec![of_type(CardType::Battlefield)])
        });
        // The zone of a card that is played or taken is not tested on the card, so it is where it comes from.
        if let (Action::Play | Action::Hide | Action::Banish | Action::Recycle, None) =
            (builder.event.action, &builder.event.from)
        {
            builder.event.from = match &builder.event.subject {
                Some(Selector::Top { deck, .. }) => Some(Filter::In { zone: *deck }),
                Some(Selector::All { query })
                    if let rift_ir1::Range::Zones { zones } = &query.among
                        && let [zone] = zones[..]
                        && !matches!(zone, Zone::Board | Zone::Chain) =>
                {
                    Some(Filter::In { zone })
                }
                _ => None,
            };
        }
        self.befriend(builder);
        Ok(())
    }

    /// On a battlefield, "friendly" beside "a player" is from that player's point of view.
    fn befriend(&self, builder: &mut Builder<'_>) {
        if let (Some(occasion), Some(Selector::All { .. }), Some(Selector::All { query })) =
            (builder.occasion, &builder.event.by, &mut builder.event.subject)
            && self.this() == Kinds::BATTLEFIELD
        {
            for filter in query.filters.iter_mut().filter(|filter| **filter == Filter::Friendly) {
                *filter = Link::Controller.is(bound(occasion.player));
            }
        }
    }

    /// Binds the event's parts, and mentions those that the text spoke of.
    pub(super) fn bind(
        &mut self,
        builder: &mut Builder<'_>,
        clause: &Clause<'_>,
        party: &Party<'_>,
        occasion: Occasion,
    ) {
        let Occasion { subject, player, source, origin, destination, location, amount } = occasion;
        let roles = [
            Role::Subject,
            Role::Performer,
            Role::Source,
            Role::Origin,
            Role::Destination,
            Role::Location,
            Role::Amount,
        ];
        let vars = [subject, player, source, origin, destination, location, amount];
        builder.event.binds = roles.into_iter().zip(vars).map(|(role, var)| Binding { role, var }).collect();
        let (event, words) = (&builder.event, clause.node.span());
        let outer = std::mem::replace(&mut self.clause, words.start);
        let name = |this: &mut Self, var: Var, like: &Selector, words: Span, number, rank| {
            this.discourse.sorts.ranges[usize::from(var.0)] = Holds::Like(like.clone());
            this.mention(words, bound(var), number, rank);
        };
        let stated = |is_origin| builder.ends.iter().find(|end| end.1 == is_origin).map(|end| end.0.clone());
        for (var, end, is_origin) in [(origin, &event.from, true), (destination, &event.to, false)] {
            match (end, stated(is_origin)) {
                (Some(Filter::Is { one_of: location }), Some(words))
                    if !matches!(location, Selector::This | Selector::Bound { .. }) =>
                {
                    name(self, var, location, words, Number::One, Rank::Fresh)
                }
                (None, _) if !is_origin && event.action == Action::Move && event.from.is_none() => {
                    self.mention(clause.word.span(), bound(var), Number::One, Rank::Fresh)
                }
                _ => {}
            }
        }
        let battlefield = all(rift_ir1::Range::Locations, vec![of_type(CardType::Battlefield)]);
        let is_fought = contest(&Clause { object: None, ..clause.clone() }).is_some()
            || matches!(event.action, Action::WinCombat | Action::LoseCombat | Action::Tie);
        match &event.at {
            at if is_fought
                || matches!(
                    event.action,
                    Action::Start { period: Period::Combat | Period::Showdown }
                        | Action::End { period: Period::Combat | Period::Showdown }
                ) =>
            {
                name(
                    self,
                    location,
                    &battlefield,
                    at.as_ref().map_or(clause.word.span(), |_| words.clone()),
                    Number::One,
                    Rank::Fresh,
                );
            }
            Some(at) => name(self, location, at, words.clone(), Number::One, Rank::Fresh),
            // "A unit at a battlefield" names the place where it was then (359.3.f.3).
            None if event.subject.is_some() => {
                match event.subject.as_ref().filter(|_| event.to.is_none()).and_then(open_place) {
                    Some(at) => name(self, location, at, clause.word.span(), Number::One, Rank::Fresh),
                    None => self.mention(clause.word.span(), bound(location), Number::One, Rank::Weak),
                }
            }
            None => {}
        }
        if let Some(with) = event.with.as_ref().filter(|with| matches!(with, Selector::All { .. })) {
            let rank = if builder.agent.is_some() || party.selector == *with { Rank::Topic } else { Rank::Weak };
            name(
                self,
                source,
                with,
                if rank == Rank::Topic { party.words.clone() } else { words.clone() },
                Number::One,
                rank,
            );
        }
        if let Some(done_to) = &builder.subject {
            let number = if event.occurrence == Some(Occurrence::OneOrMore) {
                Number::Many
            } else if done_to.number == Number::One {
                Number::One
            } else {
                Number::Either
            };
            let var = if builder.is_host { destination } else { subject };
            if !matches!(done_to.selector, Selector::This | Selector::Grantor | Selector::Bound { .. }) {
                name(self, var, &done_to.selector, done_to.words.clone(), number, Rank::Fresh);
                if done_to.words == party.words {
                    self.mention_in(words.end..usize::MAX, done_to.words.clone(), bound(var), number);
                }
            }
            if builder.owner.as_ref().is_some_and(|owner| *owner != Selector::You) {
                self.mention(words.clone(), Link::Owner.of(bound(subject)), Number::One, Rank::Fresh);
            }
        }
        let has_amount = matches!(
            event.action,
            Action::Deal
                | Action::Prevent
                | Action::Give
                | Action::GAIN_POINTS
                | Action::LOSE_POINTS
                | Action::GAIN_XP
                | Action::SPEND_XP
                | Action::PAY_ENERGY
                | Action::PAY_POWER
        );
        match (has_amount, event.occurrence) {
            (true, _) => self.discourse.amounts.push(Placed::after(words.clone(), Amount::Bound { var: amount })),
            (false, Some(Occurrence::OneOrMore)) => {
                self.discourse.amounts.push(Placed::after(words.clone(), count(bound(subject))))
            }
            _ => {}
        }
        let deed =
            Deed { verb: clause.verb, objects: bound(subject), doers: bound(player), done: None, lasting: false };
        // A player's conquer is not done to anything.
        if !is_fought || event.subject.is_some() {
            self.discourse.deeds.push(Placed::after(words, deed));
        }
        self.clause = outer;
    }
}

/// The kind of place that a description puts its things at, unless that is one particular place.
fn open_place(subject: &Selector) -> Option<&Selector> {
    let Selector::All { query } = subject else { return None };
    query.filters.iter().find_map(|filter| match filter {
        Filter::Has { link: Link::Location, one_of: place @ Selector::All { .. } } => Some(place),
        _ => None,
    })
}
