//! Actions on the tops of decks: drawing and burning out (413, 431), channeling (430) and predicting (436).

use rift_ir::{Action, Selector, Status, Zone};
use smallvec::SmallVec;

use super::Deed;
use crate::events::Cause;
use crate::library::Actions;
use crate::machine::Frame;
use crate::{Answer, End, Entity, Event, Events, Game, How, Location, Object, PlayerId, Question, Slot, Tally};

/// Cards being taken from the top of a deck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taking {
    deed: Deed,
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

/// Cards on top of a deck that a player is putting in order, after perhaps recycling some.
#[derive(Clone, Debug)]
pub(crate) struct Ordering {
    player: PlayerId,
    cards: SmallVec<[Slot; 4]>,
    picked: SmallVec<[Slot; 4]>,
    predicting: bool,
}

impl<'l> Game<'l> {
    /// Does a deed that needs more than proposing its events. Returns `None` for any other.
    pub fn deed_on_deck(&mut self, deed: Deed, cards: &Selector) -> Option<bool> {
        let scope = self.scope();
        let leaves_deck = deed.changes_zone() && !matches!(deed, Deed::RECYCLE) && !deed.stacks();
        if let (Selector::Top { count, deck: Zone::Deck, of }, true) = (cards, leaves_deck) {
            let (count, owners, like, cause) =
                (scope.count(count), scope.players(of), scope.event(deed.action), self.cause(None));
            let owners: SmallVec<[PlayerId; 4]> = owners.iter().collect();
            owners
                .iter()
                .rev()
                .for_each(|&owner| self.stack.push(Frame::Take(Taking::new(deed, owner, count, like, &cause))));
            return Some(count > 0 && !owners.is_empty());
        }
        if deed.stacks() {
            let cards =
                scope.things(cards).iter().filter_map(|thing| thing.entity.object()).map(|id| id.slot).collect();
            self.push_ordering(Ordering { player: scope.decider(), cards, picked: SmallVec::new(), predicting: false });
        }
        None
    }

    /// Whether a replacement might act before these cards are revealed or looked at from the top of a deck.
    pub fn is_showing_watched(&self, deed: Deed, cards: &Selector) -> bool {
        matches!(cards, Selector::Top { deck: Zone::Deck, .. } | Selector::TopUntil { .. })
            && matches!(deed.action, Action::Reveal | Action::Look)
            && self.layers.summary.intercepts.has(deed.action)
    }

    /// Lets such replacements act, before it is known which cards those are.
    pub fn announce_showing(&mut self, deed: Deed) {
        self.happen([Event { from: End::Zone(Zone::Deck), how: How::ANNOUNCED, ..self.scope().event(deed.action) }]);
    }

    /// The draw of a Draw Phase.
    pub(crate) fn draw_for_turn(&mut self, player: PlayerId) {
        let top = self.players[player.index()].deck.last().map(|&slot| self.at(slot));
        match top.filter(|card| self.is_unseen(card, Actions::of(Action::Draw))) {
            Some(&Object { id, printed: card, .. }) => {
                self.count(|| Tally::Drawn { player, card });
                self.change_zone(id, Zone::Hand);
                self.witness_changes();
            }
            None => self.draw(player, 1),
        }
    }

    pub(crate) fn draw(&mut self, player: PlayerId, count: usize) {
        self.continue_taking(Taking::new(
            Deed::DRAW,
            player,
            count,
            Event::by(Action::Draw, player),
            &Cause::default(),
        ));
    }

    /// The channeling of a Channel Phase.
    pub(crate) fn channel_for_turn(&mut self, player: PlayerId, count: usize) {
        if self.unusual_runes || self.is_watched(Actions::of(Action::Channel) | Actions::of(Action::Enter)) {
            return self.channel_like(Event::by(Action::Channel, player), count, Cause::default());
        }
        for _ in 0..count {
            let Some(&slot) = self.players[player.index()].rune_deck.last() else { break };
            self.change_zone(self.at(slot).id, Zone::Board);
            self.at_mut(slot).location = Some(Location::Base(player));
        }
        self.witness_changes();
    }

