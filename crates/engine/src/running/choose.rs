//! Choices on resolution (355.18), and checking targets again (359.3.e).

use std::borrow::Cow;

use rift_ir::{Aspect, Choice, Effect, Filter, Group, Link, Node, Selector, Timing, Walk};
use smallvec::SmallVec;

use crate::actions::GameAction;
use crate::context::{Bound, Tag};
use crate::machine::Frame;
use crate::query::{Scope, Seen};
use crate::{Answer, Decision, Entity, Entry, Event, Events, Game, PlayerId, Question};

/// A choice that is being made, or checked.
#[derive(Clone, Debug)]
pub(crate) struct Chooser<'l> {
    choice: &'l Choice,
    /// The instruction that it is for.
    effect: &'l Effect,
    /// `None` until it has begun.
    open: Option<Open>,
}

#[derive(Clone, Debug)]
struct Open {
    player: PlayerId,
    candidates: Vec<Entity>,
    picked: SmallVec<[Entity; 4]>,
    fewest: usize,
    most: usize,
}

impl<'l> Game<'l> {
    /// The choices in an instruction's own parts, in the order of the text.
    pub fn choices_in(effect: &'l Effect) -> SmallVec<[&'l Choice; 2]> {
        let mut choices = SmallVec::new();
        effect.own_choices(&mut |choice| choices.push(choice));
        choices
    }

    /// The same, from the library's index if it is there.
    #[inline]
    pub fn choices_of(&self, effect: &'l Effect) -> Cow<'l, [&'l Choice]> {
        self.library.choices(effect).map_or_else(|| Self::choices_in(effect).into_vec().into(), Cow::Borrowed)
    }

    /// Has an instruction's plain choices made, and its targets checked, before anything that is waiting now.
    pub fn settle_choices(&mut self, effect: &'l Effect, choices: &[&'l Choice]) {
        let frames =
            choices.iter().rev().map(|&choice| Frame::Choose(Box::new(Chooser { choice, effect, open: None })));
        self.stack.extend(frames);
    }

    pub(crate) fn continue_choice(&mut self, mut chooser: Box<Chooser<'l>>) {
        let choice = chooser.choice;
        if choice.is_random {
            return self.pick_at_random(choice, chooser.effect);
        }
        let opened = chooser.open.take().or_else(|| match choice.timing {
            _ if self.take_prebound(choice.var) => None,
            Timing::Plain => Some(self.open_choice(choice, chooser.effect)),
            Timing::Target | Timing::Announced => match super::Tie::of(choice, chooser.effect) {
                Some(tie) => {
                    self.check_tied(tie);
                    None
                }
                None => self.check_targets(choice),
            },
        });
        let Some(mut open) = opened else { return };
        let answer = self.reply();
        if let Some(Answer::Pick(entity)) = answer {
            open.picked.push(entity);
        }
        let mut options = self.new_options();
        let scope = self.scope();
        if answer != Some(Answer::Done) && open.picked.len() < open.most {
            let unpicked =
                open.candidates.iter().filter(|it| !open.picked.contains(it)).filter_map(|&it| scope.see(it.into()));
            options.extend(
                unpicked.filter(|&it| scope.may_join(choice, &open.picked, it)).map(|it| Answer::Pick(it.thing.entity)),
            );
        }
        if options.is_empty() {
            let picked = if scope.is_group(choice, &open.picked) { &open.picked[..] } else { &[] };
            self.decision.options = options;
            return self.bind(choice.var, picked.iter().map(|&entity| entity.into()), 0);
        }
        let takes_all = choice.group.is_empty() && open.picked.len() + options.len() <= open.fewest;
        // What is left of a group of targets is as large as it can be (355.11.b.1).
        let joins = |option: &Answer| matches!(*option, Answer::Pick(more) if scope.is_group(choice, &[&open.picked[..], &[more]].concat()));
        let may_stop = choice.timing == Timing::Plain || !options.iter().any(joins);
        if open.picked.len() >= open.fewest && may_stop && scope.is_group(choice, &open.picked) {
            options.push(Answer::Done);
        }
        let (player, settled) = (open.player, takes_all || options.len() == 1);
        chooser.open = Some(open);
        self.stack.push(Frame::Choose(chooser));
        self.pose(Decision { player, question: Question::Choose { choice }, source: self.running(), options, settled });
    }

    fn open_choice(&self, choice: &'l Choice, effect: &'l Effect) -> Open {
        let (scope, context) = (self.scope(), self.contexts.last());
        // A choice sees what earlier rounds of a loop chose for it.
        let earlier = |it: &Bound| it.var == choice.var && matches!(it.tag, Tag::Parked(_));
        let visible = scope.bound.iter().filter(|it| it.var != choice.var || earlier(it));
        let bound: SmallVec<[Bound; 8]> =
            visible.map(|it| Bound { tag: if earlier(it) { Tag::Shared } else { it.tag }, ..*it }).collect();
        let scope = scope.with_bound(&bound);
        let paying = self.is_paying();
        let candidates = if paying { scope.able_to_pay(choice, effect) } else { scope.able_to_obey(choice, effect) };
        let (fewest, most) = scope.bounds(choice);
        let is_unseen = |seen: &Seen| seen.object.is_some_and(|it| !it.zone.is_public() && it.shown_to != self.seated);
        let names_quality = choice.query.filters.iter().any(is_quality);
        // Nobody can be made to show that they hold a certain kind of card (128.6).
        let may_refuse =
            names_quality && !paying && !context.is_some_and(|it| it.willing) && candidates.iter().any(is_unseen);
        let candidates = candidates.iter().map(|seen| seen.thing.entity).collect();
        Open {
            player: scope.decider(),
            candidates,
            picked: SmallVec::new(),
            fewest: if may_refuse { 0 } else { fewest },
            most,
        }
    }

