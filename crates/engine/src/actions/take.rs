//! Taking cards from the top of a deck, and burning out when there are too few (414, 432).

use rift_ir::{Action, Selector, Zone};
use smallvec::SmallVec;

use super::GameAction;
use crate::events::Cause;
use crate::machine::Frame;
use crate::{Answer, End, Entity, Event, Events, Game, How, PlayerId, Question};

/// Cards being taken from the top of a deck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taking {
    game_action: GameAction,
    owner: PlayerId,
    like: Event,
    remaining: u32,
    burn_outs: u32,
    stage: Stage,
    context: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Take,
    BurnOut,
    /// The burn out has been proposed. Unless it happens, nothing more is taken.
    Replaced,
    GivePoint,
}

impl<'l> Game<'l> {
    /// Does an action that needs more than proposing its events. Returns `None` for any other.
    pub fn act_on_deck(&mut self, game_action: GameAction, cards: &Selector) -> Option<bool> {
        let scope = self.scope();
        let leaves_deck =
            game_action.changes_zone() && !matches!(game_action, GameAction::RECYCLE) && !game_action.is_into_deck();
        if let (Selector::Top { count, deck: Zone::Deck, of }, true) = (cards, leaves_deck) {
            let (count, owners, like, cause) =
                (scope.count(count), scope.players(of), scope.event(game_action.action), self.cause(None));
            let owners: SmallVec<[PlayerId; 4]> = owners.iter().collect();
            owners.iter().rev().for_each(|&owner| {
                self.stack.push(Frame::Take(Box::new(Taking::new(game_action, owner, count, like, &cause))))
            });
            return Some(count > 0 && !owners.is_empty());
        }
        if game_action.stacks() {
            let cards =
                scope.things(cards).iter().filter_map(|thing| thing.entity.object()).map(|id| id.slot).collect();
            self.order_on_top(scope.decider(), cards);
        }
        None
    }

    /// Whether a replacement might act before these cards are revealed or looked at from the top of a deck.
    pub fn is_showing_watched(&self, game_action: GameAction, cards: &Selector) -> bool {
        matches!(cards, Selector::Top { deck: Zone::Deck, .. } | Selector::TopUntil { .. })
            && matches!(game_action.action, Action::Reveal | Action::Look)
            && self.layers.summary.intercepts.has(game_action.action)
    }

    /// Lets such replacements act, before it is known which cards those are.
    pub fn announce_showing(&mut self, game_action: GameAction) {
        self.happen([Event {
            from: End::Zone(Zone::Deck),
            how: How::ANNOUNCED,
            ..self.scope().event(game_action.action)
        }]);
    }

    pub(crate) fn draw(&mut self, player: PlayerId, count: usize) {
        self.continue_taking(Taking::new(
            GameAction::DRAW,
            player,
            count,
            Event::by(Action::Draw, player),
            &Cause::default(),
        ));
    }

    /// Takes the further cards that a replacement added to a draw, a burn or a channel.
    pub(crate) fn take_more(&mut self, event: &Event, cause: &Cause<'l>) {
        let Some(owner) = event.object().map(|id| self.at(id.slot).owner) else { return };
        let (like, more) = (Event { amount: 1, how: event.how | How::INEVITABLE, ..*event }, event.amount as usize - 1);
        let game_action = match event.action {
            Action::Draw => GameAction::DRAW,
            Action::Burn => GameAction::TRASH,
            Action::Channel => GameAction::new(Action::Channel),
            _ => return,
        };
        self.stack.push(Frame::Take(Box::new(Taking::new(game_action, owner, more, like, cause))));
    }

    pub(crate) fn continue_taking(&mut self, mut taking: Taking) {
        let owner = taking.owner;
        let cause = Cause { context: taking.context.map(|it| it as usize), details: None };
        match taking.stage {
            _ if !self.seated.has(owner) => self.reply = None,
            _ if taking.game_action.action == Action::Channel => {
                self.channel_like(taking.like, taking.remaining as usize, cause)
            }
            Stage::Take => {
                let top = self.players[owner.index()].deck.iter().rev().take(taking.remaining as usize);
                let events: Events = top.map(|&slot| taking.game_action.event(self.at(slot), taking.like)).collect();
                taking.remaining -= events.len() as u32;
                if taking.remaining > 0 {
                    self.stack.push(Frame::Take(Box::new(Taking { stage: Stage::BurnOut, ..taking })));
                }
                self.propose(events, cause);
            }
            Stage::BurnOut if self.may_not_take(&taking) => {}
            Stage::BurnOut => {
                self.stack.push(Frame::Take(Box::new(Taking { stage: Stage::Replaced, ..taking })));
                self.happen([Event::by(Action::BurnOut, owner)]);
            }
            Stage::Replaced => {}
            Stage::GivePoint => self.give_point(taking),
        }
    }

    /// Whether a prohibition keeps a player from taking more, so that they do not burn out. There is no next card to
    /// judge it by, so one that a burn out could bring stands in.
    fn may_not_take(&self, taking: &Taking) -> bool {
        let own = &self.players[taking.owner.index()];
        let like = Event { action: taking.game_action.action, ..taking.like };
        let stand_in = own.trash.first().or(own.hand.last()).map(|&slot| self.at(slot).id.into());
        [None, stand_in].into_iter().any(|subject| self.rules_scope().forbids(&Event { subject, ..like }, &[]))
    }

    /// A player recycles their trash, and the taking that caused it goes on (432.2).
    pub(crate) fn burn_out(&mut self, player: PlayerId) {
        let waiting = self
            .stack
            .iter_mut()
            .rev()
            .find_map(|frame| if let Frame::Take(taking) = frame { Some(taking) } else { None });
        waiting.into_iter().for_each(|taking| taking.stage = Stage::GivePoint);
        let like = Event { how: How::INEVITABLE, ..Event::by(Action::Recycle, player) };
        let events = self.players[player.index()]
            .trash
            .iter()
            .map(|&slot| GameAction::RECYCLE.event(self.at(slot), like))
            .collect();
        self.stack.push(Frame::Happen(Box::new(events)));
    }

    /// 432.2.c. The points of further burn outs cannot be stopped, and win at once (432.3).
    fn give_point(&mut self, taking: Taking) {
        let Some(Answer::Pick(Entity::Player(opponent))) = self.reply() else {
            let (mode, players) = (self.mode, self.players());
            self.stack.push(Frame::Take(Box::new(taking)));
            let opponents =
                players.filter(|&it| !mode.allied(it, taking.owner)).map(|it| Answer::Pick(Entity::Player(it)));
            return self.ask_among(taking.owner, Question::BurnOut, None, opponents);
        };
        self.stack.push(Frame::Take(Box::new(Taking {
            stage: Stage::Take,
            burn_outs: taking.burn_outs + 1,
            ..taking
        })));
        let how = if taking.burn_outs > 0 { How::INEVITABLE } else { How::empty() };
        self.happen([Event { amount: 1, how, ..Event::by(Action::GAIN_POINTS, opponent) }]);
        if taking.burn_outs > 0 {
            self.check_victory();
        }
    }
}

impl Taking {
    fn new(game_action: GameAction, owner: PlayerId, count: usize, like: Event, cause: &Cause) -> Self {
        let (remaining, context) = (count.try_into().unwrap_or(u32::MAX), cause.context.map(|it| it as u32));
        Self { game_action, owner, like, remaining, burn_outs: 0, stage: Stage::Take, context }
    }
}
