//! Predicting (437), and putting cards on top of a deck in an order.

use rift_ir::{Action, Zone};
use smallvec::SmallVec;

use super::GameAction;
use crate::events::Cause;
use crate::machine::Frame;
use crate::{Answer, Entity, Event, Game, PlayerId, Question, Slot};

/// Cards on top of a deck that a player is putting in order, after perhaps recycling some.
#[derive(Clone, Debug)]
pub(crate) struct Ordering {
    player: PlayerId,
    cards: SmallVec<[Slot; 4]>,
    picked: SmallVec<[Slot; 4]>,
    predicting: bool,
}

impl Game<'_> {
    /// The performer looks at the top cards, recycles any of them, and puts the rest back in any order.
    pub fn predict(&mut self, count: usize) -> bool {
        let scope = self.scope();
        let Some(player) = scope.performer() else { return false };
        let cards: SmallVec<[Slot; 4]> = self.players[player.index()].deck.iter().rev().take(count).copied().collect();
        let predict = Event { amount: count as i32, ..scope.event(Action::Predict) };
        if cards.is_empty() || scope.forbids(&predict, &[]) {
            return false;
        }
        let looks = cards
            .iter()
            .map(|&slot| GameAction::new(Action::Look).event(self.at(slot), scope.event(Action::Look)))
            .collect();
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
            self.decision.options = options;
            self.stack.push(Frame::Order(ordering));
            self.commit(recycled.iter().map(|&slot| GameAction::RECYCLE.event(self.at(slot), like)).collect());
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

    /// Has a player put cards in order, once they are on top of their deck.
    pub(super) fn order_on_top(&mut self, player: PlayerId, cards: SmallVec<[Slot; 4]>) {
        self.push_ordering(Ordering { player, cards, picked: SmallVec::new(), predicting: false });
    }
}
