//! The standard move (144).

use rift_ir::{Action, Rule};
use smallvec::SmallVec;

use crate::actions::GameAction;
use crate::context::Context;
use crate::library::{Actions, Class, keyword};
use crate::machine::Frame;
use crate::{
    Answer, End, Entity, Event, Events, FastPaths, Flags, Game, How, Location, Locations, Object, ObjectId, PlayerId,
    Question,
};

/// A standard move whose units are being picked.
#[derive(Clone, Debug)]
pub(crate) struct Moving {
    player: PlayerId,
    to: Location,
    units: SmallVec<[ObjectId; 6]>,
}

impl<'l> Game<'l> {
    fn ready_units(&self, player: PlayerId) -> impl Iterator<Item = &Object> {
        self.board()
            .filter(move |it| it.is_unit() && it.controller == player && !it.has(Flags::EXHAUSTED) && it.link.is_none())
    }

    pub(crate) fn list_moves(&self, player: PlayerId, options: &mut Vec<Answer>) {
        let places = std::iter::once(Location::Base(player))
            .chain((0..self.battlefields.len() as u8).map(Location::Battlefield));
        if let Some((homewards, outwards)) = self.usual_moves(player) {
            options.extend(homewards.then_some(Answer::Move { to: Location::Base(player) }));
            crate::id::bits(outwards).for_each(|at| options.push(Answer::Move { to: Location::Battlefield(at) }));
            return;
        }
        let mut open = Locations::default();
        for unit in self.ready_units(player) {
            for to in places.clone() {
                if !open.has(to) && self.may_move(unit, to, &[]) {
                    open.add(to);
                }
            }
        }
        options.extend(open.iter().map(|to| Answer::Move { to }));
    }

    /// Whether a player can move a unit to their base, and to which battlefields, a bit each, if no passive has a say.
    #[inline]
    fn usual_moves(&self, player: PlayerId) -> Option<(bool, u32)> {
        if self.fast_paths == FastPaths::Avoided || !self.are_moves_usual() {
            return None;
        }
        let (mut homewards, mut outwards) = (false, 0);
        self.ready_units(player).for_each(|unit| {
            homewards |= unit.location != Some(Location::Base(player));
            outwards |= match unit.battlefield() {
                Some(at) if unit.has_keyword(keyword::GANKING) => !(1 << at),
                Some(_) => 0,
                None => u32::MAX,
            };
        });
        let has_room = |&at: &u8| self.may_be_at(player, Location::Battlefield(at));
        let open = (0..self.battlefields.len() as u8).filter(has_room).fold(0, |set, at| set | 1 << at);
        Some((homewards, outwards & open))
    }

    /// Whether a ready unit may move somewhere, along with others.
    #[inline]
    fn may_move(&self, unit: &Object, to: Location, with: &[ObjectId]) -> bool {
        let is_usual = match (unit.location, to) {
            (from, _) if from == Some(to) => return false,
            (Some(Location::Battlefield(_)), Location::Battlefield(_)) => unit.has_keyword(keyword::GANKING),
            _ => true,
        };
        self.may_be_at(unit.controller, to)
            && if self.are_moves_usual() { is_usual } else { self.passives_allow_move(unit, to, with, is_usual) }
    }

    #[inline]
    fn are_moves_usual(&self) -> bool {
        let summary = &self.layers.summary;
        !(summary.intercepts | summary.permits).meets(Actions::of(Action::Move) | Actions::of(Action::Leave))
            && !summary.forbids.has(Action::Exhaust)
    }

