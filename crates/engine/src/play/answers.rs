//! The answers that each step of a play can take.

use rift_ir::{Amount, Choice, Comparison, Duration, Effect, Relation};
use smallvec::SmallVec;

use super::picks::{Options, Picks, Planner, Step, picked};
use super::proposal::Origin;
use super::total::Outlook;
use crate::actions::GameAction;
use crate::context::Tag;
use crate::library::{Ask, Spent};
use crate::running::cost::MOST_OFFERED;
use crate::{Answer, Entity, Location};

impl<'l> Planner<'_, 'l> {
    /// Whether every one of these options must be picked, so that only the order is open.
    pub fn takes_all(&self, picks: &Picks<'l>, options: &[Answer]) -> bool {
        self.choice(picks).is_some_and(|(choice, tag)| {
            !options.contains(&Answer::Done)
                && picked(picks, choice, tag).count() + options.len() <= self.bounds(picks, choice).0
        })
    }

    /// The fewest and the most things that the current choice takes.
    pub fn bounds(&self, picks: &Picks<'l>, choice: &Choice) -> (usize, usize) {
        if let Comparison { relation: Relation::Exactly, amount: Amount::Number { value: 1 } } = choice.quantity {
            return (1, 1);
        }
        self.look(picks, |scope| match picks.step {
            Step::Cost { part, .. } => self.part(picks, part).map_or((0, 0), |part| part.scope(scope).bounds(choice)),
            Step::Plan { nth, .. } => {
                let (fewest, most) = scope.bounds(choice);
                let Some(Ask::Choice { split: Some(split), .. }) = self.planned(nth) else { return (fewest, most) };
                let first = scope.candidates(choice).first().copied();
                (fewest, most.min(scope.damage_to_split(split.source, split.amount, first) as usize))
            }
            _ => (0, 0),
        })
    }

    /// Every answer to the current step, whether or not the play can be finished after it. `Done` comes last.
    pub fn answers(&self, picks: &Picks<'l>) -> Options {
        match (picks.step, self.choice(picks)) {
            (_, Some((choice, tag))) => self.picks_for(picks, choice, tag),
            (Step::Way, _) => (0..self.play.routes.len()).map(|route| Answer::Way(self.play.way(route))).collect(),
            (Step::Optional(_), _) => [Answer::No, Answer::Yes].into_iter().collect(),
            (Step::Amount(part), _) => {
                let is_xp =
                    self.part(picks, part).and_then(|it| it.plan.early_amount).is_some_and(|it| it.1 == Spent::Xp);
                let most = if is_xp { self.game.xp(self.play.player()).min(MOST_OFFERED) } else { MOST_OFFERED };
                (0..=most).map(Answer::Number).collect()
            }
            (Step::Either(part), _) => {
                (0..).zip(self.options_of(picks, part)).map(|(nth, _)| Answer::Mode(nth)).collect()
            }
            (Step::Location, _) => {
                let mut options = Options::new();
                self.any_location(picks, |to| {
                    options.push(Answer::Place(to));
                    false
                });
                options
            }
            (Step::Plan { run, nth }, _) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { fewest, fresh, modes, .. })) => {
                    let open = (0..).zip(modes).filter(|(_, mode)| self.is_open(picks, run, fresh.as_ref(), mode));
                    let chosen = modes.iter().filter(|mode| picks.bindings.has_mode(Tag::Run(run), mode)).count();
                    let done = fewest.filter(|fewest| chosen >= *fewest as usize).map(|_| Answer::Done);
                    open.map(|(index, _)| Answer::Mode(index)).chain(done).collect()
                }
                _ => Options::new(),
            },
            _ => Options::new(),
        }
    }

    /// Visits the locations that a permanent may be played to, until `visit` returns true.
    pub fn any_location(&self, picks: &Picks<'l>, mut visit: impl FnMut(Location) -> bool) -> bool {
        let (game, play) = (self.game, self.play);
        if picks.paid == 0 && game.goes_to_usual_places(play.own_classes) && play.is_own_choice_of_place() {
            let is_held = |&at: &u8| game.battlefields[usize::from(at)].controller == Some(play.player());
            let mut held = (0..game.battlefields.len() as u8).filter(is_held).map(Location::Battlefield);
            return play.is_timely(self.route(picks))
                && ((game.seated.has(play.player()) && visit(Location::Base(play.player())))
                    || (play.object.is_unit() && held.any(|to| game.may_be_at(play.player(), to) && visit(to))));
        }
        self.look_without(picks, &self.spent(picks, GameAction::changes_zone), Outlook::Exact, |scope| {
            let (own, route) = (self.own(picks), self.route(picks));
            self.game.all_locations().any(|to| self.play.may_enter(scope, route, &own, to) && visit(to))
        })
    }

    fn is_open(&self, picks: &Picks, run: u8, fresh: Option<&Duration>, mode: &Effect) -> bool {
        let spent = |&(by, spent, turn): &(crate::layers::Key, &Effect, u32)| {
            Some(by) == self.play.key()
                && std::ptr::eq(spent, mode)
                && (fresh == Some(&Duration::Indefinite) || turn == self.game.turn.number)
        };
        let taken =
            |&(tag, chosen): &(Tag, &Effect)| std::ptr::eq(chosen, mode) && (fresh.is_some() || tag == Tag::Run(run));
        let rechoosing = matches!(self.play.origin, Origin::Rechoosing { .. });
        !picks.bindings.modes.iter().any(taken)
            && (fresh.is_none() || rechoosing || !self.game.spent_modes.iter().any(spent))
    }

    /// Whether a choice that is being made anew had this pick before. Such picks are offered last.
    pub fn had_picked(&self, choice: &Choice, tag: Tag, answer: Answer) -> bool {
        let mut old = self.game.item(self.play.object.id).into_iter().flat_map(|item| &item.bindings.things);
        old.any(|it| it.var == choice.var && it.tag == tag && answer == Answer::Pick(it.thing.entity))
    }

    fn picks_for(&self, picks: &Picks<'l>, choice: &'l Choice, tag: Tag) -> Options {
        let (fewest, most) = self.bounds(picks, choice);
        let already: SmallVec<[Entity; 4]> = picked(picks, choice, tag).collect();
        let mut options = Options::new();
        if already.len() < most {
            // What a cost will take away can still be shown off (832.1.c.4).
            let is_showing = matches!(tag, Tag::Cost(nth) if self.play.extras.get(usize::from(nth)).is_some_and(|it| it.leaf.shows_off()));
            let absent = self.spent(picks, |it| it.changes_zone() && !is_showing);
            self.look_without(picks, &absent, Outlook::Exact, |scope| {
                let part = if let Step::Cost { part, nth } = picks.step {
                    self.part(picks, part).zip(Some(nth))
                } else {
                    None
                };
                let scope = part.as_ref().map_or(*scope, |(part, _)| part.scope(scope));
                let step = part.map(|(part, nth)| part.plan.choices[usize::from(nth)].1);
                let game_action = step.and_then(GameAction::of).map(|(game_action, _)| game_action);
                let used =
                    game_action.map(|game_action| self.spent(picks, |other| other == game_action)).unwrap_or_default();
                scope.any_candidate(choice, |seen| {
                    let entity = seen.thing.entity;
                    if !already.contains(&entity)
                        && entity.object().is_none_or(|id| !used.contains(&id))
                        && game_action.is_none_or(|game_action| scope.can_do(game_action, seen))
                        && step.is_none_or(|step| scope.can_act_in_full(step, Some(seen)))
                        && (!is_showing || scope.can_show(seen))
                        && (choice.group.is_empty() || scope.may_join(choice, &already, seen))
                    {
                        options.push(Answer::Pick(entity));
                    }
                    false
                });
            });
        }
        if matches!(self.play.origin, Origin::Rechoosing { .. }) {
            options.sort_by_key(|&option| self.had_picked(choice, tag, option));
        }
        if already.len() >= fewest
            && (choice.group.is_empty() || self.look(picks, |scope| scope.is_group(choice, &already)))
        {
            options.push(Answer::Done);
        }
        options
    }
}