    /// Takes the further cards that a replacement added to a draw, a burn or a channel.
    pub(crate) fn take_more(&mut self, event: &Event, cause: &Cause<'l>) {
        let Some(owner) = event.object().map(|id| self.at(id.slot).owner) else { return };
        let (like, more) = (Event { amount: 1, how: event.how | How::INEVITABLE, ..*event }, event.amount as usize - 1);
        let deed = match event.action {
            Action::Draw => Deed::DRAW,
            Action::Burn => Deed::TRASH,
            Action::Channel => Deed::new(Action::Channel),
            _ => return,
        };
        self.stack.push(Frame::Take(Taking::new(deed, owner, more, like, cause)));
    }

    pub(crate) fn continue_taking(&mut self, mut taking: Taking) {
        let owner = taking.owner;
        let cause = Cause { context: taking.context.map(|it| it as usize), cargo: None };
        match taking.stage {
            _ if !self.seated.has(owner) => self.reply = None,
            _ if taking.deed.action == Action::Channel => {
                self.channel_like(taking.like, taking.remaining as usize, cause)
            }
            Stage::Take => {
                let top = self.players[owner.index()].deck.iter().rev().take(taking.remaining as usize);
                let events: Events = top.map(|&slot| taking.deed.event(self.at(slot), taking.like)).collect();
                taking.remaining -= events.len() as u32;
                let is_forbidden =
                    || self.rules_scope().forbids(&Event { action: taking.deed.action, ..taking.like }, &[]);
                if taking.remaining > 0 && !is_forbidden() {
                    self.stack.push(Frame::Take(Taking { stage: Stage::BurnOut, ..taking }));
                }
                self.propose(events, cause);
            }
            Stage::BurnOut => {
                self.stack.push(Frame::Take(Taking { stage: Stage::Replaced, ..taking }));
                self.happen([Event::by(Action::BurnOut, owner)]);
            }
            Stage::Replaced => {}
            Stage::GivePoint => self.give_point(taking),
        }
    }

    /// A player recycles their trash, and the taking that caused it goes on (431.2).
    pub(crate) fn burn_out(&mut self, player: PlayerId) {
        let waiting = self
            .stack
            .iter_mut()
            .rev()
            .find_map(|frame| if let Frame::Take(taking) = frame { Some(taking) } else { None });
        waiting.into_iter().for_each(|taking| taking.stage = Stage::GivePoint);
        let like = Event { how: How::INEVITABLE, ..Event::by(Action::Recycle, player) };
        let events =
            self.players[player.index()].trash.iter().map(|&slot| Deed::RECYCLE.event(self.at(slot), like)).collect();
        self.stack.push(Frame::Happen(Box::new(events)));
    }

    /// 431.2.c. The points of further burn outs cannot be stopped, and win at once (431.3).
    fn give_point(&mut self, taking: Taking) {
        let Some(Answer::Pick(Entity::Player(opponent))) = self.reply() else {
            let (mode, players) = (self.mode, self.players());
            self.stack.push(Frame::Take(taking));
            let opponents =
                players.filter(|&it| !mode.allied(it, taking.owner)).map(|it| Answer::Pick(Entity::Player(it)));
            return self.ask_among(taking.owner, Question::BurnOut, None, opponents);
        };
        self.stack.push(Frame::Take(Taking { stage: Stage::Take, burn_outs: taking.burn_outs + 1, ..taking }));
        let how = if taking.burn_outs > 0 { How::INEVITABLE } else { How::empty() };
        self.happen([Event { amount: 1, how, ..Event::by(Action::GAIN_POINTS, opponent) }]);
        if taking.burn_outs > 0 {
            self.check_victory();
        }
    }

