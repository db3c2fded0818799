//! Two targets that must be in one place: "a friendly unit and an enemy unit at the same battlefield" (355.11).
//!
//! The IR words this as a filter of the second, but it is a requirement of the pair. Either is legal without the other.

use rift_ir::{Aspect, Choice, Effect, Filter, Link, Node, Selector, Timing, Var, Walk};

use crate::context::Bound;
use crate::machine::Frame;
use crate::{Answer, Entry, Game, Location, Question};

/// A target with the earlier one that it has to share a place with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tie<'l> {
    choice: &'l Choice,
    first: Var,
    /// The filter that says so.
    filter: &'l Filter,
}

impl<'l> Tie<'l> {
    #[inline]
    pub(super) fn of(choice: &'l Choice, effect: &Effect) -> Option<Self> {
        let (filter, first) = choice.query.filters.iter().find_map(|filter| match filter {
            Filter::Has {
                link: Link::Location,
                one_of: Selector::Of { link: Link::Location | Link::Battlefield, of },
            } => Some((filter, variable(of)?)),
            Filter::Same { aspect: Aspect::Location, with } => Some((filter, variable(with)?)),
            _ => None,
        })?;
        let chooses = |all: &[Selector], var| {
            all.iter().any(
                |it| matches!(it, Selector::Chosen { choice } if choice.var == var && choice.timing == Timing::Target),
            )
        };
        let is_pair = |node| matches!(node, Node::Selector(Selector::Union { of }) if chooses(of, first) && chooses(of, choice.var));
        (choice.group.is_empty() && effect.contains_node(is_pair)).then_some(Self { choice, first, filter })
    }
}

fn variable(selector: &Selector) -> Option<Var> {
    if let Selector::Bound { var } = selector { Some(*var) } else { None }
}

impl<'l> Game<'l> {
    /// Drops the second target if it is illegal by itself. If both are legal but apart, their controller keeps one.
    pub(super) fn check_tied(&mut self, tie: Tie<'l>) {
        let (scope, mut alone) = (self.scope(), tie.choice.clone());
        alone.query.filters.retain(|filter| filter != tie.filter);
        let needs_battlefield =
            matches!(tie.filter, Filter::Has { one_of: Selector::Of { link: Link::Battlefield, .. }, .. });
        let is_legal = |bound: &Bound, choice: &Choice| {
            scope.see(bound.thing).is_some_and(|seen| {
                scope.is_still_valid(choice, seen)
                    && (!needs_battlefield || matches!(seen.location(), Some(Location::Battlefield(_))))
            })
        };
        let (legal, illegal): (Vec<Bound>, Vec<Bound>) =
            scope.entries(tie.choice.var).copied().partition(|it| is_legal(it, &alone));
        let first: Vec<_> = scope.entries(tie.first).copied().collect();
        let is_apart = !first.is_empty() && !legal.iter().all(|it| is_legal(it, tie.choice));
        let player = scope.head.controller;
        self.mistarget(&illegal);
        if is_apart {
            self.stack.push(Frame::Tie(Box::new(tie)));
            let options = first.iter().chain(&legal).map(|it| Answer::Pick(it.thing.entity));
            self.ask_among(player, Question::Choose { choice: tie.choice }, self.running(), options);
        }
    }

    /// Keeps the largest legal subset that has the picked target in it (355.11.b.1).
    pub(crate) fn break_tie(&mut self, tie: &Tie<'l>) {
        let Some(Answer::Pick(picked)) = self.reply() else { return };
        let scope = self.scope();
        let place = |entity: crate::Entity| scope.see(entity.into()).and_then(|seen| seen.location());
        let both = scope.entries(tie.first).chain(scope.entries(tie.choice.var));
        let elsewhere: Vec<_> = both.filter(|it| place(it.thing.entity) != place(picked)).copied().collect();
        self.mistarget(&elsewhere);
    }

    fn mistarget(&mut self, targets: &[Bound]) {
        targets.iter().for_each(|it| self.log(|| Entry::Mistargeted { item: self.running(), target: it.thing.entity }));
        self.update(|context| context.bindings.things.retain(|bound| !targets.contains(bound)));
    }
}