    /// Drops the targets that are no longer legal. If the rest are no valid group, their controller picks among them.
    fn check_targets(&mut self, choice: &'l Choice) -> Option<Open> {
        let scope = self.scope();
        // "One at each location" is a separate target for each, which must stay where it was.
        let is_spread = choice.group.contains(&Group::Different { aspect: Aspect::Location });
        let is_legal = |bound: &Bound| {
            scope.see(bound.thing).is_some_and(|seen| {
                scope.is_still_valid(choice, seen)
                    && (!is_spread || bound.target.is_none_or(|at| at == seen.location()))
            })
        };
        let (legal, illegal): (SmallVec<[Bound; 4]>, SmallVec<[Bound; 4]>) =
            scope.entries(choice.var).copied().partition(is_legal);
        let candidates: SmallVec<[Entity; 4]> = legal.iter().map(|bound| bound.thing.entity).collect();
        let (player, is_group) =
            (scope.head.controller, choice.group.is_empty() || scope.is_group(choice, &candidates));
        if !illegal.is_empty() {
            illegal
                .iter()
                .for_each(|it| self.log(|| Entry::Mistargeted { item: self.running(), target: it.thing.entity }));
            self.update(|context| context.bindings.things.retain(|bound| !illegal.contains(bound)));
        }
        (!is_group).then(|| Open {
            player,
            most: candidates.len(),
            candidates: candidates.to_vec(),
            picked: SmallVec::new(),
            fewest: 1,
        })
    }
}

impl<'a, 'l> Scope<'a, 'l> {
    /// What a plain choice may pick for an instruction. A card to play must be one that can be played (420.3.c).
    pub(crate) fn eligible(&self, choice: &Choice, effect: &'l Effect) -> SmallVec<[Seen<'a>; 4]> {
        let mut candidates = self.candidates(choice);
        if let Effect::Play { cards, arrival, terms } = effect
            && is_choice(cards, choice)
        {
            let order = self.order(arrival, self.route(terms, None));
            candidates.retain(|seen| {
                self.actual(*seen).is_some_and(|card| self.game.could_play(card, self.decider(), order))
            });
        }
        candidates
    }

    /// What a player who is told to do something may pick. They cannot escape it by picking what it cannot be done to,
    /// unless it can be done to nothing.
    fn able_to_obey(&self, choice: &Choice, effect: &'l Effect) -> SmallVec<[Seen<'a>; 4]> {
        let candidates = self.eligible(choice, effect);
        let is_allowed = |event: &Event| self.game.is_possible(event) && !self.forbids(event, &[]);
        let can_be_done = |seen: &Seen<'a>| match (GameAction::of(effect), effect) {
            (Some((game_action, what)), _) if is_choice(what, choice) => self.can_do(game_action, *seen),
            _ if effect.holders().is_some_and(|it| is_choice(it, choice)) => self.can_mark_at_all(effect, *seen),
            (_, Effect::Move { units, to }) if is_choice(units, choice) && !is_undecided(to) => {
                let mut events = Events::new();
                self.with(Some(choice.var), *seen, |scope| {
                    scope.moves(&Selector::Bound { var: choice.var }, to, &mut events)
                });
                events.iter().any(is_allowed)
            }
            (_, Effect::Move { units, .. }) if is_choice(units, choice) => self.actual(*seen).is_some_and(|unit| {
                let mut places = self.game.all_locations().filter(|&to| self.game.may_be_at(unit.controller, to));
                places.any(|to| is_allowed(&self.move_event(unit, to)))
            }),
            _ => true,
        };
        let is_demanded = self.bounds(choice).0 > 0;
        let able: SmallVec<_> = candidates.iter().copied().filter(|it| is_demanded && can_be_done(it)).collect();
        if able.is_empty() { candidates } else { able }
    }

    /// What a choice in a cost may pick: only what the action can really be done to (203.3).
    pub(crate) fn able_to_pay(&self, choice: &Choice, step: &'l Effect) -> SmallVec<[Seen<'a>; 4]> {
        let mut candidates = self.eligible(choice, step);
        if step.holders().is_some_and(|holders| is_choice(holders, choice)) {
            candidates.retain(|seen| self.can_mark_in_full(step, *seen));
        }
        if let Some((game_action, _)) = GameAction::of(step).filter(|(_, what)| is_choice(what, choice)) {
            let is_kept = |id| self.game.is_kept_for_cost(self.decider(), id);
            candidates
                .retain(|seen| self.can_do(game_action, *seen) && !seen.thing.entity.object().is_some_and(is_kept));
            candidates.retain(|seen| self.can_act_in_full(step, Some(*seen)));
        }
        candidates
    }
}

fn is_choice(selector: &Selector, choice: &Choice) -> bool {
    match selector {
        Selector::Union { of } => of.iter().any(|selector| is_choice(selector, choice)),
        _ => matches!(selector, Selector::Chosen { choice: own } if own.var == choice.var),
    }
}

/// Whether a destination is yet to be picked on resolution.
fn is_undecided(to: &Selector) -> bool {
    to.contains_node(|node| matches!(node, Node::Choice(choice) if choice.timing == Timing::Plain))
}

fn is_quality(filter: &Filter) -> bool {
    match filter {
        Filter::Card
        | Filter::Has { link: Link::Owner, .. }
        | Filter::Has { link: Link::Controller, .. }
        | Filter::Is { .. }
        | Filter::In { .. } => false,
        Filter::Not { filter } => is_quality(filter),
        _ => true,
    }
}