    #[inline(never)]
    fn passives_allow_move(&self, unit: &Object, to: Location, with: &[ObjectId], is_usual: bool) -> bool {
        let (scope, event) = (self.rules_scope(), standard_move(unit, to));
        (is_usual || scope.find(Class::PERMIT, &event, &[]).inspect(|(permit, _)| self.used(permit.leaf)).count() > 0)
            && !scope.forbids(&event, &[])
            && !(self.layers.summary.forbids.has(Action::Exhaust) && scope.forbids(&exhausting(unit), &[]))
            && (!self.layers.classes().contains(Class::APPLIED_COST) || {
                let events: Events = self.moves_of(with, to).chain([event]).collect();
                self.applied_costs(&events)
                    .iter()
                    .all(|(context, cost)| self.scope_with(context.head, &context.bindings.things).can_pay(cost))
            })
    }

    fn moves_of(&self, units: &[ObjectId], to: Location) -> impl Iterator<Item = Event> {
        units.iter().filter_map(|&id| self.object(id)).map(move |unit| standard_move(unit, to))
    }

    fn applied_costs(&self, moves: &[Event]) -> Vec<(Context<'l>, &'l rift_ir::Cost)> {
        let due = self.layers.of(Class::APPLIED_COST).filter_map(|applied| {
            let Some(Rule::Toll { cost, .. }) = applied.leaf.rule() else { return None };
            let (_, head, bindings) = self.applied_cost_on(applied, moves.iter().enumerate())?;
            let is_due = !self.scope_with(head, &bindings.things).is_free(cost);
            is_due.then(|| self.used(applied.leaf)).map(|()| (Context::new(head, bindings), cost))
        });
        due.collect()
    }

    pub(crate) fn begin_move(&mut self, player: PlayerId, to: Location) {
        self.continue_move(Box::new(Moving { player, to, units: SmallVec::new() }));
    }

    pub(crate) fn continue_move(&mut self, mut moving: Box<Moving>) {
        let (answer, Moving { player, to, .. }) = (self.reply(), &*moving);
        let (player, to) = (*player, *to);
        if let Some(Answer::Pick(Entity::Object(unit))) = answer {
            moving.units.push(unit);
        }
        if answer != Some(Answer::Done) {
            let mut options = self.new_options();
            let others = self
                .ready_units(player)
                .filter(|it| !moving.units.contains(&it.id) && self.may_move(it, to, &moving.units));
            others.for_each(|unit| options.push(Answer::Pick(Entity::Object(unit.id))));
            options.extend((!moving.units.is_empty() || options.is_empty()).then_some(Answer::Done));
            self.stack.push(Frame::Move(moving));
            return self.ask(player, Question::Movers { to }, None, options);
        }
        let units = || moving.units.iter().filter_map(|&id| self.object(id));
        let ganks = units().filter(|unit| unit.battlefield().is_some() && matches!(to, Location::Battlefield(_)));
        ganks.for_each(|unit| self.used_keyword(unit, keyword::GANKING));
        if self.are_moves_usual() && self.is_moving_unseen(&moving.units) {
            return self.move_unseen(&moving.units, to);
        }
        let moves: Events = self.moves_of(&moving.units, to).collect();
        if self.are_moves_usual() && moves.len() == moving.units.len() && self.is_exhausting_unseen() {
            self.stack.push(Frame::Happen(Box::new(moves)));
            return self.exhaust_unseen(&moving.units);
        }
        let exhausts: Events = units().map(exhausting).collect();
        let applied_costs = self.applied_costs(&moves);
        self.stack.push(Frame::Happen(Box::new(moves)));
        for (context, cost) in applied_costs {
            self.run(context, std::iter::empty());
            self.pay(cost);
        }
        self.happen_all(exhausts);
    }
}

fn exhausting(unit: &Object) -> Event {
    GameAction::new(Action::Exhaust).event(unit, Event::by(Action::Exhaust, unit.controller))
}

fn standard_move(unit: &Object, to: Location) -> Event {
    Event {
        subject: Some(unit.id.into()),
        from: unit.location.map_or(End::None, End::At),
        to: End::At(to),
        at: Some(to),
        how: How::STANDARD_MOVE,
        ..Event::by(Action::Move, unit.controller)
    }
}