    /// The performer channels runes.
    pub fn channel(&mut self, count: usize, status: Option<Status>) -> bool {
        let scope = self.scope();
        let (Some(player), like) = (scope.performer(), scope.event(Action::Channel)) else { return false };
        let exhausted = if status == Some(Status::Exhausted) { How::EXHAUSTED } else { How::empty() };
        let any = count > 0 && !self.players[player.index()].rune_deck.is_empty();
        self.channel_like(Event { how: like.how | exhausted, ..like }, count, self.cause(None));
        any
    }

    pub(crate) fn channel_like(&mut self, like: Event, count: usize, cause: Cause<'l>) {
        let Some(player) = like.by else { return };
        let like = Event { from: End::Zone(Zone::RuneDeck), to: End::At(Location::Base(player)), amount: 1, ..like };
        let top = self.players[player.index()].rune_deck.iter().rev().take(count);
        self.propose(top.map(|&slot| Event { subject: Some(self.at(slot).id.into()), ..like }).collect(), cause);
    }

    /// The performer looks at the top cards, recycles any of them, and puts the rest back in any order.
    pub fn predict(&mut self, count: usize) -> bool {
        let scope = self.scope();
        let Some(player) = scope.performer() else { return false };
        let cards: SmallVec<[Slot; 4]> = self.players[player.index()].deck.iter().rev().take(count).copied().collect();
        let predict = Event { amount: count as i32, ..scope.event(Action::Predict) };
        if cards.is_empty() || scope.forbids(&predict, &[]) {
            return false;
        }
        let looks =
            cards.iter().map(|&slot| Deed::new(Action::Look).event(self.at(slot), scope.event(Action::Look))).collect();
        self.push_ordering(Ordering { player, cards, picked: SmallVec::new(), predicting: true });
        self.announce(&[predict]);
        self.propose(looks, Cause::default());
        true
    }

    fn push_ordering(&mut self, ordering: Ordering) {
        self.stack.push(Frame::Order(Box::new(ordering)));
    }

    pub(crate) fn continue_ordering(&mut self, mut ordering: Box<Ordering>) {
        let answer = self.reply();
        if let Some(Answer::Pick(Entity::Object(id))) = answer {
            ordering.picked.push(id.slot);
        }
        ordering.cards.retain(|slot| self.at(*slot).zone == Zone::Deck && !ordering.picked.contains(slot));
        let (player, source) = (ordering.player, self.running());
        let mut options = self.new_options();
        options.extend(ordering.cards.iter().map(|&slot| Answer::Pick(Entity::Object(self.at(slot).id))));
        if ordering.predicting && (answer == Some(Answer::Done) || options.is_empty()) {
            let like = self.scope().event(Action::Recycle);
            let recycled = std::mem::take(&mut ordering.picked);
            ordering.predicting = false;
            self.stack.push(Frame::Order(ordering));
            self.commit(recycled.iter().map(|&slot| Deed::RECYCLE.event(self.at(slot), like)).collect());
        } else if ordering.predicting || options.len() > 1 {
            let question = if ordering.predicting { Question::Predict } else { Question::CardOrder };
            options.extend(ordering.predicting.then_some(Answer::Done));
            ordering.cards.iter().for_each(|&slot| self.objects[slot.index()].shown_to.add(player));
            self.showing = true;
            self.stack.push(Frame::Order(ordering));
            self.ask(player, question, source, options);
        } else if !ordering.picked.is_empty() {
            for &slot in ordering.cards.iter().chain(ordering.picked.iter().rev()) {
                let deck = self.pile_of(slot);
                deck.retain(|&other| other != slot);
                deck.push(slot);
            }
        }
    }
}

impl Taking {
    fn new(deed: Deed, owner: PlayerId, count: usize, like: Event, cause: &Cause) -> Self {
        let (remaining, context) = (count.try_into().unwrap_or(u32::MAX), cause.context.map(|it| it as u32));
        Self { deed, owner, like, remaining, burn_outs: 0, stage: Stage::Take, context }
    }
}
